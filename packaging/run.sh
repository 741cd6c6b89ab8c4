#!/usr/bin/env bash
# Usage: run.sh [ARGS]
# Installs what is missing, builds, and runs `sortie ARGS`. With no arguments it opens the app or, where there is
# no display, trains the example in the terminal.
set -euo pipefail
# shellcheck source=packaging/common.sh
. "$(dirname "$0")/common.sh"

"$root/packaging/setup.sh"
build_targets sortie sortie-agent sortie-desktop sortie-infer

if [ $# = 0 ] && [ -z "${DISPLAY:-}${WAYLAND_DISPLAY:-}${QT_QPA_PLATFORM:-}" ]; then
    say "There is no display, so the example runs here"
    set -- demo
fi
exec "$build/bin/sortie" "$@"
