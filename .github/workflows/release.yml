# A tag such as v0.1.0 makes a draft release: an archive and a wheel for each platform, and the one-file app.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  archive:
    strategy:
      matrix:
        include:
          # What is built against its glibc, 2.28, runs on nearly any Linux.
          - os: ubuntu-latest
            container: almalinux:8
          - os: macos-latest
          - os: windows-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - if: matrix.container
        run: |
          dnf install --assumeyes gcc gcc-c++ git python3.12 tar
          ln -sf /usr/bin/python3.12 /usr/local/bin/python3
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v6
      - uses: ./.github/actions/set-up
      - run: cargo xtask dist
      - run: cargo xtask wheel
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.os }}
          path: |
            target/archive/*.tar.gz
            target/wheels/*.whl

  publish:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_REPO: ${{ github.repository }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: mv archive/* wheels/* . && rmdir archive wheels
      - name: Take the one-file app from the archive of the tag's version
        run: |
          name="groundsheet-${GITHUB_REF_NAME#v}-x86_64-unknown-linux-gnu"
          tar -xzf "$name.tar.gz" --strip-components 1 "$name/groundsheet.html"
      - run: sha256sum -- *.tar.gz *.whl groundsheet.html > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
