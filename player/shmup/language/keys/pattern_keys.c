// The keys of patterns: the shapes that are fired, and what their bullets then do.
#include "shmup/language/keys.h"

static const char *const AIM_NAMES[] = {"down", "ship", "ahead", NULL};
static const char *const ORIGIN_NAMES[] = {"muzzle", "top", "left", "right", "bottom", NULL};

#define SPEEDS RANGE(-5000, 5000)
#define BEATS RANGE(0, 1024)

#define OWNER PatternDef
const StageKey PATTERN_KEYS[] = {
    {KEY("about", TEXT, about), .meaning = "a line for the gallery"},
    {KEY("color", CHOICE, color), .choices = COLOR_NAMES, .meaning = "unless its cannon has one"},
    {0},
};
#undef OWNER

#define OWNER BulletmlDef
const StageKey BULLETML_KEYS[] = {
    {KEY("file", TEXT, file), .meaning = "a BulletML file"},
    {KEY("text", TEXT, text), .meaning = "or its XML, between triple quotes"},
    {0},
};
#undef OWNER

#define OWNER ShotDef
const StageKey SHAPE_KEYS[] = {
    {KEY("origin", CHOICE, origin), .choices = ORIGIN_NAMES,
     .meaning = "the muzzle, or the middle of an edge, from which `down` is inwards"},
    {KEY("offset", POINT, offset), .meaning = "moves that start"},
    {KEY("aim", CHOICE, aim), .choices = AIM_NAMES,
     .meaning = "`ahead` is the way that a bursting bullet flew"},
    {KEY("aimOffset", POINT, aim_offset), .meaning = "aims this far beside the ship"},
    {KEY("toward", POINT, toward), .meaning = "a vector to fire along, at `speed`"},
    {KEY("angle", NUMBER, angle), .meaning = "turns the shape from its aim"},
    {KEY("spin", NUMBER, spin), RANGE(-3600, 3600),
     .meaning = "and by this for each beat of the song"},
    {KEY("mirror", FLAG, mirror), .meaning = "also fires its mirror image"},
    {KEY("count", INTEGER, count), RANGE(1, 1000), .meaning = "bullets side by side"},
    {KEY("arc", NUMBER, arc), RANGE(-360, 360), .meaning = "fanned over this angle; 360 is a ring"},
    {KEY("width", NUMBER, width), RANGE(0, 2000), .meaning = "spread along a line this long"},
    {KEY("distance", NUMBER, distance), RANGE(-500, 500), .meaning = "each starts this far out"},
    {KEY("gap", INTEGER, gap), RANGE(0, 1000), .meaning = "neighbours left out, as a way through"},
    {KEY("gapAt", NUMBER, gap_at), RANGE(0, 1), .meaning = "where, from 0 to 1; else by the seed"},
    {KEY("scatter", NUMBER, scatter), RANGE(0, 360), .meaning = "a random turn within this arc"},
    {KEY("jitter", POINT, jitter), .meaning = "a random start within a box of this size"},
    {KEY("delay", NUMBER, delay), BEATS, .meaning = "beats after the launch"},
    {KEY("repeat", INTEGER, repeat), RANGE(1, 1000), .meaning = "rounds in a stream"},
    {KEY("interval", NUMBER, interval), RANGE(1.0 / 48, 1024), .meaning = "beats between rounds"},
    {KEY("burst", INTEGER, burst), RANGE(1, 1000), .meaning = "rounds fired in a row"},
    {KEY("rest", INTEGER, rest), RANGE(0, 1000), .meaning = "rounds then skipped"},
    {KEY("turn", NUMBER, turn), RANGE(-360, 360),
     .meaning = "added to `angle` each round: a spiral"},
    {KEY("swing", NUMBER, swing), RANGE(-360, 360),
     .meaning = "the stream swings this far each way"},
    {KEY("swingBeats", NUMBER, swing_beats), RANGE(0.1, 1024),
     .meaning = "once in this many beats"},
    {KEY("shift", POINT, shift), .meaning = "added to `offset` each round"},
    {KEY("arcStep", NUMBER, arc_step), RANGE(-360, 360), .meaning = "added to `arc` each round"},
    {KEY("gapStep", NUMBER, gap_step), RANGE(-1, 1), .meaning = "added to `gapAt`, to and fro"},
    {KEY("color", CHOICE, color), .choices = COLOR_NAMES, .meaning = "else its cannon's"},
    {KEY("radius", NUMBER, radius), RANGE(0.5, 64), .meaning = "of the hit circle, or half a beam"},
    {KEY("damage", DICE, damage.rolls), .meaning = "else by its art; the ship has 100 health"},
    {0},
};

const StageKey BULLET_KEYS[] = {
    {KEY("bullet", CHOICE, art), .choices = ART_NAMES, .meaning = "its art, which sets its size"},
    {KEY("sparkle", FLAG, sparkle), .meaning = "it glitters"},
    {KEY("speed", NUMBER, speed), SPEEDS, .meaning = "a negative one starts backwards"},
    {KEY("velocity", POINT, velocity), .meaning = "direction and speed as one vector"},
    {KEY("layers", INTEGER, layers), RANGE(1, 64), .meaning = "copies of the shape"},
    {KEY("speedTo", NUMBER, speed_to), SPEEDS,
     .meaning = "the speed of the last layer; with one layer, of the last bullet"},
    {KEY("speedStep", NUMBER, speed_step), SPEEDS, .meaning = "added to the speed each round"},
    {KEY("speedScatter", NUMBER, speed_scatter), SPEEDS,
     .meaning = "up to this much more, at random"},
    {KEY("sides", INTEGER, sides), RANGE(3, 16), .meaning = "makes a ring a polygon"},
    {KEY("petals", INTEGER, petals), RANGE(1, 64), .meaning = "makes its speed rise and fall"},
    {KEY("petalDepth", NUMBER, petal_depth), RANGE(-1, 1), .meaning = "by this share"},
    {KEY("points", POINTS, points), .meaning = "each bullet is a formation that keeps this shape"},
    {KEY("grow", NUMBER, grow), RANGE(-10, 10),
     .meaning = "which gains this much of its size a second"},
    {KEY("lob", NUMBER, lob), RANGE(0, 85), .meaning = "as a cannon's `firingAngle`"},
    {KEY("range", NUMBER, range), RANGE(0, 2000), .meaning = "of a shell; if aimed, to the ship"},
    {KEY("blast", NUMBER, blast), RANGE(1, 200), .meaning = "the radius that a shell harms"},
    {0},
};

const StageKey LASER_KEYS[] = {
    {KEY("duration", NUMBER, duration), RANGE(0.05, 64), .meaning = "beats that the beam burns"},
    {KEY("sweep", NUMBER, sweep), RANGE(-720, 720), .meaning = "degrees that it turns meanwhile"},
    {0},
};
#undef OWNER

#define OWNER PartDef
#define AT_KEY \
    { KEY("at", NUMBER, at), BEATS, .meaning = "beats after the bullet was fired" }
#define EASE_KEY \
    { KEY("ease", EASING, ease), .meaning = "as in skins" }
#define ALTERNATE_KEY \
    { KEY("alternate", FLAG, alternate), .meaning = "every other bullet goes the other way" }

const StageKey MOMENT_KEYS[] = {AT_KEY, {0}};

const StageKey SPAN_KEYS[] = {
    AT_KEY,
    {KEY("over", NUMBER, over), BEATS, .meaning = "beats that it takes"},
    {0},
};

const StageKey SPEED_KEYS[] = {
    {KEY("to", NUMBER, to), SPEEDS, .is_required = true,
     .meaning = "the new speed: 0 stops, and another sign is a U-turn"},
    EASE_KEY,
    {0},
};

const StageKey TURN_KEYS[] = {
    {KEY("by", NUMBER, by), RANGE(-36000, 36000), .is_required = true, .meaning = "degrees in all"},
    EASE_KEY,
    ALTERNATE_KEY,
    {0},
};

const StageKey WEAVE_KEYS[] = {
    {KEY("by", NUMBER, by), RANGE(-180, 180), .is_required = true,
     .meaning = "degrees to each side of its course"},
    {KEY("period", NUMBER, period), RANGE(0.1, 1024), .meaning = "beats for one wave"},
    ALTERNATE_KEY,
    {0},
};

const StageKey PULL_KEYS[] = {
    {KEY("by", POINT, pull), .is_required = true,
     .meaning = "velocity gained in all, as by gravity"},
    {0},
};

const StageKey HOME_KEYS[] = {
    {KEY("by", NUMBER, by), RANGE(0, 360),
     .meaning = "degrees a beat that it turns to where the ship was on the last beat"},
    {0},
};

const StageKey AIM_KEYS[] = {
    {KEY("by", NUMBER, by), RANGE(-180, 180),
     .meaning = "on the next beat it faces the ship, missing by this angle"},
    {0},
};

const StageKey BOUNCE_KEYS[] = {
    {KEY("times", INTEGER, times), RANGE(1, 16), .meaning = "off the sides and the top"},
    {0},
};

const StageKey BURST_KEYS[] = {
    {KEY("times", INTEGER, times), RANGE(1, 200), .meaning = "more than once leaves a trail"},
    {KEY("every", NUMBER, every), RANGE(0.1, 1024), .meaning = "beats between those"},
    {KEY("keep", FLAG, keep), .meaning = "it flies on afterwards"},
    {0},
};
#undef OWNER
