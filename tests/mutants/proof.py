"""Proving that a mutant is the same as the original at its ports, with the miters beside this."""

import json
import re
import subprocess
from enum import Enum
from pathlib import Path

from mutation import SELECTOR_BITS, Mutant, design_file, yosys

HERE = Path(__file__).parent


class Verdict(Enum):
    EQUIVALENT = "proved equivalent"
    DIFFERENT = "differs at the ports"
    UNDECIDED = "the proof timed out"


class Prover:
    """One miter for any of the given mutants, which are all of one unit."""

    def __init__(self, mutants: list[Mutant], work: Path) -> None:
        unit = mutants[0].unit
        logic = work / f"{unit.module}-logic.json"
        yosys(f"read_rtlil {design_file(unit, work)}", f"write_json {logic}")
        self.registers = take_out_registers(logic, unit.module)

        self.miter = work / f"{unit.module}-miter.aig"
        names = self.miter.with_suffix(".map")
        defines = f"-DSTATE_BITS={self.registers[-1].stop} -DSELECTOR_BITS={SELECTOR_BITS}"
        yosys(
            f"read_json {logic}",
            f"copy {unit.module} original",
            *(mutant.selectable for mutant in mutants),
            f"rename {unit.module} mutants",
            f"read_verilog -Irtl {defines} {HERE}/state_pair.v {HERE}/{unit.module}_miter.v",
            "hierarchy -check -top miter",
            "proc -noopt; flatten; techmap; setundef -zero; aigmap; opt_clean",
            f"write_aiger -map {names} {self.miter}",
        )
        found = re.findall(r"^latch (\d+) (\d+) (\S+)$", names.read_text(), re.MULTILINE)
        self.latches = {(name, int(bit)): int(index) for index, bit, name in found}

    def prove(self, mutant: Mutant, seconds: int) -> Verdict:
        """Claims that every register stays equal, and drops one claim at a time as it fails.

        Each attempt may take `seconds` of processor time.
        """
        shared = list(self.registers)
        while True:
            start = self._initial_state(mutant, shared)
            script = f"read {self.miter}; init -S {start}; zero; scleanup; pdr -T {seconds}"
            report = subprocess.run(
                ["yosys-abc", "-c", script], capture_output=True, text=True, check=True
            ).stdout
            # ABC's exit status says nothing. A newer one has the second phrase for a trivial proof.
            if "Property proved" in report or "All outputs solved or timed out" in report:
                return Verdict.EQUIVALENT
            failure = re.search(r"Output (\d+) of miter .* was asserted in frame", report)
            if failure is None:
                return Verdict.UNDECIDED
            if failure[1] == "0":
                return Verdict.DIFFERENT
            shared = [bits for bits in shared if int(failure[1]) - 1 not in bits]

    def _initial_state(self, mutant: Mutant, shared: list[range]) -> str:
        ones = {self.latches["state.shared_q", bit] for bits in shared for bit in bits}
        for bit in range(SELECTOR_BITS):
            if mutant.number >> bit & 1:
                ones.add(self.latches["state.selected_q", bit])
        return "".join("01"[index in ones] for index in range(max(self.latches.values()) + 1))


def take_out_registers(netlist: Path, module_name: str) -> list[range]:
    """Leaves pure logic from a port state_q to a port state_d. Returns each register's bits."""
    design = json.loads(netlist.read_text())
    module = design["modules"][module_name]
    registers: list[range] = []
    state_q: list[int] = []
    state_d: list[int] = []
    for name in [name for name, cell in module["cells"].items() if cell["type"] == "$dff"]:
        pins = module["cells"].pop(name)["connections"]
        registers.append(range(len(state_q), len(state_q) + len(pins["Q"])))
        state_q += pins["Q"]
        state_d += pins["D"]
    module["ports"]["state_q"] = {"direction": "input", "bits": state_q}
    module["ports"]["state_d"] = {"direction": "output", "bits": state_d}
    netlist.write_text(json.dumps(design))
    return registers
