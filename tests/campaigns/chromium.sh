#!/usr/bin/env bash
# Prints the document that headless Chromium makes of a page.
#
# Usage: chromium.sh PAGE
set -euo pipefail

flags=(--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update
  --disable-sync --disable-quic "--user-data-dir=$PWD/chromium")
# Chromium does not start as root with its sandbox on.
((EUID != 0)) || flags+=(--no-sandbox)
HOME=$PWD chromium "${flags[@]}" --dump-dom "file://$(realpath "$1")" 2>chromium.log
