#include "db/scores/stage_summaries.h"

#include "base/text.h"
#include "db/scores/internal.h"

const char *const STAGE_DIFFICULTY_NAMES[STAGE_DIFFICULTIES + 1] = {"standard", "hyper", "easy"};

// Each table's values are arrays by difficulty.
struct StageSummaries {
    GHashTable *by_chart, *by_tour;
    GHashTable *by_file; // by both hashes; the second tells the difficulty, so only [0] is used
};

// Both queries give these, and last what they are of.
enum {
    AT_LAMP,
    AT_GRADE,
    AT_SCORE,
    AT_HITS,
    AT_RUNS,
    AT_TIME,
    AT_BEST,
    AT_DIFFICULTY,
    AT_KEY,
    AT_HASH
};

static const char RUNS[] =
    "SELECT ifnull(max(rank) FILTER (WHERE NOT no_fail), 0),"
    "  ifnull(max(" GRADE_RANK ") FILTER (WHERE NOT no_fail), -1),"
    "  ifnull(max(score) FILTER (WHERE NOT no_fail), -1),"
    "  ifnull(min(hits) FILTER (WHERE cleared), -1), count(*), strftime('%s', max(played_at)),"
    "  (SELECT best.id FROM stage_run AS best"
    "   WHERE (best.chart_id, best.difficulty, best.stage_path IS NULL, best.stage_hash) IS"
    "     (stage_run.chart_id, stage_run.difficulty, stage_run.stage_path IS NULL,"
    "      stage_run.stage_hash)"
    "     AND best.seed = 0 AND NOT best.no_fail AND best.replay_id IS NOT NULL"
    "   ORDER BY best.score DESC, best.id LIMIT 1),"
    "  difficulty, sha256, iif(stage_path IS NULL, NULL, ifnull(stage_hash, ''))"
    " FROM stage_run JOIN chart ON chart.id = chart_id"
    " LEFT JOIN lamp ON lamp.name = ifnull(stage_run.lamp, iif(cleared, 'normal', 'failed'))"
    " WHERE seed = 0 GROUP BY chart_id, difficulty, stage_path IS NULL, stage_hash"
    " ORDER BY max(played_at), max(stage_run.id)";

static const char TOURS[] =
    "SELECT lamp_rank, ifnull(" GRADE_RANK ", -1), score, ifnull(hits, -1), attempts,"
    "  strftime('%s', last_played_at), NULL, difficulty, course_key FROM tour_bests";

static GHashTable *new_index(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static StageSummary *enter(GHashTable *index, const char *key) {
    StageSummary *summaries = g_hash_table_lookup(index, key);
    if (summaries)
        return summaries;
    summaries = g_new(StageSummary, STAGE_DIFFICULTIES);
    for (int i = 0; i < STAGE_DIFFICULTIES; i++)
        summaries[i] = (StageSummary){.grade = SCORE_NONE, .score = SCORE_NONE, .hits = SCORE_NONE};
    g_hash_table_insert(index, g_strdup(key), summaries);
    return summaries;
}

// Rows come oldest first.
static void add_row(StageSummary *summary, const Query *row) {
    *summary = (StageSummary){
        .lamp_rank = MAX(summary->lamp_rank, (int)query_int(row, AT_LAMP)),
        .grade = MAX(summary->grade, (int)query_int(row, AT_GRADE)),
        .score = query_int(row, AT_SCORE),
        .hits = (int)query_int(row, AT_HITS),
        .runs = summary->runs + (int)query_int(row, AT_RUNS),
        .last_played_at = query_int(row, AT_TIME),
        .best_run_id = query_int(row, AT_BEST),
    };
}

static void add_by_difficulty(GHashTable *index, const Query *row) {
    int difficulty =
        text_index(query_text(row, AT_DIFFICULTY), STAGE_DIFFICULTY_NAMES, STAGE_DIFFICULTIES);
    if (difficulty >= 0 && query_text(row, AT_KEY))
        add_row(&enter(index, query_text(row, AT_KEY))[difficulty], row);
}

static char *file_key(const char *sha256, const char *stage_hash) {
    return g_strconcat(stage_hash, sha256, NULL);
}

StageSummaries *scores_load_stage_summaries(ScoreDb *scores, GError **error) {
    g_autoptr(StageSummaries) summaries = g_new(StageSummaries, 1);
    *summaries = (StageSummaries){new_index(), new_index(), new_index()};
    g_autoptr(Query) runs = database_query(scores->db, RUNS, NULL);
    while (query_next(runs)) {
        if (query_is_null(runs, AT_HASH)) {
            add_by_difficulty(summaries->by_chart, runs);
        } else {
            g_autofree char *key = file_key(query_text(runs, AT_KEY), query_text(runs, AT_HASH));
            add_row(enter(summaries->by_file, key), runs);
        }
    }
    g_autoptr(Query) tours = database_query(scores->db, TOURS, NULL);
    while (query_next(tours))
        add_by_difficulty(summaries->by_tour, tours);
    return database_check(scores->db, error) ? g_steal_pointer(&summaries) : NULL;
}

void stage_summaries_free(StageSummaries *summaries) {
    if (!summaries)
        return;
    g_hash_table_unref(summaries->by_chart);
    g_hash_table_unref(summaries->by_tour);
    g_hash_table_unref(summaries->by_file);
    g_free(summaries);
}

const StageSummary *stage_summaries_of_chart(const StageSummaries *summaries, const char *sha256) {
    bool has_any = summaries && g_hash_table_size(summaries->by_chart) > 0;
    return has_any ? g_hash_table_lookup(summaries->by_chart, sha256) : NULL;
}

const StageSummary *stage_summaries_of_file(const StageSummaries *summaries, const char *sha256,
                                            const char *stage_hash) {
    g_autofree char *key = file_key(sha256, stage_hash);
    return summaries ? g_hash_table_lookup(summaries->by_file, key) : NULL;
}

const StageSummary *stage_summaries_of_tour(const StageSummaries *summaries, const char *course_key,
                                            int difficulty) {
    return summaries
               ? stage_summary_at(g_hash_table_lookup(summaries->by_tour, course_key), difficulty)
               : NULL;
}

const StageSummary *stage_summary_at(const StageSummary *all, int difficulty) {
    return all && all[difficulty].runs > 0 ? &all[difficulty] : NULL;
}
