// Plays as a BATCH-MANUAL file for Tachi, the score tracker.
#pragma once

#include "base/keys.h"
#include "base/spool.h"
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

// Whether Tachi takes it, in the file of its own play type.
bool tachi_takes(const PlayRecord *play);

// The whole document for PlayRecords that it takes, all of one play type.
json_t *tachi_document(const GPtrArray *plays);

// Tachi's name for a mode, or NULL where it ranks none by hash.
const char *tachi_play_type(Mode mode);

// Our name for a lamp of Tachi's; NULL for NO PLAY, and for one that we do not know.
const char *tachi_lamp_name(const char *theirs);

// One file holds one play type. This is MODE_7K, unless Tachi takes only double plays of these.
Mode tachi_usual_mode(RecordList *plays);

typedef struct {
    size_t count; // of its scores
    int left_out[TACHI_REASON_COUNT];

    // Private.
    Mode mode;
    RecordList *plays;
    Spool *accepted; // each score's index in `plays`
} TachiBatch;

// The file for `mode`, MODE_7K or MODE_14K. It borrows the PlayRecords, which are newest first.
TachiBatch tachi_batch(RecordList *plays, Mode mode);
void tachi_batch_clear(TachiBatch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TachiBatch, tachi_batch_clear)

// The file's object but for its array "scores", and an element of that; the oldest is the first.
json_t *tachi_batch_heading(const TachiBatch *batch);
json_t *tachi_batch_score(const TachiBatch *batch, size_t index);
