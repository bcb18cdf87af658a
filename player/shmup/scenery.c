#include "shmup/scenery.h"

#include "shmup/plan/layout.h"

const char *const LAND_NAMES[LAND_COUNT + 1] = {"map",     "isles",  "canyon", "lava",   "contours",
                                                "circuit", "peaks",  "dunes",  "nebula", "city",
                                                "hive",    "fields", "floes",  "mosaic"};
const char *const PROPS_NAMES[PROPS_COUNT + 1] = {"none",     "trees", "pines",    "palms",
                                                  "blossoms", "rocks", "crystals", "houses",
                                                  "turbines", "tanks", "columns"};
const char *const OVERHEAD_NAMES[OVERHEAD_COUNT + 1] = {"none",   "clouds",   "girders", "boughs",
                                                        "rubble", "pennants", "birds"};
const char *const WEATHER_NAMES[WEATHER_COUNT + 1] = {"none",   "rain",   "snow",
                                                      "petals", "embers", "wind"};
const char *const LIGHT_NAMES[LIGHT_COUNT + 1] = {"day",   "dawn",    "dusk",
                                                  "night", "radiant", "neon"};
const char *const LANDMARK_NAMES[LANDMARK_KIND_COUNT + 1] = {
    "pyramid", "portal", "pagoda", "arena", "observatory", "volcano", "lotus",
    "gear",    "castle", "spires", "liner", "bones",       "bridge"};

static const SceneColors OWN_COLORS[LAND_COUNT] = {
    [LAND_MAP] = {0x203050, 0x8890a8, 0xffd890},
    [LAND_ISLES] = {0x14589c, 0x58a860, 0xffe0a0},
    [LAND_CANYON] = {0x1c5060, 0xc87048, 0xffd080},
    [LAND_LAVA] = {0xb03410, 0x504050, 0xffa030},
    [LAND_CONTOURS] = {0x101838, 0x3858a8, 0x60f0ff},
    [LAND_CIRCUIT] = {0x082820, 0x288060, 0xf0e070},
    [LAND_PEAKS] = {0x183860, 0x7890b8, 0xd0f0ff},
    [LAND_DUNES] = {0x206070, 0xc89050, 0xffe0a0},
    [LAND_NEBULA] = {0x100c30, 0x8038b0, 0x70c0ff},
    [LAND_CITY] = {0x141828, 0x606c98, 0xffc860},
    [LAND_HIVE] = {0x301808, 0xb88028, 0xffe070},
    [LAND_FIELDS] = {0x204868, 0x78a040, 0xffd860},
    [LAND_FLOES] = {0x0c3050, 0x88b8d0, 0x90ffe0},
    [LAND_MOSAIC] = {0x280c28, 0xa04878, 0xffd070},
};

// On a scene's beat, the middle of the change to its ground is this far down the field.
#define ARRIVAL_Y 96

static int carried_choice(int given, int before) {
    return given == NOT_CHOSEN ? before : given;
}

static double carried_number(double given, double before) {
    return is_given(given) ? given : before;
}

// `held` is what the blocks before it have said.
static void carry_on(SceneryDef *held, const SceneryDef *next) {
    held->from = next->from;
    held->land = carried_choice(next->land, held->land);
    held->rise = carried_number(next->rise, held->rise);
    held->valley = carried_number(next->valley, held->valley);
    held->slope = carried_number(next->slope, held->slope);
    held->floor_color = carried_choice(next->floor_color, held->floor_color);
    held->land_color = carried_choice(next->land_color, held->land_color);
    held->glow_color = carried_choice(next->glow_color, held->glow_color);
    held->props = carried_choice(next->props, held->props);
    held->overhead = carried_choice(next->overhead, held->overhead);
    held->weather = carried_choice(next->weather, held->weather);
    held->light = carried_choice(next->light, held->light);
    held->bga = carried_number(next->bga, held->bga);
    held->song_colors = carried_number(next->song_colors, held->song_colors);
}

static uint32_t rgb_or(int color, uint32_t otherwise) {
    return color == NOT_CHOSEN ? otherwise : stage_color_rgb((StageColor)color);
}

static Scene scene_of(const StagePlan *plan, const SceneryDef *held) {
    const double time_s = stage_clock_time(&plan->clock, held->from);
    const SceneColors own = OWN_COLORS[held->land];
    return (Scene){.time_s = time_s,
                   .distance = -(lane_camera(plan, time_s).y + ARRIVAL_Y),
                   .land = (Land)held->land,
                   .rise = held->rise,
                   .valley = held->valley,
                   .slope = held->slope,
                   .colors = {rgb_or(held->floor_color, own.floor),
                              rgb_or(held->land_color, own.land),
                              rgb_or(held->glow_color, own.glow)},
                   .props = (Props)held->props,
                   .overhead = (Overhead)held->overhead,
                   .weather = (Weather)held->weather,
                   .light = (Light)held->light,
                   .bga = held->bga,
                   .song_colors = held->song_colors};
}

static Landmark landmark_of(const StagePlan *plan, const LandmarkDef *def) {
    const double time_s = stage_clock_time(&plan->clock, def->beat);
    const bool is_on_map = plan->is_roaming || !is_given(def->beat);
    return (Landmark){.kind = (LandmarkKind)def->kind,
                      .has_art = def->art != NOT_CHOSEN,
                      .art = (Art)MAX(def->art, 0),
                      .at = is_on_map ? def->at : point_add(def->at, lane_camera(plan, time_s)),
                      .scale = def->scale,
                      .angle = def->angle};
}

static void add_footings(Scenery *scenery, const StagePlan *plan) {
    Point *footings = pool_allocate(plan->pool, Point, plan->actors->len);
    for (guint i = 0; i < plan->actors->len; i++) {
        const Actor *actor = plan->actors->pdata[i];
        if (actor->is_on_map && actor->is_on_ground && !actor->parent)
            footings[scenery->footing_count++] = actor->at;
    }
    scenery->footings = footings;
}

const Scenery *scenery_lay_out(const StagePlan *plan) {
    const StageDef *stage = plan->definition;
    if (stage->sceneries.count == 0 && stage->landmarks.count == 0)
        return NULL;
    Scene *scenes = pool_allocate(plan->pool, Scene, stage->sceneries.count + 1);
    size_t count = 0;
    SceneryDef held = {
        .rise = 0.5, .floor_color = NOT_CHOSEN, .land_color = NOT_CHOSEN, .glow_color = NOT_CHOSEN};
    if (stage->sceneries.count == 0 || ((const SceneryDef *)stage->sceneries.items[0])->from > 0)
        scenes[count++] = scene_of(plan, &held);
    for (size_t i = 0; i < stage->sceneries.count; i++) {
        carry_on(&held, stage->sceneries.items[i]);
        scenes[count++] = scene_of(plan, &held);
    }

    Landmark *landmarks = pool_allocate(plan->pool, Landmark, stage->landmarks.count);
    for (size_t i = 0; i < stage->landmarks.count; i++)
        landmarks[i] = landmark_of(plan, stage->landmarks.items[i]);

    const double up = 180;
    Scenery *scenery = pool_allocate(plan->pool, Scenery, 1);
    *scenery = (Scenery){.scenes = scenes,
                         .scene_count = count,
                         .landmarks = landmarks,
                         .landmark_count = stage->landmarks.count,
                         .is_straight = !plan->is_roaming && stage->route.count == 0 &&
                                        stage->heading == up && stage->tiles_per_beat > 0,
                         .middle_x = plan->is_roaming ? plan->map_size.x / 2
                                                      : lane_camera(plan, 0).x + FIELD_WIDTH / 2.0,
                         .seed = (uint64_t)stage->terrain};
    add_footings(scenery, plan);
    return scenery;
}
