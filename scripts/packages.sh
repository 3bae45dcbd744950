# shellcheck shell=bash disable=SC2034  # The lists are used by the scripts that source this file.
# The Debian 12 packages that the scripts need, and how they get them.

build_packages=(g++ cmake ninja-build libcli11-dev libfmt-dev libhwy-dev nlohmann-json3-dev
  zlib1g-dev libboost-math-dev libeigen3-dev libsqlite3-dev libcairo2-dev libcpp-httplib-dev pkgconf
  fonts-dejavu-core)
test_packages=(bubblewrap python3-distributed python3-numpy python3-scipy python3-shapely
  libbenchmark-dev libgmock-dev libgtest-dev libopencv-imgproc-dev librapidcheck-dev
  python3-pytest time)
# For the tests that start a JVM or make a video, which are skipped without them.
large_test_packages=(default-jdk-headless ffmpeg)
lint_packages=(clang-format git mypy shellcheck)

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# Installs those of the given packages that are missing. Elsewhere than on Debian 12 it can only
# list them.
install_packages() {
  if ! is_debian_12; then
    echo "This is not Debian 12, so nothing is installed for you. If a step below fails," >&2
    echo "install your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Ask an administrator to run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

build() {
  cmake --preset "$1" --log-level=WARNING >/dev/null
  cmake --build --preset "$1"
}
