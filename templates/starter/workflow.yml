# Checks and builds the game on every push. In the repository's settings, set the Actions
# variable LIEGE_GIT to the address from which you installed Liege.
name: Module
on: [push, pull_request]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install Liege
        run: cargo install --locked --git "$LIEGE_GIT" liege
        env:
          LIEGE_GIT: ${{ vars.LIEGE_GIT }}
      - run: liege build --locked --format github --deny-warnings
      - uses: actions/upload-artifact@v4
        with:
          name: module
          path: |
            dist/*.vmod
            dist/*.vmdx
