#include "library/listing_sources.h"

#include "base/unix_time.h"
#include "library/favourites.h"
#include "library/table_store.h"

enum { RECENT_PLAYS = 100, PLAN_LIFE_S = 6 * 60 * 60 };

static void clear_scores(void *data) {
    ListingScores *scores = data;
    g_clear_pointer(&scores->summaries, score_summaries_free);
    rival_summaries_unref(scores->rivals);
    g_clear_pointer(&scores->recent_plays, g_ptr_array_unref);
    g_clear_pointer(&scores->course_results, g_ptr_array_unref);
    stage_summaries_free(scores->stages);
    g_hash_table_unref(scores->best_by_course);
}

static ListingScores *scores_new(void) {
    ListingScores *scores = g_atomic_rc_box_new0(ListingScores);
    scores->best_by_course = g_hash_table_new(g_str_hash, g_str_equal);
    return scores;
}

// A scores.db that cannot be read leaves the list without lamps; saving a play says why.
static ListingScores *load_scores(const ListingScores *old) {
    ListingScores *scores = scores_new();
    g_autoptr(ScoreDb) db = scores_open_own_if_any(NULL);
    if (db == NULL)
        return scores;
    scores->summaries = scores_load_summaries(db, NULL);
    scores->rivals = scores_load_rival_summaries(db, old->rivals, NULL);
    scores->stages = scores_load_stage_summaries(db, NULL);
    scores->recent_plays = scores_recent_plays(db, RECENT_PLAYS, NULL);
    scores->course_results = scores_course_results(db, NULL, NULL);
    for (guint i = scores->course_results != NULL ? scores->course_results->len : 0; i > 0; i--) {
        CourseRecord *result = scores->course_results->pdata[i - 1];
        if (result->course_key != NULL)
            g_hash_table_replace(scores->best_by_course, (char *)result->course_key, result);
    }
    return scores;
}

static void clear_plan(void *plan) {
    g_clear_pointer(&((ListingPlan *)plan)->picks, g_array_unref);
}

static ListingPlan *keep_or_renew_plan(ListingPlan *plan, SourceParts stale) {
    bool holds = !(stale & (SOURCE_CATALOG | SOURCE_TABLES)) && plan->picks != NULL &&
                 plan->picks->len > 0 && unix_now() - plan->planned_at < PLAN_LIFE_S;
    return holds ? g_atomic_rc_box_acquire(plan) : g_atomic_rc_box_new0(ListingPlan);
}

const GArray *listing_sources_tonight(const ListingSources *sources) {
    ListingPlan *plan = sources->plan;
    if (plan->picks == NULL)
        *plan = (ListingPlan){
            tonight_plan(sources->config, sources->catalog, sources->chances, unix_now()),
            unix_now()};
    return plan->picks;
}

ListingSources *listing_sources_new_empty(const LibraryConfig *config) {
    ListingSources *sources = g_atomic_rc_box_new0(ListingSources);
    sources->config = library_config_copy(config);
    sources->catalog = catalog_new_empty();
    sources->scores = scores_new();
    sources->tables = g_ptr_array_new();
    sources->saved_queries = g_array_new(false, false, sizeof(SavedQuery));
    sources->favourites = g_hash_table_new(g_str_hash, g_str_equal);
    sources->chances = chances_new(sources->catalog, sources->tables, NULL, 0);
    sources->plan = g_atomic_rc_box_new0(ListingPlan);
    return sources;
}

const ChartSummary *listing_sources_summary(const ListingSources *sources,
                                            const LibraryChart *chart) {
    const ScoreSummaries *summaries = sources->scores->summaries;
    return summaries != NULL ? score_summaries_find(summaries, chart->sha256, chart->md5) : NULL;
}

static StageFacts facts_of_file(const ListingSources *sources, const LibraryChart *chart,
                                const LibraryStage *stage, int difficulty) {
    if (sources->stage_ratings == NULL)
        return (StageFacts){0};
    StageRating known = stage_ratings_of_file(sources->stage_ratings, stage, chart, difficulty);
    const StageSummaries *summaries = *known.hash != '\0' ? sources->scores->stages : NULL;
    return (StageFacts){known.rating,
                        .best = stage_summaries_of_file(summaries, chart->sha256, known.hash)};
}

StageFacts listing_sources_stage(const ListingSources *sources, const LibraryChart *chart,
                                 const LibraryStage *stage, int difficulty) {
    if (stage != NULL)
        return facts_of_file(sources, chart, stage, difficulty);
    ptrdiff_t index = chart - sources->catalog->charts;
    return (StageFacts){sources->ratings[index][difficulty],
                        .best = stage_summary_at(sources->runs[index], difficulty)};
}

// Once, since the top listing goes through every chart for each of its folders.
static void index_stages(ListingSources *sources) {
    size_t count = sources->catalog->chart_count;
    if (sources->stage_ratings != NULL)
        stage_ratings_read(sources->stage_ratings);
    sources->runs = g_new(const StageSummary *, count);
    sources->ratings = g_malloc0_n(count, sizeof *sources->ratings);
    for (size_t i = 0; i < count; i++) {
        const LibraryChart *chart = &sources->catalog->charts[i];
        sources->runs[i] = stage_summaries_of_chart(sources->scores->stages, chart->sha256);
        for (int j = 0; j < STAGE_DIFFICULTIES && sources->stage_ratings != NULL; j++)
            sources->ratings[i][j] =
                (uint8_t)stage_ratings_of_chart(sources->stage_ratings, chart, j).rating;
    }
}

ListingSources *listing_sources_refresh(const ListingSources *old, const LibraryConfig *config,
                                        SourceParts stale, GError **error) {
    ListingSources *sources = g_atomic_rc_box_new0(ListingSources);
    sources->config = library_config_copy(config);
    sources->catalog = stale & SOURCE_CATALOG ? catalog_load(config, error) : NULL;
    if (sources->catalog == NULL)
        sources->catalog = catalog_ref(old->catalog);
    sources->scores =
        stale & SOURCE_SCORES ? load_scores(old->scores) : g_atomic_rc_box_acquire(old->scores);
    sources->tables =
        stale & SOURCE_TABLES ? table_store_load(config, NULL) : g_ptr_array_ref(old->tables);
    sources->favourites =
        stale & SOURCE_FAVOURITES ? favourites_load(config) : g_hash_table_ref(old->favourites);
    sources->saved_queries =
        stale & SOURCE_QUERIES ? saved_queries_load(config) : g_array_ref(old->saved_queries);
    sources->chances =
        stale & (SOURCE_CATALOG | SOURCE_SCORES | SOURCE_TABLES)
            ? chances_load(config, sources->catalog, sources->tables, sources->scores->summaries)
            : chances_ref(old->chances);
    sources->plan = keep_or_renew_plan(old->plan, stale);
    sources->stage_ratings = old->stage_ratings;
    index_stages(sources);

    sources->bests = g_new(const ChartSummary *, sources->catalog->chart_count);
    sources->lamp_ranks = g_new(uint8_t, sources->catalog->chart_count);
    for (size_t i = 0; i < sources->catalog->chart_count; i++) {
        const ChartSummary *summary =
            listing_sources_summary(sources, &sources->catalog->charts[i]);
        sources->bests[i] = summary;
        sources->lamp_ranks[i] =
            (uint8_t)(summary != NULL ? CLAMP(summary->lamp_rank, 0, LISTING_LAMP_RANKS - 1) : 0);
    }
    return sources;
}

ListingSources *listing_sources_ref(ListingSources *sources) {
    return g_atomic_rc_box_acquire(sources);
}

static void clear_sources(void *data) {
    ListingSources *sources = data;
    library_config_free(sources->config);
    chances_unref(sources->chances);
    g_atomic_rc_box_release_full(sources->plan, clear_plan);
    catalog_unref(sources->catalog);
    g_atomic_rc_box_release_full(sources->scores, clear_scores);
    g_ptr_array_unref(sources->tables);
    g_hash_table_unref(sources->favourites);
    g_free(sources->lamp_ranks);
    g_free(sources->bests);
    g_free(sources->runs);
    g_free(sources->ratings);
    g_array_unref(sources->saved_queries);
}

void listing_sources_unref(ListingSources *sources) {
    g_atomic_rc_box_release_full(sources, clear_sources);
}
