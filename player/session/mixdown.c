#include "session/mixdown.h"

#include "session/song_player.h"

#include <math.h>

#define BLOCK_FRAMES 2048

int64_t mixdown_frames(const Mixdown *mixdown) {
    SampleFormat format = sound_bank_format(mixdown->bank);
    // Rounding up keeps a last sound whole, whichever way its start was rounded.
    const double slack_frames = 0.25;
    double frames = (mixdown->until_s - mixdown->from_s) / format.speed * format.rate_hz;
    return (int64_t)ceil(frames - slack_frames);
}

bool mixdown_run(const Mixdown *mixdown, MixdownSink sink, void *data) {
    g_autoptr(Speaker) speaker = speaker_new_virtual(sound_bank_format(mixdown->bank).rate_hz);
    SongPlayer player = {
        .cues = mixdown->cues,
        .bank = mixdown->bank,
        .speaker = speaker,
        .gain = mixdown->gain,
    };
    song_player_start(&player, seconds_to_us(mixdown->from_s));
    for (int64_t left = mixdown_frames(mixdown); left > 0; left -= BLOCK_FRAMES) {
        float block[2 * BLOCK_FRAMES];
        size_t frames = (size_t)MIN(left, BLOCK_FRAMES);
        song_player_update(&player);
        speaker_render(speaker, block, frames);
        if (!sink(data, block, frames))
            return false;
    }
    return true;
}
