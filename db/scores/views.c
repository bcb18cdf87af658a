#include "db/scores/views.h"

#include "db/scores/internal.h"

#include <math.h>

// What a filter can ask of a view or table.
typedef struct {
    const char *name;
    const char *time_column;
    const char *tie_break;
    const char *title_column;
    bool has_chart; // sha256, md5 and mode
    bool has_rules;
    const char *replay_condition;
    const char *touched_condition;
} Source;

#define FULL_TITLE "title || ifnull(' ' || subtitle, '')"

static const Source VIEWS[] = {
    [VIEW_PLAY_HISTORY] = {.name = "play_history",
                           .time_column = "played_at",
                           .tie_break = "record.id DESC",
                           .title_column = FULL_TITLE,
                           .has_chart = true,
                           .has_rules = true,
                           .replay_condition = "source != 'beatoraja'",
                           .touched_condition = "NOT " PLAY_IS_UNTOUCHED},
    [VIEW_BEST_SCORES] = {.name = "best_scores",
                          .time_column = "last_played_at",
                          .tie_break = "title, rules, ln",
                          .title_column = FULL_TITLE,
                          .has_chart = true,
                          .has_rules = true,
                          .replay_condition = "plays > 0"},
    [VIEW_STAGE_HISTORY] = {.name = "stage_history",
                            .time_column = "played_at",
                            .tie_break = "record.id DESC",
                            .title_column = FULL_TITLE,
                            .has_chart = true},
    [VIEW_COURSE_HISTORY] = {.name = "course_history",
                             .time_column = "played_at",
                             .tie_break = "record.id DESC",
                             .title_column = "name",
                             .has_rules = true},
    [VIEW_TOUR_HISTORY] = {.name = "tour_history",
                           .time_column = "played_at",
                           .tie_break = "record.id DESC",
                           .title_column = "name"},
};

#define FILTER_VALUES(filter)                                                              \
    DB_VALUES(db_text((filter)->sha256), db_text((filter)->md5), db_text((filter)->title), \
              db_text((filter)->since), db_text((filter)->until), db_text((filter)->lamp), \
              db_text((filter)->rules), db_text((filter)->mode),                           \
              db_int((filter)->limited ? (filter)->limit : -1))

// Only the conditions in use are spelt out, so that SQLite can pick the index that suits them.
static char *filter_clause(const Source *source, const ScoreFilter *filter) {
    bool one_chart = filter->sha256 || filter->md5;
    GString *sql = g_string_new("WHERE true");
    if (((one_chart || filter->mode) && !source->has_chart) ||
        (filter->rules && !source->has_rules))
        return g_string_free(g_string_append(sql, " AND false"), FALSE);

    if (one_chart)
        g_string_append(sql,
                        " AND (sha256 = ?1 OR (md5 = ?2 AND (+sha256 IS NULL OR ?1 IS NULL)))");
    if (filter->title)
        g_string_append_printf(sql, " AND instr(folded(%s), folded(?3))", source->title_column);
    if (filter->since)
        g_string_append_printf(sql, " AND %s >= ?4", source->time_column);
    if (filter->until) // 'U' sorts after the 'T' that follows a date
        g_string_append_printf(sql, " AND %s < ?5 || 'U'", source->time_column);
    if (filter->lamp)
        g_string_append(sql, " AND lamp = ?6");
    if (filter->rules)
        g_string_append(sql, " AND rules = ?7");
    if (filter->mode)
        g_string_append(sql, " AND mode = ?8");
    if (filter->with_replay && source->replay_condition)
        g_string_append_printf(sql, " AND %s", source->replay_condition);
    if (filter->touched && source->touched_condition)
        g_string_append_printf(sql, " AND %s", source->touched_condition);
    // The + keeps SQLite from walking all plays by time to find those of one chart.
    g_string_append_printf(sql, " ORDER BY %s%s DESC, %s LIMIT ?9", one_chart ? "+" : "",
                           source->time_column, source->tie_break);
    return g_string_free(sql, FALSE);
}

static json_t *json_of_text(const char *text) {
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    return json_string_nocheck(mended ? mended : text);
}

static json_t *json_of_cell(DbValue cell) {
    switch (cell.type) {
    case DB_INT:
        return json_integer(cell.integer);
    case DB_REAL:
        return isfinite(cell.real) ? json_real(cell.real) : json_null();
    case DB_TEXT:
        return json_of_text(cell.text);
    case DB_BLOB: {
        g_autoptr(GString) hex = g_string_new(NULL);
        for (size_t i = 0; i < cell.size; i++)
            g_string_append_printf(hex, "%02x", ((const guint8 *)cell.blob)[i]);
        return json_string(hex->str);
    }
    default:
        return json_null();
    }
}

static json_t *column_names(const Query *query) {
    json_t *names = json_array();
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int column = 0; column < query_column_count(query); column++) {
        g_autofree char *plain = g_utf8_make_valid(query_column_name(query, column), -1);
        char *name = g_strdup(plain);
        for (int repeat = 2; g_hash_table_contains(taken, name); repeat++) {
            g_free(name);
            name = g_strdup_printf("%s:%d", plain, repeat);
        }
        json_array_append_new(names, json_string(name));
        g_hash_table_add(taken, name);
    }
    return names;
}

// A cell is its type in a byte and then its value, of which a blob's begins with its size.
static void pack_cell(GString *row, DbValue cell) {
    g_string_append_c(row, (char)cell.type);
    if (cell.type == DB_TEXT) {
        g_string_append_len(row, cell.text, (gssize)strlen(cell.text) + 1);
    } else if (cell.type == DB_BLOB) {
        g_string_append_len(row, (const char *)&cell.size, sizeof cell.size);
        g_string_append_len(row, cell.blob, (gssize)cell.size);
    } else if (cell.type != DB_NULL) { // a real lies where the integer does
        g_string_append_len(row, (const char *)&cell.integer, sizeof cell.integer);
    }
}

static DbValue unpack_cell(const char **at) {
    DbValue cell = {.type = (DbType) * (*at)++};
    if (cell.type == DB_TEXT) {
        cell.text = *at;
        *at += strlen(*at) + 1;
    } else if (cell.type == DB_BLOB) {
        memcpy(&cell.size, *at, sizeof cell.size);
        cell.blob = *at + sizeof cell.size;
        *at += sizeof cell.size + cell.size;
    } else if (cell.type != DB_NULL) {
        memcpy(&cell.integer, *at, sizeof cell.integer);
        *at += sizeof cell.integer;
    }
    return cell;
}

static bool read_rows(Database *db, Query *query, ScoreRows *rows, GError **error) {
    *rows = (ScoreRows){.columns = column_names(query), .cells = spool_new()};
    g_autoptr(GString) row = g_string_new(NULL);
    for (; query_next(query); rows->count++) {
        g_string_truncate(row, 0);
        for (int column = 0; column < query_column_count(query); column++)
            pack_cell(row, query_value(query, column));
        spool_add(rows->cells, row->str, row->len);
    }
    return database_check(db, error);
}

json_t *score_rows_get(const ScoreRows *rows, size_t index) {
    const char *at = spool_get(rows->cells, index);
    json_t *row = json_object();
    for (size_t column = 0; column < json_array_size(rows->columns); column++)
        json_object_set_new_nocheck(row, json_string_value(json_array_get(rows->columns, column)),
                                    json_of_cell(unpack_cell(&at)));
    return row;
}

void score_rows_clear(ScoreRows *rows) {
    g_clear_pointer(&rows->columns, json_decref);
    g_clear_pointer(&rows->cells, spool_free);
}

bool scores_view_rows(ScoreDb *scores, ScoreView view, const ScoreFilter *filter, ScoreRows *rows,
                      GError **error) {
    g_autofree char *clause = filter_clause(&VIEWS[view], filter);
    g_autofree char *sql =
        g_strdup_printf("SELECT * FROM %s AS record %s", VIEWS[view].name, clause);
    g_autoptr(Query) query = database_query(scores->db, sql, FILTER_VALUES(filter));
    return read_rows(scores->db, query, rows, error);
}

bool scores_query_rows(ScoreDb *scores, const char *sql, ScoreRows *rows, GError **error) {
    // A connection that cannot write, whatever the query turns out to do.
    g_autoptr(Database) db =
        database_open(database_path(scores->db), DATABASE_READ, SCORES_OPEN_WAIT_MS, error);
    if (!db)
        return false;
    g_autoptr(Query) query = database_query_untrusted(db, sql);
    return read_rows(db, query, rows, error);
}

json_t *scores_stats(ScoreDb *scores, const ScoreFilter *filter, GError **error) {
    g_autofree char *plays = filter_clause(&VIEWS[VIEW_PLAY_HISTORY], filter);
    g_autofree char *runs = filter_clause(&VIEWS[VIEW_STAGE_HISTORY], filter);
    g_autofree char *sql = g_strdup_printf(
        "SELECT count(*) AS plays, count(DISTINCT chart_id) AS charts,"
        "  coalesce(sum(pgreat + great + good + bad + poor), 0) AS notes,"
        "  count(*) FILTER (WHERE lamp != 'failed') AS cleared,"
        "  count(DISTINCT substr(played_at, 1, 10)) AS days,"
        "  total(max(ended_us, 0)) / 3600e6 AS hours,"
        "  100.0 * sum(ex_score * finished) / sum(max_ex_score * finished)"
        "    FILTER (WHERE NOT " PLAY_IS_UNTOUCHED ") AS score_rate,"
        "  sum(mean_error_ms * (pgreat + great + good))"
        "    / sum(pgreat + great + good) FILTER (WHERE mean_error_ms NOT NULL) AS mean_error_ms,"
        "  min(played_at) AS first_played_at, max(played_at) AS last_played_at,"
        "  (SELECT count(*) FROM (SELECT 1 FROM stage_history AS record %s)) AS stage_runs"
        " FROM (SELECT record.* FROM play AS record JOIN chart ON chart.id = chart_id %s)",
        runs, plays);
    g_autoptr(Query) query = database_query(scores->db, sql, FILTER_VALUES(filter));
    g_auto(ScoreRows) rows = {0};
    if (!read_rows(scores->db, query, &rows, error))
        return NULL;
    return score_rows_get(&rows, 0);
}

// A table has the columns that the filter asks of its view.
static RecordList *records_like(ScoreDb *scores, const RecordTable *table, ScoreView view,
                                const ScoreFilter *filter, GError **error) {
    g_autofree char *clause = filter_clause(&VIEWS[view], filter);
    g_autoptr(RecordList) list =
        record_list_select(scores->db, table, clause, FILTER_VALUES(filter));
    return database_check(scores->db, error) ? g_steal_pointer(&list) : NULL;
}

RecordList *scores_plays(ScoreDb *scores, const ScoreFilter *filter, GError **error) {
    return records_like(scores, &PLAY_TABLE, VIEW_PLAY_HISTORY, filter, error);
}

RecordList *scores_runs(ScoreDb *scores, const ScoreFilter *filter, GError **error) {
    return records_like(scores, &RUN_TABLE, VIEW_STAGE_HISTORY, filter, error);
}

RecordList *scores_imports(ScoreDb *scores, const ScoreFilter *filter, GError **error) {
    ScoreFilter all = *filter;
    all.touched = false; // a best has no counts to tell by
    return records_like(scores, &IMPORTED_TABLE, VIEW_PLAY_HISTORY, &all, error);
}

GPtrArray *scores_cleanest_plays(ScoreDb *scores, const ScoreFilter *filter, GError **error) {
    ScoreFilter played = *filter;
    played.with_replay = true;
    g_autofree char *bests = filter_clause(&VIEWS[VIEW_BEST_SCORES], &played);
    g_autofree char *clause =
        g_strdup_printf("WHERE record.id IN (SELECT"
                        "  (SELECT play.id FROM play JOIN chart ON chart.id = chart_id"
                        "   WHERE sha256 = kept.sha256 AND rules = kept.rules AND ln = kept.ln"
                        "    AND NOT assisted AND replay_id NOT NULL AND NOT " PLAY_IS_UNTOUCHED
                        "    AND NOT " PLAY_IS_MISREAD "   ORDER BY bp, play.id DESC LIMIT 1)"
                        " FROM (SELECT * FROM best_scores %s) AS kept)",
                        bests);
    return scores_select(scores, &PLAY_TABLE, clause, FILTER_VALUES(filter), error);
}
