# blitsim. `make help` lists the targets. A folder with targets of its own has them in a .mk file.

VERSION := 0.3.0
BUILD ?= build
PROGRAM := $(BUILD)/blitsim

ifneq ($(filter setup,$(MAKECMDGOALS)),)
include sim/install/setup.make
else

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
GLIB_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags glib-2.0))
LIB_FLAGS := -std=c11 -Icsrc/include
SIM_FLAGS = $(LIB_FLAGS) -D_GNU_SOURCE -DBLITSIM_VERSION='"$(VERSION)"' -Isim $(GLIB_FLAGS)
TEST_FLAGS = $(SIM_FLAGS) -Itests
LIBS := -lglib-2.0 -lpng -lgif -lz -ldl -lm

LIB_SOURCES := $(wildcard csrc/model/*.c csrc/collide/*.c)
SIM_SOURCES := $(filter-out sim/examples/% sim/cli/main.c,$(wildcard sim/*/*.c sim/*/*/*.c))
objects = $(patsubst %.c,$(BUILD)/%.o,$1)

DEVICE := $(BUILD)/device/libdevice.a
ARCHIVES := $(BUILD)/libsim.a $(BUILD)/libblitref.a $(DEVICE)
LINK = $(CXX) $(CFLAGS) $(LDFLAGS) $(filter %.o %.a,$^) $$(cat $(DEVICE:.a=.libs)) $(LIBS) -o $@

BUILD_DEVICE = $(PROGRAM) build
BLIT_FEATURES := area,fill,line,ecs,bzero,contention,live
ALL_FEATURES := $(BLIT_FEATURES),collisions

.PHONY: all sim help clean
.DELETE_ON_ERROR:
.SECONDEXPANSION:

all: $(PROGRAM) ## build build/blitsim and build/libblitref.a

sim: $(PROGRAM) ## co-simulate the examples in sim/examples, and explain each blit
	$(PROGRAM) run -v sim/examples/*.blit

help: ## list the targets
	@grep -hE '^[a-z-]+:.* ## ' sim/install/setup.make $(filter-out %.d,$(MAKEFILE_LIST)) | \
	    sed 's/:.* ## /|/' | awk -F'|' '{ printf "  make %-18s %s\n", $$1, $$2 }'

clean: ## remove everything built
	$(RM) -r $(BUILD)

$(BUILD)/csrc/%.o: FLAGS = $(LIB_FLAGS) -fPIC
$(BUILD)/sim/%.o: FLAGS = $(SIM_FLAGS)
$(BUILD)/tests/%.o: FLAGS = $(TEST_FLAGS)
$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(call objects,$(shell grep -l BLITSIM_VERSION sim/*/*.c tests/*/*.c)): Makefile

$(BUILD)/libblitref.a: $(call objects,$(LIB_SOURCES))
$(BUILD)/libsim.a: $(call objects,$(SIM_SOURCES))
$(BUILD)/libblitref.a $(BUILD)/libsim.a:
	$(RM) $@ && $(AR) rcs $@ $^

# The program finds the RTL, the views and the stored cases through the link `source`.
$(PROGRAM): $(BUILD)/sim/cli/main.o $(ARCHIVES)
	@ln -sfnr . $(BUILD)/source
	$(LINK)

include $(wildcard csrc/*/*.mk rtl/*/*.mk sim/*/*.mk waves/*.mk tests/*/*.mk) tests/tests.mk
-include $(patsubst %.c,$(BUILD)/%.d,$(LIB_SOURCES) $(SIM_SOURCES) sim/cli/main.c $(wildcard tests/*/*.c))

endif
