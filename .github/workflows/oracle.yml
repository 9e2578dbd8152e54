name: Oracle

on:
  schedule:
    - cron: "23 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        generator:
          [antora, asciidoctor, astro, docusaurus, hugo, jekyll, jupyter_book, mdbook, mkdocs, quarto, sphinx, vitepress, zensical]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: mamba-org/setup-micromamba@v2
      - name: Let the builds run without a network
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: make oracle NEWEST=1 GENERATORS=${{ matrix.generator }}
      - name: Show the logs of the builds
        if: failure()
        run: tail --lines=30 .oracle/newest/*/builds/*/site/log
