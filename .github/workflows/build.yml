# Builds the self-contained app. This workflow has never been run: docs/install.md says what has been tried.
name: Build the app

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux that isn't being retired, since a build runs only where the C library is at least as new.
          - { os: ubuntu-24.04, program: gm-companion }
          - { os: windows-latest, program: gm-companion.exe }
          # A Mac's build suits only its own kind of processor: Apple silicon, and then Intel.
          - { os: macos-15, program: GM Companion.app/Contents/MacOS/GM Companion }
          - { os: macos-15-intel, program: GM Companion.app/Contents/MacOS/GM Companion }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install ".[build]"
      - if: runner.os == 'Linux'
        run: QT_QPA_PLATFORM=xcb DISPLAY=:0 python packaging/qt_libraries.py window
      - run: python packaging/build.py
      - name: Play a few commands, and print
        run: |
          printf 'add Guy\nhit Guy 3b\nfind Zenda\nprint sheets sheets.pdf\n' |
            "dist/GM Companion/${{ matrix.program }}" run trial.toml --new
          test -s sheets.pdf
      - uses: actions/upload-artifact@v7
        with:
          name: gm-companion-${{ runner.os }}-${{ runner.arch }}
          path: dist/gm-companion-*
          if-no-files-found: error
