#!/bin/bash
# Runs the program built from dpi_test.sv: it passes as it is, and names each fault that it is given.
set -euo pipefail
ulimit -c 0 # $fatal aborts
program=$1

must_report() {
    if output=$("$program" "+fault=$1" 2>&1); then
        echo "the DPI example missed the fault '$1'" >&2
        exit 1
    fi
    if ! echo "$output" | grep -q "$2"; then
        echo "the DPI example did not report the fault '$1' as '$2': $output" >&2
        exit 1
    fi
}

"$program" | grep 'blits passed'
must_report address 'core: [A-D] at'
must_report data 'core: D at'
must_report bzero 'core: BZERO 0; model: BZERO 1'
must_report irq 'irq 0; model: .* irq 1'
must_report null 'the model is null'
echo "the DPI example reported every fault"
