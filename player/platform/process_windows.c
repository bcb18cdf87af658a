#include "platform/platform.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include <mmsystem.h>
#include <winternl.h>

// ---- Starting and finishing ----

struct PlatformProcess {
    UINT console_code_page; // as it was; 0 without a console
    bool keeps_messages;    // stderr leads to a temporary file, since nobody would see it
};

// The manifest's longPathAware counts only where an administrator has switched long paths on. This
// is the bit that the two would set, and Go's runtime sets it in the same way.
static void allow_long_paths(void) {
    enum { FLAGS_OFFSET = 3, IS_LONG_PATH_AWARE = 0x80 };
    PROCESS_BASIC_INFORMATION process = {0};
    if (NtQueryInformationProcess(GetCurrentProcess(), ProcessBasicInformation, &process,
                                  sizeof process, NULL) == 0)
        ((BYTE *)process.PebBaseAddress)[FLAGS_OFFSET] |= IS_LONG_PATH_AWARE;
}

static bool leads_nowhere(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) == FILE_TYPE_UNKNOWN;
}

// Output has the same bytes as on other systems, and a console obeys the same escapes.
static void prepare_output(FILE *file, DWORD stream) {
    (void)_setmode(_fileno(file), _O_BINARY);
    DWORD mode = 0;
    if (GetConsoleMode(GetStdHandle(stream), &mode))
        SetConsoleMode(GetStdHandle(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

// A stream that leads nowhere has no descriptor, and Wine's freopen() refuses such a one.
static bool redirect(FILE *stream, const char *path, const char *mode) {
#ifndef _UCRT // where a FILE is opaque
    if (_fileno(stream) < 0)
        stream->_file = _open("NUL", _O_WRONLY);
#endif
    return freopen(path, mode, stream) != NULL;
}

static bool keep_messages(void) {
    g_autofree char *name = g_strdup_printf("beatfall-%lu.log", GetCurrentProcessId());
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), name, NULL);
    return redirect(stderr, path, "w+bD"); // D: deleted when it is closed
}

PlatformProcess *platform_start(void) {
    allow_long_paths();
    SetErrorMode(SEM_FAILCRITICALERRORS); // an empty card reader is an error, not a dialog
    timeBeginPeriod(1);
    _fmode = _O_BINARY;

    PlatformProcess process = {.console_code_page = GetConsoleOutputCP()};
    SetConsoleOutputCP(CP_UTF8);
    if (leads_nowhere(STD_OUTPUT_HANDLE))
        redirect(stdout, "NUL", "wb");
    else
        prepare_output(stdout, STD_OUTPUT_HANDLE);
    if (leads_nowhere(STD_ERROR_HANDLE))
        process.keeps_messages = keep_messages();
    else
        prepare_output(stderr, STD_ERROR_HANDLE);
    return g_memdup2(&process, sizeof process);
}

// The last whole lines that went to stderr.
static char *last_messages(void) {
    enum { MOST_BYTES = 1000 };
    char text[MOST_BYTES + 1] = "";
    bool is_cut = fseek(stderr, -MOST_BYTES, SEEK_END) == 0;
    if (!is_cut)
        rewind(stderr);
    text[fread(text, 1, MOST_BYTES, stderr)] = '\0';
    const char *first_end = is_cut ? strchr(g_strchomp(text), '\n') : NULL;
    return g_utf8_make_valid(first_end != NULL ? first_end + 1 : text, -1);
}

void platform_finish(PlatformProcess *process, bool has_failed) {
    g_autofree char *messages = has_failed && process->keeps_messages ? last_messages() : NULL;
    if (messages != NULL && *messages != '\0') {
        g_autofree wchar_t *wide = g_utf8_to_utf16(g_strchomp(messages), -1, NULL, NULL, NULL);
        MessageBoxW(NULL, wide, L"Beatfall", MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
    }
    if (process->console_code_page != 0)
        SetConsoleOutputCP(process->console_code_page);
    g_free(process);
}

// gettext obeys $LANGUAGE here as it is.
void platform_allow_translation(void) {}

void platform_lower_thread_priority(void) {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

// ---- Folders ----

char *platform_program_folder(void) {
    enum { LONGEST_PATH = 32768 };
    g_autofree wchar_t *wide = g_new0(wchar_t, LONGEST_PATH);
    GetModuleFileNameW(NULL, wide, LONGEST_PATH - 1);
    g_autofree char *program = g_utf16_to_utf8(wide, -1, NULL, NULL, NULL);
    return program != NULL ? g_path_get_dirname(program) : g_get_current_dir();
}

// Explorer hides the ending of a new text file, so whoever makes `portable` may well get both.
static bool is_portable(const char *program_folder) {
    g_autofree char *plain = g_build_filename(program_folder, "portable", NULL);
    g_autofree char *text = g_strconcat(plain, ".txt", NULL);
    return g_file_test(plain, G_FILE_TEST_EXISTS) || g_file_test(text, G_FILE_TEST_EXISTS);
}

static bool is_set(const char *variable) {
    const char *value = g_getenv(variable);
    return value != NULL && *value != '\0';
}

// Local, not roaming: installed songs run to gigabytes.
static const char *application_data(void) {
    return is_set("LOCALAPPDATA") ? g_getenv("LOCALAPPDATA") : g_get_home_dir();
}

char *platform_user_folder(PlatformUserFolder kind) {
    static const struct {
        const char *variable;
        const char *(*chosen)(void);
        const char *below;
    } FOLDERS[] = {
        [PLATFORM_USER_DATA] = {"XDG_DATA_HOME", g_get_user_data_dir},
        [PLATFORM_USER_CONFIG] = {"XDG_CONFIG_HOME", g_get_user_config_dir},
        [PLATFORM_USER_CACHE] = {"XDG_CACHE_HOME", g_get_user_cache_dir, "cache"},
    };
    if (is_set(FOLDERS[kind].variable)) {
        g_autofree char *chosen = platform_absolute_path(FOLDERS[kind].chosen());
        return g_build_filename(chosen, "beatfall", NULL);
    }
    g_autofree char *program = platform_program_folder();
    return is_portable(program)
               ? g_build_filename(program, "data", FOLDERS[kind].below, NULL)
               : g_build_filename(application_data(), "beatfall", FOLDERS[kind].below, NULL);
}

// Windows empties the temporary folder by itself when the disk is full.
char *platform_lasting_temporary_folder(void) {
    return g_strdup(is_set("TMPDIR") ? g_getenv("TMPDIR") : application_data());
}

// ---- Ctrl-C and a closed console ----

// There is no signal for this here.
void platform_survive_lost_readers(void) {}

// Handlers run on a thread of their own. After any event but a key, the program ends when the
// handler returns, or after five seconds.
static void let_program_finish(DWORD event) {
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
}

// SDL turns SIGTERM into SDL_QUIT.
static BOOL WINAPI pass_on(DWORD event) {
    (void)raise(SIGTERM);
    let_program_finish(event);
    return TRUE;
}

void platform_quit_with_terminal(void) {
    SetConsoleCtrlHandler(pass_on, TRUE);
}

struct PlatformInterruption {
    atomic_bool *has_arrived;
};

// A handler is given no data.
static _Atomic(atomic_bool *) interrupted;

static BOOL WINAPI hold(DWORD event) {
    atomic_bool *has_arrived = interrupted;
    if (has_arrived == NULL)
        return FALSE;
    *has_arrived = true;
    let_program_finish(event);
    return TRUE;
}

PlatformInterruption *platform_hold_interruption(atomic_bool *has_arrived) {
    interrupted = has_arrived;
    SetConsoleCtrlHandler(hold, TRUE);
    return g_memdup2(&(PlatformInterruption){has_arrived}, sizeof(PlatformInterruption));
}

// The handler stays: removing one waits for those that are running.
void platform_release_interruption(PlatformInterruption *interruption) {
    interrupted = NULL;
    bool has_arrived = *interruption->has_arrived;
    g_free(interruption);
    (void)fflush(stdout);
    if (has_arrived)
        ExitProcess(STATUS_CONTROL_C_EXIT);
}

bool platform_show_typing(bool is_shown) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD mode = 0;
    return GetConsoleMode(input, &mode) &&
           SetConsoleMode(input,
                          is_shown ? mode | ENABLE_ECHO_INPUT : mode & ~(DWORD)ENABLE_ECHO_INPUT);
}
