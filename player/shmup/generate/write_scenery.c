// A generated stage's lane. Its land, colours, props and sky are the song's from end to end, so
// that any frame tells the song; the lie of the land, the light and the landmarks follow its form.
#include "base/text.h"
#include "shmup/generate/writer.h"
#include "shmup/scenery.h"

#include <math.h>

// A land, and what suits it.
typedef struct {
    Land land;
    Props props[3];
    Overhead overheads[3];
    LandmarkKind landmarks[4];
} Country;

// clang-format off
#define COUNTRY(land, p1, p2, p3, o1, o2, o3, l1, l2, l3, l4) \
    {LAND_##land, {PROPS_##p1, PROPS_##p2, PROPS_##p3}, {OVERHEAD_##o1, OVERHEAD_##o2, OVERHEAD_##o3}, \
     {LANDMARK_##l1, LANDMARK_##l2, LANDMARK_##l3, LANDMARK_##l4}}
static const Country COUNTRIES[] = {
    COUNTRY(ISLES,    PALMS, HOUSES, TREES,        CLOUDS, BIRDS, BOUGHS,     LINER, VOLCANO, CASTLE, LOTUS),
    COUNTRY(CANYON,   ROCKS, PINES, COLUMNS,       BIRDS, PENNANTS, GIRDERS,  BRIDGE, BONES, PYRAMID, PAGODA),
    COUNTRY(LAVA,     ROCKS, CRYSTALS, TANKS,      RUBBLE, GIRDERS, CLOUDS,   VOLCANO, BONES, GEAR, CASTLE),
    COUNTRY(CONTOURS, PINES, TURBINES, BLOSSOMS,   CLOUDS, BOUGHS, BIRDS,     OBSERVATORY, PAGODA, PORTAL, LOTUS),
    COUNTRY(CIRCUIT,  TANKS, COLUMNS, TURBINES,    GIRDERS, RUBBLE, CLOUDS,   GEAR, PORTAL, OBSERVATORY, ARENA),
    COUNTRY(PEAKS,    PINES, CRYSTALS, HOUSES,     CLOUDS, BIRDS, PENNANTS,   CASTLE, OBSERVATORY, PAGODA, BRIDGE),
    COUNTRY(DUNES,    PALMS, COLUMNS, ROCKS,       BIRDS, CLOUDS, PENNANTS,   PYRAMID, BONES, PORTAL, ARENA),
    COUNTRY(NEBULA,   ROCKS, CRYSTALS, BLOSSOMS,   RUBBLE, GIRDERS, BIRDS,    PORTAL, SPIRES, GEAR, LINER),
    COUNTRY(CITY,     TANKS, TURBINES, TREES,      GIRDERS, CLOUDS, PENNANTS, ARENA, PAGODA, OBSERVATORY, BRIDGE),
    COUNTRY(HIVE,     CRYSTALS, BLOSSOMS, COLUMNS, BOUGHS, RUBBLE, GIRDERS,   SPIRES, LOTUS, GEAR, VOLCANO),
    COUNTRY(FIELDS,   TREES, HOUSES, TURBINES,     CLOUDS, BIRDS, BOUGHS,     CASTLE, ARENA, PAGODA, LOTUS),
    COUNTRY(FLOES,    CRYSTALS, PINES, ROCKS,      BIRDS, CLOUDS, RUBBLE,     LINER, SPIRES, BONES, OBSERVATORY),
    COUNTRY(MOSAIC,   COLUMNS, BLOSSOMS, CRYSTALS, PENNANTS, BOUGHS, RUBBLE,  PAGODA, PYRAMID, PORTAL, LOTUS),
};

static const SceneColors SCHEMES[] = {
    {0x14589c, 0x58a860, 0xffe0a0}, {0x0c6068, 0xd0a060, 0xfff0c0}, {0x401830, 0xc86040, 0xffd080},
    {0xa02810, 0x584858, 0xffa030}, {0x101848, 0x3860c0, 0x60f0ff}, {0x06281c, 0x289060, 0xc0ff70},
    {0x183860, 0x90b0d0, 0xc0f8ff}, {0x180c40, 0x8840c0, 0xff90e0}, {0x381c08, 0xc08c28, 0xffe890},
    {0x381040, 0xd06898, 0xffe0e8}, {0x101018, 0x707480, 0xff5040}, {0x083840, 0x20a8a8, 0xfff0a0},
    {0x280810, 0xa82838, 0xffc070}, {0x302068, 0xd08868, 0xffe8a0}, {0x1c3018, 0x90a038, 0xfff0a0},
    {0x601878, 0x404880, 0x70ffe0}, {0x087868, 0x485068, 0xa0ffc0}, {0x2038a8, 0xb0a8a0, 0xffd060},
    {0x581030, 0xb8a0c8, 0xff90a0}, {0x142830, 0x8880d0, 0xd0ffe0}, {0x0870a0, 0x986040, 0xffe8b0},
    {0x0c1430, 0x485878, 0xffb040},
};

// How each part of a song looks. A chorus has one of the two bright lights, and the climax the other.
static const struct {
    int rise, valley; // in hundredths
    Light light;
    bool has_weather, shows_bga;
} LOOKS[SECTION_KIND_COUNT] = {
    [SECTION_INTRO] =  {.rise = 38, .valley = 0, .light = LIGHT_DAWN, .shows_bga = true},
    [SECTION_VERSE] =  {.rise = 50, .valley = 0, .light = LIGHT_DAY},
    [SECTION_BUILD] =  {.rise = 60, .valley = -70, .light = LIGHT_DUSK},
    [SECTION_CHORUS] = {.rise = 56, .valley = 80, .light = LIGHT_RADIANT, .has_weather = true, .shows_bga = true},
    [SECTION_BRIDGE] = {.rise = 64, .valley = 0, .light = LIGHT_DUSK},
    [SECTION_BREAK] =  {.rise = 36, .valley = 0, .light = LIGHT_NIGHT, .has_weather = true, .shows_bga = true},
    [SECTION_CLIMAX] = {.rise = 54, .valley = 100, .light = LIGHT_NEON, .has_weather = true, .shows_bga = true},
    [SECTION_OUTRO] =  {.rise = 36, .valley = 0, .light = LIGHT_DAWN, .shows_bga = true},
};
// clang-format on

// A colour's hue as a direction, of length 1 unless it is grey.
static Point hue_of(uint32_t rgb) {
    const int red = (int)(rgb >> 16), green = (int)(rgb >> 8 & 0xff), blue = (int)(rgb & 0xff);
    const Point hue = {2 * red - green - blue, sqrt(3) * (green - blue)};
    const double greyest = 120;
    return point_scale(hue, 1 / fmax(point_distance(hue, (Point){0}), greyest));
}

// `value` is a colour's name, or one in quotes.
static uint32_t rgb_named(const char *value) {
    const int named = text_index(value, COLOR_NAMES, COLOR_COUNT);
    return named >= 0 ? stage_color_rgb((StageColor)named)
                      : (uint32_t)g_ascii_strtoull(value + strlen("\"#"), NULL, 16);
}

// The first that is drawn whose ground would not swallow its main bullets.
static SceneColors choose_scheme(const Cast *cast) {
    const double nearest_cosine = 0.8;
    const Point bullets = hue_of(rgb_named(cast->hues[TINT_FIGURE]->value));
    for (uint64_t attempt = 0;; attempt++) {
        const SceneColors scheme = CAST_CHOOSE(cast, "scheme", attempt, SCHEMES);
        const Point land = hue_of(scheme.land), under = hue_of(scheme.floor);
        if (land.x * bullets.x + land.y * bullets.y < nearest_cosine &&
            under.x * bullets.x + under.y * bullets.y < nearest_cosine)
            return scheme;
    }
}

static void write_country(Writer *writer, const Country *country) {
    const Cast *cast = &writer->draft->cast;
    const SceneColors scheme = choose_scheme(cast);
    PUT(writer,
        "\n            land = %s  props = %s  overhead = %s  songColors = 1\n"
        "            floorColor = \"#%06x\"  landColor = \"#%06x\"  glowColor = \"#%06x\"",
        LAND_NAMES[country->land], PROPS_NAMES[CAST_CHOOSE(cast, "props", 0, country->props)],
        OVERHEAD_NAMES[CAST_CHOOSE(cast, "overhead", 0, country->overheads)], scheme.floor,
        scheme.land, scheme.glow);
}

static void write_hundredths(Writer *writer, const char *key, int hundredths) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    PUT(writer, "  %s = %s", key, g_ascii_formatd(digits, sizeof digits, "%g", hundredths / 100.0));
}

// A theme that returns brings back its coast, on the other side.
static void write_lie_of_land(Writer *writer, const Act *act) {
    static const int SLOPES[] = {0, 70, -70};
    const int inland = 72;
    const SectionKind kind = act->passage->kind;
    const Formation *support = act->squads[POST_SUPPORT];
    const bool needs_land = support && support->kind == FORMATION_GROUND;
    const int slope = CAST_CHOOSE(&writer->draft->cast, "slope", act->passage->theme, SLOPES);
    write_hundredths(writer, "rise", needs_land ? inland : LOOKS[kind].rise);
    write_hundredths(writer, "valley", needs_land ? LOOKS[kind].valley / 2 : LOOKS[kind].valley);
    write_hundredths(writer, "slope",
                     needs_land || LOOKS[kind].valley != 0 ? 0
                     : act->is_flipped                     ? -slope
                                                           : slope);
}

// The song's own landmark opens each chorus and the climax, and lesser ones mark the way between.
static void write_landmark(Writer *writer, const Act *act, const Country *country) {
    const Cast *cast = &writer->draft->cast;
    const size_t count = G_N_ELEMENTS(country->landmarks);
    const size_t number = (size_t)(act - writer->draft->acts);
    const SectionKind kind = act->passage->kind;
    const bool is_great = (kind == SECTION_CHORUS || kind == SECTION_CLIMAX) &&
                          (number == 0 || act[-1].passage->kind != kind);
    if (!is_great && number % 2 == 0)
        return;
    const size_t lesser = is_great ? 0 : 1 + number / 2 % (count - 1);
    const LandmarkKind landmark =
        country->landmarks[(cast_choose(cast, "landmark", 0, count) + lesser) % count];
    const bool is_central = is_great || landmark == LANDMARK_BRIDGE;
    const int aside = is_central ? 0 : number / 2 % 2 ? 100 : -100;
    PUT(writer, "  Landmark { kind = %s", LANDMARK_NAMES[landmark]);
    writer_key(writer, "beat", act->passage->from.beat);
    PUT(writer, "  at = (%d, 40)", FIELD_WIDTH / 2 + aside);
    write_hundredths(writer, "scale", is_central ? 115 : 80);
    if (landmark != LANDMARK_BRIDGE)
        PUT(writer, "  angle = %d",
            15 * (int)cast_choose(cast, "landmark's angle", number, 5) - 30);
    PUT(writer, " }\n");
}

void write_scenery(Writer *writer, const Act *act) {
    const Cast *cast = &writer->draft->cast;
    const Country *country = &CAST_CHOOSE(cast, "country", 0, COUNTRIES);
    const SectionKind kind = act->passage->kind;
    const Weather weather = 1 + cast_choose(cast, "weather", 0, WEATHER_COUNT - 1);
    Light light = LOOKS[kind].light;
    if (light >= LIGHT_RADIANT && cast_choose(cast, "bright lights", 0, 2) == 0)
        light = light == LIGHT_RADIANT ? LIGHT_NEON : LIGHT_RADIANT;
    PUT(writer, "  Scenery { light = %s", LIGHT_NAMES[light]);
    if (act != writer->draft->acts)
        writer_key(writer, "from", act->passage->from.beat);
    write_lie_of_land(writer, act);
    PUT(writer, "  weather = %s  bga = %d",
        WEATHER_NAMES[LOOKS[kind].has_weather ? weather : WEATHER_NONE], LOOKS[kind].shows_bga);
    if (act == writer->draft->acts)
        write_country(writer, country);
    PUT(writer, " }\n");
    write_landmark(writer, act, country);
}
