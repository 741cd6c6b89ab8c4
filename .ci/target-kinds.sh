#!/usr/bin/env bash
# Fails if code outside src/targets tests what kind a target is: by its enum, its prefix or its scheduler's name.
# Usage: target-kinds.sh [CHECKOUT]
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

patterns=(
    '\bTargetKind::|\busing enum TargetKind\b'
    '\b(isTarget|isOurKindOfName)\('
    '"(slurm|k8s):"'
    '[=!]= *u?"(slurm|kubernetes)"|"(slurm|kubernetes)" *[=!]='
    # This would parse the name anew, and lose the kind that was stored with the job.
    '\bconnect\(\w*[jJ]ob(\.|->)target,'
)
# The agent runs under the scheduler, and the store only names the kinds.
found=$(
    grep -rnP --include='*.cpp' --include='*.h' "$(IFS='|' && echo "${patterns[*]}")" src ui |
        grep -vP '^src/(targets/|agent/|store/(targetid|records)\.)' || [ $? = 1 ]
)
if [ -n "$found" ]; then
    echo "$found" >&2
    echo "Only src/targets may tell kinds of target apart. Ask the Target or its Capabilities (src/plan/target.h)." >&2
    exit 1
fi
