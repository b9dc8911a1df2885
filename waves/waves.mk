# GTKWave views.

# sim/waves reads an FST's list of signals with the library that Verilator writes it with.
SIM_FLAGS += -isystem $(shell verilator --getenv VERILATOR_ROOT 2>/dev/null)/include
