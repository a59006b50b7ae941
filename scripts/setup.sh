# shellcheck shell=bash
# What the scripts beside this one share: installing what is missing, and building. All of it speaks on standard
# error, so that standard output is benchlint's alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH=$PATH:$root/build/linters/bin

build_packages=(
  g++ cmake ninja-build pkg-config git
  libcli11-dev libcpp-httplib-dev libfast-float-dev libfmt-dev libgumbo-dev libhowardhinnant-date-dev libhwy-dev
  libre2-dev libsimdjson-dev libssl-dev libtomlplusplus-dev liburiparser-dev libutf8proc-dev libxxhash-dev
  libminizip-dev libpugixml-dev libyaml-dev nettle-dev rapidjson-dev zlib1g-dev
)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev python3 python3-jsonschema python3-openpyxl file dpkg-dev)

say() { printf '%s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null; }

# install_packages NAME...: installs the Debian packages that are missing. BENCHLINT_INSTALL=no only names them.
install_packages() {
  if ! has apt-get || ! has dpkg-query; then
    say "This is not Debian or Ubuntu. If the build fails, install your system's equivalents of: $*"
    return
  fi
  local name missing=() as_root=()
  for name; do
    [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$name" 2>/dev/null) == installed* ]] || missing+=("$name")
  done
  ((${#missing[@]} > 0)) || return 0
  if [[ ${BENCHLINT_INSTALL:-} == no ]]; then
    say "Not installing: ${missing[*]}"
    return
  fi
  if ((EUID != 0)); then
    if ! has sudo; then
      say "Packages are missing and there is no sudo. As root, run: apt-get install ${missing[*]}"
      exit 2
    fi
    as_root=(sudo)
  fi
  say "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  # One broken source of another vendor's makes the update fail, and need not stop the install.
  "${apt[@]}" update </dev/null >&2 || true
  if ! "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >/dev/null; then
    say "The install failed. benchlint's packages are in Debian 12, Ubuntu 24.04 and later; see also environment.yml."
    exit 2
  fi
}

# install_node_modules FOLDER: installs the npm packages that its lock file names, unless they are there.
install_node_modules() {
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return
  has npm || install_packages nodejs npm
  if [[ ${BENCHLINT_INSTALL:-} == no ]] || ! has npm; then
    say "Not installing the npm packages of ${1#"$root"/}."
    return
  fi
  say "Installing the npm packages of ${1#"$root"/}."
  (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2)
}

# has_conda_tool NAME: Debian has no ruff, no actionlint and only an old Neovim and pre-commit. They come from conda-forge.
has_conda_tool() {
  if ! has "$1" && has micromamba && [[ ${BENCHLINT_INSTALL:-} != no ]]; then
    say "Installing ruff, mypy, actionlint, Neovim and pre-commit into build/linters."
    rm -rf "$root/build/linters"
    micromamba create --quiet --yes --prefix "$root/build/linters" --override-channels --channel conda-forge \
      ruff=0.16 mypy=2.3 actionlint=1.7 nvim=0.12 pre-commit=4 >&2
  fi
  has "$1" && return
  say "Skipped $1: install it, or micromamba."
  [[ -z ${CI:-} ]] || exit 1
  return 1
}

# configure PRESET [OPTION...]. A newer compiler's new warning fails CI, and never a user's build.
configure() {
  local log strict=OFF
  [[ -n ${CI:-} ]] && strict=ON
  if ! log=$(cd "$root" && cmake --preset "$@" -DBENCHLINT_WERROR=$strict 2>&1); then
    say "$log"
    exit 2
  fi
}

# build PRESET TARGET: silent when there is nothing to do.
build() {
  cmake --build "$root/build/$1" --target "$2" </dev/null |
    sed -u -E '/^ninja: no work to do|Re-checking globbed directories/d' >&2 || exit 2
}

# configure_with_tests PRESET
configure_with_tests() {
  install_packages "${build_packages[@]}" "${test_packages[@]}"
  # The python3 on PATH may be a private one that does not see the system's packages.
  local python
  for python in "$(command -v python3)" /usr/bin/python3; do
    "$python" -c 'import jsonschema, openpyxl, tomllib' 2>/dev/null && break
  done
  configure "$1" -DBENCHLINT_TESTS=ON -DBENCHLINT_PYTHON="$python"
}
