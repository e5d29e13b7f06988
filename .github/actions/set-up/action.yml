name: Set up
description: Installs Rust and Trunk. `cargo xtask` brings the rest.

runs:
  using: composite
  steps:
    - uses: dtolnay/rust-toolchain@stable
    - uses: Swatinem/rust-cache@v2
    - uses: taiki-e/install-action@v2
      with:
        tool: trunk@0.21
