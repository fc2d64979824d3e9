name: Test and publish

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
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          cache: npm
      - name: Install Rust and fonts for Hindi and Tamil
        run: |
          rustup toolchain install 1.96 --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
          rustup default 1.96
          sudo apt-get update
          sudo apt-get install --yes fonts-noto-core
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cargo/registry
            target
          key: ${{ runner.os }}-${{ hashFiles('Cargo.lock') }}
          restore-keys: ${{ runner.os }}-
      - run: cargo xtask test
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: test-results
          path: test-results
      - uses: actions/upload-artifact@v7
        with:
          name: package
          path: target/package/*.tar.gz

  # Cloudflare's own builds have no Rust, so they deploy from the branch that this writes.
  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: package
      - name: Update the deploy branch
        run: |
          mkdir package
          tar -xzf mancala-*.tar.gz -C package --strip-components 1
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          xtask/package/publish.sh package
      - name: Release the archive
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release create "build-$GITHUB_RUN_NUMBER.$GITHUB_RUN_ATTEMPT" mancala-*.tar.gz --target "$GITHUB_SHA" --notes 'Runs and deploys with wrangler alone.'
