name: Test
description: Sets up Python and what the window needs, and runs the tests.

runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: "3.13"
    - if: runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update
        sudo apt-get install -y xvfb xauth xdotool x11-xkb-utils libgl1 libgl1-mesa-dri libopenal1
    - shell: bash
      run: python run.py test
      env:
        # The other two have no display of the tests' own, so they may skip tests of the window.
        CI: ${{ runner.os == 'Linux' }}
