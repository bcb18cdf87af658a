#include "commands/stage_source.h"

#include "base/files.h"
#include "screens/library_setup.h"

bool stage_flags_parse(Invocation *invocation, const GOptionEntry *entries, StageFlags *flags) {
    g_autofree char *difficulty = NULL;
    g_autofree char *seed = NULL;
    const GOptionEntry shared[] = {
        {"difficulty", 0, 0, G_OPTION_ARG_STRING, &difficulty,
         "The stage's difficulty: easy, standard (the default) or hyper", "NAME"},
        {"seed", 0, 0, G_OPTION_ARG_STRING, &seed, "The seed of everything random; 0 by default",
         "N"},
        G_OPTION_ENTRY_NULL,
    };
    command_add_options(invocation, shared);
    int index = DIFFICULTY_STANDARD;
    if (!chart_flags_parse(invocation, entries, &flags->chart) ||
        !command_choose(invocation, "--difficulty", difficulty, DIFFICULTY_NAMES, DIFFICULTY_COUNT,
                        &index))
        return false;
    flags->difficulty = (Difficulty)index;
    guint64 number = 0;
    if (seed && !g_ascii_string_to_unsigned(seed, 10, 0, G_MAXUINT64, &number, NULL)) {
        command_usage_error(invocation, "--seed takes a whole number from 0 up, not '%s'", seed);
        return false;
    }
    flags->seed = number;
    return true;
}

void stage_flags_clear(StageFlags *flags) {
    chart_flags_clear(&flags->chart);
}

char *stage_source_chart_name(const char *stage, const char *chart) {
    g_autofree char *stage_path = file_absolute_path(stage);
    g_autofree char *chart_path = file_absolute_path(chart);
    g_auto(GStrv) stage_parts = g_strsplit(stage_path, G_DIR_SEPARATOR_S, -1);
    g_auto(GStrv) chart_parts = g_strsplit(chart_path, G_DIR_SEPARATOR_S, -1);
    size_t shared = 0;
    while (stage_parts[shared + 1] && chart_parts[shared + 1] &&
           g_str_equal(stage_parts[shared], chart_parts[shared]))
        shared++;
    if (shared == 0) // on another drive
        return g_strjoinv("/", chart_parts);
    g_autofree char *down = g_strjoinv("/", chart_parts + shared);
    GString *name = g_string_new(down);
    for (size_t i = shared; stage_parts[i + 1]; i++)
        g_string_prepend(name, "../");
    return g_string_free(name, FALSE);
}

Chart *stage_source_load_chart(const Stage *stage, const ChartFlags *flags,
                               Diagnostics *diagnostics) {
    g_autofree char *path = stage_find_chart(stage);
    if (!path && stage_info(stage)->chart_sha256)
        path = library_setup_find_chart(stage_info(stage)->chart_sha256);
    if (!path) {
        stage_report_missing_chart(stage, diagnostics);
        return NULL;
    }
    ChartOptions options = chart_flags_repeatable(flags);
    return chart_load(path, &options, diagnostics, NULL);
}

static bool generate(StageSource *source, const char *path, const StageFlags *flags,
                     Diagnostics *diagnostics) {
    ChartOptions chart_options = chart_flags_repeatable(&flags->chart);
    source->chart = chart_load(path, &chart_options, diagnostics, NULL);
    GenerateOptions options = {.difficulty = flags->difficulty, .seed = flags->seed};
    g_auto(GeneratedStage) generated = {0};
    if (!source->chart || !stage_generate(source->chart, &options, &generated, diagnostics))
        return false;
    source->stage = g_steal_pointer(&generated.stage);
    source->plan = g_steal_pointer(&generated.plan);
    source->proof = generated.dodge;
    generated.dodge = (Dodge){0};
    return true;
}

bool stage_source_load(StageSource *source, const char *path, const StageFlags *flags,
                       Diagnostics *diagnostics) {
    if (chart_has_extension(path))
        return generate(source, path, flags, diagnostics);
    source->stage = stage_load(path, diagnostics);
    if (!source->stage)
        return false;
    if (stage_info(source->stage)->is_playable) {
        source->chart = stage_source_load_chart(source->stage, &flags->chart, diagnostics);
        if (!source->chart)
            return false;
    }
    source->plan =
        stage_plan_new(source->stage, source->chart, flags->difficulty, flags->seed, diagnostics);
    return source->plan != NULL;
}

void stage_source_clear(StageSource *source) {
    dodge_clear(&source->proof);
    stage_plan_free(source->plan);
    chart_free(source->chart);
    stage_free(source->stage);
}
