# Size and speed on an iCE40 HX8K. Cells are counted on each unit alone; its clock is taken inside
# a wrapper that has a register on every port.

SYNTH_MAX_LUTS := 1050
SYNTH_MIN_MHZ := 85

SYNTH := $(BUILD)/synth
SYNTH_BLT := $(sort $(wildcard rtl/blitter/*.v))
SYNTH_CLX := $(sort $(wildcard rtl/collision/*.v))
synth_ice40 = yosys -q -p 'read_verilog -Irtl $(filter %.v,$^); synth_ice40 -nobram -top $*; $1'

.PHONY: synth
synth: $(addprefix $(SYNTH)/,blt_core.cells blt_timing.route clx_unit.cells clx_timing.route) ## report cells and clock on an iCE40 HX8K
	@mkdir -p $(BUILD)/signoff
	@awk -v max_luts=$(SYNTH_MAX_LUTS) -v min_mhz=$(SYNTH_MIN_MHZ) \
	    -v summary=$(BUILD)/signoff/synth.txt -f rtl/synth/report.awk $^

$(SYNTH)/blt_core.cells $(SYNTH)/blt_timing.json: $(SYNTH_BLT)
$(SYNTH)/clx_unit.cells $(SYNTH)/clx_timing.json: $(SYNTH_CLX)

$(SYNTH)/%.cells: rtl/blitsim_regs.vh
	@mkdir -p $(@D)
	$(call synth_ice40,tee -o $@ stat)

$(SYNTH)/%.json: rtl/synth/%.v rtl/blitsim_regs.vh
	@mkdir -p $(@D)
	$(call synth_ice40,write_json $@)

$(SYNTH)/%.route: $(SYNTH)/%.json
	nextpnr-ice40 --hx8k --package ct256 --freq $(SYNTH_MIN_MHZ) --timing-allow-fail \
	    --seed 1 --json $< >$@.log 2>&1 || { tail $@.log; exit 1; }
	@mv $@.log $@
