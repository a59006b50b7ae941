name: benchlint
description: Fail a pull request only for the faults that it adds to benchmark data, and mark them on their lines
inputs:
  paths:
    description: Files or folders to check, one on each line. By default, the config's datasets, else everything
    default: ""
  working-directory:
    description: The folder to run in
    default: .
  since:
    description: The revision to compare with, or "none" to check all the data. By default, the base of the event
    default: ""
  base-policy:
    description: Judge the change by the base's config, schemas and verdicts (true, false, or auto for forks only)
    default: auto
  config:
    description: The config file, if it is not the nearest benchlint.toml
    default: ""
  fail-on:
    description: The least severity that fails the job (error, warning, note or never). By default, the config's
    default: ""
  upload-sarif:
    description: Upload the findings to code scanning (true or false)
    default: "false"
  binary:
    description: A benchlint that is installed already. By default, the action takes its release's, or builds one, and caches it
    default: ""
outputs:
  exit-code:
    description: 0 if the change passed, 1 if it has findings, and 2 if it could not be checked
    value: ${{ steps.check.outputs.exit-code }}
  json:
    description: The path of the JSON report
    value: ${{ steps.check.outputs.json }}
  markdown:
    description: The path of the Markdown report, which fits in a comment
    value: ${{ steps.check.outputs.markdown }}
  sarif:
    description: The path of the SARIF report, which outside a pull request holds all findings
    value: ${{ steps.check.outputs.sarif }}
runs:
  using: composite
  steps:
    - name: Name the binary
      id: binary
      if: inputs.binary == ''
      shell: bash
      # Read in the first step, since later they may name the last action that this one used.
      env:
        ACTION_REF: ${{ github.action_ref }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
      run: '"$GITHUB_ACTION_PATH/binary.sh" name'
    - name: Restore the binary
      id: cache
      if: inputs.binary == ''
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.binary.outputs.folder }}
        key: ${{ steps.binary.outputs.key }}
    - name: Download or build the binary
      if: inputs.binary == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        ACTION_REF: ${{ steps.binary.outputs.ref }}
        ACTION_REPOSITORY: ${{ steps.binary.outputs.repository }}
      run: '"$GITHUB_ACTION_PATH/binary.sh" fill'
    # Saved now, since the cache's own last step is skipped when the gate fails the job.
    - name: Save the binary
      if: inputs.binary == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.binary.outputs.folder }}
        key: ${{ steps.binary.outputs.key }}
    - name: Check the change
      id: check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BENCHLINT: ${{ inputs.binary || format('{0}/bin/benchlint', steps.binary.outputs.folder) }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_BASE_POLICY: ${{ inputs.base-policy }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        IS_FORK: ${{ github.event.pull_request != null && github.event.pull_request.head.repo.full_name != github.repository }}
        BASE_COMMIT: ${{ github.event.merge_group.base_sha || (github.event_name == 'push' && github.event.before) || '' }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: '"$GITHUB_ACTION_PATH/check.sh"'
    - name: Upload the findings
      if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.check.outputs.may-upload == 'true' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.sarif }}
        category: benchlint
