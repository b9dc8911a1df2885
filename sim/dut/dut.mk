# Our own RTL, verilated and linked into the program as its default device.

RTL_FOLDERS := rtl rtl/blitter rtl/collision
RTL_SOURCES := $(wildcard $(addsuffix /*.v,$(RTL_FOLDERS)) rtl/*.vh)
RTL_PATH := $(addprefix -y ,$(RTL_FOLDERS))

# Verilator's makefiles cannot take a path with a space in it, so they reach the shim by a link.
$(DEVICE): $(RTL_SOURCES) $(addprefix sim/dut/,blitsim_bench.v shim.cpp device_api.h verilator.f archive.make)
	@mkdir -p $(@D) && ln -sfnr sim/dut $(@D)/shim
	verilator -f sim/dut/verilator.f -Wall -Wno-fatal $(RTL_PATH) --Mdir $(@D) sim/dut/blitsim_bench.v
	$(MAKE) -s -C $(@D) -f shim/archive.make CXX='$(CXX)' AR='$(AR)' libdevice.a
