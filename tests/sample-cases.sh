#!/usr/bin/env bash
# Runs Lockstep on outside samples: `cases/wrong` must be reported, `cases/right` must be ok, and so
# must everything once Lockstep's own passes stand in for MLIR's.
#
# Usage: sample-cases.sh BUILD_DIR SAMPLES_DIR
set -euo pipefail

lockstep=$1/bin/lockstep
samples=$2
passed=0
failed=0

# expect STATUS ARGUMENTS...: `lockstep check` exits with STATUS and leaves nothing unsupported. Its
# output matches the regular expression in `shows`, if that is set.
expect() {
  local wanted=$1 status=0 output
  shift
  output=$("$lockstep" check "$@" 2>&1) || status=$?
  if [[ $status == "$wanted" && $output != *unsupported* && $output =~ ${shows:-.} ]]; then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
    printf 'FAILED with status %s, not %s: lockstep check %s\n%s\n' "$status" "$wanted" "$*" "$output"
  fi
}

for file in "$samples"/cases/wrong/{arith,spirv,tosa}-*.mlir; do
  expect 1 "$file"
  grep -q '^// lowering: none' "$file" || expect 0 --impl lockstep "$file"
done
for file in "$samples"/cases/right/{arith,sparse,spirv,tosa}-*.mlir; do
  expect 0 "$file"
  expect 0 --impl lockstep "$file"
done
for file in "$samples"/upstream-tests/{arith-to-spirv,bitwise-ops-to-llvm}.mlir; do
  expect 1 "$file"
  expect 0 --impl lockstep "$file"
done
# Whatever is left with our vectorizer must be the sparsifier's own fault.
for file in "$samples"/cases/wrong/sparse-*.mlir; do
  expect 1 "$file"
  scalar=$("$lockstep" check "$file" --pass-pipeline 'sparsifier{enable-runtime-library=false}' 2>&1 || true)
  if [[ $scalar == *error:* ]]; then
    shows='sparsification (emits|crashes)' expect 1 --impl lockstep "$file"
  else
    shows='sparse-vectorization emits' expect 1 "$file"
    expect 0 --impl lockstep "$file"
  fi
done
for implementation in upstream lockstep; do
  shows='14 functions: 14 ok' expect 0 --impl $implementation "$samples/upstream-tests/vectorize_reduction.mlir"
done

echo "samples: $passed passed, $failed failed"
((failed == 0))
