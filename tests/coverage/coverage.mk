# The three coverage gates of docs/test-plan.md. Each measure leaves its report, and the last step
# judges them together, so that one shortfall does not hide another.

COVERAGE := $(BUILD)/coverage
COVERAGE_FUZZ ?= --seed 1 --cases 150000

.PHONY: coverage coverage-fuzz coverage-library
coverage: coverage-fuzz coverage-library ## gate on functional, RTL and C coverage, with HTML reports
	@tests/coverage/judge.sh $(PROGRAM) $(COVERAGE) $(BUILD)/signoff/coverage.txt

$(COVERAGE)/rtl.so: $(PROGRAM) $(wildcard rtl/*.v* rtl/*/*.v) sim/dut/shim.cpp
	@mkdir -p $(@D)
	XDG_CACHE_HOME="$$(realpath $(BUILD))/cache" $(PROGRAM) build -o $@ -- --coverage-line --coverage-toggle

coverage-fuzz: $(COVERAGE)/rtl.so
	@$(RM) -r $(COVERAGE)/raw && mkdir -p $(COVERAGE)/raw
	BLITSIM_COVERAGE_DIR=$(COVERAGE)/raw $(PROGRAM) fuzz $(COVERAGE_FUZZ) --dut $< --unsettled \
	    --coverage $(COVERAGE)/raw/functional.cov --out $(COVERAGE)/failures

# The library's own tests, linked once more against objects that count.
GCOV_OBJECTS := $(LIB_SOURCES:%.c=$(COVERAGE)/gcov/%.o)
GCOV_TESTS := $(patsubst %.c,$(COVERAGE)/gcov/%,$(wildcard tests/model/test_*.c tests/collide/test_*.c))

$(GCOV_OBJECTS): $(COVERAGE)/gcov/%.o: %.c $(wildcard csrc/*/*.h csrc/include/*/*.h)
	@mkdir -p $(@D)
	$(CC) $(LIB_FLAGS) -Og --coverage -c $< -o $@

$(GCOV_TESTS): $(COVERAGE)/gcov/%: $(BUILD)/%.o $$(call objects,$$(call test_helpers,$$(*D))) $(GCOV_OBJECTS) $(ARCHIVES)
	@mkdir -p $(@D)
	@$(LINK) -lcmocka --coverage

coverage-library: $(GCOV_TESTS)
	@$(RM) $(GCOV_OBJECTS:.o=.gcda)
	@for test in $^; do $$test >$$test.log 2>&1 || { cat $$test.log; exit 1; }; done
