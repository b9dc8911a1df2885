/* The names of registers, bits and library calls that Amiga sources take from Commodore's include
 * files. A source's own definition of one comes first. */
#include "amiga/devpac/pass.h"

#include <string.h>

#include "amiga/system.h"
#include "scenario/registers.h"

/* Names with evenly spaced values. A dash holds a place. */
typedef struct {
    const char *prefix;
    int32_t first, step; /* with a step of 0, each value is twice the one before */
    const char *names;
} Series;

static const char dma_bits[] =
    "aud0 aud1 aud2 aud3 disk sprite blitter copper raster master blithog - - bltnzero bltdone "
    "setclr ";
static const char interrupt_bits[] =
    "tbe dskblk softint ports coper vertb blit aud0 aud1 aud2 aud3 rbf dsksync exter inten setclr ";
static const char memory_bits[] = "public chip fast - - - - - - - - - - - - - clear largest ";
static const char cia_a_bits[] =
    "overlay led dskchange dskprot dsktrack0 dskrdy gameport0 gameport1 ";

/* The registers that scenarios have are not repeated here. */
static const Series series[] = {
    {"", 0x000, 2,
     "bltddat - vposr vhposr dskdatr joy0dat joy1dat - adkconr pot0dat pot1dat potinp serdatr "
     "dskbytr intenar intreqr dskpt dskptl dsklen dskdat refptr vposw vhposw - serdat serper potgo "
     "joytest "},
    {"", 0x016, 10, "potgor dskpth "},
    {"", 0x07c, 2, "deniseid dsksync "},
    {"", 0x09a, 4, "intena adkcon "},
    {"", 0x0e0, 0x10, "bplpt - - bpldat sprpt - spr - - - color "},
    {"", 0x0a0, 0, "aud "},
    {"aud", 0x0a0, 0x10, "0 1 2 3 "},
    {"aud", 0x0a0, 2,
     "0lch 0lcl 0len 0per 0vol 0dat - - 1lch 1lcl 1len 1per 1vol 1dat - - 2lch 2lcl 2len 2per 2vol "
     "2dat - - 3lch 3lcl 3len 3per 3vol 3dat "},
    {"aud", 0x0a0, 0x10, "0lc 1lc 2lc 3lc "},
    {"color", 0x180, 2,
     "00 01 02 03 04 05 06 07 08 09 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 "
     "31 "},
    {"color", 0x180, 2, "0 1 2 3 4 5 6 7 8 9 "},
    {"ac_", 0, 2, "ptr - len per vol dat "},
    {"sd_", 0, 2, "pos ctl dataa datab "},
    {"", REGISTER_BASE, 0, "custom "},
    {"", REGISTER_BASE, 0, "_custom "},
    {"", 0xbfd000, 0x1001, "ciab ciaa "},
    {"", 0xbfd000, 0x1001, "_ciab _ciaa "},
    {"cia", 0, 0x100,
     "pra prb ddra ddrb talo tahi tblo tbhi todlow todmid todhi - sdr icr cra crb "},
    {"ciab_", 0, 1, cia_a_bits},
    {"ciaf_", 1, 0, cia_a_bits},
    {"dmab_", 0, 1, dma_bits},
    {"dmaf_", 1, 0, dma_bits},
    {"dmaf_", 0x00f, 0x1f0, "audio all "},
    {"intb_", 0, 1, interrupt_bits},
    {"intf_", 1, 0, interrupt_bits},
    {"memb_", 0, 1, memory_bits},
    {"memf_", 1, 0, memory_bits},
    {"memf_", 0, 0, "any "},
    {"", 1, 0, "nanbnc nanbc nabnc nabc anbnc anbc abnc abc dest srcc srcb srca "},
    {"bc0f_", BLITREF_USED, 0, "dest srcc srcb srca "},
    {"", 0xf0, 0, "a_to_d "},
    {"", 1, 0, "linemode blitreverse fill_carryin fill_or fill_xor ovflag signflag "},
    {"", 2, 0, "onedot aul sul sud "},
    {"", 2, 0, "bc1f_desc "},
    {"", BLITREF_SHIFT_POSITION, 0, "ashiftshift "},
    {"", BLITREF_SHIFT_POSITION, 0, "bshiftshift "},
    {"", 6, 4, "hsizebits vsizebits "},
    {"", 4, 0, "_sysbase "},
    {"", 4, 0, "_absexecbase "},
    {"", 4, 0, "execbase "},
    {"gb_", 0x22, 4, "actiview copinit - - loflist "},
};

int word_index(const char *word, const char *list)
{
    const size_t length = strlen(word);
    for (int index = 0; *list; index++) {
        const char *end = strchr(list, ' ');
        if ((size_t)(end - list) == length && g_ascii_strncasecmp(list, word, length) == 0) {
            return index;
        }
        list = end + 1;
    }
    return -1;
}

bool standard_name_find(const char *name, int32_t *value)
{
    uint16_t reg = 0;
    bool whole_pointer = false;
    if (register_find(name, strlen(name), &reg, &whole_pointer)) {
        *value = reg;
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(series); i++) {
        const Series *row = &series[i];
        const size_t length = strlen(row->prefix);
        const int place = g_ascii_strncasecmp(name, row->prefix, length) == 0
                              ? word_index(name + length, row->names)
                              : -1;
        if (place >= 0) {
            *value = row->step ? row->first + place * row->step : row->first << place;
            return true;
        }
    }
    return g_ascii_strncasecmp(name, "_LVO", 4) == 0 && system_find_call(name + 4, value);
}
