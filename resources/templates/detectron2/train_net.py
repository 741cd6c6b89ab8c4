"""Trains and evaluates Detectron2's Mask R-CNN R50-FPN on a dataset in COCO's format, in output/."""

import argparse
import os
import platform
import shutil
import sys
from pathlib import Path

import torch
from detectron2 import model_zoo
from detectron2.config import CfgNode, get_cfg
from detectron2.data import DatasetCatalog, MetadataCatalog
from detectron2.data.datasets import register_coco_instances
from detectron2.engine import DefaultTrainer, HookBase, default_setup, hooks
from detectron2.evaluation import COCOEvaluator

BASE = "COCO-InstanceSegmentation/mask_rcnn_R_50_FPN_1x.yaml"
LAST = Path("output/model_last.pth")


def configure(arguments: argparse.Namespace, classes: int) -> CfgNode:
    if platform.machine() == "aarch64" and os.getenv("CUDA_VISIBLE_DEVICES") and not torch.version.cuda:
        sys.exit(
            "conda-forge's Detectron2 for ARM cannot use a GPU. "
            "Use the maskrcnn template or an x86-64 machine, or train on the CPU with --gpus 0."
        )
    cfg = get_cfg()
    cfg.merge_from_file(model_zoo.get_config_file(BASE))
    cfg.SEED = 0
    cfg.DATASETS.TRAIN, cfg.DATASETS.TEST = ("train",), ("val",)
    cfg.MODEL.DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
    cfg.DATALOADER.NUM_WORKERS = 4 if torch.cuda.is_available() else 0
    cfg.MODEL.ROI_HEADS.NUM_CLASSES = classes

    cfg.INPUT.MIN_SIZE_TRAIN, cfg.INPUT.MIN_SIZE_TEST = (arguments.size,), arguments.size
    cfg.INPUT.MAX_SIZE_TRAIN = cfg.INPUT.MAX_SIZE_TEST = arguments.size * 5 // 3
    # At 800 pixels these are the defaults. Regions cost the most, and a small image needs few.
    cfg.MODEL.ROI_HEADS.BATCH_SIZE_PER_IMAGE = min(512, max(32, arguments.size**2 // 1250))
    cfg.MODEL.RPN.POST_NMS_TOPK_TEST = min(1000, arguments.size * 2)

    cfg.SOLVER.IMS_PER_BATCH = arguments.batch
    cfg.SOLVER.BASE_LR = arguments.rate
    cfg.SOLVER.MAX_ITER = arguments.steps
    cfg.SOLVER.CHECKPOINT_PERIOD = min(max(arguments.steps // 6, 1), 1000)
    cfg.SOLVER.WARMUP_ITERS = min(1000, arguments.steps // 10)
    cfg.SOLVER.LR_SCHEDULER_NAME = "WarmupCosineLR"

    if arguments.pretrained == "true":
        cfg.MODEL.WEIGHTS = model_zoo.get_checkpoint_url(BASE)
    else:
        # The base config freezes layers that it expects to be trained already.
        cfg.MODEL.WEIGHTS = ""
        cfg.MODEL.BACKBONE.FREEZE_AT = 0
        cfg.MODEL.RESNETS.NORM = "BN"
        cfg.MODEL.PIXEL_STD = [57.375, 57.12, 58.395]
        cfg.SOLVER.CLIP_GRADIENTS.ENABLED = True
        cfg.SOLVER.CLIP_GRADIENTS.CLIP_TYPE = "norm"
    return cfg


class Trainer(DefaultTrainer):  # type: ignore[misc]
    @classmethod
    def build_evaluator(cls, cfg: CfgNode, dataset_name: str) -> COCOEvaluator:
        return COCOEvaluator(dataset_name, output_dir=f"{cfg.OUTPUT_DIR}/evaluation")

    def build_hooks(self) -> list[HookBase | None]:
        """Detectron2's own hook writes checkpoints in place, and keeps every one."""
        saving = hooks.CallbackHook(after_step=Trainer.save_if_due)
        usual = super().build_hooks()
        return [saving if isinstance(hook, hooks.PeriodicCheckpointer) else hook for hook in usual]

    def save_if_due(self) -> None:
        if (self.iter + 1) % self.cfg.SOLVER.CHECKPOINT_PERIOD == 0 or self.iter + 1 == self.max_iter:
            self.save()

    def save(self) -> None:
        """The file gets its name last, so that a half-written one is never taken for whole."""
        # Detectron2 keeps class names out of its checkpoints, and a viewer has nowhere else to find them.
        names = MetadataCatalog.get("val").thing_classes
        contents = {"model": self.model.state_dict(), "trainer": self.state_dict(), "class_names": names}
        torch.save(contents, LAST.with_suffix(".partial"))
        LAST.with_suffix(".partial").replace(LAST)

    def go_on_from(self, checkpoint: str) -> None:
        self.checkpointer.load(checkpoint)
        self.start_iter = self.iter + 1
        self.save()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"steps": 300, "batch": 2, "size": 128, "rate": 0.005}.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    parser.add_argument("--pretrained", choices=["true", "false"], default="false")
    parser.add_argument("--data", type=Path, default=Path("data/shapes"))
    arguments = parser.parse_args()

    for split in ("train", "val"):
        register_coco_instances(split, {}, str(arguments.data / f"{split}.json"), str(arguments.data / split))
    Path("samples").mkdir(exist_ok=True)
    for record in DatasetCatalog.get("val")[:4]:
        shutil.copy(record["file_name"], "samples")
    names = MetadataCatalog.get("val").thing_classes

    cfg = configure(arguments, len(names))
    default_setup(cfg, argparse.Namespace())
    print(f"Training on {cfg.MODEL.DEVICE}", flush=True)
    trainer = Trainer(cfg)
    if resume := os.environ.get("SORTIE_RESUME"):
        trainer.go_on_from(resume)
    else:
        trainer.resume_or_load(resume=False)
    trainer.train()
    LAST.replace(LAST.with_name("model_final.pth"))


if __name__ == "__main__":
    main()
