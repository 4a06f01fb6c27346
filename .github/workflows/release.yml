# For a tag such as v1.2.0: attaches the app and the command to a release, once the tests have passed.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  app:
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: cargo xtask dist && mv dist.zip wallchart-app.zip
      - uses: actions/upload-artifact@v4
        with:
          name: app
          path: |
            Wallchart.html
            wallchart-app.zip

  command:
    needs: test
    strategy:
      matrix:
        include:
          - { name: windows, runner: windows-latest }
          - { name: macos-apple-silicon, runner: macos-latest }
          - { name: macos-intel, runner: macos-15-intel }
          # An older system, so that the command also runs on older ones.
          - { name: linux, runner: ubuntu-22.04 }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: wallchart-command-${{ matrix.name }}
    steps:
      # The tests compare files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      # This tests the very program that is packed.
      - run: cargo test --locked --release --package wallchart
      - if: runner.os == 'Windows'
        run: 7z a "$NAME.zip" ./target/release/wallchart.exe LICENSE
      - if: runner.os != 'Windows'
        run: tar -czf "$NAME.tar.gz" LICENSE -C target/release wallchart
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: wallchart-command-*

  publish:
    needs: [app, command]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
