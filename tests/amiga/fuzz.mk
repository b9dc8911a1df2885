# Fuzzing the loaders of programs. The corpus, and any input that fails, stay in $(LOADER_FUZZ).

FUZZ_SECONDS ?= 600
LOADER_FUZZ := $(BUILD)/fuzz-loaders
LOADER_FUZZ_SOURCES := tests/amiga/fuzz_loaders.c $(wildcard csrc/model/*.c sim/amiga/m68k/*.c sim/amiga/devpac/*.c) \
	$(filter-out %/clip.c,$(wildcard sim/amiga/*.c)) \
	sim/analysis/commentary.c \
	$(patsubst %,sim/scenario/%.c,case registers) $(patsubst %,sim/util/%.c,child files film font image output strings tool watchdog)

$(LOADER_FUZZ)/fuzz_loaders: $(LOADER_FUZZ_SOURCES) $(wildcard sim/amiga/*.h sim/amiga/*/*.h)
	@mkdir -p $(@D)
	clang $(TEST_FLAGS) $(WARNINGS) -O1 -g -fsanitize=fuzzer,address,undefined \
		-fno-sanitize-recover=all $(LOADER_FUZZ_SOURCES) $(LIBS) -o $@

# The executable in the first corpus has one hunk: a NOP and an RTS.
.PHONY: fuzz-loaders
fuzz-loaders: $(LOADER_FUZZ)/fuzz_loaders ## fuzz the hunk loader and the assembler for FUZZ_SECONDS (600)
	@mkdir -p $(LOADER_FUZZ)/corpus $(LOADER_FUZZ)/empty
	@cat sim/examples/*.s | split -l 12 - $(LOADER_FUZZ)/corpus/part-
	@printf '%08X' 0x3f3 0 1 0 0 8 0x3e9 1 0x4e714e75 0x3ec 1 0 4 0 0x3f2 | basenc -d --base16 >$(LOADER_FUZZ)/corpus/hunk
	cd $(LOADER_FUZZ) && ./fuzz_loaders -max_total_time=$(FUZZ_SECONDS) -max_len=1024 -timeout=120 \
		-verbosity=0 -print_funcs=0 -print_final_stats=1 corpus
