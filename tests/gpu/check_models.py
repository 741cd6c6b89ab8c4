"""Every model family on the GPU, in batches and singly, against the same file on the CPU."""

import shutil
from concurrent.futures import ThreadPoolExecutor

from harness import BUNDLE, HAS_GPU, WORK, call, check, failing_as, has_gpu, predict, record, sortie

# isort: split
import networks
import numpy as np
from ultralytics import YOLO

SIDE = 192
RECIPES = (
    "yolov5n yolov8n yolov8n-seg yolov8n-cls yolov9t yolov10n yolo11n yolo11n-seg yolo12n yolo26n yolo26n-seg"
)
# Pixels, score, the share by which a mask's area may differ, and the share of objects that must agree.
# Random weights give near ties, which rounding decides, so not all can agree.
EXACT = (1, 0.005, 0.02, 0.98)
HALF = (4, 0.05, 0.2, 0.9)


def agreement(ours, theirs, confidence, tolerance):
    """Of the objects that either side scores clearly above the confidence, how many the other has too."""
    pixels, score, area, _ = tolerance

    def same(a, b):
        return (
            a["class"] == b["class"]
            and abs(a["score"] - b["score"]) <= score
            and np.abs(np.subtract(a.get("box", 0), b.get("box", 0))).max() <= pixels
            and abs(a.get("area", 0) - b.get("area", 0)) <= max(area * a.get("area", 0), 20)
        )

    matches = [
        any(same(found, other) for other in second[name])
        for first, second in ((ours, theirs), (theirs, ours))
        for name in ours
        for found in first[name]
        if found["score"] > confidence + score
    ]
    return sum(matches), len(matches)


def compare(name, weights, folder, confidence, *options):
    with failing_as(name):
        words = ["--conf", confidence, "--threads", 4, *options]
        on_cpu = predict(weights, folder, *words, CUDA_VISIBLE_DEVICES="")
        objects = sum(map(len, on_cpu.values()))
        check(f"{name} on the CPU", objects >= 10, f"{objects} objects")
        if not has_gpu(f"{name} on the GPU"):
            return
        busiest = max(on_cpu, key=lambda image: len(on_cpu[image]))
        for way, images, precision, tolerance in (
            ("fp32", folder, "fp32", EXACT),
            ("fp32, one image", folder / busiest, "fp32", (*EXACT[:3], 0.9)),
            ("fp16", folder, "fp16", HALF),
        ):
            on_gpu = predict(weights, images, *words, "--precision", precision)
            agreed, count = agreement(on_gpu, on_cpu, confidence, tolerance)
            check(
                f"{name} on the GPU, {way}",
                count > 0 and agreed >= tolerance[3] * count,
                f"{agreed} of {count} agree",
            )


def other_commands(classifier, detector, image):
    predict(detector, image)
    warnings = call("predict", detector, image, "--precision", "fp16").stderr
    check("fp16 is taken only on a GPU", ("fp16 needs" in warnings) != HAS_GPU, warnings.strip())
    if has_gpu("integrated gradients on the GPU"):
        maps = []
        for hidden in ({}, {"CUDA_VISIBLE_DEVICES": ""}):
            sortie("explain", classifier, image, "--save-values", WORK / "map.npy", **hidden)
            maps.append(np.load(WORK / "map.npy"))
        error = np.linalg.norm(maps[0] - maps[1]) / np.linalg.norm(maps[1])
        check("integrated gradients on the GPU", error < 0.01, f"relative error {error:.1e}")


def run():
    few = WORK / "few"
    few.mkdir()
    for path in sorted(networks.images().iterdir())[:6]:
        shutil.copy(path, few)
    made = {recipe: networks.yolo(recipe, SIDE, classes=7) for recipe in RECIPES.split()}
    cases = [(recipe, weights, few, 0 if "-cls" in recipe else 0.25) for recipe, weights in made.items()]
    cases.append(
        (
            "TorchScript",
            YOLO(made["yolo11n-seg"]).export(format="torchscript", imgsz=SIDE, device="cpu"),
            few,
            0.25,
        )
    )
    for name in ("maskrcnn_resnet50_fpn", "fasterrcnn_resnet50_fpn_v2"):
        cases.append((name, networks.rcnn(name), few, 0.05, "--size", SIDE))
    cases.append(("Detectron2", BUNDLE / "data/detectron2/model_final.pth", few, 0.05))
    if (BUNDLE / "data/yolov5n.pt").exists():
        cases.append(("YOLOv5n trained on COCO", BUNDLE / "data/yolov5n.pt", networks.images(), 0.25))
    else:
        record("not run", "YOLOv5n trained on COCO", "the bundle was packed without test data")
    with ThreadPoolExecutor(5 if HAS_GPU else 1) as pool:
        list(pool.map(lambda case: compare(*case), cases))
    other_commands(made["yolov8n-cls"], made["yolo11n"], min(few.iterdir()))
