#include "sample_history.h"

#include "db/scores/integrity.h"
#include "db/scores/internal.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

enum { SNAPSHOT_BYTES = 2500, SNAPSHOT_SEEDS = 1000000 };

static GBytes *noise(guint32 seed, size_t size) {
    guint8 *bytes = g_malloc0(size);
    for (size_t i = 0, state = seed; seed && i < size; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        bytes[i] = (guint8)(state >> 56);
    }
    return g_bytes_new_take(bytes, size);
}

static char *chart_hash(int number, GChecksumType type) {
    g_autofree char *name = g_strdup_printf("chart %d", number % HISTORY_CHARTS);
    return g_compute_checksum_for_string(type, name, -1);
}

void history_add(const char *path, int first, int count, size_t replay_bytes) {
    g_autoptr(Database) db = scores_open_prepared(path, 0, NULL);
    database_begin(db);
    for (int number = first; number < first + count; number++) {
        g_autofree char *sha256 = chart_hash(number, G_CHECKSUM_SHA256);
        g_autofree char *md5 = chart_hash(number, G_CHECKSUM_MD5);
        g_autofree char *uid = g_strdup_printf("%032x", (unsigned)number * 2654435761U);
        g_autoptr(GBytes) replay = noise(1 + number, replay_bytes);
        g_autoptr(GBytes) snapshot =
            noise(SNAPSHOT_SEEDS + number % HISTORY_CHARTS, SNAPSHOT_BYTES);
        PlayRecord play = sample_play("easy", number, 1, 1);
        play.uid = uid;
        play.played_at = 1 + number;
        play.max_ex_score = 100000;
        play.chart.sha256 = sha256;
        play.chart.md5 = md5;
        play.replay = replay;
        play.chart_snapshot = snapshot;
        record_insert(db, &PLAY_TABLE, &play, true);
    }
    g_assert_true(database_commit(db, NULL));
}

HistoryCount history_check(const char *path, size_t replay_bytes) {
    g_autoptr(Database) db = database_open(path, DATABASE_READ, 0, NULL);
    integrity_check(db);
    g_autoptr(GPtrArray) plays = record_select(db, &PLAY_TABLE, WITH_BLOBS, "", NULL);
    HistoryCount count = {.plays = (int)plays->len};
    for (guint i = 0; i < plays->len; i++) {
        const PlayRecord *play = plays->pdata[i];
        g_autofree char *sha256 = chart_hash(play->ex_score, G_CHECKSUM_SHA256);
        g_autoptr(GBytes) replay = noise(1 + play->ex_score, replay_bytes);
        g_assert_cmpint(play->played_at, ==, 1 + play->ex_score);
        g_assert_true(!play->replay ||
                      (g_bytes_equal(play->replay, replay) && play->chart_snapshot));
        count.with_replay += play->replay != NULL;
        count.with_chart += g_strcmp0(play->chart.sha256, sha256) == 0;
    }
    g_assert_cmpint(database_number(db, "SELECT sum(plays) FROM best", NULL), ==, count.plays);
    g_assert_true(database_check(db, NULL));
    return count;
}

int64_t history_find_page(const char *path, const char *name, const char *type) {
    g_autoptr(Database) db = database_open(path, DATABASE_READ, 0, NULL);
    int64_t page = database_number(
        db, "SELECT pageno FROM dbstat WHERE name = ?1 AND pagetype = ?2 AND pageno > 1",
        DB_VALUES(db_text(name), db_text(type)));
    g_assert_cmpint(page, >, 0);
    return page;
}

// Its time moves on by `seconds` exactly, whatever the system's clock does.
static void overwrite(const char *path, int64_t offset, size_t size, guint32 seed, int seconds) {
    g_autoptr(GFile) name = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GFileInfo) times = g_file_query_info(
        name, "time::modified,time::modified-usec,time::modified-nsec", 0, NULL, NULL);
    g_autoptr(GBytes) bytes = noise(seed, size);
    FILE *file = g_fopen(path, "r+b");
    g_assert_true(file && fseek(file, (long)offset, SEEK_SET) == 0);
    g_assert_cmpuint(fwrite(g_bytes_get_data(bytes, NULL), 1, size, file), ==, size);
    g_assert_no_errno(fclose(file));
    guint64 before_s = g_file_info_get_attribute_uint64(times, "time::modified");
    g_file_info_set_attribute_uint64(times, "time::modified", before_s + seconds);
    g_assert_true(g_file_set_attributes_from_info(name, times, 0, NULL, NULL));
}

void history_overwrite(const char *path, int64_t offset, size_t size, guint32 seed) {
    overwrite(path, offset, size, seed, 1);
}

void history_damage_page(const char *path, int64_t page, guint32 seed) {
    history_overwrite(path, (page - 1) * HISTORY_PAGE_BYTES, HISTORY_PAGE_BYTES, seed);
}

void history_rot_page(const char *path, int64_t page, guint32 seed) {
    overwrite(path, (page - 1) * HISTORY_PAGE_BYTES, HISTORY_PAGE_BYTES, seed, 0);
}

void history_copy(const char *from, const char *to) {
    g_autoptr(GBytes) bytes = sample_file_bytes(from);
    g_autofree char *folder = g_path_get_dirname(to);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    g_assert_true(g_file_set_contents_full(to, g_bytes_get_data(bytes, NULL),
                                           (gssize)g_bytes_get_size(bytes),
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}
