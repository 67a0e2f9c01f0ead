name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --locked
      - name: Put this build on PATH
        run: cargo build --locked && echo "$PWD/target/debug" >>"$GITHUB_PATH"
      - name: Run the Action on the reference client
        uses: ./
        with:
          strict: true
          args: --reference --html report.html
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report.html
