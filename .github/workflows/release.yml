# On a version tag: builds the release, tries each file on its own system, and only then attaches
# them to a draft release. The logic is in packaging/, which .ci/run runs too.
name: release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: rustup update stable && rustup default stable
      - run: packaging/release.sh "$GITHUB_REF_NAME"
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq llvm
      - run: python3 packaging/check_files.py
      - run: packaging/try_tarball.sh
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
          if-no-files-found: error

  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, compiler: cc }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, compiler: cc }
          - { runner: macos-15, target: aarch64-apple-darwin, compiler: cc }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, compiler: cc }
          # MinGW builds the harness, and CMake builds its game with MSVC.
          - { runner: windows-2025, target: x86_64-pc-windows-gnu, compiler: gcc }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - if: runner.os == 'Windows'
        run: |
          choco install --yes --no-progress pkgconfiglite
          echo C:/ProgramData/chocolatey/bin >>"$GITHUB_PATH"
      - run: packaging/try_archive.sh "${{ matrix.target }}" "${{ matrix.compiler }}"
      - run: packaging/try_wheel.sh

  attach:
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - run: |
          gh release view "$GITHUB_REF_NAME" ||
            gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md."
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
