#!/usr/bin/env bash
# Kills a campaign at 20 seeded moments. After each, every finding that it ever saved or announced
# must be unchanged, and in the folder's report.
#
# Usage: kill-often.sh FOLDER FLAGS...
set -euo pipefail
shopt -s nullglob

folder=$1
shift
RANDOM=1
: >saved.sha256
for round in {1..20}; do
  lockstep fuzz --out "$folder" --time 1h --jobs 1 "$@" >"round-$round.log" 2>&1 &
  # The first kills come while it opens the folder, and the later ones in the thick of the work.
  sleep "0.$(printf %03d $((RANDOM % (45 * round))))"
  kill -KILL $!
  status=0
  wait $! 2>/dev/null || status=$?
  if ((status != 137)); then
    cat "round-$round.log"
    exit 1
  fi

  [[ ! -s saved.sha256 ]] || sha256sum --check --quiet saved.sha256
  [[ -f $folder/campaign.json ]] || continue
  lockstep report "$folder" --json report.json >/dev/null
  for record in "$folder"/findings/*.json; do
    sha256sum "${record%.json}".{json,mlir,md}
    grep -qF "${record%.json}.mlir" report.json
  done >saved.sha256
  sed -n 's/\.mlir: error: .*/.json/p' "round-$round.log" | xargs -r ls >/dev/null
done
