# Run by `blitsim build` in Verilator's output folder, with CXX, SHIM_FOLDER and SHIM_FLAGS set.
include Vblitsim_bench.mk

VPATH += $(VM_USER_DIR)

# A level of optimisation in the environment's CXXFLAGS is for the design, not the runtime.
OPT_FAST := -O3 $(filter -O%,$(CXXFLAGS))
OPT_GLOBAL := -O1
CXXFLAGS := $(filter-out -O%,$(CXXFLAGS)) -fPIC -fvisibility=hidden -w

# The slowest to compile come first.
device.so: $(VK_GLOBAL_OBJS) $(VK_OBJS) blitsim_shim.o $(VK_USER_OBJS)
	$(CXX) -shared -Wl,-z,defs $(LDFLAGS) $^ $(LDLIBS) -o $@

blitsim_shim.o: $(SHIM_FOLDER)/shim.cpp
	$(CXX) $(CXXFLAGS) $(CPPFLAGS) $(OPT_FAST) $(SHIM_FLAGS) -c $< -o $@

# The objects that can serve another build, and all that they depend on.
.PHONY: describe-runtime
describe-runtime:
	$(file > runtime.objects,$(VK_GLOBAL_OBJS))
	$(file > runtime.recipe,$(CXX) $(CXXFLAGS) $(CPPFLAGS) $(OPT_GLOBAL))
	$(CXX) --version >> runtime.recipe
	$(CXX) -dumpmachine >> runtime.recipe
	cat $(VERILATOR_ROOT)/include/verilated* | cksum >> runtime.recipe
