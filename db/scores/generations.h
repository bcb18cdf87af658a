// The folder of backups: its generations, and the note that says in what condition the last whole
// check found scores.db. A save carries the note forward, and any other change of the file outdates
// it, so the file need not be read whole each time. Every `path` is that of the database.
#pragma once

#include "base/file_lock.h"
#include "db/scores/backups.h"
#include "db/scores/record_table.h"

// These read no database.
bool condition_is_empty(const char *path); // or absent
bool condition_is_missing(const char *path);
bool condition_is_known_damaged(const char *path);

// scores_look_sound(), which also gives the condition that a save then carries forward.
bool condition_allows_writing(Database *db, ScoresCondition *condition, GError **error);

// Notes the condition of the file as it stands now.
void condition_note(const char *path, ScoresCondition condition);
// Has the file checked whole before it is next written to.
void condition_doubt(const char *path);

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
