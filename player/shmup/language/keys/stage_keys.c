// The keys that lay out a stage: its ground, its waves and their paths.
#include "shmup/language/keys.h"

static const char *const SCROLL_NAMES[] = {"pixel", "tile", NULL};
static const char *const STEERING_NAMES[] = {"lane", "four", "eight", "rotate", NULL};
static const char *const ENTRANCE_NAMES[] = {"top", "left", "right", "warp", NULL};

#define OWNER StageDef
const StageKey STAGE_KEYS[] = {
    {KEY("version", INTEGER, version), RANGE(1, 1), .meaning = "of this language"},
    {KEY("title", TEXT, title), .meaning = "shown to players; the block's name if left out"},
    {KEY("author", TEXT, author), .meaning = "who made it"},
    {KEY("chart", TEXT, chart), .meaning = "the chart's file, relative to the stage"},
    {KEY("chartSha256", TEXT, chart_sha256), .meaning = "finds the chart where `chart` does not"},
    {KEY("end", NUMBER, end), RANGE(0, LARGEST_NUMBER),
     .meaning = "the beat that ends the run; else 2 s after the song's last sound starts"},
    {KEY("library", FLAG, uses_library), .meaning = "look up unknown names in the bundled library"},
    {KEY("map", TEXT, map), .meaning = "a TMX or tilerow map; without one, terrain is generated"},
    {KEY("tileset", TEXT, tileset),
     .meaning = "for terrain or a tilerow map: a bundled sheet, or a picture file"},
    {KEY("terrain", INTEGER, terrain), RANGE(0, LARGEST_NUMBER),
     .meaning = "the seed of generated terrain"},
    {KEY("tileSize", INTEGER, tile_size), RANGE(1, 65536),
     .meaning = "in pixels; a TMX map gives its own"},
    {KEY("mapSize", POINT, map_size), .meaning = "in pixels; a map gives its own"},
    {KEY("mapStart", POINT, map_start),
     .meaning = "the map pixel in mid-field on beat 0; else the bottom centre"},
    {KEY("mapObjects", FLAG, map_objects), .meaning = "the map's objects place entities"},
    {KEY("tilesPerBeat", NUMBER, tiles_per_beat), RANGE(0, 64), .meaning = "the lane's speed"},
    {KEY("heading", NUMBER, heading), .meaning = "the lane's direction over the map; 180 is up"},
    {KEY("route", POINTS, route), .meaning = "map pixels that mid-field follows instead"},
    {KEY("loop", FLAG, loop), .meaning = "the map, or the route, repeats; else the lane stops"},
    {KEY("scroll", CHOICE, scroll), .choices = SCROLL_NAMES, .meaning = "smooth, or tile by tile"},
    {KEY("brightness", NUMBER, brightness), RANGE(0, 1), .meaning = "of the ground"},
    {KEY("steering", CHOICE, steering), .choices = STEERING_NAMES,
     .meaning = "anything but `lane` makes a roaming stage"},
    {KEY("ship", REFERENCE, ship), .refers_to = KIND_ENTITY,
     .meaning = "the player's entity; `ship` if left out"},
    {KEY("shipStart", POINT, ship_start), .meaning = "in the field, or on the map when roaming"},
    {KEY("bombs", INTEGER, bombs), RANGE(0, 9), .meaning = "at the start"},
    {0},
};
#undef OWNER

#define OWNER WaveDef
const StageKey WAVE_KEYS[] = {
    {KEY("from", NUMBER, from), RANGE(0, LARGEST_NUMBER), .is_required = true,
     .meaning = "the beat on which it is in place and may fire; it flies in before"},
    {KEY("to", NUMBER, to), RANGE(0, LARGEST_NUMBER), .is_required = true,
     .meaning = "the beat on which it turns to leave"},
    {KEY("entity", REFERENCE, entity), .refers_to = KIND_ENTITY, .is_required = true,
     .meaning = "what it is"},
    {KEY("at", POINT, at), .meaning = "its place, to which its path is added"},
    {KEY("path", REFERENCE, path), .refers_to = KIND_PATH, .meaning = "how it moves"},
    {KEY("flip", FLAG, flip), .meaning = "mirrors its path and its fire"},
    {KEY("enter", CHOICE, enter), .choices = ENTRANCE_NAMES, .meaning = "how it comes and goes"},
    {KEY("color", CHOICE, color), .choices = COLOR_NAMES,
     .meaning = "of its accent, and of bullets that have none"},
    {KEY("health", NUMBER, health), RANGE(1, 1e6), .meaning = "in place of its `maxHealth`"},
    {0},
};

const StageKey GROUP_KEYS[] = {
    {KEY("count", INTEGER, count), RANGE(1, 256), .meaning = "copies"},
    {KEY("spacing", POINT, spacing), .meaning = "from each copy's place to the next"},
    {KEY("stagger", NUMBER, stagger), RANGE(0, 1024), .meaning = "beats from each to the next"},
    {KEY("mirror", FLAG, mirror), .meaning = "gives each a twin across the middle of the field"},
    {KEY("takeTurns", FLAG, take_turns), .meaning = "copies share each cannon's cues in turn"},
    {0},
};
#undef OWNER

#define OWNER PhaseDef
const StageKey PHASE_KEYS[] = {
    {KEY("from", NUMBER, from), RANGE(0, LARGEST_NUMBER), .is_required = true,
     .meaning = "the beat on which it begins, however the last one went"},
    {KEY("health", NUMBER, health), RANGE(1, 1e6), .meaning = "of this phase; else the boss's"},
    {KEY("path", REFERENCE, path), .refers_to = KIND_PATH, .meaning = "in place of the boss's"},
    {0},
};
#undef OWNER

#define OWNER GroundDef
const StageKey GROUND_KEYS[] = {
    {KEY("entity", REFERENCE, entity), .refers_to = KIND_ENTITY, .is_required = true,
     .meaning = "what it is"},
    {KEY("at", POINT, at), .is_required = true, .meaning = "its place in map pixels"},
    {KEY("color", CHOICE, color), .choices = COLOR_NAMES, .meaning = "as in a Wave"},
    {0},
};
#undef OWNER

#define OWNER PathDef
const StageKey PATH_KEYS[] = {
    {KEY("loop", NUMBER, loop), RANGE(0, 1e6), .meaning = "beats after which it starts again"},
    {0},
};
#undef OWNER

#define OWNER KeyframeDef
const StageKey KEYFRAME_KEYS[] = {
    {KEY("beat", NUMBER, beat), .is_required = true, .meaning = "counted from the wave's `from`"},
    {KEY("at", POINT, at), .is_required = true, .meaning = "the offset from the wave's place"},
    {KEY("ease", EASING, ease), .meaning = "of the move to the next key, as in skins"},
    {0},
};
#undef OWNER

#define OWNER WobbleDef
const StageKey WOBBLE_KEYS[] = {
    {KEY("size", POINT, size), .is_required = true,
     .meaning = "the reach on each axis; a negative one goes the other way"},
    {KEY("period", POINT, periods), .meaning = "beats for one round, or one number for each axis"},
    {KEY("from", NUMBER, from), .meaning = "the path's beat on which it starts"},
    {KEY("to", NUMBER, to), .meaning = "and on which it holds still"},
    {0},
};
#undef OWNER
