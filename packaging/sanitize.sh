#!/usr/bin/env bash
# Usage: sanitize.sh address|thread [TEST...]
# Builds into build/sanitize-KIND and runs those tests, or else the kind's usual ones. It fails if any process,
# an agent or a worker included, has left a report.
set -euo pipefail
# shellcheck source=packaging/common.sh
. "$(dirname "$0")/common.sh"

# Transfers, the agent's requests, ranks, services, the supervisor's tasks, the web server and the window's work.
threaded=(
    tst_deploy tst_groups tst_inputs tst_outputs tst_renting tst_serve tst_steps tst_survival tst_sweeps
    tst_twocopies tst_window tst_workspaces
)
# Their agent runs in images that have no C library, and a sanitized one cannot be static.
in_containers='^tst_(clusterdeploy|clusterwindow|clusterworkflows|containers|kubernetes|logins)$'

kind=${1:-}
[[ $kind =~ ^(address|thread)$ ]] || fail "Usage: sanitize.sh address|thread [TEST...]"
shift
[ $# -gt 0 ] || [ "$kind" = address ] || set -- "${threaded[@]}"
chosen=^\($(IFS='|' && echo "${*:-.*}")\)$

"$root/packaging/setup.sh" test
build_targets sortie-agent sortie-infer
usual=$build
build=$build/sanitize-$kind
cmake -S "$root" --preset "$kind" -DSORTIE_DEPS="$deps" >&2
build_targets "${@:-all}"

run_tests() {
    ctest --test-dir "$build" --output-on-failure --parallel "$test_jobs" --no-tests=ignore "$@" || status=1
}

say "Running the tests"
rm -rf "$build/reports"
mkdir -m 1777 "$build/reports" # Some agents run as other users.
status=0
run_tests -R "$chosen" -E "$in_containers"
if [ $# = 0 ] || printf '%s\n' "$@" | grep -qE "$in_containers"; then
    trap 'rm -f "$build/bin/sortie-agent"' EXIT # So that the next build links its own.
    cp --remove-destination "$usual/bin/sortie-agent" "$build/bin/"
    [ $# = 0 ] || in_containers=$(printf '%s\n' "$@" | grep -E "$in_containers" | paste -sd '|')
    run_tests -R "$in_containers"
fi
if grep -r -E '(ERROR|WARNING): [A-Za-z]+Sanitizer|runtime error' "$build/reports" >&2; then
    fail "The sanitizer found the faults above."
fi
exit "$status"
