#include "session/song_sounds.h"

#include "audio/loudness.h"
#include "base/file_finder.h"
#include "base/files.h"
#include "base/job_queue.h"
#include "base/paths.h"
#include "chart/chart_files.h"
#include "session/mixdown.h"
#include "session/song_player.h"

#include <stdatomic.h>
#include <string.h>

// How many files a warning names, and how many are asked for their rate.
#define NAMED_FILES 3
#define PROBED_FILES 5
// The song is measured this much quieter, out of the limiter's reach.
#define MEASURING_GAIN (1.0F / 16)
#define MEASURED_SECONDS 600
// The part of the progress bar that measuring takes.
#define MEASURING_SHARE 0.2

struct SongSounds {
    const Chart *chart;
    GArray *sources;
    GArray *cues;
    size_t found_count;
    size_t missing_count;

    SoundBank *bank;
    JobQueue *finisher; // its job waits for the bank, and then sets what follows
    bool must_measure;
    atomic_bool cancelled;
    atomic_int measured_permille;
    atomic_bool is_ready;
    double end_s;
    float level;
};

// ---- Finding ----

static void clear_source(void *source) {
    g_free((char *)((SoundSource *)source)->path);
}

GArray *song_files_find(const Chart *chart) {
    GArray *sources = g_array_new(false, false, sizeof(SoundSource));
    g_array_set_clear_func(sources, clear_source);
    g_autoptr(FileFinder) finder = file_finder_new(chart->folder);
    // A chart that was unpacked from a database has no folder to look in.
    bool has_folder = chart->folder[0] != '\0';
    for (size_t slot = 0; slot < chart->sound_count; slot++) {
        const ChartSound *sound = &chart->sounds[slot];
        SoundSource source = {
            .path =
                has_folder ? file_finder_find(finder, sound->file, CHART_SOUND_EXTENSIONS) : NULL,
            .start_s = sound->start_s,
            .end_s = sound->end_s,
        };
        g_array_append_val(sources, source);
    }
    return sources;
}

static const SoundSource *source_of(const SongSounds *sounds, size_t slot) {
    return &g_array_index(sounds->sources, SoundSource, slot);
}

// Whether a slot stands for a sound of its own: of a bmson file's slices, only one does.
static bool is_counted(const Chart *chart, size_t slot, GHashTable *seen_files) {
    return chart->format != CHART_FORMAT_BMSON ||
           g_hash_table_add(seen_files, (char *)chart->sounds[slot].file);
}

// Gathers the sounds that share a trouble into one warning.
typedef struct {
    size_t count;
    int first_line;
    GString *names;
} Trouble;

static void trouble_add(Trouble *trouble, const ChartSound *sound, const char *cause) {
    if (trouble->count++ == 0) {
        trouble->first_line = sound->line;
        trouble->names = g_string_new(NULL);
    }
    if (trouble->count > NAMED_FILES)
        return;
    g_string_append_printf(trouble->names, "%s%s", trouble->count > 1 ? ", " : "", sound->file);
    if (cause != NULL)
        g_string_append_printf(trouble->names, " (%s)", cause);
}

static void trouble_report(Trouble *trouble, const Chart *chart, const char *what,
                           Diagnostics *diagnostics) {
    if (trouble->count == 0)
        return;
    if (trouble->count > NAMED_FILES)
        g_string_append_printf(trouble->names, " and %zu more", trouble->count - NAMED_FILES);
    Place place = {.file = chart->path, .line = trouble->first_line, .column = 1};
    diagnostics_warn(diagnostics, place, "%zu %s %s: %s", trouble->count,
                     trouble->count == 1 ? "sound is" : "sounds are", what, trouble->names->str);
    g_string_free(trouble->names, true);
}

SongSounds *song_sounds_find(const Chart *chart, Diagnostics *diagnostics) {
    SongSounds *sounds = g_new0(SongSounds, 1);
    sounds->chart = chart;
    sounds->finisher = job_queue_new("song-sounds", JOBS_IN_ORDER);
    sounds->sources = song_files_find(chart);
    sounds->cues = song_cues_new(chart);

    Trouble missing = {0};
    g_autoptr(GHashTable) seen_files = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t slot = 0; slot < chart->sound_count; slot++) {
        if (!is_counted(chart, slot, seen_files))
            continue;
        if (source_of(sounds, slot)->path != NULL)
            sounds->found_count++;
        else
            trouble_add(&missing, &chart->sounds[slot], NULL);
    }
    sounds->missing_count = missing.count;
    trouble_report(&missing, chart, "missing", diagnostics);
    return sounds;
}

void song_sounds_report_failures(const SongSounds *sounds, Diagnostics *diagnostics) {
    const Chart *chart = sounds->chart;
    Trouble unreadable = {0};
    g_autoptr(GHashTable) seen_files = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t slot = 0; slot < chart->sound_count; slot++) {
        const char *failure = sound_bank_failure(sounds->bank, slot);
        if (failure != NULL && is_counted(chart, slot, seen_files))
            trouble_add(&unreadable, &chart->sounds[slot], failure);
    }
    trouble_report(&unreadable, chart, "unreadable", diagnostics);
}

int song_sounds_usual_rate_hz(const SongSounds *sounds) {
    size_t count = sounds->sources->len;
    size_t stride = count / PROBED_FILES + 1;
    int votes_for_48k = 0;
    const char *last_path = NULL;
    for (size_t slot = stride / 2; slot < count; slot += stride) {
        const char *path = source_of(sounds, slot)->path;
        if (path == NULL || g_strcmp0(path, last_path) == 0)
            continue;
        int rate_hz = sample_file_rate_hz(path);
        if (rate_hz > 0)
            votes_for_48k += rate_hz % 48000 == 0 ? 1 : -1;
        last_path = path;
    }
    return votes_for_48k > 0 ? 48000 : 44100;
}

// ---- Loudness ----

typedef struct {
    SongSounds *sounds;
    LoudnessMeter *meter;
    int64_t frames_done;
    int64_t frames;
} Measuring;

static bool measure_block(void *data, float *stereo, size_t frames) {
    Measuring *measuring = data;
    for (size_t i = 0; i < 2 * frames; i++)
        stereo[i] /= MEASURING_GAIN;
    loudness_meter_add(measuring->meter, stereo, frames);
    measuring->frames_done += (int64_t)frames;
    atomic_store(&measuring->sounds->measured_permille,
                 (int)(1000 * measuring->frames_done / measuring->frames));
    return !atomic_load(&measuring->sounds->cancelled);
}

// The count is in the key so that a song is measured again once its sounds are installed.
static char *loudness_key(const SongSounds *sounds) {
    return g_strdup_printf("%s-%zu", sounds->chart->sha256, sounds->found_count);
}

static void measure_level(SongSounds *sounds) {
    SampleFormat format = sound_bank_format(sounds->bank);
    g_autoptr(LoudnessMeter) meter = loudness_meter_new(format.rate_hz);
    Mixdown mixdown = {
        .cues = sounds->cues,
        .bank = sounds->bank,
        .gain = (float)sounds->chart->header.volume * MEASURING_GAIN,
        .until_s = MIN(sounds->end_s, MEASURED_SECONDS),
    };
    Measuring measuring = {.sounds = sounds, .meter = meter, .frames = mixdown_frames(&mixdown)};
    if (!mixdown_run(&mixdown, measure_block, &measuring))
        return;

    double lufs = loudness_meter_lufs(meter);
    sounds->level = loudness_gain(lufs);
    g_autofree char *folder = paths_cache("loudness");
    g_autofree char *key = loudness_key(sounds);
    if (format.speed == 1)
        loudness_cache_put(folder, key, lufs);
}

static bool recall_level(SongSounds *sounds) {
    g_autofree char *folder = paths_cache("loudness");
    g_autofree char *key = loudness_key(sounds);
    double lufs = 0;
    if (!loudness_cache_get(folder, key, &lufs))
        return false;
    sounds->level = loudness_gain(lufs);
    return true;
}

// ---- Loading ----

static void finish_loading(void *data) {
    SongSounds *sounds = data;
    sound_bank_wait(sounds->bank);
    sounds->end_s = sounds->chart->notes_end_s;
    for (unsigned i = 0; i < sounds->cues->len; i++) {
        const SongCue *cue = &g_array_index(sounds->cues, SongCue, i);
        double duration_s = sound_bank_duration_s(sounds->bank, (size_t)cue->slot);
        if (duration_s > 0)
            sounds->end_s = MAX(sounds->end_s, cue->time_s + duration_s);
    }
    if (sounds->must_measure && !atomic_load(&sounds->cancelled))
        measure_level(sounds);
    atomic_store(&sounds->is_ready, true);
}

void song_sounds_wait(SongSounds *sounds) {
    job_queue_poll(sounds->finisher, true);
}

static void unload(SongSounds *sounds) {
    if (sounds->bank == NULL)
        return;
    atomic_store(&sounds->cancelled, true);
    sound_bank_cancel(sounds->bank);
    song_sounds_wait(sounds);
    g_clear_pointer(&sounds->bank, sound_bank_unref);
}

void song_sounds_load(SongSounds *sounds, SampleFormat format, bool level) {
    unload(sounds);
    atomic_store(&sounds->cancelled, false);
    atomic_store(&sounds->is_ready, false);
    atomic_store(&sounds->measured_permille, 0);
    sounds->level = 1;
    sounds->must_measure = level && sounds->found_count > 0 && !recall_level(sounds);
    sounds->bank =
        sound_bank_load((const SoundSource *)sounds->sources->data, sounds->sources->len, format);
    job_queue_add(sounds->finisher, finish_loading, NULL, sounds);
}

void song_sounds_free(SongSounds *sounds) {
    if (sounds == NULL)
        return;
    unload(sounds);
    job_queue_free(sounds->finisher);
    g_array_unref(sounds->sources);
    g_array_unref(sounds->cues);
    g_free(sounds);
}

double song_sounds_progress(const SongSounds *sounds) {
    if (sounds->bank == NULL || song_sounds_is_ready(sounds))
        return sounds->bank != NULL;
    double share = sounds->must_measure ? MEASURING_SHARE : 0;
    return (1 - share) * sound_bank_progress(sounds->bank) +
           share * atomic_load(&sounds->measured_permille) / 1000;
}

bool song_sounds_is_ready(const SongSounds *sounds) {
    return atomic_load(&sounds->is_ready);
}

const Chart *song_sounds_chart(const SongSounds *sounds) {
    return sounds->chart;
}

size_t song_sounds_found_count(const SongSounds *sounds) {
    return sounds->found_count;
}

size_t song_sounds_missing_count(const SongSounds *sounds) {
    return sounds->missing_count;
}

double song_sounds_end_s(const SongSounds *sounds) {
    return sounds->end_s;
}

float song_sounds_gain(const SongSounds *sounds) {
    return (float)sounds->chart->header.volume * sounds->level;
}

SoundBank *song_sounds_bank(const SongSounds *sounds) {
    return sounds->bank;
}

SoundBank *song_sounds_load_at(const SongSounds *sounds, double speed) {
    SampleFormat format = sound_bank_format(sounds->bank);
    format.speed = speed;
    return sound_bank_load((const SoundSource *)sounds->sources->data, sounds->sources->len,
                           format);
}

const GArray *song_sounds_cues(const SongSounds *sounds) {
    return sounds->cues;
}
