// Records and other programs' databases for the tests of scores.db.
#pragma once

#include "db/scores/views.h"
#include "support/support.h"

#define SAMPLE_SHA256 "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
#define SAMPLE_MD5 "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"

// A finished play of the sample chart under LR2's rules, with no blobs.
PlayRecord sample_play(const char *lamp, int ex_score, int bp, int max_combo);

// These work on the running test's own scores.db, and fail the test on any error.
ScoreDb *sample_open(void);
int64_t sample_save(PlayRecord play);
// Rows as "a|b\nc|d", with "-" for NULL.
void sample_assert_rows(const char *sql, const char *expected);

// Runs SQL on any file, making it if need be.
void sample_run_sql(const char *path, const char *sql);
GBytes *sample_file_bytes(const char *path);
