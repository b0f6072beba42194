# Runs every check on all three systems, with the phone's page in a real browser. This workflow has never been run.
name: Check

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        # The oldest that we claim, and the newest that we have tried.
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Keep British time, for the tests of the nights when the clocks change
        if: runner.os == 'Windows'
        run: tzutil /s "GMT Standard Time"
      - run: python packaging/check.py
