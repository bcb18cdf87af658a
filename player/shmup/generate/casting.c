// Gives each voice its emitter, pattern and colour, and sizes each accent by its notes.
#include "shmup/generate/sketch.h"

typedef enum {
    ROLE_HUNTER,    // hits a ship that stands still, so that no spot is safe
    ROLE_FILLER,    // light enough for every beat
    ROLE_SHOWPIECE, // for a sound that is rare, such as a crash
    ROLE_SWEEP,
    ROLE_STREAM,
} Role;

typedef struct {
    const char *name;
    Role role;
    // About how many bullets it fires on standard. 0 where another count would spoil it.
    int bullets;
} Part;

static const Part PARTS[] = {
    {"snipe", ROLE_HUNTER, 0},        {"lance", ROLE_HUNTER, 0},
    {"chevron", ROLE_HUNTER, 0},      {"fork", ROLE_FILLER, 0},
    {"trident", ROLE_HUNTER, 0},      {"boomerang", ROLE_HUNTER, 0},
    {"ring", ROLE_FILLER, 14},        {"fan", ROLE_FILLER, 7},
    {"fence", ROLE_FILLER, 8},        {"buckshot", ROLE_FILLER, 6},
    {"vortex", ROLE_FILLER, 14},      {"braid", ROLE_FILLER, 18},
    {"carousel", ROLE_FILLER, 12},    {"willow", ROLE_FILLER, 13},
    {"heartbeat", ROLE_FILLER, 16},   {"inhale", ROLE_FILLER, 14},
    {"ricochet", ROLE_FILLER, 6},     {"pincer", ROLE_FILLER, 0},
    {"ambush", ROLE_FILLER, 8},       {"scythe", ROLE_FILLER, 10},
    {"snow", ROLE_FILLER, 12},        {"triangle", ROLE_FILLER, 18},
    {"elbow", ROLE_FILLER, 0},        {"flower", ROLE_SHOWPIECE, 0},
    {"starburst", ROLE_SHOWPIECE, 0}, {"frame", ROLE_SHOWPIECE, 0},
    {"firework", ROLE_SHOWPIECE, 0},  {"snowflake", ROLE_SHOWPIECE, 0},
    {"sunrays", ROLE_SHOWPIECE, 0},   {"laser", ROLE_SHOWPIECE, 0},
    {"comet", ROLE_SHOWPIECE, 0},     {"heavy", ROLE_SHOWPIECE, 0},
    {"ripple", ROLE_SHOWPIECE, 0},    {"wake", ROLE_SHOWPIECE, 0},
    {"heart", ROLE_SHOWPIECE, 0},     {"mortar", ROLE_SHOWPIECE, 0},
    {"meteors", ROLE_SHOWPIECE, 0},   {"seeker", ROLE_SHOWPIECE, 0},
    {"sweep", ROLE_SWEEP, 0},         {"whip", ROLE_SWEEP, 0},
    {"stream", ROLE_STREAM, 0},       {"spiral", ROLE_STREAM, 0},
    {"helix", ROLE_STREAM, 0},        {"sprinkler", ROLE_STREAM, 0},
    {"serpent", ROLE_STREAM, 0},      {"fountain", ROLE_STREAM, 0},
};

// A song draws on only some of the parts, which is much of what makes it look like itself.
static const int TROUPE_SIZES[] = {[ROLE_HUNTER] = 3,
                                   [ROLE_FILLER] = 6,
                                   [ROLE_SHOWPIECE] = 4,
                                   [ROLE_SWEEP] = 2,
                                   [ROLE_STREAM] = 3};

static const StageColor PALETTES[][PALETTE_SIZE] = {
    {COLOR_RED, COLOR_ORANGE, COLOR_YELLOW, COLOR_WHITE},
    {COLOR_PINK, COLOR_VIOLET, COLOR_BLUE, COLOR_WHITE},
    {COLOR_YELLOW, COLOR_GREEN, COLOR_CYAN, COLOR_ORANGE},
    {COLOR_PINK, COLOR_YELLOW, COLOR_CYAN, COLOR_VIOLET},
    {COLOR_RED, COLOR_BLUE, COLOR_WHITE, COLOR_VIOLET},
    {COLOR_ORANGE, COLOR_CYAN, COLOR_BLUE, COLOR_YELLOW},
    {COLOR_VIOLET, COLOR_GREEN, COLOR_PINK, COLOR_WHITE},
    {COLOR_RED, COLOR_GREEN, COLOR_YELLOW, COLOR_PINK},
};

static const double HUNTERS_SHARE = 0.25, LARGEST_SHARE = 0.34, SHOWPIECE_GAP_S = 2.4;

typedef struct {
    Sketch *sketch;
    bool is_in_troupe[G_N_ELEMENTS(PARTS)];
    guint part_uses[G_N_ELEMENTS(PARTS)], emitter_uses[EMITTER_COUNT];
    guint cast, hunted; // accents so far
} Casting;

static void choose_troupe(Casting *casting) {
    int sizes[G_N_ELEMENTS(TROUPE_SIZES)] = {0};
    const uint64_t draws = 8 * G_N_ELEMENTS(PARTS); // enough to fill every role
    for (uint64_t draw = 0; draw < draws + G_N_ELEMENTS(PARTS); draw++) {
        size_t index = draw < draws
                           ? sketch_choose(casting->sketch, "part", draw, G_N_ELEMENTS(PARTS))
                           : draw - draws;
        Role role = PARTS[index].role;
        if (!casting->is_in_troupe[index] && sizes[role] < TROUPE_SIZES[role]) {
            casting->is_in_troupe[index] = true;
            sizes[role]++;
        }
    }
}

static const Accent *accent_of(const Sketch *sketch, const Voice *voice, guint index) {
    return sketch_accent(sketch, g_array_index(voice->accents, guint, index));
}

static bool is_rare(const Sketch *sketch, const Voice *voice) {
    for (guint i = 1; i < voice->accents->len; i++)
        if (accent_of(sketch, voice, i)->at.time_s - accent_of(sketch, voice, i - 1)->at.time_s <
            SHOWPIECE_GAP_S)
            return false;
    return true;
}

static size_t least_used(const Casting *casting, Role role) {
    size_t best = G_N_ELEMENTS(PARTS);
    for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
        if (casting->is_in_troupe[i] && PARTS[i].role == role &&
            (best == G_N_ELEMENTS(PARTS) || casting->part_uses[i] < casting->part_uses[best]))
            best = i;
    return best;
}

static size_t choose_part(const Casting *casting, const Voice *voice) {
    guint size = voice->accents->len;
    if (voice->kind != ACCENT_PLAIN) {
        size_t part = least_used(casting, voice->kind == ACCENT_LONG ? ROLE_STREAM : ROLE_SWEEP);
        if (casting->part_uses[part] + size <= LARGEST_SHARE * casting->sketch->accents->len)
            return part;
    }
    if (casting->hunted < HUNTERS_SHARE * (casting->cast + size / 2.0))
        return least_used(casting, ROLE_HUNTER);
    return least_used(casting, is_rare(casting->sketch, voice) ? ROLE_SHOWPIECE : ROLE_FILLER);
}

// Over the lanes that the voice is played on, unless that emitter is much the busier.
static int choose_emitter(const Casting *casting, const Voice *voice) {
    const Sketch *sketch = casting->sketch;
    int keys = mode_keys_per_side(sketch->chart->mode);
    double across = 0;
    for (guint i = 0; i < voice->accents->len; i++)
        across += (double)(accent_of(sketch, voice, i)->lane % LANE_P2_SCRATCH) / keys;
    across *= (double)(EMITTER_COUNT - 1) / voice->accents->len;

    const double shares_per_place = 0.1;
    int best = 0;
    double least = INFINITY;
    for (int emitter = 0; emitter < EMITTER_COUNT; emitter++) {
        double cost = fabs(emitter - across) * shares_per_place +
                      (double)casting->emitter_uses[emitter] / sketch->accents->len;
        if (cost < least) {
            least = cost;
            best = emitter;
        }
    }
    return best;
}

// More notes are more bullets, but less than in proportion: a dense chart is not ten times a
// light one. There are few sizes, so that alike accents share a line of the file.
static void size_accent(Accent *accent, const Part *part) {
    static const double DENSITIES[] = {0.25, 0.4, 0.6, 0.8, 1, 1.4, 1.8};
    static const double CHORD_SPREADS[] = {1, 1.3, 1.3, 1.6};
    accent->density = 1;
    accent->spread = CHORD_SPREADS[MIN((size_t)accent->chord, G_N_ELEMENTS(CHORD_SPREADS)) - 1];
    if (part->bullets == 0)
        return;
    double wanted = (2 + fmin(1.5 * accent->notes, 5 * sqrt(accent->notes))) / part->bullets;
    for (size_t i = 0; i < G_N_ELEMENTS(DENSITIES); i++)
        if (fabs(DENSITIES[i] - wanted) < fabs(accent->density - wanted))
            accent->density = DENSITIES[i];
}

void sketch_cast(Sketch *sketch) {
    Casting casting = {.sketch = sketch};
    choose_troupe(&casting);
    const StageColor *palette =
        PALETTES[sketch_choose(sketch, "palette", 0, G_N_ELEMENTS(PALETTES))];
    for (guint i = 0; i < sketch->voices->len; i++) {
        Voice *voice = sketch_voice(sketch, (int)i);
        guint size = voice->accents->len;
        size_t part = choose_part(&casting, voice);
        voice->pattern = PARTS[part].name;
        voice->emitter = choose_emitter(&casting, voice);
        voice->color = palette[i % PALETTE_SIZE];
        for (guint n = 0; n < size; n++)
            size_accent(sketch_accent(sketch, g_array_index(voice->accents, guint, n)),
                        &PARTS[part]);
        casting.part_uses[part] += size;
        casting.emitter_uses[voice->emitter] += size;
        casting.hunted += PARTS[part].role == ROLE_HUNTER ? size : 0;
        casting.cast += size;
    }
}
