#include "screens/shmup/scenery/vista.h"

#include <math.h>

// The eye is over a point below the field, so that tall things lean up it and show their near side.
static const Spot EYE = {FIELD_WIDTH / 2.0f, FIELD_HEIGHT + 72, 560};

// However quickly scenes follow each other, the air takes this long to change, and so cannot flash.
#define AIR_BLEND_S 1.2
#define SOIL_BLEND_PIXELS 280

// ---- Chance ----

float vista_chance(const Vista *vista, int64_t column, int64_t row, unsigned what) {
    uint32_t bits = (uint32_t)column * 0x9E3779B1U ^ (uint32_t)row * 0x85EBCA77U ^
                    ((uint32_t)vista->scenery->seed * 64 + what) * 0xC2B2AE3DU;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 13) * 0x297A2D39U;
    return (float)(bits >> 8) * 0x1p-24f;
}

static float eased(float share) {
    return share * share * (3 - 2 * share);
}

float vista_noise(const Vista *vista, double x, double y, unsigned what) {
    const int64_t column = (int64_t)x - (x < 0), row = (int64_t)y - (y < 0);
    const float across = eased((float)(x - (double)column)), down = eased((float)(y - (double)row));
    float lines[2];
    for (int i = 0; i < 2; i++) {
        const float left = vista_chance(vista, column, row + i, what);
        lines[i] = left + (vista_chance(vista, column + 1, row + i, what) - left) * across;
    }
    return lines[0] + (lines[1] - lines[0]) * down;
}

// ---- Blending scenes ----

static Rgb rgb_of(uint32_t rgb) {
    return (Rgb){(float)(rgb >> 16 & 0xff) / 255, (float)(rgb >> 8 & 0xff) / 255,
                 (float)(rgb & 0xff) / 255};
}

static void rgb_add(Rgb *sum, Rgb color, float weight) {
    *sum = (Rgb){sum->r + color.r * weight, sum->g + color.g * weight, sum->b + color.b * weight};
}

static float brightest(Rgb color) {
    return MAX(color.r, MAX(color.g, color.b));
}

// The song's hue, as bright as the scene's own colour, so that no picture can drown the bullets.
static Rgb recolored(uint32_t own, uint32_t song, float share) {
    const Rgb color = rgb_of(own), hue = rgb_of(song);
    return share > 0 ? rgb_mix(color, rgb_scale(hue, brightest(color) / brightest(hue)), share)
                     : color;
}

// Pale ground is dimmed before it is lit, and so keeps its shading.
static Rgb held_back(Rgb color) {
    const float knee = 0.38f, beyond = 0.3f;
    const float luma = 0.3f * color.r + 0.55f * color.g + 0.15f * color.b;
    return luma > knee ? rgb_scale(color, (knee + beyond * (luma - knee)) / luma) : color;
}

static double scene_start(const Scene *scene, bool by_distance) {
    return by_distance ? scene->distance : scene->time_s;
}

// The share of the span from `from` to `to`, in seconds or up the lane, that belongs to a scene.
static float scene_share(const Scenery *scenery, size_t index, bool by_distance, double from,
                         double to) {
    const Scene *scene = &scenery->scenes[index];
    const double start = index > 0 ? scene_start(scene, by_distance) : from;
    const double end = index + 1 < scenery->scene_count ? scene_start(scene + 1, by_distance) : to;
    return (float)((MIN(end, to) - MAX(start, from)) / (to - from));
}

static Air blend_air(const Scenery *scenery, double time_s, bool has_bga) {
    static const Air LIGHTS[LIGHT_COUNT] = {
        [LIGHT_DAY] = {.sun = {0.52f, 0.5f, 0.44f},
                       .ambient = {0.48f, 0.5f, 0.56f},
                       .shadow = {0.5f, 0.45f},
                       .glow = 0.12f},
        [LIGHT_DAWN] = {.sun = {0.52f, 0.4f, 0.36f},
                        .ambient = {0.36f, 0.38f, 0.5f},
                        .shadow = {1.1f, 0.4f},
                        .glow = 0.25f},
        [LIGHT_DUSK] = {.sun = {0.6f, 0.38f, 0.24f},
                        .ambient = {0.36f, 0.33f, 0.46f},
                        .shadow = {-1.1f, 0.4f},
                        .glow = 0.45f},
        [LIGHT_NIGHT] = {.sun = {0.22f, 0.26f, 0.34f},
                         .ambient = {0.3f, 0.32f, 0.42f},
                         .shadow = {-0.5f, 0.5f},
                         .glow = 0.55f},
        [LIGHT_RADIANT] = {.sun = {0.72f, 0.64f, 0.48f},
                           .ambient = {0.48f, 0.48f, 0.52f},
                           .shadow = {0.7f, 0.7f},
                           .glow = 0.7f,
                           .shafts = 1},
        [LIGHT_NEON] = {.sun = {0.3f, 0.3f, 0.38f},
                        .ambient = {0.36f, 0.34f, 0.44f},
                        .shadow = {0.3f, 0.6f},
                        .glow = 1,
                        .searchlights = 1},
    };
    Air air = {0};
    const double from_s = time_s - AIR_BLEND_S * 0.75; // it is under way when the beat comes
    for (size_t i = 0; i < scenery->scene_count; i++) {
        const float share = scene_share(scenery, i, false, from_s, from_s + AIR_BLEND_S);
        if (share <= 0)
            continue;
        const Scene *scene = &scenery->scenes[i];
        const Air *light = &LIGHTS[scene->light];
        const float haze = has_bga ? 1 - 0.7f * (float)scene->bga : 1; // it would fog a BGA
        rgb_add(&air.sun, light->sun, share);
        rgb_add(&air.ambient, light->ambient, share);
        air.shadow.x += share * light->shadow.x;
        air.shadow.y += share * light->shadow.y;
        air.glow += share * light->glow;
        air.shafts += share * haze * light->shafts;
        air.searchlights += share * haze * light->searchlights;
        air.overhead[scene->overhead] += scene->overhead == OVERHEAD_CLOUDS ? share * haze : share;
        air.weather[scene->weather] += share;
        air.bga += share * (float)scene->bga;
    }
    return air;
}

static float warmth_of(uint32_t rgb) {
    return rgb_of(rgb).r - rgb_of(rgb).b;
}

// The floor takes the main colour, and a dark warm one is mud.
static Palette with_cool_floor(Palette palette) {
    return warmth_of(palette.main) <= warmth_of(palette.second)
               ? palette
               : (Palette){palette.is_found, palette.second, palette.main, palette.accent};
}

static Soil blend_soil(const Vista *vista, double map_y, const BgaFrame *song) {
    const Palette palette = with_cool_floor(song->palette);
    const Scenery *scenery = vista->scenery;
    const double span = scenery->is_straight ? SOIL_BLEND_PIXELS : AIR_BLEND_S;
    const double from = (scenery->is_straight ? -map_y : vista->pen->time_s) - span / 2;
    Soil soil = {0};
    float largest = 0;
    for (size_t i = 0; i < scenery->scene_count; i++) {
        const float share = scene_share(scenery, i, scenery->is_straight, from, from + span);
        if (share <= 0)
            continue;
        const Scene *scene = &scenery->scenes[i];
        const float hues = palette.is_found ? (float)scene->song_colors : 0;
        rgb_add(&soil.floor, recolored(scene->colors.floor, palette.main, hues), share);
        rgb_add(&soil.land, recolored(scene->colors.land, palette.second, hues), share);
        rgb_add(&soil.glow, recolored(scene->colors.glow, palette.accent, hues), share);
        // The land draws back to let a BGA be seen.
        const double opening = song->has_animation ? scene->bga : 0;
        soil.rise += share * (float)(scene->rise - 0.2 * opening);
        soil.valley += share * (float)(scene->valley + (1 - scene->valley) * opening);
        soil.slope += share * (float)scene->slope;
        soil.presence[scene->land] += share;
        soil.props = share > largest ? scene->props : soil.props;
        largest = MAX(largest, share);
    }
    for (Land land = 0; land < LAND_COUNT; land++)
        soil.presence[land] = (float)share_between(0.5, 0.99, soil.presence[land]);
    soil.floor = held_back(soil.floor);
    soil.land = held_back(soil.land);
    const double bend_length = 260, bend_reach = 170;
    soil.channel_x = (float)(scenery->middle_x - vista->camera.x +
                             bend_reach * (vista_noise(vista, 0, map_y / bend_length, 0) - 0.5));
    return soil;
}

static bool is_within(DrawPoint at, float margin) {
    return at.x > -margin && at.x < FIELD_WIDTH + margin && at.y > -margin &&
           at.y < FIELD_HEIGHT + margin;
}

static void find_landmarks(Vista *vista) {
    const Scenery *scenery = vista->scenery;
    for (size_t i = 0;
         i < scenery->landmark_count && vista->landmark_count < MOST_LANDMARKS_IN_SIGHT; i++) {
        const Landmark *landmark = &scenery->landmarks[i];
        const DrawPoint at = vista_from_map(vista, landmark->at.x, landmark->at.y);
        if (is_within(at, VISTA_MARGIN + 3 * LANDMARK_RADIUS * (float)landmark->scale))
            vista->landmarks[vista->landmark_count++] = landmark;
    }
}

static void find_footings(Vista *vista) {
    const Scenery *scenery = vista->scenery;
    for (size_t i = 0; i < scenery->footing_count && vista->footing_count < MOST_FOOTINGS_IN_SIGHT;
         i++) {
        const DrawPoint at = vista_from_map(vista, scenery->footings[i].x, scenery->footings[i].y);
        if (is_within(at, 3 * VISTA_MARGIN))
            vista->footings[vista->footing_count++] = at;
    }
}

void vista_init(Vista *vista, FieldPen *pen, const ViewLane *lane, float pulse,
                const BgaFrame *song) {
    *vista = (Vista){.pen = pen,
                     .scenery = lane->scenery,
                     .camera = lane->camera,
                     .brightness = lane->brightness,
                     .pulse = pulse,
                     .air = blend_air(lane->scenery, pen->time_s, song->has_animation)};
    const double first_y = floor((lane->camera.y - 2 * VISTA_MARGIN) / SOIL_PITCH) * SOIL_PITCH;
    vista->first_soil_y = (float)(first_y - lane->camera.y);
    for (int row = 0; row < SOIL_ROWS; row++)
        vista->soils[row] = blend_soil(vista, first_y + row * SOIL_PITCH, song);
    find_landmarks(vista);
    find_footings(vista);
}

// Off centre, so that no grid's line falls just between two rows and flickers from one to the
// other.
const Soil *vista_soil(const Vista *vista, float y) {
    const int row = (int)((y - vista->first_soil_y) / SOIL_PITCH + 0.51f);
    return &vista->soils[CLAMP(row, 0, SOIL_ROWS - 1)];
}

DrawPoint vista_from_map(const Vista *vista, double x, double y) {
    return (DrawPoint){(float)(x - vista->camera.x), (float)(y - vista->camera.y)};
}

static int64_t cell_at(double camera, float eye, float edge, float z, float size) {
    return (int64_t)floor((camera + eye + (edge - eye) / vista_zoom(z)) / size);
}

Cells vista_cells(const Vista *vista, float width, float height, float z, float margin) {
    return (Cells){cell_at(vista->camera.x, EYE.x, -margin, z, width),
                   cell_at(vista->camera.y, EYE.y, -margin, z, height),
                   cell_at(vista->camera.x, EYE.x, FIELD_WIDTH + margin, z, width),
                   cell_at(vista->camera.y, EYE.y, FIELD_HEIGHT + margin, z, height)};
}

// ---- Colour ----

Rgb soil_tone(const Soil *soil, float height) {
    const Rgb foot = rgb_mix(soil->floor, soil->land, 0.38f);
    const Rgb summit = rgb_mix(soil->land, soil->glow, 0.22f);
    height = CLAMP(height, 0, 1.3f);
    return height < 0.6f ? rgb_mix(foot, soil->land, height / 0.6f)
                         : rgb_mix(soil->land, summit, (height - 0.6f) / 0.4f);
}

DrawColor vista_ink(Rgb color, float alpha) {
    const float scale = MIN(255, VISTA_BRIGHTEST / MAX(brightest(color), 0.01f));
    return (DrawColor){(uint8_t)(MAX(color.r, 0) * scale), (uint8_t)(MAX(color.g, 0) * scale),
                       (uint8_t)(MAX(color.b, 0) * scale), (uint8_t)(255 * CLAMP(alpha, 0, 1))};
}

Rgb vista_light(const Vista *vista, float facing) {
    Rgb light = vista->air.ambient;
    rgb_add(&light, vista->air.sun, facing);
    return light;
}

DrawColor vista_lit(const Vista *vista, Rgb color, float facing, float alpha) {
    const Rgb light = rgb_scale(vista_light(vista, facing), vista->brightness);
    return vista_ink((Rgb){color.r * light.r, color.g * light.g, color.b * light.b}, alpha);
}

float vista_facing(const Vista *vista, Spot normal) {
    const DrawPoint shadow = vista->air.shadow;
    const float length = sqrtf(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    const float facing =
        (normal.z - 1.3f * (normal.x * shadow.x + normal.y * shadow.y)) / MAX(length, 1e-6f);
    return CLAMP(facing, 0, 1.6f);
}

DrawColor vista_glow(const Vista *vista, const Soil *soil, float strength) {
    return vista_ink(soil->glow, strength * vista->air.glow * (0.7f + 0.3f * vista->pulse));
}

// ---- Shapes ----

float vista_zoom(float z) {
    return EYE.z / (EYE.z - MIN(z, EYE.z * 0.7f));
}

DrawPoint vista_project(Spot spot) {
    const float zoom = vista_zoom(spot.z);
    return (DrawPoint){EYE.x + (spot.x - EYE.x) * zoom, EYE.y + (spot.y - EYE.y) * zoom};
}

void vista_quad(const Vista *vista, const DrawPoint corners[4], const DrawColor colors[4]) {
    DrawQuad quad = {0};
    for (int i = 0; i < 4; i++) {
        quad.corners[i] = pen_point(vista->pen, corners[i].x, corners[i].y);
        quad.colors[i] = colors[i];
    }
    draw_list_add_quad(vista->pen->list, quad);
}

void vista_polygon(const Vista *vista, const DrawPoint *corners, int count, DrawColor color) {
    for (int i = 1; color.a > 0 && i + 1 < count; i += 2)
        vista_quad(
            vista,
            (DrawPoint[]){corners[0], corners[i], corners[i + 1], corners[MIN(i + 2, count - 1)]},
            (DrawColor[]){color, color, color, color});
}

void vista_puff(const Vista *vista, DrawPoint centre, float half_width, float half_height,
                DrawColor color) {
    if (color.a > 0)
        draw_list_add_box(
            vista->pen->list,
            (DrawBox){.rect = pen_rect(vista->pen, centre.x - half_width, centre.y - half_height,
                                       2 * half_width, 2 * half_height),
                      .color = color,
                      .gradient = DRAW_GRADIENT_RADIAL});
}

// Positive if they go clockwise.
static float turn_of(DrawPoint a, DrawPoint b, DrawPoint c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

void vista_solid(const Vista *vista, const Solid *solid) {
    DrawPoint foot[MOST_SOLID_SIDES] = {0}, top[MOST_SOLID_SIDES] = {0};
    for (int i = 0; i < solid->sides; i++) {
        foot[i] = vista_project(solid->foot[i]);
        top[i] = vista_project(solid->top[i]);
    }
    for (int i = 0; i < solid->sides; i++) {
        const int next = (i + 1) % solid->sides;
        if (turn_of(foot[i], foot[next], top[i]) <= 0)
            continue;
        const Spot a = solid->foot[i], b = solid->foot[next], c = solid->top[i];
        const Spot normal = {(b.y - a.y) * (c.z - a.z), (a.x - b.x) * (c.z - a.z),
                             (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)};
        const float bounced = 0.15f; // from the ground
        const float facing = bounced + vista_facing(vista, normal);
        const DrawColor low =
            vista_lit(vista, rgb_scale(solid->color, 0.78f), facing, solid->alpha);
        const DrawColor high = vista_lit(vista, solid->color, facing, solid->alpha);
        vista_quad(vista, (DrawPoint[]){foot[i], foot[next], top[next], top[i]},
                   (DrawColor[]){low, low, high, high});
    }
    if (turn_of(top[0], top[1], top[2]) <= 0)
        return;
    vista_polygon(vista, top, solid->sides, vista_lit(vista, solid->color, 1, solid->alpha));
    if (solid->rim <= 0)
        return;
    const DrawColor edge =
        vista_edge(vista, vista_soil(vista, solid->foot[0].y), solid->color, solid->rim);
    const float all_round = 0.4f; // a fainter edge is only a bevel, on the upper and left sides
    for (int i = 0; i < solid->sides; i++) {
        const DrawPoint from = top[i], to = top[(i + 1) % solid->sides];
        if (solid->rim > all_round || to.x - from.x > 0.6f * (to.y - from.y))
            pen_line(vista->pen, from, to, 0.9f, edge);
    }
}

DrawColor vista_edge(const Vista *vista, const Soil *soil, Rgb surface, float strength) {
    const DrawColor lit = vista_lit(vista, surface, 1.5f, 1);
    const DrawColor glow = vista_glow(vista, soil, strength);
    const int rest = 255 - glow.a;
    return (DrawColor){(uint8_t)((lit.r * rest + glow.r * glow.a) / 255),
                       (uint8_t)((lit.g * rest + glow.g * glow.a) / 255),
                       (uint8_t)((lit.b * rest + glow.b * glow.a) / 255), 255};
}

// Each side that faces away from the sun throws its own.
void vista_shadow(const Vista *vista, const Solid *solid, float z) {
    const DrawPoint shadow = vista->air.shadow;
    const DrawColor dark = pen_color(0x020210, 0.26f * solid->alpha);
    for (int i = 0; i < solid->sides; i++) {
        const int next = (i + 1) % solid->sides;
        const Spot spots[] = {solid->foot[next], solid->foot[i], solid->top[i], solid->top[next]};
        DrawPoint corners[4];
        for (int n = 0; n < 4; n++)
            corners[n] = vista_project((Spot){spots[n].x + shadow.x * (spots[n].z - z),
                                              spots[n].y + shadow.y * (spots[n].z - z), z});
        if (turn_of(corners[0], corners[1], corners[2]) > 0)
            vista_polygon(vista, corners, 4, dark);
    }
}
