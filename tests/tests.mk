# The tests, and the gates that CI uses. Each tests/AREA/test_*.c is a cmocka program; the other C
# files of its folder and of tests/support are linked in. TEST_NEEDS is whatever else they need built.

TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))
TEST_RUNS := $(TESTS:=.run)
test_helpers = $(filter-out $1/test_% $1/fuzz_% $1/main_%,$(wildcard $1/*.c tests/support/*.c))

$(TESTS): $(BUILD)/%: $(BUILD)/%.o $$(call objects,$$(call test_helpers,$$(*D))) $(ARCHIVES)
	$(LINK) -lcmocka

.PHONY: test equiv $(TEST_RUNS)
test: $(TEST_RUNS) ## run the tests
	@echo "All $(words $(TESTS)) test programs passed."

# The output is held back so that tests run with -j do not mix their lines.
$(TEST_RUNS): %.run: % $(PROGRAM) $(TEST_NEEDS)
	@BLITSIM="$$(realpath $(PROGRAM))" BLITSIM_BUILD="$$(realpath $(BUILD))" $< >$<.log 2>&1; \
	    status=$$?; echo "== $(<:$(BUILD)/%=%)"; cat $<.log; exit $$status

SEED ?= 1
CASES ?= 50000
SHARD ?= 1/1
OUT ?= blitsim-out
equiv: $(PROGRAM) ## gate on equivalence: conformance and fuzz, with JUnit (SEED, CASES, SHARD, OUT)
	@status=0; set -x; \
	$(PROGRAM) run --conformance --shard $(SHARD) --out '$(OUT)' --junit '$(OUT)/conformance.xml' || status=1; \
	$(PROGRAM) fuzz --seed $(SEED) --cases $(CASES) --shard $(SHARD) --out '$(OUT)' --junit '$(OUT)/fuzz.xml' || status=1; \
	exit $$status
