// Tells a generated stage file that is as it was written from one that somebody has worked on.
// Its last line is a comment with the SHA-256 of the rest. Line ends and a BOM do not count.
#pragma once

#include "commands/chart_flags.h"

// `text` with that line.
char *stage_checksum_add(const char *text);

// Whether the file began as a generated stage, edited or not.
bool stage_was_generated(const char *path);

// Fails unless it is certain that nothing in the file was changed. One without the line is
// generated again, from the chart, difficulty and seed that it names, and compared. `flags`, which
// may be NULL, say how to read that chart.
bool stage_checksum_verify(const char *path, const ChartFlags *flags, GError **error);
