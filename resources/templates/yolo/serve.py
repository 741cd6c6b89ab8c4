"""Serves the YOLO that train.py made, on a GPU if there is one. endpoint.py describes the requests."""

import os

from endpoint import Found, object_limit, serve
from PIL import Image
from train import use_private_settings


def main() -> None:
    use_private_settings()
    from ultralytics import YOLO  # It reads its settings as it is imported.

    model = YOLO(os.environ.get("SORTIE_MODEL", "runs/train/weights/best.pt"))
    limit = object_limit(10_000)

    def predict(image: Image.Image, confidence: float, iou: float) -> list[Found]:
        (result,) = model(
            image, conf=confidence, iou=iou, max_det=limit + 1, retina_masks=True, verbose=False
        )
        if result.probs is not None:
            best = zip(result.probs.top5, result.probs.top5conf.tolist(), strict=True)
            return [Found(number, result.names[number], score) for number, score in best]
        masks = result.masks.data.bool() if result.masks else [None] * len(result.boxes)
        return [
            Found(int(number), result.names[int(number)], score, box, mask)
            for (*box, score, number), mask in zip(result.boxes.data.tolist(), masks, strict=True)
        ]

    serve(predict, iou=0.7, limit=limit)


if __name__ == "__main__":
    main()
