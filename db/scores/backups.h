// The backups that the game keeps by itself, and the way back from them.
//
// Beside scores.db lies the folder scores-backups. It holds a few generations, each a whole copy
// that was checked before it got its name, and a small file for each record that was saved since
// the newest. Every `path` here is that of scores.db.
//
// All but scores_file_state() may read whole databases, through connections of their own: keep
// them off the frame.
#pragma once

#include "db/scores.h"

typedef enum {
    SCORES_SOUND,   // or not started yet
    SCORES_BEHIND,  // sound, but its backups hold records that it neither has nor forgot
    SCORES_DAMAGED, // and so never written to
    SCORES_MISSING, // gone or emptied, beside backups
} ScoresCondition;

// Checks the file whole, unless only saves have changed it since it last was. False if there is no
// telling: it is locked, say, or from a later release.
bool scores_examine(const char *path, ScoresCondition *condition, GError **error);

// Text that differs after every change of the file; NULL if there is no file.
char *scores_file_state(const char *path);

// Makes a generation if one is due, and drops those that are no longer needed.
bool scores_keep_backups(const char *path, GError **error);

// When a record or a generation was last backed up, in Unix seconds; 0 if there is no backup.
int64_t scores_last_backup_time(const char *path);

typedef struct {
    int64_t plays, runs;    // in the database now
    int64_t unreadable;     // records of a damaged file that no backup had either
    int64_t without_replay; // and those of which only the result was left
    char *damaged_file;     // where the damaged database is kept, or NULL
} Restoration;

void restoration_clear(Restoration *restoration);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Restoration, restoration_clear)

// Leaves a sound database with every record of the backups, of `own_backup` (which may be NULL),
// of the rescue files and of what can be read of the present file, except those that were
// forgotten. It deletes nothing, and may be killed at any point and run again.
bool scores_restore(const char *path, const char *own_backup, Restoration *restoration,
                    GError **error);

// For a player who wants none of it back: renames the folder of backups, so that the game goes on
// with the database as it is, or with a new one. Returns the folder's new path.
char *scores_set_backups_aside(const char *path, GError **error);

// Starts a missing database anew and leaves the backups, so that it is SCORES_BEHIND.
bool scores_start_anew(const char *path, GError **error);
