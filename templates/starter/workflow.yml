# Builds the game on every push, and marks each mistake on its line. Push a tag, and the module is attached
# to that tag's release.
name: Module
on: [push, pull_request]

env:
  # Change this to move to a later Liege.
  LIEGE_VERSION: "@VERSION@"
  # The address of Liege's repository. Set the Actions variable LIEGE_GIT to give it, or to use another.
  LIEGE_GIT: ${{ vars.LIEGE_GIT || '@REPOSITORY@' }}

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Download Liege
        run: |
          if [ -z "$LIEGE_GIT" ]; then
            echo "::error::Set the Actions variable LIEGE_GIT to the address of Liege's repository, under Settings, Secrets and variables."
            exit 1
          fi
          cd "$RUNNER_TEMP"
          address=${LIEGE_GIT%/}
          name=liege-$LIEGE_VERSION-x86_64-unknown-linux-gnu
          for file in "$name.tar.gz" SHA256SUMS; do
            url=${address%.git}/releases/download/v$LIEGE_VERSION/$file
            curl --fail --silent --show-error --location --retry 3 --output "$file" "$url" ||
              { echo "::error::Cannot download $url. Check LIEGE_GIT and LIEGE_VERSION."; exit 1; }
          done
          sha256sum --check --ignore-missing SHA256SUMS
          tar -xzf "$name.tar.gz"
          echo "$PWD/$name" >>"$GITHUB_PATH"
      - name: Build
        run: |
          liege build --locked --format github --deny-warnings
      - uses: actions/upload-artifact@v7
        with:
          name: module
          path: |
            dist/*.vmod
            dist/*.vmdx

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: module
      - name: Attach the module
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" --clobber ./*
          else
            gh release create "$GITHUB_REF_NAME" --generate-notes ./*
          fi
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
