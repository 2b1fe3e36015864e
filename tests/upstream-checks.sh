#!/usr/bin/env bash
# Matches the output of Lockstep's passes against the CHECK lines of MLIR's own tests, one function
# at a time. Succeeds only if exactly the functions that docs/lowerings.md lists differ.
#
# Usage: upstream-checks.sh BUILD_DIR UPSTREAM_TESTS_DIR
set -euo pipefail

if [[ $# -ne 2 ]]; then
  echo "usage: $0 BUILD_DIR UPSTREAM_TESTS_DIR" >&2
  exit 2
fi
opt=$1/bin/lockstep-opt
upstream=$2
manual=$(dirname "$0")/../docs/lowerings.md
filecheck=${FILECHECK:-$(PATH=$PATH:/usr/lib/llvm-22/bin command -v FileCheck)}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints "FILE SECTION FUNCTION" for each function of FILE that differs under PASS. Sections are
# the parts between `// -----` lines, counted from 1; names repeat across them.
differing_functions() {
  local file=$1 pass=$2 work=$scratch/$1
  mkdir "$work"
  "$opt" --split-input-file "--$pass" "$upstream/$file" -o "$work/output"

  # Cut the test at each label and the output at each function, into files named SECTION.FUNCTION.
  awk -v work="$work" '
    function start(name, suffix) { close(part); part = work "/" section "." name suffix }
    FNR == 1 { section = 1; part = "" }
    /^\/\/ -----$/ { section++; part = "" }
    NR == FNR && /CHECK-LABEL:/ { name = $NF; sub(/^@/, "", name); start(name, ".check") }
    NR != FNR && match($0, /\.func @[A-Za-z0-9_]+/) {
      start(substr($0, RSTART + 7, RLENGTH - 7), ".out")
    }
    part != "" { print > part }
  ' "$upstream/$file" "$work/output"

  local checks=("$work"/*.check) check name
  for check in "${checks[@]}"; do
    name=$(basename "$check" .check)
    "$filecheck" "$check" --input-file "$work/$name.out" 2>/dev/null ||
      echo "$file ${name%%.*} ${name#*.}"
  done
  echo "$file: checked ${#checks[@]} functions" >&2
}

{
  differing_functions arith-to-spirv.mlir lockstep-arith-to-spirv
  differing_functions bitwise-ops-to-llvm.mlir lockstep-spirv-to-llvm
} >"$scratch/actual"

# The manual's table has rows of the form | `FILE` | SECTION | `FUNCTION` | ... |
tr -d '`' <"$manual" | awk '$2 ~ /\.mlir$/ && $4 ~ /^[0-9]+$/ { print $2, $4, $6 }' \
  >"$scratch/documented"
diff -u --label documented --label actual <(sort "$scratch/documented") <(sort "$scratch/actual")
echo "only the $(wc -l <"$scratch/actual") documented functions differ"

# This test has one function to a section, and none may differ.
reductions=$upstream/vectorize_reduction.mlir
"$opt" --split-input-file --sparse-reinterpret-map --sparsification --cse \
  --lockstep-sparse-vectorize=vl=8 --cse "$reductions" |
  "$filecheck" --check-prefix=CHECK-ON "$reductions"
echo "vectorize_reduction.mlir: every CHECK-ON line matches"
