# Verilator knows only 0 and 1, so it cannot show a register that reset has missed, or junk that
# leaks to an output. Cases that pass in it are recorded at the ports of both units, and replayed
# in Icarus Verilog, each in a process of its own so that each powers up as X.

FOURSTATE := $(BUILD)/fourstate
FOURSTATE_RTL := $(wildcard rtl/blitter/*.v rtl/collision/*.v)
FOURSTATE_HEADERS := $(wildcard rtl/*.vh) tests/fourstate/ports.vh
FOURSTATE_BLITS := 200
FOURSTATE_SCENES := 12

fourstate_record = $(PROGRAM) fuzz --dut $(FOURSTATE)/recorder.so --jobs 1 --seed 1 \
    --out $(FOURSTATE) --cases $1 --features $2 >>$(FOURSTATE)/fuzz.log 2>>$(FOURSTATE)/stderr

.PHONY: fourstate
fourstate: $(FOURSTATE)/recorder.so $(FOURSTATE)/replay.vvp ## replay cases in Icarus Verilog: no X on an output
	@mkdir -p $(BUILD)/signoff
	@$(RM) $(addprefix $(FOURSTATE)/,fuzz.log stderr case-*) $(BUILD)/signoff/fourstate.txt
	$(call fourstate_record,$(FOURSTATE_BLITS),$(BLIT_FEATURES))
	$(call fourstate_record,$(FOURSTATE_SCENES),collisions)
	grep -v '% after' $(FOURSTATE)/stderr | csplit --quiet --elide-empty-files --suppress-matched \
	    --digits 3 --prefix $(FOURSTATE)/case- - '/^case$$/' '{*}'
	@cases=0 clocks=0; for case in $(FOURSTATE)/case-*; do \
	    said=$$(vvp -n $(FOURSTATE)/replay.vvp <$$case) || { echo "$$case: $$said"; exit 1; }; \
	    cases=$$((cases + 1)) clocks=$$((clocks + said)); \
	done; \
	echo "$$cases cases, $$clocks clocks: no X, and the same outputs as in Verilator" | \
	    tee $(BUILD)/signoff/fourstate.txt

# `blitsim build` wants a module of ours replaced if it is given files and no unit, so it gets a copy.
$(FOURSTATE)/recorder.so: tests/fourstate/recorder.v $(FOURSTATE_RTL) $(FOURSTATE_HEADERS) $(PROGRAM)
	install -D -m 644 -t $(@D) rtl/blitter/blt_core.v
	$(BUILD_DEVICE) -o $@ $< $(@D)/blt_core.v

$(FOURSTATE)/replay.vvp: tests/fourstate/replay.v $(FOURSTATE_RTL) $(FOURSTATE_HEADERS)
	@mkdir -p $(@D)
	iverilog -g2005 -Irtl -Itests/fourstate -s replay -o $@ $(filter %.v,$^)
