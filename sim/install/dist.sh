#!/bin/sh
# Run by install.mk: dist.sh NAME ARCHIVE packs the sources under the folder NAME.
set -eu

# An unpacked archive has no git, but holds only sources and what has been made from them.
list_sources() {
    if [ -e .git ]; then
        git ls-files -z
    else
        find . \( -path ./build -o -samefile "$(dirname "$1")" -o -name blitsim-out \) -prune \
            -o ! -type d -printf '%P\0'
    fi
}

trap 'rm -f "$2.list" "$2.part"' EXIT
list_sources "$2" > "$2.list"
LC_ALL=C sort -z "$2.list" |
    tar --create --gzip --file "$2.part" --owner 0 --group 0 --numeric-owner \
        --transform "s|^|$1/|S" --null --files-from -
mv "$2.part" "$2"
