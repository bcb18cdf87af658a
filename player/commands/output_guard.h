// Stands in front of every path that a command is told to write, so that a slip of the hand
// destroys nothing. It refuses, in this order:
//
//   the game's own data
//   a file that the command reads, or that a chart beside it uses
//   a file of another kind than the command writes
//   a stage that was edited since it was generated
//
// --force overrides all but the first; a command gets that flag by `Command.writes_files`.
#pragma once

#include "commands/chart_flags.h"
#include "shmup/stage.h"

// The files that a command reads, with all that they name in turn. Each may be NULL.
typedef struct {
    const char *song; // a chart or a stage: with its sounds, pictures, includes, map and chart
    const ChartFlags *chart_flags;
    const Stage *stage; // one that has no file, as a replay's
    const char *skin;   // a file, a folder or a name: every scene of it, and of the default skin
    const char *file;   // one that names no others
} CommandInputs;

typedef enum {
    WRITES_RENDER,
    WRITES_PICTURE,
    WRITES_REPORT,
    WRITES_KEYS,
    WRITES_STAGE,
    WRITES_BACKUP,
    WRITES_SHARE,
    WRITES_FOLDER, // whoever fills it replaces no file in it without --force
} OutputKind;

// Call it before the work. On false it has said why, and the command returns STATUS_FAILED.
// `inputs` may be NULL.
bool output_guard_allows(const Invocation *invocation, const char *path, OutputKind kind,
                         const CommandInputs *inputs);
