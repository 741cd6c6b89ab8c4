"""Copies libraries, with their licences, into an installed Sortie.

Usage: bundle.py torch PREFIX TORCH_LIBRARY_FOLDER    LibTorch and what it needs
       bundle.py system PREFIX SYSTEM_LIBRARY_FOLDER  Qt, OpenCV and the rest, for the archive
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

# Every desktop has these. Its own must be used: they go with its loader, or need its security updates.
LEFT_TO_THE_HOST = re.compile(
    r"(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|util|stdc\+\+|gcc_s|ssl|crypto))\.so"
)
# MKL loads the one for the processor by name.
MKL_KERNELS = re.compile(r"libmkl_(vml_)?(def|cmpt|mc3|avx\d+)\.so\.\d+")
QT_PLUGINS = [
    "iconengines/*",
    "imageformats/*",
    "platforminputcontexts/*",
    "platforms/libqoffscreen.so",
    "platforms/libqwayland-generic.so",
    "platforms/libqxcb.so",
    "wayland-decoration-client/*",
    "wayland-shell-integration/libxdg-shell.so",
]


def needed_by(files: list[Path], search: Path | None = None) -> dict[str, Path]:
    """All that the loader would load for them, by the name that it asks for."""
    variables = {"PATH": "/usr/bin:/bin", "LD_LIBRARY_PATH": str(search or "")}
    listing = subprocess.check_output(["ldd", *files], text=True, env=variables)
    if missing := re.findall(r"(\S+) => not found", listing):
        sys.exit(
            f"error: cannot find {', '.join(sorted(set(missing)))}. Run packaging/setup.sh, and build again."
        )
    return {name: Path(path).resolve() for name, path in re.findall(r"(\S+) => (.+) \(0x", listing)}


def copy_all(files: dict[str, Path], folder: Path) -> None:
    """A file with several names is copied once, or the loader would load it twice."""
    first_names: dict[Path, str] = {}
    for name, source in files.items():
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if first_names.setdefault(source, name) == name:
            shutil.copyfile(source, target)
        else:
            target.symlink_to(first_names[source])


def copy_conda_licences(environment: Path, files: set[Path], folder: Path) -> None:
    for record in environment.glob("conda-meta/*.json"):
        package = json.loads(record.read_text())
        texts = Path(package["extracted_package_dir"]) / "info/licenses"
        if texts.is_dir() and any(environment / name in files for name in package["files"]):
            shutil.copytree(texts, folder / package["name"], dirs_exist_ok=True)


def copy_debian_licences(files: set[Path], folder: Path) -> None:
    patterns = [f"*/{file.parent.name}/{file.name}" for file in files]
    owners = subprocess.run(["dpkg-query", "-S", *patterns], capture_output=True, text=True).stdout
    for package in {line.split(":")[0] for line in owners.splitlines()}:
        if (text := Path("/usr/share/doc") / package / "copyright").exists():
            (folder / package).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, folder / package / "copyright")


def bundle_torch(prefix: Path, libraries: Path) -> None:
    needed = needed_by([prefix / "bin/sortie-infer"], libraries)
    own = {name: path for name, path in needed.items() if path.is_relative_to(libraries)}
    own |= {path.name: path.resolve() for path in libraries.iterdir() if MKL_KERNELS.fullmatch(path.name)}
    copy_all(own, prefix / "lib/sortie/torch")
    copy_conda_licences(libraries.parent, set(own.values()), prefix / "share/doc/sortie/licences")


def bundle_system(prefix: Path, libraries: Path) -> None:
    plugin_folder = libraries / "qt6/plugins"
    plugins = [path for pattern in QT_PLUGINS for path in plugin_folder.glob(pattern)]
    codecs = prefix / "lib/sortie/libsortie-codecs.so"
    programs = [prefix / "bin" / name for name in ("sortie", "sortie-desktop", "sortie-infer")]
    needed = needed_by([*programs[2:], *programs[:2], *plugins, codecs])
    wanted = {
        name: path
        for name, path in needed.items()
        if not LEFT_TO_THE_HOST.match(name) and not path.is_relative_to(prefix)
    }
    copy_all(wanted, prefix / "lib/sortie/system")
    copy_all({str(path.relative_to(plugin_folder)): path for path in plugins}, prefix / "lib/sortie/plugins")
    (prefix / "bin/qt.conf").write_text("[Paths]\nPrefix=..\nPlugins=lib/sortie/plugins\n")
    copy_debian_licences(set(wanted.values()), prefix / "share/doc/sortie/licences")


if __name__ == "__main__":
    {"torch": bundle_torch, "system": bundle_system}[sys.argv[1]](
        *(Path(word).resolve() for word in sys.argv[2:])
    )
