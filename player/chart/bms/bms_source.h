// What the lines of a BMS file say, once control flow has chosen among them.
// Ids stay as text until every line is read, since #BASE may come last.
#pragma once

#include "chart/bms/bms_syntax.h"
#include "chart/draft/chart_draft.h"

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
    uint16_t measure;
    uint8_t channel; // a BmsChannel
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
    double measure_beats[BMS_MEASURE_COUNT];
    size_t measure_count; // up to the last that has a line
} BmsSource;

static inline BmsDefinition *bms_source_definition(const BmsSource *source, BmsTable table,
                                                   int id) {
    uint32_t number = source->definition_numbers[table][id];
    return number == 0 ? NULL : &source->definitions[number - 1];
}
