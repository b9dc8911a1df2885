# The linters, on all code. clang-tidy runs file by file, so that -j helps.

sources = $(shell find csrc rtl sim tests waves .ci -name '$1' | sort)
TIDY_RUNS := $(addsuffix .tidy,$(call sources,*.c))

.PHONY: lint lint-rtl lint-format lint-scripts $(TIDY_RUNS)
lint: lint-rtl lint-format lint-scripts $(TIDY_RUNS) ## run Verilator's lint, clang-format, clang-tidy, shellcheck and mypy

lint-rtl:
	verilator --lint-only -Wall $(RTL_PATH) rtl/chipset_top.v
	verilator --lint-only -Wall --default-language 1364-2005 $(RTL_PATH) sim/device/blitsim_bench.v

lint-format:
	@clang-format --dry-run --Werror $(call sources,*.c) $(call sources,*.h) $(call sources,*.cpp)

lint-scripts:
	@shellcheck $(call sources,*.sh) .ci/run
	@mypy --strict --no-error-summary --cache-dir $(BUILD)/mypy $(call sources,*.py)

$(TIDY_RUNS): %.tidy:
	@findings=$$(clang-tidy --quiet $* -- $(TEST_FLAGS) $(WARNINGS) 2>&1) || { echo "$$findings"; exit 1; }
