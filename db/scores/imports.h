// The list of imports: which records came from where, so that an import can be taken back whole.
#pragma once

#include "db/scores/transfer.h"

// One player's scores from one place, however often they were imported.
typedef struct {
    // Records from LR2 or beatoraja whose file is not known count as one import for each program,
    // with an id below 0 and no path.
    int64_t id;
    char *path;        // absolute; see score_file_player_path()
    char *name;        // the player's, or the file's; in UTF-8
    char *origin;      // "lr2", "beatoraja" or "beatfall"
    char *imported_at; // last; ISO 8601, or NULL
    int64_t records;
} ScoreImport;

// The ScoreImports that still have records, the latest first. The array owns them.
GPtrArray *scores_list_imports(ScoreDb *scores, GError **error);

// What stands for the player whose scores a file holds: beatoraja's folder, or else the file.
char *score_file_player_path(const char *path, ScoreFileKind kind);
// The name in such a path, in UTF-8.
char *score_player_name(const char *player_path);
