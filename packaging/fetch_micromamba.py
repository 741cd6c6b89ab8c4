"""Installs conda-forge's micromamba in FOLDER/prefix on a machine that has no conda tool.

Usage: fetch_micromamba.py FOLDER. It needs py-rattler, the conda project's own installer library.
"""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def fetch(folder: Path) -> None:
    records = await solve(
        ["conda-forge"],
        ["micromamba >=2,<3"],
        gateway=Gateway(cache_dir=folder / "index"),
        virtual_packages=VirtualPackage.detect(),
    )
    await install(records, folder / "prefix", cache_dir=folder / "packages", show_progress=False)
    os._exit(0)  # The library's threads can crash Python while it shuts down.


if __name__ == "__main__":
    asyncio.run(fetch(Path(sys.argv[1])))
