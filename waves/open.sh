#!/bin/sh
# Plays a scenario with waves on, and opens GTKWave on its first failed case, or else its first.
# Usage: open.sh PROGRAM FOLDER SCENARIO
set -eu
program=$1 folder=$2 scenario=$3

rm -f "$folder"/*.blit "$folder"/*.fst "$folder"/*.gtkw "$folder"/*.png
status=0
"$program" run --waves --jobs 1 --out "$folder" -- "$scenario" || status=$?
[ "$status" -le 1 ] || exit "$status"

# Only a failed case leaves a scenario.
if [ "$status" -eq 1 ]; then kind=blit; else kind=gtkw; fi
first=$(find "$folder" -maxdepth 1 -name "*.$kind" -printf '%T@ %p\n' | sort -n | head -n 1)
first=${first#* }
view=${first%.*}.gtkw

if [ -z "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    echo "There is no display. Where there is one, run: gtkwave $view"
    exit 0
fi
exec gtkwave "$view"
