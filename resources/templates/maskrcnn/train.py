"""Trains torchvision's Mask R-CNN on a dataset in COCO's format. Weights and metrics go to output/."""

import argparse
import csv
import json
import os
import random
import shutil
from collections import defaultdict
from pathlib import Path
from typing import Any

import torch
from PIL import Image, ImageDraw
from torchvision.models.detection import MaskRCNN, maskrcnn_resnet50_fpn
from torchvision.models.detection.faster_rcnn import FastRCNNPredictor
from torchvision.models.detection.mask_rcnn import MaskRCNNPredictor
from torchvision.ops import box_convert, box_iou
from torchvision.transforms.functional import pil_to_tensor, to_tensor

OUTPUT = Path("output")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
LOSSES = ["loss_classifier", "loss_box_reg", "loss_mask", "loss_objectness", "loss_rpn_box_reg"]

Target = dict[str, torch.Tensor]


class Images:
    """The images of one split that have objects outlined by polygons. Crowds are left out."""

    def __init__(self, folder: Path, split: str) -> None:
        index = json.loads((folder / f"{split}.json").read_text(encoding="utf-8"))
        categories = sorted(index["categories"], key=lambda category: category["id"])
        self.names = ["background"] + [category["name"] for category in categories]
        self.labels = {category["id"]: label for label, category in enumerate(categories, start=1)}
        objects: dict[int, list[dict[str, Any]]] = defaultdict(list)
        for found in index["annotations"]:
            if isinstance(found.get("segmentation"), list) and min(found["bbox"][2:]) >= 1:
                objects[found["image_id"]].append(found)
        self.items = [
            (folder / split / image["file_name"], objects[image["id"]])
            for image in index["images"]
            if image["id"] in objects
        ]
        if not self.items:
            raise SystemExit(f"{folder / split}.json has no objects with polygon outlines.")

    def load(self, number: int) -> tuple[torch.Tensor, Target]:
        path, objects = self.items[number]
        image = Image.open(path).convert("RGB")
        masks = [Image.new("L", image.size) for _ in objects]
        for mask, found in zip(masks, objects, strict=True):
            for polygon in found["segmentation"]:
                ImageDraw.Draw(mask).polygon(polygon, fill=1)
        boxes = torch.tensor([found["bbox"] for found in objects], dtype=torch.float32)
        target = {
            "boxes": box_convert(boxes, "xywh", "xyxy"),
            "labels": torch.tensor([self.labels[found["category_id"]] for found in objects]),
            "masks": torch.cat([pil_to_tensor(mask) for mask in masks]),
        }
        return to_tensor(image).to(DEVICE), {key: value.to(DEVICE) for key, value in target.items()}


def build_model(classes: int, size: int, pretrained: bool) -> MaskRCNN:
    model = maskrcnn_resnet50_fpn(
        weights="DEFAULT" if pretrained else None,
        weights_backbone=None,
        min_size=size,
        max_size=size * 5 // 3,
        # The usual 512 regions at 800 pixels. Small images hold few objects, and regions cost the most.
        box_batch_size_per_image=min(512, max(32, size * size // 1250)),
        rpn_post_nms_top_n_test=min(1000, size * 2),
    )
    model.roi_heads.box_predictor = FastRCNNPredictor(1024, classes)
    model.roi_heads.mask_predictor = MaskRCNNPredictor(256, 256, classes)
    return model.to(DEVICE)


def validate(model: MaskRCNN, images: Images) -> dict[str, float]:
    """Precision and recall of the boxes at a score and an IoU of 0.5, over at most 200 images."""
    model.eval()
    matched = predicted = present = 0
    for number in range(min(len(images.items), 200)):
        image, truth = images.load(number)
        with torch.no_grad():
            found = model([image])[0]
        sure = found["scores"] >= 0.5
        same_class = found["labels"][sure, None] == truth["labels"]
        ious = box_iou(found["boxes"][sure], truth["boxes"]) * same_class
        matched += len({int(row.argmax()) for row in ious if row.max() >= 0.5})
        predicted += int(sure.sum())
        present += len(truth["labels"])
    model.train()
    return {"val/precision": matched / max(predicted, 1), "val/recall": matched / present}


def save(model: MaskRCNN, names: list[str], **progress: object) -> None:
    """Saves the whole module, since bare weights do not say what size of image they were trained on."""
    torch.save({"model": model, "names": names, **progress}, OUTPUT / "model.partial")
    (OUTPUT / "model.partial").replace(OUTPUT / "model.pth")  # A half-written file never has this name.


def restore(path: str, model: MaskRCNN, optimizer: torch.optim.Optimizer) -> int:
    """Returns the number of steps that the checkpoint has behind it."""
    checkpoint = torch.load(path, map_location=DEVICE, weights_only=False)
    model.load_state_dict(checkpoint["model"].state_dict())
    if "optimizer" in checkpoint:
        optimizer.load_state_dict(checkpoint["optimizer"])
    print(f"Going on after step {checkpoint['step']}", flush=True)
    return int(checkpoint["step"])


def train(arguments: argparse.Namespace, images: Images, held_out: Images) -> None:
    model = build_model(len(images.names), arguments.size, arguments.pretrained == "true")
    optimizer = torch.optim.AdamW([weight for weight in model.parameters() if weight.requires_grad])
    resume = os.environ.get("SORTIE_RESUME")
    done = restore(resume, model, optimizer) if resume else 0
    random.seed(done)  # Or a later attempt would see the first one's images again.
    save_every = min(max(arguments.steps // 6, 1), 1000)
    with (OUTPUT / "metrics.csv").open("w", newline="", buffering=1) as file:
        log = csv.DictWriter(file, ["step", "loss", *LOSSES, "lr", "val/precision", "val/recall"])
        log.writeheader()
        for step in range(done + 1, arguments.steps + 1):
            rate = arguments.rate * min(step / 10, 1 - (step - 1) / arguments.steps)
            optimizer.param_groups[0]["lr"] = rate
            batch = [images.load(random.randrange(len(images.items))) for _ in range(arguments.batch)]
            losses = model([image for image, _ in batch], [target for _, target in batch])
            losses["loss"] = sum(losses.values())
            optimizer.zero_grad()
            losses["loss"].backward()
            optimizer.step()

            row = {"step": step, "lr": rate, **{name: loss.item() for name, loss in losses.items()}}
            if step % max(50, arguments.steps // 20) == 0 or step == arguments.steps:
                row |= validate(model, held_out)
            log.writerow(row)
            print(f"step {step}/{arguments.steps}  loss {row['loss']:.3f}", flush=True)
            if step % save_every == 0 and step < arguments.steps:
                save(model, images.names, step=step, optimizer=optimizer.state_dict())
    save(model, images.names, step=arguments.steps)  # The optimizer would make it three times the size.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("data/shapes"))
    parser.add_argument("--steps", type=int, default=300)
    parser.add_argument("--batch", type=int, default=2)
    parser.add_argument("--size", type=int, default=128)
    parser.add_argument("--rate", type=float, default=0.0003)
    parser.add_argument("--pretrained", choices=["true", "false"], default="false")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    print(f"Training on {DEVICE}", flush=True)

    held_out = Images(arguments.data, "val")
    for folder in (OUTPUT, Path("samples")):
        folder.mkdir(exist_ok=True)
    for path, _ in held_out.items[:4]:
        shutil.copy(path, "samples")
    train(arguments, Images(arguments.data, "train"), held_out)


if __name__ == "__main__":
    main()
