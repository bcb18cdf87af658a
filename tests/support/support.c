#include "support/support.h"

#include "platform/platform.h"

#include <errno.h>
#include <stdio.h>

#ifdef G_OS_UNIX
#include <dlfcn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// NULL unless LeakSanitizer is linked.
void __lsan_ignore_object(const void *pointer) __attribute__((weak));

// GLib leaks each test's folder names on purpose. With no frame pointers there, a suppression
// cannot tell them from our own leaks, so they are excused as each test's verdict is printed.
static void print_and_excuse_folders(const char *text) {
    fputs(text, stdout);
    (void)fflush(stdout);
    if (!g_str_has_prefix(text, "ok "))
        return;
    const void *folders[] = {g_get_home_dir(),         g_get_user_cache_dir(),
                             g_get_user_config_dir(),  g_get_user_data_dir(),
                             g_get_user_state_dir(),   g_get_user_runtime_dir(),
                             g_get_system_data_dirs(), g_get_system_config_dirs()};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        __lsan_ignore_object(folders[i]);
}

// SDL and ALSA unload their plug-ins, whose pools would then look leaked.
int dlclose(void *handle) {
    return 0;
}

static void excuse_foreign_leaks(void) {
    if (__lsan_ignore_object)
        g_set_print_handler(print_and_excuse_folders);
}

// -1 after a crash.
static int exit_status(int wait_status) {
    return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : -1;
}

bool support_make_pipe(const char *path) {
    g_assert_no_errno(mkfifo(path, 0600));
    return true;
}

bool support_make_link(const char *target, const char *path) {
    g_assert_no_errno(symlink(target, path));
    return true;
}
#else
static void excuse_foreign_leaks(void) {}

// A crash is an exception's number, or abort()'s 3.
static int exit_status(int wait_status) {
    return wait_status >= 0 && wait_status <= 2 ? wait_status : -1;
}

bool support_make_pipe(const char *path) {
    return !support_skips_on_windows("a pipe has no name in a folder");
}

bool support_make_link(const char *target, const char *path) {
    return !support_skips_on_windows("making a symbolic link takes a privilege");
}
#endif

bool support_skips_on_windows(const char *reason) {
    if (SUPPORT_IS_WINDOWS)
        g_test_skip_printf("on Windows, %s", reason);
    return SUPPORT_IS_WINDOWS;
}

void support_skip(const void *reason) {
    support_skips_on_windows(reason);
}

void support_init(int *argc, char ***argv) {
    if (SUPPORT_IS_WINDOWS) // for long paths and binary files
        g_free(platform_start());
    g_test_init(argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    excuse_foreign_leaks();
}

const char *support_program_path(void) {
    return PROGRAM_PATH;
}

// As the game itself would spell it.
static char *path_under(const char *folder, const char *name) {
    g_autofree char *absolute = platform_absolute_path(folder);
    return g_strdelimit(g_build_filename(absolute, name, NULL), "/", G_DIR_SEPARATOR);
}

char *support_source_path(const char *name) {
    return path_under(SOURCE_FOLDER, name);
}

char *support_shared_path(const char *name) {
    g_autofree char *path = path_under(SOURCE_FOLDER "/../shared", name);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    if (g_test_initialized())
        g_test_skip_printf("../shared/%s is absent", name);
    return NULL;
}

GStrv support_shared_table(const char *name, char **folder) {
    g_autofree char *path = support_shared_path(name);
    if (path == NULL)
        return NULL;
    *folder = g_path_get_dirname(path);
    g_autofree char *table = NULL;
    g_assert_true(g_file_get_contents(path, &table, NULL, NULL));
    GStrv lines = g_strsplit(g_strchomp(table), "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), >, 1);
    return lines;
}

char *support_scratch_path(const char *name) {
    g_autofree char *scratch = g_build_filename(g_get_user_cache_dir(), "scratch", NULL);
    char *path = path_under(scratch, name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    return path;
}

char *support_write_bytes(const char *name, const void *bytes, size_t size) {
    char *path = support_scratch_path(name);
    g_assert_true(g_file_set_contents_full(path, size ? bytes : "", (gssize)size,
                                           G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
    return path;
}

char *support_write(const char *name, const char *text) {
    return support_write_bytes(name, text, strlen(text));
}

static char **program_environment(void) {
    char **environment = g_get_environ();
    environment = g_environ_setenv(environment, "HOME", g_get_home_dir(), TRUE);
    environment = g_environ_setenv(environment, "XDG_DATA_HOME", g_get_user_data_dir(), TRUE);
    environment = g_environ_setenv(environment, "XDG_CACHE_HOME", g_get_user_cache_dir(), TRUE);
    environment = g_environ_setenv(environment, "XDG_CONFIG_HOME", g_get_user_config_dir(), TRUE);
    environment = g_environ_unsetenv(environment, "WAYLAND_DISPLAY");
    return g_environ_unsetenv(environment, "DISPLAY");
}

static json_t *parse_lines(const char *text) {
    json_t *records = json_array();
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++)
        if (**line == '{')
            json_array_append_new(records, json_loads(*line, 0, NULL));
    return records;
}

ProgramRun *support_run_argv(const char *const *arguments) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, PROGRAM_PATH);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_auto(GStrv) environment = program_environment();

    ProgramRun *run = g_new0(ProgramRun, 1);
    g_autoptr(GError) error = NULL;
    int wait_status = 0;
    g_spawn_sync(NULL, argv, environment, G_SPAWN_DEFAULT, NULL, NULL, &run->out, &run->err,
                 &wait_status, &error);
    g_assert_no_error(error);
    run->status = exit_status(wait_status);
    if (run->status < 0 || strstr(run->err, "Sanitizer") || strstr(run->err, "runtime error:"))
        g_error("beatfall %s crashed:\n%s", argv[1] ? argv[1] : "", run->err);
    run->lines = parse_lines(run->out);
    return run;
}

ProgramRun *support_run(const char *first, ...) {
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    va_list rest;
    va_start(rest, first);
    for (const char *argument = first; argument; argument = va_arg(rest, const char *))
        g_ptr_array_add(arguments, (char *)argument);
    va_end(rest);
    g_ptr_array_add(arguments, NULL);
    return support_run_argv((const char *const *)arguments->pdata);
}

void support_run_free(ProgramRun *run) {
    if (!run)
        return;
    g_free(run->out);
    g_free(run->err);
    json_decref(run->lines);
    g_free(run);
}

static const json_t *last_field(const ProgramRun *run, const char *field) {
    const json_t *last = json_array_get(run->lines, json_array_size(run->lines) - 1);
    const json_t *value = json_object_get(last, field);
    if (!value)
        g_error("no field '%s' in:\n%s%s", field, run->out, run->err);
    return value;
}

double support_number(const ProgramRun *run, const char *field) {
    g_assert_true(json_is_number(last_field(run, field)));
    return json_number_value(last_field(run, field));
}

const char *support_text(const ProgramRun *run, const char *field) {
    g_assert_true(json_is_string(last_field(run, field)));
    return json_string_value(last_field(run, field));
}
