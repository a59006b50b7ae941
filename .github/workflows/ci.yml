name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: Tests (${{ matrix.preset }})
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        preset: [release, asan, tsan]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      # The sanitizers of clang 16 cannot place their shadow memory under the runner's wider address randomisation.
      - if: matrix.preset != 'release'
        run: sudo sysctl vm.mmap_rnd_bits=28
      - run: scripts/test "$PRESET"
        env:
          PRESET: ${{ matrix.preset }}

  macos:
    name: macOS
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: brew bundle --file packaging/Brewfile
      - run: cmake --preset release -DBENCHLINT_WERROR=OFF && cmake --build build/release
      - name: Run the suites that need nothing of Linux
        run: |
          for suite in cases command_line change_git verdicts language_server released; do
            python3 "tests/end_to_end/test_$suite.py"
          done

  wheel:
    name: Wheel
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: scripts/wheel --unoptimised

  lint:
    name: Linters
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: scripts/lint
