#!/usr/bin/env bash
# Stands for `lockstep` in the manual's commands, and runs $REAL_LOCKSTEP on a small budget: it
# drops --time and --programs, and adds the flags below.
set -euo pipefail

arguments=()
while (($#)); do
  case $1 in
  --time | --programs) shift 2 ;;
  *) arguments+=("$1") && shift ;;
  esac
done

few_ops=(--lowering tosa-to-linalg --ops 'tosa.add,arith.addi,spirv.IAdd')
case ${arguments[0]:-} in
fuzz | gen) arguments+=(--programs 40 --seed 1) ;;
sweep) arguments+=("${few_ops[@]}") ;;
gate) arguments+=("${few_ops[@]}" --programs 10 --backend interp) ;;
conform) arguments+=(--subject lowerings) ;;
esac
exec "$REAL_LOCKSTEP" "${arguments[@]}"
