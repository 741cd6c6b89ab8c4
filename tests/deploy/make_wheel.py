"""Usage: make_wheel.py FOLDER NAME VERSION [FILES]. Writes a wheel whose one module knows its version."""

import sys
import zipfile
from pathlib import Path

folder, name, version = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
folder.mkdir(parents=True, exist_ok=True)
record = f"{name}-{version}.dist-info"
with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
    wheel.writestr(f"{name}.py", f"VERSION = {version!r}\n")
    for index in range(int(sys.argv[4]) if len(sys.argv) > 4 else 0):
        wheel.writestr(f"{name}_files/{index // 10}/{index}.py", f"# {name} {index}\n" * 200)
    wheel.writestr(f"{record}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
    wheel.writestr(f"{record}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
    wheel.writestr(f"{record}/RECORD", "")
