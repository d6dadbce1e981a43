# Builds, tests and packs on three systems. A version tag also makes a draft release of the files.
# The work is in xtask/, which `.ci/release` runs on Linux.
name: Release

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
  system:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program built on an older Linux runs on more of them. A container outlasts a runner.
          - runner: ubuntu-latest
            container: ubuntu:22.04
          - runner: windows-latest
          - runner: macos-latest
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - if: matrix.container
        run: apt-get update && apt-get install -y build-essential ca-certificates curl git
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo test --locked
      - run: cargo xtask pack --install
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: packaging/dist

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo xtask pack-web --install
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: packaging/dist

  draft:
    if: github.ref_type == 'tag'
    needs: [system, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
