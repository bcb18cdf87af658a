#include "skin/beatoraja/modules.h"

#include "skin/beatoraja/fields.h"

#include <math.h>

enum { LOUDEST = 2 };

static const ModuleSetup *setup_of(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static Live first_argument(lua_State *lua, IdKind kind) {
    return live_of_id(lua, setup_of(lua)->properties, kind, value_to_int(lua, 1), (Place){0});
}

static double number_of(lua_State *lua, IdKind kind) {
    return live_number(lua, setup_of(lua)->properties, first_argument(lua, kind));
}

static int push_number(lua_State *lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

static int push_truth(lua_State *lua, bool truth) {
    lua_pushboolean(lua, truth);
    return 1;
}

// Adding 0 turns -0, which Lua would print so, into 0.
static int push_whole(lua_State *lua, double number) {
    return push_number(lua, trunc(CLAMP(number, G_MININT32, G_MAXINT32)) + 0.0);
}

static int state_option(lua_State *lua) {
    return push_truth(lua,
                      live_truth(lua, setup_of(lua)->properties, first_argument(lua, IDS_OPTION)));
}

static int state_number(lua_State *lua) {
    return push_whole(lua, number_of(lua, IDS_NUMBER));
}

static int state_event_index(lua_State *lua) {
    return push_whole(lua, number_of(lua, IDS_BUTTON));
}

static int state_float_number(lua_State *lua) {
    bool is_rate = properties_know(setup_of(lua)->properties, IDS_RATE, value_to_int(lua, 1));
    double number = number_of(lua, is_rate ? IDS_RATE : IDS_FLOAT);
    return push_number(lua, number == NUMBER_NONE ? 0 : number);
}

static int state_text(lua_State *lua) {
    TextBuffer buffer;
    lua_pushstring(
        lua, live_text(lua, setup_of(lua)->properties, first_argument(lua, IDS_TEXT), &buffer));
    return 1;
}

static int state_offset(lua_State *lua) {
    const float *offset = properties_offset(setup_of(lua)->properties, value_to_int(lua, 1));
    lua_createtable(lua, 0, OFFSET_FIELD_COUNT);
    for (int field = 0; field < OFFSET_FIELD_COUNT; field++) {
        lua_pushlstring(lua, &OFFSET_FIELDS[field], 1);
        lua_pushnumber(lua, offset[field] + 0.0);
        lua_rawset(lua, -3);
    }
    return 1;
}

static int state_time(lua_State *lua) {
    return push_number(lua, properties_now_us(setup_of(lua)->properties));
}

static int state_timer(lua_State *lua) {
    return push_number(
        lua, live_start_us(lua, setup_of(lua)->properties, first_argument(lua, IDS_TIMER)));
}

static int state_set_timer(lua_State *lua) {
    if (!properties_set_timer(setup_of(lua)->properties, value_to_int(lua, 1),
                              lua_tonumber(lua, 2)))
        luaL_error(lua, "a skin can set only its own timers, 10000 to 19999");
    return push_truth(lua, true);
}

static int state_event_exec(lua_State *lua) {
    sandbox_check(lua);
    live_fire(lua, setup_of(lua)->properties, first_argument(lua, IDS_EVENT), value_to_int(lua, 2),
              value_to_int(lua, 3));
    return push_truth(lua, true);
}

static int set_rate(lua_State *lua) {
    live_drag(lua, setup_of(lua)->properties, first_argument(lua, IDS_RATE), lua_tonumber(lua, 2));
    return push_truth(lua, true);
}

static const char *sound_argument(lua_State *lua) {
    return sources_sound(lua, setup_of(lua)->sources, luaL_checkstring(lua, 1));
}

static int play_sound(lua_State *lua, bool loops) {
    const SkinHost *host = setup_of(lua)->host;
    const char *file = sound_argument(lua);
    double volume = lua_isnoneornil(lua, 2) ? 1 : lua_tonumber(lua, 2);
    if (file && host->play_sound)
        host->play_sound(host->data, file, volume > 0 ? (float)MIN(volume, LOUDEST) : 0, loops);
    return push_truth(lua, true);
}

static int state_audio_play(lua_State *lua) {
    return play_sound(lua, false);
}

static int state_audio_loop(lua_State *lua) {
    return play_sound(lua, true);
}

static int tell_of_sound(lua_State *lua, void (*tell)(void *data, const char *path)) {
    const char *file = sound_argument(lua);
    if (file && tell)
        tell(setup_of(lua)->host->data, file);
    return push_truth(lua, true);
}

static int state_audio_stop(lua_State *lua) {
    return tell_of_sound(lua, setup_of(lua)->host->stop_sound);
}

static int state_audio_preload(lua_State *lua) {
    return tell_of_sound(lua, setup_of(lua)->host->prepare_sound);
}

static int is_key_down(lua_State *lua) {
    const SkinHost *host = setup_of(lua)->host;
    const char *name = lua_tostring(lua, 1);
    return push_truth(lua, name && host->is_key_down && host->is_key_down(host->data, name));
}

// clang-format off
static const char MAIN_STATE[] =
    "local state, own, list, is_in_play = ...\n"
    "local number, rate, open = state.number, state.float_number, io.open\n"
    "state.timer_off_value = -2^63\n"
    "local function count(id) return math.max(number(id), 0) end\n"
    "function state.judge(grade) return count(grade == 5 and 420 or 110 + grade) end\n"
    "function state.gauge() return is_in_play and rate(1107) or 0 end\n"
    "function state.gauge_type() return is_in_play and state.event_index(40) or 0 end\n"
    "for name, id in pairs{exscore = 71, exscore_best = 150, exscore_rival = 121} do\n"
    "  state[name] = function() return count(id) end\n"
    "end\n"
    "for name, id in pairs{rate = 111, rate_best = 112, rate_rival = 115} do\n"
    "  state[name] = function() return rate(id) end\n"
    "end\n"
    "for name, id in pairs{volume_sys = 17, volume_key = 18, volume_bg = 19} do\n"
    "  state[name] = function() return rate(id) end\n"
    "  state['set_' .. name] = function(value) return own.set_rate(id, value) end\n"
    "end\n"
    "local function write(path, mode, text)\n"
    "  local file = open(path, mode)\n"
    "  return file ~= nil and file:write(tostring(text)) ~= nil\n"
    "end\n"
    "function state.file_write(path, text) return write(path, 'w', text) end\n"
    "function state.file_append(path, text) return write(path, 'a', text) end\n"
    "function state.file_clear(path) return write(path, 'w', '') end\n"
    "function state.file_mkdir() return true end\n"
    "function state.file_exists(path) return (open(path) or list(path)) ~= nil end\n"
    "function state.file_read_lines(path)\n"
    "  local file, lines = open(path), {}\n"
    "  if file then for line in file:lines() do lines[#lines + 1] = line end end\n"
    "  return lines\n"
    "end\n"
    "function state.file_count_lines(path) return #state.file_read_lines(path) end\n"
    "function state.file_list(folder, pattern)\n"
    "  local found = {}\n"
    "  for _, name in ipairs(list(folder) or {}) do\n"
    "    local path = folder:gsub('/*$', '/', 1) .. name\n"
    "    local from, to = path:find(pattern and pattern ~= '' and pattern or '.*')\n"
    "    if from then found[#found + 1] = path:sub(from, to) .. '\\n' end\n"
    "  end\n"
    "  return table.concat(found), #found\n"
    "end\n"
    "function state.http_get() return nil, 'skins have no network' end\n"
    "state.http_get_lines = state.http_get\n"
    "package.loaded.main_state = state\n";

static const char UTILITIES[] =
    "local state = package.loaded.main_state\n"
    "local time, timer, off = state.time, state.timer, state.timer_off_value\n"
    "local timers, events = {}, {}\n"
    "function timers.now_timer(start) return start ~= off and time() - start or 0 end\n"
    "function timers.is_timer_on(start) return start ~= off end\n"
    "function timers.is_timer_off(start) return start == off end\n"
    "function timers.timer_function(id) return function() return timer(id) end end\n"
    "function timers.timer_observe_boolean(holds)\n"
    "  local start = off\n"
    "  return function()\n"
    "    if not holds() then start = off elseif start == off then start = time() end\n"
    "    return start\n"
    "  end\n"
    "end\n"
    "function timers.new_passive_timer()\n"
    "  local start = off\n"
    "  return {timer = function() return start end,\n"
    "          turn_on = function() start = start == off and time() or start return true end,\n"
    "          turn_on_reset = function() start = time() return true end,\n"
    "          turn_off = function() start = off return true end}\n"
    "end\n"
    "local function on_turning_true(holds, action)\n"
    "  local held = false\n"
    "  return function()\n"
    "    local before = held\n"
    "    held = holds()\n"
    "    if held and not before then action() end\n"
    "    return true\n"
    "  end\n"
    "end\n"
    "events.event_observe_turn_true = on_turning_true\n"
    "function events.event_observe_timer_on(started, action)\n"
    "  return on_turning_true(function() return started() ~= off end, action)\n"
    "end\n"
    "function events.event_observe_timer_off(started, action)\n"
    "  return on_turning_true(function() return started() == off end, action)\n"
    "end\n"
    "function events.event_observe_timer(started, action)\n"
    "  local seen = off\n"
    "  return function()\n"
    "    local start = started()\n"
    "    if start ~= seen and start ~= off then seen = start action() end\n"
    "    return true\n"
    "  end\n"
    "end\n"
    "function events.event_min_interval(interval_ms, action)\n"
    "  local last = off\n"
    "  return function()\n"
    "    if (time() - last) / 1000 >= interval_ms then last = time() action() end\n"
    "    return true\n"
    "  end\n"
    "end\n"
    "package.loaded.timer_util, package.loaded.event_util = timers, events\n";

// libGDX's key codes, from 0, by the names of its constants and then SDL's.
static const char KEYS[] =
    "local state, own = ...\n"
    "local codes, names = {}, {}\n"
    "local function add(code, constant, name) codes[constant], names[code] = code, name end\n"
    "for i = 0, 9 do add(7 + i, 'NUM_' .. i, i) add(144 + i, 'NUMPAD_' .. i, 'Keypad ' .. i) end\n"
    "for i = 0, 25 do add(29 + i, string.char(65 + i), string.char(65 + i)) end\n"
    "for i = 1, 12 do add(243 + i, 'F' .. i, 'F' .. i) end\n"
    "for code, constant, name in ('19 UP Up,20 DOWN Down,21 LEFT Left,22 RIGHT Right,'\n"
    "  .. '57 ALT_LEFT Left Alt,58 ALT_RIGHT Right Alt,59 SHIFT_LEFT Left Shift,'\n"
    "  .. '60 SHIFT_RIGHT Right Shift,61 TAB Tab,62 SPACE Space,66 ENTER Return,'\n"
    "  .. '67 BACKSPACE Backspace,92 PAGE_UP PageUp,93 PAGE_DOWN PageDown,3 HOME Home,'\n"
    "  .. '112 FORWARD_DEL Delete,129 CONTROL_LEFT Left Ctrl,130 CONTROL_RIGHT Right Ctrl,'\n"
    "  .. '131 ESCAPE Escape,132 END End'):gmatch('(%d+) (%S+) ([^,]+)') do\n"
    "  add(tonumber(code), constant, name)\n"
    "end\n"
    "function state.key_pressed(key)\n"
    "  return own.is_key_down(names[key] or names[codes[tostring(key):upper()] or false])\n"
    "end\n"
    "return codes\n";

// Skins ask Java for the keyboard and for a folder's files. All else that they ask it for is one
// object that takes any call and does nothing.
static const char JAVA[] =
    "local state, own, list, codes = ...\n"
    "local inert = {}\n"
    "local function itself() return inert end\n"
    "local function zero() return 0 end\n"
    "local function no() return false end\n"
    "local answers = {readLine = function() end, hasNext = no, exists = no, ready = no}\n"
    "local anything = {__index = function(_, key)\n"
    "                    return type(key) == 'string' and (answers[key] or inert) or nil\n"
    "                  end,\n"
    "                  __newindex = no, __call = itself, __add = zero, __sub = zero, __mul = zero,\n"
    "                  __div = zero, __unm = zero, __lt = no, __le = no,\n"
    "                  __concat = function() return '' end}\n"
    "setmetatable(inert, anything)\n"
    "local function object(members) return setmetatable(members, anything) end\n"
    "local function file(path, name)\n"
    "  path = tostring(path) .. (name and '/' .. tostring(name) or '')\n"
    "  local function is_folder() return list(path) ~= nil end\n"
    "  local function its_path() return path end\n"
    "  return object{\n"
    "    getPath = its_path, getAbsolutePath = its_path, toString = its_path,\n"
    "    getName = function() return path:match('([^/\\\\]*)[/\\\\]*$') end,\n"
    "    isDirectory = is_folder, exists = function() return state.file_exists(path) end,\n"
    "    isFile = function() return state.file_exists(path) and not is_folder() end,\n"
    "    mkdir = state.file_mkdir, mkdirs = state.file_mkdir,\n"
    "    list = function() return list(path) or {} end,\n"
    "    listFiles = function()\n"
    "      local files = list(path) or {}\n"
    "      for i, each in ipairs(files) do files[i] = file(path:gsub('/$', ''), each) end\n"
    "      return files\n"
    "    end}\n"
    "end\n"
    "local function is_pressed(_, key) return type(key) == 'number' and state.key_pressed(key) end\n"
    "local classes = {\n"
    "  ['com.badlogic.gdx.Gdx'] =\n"
    "    object{input = object{isKeyPressed = is_pressed, isKeyJustPressed = no}},\n"
    "  ['com.badlogic.gdx.Input'] = object{Keys = codes},\n"
    "  ['com.badlogic.gdx.Input$Keys'] = codes,\n"
    "  ['java.io.File'] = object{new = file}}\n"
    "luajava = {createProxy = itself, loadLib = itself}\n"
    "function luajava.bindClass(name) return classes[name] or inert end\n"
    "function luajava.new(class, ...) return (class.new or itself)(...) end\n"
    "function luajava.newInstance(name, ...) return ((classes[name] or inert).new or itself)(...) end\n"
    "package.loaded.luajava = luajava\n";

static const char GLOBALS[] =
    "for _, module in ipairs{'main_state', 'timer_util', 'event_util'} do\n"
    "  for name, member in pairs(package.loaded[module]) do _G[name] = member end\n"
    "end\n";
// clang-format on

void modules_install(lua_State *lua, const ModuleSetup *setup) {
    static const luaL_Reg STATE[] = {{"option", state_option},
                                     {"number", state_number},
                                     {"float_number", state_float_number},
                                     {"event_index", state_event_index},
                                     {"text", state_text},
                                     {"offset", state_offset},
                                     {"time", state_time},
                                     {"timer", state_timer},
                                     {"set_timer", state_set_timer},
                                     {"event_exec", state_event_exec},
                                     {"audio_play", state_audio_play},
                                     {"audio_loop", state_audio_loop},
                                     {"audio_stop", state_audio_stop},
                                     {"audio_dispose", state_audio_stop},
                                     {"audio_preload", state_audio_preload},
                                     {0}};
    static const luaL_Reg OWN[] = {{"set_rate", set_rate}, {"is_key_down", is_key_down}, {0}};
    ModuleSetup *kept = sandbox_keep(lua, sizeof *kept);
    *kept = *setup;
    int list = lua_gettop(lua), state = list + 1, own = list + 2;
    for (int table = state; table <= own; table++) {
        lua_newtable(lua);
        lua_pushlightuserdata(lua, kept);
        luaL_setfuncs(lua, table == state ? STATE : OWN, 1);
    }
    const int shared[] = {state, own, list};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(shared); i++) // for JAVA, and then for MAIN_STATE
        lua_pushvalue(lua, shared[i % G_N_ELEMENTS(shared)]);
    lua_pushboolean(lua, setup->is_in_play);
    sandbox_install(lua, MAIN_STATE, 4, 0);
    sandbox_install(lua, UTILITIES, 0, 0);
    lua_pushvalue(lua, state);
    lua_pushvalue(lua, own);
    sandbox_install(lua, KEYS, 2, 1);
    sandbox_install(lua, JAVA, 4, 0);
    if (setup->are_global)
        sandbox_install(lua, GLOBALS, 0, 0);
    lua_settop(lua, list - 1);
}
