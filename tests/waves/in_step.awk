# Reads a VCD of a passing blit on our RTL. Each of the model's signals must change, and must equal
# the RTL's signal of the same meaning at all times.
BEGIN {
    pairs = split("rtl_slot busy zero irq tokens_q start_q owed", rtl)
    split("model_slot model_busy model_zero model_irq model_tokens model_start model_owed", model)
}

$1 == "$var" && !($5 in code) { code[$5] = $4 }
/^b/ { sub(/^b0*/, "0", $1); value[$2] = $1; changes[$2]++; next }
/^[01]/ { value[substr($1, 2)] = substr($1, 1, 1); changes[substr($1, 2)]++ }

/^#/ {
    for (i = 1; i <= pairs; i++)
        if (value[code[rtl[i]]] != value[code[model[i]]]) failed = failed " " model[i] " before " $1
}

END {
    for (i = 1; i <= pairs; i++) if (changes[code[model[i]]] < 3) failed = failed " " model[i] " is still"
    print failed
    exit failed != ""
}
