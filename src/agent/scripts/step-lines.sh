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

set -e
