"""Usage: internet.py FOLDER. Fills it with packages and images, and serves it on port 8000 of loopback.

What is posted goes to "posts" there. A download below /slow/ stops halfway until "slow/go" exists.
"""

import hashlib
import http.server
import io
import json
import os
import subprocess
import sys
import tarfile
import time
from pathlib import Path

TESTS = Path(__file__).resolve().parents[2]
MANIFEST = "application/vnd.oci.image.manifest.v1+json"

# Its module says where it was built, and whether with a compiler. "fussy" fails without one.
BACKEND = """
import os, socket, subprocess, packer

def prepare_metadata_for_build_wheel(folder, config_settings=None):
    os.mkdir(f"{folder}/NAME-1.dist-info")
    with open(f"{folder}/NAME-1.dist-info/METADATA", "w") as file:
        file.write("Metadata-Version: 2.1\\nName: NAME\\nVersion: 1\\n")
    return "NAME-1.dist-info"

def build_wheel(folder, config_settings=None, metadata_directory=None):
    command = [os.environ.get("CC", "cc"), "--version"]
    compiled = "NAME" != "pure" and subprocess.run(command, check="NAME" == "fussy").returncode == 0
    return packer.write_wheel(folder, {"NAME.py": f"VERSION = '{socket.gethostname()} {compiled}'"})
"""


def write_tar(path: Path, files: dict[str, str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(path, "w:bz2" if path.suffix == ".bz2" else "w:gz") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(text), 0o755
            archive.addfile(entry, io.BytesIO(text.encode()))


def make_index() -> None:
    for name in ("tiny", "other"):
        subprocess.run(
            [sys.executable, TESTS / "deploy/make_wheel.py", f"simple/{name}", name, "1"], check=True
        )
    for name in ("pure", "fussy", "modest"):
        files = {
            "pyproject.toml": f"[project]\nname = '{name}'\nversion = '1'\n"
            "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']\n",
            "backend.py": BACKEND.replace("NAME", name),
            "packer.py": (TESTS / "python/backend.py").read_text(),
        }
        write_tar(Path(f"simple/{name}/{name}-1.tar.gz"), {f"{name}-1/{path}": files[path] for path in files})


def make_channel() -> None:
    records = {}

    def add(name: str, version: str, build: str, needs: list[str], program: str) -> None:
        record = {
            "name": name,
            "version": version,
            "build": build,
            "build_number": len(records),
            "depends": needs,
        }
        path = Path(f"conda-forge/noarch/{name}-{version}-{build}.tar.bz2")
        files = {"info/index.json": json.dumps(record), "info/files": f"bin/{name}\n"}
        write_tar(path, {**files, f"bin/{name}": f"#!/bin/sh\n{program}\n"})
        content = path.read_bytes()
        records[path.name] = {**record, "size": len(content), "sha256": hashlib.sha256(content).hexdigest()}

    # Like PyTorch, it has a build for each kind of driver, and prefers the newest.
    for build, needs in [("cpu", []), ("cuda12", ["__cuda >=12"]), ("cuda13", ["__cuda >=13"])]:
        add("trainer", "1", build, needs, f"echo built for {build}")
    for version in ("3.12", "3.99"):
        add("python", version, "0", [], f'exec {sys.executable} "$@"')
    add("pip", "1", "0", [], "false")
    for subdir in ("noarch", "linux-64", "linux-aarch64"):
        Path("conda-forge", subdir).mkdir(exist_ok=True)
        packages = records if subdir == "noarch" else {}
        Path("conda-forge", subdir, "repodata.json").write_text(json.dumps({"packages": packages}))


def make_image() -> None:
    """The image "box", of busybox and this machine's Python. It is made when it is first asked for."""
    script = r"""
        mkdir -p root/bin root/tmp root/etc && cp /bin/busybox root/bin && echo "the box" >root/etc/image-name
        for applet in $(busybox --list | grep -vx busybox); do ln -s busybox "root/bin/$applet"; done
        python=$(realpath /usr/bin/python3) && library=/usr/lib/${python##*/}
        ln -s "$python" root/bin/python
        linked=$(ldd "$python" "$library"/lib-dynload/*.so | grep -oP '\s\K/\S+(?= \()' | sort -u)
        tar -ch --exclude=test --exclude='config-*' --exclude=sitecustomize.py "$python" "$library" \
            /usr/share/python-wheels/pip-*.whl $linked | tar -C root -x
        tar -C root -c .
    """
    layer = subprocess.run(["sh", "-ec", script], check=True, capture_output=True).stdout

    def blob(kind: str, content: bytes) -> dict[str, object]:
        digest = "sha256:" + hashlib.sha256(content).hexdigest()
        Path("v2/box/blobs", digest).write_bytes(content)
        return {"mediaType": "application/vnd.oci.image." + kind, "digest": digest, "size": len(content)}

    for folder in ("blobs", "manifests"):
        Path("v2/box", folder).mkdir(parents=True)
    files = blob("layer.v1.tar", layer)
    settings = {
        "architecture": {"x86_64": "amd64", "aarch64": "arm64"}[os.uname().machine],
        "os": "linux",
        "config": {"Env": ["PATH=/bin"]},
        "rootfs": {"type": "layers", "diff_ids": [files["digest"]]},
    }
    config = blob("config.v1+json", json.dumps(settings).encode())
    manifest = json.dumps({"schemaVersion": 2, "mediaType": MANIFEST, "config": config, "layers": [files]})
    for name in ("1", "sha256:" + hashlib.sha256(manifest.encode()).hexdigest()):
        Path("v2/box/manifests", name).write_text(manifest)


class Handler(http.server.SimpleHTTPRequestHandler):
    def send_head(self):
        if self.path.startswith("/v2/") and not os.path.exists("v2"):
            make_image()
        return super().send_head()

    def guess_type(self, path):
        return MANIFEST if "/manifests/" in path else "application/octet-stream"

    def copyfile(self, source, target):
        if self.path.startswith("/slow/"):
            target.write(source.read(os.fstat(source.fileno()).st_size // 2))
            while not os.path.exists("slow/go"):
                time.sleep(0.05)
        super().copyfile(source, target)

    def do_POST(self):
        with open("posts", "ab") as posts:
            posts.write(self.rfile.read(int(self.headers["content-length"])) + b"\n")
        self.send_response(204)
        self.end_headers()

    def log_message(self, pattern, *values):
        pass


os.makedirs(sys.argv[1], exist_ok=True)
os.chdir(sys.argv[1])
make_index()
make_channel()
server = http.server.ThreadingHTTPServer(("127.0.0.1", 8000), Handler)
print("serving", flush=True)
server.serve_forever()
