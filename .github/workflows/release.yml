name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

concurrency: release

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  publish:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
      packages: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v7
      - name: Check that the tag is the package's version
        run: test "v$(python3 -c 'import linkcheck; print(linkcheck.__version__)')" = "$GITHUB_REF_NAME"
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - name: Publish the image
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}"
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker buildx build --push --platform linux/amd64,linux/arm64 \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" \
            --tag "$image:$GITHUB_REF_NAME" --tag "$image:${GITHUB_REF_NAME%%.*}" .
      - name: Publish the release
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
      # Last, since every workflow that says @v1 runs this commit from then on.
      - name: Move the major tag
        run: git push --force origin "HEAD:refs/tags/${GITHUB_REF_NAME%%.*}"
