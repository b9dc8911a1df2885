#!/usr/bin/env python3
"""probes.py SEED COUNT OUT [KIND...]: writes OUT.s and builds OUT.rom, a ROM of bus probes.

Each probe locks the 68000 to one cycle of raster line $50, lets a chosen time pass, runs a few
instructions from ROM, chip RAM or slow RAM, and prints one line on the serial port.

main.expected and more.expected hold what vAmiga 4.5 (090681fd) and FS-UAE 3.1.66 printed for two
such ROMs, both as a cycle-exact A500. No real Amiga has run them. Never edit those values, or
change what this script makes of a seed.
"""
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

A, B, C, D, ZEROS = 0x10000, 0x10200, 0x10400, 0x10600, 0x10800  # 256 words each
SCRATCH, COPPER, SPRITES, PLANE = 0x9000, 0xA000, 0xB000, 0x20000
PLACES = {"rom": None, "chip": 0x8000, "slow": 0xC01000}
MODES = {"0": 0x0200, "2": 0x2200, "4": 0x4200, "5": 0x5200, "6": 0x6200, "h3": 0xB200, "h4": 0xC200}
REG = dict(COPCON=0x2E, BLTCON0=0x40, BLTCON1=0x42, BLTAFWM=0x44, BLTALWM=0x46, BLTCPTH=0x48,
           BLTCPTL=0x4A, BLTBPTH=0x4C, BLTBPTL=0x4E, BLTAPTH=0x50, BLTAPTL=0x52, BLTDPTH=0x54,
           BLTDPTL=0x56, BLTSIZE=0x58, BLTCMOD=0x60, BLTBMOD=0x62, BLTAMOD=0x64, BLTDMOD=0x66,
           BLTCDAT=0x70, BLTBDAT=0x72, BLTADAT=0x74, DMACON=0x96, CLXCON=0x98, INTENA=0x9A,
           INTREQ=0x9C, COLOR00=0x180)
LOCK = 24  # about the cycle of line $51 in which a probe with no delay begins


class Random:
    """SplitMix64, so that a seed means the same under every Python."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def below(self, n: int) -> int:
        self.state = z = (self.state + 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return (z ^ z >> 31) % n

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def pick(self, *choices: T) -> T:
        return choices[self.below(len(choices))]


def write(reg: str, value: int) -> str:
    return f"move.w #{value & 0xffff:#x},{REG[reg]:#x}(a6)"


def idle(cycles: int) -> list[str]:
    """Takes so many bus cycles when run from ROM, and 11 more."""
    loops, rest = divmod(cycles, 5)
    if rest == 1 and loops:
        loops, rest = loops - 1, 6
    odd = ["exg d7,d7"] if rest % 2 else []
    return [f"move.w #{loops},d7", "1: dbra d7,1b"] + odd + ["nop"] * ((rest - 3 * len(odd)) // 2)


class Probe:
    """In the body a6 is $DFF000, a5 DMACONR, a4 VHPOSR, a2 a word of chip RAM and a1 BLTSIZE.
    The fields are d0, d1 and so on; `mem` is a checksum of D and `marks` counts its words of $5555."""

    def __init__(self, random: Random) -> None:
        self.r = r = random
        self.place = r.pick("rom", "rom", "chip", "chip", "chip", "slow")
        self.planes = r.pick("0", "0", "0", "4", "5", "6", "6", "h3", "h4")
        self.sprites = r.below(4) == 0
        self.nasty = r.below(2)
        self.delay = r.between(227, 453)
        self.setup: list[str] = []
        self.body: list[str] = []
        self.handler: list[str] = []
        self.copper: list[int] = []
        self.fields: list[str] = []
        self.notes: list[str] = []
        self.words = 0
        self.has_memory = False

    def filler(self, count: int, plain: bool = False) -> None:
        r = self.r
        choices = ["nop", "nop", "exg d7,d7", "addq.l #1,d7", f"lsl.w #{r.between(1, 8)},d7"]
        if not plain:
            choices += ["move.w (a2),d7", "move.w d7,(a2)", "move.l (a2),d7", "move.l d7,(a2)",
                        "clr.w (a2)", "lea 2(a2),a0", "bra.w 1f; 1:", "addq.w #1,(a2)"]
        self.body += [r.pick(*choices) for _ in range(count)]

    def read(self, name: str, source: str) -> None:
        self.body.append(f"move.w {source},d{len(self.fields)}")
        self.fields.append(name)

    def blit(self, use: int | None = None, words: int | None = None, minterm: int | None = None,
             fill: bool | None = None) -> int:
        """Sets up an area blit, and returns its size."""
        r = self.r
        use = r.pick(1, 8, 9, 9, 10, 10, 11, 12, 13, 13, 14, 15, 15, 3, 5, 7) if use is None else use
        words = words or r.pick(r.between(1, 6), r.between(4, 24), r.between(20, 100))
        width = r.between(1, min(words, 8))
        rows = words // width
        fill = use in (9, 13) and r.below(4) == 0 if fill is None else fill
        minterm = r.pick(0xCA, 0x96, 0xE2, 0x6A) if minterm is None else minterm
        self.setup += [write("BLTCON0", use << 8 | minterm), write("BLTCON1", 0x08 if fill else 0)]
        self.words = width * rows
        names = "".join(n for i, n in enumerate("ABCD") if use & 8 >> i)
        self.notes.append(f"{names}{'+fill' if fill else ''} {width}x{rows}")
        return rows << 6 | width

    def start(self, size: int) -> None:
        if self.r.below(2):
            self.body.append(write("BLTSIZE", size))
        else:
            self.body += [f"move.w #{size:#x},d6", "move.w d6,(a1)"]

    def poll(self) -> None:
        n = len(self.fields)
        self.body += [f"2: addq.w #1,d{n}", self.r.pick("btst #6,(a5)", "btst #6,2(a6)"), "bne.s 2b"]
        self.fields.append("loops")

    def copper_wait(self, offset: int) -> None:
        """Waits until about `offset` cycles after the body begins."""
        line, cycle = divmod(LOCK + self.delay + offset, 227)
        self.copper += [(0x51 + line) << 8 | min(cycle, 0xDE) | 1, 0xFFFE]

    def stamp_in_handler(self) -> None:
        self.handler = ["move.w (a4),d0", "move.w d6,d1"]
        self.fields += ["vhpos", "steps"]

    def count_steps(self) -> None:
        step = self.r.pick(["addq.w #1,d6"], ["addq.w #1,d6"], ["addq.l #1,d6"],
                           ["addq.w #1,d6", "move.w (a2),d7"], ["addq.w #1,d6", "lsl.w #3,d7"])
        self.notes.append("steps: " + "; ".join(step))
        self.body += step * 40 + ["2: bra.s 2b"]


def beam(p: Probe) -> None:
    """VHPOSR at known times, often across the end of a line."""
    p.place, p.planes, p.sprites = "rom", "0", False
    if p.r.below(2):
        p.delay = 454 - LOCK - p.r.between(0, 24)
    for _ in range(4):
        p.read("vhpos", "(a4)")
        p.filler(p.r.below(2), plain=True)


def cpu(p: Probe) -> None:
    """The CPU against refresh, planes, sprites and the copper, with no blit."""
    if p.r.below(3) == 0:
        p.copper_wait(p.r.between(0, 40))
        p.copper += [REG["COLOR00"], 0] * p.r.between(1, 30)
        p.notes.append("copper moves")
    p.filler(p.r.between(4, 40))
    p.read("vhpos", "(a4)")


def flags(p: Probe) -> None:
    """BBUSY and BZERO, k instructions after BLTSIZE. One source word at most is not 0."""
    use = p.r.pick(8, 9, 10, 10, 11, 12, 12, 13, 14, 15)
    size = p.blit(use, p.r.pick(p.r.between(1, 4), p.r.between(2, 16)), 0xF0, False)
    hit = p.r.pick(p.words - 1, p.words - 1, p.r.below(p.words), 200)
    p.setup += [f"move.l #{ZEROS:#x},0x50(a6)", f"move.w #1,{ZEROS + 2 * hit:#x}"]
    p.notes.append(f"hit in word {hit}" if hit < 200 else "no hit")
    p.start(size)
    p.filler(p.r.pick(0, 0, 1, 2, 3))
    for _ in range(3):
        p.read("dmaconr", "(a5)")
    p.read("vhpos", "(a4)")


def poll(p: Probe) -> None:
    """How often the usual wait loop runs, and when it ends."""
    p.start(p.blit())
    p.poll()
    p.read("vhpos", "(a4)")


def stall(p: Probe) -> None:
    """How long plain code is held up by a blit."""
    p.start(p.blit())
    p.filler(p.r.between(1, 16))
    p.read("vhpos", "(a4)")


def line(p: Probe) -> None:
    """The same for a line."""
    dx = p.r.between(2, 40)
    dy = p.r.below(min(dx, 20))
    error = 4 * dy - 2 * dx
    p.setup += [write("BLTCON0", 0x0BCA), write("BLTCON1", 0x11 | (0x40 if error < 0 else 0)),
                write("BLTAPTL", error), write("BLTAMOD", 4 * (dy - dx)), write("BLTBMOD", 4 * dy),
                write("BLTCMOD", 8), write("BLTDMOD", 8), write("BLTADAT", 0x8000),
                write("BLTBDAT", 0xFFFF), write("BLTCPTL", D)]
    p.notes.append(f"line {dx},{dy}")
    p.start((dx + 1) << 6 | 2)
    p.filler(p.r.between(0, 6))
    p.read("vhpos", "(a4)")
    p.poll()
    p.read("vhpos", "(a4)")
    p.has_memory = True


def colour(p: Probe) -> None:
    """Writes to a register that is not the blitter's, during a blit."""
    p.start(p.blit(words=p.r.between(20, 100)))
    p.body += [p.r.pick("move.w d7,0x180(a6)", write("COLOR00", 0))] * p.r.between(1, 12)
    p.read("vhpos", "(a4)")
    p.poll()
    p.read("vhpos", "(a4)")


def midblit(p: Probe) -> None:
    """A blitter register is written during a blit. D gets $5555 only from then on."""
    reg = p.r.pick("BLTADAT", "BLTCDAT", "BLTCON0", "BLTDPTL", "BLTDMOD")
    use = p.r.pick(*{"BLTADAT": (1, 3, 5, 7), "BLTCDAT": (1, 9, 5, 13), "BLTCON0": (1, 9, 5, 13)}
                   .get(reg, (9, 11, 13, 15)))
    size = p.blit(use, p.r.between(4, 40), {"BLTCDAT": 0xAA, "BLTCON0": 0}.get(reg, 0xF0), False)
    if reg == "BLTCON0":
        p.setup.append(write("BLTCDAT", 0x5555))
    p.notes.append(reg)
    p.start(size)
    p.filler(p.r.between(0, 4))
    p.body.append(write(reg, {"BLTCON0": use << 8 | 0xAA, "BLTDPTL": D + 0x100, "BLTDMOD": 4}
                        .get(reg, 0x5555)))
    p.has_memory = True


def pause(p: Probe) -> None:
    """BLTEN is cleared during a blit, and the words that D got are counted."""
    size = p.blit(p.r.pick(1, 9, 5, 13), p.r.between(30, 100), 0xAA, False)
    p.setup.append(write("BLTCDAT", 0x5555))
    p.start(size)
    p.filler(p.r.between(0, 6))
    p.body += [write("DMACON", 0x40), "jmp (count_marks).l"]
    p.fields.append("marks")


def race(p: Probe) -> None:
    """The CPU reads the destination, or changes the source, without waiting."""
    size = p.blit(p.r.pick(9, 11, 13, 15), p.r.between(2, 16), 0xF0, False)
    p.start(size)
    p.filler(p.r.between(0, 2))
    word = p.r.pick(p.words - 1, p.r.below(p.words))
    if p.r.below(2):
        p.read("word", f"{D + 2 * word:#x}")
    else:
        p.body.append(f"move.w #0x5555,{A + 2 * word:#x}")
        p.has_memory = True


def nowait(p: Probe) -> None:
    """A second blit is set up with no wait, as games do that rely on BLTPRI."""
    p.nasty, p.place = 1, p.r.pick("chip", "chip", "slow")
    size = p.blit(p.r.pick(9, 11, 13, 15), p.r.between(2, 40), fill=False)
    p.start(size)
    writes = [write("BLTAPTL", A + 0x80), write("BLTDPTL", D + 0x100), write("BLTAFWM", 0x0FF0),
              f"move.l #{D + 0x100:#x},0x54(a6)", "move.w d7,0x46(a6)"]
    p.filler(p.r.pick(0, 0, 1))
    p.body += [writes.pop(p.r.below(len(writes))) for _ in range(3)]
    p.start(size)
    p.has_memory = True


def intreq(p: Probe) -> None:
    """INTREQR, read about when the blit ends."""
    p.start(p.blit(words=p.r.between(1, 8)))
    p.body.insert(0, "lea 0x1e(a6),a0")
    p.filler(p.r.below(3), plain=True)
    for _ in range(5):
        p.read("intreqr", "(a0)")


def irq(p: Probe) -> None:
    """When the blitter's interrupt is taken."""
    p.setup.append(write("INTENA", 0xC040))
    p.stamp_in_handler()
    size = p.blit(words=p.r.between(1, 20))
    p.body += ["move.w #0x2000,sr", write("BLTSIZE", size)]
    p.count_steps()


def stop(p: Probe) -> None:
    """The same, with the CPU stopped."""
    p.setup.append(write("INTENA", 0xC040))
    p.handler, p.fields = ["move.w (a4),d0"], ["vhpos"]
    p.body += [write("BLTSIZE", p.blit(words=p.r.between(10, 40))), "stop #0x2000"]


def softirq(p: Probe) -> None:
    """When an interrupt is taken that the CPU or the copper asks for, or that INTENA lets through."""
    how = p.r.pick("INTREQ", "INTENA", "copper")
    p.notes.append(how)
    p.stamp_in_handler()
    p.setup.append(write("INTENA", 0xC000 if how == "INTENA" else 0xC010))
    p.body.append("move.w #0x2000,sr")
    if how == "copper":
        p.copper_wait(p.r.between(20, 60))
        p.copper += [REG["INTREQ"], 0x8010]
    else:
        p.body += [write("INTREQ", 0x8010)] + [write("INTENA", 0x8010)] * (how == "INTENA")
    p.count_steps()


def copblit(p: Probe) -> None:
    """The copper starts a blit, and the CPU watches."""
    size = p.blit(words=p.r.between(8, 60))
    p.copper_wait(p.r.between(-10, 10))
    p.copper += [REG["BLTSIZE"], size] + [REG["COLOR00"], 0] * p.r.pick(0, 0, 3, 10)
    for _ in range(3):
        p.read("dmaconr", "(a5)")
    p.filler(4)
    p.poll()
    p.read("vhpos", "(a4)")


def copwait(p: Probe) -> None:
    """The copper starts a blit, waits for it, and sets bit 4 of DMACON; or it starts a second blit."""
    size = p.blit(p.r.pick(1, 9, 10, 11, 13, 15), p.r.between(2, 24))
    p.copper_wait(p.r.between(-10, 10))
    p.copper += [REG["BLTSIZE"], size, 0x0001, 0x0000]
    if p.r.below(2):
        p.copper += [REG["BLTDPTL"], D + 0x100 & 0xFFFF, REG["BLTSIZE"], size, 0x0001, 0x0000]
        p.notes.append("twice")
    p.copper += [REG["DMACON"], 0x8010]
    p.body += ["2: addq.w #1,d0", "btst #4,3(a6)", "beq.s 2b"]
    p.fields.append("loops")
    p.read("vhpos", "(a4)")
    p.has_memory = True


def clxdat(p: Probe) -> None:
    """Sprites 0 and 2 meet the plane, and each other, on line $53. CLXDAT is read about then."""
    p.planes, p.sprites = p.r.pick("2", "4"), True
    x = p.r.between(0x48, 0xD0)
    for n in (0, 2):
        p.setup += [f"move.l #{0x5300 + x << 16 | 0x5400:#x},{SPRITES + 0x100 * n:#x}",
                    f"move.l #0x80000000,{SPRITES + 0x100 * n + 4:#x}"]
    p.setup.append(write("CLXCON", 0x0FC3 if p.planes == "2" else 0x03CF))
    offset = p.r.pick(p.r.between(-24, 4), p.r.between(-60, 240))
    p.delay = 454 + x - LOCK + offset
    p.notes.append(f"x {x:#x}, reads from about {offset:+}")
    p.body.append("lea 0xe(a6),a0")
    for _ in range(4):
        p.read("clxdat", "(a0)")
    p.body += idle(500)
    p.read("clxdat", "(a0)")
    p.body += [f"andi.w #0x7ffe,d{n}" for n in range(5)]


LONG_FRAMES = ["1: cmpi.b #0x40,6(a6)", "bne.s 1b", "move.w #0x8000,0x2a(a6)"]  # FS-UAE starts with short ones


def vblank(p: Probe) -> None:
    """When the vertical blank is asked for, and when it is taken."""
    p.setup += LONG_FRAMES
    p.delay = (313 - 0x51) * 227 - LOCK - p.r.between(4, 40)
    if p.r.below(2):
        p.body.append("lea 0x1e(a6),a0")
        p.delay += 8
        for _ in range(5):
            p.read("intreqr", "(a0)")
    else:
        p.setup.append(write("INTENA", 0xC020))
        p.stamp_in_handler()
        p.body.append("move.w #0x2000,sr")
        p.count_steps()


def vpos(p: Probe) -> None:
    """VPOSR and VHPOSR as one long, as line 256 or line 0 begins."""
    p.setup += LONG_FRAMES
    p.delay = (p.r.pick(256, 313) - 0x51) * 227 - LOCK - p.r.between(-2, 14)
    p.body += ["move.l 4(a6),d1", "move.l d1,d0", "swap d0", "andi.w #1,d0"]
    p.fields += ["vpos", "vhpos"]


def copjmp(p: Probe) -> None:
    """The CPU makes the waiting copper jump to a list that sets bit 4 of DMACON."""
    p.copper += [0xFFFF, 0xFFFE] + [REG["COLOR00"], 0] * p.r.below(3) + [REG["DMACON"], 0x8010]
    p.setup.append(f"move.l #{COPPER + 116:#x},0x84(a6)")
    p.body.append("move.w d7,0x8a(a6)")
    p.filler(p.r.below(3), plain=True)
    for _ in range(4):
        p.read("dmaconr", "(a5)")
    p.read("vhpos", "(a4)")


def priority(p: Probe) -> None:
    """BLTPRI is set during a blit, and perhaps cleared again, as some wait loops do."""
    p.nasty = 0
    p.start(p.blit(words=p.r.between(10, 60)))
    p.filler(p.r.below(3))
    p.body += [write("DMACON", 0x8400)] + ["tst.w (a5)"] * p.r.below(2)
    p.body += [write("DMACON", 0x0400)] * p.r.below(2)
    p.read("vhpos", "(a4)")
    p.poll()
    p.read("vhpos", "(a4)")


Kind = Callable[[Probe], None]
MORE_KINDS = [vblank, vpos, copjmp, priority]  # only if they are named
KINDS = [beam, cpu, flags, flags, poll, stall, line, colour, midblit, midblit, pause, race, nowait,
         intreq, irq, stop, softirq, copblit, copwait, clxdat]

RUNTIME = f"""
    .word 0x1114, 0x4ef9
    .long reset
reset:
    move.w #0x2700,sr
    move.b #3,0xbfe201
    move.b #2,0xbfe001
    lea 0xdff000,a6
    move.w #30,0x32(a6)
    jmp probe0

| Puts the chips and the buffers in a known state.
prepare:
    move.w #0x7fff,0x9a(a6)
    move.w #0x7fff,0x96(a6)
    move.w #0x8240,0x96(a6)
    move.w #0x0200,0x100(a6)
    move.l #0x01ff0000,0x40(a6)
    moveq #-1,d0
    move.l d0,0x44(a6)
    moveq #0,d0
    move.l d0,0x60(a6)
    move.l d0,0x64(a6)
    move.l d0,0x70(a6)
    move.l d0,0x72(a6)
    move.l #{SCRATCH:#x},0x54(a6)
    move.w #0x41,0x58(a6)
    lea {A:#x},a0
    move.l #0x12345678,d1
    move.w #511,d2
1:  move.l d1,(a0)+
    rol.l #5,d1
    addi.l #0x9e3779b9,d1
    dbra d2,1b
    moveq #127,d2
1:  move.l d0,(a0)+
    dbra d2,1b
    move.l d0,{SCRATCH:#x}
    lea {PLANE:#x},a0
    moveq #63,d2
    moveq #-1,d1
1:  move.l d1,(a0)+
    dbra d2,1b
    lea {SPRITES:#x},a0
    lea 0x140(a6),a1
    moveq #7,d2
1:  move.l #0x51406000,(a0)+
    moveq #16,d1
2:  move.l d0,(a0)+
    dbra d1,2b
    lea 0x100-72(a0),a0
    move.l d0,(a1)
    addq.l #8,a1
    dbra d2,1b
    move.l #{A:#x},0x50(a6)
    move.l #{B:#x},0x4c(a6)
    move.l #{C:#x},0x48(a6)
    move.l #{D:#x},0x54(a6)
    move.l #0x5081f4c1,0x8e(a6)
    move.l #0x003800d0,0x92(a6)
    move.l d0,0x102(a6)
    move.l #0xffd8ffd8,0x108(a6)
    move.w d0,0x98(a6)
    move.w #2,0x2e(a6)
    move.l #{COPPER:#x},0x80(a6)
    lea copper_head,a0
    lea {COPPER:#x},a1
    moveq #55,d0
copy:
    move.w (a0)+,(a1)+
    dbra d0,copy
    rts

copper_head:
""" + "".join(f"    .word {0xe0 + 4 * n:#x},{PLANE >> 16},{0xe2 + 4 * n:#x},0\n" for n in range(6)) + "".join(
    f"    .word {0x120 + 4 * n:#x},0,{0x122 + 4 * n:#x},{SPRITES + 0x100 * n:#x}\n" for n in range(8)) + f"""
| d0 is for DMACON and d1 for BPLCON0; it goes on at a3. Four hires planes take every cycle of line
| $50, so a read of chip RAM there ends in a known cycle, whatever VHPOSR says.
lock:
1:  btst #0,5(a6)
    beq.s 1b
1:  btst #0,5(a6)
    bne.s 1b
1:  cmpi.b #2,6(a6)
    bne.s 1b
    move.w d0,0x88(a6)
    move.w #0x8080,0x96(a6)
1:  cmpi.b #8,6(a6)
    bne.s 1b
    move.w d0,0x96(a6)
    move.w #0xc200,0x100(a6)
    move.w #0x7fff,0x9c(a6)
    tst.w 0xe(a6)
    lea 2(a6),a5
    lea 6(a6),a4
    lea {SCRATCH:#x},a2
    lea 0x58(a6),a1
    moveq #0,d0
    moveq #0,d2
    moveq #0,d3
    moveq #0,d4
    moveq #0,d6
1:  cmpi.b #0x50,6(a6)
    bne.s 1b
    moveq #15,d7
1:  dbra d7,1b
    tst.w (a2)
    moveq #2,d7
1:  dbra d7,1b
    move.w d1,0x100(a6)
    moveq #0,d1
    jmp (a3)

count_marks:
    moveq #20,d7
1:  dbra d7,1b
    bsr.s sum
    move.w d6,d0
    jmp (a3)

| d5 gets a checksum of D, and d6 the number of its words that are $5555.
sum:
    lea {D:#x},a0
    moveq #0,d5
    moveq #0,d6
    move.w #255,d7
1:  rol.w #3,d5
    add.w (a0),d5
    cmpi.w #0x5555,(a0)+
    bne.s 2f
    addq.w #1,d6
2:  dbra d7,1b
    rts

| a3 points at the count of fields, a flag for memory, and the name.
report:
    move.w #600,d7
1:  dbra d7,1b
    move.w #0x7fff,0x9a(a6)
    move.w #0x0200,0x100(a6)
    move.w #0x8040,0x96(a6)
    move.w #200,d7
1:  dbra d7,1b
    bsr.s sum
    lea 0x6000,a2
    movem.w d0-d4,(a2)
    moveq #0,d3
    move.b (a3)+,d3
    move.w d3,d4
    add.w d4,d4
    movem.w d5-d6,0(a2,d4.w)
    add.b (a3)+,d3
    bsr.s text
    bra.s 3f
1:  moveq #32,d0
    bsr.s put
    move.w (a2)+,d1
    moveq #3,d2
2:  rol.w #4,d1
    moveq #15,d0
    and.w d1,d0
    move.b digits(pc,d0.w),d0
    bsr.s put
    dbra d2,2b
3:  dbra d3,1b
    moveq #10,d0
put:
    btst #5,0x18(a6)
    beq.s put
    andi.w #0xff,d0
    ori.w #0x100,d0
    move.w d0,0x30(a6)
    moveq #40,d0
1:  dbra d0,1b
    rts
digits:
    .ascii "0123456789abcdef"
1:  bsr.s put
text:
    move.b (a3)+,d0
    bne.s 1b
    rts
"""


def emit(n: int, kind: Kind, p: Probe) -> str:
    name = f"{kind.__name__}-{n}"
    fields = p.fields + ["mem", "marks"] * p.has_memory
    about = "; ".join([f"{p.place}, planes {p.planes}{', sprites' * p.sprites}, BLTPRI {p.nasty}, "
                       f"delay {p.delay}"] + p.notes)
    out = [f"\n| {name}: {' '.join(fields)}: {about}", f"probe{n}:", "lea 0x7000,sp", "jsr prepare"]

    def copy(label: str, to: int | None) -> list[str]:
        return [f"lea {label}{n},a0"] + ([f"lea {to:#x},a1"] if to else []) + [
            f"move.w #({label}_end{n}-{label}{n})/2-1,d0", "jsr copy"]

    place = PLACES[p.place]
    out += copy("copper", None) + (copy("body", place) if place else []) + p.setup
    if p.handler:
        out.append(f"move.l #{place:#x}+handler{n}-body{n},0x6c" if place else f"move.l #handler{n},0x6c")
    out += [f"move.w #{0x8100 | p.nasty << 10 | p.sprites << 5:#x},d0", f"move.w #{MODES[p.planes]:#x},d1",
            f"lea locked{n},a3", "jmp lock", f"copper{n}:",
            ".word " + ",".join(f"{w:#x}" for w in p.copper + [0xFFFF, 0xFFFE]), f"copper_end{n}:",
            f"locked{n}:", f"lea done{n},a3"] + idle(p.delay - 22)
    out += [f"jmp ({place or 0:#x}).l" if place else f"jmp (body{n}).l", f"body{n}:"] + p.body
    out += ([f"handler{n}:"] + p.handler if p.handler else []) + ["jmp (a3)", f"body_end{n}:"]
    out += [f"name{n}:", f".byte {len(p.fields)},{2 * p.has_memory}", f'.asciz "{name}"', ".even",
            f"done{n}:", "move.w #0x2700,sr", f"lea name{n},a3", "jsr report"]
    return "".join(("" if s.endswith(":") and " " not in s or s[0] == "\n" else "    ") + s + "\n" for s in out)


def build(probes: Iterable[tuple[Kind, Probe]], out: str) -> None:
    text = RUNTIME + "".join(emit(n, kind, p) for n, (kind, p) in enumerate(probes))
    text += """
    lea last,a3
    jsr text
    moveq #0,d0
    stop #0x2700
last:
    .asciz "end\\n"
    .org 0x7fff0
    .word 0x18,0x19,0x1a,0x1b,0x1c,0x1d,0x1e,0x1f
"""
    with open(out + ".s", "w") as file:
        file.write(text)
    subprocess.run(["m68k-linux-gnu-as", "-m68000", "--register-prefix-optional", out + ".s",
                    "-o", out + ".o"], check=True)
    subprocess.run(["m68k-linux-gnu-ld", "-Ttext=0xf80000", "-e", "0xf80000", "--oformat", "binary",
                    out + ".o", "-o", out + ".rom"], check=True)
    os.remove(out + ".o")


def generate(seed: int, count: int, kinds: Sequence[Kind]) -> Iterator[tuple[Kind, Probe]]:
    random = Random(seed)
    for n in range(count):
        kind, probe = kinds[n % len(kinds)], Probe(random)
        kind(probe)
        yield kind, probe


if __name__ == "__main__":
    chosen = [kind for kind in KINDS + MORE_KINDS if kind.__name__ in sys.argv[4:]] or KINDS
    build(generate(int(sys.argv[1]), int(sys.argv[2]), chosen), sys.argv[3])
