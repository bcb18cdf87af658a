// The passes that a player has made in practice of one chart or stage, tonight and before. It reads
// and writes scores.db in jobs, so no frame waits.
#pragma once

#include "session/session.h"

typedef struct PassLog PassLog;

typedef struct {
    int from_measure, to_measure, speed_percent;
    int64_t score;        // the EX score, or a stage's
    int max_score;        // SCORE_NONE for a stage
    int misses;           // the BP, or the hits taken
    double mean_error_ms; // NAN if unknown
    int64_t played_at;
    bool is_new; // since the log was opened
} Pass;

// The measures that the session is to practise, both included, and how fast. Outside practice they
// are the whole song's.
typedef struct {
    int from_measure, to_measure, speed_percent;
} PracticeRange;
PracticeRange practice_range_of(const Session *session);

// Starts to read the earlier passes. The session's game is set up.
PassLog *pass_log_new(const Session *session);
// Waits until every pass is saved.
void pass_log_free(PassLog *log);

// Adds the attempt that has just ended, unless nobody played: a range loops on in an empty room.
void pass_log_add(PassLog *log, const Session *session);

// Once a frame. A pass that could not go into the database gets a warning.
void pass_log_update(PassLog *log, bool waits, Diagnostics *diagnostics);

// The newest first.
int pass_log_count(const PassLog *log);
const Pass *pass_log_at(const PassLog *log, int index);
