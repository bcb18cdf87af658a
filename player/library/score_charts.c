#include "library/score_charts.h"

#include "base/keys.h"
#include "chart/chart.h"
#include "db/scores/summaries.h"
#include "library/table_store.h"

static const char *unless_empty(const char *text) {
    return *text != '\0' ? text : NULL;
}

static ChartRecord record_of(const LibraryChart *chart) {
    return (ChartRecord){
        .sha256 = chart->sha256,
        .md5 = chart->md5,
        .title = chart->title,
        .subtitle = unless_empty(chart->subtitle),
        .artist = chart->artist,
        .mode = mode_name(chart->mode),
        .level = *chart->level_text != '\0' ? chart->level : SCORE_NONE,
    };
}

static bool identify(ScoreDb *scores, const GArray *records, GError **error) {
    return scores_identify_charts(scores, (const ChartRecord *)(void *)records->data, records->len,
                                  error);
}

// A CN or HCN counts as two notes. So only a chart whose imported "LN" score has more notes than
// it has itself is worth reading.
static const char *read_fixed_ln(const LibraryChart *chart, GHashTable *ln_notes) {
    int imported_notes = GPOINTER_TO_INT(g_hash_table_lookup(ln_notes, chart->sha256));
    if (!chart->is_available || chart->long_notes == 0 || imported_notes <= chart->notes)
        return NULL;
    g_autoptr(Chart) read = chart_load(chart->path, NULL, NULL, NULL);
    return read && g_str_equal(read->sha256, chart->sha256) ? chart_fixed_ln(read) : NULL;
}

static bool identify_installed(ScoreDb *scores, const Catalog *catalog, GError **error) {
    g_autoptr(GHashTable) ln_notes = scores_imported_ln_notes(scores, error);
    if (!ln_notes)
        return false;
    g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(ChartRecord));
    for (size_t i = 0; i < catalog->chart_count; i++) {
        // Copies in two folders may be read in two ways, and would rename each other for ever.
        const LibraryChart *chart = &catalog->charts[i];
        if (catalog_find_chart(catalog, chart->sha256) != chart)
            continue;
        ChartRecord record = record_of(chart);
        record.fixed_ln = read_fixed_ln(chart, ln_notes);
        g_array_append_val(records, record);
    }
    return identify(scores, records, error);
}

// A table gives only words: a wrong pair of hashes in it would join two charts' scores.
static void add_names(GArray *records, const GPtrArray *untitled, const Table *const *tables,
                      size_t count) {
    for (guint i = 0; i < untitled->len; i++) {
        ChartRecord record = *(const ChartRecord *)untitled->pdata[i];
        for (size_t j = 0; j < count && !record.title; j++) {
            const TableEntry *entry = table_find_entry(tables[j], record.sha256, record.md5);
            record.title = entry ? unless_empty(entry->title) : NULL;
            record.artist = entry ? unless_empty(entry->artist) : NULL;
        }
        if (record.title)
            g_array_append_val(records, record);
    }
}

// From `table`, or from every stored table for NULL.
static bool name_from_tables(ScoreDb *scores, const LibraryConfig *config, const Table *table,
                             GError **error) {
    g_autoptr(GPtrArray) untitled = scores_untitled_charts(scores, error);
    if (!untitled || untitled->len == 0)
        return untitled != NULL;
    g_autoptr(Diagnostics) ignored = diagnostics_new(); // whoever shows the tables reports them
    g_autoptr(GPtrArray) stored = table ? NULL : table_store_load(config, ignored);
    g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(ChartRecord));
    if (stored)
        add_names(records, untitled, (const Table *const *)stored->pdata, stored->len);
    else
        add_names(records, untitled, &table, 1);
    return identify(scores, records, error);
}

// Leaves `scores` NULL for a player who has none, which is no failure.
static bool open_scores(ScoreDb **scores, GError **error) {
    GError *cause = NULL;
    *scores = scores_open_own_if_any(&cause);
    if (cause == NULL)
        return true;
    g_propagate_error(error, cause);
    return false;
}

bool score_charts_identify(const LibraryConfig *config, const Catalog *catalog, GError **error) {
    g_autoptr(ScoreDb) scores = NULL;
    if (!open_scores(&scores, error))
        return false;
    return !scores || ((!catalog || identify_installed(scores, catalog, error)) &&
                       name_from_tables(scores, config, NULL, error));
}

bool score_charts_name_from_table(const LibraryConfig *config, const Table *table, GError **error) {
    g_autoptr(ScoreDb) scores = NULL;
    return open_scores(&scores, error) &&
           (!scores || name_from_tables(scores, config, table, error));
}
