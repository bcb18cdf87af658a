#include "library/stage_ratings.h"

#include "base/files.h"
#include "base/job_queue.h"
#include "base/limits.h"
#include "db/scores/stage_summaries.h"

// A key file with a group for the release and, by a chart's SHA-256, its ratings by difficulty.
#define CACHE_NAME "stage-ratings.ini"
#define CACHE_GROUP BEATFALL_VERSION

enum { HIGHEST_RATING = 12 };

struct StageRatings {
    LibraryConfig *config;
    char *cache_path;
    void (*on_change)(void *data);
    void *data;
    atomic_bool is_stopped, has_read;
    atomic_int pending_jobs;

    GMutex lock;
    JobQueue *worker;
    GHashTable *entries;  // none leaves before the end, so jobs may point to them
    GHashTable *measured; // of generated stages, as in the cache; 0 where there is none
};

// A stage that has been asked for.
typedef struct {
    StageRatings *ratings;
    char *path; // NULL for a generated one
    char *chart_path, *sha256;
    int difficulty;

    // Under the lock.
    StageRating known;
    bool is_begun; // and not doubted since
} Entry;

static void entry_free(void *data) {
    Entry *entry = data;
    g_free(entry->path);
    g_free(entry->chart_path);
    g_free(entry->sha256);
    g_free(entry);
}

// ---- With the lock held ----

static Entry *enter(StageRatings *ratings, const char *path, const LibraryChart *chart,
                    int difficulty) {
    g_autofree char *key = g_strdup_printf("%d%s%s", difficulty, chart->sha256, path ? path : "");
    Entry *entry = g_hash_table_lookup(ratings->entries, key);
    if (entry)
        return entry;
    entry = g_new(Entry, 1);
    *entry = (Entry){ratings, g_strdup(path), g_strdup(chart->path), g_strdup(chart->sha256),
                     .difficulty = difficulty};
    g_hash_table_insert(ratings->entries, g_steal_pointer(&key), entry);
    return entry;
}

static void add_job(Entry *entry, JobStep *work) {
    if (entry->ratings->is_stopped)
        return;
    entry->ratings->pending_jobs++;
    job_queue_add(entry->ratings->worker, work, NULL, entry);
}

static int *measured_of(StageRatings *ratings, const char *sha256) {
    int *measured = g_hash_table_lookup(ratings->measured, sha256);
    if (!measured)
        g_hash_table_insert(ratings->measured, g_strdup(sha256),
                            measured = g_new0(int, STAGE_DIFFICULTIES));
    return measured;
}

// ---- The cache, which may be lost at no cost but time ----

static GKeyFile *load_cache(const char *path) {
    size_t size = 0;
    g_autofree char *text = file_read(path, LIMIT_TABLE_BYTES, &size, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    bool is_ours = text && g_key_file_load_from_data(file, text, size, 0, NULL) &&
                   g_key_file_has_group(file, CACHE_GROUP);
    return is_ours ? g_steal_pointer(&file) : g_key_file_new();
}

void stage_ratings_read(StageRatings *ratings) {
    if (atomic_exchange(&ratings->has_read, true))
        return;
    g_autoptr(GKeyFile) file = load_cache(ratings->cache_path);
    g_auto(GStrv) hashes = g_key_file_get_keys(file, CACHE_GROUP, NULL, NULL);
    for (char **hash = hashes; hash && *hash; hash++) {
        gsize count = 0;
        g_autofree int *list = g_key_file_get_integer_list(file, CACHE_GROUP, *hash, &count, NULL);
        G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&ratings->lock);
        for (gsize i = 0; i < MIN(count, STAGE_DIFFICULTIES); i++)
            if (list[i] > 0 && list[i] <= HIGHEST_RATING)
                measured_of(ratings, *hash)[i] = list[i];
    }
}

static void keep_measured(const Entry *entry, int rating) {
    StageRatings *ratings = entry->ratings;
    int list[STAGE_DIFFICULTIES];
    g_mutex_lock(&ratings->lock);
    int *measured = measured_of(ratings, entry->sha256);
    measured[entry->difficulty] = rating;
    memcpy(list, measured, sizeof list);
    g_mutex_unlock(&ratings->lock);

    g_autoptr(GKeyFile) file = load_cache(ratings->cache_path);
    g_key_file_set_integer_list(file, CACHE_GROUP, entry->sha256, list, STAGE_DIFFICULTIES);
    (void)g_key_file_save_to_file(file, ratings->cache_path, NULL);
}

// ---- On the worker ----

static void finish_job(StageRatings *ratings, bool has_learnt) {
    if (has_learnt && ratings->on_change)
        ratings->on_change(ratings->data);
    ratings->pending_jobs--;
}

static void measure(void *data) {
    Entry *entry = data;
    StageRatings *ratings = entry->ratings;
    int rating = ratings->is_stopped
                     ? 0
                     : ratings->config->rate_stage(entry->path, entry->chart_path,
                                                   entry->difficulty, &ratings->is_stopped);
    g_mutex_lock(&ratings->lock);
    entry->known.rating = rating;
    g_mutex_unlock(&ratings->lock);
    if (!entry->path && rating > 0 && !ratings->is_stopped)
        keep_measured(entry, rating);
    finish_job(ratings, rating > 0);
}

// The search goes to the back of the queue, so a folder's lamps all come before its ratings.
static void read_hash(void *data) {
    Entry *entry = data;
    StageRatings *ratings = entry->ratings;
    g_autofree char *hash =
        ratings->is_stopped ? NULL : ratings->config->hash_stage(entry->path, entry->difficulty);
    g_mutex_lock(&ratings->lock);
    bool has_changed = !g_str_equal(hash ? hash : "", entry->known.hash);
    if (has_changed)
        entry->known = (StageRating){0};
    if (has_changed && hash) {
        g_strlcpy(entry->known.hash, hash, sizeof entry->known.hash);
        add_job(entry, measure);
    }
    g_mutex_unlock(&ratings->lock);
    finish_job(ratings, has_changed);
}

// ---- Asking ----

StageRating stage_ratings_of_file(StageRatings *ratings, const LibraryStage *stage,
                                  const LibraryChart *chart, int difficulty) {
    if (!ratings->config->hash_stage || !chart->is_available)
        return (StageRating){0};
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&ratings->lock);
    Entry *entry = enter(ratings, stage->path, chart, difficulty);
    if (!entry->is_begun)
        add_job(entry, read_hash);
    entry->is_begun = true;
    return entry->known;
}

void stage_ratings_doubt(StageRatings *ratings, const char *path) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&ratings->lock);
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, ratings->entries);
    for (Entry *entry = NULL; g_hash_table_iter_next(&entries, NULL, (void **)&entry);)
        if (entry->path && (!path || g_str_equal(path, entry->path)))
            entry->is_begun = false;
}

StageRating stage_ratings_of_chart(StageRatings *ratings, const LibraryChart *chart,
                                   int difficulty) {
    if (!ratings->config->estimate_rating)
        return (StageRating){0};
    g_mutex_lock(&ratings->lock);
    const int *measured = g_hash_table_size(ratings->measured) > 0
                              ? g_hash_table_lookup(ratings->measured, chart->sha256)
                              : NULL;
    int rating = measured ? measured[difficulty] : 0;
    g_mutex_unlock(&ratings->lock);
    if (rating > 0)
        return (StageRating){.rating = rating};
    return (StageRating){ratings->config->estimate_rating(chart, difficulty), .is_estimate = true};
}

void stage_ratings_measure(StageRatings *ratings, const LibraryChart *chart, int difficulty) {
    if (!stage_ratings_are_settled(ratings) || !chart->is_available ||
        !stage_ratings_of_chart(ratings, chart, difficulty).is_estimate)
        return;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&ratings->lock);
    Entry *entry = enter(ratings, NULL, chart, difficulty);
    if (!entry->is_begun)
        add_job(entry, measure);
    entry->is_begun = true;
}

bool stage_ratings_are_settled(const StageRatings *ratings) {
    return ratings->pending_jobs == 0;
}

// ---- Its life ----

StageRatings *stage_ratings_new(const LibraryConfig *config, void (*on_change)(void *data),
                                void *data) {
    g_autofree char *cache_folder = g_path_get_dirname(config->database);
    StageRatings *ratings = g_new0(StageRatings, 1);
    ratings->config = library_config_copy(config);
    ratings->cache_path = g_build_filename(cache_folder, CACHE_NAME, NULL);
    ratings->on_change = on_change;
    ratings->data = data;
    g_mutex_init(&ratings->lock);
    ratings->worker = job_queue_new("stage-ratings", JOBS_LOW_PRIORITY);
    ratings->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free);
    ratings->measured = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return ratings;
}

void stage_ratings_stop(StageRatings *ratings) {
    g_mutex_lock(&ratings->lock);
    ratings->is_stopped = true;
    g_mutex_unlock(&ratings->lock);
    g_clear_pointer(&ratings->worker, job_queue_free);
}

void stage_ratings_free(StageRatings *ratings) {
    stage_ratings_stop(ratings);
    g_hash_table_unref(ratings->measured);
    g_hash_table_unref(ratings->entries);
    g_mutex_clear(&ratings->lock);
    g_free(ratings->cache_path);
    library_config_free(ratings->config);
    g_free(ratings);
}
