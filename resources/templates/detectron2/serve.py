"""Serves the model that train_net.py made, on a GPU if there is one. endpoint.py describes the requests."""

import os
from pathlib import Path

import numpy as np
import torch
from detectron2.config import get_cfg
from detectron2.engine import DefaultPredictor
from endpoint import Found, object_limit, serve
from PIL import Image


def main() -> None:
    path = Path(os.environ.get("SORTIE_MODEL", "output/model_final.pth"))
    cfg = get_cfg()
    cfg.merge_from_file(str(path.with_name("config.yaml")))
    cfg.MODEL.WEIGHTS = str(path)
    cfg.MODEL.DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
    limit = object_limit(cfg.TEST.DETECTIONS_PER_IMAGE)
    if limit > cfg.TEST.DETECTIONS_PER_IMAGE:  # Each object needs a proposal.
        for proposals in ("PRE_NMS_TOPK_TEST", "POST_NMS_TOPK_TEST"):
            cfg.MODEL.RPN[proposals] = max(cfg.MODEL.RPN[proposals], 2 * limit)
    cfg.TEST.DETECTIONS_PER_IMAGE = limit + 1
    predictor = DefaultPredictor(cfg)
    names = torch.load(path, map_location="cpu", weights_only=False).get("class_names")
    head = predictor.model.roi_heads.box_predictor

    def predict(image: Image.Image, confidence: float, iou: float) -> list[Found]:
        head.test_score_thresh, head.test_nms_thresh = confidence, iou
        found = predictor(np.asarray(image)[..., ::-1])["instances"]
        columns = [column.tolist() for column in (found.pred_classes, found.scores, found.pred_boxes.tensor)]
        return [
            Found(number, names[number] if names else f"class {number}", score, box, mask)
            for number, score, box, mask in zip(*columns, found.pred_masks, strict=True)
        ]

    serve(predict, iou=0.5, limit=limit)


if __name__ == "__main__":
    main()
