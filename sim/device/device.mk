# Our own RTL, verilated and linked into the program as its default device.

RTL_FOLDERS := rtl rtl/blitter rtl/collision
RTL_SOURCES := $(wildcard $(addsuffix /*.v,$(RTL_FOLDERS)) rtl/*.vh)
RTL_PATH := $(addprefix -y ,$(RTL_FOLDERS))
SHIM_SOURCES := $(addprefix sim/device/,blitsim_bench.v blitsim_comparer.v shim.cpp shim_agnus.h shim_waves.h device.h verilator.f device.make)

# The bench has initial values in place of a reset, of which newer Verilators warn.
ALLOW_INITIAL_VALUES = $(shell verilator -Wno-PROCASSINIT --version >/dev/null 2>&1 && echo -Wno-PROCASSINIT)

# This comes before anything is compiled.
.PHONY: check-verilator
$(DEVICE) $(BUILD)/sim/cli/main.o $(call objects,$(SIM_SOURCES)): | check-verilator
check-verilator:
	@case "$$(verilator --version)" in 'Verilator '[0-4].*) \
	    echo "blitsim needs Verilator 5, and this is $$(verilator --version)." \
	        "Debian 12 and Ubuntu 24.04 have it, and so does conda-forge." >&2; exit 1;; esac

# Verilator's makefiles cannot take a path with a space in it, so they reach the shim by a link.
$(DEVICE): $(RTL_SOURCES) $(SHIM_SOURCES)
	@mkdir -p $(@D) && ln -sfnr sim/device $(@D)/shim
	verilator -f sim/device/verilator.f -Wall -Wno-fatal $(ALLOW_INITIAL_VALUES) $(RTL_PATH) \
	    --Mdir $(@D) sim/device/blitsim_bench.v
	$(MAKE) -s -C $(@D) -f shim/device.make CXX='$(CXX)' AR='$(AR)' libdevice.a
