# Copy this to .pre-commit-config.yaml, and give the wheel's address or its absolute path. pre-commit installs it once.
repos:
  - repo: local
    hooks:
      - id: benchlint
        name: benchlint
        language: python
        additional_dependencies: [https://example.org/benchlint-0.1.0-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl]
        entry: benchlint check --pre-commit
        require_serial: true
        always_run: true
        verbose: true
        stages: [pre-commit, manual]
        minimum_pre_commit_version: "3.2.0"
