#include "skin/beatoraja/json.h"

#include "base/limits.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

// In the registry: object -> {file, line, field = its line, ...}.
#define PLACES "json places"

typedef struct {
    lua_State *lua;
    const JsonSkinSetup *setup;
    const char *file;
    const char *folder; // from the entry's, for includes
    const char *at;
    int line;
    int depth;
    int *includes;
} JsonReader;

static void read_value(JsonReader *reader);

static void fail(const JsonReader *reader, const char *message) {
    sandbox_raise(reader->lua, (Place){.file = reader->file, .line = reader->line}, message);
}

static bool starts_comment(const char *at) {
    return at[0] == '/' && (at[1] == '/' || at[1] == '*');
}

static void skip_blanks(JsonReader *reader) {
    for (;;) {
        const char *at = reader->at, *end = at + g_ascii_isspace(*at);
        if (starts_comment(at) && at[1] == '/') {
            end = at + strcspn(at, "\n");
        } else if (starts_comment(at)) {
            const char *close = strstr(at + 2, "*/");
            if (close)
                end = close + 2;
            else
                fail(reader, "the comment never ends");
        }
        if (end == at)
            return;
        for (; reader->at < end; reader->at++)
            reader->line += *reader->at == '\n';
    }
}

static gunichar read_hex(JsonReader *reader) {
    gunichar code = 0;
    for (int i = 0; i < 4; i++) {
        if (!g_ascii_isxdigit(*reader->at))
            fail(reader, "expected four hexadecimal digits after \\u");
        code = code * 16 + (gunichar)g_ascii_xdigit_value(*reader->at++);
    }
    return code;
}

static void read_escape(JsonReader *reader, luaL_Buffer *buffer) {
    static const char NAMES[] = "bfnrt", LETTERS[] = "\b\f\n\r\t";
    const char *name = *reader->at ? strchr(NAMES, *reader->at) : NULL;
    if (*reader->at != 'u') {
        // Any other is most likely a Windows path's separator.
        bool is_known = name || (*reader->at && strchr("\"\\/", *reader->at));
        luaL_addlstring(buffer, name ? &LETTERS[name - NAMES] : reader->at - !is_known, 1);
        reader->at += is_known;
        return;
    }
    reader->at++;
    gunichar code = read_hex(reader);
    if (code >> 10 == 0xD800 >> 10 && reader->at[0] == '\\' && reader->at[1] == 'u') {
        reader->at += 2;
        code = 0x10000 + ((code & 0x3FF) << 10) + (read_hex(reader) & 0x3FF);
    }
    char bytes[6];
    luaL_addlstring(buffer, bytes,
                    (size_t)g_unichar_to_utf8(g_unichar_validate(code) ? code : '?', bytes));
}

static void read_quoted(JsonReader *reader) {
    luaL_Buffer buffer;
    luaL_buffinit(reader->lua, &buffer);
    int line = reader->line;
    for (reader->at++; *reader->at != '"';) {
        if (*reader->at == '\0') {
            reader->line = line;
            fail(reader, "the text never ends");
        }
        reader->line += *reader->at == '\n';
        if (*reader->at++ == '\\')
            read_escape(reader, &buffer);
        else
            luaL_addlstring(&buffer, reader->at - 1, 1);
    }
    reader->at++;
    luaL_pushresult(&buffer);
}

// Text with no quotes, up to one of `ends`, a comment or the end of the line.
static void read_bare(JsonReader *reader, const char *ends) {
    const char *start = reader->at, *end = start;
    while (*end && *end != '\n' && !strchr(ends, *end) && !starts_comment(end))
        end++;
    reader->at = end;
    while (end > start && g_ascii_isspace(end[-1]))
        end--;
    if (end == start)
        fail(reader, *reader->at ? lua_pushfstring(reader->lua, "unexpected '%c'", *reader->at)
                                 : "the file ends too early");
    lua_pushlstring(reader->lua, start, (size_t)(end - start));
}

static void read_word(JsonReader *reader) {
    lua_State *lua = reader->lua;
    read_bare(reader, ",]}\"");
    const char *word = lua_tostring(lua, -1);
    char *end = NULL;
    double number = g_ascii_strtod(word, &end);
    if (*end == '\0' && isfinite(number))
        lua_pushnumber(lua, number);
    else if (g_str_equal(word, "true") || g_str_equal(word, "false"))
        lua_pushboolean(lua, *word == 't');
    else if (g_str_equal(word, "null"))
        lua_pushnil(lua);
    else
        return;
    lua_remove(lua, -2);
}

// Steps to the next member, or past `close`.
static bool has_member(JsonReader *reader, char close) {
    for (skip_blanks(reader); *reader->at == ','; skip_blanks(reader))
        reader->at++;
    bool ends = *reader->at == close;
    reader->at += ends;
    return !ends;
}

static bool push_field(lua_State *lua, int index, const char *name) {
    lua_getfield(lua, index, name);
    if (!lua_isnil(lua, -1))
        return true;
    lua_pop(lua, 1);
    return false;
}

// ---- Branches ----

// Of the test on top of the stack: a number, or a list of which all must hold or, inside that, any.
static bool test_holds(const JsonReader *reader, bool needs_all) {
    lua_State *lua = reader->lua;
    if (!lua_istable(lua, -1)) {
        double id = lua_tonumber(lua, -1);
        bool is_on = false;
        for (int i = 0; i < reader->setup->option_count; i++)
            is_on |= reader->setup->options[i] == fabs(id);
        return is_on != (id < 0);
    }
    luaL_checkstack(lua, 1, NULL);
    for (int i = 1; i <= (int)lua_rawlen(lua, -1); i++) {
        lua_rawgeti(lua, -1, i);
        bool holds = test_holds(reader, false);
        lua_pop(lua, 1);
        if (holds != needs_all)
            return holds;
    }
    return needs_all;
}

// If the value on top is a branch, replaces it with what it gives, which may be nil.
static void settle_branch(const JsonReader *reader) {
    lua_State *lua = reader->lua;
    int branch = lua_gettop(lua);
    if (!lua_istable(lua, branch))
        return;
    bool is_tested = push_field(lua, branch, "if"), holds = !is_tested || test_holds(reader, true);
    bool is_object = !is_tested && push_field(lua, branch, "id");
    if (!is_object && (push_field(lua, branch, "values") || push_field(lua, branch, "value")) &&
        lua_istable(lua, -1)) {
        if (!holds)
            lua_pushnil(lua);
        lua_replace(lua, branch);
    }
    lua_settop(lua, branch);
}

static bool opens_objects(JsonReader ahead) {
    if (*ahead.at++ != '[')
        return false;
    skip_blanks(&ahead);
    return *ahead.at == '{';
}

static void read_list(JsonReader *reader) {
    lua_State *lua = reader->lua;
    lua_newtable(lua);
    int list = lua_gettop(lua), count = 0;
    while (has_member(reader, ']')) {
        bool is_object = *reader->at == '{';
        bool is_choice = opens_objects(*reader);
        read_value(reader);
        settle_branch(reader);
        if (is_choice) // a list in the place of an object: the first of its branches that holds
            lua_rawgeti(lua, -1, 1);
        // What was an object and is now a list has come from a branch or an include.
        bool is_spliced = is_object && lua_istable(lua, -1) && !json_skin_place(lua, -1).file;
        for (int i = 1; is_spliced && i <= (int)lua_rawlen(lua, -1); i++) {
            lua_rawgeti(lua, -1, i);
            lua_rawseti(lua, list, ++count);
        }
        if (!is_spliced && !lua_isnil(lua, -1))
            lua_rawseti(lua, list, ++count);
        lua_settop(lua, list);
    }
}

// ---- Objects and files ----

static void read_file(JsonReader reader) {
    lua_State *lua = reader.lua;
    size_t size = 0;
    const char *bytes = skin_pack_read(reader.setup->pack, reader.file, &size);
    reader.line = 1;
    if (!bytes)
        fail(&reader, lua_pushfstring(lua, "the file cannot be read, or is over %d MB",
                                      (int)(LIMIT_TEXT_BYTES >> 20)));
    // Nothing may raise an error while the decoded text is held, so the room is made first.
    char *text = text_decode(bytes, size, NULL, NULL);
    size_t text_size = text ? strlen(text) + 1 : 0;
    g_free(text);
    if (text_size == 0)
        fail(&reader, "the file is not text in UTF-8 or Shift_JIS");
    char *room = lua_newuserdata(lua, text_size);
    text = text_decode(bytes, size, NULL, NULL);
    reader.at = memcpy(room, text, text_size);
    g_free(text);
    read_value(&reader);
    lua_remove(lua, -2);
}

// Replaces the object and the path on top of the stack with the file's value, or nil.
static void include(const JsonReader *reader) {
    lua_State *lua = reader->lua;
    SkinPack *pack = reader->setup->pack;
    int object = lua_gettop(lua) - 1;
    if (++*reader->includes > LIMIT_INCLUDES)
        fail(reader, lua_pushfstring(lua, "too many includes (the limit is %d)", LIMIT_INCLUDES));
    const char *path = lua_pushfstring(lua, "%s%s", reader->folder, lua_tostring(lua, -1));
    const char *expanded = skin_pack_expand(pack, path);
    JsonReader inner = *reader;
    inner.file = lua_pushstring(lua, skin_pack_find(pack, expanded));
    if (inner.file) {
        const char *folder = expanded + strlen(skin_pack_entry_folder(pack));
        inner.folder = lua_pushlstring(lua, folder, (size_t)(strrchr(expanded, '/') + 1 - folder));
        read_file(inner);
    } else {
        sandbox_warn(lua, (Place){.file = reader->file, .line = reader->line},
                     "there is no '%s' to include", path);
    }
    lua_replace(lua, object);
    lua_settop(lua, object);
}

static void read_object(JsonReader *reader) {
    lua_State *lua = reader->lua;
    lua_newtable(lua);
    int object = lua_gettop(lua), place = object + 1;
    lua_createtable(lua, 2, 0);
    lua_pushstring(lua, reader->file);
    lua_rawseti(lua, place, 1);
    lua_pushinteger(lua, reader->line);
    lua_rawseti(lua, place, 2);
    while (has_member(reader, '}')) {
        if (*reader->at == '"')
            read_quoted(reader);
        else
            read_bare(reader, ":}]"); // so a doubled brace only spoils a name
        skip_blanks(reader);
        if (*reader->at != ':')
            fail(reader, "expected ':' after a field's name");
        reader->at++;
        skip_blanks(reader);
        if (*reader->at == '"') {
            lua_pushvalue(lua, -1);
            lua_pushinteger(lua, reader->line);
            lua_rawset(lua, place);
        }
        read_value(reader);
        lua_rawset(lua, object);
    }
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, PLACES);
    lua_pushvalue(lua, object);
    lua_pushvalue(lua, place);
    lua_rawset(lua, -3);
    lua_settop(lua, object);
    if (push_field(lua, object, "include") && lua_isstring(lua, -1))
        include(reader);
    lua_settop(lua, object);
}

static void read_value(JsonReader *reader) {
    skip_blanks(reader);
    if (*reader->at != '{' && *reader->at != '[') {
        (*reader->at == '"' ? read_quoted : read_word)(reader);
        return;
    }
    sandbox_check(reader->lua);
    luaL_checkstack(reader->lua, LUA_MINSTACK, NULL);
    if (++reader->depth > LIMIT_NESTING)
        fail(reader, lua_pushfstring(reader->lua, "the nesting is too deep (the limit is %d)",
                                     LIMIT_NESTING));
    (*reader->at++ == '{' ? read_object : read_list)(reader);
    reader->depth--;
}

void json_skin_push(lua_State *lua, const char *file, const JsonSkinSetup *setup) {
    int includes = 0;
    read_file((JsonReader){lua, setup, file, "", .includes = &includes});
}

Place json_skin_field_place(lua_State *lua, int index, const char *field) {
    int top = lua_gettop(lua);
    Place place = {0};
    index = lua_absindex(lua, index);
    if (push_field(lua, LUA_REGISTRYINDEX, PLACES)) {
        lua_pushvalue(lua, index);
        lua_rawget(lua, -2);
    }
    if (lua_gettop(lua) > top && lua_istable(lua, -1)) {
        lua_rawgeti(lua, -1, 1);
        place.file = lua_tostring(lua, -1);
        if (!field || !push_field(lua, -2, field))
            lua_rawgeti(lua, -2, 2);
        place.line = (int)lua_tointeger(lua, -1);
    }
    lua_settop(lua, top);
    return place;
}

Place json_skin_place(lua_State *lua, int index) {
    return json_skin_field_place(lua, index, NULL);
}
