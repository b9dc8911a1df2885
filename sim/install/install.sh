#!/bin/sh
# Run by install.mk: install.sh install VERSION PROGRAM LIBRARY, or install.sh uninstall.
set -eu
umask 022

shim=$(printf "sim/device/%s " blitsim_bench.v blitsim_comparer.v shim.cpp shim_agnus.h shim_waves.h device.h verilator.f device.make)

# `export` builds the player from these, and reads the survey.
player="sim/amiga/export/player sim/amiga/export/survey.blit sim/amiga/registers.h sim/util/noise.h
    csrc/include/blitref/regs.h"

# `build --formal` and `prove` give these to Yosys.
formal="sim/device/circuit.ys sim/device/blitsim_replay.v $(echo sim/prove/*_miter.v)"

# What the program looks for at run time, and the examples. They keep their places in the tree.
shared="rtl $formal $shim sim/examples waves tests/conformance csrc/dpi $player"

case $INSTALL_PREFIX in
    '' | /*) prefix=$INSTALL_PREFIX ;;
    \~ | \~/*) prefix=$HOME${INSTALL_PREFIX#?} ;;
    *) prefix=$PWD/$INSTALL_PREFIX ;;
esac
root=$INSTALL_DESTDIR$prefix

# put SOURCE PLACE [MODE]
put() {
    install -D -m "${3:-644}" -- "$1" "$root/$2"
}

# put_tree SOURCE PLACE
put_tree() {
    find "$1" -type f ! -name '*.mk' | while read -r file; do
        put "$file" "$2${file#"$1"}"
    done
}

print_pkg_config() {
    printf 'prefix=%s\n' "$prefix" | sed 's/[\\ "#'\'']/\\&/g'
    sed "s/@VERSION@/$1/" sim/install/blitref.pc.in
}

# An install begins with this too, or files that a release has dropped would stay.
remove_all() {
    for place in bin/blitsim lib/libblitref.a lib/pkgconfig/blitref.pc share/man/man1/blitsim.1 \
        include/blitref share/blitsim share/doc/blitsim; do
        rm -rf -- "$root/${place:?}"
    done
}

if [ -e "$root/share/blitsim/Makefile" ]; then
    printf '%s holds sources, not an install: choose another PREFIX\n' "$root/share/blitsim" >&2
    exit 1
fi
remove_all
if [ "$1" = install ]; then
    put "$3" bin/blitsim 755
    put "$4" lib/libblitref.a
    put_tree csrc/include/blitref include/blitref
    print_pkg_config "$2" | put /dev/stdin lib/pkgconfig/blitref.pc
    for name in $shared; do
        put_tree "$name" "share/blitsim/$name"
    done
    put docs/blitsim.1 share/man/man1/blitsim.1
    for name in README.md LICENSE docs; do
        put_tree "$name" "share/doc/blitsim/$name"
    done
fi
