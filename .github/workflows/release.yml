name: Release files
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, entries: gcc libc++ arm release }
          - { runner: ubuntu-24.04-arm, entries: gcc release }
    runs-on: ${{ matrix.runner }}
    container:
      image: debian:12
      # The wheel is tested in a root that bubblewrap makes.
      options: --privileged
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/matrix ${{ matrix.entries }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: dist

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      # The scripts need a newer bash than the one that macOS has.
      - run: brew install bash
      - run: scripts/release
        env:
          MACOSX_DEPLOYMENT_TARGET: "14.0"
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist
