# The devices with planted faults, made as a user makes one.

TEST_NEEDS += $(BUILD)/devices/faulty.so $(BUILD)/devices/denise.so

$(BUILD)/devices/faulty.so: tests/faults/faulty_blitter.sv tests/faults/faulty_collision.sv tests/faults/faults.vh $(DEVICE) | $(PROGRAM)
	$(BUILD_DEVICE) --blitter faulty_blitter --collision faulty_collision -o $@ $(filter %.sv,$^)

$(BUILD)/devices/denise.so: tests/faults/faulty_denise.sv sim/examples/cores/whole_denise.v tests/faults/faults.vh $(DEVICE) | $(PROGRAM)
	$(BUILD_DEVICE) --denise faulty_denise --clocks-per-slot 4 -o $@ $(filter %.sv %.v,$^)
