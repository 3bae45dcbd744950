# For rattler-build. `scripts/release conda` makes the source archive and builds this.
context:
  version: ${{ env.get("LANDGRAB_VERSION") }}

package:
  name: landgrab
  version: ${{ version }}

source:
  path: ../../dist/landgrab-${{ version }}.tar.gz

build:
  script: $PYTHON -m pip install . --no-deps --no-build-isolation

requirements:
  build:
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake
    - ninja
    - pkg-config
  host:
    - python
    - pip
    - pybind11
    - scikit-build-core
    - cairo
    - cli11
    - cpp-httplib
    - eigen
    - expat
    - fmt
    - fontconfig
    - freetype
    - libarchive
    - libboost-headers
    - libhwy
    - libsqlite
    - libutf8proc
    - nlohmann_json
    - openssl
    - simdjson
    - tomlplusplus
    - xorg-xorgproto
    - zlib
    - if: linux
      then: libseccomp
  run:
    - python
    - numpy >=1.23
    - if: linux
      then: [bubblewrap, libseccomp]

tests:
  - script: python -m pytest -q tests/wheel
    requirements:
      run: [pytest]
    files:
      source: [tests/wheel/, tests/cli/pinned_games.py]

about:
  summary: Referee and workbench for territory-control bot games
  license: MIT
  license_file: LICENSE
