# shellcheck shell=sh
# Sourced before each step, after the job's variables have been exported.

# Runs a conda tool, unless it would change the login shell's environment, which other jobs use too.
sortie_conda() {
    # A container is the job's own, and so is the choice of an environment that a script activates or names.
    if [ -n "${SORTIE_PRIVATE_PYTHON:-}" ] && [ -z "${SORTIE_IMAGE:-}${KUBERNETES_SERVICE_HOST:-}" ]; then
        case "${CONDA_SHLVL:-0} ${2:-} $* " in
        *" -n"* | *" --name"* | *" -p"* | *" --prefix"*) ;;
        "0 install "* | "0 remove "* | "0 uninstall "* | "0 update "* | "0 upgrade "*)
            echo "${1##*/} $2 would change this machine's own environment for every job. List the packages in a" \
                "file under environment.conda, or name the environment to change with -n." >&2
            return 1
            ;;
        esac
    fi
    command "$@"
}

# A console may have functions of these names already, which can also activate.
case $(command -v mamba) in /*) mamba() { sortie_conda mamba "$@"; } ;; esac
case $(command -v micromamba) in /*) micromamba() { sortie_conda micromamba "$@"; } ;; esac

# `conda activate` needs a shell function, which only an interactive shell gets from its start-up files.
if [ -n "${SORTIE_CONDA:-}" ]; then
    conda() {
        case ${1:-} in
        activate | deactivate) ;;
        *)
            sortie_conda "$SORTIE_CONDA" "$@"
            return
            ;;
        esac
        unset -f conda
        # The environment that a script activates takes its installs from then on.
        [ "${VIRTUAL_ENV:-}" != "${SORTIE_ENVIRONMENT:-}" ] || unset VIRTUAL_ENV
        if [ -n "${BASH_VERSION:-}" ]; then sortie_shell=bash; else sortie_shell=posix; fi
        eval "$("$SORTIE_CONDA" "shell.$sortie_shell" hook)"
        conda "$@"
    }
fi

# A login shell exports `module` as a function of bash, which is lost on the way through any other shell.
if ! command -v module >/dev/null; then
    if [ -x "${LMOD_CMD:-}" ]; then
        sortie_modules=$LMOD_CMD
    elif [ -x "${MODULES_CMD:-}" ]; then
        sortie_modules=$MODULES_CMD
    else
        sortie_modules=$(PATH=$PATH${MODULESHOME:+:$MODULESHOME/bin} && command -v modulecmd) || :
    fi
    if [ -n "$sortie_modules" ]; then
        # What it prints are commands, of which the last fails if it did.
        module() {
            eval "$("$sortie_modules" "${BASH_VERSION:+ba}sh" "$@" || echo "return $?")"
        }
        ml() {
            if [ -x "${LMOD_DIR:-}/ml_cmd" ]; then eval "$("$LMOD_DIR/ml_cmd" "$@")"; else module ml "$@"; fi
        }
        # For the scripts that a step starts.
        export sortie_modules
        [ -z "${BASH_VERSION:-}" ] || eval 'export -f module ml'
    fi
fi

if [ -n "${SORTIE_ENVIRONMENT:-}" ]; then
    for sortie_hook in "$SORTIE_ENVIRONMENT"/etc/conda/activate.d/*.sh; do
        if [ -f "$sortie_hook" ]; then
            # shellcheck source=/dev/null
            . "$sortie_hook"
        fi
    done
fi
