# A tag such as v0.2.0 builds the web app and both downloads, and publishes them.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  downloads:
    runs-on: ubuntu-24.04
    # The checks are written for Debian 12's Wine and Chromium.
    container: buildpack-deps:bookworm
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Check that the tag names this version
        run: test "$GITHUB_REF_NAME" = "v$(uv version --short)"
      - run: .ci/downloads
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: |
            dist/linux
            dist/windows
          if-no-files-found: error

  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: sudo apt-get update && sudo apt-get install -y lld
      - run: npm ci
      - run: uv run --locked --extra release python -m release web --out dist/web
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/web

  publish:
    needs: [downloads, web]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
      - uses: actions/download-artifact@v5
        with:
          name: downloads
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes linux/* windows/*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
