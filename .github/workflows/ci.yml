name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    # Twice a week, as GitHub drops a cache that is not used for seven days.
    - cron: "17 3 * * 1,4"

permissions:
  contents: read

jobs:
  test:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-24.04
    # .ci/install takes Debian's packages. In a container, only the sandbox without user namespaces is tested.
    container: rust:1-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - name: Lint, test and grade cases/
        run: .ci/run
      - name: Add the report to the job summary
        if: ${{ !cancelled() && hashFiles('reports/summary.md') != '' }}
        run: cat reports/summary.md >> "$GITHUB_STEP_SUMMARY"

  fuzz:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      # A cache cannot be changed, so each run saves a new one and starts from the latest.
      - uses: actions/cache@v5
        with:
          path: fuzz/corpus
          key: fuzz-corpus-${{ github.run_id }}
          restore-keys: fuzz-corpus-
      - run: cargo install --locked cargo-fuzz
      - run: fuzz/run 120
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: fuzz-artifacts
          path: fuzz/artifacts
