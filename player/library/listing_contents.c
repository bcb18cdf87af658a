#include "library/listing_contents.h"
#include "base/text.h"
#include "base/unix_time.h"
#include "library/daily_tour.h"

#include <glib/gi18n.h>
#include <string.h>

// ---- Tables ----

#define LEVEL_PREFIX "/level:"
#define COURSES "/courses"

static const LibraryChart *find_chart(const ListingBuilder *builder, const TableEntry *entry) {
    return table_entry_chart(entry, builder->sources->catalog);
}

static void fill_table_level(ListingBuilder *builder, const Table *table, const TableLevel *level,
                             bool skips_repeats) {
    for (guint i = 0; i < level->entries->len; i++) {
        const TableEntry *entry = &g_array_index(level->entries, TableEntry, i);
        if (entry->is_repeat && skips_repeats)
            continue;
        const LibraryChart *chart = find_chart(builder, entry);
        ListingRow row = {
            .kind = LISTING_ROW_MISSING,
            .key = table_entry_hash(entry),
            .title = *entry->title != '\0' ? entry->title : table_entry_hash(entry),
            .artist = entry->artist,
            .table = table,
            .entry = entry,
            .level = level,
        };
        if (chart != NULL)
            listing_builder_add_chart(builder, chart, row);
        else
            listing_builder_add_missing(builder, row);
    }
}

static int rank_of_lamp(const char *lamp) {
    for (int rank = 1; rank < LISTING_LAMP_RANKS; rank++)
        if (g_strcmp0(lamp, lamp_name_of_rank(rank)) == 0)
            return rank;
    return 0;
}

// `row` gives its `table` and `course`, and may give its title.
static void add_course(ListingBuilder *builder, ListingRow row) {
    const TableCourse *course = row.course;
    const ListingScores *scores = builder->sources->scores;
    g_autofree const LibraryChart **charts = g_new(const LibraryChart *, course->charts->len);
    for (guint i = 0; i < course->charts->len; i++)
        charts[i] = find_chart(builder, &g_array_index(course->charts, TableEntry, i));
    g_autofree char *key = g_strconcat(course->key, course->name, NULL);
    row.kind = LISTING_ROW_COURSE;
    row.key = key;
    row.title = row.title != NULL ? row.title : course->name;
    row.artist = row.table->name;
    row.charts = charts;
    row.chart_count = course->charts->len;
    if (builder->query->is_flown) {
        row.tour_best =
            stage_summaries_of_tour(scores->stages, course->key, builder->query->difficulty);
        row.lamp_rank = row.tour_best != NULL ? row.tour_best->lamp_rank : 0;
    } else {
        row.course_best = g_hash_table_lookup(scores->best_by_course, course->key);
        row.lamp_rank = row.course_best != NULL ? rank_of_lamp(row.course_best->lamp) : 0;
    }
    listing_builder_add_row(builder, row);
}

static bool can_be_a_tour(const TableCourse *course) {
    return course->charts->len >= TOUR_FEWEST_STAGES && course->charts->len <= TOUR_MOST_STAGES;
}

static void fill_courses(ListingBuilder *builder, const Table *table) {
    listing_builder_set_title(builder, N_("Courses"), true);
    for (guint i = 0; i < table->courses->len; i++) {
        const TableCourse *course = &g_array_index(table->courses, TableCourse, i);
        if (!builder->query->is_flown || can_be_a_tour(course))
            add_course(builder, (ListingRow){.table = table, .course = course});
    }
}

static bool owns_all_charts(const ListingBuilder *builder, const TableCourse *course) {
    for (guint i = 0; i < course->charts->len; i++)
        if (find_chart(builder, &g_array_index(course->charts, TableEntry, i)) == NULL)
            return false;
    return true;
}

// The day's tour is drawn only when this is opened, and not for its folder's row.
static void fill_tours(ListingBuilder *builder) {
    const ListingSources *sources = builder->sources;
    builder->keeps_order = true;
    if (builder->listing == NULL) {
        listing_builder_add_row(builder, (ListingRow){.kind = LISTING_ROW_COURSE});
        return;
    }
    Table *daily = daily_tour_load(sources->config, sources->catalog, unix_now());
    listing_builder_keep_table(builder, daily);
    if (daily != NULL)
        add_course(builder, (ListingRow){.title = N_("Daily tour"),
                                         .title_is_ours = true,
                                         .table = daily,
                                         .course = &g_array_index(daily->courses, TableCourse, 0),
                                         .day = daily->name});
    else
        builder->listing->problem = _("The daily tour needs three songs.");
    for (guint i = 0; i < sources->tables->len; i++) {
        const Table *table = sources->tables->pdata[i];
        for (guint j = 0; j < table->courses->len; j++) {
            const TableCourse *course = &g_array_index(table->courses, TableCourse, j);
            if (can_be_a_tour(course) && owns_all_charts(builder, course))
                add_course(builder, (ListingRow){.table = table, .course = course});
        }
    }
}

static void fill_table(ListingBuilder *builder, const Table *table) {
    listing_builder_set_title(builder, table->name, false);
    for (guint i = 0; i < table->levels->len; i++) {
        const TableLevel *level = &g_array_index(table->levels, TableLevel, i);
        g_autofree char *address =
            g_strconcat("table:", table->id, LEVEL_PREFIX, level->name, NULL);
        ListingBuilder inside = listing_builder_enter_folder(
            builder,
            (ListingRow){.key = address, .title = level->title, .table = table, .level = level});
        // The table's own tally counts a chart once, however many of its levels list it.
        fill_table_level(&inside, table, level, builder->listing == NULL);
    }
    if (table->courses->len > 0 && builder->listing != NULL) { // courses are not among its charts
        g_autofree char *address = g_strconcat("table:", table->id, COURSES, NULL);
        ListingRow row = {
            .key = address, .title = N_("Courses"), .title_is_ours = true, .table = table};
        ListingBuilder inside = listing_builder_enter_folder(builder, row);
        fill_courses(&inside, table);
    }
}

static void fill_table_part(ListingBuilder *builder, const Table *table, const char *part) {
    if (*part == '\0')
        fill_table(builder, table);
    else if (strcmp(part, COURSES) == 0)
        fill_courses(builder, table);
    for (guint i = 0; i < table->levels->len && g_str_has_prefix(part, LEVEL_PREFIX); i++) {
        const TableLevel *level = &g_array_index(table->levels, TableLevel, i);
        if (strcmp(level->name, part + strlen(LEVEL_PREFIX)) != 0)
            continue;
        listing_builder_set_title(builder, level->title, false);
        fill_table_level(builder, table, level, false);
    }
}

// `address` is what follows "table:".
static void fill_table_address(ListingBuilder *builder, const char *address) {
    const GPtrArray *tables = builder->sources->tables;
    for (guint i = 0; i < tables->len; i++) {
        const Table *table = tables->pdata[i];
        if (g_str_has_prefix(address, table->id)) {
            fill_table_part(builder, table, address + strlen(table->id));
            return;
        }
    }
}

// ---- The library's own lists, and folders ----

enum { NEWEST_SONGS = 100, MOST_CLOSE_CHARTS = 100 };

// The share of a chart's notes that may be missed for a clear still to count as close.
#define CLOSE_MISS_RATE 0.10

static void fill_all(ListingBuilder *builder) {
    const Catalog *catalog = builder->sources->catalog;
    for (size_t i = 0; i < catalog->song_count; i++)
        listing_builder_add_song(builder, &catalog->songs[i]);
}

static void add_chart_by_hash(ListingBuilder *builder, const char *hash) {
    const LibraryChart *chart = catalog_find_chart(builder->sources->catalog, hash);
    if (chart != NULL)
        listing_builder_add_chart(builder, chart, (ListingRow){0});
}

static void fill_favourites(ListingBuilder *builder) {
    g_autofree const char **hashes =
        (const char **)g_hash_table_get_keys_as_array(builder->sources->favourites, NULL);
    for (const char **hash = hashes; *hash != NULL; hash++)
        add_chart_by_hash(builder, *hash);
}

static void fill_recent(ListingBuilder *builder) {
    builder->keeps_order = true;
    const GPtrArray *plays = builder->sources->scores->recent_plays;
    for (guint i = 0; plays != NULL && i < plays->len; i++)
        add_chart_by_hash(builder, ((const PlayRecord *)plays->pdata[i])->chart.sha256);
}

static void fill_tonight(ListingBuilder *builder) {
    builder->keeps_order = true;
    const GArray *picks =
        builder->listing != NULL ? listing_sources_tonight(builder->sources) : NULL;
    for (guint i = 0; picks != NULL && i < picks->len; i++) {
        const Pick *pick = &g_array_index(picks, Pick, i);
        listing_builder_add_chart(builder, pick->chart, (ListingRow){.pick = pick});
    }
    if (picks != NULL && picks->len == 0)
        builder->listing->problem = _("Too little data: play more of the charts that you own.");
}

typedef struct {
    double rank; // lowest first
    const void *item;
} Ranked;

static int compare_ranked(gconstpointer left, gconstpointer right) {
    const Ranked *a = left, *b = right;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static void keep_lowest(GArray *ranking, guint most) {
    g_array_sort(ranking, compare_ranked);
    g_array_set_size(ranking, MIN(ranking->len, most));
}

static void fill_close(ListingBuilder *builder) {
    builder->keeps_order = true;
    const ListingSources *sources = builder->sources;
    g_autoptr(GArray) ranking = g_array_new(false, false, sizeof(Ranked));
    for (size_t i = 0; i < sources->catalog->chart_count; i++) {
        const LibraryChart *chart = &sources->catalog->charts[i];
        if (sources->lamp_ranks[i] == 0 || sources->lamp_ranks[i] >= LISTING_CLEARED_RANK ||
            catalog_find_chart(sources->catalog, chart->sha256) != chart)
            continue;
        int bp = listing_sources_summary(sources, chart)->bp;
        Ranked ranked = {(double)bp / MAX(chart->notes, 1), chart};
        if (bp != SCORE_NONE && ranked.rank <= CLOSE_MISS_RATE)
            g_array_append_val(ranking, ranked);
    }
    keep_lowest(ranking, MOST_CLOSE_CHARTS);
    for (guint i = 0; i < ranking->len; i++)
        listing_builder_add_chart(builder, g_array_index(ranking, Ranked, i).item, (ListingRow){0});
}

static void fill_new(ListingBuilder *builder) {
    builder->keeps_order = true;
    const Catalog *catalog = builder->sources->catalog;
    g_autoptr(GArray) ranking = g_array_new(false, false, sizeof(Ranked));
    for (const Song *song = catalog->songs;
         song != NULL && song < catalog->songs + catalog->song_count; song++) {
        Ranked ranked = {0, song};
        for (size_t i = 0; i < song->chart_count; i++)
            ranked.rank = MIN(ranked.rank, -(double)song->charts[i].added_at);
        if (!library_path_is_within(song->folder, builder->sources->config->bundled))
            g_array_append_val(ranking, ranked);
    }
    keep_lowest(ranking, NEWEST_SONGS);
    for (guint i = 0; i < ranking->len; i++)
        listing_builder_add_song(builder, g_array_index(ranking, Ranked, i).item);
}

static int level_of(const ListingBuilder *builder, const LibraryChart *chart) {
    const ListingQuery *query = builder->query;
    return query->is_flown
               ? listing_sources_stage(builder->sources, chart, NULL, query->difficulty).rating
               : chart->level;
}

static void fill_levels(ListingBuilder *builder) {
    const Catalog *catalog = builder->sources->catalog;
    for (size_t i = 0; i < catalog->chart_count; i++) {
        char address[32] = "", title[32] = "";
        if (builder->listing != NULL) {
            int level = level_of(builder, &catalog->charts[i]);
            g_snprintf(address, sizeof address, "level:%d", level);
            g_snprintf(title, sizeof title, "Lv. %d", level);
        }
        ListingBuilder inside =
            listing_builder_enter_folder(builder, (ListingRow){.key = address, .title = title});
        listing_builder_add_chart(&inside, &catalog->charts[i], (ListingRow){0});
    }
    listing_builder_sort_folders(builder);
}

static void fill_level(ListingBuilder *builder, const char *number) {
    g_autofree char *title = g_strconcat("Lv. ", number, NULL);
    listing_builder_set_title(builder, title, false);
    int64_t level = g_ascii_strtoll(number, NULL, 10);
    const Catalog *catalog = builder->sources->catalog;
    for (size_t i = 0; i < catalog->chart_count; i++)
        if (level_of(builder, &catalog->charts[i]) == level)
            listing_builder_add_chart(builder, &catalog->charts[i], (ListingRow){0});
}

static void fill_stages(ListingBuilder *builder) {
    const Catalog *catalog = builder->sources->catalog;
    for (size_t i = 0; i < catalog->stage_count; i++) {
        const LibraryStage *stage = &catalog->stages[i];
        if (builder->search != NULL && !chart_query_names_stage(builder->search, stage->title))
            continue;
        const LibraryChart *chart = catalog_chart_of_stage(catalog, stage);
        const Song *song = chart != NULL ? catalog_song_of(catalog, chart) : NULL;
        listing_builder_add_stage(builder, (ListingRow){
                                               .kind = LISTING_ROW_STAGE,
                                               .key = stage->path,
                                               .title = stage->title,
                                               .artist = song != NULL ? song->title : "",
                                               .charts = chart != NULL ? &chart : NULL,
                                               .chart_count = chart != NULL,
                                               .song = song,
                                               .stage = stage,
                                           });
    }
}

// Some unzip programs leave a name in Shift_JIS.
static char *name_of_folder(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    return text_decode_8bit(name, strlen(name));
}

// The game's own folders have names of their own; NULL for any other.
static const char *our_title_of_folder(const LibraryConfig *config, const char *path) {
    g_autofree char *installed = library_config_data_path(config, "songs");
    if (strcmp(path, installed) == 0)
        return N_("Installed songs");
    return strcmp(path, config->bundled) == 0 ? N_("Beatfall originals") : NULL;
}

static ListingBuilder enter_disk_folder(ListingBuilder *builder, const char *path,
                                        const char *our_title) {
    g_autofree char *address = g_strconcat(LISTING_FOLDER_PREFIX, path, NULL);
    g_autofree char *name = name_of_folder(path);
    return listing_builder_enter_folder(builder,
                                        (ListingRow){.key = address,
                                                     .title = our_title != NULL ? our_title : name,
                                                     .title_is_ours = our_title != NULL});
}

// A folder that holds charts is shown as its song, so only deeper songs make a folder's row.
static void fill_folder(ListingBuilder *builder, const char *path) {
    const char *our_title = our_title_of_folder(builder->sources->config, path);
    g_autofree char *name = name_of_folder(path);
    listing_builder_set_title(builder, our_title != NULL ? our_title : name, our_title != NULL);

    const Catalog *catalog = builder->sources->catalog;
    size_t length = strlen(path);
    for (size_t i = 0; i < catalog->song_count; i++) {
        const Song *song = &catalog->songs[i];
        if (!library_path_is_within(song->folder, path))
            continue;
        const char *below = song->folder + length;
        const char *child_end = *below != '\0' ? strchr(below + 1, G_DIR_SEPARATOR) : NULL;
        if (child_end == NULL || builder->listing == NULL) {
            listing_builder_add_song(builder, song);
            continue;
        }
        g_autofree char *child = g_strndup(song->folder, (size_t)(child_end - song->folder));
        ListingBuilder inside = enter_disk_folder(builder, child, NULL);
        listing_builder_add_song(&inside, song);
    }
    listing_builder_sort_folders(builder);
}

static void fill_beside(ListingBuilder *builder, const char *path) {
    g_autofree char *name = name_of_folder(path);
    listing_builder_set_title(builder, name, false);
    const Catalog *catalog = builder->sources->catalog;
    for (size_t i = 0; i < catalog->song_count; i++) {
        const Song *song = &catalog->songs[i];
        for (size_t j = 0; j < song->chart_count && g_str_equal(song->folder, path); j++)
            listing_builder_add_chart(builder, &song->charts[j], (ListingRow){0});
    }
}

// ---- Queries ----

#define GROUP_PREFIX "queries:"

// A query that names levels lists charts as their tables do, with those that are not owned.
static void fill_levels_named(ListingBuilder *builder, const ChartQuery *query) {
    const ListingSources *sources = builder->sources;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sources->tables->len; i++) {
        const Table *table = sources->tables->pdata[i];
        for (guint j = 0; j < table->levels->len; j++) {
            const TableLevel *level = &g_array_index(table->levels, TableLevel, j);
            if (!chart_query_names_level(query, level))
                continue;
            fill_table_level(builder, table, level, false);
            for (guint k = 0; k < level->entries->len; k++)
                g_hash_table_add(seen, (LibraryChart *)find_chart(
                                           builder, &g_array_index(level->entries, TableEntry, k)));
        }
    }
    // A word such as sl5 may also be in a title.
    const Catalog *catalog = sources->catalog;
    for (const LibraryChart *chart = catalog->charts;
         chart != NULL && chart < catalog->charts + catalog->chart_count; chart++)
        if (!g_hash_table_contains(seen, &catalog->charts[catalog_first_copy(catalog, chart)]))
            listing_builder_add_chart(builder, chart, (ListingRow){0});
}

void listing_contents_search(ListingBuilder *builder, const ChartQuery *query) {
    if (query == NULL)
        return;
    builder->search = query;
    builder->sort = chart_query_sort(query, builder->sort);
    if (chart_query_names_levels(query))
        fill_levels_named(builder, query);
    else
        fill_all(builder);
    if (builder->listing != NULL)
        fill_stages(builder);
    builder->search = NULL;
}

// Those with a `group` are in the folder whose query is that.
static const struct {
    const char *title, *query, *group;
    bool is_group;
} SHIPPED[] = {
    {N_("New lamps today"), "newlamp:0 lamp>failed sort:played", .group = NULL},
    {N_("Most played"), "plays>1 sort:plays", .group = NULL},
    {N_("By lamp"), "lamp>none", .is_group = true},
    {N_("Max"), "lamp:max", .group = "lamp>none"},
    {N_("Perfect"), "lamp:perfect", .group = "lamp>none"},
    {N_("Full combo"), "lamp:full_combo", .group = "lamp>none"},
    {N_("EX-hard"), "lamp:exhard", .group = "lamp>none"},
    {N_("Hard"), "lamp:hard", .group = "lamp>none"},
    {N_("Normal"), "lamp:normal", .group = "lamp>none"},
    {N_("Easy"), "lamp:easy", .group = "lamp>none"},
    {N_("Assist"), "lamp:assist", .group = "lamp>none"},
    {N_("Failed"), "lamp:failed", .group = "lamp>none"},
    {N_("Not played"), "lamp:none", .group = "lamp>none"},
    {N_("By grade"), "grade>=f", .is_group = true},
    {"AAA", "grade:aaa", .group = "grade>=f"},
    {"AA", "grade:aa", .group = "grade>=f"},
    {"A", "grade:a", .group = "grade>=f"},
    {"B", "grade:b", .group = "grade>=f"},
    {N_("C or lower"), "grade<=c", .group = "grade>=f"},
    {N_("By density"), "density>=0", .is_group = true},
    {N_("Under 5 notes/s"), "density<5", .group = "density>=0"},
    {N_("5–10 notes/s"), "density>=5 density<10", .group = "density>=0"},
    {N_("10–15 notes/s"), "density>=10 density<15", .group = "density>=0"},
    {N_("15–20 notes/s"), "density>=15 density<20", .group = "density>=0"},
    {N_("20–25 notes/s"), "density>=20 density<25", .group = "density>=0"},
    {N_("25 notes/s or more"), "density>=25", .group = "density>=0"},
};

static void add_matches(ListingBuilder *builder, const char *text) {
    g_autoptr(ChartQuery) query = listing_builder_parse(builder, text);
    listing_contents_search(builder, query);
}

static void fill_query(ListingBuilder *builder, const char *text) {
    listing_builder_set_title(builder, text, false);
    for (size_t i = 0; i < G_N_ELEMENTS(SHIPPED); i++)
        if (g_str_equal(SHIPPED[i].query, text))
            listing_builder_set_title(builder, SHIPPED[i].title, true);
    for (guint i = 0; i < builder->sources->saved_queries->len; i++) {
        const SavedQuery *saved = &g_array_index(builder->sources->saved_queries, SavedQuery, i);
        if (g_str_equal(saved->query, text))
            listing_builder_set_title(builder, saved->name, false);
    }
    add_matches(builder, text);
}

static void add_query_folder(ListingBuilder *builder, const char *prefix, const char *text,
                             ListingRow row) {
    g_autofree char *address = g_strconcat(prefix, text, NULL);
    row.key = address;
    ListingBuilder inside = listing_builder_enter_folder(builder, row);
    if (inside.counted->chart_count + inside.counted->missing_count == 0) // else it is saved twice
        add_matches(&inside, text);
}

// NULL is the top listing's group.
static void fill_group(ListingBuilder *builder, const char *group) {
    for (size_t i = 0; i < G_N_ELEMENTS(SHIPPED); i++) {
        if (g_strcmp0(SHIPPED[i].query, group) == 0)
            listing_builder_set_title(builder, SHIPPED[i].title, true);
        if (g_strcmp0(SHIPPED[i].group, group) == 0)
            add_query_folder(builder, SHIPPED[i].is_group ? GROUP_PREFIX : LISTING_QUERY_PREFIX,
                             SHIPPED[i].query,
                             (ListingRow){.title = SHIPPED[i].title, .title_is_ours = true});
    }
}

static void add_saved_queries(ListingBuilder *builder) {
    for (guint i = 0; i < builder->sources->saved_queries->len; i++) {
        const SavedQuery *saved = &g_array_index(builder->sources->saved_queries, SavedQuery, i);
        add_query_folder(builder, LISTING_QUERY_PREFIX, saved->query,
                         (ListingRow){.title = saved->name, .saved_query = saved->query});
    }
}

// ---- Addresses ----

static void fill_flown_lately(ListingBuilder *builder) {
    add_matches(builder, "plays>0 sort:played");
}

typedef enum { WHEN_PLAYED = 1, WHEN_FLOWN = 2, ALWAYS = WHEN_PLAYED | WHEN_FLOWN } Games;

static bool is_listed_in(bool is_flown, Games games) {
    return games & (is_flown ? WHEN_FLOWN : WHEN_PLAYED);
}

// In the order of the top listing.
static const struct {
    const char *address;
    const char *title;
    void (*fill)(ListingBuilder *builder);
    Games games;
} OWN_LISTINGS[] = {
    {LISTING_ALL, N_("All songs"), fill_all, ALWAYS},
    {LISTING_TONIGHT, N_("Tonight"), fill_tonight, WHEN_PLAYED},
    {LISTING_TOURS, N_("Tours"), fill_tours, WHEN_FLOWN},
    {LISTING_FAVOURITES, N_("Favourites"), fill_favourites, ALWAYS},
    {LISTING_RECENT, N_("Recently played"), fill_recent, WHEN_PLAYED},
    {LISTING_RECENT, N_("Recently played"), fill_flown_lately, WHEN_FLOWN},
    {LISTING_CLOSE, N_("Close to a clear"), fill_close, WHEN_PLAYED},
    {LISTING_NEW, N_("Newest songs"), fill_new, ALWAYS},
    {LISTING_LEVELS, N_("By level"), fill_levels, ALWAYS},
    {LISTING_STAGES, N_("Shmup stages"), fill_stages, ALWAYS},
};

bool listing_is_in_game(const char *address, bool is_flown) {
    Games games = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(OWN_LISTINGS); i++)
        if (g_str_equal(address, OWN_LISTINGS[i].address))
            games |= OWN_LISTINGS[i].games;
    return games == 0 || is_listed_in(is_flown, games);
}

static void add_song_folder(ListingBuilder *builder, const char *path) {
    ListingBuilder inside =
        enter_disk_folder(builder, path, our_title_of_folder(builder->sources->config, path));
    if (inside.counted->chart_count == 0) // else it is listed twice
        fill_folder(&inside, path);
}

static void fill_top(ListingBuilder *builder) {
    builder->keeps_order = true;
    listing_builder_set_title(builder, N_("Songs"), true);
    for (size_t i = 0; i < G_N_ELEMENTS(OWN_LISTINGS); i++) {
        if (!is_listed_in(builder->query->is_flown, OWN_LISTINGS[i].games))
            continue;
        if (OWN_LISTINGS[i].fill == fill_tonight &&
            chances_skill(builder->sources->chances).scale == NULL)
            continue;
        ListingRow row = {
            .key = OWN_LISTINGS[i].address, .title = OWN_LISTINGS[i].title, .title_is_ours = true};
        ListingBuilder inside = listing_builder_enter_folder(builder, row);
        OWN_LISTINGS[i].fill(&inside);
    }
    add_saved_queries(builder);
    fill_group(builder, NULL);

    const GPtrArray *tables = builder->sources->tables;
    for (guint i = 0; i < tables->len; i++) {
        const Table *table = tables->pdata[i];
        g_autofree char *address = g_strconcat("table:", table->id, NULL);
        ListingBuilder inside = listing_builder_enter_folder(
            builder, (ListingRow){.key = address, .title = table->name, .table = table});
        fill_table_address(&inside, table->id);
    }

    const LibraryConfig *config = builder->sources->config;
    for (char **folder = config->folders; *folder != NULL; folder++)
        add_song_folder(builder, *folder);
    g_autofree char *installed = library_config_data_path(config, "songs");
    add_song_folder(builder, installed);
    add_song_folder(builder, config->bundled);
}

void listing_contents_fill(ListingBuilder *builder, const char *address) {
    static const struct {
        const char *prefix;
        void (*fill)(ListingBuilder *builder, const char *rest);
    } FAMILIES[] = {
        {"level:", fill_level},
        {LISTING_FOLDER_PREFIX, fill_folder},
        {"table:", fill_table_address},
        {LISTING_BESIDE_PREFIX, fill_beside},
        {LISTING_QUERY_PREFIX, fill_query},
        {GROUP_PREFIX, fill_group},
    };
    if (strcmp(address, LISTING_TOP) == 0)
        fill_top(builder);
    for (size_t i = 0; i < G_N_ELEMENTS(OWN_LISTINGS); i++) {
        if (strcmp(address, OWN_LISTINGS[i].address) == 0 &&
            is_listed_in(builder->query->is_flown, OWN_LISTINGS[i].games)) {
            listing_builder_set_title(builder, OWN_LISTINGS[i].title, true);
            OWN_LISTINGS[i].fill(builder);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(FAMILIES); i++)
        if (g_str_has_prefix(address, FAMILIES[i].prefix))
            FAMILIES[i].fill(builder, address + strlen(FAMILIES[i].prefix));
}
