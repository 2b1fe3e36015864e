# Copy this to .github/workflows/. Each night, shards go on from the last night's campaign, with its
# findings and its corpus. A shard fails if it has a new finding; the report is on the run's page.
name: Lockstep nightly

on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: lockstep-nightly

env:
  CCACHE_DIR: /tmp/ccache
  RANDOM_TIME: 45m
  LIBFUZZER_TIME: 15m

jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: lockstep-ccache-${{ github.sha }}
          restore-keys: lockstep-ccache-
      - name: Build
        run: ./dev run doctor
      - name: Restore the campaign
        uses: actions/cache/restore@v4
        with:
          path: campaign
          key: lockstep-campaign-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: lockstep-campaign-
      - name: Fuzz
        run: ci/nightly.sh campaign --shard ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v4
        if: ${{ always() }}
        with:
          name: shard-${{ matrix.shard }}
          path: campaign
          overwrite: true
          retention-days: 7

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: lockstep-ccache-${{ github.sha }}
          restore-keys: lockstep-ccache-
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - name: Merge
        run: |
          ./dev run report shards/* --out campaign
          cat campaign/summary.md >> "$GITHUB_STEP_SUMMARY"
      - name: Save the campaign
        uses: actions/cache/save@v4
        with:
          path: campaign
          key: lockstep-campaign-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        with:
          name: campaign
          path: campaign
          overwrite: true
