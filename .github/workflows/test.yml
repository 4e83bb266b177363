name: test
on: [push, pull_request]

jobs:
  everything:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # Debian, whose Chromium is a plain package
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  # The rules, the table and the server. The sound card and browser tests need Linux.
  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: pip install . pytest pytest-timeout hypothesis hatchling
      - run: narrator simulate werewolf --games 20
      - run: pytest tests/games tests/conformance tests/table -m "not crash"
