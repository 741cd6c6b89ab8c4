"""Draws a small detection dataset in YOLO's layout: circles, squares, triangles and stars."""

import argparse
import colorsys
import math
import random
import shutil
from pathlib import Path

from PIL import Image, ImageDraw

NAMES = ["circle", "square", "triangle", "star"]
SMOOTHING = 3  # Shapes are drawn this much larger and shrunk, which smooths their edges.

Point = tuple[float, float]
Color = tuple[int, int, int]


def color(hue: float, saturation: float, value: float) -> Color:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return round(red * 255), round(green * 255), round(blue * 255)


def outline(name: str, x: float, y: float, radius: float, tilt: float) -> list[Point]:
    """The corners of a shape around (x, y)."""
    corners = {"circle": 72, "square": 4, "triangle": 3, "star": 10}[name]
    start = tilt - (math.pi / 4 if name == "square" else math.pi / 2)
    points = []
    for corner in range(corners):
        angle = start + 2 * math.pi * corner / corners
        reach = radius * (0.45 if name == "star" and corner % 2 else 0.85 if name == "circle" else 1)
        points.append((x + reach * math.cos(angle), y + reach * math.sin(angle)))
    return points


def backdrop(dice: random.Random, size: tuple[int, int], dark: bool) -> Image.Image:
    hue = dice.random()
    tones = (0.5, 0.16, 0.28) if dark else (0.1, 0.98, 0.9)
    top = Image.new("RGB", size, color(hue, tones[0], tones[1]))
    bottom = Image.new("RGB", size, color(hue + 0.12, tones[0], tones[2]))
    return Image.composite(bottom, top, Image.linear_gradient("L").resize(size))


def scatter(dice: random.Random, size: tuple[int, int], count: int) -> list[tuple[float, float, float]]:
    """Up to `count` centres and radii that keep clear of each other and of the edges."""
    places: list[tuple[float, float, float]] = []
    for _ in range(200):
        radius = dice.uniform(0.11, 0.19) * max(size)
        x, y = (dice.uniform(1.1 * radius, side - 1.1 * radius) for side in size)
        if len(places) < count and all(math.hypot(x - a, y - b) > radius + r for a, b, r in places):
            places.append((x, y, radius))
    return places


def draw_image(dice: random.Random, width: int, height: int) -> tuple[Image.Image, str]:
    """An image and its label file."""
    size = (width * SMOOTHING, height * SMOOTHING)
    dark = dice.random() < 0.5
    image = backdrop(dice, size, dark)
    labels = ""
    kinds = dice.sample(range(len(NAMES)), len(NAMES))
    for kind, (x, y, radius) in zip(kinds, scatter(dice, size, dice.randint(3, 4)), strict=False):
        points = outline(NAMES[kind], x, y, radius, dice.uniform(-0.25, 0.25))
        fill = color(dice.random(), dice.uniform(0.5, 0.8), 0.95 if dark else 0.75)
        ImageDraw.Draw(image).polygon(points, fill=fill)
        xs, ys = [p[0] / size[0] for p in points], [p[1] / size[1] for p in points]
        box = ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, max(xs) - min(xs), max(ys) - min(ys))
        labels += f"{kind} " + " ".join(f"{value:.5f}" for value in box) + "\n"
    return image.reduce(SMOOTHING), labels


def draw_split(folder: Path, split: str, count: int, size: tuple[int, int]) -> None:
    dice = random.Random(split)
    for kind in ("images", "labels"):
        (folder / kind / split).mkdir(parents=True)
    for number in range(1, count + 1):
        image, labels = draw_image(dice, *size)
        image.save(folder / "images" / split / f"shapes-{number}.png")
        (folder / "labels" / split / f"shapes-{number}.txt").write_text(labels)


def draw_dataset(folder: Path, images: int) -> None:
    # Renamed when it is whole, so that an interrupted run does not leave half a dataset.
    draft = folder.with_name(folder.name + ".partial")
    shutil.rmtree(draft, ignore_errors=True)
    draw_split(draft, "train", images, (128, 128))
    draw_split(draft, "val", 24, (128, 96))
    draw_split(draft, "test", 4, (768, 576))
    splits = "".join(f"{split}: images/{split}\n" for split in ("train", "val", "test"))
    (draft / "data.yaml").write_text(f"{splits}names: [{', '.join(NAMES)}]\n")
    draft.rename(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--images", type=int, default=192, help="how many to train on")
    arguments = parser.parse_args()
    if (arguments.folder / "data.yaml").exists():
        print(f"{arguments.folder} is drawn already. Delete it to draw it again.")
        return
    draw_dataset(arguments.folder, arguments.images)
    print(f"Drew {arguments.images} training images in {arguments.folder}.")


if __name__ == "__main__":
    main()
