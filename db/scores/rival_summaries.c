#include "db/scores/rival_summaries.h"

#include "db/scores/internal.h"

struct RivalSummaries {
    int64_t stamp;
    GStringChunk *strings;
    GPtrArray *names, *grades;
    GHashTable *by_hash; // a GArray of RivalScores for each SHA-256 and each MD5
};

static void summaries_clear(void *data) {
    RivalSummaries *summaries = data;
    g_hash_table_unref(summaries->by_hash);
    g_ptr_array_unref(summaries->names);
    g_ptr_array_unref(summaries->grades);
    g_string_chunk_free(summaries->strings);
}

RivalSummaries *rival_summaries_ref(RivalSummaries *summaries) {
    return summaries ? g_atomic_rc_box_acquire(summaries) : NULL;
}

void rival_summaries_unref(RivalSummaries *summaries) {
    if (summaries)
        g_atomic_rc_box_release_full(summaries, summaries_clear);
}

// Every change to a rival raises their `changed_us`.
static int64_t stamp_of(Database *db) {
    return database_number(db, "SELECT sum(changed_us % 1000000000000 + id) FROM rival", NULL);
}

static void add_score(RivalSummaries *summaries, const char *hash, const RivalScore *score) {
    GArray *scores = g_hash_table_lookup(summaries->by_hash, hash);
    if (!scores) {
        scores = g_array_new(FALSE, FALSE, sizeof(RivalScore));
        g_hash_table_insert(summaries->by_hash, g_string_chunk_insert(summaries->strings, hash),
                            scores);
    }
    g_array_append_vals(scores, score, 1);
}

#define THEIR_PLAYS                                                   \
    " FROM rival_play AS play JOIN rival ON rival.id = play.rival_id" \
    " WHERE play.sha256 = score.sha256 AND name = score.rival AND play.verdict >= 2"
#define SCORES                                                                           \
    "SELECT rival, score.sha256, score.md5, score.rules, score.ln, lamp_rank,"           \
    " ifnull(score.ex_score, -1), ifnull(score.max_ex_score, -1), ifnull(score.bp, -1)," \
    " ifnull(score.max_combo, -1), verified, EXISTS (SELECT 1" THEIR_PLAYS "),"          \
    " shown.id, pgreat, great, good, bad, poor, empty_poor"                              \
    " FROM rival_scores AS score LEFT JOIN rival_play AS shown ON shown.id = (SELECT "   \
    "play.id" THEIR_PLAYS                                                                \
    " AND (play.rules, play.ln, play.ex_score) = (score.rules, score.ln, score.ex_score))"

static const int *keep_grades(RivalSummaries *summaries, Query *row, int first_column) {
    int *grades = g_new(int, RIVAL_SCORE_GRADES);
    for (int i = 0; i < RIVAL_SCORE_GRADES; i++)
        grades[i] = (int)query_int(row, first_column + i);
    g_ptr_array_add(summaries->grades, grades);
    return grades;
}

static RivalSummaries *load(Database *db, const char *sql, const DbValue *values, GError **error) {
    g_autoptr(RivalSummaries) summaries = g_atomic_rc_box_new(RivalSummaries);
    database_script(db, "BEGIN"); // the names and the scores of one moment
    *summaries = (RivalSummaries){
        .stamp = stamp_of(db),
        .strings = g_string_chunk_new(1 << 16),
        .names = g_ptr_array_new_with_free_func(g_free),
        .grades = g_ptr_array_new_with_free_func(g_free),
        .by_hash =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref),
    };
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(Query) names =
        database_query(db, "SELECT name FROM rival WHERE NOT is_removed ORDER BY name", NULL);
    while (query_next(names) && summaries->names->len < LIMIT_RIVALS) {
        char *name = g_strdup(query_text(names, 0));
        g_ptr_array_add(summaries->names, name);
        g_hash_table_insert(numbers, name, GINT_TO_POINTER(summaries->names->len));
    }
    g_autoptr(Query) row = database_query(db, sql, values);
    while (query_next(row)) {
        RivalScore score = {
            .rival = GPOINTER_TO_INT(g_hash_table_lookup(numbers, query_text(row, 0))) - 1,
            .rules = g_string_chunk_insert_const(summaries->strings, query_text(row, 3)),
            .ln = g_string_chunk_insert_const(summaries->strings, query_text(row, 4)),
            .lamp_rank = lamp_name_of_rank(query_int(row, 5)) ? (int)query_int(row, 5) : 0,
            .ex_score = (int)query_int(row, 6),
            .max_ex_score = (int)query_int(row, 7),
            .bp = (int)query_int(row, 8),
            .max_combo = (int)query_int(row, 9),
            .is_verified = query_int(row, 10) != 0,
            .has_replay = query_int(row, 11) != 0,
            .grades = query_int(row, 12) != 0 ? keep_grades(summaries, row, 13) : NULL,
        };
        for (int column = 1; column <= 2 && score.rival >= 0; column++)
            if (query_text(row, column))
                add_score(summaries, query_text(row, column), &score);
    }
    return database_commit(db, error) ? g_steal_pointer(&summaries) : NULL;
}

RivalSummaries *scores_load_rival_summaries(ScoreDb *scores, RivalSummaries *known,
                                            GError **error) {
    if (known && known->stamp == stamp_of(scores->db) && !database_failed(scores->db))
        return rival_summaries_ref(known);
    return load(scores->db, SCORES, NULL, error);
}

RivalSummaries *scores_load_chart_rivals(ScoreDb *scores, const char *sha256, const char *md5,
                                         GError **error) {
    // SQLite takes a condition into the view only if it is a plain one on `hash`.
    return load(scores->db, SCORES " WHERE hash = ?1 UNION ALL " SCORES " WHERE hash = ?2",
                DB_VALUES(db_text(sha256), db_text(md5)), error);
}

int rival_summaries_count(const RivalSummaries *summaries) {
    return summaries ? (int)summaries->names->len : 0;
}

const char *rival_summaries_name(const RivalSummaries *summaries, int rival) {
    return summaries->names->pdata[rival];
}

int rival_summaries_index(const RivalSummaries *summaries, const char *name) {
    for (int i = 0; i < rival_summaries_count(summaries); i++)
        if (g_ascii_strcasecmp(rival_summaries_name(summaries, i), name) == 0)
            return i;
    return -1;
}

static bool has_rules_of(const RivalScore *score, const ChartSummary *mine) {
    return mine && g_strcmp0(score->rules, mine->rules) == 0 && g_strcmp0(score->ln, mine->ln) == 0;
}

static bool is_preferred(const RivalScore *one, const RivalScore *other, const ChartSummary *mine) {
    if (has_rules_of(one, mine) != has_rules_of(other, mine))
        return has_rules_of(one, mine);
    return one->lamp_rank != other->lamp_rank ? one->lamp_rank > other->lamp_rank
                                              : one->ex_score > other->ex_score;
}

bool rival_summaries_find(const RivalSummaries *summaries, const char *sha256, const char *md5,
                          const ChartSummary *mine, ChartRivals *rivals) {
    int count = rivals->count = rival_summaries_count(summaries);
    const RivalScore **scores = rivals->scores;
    rivals->mine = mine;
    for (int i = 0; i < count; i++)
        scores[i] = NULL;
    const char *hashes[] = {sha256, md5};
    bool has_any = false;
    for (size_t i = 0; count > 0 && i < G_N_ELEMENTS(hashes); i++) {
        const GArray *found = hashes[i] ? g_hash_table_lookup(summaries->by_hash, hashes[i]) : NULL;
        for (guint j = 0; found && j < found->len; j++) {
            const RivalScore *score = &g_array_index(found, RivalScore, j);
            if (!scores[score->rival] || is_preferred(score, scores[score->rival], mine))
                scores[score->rival] = score;
            has_any = true;
        }
    }
    return has_any;
}

int rival_score_lead(const RivalScore *theirs, const ChartSummary *mine) {
    if (!mine)
        return 1;
    // A CN counts twice, so scores in two long-note modes compare by their rates.
    bool are_rates = theirs->max_ex_score > 0 && mine->max_ex_score > 0;
    int64_t their_score = (int64_t)MAX(theirs->ex_score, 0) * (are_rates ? mine->max_ex_score : 1);
    int64_t my_score = (int64_t)MAX(mine->ex_score, 0) * (are_rates ? theirs->max_ex_score : 1);
    if (their_score != my_score)
        return their_score > my_score ? 1 : -1;
    return theirs->lamp_rank - mine->lamp_rank;
}

int rival_score_order(const RivalScore *one, const RivalScore *other) {
    return rival_score_lead(one, &(ChartSummary){.lamp_rank = other->lamp_rank,
                                                 .ex_score = other->ex_score,
                                                 .max_ex_score = other->max_ex_score});
}

const RivalScore *chart_rivals_pick(const ChartRivals *rivals, int chosen) {
    if (chosen >= 0)
        return rivals->scores[chosen];
    const RivalScore *just_ahead = NULL, *best = NULL;
    for (int i = 0; i < rivals->count; i++) {
        const RivalScore *score = rivals->scores[i];
        if (!score)
            continue;
        if (!best || rival_score_order(score, best) > 0)
            best = score;
        if (rival_score_lead(score, rivals->mine) > 0 &&
            (!just_ahead || rival_score_order(score, just_ahead) < 0))
            just_ahead = score;
    }
    return just_ahead ? just_ahead : best;
}
