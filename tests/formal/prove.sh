#!/bin/sh
# Proves the claims in tests/formal/*/claim.sv with Yosys and ABC, from the repository's root.
#
#   prove.sh claims WORK SUMMARY   each claim must be proved, and each of its covers reached
#   prove.sh faults WORK SUMMARY   each line of a claim's `faults` (a file under rtl/, then a sed
#                                  command) breaks a copy of the RTL, which must refute the claim
#
# A claim is proved by PDR, unless it names other commands in a line "// ABC: COMMANDS". A signal
# with the attribute `cutpoint` is cut from its driver, and may then have any value in any clock.
# The assertions in the RTL itself belong to the claim `inline`, and no other claim sees them.
#
# The last line printed also goes to the file SUMMARY. Logs are left in the folder WORK.
set -eu

mode=$1
work=$2
summary=$3
here=tests/formal
seconds=100 # for each run of ABC; running out is a failure
# A newer ABC says the second if every assertion is trivially true. No single one is given a timeout.
proved='Property proved|All outputs solved or timed out'

# check RTL CLAIM YOSYS_COMMANDS ABC_COMMAND NAME: leaves ABC's verdict in NAME.log.
# A newer Yosys calls the claim's inputs undriven. `check -assert` finds those that really are.
check() {
    own=$(if [ "$2" = inline ]; then echo '-formal -DBLITSIM_ASSERT'; fi)
    yosys -q -w 'undriven bit' -p "
        read_verilog $own -I$1 $1/blitter/*.v $1/collision/*.v
        read_verilog -formal -sv -I$1 -I$here $here/$2/claim.sv
        hierarchy -check -top claim; proc; flatten; check -assert
        async2sync # which also turns a newer Yosys's \$check into \$assert and its kin
        $3
        select -assert-min 1 t:\$assert
        opt -keepdc -fast; techmap; dffunmap; setundef -anyseq; aigmap; opt_clean
        write_aiger -zinit -I -B -L $5.aig"
    yosys-abc -c "read $5.aig; fold; strash; $4 -T $seconds" >"$5.log"
}

prove() {
    engine=$(sed -n 's|^// ABC: ||p' "$here/$2/claim.sv")
    check "$1" "$2" 'chformal -cover -remove; cutpoint a:cutpoint' "${engine:-pdr}" "$3"
}

reach_covers() {
    check rtl "$1" "chformal -assert -remove; techmap -map $here/cover_to_assert.v" 'bmc3 -a' "$2"
}

# report LOG PATTERN GOOD BAD SUBJECT. ABC exits with 0 whatever it finds, so its words decide.
report() {
    total=$((total + 1))
    if grep -Eq "$2" "$1"; then
        passed=$((passed + 1))
        echo "$3: $5"
    else
        echo "$4: $5 (see $1)"
    fi
}

try_claim() {
    prove rtl "$1" "$work/$1"
    reach_covers "$1" "$work/$1-covers"
    report "$work/$1.log" "$proved" proved 'NOT PROVED' "$1"
    report "$work/$1-covers.log" 'All .* outputs are found to be SAT' covered 'NOT COVERED' "$1"
}

try_faults() {
    number=0
    while read -r file edit; do
        number=$((number + 1))
        copy=$work/$1-fault-$number
        rm -rf "$copy"
        cp -R rtl "$copy"
        sed "$edit" "rtl/$file" >"$copy/$file"
        prove "$copy" "$1" "$copy"
        report "$copy.log" 'was asserted in frame' refuted 'NOT REFUTED' "$1, with $edit in $file"
    done <"$here/$1/faults"
}

mkdir -p "$work" "$(dirname "$summary")"
rm -f "$summary"
claims=0 total=0 passed=0
for source in "$here"/*/claim.sv; do
    claim=$(basename "$(dirname "$source")")
    claims=$((claims + 1))
    if [ "$mode" = faults ]; then try_faults "$claim"; else try_claim "$claim"; fi
done

if [ "$mode" = faults ]; then
    echo "$passed of $total broken copies of the RTL fail their proof"
elif [ "$passed" -eq "$total" ]; then
    echo "$claims of $claims claims proved without bound, every cover reached"
else
    echo "FAILED: $((total - passed)) of the $total proofs and sets of covers"
fi | tee "$summary"
[ "$passed" -eq "$total" ]
