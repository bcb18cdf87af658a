#include "screens/shmup/sound_effects.h"

#include "base/paths.h"

#include <stdlib.h>

enum {
    SHORTEST_GAP_US = 60000, // between two of one sound, below which they blur into a buzz
    STALE_US = 150000,       // after a stall, older sounds would only mislead
};

struct SoundEffects {
    Speaker *speaker;
    SoundBank *bank;     // a slot for each sound, so each has one voice
    SoundBank *own_bank; // the same for the stage's own; or NULL
    int64_t played_us[SOUND_LIMIT];
};

SoundEffects *sound_effects_new(Speaker *speaker) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    SoundSource sources[SOUND_COUNT] = {0};
    SoundEffects *effects = g_new0(SoundEffects, 1);
    for (StageSound sound = SOUND_NONE + 1; sound < SOUND_COUNT; sound++) {
        g_autofree char *file = g_strdup_printf("charts/shmup/sounds/%s.ogg", SOUND_NAMES[sound]);
        g_ptr_array_add(paths, paths_bundled(file));
        sources[sound].path = paths->pdata[paths->len - 1];
        effects->played_us[sound] = INT32_MIN;
    }
    effects->speaker = speaker;
    effects->bank =
        sound_bank_load(sources, SOUND_COUNT, (SampleFormat){.rate_hz = speaker_rate_hz(speaker)});
    return effects;
}

void sound_effects_free(SoundEffects *effects) {
    sound_bank_unref(effects->bank);
    g_clear_pointer(&effects->own_bank, sound_bank_unref);
    g_free(effects);
}

void sound_effects_set_stage(SoundEffects *effects, const Stage *stage) {
    const StageInfo *info = stage_info(stage);
    SoundSource sources[SOUND_LIMIT] = {0};
    for (size_t i = 0; i < info->sound_count; i++) {
        sources[SOUND_COUNT + i].path = info->sounds[i].path;
        effects->played_us[SOUND_COUNT + i] = INT32_MIN;
    }
    g_clear_pointer(&effects->own_bank, sound_bank_unref);
    if (info->sound_count > 0)
        effects->own_bank = sound_bank_load(sources, SOUND_COUNT + info->sound_count,
                                            sound_bank_format(effects->bank));
}

void sound_effects_play(SoundEffects *effects, const ShmupView *view, int64_t time_us) {
    for (size_t i = 0; i < view->sound_count; i++) {
        const ViewSound *heard = &view->sounds[i];
        int64_t *played_us = &effects->played_us[heard->sound];
        // A retry turns the clock back.
        if (time_us - heard->time_us > STALE_US ||
            llabs(heard->time_us - *played_us) < SHORTEST_GAP_US)
            continue;
        *played_us = heard->time_us;
        SoundBank *bank = heard->sound < SOUND_COUNT ? effects->bank : effects->own_bank;
        if (bank)
            speaker_play(effects->speaker, bank, heard->sound,
                         (Playback){.bus = BUS_EFFECTS, .gain = 1});
    }
}
