#include "play/rhythm/key_feed.h"

#include "rules/recording/autoplay.h"

struct KeyFeed {
    Judge *judge;
    SongPlayer *player;
    GArray *events; // NULL for live keys
    guint next_event;
    GArray *known_sounds; // SoundCues by time
    guint next_known_sound;
    size_t next_live_sound;
};

static void add_sounds_of_events(KeyFeed *feed, int64_t until_us) {
    g_autoptr(Judge) rehearsal =
        judge_replay(judge_sheet(feed->judge), (const KeyEvent *)(void *)feed->events->data,
                     feed->events->len, until_us);
    size_t count = 0;
    const SoundCue *cues = judge_sounds(rehearsal, &count);
    g_array_append_vals(feed->known_sounds, cues, (guint)count);
}

static void add_sounds_of_automatic_notes(KeyFeed *feed) {
    const Sheet *sheet = judge_sheet(feed->judge);
    for (size_t i = 0; i < sheet->chart->note_count; i++) {
        if (sheet->notes[i].role != NOTE_AUTOMATIC)
            continue;
        const ChartNote *note = &sheet->chart->notes[i];
        for (uint32_t layer = 0; layer <= note->layer_count; layer++) {
            SoundCue cue = {.time_us = sheet->notes[i].time_us,
                            .slot = chart_note_sound(sheet->chart, note, layer)};
            g_array_append_val(feed->known_sounds, cue);
        }
        SoundCue release = {.time_us = sheet->notes[i].end_us, .slot = note->release_sound};
        g_array_append_val(feed->known_sounds, release);
    }
}

static int compare_times(const void *left, const void *right) {
    const SoundCue *a = left, *b = right;
    return (a->time_us > b->time_us) - (a->time_us < b->time_us);
}

KeyFeed *key_feed_new(const PlayRequest *request, Judge *judge, SongPlayer *player) {
    KeyFeed *feed = g_new0(KeyFeed, 1);
    feed->judge = judge;
    feed->player = player;
    feed->known_sounds = g_array_new(FALSE, FALSE, sizeof(SoundCue));
    if (request->source == SOURCE_AUTO)
        feed->events = autoplay_events(judge_sheet(judge));
    else if (request->source != SOURCE_LIVE)
        feed->events = g_array_ref(request->events);
    if (feed->events)
        add_sounds_of_events(feed, request->is_abandoned ? request->abandoned_us : JUDGE_FOREVER);
    add_sounds_of_automatic_notes(feed);
    g_array_sort(feed->known_sounds, compare_times);
    return feed;
}

void key_feed_free(KeyFeed *feed) {
    if (!feed)
        return;
    g_clear_pointer(&feed->events, g_array_unref);
    g_array_unref(feed->known_sounds);
    g_free(feed);
}

static void sound(const KeyFeed *feed, const SoundCue *cue, int64_t time_us) {
    if (cue->stop)
        song_player_stop(feed->player, cue->slot, time_us);
    else
        song_player_play(feed->player, cue->slot, time_us);
}

static void play_live_sounds(KeyFeed *feed) {
    size_t count = 0;
    const SoundCue *cues = judge_sounds(feed->judge, &count);
    while (feed->next_live_sound < count)
        sound(feed, &cues[feed->next_live_sound++], SONG_NOW);
}

void key_feed_live(KeyFeed *feed, KeyEvent event) {
    judge_key(feed->judge, event);
    play_live_sounds(feed);
}

void key_feed_advance(KeyFeed *feed, int64_t time_us) {
    for (; feed->events && feed->next_event < feed->events->len; feed->next_event++) {
        KeyEvent event = g_array_index(feed->events, KeyEvent, feed->next_event);
        if (event.time_us > time_us)
            break;
        judge_key(feed->judge, event);
    }
    judge_advance(feed->judge, time_us);
    if (!feed->events)
        play_live_sounds(feed);
}

void key_feed_schedule(KeyFeed *feed, int64_t until_us) {
    for (; feed->next_known_sound < feed->known_sounds->len; feed->next_known_sound++) {
        const SoundCue *cue = &g_array_index(feed->known_sounds, SoundCue, feed->next_known_sound);
        if (cue->time_us > until_us)
            break;
        sound(feed, cue, cue->time_us);
    }
}
