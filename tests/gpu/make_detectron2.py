"""Run by pack.sh, since few machines have Detectron2: a Mask R-CNN that is narrow enough to travel."""

import sys
import warnings
from pathlib import Path

import torch
from cases import batch, calibrate, draw, targets
from detectron2 import model_zoo
from detectron2.layers import FrozenBatchNorm2d
from detectron2.modeling import build_model
from detectron2.structures import BitMasks, Boxes, Instances
from detectron2.utils.events import EventStorage

SIDE = 96
warnings.simplefilter("ignore")
config = model_zoo.get_config("COCO-InstanceSegmentation/mask_rcnn_R_50_FPN_1x.yaml")
config.INPUT.MIN_SIZE_TEST = SIDE
settings = config.MODEL
settings.update(DEVICE="cpu", PIXEL_STD=[58.0] * 3)
settings.BACKBONE.FREEZE_AT = 0
settings.RESNETS.update(NORM="BN", STEM_OUT_CHANNELS=8, WIDTH_PER_GROUP=4, RES2_OUT_CHANNELS=16)
settings.FPN.update(OUT_CHANNELS=32, NORM="GN")
settings.RPN.POST_NMS_TOPK_TRAIN = 100
settings.ROI_HEADS.update(NUM_CLASSES=3, BATCH_SIZE_PER_IMAGE=24)
settings.ROI_BOX_HEAD.FC_DIM = 32
settings.ROI_MASK_HEAD.CONV_DIM = 16

model = build_model(config)
calibrate(model.backbone, lambda: model.backbone(batch(4, SIDE) * 4 - 2))
FrozenBatchNorm2d.convert_frozen_batchnorm(model.backbone)
optimiser = torch.optim.AdamW(model.train().parameters(), 1e-3)
with EventStorage():
    for _ in range(30):
        image, shapes = draw(SIDE, SIDE)
        classes, boxes, masks = targets(shapes, SIDE)
        truth = Instances((SIDE, SIDE), gt_classes=classes, gt_boxes=Boxes(boxes), gt_masks=BitMasks(masks))
        sum(
            model([{"image": torch.from_numpy(image).permute(2, 0, 1), "instances": truth}]).values()
        ).backward()
        optimiser.step()
        optimiser.zero_grad()

folder = Path(sys.argv[1])
folder.mkdir()
settings.RESNETS.NORM = "FrozenBN"
(folder / "config.yaml").write_text(config.dump())
torch.save({"model": model.half().state_dict()}, folder / "model_final.pth")
