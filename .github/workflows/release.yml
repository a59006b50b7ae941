name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  packages:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    # The oldest system that the packages are for.
    container: debian:12
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Build and test
        run: env -u CI scripts/test
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$(build/release/benchlint --version)" = "benchlint ${GITHUB_REF_NAME#v}"
      - name: Package
        run: cpack --config build/release/CPackConfig.cmake
      - uses: actions/upload-artifact@v6
        with:
          name: packages-${{ matrix.runner }}
          path: build/release/packages/benchlint*
          if-no-files-found: error

  wheels:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - name: Build and test
        run: scripts/wheel
      - uses: actions/upload-artifact@v6
        with:
          name: wheel-${{ matrix.runner }}
          path: build/wheel/benchlint-*.whl
          if-no-files-found: error

  install:
    needs: packages
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: packages-ubuntu-24.04
      - name: Check a table with each package, on a system that has nothing else
        run: |
          printf 'model,tok/s,ms/token\nAster 8B,58.8,11.3\n' >table.csv
          mkdir archive
          tar -xzf benchlint-*.tar.gz --strip-components=1 -C archive
          archive/bin/benchlint check table.csv | grep unit-mismatch
          apt-get update -qq
          apt-get install -qq -y ./benchlint_*.deb
          benchlint check table.csv | grep unit-mismatch

  conda:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Build through pre-commit's conda hook
        run: |
          pipx install pre-commit
          PATH=$PATH:$CONDA/bin pre-commit try-repo . benchlint-conda

  publish:
    if: github.ref_type == 'tag'
    needs: [install, wheels, conda]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Make the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes benchlint*
