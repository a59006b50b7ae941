#!/usr/bin/env bash
# binary.sh name: gives the cache's key and folder as step outputs.
# binary.sh build: builds the action's own copy of the source into that folder, with the libraries that it needs.
set -euo pipefail

source=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
folder=$RUNNER_TEMP/benchlint

case ${1:-} in
  name)
    # By content: the ref that a workflow names may be a branch, which moves.
    digest=$(
      cd "$source"
      {
        cat /etc/os-release
        find CMakeLists.txt CMakePresets.json cmake lint rules schemas -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum
      } | sha256sum
    )
    printf 'key=benchlint-%s-%s\nfolder=%s\n' "$(uname -m)" "${digest%% *}" "$folder" >>"$GITHUB_OUTPUT"
    ;;
  build)
    # Without CI set, a newer compiler's new warning does not fail the build.
    env -u CI "$source/scripts/run" --version
    cmake --build "$source/build/release"
    cmake --install "$source/build/release" --prefix "$folder" --strip
    cmake --install "$source/build/release" --prefix "$folder" --component libraries
    ;;
  *)
    echo "usage: binary.sh name|build" >&2
    exit 2
    ;;
esac
