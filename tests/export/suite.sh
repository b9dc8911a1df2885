#!/bin/sh
# suite.sh PROGRAM: every conformance case that can be exported must pass from ROM on blitsim's RTL.
set -eu

blitsim=$1
work=$(mktemp -d)
trap 'wait; rm -rf "$work"' EXIT
trap 'exit 1' INT TERM

# play CHIPSET CASES...
play() {
    name=$work/$1 chipset=$1
    shift
    "$blitsim" export -o "$name.rom" "$@" > "$name.log"
    "$blitsim" exec "$name.rom" --chipset "$chipset" --no-pictures --out "$name" > "$name.tap" ||
        { grep -v '^ok' "$name.tap"; exit 1; }
    echo "test-export-suite: $chipset: $(grep -m 1 'passed, .* failed$' "$name.tap")"
}

play ocs --conformance &
first=$!
for chipset in ecs aga; do
    # shellcheck disable=SC2046 # the names have no spaces
    play $chipset $(grep -rl "^chipset $chipset" tests/conformance | sort)
done
wait $first

sed -n 's/^ok [0-9]* - \([^#]*\)$/\1/p' "$work"/*.tap > "$work/passed"
if sed -n 's/^ok [0-9]* - \(.*\) # SKIP.*/\1/p' "$work/ocs.tap" | grep -vxFf "$work/passed"; then
    echo "test-export-suite: no chipset has played the cases above" >&2
    exit 1
fi
