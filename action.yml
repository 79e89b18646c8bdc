name: scalesafe
description: Run safety contracts against a Kubernetes autoscaler or machine controller. Needs Node on PATH.
branding:
  icon: shield
  color: blue

inputs:
  contracts:
    description: Suites, contracts, files or folders, one a line. By default, every bundled suite.
  controller:
    description: A preset or a Controller file. By default, the bundled reference.
  binary:
    description: The controller's executable.
  baseline:
    description: The file of known failures.
  shard:
    description: The part to run, as i/n.
  args:
    description: Further arguments of `scalesafe run`, one a line, such as --repeat=3. No shell reads them.
  out:
    description: The folder for reports, journals and logs.
    default: scalesafe-out
  artifact:
    description: The name under which to upload that folder. Give each job of a matrix its own. Empty uploads nothing.
    default: scalesafe-report

outputs:
  exit-code:
    description: 0 passed, 1 failed, 2 bad usage, 3 no verdict.
    value: ${{ steps.run.outputs.exit-code }}

runs:
  using: composite
  steps:
    - name: Build scalesafe
      shell: bash
      env:
        ACTION_PATH: ${{ github.action_path }}
      run: |
        cd "$ACTION_PATH"
        npm run --silent deps
        npm run --silent build

    - name: Run the contracts
      id: run
      shell: bash
      env:
        ACTION_PATH: ${{ github.action_path }}
        INPUT_CONTRACTS: ${{ inputs.contracts }}
        INPUT_CONTROLLER: ${{ inputs.controller }}
        INPUT_BINARY: ${{ inputs.binary }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_OUT: ${{ inputs.out }}
      run: |
        words=(run)
        add_flag() { if [ -n "$2" ]; then words+=("--$1=$2"); fi; }
        add_lines() { while read -r line; do if [ -n "$line" ]; then words+=("$line"); fi; done <<< "${1//$'\r'/}"; }
        add_flag controller "$INPUT_CONTROLLER"
        add_flag binary "$INPUT_BINARY"
        add_flag baseline "$INPUT_BASELINE"
        add_flag shard "$INPUT_SHARD"
        add_flag out "$INPUT_OUT"
        add_lines "$INPUT_ARGS"
        words+=(--)
        add_lines "$INPUT_CONTRACTS"
        code=0
        node "$ACTION_PATH/dist/harness/cli/main.js" "${words[@]}" || code=$?
        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        exit "$code"

    - name: Upload the reports
      if: ${{ !cancelled() && steps.run.outcome != 'skipped' && inputs.artifact != '' && inputs.out != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact }}
        path: ${{ inputs.out }}
