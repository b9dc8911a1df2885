# Run in Verilator's output folder: packs the model, the shim and the runtime for linking.

# Verilator's makefile refuses a folder with a space in its path, though it uses none of it.
override CURDIR := .
include Vblitsim_bench.mk

OPT_FAST := -O3
OPT_GLOBAL := -O2

# The slowest to compile come first.
libdevice.a: $(VK_GLOBAL_OBJS) $(VK_OBJS) shim.o
	$(RM) $@ && $(AR) rcs $@ $^
	echo $(LDLIBS) > libdevice.libs

shim.o: shim/shim.cpp
	$(CXX) $(CXXFLAGS) $(CPPFLAGS) $(OPT_FAST) -c $< -o $@
