# Pushing a tag such as v0.1.0 publishes that version. A run started by hand builds and tries everything, and
# publishes nothing. docs/releasing.md lists what the repository needs first.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Check that the tag names the version in Cargo.toml
        if: github.event_name == 'push'
        run: test "$GITHUB_REF_NAME" = "v$(cargo metadata --no-deps --format-version 1 | jq -r '.packages[0].version')"
      - run: cargo test --locked
      - run: cargo package --locked
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist/pypi
      - run: node packaging/npm/pack.mjs dist/npm-launcher
      - uses: actions/upload-artifact@v6
        with:
          name: source
          path: dist

  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64, target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { platform: linux-arm64, target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { platform: darwin-x64, target: x86_64-apple-darwin, runner: macos-15-intel }
          - { platform: darwin-arm64, target: aarch64-apple-darwin, runner: macos-15 }
          - { platform: win32-x64, target: x86_64-pc-windows-msvc, runner: windows-2025, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.platform }}
      TARGET: ${{ matrix.target }}
      BINARY: mcp-proctor${{ matrix.suffix }}
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - name: Keep the line endings of the files that the binary embeds
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          target: ${{ matrix.target }}
          manylinux: "2014"
          args: --release --out dist/pypi
      - name: Pack the wheel's binary for npm and for download
        run: |
          # On Linux the build ran in a container, as root.
          if [[ $RUNNER_OS == Linux ]]; then sudo chown -R "$USER" dist; fi
          python -m zipfile --extract dist/pypi/*.whl wheel
          cp wheel/*.data/scripts/"$BINARY" .
          chmod +x "$BINARY"
          node packaging/npm/pack.mjs dist/npm "$PLATFORM" "$BINARY"
          mkdir dist/github
          tar -czf "dist/github/mcp-proctor-$TARGET.tar.gz" "$BINARY" README.md LICENSE-*
      - name: Try the wheel
        run: |
          python -m pip install --no-index dist/pypi/*.whl
          packaging/smoke mcp-proctor
      - name: Try the npm package
        run: |
          node packaging/npm/pack.mjs launcher
          npm install --offline --prefix trial ./launcher/*.tgz ./dist/npm/*.tgz
          packaging/smoke "$PWD/trial/node_modules/.bin/mcp-proctor"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.platform }}
          path: dist

  # One job for each destination, so that one that fails can be repeated alone.
  publish:
    if: github.event_name == 'push'
    needs: [source, binary]
    strategy:
      fail-fast: false
      matrix:
        to: [crates.io, pypi, npm, github]
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - if: matrix.to != 'crates.io'
        uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true

      - if: matrix.to == 'crates.io'
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          cargo publish --locked --no-verify
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}

      - if: matrix.to == 'pypi'
        uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: dist/pypi
          skip-existing: true

      # Trusted publishing needs npm 11.5.1 or later, which Node 24 brings. npm finds the job's OIDC token by itself.
      - if: matrix.to == 'npm'
        uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - if: matrix.to == 'npm'
        name: Publish the binaries, then the launcher that depends on them
        run: |
          for archive in ./dist/npm/*.tgz ./dist/npm-launcher/*.tgz; do
            release=$(tar -xOzf "$archive" package/package.json | jq -r '.name + "@" + .version')
            if [[ -z $(npm view "$release" version 2>/dev/null) ]]; then npm publish "$archive"; fi
          done

      - if: matrix.to == 'github'
        run: |
          (cd dist/github && sha256sum -- *.tar.gz >SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/github/*
        env:
          GH_TOKEN: ${{ github.token }}
