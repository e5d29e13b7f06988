name: Set up
description: Installs Rust and Trunk. `cargo xtask` brings the rest.

runs:
  using: composite
  steps:
    - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      shell: bash
    - uses: Swatinem/rust-cache@v2
    - uses: taiki-e/install-action@v2
      with:
        tool: trunk@0.21
