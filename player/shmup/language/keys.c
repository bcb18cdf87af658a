// The keys of entities, their cannons and their looks.
#include "shmup/language/keys.h"

#include "base/text.h"
#include "shmup/captions.h"
#include "shmup/scenery.h"
#include "shmup/stage.h"

static const char *const CLASS_NAMES[] = {"robot", "tank", "building", NULL};
static const char *const ICON_NAMES[] = {"none", "robot", "tank", "building", "boss", NULL};
static const char *const ABILITY_NAMES[] = {"radar", "repair", NULL};
static const char *const AIM_NAMES[] = {"down", "ship", NULL};
static const char *const WHEN_NAMES[] = {"always", "focused", "unfocused", "strike", NULL};
static const char *const ROLE_NAMES[] = {"body", "barrel", "gate", "hatch", NULL};
static const char *const DAMAGE_NAMES[] = {"bolt", "lance", "bomb", "bullet",
                                           "beam", "blast", "ram",  NULL};
const char *const STATE_NAMES[STATE_COUNT + 1] = {"idle", "move", "windup", "fire",
                                                  "open", "hurt", "wreck",  NULL};

#define ONLY_3D "only in 3D"
#define ONLY_EDITOR "only in an editor"
#define UNITS .refers_to = KIND_ENTITY, .is_lenient = true
#define LOOK .refers_to = KIND_RENDERABLE, .is_lenient = true
#define SOUNDS .choices = SOUND_NAMES, .is_lenient = true
#define EFFECTS .choices = EFFECT_NAMES, .is_lenient = true

#define OWNER EntityDef
const StageKey ENTITY_KEYS[] = {
    {KEY("entityName", TEXT, entity_name), .meaning = "shown over a boss's health bar"},
    {KEY("renderable", REFERENCE, renderable), LOOK, .meaning = "a Renderable, or just its art"},
    {KEY("interfaceRenderable", REFERENCE, interface_renderable), LOOK,
     .meaning = "the portrait beside that bar; else its `renderable`"},
    {KEY("color", CHOICE, color), .choices = COLOR_NAMES, .meaning = "of its accent"},
    {KEY("unitClass", CHOICE, unit_class), .choices = CLASS_NAMES,
     .meaning = "what a cannon's `allowedTargets` must hold to hit it"},
    {KEY("miniMapIcon", CHOICE, map_icon), .choices = ICON_NAMES,
     .meaning = "on the radar; else that of its class"},
    {KEY("onGround", FLAG, on_ground), .meaning = "the ship flies over it; always so on the map"},
    {KEY("score", INTEGER, score), RANGE(0, 1e6), .meaning = "for a kill, before the multiplier"},
    {KEY("maxHealth", NUMBER, max_health), RANGE(1, 1e6), .meaning = "a bolt does 2 damage"},
    {KEY("regenSpeed", NUMBER, regen_speed), RANGE(0, 1e6), .meaning = "health a second"},
    {KEY("armorType", REFERENCE, armor), .refers_to = KIND_ARMOR, .is_lenient = true,
     .meaning = "its row of the damage table"},
    {KEY("vulnerable", FLAG, vulnerable), .meaning = "if false it stops shots and takes no damage"},
    {KEY("destructible", FLAG, destructible),
     .meaning = "if false, losing all health only disables it until it is whole again"},
    {KEY("collisionRadius", NUMBER, collision_radius), RANGE(0, 200),
     .meaning = "for shots and for the ship; 0 lets both through"},
    {KEY("wreckageFadeTime", NUMBER, wreck_fade_time), RANGE(0, 1024),
     .meaning = "beats for which its wreck stays, fading"},
    {KEY("wreckageCollisionRadius", NUMBER, wreck_radius), RANGE(0, 200),
     .meaning = "the wreck stops the ship's shots"},
    {KEY("targetSelectionRange", NUMBER, target_range), RANGE(0, 1e6),
     .meaning = "it fires, turns and pursues only with the ship this near"},
    {KEY("targetMovementBuffer", NUMBER, movement_buffer), RANGE(0, 1e6),
     .meaning = "how far it leaves its path in pursuit"},
    {KEY("moveSpeed", NUMBER, move_speed), RANGE(0, 2000),
     .meaning = "in pursuit, or once launched; the ship's is rounded to a multiple of 80"},
    {KEY("turnSpeed", NUMBER, turn_speed), RANGE(0, 3600),
     .meaning = "degrees a second that its hull turns, to its target or along its path"},
    {KEY("acceleration", NUMBER, acceleration), RANGE(1, 1e5),
     .meaning = "of the ship under `rotate` steering"},
    {KEY("strikeReach", NUMBER, strike_reach), RANGE(0, 200),
     .meaning = "a ship's PGREAT turns the bullets this near into gems"},
    {KEY("gemWorth", NUMBER, gem_worth), RANGE(0, 10),
     .meaning = "multiplies the points and the charge that a ship's gems give"},
    {KEY("otherShips", REFERENCES, other_ships), .refers_to = KIND_ENTITY,
     .meaning = "flown as `echo` and `forte`, with this ship's speed and hitbox"},
    {KEY("fixedYaw", FLAG, fixed_yaw), .meaning = "its hull never turns"},
    {KEY("abilities", SET, abilities), .choices = ABILITY_NAMES, .is_lenient = true,
     .meaning = "`repair` mends its neighbours; `radar` lifts every enemy's firing range, or "
                "gives the ship its mini-map"},
    {KEY("repairMultiplier", NUMBER, repair_multiplier), RANGE(0, 1000),
     .meaning = "it mends 10 health a second times this"},
    {KEY("repairRange", NUMBER, repair_range), RANGE(0, 1e6), .meaning = "within this distance"},
    {KEY("numTurrets", INTEGER, turret_count), RANGE(0, 16),
     .meaning = "entities mounted on it, which die with it"},
    {KEY("turretPos", POINTS, turret_places), .meaning = "a place for each"},
    {KEY("allowedTurrets", REFERENCES, turrets), UNITS, .meaning = "taken in turn"},
    {KEY("hasDriver", FLAG, has_driver), .meaning = "a weak point: killing it wrecks the vehicle"},
    {KEY("allowedDrivers", REFERENCES, drivers), UNITS, .meaning = "one is picked by the seed"},
    {KEY("driverPos", POINT, driver_place), .meaning = "its place"},
    {KEY("driverVisible", FLAG, driver_visible), .meaning = "a hidden driver cannot be hit"},
    {KEY("hasHatch", FLAG, has_hatch),
     .meaning = "covers the crew, except while the vehicle winds up or fires"},
    {KEY("numPassengers", INTEGER, passenger_count), RANGE(0, 16),
     .meaning = "entities it carries"},
    {KEY("passengerPos", POINTS, passenger_places), .meaning = "a place for each"},
    {KEY("allowedPassengers", REFERENCES, passengers), UNITS, .meaning = "taken in turn"},
    {KEY("passengersVisible", FLAG, passengers_visible), .meaning = "hidden ones cannot be hit"},
    {KEY("passengersShoot", FLAG, passengers_shoot), .meaning = "they use their own cannons"},
    {KEY("canProduce", REFERENCES, products), UNITS,
     .meaning = "it builds and launches these in turn"},
    {KEY("spawnPos", POINT, spawn_place), .meaning = "where a new unit appears"},
    {KEY("exitPos", POINT, exit_place), .meaning = "where it leaves the gate, to fly on that way"},
    {KEY("gateOpeningTime", NUMBER, gate_opening_time), RANGE(0, 1024),
     .meaning = "beats between a unit's completion and its launch"},
    {KEY("productionSound", CHOICE, production_sound), SOUNDS, .meaning = "at each launch"},
    {KEY("buildTime", NUMBER, build_time), RANGE(0.25, 1e6),
     .meaning = "beats that a carrier needs to build this entity"},
    {KEY("lifeTime", NUMBER, life_time), RANGE(1, 1024), .meaning = "beats that it then stays"},
    UNUSED_KEY("editorPlaceable", ONLY_EDITOR),
    UNUSED_KEY("editorCategory", ONLY_EDITOR),
    {0},
};
#undef OWNER

#define OWNER ArmorDef
#define FACTOR(key_name, damage_type, source)                       \
    {                                                               \
        KEY(key_name, NUMBER, factors[damage_type]), RANGE(0, 100), \
            .meaning = "damage factor for " source                  \
    }
const StageKey ARMOR_KEYS[] = {
    FACTOR("bolt", DAMAGE_BOLT, "the ship's spread shots"),
    FACTOR("lance", DAMAGE_LANCE, "its focused shots"),
    FACTOR("bomb", DAMAGE_BOMB, "its bombs"),
    FACTOR("bullet", DAMAGE_BULLET, "enemy bullets"),
    FACTOR("beam", DAMAGE_BEAM, "beams"),
    FACTOR("blast", DAMAGE_BLAST, "lobbed shells"),
    FACTOR("ram", DAMAGE_RAM, "touching an enemy"),
    {0},
};
#undef OWNER

#define OWNER CannonDef
const StageKey VOLLEY_KEYS[] = {
    {KEY("beat", NUMBERS, on_beats), RANGE(0, LARGEST_NUMBER), .is_required = true,
     .meaning = "the song's beat, or a list of them"},
    {KEY("at", POINT, exit_point), .meaning = "the muzzle: in the field, or relative to its enemy"},
    {0},
};

const StageKey CANNON_KEYS[] = {
    {KEY("every", NUMBER, every), RANGE(1.0 / 48, 1e6),
     .meaning = "fires on multiples of this beat"},
    {KEY("offset", NUMBER, offset), .meaning = "shifts `every`, `burst` and `rest`"},
    {KEY("onNotes", LANES, on_notes), .meaning = "fires on notes of these lanes, or of `any`"},
    {KEY("onSound", TEXTS, on_sound),
     .meaning = "fires when a sound file's name matches; `*` and `?` are wild"},
    {KEY("onBeats", NUMBERS, on_beats), RANGE(0, LARGEST_NUMBER),
     .meaning = "fires on these beats"},
    {KEY("from", NUMBER, from), RANGE(0, LARGEST_NUMBER),
     .meaning = "the beat on which it opens fire; staggered copies count their turns from there"},
    {KEY("to", NUMBER, to), RANGE(0, LARGEST_NUMBER), .meaning = "the beat on which it ceases"},
    {KEY("skip", NUMBERS, skips), RANGE(0, LARGEST_NUMBER),
     .meaning = "beats on which it holds its fire; no other volley changes"},
    {KEY("burst", NUMBER, burst), RANGE(0, 1e6), .meaning = "fires for this many beats"},
    {KEY("rest", NUMBER, rest), RANGE(0, 1e6), .meaning = "then rests for this many"},
    {KEY("shootDelay", NUMBER, shoot_delay), RANGE(0, 1e6),
     .meaning = "the fewest beats between volleys; alone, it fires on the next beat after that"},
    {KEY("missileExitTime", NUMBER, missile_exit_time), RANGE(0, 64),
     .meaning = "the wind-up starts this many beats before the launch"},
    {KEY("shotDuration", NUMBER, shot_duration), RANGE(0, 64),
     .meaning = "of wind-up and recoil together; an instant beam lasts for the recoil"},
    {KEY("allowedTargets", SET, allowed_targets), .choices = CLASS_NAMES, .is_lenient = true,
     .meaning = "the classes that it fires at; the bundled ship is a `robot`"},
    {KEY("when", CHOICE, when), .choices = WHEN_NAMES,
     .meaning = "for the ship's own cannons; `strike` fires with each note that is struck"},
    {KEY("minPower", INTEGER, min_power), RANGE(0, 4),
     .meaning = "a ship's cannon fires once this much power is picked up"},
    {KEY("pattern", REFERENCE, pattern), .refers_to = KIND_PATTERN,
     .meaning = "what it fires; with no pattern, shots or BulletML, one aimed bullet"},
    {KEY("bulletml", REFERENCE, bulletml), .refers_to = KIND_BULLETML,
     .meaning = "a BulletML file, or a Bulletml block"},
    {KEY("rank", NUMBER, rank), RANGE(0, 1),
     .meaning = "its `$rank`; else 0.3, or 0 on easy and 0.7 on hyper"},
    {KEY("length", NUMBER, length), RANGE(0, 1e6),
     .meaning = "beats that its streams, beams and BulletML run; a long note gives its own"},
    {KEY("color", CHOICE, color), .choices = COLOR_NAMES, .meaning = "of bullets that have none"},
    {KEY("aim", CHOICE, aim), .choices = AIM_NAMES, .meaning = "in place of the pattern's"},
    {KEY("angle", NUMBER, angle), .meaning = "turns all that leaves the muzzle"},
    {KEY("flip", FLAG, flip), .meaning = "mirrors the pattern"},
    {KEY("alternate", NUMBER, alternate), RANGE(0, 1e6),
     .meaning = "mirrors it in every other span of this many beats"},
    {KEY("density", NUMBER, density), RANGE(0.1, 10), .meaning = "multiplies every `count` over 1"},
    {KEY("spread", NUMBER, spread), RANGE(0, 10), .meaning = "multiplies every `arc` under 360"},
    {KEY("speedScale", NUMBER, speed_scale), RANGE(0.1, 10), .meaning = "multiplies every speed"},
    {KEY("projectileSpeed", NUMBER, projectile_speed), RANGE(0, 5000),
     .meaning = "of the first shot, the others keeping pace; 0 makes instant beams"},
    {KEY("projectileRenderable", REFERENCE, projectile_renderable), LOOK,
     .meaning = "the art of its bullets"},
    {KEY("firingAngle", NUMBER, firing_angle), RANGE(0, 85),
     .meaning = "above 0 it lobs shells, which harm only where they land"},
    {KEY("steeringProjectile", FLAG, steering_projectile), .meaning = "its shots home, on beats"},
    {KEY("damage", DICE, damage.rolls), .meaning = "from the centre outwards"},
    {KEY("damageRadius", NUMBERS, damage.radii), RANGE(0, 1000),
     .meaning = "how far each of those reaches; the last is a shell's blast"},
    {KEY("damageType", CHOICE, damage.type), .choices = DAMAGE_NAMES,
     .meaning = "its column of the damage table"},
    {KEY("isIntegrated", FLAG, is_integrated), .meaning = "it fires the way that the hull faces"},
    {KEY("horzTurnSpeed", NUMBER, turn_speed), RANGE(0, 3600),
     .meaning = "it fires along a barrel that turns to the ship this fast"},
    {KEY("horzMaxAngle", NUMBER, max_angle), RANGE(0, 360), .meaning = "at most this far each way"},
    {KEY("anchorPoint", POINT, anchor_point), .meaning = "the barrel's pivot on the hull"},
    {KEY("exitPoint", POINT, exit_point),
     .meaning = "the muzzle on the hull, with the barrel at rest"},
    {KEY("barrelEffect", CHOICE, barrel_effect), EFFECTS, .meaning = "at the muzzle"},
    {KEY("hitEffect", CHOICE, hit_effect), EFFECTS, .meaning = "where a shot lands"},
    {KEY("firingSounds", CHOICES, firing_sounds), SOUNDS, .meaning = "one plays at each launch"},
    {KEY("hitSounds", CHOICES, hit_sounds), SOUNDS, .meaning = "one plays when a shot lands"},
    {KEY("projectileSound", CHOICE, projectile_sound), SOUNDS,
     .meaning = "plays with the launch too"},
    UNUSED_KEY("anchorAxis", ONLY_3D),
    UNUSED_KEY("vertTurnSpeed", ONLY_3D),
    UNUSED_KEY("vertMaxAngle", ONLY_3D),
    {0},
};
#undef OWNER

#define OWNER NodeDef
const StageKey NODE_KEYS[] = {
    {KEY("art", CHOICE, art), .choices = ART_NAMES, .is_lenient = true, .meaning = "its picture"},
    {KEY("color", CHOICE, color), .choices = COLOR_NAMES, .meaning = "else that of its parent"},
    {KEY("position", POINT, position), .meaning = "on its parent"},
    {KEY("orientation", NUMBER, orientation), .meaning = "likewise, in degrees"},
    {KEY("scale", NUMBER, scale), RANGE(0, 8), .meaning = "likewise"},
    {KEY("flip", FLAG, flip), .meaning = "mirrors its picture"},
    {KEY("spin", NUMBER, spin), RANGE(-3600, 3600), .meaning = "degrees a beat"},
    {KEY("pulse", NUMBER, pulse), RANGE(0, 1), .meaning = "how much it swells on the beat"},
    {KEY("role", CHOICE, role), .choices = ROLE_NAMES,
     .meaning = "a barrel turns with its cannon; a gate or hatch shrinks away as it opens"},
    {KEY("cannon", TEXT, cannon), .meaning = "a barrel's cannon; else the first that turns"},
    UNUSED_KEY("internalName", ONLY_EDITOR),
    UNUSED_KEY("mesh", ONLY_3D),
    UNUSED_KEY("material", ONLY_3D),
    UNUSED_KEY("textures", ONLY_3D),
    UNUSED_KEY("effect", ONLY_3D),
    UNUSED_KEY("shaderParameters", ONLY_3D),
    {0},
};
#undef OWNER

#define OWNER AnimationDef
const StageKey ANIMATION_KEYS[] = {
    {KEY("frames", CHOICES, frames), .choices = ART_NAMES, .is_lenient = true,
     .meaning = "pictures shown in turn"},
    {KEY("beats", NUMBER, beats), RANGE(0.25, 1024), .meaning = "for all the frames"},
    {KEY("position", POINT, position),
     .meaning = "added to the node's, as far as the state has come"},
    {KEY("orientation", NUMBER, orientation), .meaning = "likewise"},
    {KEY("scale", NUMBER, scale), RANGE(0, 8), .meaning = "multiplies the node's, likewise"},
    {KEY("color", CHOICE, color), .choices = COLOR_NAMES, .meaning = "in place of the node's"},
    {KEY("visible", FLAG, visible), .meaning = "if false, hides the node and its children"},
    {0},
};
#undef OWNER

// The keys of patterns: the shapes that are fired, and what their bullets then do.

static const char *const PATTERN_AIM_NAMES[] = {"down", "ship", "ahead", NULL};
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
    {KEY("aim", CHOICE, aim), .choices = PATTERN_AIM_NAMES,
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

// The keys that lay out a stage: its ground, its waves and their paths.

static const char *const SCROLL_NAMES[] = {"pixel", "tile", NULL};
static const char *const STEERING_NAMES[] = {"lane", "four", "eight", "rotate", NULL};
static const char *const ENTRANCE_NAMES[] = {"top",    "left",   "right", "warp",
                                             "bottom", "ground", NULL};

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
    {KEY("strikeNotes", LANES, strike_notes),
     .meaning = "the notes to strike come from these lanes, not from the song's lead"},
    {KEY("strikeSound", TEXTS, strike_sound),
     .meaning = "and from sounds that match, as `onSound`"},
    {KEY("strikeBeats", NUMBERS, strike_beats), RANGE(0, LARGEST_NUMBER),
     .meaning = "and from these beats, which are thinned only on easy"},
    {0},
};
#undef OWNER

const char *const SECTION_KIND_NAMES[SECTION_KIND_COUNT + 1] = {
    "verse", "intro", "build", "chorus", "bridge", "break", "climax", "outro", NULL};

#define OWNER SectionDef
const StageKey SECTION_KEYS[] = {
    {KEY("from", NUMBER, from), RANGE(0, LARGEST_NUMBER), .is_required = true,
     .meaning = "the beat on which this part of the song begins"},
    {KEY("to", NUMBER, to), RANGE(0, LARGEST_NUMBER), .is_required = true,
     .meaning = "and on which it ends"},
    {KEY("kind", CHOICE, kind), .choices = SECTION_KIND_NAMES,
     .meaning = "shown on the preview's timeline, unless the block has a name"},
    {0},
};
#undef OWNER

#define OWNER SceneryDef
const StageKey SCENERY_KEYS[] = {
    {KEY("from", NUMBER, from), RANGE(0, LARGEST_NUMBER),
     .meaning = "the beat on which it comes; a key left out stays as the block before had it"},
    {KEY("land", CHOICE, land), .choices = LAND_NAMES,
     .meaning = "the ground; at first `map`, the stage's tiles"},
    {KEY("rise", NUMBER, rise), RANGE(0, 1),
     .meaning = "how much of the floor the land covers; at first 0.5"},
    {KEY("valley", NUMBER, valley), RANGE(-1, 1),
     .meaning = "1 keeps the land to both sides, -1 to the middle"},
    {KEY("slope", NUMBER, slope), RANGE(-1, 1),
     .meaning = "1 keeps it to the right, -1 to the left"},
    {KEY("floorColor", CHOICE, floor_color), .choices = COLOR_NAMES,
     .meaning = "of the sea, or whatever lies under the land; else the land's own"},
    {KEY("landColor", CHOICE, land_color), .choices = COLOR_NAMES, .meaning = "of the land"},
    {KEY("glowColor", CHOICE, glow_color), .choices = COLOR_NAMES, .meaning = "of its lights"},
    {KEY("props", CHOICE, props), .choices = PROPS_NAMES, .meaning = "what stands on the land"},
    {KEY("overhead", CHOICE, overhead), .choices = OVERHEAD_NAMES,
     .meaning = "a nearer layer, which passes faster"},
    {KEY("weather", CHOICE, weather), .choices = WEATHER_NAMES, .meaning = "what is in the air"},
    {KEY("light", CHOICE, light), .choices = LIGHT_NAMES, .meaning = "at first `day`"},
    {KEY("bga", NUMBER, bga), RANGE(0, 1),
     .meaning = "how strongly the song's BGA, if it has one, shows through the ground; at first 0"},
    {KEY("songColors", NUMBER, song_colors), RANGE(0, 1),
     .meaning = "how far the song's picture, if it has one, gives the three colours; at first 0"},
    {0},
};
#undef OWNER

#define OWNER LandmarkDef
const StageKey LANDMARK_KEYS[] = {
    {KEY("kind", CHOICE, kind), .choices = LANDMARK_NAMES, .meaning = "about 160 px across"},
    {KEY("art", CHOICE, art), .choices = ART_NAMES, .meaning = "a picture, in place of `kind`"},
    {KEY("beat", NUMBER, beat), RANGE(0, LARGEST_NUMBER), .meaning = "when it is at `at`"},
    {KEY("at", POINT, at), .meaning = "in the field; on the map with no `beat`, or when roaming"},
    {KEY("scale", NUMBER, scale), RANGE(0.1, 3), .meaning = "of its own size"},
    {KEY("angle", NUMBER, angle), .meaning = "turns it clockwise"},
    {0},
};
#undef OWNER

static const char *const CAPTION_TIME_NAMES[CAPTION_TIME_COUNT + 1] = {"always", "charged",
                                                                       "overdrive", "broken", NULL};

#define OWNER CaptionDef
const StageKey CAPTION_KEYS[] = {
    {KEY("from", NUMBER, from), RANGE(0, LARGEST_NUMBER), .is_required = true,
     .meaning = "the beat on which it appears"},
    {KEY("to", NUMBER, to), RANGE(0, LARGEST_NUMBER), .is_required = true,
     .meaning = "and on which it goes"},
    {KEY("title", TEXT, title), .meaning = "a few large words"},
    {KEY("text", TEXT, text), .meaning = "a line or two under them"},
    {KEY("when", CHOICE, when), .choices = CAPTION_TIME_NAMES,
     .meaning = "only while the overdrive is ready, while it lasts, or while a boss is broken"},
    {0},
};
#undef OWNER

#define OWNER TranslationDef
const StageKey TRANSLATION_KEYS[] = {
    {KEY("title", TEXT, title),
     .meaning = "its caption's, in the language that the block is named for, such as `ja`"},
    {KEY("text", TEXT, text), .meaning = "likewise"},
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
    {KEY("enter", CHOICE, enter), .choices = ENTRANCE_NAMES,
     .meaning = "how it comes and goes; `ground` stands on the lane, and is at `at` on `from`"},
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

#define OWNER GoalDef
const StageKey GOAL_KEYS[] = {
    {KEY("title", TEXT, title), .meaning = "shown to players"},
    {KEY("entity", REFERENCE, entity), .refers_to = KIND_ENTITY,
     .meaning = "what to destroy; else any unit on the map"},
    {KEY("count", INTEGER, count), RANGE(0, 1e6), .meaning = "how many; else all of them"},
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

// Every kind of block: its defaults, its keys and the blocks that it may hold.

#define NOWHERE \
    { NAN, NAN }
#define NO_DAMAGE \
    { .type = NOT_CHOSEN }
// Longer than any bullet lives.
#define FOR_LIFE 1024

static const StageDef STAGE = {.version = 1,
                               .uses_library = true,
                               .end = NAN,
                               .map_size = NOWHERE,
                               .map_start = NOWHERE,
                               .map_objects = true,
                               .loop = true,
                               .tiles_per_beat = 1,
                               .heading = 180,
                               .brightness = 0.55,
                               .ship_start = NOWHERE,
                               .bombs = 3};

#define WAVE_DEFAULTS .at = {FIELD_WIDTH / 2.0, 96}, .count = 1, .color = NOT_CHOSEN, .health = NAN
static const WaveDef WAVE = {WAVE_DEFAULTS};
static const WaveDef BOSS = {WAVE_DEFAULTS, .is_boss = true};
static const SectionDef SECTION = {0};
static const SceneryDef SCENERY = {.land = NOT_CHOSEN,
                                   .props = NOT_CHOSEN,
                                   .overhead = NOT_CHOSEN,
                                   .weather = NOT_CHOSEN,
                                   .light = NOT_CHOSEN,
                                   .rise = NAN,
                                   .valley = NAN,
                                   .slope = NAN,
                                   .floor_color = NOT_CHOSEN,
                                   .land_color = NOT_CHOSEN,
                                   .glow_color = NOT_CHOSEN,
                                   .bga = NAN,
                                   .song_colors = NAN};
static const LandmarkDef LANDMARK = {
    .beat = NAN, .art = NOT_CHOSEN, .at = {FIELD_WIDTH / 2.0, 96}, .scale = 1};
static const CaptionDef CAPTION = {0};
static const TranslationDef TRANSLATION = {0};
static const PhaseDef PHASE = {.health = NAN};
static const GoalDef GOAL = {.count = NOT_CHOSEN};
static const GroundDef GROUND = {.color = NOT_CHOSEN};

static const EntityDef ENTITY = {.color = NOT_CHOSEN,
                                 .map_icon = NOT_CHOSEN,
                                 .score = 100,
                                 .max_health = 20,
                                 .vulnerable = true,
                                 .destructible = true,
                                 .collision_radius = 12,
                                 .target_range = NAN,
                                 .move_speed = 80,
                                 .acceleration = 320,
                                 .repair_multiplier = 1,
                                 .repair_range = 128,
                                 .driver_visible = true,
                                 .passengers_visible = true,
                                 .build_time = 4,
                                 .gate_opening_time = 1,
                                 .life_time = 12,
                                 .exit_place = {0, 32},
                                 .production_sound = SOUND_GATE,
                                 .strike_reach = 40,
                                 .gem_worth = 1};

static const ArmorDef ARMOR = {.factors = {1, 1, 1, 1, 1, 1, 1}};

static const CannonDef CANNON = {.every = NAN,
                                 .from = NAN,
                                 .to = NAN,
                                 .shoot_delay = NAN,
                                 .shot_duration = NAN,
                                 .length = NAN,
                                 .allowed_targets = ~0U,
                                 .rank = NAN,
                                 .aim = NOT_CHOSEN,
                                 .color = NOT_CHOSEN,
                                 .density = 1,
                                 .spread = 1,
                                 .speed_scale = 1,
                                 .projectile_speed = NAN,
                                 .damage = NO_DAMAGE,
                                 .turn_speed = NAN,
                                 .max_angle = 180,
                                 .hit_effect = EFFECT_SPARK,
                                 .barrel_effect = EFFECT_FLASH};

static const PatternDef PATTERN = {.color = NOT_CHOSEN};

#define SHOT_DEFAULTS                                                                             \
    .toward = NOWHERE, .velocity = NOWHERE, .count = 1, .layers = 1, .gap_at = NAN,               \
    .petal_depth = 0.3, .speed = 120, .speed_to = NAN, .repeat = 1, .burst = 1, .interval = 0.25, \
    .swing_beats = 2, .art = ART_ORB, .color = NOT_CHOSEN, .radius = NAN, .damage = NO_DAMAGE,    \
    .range = NAN, .blast = 24, .duration = 1
static const ShotDef SHOT = {SHOT_DEFAULTS};
static const ShotDef LASER = {SHOT_DEFAULTS, .is_laser = true};

static const PartDef SPEED = {.kind = PART_SPEED};
static const PartDef TURN = {.kind = PART_TURN};
static const PartDef WEAVE = {.kind = PART_WEAVE, .over = FOR_LIFE, .period = 2};
static const PartDef PULL = {.kind = PART_PULL, .over = 4};
static const PartDef HOME = {.kind = PART_HOME, .over = 4, .by = 45};
static const PartDef AIM = {.kind = PART_AIM};
static const PartDef BOUNCE = {.kind = PART_BOUNCE, .times = 1};
static const PartDef BURST = {.kind = PART_BURST, .at = 2, .times = 1, .every = 1};
static const PartDef FADE = {.kind = PART_FADE, .at = 4};

static const BulletmlDef BULLETML = {0};
static const PathDef PATH = {0};
static const KeyframeDef KEYFRAME = {0};
static const WobbleDef SWAY = {.periods = {8, 8}, .from = NAN, .to = NAN};
static const WobbleDef CIRCLE = {.is_circle = true, .periods = {8, 8}, .from = NAN, .to = NAN};
static const NodeDef NODE = {.art = NOT_CHOSEN, .color = NOT_CHOSEN, .scale = 1};
static const AnimationDef ANIMATION = {
    .beats = 1, .scale = 1, .color = NOT_CHOSEN, .visible = true};

#define SLOT(child, owner, list) \
    { KIND_##child, offsetof(owner, list) }
#define CANNON_SLOTS(owner) SLOT(CANNON, owner, cannons), SLOT(VOLLEY, owner, cannons)

static const ChildSlot IN_STAGE[] = {SLOT(SECTION, StageDef, sections),
                                     SLOT(SCENERY, StageDef, sceneries),
                                     SLOT(LANDMARK, StageDef, landmarks),
                                     SLOT(CAPTION, StageDef, captions),
                                     SLOT(WAVE, StageDef, waves),
                                     SLOT(BOSS, StageDef, waves),
                                     SLOT(GROUND, StageDef, grounds),
                                     SLOT(GOAL, StageDef, goals),
                                     CANNON_SLOTS(StageDef)};
static const ChildSlot IN_CAPTION[] = {SLOT(TRANSLATION, CaptionDef, translations)};
static const ChildSlot IN_WAVE[] = {CANNON_SLOTS(WaveDef)};
static const ChildSlot IN_BOSS[] = {SLOT(PHASE, WaveDef, phases), CANNON_SLOTS(WaveDef)};
static const ChildSlot IN_PHASE[] = {CANNON_SLOTS(PhaseDef)};
static const ChildSlot IN_ENTITY[] = {SLOT(CANNON, EntityDef, cannons)};
static const ChildSlot IN_CANNON[] = {SLOT(SHOT, CannonDef, own_shots),
                                      SLOT(LASER, CannonDef, own_shots)};
static const ChildSlot IN_PATTERN[] = {SLOT(SHOT, PatternDef, shots),
                                       SLOT(LASER, PatternDef, shots)};
static const ChildSlot IN_SHOT[] = {
    SLOT(SPEED, ShotDef, parts),  SLOT(TURN, ShotDef, parts),  SLOT(WEAVE, ShotDef, parts),
    SLOT(PULL, ShotDef, parts),   SLOT(HOME, ShotDef, parts),  SLOT(AIM, ShotDef, parts),
    SLOT(BOUNCE, ShotDef, parts), SLOT(BURST, ShotDef, parts), SLOT(FADE, ShotDef, parts)};
static const ChildSlot IN_BURST[] = {SLOT(SHOT, PartDef, shots)};
static const ChildSlot IN_PATH[] = {SLOT(KEY, PathDef, keys), SLOT(SWAY, PathDef, wobbles),
                                    SLOT(CIRCLE, PathDef, wobbles)};
static const ChildSlot IN_NODE[] = {SLOT(NODE, NodeDef, nodes),
                                    SLOT(ANIMATION, NodeDef, animations)};

#define BLOCK(block_name, start, ...) \
    .name = (block_name), .size = sizeof(start), .defaults = &(start), .key_runs = {__VA_ARGS__}
#define HOLDS(slots) .children = (slots), .child_count = G_N_ELEMENTS(slots)
#define TOP_LEVEL .is_top_level = true

const BlockKind BLOCK_KINDS[KIND_COUNT] = {
    [KIND_STAGE] = {BLOCK("Stage", STAGE, STAGE_KEYS), HOLDS(IN_STAGE), TOP_LEVEL},
    [KIND_SECTION] = {BLOCK("Section", SECTION, SECTION_KEYS)},
    [KIND_SCENERY] = {BLOCK("Scenery", SCENERY, SCENERY_KEYS)},
    [KIND_LANDMARK] = {BLOCK("Landmark", LANDMARK, LANDMARK_KEYS)},
    [KIND_CAPTION] = {BLOCK("Caption", CAPTION, CAPTION_KEYS), HOLDS(IN_CAPTION)},
    [KIND_TRANSLATION] = {BLOCK("Translation", TRANSLATION, TRANSLATION_KEYS)},
    [KIND_WAVE] = {BLOCK("Wave", WAVE, WAVE_KEYS, GROUP_KEYS), HOLDS(IN_WAVE)},
    [KIND_BOSS] = {BLOCK("Boss", BOSS, WAVE_KEYS), HOLDS(IN_BOSS)},
    [KIND_PHASE] = {BLOCK("Phase", PHASE, PHASE_KEYS), HOLDS(IN_PHASE)},
    [KIND_GROUND] = {BLOCK("Ground", GROUND, GROUND_KEYS)},
    [KIND_GOAL] = {BLOCK("Goal", GOAL, GOAL_KEYS)},
    [KIND_ENTITY] = {BLOCK("Entity", ENTITY, ENTITY_KEYS), HOLDS(IN_ENTITY), TOP_LEVEL},
    [KIND_ARMOR] = {BLOCK("Armor", ARMOR, ARMOR_KEYS), TOP_LEVEL},
    [KIND_CANNON] = {BLOCK("Cannon", CANNON, CANNON_KEYS), HOLDS(IN_CANNON)},
    [KIND_VOLLEY] = {BLOCK("Volley", CANNON, VOLLEY_KEYS, CANNON_KEYS), HOLDS(IN_CANNON)},
    [KIND_PATTERN] = {BLOCK("Pattern", PATTERN, PATTERN_KEYS), HOLDS(IN_PATTERN), TOP_LEVEL},
    [KIND_SHOT] = {BLOCK("Shot", SHOT, SHAPE_KEYS, BULLET_KEYS), HOLDS(IN_SHOT)},
    [KIND_LASER] = {BLOCK("Laser", LASER, SHAPE_KEYS, LASER_KEYS)},
    [KIND_SPEED] = {BLOCK("Speed", SPEED, SPAN_KEYS, SPEED_KEYS)},
    [KIND_TURN] = {BLOCK("Turn", TURN, SPAN_KEYS, TURN_KEYS)},
    [KIND_WEAVE] = {BLOCK("Weave", WEAVE, SPAN_KEYS, WEAVE_KEYS)},
    [KIND_PULL] = {BLOCK("Pull", PULL, SPAN_KEYS, PULL_KEYS)},
    [KIND_HOME] = {BLOCK("Home", HOME, SPAN_KEYS, HOME_KEYS)},
    [KIND_AIM] = {BLOCK("Aim", AIM, MOMENT_KEYS, AIM_KEYS)},
    [KIND_BOUNCE] = {BLOCK("Bounce", BOUNCE, BOUNCE_KEYS)},
    [KIND_BURST] = {BLOCK("Burst", BURST, MOMENT_KEYS, BURST_KEYS), HOLDS(IN_BURST)},
    [KIND_FADE] = {BLOCK("Fade", FADE, MOMENT_KEYS)},
    [KIND_BULLETML] = {BLOCK("Bulletml", BULLETML, BULLETML_KEYS), TOP_LEVEL},
    [KIND_PATH] = {BLOCK("Path", PATH, PATH_KEYS), HOLDS(IN_PATH), TOP_LEVEL},
    [KIND_KEY] = {BLOCK("Key", KEYFRAME, KEYFRAME_KEYS)},
    [KIND_SWAY] = {BLOCK("Sway", SWAY, WOBBLE_KEYS)},
    [KIND_CIRCLE] = {BLOCK("Circle", CIRCLE, WOBBLE_KEYS)},
    [KIND_RENDERABLE] = {BLOCK("Renderable", NODE, NODE_KEYS), HOLDS(IN_NODE), TOP_LEVEL},
    [KIND_NODE] = {BLOCK("Node", NODE, NODE_KEYS), HOLDS(IN_NODE)},
    [KIND_ANIMATION] = {BLOCK("Animation", ANIMATION, ANIMATION_KEYS)},
};

KindId block_kind_find(const char *name) {
    KindId kind = 0;
    while (kind < KIND_COUNT && g_ascii_strcasecmp(BLOCK_KINDS[kind].name, name) != 0)
        kind++;
    return kind;
}

const StageKey *block_kind_key(KindId kind, const char *name) {
    for (size_t run = 0; run < G_N_ELEMENTS(BLOCK_KINDS[kind].key_runs); run++)
        for (const StageKey *key = BLOCK_KINDS[kind].key_runs[run]; key && key->name; key++)
            if (g_ascii_strcasecmp(key->name, name) == 0)
                return key;
    return NULL;
}

bool block_may_hold(const Block *parent, const Block *child) {
    while (parent->kind && text_index(parent->kind, DIFFICULTY_NAMES, DIFFICULTY_COUNT) >= 0)
        parent = parent->parent;
    KindId outer = parent->kind ? block_kind_find(parent->kind) : KIND_COUNT;
    KindId inner = block_kind_find(child->kind);
    if (!parent->kind && inner != KIND_COUNT)
        return BLOCK_KINDS[inner].is_top_level;
    if (outer == KIND_COUNT || inner == KIND_COUNT)
        return true;
    for (size_t i = 0; i < BLOCK_KINDS[outer].child_count; i++)
        if (BLOCK_KINDS[outer].children[i].kind == inner)
            return true;
    return false;
}
