# A tag is a release. "Publishing" in docs/platforms.md says what the repository needs.
name: Release

on:
  push:
    tags: ["**"]

permissions:
  contents: read

jobs:
  version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: Refuse a tag that is not the version
        run: |
          version=$(python3 -c 'import runpy; print(runpy.run_path("pong/version.py")["__version__"])')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but pong/version.py asks for v$version."
            exit 1
          fi

  download:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        # Not the latest Ubuntu, as a Linux build runs only on systems as new as its own.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/test
      - run: python run.py build desktop
      - name: Start the download
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} python .ci/check_download.py
      - uses: actions/upload-artifact@v7
        with:
          name: pong-${{ runner.os }}
          path: dist/desktop/pong-*
          if-no-files-found: error
          overwrite: true

  page:
    needs: version
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/test
      - id: pages
        uses: actions/configure-pages@v6
        continue-on-error: true # with Pages turned off, the release still gets its zip
      - name: Build the page
        run: python run.py build web ${ADDRESS:+--address "$ADDRESS/"}
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - name: Zip it with index.html at the top, as itch.io wants
        working-directory: dist/web
        run: zip -r "../pong-${GITHUB_REF_NAME#v}-web.zip" .
      - uses: actions/upload-artifact@v7
        with:
          name: pong-web
          path: dist/pong-*-web.zip
          if-no-files-found: error
          overwrite: true
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/web

  deploy:
    needs: page
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    needs: [version, download, page]
    # It publishes whatever was built, even if another build failed.
    if: ${{ !cancelled() && needs.version.result == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: pong-*
          merge-multiple: true
          path: files
      - name: Publish the files, or add them to the release of an earlier try
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          tag=$GITHUB_REF_NAME
          if gh release view "$tag" >/dev/null 2>&1; then
            gh release upload "$tag" files/* --clobber
          else
            gh release create "$tag" files/* --verify-tag --title "Contact Pong ${tag#v}" \
              --notes "Unpack the download for your system, and read its README.txt. The web zip is for a web host."
          fi
