#include "chart/bms/bms_resolve.h"

#include "chart/bms/bms_headers.h"

#include <math.h>

#define NO_NOTE SIZE_MAX
#define STOP_UNITS_PER_BEAT 48
#define FIVE_KEYS 5

typedef struct {
    size_t plain_note; // the note that an #LNOBJ would end
    size_t open_note;  // the long note that waits for its end
    int open_id;
    uint32_t long_objects_left;
} LaneState;

typedef struct {
    BmsSource *source;
    ChartDraft *draft;
    Chart *chart;
    int long_note_end_id;
    LaneState lanes[BMS_LANE_COUNT];
    bool warned_undefined[BMS_ID_COUNT];
} Resolver;

static inline SoundSlot defined_sound(Resolver *resolver, int id) {
    BmsDefinition *definition = bms_source_definition(resolver->source, BMS_TABLE_WAV, id);
    if (definition == NULL)
        return CHART_NO_SLOT;
    if (definition->slot == CHART_NO_SLOT) {
        const char *file = chart_draft_keep_file_name(resolver->draft, definition->file);
        definition->slot =
            chart_draft_add_sound(resolver->draft, file, 0, INFINITY, definition->line);
    }
    return definition->slot;
}

// Authors use undefined ids for silent notes, so only they hear of it.
static inline SoundSlot sound_of(Resolver *resolver, const BmsObject *object) {
    SoundSlot sound = defined_sound(resolver, object->value);
    if (sound == CHART_NO_SLOT && resolver->draft->options->for_authors &&
        !resolver->warned_undefined[object->value]) {
        resolver->warned_undefined[object->value] = true;
        chart_draft_warn(resolver->draft, object->line, "#WAV%s is not defined; it is silent",
                         bms_id_text(object->value, resolver->source->base_62).text);
    }
    return sound;
}

static void add_background(Resolver *resolver, const BmsObject *object) {
    Chart *chart = resolver->chart;
    SoundSlot sound = sound_of(resolver, object);
    chart->background[chart->background_count] =
        (ChartBackgroundSound){.at.beat = object->beat, .sound = sound};
    chart->background_count += sound != CHART_NO_SLOT;
}

static void add_picture_event(Resolver *resolver, double beat, ChartPictureChannel channel,
                              int id) {
    Chart *chart = resolver->chart;
    BmsDefinition *definition = bms_source_definition(resolver->source, BMS_TABLE_BMP, id);
    if (definition != NULL && definition->slot == CHART_NO_SLOT) {
        const char *file = chart_draft_keep_file_name(resolver->draft, definition->file);
        definition->slot = (PictureSlot)chart->picture_count;
        LIST_APPEND(chart->pictures, chart->picture_count, (ChartPicture){file, definition->line});
    }
    LIST_APPEND(chart->picture_events, chart->picture_event_count,
                (ChartPictureEvent){.at.beat = beat,
                                    .channel = channel,
                                    .picture = definition ? definition->slot : CHART_NO_SLOT});
}

static void add_tempo_event(Resolver *resolver, const BmsObject *object) {
    TempoEvent event = {.beat = object->beat, .kind = TEMPO_EVENT_BPM, .value = object->value};
    if (object->channel != BMS_CHANNEL_HEX_TEMPO) {
        BmsTable table = bms_table_of_channel(object->channel);
        event.value = bms_source_definition(resolver->source, table, object->value)->number;
    }
    if (object->channel == BMS_CHANNEL_STOP) {
        event.kind = TEMPO_EVENT_STOP;
        event.value /= STOP_UNITS_PER_BEAT;
    } else if (object->channel == BMS_CHANNEL_SCROLL) {
        event.kind = TEMPO_EVENT_SCROLL;
    } else if (object->channel == BMS_CHANNEL_SPEED) {
        event.kind = TEMPO_EVENT_SPEED;
    }
    LIST_APPEND(resolver->draft->tempo_events, resolver->draft->tempo_event_count, event);
}

static size_t add_note(Resolver *resolver, const BmsObject *object, Lane lane) {
    Chart *chart = resolver->chart;
    SoundSlot sound = sound_of(resolver, object);
    chart->notes[chart->note_count] = (ChartNote){.at.beat = object->beat,
                                                  .lane = lane,
                                                  .sound = sound,
                                                  .release_sound = CHART_NO_SLOT,
                                                  .line = object->line};
    return chart->note_count++;
}

// Ends the note at `*index` on the object's beat, and forgets the index.
static ChartNote *end_long_note(Resolver *resolver, size_t *index, const BmsObject *object) {
    ChartNote *note = &resolver->chart->notes[*index];
    note->is_long = true;
    note->long_kind = resolver->chart->header.long_kind;
    note->end.beat = object->beat;
    *index = NO_NOTE;
    return note;
}

static void add_stray_end(Resolver *resolver, const BmsObject *object, Lane lane) {
    Chart *chart = resolver->chart;
    chart_draft_warn(resolver->draft, object->line,
                     "the long-note end on lane %s at beat %g has no note to end; it is a plain "
                     "note under LR2's rules, and is otherwise dropped",
                     lane_name(lane), object->beat);
    LIST_APPEND(chart->stray_ends, chart->stray_end_count,
                (ChartNote){.at.beat = object->beat,
                            .lane = lane,
                            .sound = CHART_NO_SLOT,
                            .release_sound = CHART_NO_SLOT,
                            .line = object->line});
}

// It gets no slot unless something else plays it, since under most rules the chart does not.
static void give_stray_ends_their_sound(Resolver *resolver) {
    Chart *chart = resolver->chart;
    const BmsDefinition *definition =
        bms_source_definition(resolver->source, BMS_TABLE_WAV, resolver->long_note_end_id);
    if (definition == NULL)
        return;
    SoundSlot slot = definition->slot;
    if (slot == CHART_NO_SLOT) {
        slot = (SoundSlot)chart->sound_count;
        chart->stray_sound =
            (ChartSound){.file = chart_draft_keep_file_name(resolver->draft, definition->file),
                         .end_s = INFINITY,
                         .line = definition->line};
    }
    for (size_t i = 0; i < chart->stray_end_count; i++)
        chart->stray_ends[i].sound = slot;
}

static void add_note_object(Resolver *resolver, const BmsObject *object, Lane lane) {
    LaneState *state = &resolver->lanes[lane];
    if (object->value != resolver->long_note_end_id)
        state->plain_note = add_note(resolver, object, lane);
    else if (state->plain_note != NO_NOTE)
        end_long_note(resolver, &state->plain_note, object);
    else
        add_stray_end(resolver, object, lane);
}

// #LNTYPE 1: objects pair up as start and end.
static void add_paired_long_object(Resolver *resolver, const BmsObject *object, Lane lane) {
    LaneState *state = &resolver->lanes[lane];
    state->long_objects_left--;
    if (state->open_note != NO_NOTE) {
        ChartNote *note = end_long_note(resolver, &state->open_note, object);
        if (object->value != state->open_id)
            note->release_sound = defined_sound(resolver, object->value);
    } else if (state->long_objects_left > 0) {
        state->open_note = add_note(resolver, object, lane);
        state->open_id = object->value;
        state->plain_note = NO_NOTE;
    } else {
        chart_draft_warn(resolver->draft, object->line,
                         "the long note on lane %s at beat %g is never closed; it is dropped",
                         lane_name(lane), object->beat);
    }
}

// #LNTYPE 2: a run of objects is one long note.
static void add_run_object(Resolver *resolver, const BmsObject *object, Lane lane) {
    LaneState *state = &resolver->lanes[lane];
    if (object->value != 0 && state->open_note == NO_NOTE) {
        state->open_note = add_note(resolver, object, lane);
        state->plain_note = NO_NOTE;
    } else if (object->value == 0 && state->open_note != NO_NOTE) {
        end_long_note(resolver, &state->open_note, object);
    }
}

static void add_invisible_note(Resolver *resolver, const BmsObject *object, Lane lane) {
    Chart *chart = resolver->chart;
    SoundSlot sound = sound_of(resolver, object);
    LIST_APPEND(chart->invisible_notes, chart->invisible_note_count,
                (ChartInvisibleNote){.at.beat = object->beat, .lane = lane, .sound = sound});
}

static void add_mine(Resolver *resolver, const BmsObject *object, Lane lane) {
    Chart *chart = resolver->chart;
    SoundSlot sound = defined_sound(resolver, 0);
    LIST_APPEND(chart->mines, chart->mine_count,
                (ChartMine){.at.beat = object->beat,
                            .lane = lane,
                            .sound = sound,
                            .damage = object->value,
                            .line = object->line});
}

static void add_object(Resolver *resolver, const BmsObject *object) {
    int channel = object->channel;
    if (channel == BMS_CHANNEL_BACKGROUND)
        add_background(resolver, object);
    else if (channel < BMS_CHANNEL_PICTURES)
        add_tempo_event(resolver, object);
    else if (channel < BMS_CHANNEL_NOTES)
        add_picture_event(resolver, object->beat, channel - BMS_CHANNEL_PICTURES, object->value);
    else if (channel < BMS_CHANNEL_LONG_NOTES)
        add_note_object(resolver, object, channel - BMS_CHANNEL_NOTES);
    else if (channel < BMS_CHANNEL_INVISIBLE_NOTES && resolver->source->long_notes_are_runs)
        add_run_object(resolver, object, channel - BMS_CHANNEL_LONG_NOTES);
    else if (channel < BMS_CHANNEL_INVISIBLE_NOTES)
        add_paired_long_object(resolver, object, channel - BMS_CHANNEL_LONG_NOTES);
    else if (channel < BMS_CHANNEL_MINES)
        add_invisible_note(resolver, object, channel - BMS_CHANNEL_INVISIBLE_NOTES);
    else
        add_mine(resolver, object, channel - BMS_CHANNEL_MINES);
}

// #PLAYER and the file's extension are too often wrong to be asked.
static Mode mode_of(const BmsObjects *objects) {
    bool seven_keys = false, two_sides = false;
    for (int channel = BMS_CHANNEL_NOTES; channel < BMS_CHANNEL_COUNT; channel++) {
        int lane = (channel - BMS_CHANNEL_NOTES) % BMS_LANE_COUNT;
        if (objects->counts[channel] > 0) {
            two_sides |= lane_side(lane) == 1;
            seven_keys |= lane_number(lane) > FIVE_KEYS;
        }
    }
    if (two_sides)
        return seven_keys ? MODE_14K : MODE_10K;
    return seven_keys ? MODE_7K : MODE_5K;
}

// The two long lists get all their room at once.
static void make_room(Chart *chart, const BmsObjects *objects) {
    size_t notes = 0;
    for (int channel = BMS_CHANNEL_NOTES; channel < BMS_CHANNEL_INVISIBLE_NOTES; channel++)
        notes += objects->counts[channel];
    chart->notes = list_new(notes, sizeof *chart->notes);
    chart->background =
        list_new(objects->counts[BMS_CHANNEL_BACKGROUND], sizeof *chart->background);
}

void bms_resolve(BmsSource *source, const BmsObjects *objects) {
    Resolver resolver = {
        .source = source,
        .draft = source->draft,
        .chart = source->draft->chart,
        .long_note_end_id = bms_parse_id(source->long_note_end_id, source->base_62),
    };
    for (size_t lane = 0; lane < BMS_LANE_COUNT; lane++)
        resolver.lanes[lane] = (LaneState){
            .plain_note = NO_NOTE,
            .open_note = NO_NOTE,
            .long_objects_left = objects->counts[BMS_CHANNEL_LONG_NOTES + lane],
        };
    resolver.chart->mode = source->nine_keys ? MODE_9K : mode_of(objects);
    make_room(resolver.chart, objects);

    if (bms_source_definition(source, BMS_TABLE_BMP, 0) != NULL)
        add_picture_event(&resolver, 0, CHART_PICTURE_MISS, 0);
    for (size_t i = 0; i < objects->count; i++)
        add_object(&resolver, &objects->items[i]);
    if (resolver.chart->stray_end_count > 0)
        give_stray_ends_their_sound(&resolver);
}
