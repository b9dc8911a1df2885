name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - run: apt-get update && apt-get install --yes git make
      - uses: actions/checkout@v5
      # In a container the workspace belongs to another user, and `make dist` asks git for the files.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  equivalence:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - run: apt-get update && apt-get install --yes git make
      - uses: actions/checkout@v5
      - run: make -j"$(nproc)" setup equiv CASES=1000000 SHARD=${{ matrix.shard }}/${{ strategy.job-total }}
      - name: Keep the JUnit reports and failure files
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: equivalence-${{ matrix.shard }}
          path: blitsim-out
