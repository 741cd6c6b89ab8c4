"""Images, and stock networks whose random weights are calibrated to find objects in them."""

import functools

from harness import BUNDLE, WORK

# isort: split
import cv2
import numpy as np
import torch
from cases import calibrate, draw, spread_scores
from torchvision.models import detection
from ultralytics.data.augment import LetterBox, classify_transforms
from ultralytics.nn import tasks


@functools.cache
def images():
    """A folder of JPEGs of many shapes: photographs from COCO, or drawings if the bundle has none."""
    if (BUNDLE / "data/photos").exists():
        return BUNDLE / "data/photos"
    folder = WORK / "drawn"
    folder.mkdir()
    for number, size in enumerate(
        [(640, 480), (640, 427), (480, 640), (500, 375), (612, 612), (427, 640)] * 7
    ):
        cv2.imwrite(str(folder / f"{number:02}.jpg"), draw(*size)[0])
    return folder


def samples(side, count=6):
    fitted = [
        LetterBox(side)(image=cv2.imread(str(path)))[..., ::-1] for path in sorted(images().iterdir())[:count]
    ]
    return torch.from_numpy(np.stack(fitted)).permute(0, 3, 1, 2).float() / 255


def yolo(recipe, side, classes=80, cells=None):
    """With `cells`, about that many score above 0.25 in an image."""
    task = "segment" if "-seg" in recipe else "classify" if "-cls" in recipe else "detect"
    kind = {
        "detect": tasks.DetectionModel,
        "segment": tasks.SegmentationModel,
        "classify": tasks.ClassificationModel,
    }
    model = kind[task](f"{recipe}.yaml", nc=classes, verbose=False)
    batch = samples(side)
    calibrate(model, lambda: model(batch))
    head = model.model[-1]
    if task == "classify":
        model.transforms = classify_transforms(side)
        head.linear.weight.data /= model(batch)[1].detach().std()
    else:
        branches = [*head.cv3, *getattr(head, "one2one_cv3", [])]
        spread_scores([branch[-1] for branch in branches], lambda: model(batch))
        if cells:
            best = model(batch)[0].detach()[:, 4:].amax(1).flatten().topk(cells * len(batch)).values
            for branch in branches:
                branch[-1].bias.data += torch.tensor(0.25).logit() - best[-1].logit(1e-6)
    path = WORK / f"{recipe}-{side}.pt"
    torch.save({"model": model.half(), "train_args": {"imgsz": side, "task": task}}, path)
    return path


def rcnn(name):
    model = getattr(detection, name)(weights_backbone=None, num_classes=4)
    calibrate(model.backbone, lambda: model.backbone(samples(192) * 4 - 2))
    path = WORK / f"{name}.pth"
    torch.save(model.state_dict(), path)
    return path
