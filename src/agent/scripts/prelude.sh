# shellcheck shell=sh
# Sourced before each step, after the job's variables have been exported.

# `conda activate` needs a shell function, which only an interactive shell gets from its start-up files.
if [ -n "${SORTIE_CONDA:-}" ]; then
    conda() {
        unset -f conda
        if [ -n "${BASH_VERSION:-}" ]; then sortie_shell=bash; else sortie_shell=posix; fi
        eval "$("$SORTIE_CONDA" "shell.$sortie_shell" hook)"
        conda "$@"
    }
fi

if [ -n "${SORTIE_ENVIRONMENT:-}" ]; then
    for sortie_hook in "$SORTIE_ENVIRONMENT"/etc/conda/activate.d/*.sh; do
        if [ -f "$sortie_hook" ]; then
            # shellcheck source=/dev/null
            . "$sortie_hook"
        fi
    done
fi
