#include "screens/shmup/scenery/sky.h"

#include "screens/shmup/scenery/models.h"

#include <math.h>

enum { PLACE_X = 32, PLACE_Y, SIZE, GIRTH };

// ---- Overhead ----

#define OVERHEAD_Z 190.0f

// One stretch of the lane, which has one cloud, girder or flock.
typedef struct {
    int64_t row;
    Spot at; // its middle
    float alpha;
} Stretch;

static float chance_in(const Vista *vista, const Stretch *stretch, int index, unsigned what) {
    return vista_chance(vista, index, stretch->row, what);
}

// Out to one side or the other, turn about, so that the middle of the field stays clear.
static float side_of(const Stretch *stretch) {
    return stretch->row & 1 ? 1 : -1;
}

static DrawPoint shadow_of(const Vista *vista, Spot spot) {
    const float drop = 60;
    return (DrawPoint){spot.x + drop * vista->air.shadow.x, spot.y + drop * vista->air.shadow.y};
}

// A heap of lobes that lies long across the lane.
static void outline_cloud(const Vista *vista, const Stretch *stretch, DrawPoint middle, float size,
                          DrawColor color) {
    enum { LOBES = 7, STEPS = 4, CORNERS = LOBES * STEPS };
    DrawPoint rim[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        const float lobe = sinf((float)G_PI * (float)(i % STEPS) / STEPS);
        const float reach =
            size * (1 + lobe * (0.1f + 0.3f * chance_in(vista, stretch, i / STEPS, SIZE)));
        const float radians = 2 * (float)G_PI * (float)i / CORNERS;
        rim[i] =
            (DrawPoint){middle.x + 1.9f * reach * cosf(radians), middle.y + reach * sinf(radians)};
    }
    for (int i = 0; i < CORNERS; i += 2)
        vista_polygon(vista, (DrawPoint[]){middle, rim[i], rim[i + 1], rim[(i + 2) % CORNERS]}, 4,
                      color);
}

static void draw_cloud(const Vista *vista, const Stretch *stretch) {
    const Rgb white = rgb_mix((Rgb){0.9f, 0.95f, 1}, vista_soil(vista, stretch->at.y)->glow, 0.15f);
    const float size = 22 + 16 * chance_in(vista, stretch, 0, GIRTH);
    Spot middle = stretch->at;
    middle.x += side_of(stretch) * (70 + 60 * chance_in(vista, stretch, 0, PLACE_X));
    outline_cloud(vista, stretch, shadow_of(vista, middle), 0.66f * size,
                  pen_color(0x020210, 0.2f * stretch->alpha));
    for (int layer = 0; layer < 2; layer++)
        outline_cloud(
            vista, stretch, vista_project((Spot){middle.x, middle.y, middle.z + 8 * (float)layer}),
            size * (layer ? 0.62f : 1), vista_lit(vista, white, 1.2f, 0.24f * stretch->alpha));
}

static void draw_girder(const Vista *vista, const Stretch *stretch) {
    const int bays = 16;
    const float tilt = 70 * (chance_in(vista, stretch, 0, SIZE) - 0.5f), depth = 26;
    const Soil *soil = vista_soil(vista, stretch->at.y);
    const float y = vista_project(stretch->at).y, shadow_y = shadow_of(vista, stretch->at).y;
    const DrawColor steel =
        vista_lit(vista, rgb_mix(soil->floor, soil->land, 0.3f), 0.2f, stretch->alpha);
    const DrawColor sheen = vista_lit(vista, soil->land, 1, stretch->alpha);
    const float left = -8, right = FIELD_WIDTH + 8;
    pen_line(vista->pen, (DrawPoint){left, shadow_y - tilt}, (DrawPoint){right, shadow_y + tilt},
             18, pen_color(0x020210, 0.2f * stretch->alpha));
    DrawPoint last = {0};
    for (int i = 0; i <= bays; i++) {
        const float share = (float)i / (float)bays;
        const DrawPoint joint = {left + (right - left) * share,
                                 y + tilt * (2 * share - 1) + (i & 1 ? depth : 0)};
        if (i > 0)
            pen_line(vista->pen, last, joint, 3, steel);
        last = joint;
    }
    for (int chord = 0; chord < 2; chord++) {
        const float at = y + depth * (float)chord;
        pen_line(vista->pen, (DrawPoint){left, at - tilt}, (DrawPoint){right, at + tilt}, 6, steel);
        pen_line(vista->pen, (DrawPoint){left, at - tilt - 2.5f},
                 (DrawPoint){right, at + tilt - 2.5f}, 1, sheen);
    }
}

static void draw_bough(const Vista *vista, const Stretch *stretch) {
    const int leaves = 9;
    const Soil *soil = vista_soil(vista, stretch->at.y);
    const float side = side_of(stretch);
    const DrawPoint root = {FIELD_WIDTH / 2.0f * (1 + 1.08f * side), vista_project(stretch->at).y};
    const Rgb green = rgb_mix(rgb_scale(soil->land, 0.5f), (Rgb){0.04f, 0.38f, 0.26f}, 0.7f);
    for (int i = 0; i < leaves; i++) {
        const float chance = chance_in(vista, stretch, i, SIZE);
        const float radians = 2.6f * ((float)(i * 4 % leaves) / (float)(leaves - 1) - 0.5f) +
                              0.05f * (float)sin(vista->pen->time_s + 9 * chance);
        const float length = 70 + 46 * chance;
        const DrawPoint along = {-side * cosf(radians) * length, sinf(radians) * length};
        const DrawPoint tip = {root.x + along.x, root.y + along.y};
        for (int half = -1; half <= 1; half += 2) {
            const float bulge = 0.13f * (float)half;
            const DrawPoint blade[] = {root,
                                       {root.x + 0.4f * along.x - bulge * along.y,
                                        root.y + 0.4f * along.y + bulge * along.x},
                                       {root.x + 0.72f * along.x - bulge * along.y,
                                        root.y + 0.72f * along.y + bulge * along.x},
                                       tip};
            vista_polygon(vista, blade, 4,
                          vista_lit(vista, green, 0.5f + 0.35f * (float)half + 0.4f * chance,
                                    stretch->alpha));
        }
        pen_line(vista->pen, root, tip, 0.8f, vista_lit(vista, green, 2.2f, stretch->alpha));
    }
}

static void draw_rubble(const Vista *vista, const Stretch *stretch) {
    Spot spot = stretch->at;
    spot.x += side_of(stretch) * (98 + 34 * chance_in(vista, stretch, 0, PLACE_X));
    vista_puff(vista, shadow_of(vista, spot), 30, 30, pen_color(0x020210, 0.4f * stretch->alpha));
    models_draw_boulder(vista, spot, chance_in(vista, stretch, 0, SIZE), stretch->alpha);
}

static void draw_pennants(const Vista *vista, const Stretch *stretch) {
    const int flags = 16;
    const Soil *soil = vista_soil(vista, stretch->at.y);
    const Rgb dyes[] = {soil->glow, soil->land, rgb_mix(soil->floor, (Rgb){1, 1, 1}, 0.4f)};
    const float y = vista_project(stretch->at).y, tilt = 50 * side_of(stretch);
    DrawPoint last = {0};
    for (int i = 0; i <= flags; i++) {
        const float share = 2 * (float)i / (float)flags - 1;
        const DrawPoint knot = {FIELD_WIDTH / 2.0f * (1 + share),
                                y + tilt * share - 30 * share * share};
        const DrawPoint tip = {(last.x + knot.x) / 2 + 3 * (float)sin(2.5 * vista->pen->time_s + i),
                               (last.y + knot.y) / 2 + 24};
        if (i > 0) {
            vista_polygon(vista, (DrawPoint[]){last, knot, tip}, 3,
                          vista_lit(vista, dyes[i % 3], 0.6f, 0.7f * stretch->alpha));
            pen_line(vista->pen, last, knot, 1.4f, pen_color(0x080814, 0.8f * stretch->alpha));
        }
        last = knot;
    }
}

static void draw_flock(const Vista *vista, const Stretch *stretch) {
    const int birds = 7;
    const DrawColor color = vista_lit(vista, (Rgb){0.95f, 0.95f, 0.95f}, 1, 0.7f * stretch->alpha);
    for (int i = 0; i < birds; i++) {
        const int from_leader = i - birds / 2;
        const float rank = (float)from_leader;
        const Spot spot = {stretch->at.x + side_of(stretch) * 70 + 17 * rank,
                           stretch->at.y + 12 * fabsf(rank), stretch->at.z};
        const DrawPoint at = vista_project(spot), shadow = shadow_of(vista, spot);
        const float flap = 3 * (float)sin(5 * vista->pen->time_s + i);
        for (int wing = -1; wing <= 1; wing += 2) {
            const DrawPoint wrist = {at.x + 5 * (float)wing, at.y - 2.5f};
            pen_line(vista->pen, at, wrist, 1.8f, color);
            pen_line(vista->pen, wrist, (DrawPoint){at.x + 11 * (float)wing, at.y + flap}, 1.1f,
                     color);
            pen_line(vista->pen, shadow, (DrawPoint){shadow.x + 7 * (float)wing, shadow.y + flap},
                     2, pen_color(0x020210, 0.25f * stretch->alpha));
        }
    }
}

static void draw_overhead(const Vista *vista, Overhead overhead) {
    static const struct {
        void (*draw)(const Vista *vista, const Stretch *stretch);
        float pitch;
    } LAYERS[OVERHEAD_COUNT] = {
        [OVERHEAD_CLOUDS] = {draw_cloud, 96},       [OVERHEAD_GIRDERS] = {draw_girder, 270},
        [OVERHEAD_BOUGHS] = {draw_bough, 84},       [OVERHEAD_RUBBLE] = {draw_rubble, 58},
        [OVERHEAD_PENNANTS] = {draw_pennants, 240}, [OVERHEAD_BIRDS] = {draw_flock, 190},
    };
    const float pitch = LAYERS[overhead].pitch;
    // A map may be wider than the lane, so the layer repeats across it.
    const double period = 1000, middle = vista->camera.x + FIELD_WIDTH / 2.0;
    const double x = middle + remainder(vista->scenery->middle_x - middle, period);
    // Its shadow, on the ground, is in sight for longer than it is.
    const Cells cells = vista_cells(vista, pitch, pitch, 0, 2 * VISTA_MARGIN);
    for (int64_t row = cells.top; row <= cells.bottom; row++) {
        const double y = ((double)row + 0.3 * vista_chance(vista, 0, row, PLACE_Y)) * pitch;
        const DrawPoint at = vista_from_map(vista, x, y);
        LAYERS[overhead].draw(
            vista, &(Stretch){row, {at.x, at.y, OVERHEAD_Z}, vista->air.overhead[overhead]});
    }
}

// ---- Rays ----

// A wedge of light that is brightest along its middle, and fades with distance.
static void draw_ray(const Vista *vista, DrawPoint from, float radians, float spread,
                     DrawColor color) {
    const float length = 620;
    const DrawPoint end = {from.x + length * sinf(radians), from.y + length * cosf(radians)};
    const DrawColor clear = {0}, far = {color.r, color.g, color.b, (uint8_t)(color.a / 3)};
    for (int side = -1; side <= 1; side += 2) {
        const DrawPoint out = {(float)side * cosf(radians), (float)-side * sinf(radians)};
        vista_quad(vista,
                   (DrawPoint[]){from,
                                 end,
                                 {end.x + spread * out.x, end.y + spread * out.y},
                                 {from.x + 0.3f * spread * out.x, from.y + 0.3f * spread * out.y}},
                   (DrawColor[]){color, far, clear, clear});
    }
}

static void draw_rays(const Vista *vista) {
    const Rgb glow = vista_soil(vista, FIELD_HEIGHT / 2.0f)->glow;
    const double time_s = vista->pen->time_s;
    for (int i = 0; vista->air.shafts > 0 && i < 4; i++) {
        const float sway = (float)sin(0.4 * time_s + 2.1 * i);
        draw_ray(vista, (DrawPoint){-120 + 105 * (float)i + 16 * sway, -30}, 0.5f, 56 + 16 * sway,
                 vista_ink(rgb_mix(glow, (Rgb){1, 1, 1}, 0.4f), 0.26f * vista->air.shafts));
    }
    for (int side = -1; vista->air.searchlights > 0 && side <= 1; side += 2) {
        const float sweep = 0.42f + 0.36f * (float)sin(0.9 * time_s + 0.6 * side);
        draw_ray(vista, (DrawPoint){FIELD_WIDTH / 2.0f + 210 * (float)side, FIELD_HEIGHT + 30},
                 (float)G_PI + (float)side * sweep, 70,
                 vista_ink(glow, 0.3f * vista->air.searchlights));
    }
}

// ---- Weather ----

static float wrapped(double place, float size) {
    const float room = size + 2 * VISTA_MARGIN;
    return (float)(place - floor(place / room) * room) - VISTA_MARGIN;
}

static void draw_weather(const Vista *vista, Weather weather) {
    static const struct {
        int count;
        DrawPoint speed; // pixels a second
        float length, width, sway, tumble, glow, alpha;
    } KINDS[WEATHER_COUNT] = {
        [WEATHER_RAIN] = {90, {-130, 560}, 20, 0.8f, 0, 0, 0.1f, 0.45f},
        [WEATHER_SNOW] = {130, {14, 70}, 1.7f, 1.7f, 12, 0, 0, 0.75f},
        [WEATHER_PETALS] = {60, {56, 84}, 4, 2, 18, 2.4f, 0.8f, 0.65f},
        [WEATHER_EMBERS] = {70, {12, -54}, 4, 1.1f, 14, 0, 1, 0.85f},
        [WEATHER_WIND] = {22, {0, 760}, 70, 0.8f, 0, 0, 0.4f, 0.35f},
    };
    const double time_s = vista->pen->time_s;
    const Rgb glow = vista_soil(vista, FIELD_HEIGHT / 2.0f)->glow;
    const DrawPoint speed = KINDS[weather].speed;
    const DrawColor color = vista_ink(rgb_mix((Rgb){0.9f, 0.95f, 1}, glow, KINDS[weather].glow),
                                      KINDS[weather].alpha * vista->air.weather[weather]);
    for (int i = 0; i < KINDS[weather].count; i++) {
        const float near = 0.6f + 0.6f * vista_chance(vista, i, weather, SIZE);
        const double sway = KINDS[weather].sway * sin(1.2 * time_s + i);
        const DrawPoint at = {
            wrapped(999 * vista_chance(vista, i, weather, PLACE_X) + near * speed.x * time_s + sway,
                    FIELD_WIDTH),
            wrapped(999 * vista_chance(vista, i, weather, PLACE_Y) + near * speed.y * time_s,
                    FIELD_HEIGHT)};
        const double radians = atan2f(speed.y, speed.x) + KINDS[weather].tumble * (time_s + i);
        const float length = near * KINDS[weather].length;
        pen_line(
            vista->pen, at,
            (DrawPoint){at.x + length * (float)cos(radians), at.y + length * (float)sin(radians)},
            near * KINDS[weather].width, color);
    }
}

void sky_draw(const Vista *vista) {
    for (Overhead overhead = OVERHEAD_NONE + 1; overhead < OVERHEAD_COUNT; overhead++)
        if (vista->air.overhead[overhead] > 0)
            draw_overhead(vista, overhead);
    draw_rays(vista);
    for (Weather weather = WEATHER_NONE + 1; weather < WEATHER_COUNT; weather++)
        if (vista->air.weather[weather] > 0)
            draw_weather(vista, weather);
}
