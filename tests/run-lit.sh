#!/usr/bin/env bash
# Runs files of the current folder under a lit configuration like MLIR's, and prints the results.
set -euo pipefail

cat >lit.cfg.py <<CONFIG
import os, lit.formats
config.name = "Reproducers"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.environment["PATH"] = os.environ["PATH"]
config.substitutions.append(
    ("%mlir_c_runner_utils", "$(llvm-config --libdir)/libmlir_c_runner_utils.so"))
CONFIG
lit --workers 1 --verbose --order lexical "$@" || true
