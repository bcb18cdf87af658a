#include "base/keys.h"
#include "commands/library/library_commands.h"
#include "commands/output.h"
#include "db/scores/backups.h"
#include "db/scores/summaries.h"

static ScoreSummaries *load_summaries(const LibraryPlaces *places) {
    if (!g_file_test(places->scores, G_FILE_TEST_EXISTS) &&
        !scores_last_backup_time(places->scores))
        return NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(ScoreDb) scores = scores_open(places->scores, &error);
    ScoreSummaries *summaries = scores != NULL ? scores_load_summaries(scores, &error) : NULL;
    if (error != NULL)
        command_warn(places->scores, "%s; lamps are not shown", error->message);
    return summaries;
}

static json_t *describe_for_people(const LibraryChart *chart, const char *lamp) {
    g_autofree char *title = g_strchomp(g_strjoin(" ", chart->title, chart->subtitle, NULL));
    return json_pack("{s:s, s:s, s:s, s:i, s:s?, s:o}", "title", title, "artist", chart->artist,
                     "mode", mode_name(chart->mode), "level", chart->level, "lamp", lamp, "file",
                     output_string(chart->path));
}

static json_t *describe(const LibraryChart *chart, const char *lamp) {
    return json_pack("{s:o, s:s, s:s, s:s, s:s, s:s, s:s, s:i, s:i, s:s?, s:b}", "file",
                     output_string(chart->path), "title", chart->title, "subtitle", chart->subtitle,
                     "artist", chart->artist, "sha256", chart->sha256, "md5", chart->md5, "mode",
                     mode_name(chart->mode), "level", chart->level, "notes", chart->notes, "lamp",
                     lamp, "available", chart->is_available);
}

static void print_matches(const Catalog *catalog, const bool *matches,
                          const ScoreSummaries *summaries, bool json) {
    g_autoptr(json_t) rows = json_array();
    for (size_t i = 0; i < catalog->chart_count; i++) {
        if (!matches[i])
            continue;
        const LibraryChart *chart = &catalog->charts[i];
        const ChartSummary *summary =
            summaries != NULL ? score_summaries_find(summaries, chart->sha256, chart->md5) : NULL;
        const char *lamp = summary != NULL ? summary->lamp : NULL;
        if (json) {
            g_autoptr(json_t) record = describe(chart, lamp);
            output_record(record, true);
        } else {
            json_array_append_new(rows, describe_for_people(chart, lamp));
        }
    }
    library_commands_print(rows, false);
}

static bool search(const LibraryPlaces *places, const char *text, bool json, GError **error) {
    g_autoptr(Catalog) catalog = scan_load_catalog(places, error);
    g_autofree bool *matches =
        catalog != NULL ? catalog_search(catalog, places, text, error) : NULL;
    if (matches == NULL)
        return false;
    g_autoptr(ScoreSummaries) summaries = load_summaries(places);
    print_matches(catalog, matches, summaries, json);
    if (catalog->chart_count == 0 && !json)
        puts("The library is empty. Add a song folder with `beatfall scan DIR`.");
    return true;
}

static Status run(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_autoptr(LibraryPlaces) places = library_commands_places();
    g_autofree char *text = g_strjoinv(" ", invocation->arguments);
    g_autoptr(GError) error = NULL;
    // Damage to the search index shows only in a search, which then discards the file.
    if (search(places, text, invocation->json, NULL) ||
        search(places, text, invocation->json, &error))
        return STATUS_DONE;
    return command_fail(places->database, error);
}

const Command songs_command = {
    .name = "songs",
    .arguments = "[TEXT…]",
    .max_arguments = ANY_NUMBER,
    .summary = "Search the library's titles, artists and genres",
    .example = "songs 夜桜 another",
    .run = run,
};
