#include "session/rhythm_game.h"

#include "rules/autoplay.h"
#include "rules/replay.h"
#include "rules/standing.h"

// In real time.
enum {
    SHORTEST_LEAD_IN_US = 1000000,
    WARNING_BEFORE_FIRST_NOTE_US = 2500000,
    PRACTICE_RUN_UP_US = 2000000,
    SHORTEST_TAIL_US = 1000000, // past the last note, to see its judgement
};

static int64_t song_span_us(const Sheet *sheet, int64_t real_us) {
    return real_us * sheet->options.speed_percent / 100;
}

static int64_t lead_in_start_us(const Sheet *sheet) {
    if (sheet->options.practice)
        return sheet->start_us - song_span_us(sheet, PRACTICE_RUN_UP_US);
    int64_t first_note_us = sheet->chart->note_count > 0 ? sheet->notes[0].time_us : INT32_MAX;
    return MIN(-song_span_us(sheet, SHORTEST_LEAD_IN_US),
               first_note_us - song_span_us(sheet, WARNING_BEFORE_FIRST_NOTE_US));
}

static void open_game(SessionGame *game) {
    game->setup = SETUP_DONE;
}

static void close_game(SessionGame *game) {
    RhythmGame *rhythm = (RhythmGame *)game;
    g_clear_pointer(&rhythm->live, live_keys_free);
    judge_free(rhythm->judge);
    sheet_free(rhythm->sheet);
}

static void rewind_game(SessionGame *game) {
    RhythmGame *rhythm = (RhythmGame *)game;
    judge_free(rhythm->judge);
    rhythm->judge = judge_new(rhythm->sheet);
    if (rhythm->live)
        live_keys_begin(rhythm->live, rhythm->sheet);
}

static void begin(SessionGame *game) {
    RhythmGame *rhythm = (RhythmGame *)game;
    const SessionRequest *request = game->request;
    if (request->ghost.play_id) // a retry keeps their shuffle
        game->request->play.options.seed = request->ghost.play.seed;
    g_autoptr(Sheet) earlier G_GNUC_UNUSED = rhythm->sheet; // outlives its judges
    const Sheet *sheet = rhythm->sheet = sheet_new(request->chart, &request->play.options);
    if (request->source == SOURCE_LIVE && !rhythm->live)
        rhythm->live = live_keys_new(game->track);
    rewind_game(game);

    g_clear_pointer(&game->keys, g_array_unref);
    if (request->source != SOURCE_LIVE)
        game->keys = request->events ? g_array_ref(request->events) : autoplay_events(sheet);
    game->start_us = lead_in_start_us(sheet);
    // A fixed time rather than the frame that sees the last judgement, so that a late empty POOR
    // counts at any frame rate.
    game->end_us =
        MAX(sheet->end_us + song_span_us(sheet, SHORTEST_TAIL_US), judge_end_us(rhythm->judge));
    game->speed = sheet->options.speed_percent / 100.0;
    game->section = sheet->options.practice ? (SongSection){sheet->start_us, sheet->end_us}
                                            : (SongSection){INT64_MIN, INT64_MAX};
    game->counts = standing_of(&sheet->options) != STANDING_PRACTICE;
}

// ---- Sounds ----

static void add_key_cue(GArray *cues, SoundCue sound) {
    SongCue cue = {.time_s = us_to_seconds(sound.time_us),
                   .slot = sound.slot,
                   .bus = BUS_KEYS,
                   .stops = sound.stop};
    if (sound.slot != CHART_NO_SLOT)
        g_array_append_val(cues, cue);
}

// Keys known ahead are judged once beforehand, so that each sound starts on its exact frame.
static void add_cues_of_keys(const RhythmGame *rhythm, GArray *cues) {
    const SessionRequest *request = rhythm->game.request;
    const GArray *keys = rhythm->game.keys;
    g_autoptr(Judge) ahead =
        judge_replay(rhythm->sheet, key_events(keys), keys->len,
                     request->is_abandoned ? request->abandoned_us : JUDGE_FOREVER);
    size_t count = 0;
    const SoundCue *sounds = judge_sounds(ahead, &count);
    for (size_t i = 0; i < count; i++)
        add_key_cue(cues, sounds[i]);
}

static void add_cues_of_automatic_notes(const Sheet *sheet, GArray *cues) {
    for (size_t i = 0; i < sheet->chart->note_count; i++) {
        const SheetNote *played = &sheet->notes[i];
        const ChartNote *note = &sheet->chart->notes[i];
        if (played->role != NOTE_AUTOMATIC)
            continue;
        for (uint32_t layer = 0; layer <= note->layer_count; layer++)
            add_key_cue(cues, (SoundCue){.time_us = played->time_us,
                                         .slot = chart_note_sound(sheet->chart, note, layer)});
        add_key_cue(cues, (SoundCue){.time_us = played->end_us, .slot = note->release_sound});
    }
}

static void add_cues(const SessionGame *game, GArray *cues) {
    const RhythmGame *rhythm = (const RhythmGame *)game;
    if (game->keys)
        add_cues_of_keys(rhythm, cues);
    add_cues_of_automatic_notes(rhythm->sheet, cues);
}

// ---- Playing ----

static void take_live_key(SessionGame *game, Key key, bool down, int64_t system_us) {
    live_keys_take(((RhythmGame *)game)->live, key, down, system_us);
}

// The lanes go on answering while the song rings out.
static void follow_track(SessionGame *game) {
    RhythmGame *rhythm = (RhythmGame *)game;
    if (!rhythm->live)
        return;
    live_keys_follow_track(rhythm->live);
    if (soundtrack_is_audible(game->track))
        live_keys_catch_up(rhythm->live, rhythm->judge, INT64_MIN);
}

static void change_hands(SessionGame *game) {
    RhythmGame *rhythm = (RhythmGame *)game;
    g_clear_pointer(&rhythm->live, live_keys_free);
    if (game->keys)
        return;
    rhythm->live = live_keys_new(game->track);
    live_keys_go_on_from(rhythm->live, rhythm->judge);
}

static void take_key(SessionGame *game, KeyEvent event) {
    judge_key(((RhythmGame *)game)->judge, event);
}

static void advance(SessionGame *game, int64_t time_us) {
    RhythmGame *rhythm = (RhythmGame *)game;
    if (rhythm->live)
        live_keys_catch_up(rhythm->live, rhythm->judge, time_us);
    else
        judge_advance(rhythm->judge, time_us);
}

static bool is_over(const SessionGame *game) {
    return judge_failed(((const RhythmGame *)game)->judge, NULL);
}

// ---- The result ----

static void describe(const SessionGame *game, Recorder *recorder) {
    const Sheet *sheet = ((const RhythmGame *)game)->sheet;
    recorder->result.play.options = sheet->options;
    recorder->lane_order = sheet_lane_order(sheet, '/');
    const char *rival = game->request->rival;
    recorder->rival =
        g_strdup(rival ? rival : settings_text(game->settings, SETTING_RIVALS_CHOSEN));
}

static bool finish(const SessionGame *game, Recorder *recorder) {
    const Judge *judge = ((const RhythmGame *)game)->judge;
    SessionResult *result = &recorder->result;
    result->ending = judge_complete(judge) ? ENDING_FINISHED : ENDING_ABANDONED;
    result->ended_us = judge_time_us(judge);
    if (judge_failed(judge, &result->ended_us))
        result->ending = ENDING_FAILED;
    result->play.totals = *judge_totals(judge);
    result->play.gauge = judge_gauge(judge).percent;
    result->play.gauge_kind = judge_gauge(judge).kind;
    result->play.carry = judge_carry(judge);
    result->play.lamp = judge_lamp(judge);
    trace_start(&result->play.trace, judge_sheet(judge));
    trace_update(&result->play.trace, judge, true);

    size_t count = 0;
    const KeyEvent *events = judge_events(judge, &count);
    recorder->replay = replay_encode(events, count);
    return result->ending != ENDING_ABANDONED || result->play.totals.notes_judged > 0;
}

// It keeps no checkpoints: judging a whole song again takes less than a frame.
const GameClass RHYTHM_GAME = {
    .size = sizeof(RhythmGame),
    .open = open_game,
    .close = close_game,
    .begin = begin,
    .rewind = rewind_game,
    .add_cues = add_cues,
    .live_key = take_live_key,
    .follow_track = follow_track,
    .change_hands = change_hands,
    .key = take_key,
    .advance = advance,
    .is_over = is_over,
    .describe = describe,
    .finish = finish,
};

PlayOptions rhythm_game_next_pass(const RhythmGame *rhythm) {
    PlayOptions options = rhythm->game.request->play.options;
    const Totals *totals = judge_totals(rhythm->judge);
    if (judge_complete(rhythm->judge) && totals->max_combo == totals->notes) {
        int step = settings_int(rhythm->game.settings, SETTING_PRACTICE_SPEED_UP);
        options.speed_percent = MIN(options.speed_percent + step, PRACTICE_FASTEST_PERCENT);
    }
    return options;
}
