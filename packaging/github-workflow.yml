# Copy this to .github/workflows/benchlint.yml, and replace OWNER/benchlint with where benchlint is hosted.
# In place of main, name a commit to keep to one version, or a release's tag to take its archive.
name: benchlint

on:
  pull_request:
  merge_group:
  # A binary that is cached here serves every pull request.
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  benchlint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/benchlint/.github/actions/benchlint@main
