#!/bin/sh
# The Sortie on the PATH has its programs for both processors, runs a job, predicts, and opens its window.
set -eu
cd "$(mktemp -d)"
export SORTIE_HOME="$PWD/home" XDG_RUNTIME_DIR="$PWD"

# Usage: is_for FILE MACHINE; the number is ELF's.
is_for() {
    [ -x "$1" ] && [ "$(od -An -tu2 -j18 -N2 "$1" | tr -d ' ')" = "$2" ] && return
    echo "$1 is missing, or for the wrong processor." >&2
    exit 1
}

prefix=$(dirname "$(command -v sortie)")/..
own=62 other=183 suffix=aarch64
[ "$(uname -m)" = x86_64 ] || own=183 other=62 suffix=x86_64
for program in bin/sortie-agent libexec/sortie/uv libexec/sortie/micromamba; do
    is_for "$prefix/$program" $own
    is_for "$prefix/$program-$suffix" $other
done
if [ ! -f "$prefix/CMakeCache.txt" ]; then
    for name in curl libssl-dev micromamba uv; do
        [ -n "$(ls "$prefix/share/doc/sortie/licences/$name")" ]
    done
fi

mkdir project
cd project
echo 'run: {script: [echo trained, cp /opt/shapes-tiny.pt best.pt]}' >sortie.yml
sortie run --on local 2>/dev/null | grep trained
job=$(sortie job list --json | sed -n 's/.*"id": *"\([^"]*\)".*/\1/p')
sortie predict "$(sortie job fetch "$job")" /opt/shapes-1.png --json | grep -o -m 1 '"name": *"[a-z]*"'

status=0
timeout 5 sortie || status=$?
[ "$status" = 124 ]
echo "The window stayed open"
