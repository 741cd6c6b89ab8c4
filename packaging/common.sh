# shellcheck shell=bash
# What the scripts in this folder share.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build
deps=${SORTIE_DEPS:-${XDG_CACHE_HOME:-$HOME/.cache}/sortie-build}
torch=$deps/libtorch
# The second agent's processor, as uname and as dpkg name it.
other_cpu=aarch64 other_architecture=arm64
# shellcheck disable=SC2034 # The scripts that read this file use them.
[ "$(uname -m)" != aarch64 ] || other_cpu=x86_64 other_architecture=amd64
# What the agent includes and links.
# shellcheck disable=SC2034 # The scripts that read this file use it.
agent_packages=(
    libc6-dev libarchive-dev libbz2-dev libexpat1-dev liblzma-dev libssl-dev libxxhash-dev libzstd-dev nettle-dev
    zlib1g-dev libprotozero-dev libtomlplusplus-dev libutfcpp-dev nlohmann-json3-dev rapidjson-dev
)
# Many tests mostly wait, for a timer or a server.
# shellcheck disable=SC2034 # The scripts that read this file use it.
test_jobs=$(($(nproc) + 1))

# Standard output is left to the program that run.sh starts.
say() {
    printf '==> %s\n' "$*" >&2
}

fail() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

# Usage: build_targets TARGET...
build_targets() {
    if [ ! -f "$build/CMakeCache.txt" ]; then
        say "Configuring in $build"
        cmake -S "$root" -B "$build" -G Ninja -DSORTIE_DEPS="$deps" -DSORTIE_TORCH="$torch" \
            -DSORTIE_WERROR="${SORTIE_WERROR:-OFF}" >&2
    fi
    say "Building; the first time takes about 15 minutes on two cores"
    cmake --build "$build" --parallel "$(nproc)" --target "$@" >&2
}
