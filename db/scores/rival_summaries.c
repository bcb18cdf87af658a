#include "db/scores/rival_summaries.h"

#include "base/hash.h"
#include "db/scores/internal.h"

struct RivalSummaries {
    int64_t stamp;
    GStringChunk *strings;
    GPtrArray *names, *grades;
    GHashTable *by_hash; // a GArray of RivalScores for each SHA-256, or MD5 where that is all
    GHashTable *sha256s; // by MD5
};

static void summaries_clear(void *data) {
    RivalSummaries *summaries = data;
    g_hash_table_unref(summaries->by_hash);
    g_hash_table_unref(summaries->sha256s);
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

// ---- Loading ----

typedef struct {
    RivalSummaries *summaries;
    Database *db;
    int64_t ids[LIMIT_RIVALS]; // of each of the summaries' names
} Loading;

static void read_names(Loading *loading) {
    GPtrArray *names = loading->summaries->names;
    g_autoptr(Query) row = database_query(
        loading->db, "SELECT id, name FROM rival WHERE NOT is_removed ORDER BY name", NULL);
    while (query_next(row) && names->len < LIMIT_RIVALS) {
        loading->ids[names->len] = query_int(row, 0);
        g_ptr_array_add(names, g_strdup(query_text(row, 1)));
    }
}

static int number_of(const Loading *loading, int64_t id) {
    for (guint i = 0; i < loading->summaries->names->len; i++)
        if (loading->ids[i] == id)
            return (int)i;
    return -1;
}

// `likely`, which may be NULL, spares the look-up.
static const char *keep_word(RivalSummaries *summaries, const char *word, const char *likely) {
    return g_strcmp0(word, likely) == 0 ? likely
                                        : g_string_chunk_insert_const(summaries->strings, word);
}

static int count_of(const Query *row, int column) {
    return query_is_null(row, column) ? SCORE_NONE : (int)query_int(row, column);
}

static bool is_same_best(const RivalScore *one, const RivalScore *other) {
    return one->rival == other->rival && g_strcmp0(one->rules, other->rules) == 0 &&
           g_strcmp0(one->ln, other->ln) == 0;
}

// A best that came from several programs has a row from each.
static void add_or_better(GArray *scores, const RivalScore *score) {
    RivalScore *last = scores->len ? &g_array_index(scores, RivalScore, scores->len - 1) : NULL;
    if (!last || !is_same_best(last, score)) {
        g_array_append_vals(scores, score, 1);
        return;
    }
    last->lamp_rank = MAX(last->lamp_rank, score->lamp_rank);
    last->ex_score = MAX(last->ex_score, score->ex_score);
    last->max_ex_score = MAX(last->max_ex_score, score->max_ex_score);
    last->max_combo = MAX(last->max_combo, score->max_combo);
    if (last->bp == SCORE_NONE || (score->bp != SCORE_NONE && score->bp < last->bp))
        last->bp = score->bp;
}

// The table in the order that it is stored in. The view `rival_scores` takes several times as long.
#define BESTS(condition)                                                                      \
    "SELECT hash, md5, rival_id, rules, ln, lamp_rank, ex_score, max_ex_score, bp, max_combo" \
    " FROM rival_best WHERE " condition " ORDER BY hash, rival_id, rules, ln"

static void read_bests(Loading *loading, const char *sql, const DbValue *values) {
    RivalSummaries *summaries = loading->summaries;
    char *hash = NULL;
    GArray *scores = NULL;
    bool has_md5 = false;
    RivalScore score = {0};
    g_autoptr(Query) row = database_query(loading->db, sql, values);
    while (query_next(row)) {
        if (!scores || g_strcmp0(query_text(row, 0), hash) != 0) {
            hash = g_string_chunk_insert(summaries->strings, query_text(row, 0));
            scores = g_array_new(FALSE, FALSE, sizeof(RivalScore));
            g_hash_table_insert(summaries->by_hash, hash, scores);
            has_md5 = strlen(hash) < SHA256_HEX_SIZE - 1;
        }
        if (!has_md5 && !query_is_null(row, 1)) {
            g_hash_table_insert(summaries->sha256s,
                                g_string_chunk_insert(summaries->strings, query_text(row, 1)),
                                hash);
            has_md5 = true;
        }
        int64_t lamp_rank = query_int(row, 5);
        score = (RivalScore){
            .rival = number_of(loading, query_int(row, 2)),
            .rules = keep_word(summaries, query_text(row, 3), score.rules),
            .ln = keep_word(summaries, query_text(row, 4), score.ln),
            .lamp_rank = lamp_name_of_rank(lamp_rank) ? (int)lamp_rank : 0,
            .ex_score = count_of(row, 6),
            .max_ex_score = count_of(row, 7),
            .bp = count_of(row, 8),
            .max_combo = count_of(row, 9),
        };
        if (score.rival >= 0)
            add_or_better(scores, &score);
    }
}

static const int *keep_grades(RivalSummaries *summaries, const Query *row, int first_column) {
    int *grades = g_new(int, RIVAL_SCORE_GRADES);
    for (int i = 0; i < RIVAL_SCORE_GRADES; i++)
        grades[i] = (int)query_int(row, first_column + i);
    g_ptr_array_add(summaries->grades, grades);
    return grades;
}

// SQLite takes a condition into the view only if it is a plain one on `hash`.
static void read_verdicts(Loading *loading, const char *sha256) {
    GArray *scores = g_hash_table_lookup(loading->summaries->by_hash, sha256);
    g_autoptr(Query) row = database_query(
        loading->db,
        "SELECT play.rival_id, score.rules, score.ln, verified,"
        " (play.rules, play.ln, play.ex_score) = (score.rules, score.ln, score.ex_score),"
        " pgreat, great, good, bad, poor, empty_poor FROM rival_scores AS score"
        " JOIN rival ON name = score.rival JOIN rival_play AS play ON play.rival_id = rival.id"
        " WHERE hash = ?1 AND play.sha256 = ?1 AND verdict >= 2",
        DB_VALUES(db_text(sha256)));
    while (scores && query_next(row)) {
        RivalScore played = {number_of(loading, query_int(row, 0)), .rules = query_text(row, 1),
                             .ln = query_text(row, 2)};
        for (guint i = 0; i < scores->len; i++) {
            RivalScore *score = &g_array_index(scores, RivalScore, i);
            if (!is_same_best(score, &played))
                continue;
            score->has_replay = true;
            score->is_verified = query_int(row, 3) != 0;
            if (!score->grades && query_int(row, 4))
                score->grades = keep_grades(loading->summaries, row, 5);
        }
    }
}

#define REPLAYED_CHARTS(condition) \
    "SELECT DISTINCT sha256 FROM rival_play WHERE verdict >= 2 AND " condition

// `hashes` are one chart's, or NULL for all charts.
static RivalSummaries *load(Database *db, const DbValue *hashes, GError **error) {
    g_autoptr(RivalSummaries) summaries = g_atomic_rc_box_new(RivalSummaries);
    database_script(db, "BEGIN"); // the names and the scores of one moment
    *summaries = (RivalSummaries){
        .stamp = stamp_of(db),
        .strings = g_string_chunk_new(1 << 16),
        .names = g_ptr_array_new_with_free_func(g_free),
        .grades = g_ptr_array_new_with_free_func(g_free),
        .by_hash =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref),
        .sha256s = g_hash_table_new(g_str_hash, g_str_equal),
    };
    Loading loading = {summaries, .db = db};
    read_names(&loading);
    read_bests(&loading, hashes ? BESTS("hash IN (?1, ?2)") : BESTS("true"), hashes);
    g_autoptr(Query) replayed = database_query(
        db, hashes ? REPLAYED_CHARTS("sha256 IN (?1, ?2)") : REPLAYED_CHARTS("true"), hashes);
    while (query_next(replayed))
        read_verdicts(&loading, query_text(replayed, 0));
    return database_commit(db, error) ? g_steal_pointer(&summaries) : NULL;
}

RivalSummaries *scores_load_rival_summaries(ScoreDb *scores, RivalSummaries *known,
                                            GError **error) {
    if (known && known->stamp == stamp_of(scores->db) && !database_failed(scores->db))
        return rival_summaries_ref(known);
    return load(scores->db, NULL, error);
}

RivalSummaries *scores_load_chart_rivals(ScoreDb *scores, const char *sha256, const char *md5,
                                         GError **error) {
    return load(scores->db, DB_VALUES(db_text(sha256), db_text(md5)), error);
}

// ---- Asking ----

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
    // Anybody can write any MD5 beside a score, so it never overrules the SHA-256.
    if (count > 0 && md5 && !(sha256 && *sha256))
        sha256 = g_hash_table_lookup(summaries->sha256s, md5);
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
