"""A build backend that needs no download. It packs src/, which is the whole of a test's package."""

import zipfile
from pathlib import Path

import tomllib


def write_wheel(folder, files):
    project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
    name, record = project["name"], f"{project['name']}-1.dist-info"
    needs = "".join(f"Requires-Dist: {each}\n" for each in project.get("dependencies", []))
    files[f"{record}/METADATA"] = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{needs}"
    files[f"{record}/WHEEL"] = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{record}/entry_points.txt"] = f"[console_scripts]\n{name} = {name}:main\n"
    files[f"{record}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{record}/RECORD"])
    with zipfile.ZipFile(Path(folder, f"{name}-1-py3-none-any.whl"), "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)
    return f"{name}-1-py3-none-any.whl"


def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    return write_wheel(wheel_directory, {path.name: path.read_text() for path in Path("src").glob("*.py")})


def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    return write_wheel(wheel_directory, {"editable.pth": str(Path("src").resolve())})
