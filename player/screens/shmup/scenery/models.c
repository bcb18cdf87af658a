#include "screens/shmup/scenery/models.h"

#include <math.h>

typedef enum { STONE, DARK, LEAF, PAINT, WATER, LAMP } Material;

// A regular prism that may narrow towards its top. A list of them ends with one that has no sides.
typedef struct {
    Material material;
    int sides;
    float radius, top_radius;
    float foot_z, top_z;
    float x, y;
    float length; // times its radius, along y; 0 for 1
    float turn;   // degrees about its own middle; at 0 a side faces up
    int copies;   // round the model's middle, or `step` apart along y
    float step;
    float phase, spin; // degrees, and degrees a second, round the model's middle
} Part;

typedef struct {
    Spot foot;
    float scale, degrees, alpha;
    float shade; // multiplies its colours
    bool has_rims;
} Pose;

#define PRISM(what, side_count, foot_radius, head_radius, foot, head)   \
    .material = (what), .sides = (side_count), .radius = (foot_radius), \
    .top_radius = (head_radius), .foot_z = (foot), .top_z = (head)
#define PARTS(...)     \
    (const Part[]) {   \
        __VA_ARGS__, { \
            0          \
        }              \
    }

// clang-format off
static const Part *const PROP_MODELS[PROPS_COUNT] = {
    [PROPS_TREES] = PARTS(
        {PRISM(LEAF, 7, 9, 6, 2, 9)},
        {PRISM(LEAF, 5, 6, 2.5f, 9, 14), .x = 1, .y = -1}),
    [PROPS_PINES] = PARTS(
        {PRISM(LEAF, 6, 8.5f, 3, 0, 9)},
        {PRISM(LEAF, 6, 5.5f, 0, 9, 22), .turn = 30}),
    [PROPS_PALMS] = PARTS(
        {PRISM(DARK, 4, 1.6f, 1, 0, 13)},
        {PRISM(LEAF, 4, 2.4f, 0, 12, 15), .y = 6, .length = 2.8f, .turn = 45, .copies = 6}),
    [PROPS_BLOSSOMS] = PARTS(
        {PRISM(PAINT, 5, 4.4f, 1.5f, 3, 6), .y = 5.5f, .copies = 5},
        {PRISM(LAMP, 5, 2, 2, 7, 7)}),
    [PROPS_ROCKS] = PARTS(
        {PRISM(STONE, 5, 8, 4.5f, 0, 8), .length = 1.3f},
        {PRISM(STONE, 4, 4.5f, 2, 0, 5), .x = 8, .y = 5}),
    [PROPS_CRYSTALS] = PARTS(
        {PRISM(PAINT, 5, 3, 4, 0, 9), .x = 7, .y = -3},
        {PRISM(PAINT, 6, 4.5f, 5.5f, 0, 16)},
        {PRISM(PAINT, 6, 5.5f, 0, 16, 22)},
        {PRISM(LAMP, 4, 2.4f, 2.4f, 2, 2), .x = -4, .y = 7}),
    [PROPS_HOUSES] = PARTS(
        {PRISM(LAMP, 4, 9, 9, 1, 1), .length = 1.35f},
        {PRISM(STONE, 4, 7.5f, 7.5f, 0, 6), .length = 1.4f},
        {PRISM(PAINT, 4, 9, 2, 6, 12), .length = 1.4f}),
    [PROPS_TURBINES] = PARTS(
        {PRISM(DARK, 6, 4, 1.5f, 0, 20)},
        {PRISM(STONE, 4, 1.8f, 0.6f, 20, 21), .y = 8, .length = 4.6f, .turn = 45, .copies = 3, .spin = 70}),
    [PROPS_TANKS] = PARTS(
        {PRISM(STONE, 9, 8, 8, 0, 11)},
        {PRISM(DARK, 9, 6, 2, 11, 13)},
        {PRISM(LAMP, 4, 1.6f, 1.6f, 13, 13)}),
    [PROPS_COLUMNS] = PARTS(
        {PRISM(DARK, 4, 7.5f, 6.5f, 0, 3)},
        {PRISM(STONE, 4, 4.4f, 3, 3, 26)},
        {PRISM(LAMP, 4, 2.6f, 2.6f, 26, 26)}),
};

static const Part *const BOULDER = PARTS(
        {PRISM(DARK, 6, 24, 17, 0, 12), .length = 1.25f},
        {PRISM(DARK, 5, 16, 7, 12, 22), .x = 2, .y = -2});

static const Part *const LANDMARK_MODELS[LANDMARK_KIND_COUNT] = {
    [LANDMARK_PYRAMID] = PARTS(
        {PRISM(DARK, 4, 96, 94, 0, 4)},
        {PRISM(STONE, 4, 76, 64, 4, 20)},
        {PRISM(STONE, 4, 58, 46, 20, 38)},
        {PRISM(STONE, 4, 40, 28, 38, 56)},
        {PRISM(LAMP, 4, 25, 25, 56, 56)},
        {PRISM(PAINT, 4, 20, 0, 56, 78)},
        {PRISM(PAINT, 4, 6, 0, 4, 40), .y = 85, .copies = 4, .phase = 45}),
    [LANDMARK_PORTAL] = PARTS(
        {PRISM(DARK, 16, 78, 74, 0, 5)},
        {PRISM(LAMP, 16, 54, 54, 5, 5)},
        {PRISM(WATER, 16, 50, 50, 5, 5)},
        {PRISM(LAMP, 3, 5, 5, 6, 6), .y = 30, .length = 3, .turn = 60, .copies = 7, .spin = -24},
        {PRISM(STONE, 4, 13, 10, 5, 22), .y = 62, .length = 0.8f, .copies = 16, .spin = 6},
        {PRISM(PAINT, 3, 13, 0, 5, 50), .y = 82, .copies = 4, .phase = 45}),
    [LANDMARK_PAGODA] = PARTS(
        {PRISM(STONE, 4, 94, 90, 0, 5)},
        {PRISM(LAMP, 4, 4, 4, 5, 5), .y = 58, .copies = 12},
        {PRISM(DARK, 4, 44, 44, 5, 20)},
        {PRISM(PAINT, 4, 68, 36, 20, 30)},
        {PRISM(LAMP, 4, 35, 35, 30, 30)},
        {PRISM(DARK, 4, 30, 30, 30, 46)},
        {PRISM(PAINT, 4, 52, 24, 46, 56)},
        {PRISM(DARK, 4, 20, 20, 56, 70)},
        {PRISM(PAINT, 4, 36, 4, 70, 84)},
        {PRISM(STONE, 4, 3, 0, 84, 110)}),
    [LANDMARK_ARENA] = PARTS(
        {PRISM(DARK, 16, 82, 80, 0, 3)},
        {PRISM(LEAF, 16, 48, 48, 3, 4)},
        {PRISM(LAMP, 16, 14, 14, 4, 4)},
        {PRISM(LEAF, 16, 12, 12, 4, 4)},
        {PRISM(PAINT, 4, 12, 10, 3, 12), .y = 52, .copies = 16},
        {PRISM(STONE, 4, 15, 13, 3, 26), .y = 70, .length = 0.7f, .copies = 18},
        {PRISM(DARK, 4, 4, 2, 3, 54), .y = 90, .copies = 4, .phase = 45},
        {PRISM(LAMP, 4, 8, 8, 54, 54), .y = 90, .length = 0.4f, .copies = 4, .phase = 45}),
    [LANDMARK_OBSERVATORY] = PARTS(
        {PRISM(DARK, 8, 80, 76, 0, 5)},
        {PRISM(LAMP, 16, 50, 50, 5, 5)},
        {PRISM(STONE, 16, 46, 46, 5, 22)},
        {PRISM(STONE, 16, 44, 35, 22, 42)},
        {PRISM(STONE, 16, 35, 17, 42, 56)},
        {PRISM(PAINT, 4, 10, 8, 44, 62), .y = 20, .length = 4.4f, .spin = 9},
        {PRISM(STONE, 8, 11, 5, 5, 16), .y = 64, .copies = 4, .phase = 45}),
    [LANDMARK_VOLCANO] = PARTS(
        {PRISM(DARK, 11, 86, 56, 0, 22)},
        {PRISM(LAMP, 3, 3.4f, 3.4f, 20, 20), .y = 52, .length = 8, .turn = 60, .copies = 5},
        {PRISM(DARK, 9, 54, 27, 22, 60)},
        {PRISM(LAMP, 9, 22, 22, 60, 60)},
        {PRISM(PAINT, 7, 12, 8, 60, 61), .spin = 12},
        {PRISM(STONE, 5, 9, 4, 0, 10), .y = 88, .copies = 7}),
    [LANDMARK_LOTUS] = PARTS(
        {PRISM(LEAF, 12, 32, 30, 0, 2), .y = 58, .copies = 5},
        {PRISM(PAINT, 4, 16, 0, 2, 14), .y = 42, .length = 2.3f, .turn = 45, .copies = 10, .spin = 2},
        {PRISM(PAINT, 4, 13, 0, 14, 28), .y = 27, .length = 2.2f, .turn = 45, .copies = 8, .phase = 20, .spin = -3},
        {PRISM(STONE, 4, 9, 0, 28, 40), .y = 15, .length = 2, .turn = 45, .copies = 6, .spin = 4},
        {PRISM(LAMP, 8, 9, 9, 40, 40)}),
    [LANDMARK_GEAR] = PARTS(
        {PRISM(PAINT, 4, 13, 11, 0, 12), .y = 72, .copies = 14, .spin = 10},
        {PRISM(PAINT, 14, 68, 67, 0, 14), .spin = 10},
        {PRISM(LAMP, 14, 54, 54, 14, 14), .spin = 10},
        {PRISM(WATER, 14, 51, 51, 14, 14), .spin = 10},
        {PRISM(STONE, 4, 7, 6, 14, 18), .y = 32, .length = 4.6f, .copies = 6, .spin = 10},
        {PRISM(DARK, 6, 19, 15, 14, 30), .spin = -20},
        {PRISM(LAMP, 6, 7, 7, 30, 30), .spin = -20}),
    [LANDMARK_CASTLE] = PARTS(
        {PRISM(WATER, 4, 106, 106, 0, 0)},
        {PRISM(DARK, 4, 82, 80, 0, 5)},
        {PRISM(STONE, 4, 70, 69, 5, 20), .y = 52, .length = 0.11f, .copies = 4},
        {PRISM(LAMP, 4, 38, 38, 5, 5)},
        {PRISM(STONE, 4, 33, 31, 5, 44)},
        {PRISM(PAINT, 4, 35, 0, 44, 72)},
        {PRISM(STONE, 8, 13, 12, 5, 32), .y = 74, .copies = 4, .phase = 45},
        {PRISM(PAINT, 8, 15, 0, 32, 54), .y = 74, .copies = 4, .phase = 45}),
    [LANDMARK_SPIRES] = PARTS(
        {PRISM(LAMP, 9, 50, 50, 0, 0)},
        {PRISM(DARK, 7, 20, 10, 0, 10), .y = 58, .copies = 7},
        {PRISM(PAINT, 4, 12, 0, 0, 40), .y = 46, .length = 2.2f, .turn = 45, .copies = 7, .phase = 25},
        {PRISM(STONE, 5, 16, 0, 0, 76), .y = 24, .copies = 4},
        {PRISM(PAINT, 6, 18, 13, 0, 84)},
        {PRISM(PAINT, 6, 13, 0, 84, 116)}),
    [LANDMARK_LINER] = PARTS(
        {PRISM(LAMP, 8, 35, 35, 0, 0), .length = 2.9f, .turn = 22.5f},
        {PRISM(DARK, 8, 30, 33, 0, 12), .length = 3, .turn = 22.5f},
        {PRISM(STONE, 4, 24, 22, 12, 24), .y = 6, .length = 3},
        {PRISM(LAMP, 4, 19, 19, 24, 24), .y = 6, .length = 3.2f},
        {PRISM(STONE, 4, 17, 15, 24, 32), .y = 8, .length = 3.3f},
        {PRISM(PAINT, 8, 7, 6, 32, 50), .y = -14, .copies = 3, .step = 22},
        {PRISM(PAINT, 6, 8, 6, 12, 16), .y = -68}),
    [LANDMARK_BONES] = PARTS(
        {PRISM(STONE, 4, 3.6f, 1.4f, 0, 22), .x = -26, .y = -34, .length = 8, .turn = 74, .copies = 6, .step = 15},
        {PRISM(STONE, 4, 3.6f, 1.4f, 0, 22), .x = 26, .y = -34, .length = 8, .turn = -74, .copies = 6, .step = 15},
        {PRISM(STONE, 6, 8, 5, 0, 16), .y = -44, .copies = 10, .step = 14},
        {PRISM(STONE, 5, 27, 17, 0, 20), .y = -74, .length = 1.3f, .turn = 36},
        {PRISM(LAMP, 3, 6, 6, 20, 20), .x = -8, .y = -76},
        {PRISM(LAMP, 3, 6, 6, 20, 20), .x = 8, .y = -76}),
    [LANDMARK_BRIDGE] = PARTS(
        {PRISM(DARK, 4, 30, 26, 0, 36), .y = 84, .copies = 2, .phase = 90},
        {PRISM(STONE, 4, 22, 22, 36, 42), .length = 19, .turn = 90},
        {PRISM(DARK, 4, 14, 14, 42, 42), .length = 30, .turn = 90},
        {PRISM(LAMP, 4, 1.2f, 1.2f, 42, 42), .length = 340, .turn = 90},
        {PRISM(PAINT, 4, 7, 4, 36, 92), .x = 84, .y = 19, .copies = 2},
        {PRISM(PAINT, 4, 7, 4, 36, 92), .x = -84, .y = 19, .copies = 2},
        {PRISM(PAINT, 4, 4, 4, 88, 94), .x = 84, .length = 7, .copies = 2}),
};
// clang-format on

static Rgb color_of(Material material, const Soil *soil) {
    const Rgb pale = {0.85f, 0.85f, 0.85f};
    switch (material) {
    case STONE:
        return rgb_mix(soil->land, pale, 0.4f);
    case DARK:
        return rgb_scale(rgb_mix(soil->land, soil->floor, 0.45f), 0.85f);
    case LEAF:
        return rgb_mix(rgb_scale(soil->land, 0.8f), (Rgb){0.15f, 0.6f, 0.35f}, 0.35f);
    case WATER:
        return soil->floor;
    default:
        return rgb_mix(soil->land, soil->glow, 0.62f);
    }
}

typedef struct {
    float cosine, sine;
} Turn;

static Turn turn_by(double degrees) {
    const float radians = (float)(fmod(degrees, 360) * G_PI / 180);
    return (Turn){cosf(radians), sinf(radians)};
}

static DrawPoint turned(DrawPoint point, Turn turn) {
    return (DrawPoint){point.x * turn.cosine - point.y * turn.sine,
                       point.x * turn.sine + point.y * turn.cosine};
}

// A part that is turned by half a side is stretched from corner to corner, and any other is
// stretched first and then turned.
static Solid shape_part(const Vista *vista, const Part *part, int copy, const Pose *pose) {
    const double side = 360.0 / part->sides;
    const bool is_pointed = fabs(part->turn - side / 2) < 0.1;
    const double round = part->step == 0 && copy > 0 ? 360.0 * copy / part->copies : 0;
    const Turn whole =
        turn_by(pose->degrees + round + part->phase + part->spin * vista->pen->time_s);
    const Turn own = turn_by(is_pointed ? 0 : part->turn), next = turn_by(side);
    const float length = part->length > 0 ? part->length : 1;
    DrawPoint corner = turned((DrawPoint){0, -1}, turn_by(is_pointed ? 0 : side / 2));
    Solid solid = {.sides = part->sides, .alpha = pose->alpha};
    for (int i = 0; i < part->sides; i++, corner = turned(corner, next)) {
        const DrawPoint out = turned((DrawPoint){corner.x, corner.y * length}, own);
        for (int is_top = 0; is_top < 2; is_top++) {
            const float radius = is_top ? part->top_radius : part->radius;
            const DrawPoint at =
                turned((DrawPoint){part->x + radius * out.x,
                                   part->y + part->step * (float)copy + radius * out.y},
                       whole);
            (is_top ? solid.top : solid.foot)[i] =
                (Spot){pose->foot.x + pose->scale * at.x, pose->foot.y + pose->scale * at.y,
                       pose->foot.z + pose->scale * (is_top ? part->top_z : part->foot_z)};
        }
    }
    return solid;
}

static void draw_lamp(const Vista *vista, const Soil *soil, const Solid *solid) {
    DrawPoint corners[MOST_SOLID_SIDES];
    for (int i = 0; i < solid->sides; i++)
        corners[i] = vista_project(solid->top[i]);
    vista_polygon(vista, corners, solid->sides,
                  vista_ink(soil->glow, 0.25f + 0.6f * vista->air.glow));
}

static void draw_model(const Vista *vista, const Part *parts, const Pose *pose) {
    const Soil *soil = vista_soil(vista, pose->foot.y);
    for (const Part *part = parts; part->sides > 0; part++) {
        for (int copy = 0; copy < MAX(part->copies, 1); copy++) {
            Solid solid = shape_part(vista, part, copy, pose);
            solid.color = rgb_scale(color_of(part->material, soil), pose->shade);
            solid.rim = pose->has_rims ? 0.45f : 0;
            if (part->material == LAMP) {
                draw_lamp(vista, soil, &solid);
                continue;
            }
            if (part->foot_z <= 5)
                vista_shadow(vista, &solid, pose->foot.z);
            vista_solid(vista, &solid);
        }
    }
}

void models_draw_prop(const Vista *vista, Spot foot, float chance) {
    const Props props = vista_soil(vista, foot.y)->props;
    const float other = fmodf(chance * 61, 1);
    if (props != PROPS_NONE)
        draw_model(vista, PROP_MODELS[props],
                   &(Pose){.foot = foot,
                           .scale = 0.75f + 0.5f * other,
                           .degrees = 360 * chance,
                           .alpha = 1,
                           .shade = 0.8f + 0.35f * chance});
}

void models_draw_boulder(const Vista *vista, Spot foot, float chance, float alpha) {
    const double degrees = fmod(360 * chance + 30 * (chance - 0.5) * vista->pen->time_s, 360);
    draw_model(vista, BOULDER,
               &(Pose){.foot = foot,
                       .scale = 0.4f + fmodf(chance * 61, 1),
                       .degrees = (float)degrees,
                       .alpha = alpha,
                       .shade = 0.9f});
}

static void draw_picture(const Vista *vista, const Landmark *landmark, DrawPoint at) {
    const ViewSprite sprite = {.art = landmark->art,
                               .x = at.x,
                               .y = at.y,
                               .angle = (float)landmark->angle,
                               .scale = (float)landmark->scale};
    pen_craft(vista->pen, &sprite, CRAFT_HULL, 1, vista_lit(vista, (Rgb){1, 1, 1}, 1, 1));
}

void models_draw_landmarks(const Vista *vista) {
    const float clearing_z = -8;
    for (size_t i = 0; i < vista->landmark_count; i++) {
        const Landmark *landmark = vista->landmarks[i];
        const DrawPoint at = vista_from_map(vista, landmark->at.x, landmark->at.y);
        if (landmark->has_art)
            draw_picture(vista, landmark, at);
        else
            draw_model(vista, LANDMARK_MODELS[landmark->kind],
                       &(Pose){.foot = {at.x, at.y, clearing_z},
                               .scale = (float)landmark->scale,
                               .degrees = (float)fmod(landmark->angle, 360),
                               .alpha = 1,
                               .shade = 1,
                               .has_rims = true});
    }
}
