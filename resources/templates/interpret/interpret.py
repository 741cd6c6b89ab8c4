"""Draws, for each image, the pixels that a classifier's answer rests on. The drawings go to heat-maps/."""

import argparse
import os
from pathlib import Path

import torch
from captum.attr import IntegratedGradients, Occlusion
from classifier import SIZE, build_model, load_checkpoint, to_tensor
from matplotlib.figure import Figure
from PIL import Image, ImageOps

OUTPUT = Path("heat-maps")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def attribute(
    model: torch.nn.Module, pixels: torch.Tensor, target: int, steps: int
) -> dict[str, torch.Tensor]:
    """How much each pixel adds to the class's score, by two methods."""
    # The baseline is a blank of the image's median colour. Against black, all that is light would count.
    blank = pixels.flatten(2).median(2).values[..., None, None].expand_as(pixels)
    gradients = IntegratedGradients(model).attribute(
        pixels, blank, target=target, n_steps=steps, internal_batch_size=32
    )
    patch, stride = max(SIZE // 6, 1), max(SIZE // 32, 1)
    occlusion = Occlusion(model).attribute(
        pixels, (3, patch, patch), (3, stride, stride), blank, target=target, perturbations_per_eval=32
    )
    maps = {"Integrated gradients": gradients, "Occlusion": occlusion}
    return {method: values[0].sum(0).detach().cpu() for method, values in maps.items()}


def draw(pixels: torch.Tensor, answer: str, maps: dict[str, torch.Tensor], path: Path) -> None:
    figure = Figure(figsize=(4 * (1 + len(maps)), 4.8), layout="constrained")
    panels = figure.subplots(1, 1 + len(maps))
    panels[0].imshow(pixels.permute(1, 2, 0))
    panels[0].set_title(answer, parse_math=False, size=16, weight="bold")
    for panel, (method, heat) in zip(panels[1:], maps.items(), strict=True):
        panel.imshow(heat / heat.abs().max().clamp(min=1e-12), cmap="RdBu_r", vmin=-1, vmax=1)
        panel.set_title(method, size=16)
    for panel in panels:
        panel.set(xticks=[], yticks=[])
    figure.supxlabel("Red pixels speak for the answer, and blue ones against it.", size=13)
    figure.savefig(path, dpi=120)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("images", type=Path)
    parser.add_argument("--count", type=int, default=12)
    parser.add_argument("--steps", type=int, default=50)
    arguments = parser.parse_args()

    try:
        checkpoint = load_checkpoint(arguments.checkpoint)
        names = checkpoint["names"]
        model = build_model(checkpoint["layers"], len(names))
        model.load_state_dict(checkpoint["model"])
    except Exception as error:  # PyTorch has a different one for each kind of foreign file.
        raise SystemExit(
            f"The checkpoint does not fit classifier.py ({type(error).__name__}). "
            "Name a job of the ddp template, or change classifier.py to build your model."
        ) from error
    model.to(DEVICE).eval()
    print(f"Running on {DEVICE}", flush=True)

    paths = sorted(
        Path(folder, name)
        for folder, _, files in os.walk(arguments.images, followlinks=True)
        for name in files
        if Path(name).suffix.lower() in Image.registered_extensions()
    )[: arguments.count]
    if not paths:
        raise SystemExit(f"{arguments.images} holds no images. Set the parameter images to a folder of some.")
    OUTPUT.mkdir(exist_ok=True)
    for number, path in enumerate(paths, start=1):
        pixels = to_tensor(ImageOps.exif_transpose(Image.open(path)))[None].to(DEVICE)
        with torch.no_grad():
            score, target = model(pixels)[0].softmax(0).max(0)
        answer = f"{names[int(target)]}, {float(score):.0%}"
        maps = attribute(model, pixels, int(target), arguments.steps)
        draw(pixels[0].cpu(), answer, maps, OUTPUT / f"{number:0{len(str(len(paths)))}}-{path.stem}.png")
        print(f"{path.name} is taken for: {answer}", flush=True)


if __name__ == "__main__":
    main()
