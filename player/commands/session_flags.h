// The flags that `play` and `shmup` share.
#pragma once

#include "app/app.h"
#include "commands/output_guard.h"
#include "session/request.h"

typedef struct {
    ChartFlags chart;
    AppOptions app;
    KeySource source;
    char *input_path;
    gint64 replay_id;
    bool has_seed;
    uint64_t seed;
    GArray *shots; // what `app` borrows
    char *skin;
} SessionFlags;

// command_parse() for `entries`, the shared flags and the chart's. It also checks that there is a
// file to play unless --replay is given.
bool session_flags_parse(Invocation *invocation, const GOptionEntry *entries, SessionFlags *flags);

// Reads the values of --shot into a new array, which `app` borrows. On false it has said why.
bool session_read_shots(const Invocation *invocation, char **texts, GArray **shots,
                        AppOptions *app);

// Puts each --shot before the output guard. `inputs` need name no skin: that is `app`'s. On false
// it has said why.
bool session_guard_shots(const Invocation *invocation, const AppOptions *app, CommandInputs inputs);

void session_flags_clear(SessionFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SessionFlags, session_flags_clear)

// Reads the --input file into `events`, if there is one. On false it has printed why.
bool session_flags_read_input(const SessionFlags *flags, GArray **events, bool json);
