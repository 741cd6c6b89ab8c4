#!/usr/bin/env bash
# Usage: run.sh [--cuda] [ARGS]
# Installs what is missing, builds, and runs `sortie ARGS`. With no arguments it opens the app or, where there is
# no display, trains the example in the terminal.
# --cuda builds in build-cuda, on a LibTorch that runs models on this computer's NVIDIA GPU.
set -euo pipefail
# shellcheck source=packaging/common.sh
. "$(dirname "$0")/common.sh"

if [ "${1:-}" = --cuda ]; then
    shift
    "$root/packaging/setup.sh" cuda
    build=$root/build-cuda
    torch=$deps/libtorch-cuda
else
    "$root/packaging/setup.sh"
fi
build_targets sortie sortie-agent "sortie-agent-$other_cpu" sortie-desktop sortie-infer

if [ $# = 0 ] && [ -z "${DISPLAY:-}${WAYLAND_DISPLAY:-}${QT_QPA_PLATFORM:-}" ]; then
    say "There is no display, so the example runs here"
    set -- demo
fi
exec "$build/bin/sortie" "$@"
