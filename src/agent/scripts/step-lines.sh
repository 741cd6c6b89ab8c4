# shellcheck shell=sh disable=SC2034
# Runs a step's lines in this one shell, and ends it at the first that fails.
# Each goes through eval, whose status `set -e` sees even for a line such as "cd data && make".
# Lines are gathered until they form a whole command, so a loop or a here-document may span several.

sortie_pending=
sortie_newline='
'

sortie_is_whole() {
    case $1 in *\\"$sortie_newline") return 1 ;; esac
    # A closing brace after the text is a syntax error unless every construct in it has ended.
    (eval "sortie_probe() { :$sortie_newline$1}") 2>/dev/null
}

# Leaves in sortie_command what the caller is to eval: at the top level, `declare` and `exit` mean what they should.
sortie_line() {
    sortie_pending=$sortie_pending$1$sortie_newline
    sortie_command=
    if sortie_is_whole "$sortie_pending"; then
        sortie_rest
    fi
}

sortie_rest() {
    sortie_command=$sortie_pending
    sortie_pending=
}

# The functions below are called from text that protocol/pipelines.cpp puts into the lines. Each keeps $?.

# Begins the subshell of a command that writes to a pipe. A relayed one writes through dd, which dies of SIGPIPE
# if it has output for a reader that is gone. That tells Python's BrokenPipeError from a crash with the same status.
sortie_writer() {
    set -- $? "$1"
    if [ "$2" = relayed ] && [ -n "${BASH_VERSION:-}" ]; then
        trap '{ sortie_wrote "${PIPESTATUS[@]}"; } 2>/dev/null' EXIT
    else
        trap '{ sortie_wrote $? 0; } 2>/dev/null' EXIT
    fi
    return "$1"
}

# Takes the statuses of the writer and the relay. 141 is SIGPIPE. Programs that ignore it report the failed write
# with 1 or 120 (Python), 23 (curl), 101 (Rust) or 125 (xargs).
sortie_wrote() {
    case $1:${2:-} in
    141:* | 1:141 | 120:141 | 23:141 | 101:141 | 125:141) exit 0 ;;
    esac
    exit "$1"
}

# A sourced file was not written for pipefail, and its pipelines are not watched.
sortie_before_source() {
    set -- $?
    case $(set +o) in
    *"-o pipefail"*) sortie_sourcing=1${sortie_sourcing:-} && sortie_set_pipefail + ;;
    *) sortie_sourcing=0${sortie_sourcing:-} ;;
    esac
    return "$1"
}

sortie_after_source() {
    set -- $?
    case $sortie_sourcing in 1*) sortie_set_pipefail - ;; esac
    sortie_sourcing=${sortie_sourcing#?}
    return "$1"
}

sortie_set_pipefail() {
    set "$1o" pipefail
}

# An older dash lacks the option, and would end the step at `set +o pipefail`.
if (sortie_set_pipefail -) 2>/dev/null; then
    sortie_set_pipefail -
else
    sortie_without_pipefail=:
fi
set -e
