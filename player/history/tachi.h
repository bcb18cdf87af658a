// Plays as a BATCH-MANUAL file for Tachi, the score tracker.
#pragma once

#include "base/keys.h"
#include "db/scores/records.h"

#include <jansson.h>

// Why a play is left out: the first reason that applies.
typedef enum {
    TACHI_NOT_LIVE,
    TACHI_UNKNOWN_MODE,
    TACHI_OTHER_RULES,
    TACHI_CHARGE_NOTES,
    TACHI_RANDOM_CHART,
    TACHI_ASSISTED,
    TACHI_UNTOUCHED,
    TACHI_IN_COURSE,
    TACHI_OTHER_MODE, // it belongs in the file of the other play type
    TACHI_REASON_COUNT,
} TachiReason;

// Each follows a number: "3 under beatoraja's rules".
extern const char *const TACHI_REASONS[TACHI_REASON_COUNT];

// One file holds one play type. This is MODE_7K, unless Tachi takes only double plays of these.
Mode tachi_usual_mode(const GPtrArray *plays);

// The file for `mode`, MODE_7K or MODE_14K, of PlayRecords that are newest first.
json_t *tachi_batch(const GPtrArray *plays, Mode mode, int left_out[TACHI_REASON_COUNT]);
