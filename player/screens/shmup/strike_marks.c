#include "screens/shmup/strike_marks.h"

#define SHADE_RGB 0x05060e
#define RING_RGB 0x8ff4ff
#define JAM_RGB 0xff4d5e

static uint32_t grade_rgb(Grade grade) {
    static const uint32_t RGB[GRADE_COUNT + 1] = {
        [GRADE_PGREAT] = 0x6ef0ff, [GRADE_GREAT] = 0xffe14d, [GRADE_GOOD] = 0x7be37b,
        [GRADE_BAD] = 0xff8a3d,    [GRADE_POOR] = JAM_RGB,   [GRADE_EMPTY_POOR] = JAM_RGB,
        [GRADE_NONE] = RING_RGB};
    return RGB[grade];
}

static DrawPoint place_of(const ViewShip *ship) {
    return (DrawPoint){ship->x, ship->y};
}

static DrawPoint away(DrawPoint from, float radians, float distance) {
    return (DrawPoint){from.x + distance * cosf(radians), from.y + distance * sinf(radians)};
}

// ---- The overdrive ----

// The light is steady and at the sides, so it is no flash and the middle stays dark.
void strike_marks_draw_overdrive(FieldPen *pen, const ShmupView *view) {
    const float left = view->status.overdrive_left;
    if (left <= 0 || !view->ship.is_alive)
        return;
    const float strength = fminf(1, fminf(6 * left, 0.3f + 20 * (1 - left)));
    const float depth = 26;
    const DrawColor lit = pen_color(OVERDRIVE_RGB, 0.75f * strength);
    const DrawColor clear = pen_color(OVERDRIVE_RGB, 0);
    for (int side = 0; side < 2; side++)
        draw_list_add_box(pen->list, (DrawBox){.rect = pen_rect(pen, side ? FIELD_WIDTH - depth : 0,
                                                                0, depth, FIELD_HEIGHT),
                                               .color = side ? clear : lit,
                                               .color2 = side ? lit : clear,
                                               .gradient = DRAW_GRADIENT_HORIZONTAL});
    for (int i = 0; pen->allows_flashes && i < 12; i++) {
        const float inset = 3 + 34 * fmodf(0.618f * (float)i, 1);
        const float x = i % 2 ? inset : FIELD_WIDTH - inset;
        const float y = (float)fmod(97.0 * i * i + (900 + 60 * i) * fabs(pen->time_s), 560) - 100;
        pen_line(pen, (DrawPoint){x, y}, (DrawPoint){x, y + 90}, 0.8f,
                 pen_color(0xffe0a0, 0.35f * strength))
            ->blend = DRAW_BLEND_ADD;
    }
    pen_particle(pen, PARTICLE_GLOW, place_of(&view->ship), 46, 0,
                 pen_color(OVERDRIVE_RGB, 0.5f * strength));
    pen_flush(pen, DRAW_BLEND_ADD);
}

// ---- Goals ----

static void draw_brackets(FieldPen *pen, DrawPoint centre, float reach, DrawColor color) {
    const float arm = 6;
    for (int corner = 0; corner < 4; corner++) {
        const float across = corner % 2 ? 1 : -1;
        const float down = corner < 2 ? -1 : 1;
        const DrawPoint at = {centre.x + across * reach, centre.y + down * reach};
        pen_line(pen, at, (DrawPoint){at.x - across * arm, at.y}, 1.8f, color);
        pen_line(pen, at, (DrawPoint){at.x, at.y - down * arm}, 1.8f, color);
    }
}

// Where the way from the ship to a goal that is out of sight leaves the field.
static void draw_pointer(FieldPen *pen, DrawPoint ship, const ViewGoal *goal) {
    const float inset = 16;
    if (!goal->has_target || draw_rect_contains((DrawRect){0, 0, FIELD_WIDTH, FIELD_HEIGHT},
                                                (DrawPoint){goal->x, goal->y}))
        return;
    const DrawPoint way = {goal->x - ship.x, goal->y - ship.y};
    const float across = way.x > 0 ? FIELD_WIDTH - ship.x : ship.x;
    const float down = way.y > 0 ? FIELD_HEIGHT - ship.y : ship.y;
    const float share = fminf(across / fmaxf(fabsf(way.x), 1), down / fmaxf(fabsf(way.y), 1));
    const DrawPoint at = {CLAMP(ship.x + share * way.x, inset, FIELD_WIDTH - inset),
                          CLAMP(ship.y + share * way.y, inset, FIELD_HEIGHT - inset)};
    const float radians = atan2f(way.y, way.x);
    for (int chevron = 0; chevron < 2; chevron++) {
        const DrawPoint tip = away(at, radians, 8 - 8 * (float)chevron);
        for (int side = -1; side <= 1; side += 2)
            pen_line(pen, tip, away(tip, radians + 2.3f * (float)side, 11), 2.4f,
                     pen_color(GOLD_RGB, chevron ? 0.55f : 1));
    }
}

void strike_marks_draw_goals(FieldPen *pen, const ShmupView *view) {
    DrawRect marked = {0}; // an enemy's other sprites follow its first
    for (size_t i = 0; view->goal_count > 0 && i < view->enemy_count; i++) {
        const ViewSprite *enemy = &view->enemies[i];
        const DrawPoint at = {enemy->x, enemy->y};
        if (!enemy->is_goal || draw_rect_contains(marked, at))
            continue;
        const float reach = pen_craft_side(pen, enemy) / 2 + 2;
        marked = (DrawRect){at.x - reach, at.y - reach, 2 * reach, 2 * reach};
        draw_brackets(pen, at, reach + 2 * view->status.pulse, pen_color(GOLD_RGB, enemy->alpha));
    }
    for (size_t i = 0; view->ship.is_alive && i < view->goal_count; i++)
        if (view->goals[i].done < view->goals[i].needed)
            draw_pointer(pen, place_of(&view->ship), &view->goals[i]);
}

// ---- Pickups ----

static bool is_item(const ViewPickup *pickup) {
    return pickup->kind == PICKUP_POWER || pickup->kind == PICKUP_REPAIR;
}

static void draw_pickup_light(FieldPen *pen, const ViewPickup *pickup, float pulse) {
    const float birth_s = 0.25f;
    const DrawPoint at = {pickup->x, pickup->y};
    if (is_item(pickup))
        pen_particle(pen, PARTICLE_GLOW, at, 24 + 6 * pulse, 0,
                     pen_color(pickup->kind == PICKUP_POWER ? 0x4dd8e6 : 0x5fe08a, 0.7f));
    else if (pickup->age_s < birth_s)
        pen_particle(pen, PARTICLE_GLINT, at, 15 * (1 - pickup->age_s / birth_s), 0,
                     pen_color(0xfff0c0, 0.9f));
    else
        pen_particle(pen, PARTICLE_GLOW, at, 9, 0, pen_color(GOLD_RGB, 0.3f));
}

void strike_marks_draw_pickups(FieldPen *pen, const ShmupView *view) {
    static const struct {
        Particle particle;
        float radius, spin;
    } LOOKS[PICKUP_COUNT] = {[PICKUP_GEM] = {PARTICLE_GEM, 5, 9},
                             [PICKUP_GOLD] = {PARTICLE_GEM, 6, 2.5f},
                             [PICKUP_POWER] = {PARTICLE_POWER, 12, 0},
                             [PICKUP_REPAIR] = {PARTICLE_REPAIR, 12, 0}};
    for (size_t i = 0; i < view->pickup_count; i++)
        draw_pickup_light(pen, &view->pickups[i], view->status.pulse);
    pen_flush(pen, DRAW_BLEND_ADD);
    for (size_t i = 0; i < view->pickup_count; i++) {
        const ViewPickup *pickup = &view->pickups[i];
        pen_particle(pen, LOOKS[pickup->kind].particle, (DrawPoint){pickup->x, pickup->y},
                     LOOKS[pickup->kind].radius, LOOKS[pickup->kind].spin * pickup->age_s,
                     pen_color(0xffffff, is_item(pickup) ? 1 : 0.9f));
    }
    pen_flush(pen, DRAW_BLEND_ALPHA);
}

// ---- The rings and the dial ----

// It closes at a steady speed, which is what lets the eye foretell the moment.
static float ring_radius(const ViewRing *ring) {
    const float travel = 66;
    return fmaxf(DIAL_RADIUS + travel * (1 - ring->progress), DIAL_RADIUS / 2);
}

static float ring_alpha(const ViewRing *ring) {
    const float late_s = 0.12f;
    return ring->until_s < 0 ? 1 + ring->until_s / late_s : fminf(1, 1.5f * ring->progress);
}

// The line lies on both sides of `radius`.
static void draw_circle(FieldPen *pen, DrawPoint at, float radius, float width, DrawColor color) {
    pen_ring(pen, at.x, at.y, radius + width / 2, width, color);
}

static void draw_ring(FieldPen *pen, DrawPoint at, const ViewRing *ring, bool is_next) {
    const float radius = ring_radius(ring);
    const float alpha = ring_alpha(ring) * (is_next ? 1 : 0.55f);
    const float width = is_next ? 3 : 1.6f;
    const DrawColor color = pen_color(RING_RGB, 0.85f * alpha);
    draw_circle(pen, at, radius, width + 2.4f, pen_color(SHADE_RGB, 0.5f * alpha));
    draw_circle(pen, at, radius, width, color);
    for (int spoke = 0; ring->is_downbeat && spoke < 4; spoke++) {
        const float radians = (float)G_PI_2 * ((float)spoke + 0.5f);
        pen_line(pen, away(at, radians, radius), away(at, radians, radius + 7), width, color);
    }
}

// The dial is the overdrive's gauge too, so that the eyes need not leave the ship.
static void draw_gauge(FieldPen *pen, DrawPoint at, const ViewStatus *status) {
    const bool is_on = status->overdrive_left > 0;
    const bool is_ready = !is_on && status->charge >= 1;
    const float radius = DIAL_RADIUS - 2.6f;
    pen_arc(pen, at, radius, is_on || is_ready ? 3 : 2,
            is_on ? status->overdrive_left : status->charge,
            pen_color(is_on ? OVERDRIVE_RGB : GOLD_RGB, is_on || is_ready ? 1 : 0.8f));
    if (!is_ready)
        return;
    // A spark goes round once a measure, and is at the top on the downbeat.
    const DrawPoint spark = away(at, 2 * (float)G_PI * (status->bar - 0.25f), radius);
    pen_particle(pen, PARTICLE_GLOW, at, 36, 0, pen_color(GOLD_RGB, 0.2f + 0.2f * status->pulse));
    pen_particle(pen, PARTICLE_GLINT, spark, 11, 0, pen_color(0xfff4d0, 1));
    pen_flush(pen, DRAW_BLEND_ADD);
}

// A note that has slipped by gives way as soon as the one after it is the nearer.
static const ViewRing *next_ring(const ShmupView *view) {
    size_t i = 0;
    while (i + 1 < view->ring_count && view->rings[i + 1].until_s < -view->rings[i].until_s)
        i++;
    return &view->rings[i];
}

static bool shows_rings(const ShmupView *view) {
    return view->status.has_notes && view->ship.is_alive;
}

void strike_marks_draw_dial(FieldPen *pen, const ShmupView *view) {
    if (!shows_rings(view))
        return;
    const DrawPoint at = place_of(&view->ship);
    const ViewJudgement *judgement = &view->judgement;
    const float answer_s = 0.2f;
    const float answer =
        judgement->grade == GRADE_NONE ? 0 : fmaxf(view->ship.jam, 1 - judgement->age_s / answer_s);
    draw_circle(pen, at, DIAL_RADIUS - 1, 6, pen_color(SHADE_RGB, 0.4f));
    draw_gauge(pen, at, &view->status);
    draw_circle(pen, at, DIAL_RADIUS, 1.2f, pen_color(0xffffff, view->ring_count ? 0.8f : 0.35f));
    if (answer > 0)
        draw_circle(pen, at, DIAL_RADIUS, 1.5f + 3 * answer,
                    pen_color(grade_rgb(judgement->grade), answer));
    for (size_t i = view->ring_count; i-- > 0;)
        draw_ring(pen, at, &view->rings[i], &view->rings[i] == next_ring(view));
}

void strike_marks_draw_next_ring(FieldPen *pen, const ShmupView *view) {
    if (!shows_rings(view) || view->ring_count == 0)
        return;
    const DrawPoint at = place_of(&view->ship);
    const float radius = ring_radius(next_ring(view));
    const float alpha = ring_alpha(next_ring(view));
    draw_circle(pen, at, radius, 2.8f, pen_color(0x0c5a70, 0.6f * alpha));
    draw_circle(pen, at, radius, 1.3f, pen_color(0xe8fdff, alpha));
}
