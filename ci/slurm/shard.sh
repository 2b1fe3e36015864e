#!/usr/bin/env bash
#SBATCH --job-name=lockstep-shard
# One task of the array that submit.sh starts. If Slurm requeues it, it resumes.
#
# Usage: shard.sh CAMPAIGN SHARDS [FLAGS OF lockstep fuzz...]
set -euo pipefail

campaign=$1
count=$2
shift 2
exec "$LOCKSTEP_CI/nightly.sh" --from "$campaign" \
  "$campaign/shards/$SLURM_ARRAY_JOB_ID-$SLURM_ARRAY_TASK_ID" \
  --shard "$SLURM_ARRAY_TASK_ID/$count" --jobs "$SLURM_CPUS_PER_TASK" "$@"
