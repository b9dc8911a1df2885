# Is what Yosys makes for the iCE40 still the design? The netlists of both units, on Yosys's models
# of the cells, take the RTL's place in the bench.

NETLIST := $(BUILD)/netlist
NETLIST_CASES = $(wildcard tests/conformance/blit-*.blit tests/conformance/*/blit-*.blit) $(DIRECTED_CASES)

# $1 names the run, and $2 is its command.
netlist_play = $(PROGRAM) $2 --dut $< --unsettled --out $(NETLIST) >$(NETLIST)/$1.log || \
    { tail -n 40 $(NETLIST)/$1.log; exit 1; }; \
    echo "$1: $$(tail -n 1 $(NETLIST)/$1.log)" | tee -a $(BUILD)/signoff/netlist.txt

# A whole frame takes seconds on the collision unit's cells, so it gets only scenes of a few lines.
.PHONY: netlist
netlist: $(NETLIST)/device.so ## run stored and generated cases on the iCE40 netlist
	@mkdir -p $(BUILD)/signoff
	@$(RM) $(BUILD)/signoff/netlist.txt
	@$(call netlist_play,stored,run $(NETLIST_CASES))
	@$(call netlist_play,blits,fuzz --seed 1 --cases 5000 --features $(BLIT_FEATURES))
	@$(call netlist_play,scenes,fuzz --seed 1 --cases 40 --features collisions)

# Verilator does not know the cell models' default values for ports. The netlists connect them all.
$(NETLIST)/device.so: $(addprefix $(NETLIST)/,blt_core.v clx_core.v ice40_cells.v) $(SHIM_SOURCES) | $(PROGRAM)
	CXXFLAGS=-O1 $(BUILD_DEVICE) -DNO_ICE40_DEFAULT_ASSIGNMENTS -o $@ tests/gates/no_trace.vlt \
	    $(filter $(NETLIST)/%.v,$^)

$(NETLIST)/blt_core.v: $(SYNTH_BLT)
$(NETLIST)/clx_core.v: $(SYNTH_CLX)
$(NETLIST)/clx_core.v: PARAMETERS = chparam -set AGA 1 clx_core;

# The synthesis of `make synth`, but with AGA, whose parameter the bench still sets. Vectors are
# split, or Verilator would see loops through them.
$(NETLIST)/%.v: rtl/blitsim_regs.vh
	@mkdir -p $(@D)
	yosys -q -p 'read_verilog -Irtl $(filter %.v,$^); $(PARAMETERS) synth_ice40 -nobram -top $*' \
	    -p 'splitnets; opt_clean -purge; write_verilog -noattr $@'
	sed -i 's/^module clx_core/& #(parameter AGA = 1)/' $@

$(NETLIST)/ice40_cells.v:
	@mkdir -p $(@D)
	yosys -q -p 'write_file $@ +/ice40/cells_sim.v'
