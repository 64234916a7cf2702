# A GitHub workflow that grades class/ in four shards. It passes actionlint, but has not run on GitHub.
# Replace URL with tilejudge's Git URL, and COMMIT with a full hash.
on: [workflow_dispatch]
env:
  REV: COMMIT
jobs:
  # Fills the cache, so that no other job builds tilejudge.
  install:
    runs-on: ubuntu-24.04
    steps:
      - id: cache
        uses: actions/cache@v5
        with:
          path: ~/.cargo/bin/tilejudge
          key: tilejudge-${{ runner.arch }}-${{ env.REV }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git URL --rev "$REV" tilejudge

  shard:
    needs: install
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        k: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/cache/restore@v5
        with:
          path: ~/.cargo/bin/tilejudge
          key: tilejudge-${{ runner.arch }}-${{ env.REV }}
          fail-on-cache-miss: true
      # The merge decides whether the workflow passes.
      - run: tilejudge grade --submissions class --format json --shard ${{ matrix.k }}/4 || true
      - uses: actions/upload-artifact@v6
        with:
          name: shard-${{ matrix.k }}
          path: reports/report.json

  merge:
    needs: shard
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/cache/restore@v5
        with:
          path: ~/.cargo/bin/tilejudge
          key: tilejudge-${{ runner.arch }}-${{ env.REV }}
          fail-on-cache-miss: true
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
      - run: tilejudge report shard-*/report.json --format html,csv
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: reports
          path: reports
