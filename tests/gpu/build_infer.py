"""Compiles sortie-infer against the LibTorch inside this Python's PyTorch, with g++ alone."""

import os
import platform
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import BUNDLE, ENVIRONMENT, check

# isort: split
import torch
from torch.utils import cpp_extension

TORCH = Path(torch.__file__).parent
OBJECTS = BUNDLE / "objects"
# As in src/vision/CMakeLists.txt.
KERNELS = ["-ffp-contract=fast", "-mavx2", "-mfma"]
AVX512 = ["-mavx512f", "-mavx512bw", "-mavx512dq", "-mavx512vl", "-mavx512bf16"]
LINKED = ["opencv_core", "opencv_imgproc", "exif", "jpeg", "png16", "xxhash", "yaml-cpp", "z"]


def compiler(*words):
    done = subprocess.run(
        [os.environ.get("CXX", "g++"), "-fopenmp", *words], capture_output=True, text=True, env=ENVIRONMENT
    )
    if done.returncode:
        raise RuntimeError(done.stderr[:3000])


def compile_one(source):
    target = OBJECTS / f"{source.parent.name}-{source.stem}.o"
    if not target.exists() or target.stat().st_mtime < source.stat().st_mtime:
        flags = [
            "-std=c++20",
            "-O2",
            "-ftree-vectorize",
            "-DNDEBUG",
            f"-I{BUNDLE}/src",
            f"-I{BUNDLE}/include",
        ]
        flags += [f"-isystem{folder}" for folder in cpp_extension.include_paths()]
        flags += KERNELS * (source.parent.name == "kernels") + AVX512 * (source.stem == "avx512")
        compiler(*flags, "-c", source, "-o", target)
    return target


def build():
    if platform.machine() != "x86_64" or not torch.compiled_with_cxx11_abi():
        raise RuntimeError("The bundle needs x86-64, and a PyTorch with the C++11 ABI: 2.7 or newer.")
    start = time.monotonic()
    OBJECTS.mkdir(exist_ok=True)
    sources = [path for part in ("vision", "detection") for path in (BUNDLE / "src" / part).rglob("*.cpp")]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        objects = list(pool.map(compile_one, [path for path in sources if path.parent.name != "codecs"]))
    ours = [next((BUNDLE / "lib").glob(f"lib{name}.so.*")) for name in LINKED]
    torch_folder = (TORCH / "lib/libtorch_cpu.so").resolve().parent
    theirs = [torch_folder / "libtorch_cpu.so", torch_folder / "libc10.so"]
    # Nothing names a symbol of the CUDA library: it registers its kernels when it is loaded.
    theirs += [
        "-Wl,--no-as-needed",
        *torch_folder.glob("libtorch_cuda.so"),
        *torch_folder.glob("libstdc++.so.6"),
    ]
    search = f"-Wl,--disable-new-dtags,--allow-shlib-undefined,-rpath,{torch_folder}:$ORIGIN/../lib"
    compiler(
        *objects,
        BUNDLE / "lib/libsortie_platform.a",
        BUNDLE / "lib/libsortie_base.a",
        *ours,
        *theirs,
        search,
        "-o",
        BUNDLE / "bin/sortie-infer",
    )
    check("sortie-infer builds", True, f"{time.monotonic() - start:.0f} s")
