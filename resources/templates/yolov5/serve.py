"""Serves the YOLOv5 that train.py made, on a GPU if there is one. endpoint.py describes the requests."""

import os
import sys

import numpy as np
import torch
from endpoint import Found, object_limit, serve
from PIL import Image
from train import WEIGHTS, YOLOV5

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def main() -> None:
    sys.path.insert(0, str(YOLOV5))  # A checkpoint names classes in there.
    from utils.augmentations import letterbox
    from utils.general import non_max_suppression, scale_boxes

    path = os.environ.get("SORTIE_MODEL", WEIGHTS / "best.pt")
    checkpoint = torch.load(path, map_location=DEVICE, weights_only=False)
    model = (checkpoint.get("ema") or checkpoint["model"]).float().fuse().eval()
    size = (checkpoint.get("opt") or {}).get("imgsz", 640)
    limit = object_limit(10_000)

    def predict(image: Image.Image, confidence: float, iou: float) -> list[Found]:
        padded = letterbox(np.asarray(image), size, stride=int(model.stride.max()))[0]
        with torch.no_grad():
            outputs = model(torch.tensor(padded, device=DEVICE).permute(2, 0, 1)[None] / 255)
        found = non_max_suppression(outputs[0], confidence, iou, max_det=limit + 1)[0]
        scale_boxes(padded.shape[:2], found[:, :4], (image.height, image.width))
        return [
            Found(int(number), model.names[int(number)], score, box) for *box, score, number in found.tolist()
        ]

    serve(predict, iou=0.45, limit=limit)


if __name__ == "__main__":
    main()
