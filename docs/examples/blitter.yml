# Tests a blitter core with blitsim. Copy this to .github/workflows/ in the core's repository, and
# change the module and file names below to yours. blitsim's docs/ci.md says how to write the two
# baselines in test/.
name: blitter

on:
  push:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

env:
  # Either the archive from `make dist`, kept in your repository, or a git URL and a commit.
  # A baseline holds for one release of blitsim, so name no branch.
  BLITSIM_SOURCE: test/blitsim.tar.gz
  BLITSIM_COMMIT: ""

jobs:
  blitsim:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5

      - &install
        name: Install blitsim
        run: |
          sources=$(mktemp -d)
          case $BLITSIM_SOURCE in
            *.tar.gz) tar -xzf "$BLITSIM_SOURCE" -C "$sources" --strip-components 1 ;;
            *) git clone --quiet "$BLITSIM_SOURCE" "$sources"
               git -C "$sources" checkout --quiet "${BLITSIM_COMMIT:?name a commit}" ;;
          esac
          make -C "$sources" -j"$(nproc)" setup install PREFIX="$HOME/.local"
          echo "$HOME/.local/bin" >> "$GITHUB_PATH"

      - name: Build the core
        run: blitsim build --blitter my_wrapper --clocks-per-slot 1 -y rtl -o core.so test/my_wrapper.v

      - name: Play the conformance cases
        run: >
          blitsim run --conformance --dut core.so --baseline test/conformance.baseline
          --out blitsim-out/conformance --junit blitsim-out/conformance.xml
          --summary blitsim-out/conformance.md

      # A fixed seed gives the same cases every time, so only a change to the core turns this red.
      - name: Play generated cases
        if: ${{ !cancelled() }}
        run: >
          blitsim fuzz --seed 1 --cases 10000 --dut core.so --baseline test/fuzz.baseline
          --out blitsim-out/fuzz --junit blitsim-out/fuzz.xml --summary blitsim-out/fuzz.md

      - name: Show the report cards and the causes
        if: ${{ !cancelled() }}
        run: cat blitsim-out/*.md >> "$GITHUB_STEP_SUMMARY" || true

      - name: Keep the failing scenarios and their waves
        if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: blitsim-out
          path: blitsim-out

  # Proves that a pull request leaves the core's behaviour as it is: see blitsim's docs/prove.md.
  # Give the label below to one that is meant to change it.
  prove:
    if: >
      github.event_name == 'pull_request' &&
      !contains(github.event.pull_request.labels.*.name, 'changes behaviour')
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5

      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base

      - *install

      - name: Install Yosys and ABC
        run: sudo apt-get update && sudo apt-get install --yes yosys berkeley-abc

      - name: Build both versions
        run: |
          for root in . base; do
            blitsim build --formal --blitter my_wrapper --clocks-per-slot 1 -y "$root/rtl" \
              -o "$root/core.so" "$root/test/my_wrapper.v"
          done

      - name: Prove them equal
        run: blitsim prove --dut core.so --ref base/core.so --summary "$GITHUB_STEP_SUMMARY"

      - name: Keep the counterexample and its waves
        if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: counterexample
          path: blitsim-out
