# The devices that tests/devices puts under test, made as a user makes one.

TEST_NEEDS += $(addprefix $(BUILD)/devices/,unruly.so unusual.so emulator.so)

$(BUILD)/devices/unruly.so: OPTIONS = --blitter unruly_blitter --clocks-per-slot 2
$(BUILD)/devices/unruly.so: tests/devices/unruly_blitter.sv tests/devices/miswired_blitter.sv

$(BUILD)/devices/unusual.so: OPTIONS = --blitter unusual_blitter --collision unusual_collision
$(BUILD)/devices/unusual.so: $(wildcard tests/devices/unusual_*.sv)

$(BUILD)/devices/unruly.so $(BUILD)/devices/unusual.so: tests/faults/faults.vh $(DEVICE) | $(PROGRAM)
	$(BUILD_DEVICE) $(OPTIONS) -I tests/faults -o $@ $(filter %.sv,$^)

# Without the sanitizers, which would take its crash for their own.
$(BUILD)/devices/emulator.so: tests/devices/emulators/faulty.c sim/examples/emulators/timed.c $(LIB_SOURCES)
	@mkdir -p $(@D)
	$(CC) $(LIB_FLAGS) -Isim $(WARNINGS) -O1 -shared -fPIC $< $(LIB_SOURCES) -o $@
