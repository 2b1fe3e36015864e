#!/usr/bin/env bash
#SBATCH --job-name=lockstep-merge
# Merges the shards of one job array into the campaign, writes its report, and deletes them.
#
# Usage: merge.sh CAMPAIGN ARRAY-JOB-ID
set -euo pipefail
shopt -s nullglob

campaign=$1
shards=()
for manifest in "$campaign/shards/$2"-*/campaign.json; do
  shards+=("$(dirname "$manifest")")
done
if ((${#shards[@]} == 0)); then
  echo "no shard of job $2 got as far as starting; see $campaign/logs" >&2
  exit 2
fi
# Each shard has a pruned copy of the corpus. Merging into the old one would undo the pruning.
for shard in "${shards[@]}"; do
  [[ ! -f $shard/index.html || ! -d $shard/corpus ]] || rm -rf "$campaign/corpus"
done
"$LOCKSTEP" report "$campaign" "${shards[@]}" --out "$campaign" ${KNOWN:+--known "$KNOWN"}
rm -r "${shards[@]}"
