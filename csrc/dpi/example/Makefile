# Builds blitter_bench.sv with Verilator and runs it. Copy this folder, and type `make`.
# For a core of your own: make SOURCES='+define+CORE=my_wrapper my_wrapper.v my_blitter.v'

BLITREF_CFLAGS ?= $(shell pkg-config --cflags blitref)
BLITREF_LIBS ?= $(shell pkg-config --libs blitref)
BLITSIM_DIR ?= $(shell pkg-config --variable=prefix blitref)/share/blitsim
DPI_DIR = $(BLITSIM_DIR)/csrc/dpi
RTL_DIR = $(BLITSIM_DIR)/rtl
OUT = obj_dir
TOP = blitter_bench

.PHONY: run bench
run: bench
	$(OUT)/V$(TOP)

bench:
	$(if $(BLITREF_LIBS),,$(error pkg-config cannot find blitref; set PKG_CONFIG_PATH))
	$(if $(word 2,$(BLITSIM_DIR)),$(error Verilator cannot build from a path with spaces: $(BLITSIM_DIR)))
	+verilator --binary --Mdir $(OUT) --top-module $(TOP) -y $(RTL_DIR)/blitter -I$(RTL_DIR) \
	    -CFLAGS '$(BLITREF_CFLAGS)' -LDFLAGS '$(BLITREF_LIBS)' \
	    $(DPI_DIR)/blitref_pkg.sv $(DPI_DIR)/blitref_dpi.c blitter_bench.sv $(SOURCES)
