# Fuzzing the scenario reader. The corpus, and any input that fails, stay in $(READER_FUZZ).

FUZZ_SECONDS ?= 600
READER_FUZZ := $(BUILD)/fuzz-reader
READER_FUZZ_SOURCES := tests/scenario/fuzz_reader.c tests/scenario/compare.c \
	$(wildcard sim/scenario/*.c) $(patsubst %,sim/util/%.c,files image output strings)

$(READER_FUZZ)/fuzz_reader: $(READER_FUZZ_SOURCES) $(wildcard sim/scenario/*.h sim/util/*.h)
	@mkdir -p $(@D)
	clang $(TEST_FLAGS) $(WARNINGS) -O1 -g -fsanitize=fuzzer,address,undefined \
		-fno-sanitize-recover=all -Wl,--wrap=stat $(READER_FUZZ_SOURCES) $(LIBS) -o $@

.PHONY: fuzz-reader
fuzz-reader: $(READER_FUZZ)/fuzz_reader ## fuzz the scenario reader for FUZZ_SECONDS (600)
	@mkdir -p $(READER_FUZZ)/corpus
	@split -l 4 tests/scenario/everything.blit $(READER_FUZZ)/corpus/part-
	@cp tests/scenario/everything.blit $(READER_FUZZ)/corpus
	@cp tests/scenario/everything.blit tests/scenario/compare.h tests/scenario/ship.png $(READER_FUZZ)
	cd $(READER_FUZZ) && ./fuzz_reader -max_total_time=$(FUZZ_SECONDS) -max_len=2048 -timeout=10 \
		-verbosity=0 -print_funcs=0 -print_final_stats=1 corpus
