# GTKWave views.

CASE ?= sim/examples/cookie-cut.blit

# The name reaches the script through the environment, so that nothing in it needs quoting.
.PHONY: waves
waves: export WAVES_CASE = $(value CASE)
waves: $(PROGRAM) ## open a scenario in GTKWave (CASE=FILE)
	@waves/open.sh $(PROGRAM) $(BUILD)/waves "$$WAVES_CASE"
