#include "commands/chart_flags.h"

#include "commands/output.h"

static bool is_known_encoding(const char *name) {
    g_autofree char *converted = g_convert("", 0, "UTF-8", name, NULL, NULL, NULL);
    return *name != '\0' && converted != NULL;
}

bool chart_flags_parse(Invocation *invocation, const GOptionEntry *entries, ChartFlags *flags) {
    const int not_given = G_MININT;
    flags->random = not_given;
    const GOptionEntry chart_entries[] = {
        {"random", 0, 0, G_OPTION_ARG_INT, &flags->random,
         "Give every #RANDOM of the chart this value", "N"},
        {"encoding", 0, 0, G_OPTION_ARG_STRING, &flags->encoding,
         "The chart's encoding, if its text comes out garbled", "NAME"},
        {0},
    };
    command_add_options(invocation, chart_entries);
    if (!command_parse(invocation, entries))
        return false;

    if (flags->random == not_given) {
        flags->random = 0;
    } else if (flags->random < 1) {
        command_usage_error(invocation, "--random must be 1 or more");
        return false;
    }
    if (flags->encoding != NULL && !is_known_encoding(flags->encoding)) {
        command_usage_error(invocation, "unknown encoding '%s'; `iconv -l` lists the names",
                            flags->encoding);
        return false;
    }
    return true;
}

void chart_flags_clear(ChartFlags *flags) {
    g_clear_pointer(&flags->encoding, g_free);
}

ChartOptions chart_flags_repeatable(const ChartFlags *flags) {
    return (ChartOptions){.encoding = flags->encoding, .random_value = flags->random};
}

ChartOptions chart_flags_seeded(const ChartFlags *flags, uint64_t seed) {
    ChartOptions options = chart_flags_repeatable(flags);
    if (flags->random == 0) {
        options.random_mode = CHART_RANDOM_SEEDED;
        options.seed = seed;
    }
    return options;
}

Chart *command_load_chart(const char *path, const ChartOptions *options, bool json) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    Chart *chart = chart_load(path, options, diagnostics, NULL);
    if (chart == NULL)
        output_failed_file(path, diagnostics, json);
    else
        diagnostics_print(diagnostics, stderr);
    return chart;
}
