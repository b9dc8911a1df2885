# Reads Yosys's cell counts (*.cells) and nextpnr's logs (*.route) for the blitter (blt_*) and the
# collision unit (clx_*). Prints the summary line, writes it to `summary`, and fails if the
# blitter has more than `max_luts` or less than `min_mhz`.

FNR == 1 { unit = FILENAME ~ /blt_[^\/]*$/ ? "blt_core" : "clx_unit" }
FILENAME ~ /\.cells$/ && $1 == "SB_LUT4" { luts[unit] = $2 }
FILENAME ~ /\.cells$/ && $1 ~ /^SB_DFF/ { flops[unit] += $2 }
/Max frequency for clock/ { mhz[unit] = $7 } # the last is the one after routing

function figures(name) {
    return sprintf("%s %d LUT4, %d flip-flops, %.1f MHz", name, luts[name], flops[name], mhz[name])
}

END {
    met = luts["blt_core"] > 0 && luts["blt_core"] <= max_luts && mhz["blt_core"] >= min_mhz
    line = sprintf("%s (%s: at most %d, at least %d); %s", figures("blt_core"),
                   met ? "targets met" : "TARGETS MISSED", max_luts, min_mhz, figures("clx_unit"))
    print line
    print line > summary
    exit !met
}
