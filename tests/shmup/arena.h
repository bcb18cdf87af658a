// A small stage on a plain chart, for tests that play it and look.
//
// The chart runs at 120 BPM for 40 s, so beat n is at n / 2 s. The ship starts at
// (192, 384), and a wave's usual place is (192, 96), straight above it.
#pragma once

#include "shmup/sim/world.h"
#include "shmup/trace.h"
#include "shmup/view.h"

typedef struct {
    const char *stage;  // the inside of the Stage block
    const char *blocks; // what follows it
    const char *chart;  // BMS text in place of the plain chart
    const char *folder;
    Difficulty difficulty;
    uint64_t seed;
    ShmupOptions options;
} ArenaSetup;

typedef struct {
    Diagnostics *diagnostics;
    Stage *stage;
    Chart *chart;
    StagePlan *plan;
    Shmup *run;
    ShmupView *view;
} Arena;

// A ship whose one cannon fires a shot of 10 damage on each press, and every beat.
#define PLAIN_SHIP                                                                               \
    "Entity ship { maxHealth = 100 collisionRadius = 2 moveSpeed = 240 abilities = radar "       \
    "Cannon { damage = 10 damageType = lance shootDelay = 1 Shot { speed = 4800 radius = 1 } } " \
    "Cannon { when = strike damage = 10 Shot { speed = 4800 radius = 1 } } } "

// An error in the stage fails the test.
Arena *arena_open(ArenaSetup setup);
#define arena_new(...) arena_open((ArenaSetup){.stage = __VA_ARGS__})
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

// All the messages from loading, planning and tracing a stage.
char *arena_messages(ArenaSetup setup);

// Advances to a song time, and looks.
const ShmupView *arena_at(Arena *arena, double time_s);
void arena_key(Arena *arena, double time_s, Key key, bool down);
void arena_hold(Arena *arena, double from_s, double to_s, Key key);
// Taps fire, and waits 0.2 s for the shot to land.
void arena_shoot(Arena *arena, double time_s);
ShmupResult arena_result(const Arena *arena);

// The first enemy of this entity that is in the run now, or NULL.
const Enemy *arena_enemy(const Arena *arena, const char *entity);
// The first enemy sprite with this art in the latest view, or NULL.
const ViewSprite *arena_sprite(const Arena *arena, Art art);

// The beats of the traced volleys, as "4 4.5 6".
char *arena_beats(const Arena *arena);

#define assert_near(value, wanted, slack) \
    g_assert_cmpfloat_with_epsilon((double)(value), (wanted), (slack))
#define assert_at(thing, wanted_x, wanted_y, slack) \
    G_STMT_START {                                  \
        assert_near((thing).x, wanted_x, slack);    \
        assert_near((thing).y, wanted_y, slack);    \
    }                                               \
    G_STMT_END
#define assert_beats(arena, wanted)                         \
    G_STMT_START {                                          \
        g_autofree char *traced_beats = arena_beats(arena); \
        g_assert_cmpstr(traced_beats, ==, wanted);          \
    }                                                       \
    G_STMT_END
