"""Trains an Ultralytics YOLO. Sortie reads its results.csv as it is, and names a checkpoint in a retry."""

import argparse
import os
import shutil
from pathlib import Path

import checkpoints
import matplotlib

SHAPES = Path("data/shapes")

# Ultralytics' defaults suit photographs and hundreds of epochs. These learn drawn shapes in a minute.
QUICK_RECIPE = {
    "nbs": 8,
    "optimizer": "AdamW",
    "lr0": 0.002,
    "lrf": 0.05,
    "warmup_epochs": 0,
    "mosaic": 0,
    "scale": 0.2,
    "translate": 0.05,
    "amp": False,
    "workers": 0,
    "plots": False,
}


def use_private_settings() -> None:
    """Keeps the settings of Ultralytics in the workspace, with a font so that it downloads none."""
    folder = Path(".ultralytics/Ultralytics").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"), folder / "Arial.ttf")
    os.environ["YOLO_CONFIG_DIR"] = str(folder.parent)


def train(start: str, **settings: object) -> None:
    from ultralytics import YOLO  # It reads its settings as it is imported.

    model = YOLO(start)
    checkpoints.save_whole(model)
    model.add_callback("on_train_start", lambda trainer: print(f"Training on {trainer.device}", flush=True))
    model.train(**settings)


def go_on(checkpoint: Path, data: Path) -> None:
    if start := checkpoints.starting_point(checkpoint, data):
        train(str(start), resume=True)
        return
    print("The checkpoint has all its epochs already.")
    for name in ("best.pt", "last.pt"):
        checkpoints.publish(checkpoint, name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=SHAPES / "data.yaml")
    parser.add_argument("--model", default="yolo11n.yaml")
    parser.add_argument("--epochs", type=int, default=15)
    parser.add_argument("--size", type=int, default=128)
    parser.add_argument("--batch", type=int, default=8)
    arguments = parser.parse_args()
    on_shapes = arguments.data == SHAPES / "data.yaml"

    use_private_settings()
    if resume := os.environ.get("SORTIE_RESUME"):
        go_on(Path(resume), arguments.data)
    else:
        train(
            arguments.model,
            data=str(arguments.data),
            epochs=arguments.epochs,
            imgsz=arguments.size,
            batch=arguments.batch,
            project=Path("runs").resolve(),
            name="train",
            exist_ok=True,
            **(QUICK_RECIPE if on_shapes else {}),
        )
    if on_shapes:
        # Images that the model has never seen, to try it on.
        shutil.copytree(SHAPES / "images/test", "samples", dirs_exist_ok=True)


if __name__ == "__main__":
    main()
