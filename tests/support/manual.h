/* Reading the examples out of a page of the manual. */
#ifndef SUPPORT_MANUAL_H
#define SUPPORT_MANUAL_H

#include <glib.h>

/* Copies the next block fenced as `language` into `block`, and returns what follows it, or NULL. */
const char *manual_next_block(const char *page, const char *language, GString *block);

/* Fails unless `printed` holds every line of the page's next `text` block. */
void manual_assert_shown(const char *page, const char *printed);

#endif
