# shellcheck shell=bash
# The part of setup.sh for machines with the other kind of processor: aarch64 on an x86-64 computer, and the reverse.
# Its packages are unpacked, not installed: the compiler would push out gcc-multilib, the libraries would need a second
# architecture in dpkg, and QEMU would register itself with the kernel. packaging/cmake/CrossToolchain.cmake uses them.
# shellcheck disable=SC2154 # common.sh and setup.sh set the variables.

cross=$deps/$other_cpu

# Usage: own_apt ARCHITECTURE ARGS...; apt-get as on a machine that has nothing installed, with its state in $scratch.
own_apt() {
    local architecture=$1 sources=()
    shift
    if [ -f "$scratch/sources.list" ]; then
        sources=(-o Dir::Etc::SourceList="$scratch/sources.list" -o Dir::Etc::SourceParts=/dev/null)
    fi
    (cd "$scratch/archives" && apt-get -qq -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" \
        -o Dir::State="$scratch" -o Dir::State::status=/dev/null -o Dir::Cache="$scratch" -o Debug::NoLocking=true \
        -o APT::Sandbox::User="$(id -un)" "${sources[@]}" "$@")
}

# Usage: list_packages ARCHITECTURE
list_packages() {
    rm -rf "$scratch"
    mkdir -p "$scratch"/{lists,archives}/partial
    local release mirror=http://archive.ubuntu.com/ubuntu
    release=$(sed -n 's/^UBUNTU_CODENAME=//p' /etc/os-release)
    # Ubuntu keeps the two architectures on different servers.
    if [ -n "$release" ] && [ "$1" != "$(dpkg --print-architecture)" ]; then
        [ "$1" = amd64 ] || mirror=http://ports.ubuntu.com/ubuntu-ports
        printf "deb $mirror %s main universe\n" "$release"{,-updates,-security} >"$scratch/sources.list"
    fi
    # Another's repository may lack the architecture. If one that matters has failed, the download says so.
    own_apt "$1" update || true
}

# Usage: unpack_packages FOLDER TAR_OPTION...
unpack_packages() {
    local folder=$1 package link
    shift
    rm -rf "$folder"
    mkdir -p "$folder"/usr/lib{,64}
    ln -s usr/lib usr/lib64 "$folder"
    for package in "$scratch"/archives/*.deb; do
        dpkg-deb --fsys-tarfile "$package" | tar -x -C "$folder" --keep-directory-symlink --no-same-owner "$@"
    done
    rm -rf "$scratch"
    find "$folder" -lname '/*' | while read -r link; do
        ln -sfnr "$folder$(readlink "$link")" "$link"
    done
}

fetch_cross_compiler() {
    say "Fetching GCC for $other_cpu"
    local scratch=$cross/scratch version own tool
    version=$(gcc -dumpversion)
    own=$(dpkg --print-architecture)
    list_packages "$own"
    own_apt "$own" download {cpp,gcc,g++}-"$version-${other_cpu/_/-}"-linux-gnu \
        {libgcc,libstdc++}-"$version-dev-$other_architecture"-cross
    unpack_packages "$cross/compiler"
    mkdir -p "$cross/compiler/usr/$other_cpu-linux-gnu/bin"
    for tool in as ld; do
        ln -s "/usr/bin/$other_cpu-linux-gnu-$tool" "$cross/compiler/usr/$other_cpu-linux-gnu/bin/$tool"
    done
    for tool in gcc g++; do
        ln -s "$other_cpu-linux-gnu-$tool-$version" "$cross/compiler/usr/bin/$tool"
    done
}

fetch_cross_libraries() {
    say "Fetching the agent's libraries for $other_cpu"
    local scratch=$cross/scratch
    list_packages "$other_architecture"
    own_apt "$other_architecture" install -y --download-only --no-install-recommends "$@"
    # With today's time on the files, the next build links the new ones.
    unpack_packages "$cross/system" --touch
}

fetch_emulator() {
    say "Fetching QEMU, to test the agent for $other_cpu"
    local scratch=$cross/scratch own package=qemu-user-static program=qemu-$other_cpu-static
    own=$(dpkg --print-architecture)
    list_packages "$own"
    own_apt "$own" download $package
    # From QEMU 9.1 that package holds only links to this one's programs.
    if dpkg-deb --field "$scratch"/archives/*.deb Depends | grep -q qemu-user; then
        rm "$scratch"/archives/*.deb
        own_apt "$own" download qemu-user
        program=qemu-$other_cpu
    fi
    unpack_packages "$cross/emulator" "./usr/bin/$program"
    mv "$cross/emulator/usr/bin/$program" "$cross/emulator/qemu"
}

# Usage: fetch_other_micromamba VERSION=BUILD SHA256
fetch_other_micromamba() {
    say "Fetching micromamba for $other_cpu"
    local scratch=$cross/scratch package
    rm -rf "$scratch"
    MAMBA_ROOT_PREFIX=$scratch CONDA_PKGS_DIRS=$scratch/packages "$micromamba" create -y -q -p "$scratch/prefix" \
        --platform "linux-${other_cpu#x86_}" --no-deps --override-channels -c conda-forge "micromamba=$1"
    # The installed copy has its prefix written into it.
    package=$(find "$scratch/packages" -type d -name "micromamba-${1/=/-}")
    verify "$package/bin/micromamba" "$2"
    mkdir -p "$deps/micromamba"
    cp -rT "$package/info/licenses" "$deps/micromamba"
    mv "$package/bin/micromamba" "$deps/bin/micromamba-$other_cpu"
    rm -rf "$scratch"
}

set_up_other_processor() {
    local libraries=("${agent_packages[@]}") versions
    # Where OpenSSL needs it.
    if is_installed libjitterentropy3-dev; then libraries+=(libjitterentropy3-dev); fi
    # So an update of this computer's libraries reaches both agents.
    versions=$(dpkg-query -W "${libraries[@]}")
    once "$other_cpu/compiler" "$(gcc -dumpfullversion)" fetch_cross_compiler
    once "$other_cpu/system" "$versions" fetch_cross_libraries "${libraries[@]}"
    provide_curl "$other_cpu/curl" -DCMAKE_TOOLCHAIN_FILE="$root/packaging/cmake/CrossToolchain.cmake" \
        -DSORTIE_CROSS="$cross"
    provide_uv "$other_cpu"
    local pinned=("$micromamba_release" "${micromamba_sums[$other_cpu]}")
    once "$other_cpu/micromamba" "${pinned[*]}" fetch_other_micromamba "${pinned[@]}"
}
