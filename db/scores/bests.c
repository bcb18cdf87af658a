// Keeps the table `best` in step, one play or import at a time, so that reading a best costs the
// same after 100,000 plays as after one.
#include "db/scores/internal.h"

#define LAMP_RANK "coalesce((SELECT rank FROM lamp WHERE name = lamp), 0)"

// clang-format off
#define KEEP_THE_BETTER                                                                            \
    " ON CONFLICT DO UPDATE SET"                                                                   \
    " lamp_origin = iif(excluded.lamp_rank > lamp_rank"                                            \
    "   OR (excluded.lamp_rank = lamp_rank AND excluded.lamp_origin = 'beatfall'),"                \
    "   excluded.lamp_origin, lamp_origin),"                                                       \
    " replay_play_id = iif(excluded.replay_ex_score > replay_ex_score,"                            \
    "   excluded.replay_play_id, replay_play_id),"                                                 \
    " plays = plays + excluded.plays, "                                                            \
    BETTER("max", "lamp_rank") ", "                                                                \
    BETTER("max", "ex_score") ", "                                                                 \
    BETTER("max", "max_ex_score") ", "                                                             \
    BETTER("min", "bp") ", "                                                                       \
    BETTER("max", "max_combo") ", "                                                                \
    BETTER("max", "last_played_at") ", "                                                           \
    BETTER("max", "replay_ex_score")

// beatoraja's log does not say whether a play that it did not clear was assisted. What such a play
// truly set is in that program's own bests.
#define LAMP_ONLY "assisted OR (source = 'beatoraja' AND ifnull(lamp, 'failed') = 'failed')"

#define ADD_PLAYS(condition)                                                                       \
    "INSERT INTO best SELECT chart_id, rules, ln, " LAMP_RANK ","                                  \
    " iif(source = 'beatoraja', source, 'beatfall'),"                                              \
    " iif(" LAMP_ONLY ", NULL, ex_score), max_ex_score, iif(" LAMP_ONLY ", NULL, bp),"             \
    " iif(" LAMP_ONLY ", NULL, max_combo), 1, played_at,"                                          \
    " iif(assisted OR replay_id IS NULL, 0, id), iif(assisted OR replay_id IS NULL, -1, ex_score)" \
    " FROM play WHERE NOT " PLAY_IS_UNTOUCHED " AND NOT " PLAY_IS_MISREAD \
    " AND " condition KEEP_THE_BETTER

#define ADD_IMPORTS(condition)                                                                     \
    "INSERT INTO best SELECT chart_id, rules, ln, " LAMP_RANK ", origin,"                          \
    " ex_score, max_ex_score, bp, max_combo, 0, played_at, 0, -1"                                  \
    " FROM imported_score WHERE " condition KEEP_THE_BETTER
// clang-format on

void bests_add_play(Database *db, int64_t play_id) {
    database_run(db, ADD_PLAYS("id = ?1"), DB_VALUES(db_int(play_id)));
}

void bests_add_imported(Database *db, int64_t imported_id) {
    database_run(db, ADD_IMPORTS("id = ?1"), DB_VALUES(db_int(imported_id)));
}

void bests_rebuild(Database *db, int64_t chart_id) {
    const DbValue *chart = DB_VALUES(db_int(chart_id));
    database_run(db, "DELETE FROM best WHERE chart_id = ?1", chart);
    database_run(db, ADD_PLAYS("chart_id = ?1"), chart);
    database_run(db, ADD_IMPORTS("chart_id = ?1"), chart);
}

void bests_rebuild_all(Database *db) {
    database_run(db, "DELETE FROM best", NULL);
    database_run(db, ADD_PLAYS("true"), NULL);
    database_run(db, ADD_IMPORTS("true"), NULL);
}

bool scores_chart_bests(ScoreDb *scores, const ChartRecord *chart, const char *rules,
                        const char *ln, ChartBests *bests, GError **error) {
    *bests = (ChartBests){.ex_score = SCORE_NONE,
                          .bp = SCORE_NONE,
                          .max_combo = SCORE_NONE,
                          .replay_ex_score = SCORE_NONE};
    // Two rows match until an import by MD5 has been joined; only one of them can have a replay.
    g_autoptr(Query) query = database_query(
        scores->db,
        "SELECT max(lamp_rank), coalesce(max(ex_score), -1), coalesce(min(bp), -1),"
        "  coalesce(max(max_combo), -1), sum(plays), max(replay_play_id),"
        "  coalesce(max(replay_ex_score), -1)"
        " FROM best WHERE rules = ?3 AND ln = ?4 AND chart_id IN"
        "  (SELECT id FROM chart WHERE sha256 = ?1 OR (md5 = ?2 AND (+sha256 IS NULL OR ?1 IS "
        "NULL)))"
        // Until it has been told of the chart's true mode, the table has the misread plays.
        " AND NOT EXISTS (SELECT 1 FROM chart WHERE chart.id = chart_id AND mode = '7k'"
        "  AND ?5 IN " MODES_ONCE_READ_AS_7K ")",
        DB_VALUES(db_text(chart->sha256), db_text(chart->md5), db_text(rules), db_text(ln),
                  db_text(chart->mode)));
    if (query_next(query))
        *bests = (ChartBests){
            .lamp = lamp_name_of_rank(query_int(query, 0)),
            .ex_score = (int)query_int(query, 1),
            .bp = (int)query_int(query, 2),
            .max_combo = (int)query_int(query, 3),
            .plays = (int)query_int(query, 4),
            .replay_id = query_int(query, 5),
            .replay_ex_score = (int)query_int(query, 6),
        };
    return database_check(scores->db, error);
}

bool scores_stage_bests(ScoreDb *scores, const char *sha256, const char *stage_hash,
                        StageBests *bests, GError **error) {
    *bests = (StageBests){.score = SCORE_NONE, .hits = SCORE_NONE};
    g_autoptr(Query) query = database_query(
        scores->db,
        "SELECT coalesce(max(score) FILTER (WHERE NOT no_fail), -1),"
        "  coalesce(min(hits) FILTER (WHERE cleared), -1), max(cleared AND NOT no_fail), count(*)"
        " FROM stage_history WHERE sha256 = ?1 AND stage_hash = ?2",
        DB_VALUES(db_text(sha256), db_text(stage_hash)));
    if (query_next(query))
        *bests = (StageBests){
            .score = query_int(query, 0),
            .hits = (int)query_int(query, 1),
            .cleared = query_int(query, 2) != 0,
            .runs = (int)query_int(query, 3),
        };
    return database_check(scores->db, error);
}
