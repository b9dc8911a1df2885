# Gates on Verilator's raw coverage points, which its own summary rounds and merges.
#
#   awk -v page=OUT.html -f rtl.awk WAIVERS coverage-*.dat
#
# Prints one summary line, lists the holes and the stale waivers in the page, and the first of them on
# standard error too, and exits with 1 if there are any.

# A point's key is a list of \001 name \002 value.
function field(key, name,    rest) {
    rest = substr(key, index(key, "\001" name "\002") + length(name) + 2)
    sub("\001.*", "", rest)
    return rest
}

function markup(text) {
    gsub(/&/, "\\&amp;", text)
    gsub(/</, "\\&lt;", text)
    return text
}

function source_line(path, wanted,    text, number) {
    while (number++ < wanted && (getline text < path) > 0) {}
    close(path)
    return text
}

# Waivers name points by file and signal, or by file and source text, so that they outlive edits.
function waiver_of(point,    i, subject) {
    subject = kind[point] == "toggle" ? what[point] : source_line(path[point], line[point])
    for (i = 1; i <= waivers; i++)
        if (waiver_file[i] == file[point] && waiver_kind[i] == kind[point] &&
            subject ~ "^ *(" waiver_pattern[i] ")$")
            return i
    return 0
}

function describe(point) {
    return file[point] ":" line[point] ": " kind[point] " " what[point] " in " scope[point]
}

function complain(message, detail) {
    if (++complaints <= 20) print message > "/dev/stderr"
    problems = problems "<li>" markup(message) "<pre>" markup(detail) "</pre>\n"
}

FILENAME == ARGV[1] && /^(#|$)/ { next }

FILENAME == ARGV[1] && /^ / {
    waiver_reason[waivers] = waiver_reason[waivers] $0
    next
}

FILENAME == ARGV[1] {
    waivers++
    waiver_text[waivers] = $0
    waiver_file[waivers] = $1
    waiver_kind[waivers] = $2
    sub(/^[^ ]+ +[^ ]+ +/, "")
    waiver_pattern[waivers] = $0
    next
}

$1 == "C" {
    point = substr($0, 4, length($0) - length($NF) - 5)
    if (field(point, "f") !~ /(^|\/)rtl\/([^\/]+\/)?[^\/]+$/) next

    # From Verilator 5.040 on, a bit has a point for each direction. They are counted as one.
    direction = match(point, /:[01]->[01]/) ? substr(point, RSTART + 1, 1) : ""
    sub(/:[01]->[01]/, "", point)
    if (!(point in count)) {
        order[++points] = point
        path[point] = field(point, "f")
        file[point] = path[point]
        sub(/^.*\/rtl\//, "rtl/", file[point])
        line[point] = field(point, "l") + 0
        kind[point] = field(point, "page") ~ /^v_toggle/ ? "toggle" : "line"
        what[point] = field(point, "o")
        if (kind[point] == "line" && what[point] ~ /^cond_/) kind[point] = "condition"
        scope[point] = field(point, "h")
    }

    # Else the count is of changes either way, so it takes two in one process to rise and to fall.
    changes = $NF + 0
    if (direction != "") {
        left[point, direction] += changes
        changes = (left[point, 0] > 0) + (left[point, 1] > 0)
    }
    if (changes >= count[point]) count[point] = changes
}

END {
    for (i = 1; i <= points; i++) {
        point = order[i]
        total[kind[point]]++
        if (count[point] >= (kind[point] == "toggle" ? 2 : 1)) {
            hit[kind[point]]++
        } else if ((waiver = waiver_of(point)) > 0) {
            waived++
            waiver_uses[waiver]++
        } else {
            holes++
            complain("never hit: " describe(point), source_line(path[point], line[point]))
        }
    }
    if (!total["line"] || !total["toggle"]) complain("no line or no toggle points of rtl/ were found")
    for (i = 1; i <= waivers; i++) {
        if (!waiver_uses[i] && (waiver_kind[i] != "condition" || total["condition"]))
            complain("stale waiver: " waiver_text[i])
        if (waiver_reason[i] == "") complain("waiver without a reason: " waiver_text[i])
        excused = excused "<li><code>" markup(waiver_text[i]) "</code> (" waiver_uses[i] + 0 \
            " points):" markup(waiver_reason[i]) "\n"
    }

    summary = sprintf("RTL coverage: %d of %d line points, %d of %d toggle points, %d waived, %d open",
        hit["line"] + hit["condition"], total["line"] + total["condition"],
        hit["toggle"], total["toggle"], waived, holes)
    print summary
    printf "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n" \
        "<title>blitsim RTL coverage</title>\n<body style=\"font: 14px sans-serif; margin: 2em\">\n" \
        "<h1>RTL coverage</h1>\n<p>%s.</p>\n<h2>Holes</h2>\n<ul>\n%s</ul>\n" \
        "<h2>Waivers</h2>\n<ul>\n%s</ul>\n</html>\n",
        summary, problems == "" ? "<li>None.\n" : problems, excused > page
    exit problems != ""
}
