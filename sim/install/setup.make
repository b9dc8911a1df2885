# All that the Makefile reads when `setup` is among its goals. The other goals are made by a second
# make, so that they wait for the packages, with -j too, and find the tools when they are parsed.

OTHER_GOALS := $(filter-out setup,$(MAKECMDGOALS))

# Only newer Verilators than Debian 12's need liblz4. The program itself runs the last three.
BUILD_PACKAGES := gcc g++ pkg-config libc6-dev libglib2.0-dev zlib1g-dev liblz4-dev libpng-dev libgif-dev \
    libcmocka-dev verilator gtkwave ccache
PACKAGES.test := yosys berkeley-abc gcc-m68k-linux-gnu ghdl xvfb xauth libxml2-utils python3
PACKAGES.test-install := yosys berkeley-abc gcc-m68k-linux-gnu
PACKAGES.test-export-suite := gcc-m68k-linux-gnu
PACKAGES.test-export := gcc-m68k-linux-gnu fs-uae libegl1 libegl-mesa0 libgl1-mesa-dri
PACKAGES.test-sanitized := $(PACKAGES.test)
PACKAGES.lint := clang-format clang-tidy shellcheck mypy
PACKAGES.fuzz-reader := clang libclang-rt-dev
PACKAGES.fuzz-loaders := $(PACKAGES.fuzz-reader)
PACKAGES.synth := yosys nextpnr-ice40
PACKAGES.formal := yosys berkeley-abc
PACKAGES.formal-faults := $(PACKAGES.formal)
PACKAGES.coverage := gcovr
PACKAGES.mutants := yosys berkeley-abc python3
PACKAGES.netlist := yosys
PACKAGES.fourstate := iverilog
PACKAGES.signoff := $(foreach goal,synth formal coverage mutants netlist fourstate,$(PACKAGES.$(goal)))

.PHONY: setup after-setup $(OTHER_GOALS)
setup: ## install the Debian packages that the other targets on the command line need
	@sim/install/packages.sh $(sort $(BUILD_PACKAGES) $(foreach goal,$(or $(OTHER_GOALS),test),$(PACKAGES.$(goal))))

ifneq ($(OTHER_GOALS),)
$(OTHER_GOALS): after-setup
	@:

after-setup: setup
	@$(MAKE) --no-print-directory $(OTHER_GOALS)
endif
