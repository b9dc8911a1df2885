# The devices that tests/prove compares with our RTL and with each other.

TEST_NEEDS += $(addprefix $(BUILD)/prove/,harmless.so faulty.so)

$(BUILD)/prove/harmless.so: OPTIONS = --clocks-per-slot 2
$(BUILD)/prove/faulty.so: OPTIONS = -D FAULTY
$(BUILD)/prove/%.so: tests/prove/changed.sv sim/device/circuit.ys sim/device/blitsim_replay.v $(DEVICE) | $(PROGRAM)
	CXXFLAGS=-O1 $(BUILD_DEVICE) --formal --blitter changed_blitter --collision changed_comparer \
	    $(OPTIONS) -o $@ $<

# It finds the RTL and the miters as the program does.
$(BUILD)/tests/prove/test_classes: | $(BUILD)/tests/prove/source
$(BUILD)/tests/prove/source:
	@mkdir -p $(@D) && ln -sfnr . $@
