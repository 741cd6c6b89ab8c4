"""The script of the jobs that are made to fail, or to earn advice. Its argument says how to behave."""

import os
import sys
import time
from pathlib import Path

import torch


def until_stopped(step):
    """The check makes the file `stop` once it has seen enough."""
    print("started", os.getpid(), flush=True)
    while not Path(os.environ["STOP_FILE"]).exists():
        step()


def multiply(device, side, times=20):
    matrix = torch.randn(side, side, device=device)
    return lambda: sum((matrix @ matrix).sum() for _ in range(times)).item()


def hold(share):
    size = torch.cuda.get_device_properties(0).total_memory
    return torch.zeros(int(size * share), dtype=torch.uint8, device="cuda")


class SlowImages(torch.utils.data.IterableDataset):
    def __iter__(self):
        while True:
            sum(range(2_000_000))
            yield torch.rand(3, 64, 64)


match sys.argv[1]:
    case "out-of-memory":
        hold(2)
    case "device-assert":
        scores, labels = torch.randn(2, 3, device="cuda"), torch.tensor([1, 7], device="cuda")
        print(torch.nn.functional.cross_entropy(scores, labels).item())
    case "well":
        held = hold(0.6)
        until_stopped(multiply("cuda", 8192))
    case "small":
        held = hold(0.02)
        until_stopped(multiply("cuda", 4096))
    case "slow-data":
        held = hold(0.6)
        network = torch.nn.Conv2d(3, 8, 3).cuda()
        batches = iter(torch.utils.data.DataLoader(SlowImages(), batch_size=4, num_workers=2))
        compute = multiply("cuda", 4096, times=5)
        until_stopped(lambda: (network(next(batches).cuda()).sum().backward(), compute()))
    case "cpu":
        until_stopped(multiply("cpu", 1024))
    case "idle":
        until_stopped(lambda: time.sleep(0.1))
