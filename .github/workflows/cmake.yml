# The CMake build on Windows and macOS. The tests run on Linux, from .ci/run.
name: CMake
on: [push, pull_request]
permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Get Godot's header
        run: >
          curl --fail --create-dirs -o build/godot-include/gdextension_interface.h
          https://raw.githubusercontent.com/godotengine/godot-cpp/4.4/gdextension/gdextension_interface.h
      - run: cmake -B build -DSTATELING_COMMAND=ON -DSTATELING_GODOT=ON -DSTATELING_UNITY=ON
      - run: cmake --build build --config Release --parallel
      - run: build/bin/stateling test doc/examples/hero.scxml doc/examples/hero.scenario
      - uses: actions/upload-artifact@v4
        with:
          name: stateling-${{ matrix.os }}
          path: |
            build/addons
            build/bin
            build/plugins
