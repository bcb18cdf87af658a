// The coach's commands: `scores predict` and `scores tonight`.
#include "base/text.h"
#include "base/unix_time.h"
#include "commands/command.h"
#include "commands/output.h"
#include "commands/player_data.h"
#include "library/scan.h"
#include "library/table_store.h"
#include "library/tonight.h"

#include <math.h>

typedef struct {
    OutputFormat format;
    LibraryConfig *config;
    Catalog *catalog;
    GPtrArray *tables;
    ScoreSummaries *summaries;
    Chances *chances;
} Outlook;

static void outlook_clear(Outlook *outlook) {
    chances_unref(outlook->chances);
    score_summaries_free(outlook->summaries);
    g_clear_pointer(&outlook->tables, g_ptr_array_unref);
    catalog_unref(outlook->catalog);
    library_config_free(outlook->config);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outlook, outlook_clear)

// Anything but STATUS_DONE has been reported.
static Status outlook_load(Outlook *outlook) {
    g_autoptr(GError) error = NULL;
    outlook->config = command_library_config();
    outlook->catalog = scan_load_catalog(outlook->config, &error);
    if (!outlook->catalog)
        return command_fail(outlook->config->database, error);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    outlook->tables = table_store_load(outlook->config, diagnostics);
    diagnostics_print(diagnostics, stderr);
    g_autoptr(ScoreDb) scores = command_open_scores();
    if (!scores)
        return STATUS_FAILED;
    outlook->summaries = scores_load_summaries(scores, &error);
    if (!outlook->summaries)
        return command_fail_scores(error);
    outlook->chances =
        chances_load(outlook->config, outlook->catalog, outlook->tables, outlook->summaries);
    return STATUS_DONE;
}

static json_t *unless_empty(const char *text) {
    return output_string(text && *text ? text : NULL);
}

static json_t *chance_cell(double chance, OutputFormat format) {
    if (format != OUTPUT_TEXT)
        return output_number(round(chance * 1e6) / 1e6);
    g_autofree char *text =
        g_strdup_printf("%.0f%%", chance < 1 ? CLAMP(100 * chance, 1, 99) : 100);
    return json_string(isnan(chance) ? "too little data" : text);
}

// ---- scores predict ----

static json_t *chart_row(const void *data, size_t index) {
    const Outlook *outlook = data;
    const ChartChances *chart = chances_of_tables(outlook->chances)->pdata[index];
    const LibraryChart *owned = catalog_find_chart(outlook->catalog, chart->sha256);
    const char *title = owned && !*chart->entry->title ? owned->title : chart->entry->title;
    bool is_text = outlook->format == OUTPUT_TEXT;
    json_t *row = is_text ? json_object()
                          : json_pack("{so so}", "sha256", unless_empty(chart->sha256), "md5",
                                      unless_empty(chart->md5));
    json_object_set_new(row, "level", output_string(chart->level->title));
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        json_object_set_new(row, GOAL_NAMES[goal],
                            is_text && !chart->is_known && goal >= chart_chances_next_goal(chart)
                                ? json_string("?")
                                : chance_cell(chart->goals[goal], outlook->format));
    json_object_set_new(row, "lamp", output_string(chart->best ? chart->best->lamp : NULL));
    json_object_set_new(row, "owned", json_boolean(owned));
    json_object_set_new(row, "title",
                        unless_empty(is_text && !*title ? table_entry_hash(chart->entry) : title));
    if (!is_text)
        json_object_set_new(row, "enough_data", json_boolean(chart->is_known));
    return row;
}

static void print_charts(const Outlook *outlook) {
    const GPtrArray *charts = chances_of_tables(outlook->chances);
    guint unknown = 0;
    for (guint i = 0; i < charts->len; i++)
        unknown += !((const ChartChances *)charts->pdata[i])->is_known;
    output_rows((OutputRows){charts->len, chart_row, outlook}, outlook->format);
    if (charts->len == 0)
        command_warn("scores predict", "there is no table; add one with `beatfall table add`");
    else if (unknown == charts->len)
        command_warn("scores predict", "too little data: a table needs lamps on %d of its charts",
                     CHANCES_LEAST_LAMPS);
    else if (unknown > 0 && outlook->format == OUTPUT_TEXT)
        printf("\n? is too little data: a table needs lamps on %d of its charts.\n",
               CHANCES_LEAST_LAMPS);
    Skill skill = chances_skill(outlook->chances);
    if (skill.scale && outlook->format == OUTPUT_TEXT) {
        g_autofree char *words = g_strdup_printf(
            "%s: your chances are even at %s for easy, %s for normal and %s for hard.", skill.scale,
            skill.labels[GOAL_EASY], skill.labels[GOAL_NORMAL], skill.labels[GOAL_HARD]);
        g_autofree char *safe_words = text_for_terminal(words);
        printf("\n%s\n", safe_words);
    }
}

static void print_courses(const Outlook *outlook) {
    g_autoptr(json_t) rows = json_array();
    for (guint i = 0; i < outlook->tables->len; i++) {
        const Table *table = outlook->tables->pdata[i];
        for (guint j = 0; j < table->courses->len; j++) {
            const TableCourse *course = &g_array_index(table->courses, TableCourse, j);
            json_array_append_new(rows,
                                  json_pack("{so so so}", "table", output_string(table->name),
                                            "course", output_string(course->name), "pass",
                                            chance_cell(chances_of_course(outlook->chances, course),
                                                        outlook->format)));
        }
    }
    output_table(rows, outlook->format);
}

static Status run_scores_predict(Invocation *invocation) {
    gboolean csv = FALSE, of_courses = FALSE;
    const GOptionEntry entries[] = {
        {"courses", 0, 0, G_OPTION_ARG_NONE, &of_courses, "Show the chance of passing each course",
         NULL},
        OUTPUT_CSV_OPTION(&csv),
        {0},
    };
    g_auto(Outlook) outlook = {0};
    if (!command_parse(invocation, entries) ||
        !output_choose_format(invocation, csv, &outlook.format))
        return STATUS_USAGE;
    Status status = outlook_load(&outlook);
    if (status == STATUS_DONE)
        (of_courses ? print_courses : print_charts)(&outlook);
    return status;
}

// ---- scores tonight ----

static json_t *pick_row(const Outlook *outlook, const Pick *pick) {
    const LibraryChart *chart = pick->chart;
    const TableLevel *level = chances_of_chart(outlook->chances, chart)->level;
    g_autofree char *title = g_strchomp(g_strjoin(" ", chart->title, chart->subtitle, NULL));
    json_t *row = json_pack("{ss so so so}", "kind", PICK_KIND_NAMES[pick->kind], "level",
                            output_string(level ? level->title : chart->level_text), "title",
                            output_string(title), "reason", output_string(pick->reason));
    if (outlook->format != OUTPUT_TEXT) {
        json_object_set_new(row, "file", output_string(chart->path));
        json_object_set_new(row, "sha256", output_string(chart->sha256));
    }
    return row;
}

static Status run_scores_tonight(Invocation *invocation) {
    gboolean csv = FALSE;
    const GOptionEntry entries[] = {OUTPUT_CSV_OPTION(&csv), {0}};
    g_auto(Outlook) outlook = {0};
    if (!command_parse(invocation, entries) ||
        !output_choose_format(invocation, csv, &outlook.format))
        return STATUS_USAGE;
    Status status = outlook_load(&outlook);
    if (status != STATUS_DONE)
        return status;
    g_autoptr(GArray) picks =
        tonight_plan(outlook.config, outlook.catalog, outlook.chances, unix_now());
    g_autoptr(json_t) rows = json_array();
    for (guint i = 0; i < picks->len; i++)
        json_array_append_new(rows, pick_row(&outlook, &g_array_index(picks, Pick, i)));
    output_table(rows, outlook.format);
    if (picks->len == 0)
        command_warn("scores tonight", "too little data: it needs lamps on %d of your charts",
                     CHANCES_LEAST_LAMPS);
    return STATUS_DONE;
}

const Command COACH_COMMANDS[] = {
    {
        .name = "scores predict",
        .summary =
            "Give your chance of an easy, normal and hard clear on each chart of your tables",
        .example = "scores predict --json",
        .run = run_scores_predict,
    },
    {
        .name = "scores tonight",
        .summary = "Say what to play tonight, and why",
        .example = "scores tonight",
        .run = run_scores_tonight,
    },
    {0},
};
