"""Usage: install_packages.py base|local|image. Installs a job's packages in the Python that runs this.

`base` leaves out the project's own packages, and notes them; `local` adds those to a job's copy. `image` adds
everything to a layer over an image's Python. It starts in the workspace, and runs on Python 3.7.
"""

from __future__ import annotations

import glob
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path

import run_uv

SCRIPTS = Path(os.environ["SORTIE_SCRIPTS"])
NOTES = Path(os.environ.get("SORTIE_BASE_ENVIRONMENT") or SCRIPTS)
PACKAGES = sysconfig.get_path("purelib")
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
IS_LOGIN_NODE = bool(os.environ.get("SORTIE_ON_LOGIN_NODE"))
WHEELS = os.environ.get("SORTIE_WHEELS", "")  # What a login node fetched for an image.


@dataclass
class Recipe:
    kind: str
    file: str
    pyproject: str  # Empty for any other file, and then so is all that follows.
    lock: str
    requirements: list[str]  # The dependencies, for an installer that cannot read them from the file.
    preferred: list[str]  # "name==version", to be kept wherever the dependencies allow it.
    is_poetry: bool
    is_package: bool
    has_dev_group: bool
    has_uv_sources: bool

    @property
    def folder(self) -> str:
        return os.path.dirname(self.pyproject or self.file)


def say(message: str) -> None:
    print(message, flush=True)


def succeeds(command: list[str], variables: dict[str, str] | None = None, quiet: bool = False) -> bool:
    """`quiet` hides the output of a failure, for an attempt that another follows."""
    if not quiet:
        return subprocess.run(command, env=variables).returncode == 0
    result = subprocess.run(command, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode == 0:
        sys.stdout.buffer.write(result.stdout)
        sys.stdout.flush()
    return result.returncode == 0


def needs_compiler() -> bool:
    """Whether a build has asked a login node for one."""
    return IS_LOGIN_NODE and (SCRIPTS / "needs-compiler").exists()


def write_lines(path: Path, lines: list[str]) -> str:
    path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    return str(path)


def pins_in(text: str) -> list[str]:
    return re.findall(r"^[\w.-]+==.*", text, re.MULTILINE)


def local_packages() -> dict[str, tuple[str, bool]]:
    """Those that were built from a folder: for each name, the folder and whether it is editable."""
    found = {}
    for record in glob.glob(glob.escape(PACKAGES) + "/*.dist-info/direct_url.json"):
        origin = json.loads(run_uv.text_of(record))
        if "dir_info" in origin:
            name = os.path.basename(os.path.dirname(record)).split("-")[0]
            found[name] = (run_uv.local_path(origin["url"]), bool(origin["dir_info"].get("editable")))
    for link in glob.glob(glob.escape(PACKAGES) + "/*.egg-link"):
        found[Path(link).stem] = (os.path.normpath(os.path.join(*run_uv.text_of(link).splitlines())), True)
    # Conda's packages name the folders that they were built in, and `-e git+` clones into the environment.
    return {
        name: (folder, editable)
        for name, (folder, editable) in found.items()
        if os.path.isdir(folder) and not is_below(folder, sys.prefix)
    }


def is_below(path: str, folder: str) -> bool:
    return (os.path.realpath(path) + "/").startswith(os.path.realpath(folder) + "/")


class Installer:
    def __init__(self, recipe: Recipe, link_mode: str) -> None:
        self.recipe = recipe
        self.pip = run_uv.pip_settings()
        text = run_uv.requirements_text(recipe.pyproject or recipe.file)
        self.variables = run_uv.connection_variables(self.pip, text)
        self.variables.update(
            UV_LINK_MODE=link_mode, UV_PROJECT_ENVIRONMENT=sys.prefix, VIRTUAL_ENV=sys.prefix
        )
        self.index_variables = dict(self.variables)
        self.index_options = run_uv.without_addresses(
            run_uv.index_options(self.pip, text), self.index_variables
        )
        if not recipe.pyproject or recipe.is_poetry:
            # As pip chooses. PyTorch's index, given as an extra one, also has old copies of other packages.
            self.index_variables.setdefault("UV_INDEX_STRATEGY", "unsafe-best-match")
        if re.search(r"^\s*--pre\s*$", text, re.MULTILINE):
            self.index_variables.setdefault("UV_PRERELEASE", "allow")
        self.offline = False

    def uv(self, *arguments: str) -> list[str]:
        common = ["--python", sys.executable, *(["--offline"] if self.offline else [])]
        project = ["--project", self.recipe.folder] if self.recipe.pyproject else []
        return [os.environ.get("SORTIE_UV") or "uv", *arguments, *common, *project]

    def uv_pip(self, *arguments: str, quiet: bool = False) -> bool:
        command = self.uv("pip", *arguments, *self.index_options, *run_uv.install_options(self.pip))
        return succeeds(command, self.index_variables, quiet or self.offline)

    def add_pip(self) -> None:
        """Scripts call pip, and the machine's own would install somewhere else."""
        with open(os.path.join(sys.prefix, "pyvenv.cfg"), "a") as settings:
            settings.write("seed = true\n")  # Else `uv sync` removes it.
        ensurepip = [sys.executable, "-I", "-m", "ensurepip", "--default-pip"]
        if subprocess.run(ensurepip, capture_output=True).returncode == 0:
            return
        if not self.uv_pip("install", "--quiet", "pip", quiet=True):
            for name in ("pip", "pip3"):
                launcher = Path(sys.prefix, "bin", name)
                launcher.write_text('#!/bin/sh\nexec uv pip "$@"\n')
                launcher.chmod(0o755)

    def add_project_to_path(self) -> None:
        """A project that cannot be built is still imported by its own scripts, wherever those lie."""
        source = os.path.join(self.recipe.folder, "src")
        below = ascii([source, self.recipe.folder])
        line = f"import os, sys; sys.path += [os.path.normpath(os.path.join(w, p)) for p in {below} "
        line += "for w in [os.environ.get('SORTIE_WORKSPACE')] if w]"
        write_lines(Path(PACKAGES, "sortie-project.pth"), [line])

    def project_arguments(self, for_uv: bool) -> list[str]:
        recipe = self.recipe
        project = ["-e", recipe.folder] if recipe.is_package else []
        if recipe.is_poetry or not for_uv:
            return ["-r", write_lines(SCRIPTS / "requirements.txt", recipe.requirements), *project]
        group = ["--group", recipe.pyproject + ":dev"] if recipe.has_dev_group else []
        return [*(project or ["-r", recipe.pyproject]), *group]

    def locked_pins(self) -> list[str]:
        export = self.uv("export", "--frozen", "--no-hashes", "--no-header", "--no-annotate", "--quiet")
        result = subprocess.run(export, env=self.variables, stdout=subprocess.PIPE, encoding="utf-8")
        if result.returncode != 0:
            sys.exit(f"{self.recipe.lock} cannot be read. Run `uv lock` in the project, and launch again.")
        return pins_in(result.stdout)

    def resolve_near(self, preferred: list[str]) -> list[str]:
        """The versions that the project asks for, which are the preferred ones wherever those fit."""
        arguments = self.project_arguments(for_uv=True)
        files = [arguments[1] if arguments[0] == "-r" else self.recipe.pyproject]
        files += arguments[arguments.index("--group") :] if "--group" in arguments else []
        resolved = write_lines(SCRIPTS / "resolved.txt", preferred)  # uv starts from what its output holds.
        if not self.uv_pip("compile", "--quiet", "--no-header", "--no-annotate", "-o", resolved, *files):
            sys.exit(1)
        return pins_in(run_uv.text_of(resolved))

    def choose_versions(self) -> None:
        """Leaves pins.txt, unless the lock is to be installed as it is."""
        recipe = self.recipe
        if recipe.lock:
            check = self.uv("lock", "--check", "--offline")
            if subprocess.run(check, env=self.variables, capture_output=True).returncode == 0:
                return
        preferred = recipe.preferred or (self.locked_pins() if recipe.lock else [])
        pins = self.resolve_near(preferred) if preferred else []
        write_lines(NOTES / "pins.txt", pins)
        kept = {pin.split(";")[0].strip() for pin in preferred}
        others = [pin for pin in pins if pin.split(";")[0].strip() not in kept]
        if recipe.lock and others:
            say(f"{recipe.lock} is out of date, so run `uv lock`. It lacks {', '.join(others)}.")

    def install_pinned(self, quiet: bool = False) -> bool:
        pins = NOTES / "pins.txt"
        path = str(pins) if pins.exists() else write_lines(SCRIPTS / "locked.txt", self.locked_pins())
        limits = ["--constraint", path] if os.path.getsize(path) else []
        return self.uv_pip("install", *self.project_arguments(for_uv=True), *limits, quiet=quiet)

    def install_lock(self, quiet: bool = False) -> bool:
        if not succeeds(self.uv("sync", "--frozen", "--inexact"), self.variables, quiet or self.offline):
            return False
        # uv leaves out a project that names no build system.
        folders = [os.path.realpath(folder) for folder, _ in local_packages().values()]
        is_missing = self.recipe.is_package and os.path.realpath(self.recipe.folder) not in folders
        return not is_missing or self.uv_pip("install", "--no-deps", "-e", self.recipe.folder)

    def install(self) -> bool:
        if not self.recipe.pyproject:
            if self.uv_pip("install", "-r", self.recipe.file):
                return True
            if self.offline or needs_compiler() or os.environ.get("UV_OFFLINE"):
                return False
            if not os.path.isdir(os.path.join(PACKAGES, "pip")):
                return False
            say("uv could not install these requirements, so pip tries.")  # It takes some that uv does not.
            return succeeds([*PIP, "install", "-r", self.recipe.file])
        if (NOTES / "pins.txt").exists():
            return self.install_pinned()
        # A lock holds the addresses of its files, which a machine with an index of its own may not reach.
        if "index-url" in self.pip or "--no-index" in self.index_options:
            return self.install_pinned(quiet=True) or self.install_lock()
        return self.install_lock() or (bool(self.index_options) and self.install_pinned())

    def download_each(self) -> bool:
        """Fills the cache for a compute node, since uv gives up all its downloads when one build fails."""
        say("A package has to be compiled, so the login node only downloads, and the compute node builds.")
        recipe = self.recipe
        if recipe.lock and not (NOTES / "pins.txt").exists():
            pins = self.locked_pins()
        elif recipe.pyproject:
            pins = self.resolve_near(recipe.preferred or (self.locked_pins() if recipe.lock else []))
        else:
            resolved = str(SCRIPTS / "resolved.txt")
            if not self.uv_pip(
                "compile", "--quiet", "--no-header", "--no-annotate", "-o", resolved, recipe.file
            ):
                return False
            pins = re.findall(r"^[\w.-]+(?:==| @ ).*", run_uv.text_of(resolved), re.MULTILINE)
        for pin in pins:
            self.uv_pip("install", "--quiet", "--no-deps", pin, quiet=True)
        return True


def forget_built_wheels() -> None:
    """A package may do without its compiled parts, and the compute node must not find that build."""
    started = (SCRIPTS / "install_packages.py").stat().st_mtime
    for bucket in glob.glob(glob.escape(os.environ["UV_CACHE_DIR"]) + "/sdists-*"):
        for parent, folders, files in os.walk(bucket):
            folders[:] = [name for name in folders if name != "src"]
            for wheel in (Path(parent, name) for name in files if name.endswith(".whl")):
                if wheel.stat().st_mtime >= started:
                    wheel.unlink()
                    if wheel.with_suffix("").is_symlink():
                        wheel.with_suffix("").unlink()


def local_folders() -> list[tuple[str, bool]]:
    local = local_packages().values()
    return [(os.path.relpath(path) if is_below(path, ".") else path, edits) for path, edits in local]


def install_folders(folders: list[tuple[str, bool]]) -> bool:
    """First with the build tools that are there, which needs no network."""
    command = [*PIP, "install", "--quiet", "--quiet", "--no-deps"]
    for folder, editable in folders:
        command += [*(["-e"] if editable else []), os.path.abspath(folder)]
    unisolated = [*command, "--no-build-isolation", "--check-build-dependencies"]
    return succeeds(unisolated, quiet=True) or succeeds(command)


def build_base(recipe: Recipe) -> bool:
    installer = Installer(recipe, "hardlink")
    if recipe.kind == "pip":
        installer.add_pip()
        if recipe.pyproject:
            installer.choose_versions()
            if not recipe.is_package:
                installer.add_project_to_path()
        installed = installer.install()
        if needs_compiler():
            installed = installed or installer.download_each()
            forget_built_wheels()
        if needs_compiler() or not installed:
            return installed
    local = local_packages()
    if not local:
        return True
    (NOTES / "local.json").write_text(json.dumps(local_folders()))
    remove = installer.uv("pip", "uninstall") if recipe.kind == "pip" else [*PIP, "uninstall", "--yes"]
    return succeeds([*remove, "--quiet", "--quiet", *local], installer.variables)


def wrote_into(folder: str) -> bool:
    """Whether the build left something there, such as a compiled module, that the next job will not find."""
    started = (SCRIPTS / "install_packages.py").stat().st_mtime
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if name != "__pycache__" and not name.endswith(".egg-info")]
        if any(os.lstat(os.path.join(parent, name)).st_mtime >= started for name in files):
            return True
    return False


def add_local_packages(recipe: Recipe) -> bool:
    # Each first tries with what the machine has, so that an edit to the code needs no network.
    if recipe.kind == "conda":
        installed = install_folders(json.loads((NOTES / "local.json").read_text()))
    else:
        installer = Installer(recipe, "copy")
        installer.offline = True
        installed = installer.install()
        installer.offline = False
        installed = installed or installer.install()
    local = local_packages().values()
    if not glob.glob(glob.escape(PACKAGES) + "/*.egg-link") and all(
        is_below(folder, ".") and not (editable and wrote_into(folder)) for folder, editable in local
    ):
        (SCRIPTS / "reusable").touch()
    return installed


def keep_wheels(recipe: Recipe) -> bool:
    """Of all that was added to the layer, which is what the image lacks."""
    freeze = subprocess.run([*PIP, "freeze", "--path", PACKAGES], stdout=subprocess.PIPE, encoding="utf-8")
    local = {name.lower() for name in local_packages()}
    pins = [
        found.group(0)
        for found in re.finditer(r"^([\w.-]+)(?:==| @ ).*", freeze.stdout, re.MULTILINE)
        if re.sub(r"[-.]", "_", found.group(1)).lower() not in local
    ]
    draft = Path(f"{WHEELS}.{os.getpid()}")
    draft.mkdir(parents=True)
    (draft / "local.json").write_text(json.dumps(local_folders()))
    # The file's own options may name the indexes that its packages come from.
    text = run_uv.requirements_text(recipe.file)
    options = re.findall(r"^\s*(?:-[if]|--(?:(?:extra-)?index-url|find-links|trusted-host))\b.*", text, re.M)
    wanted = write_lines(SCRIPTS / "wheels.txt", options + pins)
    made = not pins or succeeds([*PIP, "wheel", "--quiet", "--no-deps", "-w", str(draft), "-r", wanted])
    try:
        if made:
            draft.rename(WHEELS)
    except OSError:
        pass  # Another job was quicker.
    shutil.rmtree(draft, ignore_errors=True)
    return made


def install_kept_wheels(recipe: Recipe) -> bool:
    wheels = glob.glob(glob.escape(WHEELS) + "/*.whl")
    if wheels and not succeeds([*PIP, "install", "--no-index", "--no-deps", *wheels]):
        return False
    if recipe.pyproject and not recipe.is_package:
        Installer(recipe, "copy").add_project_to_path()
    folders = json.loads(Path(WHEELS, "local.json").read_text())
    return not folders or install_folders(folders)


def add_to_image(recipe: Recipe) -> bool:
    if os.path.isdir(WHEELS) and install_kept_wheels(recipe):
        return True
    installed = install_over_image(recipe)
    if needs_compiler():
        say("A package has to be compiled, so the compute node installs all of them.")
        return True
    return installed and (not IS_LOGIN_NODE or keep_wheels(recipe))


def install_over_image(recipe: Recipe) -> bool:
    # uv does not see the packages below a layer, and would download the image's PyTorch again.
    if not recipe.pyproject:
        return succeeds([*PIP, "install", "-r", recipe.file])
    installer = Installer(recipe, "copy")
    if not recipe.is_package:
        installer.add_project_to_path()
    if not (recipe.lock or recipe.preferred or recipe.has_uv_sources):
        return succeeds([*PIP, "install", *installer.project_arguments(for_uv=False)])
    installer.choose_versions()
    return installer.install()


if __name__ == "__main__":
    action = {"base": build_base, "local": add_local_packages, "image": add_to_image}[sys.argv[1]]
    sys.exit(0 if action(Recipe(**json.loads((SCRIPTS / "recipe.json").read_text()))) else 1)
