# The gate for CI. Both runs are made, so that one push shows all that is wrong.

SEED ?= 1
CASES ?= 50000
SHARD ?= 1/1
OUT ?= blitsim-out
DIRECTED_CASES := $(wildcard tests/gates/directed/*.blit)

# $1 names the run, and $2 is its command.
equiv_run = $(PROGRAM) $2 --shard $(SHARD) --out '$(OUT)' --junit '$(OUT)/$1.xml' >$(BUILD)/$1.log || status=1; \
    cat $(BUILD)/$1.log; echo "$1: $$(tail -n 1 $(BUILD)/$1.log)" >>$(BUILD)/signoff/equiv.txt

.PHONY: equiv
equiv: $(PROGRAM) ## gate on equivalence: conformance and fuzz, with JUnit (SEED, CASES, SHARD, OUT)
	@mkdir -p $(BUILD)/signoff && : >$(BUILD)/signoff/equiv.txt
	@status=0; \
	$(call equiv_run,conformance,run --conformance $(DIRECTED_CASES)); \
	$(call equiv_run,fuzz,fuzz --seed $(SEED) --cases $(CASES)); \
	exit $$status
