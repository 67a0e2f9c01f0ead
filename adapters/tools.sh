#!/usr/bin/env bash
# Functions for `run` and the scripts in .ci/ to source.

# The next two keep a copy of the lock file beside what they installed, and do nothing while it is the same.

# npm_install PROJECT
npm_install() {
  cmp -s "$1/package-lock.json" "$1/node_modules/.installed" && return
  (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error)
  cp "$1/package-lock.json" "$1/node_modules/.installed"
}

# pip_install REQUIREMENTS VENV
pip_install() {
  cmp -s "$1" "$2/.installed" && return
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || {
    echo "$0: Python 3.11 or later is needed" >&2
    exit 2
  }
  python3 -m venv --clear "$2"
  "$2/bin/python" -m pip install --quiet --disable-pip-version-check --requirement "$1"
  cp "$1" "$2/.installed"
}

# lint_scripts FILE..., for Node scripts that are not adapters. Call it from the top of the repository.
lint_scripts() {
  local bin=adapters/node_modules/.bin
  npm_install adapters
  "$bin/prettier" --log-level warn --config adapters/package.json --check "$@"
  "$bin/eslint" --max-warnings 0 --config adapters/eslint.config.mjs "$@"
  "$bin/tsc" --noEmit --allowJs --checkJs --strict --skipLibCheck --module nodenext --target es2022 \
    --typeRoots adapters/node_modules/@types --types node "$@"
}
