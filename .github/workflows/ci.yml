name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      - uses: actions/setup-python@ece7cb06caefa5fff74198d8649806c4678c61a1 # v6.3.0
        with:
          python-version: ${{ matrix.python }}
      # Ubuntu's AppArmor otherwise keeps the image's chromium from starting its sandbox, and skips the test that unshares.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1

      - name: Check the project's own docs
        uses: ./

      - name: Serve the clean example on the runner
        run: |
          python3 -m http.server 8000 --directory examples/clean >/dev/null 2>&1 &
          curl --silent --fail --retry 10 --retry-connrefused --retry-delay 1 --output /dev/null localhost:8000
      - name: Crawl it from the container
        id: clean
        uses: ./
        with:
          targets: http://localhost:8000/

      - name: Check the broken example
        id: broken
        continue-on-error: true
        uses: ./
        with:
          targets: examples/broken
          output: |
            reports/broken.json
            ${{ github.workspace }}/reports/broken.html
            ${{ runner.temp }}/broken.sarif

      - name: Assert the outcomes
        env:
          CLEAN: ${{ steps.clean.outputs.exit-code }} ${{ steps.clean.outputs.errors }} ${{ steps.clean.outputs.pages }}
          BROKEN: ${{ steps.broken.outcome }} ${{ steps.broken.outputs.exit-code }} ${{ steps.broken.outputs.errors }}
          REPORT: ${{ steps.broken.outputs.report }}
        run: |
          test "$CLEAN" = "0 0 2"
          test "$BROKEN" = "failure 1 3"
          test -w "$REPORT"
          test -s reports/broken.html
          test -s "$RUNNER_TEMP/broken.sarif"
          test "$(jq .summary.errors "$REPORT")" = 3
