// What a record does not say of itself, but other records or its chart give away. Scores arrive in
// any order, so these run whenever more is known.
#pragma once

#include "db/database.h"

// Corrects every record, and the bests that follow from it. Doing so twice changes nothing.
void corrections_apply(Database *db);

// Notes that a chart's long notes are always `ln`, and files beatoraja's scores of it there.
void corrections_fix_ln(Database *db, int64_t chart_id, const char *ln);
