"""Serves the Mask R-CNN that train.py made, on a GPU if there is one. endpoint.py describes the requests."""

import os

import torch
from endpoint import Found, object_limit, serve
from PIL import Image
from torchvision.transforms.functional import to_tensor

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def main() -> None:
    path = os.environ.get("SORTIE_MODEL", "output/model.pth")
    checkpoint = torch.load(path, map_location=DEVICE, weights_only=False)
    model, names = checkpoint["model"].float().eval(), checkpoint["names"]
    limit = object_limit(model.roi_heads.detections_per_img)
    if limit > model.roi_heads.detections_per_img:  # Each object needs a proposal.
        for proposals in (model.rpn._pre_nms_top_n, model.rpn._post_nms_top_n):
            proposals["testing"] = max(proposals["testing"], 2 * limit)
    model.roi_heads.detections_per_img = limit + 1

    def predict(image: Image.Image, confidence: float, iou: float) -> list[Found]:
        model.roi_heads.score_thresh, model.roi_heads.nms_thresh = confidence, iou
        with torch.no_grad():
            found = model([to_tensor(image).to(DEVICE)])[0]
        columns = [found[key].tolist() for key in ("labels", "scores", "boxes")]
        return [
            Found(number, names[number], score, box, mask[0] > 0.5)
            for number, score, box, mask in zip(*columns, found["masks"], strict=True)
        ]

    serve(predict, iou=0.5, limit=limit)


if __name__ == "__main__":
    main()
