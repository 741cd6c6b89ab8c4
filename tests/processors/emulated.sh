#!/usr/bin/env bash
# Usage: emulated.sh FOLDER COMMAND...
# Runs a command where programs for another processor start under QEMU. FOLDER is what packaging/cross.sh has filled.
# Only a new user namespace is told of QEMU, so the machine's own binfmt_misc stays as it is.
# Exits with 77, which CTest reports as a skip, where that cannot be done.
set -euo pipefail

skip() {
    echo "Skipped: $*" >&2
    exit 77
}

if [ "$1" != --inside ]; then
    [ -x "$1/emulator/qemu" ] || skip "there is no QEMU in $1. Run packaging/setup.sh test."
    grep -q 4294967295 /proc/self/uid_map || skip "this needs root."
    # It keeps every user, since sshd changes to one of its own. Only a process outside can say so.
    coproc holder { exec unshare --user sh -c 'echo && read -r _'; }
    read -r _ <&"${holder[0]}" || skip "this needs the right to make a user namespace."
    for map in uid_map gid_map; do
        # shellcheck disable=SC2154 # coproc sets it.
        echo "0 0 4294967295" >"/proc/$holder_PID/$map"
    done
    nsenter --user --target "$holder_PID" unshare --mount "$0" --inside "$@"
    exit
fi

folder=$2
shift 2
if ! mount -t binfmt_misc binfmt_misc /proc/sys/fs/binfmt_misc; then
    "$folder/../bin/uv-${folder##*/}" --version || skip "before Linux 6.7, this needs qemu-user-static installed."
    exec "$@"
fi
case ${folder##*/} in
aarch64) machine='\xb7\x00' ;;
x86_64) machine='\x3e\x00' ;;
esac
# An ELF file's type, which is 2 or 3, and its machine lie at byte 16.
printf ':qemu:M:16:\\x02\\x00%s:\\xfe\\xff\\xff\\xff:%s:PF' "$machine" "$folder/emulator/qemu" \
    >/proc/sys/fs/binfmt_misc/register
exec "$@"
