/* What the three parts of the exporter share. record.c plays a case several times to exporter.c, a
 * Host that turns its calls into the player's operations while a dry run follows them. checks.c
 * makes the operations that look at the machine. */
#ifndef AMIGA_EXPORT_EXPORTER_H
#define AMIGA_EXPORT_EXPORTER_H

#include "amiga/export/dry_run.h"
#include "amiga/export/export.h"
#include "amiga/export/player/format.h"
#include "scenario/host.h"

/* What one run finds. */
typedef struct {
    Exported exported;
    uint32_t answers; /* a checksum of the model's, with their doubts */
    bool observes, shows_frames;

    const Statement *statement; /* that is being played */
    bool is_saved;              /* it is in the scenario, or a check has taken its place */
    bool has_display;           /* OP_DISPLAY has come */
    bool in_frame;              /* after a `beam` */
    bool blit_in_doubt;
    bool hits_unread;
    bool pixels_between_frames; /* BPL1DAT was written between frames, which a real display shows */
} Run;

struct Exporter {
    Host host;
    DryRun *dry_run;
    const ExportRequest *request;
    GByteArray *code;
    GString *scenario; /* if not NULL, gets the statements with the checks that are added */
    size_t max_record_bytes;
    Run run;
};

/* exporter.c: plays the request's case, and leaves its operations in `code`. */
Run exporter_play(Exporter *exporter, Target target);

/* checks.c */
void check_statement(Exporter *exporter, Operation operation, const Statement *statement);
void check_clxdat(Exporter *exporter, const Statement *statement); /* NULL for a poll */

/* These add the model's answers, if the request asks for them. */
void check_blit(Exporter *exporter);
void check_drawing(Exporter *exporter);
void check_hits(Exporter *exporter);

/* Adds the statement that is being played to the scenario, unless it is there already. */
void save_statement(Exporter *exporter);

/* Whether memory may rest on an unsettled rule. Once it does, it does for the rest of the run. */
bool blit_in_doubt(Exporter *exporter);

static inline void put_bytes(GByteArray *code, uint32_t value, unsigned bytes)
{
    const uint32_t big = GUINT32_TO_BE(value);
    g_byte_array_append(code, (const uint8_t *)&big + sizeof big - bytes, bytes);
}

static inline void put_byte(GByteArray *code, uint32_t byte)
{
    put_bytes(code, byte, 1);
}

static inline void put_number(GByteArray *code, uint32_t number)
{
    for (unsigned shift = (g_bit_storage(number) - 1) / 7 * 7; shift > 0; shift -= 7) {
        put_byte(code, number >> shift | 0x80);
    }
    put_byte(code, number & 0x7f);
}

static inline void put_block(GByteArray *code, uint32_t address, uint32_t count)
{
    put_number(code, address / 2);
    put_number(code, count);
}

static inline void take_display(Exporter *exporter)
{
    if (!exporter->run.has_display) {
        exporter->run.has_display = true;
        put_byte(exporter->code, OP_DISPLAY);
    }
}

static inline void put_doubt(Exporter *exporter, uint32_t doubt)
{
    if (doubt != 0) {
        put_byte(exporter->code, OP_DOUBT);
        put_number(exporter->code, doubt);
    }
}

#endif
