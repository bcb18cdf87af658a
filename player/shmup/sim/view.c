// Brings a view (view.h) up to date with a run.
#include "shmup/view.h"
#include "base/text.h"
#include "shmup/sim/player.h"

typedef enum {
    VIEW_SHOTS,
    VIEW_ENEMIES,
    VIEW_SHIP_SPRITES,
    VIEW_EFFECTS,
    VIEW_WARNINGS,
    VIEW_BEAMS,
    VIEW_BULLETS,
    VIEW_PICKUPS,
    VIEW_RINGS,
    VIEW_GOALS,
    VIEW_BLIPS,
    VIEW_SOUNDS,
    VIEW_LIST_COUNT,
} ViewList;

typedef struct {
    ShmupView view; // first, so that a ShmupView is also its Viewer
    GArray *lists[VIEW_LIST_COUNT];
    const Shmup *shmup;
    int64_t viewed_step;
    uint64_t sounds_heard;
    // Of the moment being viewed.
    double time_s;
    double asked_s; // which a display offset may put before the latest step
    double ahead;   // of the latest step, in steps
    double pace;
    Point camera, ship_place;
} Viewer;

static inline Point viewer_on_screen(const Viewer *viewer, Point place) {
    return point_subtract(place, viewer->camera);
}

// Flattens the renderables of enemies and the ship into lists of sprites.

#define HURT_S 0.1
#define DOOR_MOVE_S 0.2
#define SLOWEST_MOVE 0.2
#define DISABLED_DARKNESS 0.6F
#define WRECK_ART_RADIUS 16
#define HALF_TURN 180

typedef struct {
    Point place;
    double angle, scale;
    int side; // -1 if mirrored
    StageColor color;
} Pose;

typedef struct {
    Viewer *viewer;
    ViewList list;
    const Enemy *enemy;          // NULL for the ship
    double amounts[STATE_COUNT]; // how far it is into each state, from 0 to 1
    double gate, hatch;          // how far they are open
    ViewSprite model;
} Drawing;

// The picture that stands for a renderable; false if it has none.
// Prefers a hull to a part such as a halo or a wing, since hulls come first in Art, and the stage's
// own picture to both.
static bool renderable_art(const NodeDef *node, Art *art) {
    bool is_found = node && node->art != NOT_CHOSEN;
    if (is_found)
        *art = (Art)node->art;
    for (size_t i = 0; node && i < node->nodes.count; i++) {
        Art inner = ART_COUNT;
        if (renderable_art(node->nodes.items[i], &inner) &&
            (!is_found || (*art < ART_COUNT && (inner < *art || inner >= ART_COUNT)))) {
            *art = inner;
            is_found = true;
        }
    }
    return is_found;
}

static void add_sprite(const Drawing *drawing, Art art, Pose pose, bool is_flipped) {
    ViewSprite sprite = drawing->model;
    sprite.art = art;
    sprite.color = pose.color;
    sprite.x = (float)pose.place.x;
    sprite.y = (float)pose.place.y;
    sprite.angle = (float)angle_wrap(pose.angle);
    sprite.scale = (float)pose.scale;
    sprite.is_mirrored = is_flipped != (pose.side < 0);
    if (sprite.scale > 0)
        g_array_append_val(drawing->viewer->lists[drawing->list], sprite);
}

// The node as its animations have it now, later states over earlier ones.
// Returns whether it is visible.
static bool animate(const Drawing *drawing, NodeDef *node) {
    bool is_visible = true;
    for (AnimationState state = 0; state < STATE_COUNT; state++) {
        double amount = drawing->amounts[state];
        if (state == STATE_OPEN && (node->role == ROLE_GATE || node->role == ROLE_HATCH))
            amount = node->role == ROLE_GATE ? drawing->gate : drawing->hatch;
        for (size_t i = 0; amount > 0 && i < node->animations.count; i++) {
            const AnimationDef *animation = node->animations.items[i];
            if (animation->state != state)
                continue;
            double cycles = drawing->viewer->pace / animation->beats;
            size_t frames = animation->frames.count;
            if (frames > 0)
                node->art =
                    animation->frames
                        .items[(size_t)((cycles - floor(cycles)) * (double)frames) % frames];
            node->position = point_add(node->position, point_scale(animation->position, amount));
            node->orientation += animation->orientation * amount;
            node->scale *= maths_lerp(1, animation->scale, amount);
            node->color = animation->color != NOT_CHOSEN ? animation->color : node->color;
            is_visible = animation->visible;
        }
    }
    return is_visible;
}

static double barrel_angle(const Enemy *enemy, const char *cannon) {
    for (int i = 0; enemy && i < enemy->actor->barrel_count; i++)
        if (!cannon || g_ascii_strcasecmp(cannon, enemy->actor->barrels[i]->is.name) == 0)
            return enemy->barrels[i];
    return 0;
}

static void add_node(const Drawing *drawing, const NodeDef *definition, Pose pose) {
    NodeDef node = *definition;
    if (!animate(drawing, &node))
        return;
    Point offset = {node.position.x * pose.side, node.position.y};
    pose.place = point_add(pose.place, point_rotate(point_scale(offset, pose.scale), pose.angle));
    pose.angle += pose.side * (node.orientation + node.spin * drawing->viewer->pace);
    pose.scale *= node.scale * (1 + node.pulse * drawing->viewer->view.status.pulse);
    pose.color = node.color != NOT_CHOSEN ? (StageColor)node.color : pose.color;
    if (node.role == ROLE_BARREL)
        pose.angle += barrel_angle(drawing->enemy, node.cannon);
    else if (node.role != ROLE_BODY)
        pose.scale *= 1 - (node.role == ROLE_GATE ? drawing->gate : drawing->hatch);
    if (node.art != NOT_CHOSEN)
        add_sprite(drawing, (Art)node.art, pose, node.flip);
    for (size_t i = 0; i < node.nodes.count; i++)
        add_node(drawing, node.nodes.items[i], pose);
}

// An entity with no renderable looks like the art of its own name.
static void add_entity(const Drawing *drawing, const EntityDef *entity, Pose pose) {
    if (entity->renderable) {
        add_node(drawing, entity->renderable, pose);
        return;
    }
    int art = text_index(entity->is.name, ART_NAMES, ART_COUNT);
    add_sprite(drawing, art >= 0 ? (Art)art : (drawing->enemy ? ART_SENTRY : ART_SHIP), pose,
               false);
}

// Rises to 1 after `opens_s`, and falls again after `closes_s`.
static double openness(double time_s, double opens_s, double open_s, double closes_s) {
    if (!isfinite(opens_s))
        return 0;
    return share_between(opens_s, open_s, time_s) -
           share_between(closes_s, closes_s + DOOR_MOVE_S, time_s);
}

static void measure_states(Drawing *drawing, const Enemy *enemy) {
    double time_s = drawing->viewer->time_s;
    double *amounts = drawing->amounts;
    amounts[STATE_IDLE] = 1;
    amounts[STATE_WRECK] = enemy->life == LIFE_WRECKED;
    if (enemy->life == LIFE_WRECKED || (enemy->life == LIFE_DISABLED && !enemy_is_boss(enemy)))
        return;
    amounts[STATE_MOVE] = point_distance(enemy->place, enemy->previous_place) > SLOWEST_MOVE;
    if (time_s < enemy->launch_s)
        amounts[STATE_WINDUP] = share_between(enemy->wind_up_s, enemy->launch_s, time_s);
    amounts[STATE_FIRE] = 1 - share_between(enemy->fired_s, enemy->recoil_end_s, time_s);
    amounts[STATE_HURT] = 1 - share_between(enemy->hurt_s, enemy->hurt_s + HURT_S, time_s);
    double gate_open_s = maths_lerp(enemy->gate_opens_s, enemy->gate_open_s, 0.5);
    drawing->gate = share_clamp(
        openness(time_s, enemy->gate_opens_s, gate_open_s, enemy->gate_open_s + DOOR_MOVE_S));
    drawing->hatch = share_clamp(openness(time_s, enemy->wind_up_s, enemy->wind_up_s + DOOR_MOVE_S,
                                          fmax(enemy->launch_s, enemy->recoil_end_s)));
    amounts[STATE_OPEN] = fmax(drawing->gate, enemy->actor->entity->has_hatch ? drawing->hatch : 0);
}

// Where an enemy is at the moment being viewed, in world pixels.
static Point viewer_enemy_place(const Viewer *viewer, const Enemy *enemy) {
    // What stands on the map must not slide over it, even when it scrolls tile by tile.
    const Enemy *root = enemy;
    for (const Enemy *above = enemy; above;
         above = above->is_launched ? NULL : enemy_of(viewer->shmup, above->actor->parent))
        root = above;
    const StagePlan *plan = viewer->shmup->plan;
    if (root->actor->is_on_map && !plan->is_roaming) {
        double now_s = viewer->shmup->now_s;
        return point_add(enemy->place,
                         point_subtract(lane_camera(plan, now_s),
                                        lane_camera(plan, now_s + viewer->ahead * STEP_S)));
    }
    return point_between(enemy->previous_place, enemy->place, 1 + viewer->ahead);
}

static bool is_open_goal(const Shmup *shmup, int index, const Enemy *enemy) {
    const Goal *goal = &shmup->plan->goals[index];
    return shmup->score.goal_kills[index] < goal->needed && goal_counts(goal, enemy->actor) &&
           enemy->life == LIFE_ACTIVE;
}

static bool is_wanted(const Shmup *shmup, const Enemy *enemy) {
    for (int i = 0; i < shmup->score.totals.goals; i++)
        if (is_open_goal(shmup, i, enemy))
            return true;
    return false;
}

static void add_enemy(Viewer *viewer, const Enemy *enemy) {
    const Actor *actor = enemy->actor;
    const EntityDef *entity = actor->entity;
    Pose pose = {.place = viewer_on_screen(viewer, viewer_enemy_place(viewer, enemy)),
                 .angle = enemy->yaw,
                 .scale = 1,
                 .side = actor->is_flipped ? -1 : 1,
                 .color = enemy_color(enemy)};
    Drawing drawing = {.viewer = viewer, .list = VIEW_ENEMIES, .enemy = enemy};
    measure_states(&drawing, enemy);
    drawing.model =
        (ViewSprite){.alpha = (float)actor_presence(viewer->shmup->plan, actor, viewer->time_s),
                     .whiten = (float)drawing.amounts[STATE_HURT] / 2,
                     .darken = enemy->life == LIFE_ACTIVE ? 0 : DISABLED_DARKNESS,
                     .is_boss = actor_hull(actor)->wave && actor_hull(actor)->wave->is_boss,
                     .is_goal = is_wanted(viewer->shmup, enemy),
                     .is_on_ground = actor->is_on_ground};
    if (enemy->life != LIFE_WRECKED) {
        add_entity(&drawing, entity, pose);
        return;
    }
    drawing.model.alpha =
        (float)(1 - share_between(enemy->wrecked_s, enemy->wreck_gone_s, viewer->time_s));
    add_entity(&drawing, entity, pose);
    pose.scale = entity->wreck_radius / WRECK_ART_RADIUS;
    drawing.model.darken = 0;
    add_sprite(&drawing, ART_WRECK, pose, false);
}

static bool is_drawn(const Viewer *viewer, const Enemy *enemy) {
    const double art_margin = 160;
    if (enemy_is_crew(enemy))
        return enemy->life != LIFE_WRECKED && enemy_is_exposed(viewer->shmup, enemy);
    return is_in_field(enemy->place, viewer->camera, art_margin);
}

static void add_ship(Viewer *viewer) {
    const Shmup *shmup = viewer->shmup;
    const EntityDef *entity = shmup->ship.entity;
    Point direction = ship_direction(shmup);
    Drawing drawing = {.viewer = viewer,
                       .list = VIEW_SHIP_SPRITES,
                       .model = {.alpha = 1},
                       .amounts = {[STATE_IDLE] = 1,
                                   [STATE_MOVE] = direction.x != 0 || direction.y != 0,
                                   [STATE_FIRE] = ship_holds(shmup, KEY_FIRE),
                                   [STATE_HURT] = shmup->ship.is_hit}};
    drawing.model.whiten = (float)drawing.amounts[STATE_HURT];
    Pose pose = {.place = viewer_on_screen(viewer, viewer->ship_place),
                 .angle = shmup->ship.facing - HALF_TURN,
                 .scale = 1,
                 .side = 1,
                 .color = entity->color != NOT_CHOSEN ? (StageColor)entity->color : COLOR_CYAN};
    if (viewer->view.ship.is_alive)
        add_entity(&drawing, entity, pose);
    drawing.list = VIEW_SHOTS;
    drawing.model.whiten = 0;
    for (guint i = 0; i < LIST_LENGTH(shmup, SHOTS) && !shmup_is_over(shmup); i++) {
        const ShipShot *shot = LIST_ITEM(shmup, SHOTS, ShipShot, i);
        Art art = (Art)shot->shot->art;
        // Drawn a step behind, so that it is seen to leave the ship and never overshoots.
        pose.place = viewer_on_screen(
            viewer, point_add(shot->place, point_scale(shot->step, viewer->ahead - 1)));
        pose.angle = art_is_bullet(art) ? shot->angle : shot->angle - HALF_TURN;
        drawing.model.is_heavy = shot->cannon->when == WHEN_STRIKE;
        pose.scale = sqrt(shot->might);
        add_sprite(&drawing, art, pose, false);
    }
}

static void viewer_add_sprites(Viewer *viewer) {
    for (int on_ground = 1; on_ground >= 0; on_ground--) {
        for (guint i = 0; i < LIST_LENGTH(viewer->shmup, ENEMIES); i++) {
            const Enemy *enemy = LIST_ITEM(viewer->shmup, ENEMIES, Enemy, i);
            if (enemy->actor->is_on_ground == on_ground && is_drawn(viewer, enemy))
                add_enemy(viewer, enemy);
        }
    }
    add_ship(viewer);
}

// What can hit the ship, and the warnings that come first.

#define SMALLEST_WARNING 9
#define LARGEST_WARNING 96
#define NEWBORN_GLOW_S 0.15F
#define SPARKLES_PER_SECOND 4

static void add_warning(Viewer *viewer, ViewWarning warning, Point from, Point to) {
    from = viewer_on_screen(viewer, from);
    to = viewer_on_screen(viewer, to);
    warning.x = (float)from.x;
    warning.y = (float)from.y;
    warning.x1 = (float)to.x;
    warning.y1 = (float)to.y;
    g_array_append_val(viewer->lists[VIEW_WARNINGS], warning);
}

// Moves an edge's warning just inside the field, where it can be seen.
static Point within_view(const Viewer *viewer, Point place) {
    const double inset = 2;
    Point at = viewer_on_screen(viewer, place);
    return point_add(viewer->camera, (Point){CLAMP(at.x, inset, FIELD_WIDTH - inset),
                                             CLAMP(at.y, inset, FIELD_HEIGHT - inset)});
}

static void warn_of_round(Viewer *viewer, Round round, ViewWarning warning) {
    const ShotDef *shot = round.shot;
    RoundFrame first = round_frame(viewer->shmup, &round);
    round.number = volley_round_count(plan_volley(viewer->shmup->plan, round.volley), shot) - 1;
    Point travel = point_subtract(round_frame(viewer->shmup, &round).origin, first.origin);
    Point half = point_add(point_scale(first.across, shot->width / 2),
                           point_scale(shot->jitter, round.side / 2.0));
    bool is_edge = shot->origin != ORIGIN_MUZZLE;
    if (is_edge && shot->width == 0) // a box along an edge is as long as its longer side
        half = point_scale(first.across, fmax(shot->jitter.x, shot->jitter.y) / 2);
    Point from = point_subtract(first.origin, half);
    Point to = point_add(point_add(first.origin, half), travel);
    double reach = fabs(shot->distance);
    for (size_t i = 0; i < MIN(shot->points.count, 64); i++)
        reach = fmax(reach, point_length(shot->points.items[i]));
    warning.kind = point_distance(from, to) > 2 * SMALLEST_WARNING ? WARNING_WALL : WARNING_MUZZLE;
    warning.radius = (float)CLAMP(reach + shot->radius, SMALLEST_WARNING, LARGEST_WARNING);
    if (warning.kind == WARNING_MUZZLE)
        from = to = first.origin;
    add_warning(viewer, warning, is_edge ? within_view(viewer, from) : from,
                is_edge ? within_view(viewer, to) : to);
}

static void warn_of_firing(Viewer *viewer, const Firing *firing) {
    const Shmup *shmup = viewer->shmup;
    const Volley *volley = plan_volley(shmup->plan, firing->volley);
    const Enemy *enemy = enemy_of(shmup, volley->actor);
    Round round = {.volley = firing->volley,
                   .muzzle = volley_muzzle(shmup, volley, enemy, shmup->now_s),
                   .sight = firing->is_launched ? firing->sight : (Sight){.target = shmup->seen}};
    if (enemy)
        round.muzzle = point_add(round.muzzle,
                                 point_subtract(viewer_enemy_place(viewer, enemy), enemy->place));
    for (size_t i = 0; i < volley->cannon->shots.count; i++) {
        const ShotDef *shot = volley->cannon->shots.items[i];
        double fires_s = volley->info.time_s + shot->delay * volley->pulse_s;
        double warned_s = fires_s - volley->lead_s;
        if (shot->is_laser || shmup->now_s >= fires_s || viewer->time_s < warned_s)
            continue;
        ViewWarning warning = {.color = shot->color != NOT_CHOSEN ? (StageColor)shot->color
                                                                  : volley->color,
                               .progress = (float)share_between(warned_s, fires_s, viewer->time_s),
                               .is_gold = volley_is_gold(shmup, firing->volley)};
        round.shot = shot;
        round.side = volley->is_flipped ? -1 : 1;
        warn_of_round(viewer, round, warning);
        round.side = -round.side;
        if (shot->mirror &&
            (shot->origin != ORIGIN_MUZZLE || shot->offset.x != 0 || shot->shift.x != 0))
            warn_of_round(viewer, round, warning);
    }
}

static void add_beam(Viewer *viewer, const Beam *beam) {
    double time_s = viewer->time_s;
    const Enemy *carrier = enemy_of(viewer->shmup, beam->carrier);
    Point start =
        carrier ? point_add(viewer_enemy_place(viewer, carrier), beam->offset) : beam->start;
    Point end = beam_end(beam, start, time_s);
    if (time_s < beam->on_s) {
        ViewWarning warning = {.kind = WARNING_BEAM,
                               .color = beam->color,
                               .radius = (float)beam->shot->radius,
                               .progress = (float)share_between(beam->shown_s, beam->on_s, time_s),
                               .is_gold = volley_is_gold(viewer->shmup, beam->volley)};
        if (time_s >= beam->shown_s)
            add_warning(viewer, warning, start, end);
        return;
    }
    start = viewer_on_screen(viewer, start);
    end = viewer_on_screen(viewer, end);
    ViewBeam shown = {
        .color = beam->color,
        .x = (float)start.x,
        .y = (float)start.y,
        .x1 = (float)end.x,
        .y1 = (float)end.y,
        .radius = (float)beam->shot->radius,
        .alpha = (float)(1 - share_between(beam->off_s, beam->off_s + BEAM_FADE_S, time_s)),
        .is_gold = volley_is_gold(viewer->shmup, beam->volley)};
    g_array_append_val(viewer->lists[VIEW_BEAMS], shown);
}

static void warn_of_shell(Viewer *viewer, const Shell *shell) {
    const double steepest_height = 160;
    double share = share_between(shell->fired_s, shell->lands_s, viewer->time_s);
    Point in_flight = point_between(shell->from, shell->to, share);
    in_flight.y -=
        4 * share * (1 - share) * steepest_height * maths_sin(maths_radians(shell->shot->lob)) / 2;
    ViewWarning warning = {.kind = WARNING_BLAST,
                           .color = shell->color,
                           .radius = (float)shell->shot->blast,
                           .progress = (float)share,
                           .is_gold = volley_is_gold(viewer->shmup, shell->volley)};
    if (shell->lands_s > viewer->shmup->now_s)
        add_warning(viewer, warning, shell->to, in_flight);
}

static float bullet_glow(const BulletInfo *info, float age_s) {
    float glow = age_s < NEWBORN_GLOW_S ? 1 - age_s / NEWBORN_GLOW_S : 0;
    if (info->is_steered)
        glow = MAX(glow, (float)share_clamp(1 - bullet_beats_to_burst(info)));
    if (info->shot->sparkle) {
        float turns = age_s * SPARKLES_PER_SECOND + (float)(info->key % 256) / 256;
        glow = MAX(glow, fabsf(2 * (turns - floorf(turns)) - 1));
    }
    return MIN(glow, 1);
}

static void add_bullets(Viewer *viewer) {
    // Copies, which the compiler knows that no write to the list changes.
    const Bullets bullets = viewer->shmup->bullets;
    const double time_s = viewer->time_s;
    const float ahead = (float)viewer->ahead;
    const float left = (float)viewer->camera.x;
    const float top = (float)viewer->camera.y;

    GArray *list = viewer->lists[VIEW_BULLETS];
    size_t next[BULLET_SIZE_COUNT + 1] = {list->len};
    for (BulletSize size = 0; size < BULLET_SIZE_COUNT; size++)
        next[size + 1] = next[size] + bullets.size_counts[size];
    g_array_set_size(list, (guint)next[BULLET_SIZE_COUNT]);
    ViewBullet *looks = (ViewBullet *)(void *)list->data;

    // A volley's bullets lie together, and share much.
    for (size_t i = 0; i < bullets.count;) {
        const ShotDef *shot = bullets.infos[i].shot;
        const ShotLook shared = shot_look(shot);
        const BulletSize size = bullet_size(&bullets.infos[i]);
        size_t place = next[size];
        for (; i < bullets.count && bullets.infos[i].shot == shot; i++) {
            const BulletInfo *info = &bullets.infos[i];
            if (info->is_gone)
                continue;
            ViewBullet look = bullet_look(&bullets, i, shared);
            look.x += bullets.dx[i] * ahead - left;
            look.y += bullets.dy[i] * ahead - top;
            float age_s = (float)(time_s - info->born_s);
            if (age_s < NEWBORN_GLOW_S || info->is_steered || shared.sparkles)
                look.glow = bullet_glow(info, age_s);
            looks[place++] = look;
        }
        next[size] = place;
    }
}

// Takes the gold out of the bullets that add_bullets() has listed from `first` on.
static void sift_gold(Viewer *viewer, guint first) {
    const Bullets *bullets = &viewer->shmup->bullets;
    GArray *list = viewer->lists[VIEW_BULLETS];
    guint listed = first;
    guint kept = first;
    for (BulletSize size = 0; size < BULLET_SIZE_COUNT; size++) {
        for (const BulletInfo *info = bullets->infos; info < bullets->infos + bullets->count;
             info++) {
            if (info->is_gone || bullet_size(info) != size)
                continue;
            ViewBullet look = g_array_index(list, ViewBullet, listed++);
            ViewPickup gold = {.kind = PICKUP_GOLD,
                               .x = look.x,
                               .y = look.y,
                               .age_s = (float)(viewer->time_s - info->born_s)};
            if (info->is_gold)
                g_array_append_val(viewer->lists[VIEW_PICKUPS], gold);
            else
                g_array_index(list, ViewBullet, kept++) = look;
        }
    }
    g_array_set_size(list, kept);
}

static void add_fading_bullet(Viewer *viewer, const FadingBullet *fading) {
    double share = share_between(fading->start_s, fading->start_s + BULLET_FADE_S, viewer->time_s);
    // It drifts on, slowing to a halt.
    double steps = share * (1 - share / 2) * BULLET_FADE_S * STEPS_PER_SECOND;
    ViewBullet look = fading->look;
    Point place = viewer_on_screen(
        viewer, point_add((Point){look.x, look.y}, point_scale(fading->step, steps)));
    look.x = (float)place.x;
    look.y = (float)place.y;
    look.alpha = (float)(1 - share) * 0.7F;
    g_array_append_val(viewer->lists[VIEW_BULLETS], look);
}

// Warnings, beams and bullets.
static void viewer_add_dangers(Viewer *viewer) {
    const Shmup *shmup = viewer->shmup;
    for (guint i = 0; i < LIST_LENGTH(shmup, FIRINGS); i++)
        warn_of_firing(viewer, LIST_ITEM(shmup, FIRINGS, Firing, i));
    for (guint i = 0; i < LIST_LENGTH(shmup, BEAMS); i++)
        add_beam(viewer, LIST_ITEM(shmup, BEAMS, Beam, i));
    for (guint i = 0; i < LIST_LENGTH(shmup, SHELLS); i++)
        warn_of_shell(viewer, LIST_ITEM(shmup, SHELLS, Shell, i));
    for (guint i = 0; i < LIST_LENGTH(shmup, FADING); i++)
        add_fading_bullet(viewer, LIST_ITEM(shmup, FADING, FadingBullet, i));
    guint first = viewer->lists[VIEW_BULLETS]->len;
    add_bullets(viewer);
    if (LIST_LENGTH(shmup, BREACHES) > 0 && shmup->bullets.count > 0)
        sift_gold(viewer, first);
}

// What there is to strike, to collect and to destroy.

// How long a ring takes to close, in real time.
static const double RING_SECONDS[DIFFICULTY_COUNT] = {
    [DIFFICULTY_EASY] = 1.1, [DIFFICULTY_STANDARD] = 0.8, [DIFFICULTY_HYPER] = 0.65};

static void add_rings(Viewer *viewer) {
    const Shmup *shmup = viewer->shmup;
    const Striker *striker = &shmup->ship.striker;
    double closing_s = RING_SECONDS[shmup->plan->info.difficulty] * striker->speed_percent / 100;
    for (size_t i = striker->next; i < striker->end && !shmup_is_over(shmup); i++) {
        double until_s = striker->notes[i].at.time_s - viewer->asked_s;
        if (until_s > closing_s)
            return;
        ViewRing ring = {.progress = (float)(1 - until_s / closing_s),
                         .until_s = (float)until_s,
                         .is_downbeat = striker->notes[i].is_downbeat};
        if (-until_s <= us_to_seconds(striker_late_us(striker)))
            g_array_append_val(viewer->lists[VIEW_RINGS], ring);
    }
}

static void add_pickups(Viewer *viewer) {
    for (guint i = 0; i < LIST_LENGTH(viewer->shmup, PICKUPS); i++) {
        const Pickup *pickup = LIST_ITEM(viewer->shmup, PICKUPS, Pickup, i);
        Point place = viewer_on_screen(
            viewer, point_add(pickup->place, point_scale(pickup->step, viewer->ahead)));
        ViewPickup shown = {.kind = pickup->kind,
                            .x = (float)place.x,
                            .y = (float)place.y,
                            .age_s = (float)(viewer->time_s - pickup->born_s),
                            .is_drawn_in = pickup->is_drawn_in};
        g_array_append_val(viewer->lists[VIEW_PICKUPS], shown);
    }
}

static void add_goal(Viewer *viewer, int index) {
    const Shmup *shmup = viewer->shmup;
    const Goal *goal = &shmup->plan->goals[index];
    const EntityDef *entity = goal->entity;
    ViewGoal shown = {.title = goal->title,
                      .entity = "",
                      .done = MIN(shmup->score.goal_kills[index], goal->needed),
                      .needed = goal->needed};
    if (entity)
        shown.entity = entity->entity_name ? entity->entity_name : entity->is.name;
    double least = INFINITY;
    for (guint i = 0; i < LIST_LENGTH(shmup, ENEMIES); i++) {
        const Enemy *enemy = LIST_ITEM(shmup, ENEMIES, Enemy, i);
        double distance = point_distance(enemy->place, viewer->ship_place);
        if (distance >= least || !is_open_goal(shmup, index, enemy))
            continue;
        least = distance;
        Point place = viewer_on_screen(viewer, enemy->place);
        shown.has_target = true;
        shown.x = (float)place.x;
        shown.y = (float)place.y;
    }
    g_array_append_val(viewer->lists[VIEW_GOALS], shown);
}

#define PULSE_S 0.22
#define PULSE_BRIGHTNESS 0.15
// A pulse adds less light than counts as a flash, a tenth of white's, even on a white map.
#define PULSE_MOST_LIGHT 0.08
#define FLASH_S 0.3
#define SHAKE_S 0.35
#define FOCUS_FADE_S 0.12
// A lane's radar shows this much above the field.
#define RADAR_AHEAD 128

static const size_t ITEM_SIZES[VIEW_LIST_COUNT] = {
    [VIEW_SHOTS] = sizeof(ViewSprite),        [VIEW_ENEMIES] = sizeof(ViewSprite),
    [VIEW_SHIP_SPRITES] = sizeof(ViewSprite), [VIEW_EFFECTS] = sizeof(ViewEffect),
    [VIEW_WARNINGS] = sizeof(ViewWarning),    [VIEW_BEAMS] = sizeof(ViewBeam),
    [VIEW_BULLETS] = sizeof(ViewBullet),      [VIEW_BLIPS] = sizeof(ViewBlip),
    [VIEW_PICKUPS] = sizeof(ViewPickup),      [VIEW_RINGS] = sizeof(ViewRing),
    [VIEW_GOALS] = sizeof(ViewGoal),          [VIEW_SOUNDS] = sizeof(ViewSound)};

ShmupView *shmup_view_new(void) {
    Viewer *viewer = g_new0(Viewer, 1);
    for (ViewList list = 0; list < VIEW_LIST_COUNT; list++)
        viewer->lists[list] = g_array_new(FALSE, FALSE, (guint)ITEM_SIZES[list]);
    return &viewer->view;
}

void shmup_view_free(ShmupView *view) {
    Viewer *viewer = (Viewer *)view;
    for (ViewList list = 0; viewer && list < VIEW_LIST_COUNT; list++)
        g_array_unref(viewer->lists[list]);
    g_free(viewer);
}

// 1 at `start_s`, fading to 0.
static float fading(const Viewer *viewer, double start_s, double duration_s) {
    double left = 1 - share_between(start_s, start_s + duration_s, viewer->time_s);
    return (float)(left * left);
}

static float share_of_measure(const Chart *chart, double beat) {
    const Moment *bar = &chart->measures[chart_measure_at_beat(chart, beat)];
    return (float)share_between(bar[0].beat, bar[1].beat, beat);
}

static ViewStatus status(const Viewer *viewer) {
    const Shmup *shmup = viewer->shmup;
    const Ship *ship = &shmup->ship;
    const StageClock *clock = &shmup->plan->clock;
    const Score *score = &shmup->score;
    double chain_spent = share_between(score->chain_from_s, score->chain_until_s, viewer->time_s);
    double chain_left = score->chain > 0 ? 1 - chain_spent : 0;
    return (ViewStatus){
        .totals = score_totals(shmup),
        .health = (float)(ship->health / ship->entity->max_health),
        .has_notes = shmup->rules.has_notes,
        .bombs_left = shmup->ship.bombs_left,
        .chain = score->chain,
        .chain_left = (float)(shmup->rules.has_notes ? score->form : chain_left),
        .multiplier = score_multiplier(shmup),
        .groove = score->groove,
        .power = ship->power,
        .charge = (float)ship->charge,
        .overdrive_left = (float)(1 - share_between(ship->overdrive_from_s, ship->overdrive_until_s,
                                                    viewer->time_s)),
        .bar = share_of_measure(shmup->plan->info.chart, stage_clock_beat(clock, viewer->time_s)),
        .progress = (float)share_between(0, step_time_s(shmup->plan->last_step), shmup->now_s),
        .beat = stage_clock_beat(clock, viewer->time_s),
        .bpm = tempo_map_bpm_at_time(clock->tempo, viewer->time_s),
        .pulse = fading(viewer, stage_clock_tick_before(clock, viewer->time_s), PULSE_S),
        .flash = fading(viewer, shmup->show.flash_s, FLASH_S),
        .shake = fading(viewer, shmup->show.shake_s, SHAKE_S),
    };
}

static ViewLane lane(const Viewer *viewer) {
    const StagePlan *plan = viewer->shmup->plan;
    double time_s = viewer->shmup->now_s + viewer->ahead * STEP_S;
    double steady = plan->definition->brightness;
    double peak = fmin(steady * (1 + PULSE_BRIGHTNESS), sqrt(steady * steady + PULSE_MOST_LIGHT));
    double brightness = maths_lerp(steady, peak, viewer->view.status.pulse);
    return (ViewLane){.map = plan->map,
                      .scenery = plan->scenery,
                      .camera = plan->is_roaming ? viewer->camera : lane_camera(plan, time_s),
                      .wraps = plan->definition->loop,
                      .brightness = (float)fmin(brightness, 1),
                      .steady_brightness = (float)steady};
}

static ViewShip ship(const Viewer *viewer) {
    const Shmup *shmup = viewer->shmup;
    const Ship *state = &shmup->ship;
    Point place = viewer_on_screen(viewer, viewer->ship_place);
    double settled = share_between(state->focus_changed_s, state->focus_changed_s + FOCUS_FADE_S,
                                   viewer->time_s);
    double unjammed_s = us_to_seconds(state->striker.jammed_until_us);
    const double facing_up = 180;
    return (ViewShip){
        .x = (float)place.x,
        .y = (float)place.y,
        .angle = (float)angle_wrap(state->facing - facing_up),
        .bank = shmup->plan->is_roaming ? 0 : (float)ship_direction(shmup).x,
        .radius = (float)shmup->plan->info.ship_radius,
        .focus = (float)(ship_holds(shmup, KEY_FOCUS) ? settled : 1 - settled),
        .safety_s = (float)fmax(state->safe_until_s - viewer->time_s, 0),
        .reach = shmup->rules.has_notes ? (float)strike_reach(shmup) : 0,
        .jam = (float)share_clamp((unjammed_s - viewer->time_s) / us_to_seconds(STRIKER_JAM_US)),
        .is_alive = !state->has_run_out || shmup->options.no_fail};
}

static ViewBoss boss_bar(const Viewer *viewer, const Enemy *boss) {
    const Actor *actor = boss->actor;
    const EntityDef *entity = actor->entity;
    const PlannedPhase *phase = actor->phase_count > 0 ? &actor->phases[boss->phase] : NULL;
    const char *name = *actor->wave->is.name ? actor->wave->is.name : entity->is.name;
    // The bar fills as the boss flies in.
    double filled = share_between(actor->spawn_s, actor->from_s, viewer->time_s);
    ViewBoss bar = {.is_present = true,
                    .name = entity->entity_name ? entity->entity_name : name,
                    .phase_name = phase ? phase->definition->is.name : "",
                    .phase = boss->phase,
                    .phase_count = MAX(actor->phase_count, 1),
                    .health = (float)(filled * boss->health / enemy_full_health(boss)),
                    .time_left = (float)(1 - enemy_time_spent(boss, viewer->time_s)),
                    .color = enemy_color(boss),
                    .x = (float)viewer_on_screen(viewer, boss->place).x,
                    .y = (float)viewer_on_screen(viewer, boss->place).y,
                    .is_broken = boss->life == LIFE_DISABLED};
    bar.has_portrait = renderable_art(entity->interface_renderable, &bar.portrait) ||
                       renderable_art(entity->renderable, &bar.portrait);
    return bar;
}

static ViewBoss boss(const Viewer *viewer) {
    const Enemy *shown = NULL;
    for (guint i = 0; i < LIST_LENGTH(viewer->shmup, ENEMIES); i++) {
        const Enemy *enemy = LIST_ITEM(viewer->shmup, ENEMIES, Enemy, i);
        if (enemy_is_boss(enemy) && enemy->life != LIFE_WRECKED && (!shown || shown->is_beaten))
            shown = enemy;
    }
    return shown ? boss_bar(viewer, shown) : (ViewBoss){.name = "", .phase_name = ""};
}

static MapIcon icon_of(const Enemy *enemy) {
    const Actor *actor = enemy->actor;
    static const MapIcon BY_CLASS[] = {
        [CLASS_ROBOT] = ICON_ROBOT, [CLASS_TANK] = ICON_TANK, [CLASS_BUILDING] = ICON_BUILDING};
    if (actor->entity->map_icon != NOT_CHOSEN)
        return (MapIcon)actor->entity->map_icon;
    if (actor->parent && actor->mount != MOUNT_LAUNCHED)
        return ICON_NONE;
    return enemy_is_boss(enemy) ? ICON_BOSS : BY_CLASS[actor->entity->unit_class];
}

static ViewRadar radar(Viewer *viewer) {
    const StagePlan *plan = viewer->shmup->plan;
    if (!has_bit(viewer->shmup->ship.entity->abilities, ABILITY_RADAR))
        return (ViewRadar){.aspect = 1};
    Point size =
        plan->is_roaming ? plan->map_size : (Point){FIELD_WIDTH, FIELD_HEIGHT + RADAR_AHEAD};
    double top = plan->is_roaming ? 0 : -RADAR_AHEAD;
    for (guint i = 0; i < LIST_LENGTH(viewer->shmup, ENEMIES); i++) {
        const Enemy *enemy = LIST_ITEM(viewer->shmup, ENEMIES, Enemy, i);
        ViewBlip blip = {.icon = icon_of(enemy),
                         .x = (float)(enemy->place.x / size.x),
                         .y = (float)((enemy->place.y - top) / size.y),
                         .is_goal = is_wanted(viewer->shmup, enemy)};
        bool is_on_radar = blip.x >= 0 && blip.x <= 1 && blip.y >= 0 && blip.y <= 1;
        if (blip.icon != ICON_NONE && enemy->life != LIFE_WRECKED && is_on_radar)
            g_array_append_val(viewer->lists[VIEW_BLIPS], blip);
    }
    return (ViewRadar){.is_shown = true,
                       .aspect = (float)(size.x / size.y),
                       .ship_x = (float)(viewer->ship_place.x / size.x),
                       .ship_y = (float)((viewer->ship_place.y - top) / size.y),
                       .x = (float)(viewer->camera.x / size.x),
                       .y = (float)((viewer->camera.y - top) / size.y),
                       .width = (float)(FIELD_WIDTH / size.x),
                       .height = (float)(FIELD_HEIGHT / size.y)};
}

static void add_effects(Viewer *viewer) {
    for (guint i = 0; i < LIST_LENGTH(viewer->shmup, EFFECTS); i++) {
        const Effect *effect = LIST_ITEM(viewer->shmup, EFFECTS, Effect, i);
        Point place = viewer_on_screen(viewer, effect->place);
        double end_s = effect->start_s + effect_seconds(effect->kind);
        ViewEffect shown = {.kind = effect->kind,
                            .color = effect->color,
                            .x = (float)place.x,
                            .y = (float)place.y,
                            .size = (float)effect->size,
                            .progress =
                                (float)share_between(effect->start_s, end_s, viewer->time_s)};
        if (viewer->time_s >= effect->start_s && shown.progress < 1)
            g_array_append_val(viewer->lists[VIEW_EFFECTS], shown);
    }
}

// Sounds from long ago, as after a jump to another run, are left out.
static void add_sounds(Viewer *viewer, int64_t time_us) {
    const int64_t stale_us = 250000;
    const Show *show = &viewer->shmup->show;
    uint64_t oldest = show->sound_count - MIN(show->sound_count, SOUND_RING_SIZE);
    for (uint64_t i = MAX(viewer->sounds_heard, oldest); i < show->sound_count; i++)
        if (show->sounds[i % SOUND_RING_SIZE].time_us >= time_us - stale_us)
            g_array_append_val(viewer->lists[VIEW_SOUNDS], show->sounds[i % SOUND_RING_SIZE]);
    viewer->sounds_heard = show->sound_count;
}

static void begin_update(Viewer *viewer, const Shmup *shmup, int64_t time_us) {
    if (shmup != viewer->shmup || shmup->step < viewer->viewed_step)
        viewer->sounds_heard = 0;
    viewer->shmup = shmup;
    viewer->viewed_step = shmup->step;
    viewer->asked_s = us_to_seconds(time_us);
    viewer->time_s = fmax(viewer->asked_s, shmup->now_s);
    bool is_over = shmup_is_over(shmup);
    viewer->ahead =
        is_over ? 0 : share_between(shmup->now_s, shmup->now_s + STEP_S, viewer->time_s);
    viewer->pace = stage_clock_pace(&shmup->plan->clock, viewer->time_s);
    viewer->ship_place = is_over
                             ? shmup->ship.place
                             : ship_place_at(shmup, MIN(time_us, step_time_us(shmup->step + 1)));
    viewer->camera = shmup->plan->is_roaming ? camera_within_map(shmup->plan, viewer->ship_place)
                                             : (Point){0, 0};
    for (ViewList list = 0; list < VIEW_LIST_COUNT; list++)
        g_array_set_size(viewer->lists[list], 0);
}

#define PUBLISH(items, count, list) \
    ((items) = (const void *)viewer->lists[list]->data, (count) = viewer->lists[list]->len)

void shmup_view_update(ShmupView *view, const Shmup *shmup, int64_t time_us) {
    Viewer *viewer = (Viewer *)view;
    begin_update(viewer, shmup, time_us);
    view->status = status(viewer);
    view->lane = lane(viewer);
    view->ship = ship(viewer);
    view->boss = boss(viewer);
    view->radar = radar(viewer);
    view->judgement = shmup->show.judgement;
    view->judgement.age_s = (float)fmax(viewer->time_s - shmup->show.judged_s, 0);
    viewer_add_sprites(viewer);
    viewer_add_dangers(viewer);
    add_pickups(viewer);
    add_rings(viewer);
    for (int i = 0; i < shmup->score.totals.goals; i++)
        add_goal(viewer, i);
    add_effects(viewer);
    add_sounds(viewer, time_us);
    PUBLISH(view->shots, view->shot_count, VIEW_SHOTS);
    PUBLISH(view->enemies, view->enemy_count, VIEW_ENEMIES);
    PUBLISH(view->ship_sprites, view->ship_sprite_count, VIEW_SHIP_SPRITES);
    PUBLISH(view->effects, view->effect_count, VIEW_EFFECTS);
    PUBLISH(view->warnings, view->warning_count, VIEW_WARNINGS);
    PUBLISH(view->beams, view->beam_count, VIEW_BEAMS);
    PUBLISH(view->bullets, view->bullet_count, VIEW_BULLETS);
    PUBLISH(view->pickups, view->pickup_count, VIEW_PICKUPS);
    PUBLISH(view->rings, view->ring_count, VIEW_RINGS);
    PUBLISH(view->goals, view->goal_count, VIEW_GOALS);
    PUBLISH(view->radar.blips, view->radar.blip_count, VIEW_BLIPS);
    PUBLISH(view->sounds, view->sound_count, VIEW_SOUNDS);
}
