#include "library/reader_pool.h"

// Not a GThreadPool: its threads are shared with the rest of the program, and these take on the
// low priority of the scan that starts them.
struct ReaderPool {
    StageReader *read_stage;
    ScanProgress *progress;
    GPtrArray *threads;
    size_t untaken_count; // only the owner's thread touches it

    GMutex lock;
    GCond has_work;
    GCond has_read_all;
    GQueue waiting;
    size_t unread_count;
    GPtrArray *read;
    bool is_closing;
};

static GPtrArray *new_batch(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)scanned_file_free);
}

static void *read_files(void *data) {
    ReaderPool *pool = data;
    g_mutex_lock(&pool->lock);
    while (!pool->is_closing) {
        ScannedFile *scanned = g_queue_pop_head(&pool->waiting);
        if (scanned == NULL) {
            g_cond_wait(&pool->has_work, &pool->lock);
            continue;
        }
        g_mutex_unlock(&pool->lock);
        scanned_file_read(scanned, pool->read_stage);
        pool->progress->read++;
        g_mutex_lock(&pool->lock);
        g_ptr_array_add(pool->read, scanned);
        if (--pool->unread_count == 0)
            g_cond_signal(&pool->has_read_all);
    }
    g_mutex_unlock(&pool->lock);
    return NULL;
}

ReaderPool *reader_pool_new(StageReader *read_stage, ScanProgress *progress) {
    ReaderPool *pool = g_new0(ReaderPool, 1);
    pool->read_stage = read_stage;
    pool->progress = progress;
    pool->threads = g_ptr_array_new_with_free_func((GDestroyNotify)g_thread_unref);
    pool->read = new_batch();
    g_mutex_init(&pool->lock);
    g_cond_init(&pool->has_work);
    g_cond_init(&pool->has_read_all);
    return pool;
}

void reader_pool_free(ReaderPool *pool) {
    g_mutex_lock(&pool->lock);
    pool->is_closing = true;
    g_cond_broadcast(&pool->has_work);
    g_mutex_unlock(&pool->lock);
    for (guint i = 0; i < pool->threads->len; i++)
        g_thread_join(g_thread_ref(pool->threads->pdata[i]));

    g_ptr_array_unref(pool->threads);
    g_ptr_array_unref(pool->read);
    g_queue_clear_full(&pool->waiting, (GDestroyNotify)scanned_file_free);
    g_cond_clear(&pool->has_work);
    g_cond_clear(&pool->has_read_all);
    g_mutex_clear(&pool->lock);
    g_free(pool);
}

void reader_pool_add(ReaderPool *pool, ScannedFile *scanned) {
    if (pool->threads->len == 0)
        for (guint cores = g_get_num_processors(); cores > 0; cores--)
            g_ptr_array_add(pool->threads, g_thread_new("chart-reader", read_files, pool));
    pool->untaken_count++;
    pool->progress->found++;

    g_mutex_lock(&pool->lock);
    g_queue_push_tail(&pool->waiting, scanned);
    pool->unread_count++;
    g_cond_signal(&pool->has_work);
    g_mutex_unlock(&pool->lock);
}

bool reader_pool_is_drained(const ReaderPool *pool) {
    return pool->untaken_count == 0;
}

GPtrArray *reader_pool_take(ReaderPool *pool, int64_t wait_us) {
    int64_t deadline = g_get_monotonic_time() + wait_us;
    g_mutex_lock(&pool->lock);
    while (pool->unread_count > 0 && g_cond_wait_until(&pool->has_read_all, &pool->lock, deadline))
        continue;
    GPtrArray *batch = pool->read;
    pool->read = new_batch();
    g_mutex_unlock(&pool->lock);
    pool->untaken_count -= batch->len;
    return batch;
}
