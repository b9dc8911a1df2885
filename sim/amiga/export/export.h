/* Export: cases become records for the player, and records become ROMs or disks that test the
 * Amiga that boots them. docs/export.md describes it, and player/format.h has the format. */
#ifndef AMIGA_EXPORT_EXPORT_H
#define AMIGA_EXPORT_EXPORT_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

#include "scenario/reader.h"

/* Why something is left out. */
typedef enum {
    OMIT_NONE,

    /* A whole case. */
    OMIT_DURING_BLIT,
    OMIT_DURING_FRAME,
    OMIT_CYCLES,
    OMIT_BLIT_AND_FRAME,
    OMIT_FRAME_EDGE,
    OMIT_NOT_MODELLED,
    OMIT_ENDLESS,
    OMIT_NOTHING_TO_SEE,
    OMIT_TOO_LARGE,

    /* One statement of a case that is exported. */
    OMIT_SLOTS,
    OMIT_UNTIMED_READ,
    OMIT_CONTENTION,
    OMIT_PICTURE,
    OMIT_REGISTER,
    OMISSIONS,
    FIRST_STATEMENT_OMISSION = OMIT_SLOTS,
} Omission;

/* What a probe of the survey means, if its last `show` gives this value. */
typedef struct {
    uint32_t line, value;
    const char *meaning;
} KnownAnswer;

typedef struct {
    const Case *test;
    bool add_checks; /* expect the model's answer after each blit and frame, and in each `show` */
    const KnownAnswer *answers;
    size_t answer_count;
} ExportRequest;

typedef struct {
    GByteArray *record; /* the caller's; NULL if the case is left out */
    char *scenario;     /* the caller's; with `add_checks`, the case and those checks as text */
    Omission omission;  /* of the case */
    uint32_t line;      /* of the statement that is to blame for that */
    uint32_t dropped[OMISSIONS];
    uint32_t checks;
    uint32_t unmet_line; /* of the first `expect` that the model does not meet, or 0 */
} Exported;

/* exporter.c and record.c */
typedef struct Exporter Exporter;
Exporter *exporter_create(size_t max_record_bytes);
void exporter_destroy(Exporter *exporter);
Exported exporter_translate(Exporter *exporter, const ExportRequest *request);

/* compiler.c */
bool player_can_build(GString *error);
bool player_build(GString *player, GString *error); /* appends the boot block, and the code */

/* image.c */
typedef enum {
    MEDIUM_ROM,
    MEDIUM_DISK,
} Medium;

typedef struct {
    const char *path;
    Medium medium;
    bool is_survey;
} ImageSet;

/* Chooses the medium by the ending of `path`, and looks for the cross compiler. */
bool images_begin(ImageSet *images, const char *path, bool is_survey, GString *error);

/* The bytes that one image has for records. */
size_t images_room(const ImageSet *images);

/* Writes as many images as the cases need: NAME.adf, NAME-2.adf and so on. Each is announced in
 * `report`, and the scenarios of its cases go to NAME.adf.blit. Further parts of an earlier export
 * are removed. Nothing is written if an image would check nothing, or replace a foreign file. */
bool images_write(const ImageSet *images, const Exported *cases, size_t count, GString *report,
                  GString *error);

/* survey.c. Starts as {0}. */
typedef struct {
    CaseList probes;
    GArray *answers; /* of KnownAnswer, in the order of the file */
    char **lines;
} Survey;

bool survey_load(Survey *survey, const char *path, GString *error);
ExportRequest survey_request(const Survey *survey, size_t probe);
void survey_free(Survey *survey);

#endif
