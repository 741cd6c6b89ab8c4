"""Run by run.sh. The contenders take turns on one image with one number of threads; times are medians.

The networks are the stock ones with 80 or 91 classes. Their weights are random, calibrated so that each level
of the head finds something: Sortie skips the box branch of a level that finds nothing.
"""

import argparse
import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("build", type=Path)
parser.add_argument("--threads", type=int, default=1)
parser.add_argument("--picture", type=Path, help="a drawn 640x480 JPEG unless given")
parser.add_argument("--only", choices=["yolo", "process", "rcnn"])
options = parser.parse_args()
scratch = tempfile.TemporaryDirectory()
work = Path(scratch.name)
os.environ.update(YOLO_CONFIG_DIR=str(work), YOLO_VERBOSE="false", OMP_NUM_THREADS=str(options.threads))
os.environ.update(SORTIE_HOME=str(work / "home"), HOME=str(work))
os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-options.threads :])
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "vision" / "fixtures"))
warnings.simplefilter("ignore")

import cv2  # noqa: E402
import psutil  # noqa: E402
import torch  # noqa: E402
from cases import calibrate, draw, spread_scores  # noqa: E402
from torchvision.models.detection import maskrcnn_resnet50_fpn  # noqa: E402
from ultralytics import YOLO  # noqa: E402
from ultralytics.data.augment import LetterBox  # noqa: E402
from ultralytics.nn.tasks import DetectionModel  # noqa: E402

# Importing cv2 sets this, and the programs under test should start as they do from a shell.
os.environ.pop("LD_LIBRARY_PATH", None)
image = str(options.picture or work / "image.jpg")
if not options.picture:
    cv2.imwrite(image, draw(640, 480)[0])


def tensor_of(bgr):
    return torch.from_numpy(bgr[..., ::-1].copy()).permute(2, 0, 1).float() / 255


def race(title, contenders, rounds):
    """The first contender is the yardstick. Each returns how many objects it found, or None."""
    times = {name: [] for name in contenders}
    found = {name: run() for name, run in contenders.items()}
    torch.set_num_threads(options.threads)
    for _ in range(rounds):
        for name, run in contenders.items():
            # Idle pools spin for a while, which the next contender should not pay for.
            time.sleep(0.25 if options.threads > 1 else 0)
            start = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - start)
    print(f"\n{title}, {options.threads} thread(s)")
    yardstick = statistics.median(next(iter(times.values())))
    for name, samples in times.items():
        median = statistics.median(samples)
        objects = "" if found[name] is None else f"{found[name]:5} objects"
        print(f"  {name:36}{median * 1000:9.1f} ms {median / yardstick:6.2f}{objects}", flush=True)


def sortie(stack, weights, precision, confidence, iou):
    settings = [weights, image, precision, options.threads, confidence, iou]
    command = [options.build / "bench-bin/bench_infer", options.build / "bin/sortie-infer", *settings]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    child = stack.enter_context(subprocess.Popen(map(str, command), **pipes))

    def run():
        child.stdin.write(b"\n")
        return int(child.stdout.readline())

    return run


def precisions():
    return ["fp32", "bf16"] if "avx512_bf16" in Path("/proc/cpuinfo").read_text() else ["fp32"]


def make_yolo(recipe):
    model = DetectionModel(f"{recipe}.yaml", verbose=False)
    sample = tensor_of(LetterBox(640, auto=True)(image=cv2.imread(image)))[None]
    calibrate(model, lambda: model(sample))

    def let_ten_cells_pass(layer, _inputs, logits):
        layer.bias.data -= logits.amax(1).flatten().topk(11)[0][-2:].mean() - torch.tensor(0.25).logit()

    layers = [branch[-1] for branch in model.model[-1].cv3]
    spread_scores(layers, lambda: model(sample))
    with contextlib.ExitStack() as hooks, torch.no_grad():
        for layer in layers:
            hooks.enter_context(layer.register_forward_hook(let_ten_cells_pass))
        model(sample)
    torch.save({"model": model.half(), "train_args": {"imgsz": 640}}, work / f"{recipe}.pt")
    return work / f"{recipe}.pt", sample


def exported_peers(weights, sample):
    """These run the network alone: no decoding, resizing or suppression, which favours them."""
    import onnxruntime
    import openvino

    model = YOLO(weights).model.fuse(verbose=False).eval()
    model.model[-1].export = True
    path = weights.with_suffix(".onnx")
    model(sample)
    torch.onnx.export(model, sample, path, opset_version=17, dynamo=False)
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = options.threads
    session = onnxruntime.InferenceSession(path, settings)
    array = sample.contiguous().numpy()

    def silently(function, *arguments):
        def run():
            function(*arguments)

        return run

    peers = {
        "ONNX Runtime fp32, network alone": silently(session.run, None, {session.get_inputs()[0].name: array})
    }
    for precision in precisions():
        hints = {
            "INFERENCE_NUM_THREADS": options.threads,
            "INFERENCE_PRECISION_HINT": precision.replace("p", ""),
        }
        compiled = openvino.Core().compile_model(path, "CPU", hints)
        peers[f"OpenVINO {precision}, network alone"] = silently(compiled, array)
    return peers


def warm_yolo(stack, recipe):
    weights, sample = make_yolo(recipe)
    model = YOLO(weights)
    contenders = {"Ultralytics": lambda: len(model(image, conf=0.25, iou=0.45)[0])}
    for precision in precisions():
        contenders[f"Sortie {precision}"] = sortie(stack, weights, precision, 0.25, 0.45)
    race(f"{recipe}, warm, from the file to boxes", contenders | exported_peers(weights, sample), 15)


def peak_memory(command):
    """The sum of the peaks of a process and its children, in MB."""
    peaks = {}
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as parent:
        while parent.poll() is None:
            with contextlib.suppress(psutil.Error, OSError, IndexError):
                for process in [parent, *parent.children(recursive=True)]:
                    status = Path(f"/proc/{process.pid}/status").read_text()
                    peaks[process.pid] = int(status.split("VmHWM:")[1].split()[0])
            time.sleep(0.001)
    return sum(peaks.values()) / 1024


def whole_process(_stack):
    weights, _ = make_yolo("yolo11n")
    yolo = Path(sys.base_prefix) / "bin/yolo"
    commands = {
        "yolo predict": [yolo, "predict", f"model={weights}", f"source={image}", "save=False"],
        "sortie predict": [
            options.build / "bin/sortie",
            "predict",
            weights,
            image,
            f"--threads={options.threads}",
        ],
    }
    contenders = {
        name: lambda command=command: subprocess.run(command, stdout=subprocess.DEVNULL, check=True).stdout
        for name, command in commands.items()
    }
    race("yolo11n, whole process", contenders, 5)
    peaks = {name: peak_memory(command) for name, command in commands.items()}
    for name, peak in peaks.items():
        print(f"  {name:36}{peak:9.0f} MB {peak / peaks['yolo predict']:6.2f}")


@torch.no_grad()
def warm_rcnn(stack):
    model = maskrcnn_resnet50_fpn(weights_backbone=None, box_score_thresh=0.0, box_detections_per_img=20)
    sample = tensor_of(cv2.imread(image))
    calibrate(model, lambda: model.backbone(sample[None] * 4 - 2))
    confidence = model.roi_heads.score_thresh = model([sample])[0]["scores"][-2:].mean().item()
    model.roi_heads.detections_per_img = 100
    torch.save(model.state_dict(), work / "rcnn.pth")
    contenders = {"torchvision": lambda: len(model([tensor_of(cv2.imread(image))])[0]["masks"])}
    for precision in precisions():
        contenders[f"Sortie {precision}"] = sortie(stack, work / "rcnn.pth", precision, confidence, 0.5)
    race("Mask R-CNN, warm, from the file to masks", contenders, 3)


races = [
    ("yolo", lambda stack: warm_yolo(stack, "yolov8n")),
    ("yolo", lambda stack: warm_yolo(stack, "yolo11n")),
    ("process", whole_process),
    ("rcnn", warm_rcnn),
]
for group, run_race in races:
    if options.only in (None, group):
        with contextlib.ExitStack() as stack:
            run_race(stack)
