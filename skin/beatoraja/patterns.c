#include "skin/beatoraja/patterns.h"

#include "skin/beatoraja/sandbox.h"

#include <math.h>
#include <string.h>

enum { MOST_CAPTURES = 32, DEEPEST = 200, STEPS_PER_CHECK = 20000 };
enum { CAPTURE_OPEN = -1, CAPTURE_POSITION = -2 };

typedef struct {
    const char *start;
    ptrdiff_t length; // or one of the above
} Capture;

typedef struct {
    lua_State *lua;
    const char *text, *text_end;
    const char *pattern, *pattern_end;
    Capture captures[MOST_CAPTURES];
    int capture_count;
    int depth;
    size_t steps;
} Matcher;

static void start_matcher(Matcher *matcher, lua_State *lua, int text_index, int pattern_index) {
    size_t text_size = 0, pattern_size = 0;
    matcher->lua = lua;
    matcher->text = luaL_checklstring(lua, text_index, &text_size);
    matcher->pattern = luaL_checklstring(lua, pattern_index, &pattern_size);
    matcher->text_end = matcher->text + text_size;
    matcher->pattern_end = matcher->pattern + pattern_size;
    matcher->capture_count = matcher->depth = 0;
    matcher->steps = 0;
}

static void spend(Matcher *matcher, ptrdiff_t steps) {
    matcher->steps += (size_t)steps;
    if (matcher->steps < STEPS_PER_CHECK)
        return;
    matcher->steps = 0;
    sandbox_check(matcher->lua);
}

// ---- One character ----

// Whether `letter` is in the class that `%name` stands for.
static bool in_class(char letter, char name) {
    static const guint16 CLASSES['z' + 1] = {
        ['a'] = G_ASCII_ALPHA, ['c'] = G_ASCII_CNTRL, ['d'] = G_ASCII_DIGIT, ['g'] = G_ASCII_GRAPH,
        ['l'] = G_ASCII_LOWER, ['p'] = G_ASCII_PUNCT, ['s'] = G_ASCII_SPACE, ['u'] = G_ASCII_UPPER,
        ['w'] = G_ASCII_ALNUM, ['x'] = G_ASCII_XDIGIT};
    char lower = g_ascii_tolower(name);
    if (!g_ascii_isalpha(name) || (!CLASSES[(int)lower] && lower != 'z'))
        return letter == name;
    bool is_in = (g_ascii_table[(guchar)letter] & CLASSES[(int)lower]) ||
                 (lower == 'z' && letter == '\0') || (lower == 's' && letter == '\v');
    return is_in == (lower == name);
}

// The set runs from its "[" to just before `end`.
static bool in_set(char letter, const char *set, const char *end) {
    bool is_negated = set[1] == '^';
    const char *close = end - 1;
    for (const char *at = set + 1 + is_negated; at < close;) {
        bool is_class = *at == '%', is_range = !is_class && at[1] == '-' && at + 2 < close;
        if (is_class   ? in_class(letter, at[1])
            : is_range ? (guchar)at[0] <= (guchar)letter && (guchar)letter <= (guchar)at[2]
                       : *at == letter)
            return !is_negated;
        at += is_class ? 2 : is_range ? 3 : 1;
    }
    return is_negated;
}

// Past the character, class or set at `item`.
static const char *item_end(Matcher *matcher, const char *item) {
    const char *end = matcher->pattern_end;
    if (*item == '%' && item + 1 == end)
        luaL_error(matcher->lua, "malformed pattern (ends with '%%')");
    if (*item != '[')
        return item + (*item == '%' ? 2 : 1);
    const char *first = item + 1 + (item[1] == '^'), *at = first;
    while (at < end && (*at != ']' || at == first))
        at += *at == '%' && at + 1 < end ? 2 : 1;
    if (at >= end)
        luaL_error(matcher->lua, "malformed pattern (missing ']')");
    spend(matcher, at - item);
    return at + 1;
}

static bool item_matches(Matcher *matcher, const char *at, const char *item, const char *end) {
    spend(matcher, end - item);
    if (at >= matcher->text_end)
        return false;
    if (*item == '%')
        return in_class(*at, item[1]);
    return *item == '[' ? in_set(*at, item, end) : *item == '.' || *item == *at;
}

// ---- A pattern ----

// Each of these gives the end of what matched from `at`, or NULL.
static const char *match(Matcher *matcher, const char *at, const char *item);

static const char *open_capture(Matcher *matcher, const char *at, const char *item) {
    if (matcher->capture_count == MOST_CAPTURES) {
        luaL_error(matcher->lua, "too many captures");
        return NULL;
    }
    bool is_position = item[1] == ')';
    matcher->captures[matcher->capture_count++] =
        (Capture){at, is_position ? CAPTURE_POSITION : CAPTURE_OPEN};
    const char *end = match(matcher, at, item + 1 + is_position);
    matcher->capture_count -= !end;
    return end;
}

static const char *close_capture(Matcher *matcher, const char *at, const char *item) {
    for (int i = matcher->capture_count - 1; i >= 0; i--) {
        Capture *capture = &matcher->captures[i];
        if (capture->length != CAPTURE_OPEN)
            continue;
        capture->length = at - capture->start;
        const char *end = match(matcher, at, item + 1);
        capture->length = end ? capture->length : CAPTURE_OPEN;
        return end;
    }
    luaL_error(matcher->lua, "invalid pattern capture");
    return NULL;
}

static const char *match_balanced(Matcher *matcher, const char *at, const char *pair) {
    if (pair + 2 > matcher->pattern_end)
        luaL_error(matcher->lua, "malformed pattern (missing arguments to '%%b')");
    if (at >= matcher->text_end || *at != pair[0])
        return NULL;
    for (int open = 1; ++at < matcher->text_end; spend(matcher, 1)) {
        open += *at == pair[1] ? -1 : *at == pair[0];
        if (open == 0)
            return at + 1;
    }
    return NULL;
}

static const char *match_again(Matcher *matcher, const char *at, int index) {
    if (index < 0 || index >= matcher->capture_count ||
        matcher->captures[index].length == CAPTURE_OPEN) {
        luaL_error(matcher->lua, "invalid capture index");
        return NULL;
    }
    Capture capture = matcher->captures[index];
    if (capture.length < 0 || capture.length > matcher->text_end - at)
        return NULL;
    spend(matcher, capture.length);
    return memcmp(capture.start, at, (size_t)capture.length) == 0 ? at + capture.length : NULL;
}

// %b, %f or %1. Moves `*item` past it.
static const char *match_special(Matcher *matcher, const char *at, const char **item) {
    char name = (*item)[1];
    const char *rest = *item += 2;
    if (name == 'b') {
        at = match_balanced(matcher, at, rest);
        *item += 2;
        return at;
    }
    if (name != 'f')
        return match_again(matcher, at, name - '1');
    if (*rest != '[')
        luaL_error(matcher->lua, "missing '[' after '%%f' in pattern");
    *item = item_end(matcher, rest);
    char before = (char)(at > matcher->text ? at[-1] : '\0');
    return !in_set(before, rest, *item) && in_set(*at, rest, *item) ? at : NULL;
}

// The item before `end`, as often as the sign there allows, and then the rest of the pattern.
static const char *match_repeated(Matcher *matcher, const char *at, const char *item,
                                  const char *end) {
    if (*end == '-') {
        const char *found = NULL;
        while (!(found = match(matcher, at, end + 1)) && item_matches(matcher, at, item, end))
            at++;
        return found;
    }
    ptrdiff_t count = 0;
    while ((*end != '?' || count == 0) && item_matches(matcher, at + count, item, end))
        count++;
    for (; count >= (*end == '+'); count--) {
        const char *found = match(matcher, at + count, end + 1);
        if (found)
            return found;
    }
    return NULL;
}

static const char *match_items(Matcher *matcher, const char *at, const char *item) {
    while (at && item < matcher->pattern_end) {
        spend(matcher, 1);
        if (*item == '(' || *item == ')')
            return (*item == '(' ? open_capture : close_capture)(matcher, at, item);
        if (*item == '$' && item + 1 == matcher->pattern_end)
            return at == matcher->text_end ? at : NULL;
        if (*item == '%' && (item[1] == 'b' || item[1] == 'f' || g_ascii_isdigit(item[1]))) {
            at = match_special(matcher, at, &item);
            continue;
        }
        const char *end = item_end(matcher, item);
        if (*end == '*' || *end == '+' || *end == '-' || *end == '?')
            return match_repeated(matcher, at, item, end);
        at = item_matches(matcher, at, item, end) ? at + 1 : NULL;
        item = end;
    }
    return at;
}

static const char *match(Matcher *matcher, const char *at, const char *item) {
    if (++matcher->depth > DEEPEST)
        luaL_error(matcher->lua, "pattern too complex");
    spend(matcher, 1);
    at = match_items(matcher, at, item);
    matcher->depth--;
    return at;
}

static const char *match_afresh(Matcher *matcher, const char *at) {
    matcher->capture_count = 0;
    return match(matcher, at, matcher->pattern);
}

static bool take_anchor(Matcher *matcher) {
    bool is_anchored = *matcher->pattern == '^';
    matcher->pattern += is_anchored;
    return is_anchored;
}

// ---- Lua's functions ----

// A pattern with no captures has the whole match as its first.
static void push_capture(const Matcher *matcher, int index, const char *start, const char *end) {
    lua_State *lua = matcher->lua;
    if (index >= MAX(matcher->capture_count, 1)) {
        luaL_error(lua, "invalid capture index");
        return;
    }
    Capture capture =
        matcher->capture_count > 0 ? matcher->captures[index] : (Capture){start, end - start};
    if (capture.length == CAPTURE_OPEN)
        luaL_error(lua, "unfinished capture");
    else if (capture.length == CAPTURE_POSITION)
        lua_pushinteger(lua, capture.start - matcher->text + 1);
    else
        lua_pushlstring(lua, capture.start, (size_t)capture.length);
}

static int push_captures(const Matcher *matcher, int least, const char *start, const char *end) {
    int count = MAX(matcher->capture_count, least);
    luaL_checkstack(matcher->lua, count, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(matcher, i, start, end);
    return count;
}

static const char *match_plainly(Matcher *matcher, const char *at) {
    ptrdiff_t length = matcher->pattern_end - matcher->pattern;
    if (length > matcher->text_end - at || (length > 0 && *at != *matcher->pattern))
        return NULL;
    spend(matcher, length);
    return memcmp(at, matcher->pattern, (size_t)length) == 0 ? at + length : NULL;
}

static int search(lua_State *lua, bool gives_place) {
    Matcher matcher;
    start_matcher(&matcher, lua, 1, 2);
    double size = (double)(matcher.text_end - matcher.text);
    double from = trunc(luaL_optnumber(lua, 3, 1));
    from = fmax(from < 0 ? size + from : from - 1, 0);
    bool is_plain =
        gives_place && (lua_toboolean(lua, 4) ||
                        (!strpbrk(matcher.pattern, "^$*+?.([%-") &&
                         matcher.pattern + strlen(matcher.pattern) == matcher.pattern_end));
    bool is_anchored = !is_plain && take_anchor(&matcher);
    for (const char *at = matcher.text + (size_t)fmin(from, size + 1); at <= matcher.text_end;
         at++) {
        const char *end = is_plain ? match_plainly(&matcher, at) : match_afresh(&matcher, at);
        if (end && !gives_place)
            return push_captures(&matcher, 1, at, end);
        if (end) {
            lua_pushinteger(lua, at - matcher.text + 1);
            lua_pushinteger(lua, end - matcher.text);
            return 2 + push_captures(&matcher, 0, at, end);
        }
        if (is_anchored)
            break;
    }
    lua_pushnil(lua);
    return 1;
}

static int string_find(lua_State *lua) {
    return search(lua, true);
}

static int string_match(lua_State *lua) {
    return search(lua, false);
}

static int next_match(lua_State *lua) {
    Matcher matcher;
    start_matcher(&matcher, lua, lua_upvalueindex(1), lua_upvalueindex(2));
    for (const char *at = matcher.text + lua_tointeger(lua, lua_upvalueindex(3));
         at <= matcher.text_end; at++) {
        const char *end = match_afresh(&matcher, at);
        if (!end)
            continue;
        lua_pushinteger(lua, end - matcher.text + (end == at));
        lua_replace(lua, lua_upvalueindex(3));
        return push_captures(&matcher, 1, at, end);
    }
    return 0;
}

static int string_gmatch(lua_State *lua) {
    luaL_checkstring(lua, 1);
    luaL_checkstring(lua, 2);
    lua_settop(lua, 2);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_match, 3);
    return 1;
}

static void add_template(Matcher *matcher, luaL_Buffer *buffer, const char *start,
                         const char *end) {
    size_t size = 0;
    const char *template = lua_tolstring(matcher->lua, 3, &size);
    for (size_t i = 0; i < size; i++) {
        spend(matcher, 1);
        bool is_escape = template[i] == '%';
        char letter = template[i += is_escape];
        if (is_escape && letter == '0') {
            luaL_addlstring(buffer, start, (size_t)(end - start));
        } else if (is_escape && g_ascii_isdigit(letter)) {
            push_capture(matcher, letter - '1', start, end);
            luaL_addvalue(buffer);
        } else if (i < size) {
            luaL_addlstring(buffer, &letter, 1);
        }
    }
}

static void add_replacement(Matcher *matcher, luaL_Buffer *buffer, const char *start,
                            const char *end) {
    lua_State *lua = matcher->lua;
    if (lua_isstring(lua, 3)) {
        add_template(matcher, buffer, start, end);
        return;
    }
    if (lua_istable(lua, 3)) {
        push_capture(matcher, 0, start, end);
        lua_gettable(lua, 3);
    } else {
        lua_pushvalue(lua, 3);
        lua_call(lua, push_captures(matcher, 1, start, end), 1);
    }
    sandbox_check(lua);
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        luaL_addlstring(buffer, start, (size_t)(end - start));
    } else if (lua_isstring(lua, -1)) {
        luaL_addvalue(buffer);
    } else {
        luaL_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    }
}

static int string_gsub(lua_State *lua) {
    Matcher matcher;
    start_matcher(&matcher, lua, 1, 2);
    luaL_argcheck(lua, lua_isstring(lua, 3) || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
                  "string/function/table expected");
    double most = luaL_optnumber(lua, 4, INFINITY);
    bool is_anchored = take_anchor(&matcher);
    luaL_Buffer buffer;
    luaL_buffinit(lua, &buffer);
    const char *at = matcher.text;
    int count = 0;
    for (bool goes_on = true; goes_on && count + 1 <= most; goes_on &= !is_anchored) {
        const char *end = match_afresh(&matcher, at);
        if (end) {
            count++;
            add_replacement(&matcher, &buffer, at, end);
        }
        if (end && end > at)
            at = end;
        else if ((goes_on = at < matcher.text_end))
            luaL_addlstring(&buffer, at++, 1);
    }
    luaL_addlstring(&buffer, at, (size_t)(matcher.text_end - at));
    luaL_pushresult(&buffer);
    lua_pushinteger(lua, count);
    return 2;
}

const luaL_Reg PATTERN_FUNCTIONS[] = {
    {"find", string_find},
    {"match", string_match},
    {"gmatch", string_gmatch},
    {"gsub", string_gsub},
    {0},
};
