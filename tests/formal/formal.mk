# Unbounded proofs about the RTL: one folder a claim.

.PHONY: formal formal-faults
formal: ## prove the claims in tests/formal and reach their covers
	@tests/formal/prove.sh claims $(BUILD)/formal $(BUILD)/signoff/formal.txt

formal-faults: ## show that each proof fails on a broken copy of the RTL
	@tests/formal/prove.sh faults $(BUILD)/formal $(BUILD)/formal/faults.txt
