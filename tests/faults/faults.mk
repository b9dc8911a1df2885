# The devices that tests/faults puts under test, made as a user makes one.

TEST_DEVICES := $(addprefix $(BUILD)/devices/,faulty.so tiny.so)
TEST_NEEDS += $(TEST_DEVICES)

$(BUILD)/devices/faulty.so: OPTIONS = --blitter faulty_blitter --collision faulty_collision
$(BUILD)/devices/faulty.so: $(wildcard tests/faults/*.sv)

$(BUILD)/devices/tiny.so: OPTIONS = --blitter tiny_wrapper --clocks-per-slot 4
$(BUILD)/devices/tiny.so: $(wildcard sim/examples/cores/*.v)

# The first build fills the cache for the others.
$(wordlist 2,$(words $(TEST_DEVICES)),$(TEST_DEVICES)): | $(firstword $(TEST_DEVICES))

$(TEST_DEVICES): $(PROGRAM) tests/faults/faults.vh $(SHIM_SOURCES)
	$(BUILD_DEVICE) $(OPTIONS) -o $@ $(filter %.v %.sv,$^)
