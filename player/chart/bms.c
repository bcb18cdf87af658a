// Three steps, one after another:
//
//   lines    pass through bms_control_flow.h, and headers and channel lines collect in a BmsSource.
//            Ids stay as text until every line is read, since #BASE may come last
//   objects  the channel lines are merged into one list in beat order
//   meaning  objects become notes, sounds, pictures and tempo events, and their lanes give the mode
#include "chart/bms.h"

#include "base/error.h"
#include "base/limits.h"
#include "chart/bms_control_flow.h"
#include "chart/bms_syntax.h"
#include "chart/chart_draft.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#define BMS_MEASURE_COUNT 1000

// The things that are defined by id, as in #WAV01.
typedef enum {
    BMS_TABLE_WAV,
    BMS_TABLE_BMP,
    BMS_TABLE_BPM,
    BMS_TABLE_STOP,
    BMS_TABLE_SCROLL,
    BMS_TABLE_SPEED,
    BMS_TABLE_COUNT,
} BmsTable;

typedef struct {
    union {
        const char *file;
        double number;
    };
    int line;
    int32_t slot; // in the chart, once the file is used; else CHART_NO_SLOT
    BmsTable table;
    char id[2];
    bool is_refused; // its value was no good, and a warning has said so
} BmsDefinition;

// What a channel's objects are. Each of the last four is a run, one per lane.
typedef enum {
    BMS_CHANNEL_BACKGROUND,
    BMS_CHANNEL_HEX_TEMPO, // 03
    BMS_CHANNEL_TEMPO,     // 08
    BMS_CHANNEL_STOP,
    BMS_CHANNEL_SCROLL,
    BMS_CHANNEL_SPEED,
    BMS_CHANNEL_PICTURES, // a run of ChartPictureChannel
    BMS_CHANNEL_NOTES = BMS_CHANNEL_PICTURES + CHART_PICTURE_CHANNEL_COUNT,
    BMS_CHANNEL_LONG_NOTES = BMS_CHANNEL_NOTES + BMS_LANE_COUNT,
    BMS_CHANNEL_INVISIBLE_NOTES = BMS_CHANNEL_LONG_NOTES + BMS_LANE_COUNT,
    BMS_CHANNEL_MINES = BMS_CHANNEL_INVISIBLE_NOTES + BMS_LANE_COUNT,
    BMS_CHANNEL_COUNT = BMS_CHANNEL_MINES + BMS_LANE_COUNT,
} BmsChannel;

// A line `#mmmcc:data`.
typedef struct {
    char *data;
    uint32_t length;
    int line;
    uint32_t measure;
    BmsChannel channel;
} BmsChannelLine;

typedef struct {
    ChartDraft *draft;
    bool nine_keys;
    bool base_62;
    bool long_notes_are_runs; // #LNTYPE 2
    char long_note_end_id[3]; // #LNOBJ, or ""

    BmsDefinition *definitions; // in file order
    size_t definition_count;
    // One more than the index of the definition that holds for an id; else 0.
    uint32_t definition_numbers[BMS_TABLE_COUNT][BMS_ID_COUNT];
    bool has_refused_definition[BMS_TABLE_COUNT][BMS_ID_COUNT];

    BmsChannelLine *channel_lines; // in file order
    size_t channel_line_count;
    size_t skipped_objects; // of the background's lines that are not among those
    double measure_beats[BMS_MEASURE_COUNT];
    size_t measure_count; // up to the last that has a line
} BmsSource;

static inline BmsDefinition *bms_source_definition(const BmsSource *source, BmsTable table,
                                                   int id) {
    uint32_t number = source->definition_numbers[table][id];
    return number == 0 ? NULL : &source->definitions[number - 1];
}

typedef struct {
    double beat;
    int line;
    // The id; for BMS_CHANNEL_HEX_TEMPO the tempo, and for a mine its damage.
    // Under #LNTYPE 2, a 0 on a long-note channel ends a run.
    uint16_t value;
    uint8_t channel; // a BmsChannel
} BmsObject;

// Except in the background, a channel has at most one object on a beat, and the
// two tempo channels count as one. Tempos, stops and factors are all defined.
typedef struct {
    BmsObject *items;
    size_t count;
    uint32_t counts[BMS_CHANNEL_COUNT];
} BmsObjects;

static void bms_objects_clear(BmsObjects *objects) {
    g_clear_pointer(&objects->items, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BmsObjects, bms_objects_clear)

// The table that gives meaning to the ids on a tempo, stop, scroll or speed channel.
static inline BmsTable bms_table_of_channel(BmsChannel channel) {
    return (BmsTable)(BMS_TABLE_BPM + (channel - BMS_CHANNEL_TEMPO));
}

// ---- Headers ----

enum { ID_LENGTH = 2, HIGHEST_DIFFICULTY = 5, LOUDEST_VOLUME_PERCENT = 199 };

typedef struct {
    const char *name;
    size_t length;
    BmsTable table;
} DefinitionName;

#define DEFINITION(name, table) \
    { name, sizeof(name) - 1, table }

// In the order of BmsTable, and then other spellings.
static const DefinitionName DEFINITION_NAMES[] = {
    DEFINITION("WAV", BMS_TABLE_WAV),       DEFINITION("BMP", BMS_TABLE_BMP),
    DEFINITION("BPM", BMS_TABLE_BPM),       DEFINITION("STOP", BMS_TABLE_STOP),
    DEFINITION("SCROLL", BMS_TABLE_SCROLL), DEFINITION("SPEED", BMS_TABLE_SPEED),
    DEFINITION("EXBPM", BMS_TABLE_BPM),
};

// Commands of other players that change nothing here.
static const char *const UNUSED_NAMES[] = {
    "PLAYER",     "STP",         "POORBGA",      "OPTION",       "WAVCMD",  "PATH",
    "VIDEOFILE",  "VIDEOF",      "VIDEODLY",     "MOVIE",        "CHARSET", "MIDIFILE",
    "MAKER",      "BASEBPM",     "CHARFILE",     "CDDA",         "EXTCHR",  "OCT",
    "DIVIDEPROP", "VIDEOCOLORS", "MATERIALSWAV", "MATERIALSBMP", NULL,
};
static const char *const UNUSED_DEFINITION_NAMES[] = {
    "EXRANK", "EXWAV", "EXBMP", "BGA",          "SWBGA", "ARGB",
    "TEXT",   "SONG",  "SEEK",  "CHANGEOPTION", NULL,
};

typedef struct {
    const char *name;
    size_t offset; // of a string in ChartHeader
    bool is_file;
} TextHeader;

static const TextHeader TEXT_HEADERS[] = {
    {.name = "TITLE", .offset = offsetof(ChartHeader, title)},
    {.name = "SUBTITLE", .offset = offsetof(ChartHeader, subtitle)},
    {.name = "ARTIST", .offset = offsetof(ChartHeader, artist)},
    {.name = "SUBARTIST", .offset = offsetof(ChartHeader, subartist)},
    {.name = "GENRE", .offset = offsetof(ChartHeader, genre)},
    {.name = "GENLE", .offset = offsetof(ChartHeader, genre)}, // a common slip
    {.name = "COMMENT", .offset = offsetof(ChartHeader, comment)},
    {.name = "PLAYLEVEL", .offset = offsetof(ChartHeader, level_text)},
    {.name = "STAGEFILE", .offset = offsetof(ChartHeader, stage_file), .is_file = true},
    {.name = "BANNER", .offset = offsetof(ChartHeader, banner), .is_file = true},
    {.name = "BACKBMP", .offset = offsetof(ChartHeader, back_picture), .is_file = true},
    {.name = "PREVIEW", .offset = offsetof(ChartHeader, preview), .is_file = true},
};

// Each of these returns false for a number that is out of its range.

static bool set_bpm(BmsSource *source, double number) {
    if (number > 0)
        source->draft->chart->bpm = number;
    return number > 0;
}

static bool set_rank(BmsSource *source, double number) {
    if (number < 0 || number >= CHART_HIGHEST_RANK + 1)
        return false;
    ChartHeader *header = &source->draft->chart->header;
    header->rank_kind = CHART_RANK_LEVEL;
    header->rank = header->rank_level = (int)number;
    return true;
}

static bool set_defexrank(BmsSource *source, double number) {
    if (number < 1)
        return false;
    source->draft->chart->header.rank_kind = CHART_RANK_DEFEXRANK;
    source->draft->chart->header.rank = MIN(number, LIMIT_CHART_JUDGE_RANK);
    return true;
}

static bool set_total(BmsSource *source, double number) {
    if (number <= 0)
        return false;
    source->draft->chart->header.total_kind = CHART_TOTAL_ABSOLUTE;
    source->draft->chart->header.total = number;
    return true;
}

static bool set_volume(BmsSource *source, double number) {
    bool usable = number >= 1 && number <= LOUDEST_VOLUME_PERCENT;
    source->draft->chart->header.volume = usable ? number / 100 : 1;
    return true;
}

static bool set_difficulty(BmsSource *source, double number) {
    bool usable = number >= 0 && number <= HIGHEST_DIFFICULTY;
    source->draft->chart->header.difficulty = usable ? (int)number : 0;
    return true;
}

static bool set_long_note_type(BmsSource *source, double number) {
    source->long_notes_are_runs = number == 2;
    return true;
}

static bool set_long_note_mode(BmsSource *source, double number) {
    if (number < CHART_LONG_OPEN || number > CHART_LONG_HCN)
        return false;
    source->draft->chart->header.long_kind = (ChartLongKind)number;
    return true;
}

static bool set_base(BmsSource *source, double number) {
    if (number != 36 && number != 62)
        return false;
    source->base_62 = number == 62;
    return true;
}

typedef struct {
    const char *name;
    bool (*set)(BmsSource *source, double number);
    const char *range; // for the warning
} NumberHeader;

static const NumberHeader NUMBER_HEADERS[] = {
    {.name = "BPM", .set = set_bpm, .range = "above 0"},
    {.name = "RANK", .set = set_rank, .range = "0 to 4"},
    {.name = "DEFEXRANK", .set = set_defexrank, .range = "1 or more"},
    {.name = "TOTAL", .set = set_total, .range = "above 0"},
    {.name = "VOLWAV", .set = set_volume},
    {.name = "DIFFICULTY", .set = set_difficulty},
    {.name = "LNTYPE", .set = set_long_note_type},
    {.name = "LNMODE", .set = set_long_note_mode, .range = "0 to 3"},
    {.name = "BASE", .set = set_base, .range = "36 or 62"},
};

// "WAV" for BMS_TABLE_WAV, and so on.
static const char *bms_table_name(BmsTable table) {
    return DEFINITION_NAMES[table].name;
}

// Reads a number for the thing called `#name`, warning if the text is none or has
// more after it.
static bool bms_headers_read_number(BmsSource *source, const BmsCommand *command, double *number) {
    const char *rest = NULL;
    if (*command->value == '\0') // editors write every header, even empty ones
        return false;
    if (!bms_parse_number(command->value, number, &rest)) {
        chart_draft_warn(source->draft, command->line,
                         "#%s needs a number of at most %g; the line is ignored", command->name,
                         LIMIT_CHART_NUMBER);
        return false;
    }
    if (*rest != '\0')
        chart_draft_warn(source->draft, command->line,
                         "#%s is read as %g; what follows that number is ignored", command->name,
                         *number);
    return true;
}

static void read_definition(BmsSource *source, const BmsCommand *command, BmsTable table) {
    const char *id = command->text + command->name_length - ID_LENGTH;
    BmsDefinition definition = {
        .line = command->line,
        .slot = CHART_NO_SLOT,
        .table = table,
        .id = {id[0], id[1]},
    };
    if (*command->value == '\0')
        return;
    if (table == BMS_TABLE_WAV || table == BMS_TABLE_BMP) {
        definition.file = command->value;
    } else if (!bms_headers_read_number(source, command, &definition.number)) {
        definition.is_refused = true;
    } else if (table == BMS_TABLE_BPM && definition.number <= 0) {
        chart_draft_warn(source->draft, command->line, "#%s must be above 0; this tempo is ignored",
                         command->name);
        definition.is_refused = true;
    } else if (table == BMS_TABLE_STOP && definition.number < 0) {
        definition.number = -definition.number;
        chart_draft_warn(source->draft, command->line,
                         "#%s is negative; it is read as a positive stop of %g", command->name,
                         definition.number);
    }
    LIST_APPEND(source->definitions, source->definition_count, definition);
}

// Takes in a line such as #WAV01, and returns true, if the command is one.
static bool bms_headers_read_definition(BmsSource *source, const BmsCommand *command) {
    for (size_t i = 0; i < G_N_ELEMENTS(DEFINITION_NAMES); i++) {
        const DefinitionName *known = &DEFINITION_NAMES[i];
        if (command->name_length == known->length + ID_LENGTH &&
            command->name[0] == known->name[0] &&
            memcmp(command->name, known->name, known->length) == 0) {
            read_definition(source, command, known->table);
            return true;
        }
    }
    return false;
}

static bool try_text_header(BmsSource *source, const BmsCommand *command) {
    Chart *chart = source->draft->chart;
    for (size_t i = 0; i < G_N_ELEMENTS(TEXT_HEADERS); i++) {
        const TextHeader *known = &TEXT_HEADERS[i];
        if (strcmp(command->name, known->name) != 0)
            continue;
        if (*command->value != '\0')
            G_STRUCT_MEMBER(const char *, &chart->header, known->offset) =
                known->is_file ? chart_draft_keep_file_name(source->draft, command->value)
                               : chart_draft_keep_text(source->draft, command->value);
        return true;
    }
    return false;
}

static bool try_number_header(BmsSource *source, const BmsCommand *command) {
    for (size_t i = 0; i < G_N_ELEMENTS(NUMBER_HEADERS); i++) {
        const NumberHeader *known = &NUMBER_HEADERS[i];
        if (strcmp(command->name, known->name) != 0)
            continue;
        double number = 0;
        if (bms_headers_read_number(source, command, &number) && !known->set(source, number))
            chart_draft_warn(source->draft, command->line, "#%s must be %s; the line is ignored",
                             known->name, known->range);
        return true;
    }
    return false;
}

static bool try_long_note_end(BmsSource *source, const BmsCommand *command) {
    if (strcmp(command->name, "LNOBJ") != 0)
        return false;
    const char *id = command->value;
    if (g_ascii_isalnum(id[0]) && g_ascii_isalnum(id[1]))
        memcpy(source->long_note_end_id, id, ID_LENGTH);
    else if (*id != '\0')
        chart_draft_warn(source->draft, command->line,
                         "#LNOBJ needs an id of two letters or digits; the line is ignored");
    return true;
}

static bool is_unused(const BmsCommand *command) {
    if (g_strv_contains(UNUSED_NAMES, command->name) ||
        g_ascii_strncasecmp(command->text, "@BGA", 4) == 0)
        return true;
    if (command->name_length <= ID_LENGTH)
        return false;
    char stem[sizeof command->name];
    g_strlcpy(stem, command->name, command->name_length - ID_LENGTH + 1);
    return g_strv_contains(UNUSED_DEFINITION_NAMES, stem);
}

// Takes in any other header, or warns. Returns whether its name is known.
static bool bms_headers_read(BmsSource *source, const BmsCommand *command) {
    if (try_text_header(source, command) || try_number_header(source, command) ||
        try_long_note_end(source, command) || is_unused(command))
        return true;
    if (command->name_length > 0)
        chart_draft_warn(source->draft, command->line, "unknown command #%s; the line is ignored",
                         command->name);
    else
        chart_draft_warn(source->draft, command->line,
                         "no command follows the #; the line is ignored");
    return false;
}

// Fills the tables by id, once every line has been read.
static void bms_headers_index_definitions(BmsSource *source) {
    for (size_t i = 0; i < source->definition_count; i++) {
        const BmsDefinition *definition = &source->definitions[i];
        int id = bms_parse_id(definition->id, source->base_62);
        if (definition->is_refused) {
            source->has_refused_definition[definition->table][id] = true;
            continue;
        }
        const BmsDefinition *earlier = bms_source_definition(source, definition->table, id);
        if (earlier != NULL && source->draft->options->for_authors)
            chart_draft_warn(source->draft, definition->line,
                             "#%s%.2s replaces the definition on line %d",
                             bms_table_name(definition->table), definition->id, earlier->line);
        source->definition_numbers[definition->table][id] = (uint32_t)i + 1;
    }
}

// ---- Merging channel lines into objects ----

// Pair i of n lies at i / n of its measure. That quotient is rounded correctly,
// so equal fractions such as 1/3 and 2/6 are equal doubles.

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
    bool is_run = collector->source->long_notes_are_runs &&
                  is_in_run((int)line->channel, BMS_CHANNEL_LONG_NOTES);
    uint8_t channel = (uint8_t)line->channel;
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
            (BmsObject){(double)index / pairs, line->line, (uint16_t)value, channel};
        if (is_run) // the run ends with this slot, unless an object starts the next
            collector->pending[count++] =
                (BmsObject){(double)(index + 1) / pairs, line->line, 0, channel};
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
    return collector->total_count <= LIMIT_CHART_OBJECTS;
}

// Also adds the chart's measures. Fails if there are more objects than the limit.
static bool bms_objects_collect(BmsObjects *objects, BmsSource *source, GError **error) {
    uint32_t longest = 0;
    g_autofree uint32_t *order = order_lines(source, &longest);
    g_autofree uint32_t *filled_pairs = g_new(uint32_t, longest / 2 + 1);
    Collector collector = {.source = source,
                           .objects = objects,
                           .filled_pairs = filled_pairs,
                           .total_count = source->skipped_objects};
    bool within_limit = collect_measures(&collector, order);
    g_free(collector.pending);
    if (!within_limit)
        error_set(error, ERROR_LIMIT, "the chart has more than the limit of %d objects",
                  LIMIT_CHART_OBJECTS);
    return within_limit;
}

// ---- What the objects mean ----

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

static void bms_resolve(BmsSource *source, const BmsObjects *objects) {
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

// ---- Lines ----

enum {
    CHANNEL_HEAD_LENGTH = 5, // "mmmcc"
    CHANNEL_UNUSED = -1,     // other players' extras, skipped in silence
    CHANNEL_UNKNOWN = -2,
    CHANNEL_MEASURE_LENGTH = -3,
    NO_LANE = -1,
};

// The lane of each column 1 to 9, for side 1 and side 2. Column 7 was a foot pedal.
static const int8_t TURNTABLE_LANES[2][9] = {
    {1, 2, 3, 4, 5, LANE_SCRATCH, NO_LANE, 6, 7},
    {11, 12, 13, 14, 15, LANE_P2_SCRATCH, NO_LANE, 16, 17},
};
static const int8_t NINE_KEY_LANES[2][9] = {
    {1, 2, 3, 4, 5, 8, 9, 6, 7},
    {NO_LANE, 6, 7, 8, 9, NO_LANE, NO_LANE, NO_LANE, NO_LANE},
};

static int lane_channel(const BmsSource *source, BmsChannel run, int side, char column) {
    if (column < '1' || column > '9')
        return CHANNEL_UNKNOWN;
    int8_t lane = (source->nine_keys ? NINE_KEY_LANES : TURNTABLE_LANES)[side][column - '1'];
    return lane == NO_LANE ? CHANNEL_UNUSED : (int)run + lane;
}

static int channel_in_row_0(char column) {
    switch (column) {
    case '1':
        return BMS_CHANNEL_BACKGROUND;
    case '2':
        return CHANNEL_MEASURE_LENGTH;
    case '3':
        return BMS_CHANNEL_HEX_TEMPO;
    case '4':
        return BMS_CHANNEL_PICTURES + CHART_PICTURE_BASE;
    case '6':
        return BMS_CHANNEL_PICTURES + CHART_PICTURE_MISS;
    case '7':
        return BMS_CHANNEL_PICTURES + CHART_PICTURE_LAYER;
    case '8':
        return BMS_CHANNEL_TEMPO;
    case '9':
        return BMS_CHANNEL_STOP;
    default:
        return strchr("5ABCDE", column) != NULL ? CHANNEL_UNUSED : CHANNEL_UNKNOWN;
    }
}

// A BmsChannel or one of the CHANNEL_ values, for a name in upper case.
static int channel_named(const BmsSource *source, char row, char column) {
    switch (row) {
    case '0':
        return channel_in_row_0(column);
    case '1':
    case '2':
        return lane_channel(source, BMS_CHANNEL_NOTES, row - '1', column);
    case '3':
    case '4':
        return lane_channel(source, BMS_CHANNEL_INVISIBLE_NOTES, row - '3', column);
    case '5':
    case '6':
        return lane_channel(source, BMS_CHANNEL_LONG_NOTES, row - '5', column);
    case 'D':
    case 'E':
        return lane_channel(source, BMS_CHANNEL_MINES, row - 'D', column);
    case 'S':
        return column == 'C'   ? BMS_CHANNEL_SCROLL
               : column == 'P' ? BMS_CHANNEL_SPEED
                               : CHANNEL_UNKNOWN;
    case '9':
        return column >= '7' && column <= '9' ? CHANNEL_UNUSED : CHANNEL_UNKNOWN;
    case 'A':
        return column <= '6' ? CHANNEL_UNUSED : CHANNEL_UNKNOWN;
    default:
        return CHANNEL_UNKNOWN;
    }
}

static void read_measure_length(BmsSource *source, int measure, const char *text, const char *data,
                                int line) {
    BmsCommand command;
    bms_command_split(&command, text, line);
    command.value = bms_skip_blanks(data);
    double length = 0;
    if (!bms_headers_read_number(source, &command, &length))
        return;
    if (length < 0)
        chart_draft_warn(source->draft, line,
                         "a measure's length cannot be negative; it is ignored");
    else
        source->measure_beats[measure] = CHART_BEATS_PER_MEASURE * length;
}

static bool is_channel_line(const char *text) {
    return g_ascii_isdigit(text[0]) && g_ascii_isdigit(text[1]) && g_ascii_isdigit(text[2]) &&
           g_ascii_isalnum(text[3]) && g_ascii_isalnum(text[4]);
}

// A background that is not wanted is still read where it has something to warn of.
static bool skips_background_line(BmsSource *source, const char *data, const char *end) {
    const ChartDraft *draft = source->draft;
    if (!draft->options->skips_background || draft->diagnostics == NULL)
        return draft->options->skips_background;
    size_t objects = 0;
    for (; data < end; data += ID_LENGTH) { // an odd character pairs with the line's NUL
        if (BMS_DIGITS_36[(guchar)data[0]] == 0 || BMS_DIGITS_36[(guchar)data[1]] == 0)
            return false;
        objects += memcmp(data, "00", ID_LENGTH) != 0;
    }
    source->skipped_objects += objects;
    return true;
}

static void read_channel_line(BmsSource *source, char *text, const char *end, int line) {
    char *data = text + CHANNEL_HEAD_LENGTH;
    if (*data != ':') {
        if (g_ascii_isalnum(*data)) {
            chart_draft_warn(source->draft, line,
                             "a channel line is #mmmcc:data, with measures up to 999; the line is "
                             "ignored");
            return;
        }
        data = bms_skip_blanks(data);
    }
    data += *data == ':';

    int measure = (text[0] - '0') * 100 + (text[1] - '0') * 10 + (text[2] - '0');
    int channel = channel_named(source, bms_upper_case(text[3]), bms_upper_case(text[4]));
    if (channel == CHANNEL_UNKNOWN)
        chart_draft_warn(source->draft, line, "unknown channel %.2s; the line is ignored",
                         text + 3);
    if (channel == CHANNEL_UNKNOWN || channel == CHANNEL_UNUSED)
        return;

    source->measure_count = MAX(source->measure_count, (size_t)measure + 1);
    if (channel == CHANNEL_MEASURE_LENGTH)
        read_measure_length(source, measure, text, data, line);
    else if (channel != BMS_CHANNEL_BACKGROUND || !skips_background_line(source, data, end))
        LIST_APPEND(source->channel_lines, source->channel_line_count,
                    (BmsChannelLine){.data = data,
                                     .length = (uint32_t)(end - data),
                                     .line = line,
                                     .measure = (uint32_t)measure,
                                     .channel = (BmsChannel)channel});
}

// Reads one trimmed line. Returns whether it was recognisably BMS.
static bool read_line(BmsSource *source, BmsControlFlow *flow, char *text, const char *end,
                      int line) {
    if (*text == '#' && is_channel_line(text + 1)) {
        if (bms_control_flow_passes(flow))
            read_channel_line(source, text + 1, end, line);
        return true;
    }
    BmsCommand command;
    if (*text == '#') {
        bms_command_split(&command, text + 1, line);
        bool passes = bms_control_flow_passes(flow);
        return (passes && bms_headers_read_definition(source, &command)) ||
               bms_control_flow_obey(flow, &command) ||
               (passes && bms_headers_read(source, &command));
    }
    if (*text == BMS_FULL_WIDTH_HASH[0] && g_str_has_prefix(text, BMS_FULL_WIDTH_HASH)) {
        bms_command_split(&command, text + strlen(BMS_FULL_WIDTH_HASH), line);
        return bms_control_flow_obey(flow, &command);
    }
    return false;
}

static char *trim_end(const char *start, char *end) {
    const ptrdiff_t mark_length = sizeof BMS_BYTE_ORDER_MARK - 1;
    for (;;) {
        if (end > start && (guchar)end[-1] <= ' ')
            end--;
        else if (end - start >= mark_length &&
                 memcmp(end - mark_length, BMS_BYTE_ORDER_MARK, mark_length) == 0)
            end -= mark_length;
        else
            return end;
    }
}

// Makes every line end in an LF, since one character is much quicker to find than either of two.
// With no branch, the compiler does this as vectors.
static void replace_lone_carriage_returns(char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        bool is_lone = (text[i] == '\r') & (text[i + 1] != '\n');
        text[i] = (char)(is_lone ? '\n' : text[i]);
    }
}

static char *find_line_end(char *start, char *text_end) {
    char *end = memchr(start, '\n', (size_t)(text_end - start));
    return end != NULL ? end : text_end;
}

static bool read_lines(BmsSource *source, char *text, GError **error) {
    g_auto(BmsControlFlow) flow = {0};
    bms_control_flow_init(&flow, source->draft);
    bool is_bms = false;
    char *text_end = text + strlen(text);
    replace_lone_carriage_returns(text, (size_t)(text_end - text));
    char *next_end = find_line_end(text, text_end);
    for (int line = 1; text < text_end; line++) {
        char *start = text;
        char *end = next_end;
        text = end + (end < text_end);
        // Before this line gets its NUL: a wide read of bytes just written would stall.
        next_end = find_line_end(text, text_end);
        end = trim_end(start, end);
        *end = '\0';
        is_bms |=
            read_line(source, &flow, *start == '#' ? start : bms_skip_blanks(start), end, line);
    }
    if (!is_bms)
        error_set(error, ERROR_BAD_INPUT, "not a BMS chart: no line holds a BMS command");
    return is_bms;
}

static void set_level(ChartHeader *header) {
    double level = 0;
    const char *rest = NULL;
    const char *digits = header->level_text + strcspn(header->level_text, "0123456789");
    if (bms_parse_number(digits, &level, &rest))
        header->level = (int)MIN(level, INT32_MAX);
}

static bool read_source(BmsSource *source, char *text, GError **error) {
    if (!read_lines(source, text, error))
        return false;
    set_level(&source->draft->chart->header);
    bms_headers_index_definitions(source);

    g_auto(BmsObjects) objects = {0};
    if (!bms_objects_collect(&objects, source, error))
        return false;
    bms_resolve(source, &objects);
    chart_draft_build_tempo(source->draft);
    return true;
}

bool bms_read(ChartDraft *draft, char *text, bool nine_keys, GError **error) {
    g_autofree BmsSource *source = g_new0(BmsSource, 1);
    source->draft = draft;
    source->nine_keys = nine_keys;
    source->measure_count = 1;
    for (size_t measure = 0; measure < BMS_MEASURE_COUNT; measure++)
        source->measure_beats[measure] = CHART_BEATS_PER_MEASURE;

    bool succeeded = read_source(source, text, error);
    g_free(source->definitions);
    g_free(source->channel_lines);
    return succeeded;
}
