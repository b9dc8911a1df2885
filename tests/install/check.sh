#!/bin/sh
# check.sh ARCHIVE: installs from a source archive, deletes the sources, and then uses the install
# as a user would, from another folder.
set -eu
unset MAKEFLAGS MAKELEVEL BUILD DESTDIR

archive=$(realpath "$1")
client=$(realpath tests/install/client.c)
released=$(realpath tests/released/84bf4db)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' INT TERM
prefix="$work/it's the #1 prefix"

step() {
    printf 'test-install: %s\n' "$1"
}

fail() {
    step "FAILED: $1" >&2
    exit 1
}

list_files() {
    (cd "$1" && find . ! -type d | sort)
}

# Runs a command of the installed program, which must pass some cases and fail none.
passes() {
    blitsim "$@" > log || { cat log; fail "blitsim $*"; }
    tail -n 1 log | grep '^[1-9][0-9]* passed, 0 failed$' || fail "blitsim $* ran nothing"
}

step 'install from the archive'
mkdir "$work/source" "$work/elsewhere"
tar -xzf "$archive" -C "$work/source" --strip-components 1
cd "$work/source"
CXXFLAGS=-O1 make -s -j "$(nproc)" install PREFIX="$prefix" CFLAGS=-Og

step 'the unpacked archive, without git, packs the same files again'
make -s dist
[ "$(tar -tzf build/*.tar.gz)" = "$(tar -tzf "$archive")" ] || fail 'the archives differ'

step 'stage in DESTDIR, and uninstall from there'
make -s install DESTDIR="$work/stage" PREFIX=/opt/amiga
[ "$(list_files "$work/stage/opt/amiga")" = "$(list_files "$prefix")" ] || fail 'the installs differ'
grep -qx 'prefix=/opt/amiga' "$work/stage/opt/amiga/lib/pkgconfig/blitref.pc" || fail 'wrong prefix'
touch "$work/stage/opt/amiga/bin/other"
make -s uninstall DESTDIR="$work/stage" PREFIX=/opt/amiga
[ "$(list_files "$work/stage")" = ./opt/amiga/bin/other ] || fail 'uninstall took the wrong files'

make -s install PREFIX="$work/home/.local"

step 'use the install with the sources gone'
cd "$work/elsewhere"
rm -rf "$work/source"
PATH=$prefix/bin:$PATH
examples=$prefix/share/blitsim/sim/examples
cores=$examples/cores
passes run --conformance --shard 1/10
CXXFLAGS=-O1 blitsim build --formal --blitter tiny_wrapper --clocks-per-slot 4 -o tiny.so "$cores/tiny_wrapper.v"
passes fuzz --dut tiny.so --known "$cores/tiny.known" --cases 200
blitsim prove --dut tiny.so --ref tiny.so > log || fail 'blitsim prove'
passes demo maze --frames 10
passes demo shooter --frames 10
passes exec "$examples/hit-test.s"
passes run --waves "$examples/copy.blit"
grep -q model_slot blitsim-out/*copy*.gtkw || fail 'the view has no signals'
blitsim export -o copy.rom "$examples/copy.blit" > log || fail 'blitsim export'
passes exec copy.rom --no-pictures
blitsim export -o survey.adf --unsettled > log || fail 'blitsim export --unsettled'

step 'the man page names every option'
for command in run fuzz prove demo exec export build bench coverage; do
    for option in $(blitsim "$command" --help | grep -o -- '--[a-z][a-z-]*'); do
        sed 's/\\-/-/g; s/\\f./ /g' "$prefix/share/man/man1/blitsim.1" | grep -qw -- "$option" ||
            fail "$command $option is not in the man page"
    done
done

step 'build C and C++ against the library'
# pkg-config quotes what it prints for a shell.
eval "set -- $(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs blitref)"
cc -std=c11 -Wall -Wextra -Werror "$client" "$@" -o c-client
c++ -Wall -Wextra -Werror -x c++ "$client" -x none "$@" -o cpp-client
./c-client || fail 'the C program computed the wrong word'
./cpp-client || fail 'the C++ program computed the wrong word'

step "the manual's commands work under \$HOME/.local, with the released examples too"
manual=$prefix/share/doc/blitsim/docs/library.md
cp "$released/touch.c" .
{
    grep '^export PKG_CONFIG_PATH' "$manual"
    sed -n 's/^\$ \(cc touch.c\)/\1/p' "$manual"
    grep '^cp .* dpi-example$' "$manual"
    echo "cp '$released/blitter_bench.sv' dpi-example"
    grep '^make -C dpi-example' "$manual"
} > commands.sh
HOME=$work/home MAKEFLAGS="-j$(nproc) OPT_FAST=-O0 OPT_GLOBAL=-O0" sh -e commands.sh > log 2>&1 ||
    { tail -n 20 log; fail "the manual's commands"; }
grep -qx touching log || fail 'the C program did not run'
grep 'blits passed' log || fail 'the DPI-C example did not run'
step passed
