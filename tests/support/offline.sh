#!/usr/bin/env bash
# Runs a command where only loopback exists, and ends all that it started when it ends.
# Exits with 77, which CTest reports as a skip, where namespaces are not allowed.
set -euo pipefail

isolate=(unshare --net --mount --pid --uts --fork --kill-child --mount-proc)
[ "$(id -u)" = 0 ] || isolate+=(--map-root-user)
if ! "${isolate[@]}" true 2>/dev/null; then
    echo "Skipped: this needs the right to make a network namespace." >&2
    exit 77
fi
export PATH="$PATH:/usr/sbin:/sbin" YOLO_OFFLINE=true SORTIE_TEST_OFFLINE=1
# The shell stays as process 1, to collect the processes that detach.
exec "${isolate[@]}" bash -c 'ip link set lo up && "$@"; exit $?' offline "$@"
