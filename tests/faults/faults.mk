# The device with planted faults, made as a user makes one.

TEST_NEEDS += $(BUILD)/devices/faulty.so

$(BUILD)/devices/faulty.so: $(wildcard tests/faults/*.sv) tests/faults/faults.vh $(DEVICE) | $(PROGRAM)
	$(BUILD_DEVICE) --blitter faulty_blitter --collision faulty_collision -o $@ $(filter %.sv,$^)
