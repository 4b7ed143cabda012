# shellcheck shell=bash
# Installs what the checks need. Only interop/node_modules lands in the checkout.

conda_packages=(
  golangci-lint=2.12.2 goreleaser=2.11.2 actionlint=1.7.12 shellcheck=0.11.0 nodejs=24.16.0
  python=3.11 mcp=1.28.1 mypy=2.3.0 ruff=0.16.9 # for the benchmark's Python peer
)

fail() {
  echo ".ci/run: $*" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_system_packages() {
  local missing=()
  has postgres || compgen -G '/usr/lib/postgresql/*/bin/postgres' >/dev/null || missing+=(postgresql)
  has pgbouncer || [[ -x /usr/sbin/pgbouncer ]] || missing+=(pgbouncer)
  [[ -n ${CHROMIUM:-} ]] || has chromium || has chromium-browser || has google-chrome || missing+=(chromium fonts-dejavu-core)
  ((${#missing[@]})) || return 0

  has apt-get || fail "install these, and run again: ${missing[*]}"
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "${missing[@]}"
}

# The folder is named after the versions, so that a changed pin installs afresh.
install_conda_packages() {
  local folder
  folder=${XDG_CACHE_HOME:-$HOME/.cache}/qauto-mcp-ci/$(cksum <<<"${conda_packages[*]}" | cut -d ' ' -f 1)
  if [[ ! -e $folder/complete ]]; then
    has micromamba || fail "micromamba is not on PATH. Install it, and run again: it fetches ${conda_packages[*]} from conda-forge."
    rm -rf "$folder"
    micromamba create --yes --prefix "$folder" --override-channels --channel conda-forge "${conda_packages[@]}"
    touch "$folder/complete"
  fi
  PATH=$folder/bin:$PATH
}

install_npm_packages() {
  [[ -n ${npm_installed:-} ]] || npm ci --prefix interop --ignore-scripts --no-audit --no-fund
  npm_installed=yes
}

step_tools() {
  has go || fail "Go is not on PATH. Install the version that go.mod names, and run again."
  install_system_packages
  install_conda_packages
}
