# Mutants of the RTL: see campaign.py.

MUTANTS ?= 1000

.PHONY: mutants
mutants: $(PROGRAM) ## plant MUTANTS=N faults in the RTL: each must be caught or proved harmless
	@mkdir -p $(BUILD)/signoff
	@$(RM) $(BUILD)/signoff/mutants.txt
	python3 -B tests/mutants/campaign.py \
	    --program $(PROGRAM) --work $(BUILD)/mutants --summary $(BUILD)/signoff/mutants.txt \
	    --mutants $(MUTANTS) --seed $(SEED) $(FEATURES:%=--features %) $(JOBS:%=--jobs %)
