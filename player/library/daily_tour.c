#include "library/daily_tour.h"

#include "base/files.h"
#include "base/limits.h"
#include "base/rng.h"
#include "library/own_courses.h"
#include "library/table_parse.h"

#define FILE_NAME "daily-tour.json"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

// ---- The draw ----

// The ratings, at the standard difficulty, that each stage is looked for in. They are
// estimates, so that the draw is the same for everybody; the gaps allow for their error.
static const struct { int lowest, highest; } STEPS[] = {{1, 2}, {4, 5}, {7, 7}, {9, 10}};

typedef struct {
    const LibraryChart *chart;
    double level;
} Leg;

// Libraries also hold sound tests and hour-long medleys.
static bool is_a_song(const LibraryChart *chart) {
    enum { FEWEST_NOTES = 50, SHORTEST_S = 45, LONGEST_S = 240 };
    return chart->notes >= FEWEST_NOTES && chart->length_s >= SHORTEST_S &&
           chart->length_s <= LONGEST_S;
}

static bool has_song(const GArray *legs, const Catalog *catalog, const LibraryChart *chart) {
    for (guint i = 0; i < legs->len; i++) {
        const LibraryChart *taken = g_array_index(legs, Leg, i).chart;
        if (g_str_equal(catalog_song_of(catalog, taken)->title,
                        catalog_song_of(catalog, chart)->title))
            return true;
    }
    return false;
}

// Each chart draws its own lot, so two players who own much the same songs fly much the same tour.
// A library with nothing at the step's ratings gives what is nearest.
static Leg draw_leg(const LibraryConfig *config, const Catalog *catalog, const GArray *legs,
                    const char *day) {
    enum { STANDARD = 0, NOT_A_SONG = 100 };
    Leg drawn = {0};
    int least_distance = G_MAXINT;
    uint64_t least_lot = 0, seed = rng_mix(g_str_hash(day), legs->len);
    for (size_t i = 0; i < catalog->chart_count; i++) {
        const LibraryChart *chart = &catalog->charts[i];
        int rating = config->estimate_rating(chart, STANDARD);
        int distance =
            ABS(rating - CLAMP(rating, STEPS[legs->len].lowest, STEPS[legs->len].highest)) +
            (is_a_song(chart) ? 0 : NOT_A_SONG);
        if (distance > least_distance || !chart->is_available || chart->notes == 0 ||
            chart->length_s > LIMIT_CHART_SECONDS)
            continue;
        uint64_t lot = rng_mix(seed, g_str_hash(chart->sha256));
        if ((distance == least_distance && lot >= least_lot) || has_song(legs, catalog, chart))
            continue;
        // Among equal ratings the denser chart is the harder.
        drawn = (Leg){chart, rating * 1e6 + chart->notes / MAX(chart->length_s, 1)};
        least_distance = distance;
        least_lot = lot;
    }
    return drawn;
}

static int compare_legs(gconstpointer left, gconstpointer right) {
    const Leg *a = left, *b = right;
    return (a->level > b->level) - (a->level < b->level);
}

// In the form of a stored table; NULL if there are too few songs.
static json_t *draw(const LibraryConfig *config, const Catalog *catalog, const char *day) {
    g_autoptr(GArray) legs = g_array_new(false, false, sizeof(Leg));
    while (legs->len < G_N_ELEMENTS(STEPS)) {
        Leg leg = draw_leg(config, catalog, legs, day);
        if (!leg.chart || (legs->len >= TOUR_FEWEST_STAGES && !is_a_song(leg.chart)))
            break;
        g_array_append_val(legs, leg);
    }
    if (legs->len < TOUR_FEWEST_STAGES)
        return NULL;
    g_array_sort(legs, compare_legs);
    json_t *course = own_course_new();
    for (guint i = 0; i < legs->len; i++)
        own_course_add_chart(course, g_array_index(legs, Leg, i).chart);
    return json_pack("{s:i, s:s, s:{s:s, s:[o]}, s:[]}", "version", TABLE_DOCUMENT_VERSION,
                     "source", FILE_NAME, "header", "name", day, "course", course, "data");
}

// ---- Keeping it for the day ----

static bool can_be_flown(const Table *table, const Catalog *catalog, const char *day) {
    if (!table || !g_str_equal(table->name, day) || table->courses->len != 1)
        return false;
    const GArray *entries = g_array_index(table->courses, TableCourse, 0).charts;
    for (guint i = 0; i < entries->len; i++)
        if (!table_entry_chart(&g_array_index(entries, TableEntry, i), catalog))
            return false;
    return entries->len >= TOUR_FEWEST_STAGES && entries->len <= TOUR_MOST_STAGES;
}

static Table *read_table(const char *path) {
    size_t size = 0;
    g_autofree char *bytes = file_read(path, LIMIT_TABLE_BYTES, &size, NULL);
    g_autoptr(json_t) document = bytes ? table_parse_json(bytes, size, NULL) : NULL;
    return document ? table_parse(document, NULL) : NULL;
}

// Where it cannot be written, the same library still draws the same tour.
static Table *keep_table(const char *path, const json_t *document) {
    g_autofree char *text = json_dumps(document, JSON_INDENT(2));
    file_write(path, text, strlen(text), NULL);
    return table_parse(document, NULL);
}

Table *daily_tour_load(const LibraryConfig *config, const Catalog *catalog, int64_t now) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(now);
    g_autofree char *day = g_date_time_format(time, "%F");
    g_autofree char *path = library_config_data_path(config, FILE_NAME);
    Table *table = read_table(path);
    if (!can_be_flown(table, catalog, day)) {
        table_free(table);
        g_autoptr(json_t) document = config->estimate_rating ? draw(config, catalog, day) : NULL;
        table = document ? keep_table(path, document) : NULL;
    }
    if (!table)
        return NULL;
    // A small library draws the same songs on many days, and each day has its own best.
    TableCourse *course = &g_array_index(table->courses, TableCourse, 0);
    g_autofree char *key = g_strconcat(day, " ", course->key, NULL);
    course->key = g_string_chunk_insert(table->strings, key);
    return table;
}
