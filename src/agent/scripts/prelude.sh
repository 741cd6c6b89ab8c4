# shellcheck shell=sh
# Sourced before each step, after the job's variables have been exported.

# Whether conda's arguments would change the login shell's environment, which other jobs use too.
sortie_changes_login() {
    [ -n "${SORTIE_PRIVATE_PYTHON:-}" ] || return 1
    case ${1:-} in install | remove | uninstall | update | upgrade) ;; *) return 1 ;; esac
    case " $* " in *" -n"* | *" --name"* | *" -p"* | *" --prefix"*) return 1 ;; esac
}

# `conda activate` needs a shell function, which only an interactive shell gets from its start-up files.
if [ -n "${SORTIE_CONDA:-}" ]; then
    conda() {
        if sortie_changes_login "$@"; then
            echo "conda $1 would change this machine's own environment for every job. List the packages in a file" \
                "under environment.conda, or name the environment to change with -n." >&2
            return 1
        fi
        case ${1:-} in
        activate | deactivate) ;;
        *)
            "$SORTIE_CONDA" "$@"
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

if [ -n "${SORTIE_ENVIRONMENT:-}" ]; then
    for sortie_hook in "$SORTIE_ENVIRONMENT"/etc/conda/activate.d/*.sh; do
        if [ -f "$sortie_hook" ]; then
            # shellcheck source=/dev/null
            . "$sortie_hook"
        fi
    done
fi
