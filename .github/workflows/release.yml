# Publishes a release for each tag such as v1.2.3. See docs/contributors/releases.md.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  games:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: .ci/release check "$GITHUB_REF_NAME" "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - run: rustup update --no-self-update stable
      - run: .ci/release games
      - uses: actions/upload-artifact@v7
        with:
          name: games
          path: dist/release

  program:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: rustup update --no-self-update stable
      - run: .ci/release program ${{ matrix.target }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist/release

  publish:
    needs: [games, program]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          path: dist/release
          merge-multiple: true
      - run: .ci/release checksums
      # A release that was made on GitHub's own page is there already.
      - run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" --clobber dist/release/*
          else
            gh release create "$GITHUB_REF_NAME" --generate-notes --prerelease=${{ contains(github.ref_name, '-') }} dist/release/*
          fi
        env:
          GH_TOKEN: ${{ github.token }}
