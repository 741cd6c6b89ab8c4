#!/usr/bin/env bash
# Times Sortie's models beside Ultralytics, torchvision, ONNX Runtime and OpenVINO.
# Usage: run.sh BUILD_DIR [--threads N] [--picture FILE] [--only yolo|process|rcnn]
# The first run installs the last two peers (about 400 MB), on top of the trainers' Python.
set -euo pipefail

here=$(dirname "$(realpath "$0")")
deps=${SORTIE_DEPS:-${XDG_CACHE_HOME:-$HOME/.cache}/sortie-build}
peers=$deps/vision-peers
if [ ! -e "$peers/ready" ]; then
    "$deps/trainers/bin/python" -m venv --system-site-packages "$peers"
    "$peers/bin/python" -m pip install --quiet onnx onnxruntime openvino
    touch "$peers/ready"
fi
exec "$here/../../support/offline.sh" "$peers/bin/python" -B "$here/compare.py" "$@"
