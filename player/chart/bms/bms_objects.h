// Merges channel lines into one list of objects in beat order.
#pragma once

#include "chart/bms/bms_source.h"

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

// Also adds the chart's measures. Fails if there are more objects than the limit.
bool bms_objects_collect(BmsObjects *objects, BmsSource *source, GError **error);

void bms_objects_clear(BmsObjects *objects);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BmsObjects, bms_objects_clear)

// The table that gives meaning to the ids on a tempo, stop, scroll or speed channel.
static inline BmsTable bms_table_of_channel(BmsChannel channel) {
    return (BmsTable)(BMS_TABLE_BPM + (channel - BMS_CHANNEL_TEMPO));
}
