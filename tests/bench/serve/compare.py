#!/usr/bin/env python3
"""Times a request to `sortie serve` beside a bare warm worker, then overloads the server with wrk.

Run it through tests/support/offline.sh. It exits with 1 if a target is missed.
"""

import argparse
import json
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
EXAMPLE = HERE.parents[2] / "resources/example"
CLIENTS = 64

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("build", type=Path)
parser.add_argument("--weights", type=Path, default=EXAMPLE / "shapes-tiny.pt")
parser.add_argument("--picture", type=Path, default=EXAMPLE / "images/shapes-1.png")
parser.add_argument("--rounds", type=int, default=200)
parser.add_argument("--seconds", type=int, default=20, help="of overload")
options = parser.parse_args()


def compare_with_bare(port):
    """Both go from the encoded image to the detections, in turns, on one thread."""
    programs = [options.build / "bench-bin/bench_infer", options.build / "bin/sortie-infer"]
    command = [*programs, options.weights, options.picture, "fp32", "1", "0.25", "0.45"]
    image = options.picture.read_bytes()
    head = f"POST /predict HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(image)}\r\n\r\n"
    message = head.encode() + image
    connections = []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as worker:

        def bare():
            worker.stdin.write(b"\n")
            return int(worker.stdout.readline())

        def request():
            """On a plain socket, or the time of Python's HTTP client would count as the server's."""
            if not connections:
                connections.append(socket.socket())
                connections[0].connect(("127.0.0.1", port))
            connections[0].sendall(message)
            answer = b""
            while not answer.endswith(b"]\n"):
                answer += connections[0].recv(1 << 20) or sys.exit(f"The server answered {answer}")
            return answer.count(b'"score":')

        def request_and_close():
            found = request()
            connections.pop().close()
            return found

        times = {bare: [], request_and_close: [], request: []}
        objects = bare()
        for _ in range(options.rounds):
            # A bare run before each request, so that neither finds the other's caches any warmer.
            for run in (request, bare, request_and_close, bare):
                start = time.perf_counter()
                assert run() == objects
                times[run].append(time.perf_counter() - start)
    yardstick = statistics.median(times[bare])
    print(f"{options.weights.name} on {options.picture.name}: {objects} objects")
    # Each round ends by closing, so its first request has to connect.
    names = {
        bare: "bare worker",
        request_and_close: "request, kept alive",
        request: "request, new connection",
    }
    for run, name in names.items():
        median = statistics.median(times[run])
        print(f"  {name:26}{median * 1000:8.2f} ms {median / yardstick:6.3f}", flush=True)
    return max(statistics.median(samples) for samples in times.values()) <= 1.15 * yardstick


def megabytes_of(pid):
    """Resident, with its children."""
    own = int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024
    for status in Path("/proc").glob("[0-9]*/status"):
        if f"\nPPid:\t{pid}\n" in status.read_text():
            own += megabytes_of(int(status.parent.name))
    return own


def overload(port, pid):
    settings = ["-t1", f"-c{CLIENTS}", f"-d{options.seconds}s", "--timeout=60s", "-s", HERE / "post.lua"]
    command = ["wrk", *settings, f"http://127.0.0.1:{port}/predict", "--", options.picture]
    memory = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as wrk:
        for _ in range(options.seconds * 2 - 1):
            time.sleep(0.5)
            memory.append(megabytes_of(pid))
        lines = [line.split() for line in wrk.stdout if line.startswith("result")]
    counts = {name: int(float(count)) for _, name, count in lines}
    lost, slowest = counts.pop("lost"), counts.pop("slowest")
    quarter = len(memory) // 4
    peaks = [max(memory[start : start + quarter]) for start in range(0, 4 * quarter, quarter)]
    print(f"{CLIENTS} clients for {options.seconds} s")
    print(f"  statuses {counts}, {lost} lost, the slowest in {slowest / 1000:.0f} ms")
    print("  MB of server and worker, at most, in each quarter:", *(f"{peak:.1f}" for peak in peaks))
    return set(counts) == {"200", "503"} and lost == 0 and peaks[-1] <= 1.03 * peaks[0]


with tempfile.TemporaryDirectory() as home:
    os.environ["SORTIE_HOME"] = home
    serve = [options.build / "bin/sortie", "serve", options.weights, "--port=0", "--threads=1", "--iou=0.45"]
    with subprocess.Popen([*serve, "--json"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            port = json.loads(server.stdout.readline())["port"]
            targets_met = [compare_with_bare(port), overload(port, server.pid)]
        finally:
            server.terminate()
sys.exit(0 if all(targets_met) else 1)
