# Run in Verilator's output folder: packs the model, the shim and the runtime for linking.
include Vblitsim_bench.mk

libdevice.a: $(VK_USER_OBJS) $(VK_GLOBAL_OBJS) $(VK_OBJS)
	$(RM) $@ && $(AR) rcs $@ $^
	echo $(LDLIBS) > libdevice.libs
