#include "commands/score_selection.h"

#include "base/hash.h"
#include "commands/player_data.h"
#include "db/scores/summaries.h"
#include "rules/grade.h"
#include "rules/options.h"
#include "session/stored_chart.h"

typedef struct {
    char *chart, *title, *since, *until, *lamp, *rules, *mode;
    gint64 limit;
} FilterFlags;

enum { NO_LIMIT = G_MININT };

static void filter_flags_clear(FilterFlags *flags) {
    char *texts[] = {flags->chart, flags->title, flags->since, flags->until,
                     flags->lamp,  flags->rules, flags->mode};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FilterFlags, filter_flags_clear)

void score_selection_clear(ScoreSelection *selection) {
    scores_close(selection->scores);
    g_clear_pointer(&selection->texts, g_string_chunk_free);
}

static const char *keep(ScoreSelection *selection, const char *text) {
    if (!selection->texts)
        selection->texts = g_string_chunk_new(SHA256_HEX_SIZE);
    return text ? g_string_chunk_insert(selection->texts, text) : NULL;
}

static bool check_date(const Invocation *invocation, const char *option, const char *date) {
    if (!date)
        return true;
    g_autofree char *midnight = g_strconcat(date, "T00:00:00Z", NULL);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(midnight, NULL);
    if (time && g_pattern_match_simple("?\?\?\?-?\?-?\?", date))
        return true;
    command_usage_error(invocation, "%s takes a date such as 2026-03-31, not '%s'", option, date);
    return false;
}

static bool read_filter(const Invocation *invocation, const FilterFlags *flags,
                        ScoreSelection *selection) {
    const char *modes[MODE_COUNT];
    for (int i = 0; i < MODE_COUNT; i++)
        modes[i] = mode_name((Mode)i);
    int lamp = -1, rules = -1, mode = -1;
    if (!check_date(invocation, "--since", flags->since) ||
        !check_date(invocation, "--until", flags->until) ||
        !command_choose(invocation, "--lamp", flags->lamp, LAMP_NAMES, LAMP_COUNT, &lamp) ||
        !command_choose(invocation, "--rules", flags->rules, RULES_NAMES, RULES_COUNT, &rules) ||
        !command_choose(invocation, "--mode", flags->mode, modes, MODE_COUNT, &mode))
        return false;
    if (flags->limit != NO_LIMIT && flags->limit < 0) {
        command_usage_error(invocation, "--limit cannot be negative");
        return false;
    }
    selection->filter = (ScoreFilter){
        .title = keep(selection, flags->title),
        .since = keep(selection, flags->since),
        .until = keep(selection, flags->until),
        .lamp = lamp < 0 ? NULL : LAMP_NAMES[lamp],
        .rules = rules < 0 ? NULL : RULES_NAMES[rules],
        .mode = mode < 0 ? NULL : modes[mode],
        .limited = flags->limit != NO_LIMIT,
        .limit = flags->limit,
    };
    return true;
}

static void narrow_to(ScoreSelection *selection, ChartRecord chart) {
    selection->filter.sha256 = chart.sha256 = keep(selection, chart.sha256);
    selection->filter.md5 = chart.md5 = keep(selection, chart.md5);
    chart.title = keep(selection, chart.title);
    chart.subtitle = keep(selection, chart.subtitle);
    chart.artist = keep(selection, chart.artist);
    selection->chart = chart;
}

Status score_selection_set_chart(ScoreSelection *selection, const char *name,
                                 const ChartFlags *flags) {
    g_autofree char *hash = g_ascii_strdown(name, -1);
    size_t size = strlen(hash) + 1;
    if ((size == MD5_HEX_SIZE || size == SHA256_HEX_SIZE) &&
        strspn(hash, "0123456789abcdef") + 1 == size) {
        ChartRecord known =
            size == MD5_HEX_SIZE ? (ChartRecord){.md5 = hash} : (ChartRecord){.sha256 = hash};
        narrow_to(selection, known);
        return STATUS_DONE;
    }

    ChartOptions options = chart_flags_repeatable(flags ? flags : &(ChartFlags){0});
    g_autoptr(GError) error = NULL;
    g_autoptr(Chart) chart = chart_load(name, &options, NULL, &error);
    if (!chart)
        return command_fail(name, error);
    narrow_to(selection, stored_chart_record(chart));
    // The filter finds the scores under either hash, so a failure here loses only the title.
    scores_identify_charts(selection->scores, &selection->chart, 1, NULL);
    return STATUS_DONE;
}

Status score_selection_parse(Invocation *invocation, const GOptionEntry *entries,
                             ScoreSelection *selection) {
    g_auto(FilterFlags) flags = {.limit = NO_LIMIT};
    g_auto(ChartFlags) chart_flags = {0};
    const GOptionEntry filters[] = {
        {"chart", 0, 0, G_OPTION_ARG_FILENAME, &flags.chart,
         "Only scores of this chart: its file, MD5 or SHA-256", "CHART"},
        {"title", 0, 0, G_OPTION_ARG_STRING, &flags.title,
         "Only scores of charts whose title contains this text", "TEXT"},
        {"since", 0, 0, G_OPTION_ARG_STRING, &flags.since, "Only scores from this UTC date on",
         "YYYY-MM-DD"},
        {"until", 0, 0, G_OPTION_ARG_STRING, &flags.until,
         "Only scores up to and including this UTC date", "YYYY-MM-DD"},
        {"lamp", 0, 0, G_OPTION_ARG_STRING, &flags.lamp, "Only scores with this lamp, such as hard",
         "LAMP"},
        {"rules", 0, 0, G_OPTION_ARG_STRING, &flags.rules,
         "Only scores under these rules: lr2 or beatoraja", "RULES"},
        {"mode", 0, 0, G_OPTION_ARG_STRING, &flags.mode, "Only scores in this key mode, such as 7k",
         "MODE"},
        {"limit", 0, 0, G_OPTION_ARG_INT64, &flags.limit, "Only the newest N results", "N"},
        {0},
    };
    command_add_options(invocation, filters);
    if (!chart_flags_parse(invocation, entries, &chart_flags) ||
        !read_filter(invocation, &flags, selection))
        return STATUS_USAGE;
    selection->scores = command_open_scores();
    if (!selection->scores)
        return STATUS_FAILED;
    return flags.chart ? score_selection_set_chart(selection, flags.chart, &chart_flags)
                       : STATUS_DONE;
}
