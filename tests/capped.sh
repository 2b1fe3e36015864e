#!/usr/bin/env bash
# As exits-with.sh, with 1 GiB of data and 5 CPU seconds for each process. CAP_MIB and CAP_SECONDS
# give other caps.
#
# Usage: capped.sh STATUS COMMAND...
ulimit -t "${CAP_SECONDS:-5}"
# A sanitizer maps terabytes before the program starts.
grep -q __asan_init "$(command -v "$2")" || ulimit -d $((${CAP_MIB:-1024} * 1024))
exec exits-with.sh "$@"
