/* Rewrites source in Devpac's dialect as text for GNU as.
 *
 * Nothing that the user wrote is copied to the output. Symbols become numbered names, strings and
 * constant expressions become numbers, and mnemonics come from a table. So `as` cannot misread the
 * source, and the source cannot make it open a file. */
#ifndef AMIGA_DEVPAC_DEVPAC_H
#define AMIGA_DEVPAC_DEVPAC_H

#include "amiga/program.h"

typedef struct {
    /* Output line n + 1 has the label .Ln, and comes from element n of `lines`. The program is
     * followed by a long for each, with the address of that label. */
    GString *text;
    GArray *lines; /* of SourceLine; `address` is 1 if the line makes bytes, and otherwise 0 */
    uint32_t origin;
} Rewritten;

/* `path` names the source. On failure `error` gets a line for each of the first few mistakes. Free
 * the result either way. */
bool devpac_rewrite(Rewritten *result, const char *path, const GString *source,
                    const char *const *folders, GString *error);
void rewritten_free(Rewritten *result);

#endif
