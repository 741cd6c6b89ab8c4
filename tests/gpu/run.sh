#!/usr/bin/env bash
# Usage: run.sh [machine] [templates] [failures] [advice] [models] [benchmark]
# Checks Sortie on this machine's GPU, from the bundle that pack.sh makes; with no arguments, all parts.
# It needs glibc 2.36, g++ 12, and a python3 (or $PYTHON) with PyTorch, torchvision, OpenCV, Matplotlib, SciPy, psutil,
# PyYAML, Requests and TensorBoard. It needs no network, and writes only below this folder.
# Without a GPU it runs the same parts on the CPU, and names the checks that it left out.
set -euo pipefail
cd "$(dirname "$0")"
exec "${PYTHON:-python3}" -u main.py "$@"
