name: test
on: [push, pull_request]

jobs:
  everything:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian, whose Chromium is a plain package
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2 # for Windows' Python
      - run: bash .ci/run

  # The README's test command. The slow tests need Linux.
  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python scripts/test
