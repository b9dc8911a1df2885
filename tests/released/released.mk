# What the users of each release had, built against today's tree.

RELEASED := tests/released
RELEASED_PROGRAMS := $(addprefix $(BUILD)/$(RELEASED)/,84bf4db/headers 84bf4db/touch 5cacd2e/headers)

$(BUILD)/tests/released/test_released.run: $(PROGRAM) $(RELEASED_PROGRAMS) $(BUILD)/devices/released.so

$(RELEASED_PROGRAMS): $(BUILD)/%: %.c $(BUILD)/libblitref.a
	@mkdir -p $(@D)
	$(CC) $(LIB_FLAGS) -Wall -Werror $(CFLAGS) $^ -o $@

$(BUILD)/devices/released.so: sim/examples/cores/tiny_wrapper.v $(RELEASED)/84bf4db/faulty_collision.sv $(DEVICE) | $(PROGRAM)
	CXXFLAGS=-O1 $(BUILD_DEVICE) --blitter tiny_wrapper --collision faulty_collision --clocks-per-slot 4 \
	    -o $@ $(filter %.v %.sv,$^)

# The rest of 5cacd2e's files are packed.
RELEASED_FILES := $(BUILD)/$(RELEASED)/5cacd2e
RELEASED_EMULATORS := $(RELEASED_FILES)/timed.so $(RELEASED_FILES)/untimed.so

$(BUILD)/tests/released/test_released.run: $(RELEASED_FILES)/corner $(RELEASED_EMULATORS)

$(RELEASED_FILES)/unpacked: $(RELEASED)/5cacd2e/files.tar.gz
	mkdir -p $(@D) && tar -xzf $< -C $(@D) && touch $@

$(RELEASED_FILES)/corner: $(RELEASED_FILES)/unpacked $(BUILD)/libblitref.a
	$(CC) $(LIB_FLAGS) $(CFLAGS) $(@D)/examples/corner.c $(BUILD)/libblitref.a -o $@

$(RELEASED_EMULATORS): $(RELEASED_FILES)/%.so: $(RELEASED_FILES)/unpacked $(BUILD)/libblitref.a
	$(CC) $(LIB_FLAGS) $(CFLAGS) -shared -fPIC $(@D)/examples/emulators/$*.c $(BUILD)/libblitref.a -o $@
