/* Reads the survey: a scenario whose comments give the known answers of each probe. */
#include "amiga/export/export.h"

#include "util/files.h"

#define ANSWER_PREFIX "; answer $"

bool survey_load(Survey *survey, const char *path, GString *error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    survey->answers = g_array_new(false, false, sizeof(KnownAnswer));
    if (!files_read(path, text, error) ||
        !reader_read_text(&survey->probes, path, text->str, text->len, error)) {
        return false;
    }
    survey->lines = g_strsplit(text->str, "\n", -1);
    for (uint32_t i = 0; survey->lines[i] != NULL; i++) {
        if (g_str_has_prefix(survey->lines[i], ANSWER_PREFIX)) {
            char *rest = NULL;
            const guint64 value =
                g_ascii_strtoull(survey->lines[i] + strlen(ANSWER_PREFIX), &rest, 16);
            const KnownAnswer answer = {i + 1, (uint32_t)value, g_strstrip(rest)};
            g_array_append_val(survey->answers, answer);
        }
    }
    return true;
}

ExportRequest survey_request(const Survey *survey, size_t probe)
{
    const Case *test = &survey->probes.cases[probe];
    const uint32_t end = probe + 1 < survey->probes.count ? test[1].line : UINT32_MAX;
    ExportRequest request = {.test = test};
    for (guint i = 0; i < survey->answers->len; i++) {
        const KnownAnswer *answer = &g_array_index(survey->answers, KnownAnswer, i);
        if (answer->line > test->line && answer->line < end && request.answer_count++ == 0) {
            request.answers = answer;
        }
    }
    return request;
}

void survey_free(Survey *survey)
{
    case_list_free(&survey->probes);
    g_clear_pointer(&survey->answers, g_array_unref);
    g_strfreev(survey->lines);
}
