"""Times `sortie metrics` against TensorBoard's EventAccumulator on a million scalars.

Usage: load_events.py SORTIE, with a Python that has tensorboard.
Sortie's time is its whole process; TensorBoard's leaves out starting Python and importing it.
"""

import json
import math
import subprocess
import sys
import tempfile
import time

from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.summary.writer.record_writer import RecordWriter

TAGS = 10
STEPS = 100_000


def write_events(path: str) -> None:
    with open(path, "wb") as file:
        writer = RecordWriter(file)
        for step in range(STEPS):
            for tag in range(TAGS):
                event = Event(wall_time=1.7e9 + step, step=step)
                event.summary.value.add(tag=f"train/metric{tag}", simple_value=math.sin(step + tag))
                writer.write(event.SerializeToString())


def run(command: list[str]) -> tuple[float, bytes]:
    start = time.perf_counter()
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return time.perf_counter() - start, output


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/events.out.tfevents.1.host"
        write_events(path)
        command = [sys.argv[1], "metrics", path, "--json"]
        before, output = run(command)
        start = time.perf_counter()
        accumulator = EventAccumulator(path, size_guidance={"scalars": 0}).Reload()
        peer = time.perf_counter() - start
        ours = (before + run(command)[0]) / 2

    expected = {
        tag: [[e.step, e.value] for e in accumulator.Scalars(tag)] for tag in accumulator.Tags()["scalars"]
    }
    if json.loads(output)["series"] != expected:
        sys.exit("The two disagree.")
    print(
        f"EventAccumulator {peer:.2f} s, sortie metrics --json {ours:.2f} s: {peer / ours:.0f} times as fast"
    )


if __name__ == "__main__":
    main()
