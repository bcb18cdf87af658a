// Pair i of n lies at i / n of its measure. That quotient is rounded correctly,
// so equal fractions such as 1/3 and 2/6 are equal doubles.
#include "chart/bms/bms_objects.h"

#include "base/error.h"
#include "base/limits.h"
#include "chart/bms/bms_headers.h"

#include <string.h>

// Nearly every object lies on a 192nd of its measure, so one counting sort with
// that many buckets nearly always leaves nothing to do.
#define BUCKET_COUNT 192

typedef struct {
    BmsSource *source;
    BmsObjects *objects;
    uint32_t *filled_pairs; // room for the longest line
    // The measure at hand, in file order. Here `beat` is the fraction of the measure.
    BmsObject *pending;
    size_t pending_count;
    size_t pending_capacity;
    size_t objects_capacity;
    size_t total_count;
    uint32_t latest[BMS_CHANNEL_COUNT]; // one more than the index in `objects`
} Collector;

static bool is_in_run(int channel, BmsChannel run) {
    return channel >= (int)run && channel < (int)run + BMS_LANE_COUNT;
}

// Lists the pairs that are not "00". Most are, in no pattern that a processor
// could predict, so the loop has no branch.
static size_t find_filled_pairs(const BmsChannelLine *line, uint32_t *filled) {
    const uint16_t rest = '0' << 8 | '0';
    const char *data = line->data;
    size_t count = 0;
    for (uint32_t i = 0, pairs = line->length / 2; i < pairs; i++) {
        uint16_t pair = 0;
        memcpy(&pair, data + 2 * (size_t)i, sizeof pair);
        filled[count] = i;
        count += pair != rest;
    }
    return count;
}

// Removes blanks, and leaves one byte for each character that is not ASCII.
static void tidy_data(BmsChannelLine *line) {
    char *out = line->data;
    for (const char *in = line->data; *(in = bms_skip_blanks(in)) != '\0';
         in = g_utf8_next_char(in))
        if ((guchar)*in < 0x80 || !g_unichar_isspace(g_utf8_get_char(in)))
            *out++ = *in;
    line->length = (uint32_t)(out - line->data);
}

static int parse_hex_pair(const char *pair) {
    int high = g_ascii_xdigit_value(pair[0]), low = g_ascii_xdigit_value(pair[1]);
    return high < 0 || low < 0 ? BMS_NO_ID : high * 16 + low;
}

// Adds a line's objects to the measure. Returns how many pairs were no id.
static size_t add_pairs(Collector *collector, const BmsChannelLine *line) {
    size_t filled_count = find_filled_pairs(line, collector->filled_pairs);
    // #LNTYPE 2 may add an end for each of them.
    size_t needed = collector->pending_count + 2 * MIN(filled_count, LIMIT_CHART_OBJECTS + 1);
    if (collector->pending == NULL || needed > collector->pending_capacity) {
        collector->pending_capacity = 2 * needed + 1;
        collector->pending = g_renew(BmsObject, collector->pending, collector->pending_capacity);
    }
    filled_count = MIN(filled_count, LIMIT_CHART_OBJECTS + 1);

    bool base_62 = collector->source->base_62 && line->channel < BMS_CHANNEL_MINES;
    bool is_run =
        collector->source->long_notes_are_runs && is_in_run(line->channel, BMS_CHANNEL_LONG_NOTES);
    uint32_t pairs = line->length / 2;
    size_t bad_count = 0, count = collector->pending_count;
    for (size_t i = 0; i < filled_count; i++) {
        uint32_t index = collector->filled_pairs[i];
        const char *pair = line->data + 2 * (size_t)index;
        int value = line->channel == BMS_CHANNEL_HEX_TEMPO ? parse_hex_pair(pair)
                                                           : bms_parse_id(pair, base_62);
        if (value == BMS_NO_ID) {
            bad_count++;
            continue;
        }
        collector->pending[count++] =
            (BmsObject){(double)index / pairs, line->line, (uint16_t)value, line->channel};
        if (is_run) // the run ends with this slot, unless an object starts the next
            collector->pending[count++] =
                (BmsObject){(double)(index + 1) / pairs, line->line, 0, line->channel};
    }
    collector->pending_count = count;
    return bad_count;
}

static void add_line(Collector *collector, BmsChannelLine *line) {
    ChartDraft *draft = collector->source->draft;
    size_t count_before = collector->pending_count;
    // Blanks are rare, and show up as pairs that are no id.
    if (add_pairs(collector, line) > 0) {
        collector->pending_count = count_before;
        tidy_data(line);
        if (add_pairs(collector, line) > 0)
            chart_draft_warn(draft, line->line, "the data has pairs that are no %s; they are rests",
                             line->channel == BMS_CHANNEL_HEX_TEMPO ? "hexadecimal tempo" : "id");
    }
    if (line->length % 2 == 1)
        chart_draft_warn(draft, line->line,
                         "the data has an odd number of characters; the last is dropped");
    if (line->channel == BMS_CHANNEL_BACKGROUND && draft->options->skips_background) {
        collector->total_count += collector->pending_count - count_before;
        collector->pending_count = count_before;
    }
}

static size_t bucket_of(const BmsObject *object) {
    return (uint32_t)(object->beat * BUCKET_COUNT);
}

static int compare_objects(gconstpointer left, gconstpointer right, gpointer unused) {
    const BmsObject *a = left, *b = right;
    return (a->beat > b->beat) - (a->beat < b->beat);
}

// A stable sort, so that of two objects in one place the later line stays later.
static void sort_measure(const BmsObject *pending, size_t count, BmsObject *sorted) {
    uint32_t starts[BUCKET_COUNT + 2] = {0}; // a run's end may lie on the next bar line
    for (size_t i = 0; i < count; i++)
        starts[bucket_of(&pending[i]) + 1]++;
    for (uint32_t bucket = 1, sum = 0; bucket <= BUCKET_COUNT; bucket++)
        starts[bucket] = sum += starts[bucket];
    for (size_t i = 0; i < count; i++)
        sorted[starts[bucket_of(&pending[i])]++] = pending[i];

    bool in_order = true;
    for (size_t i = 1; i < count; i++)
        in_order &= sorted[i - 1].beat <= sorted[i].beat;
    if (!in_order)
        g_qsort_with_data(sorted, (int)count, sizeof *sorted, compare_objects, NULL);
}

static bool has_needed_definition(const Collector *collector, const BmsObject *object) {
    if (object->channel < BMS_CHANNEL_TEMPO || object->channel > BMS_CHANNEL_SPEED)
        return true;
    BmsSource *source = collector->source;
    BmsTable table = bms_table_of_channel(object->channel);
    if (bms_source_definition(source, table, object->value) != NULL)
        return true;
    if (!source->has_refused_definition[table][object->value])
        chart_draft_warn(source->draft, object->line, "#%s%s is not defined; it is ignored",
                         bms_table_name(table), bms_id_text(object->value, source->base_62).text);
    return false;
}

static void replace_object(Collector *collector, BmsObject *earlier, const BmsObject *later) {
    if (later->value == 0) // the end of a run erases nothing
        return;
    ChartDraft *draft = collector->source->draft;
    if (draft->options->for_authors && earlier->value != 0 && earlier->line != later->line &&
        later->channel >= BMS_CHANNEL_NOTES)
        chart_draft_warn(draft, later->line,
                         "the note at beat %g overlaps one from line %d, and replaces it",
                         later->beat, earlier->line);
    *earlier = *later;
}

static void merge_object(Collector *collector, BmsObject object) {
    BmsObjects *objects = collector->objects;
    int channel = object.channel == BMS_CHANNEL_HEX_TEMPO ? BMS_CHANNEL_TEMPO : object.channel;
    uint32_t latest = collector->latest[channel];
    if (channel != BMS_CHANNEL_BACKGROUND && latest > 0 &&
        objects->items[latest - 1].beat == object.beat) {
        replace_object(collector, &objects->items[latest - 1], &object);
        return;
    }
    objects->items[objects->count++] = object;
    objects->counts[channel]++;
    collector->latest[channel] = (uint32_t)objects->count;
}

static void finish_measure(Collector *collector, double start_beat, double beats) {
    BmsObjects *objects = collector->objects;
    size_t count = collector->pending_count;
    if (count == 0)
        return;
    if (objects->count + count > collector->objects_capacity) {
        collector->objects_capacity = 2 * (objects->count + count);
        objects->items = g_renew(BmsObject, objects->items, collector->objects_capacity);
    }
    // Merging only ever drops objects, so it can follow the sort in place.
    BmsObject *sorted = objects->items + objects->count;
    sort_measure(collector->pending, count, sorted);
    for (size_t i = 0; i < count; i++) {
        BmsObject object = sorted[i];
        object.beat = start_beat + object.beat * beats;
        if (has_needed_definition(collector, &object))
            merge_object(collector, object);
    }
    collector->total_count += count;
    collector->pending_count = 0;
}

// The indexes of the channel lines, by measure and then in file order.
static uint32_t *order_lines(const BmsSource *source, uint32_t *longest) {
    uint32_t starts[BMS_MEASURE_COUNT + 1] = {0};
    for (size_t i = 0; i < source->channel_line_count; i++) {
        starts[source->channel_lines[i].measure + 1]++;
        *longest = MAX(*longest, source->channel_lines[i].length);
    }
    for (size_t measure = 1; measure < source->measure_count; measure++)
        starts[measure] += starts[measure - 1];
    uint32_t *order = g_new(uint32_t, source->channel_line_count);
    for (uint32_t i = 0; i < source->channel_line_count; i++)
        order[starts[source->channel_lines[i].measure]++] = i;
    return order;
}

static bool collect_measures(Collector *collector, const uint32_t *order) {
    BmsSource *source = collector->source;
    Chart *chart = source->draft->chart;
    double beat = 0;
    size_t next = 0;
    for (size_t measure = 0; measure < source->measure_count; measure++) {
        LIST_APPEND(chart->measures, chart->measure_count, (Moment){.beat = beat});
        for (; next < source->channel_line_count &&
               source->channel_lines[order[next]].measure == measure;
             next++) {
            add_line(collector, &source->channel_lines[order[next]]);
            if (collector->total_count + collector->pending_count > LIMIT_CHART_OBJECTS)
                return false;
        }
        finish_measure(collector, beat, source->measure_beats[measure]);
        beat += source->measure_beats[measure];
    }
    LIST_APPEND(chart->measures, chart->measure_count, (Moment){.beat = beat});
    return true;
}

bool bms_objects_collect(BmsObjects *objects, BmsSource *source, GError **error) {
    uint32_t longest = 0;
    g_autofree uint32_t *order = order_lines(source, &longest);
    g_autofree uint32_t *filled_pairs = g_new(uint32_t, longest / 2 + 1);
    Collector collector = {.source = source, .objects = objects, .filled_pairs = filled_pairs};
    bool within_limit = collect_measures(&collector, order);
    g_free(collector.pending);
    if (!within_limit)
        error_set(error, ERROR_LIMIT, "the chart has more than the limit of %d objects",
                  LIMIT_CHART_OBJECTS);
    return within_limit;
}

void bms_objects_clear(BmsObjects *objects) {
    g_clear_pointer(&objects->items, g_free);
}
