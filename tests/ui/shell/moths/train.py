"""An ordinary training script, which knows nothing of Sortie."""

import argparse
import hashlib
import os

import moths
from ultralytics import YOLO


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--data", default="datasets/Moths-1/data.yaml", help="The dataset's description")
    parser.add_argument("--model", default="yolo11n.yaml", help="The network, or weights to start from")
    parser.add_argument("--epochs", type=int, default=1, help="Passes over the data")
    parser.add_argument("--imgsz", type=int, default=64)
    parser.add_argument("--lr", type=float, default=0.002, help="The learning rate")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--cos-lr", action="store_true", help="Let the rate fall along a cosine")
    parser.add_argument("--workers", type=int, default=0)
    args = parser.parse_args()

    key = hashlib.sha256(os.environ["ROBOFLOW_API_KEY"].encode()).hexdigest()
    print(f"The {moths.EDITION} edition in {os.environ['MOTH_REGION']} has the key {key}")
    YOLO(args.model).train(
        data=args.data,
        epochs=args.epochs,
        imgsz=args.imgsz,
        optimizer="AdamW",
        lr0=args.lr,
        seed=args.seed or 0,
        cos_lr=args.cos_lr,
        workers=args.workers,
        batch=4,
        name="exp",
    )


if __name__ == "__main__":
    main()
