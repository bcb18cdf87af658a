// What the library's commands share.
#pragma once

#include "commands/command.h"
#include "library/scan/scan.h"
#include "library/tables/table.h"
#include "settings/settings.h"

#include <jansson.h>

// The player's settings, with their warnings printed.
Settings *library_commands_load_settings(void);

// The usual places, with the song folders of the player's settings.
LibraryPlaces *library_commands_places(void);

// Scans, with progress on a terminal, and prints why if it fails. Warnings are printed only about
// files within `warn_within`, or about all for NULL.
bool library_commands_scan(const LibraryPlaces *places, const char *warn_within,
                           ScanResult *result);

// A table's row, with how many of its charts are in `catalog`, which may be NULL.
json_t *library_commands_describe_table(const Table *table, const Catalog *catalog);

// Fetches and stores each of `sources`, and prints a row for each.
Status library_commands_add_tables(const char *const *sources, bool json);

// The tables that `names` mean, by name, symbol or source; all for no names. Reports a name that
// means none, and returns NULL.
GPtrArray *library_commands_find_tables(const LibraryPlaces *places, char **names);

// Prints rows as JSON lines, or as a table for people.
void library_commands_print(const json_t *rows, bool json);

// Reports one of many files or addresses that failed, and returns STATUS_FAILED.
Status library_commands_fail(const char *file, const GError *error, bool json);
