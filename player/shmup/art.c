#include "shmup/art.h"

#include "base/paths.h"

#include <glib.h>

#include <stddef.h>
#include <string.h>

const char *const ART_NAMES[ART_COUNT + 1] = {
    "ship",          "ship_heavy",   "ship_swift",  "bolt",       "lance",      "heavy_shot",
    "wave_shot",     "seeker_shot",  "scout",       "dart",       "drone",      "sentry",
    "spinner",       "eye",          "bomber",      "gunship",    "carrier",    "medic",
    "beetle",        "kite",         "jelly",       "mask",       "boss_comet", "boss_manta",
    "boss_citadel",  "crystal_hull", "ray_hull",    "forge_hull", "hive_hull",  "war_hull",
    "shrine_hull",   "crystal_body", "ray_body",    "forge_body", "hive_body",  "war_body",
    "shrine_body",   "tank",         "bunker",      "dish",       "turret",     "pilot",
    "hatch",         "gate",         "wing",        "core",       "halo",       "wreck",
    "crystal_wing",  "ray_wing",     "forge_wing",  "hive_wing",  "war_wing",   "shrine_wing",
    "crystal_pod",   "ray_pod",      "forge_pod",   "hive_pod",   "war_pod",    "shrine_pod",
    "crystal_gun",   "ray_gun",      "forge_gun",   "hive_gun",   "war_gun",    "shrine_gun",
    "crystal_crest", "ray_crest",    "forge_crest", "hive_crest", "war_crest",  "shrine_crest",
    "pellet",        "orb",          "ball",        "sun",        "rice",       "needle",
    "arrow",         "diamond",      "star",        "hoop",       "missile",    NULL};

const char *const COLOR_NAMES[COLOR_COUNT + 1] = {"red",  "orange", "yellow", "green", "cyan",
                                                  "blue", "violet", "pink",   "white", NULL};

const char *const EFFECT_NAMES[EFFECT_COUNT + 1] = {
    "none", "spark", "flash", "smoke",  "ripple", "explosion", "blast",     "graze", "repair",
    "hurt", "bomb",  "beat",  "strike", "impact", "pickup",    "overdrive", "jam",   NULL};

const char *const SOUND_NAMES[SOUND_COUNT + 1] = {
    "none",      "shot", "tick",   "explosion", "big_explosion", "graze", "hurt",
    "bomb",      "beat", "alarm",  "phase",     "charge",        "laser", "cannon",
    "missile",   "gate", "strike", "impact",    "pickup",        "power", "ready",
    "overdrive", "jam",  "goal",   NULL};

const char *const SHEET_NAMES[SHEET_COUNT + 1] = {"canyon",  "circuit", "ocean", "nebula",
                                                  "glacier", "ember",   NULL};

char *bundled_sheet_path(BundledSheet sheet) {
    g_autofree char *file = g_strdup_printf("charts/shmup/tiles/%s.png", SHEET_NAMES[sheet]);
    return paths_bundled(file);
}

char *bundled_tileset_path(BundledSheet sheet) {
    g_autofree char *file = g_strdup_printf("charts/shmup/tiles/%s.tsx", SHEET_NAMES[sheet]);
    return paths_bundled(file);
}

double art_radius(Art art) {
    static const double RADII[ART_COUNT] = {
        [ART_PELLET] = 3, [ART_ORB] = 5,      [ART_BALL] = 8,   [ART_SUN] = 12,
        [ART_RICE] = 3,   [ART_NEEDLE] = 2.5, [ART_ARROW] = 4,  [ART_DIAMOND] = 4,
        [ART_STAR] = 4,   [ART_HOOP] = 6,     [ART_MISSILE] = 4};
    const double other = 6;
    art = art < ART_COUNT ? art : ART_ORB;
    return RADII[art] > 0 ? RADII[art] : other;
}

double art_damage(Art art) {
    const double usual = 15;
    const double heavy = 25;
    return art == ART_BALL || art == ART_SUN || art == ART_MISSILE ? heavy : usual;
}

uint32_t stage_color_rgb(StageColor color) {
    static const uint32_t RGB[COLOR_COUNT] = {
        [COLOR_RED] = 0xff4455,    [COLOR_ORANGE] = 0xff9436, [COLOR_YELLOW] = 0xffe14d,
        [COLOR_GREEN] = 0x5dea6a,  [COLOR_CYAN] = 0x45e6ff,   [COLOR_BLUE] = 0x5588ff,
        [COLOR_VIOLET] = 0xb46bff, [COLOR_PINK] = 0xff66c9,   [COLOR_WHITE] = 0xf2f4ff};
    return color < COLOR_COUNT ? RGB[color] : (uint32_t)color;
}

bool stage_color_parse(const char *text, int *color) {
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[digits + 1] != '\0')
        return false;
    int rgb = 0;
    for (size_t i = 0; i < 6; i++)
        rgb = rgb << 4 | g_ascii_xdigit_value(text[1 + i * digits / 6]);
    // The named colours have the numbers of the darkest blues, which one step of green avoids.
    *color = rgb < COLOR_COUNT ? rgb | 0x100 : rgb;
    return true;
}

double effect_seconds(EffectKind kind) {
    static const double SECONDS[EFFECT_COUNT] = {
        [EFFECT_SPARK] = 0.15, [EFFECT_FLASH] = 0.15,    [EFFECT_SMOKE] = 0.5,
        [EFFECT_RIPPLE] = 0.4, [EFFECT_EXPLOSION] = 0.6, [EFFECT_BLAST] = 0.35,
        [EFFECT_GRAZE] = 0.25, [EFFECT_REPAIR] = 0.5,    [EFFECT_HURT] = 0.6,
        [EFFECT_BOMB] = 1,     [EFFECT_BEAT] = 0.3,      [EFFECT_STRIKE] = 0.25,
        [EFFECT_IMPACT] = 0.3, [EFFECT_PICKUP] = 0.2,    [EFFECT_OVERDRIVE] = 0.8,
        [EFFECT_JAM] = 0.25};
    return SECONDS[kind];
}
