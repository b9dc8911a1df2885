# Every gate of docs/verification.md. Each leaves its figures in $(BUILD)/signoff/GATE.txt.

SIGNOFF_GATES := equiv coverage formal mutants netlist fourstate synth

.PHONY: signoff
signoff: $(PROGRAM) ## run every verification gate, and print one table
	+@SEEDS='1 2' MAKE='$(MAKE)' tests/gates/signoff.sh $(BUILD)/signoff $(SIGNOFF_GATES)
