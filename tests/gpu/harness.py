"""What the parts share: the folders, calls to `sortie`, and the record of checks. Import it first."""

import contextlib
import importlib.util
import json
import os
import shutil
import subprocess
import sys
import time
import traceback
from pathlib import Path
from unittest import mock

BUNDLE = Path(__file__).resolve().parent
WORK = BUNDLE / "work"
shutil.rmtree(WORK, ignore_errors=True)
(WORK / "python").mkdir(parents=True)

# Ultralytics imports Polars only to copy its results into each checkpoint, and goes on if the reading fails.
if not importlib.util.find_spec("polars"):
    (WORK / "python/polars.py").touch()
# The fixtures' helpers need it only for the trainers' masks, which are not compared here.
sys.modules["pycocotools"] = mock.Mock()
sys.path.insert(0, str(BUNDLE / "python"))
os.environ.update(
    PYTHONPATH=f"{BUNDLE / 'python'}:{WORK / 'python'}",
    SORTIE_HOME=str(WORK / "home"),
    SORTIE_LANGUAGE="en",
    YOLO_CONFIG_DIR=str(WORK),
    YOLO_OFFLINE="true",
    YOLO_VERBOSE="false",
)
# Taken now, because importing OpenCV changes LD_LIBRARY_PATH.
ENVIRONMENT = dict(os.environ, PATH=f"{Path(sys.executable).parent}:{os.environ['PATH']}")

import torch  # noqa: E402

HAS_GPU = torch.cuda.is_available()
infer_build = None
outcomes = {"ok": [], "FAILED": [], "not run": []}


def record(outcome, name, facts=""):
    outcomes[outcome].append(name)
    print(f"{outcome:8}{name}{f': {facts}' if facts else ''}", flush=True)


def check(name, passed, facts=""):
    record("ok" if passed else "FAILED", name, facts)


def has_gpu(*names):
    """Whether the checks of these names can run."""
    if not HAS_GPU:
        for name in names:
            record("not run", name, "it needs a GPU")
    return HAS_GPU


@contextlib.contextmanager
def failing_as(name):
    """One broken check must not cost the others their turn on a rented machine."""
    try:
        yield
    except Exception:
        record("FAILED", name, traceback.format_exc(limit=-2))


def summary():
    print("\n" + ", ".join(f"{len(names)} {outcome}" for outcome, names in outcomes.items()))
    for name in outcomes["FAILED"]:
        print(f"FAILED  {name}")
    return 1 if outcomes["FAILED"] else 0


def call(*words, timeout=900, **variables):
    command = [BUNDLE / "bin/sortie", *map(str, words)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=timeout, env=ENVIRONMENT | variables
    )


def sortie(*words, **options):
    """The command's JSON. A job that fails still prints its own."""
    done = call(*words, "--json", "--yes", **options)
    answer = json.loads(done.stdout or "null")
    if done.returncode and not (isinstance(answer, dict) and "state" in answer):
        raise RuntimeError(f"sortie {words[0]} failed: {done.stdout[-1500:]}{done.stderr[-1500:]}")
    return answer


def predict(weights, *words, **options):
    infer_build.result()
    return sortie("predict", weights, *words, **options)


def wait_for(condition, timeout):
    """The condition's first true value, or its last."""
    deadline = time.monotonic() + timeout
    while not (value := condition()) and time.monotonic() < deadline:
        time.sleep(0.5)
    return value
