"""Usage: pack_ultralytics.py FOLDER. Writes a wheel of the Ultralytics that this Python has.

The wheel finds its dependencies among this Python's packages, which spares the tests a second PyTorch.
"""

import sys
import sysconfig
import zipfile
from importlib.metadata import version
from pathlib import Path

packages = Path(sysconfig.get_path("purelib"))
release = version("ultralytics")
record = f"ultralytics-{release}.dist-info"
folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
with zipfile.ZipFile(folder / f"ultralytics-{release}-py3-none-any.whl", "w") as wheel:
    for file in (packages / "ultralytics").rglob("*"):
        if file.is_file() and file.suffix != ".pyc":
            wheel.writestr(str(file.relative_to(packages)), file.read_bytes())
    wheel.writestr("dependencies.pth", f"{packages}\n")
    wheel.writestr(f"{record}/METADATA", f"Metadata-Version: 2.1\nName: ultralytics\nVersion: {release}\n")
    wheel.writestr(f"{record}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
    wheel.writestr(f"{record}/RECORD", "".join(f"{name},,\n" for name in wheel.namelist()))
