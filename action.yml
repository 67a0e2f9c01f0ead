name: mcp-proctor
description: Test an MCP client against the specification, with annotations and a job summary.
branding:
  icon: check-square
  color: green

inputs:
  adapter:
    description: The command that starts the client's adapter, such as `node adapter.mjs`. Quotes group words; nothing is expanded.
    default: ""
  snapshots:
    description: The folder of snapshots to compare with.
    default: ""
  baseline:
    description: The file of known findings.
    default: ""
  strict:
    description: Whether warnings fail too, `true` or `false`.
    default: "false"
  args:
    description: More options for `mcp-proctor run`, such as `--case 'roots/*' --html report.html`. Split like `adapter`.
    default: ""
  version:
    description: The version to install from PyPI. By default the `mcp-proctor` on PATH, or else the latest.
    default: ""
  working-directory:
    description: Where to run.
    default: .

runs:
  using: composite
  steps:
    - name: Install mcp-proctor
      shell: bash
      env:
        INPUT_VERSION: ${{ inputs.version }}
      run: |
        if [[ -z $INPUT_VERSION ]] && command -v mcp-proctor; then exit 0; fi
        venv=$(mktemp -d "$RUNNER_TEMP/mcp-proctor.XXXXXX")
        if [[ $RUNNER_OS == Windows ]]; then python=python bin=$venv/Scripts; else python=python3 bin=$venv/bin; fi
        "$python" -m venv "$venv"
        "$bin/python" -m pip install --quiet --only-binary :all: "mcp-proctor${INPUT_VERSION:+==$INPUT_VERSION}"
        # Only the binary goes on PATH, so that the environment's Python does not shadow the adapter's.
        mkdir "$venv/tool"
        cp "$bin"/mcp-proctor* "$venv/tool"
        echo "$venv/tool" >>"$GITHUB_PATH"

    - name: Run mcp-proctor
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_ADAPTER: ${{ inputs.adapter }}
        INPUT_SNAPSHOTS: ${{ inputs.snapshots }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        scratch=$(mktemp -d "$RUNNER_TEMP/mcp-proctor.XXXXXX")
        args=(run --markdown "$scratch/summary.md")

        # xargs reads quotes as a shell does, but expands and runs nothing.
        add_words() {
          if [[ $1 != *[![:space:]]* ]]; then return; fi
          xargs printf '%s\0' <<<"$1" >"$scratch/words"
          while IFS= read -r -d '' word; do args+=("$word"); done <"$scratch/words"
        }

        if [[ -n $INPUT_SNAPSHOTS ]]; then args+=("--snapshots=$INPUT_SNAPSHOTS"); fi
        if [[ -n $INPUT_BASELINE ]]; then args+=("--baseline=$INPUT_BASELINE"); fi
        case $INPUT_STRICT in
          true | True | TRUE) args+=(--strict) ;;
          false | False | FALSE | "") ;;
          *) echo "::error::The input strict must be true or false."; exit 2 ;;
        esac
        add_words "$INPUT_ARGS"
        if [[ -n $INPUT_ADAPTER ]]; then args+=(--); fi
        add_words "$INPUT_ADAPTER"

        status=0
        mcp-proctor "${args[@]}" || status=$?
        if [[ -f $scratch/summary.md ]]; then cat "$scratch/summary.md" >>"$GITHUB_STEP_SUMMARY"; fi
        exit "$status"
