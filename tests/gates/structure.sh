#!/bin/sh
# Checks that the code depends one way only.
#
#   structure.sh includes FOLDER...   sim/ has just these folders of C, and each includes only those before it
#   structure.sh calls OBJECT...      no object uses, however indirectly, a symbol of one that uses its own
set -eu

# The library may include nothing of sim/, so it comes before them all.
check_includes() {
    find csrc sim -path sim/examples -prune -o \( -name '*.[ch]' -o -name '*.cpp' \) \
        -exec awk -v order="$*" '
        function complain(message) { print FILENAME ":" FNR ": " message; failed = 1 }
        BEGIN { for (n = split(order, folders); n > 0; n--) rank[folders[n]] = n }
        FNR == 1 {
            split(FILENAME, parts, "/")
            own = parts[1] == "sim" ? parts[2] : "csrc"
            if (own != "csrc" && !(own in rank)) complain("its folder has no place in: " order)
        }
        /^[ \t]*#[ \t]*include/ {
            split($0, parts, /["<>]/)
            used = substr(parts[2], 1, index(parts[2], "/") - 1)
            if (parts[2] ~ /\.\.\//) complain("name " parts[2] " by its path from sim/")
            if (used in rank && rank[used] > (own in rank ? rank[own] : 0))
                complain(own " may not include " parts[2] ": the order is " order)
        }
        END { exit failed }' {} + >&2
}

# tsort names the objects of each circle that it meets.
check_calls() {
    symbols=$(nm --extern-only --print-file-name --portability "$@")
    echo "$symbols" | awk '
        { sub(/:$/, "", $1) }
        $3 == "U" { users[$2] = users[$2] " " $1; next }
        { home[$2] = $1 }
        END {
            for (symbol in home)
                for (n = split(users[symbol], objects); n > 0; n--) print objects[n], home[symbol]
        }' | sort -u | tsort >/dev/null || {
        echo "These files call each other in a circle." >&2
        exit 1
    }
}

check=$1
shift
"check_$check" "$@"
