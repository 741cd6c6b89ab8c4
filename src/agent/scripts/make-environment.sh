#!/bin/sh
# Usage: make-environment.sh ACTION PREFIX [FILE] [PYTHON]
#   conda, pip  builds the outside packages of FILE in PREFIX, for jobs to copy; PYTHON is a version or a range
#   local       adds the project's own packages to a job's copy
#   layer       makes an empty environment that sees the packages of the machine's Python
#   image       makes such a layer, and adds all the packages of FILE to it
# SORTIE_INSTALLER is a conda tool, SORTIE_UV is uv and SORTIE_BASE_PYTHON the machine's Python. Any may be empty.
# With SORTIE_ON_LOGIN_NODE it compiles nothing, and leaves "needs-compiler" among the scripts if a package would.
set -eu
action=$1 prefix=$2 file=${3:-} wanted=${4:-}
installer=${SORTIE_INSTALLER:-} python=${SORTIE_BASE_PYTHON:-} uv=${SORTIE_UV:-}
scripts=$SORTIE_SCRIPTS

fail() {
    echo "$*" >&2
    exit 1
}

install_packages() {
    "$prefix/bin/python" -E -s -B "$scripts/install_packages.py" "$1"
}

# Usage: conda_python FOLDER SPEC...
conda_python() {
    folder=$1
    shift
    rm -rf "$folder"
    [ -n "$installer" ] && "$installer" create -y -q -p "$folder" --override-channels -c conda-forge "$@"
}

venv() {
    "$uv" venv -q --no-project --no-config "$@" "$prefix"
}

# The machine's Python if it suits, else one that uv downloads, else one from conda-forge.
make_venv() {
    [ -n "$uv" ] || fail "This machine has no uv, and Sortie had none to send. Install uv on it, or reinstall Sortie."
    ! venv --no-python-downloads --python "${wanted:->=3.8}" 2>/dev/null || return 0
    wanted=${wanted:-3.12}
    echo "This machine has no Python $wanted, so Sortie fetches one."
    ! (export UV_PYTHON_INSTALL_DIR="${UV_PYTHON_INSTALL_DIR:-$SORTIE_TOOLS/pythons}" && venv --python "$wanted") \
        2>/dev/null || return 0
    own=$SORTIE_BASE_ENVIRONMENT/python
    case $wanted in
    [0-9]*) conda_python "$own" "python=$wanted" ;;
    # The newest Python that a range allows is often one that the packages have no wheels for yet.
    *) conda_python "$own" python=3.12 "python$wanted" >/dev/null 2>&1 || conda_python "$own" "python$wanted" ;;
    esac || fail "Neither uv nor conda-forge could supply Python $wanted. Install it on this machine, or correct" \
        ".python-version or requires-python."
    venv --python "$own/bin/python"
}

# The lock may hold on one machine only. So each builds its own, and the first to link it wins.
fetch_shared_python() {
    own=$shared-$(uname -n)-$$
    if conda_python "$own" python=3.12 pip && : >"$own/.ready"; then
        [ -e "$shared/.ready" ] || [ ! -e "$shared" ] || rm -rf "$shared"
        [ -e "$shared" ] || [ ! -L "$shared" ] || rm -f "$shared"
        ! ln -sn "${own##*/}" "$shared" 2>/dev/null || return 0
    fi
    rm -rf "$own"
    [ -e "$shared/.ready" ]
}

# What a login node compiled would fit its processor and lack CUDA, and the work is not for that node.
withhold_compilers() {
    tools=$scripts/no-compiler
    rm -f "$scripts/needs-compiler"
    mkdir -p "$tools"
    cat >"$tools/cc" <<'END'
#!/bin/sh
: >"${0%/*}/../needs-compiler"
echo "Compiling is left to the compute node." >&2
exit 1
END
    chmod +x "$tools/cc"
    # Not rustc, which pip asks for its version each time.
    for name in c++ gcc g++ clang clang++ gfortran nvcc cargo; do ln -sf cc "$tools/$name"; done
    export PATH="$tools:$PATH" CC="$tools/cc" CXX="$tools/c++" FC="$tools/gfortran" PIP_CACHE_DIR="$tools/pip"
    trap 'rm -rf "$tools"' EXIT
}

make_layer() {
    [ -z "$python" ] || ! "$python" -B "$scripts/make_layer.py" "$prefix" --only-with-pip || return 0
    shared=$SORTIE_TOOLS/python
    mkdir -p "$SORTIE_TOOLS"
    if (
        flock 9 2>/dev/null || :
        [ -e "$shared/.ready" ] || fetch_shared_python
    ) 9>"$shared.lock"; then
        python=$shared/bin/python
    fi
    [ -n "$python" ] || fail "This machine has no Python, and none could be fetched. Install python3 on it."
    "$python" -B "$scripts/make_layer.py" "$prefix"
}

[ -z "${SORTIE_ON_LOGIN_NODE:-}" ] || withhold_compilers

case $action in
conda)
    [ -n "$installer" ] ||
        fail "This machine has no conda tool, and Sortie had none to send. Install micromamba on either."
    # Pip would take a package in ~/.local for installed, and leave it out.
    export PYTHONNOUSERSITE=1
    rm -f "$SORTIE_BASE_ENVIRONMENT.fetched"
    case ${installer##*/} in
    micromamba) "$installer" create -y -p "$prefix" -f "$file" ;;
    *) CONDA_ALWAYS_YES=true "$installer" env create -p "$prefix" -f "$file" ;;
    esac || { [ -n "${SORTIE_ON_LOGIN_NODE:-}" ] && [ -e "$scripts/needs-compiler" ]; }
    if grep -q 'pip *:' "$file" && "$prefix/bin/python" -c 'import dataclasses' 2>/dev/null; then
        install_packages base
    fi
    ;;
pip)
    # A login node has left all in the caches, and this node may have no internet.
    if rm "$SORTIE_BASE_ENVIRONMENT.fetched" 2>/dev/null; then
        ! UV_OFFLINE=1 MAMBA_OFFLINE=true CONDA_OFFLINE=true sh "$0" "$@" || exit 0
        rm -rf "$prefix"
    fi
    make_venv
    install_packages base
    ;;
local)
    export PYTHONNOUSERSITE=1
    install_packages local
    ;;
layer)
    make_layer
    ;;
image)
    make_layer
    install_packages image
    ;;
esac
