# A tag such as v0.1.0 makes a draft release: an archive for each platform, and the one-file app.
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
        # The older Ubuntu makes a binary that runs on more distributions.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/set-up
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/archive/*.tar.gz

  publish:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_REPO: ${{ github.repository }}
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Take the one-file app from the archive of the tag's version
        run: |
          name="groundsheet-${GITHUB_REF_NAME#v}-x86_64-unknown-linux-gnu"
          tar -xzf "$name.tar.gz" --strip-components 1 "$name/groundsheet.html"
      - run: sha256sum -- *.tar.gz groundsheet.html > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
