# NOT YET RUN: only actionlint has checked this file. Start it by hand first, which only builds.
# A tag such as v0.2.0 also makes a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2022, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      NAME: lifeloom-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update stable --no-self-update && rustup default stable
      - name: Build the command
        run: cargo install --locked --features gpu --path crates/lifeloom-cli --root "$NAME" --no-track --target-dir target/command
      - name: Try it and pack it
        run: |
          "$NAME/bin/lifeloom" run examples/gun.rle --engine tiles --generations 300 --json | grep '"population":86,'
          "$NAME/bin/lifeloom" census --soups 100 --db trial.db
          cp -R README.md ARCHITECTURE.md LICENSE docs examples "$NAME"
          mkdir dist
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$NAME.zip" "$NAME"; else tar czf "dist/$NAME.tar.gz" "$NAME"; fi
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --locked --out dist
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          python -c 'import lifeloom; assert "xs4_33" in lifeloom.census("life", soups=100, seed=1).counts'
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: dist

  page:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update && rustup default stable
      - run: scripts/page
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: target/page/lifeloom.html

  draft:
    if: github.event_name == 'push'
    needs: [build, sdist, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum lifeloom* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes lifeloom* SHA256SUMS
