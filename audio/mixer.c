#include "audio/mixer.h"

#include "audio/dull_filter.h"
#include "audio/limiter.h"
#include "audio/ring.h"
#include "audio/schedule.h"
#include "audio/voice.h"
#include "platform/platform.h"

#include <string.h>

// Small enough for every bus to stay in the first-level cache.
#define BLOCK_FRAMES 256
// How many voices ahead of the mixing their samples are asked for.
#define FETCH_DISTANCE 8
// After the real buses: where the song's voices die away once a seek has left them.
#define BUS_LEFT_BEHIND BUS_COUNT

struct Mixer {
    Ring *commands;
    PlatformMutex *senders;     // makes them one writer to the ring; rendering never takes it
    atomic_int timed_in_flight; // in the ring or the schedule

    // The rest belongs to the rendering thread.
    int rate_hz;
    MixLoop loop;
    MixerState state;
    Ramp volumes[BUS_COUNT + 1];
    Ramp master;
    Ramp song_fade;
    Ramp pause_fade; // the song stops running when this reaches 0
    Limiter limiter;
    int32_t struck_note; // the latest
    bool has_dulled;     // since the last seek; until then the filters cost nothing
    DullFilter dull_filters[BUS_BACKGROUND + 1];
    _Alignas(64) float dulled[2 * BLOCK_FRAMES]; // the voices that stand in for notes
    _Alignas(64) float buses[BUS_COUNT + 1][2 * BLOCK_FRAMES];
    Voice voices[MIXER_MAX_VOICES];
    Schedule schedule;
};

static void forget_notes(Mixer *mixer) {
    mixer->struck_note = 0;
    mixer->has_dulled = false;
    for (size_t bus = 0; bus < G_N_ELEMENTS(mixer->dull_filters); bus++)
        mixer->dull_filters[bus] = dull_filter_make(mixer->rate_hz);
}

Mixer *mixer_new(int rate_hz) {
    Mixer *mixer = g_aligned_alloc0(1, sizeof(Mixer), _Alignof(Mixer));
    mixer->commands = ring_new(sizeof(MixCommand), 2 * (size_t)SCHEDULE_CAPACITY);
    mixer->senders = platform_mutex_new();
    mixer->rate_hz = rate_hz;
    mixer->loop = mix_loop_fastest();
    for (size_t bus = 0; bus < G_N_ELEMENTS(mixer->volumes); bus++)
        mixer->volumes[bus] = ramp_steady(1);
    mixer->master = mixer->song_fade = mixer->pause_fade = ramp_steady(1);
    mixer->limiter = limiter_make(rate_hz);
    forget_notes(mixer);
    return mixer;
}

// Released, so that whoever sees the count reach 0 may free the sample.
static void count_user(const Sound *sound, int change) {
    if (sound != NULL && sound->users != NULL)
        atomic_fetch_add_explicit(sound->users, change, memory_order_release);
}

bool mixer_send(Mixer *mixer, MixCommand command) {
    if (command.is_timed && atomic_load(&mixer->timed_in_flight) >= SCHEDULE_CAPACITY)
        return false;
    count_user(command.sound, 1);
    atomic_fetch_add(&mixer->timed_in_flight, command.is_timed);
    platform_mutex_lock(mixer->senders);
    bool is_sent = ring_push(mixer->commands, &command);
    platform_mutex_unlock(mixer->senders);
    if (is_sent)
        return true;
    atomic_fetch_sub(&mixer->timed_in_flight, command.is_timed);
    count_user(command.sound, -1);
    return false;
}

// ---- Voices ----

static Voice *find_voice(Mixer *mixer, const Sound *sound) {
    for (int i = 0; i < mixer->state.voices; i++) {
        if (mixer->voices[i].sound == sound)
            return &mixer->voices[i];
    }
    return NULL;
}

static void start_voice(Mixer *mixer, const MixCommand *command) {
    MixerState *state = &mixer->state;
    if (bus_is_song(command->playback.bus) && !state->is_running)
        return;
    int32_t note = command->playback.dulled_note;
    if (note > 0 && note <= mixer->struck_note)
        return;
    mixer->has_dulled |= note > 0;
    Voice *voice = find_voice(mixer, command->sound);
    if (voice == NULL) {
        if (state->voices == MIXER_MAX_VOICES)
            return;
        voice = &mixer->voices[state->voices++];
        count_user(command->sound, 1);
    }
    int64_t late_frames = command->is_timed ? state->song_frame - command->song_frame : 0;
    *voice = voice_make(command->sound, command->playback, mixer->rate_hz, late_frames);
}

static void fade_out(Voice *voice, int64_t frames) {
    bool is_fading_sooner = voice->fade.target == 0 && voice->fade.frames_left <= frames;
    if (!is_fading_sooner)
        ramp_move_to(&voice->fade, 0, frames);
}

// Keeps the voices in order, so that their sum is rounded alike for any buffer size.
static void play_voices(Mixer *mixer, bool audible, int64_t frames) {
    int kept = 0;
    for (int i = 0; i < mixer->state.voices; i++) {
        if (audible && i + FETCH_DISTANCE < mixer->state.voices)
            voice_fetch(&mixer->voices[i + FETCH_DISTANCE], frames);
        Voice *voice = &mixer->voices[i];
        Bus bus = voice->playback.bus;
        bool waits = bus_is_song(bus) && !mixer->state.is_running;
        float *out = voice->playback.dulled_note > 0 ? mixer->dulled : mixer->buses[bus];
        if (!waits && !voice_play(voice, mixer->loop, audible ? out : NULL, frames))
            count_user(voice->sound, -1);
        else if (kept++ != i)
            mixer->voices[kept - 1] = *voice;
    }
    mixer->state.voices = kept;
}

// ---- Commands ----

static MixCommand take_from_schedule(Mixer *mixer) {
    MixCommand command = schedule_take(&mixer->schedule);
    atomic_fetch_sub(&mixer->timed_in_flight, 1);
    return command;
}

static void seek(Mixer *mixer, int64_t fade_frames) {
    while (mixer->schedule.count > 0)
        count_user(take_from_schedule(mixer).sound, -1);

    float song_gain = ramp_value(&mixer->song_fade, 0) * ramp_value(&mixer->pause_fade, 0);
    for (int i = 0; i < mixer->state.voices; i++) {
        Playback *playback = &mixer->voices[i].playback;
        if (!bus_is_song(playback->bus))
            continue;
        playback->gain *= song_gain * ramp_value(&mixer->volumes[playback->bus], 0);
        playback->bus = BUS_LEFT_BEHIND;
        playback->dulled_note = 0;
        fade_out(&mixer->voices[i], fade_frames);
    }
    mixer->song_fade = mixer->pause_fade = ramp_steady(1);
    mixer->state.is_running = false;
    mixer->state.song_frame = mixer->state.resumed_song_frame = 0;
    mixer->state.seeks++;
    forget_notes(mixer);
}

static void resume(Mixer *mixer, int64_t fade_frames) {
    MixerState *state = &mixer->state;
    ramp_move_to(&mixer->pause_fade, 1, fade_frames);
    if (state->is_running)
        return;
    state->is_running = true;
    state->resumed_stream_frame = state->stream_frame;
    state->resumed_song_frame = state->song_frame;
}

static void set_volume(const Mixer *mixer, Ramp *volume, const MixCommand *command) {
    bool could_click = mixer->state.voices > 0;
    ramp_move_to(volume, command->playback.gain, could_click ? command->fade_frames : 0);
}

static void fade_out_matching(Mixer *mixer, const MixCommand *command) {
    for (int i = 0; i < mixer->state.voices; i++) {
        Voice *voice = &mixer->voices[i];
        if (command->action == MIX_STOP ? voice->sound == command->sound
                                        : voice->playback.bus == command->playback.bus)
            fade_out(voice, command->fade_frames);
    }
}

static void strike_note(Mixer *mixer, const MixCommand *command) {
    mixer->struck_note = MAX(mixer->struck_note, command->playback.dulled_note);
    for (size_t bus = 0; bus < G_N_ELEMENTS(mixer->dull_filters); bus++)
        ramp_move_to(&mixer->dull_filters[bus].amount, 0, command->fade_frames);
}

static void dull(Mixer *mixer, Bus bus, float target, const MixCommand *command) {
    Ramp *amount = &mixer->dull_filters[bus].amount;
    if (amount->target >= target)
        return;
    ramp_move_to(amount, target, command->fade_frames);
    ramp_advance(amount, mixer->state.song_frame - command->song_frame); // as after a seek
}

// The background loses some of its shine too, or it would hide what the keys have lost.
static void miss_note(Mixer *mixer, const MixCommand *command) {
    const float background_share = 0.4F;
    if (command->playback.dulled_note <= mixer->struck_note || !bus_is_song(command->playback.bus))
        return;
    mixer->has_dulled = true;
    dull(mixer, BUS_KEYS, 1, command);
    dull(mixer, BUS_BACKGROUND, command->playback.bus == BUS_KEYS ? background_share : 1, command);
}

static void obey(Mixer *mixer, const MixCommand *command) {
    switch (command->action) {
    case MIX_PLAY:
        start_voice(mixer, command);
        break;
    case MIX_STOP:
    case MIX_FADE_BUS:
        fade_out_matching(mixer, command);
        break;
    case MIX_FADE_SONG:
        ramp_move_to(&mixer->song_fade, 0, command->fade_frames);
        break;
    case MIX_BUS_VOLUME:
        set_volume(mixer, &mixer->volumes[command->playback.bus], command);
        break;
    case MIX_MASTER_VOLUME:
        set_volume(mixer, &mixer->master, command);
        break;
    case MIX_SEEK:
        seek(mixer, command->fade_frames);
        break;
    case MIX_PAUSE:
        if (mixer->state.is_running)
            ramp_move_to(&mixer->pause_fade, 0, command->fade_frames);
        break;
    case MIX_RESUME:
        resume(mixer, command->fade_frames);
        break;
    case MIX_STRIKE_NOTE:
        strike_note(mixer, command);
        break;
    case MIX_MISS_NOTE:
        miss_note(mixer, command);
        break;
    }
    count_user(command->sound, -1);
}

static void receive_commands(Mixer *mixer) {
    MixCommand command;
    while (ring_pop(mixer->commands, &command)) {
        if (command.is_timed)
            schedule_add(&mixer->schedule, command);
        else
            obey(mixer, &command);
    }
}

// Obeys what is due, and says for how many frames, at most `limit`, nothing else is.
static int64_t obey_schedule(Mixer *mixer, int64_t limit) {
    MixerState *state = &mixer->state;
    if (ramp_is_silent(&mixer->pause_fade))
        state->is_running = false;
    if (!state->is_running)
        return limit;

    while (schedule_next_frame(&mixer->schedule) <= state->song_frame) {
        MixCommand command = take_from_schedule(mixer);
        obey(mixer, &command);
    }
    if (mixer->pause_fade.target == 0)
        limit = MIN(limit, mixer->pause_fade.frames_left);
    return MIN(limit, schedule_next_frame(&mixer->schedule) - state->song_frame);
}

// ---- Rendering ----

static void scale(float *stereo, const Ramp *gain, int64_t frames) {
    if (gain->frames_left == 0 && gain->target == 1)
        return;
    for (int64_t i = 0; i < frames; i++) {
        float value = ramp_value(gain, i);
        stereo[2 * i] *= value;
        stereo[2 * i + 1] *= value;
    }
}

static void mix_block(Mixer *mixer, float *out, int64_t frames) {
    size_t bytes = 2 * (size_t)frames * sizeof(float);
    for (size_t bus = 0; bus < G_N_ELEMENTS(mixer->buses); bus++)
        memset(mixer->buses[bus], 0, bytes);
    if (mixer->has_dulled)
        memset(mixer->dulled, 0, bytes);
    play_voices(mixer, true, frames);
    for (size_t bus = 0; mixer->has_dulled && bus < G_N_ELEMENTS(mixer->dull_filters); bus++)
        dull_filter_apply(&mixer->dull_filters[bus], mixer->buses[bus],
                          bus == BUS_KEYS ? mixer->dulled : NULL, frames);

    memset(out, 0, bytes);
    for (size_t bus = 0; bus < G_N_ELEMENTS(mixer->buses); bus++) {
        float *mixed = mixer->buses[bus];
        scale(mixed, &mixer->volumes[bus], frames);
        if (bus_is_song((Bus)bus)) {
            scale(mixed, &mixer->song_fade, frames);
            scale(mixed, &mixer->pause_fade, frames);
        }
        for (int64_t i = 0; i < 2 * frames; i++)
            out[i] += mixed[i];
    }
    scale(out, &mixer->master, frames);
    limiter_apply(&mixer->limiter, out, (size_t)frames);
}

static void advance(Mixer *mixer, int64_t frames) {
    for (size_t bus = 0; bus < G_N_ELEMENTS(mixer->volumes); bus++)
        ramp_advance(&mixer->volumes[bus], frames);
    for (size_t bus = 0; bus < G_N_ELEMENTS(mixer->dull_filters); bus++)
        ramp_advance(&mixer->dull_filters[bus].amount, frames);
    ramp_advance(&mixer->master, frames);
    ramp_advance(&mixer->song_fade, frames);
    ramp_advance(&mixer->pause_fade, frames);
    mixer->state.stream_frame += frames;
    if (mixer->state.is_running)
        mixer->state.song_frame += frames;
}

MixerState mixer_render(Mixer *mixer, float *out, size_t frames) {
    receive_commands(mixer);
    for (int64_t done = 0;;) {
        int64_t left = (int64_t)frames - done;
        int64_t block = obey_schedule(mixer, out != NULL ? MIN(left, BLOCK_FRAMES) : left);
        if (left == 0)
            return mixer->state;
        if (out != NULL)
            mix_block(mixer, out + 2 * done, block);
        else
            play_voices(mixer, false, block);
        advance(mixer, block);
        done += block;
    }
}

void mixer_free(Mixer *mixer) {
    if (mixer == NULL)
        return;
    receive_commands(mixer);
    seek(mixer, 0);
    for (int i = 0; i < mixer->state.voices; i++)
        count_user(mixer->voices[i].sound, -1);
    ring_free(mixer->commands);
    platform_mutex_free(mixer->senders);
    g_aligned_free(mixer);
}
