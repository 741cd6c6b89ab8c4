#!/bin/sh
# Stands in for uv in a job's steps, so that it finds the job's environment and follows pip's configuration.
set -eu
own=${SORTIE_ENVIRONMENT:-}

if [ -n "${SORTIE_PRIVATE_PYTHON:-}" ] && [ ! -e "$own/pyvenv.cfg" ] && [ -n "${SORTIE_BASE_PYTHON:-}" ]; then
    "$SORTIE_SCRIPTS/shims/python" -c ''
fi
if [ "${1:-}" = venv ] || { [ -d .venv ] && [ ! -L .venv ]; }; then
    # A step that makes an environment itself means that one.
    [ "${UV_PROJECT_ENVIRONMENT:-}" != "$own" ] || unset UV_PROJECT_ENVIRONMENT
    [ "${VIRTUAL_ENV:-}" != "$own" ] || unset VIRTUAL_ENV
elif [ "${1:-}" = sync ] && [ -n "$own" ] && [ -e pyproject.toml ] && [ ! -e .venv ]; then
    ln -sf "$own" .venv # Scripts go on with `source .venv/bin/activate`.
fi
if [ -n "$own" ] && "$own/bin/python" -E -S -c 'import sys; sys.exit(sys.version_info < (3, 7))' 2>/dev/null; then
    exec "$own/bin/python" -E -S -B "$SORTIE_SCRIPTS/run_uv.py" "$@"
fi
exec "$SORTIE_STEP_UV" "$@"
