#include "skin/beatoraja/script_files.h"

#include "base/limits.h"

#include <math.h>
#include <string.h>

#define HANDLE_TYPE "file"

typedef struct {
    SkinPack *pack;
    SkinStorage *storage;
} Files;

// A file of the pack has its bytes after this.
typedef struct {
    StoredFile *stored;
    size_t size, at;
    bool is_open, writes, appends;
    char bytes[];
} Handle;

static const Files *files_of(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static int refuse(lua_State *lua, const char *path, const char *cause) {
    lua_pushnil(lua);
    lua_pushfstring(lua, "%s: %s", path, cause);
    return 2;
}

typedef struct {
    const char *bytes; // NULL if there is no such file
    size_t size;
    StoredFile *stored;
    const char *file; // on disk, if it is the pack's
} Contents;

static Contents find_contents(lua_State *lua, const char *path) {
    const Files *files = files_of(lua);
    sandbox_check(lua);
    const char *key = skin_pack_key(files->pack, path);
    Contents contents = {.stored = key ? skin_storage_find(files->storage, key) : NULL};
    if (contents.stored) {
        contents.bytes = stored_file_bytes(contents.stored)->str;
        contents.size = stored_file_bytes(contents.stored)->len;
    } else if ((contents.file = skin_pack_find(files->pack, path))) {
        contents.bytes = skin_pack_read(files->pack, contents.file, &contents.size);
    }
    return contents;
}

static void warn_of_full_storage(lua_State *lua) {
    sandbox_warn(lua, (Place){0}, "the skin stores too much (the limits are %zu MB and %d files)",
                 LIMIT_SKIN_STORED_BYTES >> 20, LIMIT_SKIN_STORED_FILES);
}

// The stored file to write to, which starts as a copy of the pack's. NULL if there can be none.
static StoredFile *writable(lua_State *lua, const char *path, Contents contents) {
    const Files *files = files_of(lua);
    const char *key = skin_pack_key(files->pack, path);
    if (contents.stored || !key)
        return contents.stored;
    StoredFile *file = skin_storage_create(files->storage, key);
    if (file && contents.bytes &&
        !skin_storage_write(files->storage, file, 0, contents.bytes, contents.size)) {
        skin_storage_remove(files->storage, file);
        file = NULL;
    }
    if (!file)
        warn_of_full_storage(lua);
    return file;
}

static int io_open(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1), *mode = luaL_optstring(lua, 2, "r");
    bool writes = *mode == 'w' || *mode == 'a' || strchr(mode, '+');
    sandbox_check(lua);
    Contents contents = *mode == 'w' ? (Contents){0} : find_contents(lua, path);
    if (!contents.bytes && *mode != 'w' && *mode != 'a')
        return refuse(lua, path, "no such file in the skin's pack");
    if (writes && !(contents.stored = writable(lua, path, contents)))
        return refuse(lua, path, "a skin cannot write there");
    size_t size = contents.stored ? 0 : contents.size;
    Handle *handle = lua_newuserdata(lua, sizeof *handle + size);
    *handle = (Handle){contents.stored, size, 0, true, writes, *mode == 'a'};
    if (size > 0)
        memcpy(handle->bytes, contents.bytes, size);
    luaL_setmetatable(lua, HANDLE_TYPE);
    return 1;
}

static Handle *open_handle(lua_State *lua) {
    Handle *handle = luaL_checkudata(lua, 1, HANDLE_TYPE);
    if (!handle->is_open)
        luaL_error(lua, "attempt to use a closed file");
    return handle;
}

static size_t size_of(const Handle *handle) {
    return handle->stored ? stored_file_bytes(handle->stored)->len : handle->size;
}

// Each of these pushes what it reads, or nil, and says how many bytes that took.
static size_t read_line(lua_State *lua, const char *bytes, size_t size, bool keeps_end) {
    const char *newline = memchr(bytes, '\n', size);
    size_t taken = newline ? (size_t)(newline - bytes) + 1 : size, length = taken;
    while (!keeps_end && length > 0 && (bytes[length - 1] == '\n' || bytes[length - 1] == '\r'))
        length--;
    lua_pushlstring(lua, bytes, length);
    return taken;
}

static size_t read_number(lua_State *lua, const char *bytes, size_t size) {
    char start[G_ASCII_DTOSTR_BUF_SIZE * 2] = {0};
    char *end = NULL;
    double number = g_ascii_strtod(memcpy(start, bytes, MIN(size, sizeof start - 1)), &end);
    if (end > start)
        lua_pushnumber(lua, number);
    else
        lua_pushnil(lua);
    return (size_t)(end - start);
}

static void read_format(lua_State *lua, Handle *handle, int index) {
    bool is_count = lua_type(lua, index) == LUA_TNUMBER;
    const char *format = is_count ? "" : luaL_optstring(lua, index, "l");
    char kind = format[*format == '*'];
    handle->at = MIN(handle->at, size_of(handle));
    size_t left = size_of(handle) - handle->at;
    const char *bytes =
        (handle->stored ? stored_file_bytes(handle->stored)->str : handle->bytes) + handle->at;
    if (left == 0 && kind != 'a') {
        lua_pushnil(lua);
    } else if (is_count || kind == 'a') {
        left = is_count ? (size_t)fmin(fmax(lua_tonumber(lua, index), 0), (double)left) : left;
        lua_pushlstring(lua, bytes, left);
        handle->at += left;
    } else {
        luaL_argcheck(lua, kind == 'n' || kind == 'l' || kind == 'L', index, "invalid format");
        handle->at +=
            kind == 'n' ? read_number(lua, bytes, left) : read_line(lua, bytes, left, kind == 'L');
    }
}

static int handle_read(lua_State *lua) {
    Handle *handle = open_handle(lua);
    int count = MAX(lua_gettop(lua) - 1, 1);
    lua_settop(lua, count + 1);
    luaL_checkstack(lua, count + 1, "too many formats");
    for (int i = 0; i < count; i++)
        read_format(lua, handle, 2 + i);
    return count;
}

static int handle_write(lua_State *lua) {
    Handle *handle = open_handle(lua);
    if (!handle->writes)
        return refuse(lua, "the file", "it is not open for writing");
    for (int i = 2; i <= lua_gettop(lua); i++) {
        size_t size = 0;
        const char *bytes = luaL_checklstring(lua, i, &size);
        handle->at = handle->appends ? size_of(handle) : MIN(handle->at, size_of(handle));
        if (!skin_storage_write(files_of(lua)->storage, handle->stored, handle->at, bytes, size)) {
            warn_of_full_storage(lua);
            return refuse(lua, "the file", "the skin's storage is full");
        }
        handle->at += size;
    }
    lua_settop(lua, 1);
    return 1;
}

static int handle_seek(lua_State *lua) {
    Handle *handle = open_handle(lua);
    const size_t origins[] = {0, handle->at, size_of(handle)};
    int origin = luaL_checkoption(lua, 2, "cur", (const char *[]){"set", "cur", "end", NULL});
    double at = (double)origins[origin] + luaL_optnumber(lua, 3, 0);
    handle->at = (size_t)fmin(fmax(at, 0), (double)size_of(handle));
    lua_pushnumber(lua, (double)handle->at);
    return 1;
}

static int handle_flush(lua_State *lua) {
    lua_pushboolean(lua, open_handle(lua) != NULL);
    return 1;
}

static int handle_close(lua_State *lua) {
    ((Handle *)luaL_checkudata(lua, 1, HANDLE_TYPE))->is_open = false;
    lua_pushboolean(lua, true);
    return 1;
}

static int io_type(lua_State *lua) {
    const Handle *handle = luaL_testudata(lua, 1, HANDLE_TYPE);
    lua_pushstring(lua, !handle ? NULL : handle->is_open ? "file" : "closed file");
    return 1;
}

static int os_remove(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    StoredFile *file = find_contents(lua, path).stored;
    if (!file)
        return refuse(lua, path, "a skin can remove only what it wrote");
    skin_storage_remove(files_of(lua)->storage, file);
    lua_pushboolean(lua, true);
    return 1;
}

// As loadfile(), with a third result: whether the file exists.
static int load_file(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    bool has_environment = !lua_isnone(lua, 3);
    Contents contents = find_contents(lua, path);
    if (!contents.bytes)
        return refuse(lua, path, "no such file in the skin's pack");
    Place place = {.file = contents.file ? contents.file : path};
    if (!sandbox_compile(lua, contents.bytes, contents.size, place)) {
        lua_pushnil(lua);
        lua_insert(lua, -2);
        lua_pushboolean(lua, true);
        return 3;
    }
    if (has_environment) {
        lua_pushvalue(lua, 3);
        lua_setupvalue(lua, -2, 1);
    }
    return 1;
}

static int list_folder(lua_State *lua) {
    sandbox_check(lua);
    const char *const *names = skin_pack_list(files_of(lua)->pack, luaL_checkstring(lua, 1));
    if (!names)
        return 0;
    lua_newtable(lua);
    for (int i = 0; names[i]; i++) {
        lua_pushstring(lua, names[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

// clang-format off
static const char GLOBALS[] =
    "local own, methods, entry_folder = ...\n"
    "local open, load_file, error, unpack = own.open, own.load_file, error, table.unpack\n"
    "function methods.lines(file, ...)\n"
    "  local formats = {...}\n"
    "  return function() return file:read(unpack(formats)) end\n"
    "end\n"
    "local function same(self) return self end\n"
    "local nowhere = {write = same, flush = same, close = same, setvbuf = same,\n"
    "                 read = function() end}\n"
    "local input, output = nowhere, nowhere\n"
    "local function opened(file, mode)\n"
    "  return type(file) == 'string' and assert(open(file, mode)) or file\n"
    "end\n"
    "io = {open = open, type = own.type, stdin = nowhere, stdout = nowhere, stderr = nowhere}\n"
    "function io.input(file) input = opened(file, 'r') or input return input end\n"
    "function io.output(file) output = opened(file, 'w') or output return output end\n"
    "function io.read(...) return input:read(...) end\n"
    "function io.write(...) return output:write(...) end\n"
    "function io.flush() return output:flush() end\n"
    "function io.close(file) return (file or output):close() end\n"
    "function io.lines(path, ...) return methods.lines(opened(path, 'r') or input, ...) end\n"
    "os.remove = own.remove\n"
    "function os.rename(from, to)\n"
    "  local source, message = open(from)\n"
    "  if not source then return nil, message end\n"
    "  local bytes = source:read('a')\n"
    "  local target, message = open(to, 'w')\n"
    "  if not (target and target:write(bytes)) then return nil, message end\n"
    "  return from == to or own.remove(from) or true\n"
    "end\n"
    "loadfile = load_file\n"
    "function dofile(path)\n"
    "  local chunk, message = load_file(path)\n"
    "  return (chunk or error(message, 0))()\n"
    "end\n"
    "package = {path = '?.lua;' .. entry_folder .. '?.lua', cpath = '', preload = {},\n"
    "           config = '/\\n;\\n?\\n!\\n-\\n',\n"
    "           loaded = {_G = _G, bit32 = bit32, coroutine = coroutine, debug = debug, io = io,\n"
    "                     math = math, os = os, string = string, table = table}}\n"
    "local package = package\n"
    "package.loaded.package = package\n"
    "local function find_module(name)\n"
    "  local file = name:gsub('%.', '/')\n"
    "  for pattern in package.path:gmatch('[^;]+') do\n"
    "    local chunk, message, exists = load_file((pattern:gsub('%?', {['?'] = file})))\n"
    "    if chunk then return chunk elseif exists then error(message, 0) end\n"
    "  end\n"
    "  error(\"the pack has no module '\" .. name .. \"'\", 0)\n"
    "end\n"
    "function require(name)\n"
    "  local loaded = package.loaded\n"
    "  if not loaded[name] then\n"
    "    local module = (package.preload[name] or find_module(name))(name)\n"
    "    if module ~= nil then loaded[name] = module else loaded[name] = loaded[name] or true end\n"
    "  end\n"
    "  return loaded[name]\n"
    "end\n"
    "return own.list\n";
// clang-format on

static void push_functions(lua_State *lua, Files *files, const luaL_Reg *functions) {
    lua_newtable(lua);
    lua_pushlightuserdata(lua, files);
    luaL_setfuncs(lua, functions, 1);
}

void script_files_install(lua_State *lua, SkinPack *pack, SkinStorage *storage) {
    static const luaL_Reg OWN[] = {{"open", io_open},     {"type", io_type},
                                   {"remove", os_remove}, {"load_file", load_file},
                                   {"list", list_folder}, {0}};
    static const luaL_Reg METHODS[] = {{"read", handle_read},
                                       {"write", handle_write},
                                       {"seek", handle_seek},
                                       {"flush", handle_flush},
                                       {"setvbuf", handle_flush},
                                       {"close", handle_close},
                                       {0}};
    Files *files = sandbox_keep(lua, sizeof *files);
    *files = (Files){pack, storage};
    push_functions(lua, files, OWN);
    push_functions(lua, files, METHODS);
    luaL_newmetatable(lua, HANDLE_TYPE);
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
    lua_pushstring(lua, skin_pack_entry_folder(pack));
    sandbox_install(lua, GLOBALS, 3, 1);
}
