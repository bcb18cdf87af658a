// Cuts the song into pulses: one for each beat that has notes, more where the beats are slow, and
// a few for what plays in the background.
#include "base/limits.h"
#include "shmup/generate/stage_draft.h"

// Tells instruments from the names of the sounds, which is all that a chart says of them.

enum { FEWEST_SHOWS = 3, MOST_SHOWY = 3 };

// The words before the first number: "b_Piano_v100.wav" and "b_piano_f#4.ogg" are both "b_piano".
// A name such as "0Z.wav" is only a slot's number, and gives "".
static char *instrument_name(const char *file) {
    enum { SLOT_NAME_LENGTH = 2 };
    const char *slash = strrchr(file, '/');
    const char *name = slash ? slash + 1 : file;
    if (strcspn(name, ".") <= SLOT_NAME_LENGTH)
        return g_strdup("");
    name += strspn(name, "0123456789_- ");
    size_t length = strcspn(name, "0123456789.#(");
    if (length > 2 && strchr("_- ", name[length - 2])) // a pitch
        length -= 2;
    while (length > 0 && strchr("_- ", name[length - 1]))
        length--;
    return g_ascii_strdown(name, (gssize)length);
}

// Takes `name`, and returns the number that it came with the first time.
static guint first_with_name(GHashTable *seen, char *name, guint number) {
    void *found = NULL;
    if (g_hash_table_lookup_extended(seen, name, NULL, &found))
        number = GPOINTER_TO_UINT(found);
    g_hash_table_insert(seen, name, GUINT_TO_POINTER(number));
    return number;
}

static void name_sounds(StageDraft *draft) {
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    first_with_name(names, g_strdup(""), 0);
    for (guint slot = 0; slot < draft->chart->sound_count; slot++) {
        const ChartSound *sound = &draft->chart->sounds[slot];
        g_autofree char *file = g_ascii_strdown(sound->file, -1);
        DraftSound *named = &draft->sounds[slot];
        named->original =
            (SoundSlot)first_with_name(files, g_strdup_printf("%a %s", sound->start_s, file), slot);
        named->instrument = first_with_name(names, instrument_name(file),
                                            g_hash_table_size(names) % MOST_INSTRUMENTS);
    }
}

typedef struct {
    guint count;
    double last_s;
    bool is_frequent, is_showy;
} Strikes;

static void strike(const StageDraft *draft, Strikes *all, SoundSlot sound, double time_s) {
    Strikes *strikes = &all[stage_draft_sound(draft, sound).instrument];
    if (strikes->count > 0 && time_s == strikes->last_s)
        return;
    strikes->is_frequent |= strikes->count > 0 && time_s - strikes->last_s < SHOWPIECE_GAP_S;
    strikes->count++;
    strikes->last_s = time_s;
}

static void count_strikes(const StageDraft *draft, Strikes *all) {
    const Chart *chart = draft->chart;
    for (size_t note = 0, other = 0; note + other < chart->note_count + chart->background_count;) {
        if (other == chart->background_count ||
            (note < chart->note_count &&
             chart->notes[note].at.time_s <= chart->background[other].at.time_s)) {
            strike(draft, all, chart->notes[note].sound, chart->notes[note].at.time_s);
            note++;
        } else {
            strike(draft, all, chart->background[other].sound, chart->background[other].at.time_s);
            other++;
        }
    }
}

void stage_draft_find_instruments(StageDraft *draft) {
    draft->sounds = g_new0(DraftSound, draft->chart->sound_count + 1);
    name_sounds(draft);
    g_autofree Strikes *all = g_new0(Strikes, MOST_INSTRUMENTS);
    count_strikes(draft, all);
    for (int chosen = 0; chosen < MOST_SHOWY; chosen++) {
        Strikes too_few = {.count = FEWEST_SHOWS - 1}, *best = &too_few;
        for (Strikes *strikes = all; strikes < all + MOST_INSTRUMENTS; strikes++)
            if (!strikes->is_frequent && !strikes->is_showy && strikes->count > best->count)
                best = strikes;
        best->is_showy = true;
    }
    for (size_t slot = 0; slot < draft->chart->sound_count; slot++)
        draft->sounds[slot].is_showy = all[draft->sounds[slot].instrument].is_showy;
}

// Every rate is in seconds, since gimmick charts reach any tempo.
static const double SHORTEST_BEAT_S = 0.25; // quicker beats count as one
static const double OFFBEAT_GAP_S[DIFFICULTY_COUNT] = {0.3, 0.17, 0.3};
static const double GESTURE_GAP_S = 0.7, SHORTEST_STREAM_S = 0.25;
static const double INTERLUDE_REST_S = 3, INTERLUDE_GAP_S = 1.5;
static const double SHOW_NOTE_S = 0.5;
static const double SLACK = 1e-9;

typedef struct {
    StageDraft *draft;
    bool is_all_scratches;             // then only those that open a bar sweep
    double free_from_s[GESTURE_COUNT]; // until then another does not claim a pulse
} Cutter;

static bool is_too_late(Moment at) {
    const double latest_beat = 9e8; // leaves room for an enemy to go, within what a file can say
    return at.beat > latest_beat || at.time_s > LIMIT_STAGE_SECONDS;
}

static double whole_beat(const ChartNote *note) {
    return floor(note->at.beat + SLACK);
}

static Gesture gesture_of(const Cutter *cutter, const ChartNote *note) {
    enum { BEATS_PER_BAR = 4 };
    if (note->end.time_s - note->at.time_s >= SHORTEST_STREAM_S)
        return GESTURE_STREAM;
    bool may_sweep = !cutter->is_all_scratches || fmod(whole_beat(note), BEATS_PER_BAR) == 0;
    return !lane_is_key(note->lane) && may_sweep ? GESTURE_SWEEP : GESTURE_SHOT;
}

// More notes are more bullets, but less than in proportion: a dense chart is not ten times a light
// one.
static double bullets_for(size_t notes, double seconds) {
    const double at_one_note_a_second = 5, most_notes_a_second = 28;
    seconds = CLAMP(seconds, OFFBEAT_GAP_S[DIFFICULTY_HYPER], 1);
    double root = sqrt(fmin((double)notes / seconds, most_notes_a_second));
    return at_one_note_a_second * root * sqrt(root) * seconds;
}

// A long note or a scratch that has the pulse to itself, or NULL.
static const ChartNote *claimant(Cutter *cutter, size_t first, size_t end) {
    const ChartNote *notes = cutter->draft->chart->notes, *best = NULL;
    Gesture boldest = GESTURE_SHOT;
    for (const ChartNote *note = notes + first; note < notes + end; note++) {
        Gesture gesture = gesture_of(cutter, note);
        if (gesture > boldest && note->at.time_s >= cutter->free_from_s[gesture]) {
            boldest = gesture;
            best = note;
        }
    }
    if (best)
        cutter->free_from_s[boldest] = best->at.time_s + GESTURE_GAP_S;
    return best;
}

// Of the beat that `first` is in.
static bool is_on_an_eighth(const ChartNote *note, const ChartNote *first) {
    return whole_beat(note) == whole_beat(first) &&
           fabs(note->at.beat * 2 - floor(note->at.beat * 2 + 0.5)) < SLACK;
}

// Notes between the eighths, or in a second quick beat, count but do not fire: the volleys would
// stumble.
static void add_pulse(Cutter *cutter, size_t first, size_t end) {
    const Chart *chart = cutter->draft->chart;
    const ChartNote *notes = chart->notes, *only = claimant(cutter, first, end);
    GArray *cues = cutter->draft->cues;
    double next_s = end < chart->note_count ? notes[end].at.time_s : INFINITY;
    Pulse pulse = {.first = cues->len,
                   .bullets = bullets_for(end - first, next_s - notes[first].at.time_s)};
    for (size_t i = first, chord = first, chord_end = first; i < end; i++) {
        if (i == chord_end)
            for (chord = i; chord_end < end && notes[chord_end].at.time_s == notes[i].at.time_s;)
                chord_end++;
        Cue cue = {.at = notes[i].at,
                   .gesture = gesture_of(cutter, &notes[i]),
                   .sound = notes[i].sound,
                   .lane = notes[i].lane,
                   .length_s = notes[i].end.time_s - notes[i].at.time_s,
                   .chord = (int)(chord_end - chord)};
        if (only ? only == &notes[i] : chord == first || is_on_an_eighth(&notes[i], &notes[first]))
            g_array_append_val(cues, cue);
    }
    pulse.end = cues->len;
    g_array_append_val(cutter->draft->pulses, pulse);
}

// The end of the notes that share a beat with note `first`, or follow it too closely.
static size_t end_of_beat(const Chart *chart, size_t first) {
    const ChartNote *notes = chart->notes;
    size_t end = first + 1;
    while (end < chart->note_count &&
           (whole_beat(&notes[end]) == whole_beat(&notes[end - 1]) ||
            notes[end].at.time_s - notes[first].at.time_s < SHORTEST_BEAT_S - SLACK))
        end++;
    return end;
}

static void add_beat(Cutter *cutter, size_t first, size_t end) {
    const Chart *chart = cutter->draft->chart;
    double gap_s = OFFBEAT_GAP_S[cutter->draft->options.difficulty];
    double next_beat_s = end < chart->note_count ? chart->notes[end].at.time_s : INFINITY;
    for (size_t i = first + 1; i < end; i++) {
        double time_s = chart->notes[i].at.time_s;
        if (time_s - chart->notes[first].at.time_s >= gap_s && next_beat_s - time_s >= gap_s) {
            add_pulse(cutter, first, i);
            first = i;
        }
    }
    add_pulse(cutter, first, end);
}

static bool has_note_near(const Chart *chart, double time_s, double reach_s) {
    size_t next = chart_first_note_from(chart, time_s - reach_s);
    return next < chart->note_count && chart->notes[next].at.time_s < time_s + reach_s;
}

// A showy sound fires among the notes. Where there are none for long, anything does, lightly.
static void add_background(StageDraft *draft) {
    const Chart *chart = draft->chart;
    double free_from_s = 0;
    for (size_t i = 0; i < chart->background_count; i++) {
        const ChartBackgroundSound *sound = &chart->background[i];
        double time_s = sound->at.time_s;
        bool is_show =
            draft->sounds[sound->sound].is_showy && has_note_near(chart, time_s, SHOW_NOTE_S);
        if (time_s < free_from_s || is_too_late(sound->at) ||
            (!is_show && has_note_near(chart, time_s, INTERLUDE_REST_S)))
            continue;
        Cue cue = {.at = sound->at, .sound = sound->sound, .chord = 1};
        Pulse pulse = {draft->cues->len, draft->cues->len + 1, bullets_for(1, 1)};
        g_array_append_val(draft->cues, cue);
        g_array_append_val(draft->pulses, pulse);
        free_from_s = time_s + (is_show ? SHOWPIECE_GAP_S : INTERLUDE_GAP_S);
    }
}

static bool is_all_scratches(const Chart *chart) {
    const double most_that_sweep = 0.3;
    size_t scratches = 0;
    for (size_t i = 0; i < chart->note_count; i++)
        scratches += !lane_is_key(chart->notes[i].lane);
    return (double)scratches > most_that_sweep * (double)chart->note_count;
}

void stage_draft_find_pulses(StageDraft *draft) {
    const Chart *chart = draft->chart;
    Cutter cutter = {.draft = draft, .is_all_scratches = is_all_scratches(chart)};
    for (size_t first = 0, end = 0; first < chart->note_count; first = end) {
        end = end_of_beat(chart, first);
        if (!is_too_late(chart->notes[end - 1].at))
            add_beat(&cutter, first, end);
    }
    add_background(draft);
}
