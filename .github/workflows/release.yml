name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          rustup update stable
          rustup target add "$TARGET"
          cargo build --locked --release --target "$TARGET"
      - name: Pack and run a jar
        run: |
          mkdir -p dist hello
          cp "target/$TARGET/release/bootpack$([[ $RUNNER_OS == Windows ]] && echo .exe)" dist/
          dist/bootpack build --classes loader-classes/launcher/classes --layout flat -o hello/flat.jar
          openssl dgst -sha256 -r hello/flat.jar | cut -c1-64 >"$TARGET.hash"
          echo 'public class Hi { public static void main(String[] a) { System.out.print("hi"); } }' >hello/Hi.java
          javac -d hello/classes hello/Hi.java
          dist/bootpack build --classes hello/classes --classpath hello/flat.jar -o hello/app.jar
          [[ $(java -jar hello/app.jar) == hi ]]
      - name: Archive
        run: |
          cp LICENSE README.md dist/
          tar -czf "bootpack-$TARGET.tar.gz" -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: |
            bootpack-*.tar.gz
            *.hash

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Check that every platform wrote the same bytes
        run: '[[ $(cat ./*.hash | tr -d "\r" | sort -u | wc -l) -eq 1 ]]'
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum bootpack-*.tar.gz >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --generate-notes bootpack-*.tar.gz SHA256SUMS
