# Tests a blitter core with blitsim. Copy this to .github/workflows/ in the core's repository, add
# blitsim as a submodule at test/blitsim, and change the module and file names below to yours.
# test/core.known lists the deviations that you accept: see docs/deviations.md.
name: blitter

on: [push, pull_request]

permissions:
  contents: read

jobs:
  blitsim:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: true

      - name: Install blitsim
        run: |
          make -C test/blitsim -j"$(nproc)" setup install PREFIX="$HOME/.local"
          echo "$HOME/.local/bin" >> "$GITHUB_PATH"

      - name: Build the core
        run: blitsim build --blitter my_wrapper -y rtl -o core.so test/my_wrapper.v

      - name: Play the conformance cases
        run: >
          blitsim run --conformance --dut core.so --known test/core.known
          --out blitsim-out/conformance --junit blitsim-out/conformance.xml
          --summary blitsim-out/conformance.md

      # A fixed seed gives the same cases every time, so only a change to the core turns this red.
      - name: Play generated cases
        run: >
          blitsim fuzz --seed 1 --cases 20000 --dut core.so --known test/core.known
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
