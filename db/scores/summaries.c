#include "db/scores/summaries.h"

#include "db/scores/internal.h"

struct ScoreSummaries {
    GStringChunk *strings;
    GPtrArray *charts;    // owns the ChartSummaries
    GHashTable *by_hash;  // MD5s and SHA-256s differ in length, so one table holds both
    GHashTable *unjoined; // the summaries of charts known only by MD5
};

void score_summaries_free(ScoreSummaries *summaries) {
    if (!summaries)
        return;
    g_hash_table_unref(summaries->unjoined);
    g_hash_table_unref(summaries->by_hash);
    g_ptr_array_unref(summaries->charts);
    g_string_chunk_free(summaries->strings);
    g_free(summaries);
}

static bool is_better(const ChartSummary *one, const ChartSummary *other) {
    return one->lamp_rank != other->lamp_rank ? one->lamp_rank > other->lamp_rank
                                              : one->ex_score > other->ex_score;
}

static ChartSummary read_summary(const Query *query, GStringChunk *strings) {
    return (ChartSummary){
        .lamp = lamp_name_of_rank(query_int(query, 3)),
        .lamp_rank = (int)query_int(query, 3),
        .origin = g_string_chunk_insert_const(strings, query_text(query, 4)),
        .rules = g_string_chunk_insert_const(strings, query_text(query, 5)),
        .ln = g_string_chunk_insert_const(strings, query_text(query, 6)),
        .ex_score = (int)query_int(query, 7),
        .max_ex_score = (int)query_int(query, 8),
        .bp = (int)query_int(query, 9),
        .max_combo = (int)query_int(query, 10),
        .plays = (int)query_int(query, 11),
        .last_played_at = query_int(query, 12),
        .lamp_earned_at = query_int(query, 15),
        .has_replay = query_int(query, 13) != 0,
        .title =
            query_text(query, 14) ? g_string_chunk_insert(strings, query_text(query, 14)) : NULL,
    };
}

static void index_by(GHashTable *index, GStringChunk *strings, const char *hash,
                     ChartSummary *summary) {
    if (hash)
        g_hash_table_insert(index, g_string_chunk_insert(strings, hash), summary);
}

static void merge_rule_sets(ChartSummary *summary, ChartSummary other) {
    int plays = summary->plays + other.plays;
    int64_t last_played_at = MAX(summary->last_played_at, other.last_played_at);
    bool has_replay = summary->has_replay || other.has_replay;
    if (other.lamp_rank == summary->lamp_rank)
        other.lamp_earned_at = summary->lamp_earned_at =
            MIN(summary->lamp_earned_at, other.lamp_earned_at);
    if (is_better(&other, summary))
        *summary = other;
    summary->plays = plays;
    summary->last_played_at = last_played_at;
    summary->has_replay = has_replay;
}

// The first play with a best's lamp, unless an import had brought that lamp.
#define LAMP_EARNED_AT                                                               \
    "SELECT strftime('%s', played_at) FROM play WHERE play.chart_id = best.chart_id" \
    " AND lamp = (SELECT name FROM lamp WHERE rank = lamp_rank) AND NOT EXISTS"      \
    " (SELECT 1 FROM imported_score AS old WHERE old.chart_id = best.chart_id"       \
    "  AND old.lamp = play.lamp) ORDER BY played_at LIMIT 1"

ScoreSummaries *scores_load_summaries(ScoreDb *scores, GError **error) {
    g_autoptr(ScoreSummaries) summaries = g_new(ScoreSummaries, 1);
    *summaries = (ScoreSummaries){
        .strings = g_string_chunk_new(1 << 16),
        .charts = g_ptr_array_new_with_free_func(g_free),
        .by_hash = g_hash_table_new(g_str_hash, g_str_equal),
        .unjoined = g_hash_table_new(g_str_hash, g_str_equal),
    };
    int64_t lately_us = g_get_real_time() - (SUMMARY_LAMP_DAYS + 2) * G_TIME_SPAN_DAY;
    g_autoptr(Query) query = database_query(
        scores->db,
        "SELECT chart_id, sha256, md5, lamp_rank, lamp_origin, rules, ln, ifnull(ex_score, -1),"
        "  ifnull(max_ex_score, -1), ifnull(bp, -1), ifnull(max_combo, -1), plays,"
        "  strftime('%s', last_played_at), replay_play_id, nullif(title, ''),"
        "  CASE WHEN last_played_at >= date(?1, 'unixepoch') THEN (" LAMP_EARNED_AT ") END"
        " FROM best JOIN chart ON chart.id = chart_id ORDER BY chart_id",
        DB_VALUES(db_int(lately_us / G_USEC_PER_SEC)));
    ChartSummary *summary = NULL;
    for (int64_t chart_id = 0; query_next(query); chart_id = query_int(query, 0)) {
        ChartSummary row = read_summary(query, summaries->strings);
        if (summary && query_int(query, 0) == chart_id) {
            merge_rule_sets(summary, row);
            continue;
        }
        summary = g_memdup2(&row, sizeof row);
        g_ptr_array_add(summaries->charts, summary);
        const char *sha256 = query_text(query, 1);
        index_by(summaries->by_hash, summaries->strings, sha256, summary);
        index_by(sha256 ? summaries->by_hash : summaries->unjoined, summaries->strings,
                 query_text(query, 2), summary);
    }
    return database_check(scores->db, error) ? g_steal_pointer(&summaries) : NULL;
}

const ChartSummary *score_summaries_find(const ScoreSummaries *summaries, const char *sha256,
                                         const char *md5) {
    const char *hash = sha256 && *sha256 ? sha256 : md5;
    const ChartSummary *known = hash ? g_hash_table_lookup(summaries->by_hash, hash) : NULL;
    const ChartSummary *unjoined = md5 ? g_hash_table_lookup(summaries->unjoined, md5) : NULL;
    return !known || (unjoined && is_better(unjoined, known)) ? unjoined : known;
}

#define SUM_PLAYS                                                                           \
    "SELECT count(*), sum(lamp NOT IN ('failed', 'assist')), sum(max(ended_us, 0) / 1000)," \
    "  sum(pgreat), sum(great), sum(good), sum(bad), sum(poor), sum(empty_poor)"            \
    " FROM play WHERE NOT " PLAY_IS_UNTOUCHED
#define OF_CHART " AND chart_id = (SELECT id FROM chart WHERE sha256 = ?1)"

bool scores_sum_plays(ScoreDb *scores, const char *sha256, PlaySums *sums, GError **error) {
    *sums = (PlaySums){0};
    g_autoptr(Query) query =
        sha256 ? database_query(scores->db, SUM_PLAYS OF_CHART, DB_VALUES(db_text(sha256)))
               : database_query(scores->db, SUM_PLAYS, NULL);
    if (query_next(query)) {
        sums->plays = query_int(query, 0);
        sums->clears = query_int(query, 1);
        sums->seconds = (double)query_int(query, 2) / 1000;
        for (int grade = 0; grade < (int)G_N_ELEMENTS(sums->grades); grade++)
            sums->grades[grade] = query_int(query, 3 + grade);
    }
    return database_check(scores->db, error);
}

int64_t scores_best_play_id(ScoreDb *scores, const char *sha256, const char *rules,
                            const char *ln) {
    return database_number(scores->db,
                           "SELECT id FROM play WHERE rules = ?2 AND ln = ?3 AND NOT assisted"
                           " AND NOT " PLAY_IS_UNTOUCHED " AND NOT " PLAY_IS_MISREAD OF_CHART
                           " ORDER BY ex_score DESC, id LIMIT 1",
                           DB_VALUES(db_text(sha256), db_text(rules), db_text(ln)));
}

GPtrArray *scores_recent_plays(ScoreDb *scores, int limit, GError **error) {
    return scores_select(scores, &PLAY_TABLE,
                         "WHERE record.id = (SELECT id FROM play WHERE chart_id = record.chart_id"
                         "  ORDER BY played_at DESC, id DESC LIMIT 1)"
                         " ORDER BY played_at DESC, record.id DESC LIMIT ?1",
                         DB_VALUES(db_int(limit)), error);
}

GPtrArray *scores_course_results(ScoreDb *scores, const char *course_key, GError **error) {
    return scores_select(scores, &COURSE_TABLE,
                         "WHERE (?1 IS NULL OR course_key = ?1)"
                         " AND NOT (lamp = 'failed' AND ex_score IS 0 AND max_combo IS 0)"
                         " ORDER BY (SELECT rank FROM lamp WHERE lamp.name = record.lamp) DESC,"
                         "  charts_cleared DESC, ex_score DESC, id",
                         DB_VALUES(db_text(course_key)), error);
}
