# Run in Verilator's output folder, in which `shim` is a link to this folder.

# Verilator's makefile refuses a folder with a space in its path, though it uses none of it.
override CURDIR := .
include Vtops.mk

VPATH += shim

libtops.a: $(VK_GLOBAL_OBJS) $(VK_OBJS) shim.o
	$(RM) $@ && $(AR) rcs $@ $^
