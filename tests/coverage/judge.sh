#!/bin/sh
# Judges the counts that `make coverage` gathered, and writes a page and a summary line for each kind.
# Usage: judge.sh BLITSIM FOLDER SUMMARY
set -u
blitsim=$1 folder=$2 summary=$3
least_library_percent=98
status=0
mkdir -p "$(dirname "$summary")" "$folder/csrc"
: >"$summary"

# Runs a gate whose first line of output is its summary.
gate() {
    if report=$("$@"); then verdict=passed; else verdict=FAILED status=1; fi
    echo "$(echo "$report" | head -n 1): $verdict" >>"$summary"
    echo "$report" | tail -n +2 >&2
}

# shellcheck disable=SC2317 # called through gate
library() {
    gcovr --root csrc "$folder/gcov" --html-details "$folder/csrc/index.html" --csv "$folder/csrc.csv" &&
        awk -F, -v least="$least_library_percent" '
            NR > 1 { lines += $2; hit += $3 }
            END {
                percent = lines > 0 ? int(1000 * hit / lines) / 10 : 0
                printf "csrc coverage: %d of %d lines (%.1f%%)\n", hit, lines, percent
                exit percent < least
            }' "$folder/csrc.csv"
}

gate "$blitsim" coverage --html "$folder/functional.html" "$folder/functional.cov"
gate awk -v page="$folder/rtl.html" -f tests/coverage/rtl.awk tests/coverage/waivers.txt "$folder"/raw/coverage-*.dat
gate library

cat "$summary"
echo "The holes are shown in $folder/functional.html, rtl.html and csrc/index.html."
exit "$status"
