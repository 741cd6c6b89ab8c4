#!/usr/bin/env bash
# Usage: package.sh
# Installs what is missing, builds, and writes a .deb and a relocatable archive to build/dist.
set -euo pipefail
# shellcheck source=packaging/common.sh
. "$(dirname "$0")/common.sh"
umask 022

"$root/packaging/setup.sh"
build_targets sortie sortie-agent "sortie-agent-$other_cpu" sortie-desktop sortie-infer

version=$("$build/bin/sortie" --version | cut -d' ' -f2)
dist=$build/dist
stage=$(mktemp -d "$build/stage-XXXXXX")
trap 'rm -rf "$stage"' EXIT
prefix=$stage/root/usr

cached() {
    sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"
}

# Usage: generate FILE SORTIE_ARGS...
generate() {
    mkdir -p "$prefix/${1%/*}"
    SORTIE_HOME=$stage/home SORTIE_LANGUAGE=en "$build/bin/sortie" "${@:2}" >"$prefix/$1"
}

lay_out() {
    cmake --install "$build" --prefix "$prefix" --strip >/dev/null
    generate share/man/man1/sortie.1 manual
    gzip -9n "$prefix/share/man/man1/sortie.1"
    generate share/bash-completion/completions/sortie completion bash
    generate share/zsh/vendor-completions/_sortie completion zsh
    generate share/fish/vendor_completions.d/sortie.fish completion fish
    local package
    for package in "${agent_packages[@]}"; do
        install -D -m 644 -t "$prefix/share/doc/sortie/licences/$package" \
            "$deps/$other_cpu/system/usr/share/doc/$package/copyright"
    done
    /usr/bin/python3 "$root/packaging/bundle.py" torch "$prefix" "$(cached SORTIE_TORCH_LIBRARY_DIR)"
}

# Usage: dependencies; what the programs link, and what they load or run later.
dependencies() {
    mkdir -p "$stage/debian"
    touch "$stage/debian/control"
    local linked loaded
    linked=$(cd "$stage" && dpkg-shlibdeps -O --ignore-missing-info --warnings=0 -l"$prefix/lib/sortie/torch" \
        "$prefix"/bin/sortie{,-desktop,-infer} "$prefix/lib/sortie/libsortie-codecs.so" 2>/dev/null)
    loaded=$(dpkg-query -S '*/platforms/libqxcb.so' '*/iconengines/libqsvgicon.so' |
        grep -v '^libqt5' | cut -d: -f1 | sort -u | sed 's/$/,/' | xargs)
    echo "${linked#*=}, $loaded ca-certificates, fonts-dejavu-core, openssh-client"
}

make_deb() {
    local architecture depends
    architecture=$(dpkg --print-architecture)
    depends=$(dependencies)
    mkdir -p "$stage/root/DEBIAN"
    cat >"$stage/root/DEBIAN/control" <<END
Package: sortie
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The Sortie project} <${DEBEMAIL:-sortie@localhost}>
Installed-Size: $(du -sk "$prefix" | cut -f1)
Depends: $depends
Recommends: fonts-inter, fonts-noto-cjk, git, gnome-keyring | kwalletmanager, qt6-translations-l10n, qt6-wayland
Section: science
Priority: optional
Description: train a model on any machine, and see it working
 Sortie launches training jobs on this computer, SSH hosts, rented GPUs,
 Kubernetes and Slurm, draws their curves, and runs YOLO and Mask R-CNN
 weights on images.
END
    cp "$root/LICENSE" "$prefix/share/doc/sortie/copyright"
    dpkg-deb --root-owner-group -Zzstd -z3 --build "$stage/root" "$dist/sortie_${version}_$architecture.deb" >&2
}

make_archive() {
    local name
    name=sortie-$version-linux-$(uname -m)
    /usr/bin/python3 "$root/packaging/bundle.py" system "$prefix" "$(dirname "$(cached Qt6_DIR)")/.."
    mv "$prefix" "$stage/$name"
    tar -C "$stage" --owner=0 --group=0 -I 'gzip -2' -cf "$dist/$name.tar.gz" "$name"
}

rm -rf "$dist"
mkdir -p "$dist"
say "Laying out the files"
lay_out
say "Making the .deb"
make_deb
say "Making the archive"
make_archive
ls -1 "$dist"/*
