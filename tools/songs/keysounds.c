#include "songs/keysounds.h"

#include "songs/harmony.h"

#include <math.h>
#include <string.h>

#define MIX_PEAK_DB (-1.5) // Vorbis moves peaks by up to a decibel
#define RING_OUT_S 3.0
#define PREVIEW_S 13.0

static void keysound_free(void *pointer) {
    Keysound *sound = pointer;
    g_free(sound->file);
    clip_free(sound->clip);
    g_free(sound);
}

// As in "kick.ogg", "snare_soft.ogg" and "lead_fs5_297.ogg", which is held for 297 ms.
static char *file_name(const Event *event) {
    const Tone *tone = &event->tone;
    GString *name = g_string_new(event->part->name);
    const bool is_plain_drum = event->part->role == ROLE_DRUM && tone->pitches[0] == 60;
    for (int i = 0; !is_plain_drum && i < TONE_MAX_PITCHES && tone->pitches[i]; i++) {
        g_autofree char *pitch = pitch_file_name(tone->pitches[i]);
        g_string_append_printf(name, "%s%s", i ? "" : "_", pitch);
    }
    if (tone->held_ms)
        g_string_append_printf(name, "_%d", tone->held_ms);
    g_string_append(name, tone->velocity < 100 ? "_soft.ogg" : ".ogg");
    return g_string_free(name, false);
}

static Keysound *sound_for(Keysounds *keysounds, const Event *event) {
    for (guint i = 0; i < keysounds->sounds->len; i++) {
        Keysound *sound = keysounds->sounds->pdata[i];
        if (sound->part == event->part && memcmp(&sound->tone, &event->tone, sizeof(Tone)) == 0)
            return sound;
    }
    const double beat_s = 60.0 / keysounds->score->piece->bpm;
    Keysound *sound = g_new(Keysound, 1);
    *sound = (Keysound){.part = event->part,
                        .tone = event->tone,
                        .file = file_name(event),
                        .clip = instrument_play(event->part->instrument, &event->tone, beat_s)};
    g_ptr_array_add(keysounds->sounds, sound);
    return sound;
}

static void assign_slots(Keysounds *keysounds) {
    const Score *score = keysounds->score;
    g_autofree double *free_from_s = g_new0(double, score->events->len);
    for (guint i = 0; i < score->events->len; i++) {
        Keysound *sound = sound_for(keysounds, score_event(score, i));
        const double start_s = piece_seconds(score->piece, score_event(score, i)->tick);
        guint slot = 0;
        while (slot < keysounds->slots->len &&
               (keysounds->slots->pdata[slot] != sound || free_from_s[slot] > start_s))
            slot++;
        if (slot == keysounds->slots->len)
            g_ptr_array_add(keysounds->slots, sound);
        free_from_s[slot] = start_s + frames_to_seconds(sound->clip->length);
        keysounds->event_slots[i] = (int)slot + 1;
    }
}

// The whole song as played by `part` alone, or by all if it is NULL.
static Clip *mix_down(const Keysounds *keysounds, const Part *part) {
    const Score *score = keysounds->score;
    Clip *mix = clip_new(piece_seconds(score->piece, score->bars * TICKS_PER_BAR) + RING_OUT_S);
    for (guint i = 0; i < score->events->len; i++) {
        const Keysound *sound = keysounds->slots->pdata[keysounds->event_slots[i] - 1];
        if (!part || sound->part == part)
            clip_mix(mix, sound->clip, piece_seconds(score->piece, score_event(score, i)->tick));
    }
    return mix;
}

static void balance_part(Keysounds *keysounds, const Part *part) {
    g_autoptr(Clip) alone = mix_down(keysounds, part);
    const double gain = decibels_to_gain(part->loudness - clip_loudness(alone));
    for (guint i = 0; i < keysounds->sounds->len; i++) {
        Keysound *sound = keysounds->sounds->pdata[i];
        if (sound->part == part)
            clip_scale(sound->clip, gain);
    }
}

Keysounds *keysounds_new(const Score *score) {
    Keysounds *keysounds = g_new(Keysounds, 1);
    *keysounds = (Keysounds){.score = score,
                             .sounds = g_ptr_array_new_with_free_func(keysound_free),
                             .slots = g_ptr_array_new(),
                             .event_slots = g_new(int, score->events->len)};
    assign_slots(keysounds);
    for (const Part *part = score->piece->parts; part->name; part++)
        balance_part(keysounds, part);

    keysounds->mix = mix_down(keysounds, NULL);
    const double gain = decibels_to_gain(MIX_PEAK_DB) / clip_peak(keysounds->mix);
    clip_scale(keysounds->mix, gain);
    for (guint i = 0; i < keysounds->sounds->len; i++) {
        Keysound *sound = keysounds->sounds->pdata[i];
        clip_scale(sound->clip, gain);
        clip_trim(sound->clip);
    }
    return keysounds;
}

void keysounds_free(Keysounds *keysounds) {
    g_ptr_array_unref(keysounds->sounds);
    g_ptr_array_unref(keysounds->slots);
    g_free(keysounds->event_slots);
    clip_free(keysounds->mix);
    g_free(keysounds);
}

static bool save_preview(const Keysounds *keysounds, const char *folder, GError **error) {
    const double fade_in_s = 0.02;
    const Piece *piece = keysounds->score->piece;
    const int tick = piece_section_tick(piece, piece_section(piece, piece->preview_section));
    g_autoptr(Clip) preview = clip_new(PREVIEW_S);
    clip_mix(preview, keysounds->mix, fade_in_s - piece_seconds(piece, tick));
    clip_fade_start(preview, fade_in_s);
    clip_fade_end(preview, 1.5);
    g_autofree char *path = g_build_filename(folder, PREVIEW_FILE, NULL);
    return clip_save(preview, path, error);
}

bool keysounds_save(const Keysounds *keysounds, const char *folder, GError **error) {
    for (guint i = 0; i < keysounds->sounds->len; i++) {
        const Keysound *sound = keysounds->sounds->pdata[i];
        g_autofree char *path = g_build_filename(folder, sound->file, NULL);
        if (!clip_save(sound->clip, path, error))
            return false;
    }
    return save_preview(keysounds, folder, error);
}

static void print_level(const char *name, const Clip *clip) {
    g_print("  %-10s %6.1f LUFS, peak %5.1f dB\n", name, clip_loudness(clip),
            gain_to_decibels(clip_peak(clip)));
}

void keysounds_print_levels(const Keysounds *keysounds) {
    for (const Part *part = keysounds->score->piece->parts; part->name; part++) {
        g_autoptr(Clip) alone = mix_down(keysounds, part);
        print_level(part->name, alone);
    }
    print_level("all", keysounds->mix);
}
