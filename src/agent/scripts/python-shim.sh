#!/bin/sh
# Stands in for python and pip where the machine's own are missing or closed to pip.
# The first call makes the project's private environment, so a job that needs no Python never waits for one.
set -eu
folder=$SORTIE_PRIVATE_PYTHON

if [ ! -e "$folder/.sortie-ready" ]; then
    (
        if command -v flock >/dev/null; then flock 9; fi
        [ -e "$folder/.sortie-ready" ] || sh "${0%/*}/../make-environment.sh" private "$folder"
    ) 9>"$folder.lock" </dev/null >&2
fi
case ${0##*/} in
pip*) exec "$folder/bin/python" -m pip "$@" ;;
*) exec "$folder/bin/python" "$@" ;;
esac
