#include "chart/bmson.h"

#include "base/error.h"
#include "base/limits.h"
#include "chart/chart_draft.h"
#include "chart/json_text.h"

#include <math.h>
#include <string.h>

typedef struct {
    ChartDraft *draft;
    const cJSON *root;
    double pulses_per_beat;
} BmsonSource;

// An object of a list, with its place in the chart.
typedef struct {
    double pulse;
    double beat;
    const cJSON *object;
    int tag; // the caller's
} BmsonEvent;

// ---- Looking into the document ----

// NULL unless `object` is one and has that member. Of a repeated one, the last holds.
static const cJSON *bmson_member(const cJSON *object, const char *key) {
    const cJSON *found = NULL;
    for (const cJSON *member = object ? object->child : NULL; member; member = member->next)
        if (member->string && member->string[0] == key[0] && strcmp(member->string, key) == 0)
            found = member;
    return found;
}

// The first element, which leads to the `next`; NULL unless `list` is one and has any.
static const cJSON *bmson_first(const cJSON *list) {
    return cJSON_IsArray(list) ? list->child : NULL;
}

// A member as a number. Editors also write numbers as strings. `fallback` stands
// in for anything else, and for numbers too large to compute with.
static double bmson_number(const cJSON *object, const char *key, double fallback) {
    const cJSON *member = bmson_member(object, key);
    if (member == NULL)
        return fallback;
    double number = member->valuedouble;
    if (!cJSON_IsNumber(member)) {
        const char *text = cJSON_GetStringValue(member);
        char *end = NULL;
        number = text != NULL ? g_ascii_strtod(text, &end) : 0;
        if (end == text)
            return fallback;
    }
    return fabs(number) <= LIMIT_CHART_NUMBER ? number + 0.0 : fallback; // + 0.0 turns -0 into 0
}

// A member as a string, or "".
static const char *bmson_text(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(bmson_member(object, key));
    return text != NULL ? text : "";
}

static GArray *bmson_events_new(void) {
    return g_array_new(false, false, sizeof(BmsonEvent));
}

// Adds the objects of the list `parent[key]`, and warns of any that has no place.
static void bmson_events_add(GArray *events, const BmsonSource *source, const cJSON *parent,
                             const char *key, int tag) {
    const cJSON *list = bmson_member(parent, key);
    if (list != NULL && !cJSON_IsArray(list) && !cJSON_IsNull(list))
        chart_draft_warn(source->draft, 0, "\"%s\" is not a list; it is ignored", key);
    size_t i = 0;
    for (const cJSON *object = bmson_first(list); object; object = object->next, i++) {
        BmsonEvent event = {.object = object, .tag = tag};
        event.pulse = bmson_number(event.object, "y", -1);
        event.beat = event.pulse / source->pulses_per_beat;
        if (event.pulse >= 0)
            g_array_append_val(events, event);
        else
            chart_draft_warn(source->draft, 0,
                             "entry %zu of \"%s\" needs a \"y\" of 0 or more; it is ignored", i + 1,
                             key);
    }
}

static int compare_events(gconstpointer left, gconstpointer right) {
    const BmsonEvent *a = left, *b = right;
    return (a->pulse > b->pulse) - (a->pulse < b->pulse);
}

// By pulse. Events on one pulse keep their order. Editors nearly always write them sorted.
static void bmson_events_sort(GArray *events) {
    const BmsonEvent *event = (const BmsonEvent *)(void *)events->data;
    bool in_order = true;
    for (size_t i = 1; i < events->len; i++)
        in_order &= event[i - 1].pulse <= event[i].pulse;
    if (!in_order)
        g_array_sort(events, compare_events);
}

// ---- Channels: sounds cut into slices, and the notes that play them ----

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

static int lane_of(const NoteReader *reader, const cJSON *note) {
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

static ChartLongKind long_kind_of(const NoteReader *reader, const cJSON *note) {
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
        cut.continues &= cJSON_IsTrue(bmson_member(cut.first[cut.count].object, "c"));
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
            .is_release = cJSON_IsTrue(bmson_member(note->object, "up")),
        };
        g_array_append_val(reader->strikes, strike);
        is_played = true;
    }
    if (!is_played) {
        Strike strike = {.beat = cut->first->beat, .lane = BACKGROUND, .sound = sound};
        g_array_append_val(reader->strikes, strike);
    }
}

static bool has_playable_note(const NoteReader *reader, const Cut *cut) {
    for (size_t i = 0; i < cut->count; i++)
        if (lane_of(reader, cut->first[i].object) != BACKGROUND)
            return true;
    return false;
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

static void read_sound_channel(NoteReader *reader, const cJSON *channel) {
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
        // A channel's last cut always stays, since the chart's length may depend on it.
        if (reader->draft->options->skips_background && next.count > 0 &&
            !has_playable_note(reader, &cut))
            continue;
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
    const cJSON *channels = bmson_member(reader->source->root, key);
    for (const cJSON *channel = bmson_first(channels); channel; channel = channel->next) {
        const char *file = chart_draft_keep_file_name(reader->draft, bmson_text(channel, "name"));
        SoundSlot sound = CHART_NO_SLOT;
        if (*file != '\0' && bmson_first(bmson_member(channel, "notes")) != NULL)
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

// Reads the sound, mine and key channels. The tempo map and mode must be set.
// Only the first `most_lanes` of the mode are played.
static void bmson_notes_read(const BmsonSource *source, int most_lanes) {
    g_autoptr(GArray) strikes = g_array_new(false, false, sizeof(Strike));
    NoteReader reader = {
        .source = source,
        .draft = source->draft,
        .chart = source->draft->chart,
        .x_count = MIN(x_count_of(source->draft->chart->mode), most_lanes),
        .strikes = strikes,
    };
    const cJSON *channels = bmson_member(source->root, "sound_channels");
    if (!cJSON_IsArray(channels))
        chart_draft_warn(source->draft, 0, "there is no list \"sound_channels\", so no notes");
    for (const cJSON *channel = bmson_first(channels); channel; channel = channel->next)
        read_sound_channel(&reader, channel);
    add_notes(&reader);
    add_mines(&reader);
    add_invisible_notes(&reader);
}

// ---- The header, tempo, pictures and bar lines ----

enum { DEFAULT_PULSES_PER_BEAT = 240, DEFAULT_PERCENT = 100 };

// Sets the chart's mode, and returns how many of its lanes the chart may use.
static int read_mode(ChartDraft *draft, const cJSON *info) {
    enum { POPN_5K_LANES = 5 };
    g_autofree char *hint = g_strstrip(g_strdup(bmson_text(info, "mode_hint")));
    Chart *chart = draft->chart;
    if (g_ascii_strcasecmp(hint, "popn-5k") == 0) {
        chart->mode = MODE_9K;
        return POPN_5K_LANES;
    }
    for (chart->mode = 0; chart->mode < MODE_COUNT; chart->mode++) {
        if (g_ascii_strcasecmp(hint, mode_info(chart->mode)->bmson_hint) == 0)
            return LANE_COUNT;
    }
    chart->mode = MODE_7K;
    chart->is_unsupported = *hint != '\0';
    if (chart->is_unsupported)
        chart_draft_warn(draft, 0,
                         "the mode \"%s\" is not supported; it is read as 7 keys, with other lanes "
                         "as background, and earns no lamp",
                         chart_draft_keep_text(draft, hint));
    return LANE_COUNT;
}

static const char *join_subartists(ChartDraft *draft, const cJSON *info) {
    g_autoptr(GString) joined = g_string_new(bmson_text(info, "subartists"));
    const cJSON *names = bmson_member(info, "subartists");
    for (const cJSON *element = bmson_first(names); element; element = element->next) {
        const char *name = cJSON_GetStringValue(element);
        if (name != NULL && *name != '\0')
            g_string_append_printf(joined, "%s%s", joined->len > 0 ? ", " : "", name);
    }
    return chart_draft_keep_text(draft, joined->str);
}

static void read_names(ChartDraft *draft, const cJSON *info) {
    ChartHeader *header = &draft->chart->header;
    header->title = chart_draft_keep_text(draft, bmson_text(info, "title"));
    header->subtitle = chart_draft_keep_text(draft, bmson_text(info, "subtitle"));
    header->artist = chart_draft_keep_text(draft, bmson_text(info, "artist"));
    header->subartist = join_subartists(draft, info);
    header->genre = chart_draft_keep_text(draft, bmson_text(info, "genre"));
    header->chart_name = chart_draft_keep_text(draft, bmson_text(info, "chart_name"));
    header->stage_file = chart_draft_keep_file_name(draft, bmson_text(info, "eyecatch_image"));
    header->banner = chart_draft_keep_file_name(draft, bmson_text(info, "banner_image"));
    header->back_picture = chart_draft_keep_file_name(draft, bmson_text(info, "back_image"));
    header->preview = chart_draft_keep_file_name(draft, bmson_text(info, "preview_music"));
}

static void read_difficulty(ChartDraft *draft, const cJSON *info) {
    ChartHeader *header = &draft->chart->header;
    double level = bmson_number(info, "level", -1);
    if (level >= 0) {
        header->level = (int)MIN(level, INT32_MAX);
        g_autofree char *text = g_strdup_printf("%d", header->level);
        header->level_text = chart_draft_keep_text(draft, text);
    }

    double rank = bmson_number(info, "judge_rank", DEFAULT_PERCENT);
    if (rank >= 0 && rank < CHART_HIGHEST_RANK + 1) {
        header->rank = header->rank_level = (int)rank;
    } else {
        header->rank_kind = CHART_RANK_RATE;
        header->rank = rank < 0 ? DEFAULT_PERCENT : MIN(rank, LIMIT_CHART_JUDGE_RANK);
    }

    double total = bmson_number(info, "total", DEFAULT_PERCENT);
    header->total_kind = CHART_TOTAL_PERCENT;
    header->total = total > 0 ? total : DEFAULT_PERCENT;

    double long_kind = bmson_number(info, "ln_type", CHART_LONG_OPEN);
    if (long_kind >= CHART_LONG_LN && long_kind <= CHART_LONG_HCN)
        header->long_kind = (ChartLongKind)long_kind;
}

static void read_tempo(const BmsonSource *source) {
    static const struct {
        const char *list;
        const char *field;
    } KEYS[] = {
        [TEMPO_EVENT_BPM] = {"bpm_events", "bpm"},
        [TEMPO_EVENT_STOP] = {"stop_events", "duration"},
        [TEMPO_EVENT_SCROLL] = {"scroll_events", "rate"},
    };
    g_autoptr(GArray) events = bmson_events_new();
    for (int kind = 0; kind < (int)G_N_ELEMENTS(KEYS); kind++)
        bmson_events_add(events, source, source->root, KEYS[kind].list, kind);
    bmson_events_sort(events);

    ChartDraft *draft = source->draft;
    for (size_t i = 0; i < events->len; i++) {
        const BmsonEvent *event = &g_array_index(events, BmsonEvent, i);
        TempoEventKind kind = event->tag;
        double value = bmson_number(event->object, KEYS[kind].field, kind == TEMPO_EVENT_SCROLL);
        if ((kind == TEMPO_EVENT_BPM && value <= 0) || (kind == TEMPO_EVENT_STOP && value < 0)) {
            chart_draft_warn(draft, 0, "\"%s\" at y = %.0f must be above 0; it is ignored",
                             KEYS[kind].field, event->pulse);
            continue;
        }
        if (kind == TEMPO_EVENT_STOP)
            value /= source->pulses_per_beat;
        LIST_APPEND(draft->tempo_events, draft->tempo_event_count,
                    (TempoEvent){.beat = event->beat, .kind = kind, .value = value});
    }
    chart_draft_build_tempo(draft);
}

static gpointer picture_key(const cJSON *object) {
    double id = bmson_number(object, "id", -1);
    return GINT_TO_POINTER((int)CLAMP(id, -1, INT32_MAX));
}

static void read_pictures(const BmsonSource *source) {
    const cJSON *bga = bmson_member(source->root, "bga");
    const cJSON *headers = bmson_member(bga, "bga_header");
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    for (const cJSON *header = bmson_first(headers); header; header = header->next)
        g_hash_table_insert(names, picture_key(header), (gpointer)bmson_text(header, "name"));

    g_autoptr(GArray) events = bmson_events_new();
    bmson_events_add(events, source, bga, "bga_events", CHART_PICTURE_BASE);
    bmson_events_add(events, source, bga, "layer_events", CHART_PICTURE_LAYER);
    bmson_events_add(events, source, bga, "poor_events", CHART_PICTURE_MISS);
    bmson_events_sort(events);

    Chart *chart = source->draft->chart;
    g_autoptr(GHashTable) slot_numbers = g_hash_table_new(NULL, NULL); // one more than the slot
    for (size_t i = 0; i < events->len; i++) {
        const BmsonEvent *event = &g_array_index(events, BmsonEvent, i);
        gpointer key = picture_key(event->object);
        const char *name = g_hash_table_lookup(names, key);
        if (name != NULL && *name != '\0' && !g_hash_table_contains(slot_numbers, key)) {
            const char *file = chart_draft_keep_file_name(source->draft, name);
            LIST_APPEND(chart->pictures, chart->picture_count, (ChartPicture){.file = file});
            g_hash_table_insert(slot_numbers, key, GSIZE_TO_POINTER(chart->picture_count));
        }
        PictureSlot picture = GPOINTER_TO_INT(g_hash_table_lookup(slot_numbers, key)) - 1;
        LIST_APPEND(
            chart->picture_events, chart->picture_event_count,
            (ChartPictureEvent){.at.beat = event->beat, .channel = event->tag, .picture = picture});
    }
}

static double last_beat(const Chart *chart) {
    double beat =
        chart->background_count > 0 ? chart->background[chart->background_count - 1].at.beat : 0;
    if (chart->mine_count > 0)
        beat = MAX(beat, chart->mines[chart->mine_count - 1].at.beat);
    for (size_t i = 0; i < chart->note_count; i++)
        beat = MAX(beat, chart->notes[i].end.beat);
    return beat;
}

// Where the chart gives no bar lines, or too few to cover it, measures have four beats.
static void read_measures(const BmsonSource *source) {
    Chart *chart = source->draft->chart;
    g_autoptr(GArray) lines = bmson_events_new();
    bmson_events_add(lines, source, source->root, "lines", 0);
    bmson_events_sort(lines);
    chart->hides_bar_lines = lines->len == 0 && cJSON_IsArray(bmson_member(source->root, "lines"));

    double beat = 0;
    LIST_APPEND(chart->measures, chart->measure_count, (Moment){.beat = beat});
    for (size_t i = 0; i < lines->len; i++) {
        if (g_array_index(lines, BmsonEvent, i).beat > beat) {
            beat = g_array_index(lines, BmsonEvent, i).beat;
            LIST_APPEND(chart->measures, chart->measure_count, (Moment){.beat = beat});
        }
    }
    double end_beat = last_beat(chart);
    for (bool is_last = false; beat <= end_beat && !is_last;) {
        is_last = chart->measure_count >= LIMIT_BMSON_ADDED_MEASURES;
        beat = (is_last ? end_beat : beat) + CHART_BEATS_PER_MEASURE;
        LIST_APPEND(chart->measures, chart->measure_count, (Moment){.beat = beat});
    }
}

static bool read_document(ChartDraft *draft, const cJSON *root, GError **error) {
    const cJSON *info = bmson_member(root, "info");
    draft->chart->bpm = bmson_number(info, "init_bpm", 0);
    if (draft->chart->bpm <= 0)
        return error_set(error, ERROR_BAD_INPUT,
                         bmson_member(info, "initBPM") != NULL
                             ? "this is bmson 0.21; save it again as bmson 1.0"
                             : "not a bmson chart: \"info\" has no \"init_bpm\" above 0");
    double resolution = bmson_number(info, "resolution", 0);
    BmsonSource source = {
        .draft = draft,
        .root = root,
        .pulses_per_beat = resolution >= 1 ? resolution : DEFAULT_PULSES_PER_BEAT,
    };
    int most_lanes = read_mode(draft, info);
    read_names(draft, info);
    read_difficulty(draft, info);
    read_tempo(&source);
    bmson_notes_read(&source, most_lanes);
    read_pictures(&source);
    read_measures(&source);
    return true;
}

bool bmson_read(ChartDraft *draft, const char *text, GError **error) {
    g_autoptr(JsonTree) tree =
        json_text_parse_quickly(text, &draft->error_place.line, &draft->error_place.column, error);
    return tree != NULL && read_document(draft, json_tree_root(tree), error);
}
