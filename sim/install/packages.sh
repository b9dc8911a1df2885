#!/bin/sh
# Installs those of the given Debian packages that are missing. Elsewhere it only names them.
set -eu

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This system has no apt. Make sure that it has the equivalents of these Debian packages:"
    echo "  $*"
    exit 0
fi

# A program from elsewhere, such as a newer Verilator, counts as its package.
is_present() {
    command -v "$1" >/dev/null ||
        [ "$(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | head -n 1)" = installed ]
}

for package; do
    shift
    is_present "$package" || set -- "$@" "$package"
done
[ $# -gt 0 ] || exit 0

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    else
        sudo "$@"
    fi
}

echo "Installing: $*"
if [ "$(id -u)" -ne 0 ] && ! command -v sudo >/dev/null; then
    echo "That needs root, and there is no sudo. As root, run: apt-get install $*" >&2
    exit 1
fi
# One broken source should not stop packages that the others have.
as_root apt-get update -qq || true
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@"
