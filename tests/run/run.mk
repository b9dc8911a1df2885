# A core with several deviations, for the tests of causes, known deviations and baselines.

TEST_NEEDS += $(BUILD)/devices/deviant.so

$(BUILD)/devices/deviant.so: tests/run/deviant_blitter.sv $(PROGRAM) $(SHIM_SOURCES)
	$(BUILD_DEVICE) --blitter deviant_blitter -o $@ $<
