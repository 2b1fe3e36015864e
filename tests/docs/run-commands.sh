#!/usr/bin/env bash
# Runs each command in the `sh` blocks of some Markdown pages, in order. Each page gets its own copy
# of the folder START. A command that matches a pattern in the file NOT_RUN is left out.
#
# Usage: run-commands.sh START NOT_RUN PAGE...
set -euo pipefail

start=$1
mapfile -t patterns < <(sed -n 's/ *# .*//p' "$2")
shift 2
declare -A matched
failures=0
# These commands exit with 1 when they find a fault of MLIR.
finders='(lockstep|dev run) (check|sweep|conform)|nightly\.sh'

# Prints each command on one line, after the number of its last line.
commands_of() {
  awk '/^ *```/ { inside = $1 == "```sh"; next }
       inside && sub(/\\$/, "") { text = text $0; next }
       inside && NF { print FNR, text $0; text = "" }' "$1"
}

is_listed() {
  local pattern
  for pattern in "${patterns[@]}"; do
    # shellcheck disable=SC2053 # The pattern is a glob.
    if [[ $1 == $pattern ]]; then
      matched[$pattern]=1
      return 0
    fi
  done
  return 1
}

for page in "$@"; do
  folder=$(basename "$page" .md)
  cp -a "$start" "$folder"
  while read -r line command; do
    if is_listed "$command"; then
      echo "not run: $page:$line: $command"
      continue
    fi
    status=0
    (cd "$folder" && PATH=$PWD/build/bin:$PWD:$PATH sh -c "$command") </dev/null >output 2>&1 ||
      status=$?
    if ((status == 0)) || [[ $status == 1 && $command =~ $finders ]]; then
      echo "ran: $page:$line: $command"
    else
      echo "exit status $status: $page:$line: $command"
      tail output
      ((++failures))
    fi
  done < <(commands_of "$page")
done

for pattern in "${patterns[@]}"; do
  if [[ -z ${matched[$pattern]:-} ]]; then
    echo "no page has this command any more: $pattern"
    ((++failures))
  fi
done
((failures == 0))
