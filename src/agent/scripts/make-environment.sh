#!/bin/sh
# Usage: make-environment.sh KIND FOLDER [FILE]
# Builds a Python environment from a conda file, from a pip file, or ("private") with nothing in it.
# SORTIE_INSTALLER is a conda tool and SORTIE_BASE_PYTHON the machine's Python; either may be empty.
set -eu
kind=$1 folder=$2 file=${3:-}
installer=${SORTIE_INSTALLER:-} python=${SORTIE_BASE_PYTHON:-}

make_python() {
    if [ -n "$python" ] && "$python" -m venv "$@" "$folder" >/dev/null 2>&1; then
        return
    fi
    rm -rf "$folder"
    if [ -n "$installer" ] && "$installer" create -y -q -p "$folder" --override-channels -c conda-forge python=3.12 pip; then
        return
    fi
    rm -rf "$folder"
    if [ "$kind" = private ] && [ -n "$python" ]; then
        "$python" -m venv --without-pip "$@" "$folder"
        return
    fi
    echo "This machine has no Python that can make an environment. Install python3-venv or micromamba on it." >&2
    exit 1
}

rm -rf "$folder"
case $kind in
conda)
    if [ -z "$installer" ]; then
        echo "This machine has no conda tool, and Sortie had none to send. Install micromamba on either." >&2
        exit 1
    fi
    case ${installer##*/} in
    micromamba) "$installer" create -y -p "$folder" -f "$file" ;;
    *) CONDA_ALWAYS_YES=true "$installer" env create -p "$folder" -f "$file" ;;
    esac
    ;;
pip)
    make_python
    "$folder/bin/python" -m pip install -r "$file"
    ;;
private)
    make_python --system-site-packages
    ;;
esac
: >"$folder/.sortie-ready"
