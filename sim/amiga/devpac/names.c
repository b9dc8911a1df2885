/* The names of registers, bits, fields and library calls that Amiga sources take from Commodore's
 * include files, in the letter case that they have there. */
#include "amiga/devpac/pass.h"

#include "amiga/system_calls.h"
#include "scenario/registers.h"

/* Names with evenly spaced values. */
typedef struct {
    const char *prefix;
    int32_t first, step; /* with a step of 0, each value is twice the one before */
    const char *names;
} Series;

/* The two rows of some bits: DMAB_SPRITE is the number of one, and DMAF_SPRITE its mask. */
/* clang-format off */
#define BITS(prefix, first, names) {prefix "B_", first, 1, names}, {prefix "F_", 1 << (first), 0, names}
/* clang-format on */

/* The registers that scenarios have are not repeated here. */
static const Series series[] = {
    {"", 0x000, 2,
     "bltddat - vposr vhposr dskdatr joy0dat joy1dat - adkconr pot0dat pot1dat potinp serdatr "
     "dskbytr intenar intreqr dskpt dskptl dsklen dskdat refptr vposw vhposw - serdat serper potgo "
     "joytest strequ strvbl strhor strlong "},
    {"", 0x016, 10, "potgor dskpth "},
    {"", 0x07c, 2, "deniseid dsksync - - - - - - copins - - - - - - intena - adkcon "},
    {"", 0x0a0, 0x10, "aud - - - bplpt - - bpldat sprpt - spr - - - color "},
    {"", 0x1c0, 2,
     "htotal hsstop hbstrt hbstop vtotal vsstop vbstrt vbstop sprhstrt sprhstop bplhstrt bplhstop "
     "hhposw hhposr - hsstrt vsstrt hcenter "},
    {"aud", 0x0a0, 0x10, "0 1 2 3 "},
    {"aud", 0x0a0, 0x10, "0lc 1lc 2lc 3lc "},
    {"aud", 0x0a0, 2,
     "0lch 0lcl 0len 0per 0vol 0dat - - 1lch 1lcl 1len 1per 1vol 1dat - - 2lch 2lcl 2len 2per 2vol "
     "2dat - - 3lch 3lcl 3len 3per 3vol 3dat "},
    {"color", 0x180, 2,
     "00 01 02 03 04 05 06 07 08 09 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 "
     "31 "},
    {"color", 0x180, 2, "0 1 2 3 4 5 6 7 8 9 "},
    {"ac_", 0, 2, "ptr - len per vol dat - - SIZEOF "},
    {"sd_", 0, 2, "pos ctl dataa dataB SIZEOF "},
    {"", REGISTER_BASE, 0, "custom "},
    {"", REGISTER_BASE, 0, "_custom "},
    BITS("DMA", 0,
         "AUD0 AUD1 AUD2 AUD3 DISK SPRITE BLITTER COPPER RASTER MASTER BLITHOG - - BLTNZERO "
         "BLTDONE SETCLR "),
    {"DMAF_", 0x00f, 0x1f0, "AUDIO ALL "},
    BITS("INT", 0,
         "TBE DSKBLK SOFTINT PORTS COPER VERTB BLIT AUD0 AUD1 AUD2 AUD3 RBF DSKSYNC EXTER INTEN "
         "SETCLR "),
    BITS("ADK", 0,
         "USE0V1 USE1V2 USE2V3 USE3VN USE0P1 USE1P2 USE2P3 USE3PN FAST MSBSYNC WORDSYNC UARTBRK "
         "MFMPREC PRECOMP0 PRECOMP1 SETCLR "),
    {"ADKF_PRE", 0, 0x2000, "000NS 140NS 280NS 560NS "},

    /* hardware/blit.i */
    {"", 1, 0, "NANBNC NANBC NABNC NABC ANBNC ANBC ABNC ABC DEST SRCC SRCB SRCA "},
    BITS("BC0", 8, "DEST SRCC SRCB SRCA "),
    {"A_", 0xf0, 2, "TO_D - - - - OR_C OR_B "},
    {"A_", 0x5a, 0, "XOR_C "},
    {"", 1, 0, "LINEMODE BLITREVERSE FILL_CARRYIN FILL_OR FILL_XOR OVFLAG SIGNFLAG "},
    {"", 2, 0, "ONEDOT AUL SUL SUD "},
    {"", 2, 0, "BC1F_DESC "},
    {"OCTANT", 0, 4, "2 7 3 6 1 4 8 5 "},
    {"", 6, 2, "HSIZEBITS - VSIZEBITS ASHIFTSHIFT "},
    {"", 12, 0, "BSHIFTSHIFT "},
    {"", 0x3f, 0x3c0, "HSIZEMASK VSIZEMASK "},
    {"", 128, 4096 - 128, "MINBYTESPERROW MAXBYTESPERROW "},

    /* hardware/cia.i */
    {"", 0xbfd000, 0x1001, "ciab ciaa "},
    {"", 0xbfd000, 0x1001, "_ciab _ciaa "},
    {"cia", 0, 0x100,
     "pra prb ddra ddrb talo tahi tblo tbhi todlow todmid todhi - sdr icr cra crb "},
    BITS("CIA", 0, "OVERLAY LED DSKCHANGE DSKPROT DSKTRACK0 DSKRDY GAMEPORT0 GAMEPORT1 "),
    BITS("CIA", 0, "PRTRBUSY PRTRPOUT PRTRSEL COMDSR COMCTS COMCD COMRTS COMDTR "),
    BITS("CIA", 0, "DSKSTEP DSKDIREC DSKSIDE DSKSEL0 DSKSEL1 DSKSEL2 DSKSEL3 DSKMOTOR "),
    BITS("CIAICR", 0, "TA TB ALRM SP FLG - - IR "),
    BITS("CIAICR", 7, "SETCLR "),
    BITS("CIACRA", 0, "START PBON OUTMODE RUNMODE LOAD INMODE SPMODE TODIN "),
    BITS("CIACRB", 0, "START PBON OUTMODE RUNMODE LOAD INMODE0 INMODE1 ALARM "),
    {"CIACRBF_IN_", 0, 0x20, "PHI2 CNT TA CNT_TA "},

    /* What start-up code reads of exec, graphics and dos. */
    BITS("MEM", 0, "PUBLIC CHIP FAST - - - - - - - - - - - - - CLEAR LARGEST "),
    {"MEMF_", 0, 0, "ANY "},
    BITS("AF", 0, "68010 68020 68030 68040 68881 68882 "),
    {"", 4, 0, "_SysBase "},
    {"", 4, 0, "_AbsExecBase "},
    {"", 4, 0, "ExecBase "},
    {"", 20, 42, "LIB_VERSION MaxLocMem "},
    {"", 276, 20, "ThisTask AttnFlags "},
    {"", 530, 1, "VBlankFrequency PowerSupplyFrequency "},
    {"gb_", 34, 4, "ActiView copinit - - LOFlist SHFlist "},
    {"gb_", 206, 30, "DisplayFlags ChipRevBits0 "},
    {"pr_", 92, 80, "MsgPort CLI "},
};

static NameMatch find_in_series(const Series *row, const char *name, int32_t *value)
{
    const size_t length = strlen(row->prefix);
    const int place = g_ascii_strncasecmp(name, row->prefix, length) == 0
                          ? word_index(name + length, row->names)
                          : -1;
    if (place < 0) {
        return NAME_UNKNOWN;
    }
    *value = row->step ? row->first + place * row->step : row->first << place;
    g_autofree char *ending = word_at(place, row->names);
    return g_str_has_prefix(name, row->prefix) && g_str_equal(name + length, ending)
               ? NAME_EXACT
               : NAME_IN_OTHER_CASE;
}

NameMatch standard_name_find(const char *name, int32_t *value)
{
    uint16_t reg = 0;
    bool whole_pointer = false;
    if (register_find(name, strlen(name), &reg, &whole_pointer)) {
        const bool is_exact = !strpbrk(name, G_CSET_A_2_Z);
        /* custom.i gives that register's low byte, and the hardware manual its word. */
        *value = reg + (is_exact && reg == BLITREF_BLTCON0L);
        return is_exact ? NAME_EXACT : NAME_IN_OTHER_CASE;
    }
    NameMatch match = NAME_UNKNOWN;
    for (size_t i = 0; i < G_N_ELEMENTS(series) && !match; i++) {
        match = find_in_series(&series[i], name, value);
    }
    for (size_t i = 0; i < KNOWN_LIBRARIES && !match; i++) {
        const Series calls = {"_LVO", FIRST_CALL, -CALL_BYTES, known_libraries[i].calls};
        match = find_in_series(&calls, name, value);
    }
    return match;
}
