# Reads Yosys's cell counts (DESIGN.cells) and nextpnr's log (DESIGN.route) for each design. Prints a
# line for each, and writes it to `summary` too. Fails if a figure is missing, or if blt_core has
# more than `max_luts` or less than `min_mhz`.

FNR == 1 {
    design = FILENAME
    gsub(/^.*\/|\.[a-z]+$/, "", design)
    if (design != designs[count]) designs[++count] = design
}

# Yosys gives each count twice: for the module, and for the whole design.
$1 == "\"design\":" { nextfile }
$1 == "\"SB_LUT4\":" { luts[design] = $2 + 0 }
$1 ~ /^"SB_DFF/ { flops[design] += $2 }
/Max frequency for clock/ { mhz[design] = $7 + 0 } # the last is the one after routing

END {
    for (i = 1; i <= count; i++) {
        design = designs[i]
        line = sprintf("%s: %d LUT4, %d flip-flops, %.1f MHz", design, luts[design], flops[design], mhz[design])
        if (!luts[design] || !flops[design] || !mhz[design]) failed = 1
        if (design == "blt_core") {
            met = luts[design] <= max_luts && mhz[design] >= min_mhz
            line = line sprintf(" (%s: at most %d, at least %d)", met ? "targets met" : "TARGETS MISSED", max_luts, min_mhz)
        }
        print line
        print line > summary
    }
    exit failed || !met
}
