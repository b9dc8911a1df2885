# The linters, on all code. clang-tidy runs file by file, so that -j helps.

sources = $(shell find csrc rtl sim tests waves .ci -name '$1' | sort)
TIDY_RUNS := $(addsuffix .tidy,$(call sources,*.c))

.PHONY: lint lint-rtl lint-format lint-scripts $(TIDY_RUNS)
lint: lint-rtl lint-format lint-scripts $(TIDY_RUNS) ## run Verilator's lint, clang-format, clang-tidy, shellcheck and mypy

# The bench has initial values in place of a reset, of which newer Verilators warn.
ALLOW_INITIAL_VALUES = $(shell verilator -Wno-PROCASSINIT --version >/dev/null 2>&1 && echo -Wno-PROCASSINIT)
LINT_RTL = verilator --lint-only -Wall --default-language 1364-2005 $(RTL_PATH)
lint-rtl:
	$(LINT_RTL) rtl/chipset_top.v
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

$(TIDY_RUNS): %.tidy:
	@findings=$$(clang-tidy --quiet $* -- $(TEST_FLAGS) $(WARNINGS) 2>&1) || { echo "$$findings"; exit 1; }
