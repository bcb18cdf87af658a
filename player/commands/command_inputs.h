// The files that a command reads, with all that they name in turn.
#pragma once

#include "commands/chart_options.h"
#include "shmup/stage.h"

// Each may be NULL.
typedef struct {
    const char *song; // a chart or a stage: with its sounds, pictures, includes, map and chart
    const ChartFlags *chart_flags;
    const Stage *stage; // one that has no file, as a replay's
    const char *skin;   // a file, a folder or a name: every scene of it, and of the default skin
    const char *file;   // one that names no others
} CommandInputs;

// The input that is the file at `real_path` or that uses it; or else a chart in that file's folder
// or the one above that does, since the charts of a song share their files. NULL if there is none.
// A new file counts if a chart would take it in place of one that it uses now.
char *command_inputs_reader_of(const CommandInputs *inputs, const char *real_path);
