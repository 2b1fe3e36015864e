#!/usr/bin/env bash
# Runs a command with standard error joined to standard output, and succeeds only if the command
# exits with the given status.
#
# Usage: exits-with.sh STATUS COMMAND...
wanted=$1
shift
"$@" 2>&1
status=$?
[[ $status == "$wanted" ]] || echo "exit status $status, not $wanted: $*" >&2
[[ $status == "$wanted" ]]
