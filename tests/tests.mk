# Each tests/AREA/test_*.c is a cmocka program; the other C files of its folder and of tests/support
# are linked in. TEST_NEEDS is whatever else they need built. SKIP names programs to leave out.

TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))
TEST_RUNS := $(TESTS:=.run)
test_helpers = $(filter-out $1/test_% $1/fuzz_% $1/main_%,$(wildcard $1/*.c tests/support/*.c))

$(TESTS): $(BUILD)/%: $(BUILD)/%.o $$(call objects,$$(call test_helpers,$$(*D))) $(ARCHIVES)
	$(LINK) -lcmocka

.PHONY: test test-sanitized $(TEST_RUNS)
test: $(filter-out $(SKIP:%=$(BUILD)/tests/%.run),$(TEST_RUNS)) ## run the tests
	@echo "All $(words $^) test programs passed."

# The output is held back so that tests run with -j do not mix their lines.
$(TEST_RUNS): %.run: % $(PROGRAM) $(TEST_NEEDS)
	@BLITSIM="$$(realpath $(PROGRAM))" BLITSIM_BUILD="$$(realpath $(BUILD))" $< >$<.log 2>&1; \
	    status=$$?; echo "== $(<:$(BUILD)/%=%)"; cat $<.log; exit $$status

SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all
test-sanitized: ## run the tests under ASan and UBSan
	$(MAKE) test BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZE)'
