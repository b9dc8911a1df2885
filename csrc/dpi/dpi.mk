# The DPI-C example inside its test, built from this tree by the example's own Makefile.

DPI_TEST := $(BUILD)/dpi/Vdpi_test
DPI_TEST_SOURCES := tests/model/dpi_test.sv tests/model/faulty_core.sv
DPI_INPUTS := $(wildcard csrc/dpi/blitref_* csrc/dpi/example/*.sv rtl/*.vh rtl/blitter/*)

# The old program goes first, as Verilator's makefile does not know that it depends on the library.
$(DPI_TEST): $(BUILD)/libblitref.a $(DPI_TEST_SOURCES) $(DPI_INPUTS)
	@mkdir -p $(@D) && $(RM) $@
	$(MAKE) -C csrc/dpi/example bench >$(@D)/build.log OPT_FAST=-O0 OPT_GLOBAL=-O0 \
	    OUT=$(abspath $(@D)) TOP=dpi_test BLITSIM_DIR='$(CURDIR)' \
	    SOURCES='+define+CORE=faulty_core $(abspath $(DPI_TEST_SOURCES))' \
	    BLITREF_CFLAGS='-I$(CURDIR)/csrc/include' \
	    BLITREF_LIBS='$(abspath $<) $(filter -fsanitize% --coverage,$(CFLAGS))'

.PHONY: test-dpi
test-dpi: $(DPI_TEST) ## run the DPI-C example, on our blitter and on faulty ones
	tests/model/dpi_faults.sh $(DPI_TEST)
