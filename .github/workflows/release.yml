# Tests, builds and smoke-tests every installer. A tag such as v1.2.3 also drafts a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  PIP_CONSTRAINT: installers/pins.txt

defaults:
  run:
    shell: bash

jobs:
  installers:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: windows, runner: windows-2025 }
          - { name: macos-apple-silicon, runner: macos-15 }
          - { name: macos-intel, runner: macos-15-intel }
          # The program runs where the C library is at least as new as the one it was built with.
          - { name: linux, runner: ubuntu-24.04, container: "ubuntu:22.04" }
    env:
      CAN_SIGN: ${{ secrets.MACOS_CERTIFICATE != '' }}
      LANG: ${{ matrix.container && 'C.UTF-8' || 'en_US.UTF-8' }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - name: Install what Python needs
        if: runner.os == 'Linux'
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates libexpat1 libsqlite3-0 libzstd1
          # The host's tool cache holds a Python that needs a newer C library. With an empty one,
          # setup-python fetches the build for this container.
          mkdir /opt/toolcache
          echo AGENT_TOOLSDIRECTORY=/opt/toolcache >>"$GITHUB_ENV"

      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version

      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'from installers.product import VERSION; print(VERSION, end="")')"

      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --version 3.11.0 --yes --no-progress

      - name: Check, test, and build the full installer
        if: runner.os == 'Linux'
        run: .ci/run

      - name: Test
        if: runner.os != 'Linux'
        run: python run.py test

      - name: Unlock the signing credentials
        if: runner.os == 'macOS' && env.CAN_SIGN == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
          APPLE_TEAM: ${{ secrets.APPLE_TEAM }}
        run: installers/macos/credentials.sh >>"$GITHUB_ENV"

      # The smoke test takes chips in Notepad or TextEdit. The macOS runners grant Accessibility to what they start.
      # Intel Macs cannot run the neural model, so they have only the small installer.
      - name: Build the full installer
        if: runner.os != 'Linux' && matrix.name != 'macos-intel'
        run: python -m installers --test

      - name: Build the small installer
        run: python -m installers --small --test

      - uses: actions/upload-artifact@v7
        with:
          name: installers-${{ matrix.name }}
          path: dist/Foreword-*
          compression-level: 0
          if-no-files-found: error

      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: screenshots-${{ matrix.name }}
          path: build/screenshots

  release:
    if: github.ref_type == 'tag'
    needs: installers
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: installers-*
          merge-multiple: true

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum Foreword-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes Foreword-* SHA256SUMS
