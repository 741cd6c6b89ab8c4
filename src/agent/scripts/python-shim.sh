#!/bin/sh
# Stands in for python and pip until the job's own layer exists. The first call makes it, so a job that needs no
# Python never waits for one.
set -eu
folder=$SORTIE_PRIVATE_PYTHON

if [ ! -e "$folder/pyvenv.cfg" ]; then
    # The machine's Python may be a launcher, such as pyenv's, that would find this file on the PATH again.
    PATH=${PATH#*"$SORTIE_SCRIPTS/shims:"} sh "$SORTIE_SCRIPTS/make-environment.sh" layer "$folder" </dev/null >&2
fi
case ${0##*/} in
pip*) exec "$folder/bin/python" -m pip "$@" ;;
*) exec "$folder/bin/python" "$@" ;;
esac
