# The compilers and libraries from conda-forge, for a machine without root. See docs/platforms.md.
name: sylver
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake>=3.21
  - ninja
  - pkg-config
  - tbb-devel
  - libboost-devel
  - fmt
  - spdlog>=1.14
  - xxhash
  - zstd
  - sqlite
  - libiconv
  - tomlplusplus
  - nlohmann_json
  - doctest
  - graphviz
  - librsvg
  # These are for the Python module.
  - python
  - pip
  - pybind11
  - scikit-build-core
  - numpy
