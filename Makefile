# blitsim. `make help` lists the targets.

BUILD ?= build

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
LIB_FLAGS := -std=c11 -Icsrc/include
SIM_FLAGS := $(LIB_FLAGS) -D_GNU_SOURCE -Isim
TEST_FLAGS := $(SIM_FLAGS) -Itests
LIBS := -lpng -lgif -lz -ldl -lm

LIB_SOURCES := $(wildcard csrc/model/*.c csrc/collide/*.c)
SIM_SOURCES := $(filter-out sim/main.c sim/examples/%,$(wildcard sim/*/*.c sim/*/*/*.c))
TEST_SOURCES := $(wildcard tests/*/test_*.c)
TESTS := $(TEST_SOURCES:%.c=$(BUILD)/%)
objects = $(patsubst %.c,$(BUILD)/%.o,$1)

.PHONY: all test
.SECONDARY:
.SECONDEXPANSION:
all: $(BUILD)/libblitref.a $(BUILD)/libsim.a

$(BUILD)/csrc/%.o: FLAGS = $(LIB_FLAGS) -fPIC
$(BUILD)/sim/%.o: FLAGS = $(SIM_FLAGS)
$(BUILD)/tests/%.o: FLAGS = $(TEST_FLAGS)
$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/libblitref.a: $(call objects,$(LIB_SOURCES))
$(BUILD)/libsim.a: $(call objects,$(SIM_SOURCES))
$(BUILD)/%.a:
	@mkdir -p $(@D)
	$(RM) $@ && $(AR) rcs $@ $^

test_helpers = $(filter-out $1/test_% $1/fuzz_%,$(wildcard $1/*.c)) $(wildcard tests/support/*.c)
$(TESTS): $(BUILD)/%: $(BUILD)/%.o $$(call objects,$$(call test_helpers,$$(*D))) $(BUILD)/libsim.a $(BUILD)/libblitref.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -lcmocka -o $@

test: $(TESTS)
	@set -e; for test in $(TESTS); do $$test; done

-include $(wildcard csrc/*.mk csrc/*/*.mk rtl/*/*.mk sim/*/*.mk tests/*/*.mk waves/*.mk)
-include $(shell find $(BUILD)/csrc $(BUILD)/sim $(BUILD)/tests -name '*.d' 2>/dev/null)
