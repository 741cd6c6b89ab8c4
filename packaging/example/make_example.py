"""Makes resources/example: drawn images with their labels, and a YOLO of about 1 MB that finds the shapes.

Run it with a Python that has the packages of resources/templates/yolo/conda.yml. It takes a few minutes.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import torch
import ultralytics
import yaml

RESOURCES = Path(__file__).resolve().parents[2] / "resources"
TEMPLATE = RESOURCES / "templates/yolo"
EXAMPLE = RESOURCES / "example"
SIZE = 128


def write_network(path: Path) -> None:
    """YOLOv8 at half the nano width, with at most 64 channels."""
    network = yaml.safe_load((Path(ultralytics.__file__).parent / "cfg/models/v8/yolov8.yaml").read_text())
    network["scales"] = {"n": [0.33, 0.125, 512]}
    path.write_text(yaml.safe_dump(network))


def save_without_paths(source: Path, target: Path) -> None:
    """Keeps the network and its input size. The rest of a checkpoint names folders of this computer."""
    checkpoint = torch.load(source, map_location="cpu", weights_only=False)
    settings = {"task": "detect", "imgsz": SIZE}
    checkpoint["model"].args = settings
    torch.save(
        {"model": checkpoint["model"], "train_args": settings, "version": checkpoint["version"]}, target
    )
    for folder in (Path.cwd(), Path.home(), Path(sys.prefix)):
        if os.fsencode(folder) in target.read_bytes():
            sys.exit(f"{target} still names {folder}.")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        write_network(Path("shapes-tiny.yaml"))
        training = ["--model", "shapes-tiny.yaml", "--epochs", "30", "--size", str(SIZE)]
        subprocess.run(
            [sys.executable, TEMPLATE / "draw_shapes.py", "data/shapes", "--images=480"], check=True
        )
        subprocess.run([sys.executable, TEMPLATE / "train.py", *training], check=True)

        shutil.rmtree(EXAMPLE, ignore_errors=True)
        for kind in ("images", "labels"):
            shutil.copytree(f"data/shapes/{kind}/test", EXAMPLE / kind)
        names = yaml.safe_load(Path("data/shapes/data.yaml").read_text())["names"]
        (EXAMPLE / "classes.txt").write_text("".join(f"{name}\n" for name in names))
        save_without_paths(Path("runs/train/weights/best.pt"), EXAMPLE / "shapes-tiny.pt")


if __name__ == "__main__":
    main()
