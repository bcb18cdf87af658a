// The check of a whole scores.db, of any version: every page, every index against its table, the
// layout, the references between rows, and every replay and snapshot against its hash.
#pragma once

#include "db/database.h"

// Fails `db`, with DATABASE_ERROR_DAMAGED if it finds a flaw. It reads the whole file.
void integrity_check(Database *db);
// The same for a share file.
void integrity_check_share(Database *db);

// Only the structure of the pages, which is what a write could make worse.
void integrity_check_pages(Database *db);
// The same if the file is of an older version, and so about to be written to.
void integrity_check_before_migration(Database *db);
