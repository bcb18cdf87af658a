// What there is to draw and to hear in a run at one moment. Looking changes nothing.
//
// Places are field pixels, (0, 0) being the top left of the field on screen, also
// in a roaming stage. They are carried on from the latest step to the very time
// asked for, so motion is smooth at any frame rate. `angle` is how far to turn the
// art clockwise. Draw back to front in the order of the lists below.
#pragma once

#include "shmup/art.h"
#include "shmup/scenery.h"
#include "shmup/shmup.h"

typedef struct TileMap TileMap;

enum { SHMUP_MOST_POWER = 4 };

typedef struct {
    const TileMap *map;     // NULL if the stage has none, or its file is gone
    const Scenery *scenery; // NULL if the stage has none
    // The map pixel at the field's top left. If `wraps`, the map repeats on both
    // axes, and the camera may be anywhere.
    Point camera;
    bool wraps;
    float brightness;        // multiply the tiles by this: dim, and pulsing on the beat
    float steady_brightness; // the same without the pulse
} ViewLane;

typedef struct {
    Art art;
    StageColor color; // of its accent
    float x, y, angle;
    float scale; // of the art's own size
    bool is_mirrored;
    float alpha;
    float whiten;      // 0 to 1: it has just been hit
    float darken;      // 0 to 1: it is a wreck, disabled or broken
    bool is_boss;      // a boss, or a part that is mounted on one
    bool is_goal;      // destroying it counts towards a goal that is not yet met
    bool is_heavy;     // a strike's shot: draw it bright
    bool is_on_ground; // these come first; the others may cast a shadow
} ViewSprite;

typedef struct {
    float x, y, angle; // angle 0 faces up
    float bank;        // -1 moving left, to 1 moving right
    float radius;      // of the hitbox
    float focus;       // 0 to 1: how strongly to show the hitbox, above the bullets
    float safety_s;    // of invulnerability left
    float reach;       // within which a PGREAT turns bullets into gems
    float jam;         // 1 to 0: a stray strike has silenced its guns and its striker
    bool is_alive;
} ViewShip;

typedef struct {
    EffectKind kind;
    StageColor color;
    float x, y;
    float size;     // a radius
    float progress; // 0 to 1
} ViewEffect;

typedef enum {
    WARNING_MUZZLE, // bullets will leave the circle of `radius` round (x, y)
    WARNING_WALL,   // bullets will leave the line from (x, y) to (x1, y1)
    WARNING_BEAM,   // a beam will lie on that line, `radius` to each side
    WARNING_BLAST,  // a shell will land on the circle; it is now at (x1, y1)
} WarningKind;

typedef struct {
    WarningKind kind;
    StageColor color;
    float x, y, x1, y1, radius;
    float progress; // 0 when announced, 1 when it turns harmful
    bool is_gold;   // what it announces is harmless
} ViewWarning;

typedef struct {
    StageColor color;
    float x, y, x1, y1;
    float radius; // harmful to each side of the line
    float alpha;  // below 1 it is fading, and harmless
    bool is_gold; // harmless, and pays while the ship is in it
} ViewBeam;

typedef struct {
    float x, y;
    float dx, dy;        // the unit vector that it faces
    float radius;        // of its hit circle: scale the art by radius / art_radius(art)
    float alpha;         // below 1 it has been cleared and is harmless
    float glow;          // 0 to 1: it sparkles, has just been fired or is about to burst
    unsigned art : 8;    // Art
    unsigned color : 24; // StageColor
} ViewBullet;

typedef enum {
    PICKUP_GEM,  // a bullet that a strike has turned; it flies to the ship
    PICKUP_GOLD, // a broken boss's bullet, still on its course: to be flown into
    PICKUP_POWER,
    PICKUP_REPAIR,
    PICKUP_COUNT,
} PickupKind;

// Harmless, so it must never look like a bullet.
typedef struct {
    PickupKind kind;
    float x, y;
    float age_s;
    bool is_drawn_in; // it is flying to the ship
} ViewPickup;

// A note to strike, as a ring that closes on the ship.
typedef struct {
    float progress; // 0 when it appears, 1 at the note's time, and on while it may be struck late
    float until_s;  // the note's time; negative once that has passed
    bool is_downbeat;
} ViewRing;

// The latest strike or miss.
typedef struct {
    Grade grade;    // GRADE_POOR for a miss, GRADE_EMPTY_POOR for a stray; GRADE_NONE before any
    int number;     // goes up with each
    float error_ms; // late is positive; of PGREAT to BAD
    float age_s;
} ViewJudgement;

typedef struct {
    const char *title;  // the stage's own words, or ""; else name it by `entity`
    const char *entity; // what to destroy, or "" for any ground unit
    int done, needed;
    bool has_target; // the nearest one, which may be far outside the field, is at:
    float x, y;
} ViewGoal;

typedef enum { ICON_NONE, ICON_ROBOT, ICON_TANK, ICON_BUILDING, ICON_BOSS, ICON_COUNT } MapIcon;

typedef struct {
    MapIcon icon;
    float x, y; // 0 to 1 across the radar
    bool is_goal;
} ViewBlip;

// The whole world in a roaming stage; in a lane, the field and what lies ahead.
typedef struct {
    bool is_shown;             // the ship has the radar ability
    float aspect;              // width over height
    float ship_x, ship_y;      // 0 to 1
    float x, y, width, height; // the field within it, likewise
    const ViewBlip *blips;
    size_t blip_count;
} ViewRadar;

typedef struct {
    bool is_present;
    const char *name;
    const char *phase_name;
    int phase; // from 0
    int phase_count;
    float health;    // 0 to 1, of this phase
    float time_left; // 1 to 0, of this phase
    float x, y;      // for a marker under the field
    bool is_broken;  // it fires gold until its next phase, or after the last until it leaves
    bool has_portrait;
    Art portrait;
    StageColor color;
} ViewBoss;

typedef struct {
    ShmupResult totals; // without the state hash
    float health;       // 0 to 1
    int bombs_left;
    bool has_notes;   // false in the replay of a run under the first rules: no rings, no overdrive
    int chain;        // notes struck in a row; kills, under the first rules
    float chain_left; // 0 to 1: how near the multiplier is to its highest, 8
    int multiplier;   // doubled in overdrive
    int groove;       // the same as `chain`; actions on the beat, under the first rules
    int power;        // 0 to SHMUP_MOST_POWER
    float charge;     // 0 to 1; at 1 the bomb key sets off the overdrive
    float overdrive_left; // 1 to 0 while it lasts
    float bar;            // 0 to 1 through the measure: an overdrive is best set off at 0
    float progress;       // 0 to 1 through the song
    double beat;
    double bpm;
    float pulse; // 1 on a beat, fading to 0; at most four a second
    float flash; // 0 to 1: lighten the whole field; at most three a second
    float shake; // 0 to 1
} ViewStatus;

typedef struct {
    StageSound sound;
    int64_t time_us;
} ViewSound;

// The lists belong to the view, and last until its next update.
typedef struct {
    ViewLane lane;
    const ViewSprite *shots; // the ship's; draw them dim
    size_t shot_count;
    const ViewSprite *enemies; // every node of every renderable
    size_t enemy_count;
    const ViewPickup *pickups;
    size_t pickup_count;
    const ViewSprite *ship_sprites;
    size_t ship_sprite_count;
    ViewShip ship;
    const ViewEffect *effects;
    size_t effect_count;
    const ViewWarning *warnings;
    size_t warning_count;
    const ViewBeam *beams;
    size_t beam_count;
    const ViewBullet *bullets; // large ones first
    size_t bullet_count;
    const ViewRing *rings; // the soonest first
    size_t ring_count;
    ViewJudgement judgement;
    const ViewGoal *goals;
    size_t goal_count;
    ViewBoss boss;
    ViewRadar radar;
    ViewStatus status;
    const ViewSound *sounds; // those since the previous update of this view
    size_t sound_count;
} ShmupView;

ShmupView *shmup_view_new(void);
void shmup_view_free(ShmupView *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ShmupView, shmup_view_free)

// Call after shmup_advance() with the same time. Allocates only when a list grows
// past its largest size so far. Effects play on after the run is over.
void shmup_view_update(ShmupView *view, const Shmup *shmup, int64_t time_us);
