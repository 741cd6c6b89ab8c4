#!/usr/bin/env bash
# Fails if the window's code touches the store, where a lock could freeze it.
# Usage: window-store.sh [FOLDER]
set -euo pipefail
cd "${1:-$(dirname "$0")/../ui}"

find_lines() {
    grep -rnP --include='*.cpp' --include='*.h' "$@" . || [ $? = 1 ]
}

found=$(
    find_lines '#include "store/(?!(localfiles|records|targetid)\.h")|\bstore::(Store|Table|ChangeFeed|Record)\b|\b(Sweep|Version|Machine)::fromJson'
    # The charts' store() is one of metrics.
    find_lines --exclude-dir=charts '(->|\.)store\(\)'
    find_lines --exclude=main.cpp '\b(Context::open|openContext)\b'
)
if [ -n "$found" ]; then
    echo "$found" >&2
    echo "The window must not touch the store. Read from core::Tracker, and act through core::withStore() in a Background." >&2
    exit 1
fi
