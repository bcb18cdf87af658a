// Knows the condition of scores.db without reading all of it each time. A note among the backups
// says what the last whole check found, and how the file stood then; a save carries it forward, and
// any other change of the file outdates it. Nothing outside db/ includes it.
#pragma once

#include "db/scores/backups.h"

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
