# Mutants of the RTL: see campaign.py. Each of the SEEDS picks other mutants, and other cases.

MUTANTS ?= 100
SEEDS ?= $(SEED)

# It lies beside the program, to find the miters as that does.
$(BUILD)/prove-mutant: $(BUILD)/tests/mutants/main_prove.o $(ARCHIVES)
	$(LINK)

.PHONY: mutants
mutants: $(PROGRAM) $(BUILD)/prove-mutant ## plant MUTANTS=N faults in the RTL: each must be caught or proved harmless
	@mkdir -p $(BUILD)/signoff
	@$(RM) $(BUILD)/signoff/mutants.txt
	@status=0; for seed in $(SEEDS); do \
	    python3 -B tests/mutants/campaign.py --program $(PROGRAM) --prover $(BUILD)/prove-mutant \
	        --work $(BUILD)/mutants/$$seed --summary $(BUILD)/signoff/mutants.txt \
	        --mutants $(MUTANTS) --seed $$seed $(FEATURES:%=--features %) $(JOBS:%=--jobs %) || status=1; \
	done; exit $$status
