#include "audio/sound_bank.h"

#include "audio/sample_arena.h"
#include "base/error.h"
#include "base/job_queue.h"
#include "base/limits.h"

#include <glib/gstdio.h>
#include <math.h>

typedef struct {
    SoundBank *bank;
    char *path;
    int64_t weight; // its share of the work: about its size on disk
    const Sample *sample;
    GError *error;
} BankFile;

typedef struct {
    BankFile *file; // NULL for a silent slot
    double end_s;
    Sound sound;
} BankSlot;

struct SoundBank {
    SampleFormat format;
    SampleArena *arena;
    Sample *given; // to sound_bank_from_sample(), which is called mid-frame and so copies nothing
    BankSlot *slots;
    size_t slot_count;
    GPtrArray *files; // of BankFile, heaviest first, so that the cores finish together
    JobQueue *loaders;
    int64_t total_weight;

    atomic_uint files_left;
    atomic_int_least64_t loaded_weight;
    atomic_size_t bytes;
    atomic_bool cancelled;
    atomic_bool is_ready;
    atomic_int users;
    GMutex ready_mutex;
    GCond became_ready;
};

static void file_free(void *data) {
    BankFile *file = data;
    g_free(file->path);
    g_clear_error(&file->error);
    g_free(file);
}

static SoundBank *bank_new(size_t slot_count, SampleFormat format) {
    SoundBank *bank = g_atomic_rc_box_new0(SoundBank);
    bank->format = format;
    bank->format.speed = format.speed > 0 ? format.speed : 1;
    bank->slots = g_new0(BankSlot, slot_count);
    bank->slot_count = slot_count;
    bank->arena = sample_arena_new();
    bank->files = g_ptr_array_new_with_free_func(file_free);
    g_mutex_init(&bank->ready_mutex);
    g_cond_init(&bank->became_ready);
    return bank;
}

static int64_t frame_in(const SoundBank *bank, const Sample *sample, double song_s) {
    double frame = song_s / bank->format.speed * sample->rate_hz;
    return llround(CLAMP(frame, 0, (double)sample->frames));
}

static void become_ready(SoundBank *bank) {
    sample_arena_trim(bank->arena);
    for (size_t i = 0; i < bank->slot_count; i++) {
        BankSlot *slot = &bank->slots[i];
        const Sample *sample = slot->file != NULL ? slot->file->sample : NULL;
        if (sample == NULL)
            continue;
        slot->sound.sample = sample;
        slot->sound.first_frame = frame_in(bank, sample, slot->sound.start_s);
        slot->sound.end_frame = frame_in(bank, sample, slot->end_s > 0 ? slot->end_s : INFINITY);
        slot->sound.users = &bank->users;
    }
    g_mutex_lock(&bank->ready_mutex);
    atomic_store(&bank->is_ready, true);
    g_cond_broadcast(&bank->became_ready);
    g_mutex_unlock(&bank->ready_mutex);
}

static void load_file(SoundBank *bank, BankFile *file) {
    if (atomic_load(&bank->bytes) > LIMIT_SONG_SOUND_BYTES) {
        error_set(&file->error, ERROR_LIMIT, "the song is over the limit of %zu MB of sounds",
                  LIMIT_SONG_SOUND_BYTES >> 20);
        return;
    }
    g_autoptr(Sample) sample =
        sample_load(file->path, bank->format, &bank->cancelled, &file->error);
    if (sample == NULL)
        return;
    atomic_fetch_add(&bank->bytes, sample_bytes(sample));
    file->sample = sample_arena_copy(bank->arena, sample);
}

static void load_job(void *data) {
    BankFile *file = data;
    SoundBank *bank = file->bank;
    if (!atomic_load(&bank->cancelled))
        load_file(bank, file);
    atomic_fetch_add(&bank->loaded_weight, file->weight);
    if (atomic_fetch_sub(&bank->files_left, 1) == 1)
        become_ready(bank);
}

static BankFile *add_file(SoundBank *bank, const char *path) {
    // Opening an Ogg file takes as long as decoding this much of it.
    enum { OPENING_BYTES = 4096 };
    GStatBuf status = {0};
    BankFile *file = g_new0(BankFile, 1);
    file->bank = bank;
    file->path = g_strdup(path);
    file->weight = OPENING_BYTES + (g_stat(path, &status) == 0 ? status.st_size : 0);
    bank->total_weight += file->weight;
    g_ptr_array_add(bank->files, file);
    return file;
}

static int heaviest_first(const void *a, const void *b) {
    int64_t first = (*(BankFile *const *)a)->weight;
    int64_t second = (*(BankFile *const *)b)->weight;
    return (first < second) - (first > second);
}

SoundBank *sound_bank_load(const SoundSource *sources, size_t count, SampleFormat format) {
    SoundBank *bank = bank_new(count, format);
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        if (sources[i].path == NULL)
            continue;
        BankFile *file = g_hash_table_lookup(by_path, sources[i].path);
        if (file == NULL) {
            file = add_file(bank, sources[i].path);
            g_hash_table_insert(by_path, file->path, file);
        }
        bank->slots[i] = (BankSlot){
            .file = file, .end_s = sources[i].end_s, .sound.start_s = sources[i].start_s};
    }
    g_ptr_array_sort(bank->files, heaviest_first);

    if (bank->files->len == 0) {
        become_ready(bank);
        return bank;
    }
    atomic_store(&bank->files_left, bank->files->len);
    bank->loaders = job_queue_new("sound-bank", JOBS_ON_ALL_CORES);
    for (guint i = 0; i < bank->files->len; i++)
        job_queue_add(bank->loaders, load_job, NULL, bank->files->pdata[i]);
    return bank;
}

SoundBank *sound_bank_from_sample(Sample *sample) {
    SoundBank *bank = bank_new(1, (SampleFormat){.rate_hz = sample->rate_hz});
    bank->slots[0].file = g_new0(BankFile, 1);
    bank->slots[0].file->sample = bank->given = sample;
    g_ptr_array_add(bank->files, bank->slots[0].file);
    atomic_store(&bank->bytes, sample_bytes(sample));
    become_ready(bank);
    return bank;
}

SoundBank *sound_bank_ref(SoundBank *bank) {
    return g_atomic_rc_box_acquire(bank);
}

static void bank_clear(void *data) {
    SoundBank *bank = data;
    sound_bank_cancel(bank);
    job_queue_free(bank->loaders);
    g_ptr_array_unref(bank->files);
    sample_arena_free(bank->arena);
    sample_free(bank->given);
    g_free(bank->slots);
    g_mutex_clear(&bank->ready_mutex);
    g_cond_clear(&bank->became_ready);
}

void sound_bank_unref(SoundBank *bank) {
    if (bank != NULL)
        g_atomic_rc_box_release_full(bank, bank_clear);
}

double sound_bank_progress(const SoundBank *bank) {
    if (sound_bank_is_ready(bank))
        return 1;
    return (double)atomic_load(&bank->loaded_weight) / (double)bank->total_weight;
}

bool sound_bank_is_ready(const SoundBank *bank) {
    return atomic_load(&bank->is_ready);
}

void sound_bank_wait(SoundBank *bank) {
    g_mutex_lock(&bank->ready_mutex);
    while (!sound_bank_is_ready(bank))
        g_cond_wait(&bank->became_ready, &bank->ready_mutex);
    g_mutex_unlock(&bank->ready_mutex);
}

void sound_bank_cancel(SoundBank *bank) {
    atomic_store(&bank->cancelled, true);
}

SampleFormat sound_bank_format(const SoundBank *bank) {
    return bank->format;
}

size_t sound_bank_slot_count(const SoundBank *bank) {
    return bank->slot_count;
}

static const BankSlot *ready_slot(const SoundBank *bank, size_t slot) {
    return sound_bank_is_ready(bank) && slot < bank->slot_count ? &bank->slots[slot] : NULL;
}

const Sound *sound_bank_sound(const SoundBank *bank, size_t slot) {
    const BankSlot *found = ready_slot(bank, slot);
    return found != NULL && found->sound.end_frame > found->sound.first_frame ? &found->sound
                                                                              : NULL;
}

double sound_bank_duration_s(const SoundBank *bank, size_t slot) {
    const Sound *sound = sound_bank_sound(bank, slot);
    if (sound == NULL)
        return 0;
    double frames = (double)(sound->end_frame - sound->first_frame);
    return frames / bank->format.rate_hz * bank->format.speed;
}

const char *sound_bank_failure(const SoundBank *bank, size_t slot) {
    const BankSlot *found = ready_slot(bank, slot);
    bool has_failed = found != NULL && found->file != NULL && found->file->error != NULL;
    return has_failed ? found->file->error->message : NULL;
}

size_t sound_bank_bytes(const SoundBank *bank) {
    return atomic_load(&bank->bytes);
}

atomic_int *sound_bank_users(SoundBank *bank) {
    return &bank->users;
}
