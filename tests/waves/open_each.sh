#!/bin/sh
# Opens each view under a folder, from somewhere else, and leaves GTKWave's report in NAME.shown.
set -eu
report=$(realpath tests/waves/report.tcl)
cd /
for view in "$1"/*.gtkw "$1"/*/*.gtkw; do
    timeout 60 gtkwave --script "$report" "$view" >"${view%.gtkw}.shown" &
done
wait
