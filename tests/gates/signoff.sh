#!/bin/sh
# Usage: signoff.sh FOLDER GATE...
# Makes each gate, even after one has failed, then prints a table of what they left in FOLDER.
set -eu

folder=$1
shift
mkdir -p "$folder"
: >"$folder/table"
status=0

for gate; do
    echo "signoff: make $gate, logged in $folder/$gate.log"
    rm -f "$folder/$gate.txt"
    verdict=pass
    if ! "${MAKE:-make}" --no-print-directory "$gate" >"$folder/$gate.log" 2>&1 ||
        [ ! -s "$folder/$gate.txt" ]; then
        verdict=FAIL
        status=1
    fi
    [ -s "$folder/$gate.txt" ] || echo "no figures: see $folder/$gate.log" >"$folder/$gate.txt"
    while IFS= read -r figures; do
        printf '%-10s %-5s %s\n' "$gate" "$verdict" "${figures#"$gate": }"
    done <"$folder/$gate.txt" >>"$folder/table"
done

echo
cat "$folder/table"
exit $status
