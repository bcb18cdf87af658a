#include "db/scores/rivals.h"

#include "base/hash.h"
#include "db/scores/internal.h"

enum { LONGEST_NAME = 32, HIGHEST_COUNT = 100000000 };

char *rival_name_clean(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name ? name : "", -1);
    g_autoptr(GString) line = g_string_new(NULL);
    int length = 0;
    for (const char *at = valid; *at && length < LONGEST_NAME; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_blank = g_unichar_isspace(character);
        if (is_blank ? length == 0 : !g_unichar_isprint(character))
            continue;
        g_string_append_unichar(line, is_blank ? ' ' : character);
        length++;
    }
    return *g_strchomp(line->str) ? g_strdup(line->str) : NULL;
}

// ---- Adding ----

// The id of the rival, who is listed if need be, and counts as changed now.
static int64_t rivals_enter(Database *db, const char *name, const char *address) {
    g_autofree char *clean = rival_name_clean(name);
    if (!clean)
        database_fail(db, DATABASE_ERROR_FAILED, "a rival needs a name");
    const DbValue *values = DB_VALUES(db_text(clean), db_text(address), db_int(g_get_real_time()));
    database_run(db,
                 "INSERT INTO rival (name, address, changed_us, is_removed) VALUES (?1, ?2, ?3, 0)"
                 " ON CONFLICT (name) DO UPDATE SET name = iif(is_removed, ?1, name),"
                 "  address = ifnull(?2, address), changed_us = max(?3, changed_us + 1),"
                 "  is_removed = 0",
                 values);
    return database_number(db, "SELECT id FROM rival WHERE name = ?1", values);
}

static bool is_hash(const char *text, size_t size_with_nul) {
    return text && strlen(text) + 1 == size_with_nul && !text[strspn(text, "0123456789abcdef")];
}

static bool is_one_of(const char *text, const char *const *names) {
    return text && g_strv_contains(names, text);
}

static DbValue count_value(int count) {
    return count >= 0 && count <= HIGHEST_COUNT ? db_int(count) : db_null();
}

#define BETTER(choose, column)                                                                     \
    column " = coalesce(" choose "(" column ", excluded." column "), " column ", excluded." column \
           ")"
// clang-format off
#define KEEP_THE_BETTER                                                                            \
    " ON CONFLICT DO UPDATE SET " BETTER("max", "md5") ", " BETTER("max", "lamp_rank") ", "        \
    BETTER("max", "ex_score") ", " BETTER("max", "max_ex_score") ", " BETTER("min", "bp") ", "     \
    BETTER("max", "max_combo")
// clang-format on

static bool rivals_add_best(Database *db, int64_t rival_id, const char *origin,
                            const RivalBest *best) {
    static const char *const RULES[] = {"lr2", "beatoraja", NULL};
    static const char *const LN_MODES[] = {"ln", "cn", "hcn", NULL};
    const char *md5 = is_hash(best->md5, MD5_HEX_SIZE) ? best->md5 : NULL;
    const char *hash = is_hash(best->sha256, SHA256_HEX_SIZE) ? best->sha256 : md5;
    if (!hash || !is_one_of(best->rules, RULES) || !is_one_of(best->ln, LN_MODES) ||
        (!best->lamp && best->ex_score <= 0))
        return false;
    return database_run(
        db,
        "INSERT INTO rival_best VALUES (?1, ?2, ?3, ?4, ?5, ?6,"
        " ifnull((SELECT rank FROM lamp WHERE name = ?7), 0), ?8, ?9, ?10, ?11)" KEEP_THE_BETTER,
        DB_VALUES(db_text(hash), db_int(rival_id), db_text(best->rules), db_text(best->ln),
                  db_text(origin), db_text(md5), db_text(best->lamp), count_value(best->ex_score),
                  count_value(best->max_ex_score), count_value(best->bp),
                  count_value(best->max_combo)));
}

bool scores_put_rival(ScoreDb *scores, const char *name, const char *address, const char *origin,
                      const RivalBest *bests, size_t count, GError **error) {
    Database *db = scores->db;
    if (!scores_look_sound(db, error))
        return false;
    database_begin(db);
    int64_t id = rivals_enter(db, name, address);
    database_run(db, "DELETE FROM rival_best WHERE rival_id = ?1 AND origin = ?2",
                 DB_VALUES(db_int(id), db_text(origin)));
    for (size_t i = 0; i < count; i++)
        rivals_add_best(db, id, origin, &bests[i]);
    return database_commit(db, error);
}

// ---- Removing ----

bool scores_remove_rival(ScoreDb *scores, const char *name, GError **error) {
    Database *db = scores->db;
    if (!scores_look_sound(db, error))
        return false;
    g_autofree char *clean = rival_name_clean(name);
    database_begin(db);
    int64_t id = database_number(db, "SELECT id FROM rival WHERE name = ?1 AND NOT is_removed",
                                 DB_VALUES(db_text(clean)));
    if (!id)
        database_fail(db, DATABASE_ERROR_FAILED, "there is no rival named '%s'",
                      clean ? clean : "");
    const DbValue *values = DB_VALUES(db_int(id), db_int(g_get_real_time()));
    database_run(db, "DELETE FROM rival_best WHERE rival_id = ?1", values);
    database_run(db,
                 "UPDATE rival SET is_removed = 1, address = NULL,"
                 " changed_us = max(?2, changed_us + 1) WHERE id = ?1",
                 values);
    return database_commit(db, error);
}

// ---- Listing ----

static void rival_free(void *data) {
    Rival *rival = data;
    g_free(rival->name);
    g_free(rival->address);
    g_free(rival);
}

GPtrArray *scores_list_rivals(ScoreDb *scores, GError **error) {
    g_autoptr(GPtrArray) rivals = g_ptr_array_new_with_free_func(rival_free);
    g_autoptr(Query) query = database_query(
        scores->db,
        "SELECT id, name, address, changed_us / 1000000, bests, verified_bests,"
        "  (SELECT count(*) FROM rival_run WHERE rival_id = rival.id),"
        "  (SELECT count(*) FROM rival_run WHERE rival_id = rival.id AND verdict >= 2),"
        "  (SELECT count(*) FROM rival_play WHERE rival_id = rival.id AND verdict = 1)"
        "  + (SELECT count(*) FROM rival_run WHERE rival_id = rival.id AND verdict = 1)"
        " FROM rival LEFT JOIN (SELECT rival AS whose, count(*) AS bests,"
        "  sum(verified) AS verified_bests FROM rival_scores GROUP BY rival) ON whose = name"
        " WHERE NOT is_removed ORDER BY name",
        NULL);
    while (query_next(query)) {
        Rival rival = {
            .id = query_int(query, 0),
            .name = g_strdup(query_text(query, 1)),
            .address = g_strdup(query_text(query, 2)),
            .changed_at = query_int(query, 3),
            .bests = query_int(query, 4),
            .verified_bests = query_int(query, 5),
            .runs = query_int(query, 6),
            .verified_runs = query_int(query, 7),
            .refuted = query_int(query, 8),
        };
        g_ptr_array_add(rivals, g_memdup2(&rival, sizeof rival));
    }
    return database_check(scores->db, error) ? g_steal_pointer(&rivals) : NULL;
}
