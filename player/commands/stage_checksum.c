#include "commands/stage_checksum.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "commands/stage_source.h"

#define CHECKSUM_LINE "// `stage generate` replaces this file only while it is unedited: "
#define HEADING "// Generated from the chart, and proved dodgeable on (\\w+) with seed (\\d+)"

char *stage_checksum_add(const char *text) {
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return g_strconcat(text, "\n" CHECKSUM_LINE, sum, "\n", NULL);
}

bool stage_was_generated(const char *path) {
    g_autofree char *text = text_read_file(path, LIMIT_TEXT_BYTES, NULL);
    return text && (strstr(text, CHECKSUM_LINE) || g_regex_match_simple(HEADING, text, 0, 0));
}

static char *generated_again(const char *path, const char *text, const ChartFlags *flags) {
    g_autoptr(GRegex) heading = g_regex_new(HEADING, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(heading, text, 0, &match))
        return NULL;
    g_autofree char *difficulty = g_match_info_fetch(match, 1);
    g_autofree char *seed = g_match_info_fetch(match, 2);
    int index = text_index(difficulty, DIFFICULTY_NAMES, DIFFICULTY_COUNT);

    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(Stage) stage = index >= 0 ? stage_load(path, ignored) : NULL;
    g_autoptr(Chart) chart = stage && stage_info(stage)->is_playable
                                 ? stage_source_load_chart(stage, flags, ignored)
                                 : NULL;
    if (!chart)
        return NULL;
    GenerateOptions options = {.difficulty = (Difficulty)index,
                               .seed = g_ascii_strtoull(seed, NULL, 10),
                               .chart_name = stage_info(stage)->chart};
    g_auto(GeneratedStage) generated = {0};
    return stage_generate(chart, &options, &generated, ignored) ? g_strdup(generated.text) : NULL;
}

bool stage_checksum_verify(const char *path, const ChartFlags *flags, GError **error) {
    g_autofree char *text = text_read_file(path, LIMIT_TEXT_BYTES, error);
    if (!text)
        return false;
    const char *line = strstr(text, "\n" CHECKSUM_LINE);
    g_autofree char *body = line ? g_strndup(text, (size_t)(line - text)) : NULL;
    g_autofree char *unedited = line
                                    ? stage_checksum_add(body)
                                    : generated_again(path, text, flags ? flags : &(ChartFlags){0});
    if (unedited && g_str_equal(g_strchomp(unedited), g_strchomp(text)))
        return true;
    return error_set(error, ERROR_BAD_INPUT, "the stage%s was edited since it was generated",
                     line ? "" : " or its chart");
}
