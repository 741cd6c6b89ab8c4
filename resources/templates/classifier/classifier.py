"""A small convolutional classifier, its checkpoints and its images."""

import random
from pathlib import Path
from typing import Any

import torch
from PIL import Image, ImageDraw
from torch import nn

SIZE = 32
SHAPES = ["circle", "square", "triangle"]
DRAWN_IMAGES = 4000


def build_model(layers: list[int], classes: int) -> nn.Sequential:
    """Takes RGB from 0 to 1. Unlike BatchNorm, GroupNorm gives one result however a batch is split."""
    model = nn.Sequential()
    for before, channels in zip([3, *layers], layers, strict=False):
        model.append(nn.Conv2d(before, channels, 3, padding=1))
        model.extend([nn.GroupNorm(1, channels), nn.ReLU(), nn.MaxPool2d(2, ceil_mode=True)])
    return model.extend([nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(layers[-1], classes)])


def load_checkpoint(path: str | Path) -> dict[str, Any]:
    """It holds "model" (the weights), "layers", "names", "optimizer" and "epoch"."""
    checkpoint: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
    return checkpoint


def to_tensor(image: Image.Image) -> torch.Tensor:
    pixels = bytearray(image.convert("RGB").resize((SIZE, SIZE)).tobytes())
    return torch.frombuffer(pixels, dtype=torch.uint8).view(SIZE, SIZE, 3).permute(2, 0, 1) / 255


def draw_shape(number: int) -> tuple[Image.Image, int]:
    """A number gives the same image on every machine, so there is no dataset to share."""
    chance = random.Random(number)
    image = Image.new("RGB", (SIZE, SIZE), tuple(chance.randrange(90) for _ in range(3)))
    colour = tuple(chance.randrange(140, 256) for _ in range(3))
    side = chance.randrange(SIZE * 3 // 8, SIZE * 3 // 4)
    left, top = chance.randrange(SIZE - side), chance.randrange(SIZE - side)
    right, bottom = left + side, top + side
    label = chance.randrange(len(SHAPES))
    pen = ImageDraw.Draw(image)
    if SHAPES[label] == "triangle":
        pen.polygon([(left, bottom), (right, bottom), (left + side // 2, top)], fill=colour)
    else:
        (pen.ellipse if SHAPES[label] == "circle" else pen.rectangle)((left, top, right, bottom), fill=colour)
    return image, label


class Images:
    """Those of a folder that has a folder for each class or, given "", drawn shapes. A tenth is held out."""

    def __init__(self, folder: str) -> None:
        self.files = sorted(
            path
            for path in (Path(folder).glob("*/*") if folder else [])
            if path.suffix.lower() in Image.registered_extensions()
        )
        if folder and len(self.files) < 2:
            raise SystemExit(f"{folder} needs a folder of images for each class, such as {folder}/cat/1.jpg.")
        self.names = sorted({path.parent.name for path in self.files}) or SHAPES
        numbers = range(len(self.files) or DRAWN_IMAGES)
        self.held_out = list(numbers[::10])
        self.training = [number for number in numbers if number % 10]

    def open(self, number: int) -> tuple[Image.Image, int]:
        if not self.files:
            return draw_shape(number)
        return Image.open(self.files[number]), self.names.index(self.files[number].parent.name)

    def batch(self, numbers: list[int]) -> tuple[torch.Tensor, torch.Tensor]:
        opened = [self.open(number) for number in numbers]
        pixels = [to_tensor(image) for image, _ in opened]
        labels = torch.tensor([label for _, label in opened], dtype=torch.long)
        return torch.stack(pixels) if pixels else torch.zeros(0, 3, SIZE, SIZE), labels
