// The sandbox's walls of time and memory, and the functions that it has in place of Lua's own.
#include "base/limits.h"
#include "base/rng.h"
#include "skin/beatoraja/sandbox.h"
#include "support/support.h"

#include <lualib.h>

static void run_source(lua_State *lua, void *source) {
    if (!sandbox_compile(lua, source, strlen(source), (Place){.file = "a.lua"}))
        lua_error(lua);
    lua_call(lua, 0, 0);
}

// Gives the error, or "".
static char *run(const char *source, int limit_ms, size_t memory) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Sandbox) sandbox = sandbox_new("a.luaskin", memory, diagnostics);
    bool succeeded =
        sandbox_run(sandbox, (SandboxTask){"it", limit_ms}, run_source, (void *)source);
    const Diagnostic *error = diagnostics_first_error(diagnostics);
    g_assert_true(succeeded == (error == NULL));
    return error ? diagnostic_format(error) : g_strdup("");
}

// None of these would end within hours.
static const char *const ENDLESS[] = {
    "while true do end",
    "::again:: goto again",
    "local function f() return f() end f()",
    "while true do pcall(function() while true do end end) end",
    "local function f() while true do pcall(f) end end f()",
    "xpcall(function() while true do end end, function() while true do end end)",
    "xpcall(error, function() while true do end end)",
    "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
    "function f(n) if n > 0 then coroutine.wrap(f)(n - 1) coroutine.wrap(f)(n - 1) end end f(60)",
    "local t = setmetatable({}, {__index = function() while true do end end}) return t.x",
    "tostring(setmetatable({}, {__tostring = function() while true do end end}))",
    "load(function() while true do end end)",
    "load(function() return ' ' end)",
    "while true do load('return ' .. ('a or '):rep(400000) .. 'a') end",
    "string.find(('a'):rep(99), ('a*'):rep(30) .. 'b')",
    "string.match(('a'):rep(99), ('a-'):rep(30) .. 'b')",
    "string.gsub(('a'):rep(99), ('a?'):rep(60) .. ('a'):rep(99) .. 'b', '')",
    "for _ in ('a'):rep(99):gmatch(('.*'):rep(30) .. 'b') do end",
    "string.find(('a'):rep(2^24), ('a'):rep(2^23) .. 'b', 1, true)",
    "string.find(('('):rep(2^24), '%b()')",
    "string.gsub(('a'):rep(2^22), '(b*)', ('%1'):rep(2^20))",
    "while true do string.rep('', 2^53) end",
    "local a, b = ('\\0'):rep(2^18 + 1), ('\\0'):rep(2^18 + 1) while a <= b do end",
    "local t = {} for i = 1, 2^16 do t[i] = '' end while true do table.concat(t) end",
    "table.sort(long, function() while true do end end)",
    "while true do table.insert(long, 1, 1) end",
};

static void test_time(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(ENDLESS); i++) {
        g_test_message("%s", ENDLESS[i]);
        g_autofree char *source =
            g_strconcat("local long = setmetatable({}, {__len = function() return 2^20 end}) ",
                        ENDLESS[i], NULL);
        g_autofree char *error = run(source, 20, LIMIT_LUA_MEMORY);
        assert_contains(error, "a.lua:1");
        assert_contains(error, "it takes too long (the limit is 20 ms)");
    }
}

static void pause_once(lua_State *lua, void *data) {
    g_usleep(100000);
}

static void test_one_pause_is_forgiven(void) {
    g_autoptr(Sandbox) sandbox = sandbox_new("a.luaskin", LIMIT_LUA_MEMORY, NULL);
    g_assert_true(sandbox_run(sandbox, (SandboxTask){"it", 40}, pause_once, NULL));
    g_assert_cmpint(sandbox_spent_us(sandbox), ==, 10000);
}

static void test_memory(void) {
    static const char *const GREEDY[] = {
        "local t = {} while true do t = {t} end",
        "local s = 'a' while true do s = s .. s end",
        "pcall(string.rep, 'ab', 2^40) error('it went on')",
        "local t = {} while true do pcall(function() t = {t} end) end",
        "coroutine.resume(coroutine.create(string.rep), 'a', 2^23) error('it went on')",
        "local t = {} for i = 1, 99 do t[i] = ('a'):rep(2^16) end table.concat(t)",
        "string.gsub(('a'):rep(4000), '.', ('%0'):rep(4000))",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(GREEDY); i++) {
        g_autofree char *error = run(GREEDY[i], 60000, MEGABYTES(4));
        assert_contains(error, "a.lua:1");
        assert_contains(error, " MB)");
    }
}

static void test_no_way_out(void) {
    g_autofree char *error = run(
        "assert(not (io or package or require or dofile or loadfile or module or string.dump))\n"
        "assert(not (os.execute or os.exit or os.remove or os.tmpname or os.setlocale))\n"
        "assert(not (os.getenv('PATH') or debug.sethook or debug.getregistry))\n"
        "for _, load in ipairs{load, loadstring} do\n"
        "  local chunk, message = load('\\27Lua\\82\\0', 'x', 'b')\n"
        "  assert(not chunk and message:find('binary'))\n"
        "end\n"
        // Neither a finaliser nor a weak table exists, however it is made.
        "local meta = {__gc = function() finalised = true while true do end end}\n"
        "local weak = setmetatable({{}}, meta)\n"
        "meta['__' .. 'mode'], meta['!_mode'], meta['!_gc'] = 'v', 'v', meta.__gc\n"
        "for i = 1, 20000 do setmetatable({}, meta) end\n"
        "assert(not finalised and weak[1])\n"
        "assert(not pcall(table.insert, setmetatable({}, {__len = function() return 2^31 end}), 1, "
        "1))\n"
        "local function deep() return tostring(setmetatable({}, {__tostring = deep})) end\n"
        "assert(not pcall(deep))\n",
        60000, LIMIT_LUA_MEMORY);
    g_assert_cmpstr(error, ==, "");
}

static void test_replaced_functions(void) {
    g_autofree char *error =
        run("local thread = coroutine.wrap(function(a)\n"
            "  return pcall(function() error({coroutine.yield(a + 1)}) end)\n"
            "end)\n"
            "assert(thread(1) == 2)\n"
            "local succeeded, thrown = thread('back')\n"
            "assert(not succeeded and thrown[1] == 'back' and not pcall(thread))\n"
            "assert(select('#', pcall(function() return nil, nil end)) == 3)\n"
            "assert(select(2, xpcall(error, string.upper, 'no', 0)) == 'NO')\n"
            "assert(select(2, xpcall(math.max, print, 1, 2)) == 2)\n"
            "assert(load('return x', '', 't', {x = 3})() == 3)\n"
            "assert(('ab'):rep(3, ',') == 'ab,ab,ab' and ('ab'):rep(0) == '' and (''):rep(2, '-') "
            "== '-')\n"
            "local list = {1, 2, 3}\n"
            "table.insert(list, 2, 9) table.insert(list, 4)\n"
            "assert(table.remove(list, 1) == 1 and table.remove(list) == 4)\n"
            "assert(table.concat(list) == '923' and table.remove({}) == nil)\n"
            "for size = 0, 40 do\n"
            "  local numbers = {}\n"
            "  for i = 1, size do numbers[i] = math.random(-5, 5) assert(math.abs(numbers[i]) <= "
            "5) end\n"
            "  table.sort(numbers)\n"
            "  for i = 2, size do assert(numbers[i - 1] <= numbers[i]) end\n"
            "end\n"
            "assert('\\%\\n' == '%\\n' and [[\\%]] == '\\\\%') -- \\% it's\n",
            60000, LIMIT_LUA_MEMORY);
    g_assert_cmpstr(error, ==, "");
}

// ---- Patterns, against Lua's own ----

static const char TRIAL[] =
    "local text, pattern, from = ...\n"
    "local function said(succeeded, ...)\n"
    "  local values = {...}\n"
    "  for i = 1, select('#', ...) do values[i] = tostring(values[i]) end\n"
    "  return succeeded and table.concat(values, '|') or 'error'\n"
    "end\n"
    "return said(pcall(string.find, text, pattern, from)) .. ' ' ..\n"
    "  said(pcall(string.find, text, pattern, from, true)) .. ' ' ..\n"
    "  said(pcall(string.match, text, pattern, from)) .. ' ' ..\n"
    "  said(pcall(string.gsub, text, pattern, '<%1%%%0>')) .. ' ' ..\n"
    "  said(pcall(string.gsub, text, pattern, {a = 1, b = false}, 2)) .. ' ' ..\n"
    "  said(pcall(function()\n"
    "    local all = ''\n"
    "    for a, b in text:gmatch(pattern) do all = all .. a .. ',' .. tostring(b) end\n"
    "    return all\n"
    "  end))\n";

static void push_trial(lua_State *lua, const char *text, const char *pattern, int from) {
    lua_pushvalue(lua, 1);
    lua_pushstring(lua, text);
    lua_pushstring(lua, pattern);
    lua_pushinteger(lua, from);
    lua_call(lua, 3, 1);
}

static char *random_text(Rng *rng, const char *const *pieces, uint32_t count, uint32_t longest) {
    GString *text = g_string_new(NULL);
    for (uint32_t left = rng_below(rng, longest + 1); left > 0; left--)
        g_string_append(text, pieces[rng_below(rng, count)]);
    return g_string_free(text, FALSE);
}

static void compare_patterns(lua_State *ours, void *data) {
    static const char *const LETTERS[] = {"a", "a", "b", "1", " ", "(", ")", "]", "-", "B"};
    static const char *const PIECES[] = {
        "a", "a",  "b",  ".", "%a", "%d",  "%S",   "%p",    "%u",   "*",     "+",
        "-", "?",  "(",  ")", "()", "(.)", "[ab]", "[^a]",  "[a-]", "[]%d]", "^",
        "$", "%1", "%(", "%", "[",  "]",   "(a*)", "[0-b]", "%b()", "%f[a]", "%f[^%w]"};
    lua_State *theirs = data;
    g_assert_true(sandbox_compile(ours, TRIAL, strlen(TRIAL), (Place){0}));
    Rng rng = rng_new(1);
    for (int i = 0; i < 10000; i++) {
        g_autofree char *text = random_text(&rng, LETTERS, G_N_ELEMENTS(LETTERS), 8);
        g_autofree char *pattern = random_text(&rng, PIECES, G_N_ELEMENTS(PIECES), 4);
        int from = (int)rng_below(&rng, 12) - 4;
        push_trial(ours, text, pattern, from);
        push_trial(theirs, text, pattern, from);
        if (!g_str_equal(lua_tostring(ours, -1), lua_tostring(theirs, -1)))
            g_error("'%s' in '%s' from %d gives %s, not %s", pattern, text, from,
                    lua_tostring(ours, -1), lua_tostring(theirs, -1));
        lua_pop(ours, 1);
        lua_pop(theirs, 1);
    }
}

static void test_patterns(void) {
    lua_State *theirs = luaL_newstate();
    luaL_openlibs(theirs);
    g_assert_cmpint(luaL_loadstring(theirs, TRIAL), ==, LUA_OK);
    g_autoptr(Sandbox) sandbox = sandbox_new("a.luaskin", LIMIT_LUA_MEMORY, NULL);
    g_assert_true(sandbox_run(sandbox, (SandboxTask){"it", 600000}, compare_patterns, theirs));
    lua_close(theirs);
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/sandbox/time", test_time);
    g_test_add_func("/sandbox/one-pause-is-forgiven", test_one_pause_is_forgiven);
    g_test_add_func("/sandbox/memory", test_memory);
    g_test_add_func("/sandbox/no-way-out", test_no_way_out);
    g_test_add_func("/sandbox/replaced-functions", test_replaced_functions);
    g_test_add_func("/sandbox/patterns", test_patterns);
    return g_test_run();
}
