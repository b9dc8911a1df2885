# Compiles a device in Verilator's output folder, in which `shim` is a link to this folder: ours as
# libdevice.a, for the program, or a user's as device.so. SHIM_FLAGS has the macros of shim.cpp.

# Verilator's makefile refuses a folder with a space in its path, though it uses none of it.
override CURDIR := .
include Vblitsim_bench.mk

VPATH += $(VM_USER_DIR)
OBJCACHE := $(shell command -v ccache)

# A level of optimisation in the environment's CXXFLAGS is for the design, not the runtime.
# Vector loads of signals that were just stored one by one would stall.
OPT_FAST := -O3 -fno-tree-vectorize -fno-tree-slp-vectorize $(filter -O%,$(CXXFLAGS))
OPT_GLOBAL := -O2
CXXFLAGS := $(filter-out -O%,$(CXXFLAGS)) -fPIC -fvisibility=hidden -w

# The slowest to compile come first.
OBJECTS := $(VK_GLOBAL_OBJS) $(VK_OBJS) blitsim_shim.o $(VK_USER_OBJS)

# With -O3, gcc 12 makes code for our blitter that runs at little more than half the speed.
libdevice.a: OPT_FAST += -O2
libdevice.a: $(OBJECTS) shim/device.make
	$(RM) $@ && $(AR) rcs $@ $(OBJECTS)
	echo $(LDLIBS) > libdevice.libs

device.so: $(OBJECTS)
	$(CXX) -shared -Wl,-z,defs $(LDFLAGS) $^ $(LDLIBS) -o $@

blitsim_shim.o: shim/shim.cpp
	$(OBJCACHE) $(CXX) -std=gnu++17 $(CXXFLAGS) $(CPPFLAGS) $(OPT_FAST) $(SHIM_FLAGS) -c $< -o $@

# See shim_waves.h. A program that does not use the device needs the wrappers too.
LDLIBS += -Wl,--wrap=tmpfile,--wrap=fopen,--undefined=__wrap_fopen
