name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    # This image has rustup and Chrome.
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - name: Install Rust and a Devanagari font
        run: |
          rustup toolchain install 1.96 --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
          rustup default 1.96
          sudo apt-get update
          sudo apt-get install --yes fonts-noto-core
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/mancala
            ~/.cargo/registry
            target
          key: ${{ runner.os }}-${{ hashFiles('Cargo.lock', 'xtask/src/setup.rs') }}
          restore-keys: ${{ runner.os }}-
      - run: cargo xtask test
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-results
          path: test-results
