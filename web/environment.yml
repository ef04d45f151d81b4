# The tools that build the page. ./run web installs them in build-web-tools/.
name: sylver-web
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - nodejs>=24
  # Only the headers of these are used. Debian 12's Boost does not compile with Emscripten's clang.
  - fmt
  - libboost-headers
  - nlohmann_json
  - xxhash
