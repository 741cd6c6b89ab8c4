"""What the mock providers sell."""

import csv
from dataclasses import dataclass
from pathlib import Path

SPOT_SHARE = 0.4


@dataclass(frozen=True)
class Type:
    name: str  # As the price catalog spells it.
    gpu: str
    api_name: str
    prices: tuple[float, float]  # One for each region.


REGIONS = {
    "aws": ("us-east-1", "us-west-2"),
    "lambda": ("us-east-1", "us-west-1"),
    "paperspace": ("East Coast (NY2)", "West Coast (CA1)"),
    "runpod": ("US", "RO"),
    "vast": ("Texas, US, NA", "Sweden, SE, EU"),
}
TYPES = {
    "aws": [
        Type("g4dn.xlarge", "T4", "g4dn.xlarge", (0.526, 0.55)),
        Type("g5.xlarge", "A10G", "g5.xlarge", (1.006, 1.05)),
    ],
    "lambda": [
        Type("gpu_1x_a10", "A10", "gpu_1x_a10", (0.75, 0.75)),
        Type("gpu_1x_a100_sxm4", "A100", "gpu_1x_a100_sxm4", (1.29, 1.29)),
    ],
    "paperspace": [
        Type("A4000", "A4000", "A4000", (0.76, 0.76)),
        Type("A100-80G", "A100-80GB", "A100-80G", (3.18, 3.18)),
    ],
    "runpod": [
        Type("1x_RTX4090_SECURE", "RTX4090", "NVIDIA GeForce RTX 4090", (0.69, 0.69)),
        Type("1x_A100-80GB_SECURE", "A100-80GB", "NVIDIA A100 80GB PCIe", (1.39, 1.39)),
    ],
    "vast": [
        Type("1x-RTX_4090-32-65536", "RTX4090", "RTX 4090", (0.40, 0.42)),
        Type("1x-A100_SXM4-32-65536", "A100", "A100 SXM4", (0.90, 0.95)),
    ],
}
# With ARM processors. The price lists leave them out, since a build may lack the agent for them.
UNLISTED = {
    "aws": [Type("g5g.xlarge", "T4g", "g5g.xlarge", (0.42, 0.42))],
    "lambda": [Type("gpu_1x_gh200", "GH200", "gpu_1x_gh200", (1.49, 1.49))],
}


def write_catalog(folder: Path) -> None:
    header = "InstanceType,AcceleratorName,AcceleratorCount,vCPUs,MemoryGiB,Region,Price,SpotPrice"
    for cloud, types in TYPES.items():
        (folder / cloud).mkdir(parents=True)
        with open(folder / cloud / "vms.csv", "w", newline="") as file:
            table = csv.writer(file)
            table.writerow(header.split(","))
            for kind in types:
                for region, price in zip(REGIONS[cloud], kind.prices, strict=True):
                    spot = round(price * SPOT_SHARE, 4) if cloud in ("aws", "vast") else ""
                    table.writerow([kind.name, kind.gpu, 1, 8, 32, region, price, spot])
