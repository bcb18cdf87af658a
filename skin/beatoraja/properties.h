// The game as beatoraja's skins see it: numbered options, values, timers, offsets and events.
// skin/ids.c says what each id means; this binds them to one scene, and to each frame's state.
#pragma once

#include "skin/beatoraja/sandbox.h"
#include "skin/frame/expr.h"
#include "skin/ids.h"
#include "skin/skin.h"

typedef struct Properties Properties;
typedef struct Property Property;

#define NUMBER_NONE G_MININT32
#define TIMER_OFF_US (-0x1p63)
// These skins take a song to end so long after its last note.
#define MUSIC_END_AFTER_S 5.0

// `info` is borrowed.
Properties *properties_new(const SkinScene *scene, const SkinInfo *info);
void properties_free(Properties *properties);

// What a play skin says of its lanes, from which some of the values follow.
typedef struct {
    Mode mode;
    float height;
    int regions;    // that have a judgement of their own, 1 to 3
    int bomb_grade; // the worst that starts a bomb
} LaneSetup;

void properties_set_lanes(Properties *properties, LaneSetup lanes);

// Takes in a frame's state or, for NULL, a made-up one.
void properties_update(Properties *properties, const SkinState *state);

// Since the scene opened.
double properties_now_us(const Properties *properties);

// Where one of the scene's values is in every frame. One that the scene lacks stays zeroed.
const SkinValue *properties_value(const Properties *properties, SkinNameKind kind, const char *name,
                                  int index);
// The same for a value that each of the up to three regions of the lanes has.
typedef struct {
    const SkinValue *timer, *grade, *combo;
} RegionValues;
RegionValues properties_region(const Properties *properties, int region);

// ---- Offsets ----

enum { OFFSET_LIFT = 3, OFFSET_HIDDEN = 5, OFFSET_WHOLE_SCREEN = 10, OFFSET_COUNT = 200 };
enum { OFFSET_X, OFFSET_Y, OFFSET_W, OFFSET_H, OFFSET_R, OFFSET_A, OFFSET_FIELD_COUNT };
#define OFFSET_FIELDS "xywhra"

// Its fields. An id out of range has some that nothing else reads.
float *properties_offset(Properties *properties, int id);

// ---- Live values ----

// What a skin gives for a value that changes: an id or a function. Zeroed, it is not given.
typedef struct {
    Property *property;
    int function; // in Lua's registry
    bool is_negated;
} Live;

static inline bool live_is_given(Live live) {
    return live.property || live.function;
}

// Whether we know what the id means.
bool properties_know(Properties *properties, IdKind kind, int id);
// Whether it has a value in this scene, or presses one of its buttons.
bool properties_bind(Properties *properties, IdKind kind, int id);
// An id that we do not know is not given, and has one warning about `place`. See sandbox_warn().
Live live_of_id(lua_State *lua, Properties *properties, IdKind kind, int id, Place place);

// Where nothing is given or a function fails, these give false, NUMBER_NONE, "" and "off".
bool live_truth(lua_State *lua, const Properties *properties, Live live);
double live_number(lua_State *lua, const Properties *properties, Live live);
const char *live_text(lua_State *lua, const Properties *properties, Live live, TextBuffer *buffer);
// Whether the timer runs, and for how long.
bool live_elapsed_ms(lua_State *lua, const Properties *properties, Live live, int64_t *elapsed_ms);
// When it started, on the clock of properties_now_us(), or TIMER_OFF_US.
double live_start_us(lua_State *lua, const Properties *properties, Live live);

// Runs an event. A negative `step` goes the other way.
void live_fire(lua_State *lua, Properties *properties, Live event, int step, int second);
// Sets what a slider shows, from 0 to 1.
void live_drag(lua_State *lua, Properties *properties, Live rate, double value);
// The scene's button that does that, or NO_SLOT.
int live_button(Live live);

bool properties_take_hit(Properties *properties, SkinHit *hit);

// ---- The skin's own timers and events ----

// Without a `source` the skin sets the timer itself.
void properties_add_timer(Properties *properties, int id, Live source);
// False for an id that is not the skin's own.
bool properties_set_timer(Properties *properties, int id, double start_us);
void properties_add_event(Properties *properties, int id, Live action, Live condition,
                          int interval_ms);
// Once in each frame, before anything is drawn.
void properties_run_own(lua_State *lua, Properties *properties);
