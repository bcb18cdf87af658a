#include "app/skin_sounds.h"

#include "base/limits.h"

typedef struct {
    char *path;
    SoundBank *bank; // NULL while it waits its turn
    Playback playback;
    bool is_due, is_looping;
} SkinSound;

struct SkinSounds {
    Speaker *speaker;
    GPtrArray *sounds;
};

static void sound_free(void *data) {
    SkinSound *sound = data;
    g_clear_pointer(&sound->bank, sound_bank_unref);
    g_free(sound->path);
    g_free(sound);
}

SkinSounds *skin_sounds_new(Speaker *speaker) {
    SkinSounds sounds = {speaker, g_ptr_array_new_with_free_func(sound_free)};
    return g_memdup2(&sounds, sizeof sounds);
}

void skin_sounds_free(SkinSounds *sounds) {
    if (!sounds)
        return;
    skin_sounds_suspend(sounds);
    g_ptr_array_unref(sounds->sounds);
    g_free(sounds);
}

static SkinSound *sound_for(SkinSounds *sounds, const char *path) {
    for (guint i = 0; i < sounds->sounds->len; i++) {
        SkinSound *sound = sounds->sounds->pdata[i];
        if (g_str_equal(sound->path, path))
            return sound;
    }
    SkinSound *sound = g_new0(SkinSound, 1);
    sound->path = g_strdup(path);
    g_ptr_array_add(sounds->sounds, sound);
    return sound;
}

void skin_sounds_prepare(SkinSounds *sounds, const char *path) {
    sound_for(sounds, path);
}

void skin_sounds_play(SkinSounds *sounds, const char *path, float volume, bool loops) {
    SkinSound *sound = sound_for(sounds, path);
    sound->playback = (Playback){.bus = BUS_EFFECTS, .gain = volume, .loops = loops};
    sound->is_due = true;
}

void skin_sounds_stop(SkinSounds *sounds, const char *path) {
    SkinSound *sound = sound_for(sounds, path);
    if (sound->bank && sound->playback.gain > 0)
        speaker_stop(sounds->speaker, sound->bank, 0);
    sound->playback.gain = 0;
    sound->is_due = sound->is_looping = false;
}

// They are decoded one at a time, so that the limit holds for all of them together.
void skin_sounds_update(SkinSounds *sounds) {
    size_t bytes = 0;
    for (guint i = 0; i < sounds->sounds->len && bytes < LIMIT_SOUND_BYTES; i++) {
        SkinSound *sound = sounds->sounds->pdata[i];
        if (!sound->bank)
            sound->bank =
                sound_bank_load(&(SoundSource){.path = sound->path}, 1,
                                (SampleFormat){speaker_rate_hz(sounds->speaker), .speed = 1});
        if (!sound_bank_is_ready(sound->bank))
            return;
        bytes += sound_bank_bytes(sound->bank);
        if (sound->is_due) {
            speaker_play(sounds->speaker, sound->bank, 0, sound->playback);
            sound->is_looping = sound->playback.loops;
        }
        sound->is_due = false;
    }
}

void skin_sounds_suspend(SkinSounds *sounds) {
    for (guint i = 0; i < sounds->sounds->len; i++) {
        SkinSound *sound = sounds->sounds->pdata[i];
        if (sound->is_looping)
            speaker_stop(sounds->speaker, sound->bank, 0);
        sound->is_due |= sound->is_looping;
        sound->is_looping = false;
    }
}
