#include "chart/bmson/bmson_reader.h"

#include "base/error.h"
#include "base/limits.h"
#include "chart/bmson/bmson_notes.h"
#include "chart/json_text.h"

#include <string.h>

enum { DEFAULT_PULSES_PER_BEAT = 240, DEFAULT_PERCENT = 100 };

// Sets the chart's mode, and returns how many of its lanes the chart may use.
static int read_mode(ChartDraft *draft, const json_t *info) {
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

static const char *join_subartists(ChartDraft *draft, const json_t *info) {
    g_autoptr(GString) joined = g_string_new(bmson_text(info, "subartists"));
    const json_t *names = json_object_get(info, "subartists");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (name != NULL && *name != '\0')
            g_string_append_printf(joined, "%s%s", joined->len > 0 ? ", " : "", name);
    }
    return chart_draft_keep_text(draft, joined->str);
}

static void read_names(ChartDraft *draft, const json_t *info) {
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

static void read_difficulty(ChartDraft *draft, const json_t *info) {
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

static gpointer picture_key(const json_t *object) {
    double id = bmson_number(object, "id", -1);
    return GINT_TO_POINTER((int)CLAMP(id, -1, INT32_MAX));
}

static void read_pictures(const BmsonSource *source) {
    const json_t *bga = json_object_get(source->root, "bga");
    const json_t *headers = json_object_get(bga, "bga_header");
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < json_array_size(headers); i++) {
        const json_t *header = json_array_get(headers, i);
        g_hash_table_insert(names, picture_key(header), (gpointer)bmson_text(header, "name"));
    }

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
    chart->hides_bar_lines =
        lines->len == 0 && json_is_array(json_object_get(source->root, "lines"));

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

static bool read_document(ChartDraft *draft, const json_t *root, GError **error) {
    const json_t *info = json_object_get(root, "info");
    draft->chart->bpm = bmson_number(info, "init_bpm", 0);
    if (draft->chart->bpm <= 0)
        return error_set(error, ERROR_BAD_INPUT,
                         json_object_get(info, "initBPM") != NULL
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
    json_t *root =
        json_text_parse(text, &draft->error_place.line, &draft->error_place.column, error);
    if (root == NULL)
        return false;
    bool succeeded = read_document(draft, root, error);
    json_decref(root);
    return succeeded;
}
