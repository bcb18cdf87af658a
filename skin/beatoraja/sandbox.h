// A Lua 5.2 state for a stranger's program. It has the language's own functions and `string`,
// `table`, `math`, `bit32` and `coroutine`, but no way out: no files, bytecode or native code.
//
// Past its memory or its time the sandbox stops for good, and nothing in Lua can catch that.
// A Lua error unwinds C functions too, so those that run inside hold no memory but the sandbox's.
#pragma once

#include "base/diagnostics.h"

#include <lauxlib.h>
#include <lua.h>
#include <stdint.h>

typedef struct Sandbox Sandbox;

// Problems go to `diagnostics`, each once, and name `path` where no line of a script is running.
Sandbox *sandbox_new(const char *path, size_t memory_limit, Diagnostics *diagnostics);
void sandbox_free(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_free)

typedef struct {
    const char *what; // for the message: "loading", "a frame"
    int limit_ms;
} SandboxTask;

typedef void SandboxJob(lua_State *lua, void *data);

// The only way in. False, with an error in the diagnostics, if the job raised one or overran.
bool sandbox_run(Sandbox *sandbox, SandboxTask task, SandboxJob *job, void *data);

// What the last job took. One long pause, as when the machine sleeps, counts only in part.
int64_t sandbox_spent_us(const Sandbox *sandbox);

// ---- Inside a job ----

// Ends the job if its time is up. C code that may run long calls this as it goes.
void sandbox_check(lua_State *lua);

// Leaves the time since the last check out of the count, for work that is the game's own.
void sandbox_excuse_time(lua_State *lua);

// Ends the job and stops the sandbox, for a limit that the caller keeps.
void sandbox_stop(lua_State *lua, const char *format, ...) G_GNUC_PRINTF(2, 3);

// As lua_pcall(), but an error becomes a warning and leaves nothing on the stack.
bool sandbox_call(lua_State *lua, int arguments, int results);

// Pushes the function that source text makes or, returning false, the message. `place` is where
// the text starts; with no file, errors are put down to whichever script called it.
bool sandbox_compile(lua_State *lua, const char *text, size_t size, Place place);

// Runs Lua source of our own, which gets the `arguments` on top of the stack as `...`.
void sandbox_install(lua_State *lua, const char *source, int arguments, int results);

// A warning about the line that is running or, with a file in `place`, about that.
void sandbox_warn(lua_State *lua, Place place, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Ends the job and stops the sandbox, with an error about `place`.
void sandbox_raise(lua_State *lua, Place place, const char *message);

// Zeroed memory and copies of text that last as long as the sandbox, and count against it.
void *sandbox_keep(lua_State *lua, size_t size);
const char *sandbox_keep_text(lua_State *lua, const char *text);
