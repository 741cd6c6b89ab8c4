"""Jobs on this machine, through `sortie` and its agent."""

import contextlib
import itertools
import json
import re
import shutil
import statistics
import subprocess
import time

from harness import (
    BUNDLE,
    ENVIRONMENT,
    HAS_GPU,
    WORK,
    call,
    check,
    failing_as,
    has_gpu,
    predict,
    record,
    sortie,
    wait_for,
)

# isort: split
import check_models
import torch
import yaml

numbers = itertools.count()


def nvidia_smi(*fields):
    command = ["nvidia-smi", f"--query-gpu={','.join(fields)}", "--format=csv,noheader,nounits"]
    return [line.split(", ") for line in subprocess.check_output(command, text=True).splitlines()]


def used_mib():
    return sum(float(row[0]) for row in nvidia_smi("memory.used"))


class Job:
    """workload.py in one of its ways."""

    def __init__(self, way, accelerators="auto", env=(), **more):
        folder = WORK / f"job{next(numbers)}"
        folder.mkdir()
        shutil.copy(BUNDLE / "workload.py", folder)
        self.stop_file = folder / "stop"
        spec = {
            "version": 1,
            "env": {"STOP_FILE": str(self.stop_file), **dict(env)},
            "resources": {"accelerators": accelerators},
            "run": {"script": [f"python3 workload.py {way}"]},
        }
        (folder / "sortie.yml").write_text(json.dumps(spec | more))
        self.id = sortie("run", folder / "sortie.yml", "--on", "local", "--detach")["id"]

    def show(self):
        return sortie("job", "show", self.id)

    def wait(self):
        return sortie("job", "wait", self.id)

    def has_started(self, timeout=90):
        return wait_for(lambda: "started" in call("job", "logs", self.id).stdout, timeout)

    def finish(self):
        self.stop_file.touch()
        return self.wait()


@contextlib.contextmanager
def running(*words, **more):
    job = Job(*words, **more)
    try:
        yield job
    finally:
        call("job", "cancel", job.id, "--yes")
        call("job", "wait", job.id)


def discovery():
    facts = sortie("host", "test", "local")
    ours = [(gpu["name"], round(gpu["vram_gb"] * 1024)) for gpu in facts["gpus"]]
    theirs = [(name, int(size)) for name, size in nvidia_smi("name", "memory.total")] if HAS_GPU else []
    check("the GPUs are found", ours == theirs, ours)
    if has_gpu("the driver is found"):
        banner = subprocess.check_output(["nvidia-smi"], text=True)
        found = (
            facts["driver"] == nvidia_smi("driver_version")[0][0]
            and facts["cuda"]
            and facts["cuda"] in banner
        )
        check("the driver is found", found, f"{facts['driver']}, CUDA {facts['cuda']}")


def telemetry_and_cancel():
    before = used_mib()
    with running("well") as job:
        job.has_started()
        time.sleep(9)
        curves = sortie("job", "metrics", job.id, "--system")["series"]
        rows = nvidia_smi("index", "utilization.gpu", "memory.used", "temperature.gpu", "power.draw")
        index, use, memory, celsius, watts = max(rows, key=lambda row: float(row[2]))
        for name, theirs, slack in (
            ("use in %", float(use), 15),
            ("memory in GB", float(memory) / 1024, 0.1),
            ("temperature in °C", float(celsius), 8),
            ("power in W", float(watts), float(watts) / 5),
        ):
            ours = statistics.median(value for _, value in curves[f"GPU {name} (GPU {index})"][-3:])
            check(
                f"telemetry of {name}", abs(ours - theirs) <= slack, f"{ours:g}; nvidia-smi says {theirs:g}"
            )
        check("a job's GPU is busy", any(gpu["busy"] for gpu in sortie("host", "test", "local")["gpus"]))
        held, start = used_mib(), time.monotonic()
    freed = wait_for(lambda: used_mib() <= before + 64, 20)
    facts = f"{held:.0f} MiB, then {used_mib():.0f} after {time.monotonic() - start:.1f} s"
    check("a cancel frees the memory", freed and job.show()["state"] == "cancelled", facts)


def shares():
    share = {"n_accelerators": 0.5}
    with contextlib.ExitStack() as stack:
        sharers = [stack.enter_context(running("small", share)) for _ in range(2 * torch.cuda.device_count())]
        started = all(job.has_started() for job in sharers)
        states = [job.show()["state"] for job in sharers]
        check("two shares run at once on each GPU", started and set(states) == {"running"}, states)
        whole = stack.enter_context(running("idle", {"n_accelerators": 1}))
        check("a whole GPU waits for them", wait_for(lambda: whole.show()["reason"] == "waiting_for_gpu", 15))
        with running("idle", "none") as none:
            check("a job that wants no GPU does not wait", none.has_started(30) and not none.show()["gpus"])
        for job in sharers:
            job.finish()
        check("it starts once they end", whole.has_started(60))


def machine():
    discovery()
    for part in (telemetry_and_cancel, shares):
        if has_gpu(name := part.__name__.replace("_", " ")):
            with failing_as(name):
                part()


def failures():
    for way, reason in (("out-of-memory", "cuda_out_of_memory"), ("device-assert", "cuda_assert")):
        if has_gpu(f"{way} is named"):
            ended = Job(way).wait()
            check(f"{way} is named", ended["reason"] == reason, f"{ended['reason']}: {ended['message']}")
    try:
        ended = Job(
            "idle", {"n_accelerators": torch.cuda.device_count() + 1}, job={"max_hours": 0.005}
        ).wait()
        check("a job never runs with too few GPUs", ended["reason"] == "no_gpu", ended["message"])
    except RuntimeError as refusal:
        check(
            "a job never runs with too few GPUs", "GPU" in str(refusal), " ".join(str(refusal).split())[:300]
        )


def template(name, *params):
    """It runs in this machine's own Python, since an environment cannot be downloaded."""
    folder = WORK / name
    sortie("init", "--template", name, folder)
    spec = yaml.safe_load((folder / "sortie.yml").read_text())
    del spec["environment"]
    (folder / "sortie.yml").write_text(yaml.safe_dump(spec, sort_keys=False))
    shorter = [] if HAS_GPU else [word for param in params for word in ("--param", param)]
    job = sortie("run", folder / "sortie.yml", "--on", "local", *shorter)
    log = call("job", "logs", job["id"]).stdout
    (WORK / f"{name}.log").write_text(log)
    device = "".join(re.findall(r".*[Tt]raining on .*", log)[:1]).strip()
    facts = f"{job['ended_at'] - job['started_at']:.0f} s. {device} {job['message'] or ''}"
    succeeded = job["state"] == "succeeded"
    check(f"the {name} template trains", succeeded and device, facts if succeeded else facts + log[-1500:])
    if has_gpu(f"the {name} template uses the GPU"):
        curves = sortie("job", "metrics", job["id"], "--system")["series"]
        peak = max(value for key in curves if key.startswith("GPU memory") for _, value in curves[key])
        uses = "nccl" in device.lower() if name == "ddp" else "cuda" in device
        check(f"the {name} template uses the GPU", uses and peak > 0.3, f"{peak} GB; advice: {job['advice']}")
    call("job", "fetch", job["id"], "--to", folder / "fetched")
    return folder / "fetched"


def templates():
    for name, weights, short in (
        ("ddp", "", "epochs=1"),
        ("yolo", "best.pt", "epochs=1"),
        ("maskrcnn", "model.pth", "steps=2"),
    ):
        with failing_as(f"the {name} template"):
            outputs = template(name, short)
            if weights:
                size = ["--size", 128] * (name == "maskrcnn")
                model = next(outputs.rglob(weights))
                found = predict(model, outputs / "samples", *size)
                hits = sum(map(bool, found.values()))
                # The few steps on a CPU teach it nothing.
                enough = found and (not HAS_GPU or hits >= len(found) / 2)
                check("its weights predict", enough, f"objects in {hits} of {len(found)} images")
                if HAS_GPU:
                    check_models.compare(
                        f"the {name} template's model", model, outputs / "samples", 0.25, *size
                    )


def with_sick_card():
    """A PATH whose nvidia-smi is the real one, but says that the card is hot, slow and has a memory error."""
    wrapper = WORK / "sick/nvidia-smi"
    wrapper.parent.mkdir()
    real = shutil.which("nvidia-smi")
    edit = r"s/0x[0-9a-fA-F]{16}, [0-9]+,/0x0000000000000040, 600,/; s/[^ ]+$/2/"
    wrapper.write_text(
        f"""#!/bin/sh
case "$*" in *throttle_reasons*) {real} "$@" | sed -uE '{edit}' ;; *) exec {real} "$@" ;; esac
"""
    )
    wrapper.chmod(0o755)
    return f"{wrapper.parent}:{ENVIRONMENT['PATH']}"


def earns(way, kinds, gpus=1, **variables):
    """With a third of the usual wait, which keeps a rented machine's bill short."""
    with running(way, {"n_accelerators": gpus}, {"SORTIE_ADVICE_MINUTES": "0.25", **variables}) as job:
        job.has_started()
        wait_for(lambda: len(job.show()["advice"]) >= max(len(kinds), 1), 35 if kinds else 25)
        given = {entry["kind"]: entry["message"] for entry in job.finish()["advice"]}
        check(f"the job {way} earns {' and '.join(kinds) or 'no advice'}", sorted(given) == kinds, given)


def advice():
    if has_gpu("no advice", "memory_unused", "data_bound", "on_cpu", "gpu_faulty and throttled"):
        earns("well", [])
        earns("small", ["memory_unused"])
        earns("slow-data", ["data_bound"])
        earns("cpu", ["on_cpu"])
        earns("well", ["gpu_faulty", "throttled"], PATH=with_sick_card())
    if torch.cuda.device_count() > 1:
        earns("well", ["gpus_unused"], gpus=2)
    else:
        record("not run", "gpus_unused", "it needs two GPUs")
    record("not run", "slow_setup", "it needs a machine that Sortie rented")
