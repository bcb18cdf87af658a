// Flattens the renderables of enemies and the ship into lists of sprites.
#include "base/text.h"
#include "shmup/view/viewer.h"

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

// Prefers a hull to a part such as a halo or a wing, since hulls come first in Art.
bool renderable_art(const NodeDef *node, Art *art) {
    bool is_found = node && node->art != NOT_CHOSEN;
    if (is_found)
        *art = (Art)node->art;
    for (size_t i = 0; node && i < node->nodes.count; i++) {
        Art inner = ART_COUNT;
        if (renderable_art(node->nodes.items[i], &inner) && (!is_found || inner < *art)) {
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
    if (enemy->life != LIFE_ACTIVE)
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

Point viewer_enemy_place(const Viewer *viewer, const Enemy *enemy) {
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
    const EntityDef *entity = shmup->plan->definition->ship;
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
        pose.angle = art < ART_FIRST_BULLET ? shot->angle - HALF_TURN : shot->angle;
        add_sprite(&drawing, art, pose, false);
    }
}

void viewer_add_sprites(Viewer *viewer) {
    for (int on_ground = 1; on_ground >= 0; on_ground--) {
        for (guint i = 0; i < LIST_LENGTH(viewer->shmup, ENEMIES); i++) {
            const Enemy *enemy = LIST_ITEM(viewer->shmup, ENEMIES, Enemy, i);
            if (enemy->actor->is_on_ground == on_ground && is_drawn(viewer, enemy))
                add_enemy(viewer, enemy);
        }
    }
    add_ship(viewer);
}
