"""Runs the parts that run.sh names, and prints what became of each check."""

import sys
from concurrent.futures import ThreadPoolExecutor

import harness

# isort: split
import benchmark
import build_infer
import check_jobs
import check_models
import torch

PARTS = {
    "machine": check_jobs.machine,
    "templates": check_jobs.templates,
    "failures": check_jobs.failures,
    "advice": check_jobs.advice,
    "models": check_models.run,
    "benchmark": benchmark.run,
}
NEED_INFER = {"templates", "models", "benchmark"}

chosen = sys.argv[1:] or list(PARTS)
if unknown := set(chosen) - set(PARTS):
    sys.exit(f"error: there is no part {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
print(f"PyTorch {torch.__version__} on {torch.cuda.get_device_name() if harness.HAS_GPU else 'the CPU'}")
with ThreadPoolExecutor() as pool:
    if NEED_INFER & set(chosen):
        harness.infer_build = pool.submit(build_infer.build)
    for name in chosen:
        print(f"\n== {name}")
        with harness.failing_as(name):
            PARTS[name]()
sys.exit(harness.summary())
