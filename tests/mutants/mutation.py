"""Mutants of an RTL unit, as Yosys's `mutate` makes them, and netlists that hold many at once."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

# A netlist takes the number of the mutant that is to be active from this variable. 0 is none.
SELECTOR = "BLITSIM_MUTANT"
SELECTOR_BITS = 16


@dataclass(frozen=True)
class Unit:
    module: str
    sources: str  # its folder
    parameters: tuple[tuple[str, int], ...]  # as the bench sets them
    cases: str  # its conformance files
    features: tuple[str, ...]  # the fuzzer's, that exercise it
    clocks_per_slot: tuple[int, ...]  # each is tried in turn
    quick_cases: int
    long_cases: int


@dataclass(frozen=True)
class Mutant:
    unit: Unit
    number: int  # from 1, within its unit
    command: str  # for Yosys

    @property
    def selectable(self) -> str:
        """The command that plants it, to be active while a new input `selected` is its number."""
        return f"{self.command} -ctrl selected {SELECTOR_BITS} {self.number}"

    def option(self, name: str) -> list[str]:
        return re.findall(rf" -{name} (\S+)", self.command)

    def __str__(self) -> str:
        mode, cell, port, bit = (self.option(n)[0] for n in ("mode", "cell", "port", "portbit"))
        other_bit = "".join(f" by bit {other}" for other in self.option("ctrlbit"))
        cell = cell.removeprefix("$flatten").replace("\\", "")
        places = sorted({Path(source).name for source in self.option("src")})
        return (
            f"{self.unit.module} {self.number}: {mode} of {port}[{bit}]{other_bit} "
            f"of {cell} ({' '.join(places)})"
        )


def yosys(*commands: str) -> None:
    subprocess.run(["yosys", "-q", "-s", "-"], input="\n".join(commands), text=True, check=True)


def design_file(unit: Unit, work: Path) -> Path:
    return work / f"{unit.module}.il"


def make_mutants(unit: Unit, count: int, seed: int, work: Path) -> list[Mutant]:
    """Flattens the unit into `design_file`, and samples its mutants.

    Any cell may be hit but a flip-flop: a fault in its data is that of the multiplexer before it,
    and one in its clock is not a matter of logic.
    """
    sources = " ".join(sorted(map(str, Path(unit.sources).glob("*.v"))))
    listing = work / f"{unit.module}.mutations"
    yosys(
        f"read_verilog -Irtl {sources}",
        *(f"chparam -set {name} {value} {unit.module}" for name, value in unit.parameters),
        f"prep -flatten -top {unit.module}",
        "setundef -zero",
        f"write_rtlil {design_file(unit, work)}",
        f"mutate -list {count} -seed {seed} -o {listing} t:$dff %n",
    )
    commands = listing.read_text().splitlines()
    return [Mutant(unit, number, command) for number, command in enumerate(commands, 1)]


def write_netlist(mutants: list[Mutant], work: Path, netlist: Path) -> None:
    """Writes the unit, under its own name and with its own ports, with all of `mutants` in it.

    Its registers power up at random in every case, or a lost reset would not show.
    """
    unit = mutants[0].unit
    yosys(
        f"read_rtlil {design_file(unit, work)}",
        *(mutant.selectable for mutant in mutants),
        "delete -port w:selected",
        "setundef -init -zero",
        "opt_clean -purge",
        f"write_verilog -noattr {netlist}",
    )
    text = re.sub(
        r"^(  reg .* = )(\d+)'h0+;$",
        lambda match: f"{match[1]}{match[2]}'({{{random_words(int(match[2]))}}});",
        netlist.read_text(),
        flags=re.MULTILINE,
    )
    number = f'$c{SELECTOR_BITS}("std::atoi(std::getenv(\\"{SELECTOR}\\"))")'
    text = re.sub(r"wire (\S+ selected);", lambda match: f"reg {match[1]} = {number};", text)
    parameters = "".join(f"parameter {name} = {value}; " for name, value in unit.parameters)
    text = text.replace("endmodule", f"{parameters}endmodule")
    netlist.write_text(f"// verilator lint_off WIDTH\n// verilator tracing_off\n{text}")


def write_circuit(mutants: list[Mutant], work: Path, circuit: Path) -> None:
    """The same for the prover, as `blitsim build --formal` would, with `selected` as an input."""
    yosys(
        f"read_rtlil {design_file(mutants[0].unit, work)}",
        *(mutant.selectable for mutant in mutants),
        "script sim/device/circuit.ys",
        f"write_aiger -ascii -symbols -no-startoffset {circuit}",
    )


def random_words(bits: int) -> str:
    return ", ".join("$urandom" for _ in range(0, bits, 32))
