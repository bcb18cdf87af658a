#include "chart/bmson/bmson_notes.h"

#include <math.h>

enum {
    BACKGROUND = -1, // in place of a lane
    X_SCRATCH = 8,   // the last of a side with a turntable, even of five keys
};

// One entry of a sound channel, with the slice that it plays.
typedef struct {
    double beat;
    double end_beat;
    int lane;
    SoundSlot sound;
    ChartLongKind long_kind;
    bool is_release;
} Strike;

typedef struct {
    const BmsonSource *source;
    ChartDraft *draft;
    Chart *chart;
    int x_count; // notes with an `x` from 1 to this may be played
    GArray *strikes;
} NoteReader;

static int lane_of(const NoteReader *reader, const json_t *note) {
    double number = bmson_number(note, "x", 0);
    if (number < 1 || number >= reader->x_count + 1)
        return BACKGROUND;
    int x = (int)number;
    Mode mode = reader->chart->mode;
    int per_side = reader->x_count / mode_sides(mode);
    int key = (x - 1) % per_side + 1;
    bool is_scratch = mode_info(mode)->has_turntable && key == X_SCRATCH;
    Lane lane = lane_at((x - 1) / per_side, is_scratch ? 0 : key);
    return mode_has_lane(mode, lane) ? (int)lane : BACKGROUND;
}

static ChartLongKind long_kind_of(const NoteReader *reader, const json_t *note) {
    double kind = bmson_number(note, "t", 0);
    return kind >= CHART_LONG_LN && kind <= CHART_LONG_HCN ? (ChartLongKind)kind
                                                           : reader->chart->header.long_kind;
}

// The notes of a channel that share a pulse, and so share a slice.
typedef struct {
    const BmsonEvent *first;
    size_t count;
    bool continues; // the file plays on from the slice before
    double time_s;
} Cut;

static Cut cut_at(const NoteReader *reader, const GArray *notes, size_t index) {
    if (index == notes->len)
        return (Cut){0};
    Cut cut = {.first = &g_array_index(notes, BmsonEvent, index), .continues = index > 0};
    cut.time_s = tempo_map_at_beat(&reader->chart->tempo, cut.first->beat).time_s;
    for (; index + cut.count < notes->len && cut.first[cut.count].pulse == cut.first->pulse;
         cut.count++)
        cut.continues &= json_is_true(json_object_get(cut.first[cut.count].object, "c"));
    return cut;
}

// A slice with a playable note is not also played in the background.
static void add_strikes(NoteReader *reader, const Cut *cut, SoundSlot sound) {
    bool is_played = false;
    for (const BmsonEvent *note = cut->first; note < cut->first + cut->count; note++) {
        int lane = lane_of(reader, note->object);
        if (lane == BACKGROUND)
            continue;
        double length = bmson_number(note->object, "l", 0);
        Strike strike = {
            .beat = note->beat,
            .end_beat = (note->pulse + MAX(length, 0)) / reader->source->pulses_per_beat,
            .lane = lane,
            .sound = sound,
            .long_kind = long_kind_of(reader, note->object),
            .is_release = json_is_true(json_object_get(note->object, "up")),
        };
        g_array_append_val(reader->strikes, strike);
        is_played = true;
    }
    if (!is_played) {
        Strike strike = {.beat = cut->first->beat, .lane = BACKGROUND, .sound = sound};
        g_array_append_val(reader->strikes, strike);
    }
}

static int compare_slices(gconstpointer left, gconstpointer right, gpointer unused) {
    const double *a = left, *b = right;
    size_t field = a[0] == b[0];
    return (a[field] > b[field]) - (a[field] < b[field]);
}

// Equal slices of a channel are one voice, so striking one again restarts it.
static SoundSlot slot_of_slice(NoteReader *reader, GTree *slices, const char *file, double start_s,
                               double end_s) {
    if (*file == '\0')
        return CHART_NO_SLOT;
    const double range[] = {start_s, end_s};
    gpointer found = NULL;
    if (g_tree_lookup_extended(slices, range, NULL, &found))
        return GPOINTER_TO_INT(found);
    SoundSlot sound = chart_draft_add_sound(reader->draft, file, start_s, end_s, 0);
    g_tree_insert(slices, g_memdup2(range, sizeof range), GINT_TO_POINTER(sound));
    return sound;
}

static void read_sound_channel(NoteReader *reader, const json_t *channel) {
    g_autoptr(GArray) notes = bmson_events_new();
    bmson_events_add(notes, reader->source, channel, "notes", 0);
    bmson_events_sort(notes);
    const char *file = chart_draft_keep_file_name(reader->draft, bmson_text(channel, "name"));
    g_autoptr(GTree) slices = g_tree_new_full(compare_slices, NULL, g_free, NULL);

    double file_start_s = 0; // the song time at which the file last began
    size_t index = 0;
    for (Cut cut = cut_at(reader, notes, 0), next; cut.count > 0; cut = next) {
        index += cut.count;
        next = cut_at(reader, notes, index);
        if (!cut.continues)
            file_start_s = cut.time_s;
        double end_s = next.continues ? next.time_s - file_start_s : INFINITY;
        add_strikes(reader, &cut,
                    slot_of_slice(reader, slices, file, cut.time_s - file_start_s, end_s));
    }
}

static int compare_strikes(gconstpointer left, gconstpointer right) {
    const Strike *a = left, *b = right;
    return a->beat != b->beat ? (a->beat > b->beat) - (a->beat < b->beat) : a->lane - b->lane;
}

// Strikes on one lane and beat are one note, as long as the longest of them.
static void add_to_note(Chart *chart, const Strike *strike) {
    ChartNote *note = chart->note_count > 0 ? &chart->notes[chart->note_count - 1] : NULL;
    if (note == NULL || note->at.beat != strike->beat || (int)note->lane != strike->lane) {
        LIST_APPEND(chart->notes, chart->note_count,
                    (ChartNote){.at.beat = strike->beat,
                                .end.beat = strike->beat,
                                .lane = strike->lane,
                                .sound = strike->sound,
                                .release_sound = CHART_NO_SLOT});
        note = &chart->notes[chart->note_count - 1];
    } else if (note->sound == CHART_NO_SLOT) {
        note->sound = strike->sound;
    } else if (strike->sound != CHART_NO_SLOT &&
               strike->sound != chart_note_sound(chart, note, note->layer_count)) {
        if (note->layer_count++ == 0)
            note->first_layer = (uint32_t)chart->layer_count;
        LIST_APPEND(chart->layers, chart->layer_count, strike->sound);
    }
    if (strike->end_beat > note->end.beat) {
        note->is_long = true;
        note->end.beat = strike->end_beat;
        note->long_kind = strike->long_kind;
    }
}

static void add_notes(NoteReader *reader) {
    Chart *chart = reader->chart;
    g_array_sort(reader->strikes, compare_strikes);
    size_t long_notes[LANE_COUNT] = {0}; // one more than the index of each lane's latest
    for (size_t i = 0; i < reader->strikes->len; i++) {
        const Strike *strike = &g_array_index(reader->strikes, Strike, i);
        if (strike->lane != BACKGROUND && !strike->is_release) {
            add_to_note(chart, strike);
            if (chart->notes[chart->note_count - 1].is_long)
                long_notes[strike->lane] = chart->note_count;
            continue;
        }
        size_t held = strike->is_release ? long_notes[strike->lane] : 0;
        if (held > 0 && chart->notes[held - 1].end.beat == strike->beat)
            chart->notes[held - 1].release_sound = strike->sound;
        else
            chart_draft_add_background(reader->draft, strike->beat, strike->sound);
    }
}

// The notes of channels that are not sliced, each tagged with its channel's slot.
static GArray *read_whole_channels(NoteReader *reader, const char *key) {
    GArray *notes = bmson_events_new();
    const json_t *channels = json_object_get(reader->source->root, key);
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const json_t *channel = json_array_get(channels, i);
        const char *file = chart_draft_keep_file_name(reader->draft, bmson_text(channel, "name"));
        SoundSlot sound = CHART_NO_SLOT;
        if (*file != '\0' && json_array_size(json_object_get(channel, "notes")) > 0)
            sound = chart_draft_add_sound(reader->draft, file, 0, INFINITY, 0);
        bmson_events_add(notes, reader->source, channel, "notes", sound);
    }
    bmson_events_sort(notes);
    return notes;
}

static void add_mines(NoteReader *reader) {
    Chart *chart = reader->chart;
    g_autoptr(GArray) notes = read_whole_channels(reader, "mine_channels");
    for (size_t i = 0; i < notes->len; i++) {
        const BmsonEvent *note = &g_array_index(notes, BmsonEvent, i);
        int lane = lane_of(reader, note->object);
        double damage = bmson_number(note->object, "damage", 0);
        if (lane != BACKGROUND)
            LIST_APPEND(chart->mines, chart->mine_count,
                        (ChartMine){.at.beat = note->beat,
                                    .lane = lane,
                                    .sound = note->tag,
                                    .damage = MAX(damage, 0)});
    }
}

static void add_invisible_notes(NoteReader *reader) {
    Chart *chart = reader->chart;
    g_autoptr(GArray) notes = read_whole_channels(reader, "key_channels");
    for (size_t i = 0; i < notes->len; i++) {
        const BmsonEvent *note = &g_array_index(notes, BmsonEvent, i);
        int lane = lane_of(reader, note->object);
        if (lane != BACKGROUND)
            LIST_APPEND(
                chart->invisible_notes, chart->invisible_note_count,
                (ChartInvisibleNote){.at.beat = note->beat, .lane = lane, .sound = note->tag});
    }
}

static int x_count_of(Mode mode) {
    Lane lanes[LANE_COUNT];
    return mode_info(mode)->has_turntable ? X_SCRATCH * mode_sides(mode)
                                          : (int)mode_lanes(mode, lanes);
}

void bmson_notes_read(const BmsonSource *source, int most_lanes) {
    g_autoptr(GArray) strikes = g_array_new(false, false, sizeof(Strike));
    NoteReader reader = {
        .source = source,
        .draft = source->draft,
        .chart = source->draft->chart,
        .x_count = MIN(x_count_of(source->draft->chart->mode), most_lanes),
        .strikes = strikes,
    };
    const json_t *channels = json_object_get(source->root, "sound_channels");
    if (!json_is_array(channels))
        chart_draft_warn(source->draft, 0, "there is no list \"sound_channels\", so no notes");
    for (size_t i = 0; i < json_array_size(channels); i++)
        read_sound_channel(&reader, json_array_get(channels, i));
    add_notes(&reader);
    add_mines(&reader);
    add_invisible_notes(&reader);
}
