#!/usr/bin/env bash
# One night's fuzzing, or one shard of it: each engine in turn, and then the report.
#
# Usage: nightly.sh [--from EARLIER] FOLDER [FLAGS OF lockstep fuzz...]
#
# The campaign in FOLDER goes on. With --from, FOLDER first gets what the campaign in EARLIER has,
# if that exists. The exit status is 1 if there is a new finding, and 2 if a step failed.
#
# LOCKSTEP        the program; default: build/bin/lockstep of this checkout
# RANDOM_TIME     how long the random engine runs; default 45m, and 0 leaves it out
# LIBFUZZER_TIME  the same for libFuzzer; default 15m
# KNOWN           a file of known findings, which are not new
set -uo pipefail

lockstep=${LOCKSTEP:-$(dirname "${BASH_SOURCE[0]}")/../build/bin/lockstep}
earlier=
if [[ ${1:-} == --from && $# -ge 2 ]]; then
  earlier=$2
  shift 2
fi
if [[ ${1:--} == -* ]]; then
  echo "usage: nightly.sh [--from EARLIER] FOLDER [FLAGS OF lockstep fuzz...]" >&2
  exit 2
fi
folder=$1
shift
known=()
[[ -z ${KNOWN:-} ]] || known=(--known "$KNOWN")

if [[ -n $earlier && -f $earlier/campaign.json ]]; then
  "$lockstep" report "$earlier" --out "$folder" || exit 2
fi

# Ctrl-C, or a scheduler's signal to the whole job, ends the engine that runs and skips the next.
stopped=false
trap 'stopped=true' INT TERM

worst=0
fuzz() {
  local engine=$1 time=$2
  shift 2
  if [[ $time == 0 ]] || $stopped || ((worst == 2)); then
    return
  fi
  "$lockstep" fuzz --engine "$engine" --time "$time" --out "$folder" --no-apart --fail-on-new \
    "${known[@]}" "$@"
  case $? in
  0) ;;
  1) worst=1 ;;
  *) worst=2 ;;
  esac
}
fuzz random "${RANDOM_TIME:-45m}" "$@"
fuzz libfuzzer "${LIBFUZZER_TIME:-15m}" "$@"

"$lockstep" report "$folder" "${known[@]}" || worst=2
exit "$worst"
