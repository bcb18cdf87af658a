// Reads the databases of Lunatic Rave 2 and beatoraja. Their columns vary by version, so each is
// found by name, and one that is absent or holds nonsense counts as unknown. Their tables `player`
// hold password hashes, and are never read.
#include "base/error.h"
#include "base/hash.h"
#include "base/keys.h"
#include "base/text.h"
#include "db/scores/corrections.h"
#include "db/scores/internal.h"
#include "db/scores/salvage.h"

#include <inttypes.h>
#include <math.h>

enum { HIGHEST_COUNT = 100000000 };       // beatoraja's "no BP yet", 2^31 - 1, is above it
#define LATEST_DATE INT64_C(253402300799) // the end of the year 9999

// One table on its way in.
typedef struct {
    Database *db; // ours
    Query *row;
    GHashTable *columns; // lower-case name -> its index + 1
    GStringChunk *texts; // of this row
    const char *rules;   // as the player gave them, or NULL
    int64_t id;          // in the list of imports
    bool lacks_history;  // see is_lr2_assist()
    ImportCounts counts;
} Import;

static DbValue cell(const Import *import, const char *column) {
    int place = GPOINTER_TO_INT(g_hash_table_lookup(import->columns, column));
    return place ? query_value(import->row, place - 1) : db_null();
}

static int count_in(const Import *import, const char *column) {
    DbValue value = cell(import, column);
    bool sane = value.type == DB_INT && value.integer >= 0 && value.integer <= HIGHEST_COUNT;
    return sane ? (int)value.integer : SCORE_NONE;
}

static int tally(const Import *import, const char *column) {
    int count = count_in(import, column);
    return count == SCORE_NONE ? 0 : count;
}

static int64_t date_of(const Import *import) {
    DbValue date = cell(import, "date");
    return date.type == DB_INT && date.integer > 0 && date.integer <= LATEST_DATE ? date.integer
                                                                                  : 0;
}

static const char *keep(const Import *import, char *text) {
    const char *kept = text ? g_string_chunk_insert(import->texts, text) : NULL;
    g_free(text);
    return kept;
}

static const char *text_in(const Import *import, const char *column) {
    DbValue value = cell(import, column);
    if (value.type != DB_TEXT || !*value.text)
        return NULL;
    return keep(import, text_decode(value.text, strlen(value.text), NULL, NULL));
}

// NULL unless it is one hash: a course is stored under its charts' hashes joined.
static const char *hash_in(const Import *import, const char *column, size_t size_with_nul) {
    DbValue value = cell(import, column);
    if (value.type != DB_TEXT || strlen(value.text) + 1 != size_with_nul ||
        value.text[strspn(value.text, "0123456789abcdefABCDEF")] != '\0')
        return NULL;
    return keep(import, g_ascii_strdown(value.text, -1));
}

#define NAME_OF(names, number) ((size_t)(number) < G_N_ELEMENTS(names) ? (names)[number] : NULL)

static const char *const LR2_LAMPS[] = {NULL, "failed", "easy", "normal", "hard", "full_combo"};
static const char *const BEATORAJA_LAMPS[] = {
    NULL,   "failed", "assist",     "assist",  "easy", "normal",
    "hard", "exhard", "full_combo", "perfect", "max",
};
static const char *const BEATORAJA_LN_MODES[] = {"ln", "cn", "hcn"};
static const char *const BEATORAJA_LANES[] = {
    "normal", "mirror",   "random",      "r-random",       "s-random",
    "spiral", "h-random", "all-scratch", "random-scratch", "s-random-scratch",
};

// A score's identity is what it says, so the same score from a copied file is not added again.
G_GNUC_PRINTF(2, 3) static const char *uid_of(const Import *import, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *content = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char uid[MD5_HEX_SIZE];
    hash_md5(content, strlen(content), uid);
    return g_string_chunk_insert(import->texts, uid);
}

static bool correct_rules(Import *import, const RecordTable *table, const char *uid,
                          const char *rules) {
    g_autofree char *sql = g_strdup_printf(
        "UPDATE %s SET rules = ?2 WHERE uid = ?1 AND rules != ?2 RETURNING chart_id", table->name);
    int64_t chart_id = database_number(import->db, sql, DB_VALUES(db_text(uid), db_text(rules)));
    if (chart_id)
        bests_rebuild(import->db, chart_id);
    return chart_id != 0;
}

// `is_corrected` says that the stored record has just been put right.
static void add(Import *import, const RecordTable *table, const void *record, const char *uid,
                const char *rules, bool is_corrected) {
    if (database_number(import->db, "SELECT singly FROM forgotten WHERE uid = ?1",
                        DB_VALUES(db_text(uid)))) {
        import->counts.known++;
        return;
    }
    if (record_insert(import->db, table, record, false) ||
        (import->rules && correct_rules(import, table, uid, rules)) || is_corrected)
        import->counts.imported++;
    else
        import->counts.known++;
    imports_claim(import->db, import->id, uid);
}

// Gives the best its uid. False, and counted, if it is none.
static bool identify_best(Import *import, ImportedRecord *best) {
    const char *hash = best->chart.sha256 ? best->chart.sha256 : best->chart.md5;
    // A chart played only inside courses has a score and no lamp.
    bool played = best->lamp || (best->ex_score > 0 && best->play_count != 0);
    if (!hash || !best->ln || !played) {
        import->counts.unusable++;
        return false;
    }
    best->chart.level = SCORE_NONE;
    best->uid =
        uid_of(import, "%s %d %s %s %s %d %d %d %d %" PRId64, best->origin, best->is_log_entry,
               hash, best->ln, best->lamp ? best->lamp : "-", best->ex_score, best->bp,
               best->max_combo, best->play_count, best->played_at);
    return true;
}

static void add_best(Import *import, ImportedRecord best) {
    if (identify_best(import, &best))
        add(import, &IMPORTED_TABLE, &best, best.uid, best.rules, false);
}

static int max_ex_score_in(const Import *import, const char *notes_column) {
    int notes = tally(import, notes_column);
    return notes > 0 ? 2 * notes : SCORE_NONE;
}

// LR2 gives an assisted clear the easy lamp, but notes each gauge that was cleared unaided. A
// file with normal clears and no note at all was written by another program, and cannot tell.
static bool is_lr2_assist(const Import *import, const ImportedRecord *best) {
    enum { CLEARED_ON_EASY = 0x8 };
    DbValue history = cell(import, "op_history");
    return g_strcmp0(best->lamp, "easy") == 0 && history.type == DB_INT && !import->lacks_history &&
           !(history.integer & CLEARED_ON_EASY);
}

// Those notes only grow, so the easy lamp of this score and of its earlier states was an assist
// too. What came from another player's file stays.
static bool correct_to_assist(Import *import, const ImportedRecord *best) {
    g_autoptr(Query) changed = database_query(
        import->db,
        "UPDATE imported_score SET lamp = 'assist' WHERE lamp = 'easy' AND origin = 'lr2'"
        " AND chart_id IN (SELECT id FROM chart WHERE md5 = ?1) AND (uid = ?2 OR"
        "  (ifnull(ex_score, 0) <= ?3 AND play_count <= ?4 AND NOT EXISTS"
        "   (SELECT 1 FROM import_record AS claim JOIN import ON import.id = import_id"
        "    WHERE claim.uid = imported_score.uid AND import.origin = 'lr2' AND import_id != ?5)))"
        " RETURNING chart_id",
        DB_VALUES(db_text(best->chart.md5), db_text(best->uid), db_int(best->ex_score),
                  db_int(best->play_count), db_int(import->id)));
    bool is_corrected = false;
    for (; query_next(changed); is_corrected = true)
        bests_rebuild(import->db, query_int(changed, 0));
    return is_corrected;
}

static void add_lr2_best(Import *import) {
    ImportedRecord best = {
        .chart.md5 = hash_in(import, "hash", MD5_HEX_SIZE),
        .origin = "lr2",
        .rules = "lr2",
        .ln = "ln",
        .lamp = NAME_OF(LR2_LAMPS, count_in(import, "clear")),
        .ex_score = 2 * tally(import, "perfect") + tally(import, "great"),
        .max_ex_score = max_ex_score_in(import, "totalnotes"),
        .bp = count_in(import, "minbp"),
        .max_combo = count_in(import, "maxcombo"),
        .play_count = count_in(import, "playcount"),
    };
    if (!identify_best(import, &best))
        return;
    bool is_assist = is_lr2_assist(import, &best);
    best.lamp = is_assist ? "assist" : best.lamp; // the uid goes by LR2's own lamp
    add(import, &IMPORTED_TABLE, &best, best.uid, best.rules,
        is_assist && correct_to_assist(import, &best));
}

static int early_and_late(const Import *import, const char *early, const char *late) {
    return tally(import, early) + tally(import, late);
}

// What beatoraja's three tables have in common.
static ImportedRecord beatoraja_row(const Import *import) {
    bool from_lr2 = g_strcmp0(text_in(import, "scorehash"), "LR2") == 0;
    const char *rules = import->rules ? import->rules : "beatoraja";
    return (ImportedRecord){
        .played_at = date_of(import),
        .chart = {.sha256 = hash_in(import, "sha256", SHA256_HEX_SIZE), .level = SCORE_NONE},
        .origin = from_lr2 ? "lr2" : "beatoraja",
        .rules = from_lr2 ? "lr2" : rules,
        .ln = NAME_OF(BEATORAJA_LN_MODES, tally(import, "mode")),
        .lamp = NAME_OF(BEATORAJA_LAMPS, count_in(import, "clear")),
        .ex_score = 2 * early_and_late(import, "epg", "lpg") + early_and_late(import, "egr", "lgr"),
        .max_ex_score = max_ex_score_in(import, "notes"),
        .bp = count_in(import, "minbp"),
        .max_combo = count_in(import, "combo"),
        .play_count = count_in(import, "playcount"),
    };
}

static void add_beatoraja_best(Import *import) {
    add_best(import, beatoraja_row(import));
}

static void add_beatoraja_log_entry(Import *import) {
    ImportedRecord entry = beatoraja_row(import);
    entry.is_log_entry = true;
    entry.ex_score = count_in(import, "score");
    add_best(import, entry);
}

static void add_beatoraja_play(Import *import) {
    enum { OPTIONS_PER_SIDE = 10 };
    ImportedRecord row = beatoraja_row(import);
    if (!row.chart.sha256 || !row.ln || !row.played_at || row.max_ex_score == SCORE_NONE) {
        import->counts.unusable++;
        return;
    }
    PlayRecord play = {
        .uid = uid_of(import, "play %s %s %d %" PRId64, row.chart.sha256, row.ln, row.ex_score,
                      row.played_at),
        .played_at = row.played_at,
        .source = SCORE_SOURCE_BEATORAJA,
        .chart = row.chart,
        .rules = row.rules,
        .rules_version = SCORE_NONE,
        .ln = row.ln,
        .lanes = BEATORAJA_LANES[tally(import, "option") % OPTIONS_PER_SIDE],
        .assisted = g_strcmp0(row.lamp, "assist") == 0,
        .offset_ms = NAN,
        .lamp = row.lamp,
        .ex_score = row.ex_score,
        .max_ex_score = row.max_ex_score,
        .pgreat = early_and_late(import, "epg", "lpg"),
        .great = early_and_late(import, "egr", "lgr"),
        .good = early_and_late(import, "egd", "lgd"),
        .bad = early_and_late(import, "ebd", "lbd"),
        .poor = early_and_late(import, "epr", "lpr"),
        .empty_poor = early_and_late(import, "ems", "lms"),
        .bp = row.bp,
        .max_combo = row.max_combo,
        .fast = tally(import, "egr") + tally(import, "egd") + tally(import, "ebd"),
        .slow = tally(import, "lgr") + tally(import, "lgd") + tally(import, "lbd"),
        .mean_error_ms = NAN,
        .gauge = NAN,
    };
    play.finished =
        play.pgreat + play.great + play.good + play.bad + play.poor >= play.max_ex_score / 2;
    add(import, &PLAY_TABLE, &play, play.uid, play.rules, false);
}

// beatoraja's list notes which kinds of long note a chart has.
static const char *fixed_ln_in(const Import *import) {
    enum { LEFT_TO_PLAYER = 1, HAS_CN = 16, HAS_HCN = 32 };
    int features = tally(import, "feature");
    if (features & LEFT_TO_PLAYER)
        return NULL;
    return features & HAS_HCN ? "hcn" : features & HAS_CN ? "cn" : NULL;
}

static const char *mode_in(Import *import) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        if (mode_info(mode)->foreign_number == tally(import, "mode"))
            return mode_name(mode);
    return NULL;
}

// Both programs split "Title [ANOTHER]" in two.
static void name_chart(Import *import) {
    const char *title = text_in(import, "title");
    const char *subtitle = text_in(import, "subtitle");
    const char *md5 = hash_in(import, "md5", MD5_HEX_SIZE);
    ChartRecord chart = {
        .sha256 = hash_in(import, "sha256", SHA256_HEX_SIZE),
        .md5 = md5 ? md5 : hash_in(import, "hash", MD5_HEX_SIZE),
        .title = title && subtitle ? keep(import, g_strjoin(" ", title, subtitle, NULL)) : title,
        .artist = text_in(import, "artist"),
        .mode = mode_in(import),
        .level = count_in(import, "level"),
        .fixed_ln = fixed_ln_in(import),
    };
    if (charts_has_gaps(import->db, &chart))
        charts_intern(import->db, &chart, false);
}

typedef struct {
    const char *name;
    const char *telling_column;
    ScoreFileKind kind;
    void (*take_row)(Import *import);
} ForeignTable;

static const ForeignTable TABLES[] = {
    {"score", "hash", SCORE_FILE_LR2, add_lr2_best},
    {"score", "sha256", SCORE_FILE_BEATORAJA, add_beatoraja_best},
    {"scorelog", "sha256", SCORE_FILE_BEATORAJA, add_beatoraja_log_entry},
    {"scoredatalog", "sha256", SCORE_FILE_BEATORAJA, add_beatoraja_play},
    {"song", "hash", SCORE_FILE_SONGS, name_chart},
    {"song", "sha256", SCORE_FILE_SONGS, name_chart},
};

static bool has_table(Database *file, const ForeignTable *table) {
    return database_number(
        file,
        "SELECT 1 FROM sqlite_master AS entry, pragma_table_info(entry.name) AS c"
        " WHERE entry.type = 'table' AND lower(entry.name) = ?1"
        " AND lower(c.name) = ?2",
        DB_VALUES(db_text(table->name), db_text(table->telling_column)));
}

ScoreFileKind foreign_kind(Database *file) {
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++)
        if (has_table(file, &TABLES[i]))
            return TABLES[i].kind;
    return SCORE_FILE_OTHER;
}

bool score_file_kind(const char *path, ScoreFileKind *kind, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return error_set(error, ERROR_NOT_FOUND, "no such file or folder");
    g_autoptr(Database) file = database_open(path, DATABASE_FOREIGN, SCORES_OPEN_WAIT_MS, error);
    if (!file)
        return false;
    *kind = schema_is_share(file)      ? SCORE_FILE_SHARE
            : salvage_recognises(file) ? SCORE_FILE_BEATFALL
                                       : foreign_kind(file);
    return database_check(file, error);
}

static void import_table(Import *import, Database *file, const ForeignTable *table) {
    g_autofree char *sql = g_strconcat("SELECT * FROM ", table->name, NULL);
    g_autoptr(Query) row = database_query(file, sql, NULL);
    g_autoptr(GHashTable) columns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    for (int i = 0; i < query_column_count(row); i++)
        g_hash_table_insert(columns, g_ascii_strdown(query_column_name(row, i), -1),
                            GINT_TO_POINTER(i + 1));
    if (table->kind != SCORE_FILE_SONGS)
        import->id = imports_enter(import->db, database_path(file), table->kind);
    import->lacks_history =
        table->kind == SCORE_FILE_LR2 && g_hash_table_contains(columns, "op_history") &&
        g_hash_table_contains(columns, "clear") &&
        database_number(file, "SELECT max(clear) > 2 AND total(op_history != 0) = 0 FROM score",
                        NULL);
    import->row = row;
    import->columns = columns;
    import->texts = texts;
    while (!database_failed(import->db) && query_next(row)) {
        table->take_row(import);
        g_string_chunk_clear(texts);
    }
}

static bool import_our_own(Database *db, const char *path, ImportCounts *counts, GError **error) {
    imports_claim_new_records(db, imports_enter(db, path, SCORE_FILE_BEATFALL));
    bool done = database_check(db, error) && merge_file(db, path, counts, error);
    imports_stop_claiming(db);
    database_begin(db);
    corrections_apply(db);
    return database_commit(db, done ? error : NULL) && done;
}

void foreign_import(Database *db, Database *file, const char *rules, ImportCounts *counts) {
    Import import = {.db = db, .rules = rules, .counts = *counts};
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++)
        if (has_table(file, &TABLES[i]))
            import_table(&import, file, &TABLES[i]);
    corrections_apply(db);
    *counts = import.counts;
}

bool scores_import_file(ScoreDb *scores, const char *path, const char *rules, ImportCounts *counts,
                        GError **error) {
    g_autoptr(Database) file = database_open(path, DATABASE_FOREIGN, SCORES_OPEN_WAIT_MS, error);
    if (!file)
        return false;
    if (schema_is_share(file))
        return error_set(error, ERROR_BAD_INPUT,
                         "these scores were shared for rivals, and cannot become your own; add "
                         "them with `beatfall rival add`");
    if (!scores_look_sound(scores->db, error)) {
        g_prefix_error(error, "%s: ", database_path(scores->db));
        return false;
    }
    if (salvage_recognises(file))
        return import_our_own(scores->db, path, counts, error);

    ImportCounts after = *counts;
    database_begin(scores->db);
    foreign_import(scores->db, file, rules, &after);
    if (!database_commit(scores->db, error)) {
        g_prefix_error(error, "%s: ", database_path(scores->db));
        return false;
    }
    *counts = after;
    return database_check(file, error); // the rows before a damaged page are kept
}
