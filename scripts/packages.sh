# shellcheck shell=bash disable=SC2034  # The lists are used by the scripts that source this file.
# The Debian 12 packages that the scripts need, and how they get them.

build_packages=(g++ cmake ninja-build libcli11-dev libfmt-dev libhwy-dev nlohmann-json3-dev
  zlib1g-dev libboost-math-dev libeigen3-dev libsqlite3-dev libcairo2-dev libcpp-httplib-dev pkgconf
  libseccomp-dev libsimdjson-dev libssl-dev libtomlplusplus-dev libutf8proc-dev libzip-dev
  fonts-dejavu-core)
test_packages=(bubblewrap python3-distributed python3-numpy python3-scipy python3-shapely
  libbenchmark-dev libgmock-dev libgtest-dev libopencv-imgproc-dev librapidcheck-dev
  python3-pytest time dpkg-dev file)
# For the tests that start a JVM or make a video, which are skipped without them.
large_test_packages=(default-jdk-headless ffmpeg)
# For the 2022 simulator and the class's players, which only benchmarks run.
class_packages=(python3-opencv python3-numpy python3-scipy python3-shapely python3-sklearn
  python3-sympy python3-pot python3-matplotlib python3-pandas python3-torch python3-tk
  python3-typing-extensions python3-distutils)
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

# Makes .tools/NAME, with the given packages from conda-forge.
install_tools() {
  local prefix=$PWD/.tools/$1
  if [[ -f $prefix/wanted && $(<"$prefix/wanted") == "$*" ]]; then return; fi
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, with which this script gets from conda-forge: ${*:2}" >&2
    return 1
  fi
  rm -rf "$prefix"
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "${@:2}"
  echo "$*" >"$prefix/wanted"
}

# Debian 12 has no scikit-build-core or Gymnasium, and its pybind11 predates numpy 2.
install_python_tools() {
  install_tools python python=3.12 pip pybind11=3.1 scikit-build-core=1.1 numpy=2 shapely \
    gymnasium=1 pytest mypy=1.20
}

# With this, copies of the source under the given folder share their compiled files.
share_compiled_files() {
  install_packages ccache
  export CXX=${CXX:-c++} CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$1
}

build() {
  cmake --preset "$1" --log-level=WARNING >/dev/null
  cmake --build --preset "$1"
}
