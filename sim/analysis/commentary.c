/* Names places, and keeps the notes of a case until they are printed. */
#include "analysis/notes.h"

#include <inttypes.h>

#include "util/strings.h"

enum {
    MAX_PLACES = 8, /* at which one note is printed; the others are only counted */
};

void commentary_append_line(const Commentary *commentary, uint32_t line, GString *text)
{
    if (commentary->append_place != NULL) {
        commentary->append_place(commentary->context, line, text);
    } else {
        g_string_append_printf(text, "line %" PRIu32, line);
    }
}

static void clear_note(void *note)
{
    g_free(((Note *)note)->text);
}

Notes *notes_new(const Commentary *commentary)
{
    Notes *notes = g_new0(Notes, 1);
    notes->commentary = commentary;
    notes->given = g_array_new(FALSE, FALSE, sizeof(Note));
    notes->place = g_string_new(NULL);
    g_array_set_clear_func(notes->given, clear_note);
    return notes;
}

void notes_free(Notes *notes)
{
    g_array_unref(notes->given);
    g_string_free(notes->place, TRUE);
    g_free(notes);
}

const char *notes_place(Notes *notes, uint32_t line)
{
    commentary_append_line(notes->commentary, line, g_string_truncate(notes->place, 0));
    return notes->place->str;
}

void notes_give(Notes *notes, uint32_t line, unsigned topic, const char *format, ...)
{
    unsigned places = 0;
    for (guint i = 0; i < notes->given->len; i++) {
        Note *note = &g_array_index(notes->given, Note, i);
        if (note->format == format && note->topic == topic &&
            (note->line == line || ++places == MAX_PLACES)) {
            *(note->line == line ? &note->times : &note->elsewhere) += 1;
            return;
        }
    }
    va_list arguments;
    va_start(arguments, format);
    const Note note = {format, topic, line, 1, 0, g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(notes->given, note);
}

void notes_withdraw(Notes *notes, const char *format)
{
    for (guint i = notes->given->len; i-- > 0;) {
        if (g_array_index(notes->given, Note, i).format == format) {
            g_array_remove_index(notes->given, i);
        }
    }
}

void notes_print(Notes *notes)
{
    const Case *test = notes->commentary->test;
    GString *out = notes->commentary->out;
    for (guint i = 0; i < notes->given->len; i++) {
        const Note *note = &g_array_index(notes->given, Note, i);
        if (notes->commentary->append_place != NULL) {
            commentary_append_line(notes->commentary, note->line, out);
        } else {
            append_printable(out, test->file != NULL ? test->file : test->name);
            g_string_append_printf(out, ":%" PRIu32, note->line);
        }
        g_string_append_printf(out, ": note: %s", note->text);
        if (note->times > 1) {
            append_count(g_string_append(out, " ("), note->times, "time");
            g_string_append_c(out, ')');
        }
        if (note->elsewhere > 0) {
            append_count(g_string_append(out, " (and "), note->elsewhere, "time");
            g_string_append(out, " elsewhere)");
        }
        g_string_append_c(out, '\n');
    }
    g_array_set_size(notes->given, 0);
}
