"""Draws a small instance-segmentation dataset in COCO's format: FOLDER/{train,val} and {train,val}.json."""

import argparse
import json
import math
import random
import shutil
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

CORNERS = {"disc": 24, "diamond": 4, "triangle": 3}
SIDE = 128


def draw_shape(canvas: ImageDraw.ImageDraw, dice: random.Random, quarter: int) -> dict[str, Any]:
    """Draws one shape in a quarter of the image, so that none hides another, and returns its annotation."""
    category = dice.randrange(len(CORNERS))
    corners = list(CORNERS.values())[category]
    radius = dice.uniform(0.15, 0.23) * SIDE
    x, y = (dice.uniform(radius, SIDE / 2 - radius) + half * SIDE / 2 for half in divmod(quarter, 2))
    angles = [2 * math.pi * corner / corners for corner in range(corners)]
    xs = [round(x + radius * math.sin(angle), 1) for angle in angles]
    ys = [round(y - radius * math.cos(angle), 1) for angle in angles]
    canvas.polygon(list(zip(xs, ys, strict=True)), fill=tuple(dice.randint(110, 255) for _ in "rgb"))
    return {
        "category_id": category + 1,
        "segmentation": [[value for point in zip(xs, ys, strict=True) for value in point]],
        "bbox": [min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)],
        "area": corners * radius**2 * math.sin(2 * math.pi / corners) / 2,
        "iscrowd": 0,
    }


def draw_split(folder: Path, split: str, count: int) -> None:
    dice = random.Random(split)
    (folder / split).mkdir(parents=True)
    images: list[dict[str, Any]] = []
    annotations: list[dict[str, Any]] = []
    for number in range(1, count + 1):
        image = Image.new("RGB", (SIDE, SIDE), tuple(dice.randint(10, 70) for _ in "rgb"))
        for quarter in dice.sample(range(4), dice.randint(2, 4)):
            shape = draw_shape(ImageDraw.Draw(image), dice, quarter)
            annotations.append({"id": len(annotations) + 1, "image_id": number, **shape})
        images.append({"id": number, "file_name": f"{number}.png", "width": SIDE, "height": SIDE})
        image.save(folder / split / f"{number}.png")
    index = {
        "info": {"description": "Generated shapes"},
        "categories": [{"id": number, "name": name} for number, name in enumerate(CORNERS, start=1)],
        "images": images,
        "annotations": annotations,
    }
    (folder / f"{split}.json").write_text(json.dumps(index))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if folder.exists():
        print(f"{folder} exists. Delete it to draw it again.")
        return
    # The folder gets its name last: the spec takes its presence to mean that all of it is there.
    unfinished = Path(f"{folder}.partial")
    shutil.rmtree(unfinished, ignore_errors=True)
    draw_split(unfinished, "train", 200)
    draw_split(unfinished, "val", 4)
    unfinished.rename(folder)
    print(f"Drew the dataset in {folder}.")


if __name__ == "__main__":
    main()
