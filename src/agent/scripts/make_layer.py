"""Usage: make_layer.py PREFIX [--only-with-pip]. It runs on Python 3.6.

Makes a virtual environment that sees the packages of the Python that runs this, and takes all installs.
"""

import glob
import importlib.util
import os
import re
import shlex
import shutil
import site
import sys
import sysconfig
import venv


def pip_wheel() -> str:
    """The wheel that ensurepip would install. Pip runs from it as it is, which saves seconds."""
    bundled = os.path.join(sysconfig.get_path("stdlib"), "ensurepip", "_bundled")
    for folder in (bundled, sysconfig.get_config_var("WHEEL_PKG_DIR"), "/usr/share/python-wheels"):
        for wheel in glob.glob(os.path.join(glob.escape(folder or bundled), "pip-*.whl")):
            return wheel
    return ""


def starts_this_python(program: str) -> bool:
    try:
        with open(program, "rb") as file:
            start = os.fsdecode(file.read(1024))
    except OSError:
        return False
    # Installers write the second form where the path is too long for the first.
    named = re.match(r"""#!(?:/bin/sh\n'''exec' ["']?)?(/[^\n"']*/python[\d.]*)["']?\s""", start)
    return named is not None and os.path.realpath(named.group(1)) == os.path.realpath(sys.executable)


def write_launcher(draft: str, prefix: str, name: str, *arguments: str) -> None:
    path = os.path.join(draft, "bin", name)
    if not os.path.lexists(path):
        words = " ".join(map(shlex.quote, (os.path.join(prefix, "bin", "python"), *arguments)))
        with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o777), "wb") as file:
            file.write(os.fsencode(f'#!/bin/sh\nexec {words} "$@"\n'))


def add_launchers(draft: str, prefix: str) -> None:
    """Programs such as torchrun name the Python below, where they would miss what the job installs."""
    for name in ("pip", "pip3", f"pip3.{sys.version_info[1]}"):
        write_launcher(draft, prefix, name, "-m", "pip")
    folders = [os.path.join(site.getuserbase(), "bin")] if site.ENABLE_USER_SITE else []
    for folder in filter(os.path.isdir, [*folders, sysconfig.get_path("scripts")]):
        for name in os.listdir(folder):
            program = os.path.join(folder, name)
            if not name.startswith(("conda", "mamba")) and starts_this_python(program):
                write_launcher(draft, prefix, name, program)


def path_lines(in_venv: bool, wheel: str) -> str:
    # `pip install --user` would write to ~/.local, which all jobs see.
    lines = [
        "import site, sys, sysconfig; site.getusersitepackages(); "
        "site.USER_BASE = sysconfig.get_config_vars()['userbase'] = sys.prefix"
    ]
    if in_venv:
        folders = [path for path in sys.path if path.endswith("-packages")]
        lines += [f"import site; site.addsitedir({folder!a})" for folder in folders]
    if wheel:
        lines.append(f"import sys; sys.path.append({wheel!a})")
    return "\n".join(lines) + "\n"


def make_layer(prefix: str, wheel: str) -> None:
    # It appears in one step, since several processes of a job may ask for it at once.
    draft = f"{prefix}.{os.getpid()}"
    in_venv = sys.prefix != sys.base_prefix
    venv.EnvBuilder(system_site_packages=not in_venv, symlinks=True, clear=True).create(draft)
    for script in glob.glob(os.path.join(glob.escape(draft), "bin", "activate*")):
        with open(script, "rb+") as file:
            text = file.read().replace(os.fsencode(draft), os.fsencode(prefix))
            file.seek(0)
            file.truncate()
            file.write(text)
    with open(os.path.join(draft, "pyvenv.cfg"), "a") as settings:
        settings.write("seed = true\n")
    packages = glob.glob(os.path.join(glob.escape(draft), "lib", "*", "site-packages"))[0]
    with open(os.path.join(packages, "sortie-layer.pth"), "w") as paths:
        paths.write(path_lines(in_venv, wheel))
    add_launchers(draft, prefix)
    try:
        os.rename(draft, prefix)
    except OSError:
        shutil.rmtree(draft)
        if not os.path.exists(os.path.join(prefix, "pyvenv.cfg")):
            raise


if __name__ == "__main__":
    has_pip = importlib.util.find_spec("pip") is not None
    spare_pip = "" if has_pip else pip_wheel()
    if "--only-with-pip" in sys.argv and not (has_pip or spare_pip):
        sys.exit(1)
    make_layer(sys.argv[1], spare_pip)
