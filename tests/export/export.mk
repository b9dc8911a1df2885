# The long tests of `blitsim export`. The quick ones are part of `make test`.

.PHONY: test-export test-export-suite
test-export: $(PROGRAM) ## boot an exported ROM and disk on FS-UAE
	@tests/export/fs-uae.sh $(PROGRAM)

test-export-suite: $(PROGRAM) ## play every exportable conformance case from ROM, under blitsim exec
	@tests/export/suite.sh $(PROGRAM)
