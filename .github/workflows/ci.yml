name: Test and build

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb xdotool x11-xkb-utils libgl1 libgl1-mesa-dri libopenal1
      - run: python run.py test
        env:
          # The other two have no display of the tests' own, so they may skip tests of the window.
          CI: ${{ runner.os == 'Linux' }}

  build:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: desktop } # an old one, whose build runs on newer ones
          - { os: windows-latest, target: desktop }
          - { os: macos-latest, target: desktop }
          - { os: ubuntu-latest, target: web }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python run.py build ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: pong-${{ matrix.target }}-${{ runner.os }}
          path: |
            dist/desktop/pong-*
            dist/web
          if-no-files-found: error
