// Makes a sound database of what is left of a damaged scores.db.
#pragma once

#include "db/scores/transfer.h"

// Returns a database of today's version, in memory, with every record of `file` that can be read.
// Charts and snapshots that are lost from `file` come from `known`, if it has them. What is lost
// from both is added to the `unreadable` and `without_replay` of `counts`.
Database *salvage_read(Database *file, Database *known, ImportCounts *counts, GError **error);

// schema_is_ours(), but also for a file whose header or schema is damaged.
bool salvage_recognises(Database *file);
