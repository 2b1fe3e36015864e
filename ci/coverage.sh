#!/usr/bin/env bash
# Prints the share of the lines in lowerings/ that a campaign on Lockstep's own passes reaches.
#
# Usage: coverage.sh [FLAGS OF lockstep fuzz...]
#
# BUILD names a build with LOCKSTEP_COVERAGE; without it, this makes the `coverage` preset. Each
# line's count is written to coverage.txt in the build's folder.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
build=${BUILD:-$root/build-coverage}
if [[ -z ${BUILD:-} ]]; then
  cmake -S "$root" --preset coverage
  cmake --build "$build" --target lockstep
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

LLVM_PROFILE_FILE=$work/counts%c.profraw "$build/bin/lockstep" fuzz --impl lockstep --out "$work/campaign" "$@"
llvm-profdata-22 merge "$work/counts.profraw" -o "$work/profile"
llvm-cov-22 show "$build/bin/lockstep" -instr-profile "$work/profile" "$root/lowerings" >"$build/coverage.txt"
llvm-cov-22 report "$build/bin/lockstep" -instr-profile "$work/profile" --show-region-summary=false \
  --show-branch-summary=false "$root/lowerings"
