"""Usage: make_channel.py FOLDER. Writes a conda channel whose one program prints its platform."""

import hashlib
import io
import json
import sys
import tarfile
from pathlib import Path

PACKAGE = "platform-1-0.tar.bz2"


def write_package(path: Path, record: dict[str, object]) -> None:
    program = f"#!/bin/sh\necho {record['subdir']}\n"
    files = {"info/index.json": json.dumps(record), "info/files": "bin/platform\n", "bin/platform": program}
    with tarfile.open(path, "w:bz2") as package:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(text), 0o755
            package.addfile(entry, io.BytesIO(text.encode()))


for platform in ("linux-64", "linux-aarch64", "noarch"):
    folder = Path(sys.argv[1]) / platform
    folder.mkdir(parents=True)
    record = {"name": "platform", "version": "1", "build": "0", "build_number": 0, "subdir": platform}
    packages = {}
    if platform != "noarch":
        write_package(folder / PACKAGE, record)
        data = (folder / PACKAGE).read_bytes()
        packages[PACKAGE] = record | {"sha256": hashlib.sha256(data).hexdigest(), "size": len(data)}
    (folder / "repodata.json").write_text(json.dumps({"info": {"subdir": platform}, "packages": packages}))
