# Copy this to .github/workflows/. It fails a change that has a finding that is not known.
name: Lockstep gate

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: lockstep-gate-${{ github.ref }}
  cancel-in-progress: true

env:
  CCACHE_DIR: /tmp/ccache

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        impl: [upstream, lockstep]
    permissions:
      actions: read
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: lockstep-ccache-${{ github.sha }}
          restore-keys: lockstep-ccache-
      - name: Build
        run: ./dev run doctor
      - name: Gate
        run: >-
          build/bin/lockstep gate --impl ${{ matrix.impl }}
          --out gate --junit gate/junit.xml --sarif gate/results.sarif
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: gate-${{ matrix.impl }}
          path: gate
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('gate/results.sarif') != '' }}
        # Not every repository has code scanning.
        continue-on-error: true
        with:
          sarif_file: gate/results.sarif
          category: lockstep-${{ matrix.impl }}
