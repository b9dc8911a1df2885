# The three coverage gates of docs/test-plan.md. Each measure leaves its report, and the last step
# judges them together, so that one shortfall does not hide another.

COVERAGE := $(BUILD)/coverage

# $1 is the number of cases, and $2 their features. FEATURES weakens the bench, to see the gate fail.
coverage_fuzz = $(PROGRAM) fuzz --seed 1 --cases $1 --features $(or $(FEATURES),$2) --out $(COVERAGE)

.PHONY: coverage coverage-functional coverage-rtl coverage-library
coverage: coverage-rtl coverage-functional coverage-library ## gate on functional, RTL and C coverage, with HTML reports
	@tests/coverage/judge.sh $(PROGRAM) $(COVERAGE) $(BUILD)/signoff/coverage.txt

coverage-functional: $(PROGRAM)
	@mkdir -p $(COVERAGE)
	$(call coverage_fuzz,100000,$(ALL_FEATURES)) --coverage $(COVERAGE)/functional.cov

# Two clocks a slot, or slot_end would never be low.
$(COVERAGE)/rtl.so: $(DEVICE) | $(PROGRAM)
	CXXFLAGS=-O1 $(BUILD_DEVICE) --clocks-per-slot 2 -o $@ -- --coverage-line --coverage-toggle tests/gates/no_trace.vlt

# Counting makes the RTL much slower, so it has shorter runs of its own. Each has one worker, as a
# signal must rise and fall within one process.
COUNTING = --dut $< --jobs 1 >$(COVERAGE)/rtl.log || { cat $(COVERAGE)/rtl.log; exit 1; }
coverage-rtl: export BLITSIM_COVERAGE_DIR = $(COVERAGE)/raw
coverage-rtl: $(COVERAGE)/rtl.so
	@$(RM) -r $(COVERAGE)/raw && mkdir -p $(COVERAGE)/raw
	$(call coverage_fuzz,1500,$(BLIT_FEATURES)) $(COUNTING)
	$(call coverage_fuzz,40,collisions) $(COUNTING)
	$(PROGRAM) run $(DIRECTED_CASES) --out $(COVERAGE) $(COUNTING)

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
