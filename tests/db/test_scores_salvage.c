// Importing a damaged scores.db takes every record that can be read, and counts the rest.
#include "db/scores/transfer.h"
#include "sample_history.h"

#include <glib/gstdio.h>
#include <unistd.h>

enum { PLAYS = 120, REPLAY_BYTES = 1500 };

static char *make_source(int plays) {
    char *path = support_scratch_path("damaged.db");
    history_add(path, 1, plays, REPLAY_BYTES);
    return path;
}

static ImportCounts salvage(const char *path) {
    ScoreFileKind kind = SCORE_FILE_OTHER;
    g_assert_true(score_file_kind(path, &kind, NULL));
    g_assert_cmpint(kind, ==, SCORE_FILE_BEATFALL);
    g_autoptr(GBytes) before = sample_file_bytes(path);
    g_autoptr(ScoreDb) scores = sample_open();
    ImportCounts counts = {0};
    g_autoptr(GError) error = NULL;
    g_assert_false(scores_import_file(scores, path, NULL, &counts, &error));
    g_assert_error(error, DATABASE_ERROR, DATABASE_ERROR_DAMAGED);
    g_autofree char *said = g_strdup_printf("could not be read: %d", (int)counts.unreadable);
    assert_contains(error->message, said);
    g_autoptr(GBytes) after = sample_file_bytes(path);
    g_assert_true(g_bytes_equal(before, after));
    return counts;
}

static HistoryCount check_own(void) {
    g_autofree char *path = scores_default_path();
    return history_check(path, REPLAY_BYTES);
}

static int64_t cells_on(const char *path, int64_t page) {
    g_autoptr(Database) db = database_open(path, DATABASE_READ, 0, NULL);
    return database_number(db, "SELECT ncell FROM dbstat WHERE pageno = ?1",
                           DB_VALUES(db_int(page)));
}

typedef struct {
    const char *situation;
    const char *name, *type; // of the page; NULL for the first
    bool holds_plays;
    int replays_lost;
} Damage;

static const Damage DAMAGES[] = {
    {"header", .name = NULL},
    {"schema", .name = "sqlite_schema", .type = "leaf"},
    {"inner-page-of-plays", .name = "play", .type = "internal"},
    {"inner-page-of-blobs", .name = "blob", .type = "internal"},
    {"index", .name = "sqlite_autoindex_play_1", .type = "leaf"},
    {"bests", .name = "best", .type = "leaf"},
    {"charts", .name = "chart", .type = "leaf"},
    {"overflow", .name = "blob", .type = "overflow", .replays_lost = 1},
    {"plays", .name = "play", .type = "leaf", .holds_plays = true},
};

static void test_damage(const void *data) {
    const Damage *damage = data;
    g_autofree char *path = make_source(PLAYS);
    int64_t page = damage->name ? history_find_page(path, damage->name, damage->type) : 1;
    int64_t lost = damage->holds_plays ? cells_on(path, page) : 0;
    history_damage_page(path, page, 7);
    ImportCounts counts = salvage(path);
    g_assert_cmpint(counts.imported, ==, PLAYS - lost);
    g_assert_cmpint(counts.unreadable, ==, lost);
    g_assert_cmpint(counts.without_replay, ==, damage->replays_lost);
    HistoryCount found = check_own();
    g_assert_cmpint(found.with_chart, ==, PLAYS - lost);
    g_assert_cmpint(found.with_replay, ==, PLAYS - lost - damage->replays_lost);
}

// SQLite sees nothing wrong with these bytes. A sound copy later gives the replay back.
static void test_one_byte_of_a_replay(void) {
    g_autofree char *path = make_source(PLAYS);
    g_autofree char *sound = support_scratch_path("sound.db");
    history_copy(path, sound);
    int64_t page = history_find_page(path, "blob", "overflow");
    history_overwrite(path, (page - 1) * HISTORY_PAGE_BYTES + 100, 1, 0);
    g_assert_cmpint(salvage(path).without_replay, ==, 1);
    g_assert_cmpint(check_own().with_replay, ==, PLAYS - 1);

    g_autoptr(ScoreDb) scores = sample_open();
    g_assert_true(scores_import_file(scores, sound, NULL, &(ImportCounts){0}, NULL));
    g_assert_cmpint(check_own().with_replay, ==, PLAYS);
}

static void test_chart_lost_without_trace(void) {
    g_autofree char *path = make_source(PLAYS);
    int64_t page = history_find_page(path, "chart", "leaf");
    int64_t orphans = cells_on(path, page) * PLAYS / HISTORY_CHARTS;
    history_damage_page(path, page, 0);
    history_damage_page(path, 1, 0); // and with it the way to the indexes
    g_assert_cmpint(salvage(path).imported, ==, PLAYS);
    HistoryCount found = check_own();
    g_assert_cmpint(found.with_replay, ==, PLAYS);
    g_assert_cmpint(found.with_chart, ==, PLAYS - orphans);
}

static void test_count_without_an_index(void) {
    g_autofree char *path = make_source(PLAYS);
    int64_t page = history_find_page(path, "play", "leaf");
    int64_t lost = cells_on(path, page);
    history_damage_page(path, history_find_page(path, "sqlite_autoindex_play_1", "internal"), 1);
    history_damage_page(path, page, 2);
    g_assert_cmpint(salvage(path).unreadable, ==, lost);
}

static void test_cut_short(void) {
    enum { PAGES_LEFT = 250 };
    g_autofree char *path = make_source(PLAYS);
    g_autoptr(Database) db = database_open(path, DATABASE_READ, 0, NULL);
    int64_t left = database_number(
        db,
        "SELECT sum(ncell) FROM dbstat WHERE name = 'play' AND pagetype = 'leaf' AND pageno <= ?1",
        DB_VALUES(db_int(PAGES_LEFT)));
    g_assert_true(left > 0 && left < PLAYS);
    g_assert_cmpint(truncate(path, PAGES_LEFT * HISTORY_PAGE_BYTES + 100), ==, 0);
    g_assert_cmpint(salvage(path).imported, ==, left);
    g_assert_cmpint(check_own().plays, ==, left);
}

static void test_deleted_rows_stay_so(void) {
    g_autofree char *path = make_source(PLAYS);
    sample_run_sql(path, "PRAGMA secure_delete = OFF; DELETE FROM play WHERE id > 20");
    history_damage_page(path, history_find_page(path, "best", "leaf"), 1);
    ImportCounts counts = salvage(path);
    g_assert_cmpint(counts.imported, ==, 20);
    g_assert_cmpint(counts.unreadable, ==, 0);
}

static void test_first_release(void) {
    g_autofree char *original = support_source_path("tests/promises/scores.db");
    g_autofree char *path = support_scratch_path("damaged.db");
    history_copy(original, path);
    history_damage_page(path, 1, 3);
    ImportCounts counts = salvage(path);
    g_assert_cmpint(counts.imported, >, 0);
    g_assert_cmpint(counts.without_replay, ==, 0);

    g_autoptr(ScoreDb) scores = sample_open();
    ImportCounts again = {0};
    g_assert_true(scores_import_file(scores, original, NULL, &again, NULL));
    g_assert_cmpint(again.imported, ==, 0);
    g_assert_cmpint(again.known, ==, counts.imported);
}

// Whatever bytes are hit, the import ends, and leaves a sound database.
static void test_any_bytes(void) {
    enum { ROUNDS = 30, HITS = 12, FEW_PLAYS = 20 };
    g_autofree char *sound = make_source(FEW_PLAYS);
    g_autofree char *path = support_scratch_path("hit.db");
    g_autofree char *target = support_scratch_path("target.db");
    g_autoptr(GBytes) bytes = sample_file_bytes(sound);
    g_autoptr(GRand) generator = g_rand_new_with_seed(1);
    int64_t taken = 0;
    for (int round = 0; round < ROUNDS; round++) {
        history_copy(sound, path);
        for (int hit = 0; hit < HITS; hit++) {
            int offset = g_rand_int_range(generator, 0, (int)g_bytes_get_size(bytes));
            offset -= hit % 2 ? offset % HISTORY_PAGE_BYTES / 16 * 16 : 0; // a page's own header
            int size = g_rand_int_range(generator, 1, 40);
            history_overwrite(path, offset, (size_t)size, g_rand_int(generator));
        }
        g_remove(target);
        g_autoptr(ScoreDb) scores = scores_open(target, NULL);
        ImportCounts counts = {0};
        g_autoptr(GError) error = NULL;
        if (!scores_import_file(scores, path, NULL, &counts, &error))
            assert_contains(error->message, "could not be read: ");
        g_assert_true(scores_check_integrity(scores, NULL));
        taken += counts.imported;
    }
    g_assert_cmpint(taken, >, ROUNDS * FEW_PLAYS * 3 / 4);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    for (size_t i = 0; i < G_N_ELEMENTS(DAMAGES); i++) {
        g_autofree char *name = g_strconcat("/salvage/page/", DAMAGES[i].situation, NULL);
        g_test_add_data_func(name, &DAMAGES[i], test_damage);
    }
    g_test_add_func("/salvage/one-byte-of-a-replay", test_one_byte_of_a_replay);
    g_test_add_func("/salvage/chart-lost-without-trace", test_chart_lost_without_trace);
    g_test_add_func("/salvage/count-without-an-index", test_count_without_an_index);
    g_test_add_func("/salvage/cut-short", test_cut_short);
    g_test_add_func("/salvage/deleted-rows-stay-so", test_deleted_rows_stay_so);
    g_test_add_func("/salvage/first-release", test_first_release);
    g_test_add_func("/salvage/any-bytes", test_any_bytes);
    return g_test_run();
}
