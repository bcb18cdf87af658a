// What the tests share: finding files, scratch folders, and running the real program.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

// g_test_init, with a new, empty home folder for each test function, removed after it.
void support_init(int *argc, char ***argv);

enum { SUPPORT_IS_WINDOWS = G_DIR_SEPARATOR == '\\' };

// There it marks the running test as skipped, for a reason that follows "on Windows,".
bool support_skips_on_windows(const char *reason);

// g_test_add_func() for a test that stands in `#ifdef G_OS_UNIX`.
#ifdef G_OS_UNIX
#define support_add_unix_test(path, test, reason) g_test_add_func(path, test)
#else
#define support_add_unix_test(path, test, reason) g_test_add_data_func(path, reason, support_skip)
#endif
void support_skip(const void *reason);

// A named pipe and a symbolic link; or false, with the test marked as skipped.
bool support_make_pipe(const char *path);
bool support_make_link(const char *target, const char *path);

// The game, with a console.
const char *support_program_path(void);

// A path in the source tree, such as "charts/first-light/hyper.bms".
char *support_source_path(const char *name);

// A path in the outside data beside the checkout, such as "data/bms/expected.tsv". Where that is
// absent it marks the running test as skipped and returns NULL.
char *support_shared_path(const char *name);
// The lines of a table there, its heading first, and the folder that holds it; or likewise NULL.
GStrv support_shared_table(const char *name, char **folder);

// A path in the running test's scratch folder. Its parent folders are made.
char *support_scratch_path(const char *name);

// Writes a file there and returns its path.
char *support_write(const char *name, const char *text);
char *support_write_bytes(const char *name, const void *bytes, size_t size);

typedef struct {
    int status; // the exit status; a crash fails the test
    char *out;
    char *err;
    json_t *lines; // an array of the lines of `out` that are JSON objects
} ProgramRun;

// Runs `beatfall` with these arguments, with no display, in the running test's home.
ProgramRun *support_run(const char *first, ...) G_GNUC_NULL_TERMINATED;
ProgramRun *support_run_argv(const char *const *arguments);
void support_run_free(ProgramRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProgramRun, support_run_free)

// Fields of the last JSON line. An absent one, or one of another type, fails the test.
double support_number(const ProgramRun *run, const char *field);
const char *support_text(const ProgramRun *run, const char *field);

#define assert_contains(text, part)                                       \
    G_STMT_START {                                                        \
        const char *whole_text = (text), *wanted_part = (part);           \
        if (!whole_text || !strstr(whole_text, wanted_part))              \
            g_error("%s: \"%s\" is not in \"%s\"", G_STRLOC, wanted_part, \
                    whole_text ? whole_text : "(null)");                  \
    }                                                                     \
    G_STMT_END
