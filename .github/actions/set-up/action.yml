name: Set up
description: Node, Rust, and a cache for what build.sh installs.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 24
    - name: Pin Rust, so that a new lint cannot block a release
      shell: bash
      run: |
        rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt,rust-src --target wasm32-unknown-unknown
        rustup default 1.95.0
    - uses: actions/cache@v6
      with:
        path: |
          ~/.cache/motionlab
          ~/.cargo/registry
          target
        key: ${{ github.workflow }}-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'scripts/tools.sh') }}
