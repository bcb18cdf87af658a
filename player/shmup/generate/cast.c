#include "shmup/generate/cast.h"

// ---- Colours and bullets ----

// Round the colour wheel, but for gold and cyan, which are the player's.
static const Hue HUES[] = {
    {"red", "Crimson"},        {"\"#ff7040\"", "Ember"}, {"\"#a6f03c\"", "Venom"},
    {"green", "Emerald"},      {"blue", "Azure"},        {"violet", "Twilight"},
    {"\"#f048ff\"", "Orchid"}, {"\"#ff7fa8\"", "Rose"},
};
static const Hue WHITE = {"white", "Ivory"};
enum { HUE_COUNT = G_N_ELEMENTS(HUES) };

// Two hues and white: few enough to be remembered, and far enough apart to be told in a glance.
static void choose_colours(Cast *cast) {
    enum { NEAREST = 3 };
    size_t main = cast_choose(cast, "main hue", 0, HUE_COUNT);
    size_t second =
        (main + NEAREST + cast_choose(cast, "second hue", 0, HUE_COUNT - 2 * NEAREST + 1)) %
        HUE_COUNT;
    bool leads_in_white = cast_choose(cast, "white", 0, 3) == 0;
    cast->hues[TINT_FIGURE] = &HUES[main];
    cast->hues[TINT_LEAD] = leads_in_white ? &WHITE : &HUES[second];
    cast->hues[TINT_HUNT] = leads_in_white ? &HUES[second] : &WHITE;
}

static void choose_bullets(Cast *cast) {
    static const Art SHAPES[] = {ART_PELLET,  ART_RICE, ART_NEEDLE, ART_ARROW,
                                 ART_DIAMOND, ART_STAR, ART_ORB,    ART_HOOP};
    const size_t count = G_N_ELEMENTS(SHAPES);
    size_t first = cast_choose(cast, "bullet", 0, count);
    cast->bullets[TINT_FIGURE] = SHAPES[first];
    cast->bullets[TINT_LEAD] =
        SHAPES[(first + 1 + cast_choose(cast, "bullet", 1, count - 1)) % count];
    cast->bullets[TINT_HUNT] = cast->bullets[cast_choose(cast, "bullet", 2, 2)];
}

// ---- Enemies ----

static const struct {
    const char *name;
    const char *titles[4];
    const char *heralds[3];
} FAMILIES[] = {
    {"crystal", {"Shard", "Frost Star", "Prism", "Glass King"}, {"Splinter", "Mirror", "Icicle"}},
    {"ray", {"Deep One", "Leviathan", "Undertow", "Drifter"}, {"Skate", "Spawn", "Remora"}},
    {"forge", {"Engine", "Brass Judge", "Orrery", "Furnace"}, {"Piston", "Stoker", "Flywheel"}},
    {"hive", {"Hive Queen", "Devourer", "Mantis", "Swarm"}, {"Hornet", "Brood", "Stinger"}},
    {"war", {"Dreadnought", "Admiral", "Bastion", "Iron Sky"}, {"Vanguard", "Frigate", "Lancer"}},
    {"shrine", {"Fox God", "Oracle", "Gatekeeper", "Masked"}, {"Lantern", "Acolyte", "Envoy"}},
};
enum { FAMILY_COUNT = G_N_ELEMENTS(FAMILIES) };

// Every part can be reached from below, past the hull.
static const BossFrame FRAMES[] = {
    {.wing_x = 62, .wing_y = -4, .pod_x = 50, .pod_y = 46},
    {.wing_x = 62, .wing_y = 12, .pod_x = 30, .pod_y = 56, .fin_y = -30, .fin_angle = 32},
    {.wing_x = 62, .wing_y = -20, .pod_x = 84, .pod_y = 26, .has_tail = true},
    {.wing_x = 64, .wing_y = -16, .pod_x = 42, .pod_y = 58, .fin_y = 22, .fin_angle = -30},
    {.wing_x = 60, .wing_y = 18, .pod_x = 100, .pod_y = -14, .has_tail = true},
};
static const BossFrame HERALD_FRAME = {.wing_x = 46, .wing_y = -4};

static size_t another_family(const Cast *cast, const char *what, size_t family) {
    return (family + 1 + cast_choose(cast, what, 0, FAMILY_COUNT - 1)) % FAMILY_COUNT;
}

static void design_bosses(Cast *cast) {
    static const char *const HEADS[] = {"Vor", "Kes", "Ul",  "Zan", "Mor",  "Ish", "Tal", "Ner",
                                        "Gal", "Oss", "Ryn", "Bel", "Khar", "Sel", "Dra", "Yv",
                                        "Cor", "Az",  "Hel", "Lum", "Quel", "Er",  "Jor", "Thes"};
    static const char *const TAILS[] = {"ath",  "ira", "on",  "eth", "ux",   "ana", "is",
                                        "orn",  "iel", "ax",  "una", "ys",   "ora", "im",
                                        "essa", "ul",  "ion", "ek",  "ante", "os"};
    static const int SPINS[] = {0, 0, 6, -6, 12};
    size_t family = cast_choose(cast, "family", 0, FAMILY_COUNT);
    size_t stranger = another_family(cast, "stranger", family);
    uint32_t blend = cast_choose(cast, "blend", 0, 3);
    cast->boss = (BossDesign){.family = FAMILIES[family].name,
                              .wing_family = FAMILIES[blend == 0 ? stranger : family].name,
                              .crest_family = FAMILIES[blend == 1 ? family : stranger].name,
                              .frame = &CAST_CHOOSE(cast, "frame", 0, FRAMES),
                              .has_guns = cast_choose(cast, "guns", 0, 2) == 0,
                              .crest_spin = CAST_CHOOSE(cast, "spin", 0, SPINS)};
    cast->herald = (BossDesign){
        .family = cast->boss.family, .wing_family = cast->boss.wing_family, .frame = &HERALD_FRAME};
    const char *head = CAST_CHOOSE(cast, "name", 0, HEADS),
               *tail = CAST_CHOOSE(cast, "name", 1, TAILS);
    g_snprintf(cast->boss.name, sizeof cast->boss.name, "%s%s the %s", head, tail,
               CAST_CHOOSE(cast, "title", 0, FAMILIES[family].titles));
    g_snprintf(cast->herald.name, sizeof cast->herald.name, "%s%s's %s", head, tail,
               CAST_CHOOSE(cast, "herald", 0, FAMILIES[family].heralds));
    cast->symmetry = 4 + (int)cast_choose(cast, "symmetry", 0, 4);
    cast->curls_left = cast_choose(cast, "curl", 0, 2) == 0;
}

static void choose_crafts(Cast *cast) {
    static const char *const SMALL[] = {"scout", "dart",  "drone", "beetle",
                                        "kite",  "jelly", "mask"};
    static const char *const MEDIUM[] = {"sentry", "spinner", "eye"};
    static const char *const GROUND[] = {"pillbox", "halftrack", "silo"};
    cast->crafts[CRAFT_SMALL] = CAST_CHOOSE(cast, "small", 0, SMALL);
    cast->crafts[CRAFT_POD] = "guard";
    cast->crafts[CRAFT_MEDIUM] = CAST_CHOOSE(cast, "medium", 0, MEDIUM);
    cast->crafts[CRAFT_CAPTAIN] = "captain";
    cast->crafts[CRAFT_GUNSHIP] = "gunship";
    cast->crafts[CRAFT_CARRIER] = "carrier";
    cast->crafts[CRAFT_GROUND] = CAST_CHOOSE(cast, "ground unit", 0, GROUND);
    cast->has_silos = g_str_equal(cast->crafts[CRAFT_GROUND], "silo");
}

// ---- Formations and attacks ----

const Formation *cast_formation(const Cast *cast, FormationKind kind, size_t number) {
    const Formation *shuffled[MOST_FORMATIONS] = {NULL};
    size_t count = 0;
    for (size_t i = 0; i < FORMATION_COUNT; i++) {
        if (FORMATIONS[i].kind != kind)
            continue;
        size_t place = cast_choose(cast, "formation", i, ++count);
        shuffled[count - 1] = shuffled[place];
        shuffled[place] = &FORMATIONS[i];
    }
    return shuffled[number % MAX(count, 1)];
}

// One from each stretch of the table, so that every song has light attacks and heavy ones.
static void choose_troupes(Cast *cast) {
    static const size_t SIZES[ATTACK_KIND_COUNT] = {
        [ATTACK_NOTE] = 4,   [ATTACK_FIGURE] = 6,   [ATTACK_HUNT] = 3, [ATTACK_SWEEP] = 1,
        [ATTACK_STREAM] = 2, [ATTACK_SHELL] = 1,    [ATTACK_WALL] = 1, [ATTACK_WEATHER] = 1,
        [ATTACK_BEAM] = 1,   [ATTACK_SIGNATURE] = 4};
    for (AttackKind kind = 0; kind < ATTACK_KIND_COUNT; kind++) {
        size_t rows[MOST_ATTACKS] = {0}, count = 0;
        for (size_t i = 0; i < ATTACK_COUNT; i++)
            if (ATTACKS[i].kind == kind)
                rows[count++] = i;
        Troupe *troupe = &cast->troupes[kind];
        troupe->count = SIZES[kind];
        for (size_t i = 0; i < troupe->count; i++) {
            size_t first = count * i / troupe->count, end = count * (i + 1) / troupe->count;
            size_t row = first + cast_choose(cast, "attack", rows[first], end - first);
            troupe->attacks[i] = &ATTACKS[rows[row]];
        }
    }
}

Cast cast_of(uint64_t key) {
    Cast cast = {.key = key};
    choose_colours(&cast);
    choose_bullets(&cast);
    design_bosses(&cast);
    choose_crafts(&cast);
    choose_troupes(&cast);
    return cast;
}
