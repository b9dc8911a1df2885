#!/usr/bin/env python3
"""Would the bench see a mistake in the RTL? Plants many, and accounts for each.

    all mutants -> the directed cases, a short fuzz run -> a short proof
                -> the conformance cases, a long fuzz run -> a long proof

A mutant is killed if `blitsim` fails a case on it. Any other must be proved equivalent, and no
killed one may be: legal inputs that were too narrow would prove anything.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from mutation import SELECTOR, Mutant, Unit, make_mutants, write_circuit, write_netlist

BLITS = ("area", "fill", "line", "ecs", "bzero", "contention", "live")
UNITS = (
    # One clock a slot hides a lost slot_end; two hide a bit that flips in every clock.
    Unit("blt_core", "rtl/blitter", (), "blit-*.blit", BLITS, (2, 1), 1000, 30000),
    Unit("clx_core", "rtl/collision", (("AGA", 1),), "clx-*.blit", ("collisions",), (1,), 100, 5000),
)

SHORT_PROOF_SECONDS = 20
LONG_PROOF_SECONDS = 120
CHECK_SECONDS = 4  # for a killed mutant
KILLED, PROVED, DIFFERS, OPEN = "killed", "proved", "differs", "open"

T = TypeVar("T")
R = TypeVar("R")


@dataclass(frozen=True)
class Round:
    """One pass of simulation. Larger netlists take fewer builds, but simulate more slowly."""

    name: str
    mutants_per_netlist: int
    optimisation: str
    runs: list[list[str]]  # arguments for blitsim


@dataclass(frozen=True)
class Outcome:
    kind: str  # KILLED, or the verdict of a proof
    evidence: str = ""


class Campaign:
    """The mutants of one unit, and what has become of them."""

    def __init__(self, unit: Unit, count: int, options: argparse.Namespace) -> None:
        self.unit = unit
        self.options = options
        self.work: Path = options.work
        self.mutants = make_mutants(unit, count, options.seed, self.work)
        self.outcomes: dict[Mutant, Outcome] = {}
        self.circuit = self.work / f"{unit.module}.aag"
        write_circuit(self.mutants, self.work, self.circuit)

    def run(self) -> None:
        unit = self.unit
        quick, long = [self.fuzz(unit.quick_cases)], [self.fuzz(unit.long_cases)]
        if self.options.features is None:
            quick = self.stored("tests/gates/directed") + quick
            long = self.stored("tests/conformance") + long

        left = self.simulate(self.mutants, Round("quick", 100, "-O1", quick))
        left = self.prove(left, SHORT_PROOF_SECONDS)
        left = self.simulate(left, Round("long", 25, "-O2", long))
        self.prove([m for m in left if self.outcomes[m].kind == OPEN], LONG_PROOF_SECONDS)
        self.check_miter([m for m in self.mutants if self.outcomes[m].kind == KILLED])

    def stored(self, folder: str) -> list[list[str]]:
        return [["run", str(path)] for path in sorted(Path(folder).rglob(self.unit.cases))]

    def fuzz(self, cases: int) -> list[str]:
        features = self.options.features or ",".join(self.unit.features)
        return ["fuzz", f"--seed={self.options.seed}", f"--cases={cases}", f"--features={features}"]

    def in_parallel(self, job: Callable[[T], R], items: Iterable[T]) -> list[R]:
        with ThreadPoolExecutor(self.options.jobs) as pool:
            return list(pool.map(job, items))

    def living(self, mutants: list[Mutant], step: str, start: float) -> list[Mutant]:
        settled = (KILLED, PROVED)
        left = [m for m in mutants if self.outcomes.get(m, Outcome("")).kind not in settled]
        if mutants:
            seconds = time.monotonic() - start
            print(
                f"{self.unit.module}: {step} settles {len(mutants) - len(left)} "
                f"of {len(mutants)} in {seconds:.0f} s",
                flush=True,
            )
        return left

    def simulate(self, mutants: list[Mutant], how: Round) -> list[Mutant]:
        size = how.mutants_per_netlist
        for clocks in self.unit.clocks_per_slot:
            start = time.monotonic()
            batches = [mutants[first : first + size] for first in range(0, len(mutants), size)]
            self.in_parallel(partial(self.simulate_batch, how, clocks), batches)
            mutants = self.living(mutants, f"the {how.name} run, at {clocks} a slot,", start)
        return mutants

    def simulate_batch(self, how: Round, clocks: int, batch: list[Mutant]) -> None:
        stem = self.work / f"{self.unit.module}-{how.name}-{clocks}-{batch[0].number}"
        netlist, device = stem.with_suffix(".v"), stem.with_suffix(".so")
        write_netlist(batch, self.work, netlist)
        subprocess.run(
            [self.options.program, "build", f"--clocks-per-slot={clocks}", "-o", device, netlist],
            env=os.environ | {"CXXFLAGS": how.optimisation},
            check=True,
        )
        for mutant in batch:
            for arguments in how.runs:
                if failure := self.first_failure(device, mutant.number, arguments):
                    self.check_kill(device, arguments, failure)
                    self.outcomes[mutant] = Outcome(KILLED, failure)
                    break

    def check_kill(self, device: Path, arguments: list[str], failure: str) -> None:
        """The case that killed a mutant must pass without it."""
        if generated := re.match(r"FAIL case fuzz-\d+-(\d+),", failure):
            count = int(generated[1]) + 1
            arguments = [*self.fuzz(count), f"--shard={count}/{count}"]
        if failure_without := self.first_failure(device, 0, arguments):
            sys.exit(f"{device} fails with no mutant active:\n{failure_without}")

    def first_failure(self, device: Path, number: int, arguments: list[str]) -> str | None:
        options = [f"--dut={device}", "--unsettled", "--fail-fast", "--jobs=1"]
        result = subprocess.run(
            [self.options.program, *arguments, *options, f"--out={self.work}"],
            env=os.environ | {SELECTOR: str(number)},
            capture_output=True,
            text=True,
            check=False,
        )
        if result.returncode == 1:
            return next(line for line in result.stdout.splitlines() if line.startswith("FAIL"))
        if result.returncode != 0:
            sys.exit(f"blitsim could not run {device}:\n{result.stderr}")
        return None

    def verdict(self, mutant: Mutant, seconds: int) -> str:
        """A mutant is proved only if it is with each number of clocks in a slot."""
        for clocks in self.unit.clocks_per_slot:
            arguments = (self.unit.module, self.circuit, mutant.number, clocks, seconds)
            command = [self.options.prover, *map(str, arguments)]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
            if result.returncode != 0:
                sys.exit(f"cannot prove {mutant}:\n{result.stderr}")
            if result.stdout.strip() != PROVED:
                return result.stdout.strip()
        return PROVED

    def prove(self, mutants: list[Mutant], seconds: int) -> list[Mutant]:
        def prove_one(mutant: Mutant) -> None:
            self.outcomes[mutant] = Outcome(self.verdict(mutant, seconds))

        start = time.monotonic()
        self.in_parallel(prove_one, mutants)
        return self.living(mutants, f"a proof of up to {seconds} s", start)

    def check_miter(self, killed: list[Mutant]) -> None:
        verdicts = self.in_parallel(partial(self.verdict, seconds=CHECK_SECONDS), killed)
        for mutant, verdict in zip(killed, verdicts):
            if verdict == PROVED:
                sys.exit(f"the miter proves a mutant that the bench killed: {mutant}")
        refuted = verdicts.count(DIFFERS)
        print(f"{self.unit.module}: the miter refutes {refuted} of {len(killed)} killed mutants")
        if killed and refuted == 0:
            sys.exit("so its proofs mean nothing")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--program", type=Path, required=True, help="blitsim")
    parser.add_argument("--prover", type=Path, required=True, help="main_prove.c, built")
    parser.add_argument("--work", type=Path, required=True, help="a folder for netlists and lists")
    parser.add_argument("--summary", type=Path, required=True, help="a file to add the last line to")
    parser.add_argument("--mutants", type=int, required=True, help="shared evenly by the units")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--features", help="weaken the bench: fuzz only these, and nothing else")
    options = parser.parse_args()
    if options.mutants < len(UNITS):
        parser.error(f"--mutants must be at least {len(UNITS)}")
    return options


def main() -> int:
    options = parse_options()
    options.work.mkdir(parents=True, exist_ok=True)
    outcomes: dict[Mutant, Outcome] = {}
    for index, unit in enumerate(UNITS):
        campaign = Campaign(unit, (options.mutants + index) // len(UNITS), options)
        campaign.run()
        outcomes |= {mutant: campaign.outcomes[mutant] for mutant in campaign.mutants}

    lines = {m: f"{m}: {o.kind} {o.evidence}".rstrip() for m, o in outcomes.items()}
    (options.work / "outcomes.txt").write_text("".join(f"{line}\n" for line in lines.values()))
    unsettled = (DIFFERS, OPEN)
    alive = [mutant for mutant, outcome in outcomes.items() if outcome.kind in unsettled]
    for mutant in alive:
        print(f"ALIVE {lines[mutant]}")

    counts = Counter(outcome.kind for outcome in outcomes.values())
    summary = (
        f"seed {options.seed}, {len(outcomes)} mutants: {counts[KILLED]} killed, "
        f"{counts[PROVED]} proved equivalent, "
        f"{counts[DIFFERS]} missed, {counts[OPEN]} open"
    )
    with options.summary.open("a") as file:
        print(summary, file=file)
    print(summary)
    return 1 if alive else 0


if __name__ == "__main__":
    sys.exit(main())
