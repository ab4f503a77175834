name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # Every check, with Golly, Octave, Free Pascal and the browsers from Debian.
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container:
      image: node:22-bookworm
      options: --privileged # bubblewrap makes namespaces of its own
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update -qq && apt-get install -y -qq python3-venv
      - run: .ci/run

  # The tests of `make test`. Those that need one of Debian's programs are skipped.
  others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - run: git config --global core.autocrlf false # some samples are compared byte for byte
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install --editable ".[dev]"
      - run: python -m pytest -q -n auto --dist worksteal -m "not slow"
