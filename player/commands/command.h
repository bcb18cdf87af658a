// A command of the program, and the reading of its options. Each file NAME_commands.c holds a
// group and ends with its table: to add a command, write its function there and give it a row.
// The help, the shell's completion and docs/commands.md are all made from those rows.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1, // bad input or a failed check
    STATUS_USAGE = 2,
} Status;

typedef struct Invocation Invocation;

typedef struct {
    const char *name;      // "chart info"; "" is the program with no command
    const char *arguments; // as the help shows them: "CHART…"
    int min_arguments;
    int max_arguments; // or ANY_NUMBER
    const char *summary;
    const char *example; // what follows "beatfall "
    bool takes_paths;    // any number of them, so wildcards are expanded
    bool writes_files;   // it takes --force, and asks output_guard.h about each path
    Status (*run)(Invocation *invocation);
} Command;

enum { ANY_NUMBER = G_MAXINT };

// The groups, each ended by a row with no name.
extern const Command CHART_COMMANDS[];
extern const Command LIBRARY_COMMANDS[];
extern const Command TABLE_COMMANDS[];
extern const Command PLAY_COMMANDS[];
extern const Command RIVAL_COMMANDS[];
extern const Command SCORES_QUERY_COMMANDS[];
extern const Command SCORES_PROGRESS_COMMANDS[];
extern const Command COACH_COMMANDS[];
extern const Command SCORES_UPKEEP_COMMANDS[];
extern const Command SETTINGS_COMMANDS[];
extern const Command SKIN_COMMANDS[];
extern const Command STAGE_COMMANDS[];
extern const Command STAGE_WORKBENCH_COMMANDS[];
extern const Command TACHI_COMMANDS[];

struct Invocation {
    const Command *command;
    GOptionContext *options;
    // Until command_parse, everything after the command's name; then what is not an option.
    // NULL-terminated.
    char **arguments;
    int argument_count;
    bool json; // every command takes --json
    bool force;
};

// Adds options before command_parse; for those that several commands share.
void command_add_options(Invocation *invocation, const GOptionEntry *entries);

// Reads the options (`entries` may be NULL), answers --help, and checks the number of arguments.
// On false it has said why, and the command returns STATUS_USAGE. Strings arrive as typed, in any
// locale, whether an entry says G_OPTION_ARG_STRING or G_OPTION_ARG_FILENAME.
bool command_parse(Invocation *invocation, const GOptionEntry *entries);

// Reports wrong usage and returns STATUS_USAGE.
Status command_usage_error(const Invocation *invocation, const char *format, ...)
    G_GNUC_PRINTF(2, 3);

// Reads an option's value as one of `count` names, or reports wrong usage with the choices. A
// NULL `value` leaves `index` as it is.
bool command_choose(const Invocation *invocation, const char *option, const char *value,
                    const char *const *names, size_t count, int *index);

// Prints "FILE: error: cause" and returns STATUS_FAILED. A NULL `file` is the program's name.
Status command_fail(const char *file, const GError *error);

// Prints "FILE: warning: cause".
void command_warn(const char *file, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Every command in the order of their names, and then NULL. Free the array with g_free().
const Command **command_list(void);

// Runs the command that `argv` names.
Status command_dispatch(char **argv);
