// The keys of entities, their cannons and their looks.
#include "shmup/language/keys.h"

static const char *const CLASS_NAMES[] = {"robot", "tank", "building", NULL};
static const char *const ICON_NAMES[] = {"none", "robot", "tank", "building", "boss", NULL};
static const char *const ABILITY_NAMES[] = {"radar", "repair", NULL};
static const char *const AIM_NAMES[] = {"down", "ship", NULL};
static const char *const WHEN_NAMES[] = {"always", "focused", "unfocused", NULL};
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
    {KEY("renderable", REFERENCE, renderable), LOOK, .meaning = "a Renderable, or bundled art"},
    {KEY("interfaceRenderable", REFERENCE, interface_renderable), LOOK,
     .meaning = "the portrait beside that bar"},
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
    {KEY("when", CHOICE, when), .choices = WHEN_NAMES, .meaning = "for the ship's own cannons"},
    {KEY("pattern", REFERENCE, pattern), .refers_to = KIND_PATTERN,
     .meaning = "what it fires; with no pattern, shots or BulletML, one aimed bullet"},
    {KEY("bulletml", REFERENCE, bulletml), .refers_to = KIND_BULLETML,
     .meaning = "a BulletML file, or a Bulletml block"},
    {KEY("rank", NUMBER, rank), RANGE(0, 1), .meaning = "its `$rank`; else 0.3, and 0.7 on hyper"},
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
