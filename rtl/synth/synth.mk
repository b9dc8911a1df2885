# Size and speed on an iCE40 HX8K. Cells are counted on each design alone; its clock is taken inside
# a wrapper that has a register on every port.

SYNTH_MAX_LUTS := 1050
SYNTH_MIN_MHZ := 85

SYNTH := $(BUILD)/synth
SYNTH_DESIGNS := blt_core chipset_fpga chipset_fpga+aga
SYNTH_BLT := $(sort $(wildcard rtl/blitter/*.v))
SYNTH_CLX := $(sort $(wildcard rtl/collision/*.v))
SYNTH_FPGA := $(SYNTH_BLT) $(SYNTH_CLX) rtl/chipset_dmacon.v rtl/chipset_fpga.v

# $1 is the top module, and $2 the command that saves the result. +aga in a name sets AGA.
synth_ice40 = yosys -q -p 'read_verilog -Irtl $(filter %.v,$^)' \
    $(if $(findstring +aga,$*),-p 'chparam -set AGA 1 $1') -p 'synth_ice40 -nobram -top $1; $2'

.PHONY: synth
synth: $(foreach design,$(SYNTH_DESIGNS),$(SYNTH)/$(design).cells $(SYNTH)/$(design).route) ## report cells and clock on an iCE40 HX8K
	@mkdir -p $(BUILD)/signoff
	@awk -v max_luts=$(SYNTH_MAX_LUTS) -v min_mhz=$(SYNTH_MIN_MHZ) \
	    -v summary=$(BUILD)/signoff/synth.txt -f rtl/synth/report.awk $^

$(SYNTH)/blt_core.cells $(SYNTH)/blt_core.json: $(SYNTH_BLT)
$(SYNTH)/blt_core.json: rtl/synth/blt_timing.v
$(foreach kind,cells json,$(SYNTH)/chipset_fpga.$(kind) $(SYNTH)/chipset_fpga+aga.$(kind)): $(SYNTH_FPGA)
$(SYNTH)/chipset_fpga.json $(SYNTH)/chipset_fpga+aga.json: rtl/synth/fpga_timing.v

$(SYNTH)/%.cells: rtl/blitsim_regs.vh
	@mkdir -p $(@D)
	@$(call synth_ice40,$(*:+aga=),tee -o $@ stat -json)

# A newer Yosys leaves cells that only name a scope, which an older nextpnr cannot place.
$(SYNTH)/%.json: rtl/blitsim_regs.vh
	@mkdir -p $(@D)
	@$(call synth_ice40,$(basename $(notdir $(filter rtl/synth/%,$^))),delete t:*scopeinfo; write_json $@)

$(SYNTH)/%.route: $(SYNTH)/%.json
	nextpnr-ice40 --hx8k --package ct256 --freq $(SYNTH_MIN_MHZ) --timing-allow-fail \
	    --seed 1 --json $< >$@.log 2>&1 || { tail $@.log; exit 1; }
	@mv $@.log $@
