#!/usr/bin/env bash
# Submits a night's fuzzing as a job array with a shard in each task, and a job that merges them.
# It prints the ids of the two.
#
# Usage: submit.sh CAMPAIGN SHARDS [FLAGS OF lockstep fuzz...]
#
# Every node must see CAMPAIGN and this checkout. The variables of ../nightly.sh apply, and so do
# sbatch's own, such as SBATCH_PARTITION and SBATCH_TIMELIMIT. CPUS is the cores for each shard.
set -euo pipefail

if [[ $# -lt 2 || ! $2 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: submit.sh CAMPAIGN SHARDS [FLAGS OF lockstep fuzz...]" >&2
  exit 2
fi
campaign=$(realpath -m "$1")
count=$2
shift 2

# Slurm runs a copy of each script, which cannot tell where it came from.
LOCKSTEP_CI=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
export LOCKSTEP_CI LOCKSTEP=${LOCKSTEP:-$LOCKSTEP_CI/../build/bin/lockstep}

mkdir -p "$campaign/shards" "$campaign/logs"
logs=${campaign//%/%%}/logs
array=$(sbatch --parsable --array="1-$count" --cpus-per-task="${CPUS:-2}" \
  --output="$logs/%A-shard-%a.log" "$LOCKSTEP_CI/slurm/shard.sh" "$campaign" "$count" "$@")
array=${array%%;*}
# A shard that was killed still has findings, so the merge runs however the tasks end.
merge=$(sbatch --parsable --dependency="afterany:$array" --output="$logs/$array-merge.log" \
  "$LOCKSTEP_CI/slurm/merge.sh" "$campaign" "$array")
echo "$array ${merge%%;*}"
