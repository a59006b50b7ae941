# Rules compare records across files, so the names that pre-commit passes only say what to report. A commit that just
# deletes files passes none, and is checked too. See docs/changes.md.
- id: benchlint
  name: benchlint
  description: Check benchmark data with the benchlint on your PATH
  entry: benchlint check --pre-commit
  language: system
  require_serial: true
  always_run: true
  verbose: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"

- id: benchlint-conda
  name: benchlint
  description: Check benchmark data with a benchlint that is built once, in pre-commit's conda environment
  # pre-commit makes the environment inside its clone of this repository.
  entry: sh -c 'exec "$CONDA_PREFIX/../packaging/conda-hook" check --pre-commit "$@"' benchlint
  language: conda
  require_serial: true
  always_run: true
  verbose: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
