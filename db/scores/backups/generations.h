// The files in the folder of backups. Nothing outside db/ includes it.
#pragma once

#include "base/file_lock.h"
#include "db/scores/record_table.h"

// Every `path` is that of the database.
char *generations_folder(const char *path);
// Whoever makes, drops or restores generations holds this.
FileLock *generations_lock(const char *path, GError **error);
// A time as the names of the files have it, such as "20260331T184502Z".
char *generations_time_text(int64_t time_s);

// The paths of the generations, newest first.
GPtrArray *generations_list(const char *path);
// Those of the files with one record each, oldest first.
GPtrArray *generations_list_recent(const char *path);
bool generations_exist(const char *path);

// Keeps a second copy of a record that has just been saved. Without one, the next generation is
// due at once.
void generations_add_recent(const char *path, const RecordTable *table, const void *record);
// Makes a generation of `db`, for the database at `path`. Hold the lock.
bool generations_add(const char *path, Database *db, GError **error);

typedef enum { HOLDS_ALL, HOLDS_LESS, HOLDS_UNKNOWN } Holding;
// Whether `db` has, or has forgotten, each record of the file `backup`.
Holding generations_compare(Database *db, const char *backup);

// Copies `db`, checks the copy whole, and only then renames it to `target`.
bool generations_copy_checked(Database *db, const char *target, GError **error);
