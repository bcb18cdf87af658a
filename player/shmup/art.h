// The bundled pictures, colours and sounds that stage files use by name.
//
// Stages store the names, so a name is never dropped or changed. Sizes below are
// field pixels at scale 1. Enemy art faces down and the ship's art faces up.
// Bullet art that has a direction faces down, and takes the bullet's colour.
#pragma once

#include "base/limits.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    // The player.
    ART_SHIP,        // 28 px
    ART_SHIP_HEAVY,  // 34 px, broad
    ART_SHIP_SWIFT,  // 22 px wide, slim
    ART_BOLT,        // a spread shot
    ART_LANCE,       // a focused shot
    ART_HEAVY_SHOT,  // 24 px wide, a strike's
    ART_WAVE_SHOT,   // 36 px wide, a crescent
    ART_SEEKER_SHOT, // a small dart
    // Flying enemies, each with an accent that takes a colour.
    ART_SCOUT,        // 24 px, light
    ART_DART,         // 24 px, pointed and fast
    ART_DRONE,        // 20 px, round
    ART_SENTRY,       // 32 px, hovering gun
    ART_SPINNER,      // 32 px, the same from every side
    ART_EYE,          // 32 px, laser lens
    ART_BOMBER,       // 48 px, wide wings
    ART_GUNSHIP,      // 56 px
    ART_CARRIER,      // 72 px, with a bay at the front
    ART_MEDIC,        // 28 px, repairs others
    ART_BEETLE,       // 28 px, an insect
    ART_KITE,         // 28 px, an ice shard
    ART_JELLY,        // 28 px, a sea creature
    ART_MASK,         // 28 px, a temple's fox
    ART_BOSS_COMET,   // 96 px, an icy crystal
    ART_BOSS_MANTA,   // 112 px wide, a winged ray
    ART_BOSS_CITADEL, // 104 px, a round fortress
    // Six families of parts to build bosses from. Hulls are 96 px.
    ART_CRYSTAL_HULL,
    ART_RAY_HULL,
    ART_FORGE_HULL,
    ART_HIVE_HULL,
    ART_WAR_HULL,
    ART_SHRINE_HULL,
    // 60 px: a mid-boss, or a boss's prow or tail.
    ART_CRYSTAL_BODY,
    ART_RAY_BODY,
    ART_FORGE_BODY,
    ART_HIVE_BODY,
    ART_WAR_BODY,
    ART_SHRINE_BODY,
    // Ground units.
    ART_TANK,   // 32 px, a hull with no gun
    ART_BUNKER, // 36 px, a gun's base
    ART_DISH,   // 28 px, radar
    // Parts for nested renderables.
    ART_TURRET, // 20 px, a dome with a barrel; turns about its centre
    ART_PILOT,  // 10 px, a driver or passenger
    ART_HATCH,  // 14 px, a lid
    ART_GATE,   // 24 x 10 px, a door
    ART_WING,   // 40 px, a left wing; mirrored for the right
    ART_CORE,   // 20 px, a glowing jewel
    ART_HALO,   // 64 px, a thin ring of segments
    ART_WRECK,  // 32 px, scorched debris
    // The families' left wings: 64 px, with the root at the right edge.
    ART_CRYSTAL_WING,
    ART_RAY_WING,
    ART_FORGE_WING,
    ART_HIVE_WING,
    ART_WAR_WING,
    ART_SHRINE_WING,
    // 34 px.
    ART_CRYSTAL_POD,
    ART_RAY_POD,
    ART_FORGE_POD,
    ART_HIVE_POD,
    ART_WAR_POD,
    ART_SHRINE_POD,
    // 28 px; they turn about the centre, and the muzzle is at (0, 14).
    ART_CRYSTAL_GUN,
    ART_RAY_GUN,
    ART_FORGE_GUN,
    ART_HIVE_GUN,
    ART_WAR_GUN,
    ART_SHRINE_GUN,
    // 130 px, open, to go behind a hull.
    ART_CRYSTAL_CREST,
    ART_RAY_CREST,
    ART_FORGE_CREST,
    ART_HIVE_CREST,
    ART_WAR_CREST,
    ART_SHRINE_CREST,
    // Bullets, drawn about twice as large as their hit circle.
    ART_PELLET,  // hit radius 3
    ART_ORB,     // 5
    ART_BALL,    // 8
    ART_SUN,     // 12
    ART_RICE,    // 3, oval
    ART_NEEDLE,  // 2.5, long and thin
    ART_ARROW,   // 4
    ART_DIAMOND, // 4
    ART_STAR,    // 4
    ART_HOOP,    // 6, hollow
    ART_MISSILE, // 4
    ART_COUNT,
    ART_FIRST_BULLET = ART_PELLET,
    // From ART_COUNT on come the stage's own, as StageInfo.pictures lists them.
    ART_LIMIT = ART_COUNT + LIMIT_STAGE_PICTURES,
} Art;

_Static_assert(ART_LIMIT <= UINT8_MAX + 1, "a bullet has a byte for its art");

static inline bool art_is_bullet(Art art) {
    return art >= ART_FIRST_BULLET && art < ART_COUNT;
}

// One of these or, from COLOR_COUNT up, a stage's own as 0xRRGGBB.
typedef enum {
    COLOR_RED,
    COLOR_ORANGE,
    COLOR_YELLOW,
    COLOR_GREEN,
    COLOR_CYAN,
    COLOR_BLUE,
    COLOR_VIOLET,
    COLOR_PINK,
    COLOR_WHITE,
    COLOR_COUNT,
} StageColor;

typedef enum {
    EFFECT_NONE,
    EFFECT_SPARK,     // a shot lands
    EFFECT_FLASH,     // at a muzzle
    EFFECT_SMOKE,     // a puff
    EFFECT_RIPPLE,    // a thin ring that widens
    EFFECT_EXPLOSION, // something is destroyed
    EFFECT_BLAST,     // a lobbed shell lands; its size is the harmful radius
    EFFECT_GRAZE,
    EFFECT_REPAIR,
    EFFECT_HURT,   // the ship is hit
    EFFECT_BOMB,   // a shock wave from the ship
    EFFECT_BEAT,   // an action on the beat
    EFFECT_STRIKE, // its size is how far it turns bullets into pickups
    EFFECT_IMPACT, // a heavy shot lands
    EFFECT_PICKUP,
    EFFECT_OVERDRIVE,
    EFFECT_JAM, // a strike with no note stops the guns
    EFFECT_COUNT,
} EffectKind;

typedef enum {
    SOUND_NONE,
    SOUND_SHOT, // the ship fires; frequent, so quiet
    SOUND_TICK, // a shot lands; likewise
    SOUND_EXPLOSION,
    SOUND_BIG_EXPLOSION,
    SOUND_GRAZE,
    SOUND_HURT,
    SOUND_BOMB,
    SOUND_BEAT,  // an action on the beat
    SOUND_ALARM, // a boss arrives
    SOUND_PHASE, // a boss phase is broken
    SOUND_CHARGE,
    SOUND_LASER,
    SOUND_CANNON,
    SOUND_MISSILE,
    SOUND_GATE,
    SOUND_STRIKE, // a thump under the note's own sound
    SOUND_IMPACT, // a heavy shot lands
    SOUND_PICKUP,
    SOUND_POWER, // power or a repair is picked up
    SOUND_READY, // the overdrive is charged
    SOUND_OVERDRIVE,
    SOUND_JAM,
    SOUND_GOAL, // one of a roaming stage's is reached
    SOUND_COUNT,
    // From SOUND_COUNT on come the stage's own, as StageInfo.sounds lists them.
    SOUND_LIMIT = SOUND_COUNT + LIMIT_STAGE_SOUNDS,
} StageSound;

// Bundled tile sheets, at shmup/tiles/NAME.png in the bundled charts. Each has 8
// columns and 4 rows of 32 px tiles, with no margin or spacing:
//   0..15   low ground meeting high; bits 1, 2, 4, 8 say that the north-west,
//           north-east, south-east and south-west corner is high
//   16..19  variants of tile 0      20..23  variants of tile 15
//   24..27  the frames of an animated variant of tile 0
//   28..31  props with clear surrounds, for a layer above
typedef enum {
    SHEET_CANYON,
    SHEET_CIRCUIT,
    SHEET_OCEAN,
    SHEET_NEBULA,
    SHEET_GLACIER,
    SHEET_EMBER,
    SHEET_COUNT,
} BundledSheet;

// The names, in lower case as the enumerators have them ("boss_comet"), then NULL.
extern const char *const ART_NAMES[ART_COUNT + 1];
extern const char *const COLOR_NAMES[COLOR_COUNT + 1];
extern const char *const EFFECT_NAMES[EFFECT_COUNT + 1];
extern const char *const SOUND_NAMES[SOUND_COUNT + 1];
extern const char *const SHEET_NAMES[SHEET_COUNT + 1];

// The picture of a bundled sheet, and its tileset for Tiled. The caller frees it.
char *bundled_sheet_path(BundledSheet sheet);
char *bundled_tileset_path(BundledSheet sheet);

// The hit radius that goes with a picture at scale 1. A stage's own has an orb's.
double art_radius(Art art);
// The damage that a bullet of this art does unless its stage says otherwise.
double art_damage(Art art);
// 0xRRGGBB.
uint32_t stage_color_rgb(StageColor color);
// Reads "#ffcc00" or "#fc0" into a StageColor.
bool stage_color_parse(const char *text, int *color);
// How long an effect shows.
double effect_seconds(EffectKind kind);
