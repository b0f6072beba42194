# Builds the self-contained app. This workflow has never been run, and the Windows and macOS builds are untried.
name: Build the app

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux on offer, since a build runs only where the C library is at least as new.
          - { os: ubuntu-22.04, program: gm-companion }
          - { os: windows-latest, program: gm-companion.exe }
          - { os: macos-latest, program: GM Companion.app/Contents/MacOS/GM Companion }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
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
      - uses: actions/upload-artifact@v4
        with:
          name: gm-companion-${{ runner.os }}
          path: dist/gm-companion-*
