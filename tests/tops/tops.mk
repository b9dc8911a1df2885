# The top that users put in their designs, verilated for test_tops.c.

TOPS := $(BUILD)/tests/tops/verilated

$(BUILD)/tests/tops/test_tops: $(TOPS)/libtops.a
$(BUILD)/tests/tops/test_tops: LIBS += -pthread

$(TOPS)/libtops.a: $(addprefix tests/tops/,tops.v shim.cpp shim.h tops.make) $(RTL_SOURCES)
	@mkdir -p $(@D) && ln -sfnr tests/tops $(@D)/shim
	verilator --cc -Wall -Wno-fatal --x-initial unique $(RTL_PATH) --Mdir $(@D) $<
	$(MAKE) -s -C $(@D) -f shim/tops.make CXX='$(CXX)' AR='$(AR)' libtops.a
