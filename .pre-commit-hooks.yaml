# Rules compare records across files, so each hook runs once and asks git what is staged. See docs/changes.md.
- id: benchlint
  name: benchlint
  description: Check staged benchmark data with the benchlint on your PATH
  entry: benchlint check --staged
  language: system
  pass_filenames: false
  always_run: true
  verbose: true

- id: benchlint-conda
  name: benchlint
  description: Check staged benchmark data with a benchlint that is built once, in pre-commit's conda environment
  # pre-commit makes the environment inside its clone of this repository.
  entry: sh -c 'exec "$CONDA_PREFIX/../packaging/conda-hook" check --staged "$@"' benchlint
  language: conda
  pass_filenames: false
  always_run: true
  verbose: true
