#include "skin/beatoraja/sandbox.h"

#include "base/limits.h"
#include "base/rng.h"
#include "base/text.h"
#include "skin/beatoraja/patterns.h"

#include <lualib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    // Instructions between looks at the clock. One instruction on a huge string or table can take
    // milliseconds, so once there is such a thing the looks come closer.
    USUAL_HOOK_COUNT = 200,
    CLOSE_HOOK_COUNT = 4,
    HUGE_STRING_BYTES = 256 * 1024,
    HUGE_BLOCK_BYTES = 2 * 1024 * 1024,

    PAUSE_SHARE = 4, // no gap between two looks counts as more than this part of the limit
    SOURCE_PIECE_BYTES = 1024,
    KEPT_BLOCK_BYTES = 64 * 1024,
    MOST_PROBLEMS = 200,
    MOST_CHUNKS = 100000,
    MESSAGE_SIZE = 400,
};

typedef struct {
    Place place;
    char message[MESSAGE_SIZE];
} Fault;

struct Sandbox {
    lua_State *main, *running;
    const char *path;
    Diagnostics *diagnostics;
    GHashTable *reported;
    GStringChunk *paths;
    GArray *chunks; // Place: where the chunk named "=#N" starts

    size_t bytes, memory_limit;
    int hook_count;
    SandboxTask task;
    int64_t spent_us, looked_us;
    bool is_stopped;
    Fault fault; // the latest error; once stopped, the reason

    char *unused;
    size_t unused_size;
    Rng rng;
};

static Sandbox *sandbox_of(lua_State *lua) {
    void *sandbox = NULL;
    lua_getallocf(lua, &sandbox);
    return sandbox;
}

// ---- Messages ----

// Reads "#N" and gives what follows it, or NULL.
static const char *read_chunk(const Sandbox *sandbox, const char *text, Place *place) {
    char *end = NULL;
    guint64 number = *text == '#' ? g_ascii_strtoull(text + 1, &end, 10) : G_MAXUINT64;
    if (number >= sandbox->chunks->len || end == text + 1)
        return NULL;
    *place = g_array_index(sandbox->chunks, Place, number);
    return end;
}

static Place running_place(const Sandbox *sandbox, lua_State *lua) {
    lua_Debug frame;
    Place place = {0};
    for (int level = 0; lua && level < LIMIT_NESTING && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.currentline > 0 && read_chunk(sandbox, frame.source + 1, &place))
            return (Place){.file = place.file, .line = place.line + frame.currentline - 1};
    }
    // A coroutine may be nothing but a library function.
    return lua != sandbox->main ? running_place(sandbox, sandbox->main)
                                : (Place){.file = sandbox->path};
}

// From the error on top of the stack, which mostly starts "#N:LINE: ".
static void note_fault(Sandbox *sandbox, lua_State *lua) {
    if (sandbox->is_stopped)
        return;
    const char *message =
        lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "an error with no message";
    Place place = {0};
    const char *rest = read_chunk(sandbox, message, &place);
    char *end = NULL;
    guint64 line = rest && *rest == ':' ? g_ascii_strtoull(rest + 1, &end, 10) : 0;
    if (line > 0 && line <= LIMIT_LUA_BLOCK_BYTES && g_str_has_prefix(end, ": ")) {
        place.line += (int)line - 1;
        message = end + 2;
    } else {
        place = running_place(sandbox, lua);
    }
    sandbox->fault.place = place;
    g_snprintf(sandbox->fault.message, MESSAGE_SIZE, "%.*s", MESSAGE_SIZE - 1, message);
}

static int handle_error(lua_State *lua) {
    note_fault(sandbox_of(lua), lua);
    return 1;
}

static void report(Sandbox *sandbox, Severity severity, const Fault *fault, const char *note) {
    char key[2 * MESSAGE_SIZE];
    g_snprintf(key, sizeof key, "%p:%d:%s", (const void *)fault->place.file, fault->place.line,
               fault->message);
    if (severity == SEVERITY_WARNING && (g_hash_table_size(sandbox->reported) >= MOST_PROBLEMS ||
                                         g_hash_table_contains(sandbox->reported, key)))
        return;
    g_hash_table_add(sandbox->reported, g_strdup(key));
    g_autofree char *message = g_utf8_make_valid(fault->message, -1);
    (severity == SEVERITY_ERROR ? diagnostics_error : diagnostics_warn)(
        sandbox->diagnostics, fault->place, "%s%s", message, note);
}

static Place kept_place(Sandbox *sandbox, Place place) {
    return (Place){.file = g_string_chunk_insert_const(sandbox->paths, place.file),
                   .line = place.line};
}

void sandbox_warn(lua_State *lua, Place place, const char *format, ...) {
    Sandbox *sandbox = sandbox_of(lua);
    Fault fault = {.place = place.file ? kept_place(sandbox, place) : running_place(sandbox, lua)};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(fault.message, MESSAGE_SIZE, format, arguments);
    va_end(arguments);
    report(sandbox, SEVERITY_WARNING, &fault, "");
}

static guint add_chunk(lua_State *lua, Place place) {
    Sandbox *sandbox = sandbox_of(lua);
    place = kept_place(sandbox, place);
    place.line = MAX(place.line, 1);
    // A script may be run again in every frame.
    for (guint i = sandbox->chunks->len, looks = 0; i-- > 0 && looks++ < LIMIT_INCLUDES;) {
        const Place *known = &g_array_index(sandbox->chunks, Place, i);
        if (known->file == place.file && known->line == place.line)
            return i;
    }
    if (sandbox->chunks->len >= MOST_CHUNKS)
        sandbox_stop(lua, "there are too many scripts (the limit is %d)", MOST_CHUNKS);
    g_array_append_val(sandbox->chunks, place);
    return sandbox->chunks->len - 1;
}

void sandbox_raise(lua_State *lua, Place place, const char *message) {
    Sandbox *sandbox = sandbox_of(lua);
    if (!sandbox->is_stopped) {
        sandbox->is_stopped = true;
        sandbox->fault.place = kept_place(sandbox, place);
        g_strlcpy(sandbox->fault.message, message, MESSAGE_SIZE);
    }
    lua_error(lua);
}

// ---- Limits ----

G_GNUC_PRINTF(2, 3)
static void stop(Sandbox *sandbox, const char *format, ...) {
    if (sandbox->is_stopped)
        return;
    sandbox->is_stopped = true;
    sandbox->fault.place = running_place(sandbox, sandbox->running);
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(sandbox->fault.message, MESSAGE_SIZE, format, arguments);
    va_end(arguments);
}

static void look_at_clock(Sandbox *sandbox) {
    int64_t now_us = g_get_monotonic_time(), limit_us = (int64_t)sandbox->task.limit_ms * 1000;
    sandbox->spent_us += MIN(now_us - sandbox->looked_us, limit_us / PAUSE_SHARE);
    sandbox->looked_us = now_us;
    if (sandbox->spent_us >= limit_us)
        stop(sandbox, "%s takes too long (the limit is %d ms)", sandbox->task.what,
             sandbox->task.limit_ms);
}

static void unwind_if_stopped(lua_State *lua) {
    if (!sandbox_of(lua)->is_stopped)
        return;
    lua_settop(lua, 0);
    lua_pushnil(lua);
    lua_error(lua);
}

void sandbox_check(lua_State *lua) {
    look_at_clock(sandbox_of(lua));
    unwind_if_stopped(lua);
}

void sandbox_excuse_time(lua_State *lua) {
    sandbox_of(lua)->looked_us = g_get_monotonic_time();
}

void sandbox_stop(lua_State *lua, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    stop(sandbox_of(lua), "%s", message);
    unwind_if_stopped(lua);
}

static void on_instructions(lua_State *lua, lua_Debug *frame) {
    sandbox_check(lua);
}

static void watch(Sandbox *sandbox, lua_State *lua) {
    sandbox->running = lua;
    if (lua_gethookcount(lua) != sandbox->hook_count)
        lua_sethook(lua, on_instructions, LUA_MASKCOUNT, sandbox->hook_count);
}

// For a new block Lua passes its type as `old_size`.
static void *allocate(void *data, void *block, size_t old_size, size_t size) {
    Sandbox *sandbox = data;
    size_t held = block ? old_size : 0;
    if (size == 0) {
        sandbox->bytes -= held;
        free(block);
        return NULL;
    }
    if (size > held && size > LIMIT_LUA_BLOCK_BYTES)
        stop(sandbox, "a string or a table is too large (the limit is %zu MB)",
             LIMIT_LUA_BLOCK_BYTES >> 20);
    else if (size > held && sandbox->bytes - held + size > sandbox->memory_limit)
        stop(sandbox, "the skin takes too much memory (the limit is %zu MB)",
             sandbox->memory_limit >> 20);
    void *moved = size > held && sandbox->is_stopped ? NULL : realloc(block, size);
    if (!moved) {
        stop(sandbox, "the computer is out of memory");
        return NULL;
    }
    sandbox->bytes = sandbox->bytes - held + size;
    bool is_string = !block && old_size == LUA_TSTRING;
    if (size > (is_string ? HUGE_STRING_BYTES : HUGE_BLOCK_BYTES)) {
        sandbox->hook_count = CLOSE_HOOK_COUNT;
        watch(sandbox, sandbox->running);
    }
    return moved;
}

void *sandbox_keep(lua_State *lua, size_t size) {
    Sandbox *sandbox = sandbox_of(lua);
    size = (size / sizeof(double) + 1) * sizeof(double);
    if (size > sandbox->unused_size) {
        sandbox_check(lua);
        size_t block_size = MAX(size, KEPT_BLOCK_BYTES);
        char *block = memset(lua_newuserdata(lua, block_size), 0, block_size);
        luaL_ref(lua, LUA_REGISTRYINDEX);
        sandbox->unused = block;
        sandbox->unused_size = block_size;
    }
    sandbox->unused += size;
    sandbox->unused_size -= size;
    return sandbox->unused - size;
}

const char *sandbox_keep_text(lua_State *lua, const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(sandbox_keep(lua, size), text, size);
}

// ---- Calls ----

bool sandbox_call(lua_State *lua, int arguments, int results) {
    int handler = lua_gettop(lua) - arguments;
    lua_pushcfunction(lua, handle_error);
    lua_insert(lua, handler);
    if (lua_pcall(lua, arguments, results, handler) == LUA_OK) {
        lua_remove(lua, handler);
        return true;
    }
    sandbox_check(lua);
    lua_settop(lua, handler - 1);
    report(sandbox_of(lua), SEVERITY_WARNING, &sandbox_of(lua)->fault, "");
    return false;
}

// The stack holds xpcall()'s handler or nil, our own handler, and then the results or the error.
static int finish_protected_call(lua_State *lua, bool succeeded) {
    if (!succeeded) {
        sandbox_check(lua);
        report(sandbox_of(lua), SEVERITY_WARNING, &sandbox_of(lua)->fault, " (caught by pcall)");
    }
    // Not as the error is raised, which may be inside the hook, where no hook would stop it.
    if (!succeeded && !lua_isnil(lua, 1)) {
        lua_pushvalue(lua, 1);
        lua_insert(lua, -2);
        lua_pcall(lua, 1, 1, 0);
        sandbox_check(lua);
    }
    luaL_checkstack(lua, 1, NULL);
    lua_pushboolean(lua, succeeded);
    lua_replace(lua, 2);
    return lua_gettop(lua) - 1;
}

static int resume_protected_call(lua_State *lua) {
    return finish_protected_call(lua, lua_getctx(lua, NULL) == LUA_YIELD);
}

static int protected_call(lua_State *lua) {
    lua_pushcfunction(lua, handle_error);
    lua_insert(lua, 2);
    int status = lua_pcallk(lua, lua_gettop(lua) - 3, LUA_MULTRET, 2, 0, resume_protected_call);
    return finish_protected_call(lua, status == LUA_OK);
}

static int base_pcall(lua_State *lua) {
    luaL_checkany(lua, 1);
    lua_pushnil(lua);
    lua_insert(lua, 1);
    return protected_call(lua);
}

static int base_xpcall(lua_State *lua) {
    luaL_checkany(lua, 2);
    lua_pushvalue(lua, 2);
    lua_insert(lua, 1);
    lua_remove(lua, 3);
    return protected_call(lua);
}

// Each coroutine counts its own instructions, so a tree of short ones would never reach the hook.
static int coroutine_resume(lua_State *lua) {
    Sandbox *sandbox = sandbox_of(lua);
    luaL_checktype(lua, 1, LUA_TTHREAD);
    lua_State *thread = lua_tothread(lua, 1);
    int arguments = lua_gettop(lua) - 1;
    sandbox_check(lua);
    lua_Debug frame;
    bool is_new =
        lua_status(thread) == LUA_OK && lua_gettop(thread) > 0 && !lua_getstack(thread, 0, &frame);
    if ((!is_new && lua_status(thread) != LUA_YIELD) || !lua_checkstack(thread, arguments)) {
        unwind_if_stopped(lua);
        lua_pushboolean(lua, false);
        lua_pushliteral(lua, "cannot resume dead coroutine");
        return 2;
    }
    lua_xmove(lua, thread, arguments);
    watch(sandbox, thread);
    int status = lua_resume(thread, lua, arguments);
    watch(sandbox, lua);
    sandbox_check(lua);
    bool succeeded = status == LUA_OK || status == LUA_YIELD;
    if (!succeeded) {
        note_fault(sandbox, thread);
        report(sandbox, SEVERITY_WARNING, &sandbox->fault, " (in a coroutine)");
    }
    int results = succeeded ? lua_gettop(thread) : 1;
    luaL_checkstack(lua, results + 1, "too many results");
    lua_pushboolean(lua, succeeded);
    lua_xmove(thread, lua, results);
    return results + 1;
}

// ---- Source text ----

typedef struct {
    const char *text;
    size_t size;
} SourceText;

// In pieces, because some sources take the compiler a time that grows with their square.
static const char *read_piece(lua_State *lua, void *data, size_t *size) {
    SourceText *source = data;
    look_at_clock(sandbox_of(lua));
    *size = sandbox_of(lua)->is_stopped ? 0 : MIN(source->size, SOURCE_PIECE_BYTES);
    source->text += *size;
    source->size -= *size;
    return source->text - *size;
}

// If a long bracket such as "[==[" opens at `at`, gives the end of the one that closes it.
static const char *skip_long_bracket(const char *at, const char *end) {
    const char *inside = at + 1;
    while (inside < end && *inside == '=')
        inside++;
    if (*at != '[' || inside >= end || *inside != '[')
        return NULL;
    ptrdiff_t level = inside - at - 1, equals = -1;
    for (; inside < end; inside++) {
        if (*inside == ']' && equals == level)
            return inside + 1;
        equals = *inside == ']' ? 0 : *inside == '=' && equals >= 0 ? equals + 1 : -1;
    }
    return end;
}

// The end of the comment or the long string that starts at `at`, or else of that one character.
static const char *skip_unquoted(const char *at, const char *end) {
    bool is_comment = end - at > 2 && at[0] == '-' && at[1] == '-';
    const char *after = skip_long_bracket(at + (is_comment ? 2 : 0), end);
    if (after || !is_comment)
        return after ? after : at + 1;
    while (at < end && *at != '\n' && *at != '\r')
        at++;
    return at;
}

// beatoraja's Lua reads an unknown escape such as "\%" as the character itself, where ours
// refuses it. Copies the source without those backslashes, and gives the new size.
static size_t drop_unknown_escapes(const char *at, const char *end, char *copy) {
    size_t size = 0;
    for (char quote = 0; at < end;) {
        const char *next = quote ? at + 1 : skip_unquoted(at, end);
        if (quote && *at == '\\' && next < end)
            at += !strchr("abfnrtvxz\\\"'\r\n0123456789", *next++);
        else if (*at == quote || (!quote && (*at == '"' || *at == '\'')))
            quote = (char)(quote ? 0 : *at);
        memcpy(copy + size, at, (size_t)(next - at));
        size += (size_t)(next - at);
        at = next;
    }
    return size;
}

bool sandbox_compile(lua_State *lua, const char *text, size_t size, Place place) {
    static const char BOM[] = "\xEF\xBB\xBF";
    size_t skipped = size >= strlen(BOM) && memcmp(text, BOM, strlen(BOM)) == 0 ? strlen(BOM) : 0;
    char name[32] = "=(load)";
    if (place.file)
        g_snprintf(name, sizeof name, "=#%u", add_chunk(lua, place));
    SourceText source = {text + skipped, size - skipped};
    int status = lua_load(lua, read_piece, &source, name, "t");
    unwind_if_stopped(lua);
    if (status == LUA_ERRSYNTAX && strstr(lua_tostring(lua, -1), "invalid escape sequence")) {
        lua_pop(lua, 1);
        char *copy = lua_newuserdata(lua, size);
        source = (SourceText){copy, drop_unknown_escapes(text + skipped, text + size, copy)};
        status = lua_load(lua, read_piece, &source, name, "t");
        unwind_if_stopped(lua);
        lua_remove(lua, -2);
    }
    if (status == LUA_ERRSYNTAX && text_is_utf16(text, size)) {
        lua_pop(lua, 1);
        lua_pushfstring(lua, "%s:1: the file is UTF-16; save it as UTF-8", name + 1);
    }
    return status == LUA_OK;
}

void sandbox_install(lua_State *lua, const char *source, int arguments, int results) {
    if (!sandbox_compile(lua, source, strlen(source), (Place){0}))
        lua_error(lua);
    lua_insert(lua, -1 - arguments);
    lua_call(lua, arguments, results);
}

static int base_load(lua_State *lua) {
    bool has_environment = !lua_isnone(lua, 4);
    lua_settop(lua, 4);
    if (lua_isfunction(lua, 1)) {
        luaL_Buffer buffer;
        luaL_buffinit(lua, &buffer);
        for (bool goes_on = true; goes_on;) {
            sandbox_check(lua);
            lua_pushvalue(lua, 1);
            lua_call(lua, 0, 1);
            goes_on = lua_type(lua, -1) == LUA_TSTRING && lua_rawlen(lua, -1) > 0;
            if (goes_on)
                luaL_addvalue(&buffer);
            else
                lua_pop(lua, 1);
        }
        luaL_pushresult(&buffer);
        lua_replace(lua, 1);
    }
    size_t size = 0;
    const char *text = luaL_checklstring(lua, 1, &size);
    if (!sandbox_compile(lua, text, size, (Place){0})) {
        lua_pushnil(lua);
        lua_insert(lua, -2);
        return 2;
    }
    if (has_environment) {
        lua_pushvalue(lua, 4);
        lua_setupvalue(lua, -2, 1);
    }
    return 1;
}

// ---- Functions that Lua's own versions would leave unbounded, or stricter than beatoraja's ----

static int base_collectgarbage(lua_State *lua) {
    bool counts = strcmp(luaL_optstring(lua, 1, ""), "count") == 0;
    lua_pushnumber(lua, counts ? (double)sandbox_of(lua)->bytes / 1024 : 0);
    return 1;
}

static int do_nothing(lua_State *lua) {
    return 0;
}

static int string_rep(lua_State *lua) {
    size_t size = 0, gap_size = 0;
    const char *text = luaL_checklstring(lua, 1, &size);
    double times = floor(luaL_checknumber(lua, 2));
    const char *gap = luaL_optlstring(lua, 3, "", &gap_size);
    double whole = times >= 1 && size + gap_size > 0 ? times * (double)(size + gap_size) : 0;
    size_t total = (size_t)fmin(whole, (double)LIMIT_LUA_BLOCK_BYTES + 1);
    char *bytes = lua_newuserdata(lua, total);
    if (total > 0)
        memcpy((char *)memcpy(bytes, text, size) + size, gap, gap_size);
    for (size_t done = size + gap_size; done < total; done *= 2)
        memcpy(bytes + done, bytes, MIN(done, total - done));
    lua_pushlstring(lua, bytes, total > 0 ? total - gap_size : 0);
    return 1;
}

// A table with a few chosen keys, or a __len, can claim any length.
static int list_length(lua_State *lua) {
    const int longest = LIMIT_LUA_BLOCK_BYTES / (2 * sizeof(double));
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_len(lua, 1);
    double length = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    if (!(length <= longest))
        luaL_error(lua, "the list is too long");
    if (length > SOURCE_PIECE_BYTES)
        sandbox_check(lua);
    return (int)fmax(length, 0);
}

static int position_argument(lua_State *lua, int index) {
    return (int)fmax(fmin(luaL_checknumber(lua, index), G_MAXINT), 0);
}

static void copy_item(lua_State *lua, int from, int to) {
    lua_rawgeti(lua, 1, from);
    lua_rawseti(lua, 1, to);
}

static int table_insert(lua_State *lua) {
    int end = list_length(lua) + 1;
    luaL_checkany(lua, 2);
    int position = lua_gettop(lua) > 2 ? position_argument(lua, 2) : 0;
    lua_settop(lua, MIN(lua_gettop(lua), 3));
    for (position = position > 0 ? position : end; end > position; end--)
        copy_item(lua, end - 1, end);
    lua_rawseti(lua, 1, position);
    return 0;
}

static int table_remove(lua_State *lua) {
    int length = list_length(lua);
    int position = lua_isnoneornil(lua, 2) ? 0 : position_argument(lua, 2);
    if (length == 0 || position > length)
        return 0;
    position = position > 0 ? position : length;
    lua_rawgeti(lua, 1, position);
    for (; position < length; position++)
        copy_item(lua, position + 1, position);
    lua_pushnil(lua);
    lua_rawseti(lua, 1, length);
    return 1;
}

static bool sorts_before(lua_State *lua, int left, int right) {
    sandbox_check(lua);
    lua_pushvalue(lua, 2);
    lua_rawgeti(lua, 1, left);
    lua_rawgeti(lua, 1, right);
    if (!lua_isnil(lua, 2))
        lua_call(lua, 2, 1);
    bool is_before =
        lua_isnil(lua, 2) ? lua_compare(lua, -2, -1, LUA_OPLT) : lua_toboolean(lua, -1);
    lua_settop(lua, 2);
    return is_before;
}

static void swap_items(lua_State *lua, int one, int other) {
    lua_rawgeti(lua, 1, one);
    copy_item(lua, other, one);
    lua_rawseti(lua, 1, other);
}

static void sift_down(lua_State *lua, int parent, int last) {
    for (int child = 2 * parent; child <= last; parent = child, child *= 2) {
        child += child < last && sorts_before(lua, child, child + 1);
        if (!sorts_before(lua, parent, child))
            return;
        swap_items(lua, parent, child);
    }
}

// A heap sort, which no order of items makes slow and no comparison makes fail.
static int table_sort(lua_State *lua) {
    int length = list_length(lua);
    lua_settop(lua, 2);
    for (int parent = length / 2; parent >= 1; parent--)
        sift_down(lua, parent, length);
    for (int last = length; last > 1; last--) {
        swap_items(lua, 1, last);
        sift_down(lua, 1, last - 1);
    }
    return 0;
}

static int math_random(lua_State *lua) {
    double unit = rng_unit(&sandbox_of(lua)->rng);
    int count = lua_gettop(lua);
    double low = count > 1 ? trunc(luaL_checknumber(lua, 1)) : 1;
    double high = count > 0 ? trunc(luaL_checknumber(lua, count > 1 ? 2 : 1)) : 1;
    luaL_argcheck(lua, low <= high, count, "interval is empty");
    lua_pushnumber(lua, count > 0 ? low + floor(unit * (high - low + 1)) : unit);
    return 1;
}

static int math_randomseed(lua_State *lua) {
    double seed = luaL_checknumber(lua, 1);
    memcpy(&sandbox_of(lua)->rng.state, &seed, sizeof seed);
    return 0;
}

// Finalisers run with the hook off, and chains of weak tables hold up the collector, so neither
// may exist. Lua finds both by the address of one interned name. With its letters changed, no
// string that a script makes is that one.
static void disable_metamethod(lua_State *lua, const char *name) {
    char *interned = (char *)lua_pushstring(lua, name);
    interned[0] = '!';
    lua_pop(lua, 1);
}

static void set_functions(lua_State *lua, const char *library, const luaL_Reg *functions) {
    lua_getglobal(lua, library);
    luaL_setfuncs(lua, functions, 0);
    lua_pop(lua, 1);
}

// clang-format off
static const char PRUNING[] =
    "dofile, loadfile, module, string.dump = nil\n"
    "loadstring, unpack, debug = load, table.unpack, {}\n"
    "function debug.traceback(message) return message or '' end\n"
    "os = {clock = os.clock, date = os.date, difftime = os.difftime, time = os.time,\n"
    "      getenv = function() end}\n"
    "local create, resume, error = coroutine.create, coroutine.resume, error\n"
    "local function results(succeeded, ...)\n"
    "  if succeeded then return ... end\n"
    "  error(..., 0)\n"
    "end\n"
    "function coroutine.wrap(body)\n"
    "  local thread = create(body)\n"
    "  return function(...) return results(resume(thread, ...)) end\n"
    "end\n";
// clang-format on

static void open_libraries(lua_State *lua, void *data) {
    static const luaL_Reg LIBRARIES[] = {
        {"_G", luaopen_base},       {"coroutine", luaopen_coroutine}, {"table", luaopen_table},
        {"string", luaopen_string}, {"bit32", luaopen_bit32},         {"math", luaopen_math},
        {"os", luaopen_os},
    };
    disable_metamethod(lua, "__gc");
    disable_metamethod(lua, "__mode");
    for (size_t i = 0; i < G_N_ELEMENTS(LIBRARIES); i++) {
        luaL_requiref(lua, LIBRARIES[i].name, LIBRARIES[i].func, true);
        lua_pop(lua, 1);
    }
    set_functions(lua, "_G",
                  (const luaL_Reg[]){{"pcall", base_pcall},
                                     {"xpcall", base_xpcall},
                                     {"load", base_load},
                                     {"collectgarbage", base_collectgarbage},
                                     {"print", do_nothing},
                                     {0}});
    set_functions(lua, "coroutine", (const luaL_Reg[]){{"resume", coroutine_resume}, {0}});
    set_functions(lua, "string", (const luaL_Reg[]){{"rep", string_rep}, {0}});
    set_functions(lua, "string", PATTERN_FUNCTIONS);
    set_functions(
        lua, "table",
        (const luaL_Reg[]){
            {"insert", table_insert}, {"remove", table_remove}, {"sort", table_sort}, {0}});
    set_functions(
        lua, "math",
        (const luaL_Reg[]){{"random", math_random}, {"randomseed", math_randomseed}, {0}});
    sandbox_install(lua, PRUNING, 0, 0);
}

// ---- The sandbox ----

typedef struct {
    SandboxJob *job;
    void *data;
} Errand;

static int run_errand(lua_State *lua) {
    const Errand *errand = lua_touserdata(lua, 1);
    lua_pop(lua, 1);
    luaL_checkstack(lua, 4 * LUA_MINSTACK, NULL);
    errand->job(lua, errand->data);
    return 0;
}

bool sandbox_run(Sandbox *sandbox, SandboxTask task, SandboxJob *job, void *data) {
    if (sandbox->is_stopped)
        return false;
    lua_State *lua = sandbox->main;
    sandbox->task = task;
    sandbox->spent_us = 0;
    sandbox->looked_us = g_get_monotonic_time();
    watch(sandbox, lua);
    lua_pushcfunction(lua, handle_error);
    lua_pushcfunction(lua, run_errand);
    lua_pushlightuserdata(lua, &(Errand){job, data});
    bool succeeded = lua_pcall(lua, 1, 0, 1) == LUA_OK;
    lua_settop(lua, 0);
    look_at_clock(sandbox);
    if (succeeded && !sandbox->is_stopped)
        return true;
    report(sandbox, SEVERITY_ERROR, &sandbox->fault, "");
    return false;
}

int64_t sandbox_spent_us(const Sandbox *sandbox) {
    return sandbox->spent_us;
}

Sandbox *sandbox_new(const char *path, size_t memory_limit, Diagnostics *diagnostics) {
    Sandbox *sandbox = g_new0(Sandbox, 1);
    sandbox->paths = g_string_chunk_new(SOURCE_PIECE_BYTES);
    sandbox->path = g_string_chunk_insert_const(sandbox->paths, path);
    sandbox->diagnostics = diagnostics;
    sandbox->reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sandbox->chunks = g_array_new(FALSE, FALSE, sizeof(Place));
    sandbox->memory_limit = memory_limit;
    sandbox->hook_count = USUAL_HOOK_COUNT;
    sandbox->rng = rng_new((uint64_t)g_get_real_time());
    sandbox->main = lua_newstate(allocate, sandbox);
    if (sandbox->main)
        sandbox_run(sandbox, (SandboxTask){"loading", LIMIT_LUA_LOAD_MS}, open_libraries, NULL);
    else
        report(sandbox, SEVERITY_ERROR, &sandbox->fault, "");
    return sandbox;
}

void sandbox_free(Sandbox *sandbox) {
    if (!sandbox)
        return;
    if (sandbox->main)
        lua_close(sandbox->main);
    g_array_unref(sandbox->chunks);
    g_hash_table_unref(sandbox->reported);
    g_string_chunk_free(sandbox->paths);
    g_free(sandbox);
}
