name: Build

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  all-tests:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Let the tests make user namespaces, which Ubuntu restricts
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: rustup default 1.95
      - run: scripts/test

  platform:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - id: jdk25
        uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 25 }
      - id: jdk17
        uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17 }
      - run: rustup default 1.95
      - name: Build
        run: |
          binary=$(scripts/build-release "$TARGET")
          echo "BINARY=$binary" >>"$GITHUB_ENV"
      - name: Run the tests that need only JDKs
        if: runner.os != 'Windows'
        env:
          JDK17_HOME: ${{ steps.jdk17.outputs.path }}
          JDK25_HOME: ${{ steps.jdk25.outputs.path }}
        run: |
          cargo test --locked --target "$TARGET" --test cli -- \
            installation:: file_list:: identity:: layout:: lists:: manifest:: plain_jar:: selection::
      - name: Run the tests that scripts/test-windows runs under Wine
        if: runner.os == 'Windows'
        env:
          JDK17_HOME: ${{ steps.jdk17.outputs.path }}
        run: |
          MAVEN39_HOME=$(mvn --batch-mode --version | tr -d '\r' | sed -n 's/^Maven home: //p')
          export MAVEN39_HOME
          mapfile -t selection < <(grep -v '^\(#\|$\)' tests/windows-selection.txt)
          cargo test --locked --target "$TARGET" --test cli -- "${selection[@]}"
      - name: Run on Alpine, RHEL 8 and Debian 11
        if: runner.os == 'Linux'
        run: |
          for image in alpine redhat/ubi8 debian:11; do
            docker run --rm --volume "$BINARY:/bootpack" --volume "$PWD/tests/released/1:/in:ro" --workdir /in \
              "$image" /bootpack build --config /dev/null --classes classes --classpath lib/greeting-1.0.jar -o /tmp/app.jar
          done
      - name: Write every kind of output, and this platform's part of the Maven repository
        run: |
          mkdir -p out/hashes
          scripts/hash-outputs "$BINARY" >"out/hashes/$TARGET"
          "$BINARY" init repository "out/parts/$TARGET/repository"
      - run: scripts/collect-licenses "$TARGET" "out/parts/$TARGET/third-party-licenses"
      - uses: actions/upload-artifact@v4
        with:
          name: platform-${{ matrix.target }}
          path: out

  assemble:
    needs: platform
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: platform-*
          merge-multiple: true
          path: out
      - name: Check that every platform wrote the same bytes
        run: diff --unified=0 --from-file out/hashes/x86_64-unknown-linux-gnu out/hashes/*
      - run: .github/assemble-release.sh out/parts release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release
