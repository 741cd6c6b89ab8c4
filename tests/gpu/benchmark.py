"""A folder of JPEGs through `sortie predict`, beside Ultralytics at fp16 and batch 32. They take turns."""

import json
import statistics
import subprocess
import sys
import time

from harness import ENVIRONMENT, HAS_GPU, WORK, predict

# isort: split
import networks

COUNT, ROUNDS = (2048, 3) if HAS_GPU else (8, 1)
PEER = """
import json, sys, time
import torch
from ultralytics import YOLO

model = YOLO(sys.argv[1])
options = {"half": torch.cuda.is_available(), "batch": 32, "stream": True, "conf": 0.25, "iou": 0.7}
start = time.perf_counter()
times, objects = [], 0
for result in model(sys.argv[2], **options):
    objects += len(result.boxes.data.cpu())
    times.append(time.perf_counter())
warm = times[min(63, len(times) // 2) :]
print(json.dumps({"objects": objects, "rate": (len(warm) - 1) / (warm[-1] - warm[0])}))
"""


def folder_of(count):
    folder = WORK / f"{count} images"
    folder.mkdir()
    sources = sorted(networks.images().iterdir())
    for number in range(count):
        (folder / f"{number:05}.jpg").hardlink_to(sources[number % len(sources)])
    return folder


def timed(action, *words):
    start = time.perf_counter()
    answer = action(*words)
    return time.perf_counter() - start, answer


def peer(weights, folder):
    output = subprocess.check_output(
        [sys.executable, "-c", PEER, weights, folder], env=ENVIRONMENT, text=True
    )
    return json.loads(output.splitlines()[-1])


def run():
    folder = folder_of(COUNT)
    for recipe in ("yolo11n", "yolo11x") if HAS_GPU else ("yolo11n",):
        weights = networks.yolo(recipe, 640, cells=30)
        predict(weights, min(folder.iterdir()))
        ours, theirs, rates = [], [], []
        for _ in range(ROUNDS):
            seconds, found = timed(predict, weights, folder, "--precision", "fp16" if HAS_GPU else "fp32")
            ours.append(seconds)
            seconds, report = timed(peer, weights, folder)
            theirs.append(seconds)
            rates.append(report["rate"])
        our_time, their_time, their_rate = map(statistics.median, (ours, theirs, rates))
        print(f"{recipe}, {COUNT} images, medians of {ROUNDS}")
        for name, seconds, objects in (
            ("Sortie, whole process", our_time, sum(map(len, found.values()))),
            ("Ultralytics, whole process", their_time, report["objects"]),
            *[("Ultralytics, once warm", COUNT / their_rate, report["objects"])] * (COUNT > 64),
        ):
            speed = f"{COUNT / seconds:5.0f} a second"
            print(f"  {name:28}{seconds:6.2f} s {speed} {seconds / our_time:5.2f} of ours, {objects} objects")
