#include "audio/speaker.h"

#include "audio/output.h"
#include "audio/stream.h"

#include <math.h>

// Long enough not to click, short enough to feel instant.
#define QUICK_FADE_S 0.005
#define VOLUME_FADE_S 0.02

struct Speaker {
    SpeakerState state;
    Stream *stream;
    GPtrArray *banks; // those that the mixer may be reading
    float volumes[BUS_COUNT];
    float master_volume;
    int64_t virtual_us;

    Output *output;      // NULL until a device is asked for
    DeviceChoice choice; // owns its strings
    int refused_rate_hz;
    bool forgets_queue;
    bool has_queue_news;
    char *announced; // the device and its problem, as the caller knows them

    // The song, since its last seek.
    uint32_t seeks;
    int64_t start_us;
    double speed;
    bool is_paused;
    int64_t latest_us; // that speaker_song_time_us() has given
};

int64_t speaker_system_time_us(const Speaker *speaker) {
    return speaker->state == SPEAKER_VIRTUAL ? speaker->virtual_us : g_get_monotonic_time();
}

static void catch_up(Speaker *speaker) {
    stream_catch_up(speaker->stream, speaker_system_time_us(speaker));
}

static int64_t frames_in(const Speaker *speaker, double seconds) {
    return llround(MAX(seconds, 0) * speaker->stream->rate_hz);
}

// With no device nothing can click, and the clock should stop on the spot.
static int64_t transport_fade_frames(const Speaker *speaker) {
    return speaker->state == SPEAKER_DEVICE ? frames_in(speaker, QUICK_FADE_S) : 0;
}

static bool send_command(Speaker *speaker, MixCommand command) {
    bool acts_now = !command.is_timed && speaker->state != SPEAKER_DEVICE;
    if (acts_now)
        catch_up(speaker);
    bool sent = mixer_send(speaker->stream->mixer, command);
    if (acts_now)
        speaker->stream->state = mixer_render(speaker->stream->mixer, NULL, 0);
    return sent;
}

// ---- Opening and closing ----

static OutputStatus output_or_none(const Speaker *speaker) {
    return speaker->output != NULL ? output_status(speaker->output) : (OutputStatus){0};
}

// Returns whether the device or its problem differs from the last one's.
static bool attach_device(Speaker *speaker) {
    OutputStatus output = output_status(speaker->output);
    stream_attach(speaker->stream);
    speaker->state = SPEAKER_DEVICE;
    speaker->has_queue_news |= output.has_grown;

    g_autofree char *before = speaker->announced;
    speaker->announced = g_strconcat(output.device->name, output.problem, NULL);
    return g_strcmp0(before, speaker->announced) != 0;
}

static void connect_stream(Speaker *speaker) {
    output_connect(speaker->output, stream_fill, speaker->stream, speaker->stream->rate_hz);
}

// Starts afresh, at this rate if it suits the device, with the volumes kept and the song held
// where it was.
static void restart(Speaker *speaker, int rate_hz) {
    bool has_device = speaker->output != NULL && output_open(speaker->output, &speaker->choice,
                                                             rate_hz, speaker->forgets_queue);
    speaker->forgets_queue = false;
    stream_free(speaker->stream);
    g_ptr_array_set_size(speaker->banks, 0);
    if (speaker->state == SPEAKER_DEVICE)
        speaker->state = SPEAKER_SILENT;
    speaker->stream = stream_new(has_device ? output_status(speaker->output).rate_hz : rate_hz,
                                 speaker_system_time_us(speaker));
    if (has_device)
        attach_device(speaker);
    if (speaker->output != NULL)
        connect_stream(speaker);

    speaker->seeks = 0;
    speaker->start_us = speaker->latest_us;
    speaker->is_paused = true;
    for (Bus bus = 0; bus < BUS_COUNT; bus++)
        speaker_set_volume(speaker, bus, speaker->volumes[bus]);
    speaker_set_master_volume(speaker, speaker->master_volume);
}

static void drop_bank(void *bank) {
    sound_bank_unref(bank);
}

static Speaker *speaker_new(SpeakerState state) {
    Speaker *speaker = g_new0(Speaker, 1);
    speaker->state = state;
    speaker->banks = g_ptr_array_new_with_free_func(drop_bank);
    for (Bus bus = 0; bus < BUS_COUNT; bus++)
        speaker->volumes[bus] = 1;
    speaker->master_volume = 1;
    speaker->speed = 1;
    return speaker;
}

static void clear_choice(DeviceChoice *choice) {
    g_free((char *)choice->host_api);
    g_free((char *)choice->device);
}

void speaker_reopen(Speaker *speaker, const DeviceChoice *choice) {
    if (speaker->state == SPEAKER_VIRTUAL)
        return;
    DeviceChoice copy = choice != NULL ? *choice : (DeviceChoice){0};
    copy.host_api = g_strdup(copy.host_api != NULL ? copy.host_api : "");
    copy.device = g_strdup(copy.device != NULL ? copy.device : "");
    clear_choice(&speaker->choice);
    speaker->choice = copy;
    speaker->refused_rate_hz = 0;
    if (speaker->output == NULL)
        speaker->output = output_new();
    restart(speaker, copy.rate_hz > 0 ? copy.rate_hz : SPEAKER_DEFAULT_RATE_HZ);
}

void speaker_forget_queue(Speaker *speaker) {
    speaker->forgets_queue = true;
}

Speaker *speaker_open(const DeviceChoice *choice) {
    Speaker *speaker = speaker_new(SPEAKER_SILENT);
    speaker_reopen(speaker, choice);
    return speaker;
}

Speaker *speaker_new_silent(int rate_hz) {
    Speaker *speaker = speaker_new(SPEAKER_SILENT);
    restart(speaker, rate_hz);
    return speaker;
}

Speaker *speaker_new_virtual(int rate_hz) {
    Speaker *speaker = speaker_new(SPEAKER_VIRTUAL);
    restart(speaker, rate_hz);
    return speaker;
}

void speaker_free(Speaker *speaker) {
    if (speaker == NULL)
        return;
    output_free(speaker->output);
    stream_free(speaker->stream);
    g_ptr_array_unref(speaker->banks);
    clear_choice(&speaker->choice);
    g_free(speaker->announced);
    g_free(speaker);
}

int speaker_rate_hz(const Speaker *speaker) {
    return speaker->stream->rate_hz;
}

int speaker_prefer_rate(Speaker *speaker, int rate_hz) {
    OutputStatus output = output_or_none(speaker);
    if (speaker->choice.rate_hz > 0)
        rate_hz = speaker->choice.rate_hz;
    else if (output.device != NULL && output.best_rate_hz > 0)
        rate_hz = output.best_rate_hz;

    bool has_wrong_rate =
        rate_hz != speaker_rate_hz(speaker) && rate_hz != speaker->refused_rate_hz;
    bool is_converting = output.device != NULL && output.rate_hz != speaker_rate_hz(speaker);
    // The start of a song is also the moment to see whether the chosen device has appeared.
    bool lacks_choice = speaker->output != NULL && !output.is_chosen;
    if (has_wrong_rate || is_converting || lacks_choice)
        restart(speaker, rate_hz);
    if (rate_hz != speaker_rate_hz(speaker))
        speaker->refused_rate_hz = rate_hz;
    return speaker_rate_hz(speaker);
}

static SpeakerNews watch_device(Speaker *speaker) {
    OutputChange change =
        speaker->output != NULL ? output_update(speaker->output) : OUTPUT_NO_CHANGE;
    if (change == OUTPUT_LOST) {
        stream_detach(speaker->stream, speaker_system_time_us(speaker));
        speaker->state = SPEAKER_LOST;
        speaker_pause(speaker);
        return SPEAKER_DEVICE_LOST;
    }
    if (change == OUTPUT_OPENED) {
        bool is_back = speaker->state != SPEAKER_DEVICE;
        bool has_changed = attach_device(speaker);
        connect_stream(speaker);
        if (has_changed)
            speaker->refused_rate_hz = 0;
        if (is_back || has_changed)
            return is_back ? SPEAKER_DEVICE_BACK : SPEAKER_DEVICE_CHANGED;
    }
    bool has_queue_news = speaker->has_queue_news;
    speaker->has_queue_news = false;
    return has_queue_news ? SPEAKER_QUEUE_GREW : SPEAKER_NO_NEWS;
}

SpeakerNews speaker_update(Speaker *speaker) {
    catch_up(speaker);
    for (unsigned i = speaker->banks->len; i-- > 0;) {
        if (atomic_load(sound_bank_users(speaker->banks->pdata[i])) == 0)
            g_ptr_array_remove_index_fast(speaker->banks, i);
    }
    return watch_device(speaker);
}

SpeakerStatus speaker_status(const Speaker *speaker) {
    const Stream *stream = speaker->stream;
    OutputStatus output = output_or_none(speaker);
    const DeviceInfo *info = output.device;
    return (SpeakerStatus){
        .state = speaker->state,
        .device = info != NULL ? info->name : "",
        .host_api = info != NULL ? info->host_api->name : "",
        .problem = output.problem,
        .rate_hz = stream->rate_hz,
        .buffer_frames = stream->buffer_frames,
        .queue_ms = output.queue_s * 1000,
        .latency_ms = stream->latency_s * 1000,
        .underruns = output.underruns,
        .voices = stream->state.voices,
    };
}

const GPtrArray *speaker_devices(const Speaker *speaker) {
    return output_or_none(speaker).devices;
}

// ---- The song's clock ----

void speaker_seek(Speaker *speaker, int64_t song_us, double speed) {
    speaker->seeks += send_command(
        speaker, (MixCommand){.action = MIX_SEEK, .fade_frames = transport_fade_frames(speaker)});
    speaker->start_us = speaker->latest_us = song_us;
    speaker->speed = speed;
    speaker->is_paused = true;
}

void speaker_resume(Speaker *speaker) {
    if (!speaker->is_paused)
        return;
    send_command(speaker,
                 (MixCommand){.action = MIX_RESUME, .fade_frames = transport_fade_frames(speaker)});
    if (speaker->state != SPEAKER_DEVICE)
        stream_align(speaker->stream, speaker_system_time_us(speaker));
    speaker->is_paused = false;
}

void speaker_pause(Speaker *speaker) {
    send_command(speaker,
                 (MixCommand){.action = MIX_PAUSE, .fade_frames = transport_fade_frames(speaker)});
    speaker->is_paused = true;
}

bool speaker_is_paused(const Speaker *speaker) {
    return speaker->is_paused;
}

double speaker_speed(const Speaker *speaker) {
    return speaker->speed;
}

int64_t speaker_song_time_at_us(Speaker *speaker, int64_t system_us) {
    catch_up(speaker);
    const MixerState *mixer = &speaker->stream->state;
    if (mixer->seeks != speaker->seeks)
        return speaker->start_us;
    double heard = stream_heard_frame(speaker->stream, system_us);
    double frame =
        (double)mixer->resumed_song_frame + fmax(heard - (double)mixer->resumed_stream_frame, 0);
    if (!mixer->is_running)
        frame = fmin(frame, (double)mixer->song_frame);
    return speaker->start_us +
           llround(frame * speaker->speed * G_USEC_PER_SEC / speaker->stream->rate_hz);
}

int64_t speaker_song_time_us(Speaker *speaker) {
    int64_t song_us = speaker_song_time_at_us(speaker, speaker_system_time_us(speaker));
    speaker->latest_us = MAX(speaker->latest_us, song_us);
    return speaker->latest_us;
}

// ---- Sounds ----

void speaker_keep_bank(Speaker *speaker, SoundBank *bank) {
    if (!g_ptr_array_find(speaker->banks, bank, NULL))
        g_ptr_array_add(speaker->banks, sound_bank_ref(bank));
}

static bool send_sound(Speaker *speaker, SoundBank *bank, MixCommand command) {
    if (command.sound == NULL)
        return true;
    speaker_keep_bank(speaker, bank);
    return send_command(speaker, command);
}

static int64_t song_frame_at(const Speaker *speaker, double song_s) {
    // Round tempos put many times exactly halfway between two frames. The nudge keeps
    // an error in a double's last bit from deciding which.
    const double nudge = 1e-3;
    double seconds = (song_s - (double)speaker->start_us / G_USEC_PER_SEC) / speaker->speed;
    return (int64_t)floor(seconds * speaker->stream->rate_hz + 0.5 + nudge);
}

// A slice is placed by where its whole file would have begun, which its neighbours
// share. Rounding each one's own time could leave a frame of gap or overlap.
static int64_t start_frame(const Speaker *speaker, const Sound *sound, double song_s) {
    if (sound == NULL || sound->sample->rate_hz != speaker->stream->rate_hz)
        return song_frame_at(speaker, song_s);
    return song_frame_at(speaker, song_s - sound->start_s) + sound->first_frame;
}

static MixCommand play_command(SoundBank *bank, size_t slot, Playback playback) {
    return (MixCommand){
        .action = MIX_PLAY, .sound = sound_bank_sound(bank, slot), .playback = playback};
}

void speaker_play(Speaker *speaker, SoundBank *bank, size_t slot, Playback playback) {
    send_sound(speaker, bank, play_command(bank, slot, playback));
}

bool speaker_play_at(Speaker *speaker, SoundBank *bank, size_t slot, double song_s,
                     Playback playback) {
    MixCommand command = play_command(bank, slot, playback);
    command.is_timed = true;
    command.song_frame = playback.speed > 0 ? song_frame_at(speaker, song_s)
                                            : start_frame(speaker, command.sound, song_s);
    return send_sound(speaker, bank, command);
}

static MixCommand stop_command(const Speaker *speaker, SoundBank *bank, size_t slot) {
    return (MixCommand){.action = MIX_STOP,
                        .sound = sound_bank_sound(bank, slot),
                        .fade_frames = frames_in(speaker, QUICK_FADE_S)};
}

void speaker_stop(Speaker *speaker, SoundBank *bank, size_t slot) {
    send_sound(speaker, bank, stop_command(speaker, bank, slot));
}

bool speaker_stop_at(Speaker *speaker, SoundBank *bank, size_t slot, double song_s) {
    MixCommand command = stop_command(speaker, bank, slot);
    command.is_timed = true;
    command.song_frame = song_frame_at(speaker, song_s);
    return send_sound(speaker, bank, command);
}

void speaker_strike(const Speaker *speaker, SoundBank *bank, size_t slot, Playback playback,
                    bool stops) {
    MixCommand command =
        stops ? stop_command(speaker, bank, slot) : play_command(bank, slot, playback);
    if (command.sound != NULL)
        mixer_send(speaker->stream->mixer, command);
}

bool speaker_miss_note_at(Speaker *speaker, int32_t note, Bus bus, double song_s) {
    const double dulling_s = 0.06;
    return send_command(speaker, (MixCommand){.action = MIX_MISS_NOTE,
                                              .is_timed = true,
                                              .song_frame = song_frame_at(speaker, song_s),
                                              .playback = {.bus = bus, .dulled_note = note},
                                              .fade_frames = frames_in(speaker, dulling_s)});
}

static MixCommand strike_note_command(const Speaker *speaker, int32_t note) {
    const double brightening_s = 0.001;
    return (MixCommand){.action = MIX_STRIKE_NOTE,
                        .playback.dulled_note = note,
                        .fade_frames = frames_in(speaker, brightening_s)};
}

bool speaker_strike_note_at(Speaker *speaker, int32_t note, double song_s) {
    MixCommand command = strike_note_command(speaker, note);
    command.is_timed = true;
    command.song_frame = song_frame_at(speaker, song_s);
    return send_command(speaker, command);
}

void speaker_strike_note(const Speaker *speaker, int32_t note) {
    mixer_send(speaker->stream->mixer, strike_note_command(speaker, note));
}

void speaker_fade_bus(Speaker *speaker, Bus bus, double seconds) {
    send_command(speaker, (MixCommand){.action = MIX_FADE_BUS,
                                       .playback.bus = bus,
                                       .fade_frames = frames_in(speaker, seconds)});
}

void speaker_fade_song(Speaker *speaker, double seconds) {
    send_command(speaker,
                 (MixCommand){.action = MIX_FADE_SONG, .fade_frames = frames_in(speaker, seconds)});
}

void speaker_set_volume(Speaker *speaker, Bus bus, float volume) {
    speaker->volumes[bus] = volume;
    send_command(speaker, (MixCommand){.action = MIX_BUS_VOLUME,
                                       .playback = {.bus = bus, .gain = volume},
                                       .fade_frames = frames_in(speaker, VOLUME_FADE_S)});
}

void speaker_set_master_volume(Speaker *speaker, float volume) {
    speaker->master_volume = volume;
    send_command(speaker, (MixCommand){.action = MIX_MASTER_VOLUME,
                                       .playback.gain = volume,
                                       .fade_frames = frames_in(speaker, VOLUME_FADE_S)});
}

// ---- The virtual clock ----

void speaker_advance(Speaker *speaker, int64_t elapsed_us) {
    g_assert(speaker->state == SPEAKER_VIRTUAL);
    speaker->virtual_us += elapsed_us;
    catch_up(speaker);
}

void speaker_render(Speaker *speaker, float *out, size_t frames) {
    g_assert(speaker->state == SPEAKER_VIRTUAL);
    Stream *stream = speaker->stream;
    stream->state = mixer_render(stream->mixer, out, frames);
    int64_t rendered = stream->state.stream_frame - stream->origin_frame;
    speaker->virtual_us =
        MAX(speaker->virtual_us, stream->origin_us + rendered * G_USEC_PER_SEC / stream->rate_hz);
}
