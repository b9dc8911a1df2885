# What a user of release 0.1.0 had, built against today's tree.

RELEASED := tests/released/0.1.0
RELEASED_PROGRAMS := $(addprefix $(BUILD)/$(RELEASED)/,headers touch)

$(BUILD)/tests/released/test_released.run: $(PROGRAM) $(RELEASED_PROGRAMS) $(BUILD)/devices/released.so

$(RELEASED_PROGRAMS): $(BUILD)/%: %.c $(BUILD)/libblitref.a
	@mkdir -p $(@D)
	$(CC) $(LIB_FLAGS) -Wall -Werror $(CFLAGS) $^ -o $@

$(BUILD)/devices/released.so: sim/examples/cores/tiny_wrapper.v $(RELEASED)/faulty_collision.sv $(DEVICE) | $(PROGRAM)
	CXXFLAGS=-O1 $(BUILD_DEVICE) --blitter tiny_wrapper --collision faulty_collision --clocks-per-slot 4 \
	    -o $@ $(filter %.v %.sv,$^)
