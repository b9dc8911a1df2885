#!/bin/sh
# fs-uae.sh PROGRAM: boots a sample on an emulator that shares nothing with blitsim. The sample has
# cases in which FS-UAE agrees with the conformance suite, one with a wrong expected value, and one
# in which it differs on an unsettled rule.
set -eu

blitsim=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' INT TERM

cat > "$work/wrong.blit" << 'END'
write BLTCON0 $01ff
write BLTDPT $001000
write BLTSIZE $0041
wait
expect mem $1000 $fffe

case unsettled
write DMACON $0040
write BLTSIZE $0041
expect BZERO 0
END
for name in blit-menace blit-lines blit-ecs clx-sprite-pairs display/clx-aga; do
    awk '/^case / { cases++ } cases <= 6' tests/conformance/$name.blit
done > "$work/right.blit"
for medium in rom adf; do
    "$blitsim" export -o "$work/sample.$medium" "$work/wrong.blit" "$work/right.blit" > "$work/log"
done

# boot MEDIUM MACHINE SKIPPED PASSED [FS-UAE OPTION...]
boot() {
    medium=$1 machine=$2 skipped=$3 passed=$4
    shift 4
    tests/export/boot.sh "$work/sample.$medium" 300 "$@" > "$work/report"
    grep -v '^ok' "$work/report" > "$work/actual"
    diff - "$work/actual" << END
1..32
# blitsim on $machine of chip RAM
not ok 1 - wrong
#   line 5: mem \$001000 expected \$fffe, actual \$ffff
not ok 2 - unsettled # TODO it rests on an unsettled rule
#   line 10: BZERO expected 0, actual 1
# $skipped skipped, 1 unsettled
$passed passed, 1 failed
END
    echo "test-export: $medium on $machine: as expected"
}

# The ECS cases need 2 MiB, and those with a frame need PAL.
boot rom 'OCS, PAL, 512 KiB' 12 18
boot adf 'OCS, PAL, 512 KiB' 12 18
boot rom 'ECS, NTSC, 1024 KiB' 18 12 --amiga_model=A600 --ntsc_mode=1
boot adf 'AGA, PAL, 2048 KiB' 0 30 --amiga_model=A1200

# A sample for the machines that differ from an A500.
awk '/^case / { wanted = /address-wraps-0$|start-with-dma-off-0$/ } wanted' \
    tests/conformance/blit-limits.blit tests/conformance/timing/blit-pauses.blit > "$work/odd.blit"
printf 'case plain\nexpect BZERO 0\n' >> "$work/odd.blit"
for medium in rom adf; do
    "$blitsim" export -o "$work/odd.$medium" "$work/odd.blit" > "$work/log"
done

# boot_odd MEDIUM MACHINE SKIPPED UNSETTLED [FS-UAE OPTION...]
boot_odd() {
    medium=$1 machine=$2 skipped=$3 unsettled=$4
    shift 4
    tests/export/boot.sh "$work/odd.$medium" 300 "$@" > "$work/report"
    grep '^# [b0-9]\|passed' "$work/report" > "$work/actual"
    diff - "$work/actual" << END
# blitsim on $machine of chip RAM
# $skipped skipped, $unsettled unsettled
$((3 - skipped - unsettled)) passed, 0 failed
END
    echo "test-export: $medium with $*: as expected"
}

boot_odd rom 'OCS, PAL, 512 KiB' 0 1 --amiga_model=A1000
boot_odd rom 'OCS, PAL, 1024 KiB' 1 0 --uae_chipset=ocs --chip_memory=1024
boot_odd rom 'ECS, PAL, 1536 KiB' 1 0 --amiga_model=A600 --uae_chipmem_size=3

# AROS turns the MMU of these on.
boot_odd adf 'ECS, PAL, 2048 KiB' 1 0 --amiga_model=A3000
boot_odd adf 'AGA, PAL, 2048 KiB' 1 0 --amiga_model=A1200 --cpu=68040 --zorro_iii_memory=16384
