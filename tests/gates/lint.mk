# The linters, on all code. clang-tidy runs file by file, so that -j helps.

# The files of a past release stay as they were.
sources = $(shell find csrc rtl sim tests waves .ci -name '$1' ! -path 'tests/released/*/*' | sort)
TIDY_RUNS := $(addsuffix .tidy,$(call sources,*.c))
PLAYER_OBJECTS := $(call objects,$(wildcard sim/amiga/export/player/*.c))

.PHONY: lint lint-rtl lint-format lint-scripts lint-includes lint-calls $(TIDY_RUNS)
lint: lint-rtl lint-format lint-scripts lint-includes lint-calls $(TIDY_RUNS) ## run the linters, and check that includes and calls go one way

LINT_RTL = verilator --lint-only -Wall --default-language 1364-2005 $(RTL_PATH)
lint-rtl:
	$(LINT_RTL) rtl/chipset_fpga.v
	$(LINT_RTL) rtl/collision/clx_compare.v
	$(LINT_RTL) rtl/synth/blt_timing.v
	$(LINT_RTL) rtl/synth/fpga_timing.v
	$(LINT_RTL) rtl/synth/fpga_timing.v -GAGA=1
	$(LINT_RTL) $(ALLOW_INITIAL_VALUES) sim/device/blitsim_bench.v

lint-format:
	@clang-format --dry-run --Werror $(call sources,*.c) $(call sources,*.h) $(call sources,*.cpp)

lint-scripts:
	@shellcheck $(call sources,*.sh) .ci/run
	@mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy $(call sources,*.py)

lint-includes:
	@tests/gates/structure.sh includes util scenario device tb stimulus analysis demo amiga prove run cli

# The player is a program of its own, for the 68000. Its calls show when it is compiled for the host too.
lint-calls: $(call objects,$(LIB_SOURCES) $(SIM_SOURCES) sim/cli/main.c) $(PLAYER_OBJECTS)
	@tests/gates/structure.sh calls $(filter-out $(PLAYER_OBJECTS),$^)
	@tests/gates/structure.sh calls $(PLAYER_OBJECTS)

$(TIDY_RUNS): %.tidy:
	@findings=$$(clang-tidy --quiet $* -- $(TEST_FLAGS) $(WARNINGS) 2>&1) || { echo "$$findings"; exit 1; }
