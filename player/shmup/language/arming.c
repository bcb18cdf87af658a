// Gives a cannon its own copy of its shots, with the cannon's keys applied, so that
// the simulation has one place to look.
#include "base/limits.h"
#include "shmup/language/binder.h"

#define BEAM_RADIUS 5
#define BEAM_DAMAGE 20
#define SHELL_DAMAGE 25
#define SHORTEST_BEAM_BEATS 0.25
#define FULL_CIRCLE 360

typedef struct {
    Binder *binder;
    CannonDef *cannon;
    double speed_scale;
} Arming;

static size_t count_parts(DefinitionList shots) {
    size_t count = shots.count;
    for (size_t i = 0; i < shots.count && count <= LIMIT_PATTERN_PARTS; i++) {
        const ShotDef *shot = shots.items[i];
        count += shot->parts.count;
        for (size_t n = 0; n < shot->parts.count && count <= LIMIT_PATTERN_PARTS; n++)
            count += count_parts(((const PartDef *)shot->parts.items[n])->shots);
    }
    return count;
}

static DefinitionList join_lists(Pool *pool, DefinitionList first, DefinitionList second) {
    DefinitionList both = {.count = first.count + second.count};
    both.items = pool_allocate(pool, const void *, both.count);
    for (size_t i = 0; i < both.count; i++)
        both.items[i] = i < first.count ? first.items[i] : second.items[i - first.count];
    return both;
}

static void *new_default(Arming *arming, KindId kind) {
    Definition *definition =
        pool_copy(arming->binder->pool, BLOCK_KINDS[kind].defaults, BLOCK_KINDS[kind].size);
    *definition = arming->cannon->is;
    return definition;
}

static void append_item(Arming *arming, DefinitionList *list, const void *item) {
    *list = join_lists(arming->binder->pool, *list, (DefinitionList){.count = 1, .items = &item});
}

// The keys that shape only what leaves the muzzle, and not what that bursts into.
static void apply_muzzle_keys(Arming *arming, ShotDef *shot) {
    const CannonDef *cannon = arming->cannon;
    if (cannon->aim != NOT_CHOSEN && shot->origin == ORIGIN_MUZZLE)
        shot->aim = cannon->aim;
    shot->angle += cannon->angle;
    if (shot->count > 1) {
        double count = fmax(2, floor(shot->count * cannon->density + 0.5));
        // A gap keeps its width in pixels.
        shot->gap = (int)ceil(shot->gap * count / shot->count);
        shot->count = (int)count;
    }
    if (fabs(shot->arc) < FULL_CIRCLE)
        shot->arc = CLAMP(shot->arc * cannon->spread, -FULL_CIRCLE, FULL_CIRCLE);
    if (cannon->projectile_renderable && cannon->projectile_renderable->art != NOT_CHOSEN)
        shot->art = cannon->projectile_renderable->art;
    if (cannon->firing_angle > 0)
        shot->lob = cannon->firing_angle;
    if (cannon->projectile_speed == 0 && !shot->is_laser) {
        shot->is_laser = true;
        shot->duration =
            fmax(cannon->shot_duration - cannon->missile_exit_time, SHORTEST_BEAM_BEATS);
    }
    if (cannon->steering_projectile && !shot->is_laser) {
        shot->homes = true;
        append_item(arming, &shot->parts, new_default(arming, KIND_HOME));
    }
}

static void apply_damage(Arming *arming, ShotDef *shot) {
    const Damage *given = &arming->cannon->damage;
    bool is_shell = shot->lob > 0 && !shot->is_laser;
    Dice usual = {.base = art_damage((Art)shot->art)};
    shot->damage.type = DAMAGE_BULLET;
    if (shot->is_laser || is_shell) {
        usual.base = is_shell ? SHELL_DAMAGE : BEAM_DAMAGE;
        shot->damage.type = is_shell ? DAMAGE_BLAST : DAMAGE_BEAM;
    }
    if (given->type != NOT_CHOSEN)
        shot->damage.type = given->type;
    if (given->rolls.count > 0) {
        shot->damage.rolls = given->rolls;
        shot->damage.radii = given->radii;
    } else if (shot->damage.rolls.count == 0) {
        shot->damage.rolls = (DiceList){1, pool_copy(arming->binder->pool, &usual, sizeof usual)};
    }
    if (shot->damage.radii.count > 0)
        shot->blast = fmax(shot->damage.radii.items[shot->damage.radii.count - 1], 1);
}

static void settle_speed(ShotDef *shot, double scale) {
    if (is_given(shot->velocity.x)) {
        shot->toward = shot->velocity;
        shot->speed = point_length(shot->velocity);
    }
    shot->speed *= scale;
    shot->speed_to *= scale;
    shot->speed_step *= scale;
    shot->speed_scatter *= scale;
    shot->grow *= scale;
}

static void arm_shots(Arming *arming, DefinitionList *shots, bool leave_muzzle);

static void arm_parts(Arming *arming, ShotDef *shot) {
    Pool *pool = arming->binder->pool;
    shot->parts = join_lists(pool, shot->parts, (DefinitionList){0});
    for (size_t i = 0; i < shot->parts.count; i++) {
        PartDef *part = pool_copy(pool, shot->parts.items[i], sizeof(PartDef));
        part->to *= arming->speed_scale;
        part->pull = point_scale(part->pull, arming->speed_scale);
        arm_shots(arming, &part->shots, false);
        shot->parts.items[i] = part;
    }
}

static void arm_shots(Arming *arming, DefinitionList *shots, bool leave_muzzle) {
    CannonDef *cannon = arming->cannon;
    *shots = join_lists(arming->binder->pool, *shots, (DefinitionList){0});
    for (size_t i = 0; i < shots->count; i++) {
        ShotDef *shot = pool_copy(arming->binder->pool, shots->items[i], sizeof(ShotDef));
        shots->items[i] = shot;
        if (leave_muzzle)
            apply_muzzle_keys(arming, shot);
        apply_damage(arming, shot);
        settle_speed(shot, arming->speed_scale);
        if (!is_given(shot->radius))
            shot->radius = shot->is_laser ? BEAM_RADIUS : art_radius((Art)shot->art);
        shot->hit_effect = cannon->hit_effect;
        shot->hit_sounds = cannon->hit_sounds;
        if (shot->aim == AIM_SHIP)
            *(shot->is_laser ? &cannon->aims_beams : &cannon->aims_shots) = true;
        if ((double)shot->count * shot->layers * (double)MAX(shot->points.count, 1) >
            LIMIT_ROUND_BULLETS)
            block_reader_report(arming->binder->reader, SEVERITY_ERROR, shot->is.block->where,
                                "this fires more than the limit of %d bullets at once",
                                LIMIT_ROUND_BULLETS);
        if (!leave_muzzle && shot->origin != ORIGIN_MUZZLE)
            block_reader_report(arming->binder->reader, SEVERITY_ERROR, shot->is.block->where,
                                "a burst starts where its bullet is, so it takes no 'origin'");
        arm_parts(arming, shot);
    }
}

static double speed_scale_for(const CannonDef *cannon) {
    ShotDef first = *(const ShotDef *)cannon->shots.items[0];
    settle_speed(&first, 1);
    if (cannon->projectile_speed > 0 && fabs(first.speed) >= 1)
        return cannon->speed_scale * cannon->projectile_speed / fabs(first.speed);
    return cannon->speed_scale;
}

static const char *pattern_name(const CannonDef *cannon) {
    if (cannon->pattern || cannon->bulletml)
        return cannon->pattern ? cannon->pattern->is.name : cannon->bulletml->is.name;
    if (cannon->own_shots.count > 0 && *cannon->is.name)
        return cannon->is.name;
    const ShotDef *first = cannon->shots.items[0];
    if (first->is_laser)
        return "beam";
    return first->lob > 0 ? "shell" : "shot";
}

void cannon_arm(Binder *binder, CannonDef *cannon) {
    Arming arming = {.binder = binder, .cannon = cannon};
    Location where = cannon->is.block->where;
    DefinitionList borrowed = cannon->pattern ? cannon->pattern->shots : (DefinitionList){0};
    if (count_parts(borrowed) + count_parts(cannon->own_shots) > LIMIT_PATTERN_PARTS) {
        block_reader_report(binder->reader, SEVERITY_ERROR, where,
                            "this fires more than the limit of %d shots and parts",
                            LIMIT_PATTERN_PARTS);
        return;
    }
    cannon->shots = join_lists(binder->pool, borrowed, cannon->own_shots);
    if (cannon->bulletml && cannon->shots.count > 0)
        block_reader_report(binder->reader, SEVERITY_ERROR, where,
                            "a cannon fires BulletML or a pattern, not both");
    if (cannon->shots.count == 0) {
        // BulletML's bullets take their looks and damage from this one too.
        ShotDef *shot = new_default(&arming, KIND_SHOT);
        shot->aim = AIM_SHIP;
        shot->art = cannon->bulletml ? ART_RICE : ART_ORB;
        append_item(&arming, &cannon->shots, shot);
    }
    arming.speed_scale = speed_scale_for(cannon);
    arm_shots(&arming, &cannon->shots, true);
    cannon->pattern_name = pattern_name(cannon);
}
