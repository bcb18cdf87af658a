#include "library/listing.h"

#include "base/unix_time.h"
#include "library/listing_builder.h"
#include "library/listing_contents.h"
#include "library/own_courses.h"
#include "library/titles.h"

#include <string.h>

// ---- The order of rows: both sorts are stable ----

static int compare_folders(gconstpointer left, gconstpointer right, gpointer keys) {
    const ListingRow *a = left, *b = right;
    if (a->kind != LISTING_ROW_FOLDER || b->kind != LISTING_ROW_FOLDER)
        return (b->kind == LISTING_ROW_FOLDER) - (a->kind == LISTING_ROW_FOLDER);
    return strcmp(g_hash_table_lookup(keys, a->title), g_hash_table_lookup(keys, b->title));
}

// Folders first, by title, with numbers in titles by their value.
static void sort_folders(GArray *rows) {
    g_autoptr(GHashTable) keys = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < rows->len; i++) {
        const ListingRow *row = &g_array_index(rows, ListingRow, i);
        if (row->kind == LISTING_ROW_FOLDER) {
            g_autofree char *folded = title_fold(row->title);
            g_hash_table_insert(keys, (char *)row->title,
                                g_utf8_collate_key_for_filename(folded, -1));
        }
    }
    g_array_sort_with_data(rows, compare_folders, keys);
}

static const LibraryChart *hardest_chart(const ListingRow *row) {
    const LibraryChart *hardest = row->charts[0];
    for (size_t i = 1; i < row->chart_count; i++)
        if (row->charts[i]->level >= hardest->level)
            hardest = row->charts[i];
    return hardest;
}

static ChartFacts facts_of(const ListingBuilder *builder, const LibraryChart *chart,
                           const LibraryStage *stage) {
    const ListingSources *sources = builder->sources;
    return (ChartFacts){
        .chart = chart,
        .best = sources->bests[chart - sources->catalog->charts],
        .chances = chances_of_chart(sources->chances, chart),
        .stage = listing_sources_stage(sources, chart, stage, builder->query->difficulty),
        .stage_title = stage != NULL ? stage->title : NULL,
        .is_flown = builder->query->is_flown || stage != NULL,
    };
}

// A song counts as its hardest chart, but as its best lamp and its newest file.
static double sort_key(const ListingBuilder *builder, const ListingRow *row) {
    if (builder->sort == LISTING_SORT_LAMP)
        return row->lamp_rank;
    const LibraryChart *chart = hardest_chart(row);
    for (size_t i = 0; i < row->chart_count && builder->sort == LISTING_SORT_ADDED; i++)
        if (row->charts[i]->added_at > chart->added_at)
            chart = row->charts[i];
    return chart_sort_key(facts_of(builder, chart, row->stage), builder->sort);
}

static int compare_songs(gconstpointer left, gconstpointer right, gpointer data) {
    const ListingRow *a = left, *b = right;
    ListingSort sort = *(const ListingSort *)data;
    if (a->kind == LISTING_ROW_STAGE && b->kind == LISTING_ROW_STAGE)
        return (a->sort_key > b->sort_key) - (a->sort_key < b->sort_key);
    if (a->kind != LISTING_ROW_SONG || b->kind != LISTING_ROW_SONG)
        return (int)a->kind - (int)b->kind;
    int order = sort == LISTING_SORT_ARTIST
                    ? strcmp(a->charts[0]->artist_key, b->charts[0]->artist_key)
                    : (a->sort_key > b->sort_key) - (a->sort_key < b->sort_key);
    return order != 0 ? order : (a->song > b->song) - (a->song < b->song); // the catalog's order
}

// Groups the rows by kind, and sorts songs by `sort` and then by title.
static void sort_songs(const ListingBuilder *builder, GArray *rows) {
    ListingSort sort = builder->sort;
    for (guint i = 0; i < rows->len && sort > LISTING_SORT_ARTIST; i++) {
        ListingRow *row = &g_array_index(rows, ListingRow, i);
        if (row->kind == LISTING_ROW_SONG || (row->stage != NULL && row->chart_count > 0))
            row->sort_key = sort_key(builder, row);
    }
    g_array_sort_with_data(rows, compare_songs, &sort);
}

// ---- Building ----

enum { STRING_BLOCK_BYTES = 1 << 14 };

typedef struct ListingStorage {
    ListingSources *sources;
    GArray *rows;
    GHashTable *row_numbers; // by key; one more than the index
    GStringChunk *strings;
    GPtrArray *allocations;
    GPtrArray *playable_songs; // of rows
    Table *own_table;          // or NULL
} ListingStorage;

static void *own(ListingStorage *storage, void *allocation) {
    g_ptr_array_add(storage->allocations, allocation);
    return allocation;
}

static int lamp_rank_in(ChartFacts facts) {
    if (facts.is_flown)
        return facts.stage.best != NULL ? facts.stage.best->lamp_rank : 0;
    return facts.best != NULL ? facts.best->lamp_rank : 0;
}

static int lamp_rank_of(const ListingBuilder *builder, const LibraryChart *chart) {
    if (builder->query->is_flown)
        return lamp_rank_in(facts_of(builder, chart, NULL));
    return builder->sources->lamp_ranks[chart - builder->sources->catalog->charts];
}

// NULL where the rhythm game's scores are not what is shown.
static const ChartSummary *best_of(const ListingBuilder *builder, const LibraryChart *chart) {
    return builder->query->is_flown
               ? NULL
               : builder->sources->bests[chart - builder->sources->catalog->charts];
}

static bool passes_queries(const ListingBuilder *builder, ChartFacts facts) {
    return (builder->search == NULL || chart_query_matches(builder->search, facts)) &&
           (builder->filter == NULL || chart_query_matches(builder->filter, facts));
}

static bool passes_filters(const ListingBuilder *builder, ChartFacts facts) {
    const ListingQuery *query = builder->query;
    int level = facts.is_flown ? facts.stage.rating : facts.chart->level;
    if (!passes_queries(builder, facts) ||
        (query->mode != LISTING_ANY_MODE && facts.chart->mode != query->mode) ||
        level < query->min_level || (query->max_level > 0 && level > query->max_level))
        return false;
    switch (query->show) {
    case LISTING_SHOW_UNPLAYED:
        return lamp_rank_in(facts) == 0;
    case LISTING_SHOW_UNCLEARED:
        return lamp_rank_in(facts) < LISTING_CLEARED_RANK;
    case LISTING_SHOW_CLEARED:
        return lamp_rank_in(facts) >= LISTING_CLEARED_RANK;
    default:
        return true;
    }
}

static bool passes(const ListingBuilder *builder, const LibraryChart *chart) {
    return passes_filters(builder, facts_of(builder, chart, NULL));
}

static int score_band(const ChartSummary *best) {
    const int64_t last = LISTING_SCORE_BANDS - 1;
    return best && best->ex_score > 0 && best->max_ex_score > 0
               ? (int)MIN(best->ex_score * last / best->max_ex_score, last)
               : 0;
}

static void count_chart(ListingTally *tally, int lamp_rank, const ChartSummary *best) {
    tally->score_counts[score_band(best)]++;
    tally->lamp_rank = tally->chart_count == 0 ? lamp_rank : MIN(tally->lamp_rank, lamp_rank);
    tally->chart_count++;
    tally->lamp_counts[lamp_rank]++;
}

void listing_builder_set_title(ListingBuilder *builder, const char *title, bool is_ours) {
    if (builder->listing != NULL) {
        builder->listing->title = g_string_chunk_insert(builder->listing->storage->strings, title);
        builder->listing->title_is_ours = is_ours;
    }
}

ChartQuery *listing_builder_parse(ListingBuilder *builder, const char *text) {
    g_autoptr(GError) error = NULL;
    ChartQuery *query = chart_query_parse(text, builder->sources->catalog, builder->sources->tables,
                                          unix_now(), &error);
    if (query != NULL)
        chart_query_set_rivals(query, builder->sources->scores->rivals);
    const char *problem = query != NULL ? chart_query_warning(query) : error->message;
    Listing *listing = builder->listing;
    if (problem != NULL && listing != NULL)
        listing->problem = g_string_chunk_insert(listing->storage->strings, problem);
    return query;
}

void listing_builder_add_row(ListingBuilder *builder, ListingRow row) {
    if (builder->counted != NULL) {
        if (row.kind == LISTING_ROW_MISSING)
            builder->counted->missing_count++;
        else
            count_chart(builder->counted, row.lamp_rank,
                        row.kind == LISTING_ROW_SONG && row.charts ? best_of(builder, row.charts[0])
                                                                   : NULL);
        return;
    }
    ListingStorage *storage = builder->listing->storage;
    if (g_hash_table_contains(storage->row_numbers, row.key))
        return;
    row.key = g_string_chunk_insert(storage->strings, row.key);
    row.is_flown = builder->query->is_flown;
    if (row.artist == NULL)
        row.artist = "";
    if (row.chart_count > 0)
        row.charts = own(storage, g_memdup2(row.charts, row.chart_count * sizeof(void *)));
    g_array_append_val(storage->rows, row);
    g_hash_table_insert(storage->row_numbers, (char *)row.key,
                        GUINT_TO_POINTER(storage->rows->len));
}

void listing_builder_add_chart(ListingBuilder *builder, const LibraryChart *chart, ListingRow row) {
    if (!passes(builder, chart))
        return;
    row.kind = LISTING_ROW_SONG;
    row.lamp_rank = lamp_rank_of(builder, chart);
    row.song = catalog_song_of(builder->sources->catalog, chart);
    row.key = chart->path;
    row.title = row.song->title;
    row.artist = chart->artist;
    row.charts = &chart;
    row.chart_count = 1;
    listing_builder_add_row(builder, row);
}

void listing_builder_add_missing(ListingBuilder *builder, ListingRow row) {
    LibraryChart hashes = {.sha256 = row.entry->sha256, .md5 = row.entry->md5};
    ChartFacts facts = {.entry = row.entry,
                        .best = listing_sources_summary(builder->sources, &hashes),
                        .chances = chances_of_entry(builder->sources->chances, row.entry),
                        .is_flown = builder->query->is_flown};
    if (builder->query->show != LISTING_SHOW_CLEARED && passes_queries(builder, facts))
        listing_builder_add_row(builder, row);
}

// Counting asks nothing about a stage, which would set off a search through each.
void listing_builder_add_stage(ListingBuilder *builder, ListingRow row) {
    if (builder->counted == NULL && row.chart_count > 0) {
        ChartFacts facts = facts_of(builder, row.charts[0], row.stage);
        if ((builder->query->is_flown || builder->search != NULL) &&
            !passes_filters(builder, facts))
            return;
        row.lamp_rank = lamp_rank_in(facts);
    }
    listing_builder_add_row(builder, row);
}

void listing_builder_keep_table(ListingBuilder *builder, Table *table) {
    builder->listing->storage->own_table = table;
}

// In an order by score, chance or rating, each chart that has one is a row of its own.
static bool stands_alone(const ListingBuilder *builder, const LibraryChart *chart) {
    bool is_flown = builder->query->is_flown;
    if (builder->sort == LISTING_SORT_RATING || (is_flown && builder->sort == LISTING_SORT_LEVEL))
        return !builder->keeps_order;
    if (is_flown)
        return !builder->keeps_order && builder->sort >= LISTING_SORT_LAMP &&
               builder->sort <= LISTING_SORT_PLAYS &&
               facts_of(builder, chart, NULL).stage.best != NULL;
    if (builder->sort == LISTING_SORT_CHANCE)
        return !builder->keeps_order &&
               chances_of_chart(builder->sources->chances, chart)->is_known;
    return !builder->keeps_order && builder->sort >= LISTING_SORT_BP &&
           builder->sort <= LISTING_SORT_PLAYS && best_of(builder, chart) != NULL;
}

void listing_builder_add_song(ListingBuilder *builder, const Song *song) {
    if (builder->counted != NULL) {
        for (size_t i = 0; i < song->chart_count; i++)
            if (passes(builder, &song->charts[i]))
                count_chart(builder->counted, lamp_rank_of(builder, &song->charts[i]),
                            best_of(builder, &song->charts[i]));
        return;
    }
    g_autofree const LibraryChart **charts = g_new(const LibraryChart *, song->chart_count);
    ListingRow row = {
        .kind = LISTING_ROW_SONG, .title = song->title, .song = song, .charts = charts};
    for (size_t i = 0; i < song->chart_count; i++) {
        if (stands_alone(builder, &song->charts[i])) {
            listing_builder_add_chart(builder, &song->charts[i], (ListingRow){0});
        } else if (passes(builder, &song->charts[i])) {
            charts[row.chart_count++] = &song->charts[i];
            row.lamp_rank = MAX(row.lamp_rank, lamp_rank_of(builder, &song->charts[i]));
        }
    }
    if (row.chart_count == 0)
        return;
    g_autofree char *key = g_strconcat(song->folder, "\n", song->title, NULL);
    row.key = key;
    row.artist = charts[0]->artist;
    listing_builder_add_row(builder, row);
}

ListingBuilder listing_builder_enter_folder(ListingBuilder *builder, ListingRow row) {
    if (builder->counted != NULL)
        return *builder;
    ListingStorage *storage = builder->listing->storage;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(storage->row_numbers, row.key));
    if (number == 0) {
        row.kind = LISTING_ROW_FOLDER;
        row.title = g_string_chunk_insert(storage->strings, row.title);
        row.tally = own(storage, g_new0(ListingTally, 1));
        listing_builder_add_row(builder, row);
        number = storage->rows->len;
    }
    return (ListingBuilder){
        .sources = builder->sources,
        .query = builder->query,
        .filter = builder->filter,
        .counted = (ListingTally *)g_array_index(storage->rows, ListingRow, number - 1).tally,
    };
}

void listing_builder_sort_folders(ListingBuilder *builder) {
    if (builder->listing != NULL)
        sort_folders(builder->listing->storage->rows);
}

Listing *listing_new_empty(ListingSources *sources) {
    ListingStorage *storage = g_new(ListingStorage, 1);
    *storage = (ListingStorage){
        .sources = listing_sources_ref(sources),
        .rows = g_array_new(false, false, sizeof(ListingRow)),
        .row_numbers = g_hash_table_new(g_str_hash, g_str_equal),
        .strings = g_string_chunk_new(STRING_BLOCK_BYTES),
        .allocations = g_ptr_array_new_with_free_func(g_free),
        .playable_songs = g_ptr_array_new(),
    };
    Listing *listing = g_new(Listing, 1);
    *listing = (Listing){
        .query = {.address = LISTING_TOP, .search = "", .filter = "", .mode = LISTING_ANY_MODE},
        .title = "",
        .catalog = sources->catalog,
        .tables = sources->tables,
        .chances = sources->chances,
        .rivals = sources->scores->rivals,
        .storage = storage,
    };
    return listing;
}

static bool is_left_out(const ListingRow *row) {
    return row->kind == LISTING_ROW_FOLDER && row->table == NULL && row->saved_query == NULL &&
           row->tally->chart_count == 0 && !g_str_equal(row->key, LISTING_TONIGHT);
}

static void count_outcome(RivalTally *tally, const RivalScore *theirs, const ChartSummary *mine) {
    if (theirs == NULL)
        return;
    int lead = rival_score_lead(theirs, mine);
    tally->unplayed += mine == NULL;
    tally->losses += mine != NULL && lead > 0;
    tally->wins += lead < 0;
    tally->draws += lead == 0;
}

static const RivalTally *tally_rivals(Listing *listing, const TableLevel *level) {
    int count = rival_summaries_count(listing->rivals);
    RivalTally *tallies = g_new0(RivalTally, count + 1);
    g_ptr_array_add(listing->storage->allocations, tallies);
    for (guint i = 0; i < level->entries->len; i++) {
        const TableEntry *entry = &g_array_index(level->entries, TableEntry, i);
        const LibraryChart *owned = table_entry_chart(entry, listing->catalog);
        LibraryChart chart =
            owned ? *owned : (LibraryChart){.sha256 = entry->sha256, .md5 = entry->md5};
        const ChartSummary *mine = listing_summary(listing, &chart);
        ChartRivals rivals;
        if (!rival_summaries_find(listing->rivals, chart.sha256, chart.md5, mine, &rivals))
            continue;
        for (int rival = 0; rival < count; rival++)
            count_outcome(&tallies[rival], rivals.scores[rival], mine);
        count_outcome(&tallies[count], chart_rivals_pick(&rivals, -1), mine);
    }
    return tallies;
}

static void publish_rows(Listing *listing) {
    ListingStorage *storage = listing->storage;
    listing->rows = (ListingRow *)(void *)storage->rows->data;
    g_hash_table_remove_all(storage->row_numbers);
    for (guint i = 0; i < storage->rows->len; i++) {
        if (is_left_out(&listing->rows[i]))
            continue;
        ListingRow *row = &listing->rows[listing->row_count++];
        *row = listing->rows[i];
        if (row->kind == LISTING_ROW_FOLDER)
            row->lamp_rank = row->tally->lamp_rank;
        if (row->kind == LISTING_ROW_FOLDER && row->level != NULL &&
            rival_summaries_count(listing->rivals) > 0)
            row->rival_tallies = tally_rivals(listing, row->level);
        if (row->kind == LISTING_ROW_SONG && row->charts[0]->is_available)
            g_ptr_array_add(storage->playable_songs, row);
        g_hash_table_insert(storage->row_numbers, (char *)row->key,
                            GSIZE_TO_POINTER(listing->row_count));
    }
}

Listing *listing_build(ListingSources *sources, const ListingQuery *query) {
    Listing *listing = listing_new_empty(sources);
    GStringChunk *strings = listing->storage->strings;
    listing->query = *query;
    listing->query.address =
        g_string_chunk_insert(strings, query->address != NULL ? query->address : LISTING_TOP);
    listing->query.search =
        g_string_chunk_insert(strings, query->search != NULL ? query->search : "");
    listing->query.filter =
        g_string_chunk_insert(strings, query->filter != NULL ? query->filter : "");

    ListingBuilder builder = {
        .sources = sources, .query = query, .sort = query->sort, .listing = listing};
    g_autoptr(ChartQuery) filter = listing_builder_parse(&builder, query->filter);
    if (filter != NULL && !chart_query_is_blank(filter)) {
        builder.filter = filter;
        builder.sort = chart_query_sort(filter, builder.sort);
    }
    g_autoptr(ChartQuery) search = listing_builder_parse(&builder, query->search);
    if (search != NULL && chart_query_is_blank(search)) {
        listing_contents_fill(&builder, listing->query.address);
    } else {
        listing_builder_set_title(&builder, listing->query.search, false);
        listing_contents_search(&builder, search);
    }
    listing->sort = builder.sort;
    listing->keeps_order = builder.keeps_order;
    if (!builder.keeps_order)
        sort_songs(&builder, listing->storage->rows);
    publish_rows(listing);
    return listing;
}

void listing_free(Listing *listing) {
    if (listing == NULL)
        return;
    ListingStorage *storage = listing->storage;
    g_array_unref(storage->rows);
    g_hash_table_unref(storage->row_numbers);
    g_string_chunk_free(storage->strings);
    g_ptr_array_unref(storage->allocations);
    g_ptr_array_unref(storage->playable_songs);
    table_free(storage->own_table);
    listing_sources_unref(storage->sources);
    g_free(storage);
    g_free(listing);
}

// ---- Reading ----

bool listing_has_own_songs(const Listing *listing) {
    for (size_t i = 0; i < listing->catalog->song_count; i++)
        if (!library_path_is_within(listing->catalog->songs[i].folder,
                                    listing->storage->sources->config->bundled))
            return true;
    return false;
}

bool listing_row_has_all_charts(const ListingRow *row) {
    for (size_t i = 0; i < row->chart_count; i++)
        if (row->charts[i] == NULL || !row->charts[i]->is_available)
            return false;
    return row->chart_count > 0;
}

bool listing_has_trophy(const Listing *listing, const TableCourse *course,
                        const TableTrophy *trophy) {
    const GPtrArray *results = listing->storage->sources->scores->course_results;
    for (guint i = 0; results != NULL && i < results->len; i++) {
        const CourseRecord *result = results->pdata[i];
        if (g_strcmp0(result->course_key, course->key) == 0 &&
            table_trophy_is_earned(trophy, result->max_ex_score / 2, result->ex_score, result->bp))
            return true;
    }
    return false;
}

bool listing_is_own_course(const Listing *listing, const ListingRow *row) {
    return row->course && own_courses_is_table(listing->storage->sources->config, row->table);
}

bool listing_is_favourite(const Listing *listing, const LibraryChart *chart) {
    return g_hash_table_contains(listing->storage->sources->favourites, chart->sha256);
}

const ChartSummary *listing_summary(const Listing *listing, const LibraryChart *chart) {
    return listing_sources_summary(listing->storage->sources, chart);
}

StageFacts listing_stage_facts(const Listing *listing, const LibraryChart *chart,
                               const LibraryStage *stage, int difficulty) {
    const ListingSources *sources = listing->storage->sources;
    StageFacts facts = listing_sources_stage(sources, chart, stage, difficulty);
    if (stage != NULL || sources->stage_ratings == NULL)
        return facts;
    StageRating now = stage_ratings_of_chart(sources->stage_ratings, chart, difficulty);
    return (StageFacts){now.rating, now.is_estimate, facts.best};
}

StageFacts listing_tour_facts(const Listing *listing, const ListingRow *row, int difficulty) {
    StageFacts hardest = {0};
    for (size_t i = 0; i < row->chart_count; i++) {
        StageFacts facts = row->charts[i] != NULL
                               ? listing_stage_facts(listing, row->charts[i], NULL, difficulty)
                               : (StageFacts){0};
        hardest = facts.rating >= hardest.rating ? facts : hardest;
    }
    hardest.best = stage_summaries_of_tour(listing->storage->sources->scores->stages,
                                           row->course->key, difficulty);
    return hardest;
}

size_t listing_find_row(const Listing *listing, const char *key, size_t fallback) {
    size_t number =
        key != NULL ? GPOINTER_TO_SIZE(g_hash_table_lookup(listing->storage->row_numbers, key)) : 0;
    return number > 0 ? number - 1 : fallback;
}

size_t listing_random_song(const Listing *listing, uint64_t random) {
    const GPtrArray *songs = listing->storage->playable_songs;
    if (songs->len == 0)
        return listing->row_count;
    return (size_t)((const ListingRow *)songs->pdata[random % songs->len] - listing->rows);
}

static bool is_same_hash(const char *one, const char *other) {
    return *one != '\0' && g_str_equal(one, other);
}

static const char *title_among(const GArray *entries, const TableEntry *wanted) {
    for (guint i = 0; i < entries->len; i++) {
        const TableEntry *entry = &g_array_index(entries, TableEntry, i);
        if (*entry->title != '\0' &&
            (is_same_hash(entry->sha256, wanted->sha256) || is_same_hash(entry->md5, wanted->md5)))
            return entry->title;
    }
    return NULL;
}

static const char *title_in_table(const Table *table, const TableEntry *wanted) {
    const TableEntry *row = table_find_entry(table, wanted->sha256, wanted->md5);
    const char *title = row && *row->title != '\0' ? row->title : NULL;
    for (guint i = 0; !title && i < table->courses->len; i++)
        title = title_among(g_array_index(table->courses, TableCourse, i).charts, wanted);
    return title;
}

const char *listing_entry_title(const Listing *listing, const TableEntry *entry) {
    if (*entry->title != '\0')
        return entry->title;
    const LibraryChart *chart = table_entry_chart(entry, listing->catalog);
    const char *title = chart ? chart->title : NULL;
    for (guint i = 0; !title && i < listing->tables->len; i++)
        title = title_in_table(listing->tables->pdata[i], entry);
    if (title)
        return title;
    const ChartSummary *played =
        listing_summary(listing, &(LibraryChart){.sha256 = entry->sha256, .md5 = entry->md5});
    return played ? played->title : NULL;
}
