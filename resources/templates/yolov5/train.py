"""Runs YOLOv5's own train.py with these arguments, so that it can go on after its machine is taken away."""

import os
import runpy
import sys
from pathlib import Path
from typing import Any

import torch

YOLOV5 = Path("fetched/yolov5").resolve()
WEIGHTS = Path("runs/train/weights")
save_in_place = torch.save


def save_whole(contents: Any, path: Path | str, **options: Any) -> None:
    """The file gets its name last, so that a half-written one is never taken for whole."""
    partial = Path(path).with_suffix(".partial")
    save_in_place(contents, partial, **options)
    partial.replace(path)


def resume_from(path: str) -> list[str] | None:
    """The arguments that go on from this checkpoint, or None if it has no epochs left to train."""
    checkpoint = torch.load(path, map_location="cpu", weights_only=False)
    WEIGHTS.mkdir(parents=True, exist_ok=True)
    if checkpoint["epoch"] in (-1, checkpoint["opt"]["epochs"] - 1):
        for name in ("best.pt", "last.pt"):
            save_whole(checkpoint, WEIGHTS / name)
        return None
    checkpoint["best_fitness"] = 0.0  # The earlier best.pt is not here, so this attempt finds its own.
    save_whole(checkpoint, WEIGHTS / "last.pt")
    return ["--resume", str(WEIGHTS / "last.pt")]


def main() -> None:
    sys.path.insert(0, str(YOLOV5))  # A checkpoint names classes in there.
    torch.save = save_whole
    checkpoint = os.environ.get("SORTIE_RESUME")
    arguments = resume_from(checkpoint) if checkpoint else sys.argv[1:]
    if arguments is None:
        print("The checkpoint has all its epochs already.")
        return
    print(f"Training on {'cuda' if torch.cuda.is_available() else 'cpu'}", flush=True)
    sys.argv[1:] = arguments
    runpy.run_path(str(YOLOV5 / "train.py"), run_name="__main__")


if __name__ == "__main__":
    main()
