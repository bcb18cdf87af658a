// All that is tied to one system, where GLib has no portable call for it. A port is a set of
// files named for its system that defines what is here; CMakeLists.txt picks them.
//
// It lies below base, which builds files.h, file_lock.h, paths.h and job_queue.h on it: prefer
// those. Paths are in GLib's file name encoding. A failure leaves its cause in errno.
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// ---- The process ----

typedef struct PlatformProcess PlatformProcess;

// First thing in main(). Numbers, file names and messages become the same in every locale, and
// a write past a file size limit fails rather than ending the program.
PlatformProcess *platform_start(void);
// Last thing. If the program has failed and its stderr leads nowhere, as after a double click on
// Windows, a message box shows what was written there.
void platform_finish(PlatformProcess *process, bool has_failed);

// Makes gettext obey $LANGUAGE.
void platform_allow_translation(void);

// The folder that holds the running program.
char *platform_program_folder(void);

typedef enum { PLATFORM_USER_DATA, PLATFORM_USER_CONFIG, PLATFORM_USER_CACHE } PlatformUserFolder;

// The game's own folder for that kind of file. The XDG_ variables choose it on every system.
char *platform_user_folder(PlatformUserFolder kind);

// The folder for temporary files that outlast a restart.
char *platform_lasting_temporary_folder(void);

// Makes the calling thread give way to drawing and sound, for good.
void platform_lower_thread_priority(void);

// Writing to a reader that has gone, such as a server or the display, fails and ends nothing.
void platform_survive_lost_readers(void);

// Closing the terminal that the game was started from arrives as SDL_QUIT, so that no score is
// lost, unless the game was started to outlive it.
void platform_quit_with_terminal(void);

// Whether standard input is a terminal. If so, it shows what is typed only while `is_shown`.
bool platform_show_typing(bool is_shown);

// Lets a command clean up before Ctrl-C, a request to end or a closed terminal ends the program.
typedef struct PlatformInterruption PlatformInterruption;

// Holds those back, and sets `*has_arrived` when one comes. Call it while the program has no other
// thread.
PlatformInterruption *platform_hold_interruption(atomic_bool *has_arrived);
// If one has arrived, it ends the program now, as it would have then.
void platform_release_interruption(PlatformInterruption *interruption);

// ---- Threads ----

// For what a thread that must be on time shares with others. Unlike GMutex, it lends the waiter's
// priority to the holder, and ThreadSanitizer can see it. It is not recursive.
typedef struct PlatformMutex PlatformMutex;
PlatformMutex *platform_mutex_new(void);
void platform_mutex_free(PlatformMutex *mutex);
void platform_mutex_lock(PlatformMutex *mutex);
void platform_mutex_unlock(PlatformMutex *mutex);

// The system's number for the calling thread. The audio thread may ask.
int64_t platform_thread_id(void);

// Puts a thread of ours above all ordinary ones, as far as the system allows. It may wait for a
// service to answer, so call it from a thread that can.
void platform_raise_thread_priority(int64_t thread_id);

// As g_usleep(), which on Windows rounds up to whole milliseconds.
void platform_sleep_us(int64_t duration_us);

// ---- Memory: hints that change speed and footprint, never a result ----

// For a command that reads charts by the hundred: keeps the memory of each for the next, where
// the system would take it back and clear it again.
void platform_keep_freed_memory(void);

// Hands free pages back. Without this, each song leaves a little more of them between live blocks.
void platform_return_freed_memory(void);

// Asks for large pages behind this memory, before it is first written.
void platform_prefer_large_pages(void *memory, size_t bytes);

// Gives the whole pages of this memory back to the system. Their content is lost.
void platform_release_pages(void *memory, size_t bytes);

// ---- Files ----

typedef enum {
    PLATFORM_FILE_UNKNOWN, // only from platform_folder_next()
    PLATFORM_FILE_REGULAR,
    PLATFORM_FILE_FOLDER,
    PLATFORM_FILE_LINK,
    PLATFORM_FILE_SPECIAL, // a pipe or a device
} PlatformFileKind;

typedef struct {
    PlatformFileKind kind;
    int64_t size;
    int64_t modified_ns;
    uint64_t disk, number; // together they tell one file from every other
    uint64_t name_count;   // hard links
} PlatformFileInfo;

// Of what `path` leads to.
bool platform_file_info(const char *path, PlatformFileInfo *info);
// The same, but a link is described itself.
bool platform_link_info(const char *path, PlatformFileInfo *info);

// From the root, with no "." or ".." and with the system's own separator.
char *platform_absolute_path(const char *path);
// The same, with every link followed. What it names need not exist.
char *platform_real_path(const char *path);

// Whether a file usually also opens by spellings other than its own.
bool platform_ignores_case(void);

// Whether a file manager would leave it out.
bool platform_is_hidden(const char *path);

// Whether a folder among the temporary files is this user's, and not another's or a link.
bool platform_is_own_folder(const char *path);

// Where a person would start looking for another disk: roots, and folders that hold them.
GStrv platform_drives(void);

// The paths that an argument stands for, in order. Windows' shells leave a * or a ? in the last
// name to the program. One that matches nothing stands for itself.
GStrv platform_expand_wildcards(const char *argument);

// The errno value for a number that the system itself gave, such as to SQLite.
int platform_cause_of(int system_error);

// Whether an errno value means that there is no room for a file, for whatever reason.
bool platform_is_out_of_room(int cause);

// Each FILE here is binary and unbuffered, and no other program inherits it.

// Never waits, even for a pipe.
FILE *platform_open_to_read(const char *path);

// Whether `path` is a device, a pipe or the program's own output, which cannot be replaced.
bool platform_is_stream(const char *path);
FILE *platform_open_stream(const char *path);

// A new file that is to replace `target`, with its owner and permissions; a read-only one is
// refused. It takes the name `spare`, beside the target, now or when it is committed.
FILE *platform_open_draft(const char *target, const char *spare);
// The same for a secret: from its first moment, no other user can read it.
FILE *platform_open_private_draft(const char *spare);
// Puts it in the target's place, and both on the disk. It stays open.
bool platform_commit_draft(FILE *draft, const char *target, const char *spare);

// The C library's number for `file`, for a library that does its own writing.
int platform_file_descriptor(FILE *file);

// Replaces the contents in place, so that every hard link sees them. A full disk leaves the old
// contents whole.
bool platform_overwrite_file(const char *path, const void *bytes, size_t size);

// Replaces a file at `to`. It waits a little for a program that has either open, where that is in
// the way, and then fails with EBUSY.
bool platform_rename(const char *from, const char *to);

// Both fail with EEXIST if `to` is taken, and otherwise leave nothing there when they fail.
bool platform_hard_link(const char *from, const char *to);
bool platform_copy_file(const char *from, const char *to);

// ---- Locks between processes ----

// A process that dies lets go. On a disk without locks, taking one always succeeds.
typedef struct PlatformLock PlatformLock;

// It may make a file at `path`, for as long as it is held. Fails with EBUSY if another has it.
PlatformLock *platform_try_lock_file(const char *path);
// Marks a folder as in use. Fails with EBUSY if another has it and `waits` is false.
PlatformLock *platform_lock_folder(const char *path, bool waits);
void platform_unlock(PlatformLock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlatformLock, platform_unlock)

// ---- Listing a folder ----

// Unlike GDir, it passes on what the listing itself says of each entry. A library holds hundreds
// of sounds for each chart, and asking about every one would take most of a scan's time.
typedef struct PlatformFolder PlatformFolder;

PlatformFolder *platform_folder_open(const char *path);
void platform_folder_close(PlatformFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlatformFolder, platform_folder_close)

// The next name but "." and "..", valid until the next call. NULL at the end, with errno 0.
const char *platform_folder_next(PlatformFolder *folder, PlatformFileKind *kind);

// platform_file_info() for a name in the folder, or with "." for the folder itself.
bool platform_folder_info(PlatformFolder *folder, const char *name, PlatformFileInfo *info);

// ---- Sound ----

// Sound and MIDI libraries print dozens of lines about devices that they could not use, and offer
// no switch. Between these two calls, what this thread prints on stderr goes nowhere.
typedef struct PlatformQuiet PlatformQuiet;
PlatformQuiet *platform_quiet_begin(void);
void platform_quiet_end(PlatformQuiet *quiet);

// Before each Pa_Initialize(), on its thread: guards against the ways in which PortAudio would
// abort, spin or chatter. False if it must not be called.
bool platform_prepare_sound(void);

// Before Pa_OpenStream() through that PaHostApiTypeId. Returns its hostApiSpecificStreamInfo, if
// any, to be freed.
void *platform_sound_stream_options(int host_api, bool is_exclusive, int buffer_count);

// platform_raise_thread_priority() for the audio thread, and for any that carry its sound on. Call
// it on the thread that opened the stream.
void platform_raise_sound_priority(int64_t thread_id);

// The name and rate of the sound server's default sink, or NULL where no server answers.
char *platform_sound_server_sink(int *rate_hz);

// Identifies the default device, on a system that leaves a stream behind when that changes.
// Otherwise NULL.
char *platform_default_sound_device(void);

// ---- The window system ----

struct SDL_Window;
union SDL_Event;

// Whether SDL can try that video driver without a library's complaint on stderr.
bool platform_can_try_video_driver(const char *driver);

// In a way that tools which find a window by its name can read.
void platform_set_window_title(struct SDL_Window *window, const char *title);

// The display can go away at any moment: its server crashes, the session ends, or the window is
// killed. Left alone, the library that talks to it would end the program on the spot.
typedef struct {
    // Called from the middle of some call to SDL, so it must make none. It must not return.
    void (*on_loss)(void *data);
    void *data;
} PlatformDisplayLoss;

// Borrows `loss` until SDL is shut down. A loss that can be lived through arrives as SDL_QUIT.
void platform_watch_display(struct SDL_Window *window, PlatformDisplayLoss *loss);

typedef enum {
    PLATFORM_AWAY,    // the window is not in front
    PLATFORM_IN_MENU, // Shift is a turntable, so it brings up no Sticky Keys prompt
    PLATFORM_PLAYING, // nor does the Windows key open its menu, or the screen sleep
} PlatformAttention;

// Keeps the desktop from interrupting the player. Setting what is set already costs nothing.
typedef struct PlatformDesktopGuard PlatformDesktopGuard;
PlatformDesktopGuard *platform_desktop_guard_new(void);
void platform_desktop_guard_set(PlatformDesktopGuard *guard, PlatformAttention attention);
void platform_desktop_guard_free(PlatformDesktopGuard *guard);

// ---- The keyboard ----

// SDL gives keys only to the thread that draws, which after a slow frame or a wait for vsync is
// many milliseconds late. This reads the window's keys on a thread of its own, as well.
typedef struct PlatformKeyboard PlatformKeyboard;

typedef struct {
    // On that thread, with an SDL scancode. Presses come only while the window has the focus. A
    // held key may repeat, a rare one never come, and a release be lost with the focus.
    void (*take)(void *data, int scancode, bool down, int64_t system_us);
    void *data;
} PlatformKeySink;

// NULL where the window system does not allow it.
PlatformKeyboard *platform_keyboard_start(struct SDL_Window *window, PlatformKeySink sink);
// Every key that SDL has pumped by now has been through the sink when it returns.
void platform_keyboard_stop(PlatformKeyboard *keyboard);

// SDL stamps its own keys as they are pumped. The window system may know better, and this asks SDL
// to pass on its events.
void platform_enable_key_times(void);

// If `event` is one of those, about a key, gives its system time. SDL's event for the same key
// comes next. False also if the time cannot be on this machine's clock.
bool platform_key_time(const union SDL_Event *event, int64_t now_us, int64_t *system_us);
