// The shapes of the ships, enemies and their parts.
#include "shmup/art.h"
#include "shmup_art/makers.h"
#include "songs/drawing.h"

#include <stddef.h>

enum { DESIGN_MAX_PLATES = 16 };

typedef enum { INK_DARK, INK_MID, INK_LIGHT, INK_VOID, INK_ACCENT, INK_DIM_ACCENT } Ink;

// How often a plate is drawn: a number above 1 repeats it that many times round the centre.
enum { MIRRORED = 0, ONCE = 1 };

// One flat shape, as SVG path data round the centre (0, 0), or else a disc.
typedef struct {
    Ink ink;
    int repeats;
    const char *path;
    double radius, x, y;
} Plate;

typedef struct {
    int size;                // of its square, with room for the outline
    const unsigned *palette; // for the dark, middle and light inks
    Plate plates[DESIGN_MAX_PLATES];
} Design;

static const unsigned PLAYER[] = {0x3f5f9a, 0xb4c8ea, 0xffffff};
static const unsigned STEEL[] = {0x39405e, 0x6f7aa2, 0xb6c0de};
static const unsigned GROUND[] = {0x3c3c3a, 0x74705e, 0xb0a98c};
static const unsigned ICE[] = {0x2c4c84, 0x64a0d4, 0xcdeefc};
static const unsigned RAY[] = {0x382a5c, 0x70569c, 0xbca4dc};
static const unsigned BRASS[] = {0x483438, 0x8e6a54, 0xdab88a};
static const unsigned ASH[] = {0x1c1a20, 0x3a3640, 0x5c5660};

#define DISC(ink, radius) \
    { ink, ONCE, NULL, radius, 0, 0 }
#define DISCS(ink, repeats, radius, x, y) \
    { ink, repeats, NULL, radius, x, y }
#define PLATE(ink, repeats, path) \
    { ink, repeats, path, 0, 0, 0 }
#define PAIR(ink, path) PLATE(ink, MIRRORED, path)

// clang-format off
static const Design DESIGNS[ART_FIRST_BULLET] = {
    [ART_SHIP] = {36, PLAYER, {
        PAIR(INK_DARK, "M2 6H6.5V13H3z"),
        PAIR(INK_MID, "M3 -3L14 7V12L8 9L3 10z"),
        PAIR(INK_LIGHT, "M11 4L12.5 -4L14 5V12.5L11 10z"),
        PAIR(INK_LIGHT, "M0 -15.5L2.6 -9L5 3L3 10L0 12z"),
        PAIR(INK_DARK, "M0 -7L2.2 -2V3L0 5z"),
        PAIR(INK_ACCENT, "M0 -5.5L1.4 -2V2L0 3.4z"),
        PAIR(INK_ACCENT, "M6 3L10 6.4V8L6 6z")}},
    [ART_BOLT] = {20, PLAYER, {PAIR(INK_ACCENT, "M0 -8Q3 -4 2 0L0 8z")}},
    [ART_LANCE] = {32, PLAYER, {PAIR(INK_ACCENT, "M0 -14L2.4 -8L1.2 6L0 14z")}},

    [ART_SCOUT] = {30, STEEL, {
        PAIR(INK_MID, "M2 -6L9 -11L12.5 -3L10 9L8 0L2 3z"),
        PAIR(INK_LIGHT, "M0 -9L4 -6L4.5 3L0 11z"),
        PAIR(INK_VOID, "M0 -2L2.8 0L0 7.5z"),
        PAIR(INK_ACCENT, "M0 -1L2 0.4L0 6z"),
        PAIR(INK_ACCENT, "M8.6 -8L10.8 -3L10 2L8.4 -3z")}},
    [ART_DART] = {30, STEEL, {
        PAIR(INK_DARK, "M0 -10H3V-4H0z"),
        PAIR(INK_MID, "M2 -5L10.5 -12.5L8 -3L2 5z"),
        PAIR(INK_LIGHT, "M0 -7L4 -5L0 13z"),
        PAIR(INK_ACCENT, "M0 -3L1.7 -2L0 6z"),
        PAIR(INK_ACCENT, "M5.4 -5L8.8 -9L7.2 -3.5L5 -1z")}},
    [ART_DRONE] = {26, STEEL, {
        PLATE(INK_MID, 3, "M-4.5 -4L-3 -11H3L4.5 -4z"),
        DISC(INK_LIGHT, 7), DISC(INK_VOID, 4.6), DISC(INK_ACCENT, 3.2),
        PLATE(INK_DIM_ACCENT, 3, "M-1.6 -10H1.6V-8.6H-1.6z")}},
    [ART_SENTRY] = {38, STEEL, {
        PAIR(INK_DARK, "M0 -4H13V3H0z"),
        PAIR(INK_DARK, "M1 4H4V16H1z"),
        PAIR(INK_MID, "M10.5 -9L14 -13L16.5 -8V7L13.5 11L10.5 7z"),
        PAIR(INK_LIGHT, "M0 -12H4.5L9 -6V4L4.5 10H0z"),
        DISCS(INK_VOID, ONCE, 5.4, 0, -1), DISCS(INK_ACCENT, ONCE, 3.8, 0, -1),
        PAIR(INK_ACCENT, "M12.7 -6H14.3V5H12.7z")}},
    [ART_SPINNER] = {38, STEEL, {
        PLATE(INK_MID, 6, "M-5 -6L-3 -13L6 -16L3 -11L4 -5z"),
        DISC(INK_DARK, 9), PLATE(INK_LIGHT, ONCE, "M0 -8L7 -4V4L0 8L-7 4V-4z"),
        DISC(INK_VOID, 4.8), DISC(INK_ACCENT, 3.4),
        PLATE(INK_ACCENT, 6, "M-1.8 -12.2L2.6 -13.8L0.8 -10.6H-2z")}},
    [ART_EYE] = {38, STEEL, {
        PAIR(INK_DARK, "M0 -16L4 -10H0z"),
        PAIR(INK_MID, "M5 -12Q17 -9 16.5 2L9 16L10 4z"),
        DISC(INK_LIGHT, 11), DISC(INK_DARK, 8.6), DISC(INK_VOID, 7),
        PAIR(INK_ACCENT, "M0 -5.6A5.6 5.6 0 0 1 0 5.6Q3 0 0 -5.6z"),
        PAIR(INK_DIM_ACCENT, "M13 -2L14.4 2L11.6 8z")}},
    [ART_BOMBER] = {54, STEEL, {
        PAIR(INK_DARK, "M8 -16H13V0H8z"),
        PAIR(INK_MID, "M4 -9L15 -11L24.5 -15V-4L16 5L4 10z"),
        PAIR(INK_DARK, "M5 -5L14 -7L21 -9V-5L14.5 1L5 4z"),
        PAIR(INK_LIGHT, "M12 -4H16.5V7L14.2 11L12 7z"),
        PAIR(INK_LIGHT, "M0 -14L4 -17L6.5 -6V9L2.5 17H0z"),
        PAIR(INK_VOID, "M0 4H4V9L1.6 14H0z"),
        PAIR(INK_ACCENT, "M0 5.4H2.8V8.8L1 12.6H0z"),
        PAIR(INK_ACCENT, "M18 -6L22.8 -9V-4.8L18 0z"), PAIR(INK_DIM_ACCENT, "M0 -10H1.2V0H0z")}},
    [ART_GUNSHIP] = {62, STEEL, {
        PAIR(INK_DARK, "M4 -26H10V-14H4z"), PAIR(INK_DARK, "M18.5 6H22V25H18.5z"),
        PAIR(INK_DARK, "M6 -12H20V4H6z"),
        PAIR(INK_MID, "M15 -16L22 -22L28 -10V3L24 13H16.5L14.5 3z"),
        PAIR(INK_LIGHT, "M18 -11L22 -15L24 -9V2L22 8H18z"),
        PAIR(INK_MID, "M0 -20H8L12 -10V9L7 22L3 28V19H0z"),
        PAIR(INK_LIGHT, "M0 -16H5L8 -8V7L4 14H0z"),
        DISCS(INK_VOID, ONCE, 6, 0, 1), DISCS(INK_ACCENT, ONCE, 4.2, 0, 1),
        PAIR(INK_ACCENT, "M20 -8H22V4H20z"), PAIR(INK_DIM_ACCENT, "M0 -13H3.4V-11H0zM0 -9.6H4.4V-7.6H0z")}},
    [ART_CARRIER] = {78, STEEL, {
        PAIR(INK_DARK, "M5 -36H12V-24H5zM17 -33H24V-22H17z"),
        PAIR(INK_DARK, "M20 -18L35.5 -12V6L20 14z"),
        PAIR(INK_MID, "M0 -30H14L26 -25L28 10L22 35H13V28H0z"),
        PAIR(INK_LIGHT, "M16 -20L22 -18L24 9L20 30H16z"),
        PAIR(INK_VOID, "M0 2H11V28H0z"),
        PAIR(INK_LIGHT, "M0 -26H8L12 -18V-8L8 -3H0z"),
        PAIR(INK_VOID, "M0 -14H8L6 -7H0z"), PAIR(INK_ACCENT, "M0 -12.6H6L5 -8.4H0z"),
        PAIR(INK_DIM_ACCENT, "M0 10L6 6V8.5L0 12.5zM0 17L6 13V15.5L0 19.5zM0 24L6 20V22.5L0 26.5z"),
        PAIR(INK_ACCENT, "M31 -9H33V4H31zM18.5 -12H20.5V20H18.5z")}},
    [ART_MEDIC] = {34, STEEL, {
        PLATE(INK_DARK, 4, "M2 -5L9 -12L12 -9L5 -2z"), DISCS(INK_MID, 4, 4.4, 10, 10),
        DISC(INK_LIGHT, 9.5), DISC(INK_VOID, 7.2),
        PLATE(INK_ACCENT, ONCE, "M-1.8 -5.4H1.8V-1.8H5.4V1.8H1.8V5.4H-1.8V1.8H-5.4V-1.8H-1.8z"),
        DISCS(INK_DIM_ACCENT, 4, 1.6, 10, 10)}},

    [ART_BOSS_COMET] = {104, ICE, {
        PAIR(INK_DARK, "M6 -14L14 -34L24 -47L25 -26L16 -8z"),
        PAIR(INK_DARK, "M14 6L30 16L35 38L18 26z"),
        PAIR(INK_MID, "M12 -10L28 -26L45 -32L39 -14L22 2z"),
        PAIR(INK_LIGHT, "M16 -6L45 -32L39 -14L22 2z"),
        PAIR(INK_MID, "M16 -2L36 -4L49 8L33 12L16 10z"), PAIR(INK_LIGHT, "M18 5L49 8L33 12L16 10z"),
        PAIR(INK_MID, "M0 -49L10 -28L7 -12H0z"),
        PAIR(INK_MID, "M0 -25L15 -18L24 0L18 22L0 49z"),
        PAIR(INK_LIGHT, "M0 -25L15 -18L9 -10L0 -14zM14 4L24 0L18 22L9 14z"),
        PAIR(INK_LIGHT, "M0 19L9 14L7 28L0 49z"),
        PAIR(INK_VOID, "M0 -14L9 -10L14 4L9 14L0 19z"),
        PAIR(INK_DIM_ACCENT, "M0 -11L7 -8L11 4L7 12L0 16z"), PAIR(INK_ACCENT, "M0 -7L6.5 3L0 12z"),
        PAIR(INK_ACCENT, "M0 -42L2.4 -33L0 -28zM19 -26L21.5 -38L22 -27L19 -21zM22 18L28 20L31 31z")}},
    [ART_BOSS_MANTA] = {120, RAY, {
        PAIR(INK_DARK, "M0 -54L2.5 -38L7 -16H0z"), PAIR(INK_MID, "M3 -20L15 -37L15 -12z"),
        PAIR(INK_DARK, "M20 -12L31 -27L31 -12L43 -27L42 -6z"),
        PAIR(INK_MID, "M4 -22Q22 -8 38 -12Q50 -14 57 -26Q58 4 36 15Q24 20 14 28L4 22z"),
        PAIR(INK_LIGHT, "M57 -26Q58 4 36 15Q24 20 14 28L13 21Q24 13 34 9Q52 0 57 -26z"),
        PAIR(INK_DARK, "M15 -8Q30 -2 47 -9Q40 2 29 5L15 13z"),
        PAIR(INK_LIGHT, "M8 22L16 22Q19 35 9 45Q11 33 8 22z"),
        PAIR(INK_LIGHT, "M0 -29Q14 -16 14 6Q14 24 6 31L0 28z"),
        PAIR(INK_MID, "M0 -22L5 -14L0 -10z"),
        DISCS(INK_VOID, ONCE, 9.5, 0, 4), DISCS(INK_DIM_ACCENT, ONCE, 7.5, 0, 4), DISCS(INK_ACCENT, ONCE, 4.6, 0, 4),
        PAIR(INK_ACCENT, "M3 21L9.5 17L7.5 23.5L3.5 25z"),
        PAIR(INK_ACCENT, "M19 -3L22 -2V6L19 7.6zM26 -1.4H29V2.8L26 4zM33 -1.6L41 -4L33 1.4z")}},
    [ART_BOSS_CITADEL] = {112, BRASS, {
        PLATE(INK_DARK, 8, "M-3 -53H3V-36H-3z"),
        DISC(INK_DARK, 41),
        PLATE(INK_MID, 8, "M6 -31L7 -44L17 -48.5L19.5 -47.4L26 -36L17.6 -26z"),
        PLATE(INK_LIGHT, 8, "M7 -44L17 -48.5L19.5 -47.4L26 -36L22 -37L16.8 -41.5L11 -41z"),
        DISCS(INK_LIGHT, 8, 6, 0, -37), DISCS(INK_VOID, 8, 3.8, 0, -37),
        DISC(INK_MID, 29), DISC(INK_VOID, 24),
        PLATE(INK_LIGHT, 8, "M-6.5 -22H6.5L4.6 -14H-4.6z"),
        DISC(INK_DARK, 14), DISC(INK_DIM_ACCENT, 10.5), DISC(INK_ACCENT, 6.5),
        DISCS(INK_ACCENT, 8, 2.4, 0, -37), PLATE(INK_DIM_ACCENT, 16, "M-2.4 -27.4H2.4V-25.8H-2.4z")}},

    [ART_TANK] = {38, GROUND, {
        PAIR(INK_DARK, "M8 -15H14L15 -13V13L14 15H8z"),
        PAIR(INK_MID, "M11 -12H15V-9H11zM11 -5H15V-2H11zM11 2H15V5H11zM11 9H15V12H11z"),
        PAIR(INK_MID, "M0 -13H10V9L7 14H0z"), PAIR(INK_LIGHT, "M0 -8H7V7L5 10H0z"),
        DISC(INK_DARK, 5), PAIR(INK_ACCENT, "M2.5 11.2H6V12.8H2.5zM2 -11.6H8V-10H2z")}},
    [ART_BUNKER] = {42, GROUND, {
        PLATE(INK_DARK, 4, "M8 -16L13 -18L18 -13L16 -8z"),
        PAIR(INK_MID, "M0 -16.5H7L16.5 -7V7L7 16.5H0z"), PAIR(INK_LIGHT, "M0 -12H5L12 -5V5L5 12H0z"),
        DISC(INK_DARK, 8), DISC(INK_DIM_ACCENT, 3), PLATE(INK_ACCENT, 4, "M-3.5 -15H3.5V-13.4H-3.5z")}},
    [ART_DISH] = {34, GROUND, {
        PLATE(INK_DARK, 4, "M4 -8L11 -14L14 -11L8 -4z"), DISC(INK_LIGHT, 12), DISC(INK_MID, 9),
        PLATE(INK_DARK, 3, "M-0.9 0L0 11L0.9 0z"), DISC(INK_VOID, 3.8), DISC(INK_ACCENT, 2.5)}},

    [ART_TURRET] = {32, STEEL, {
        PAIR(INK_DARK, "M0 2H2V11H2.8V14H0z"), PAIR(INK_LIGHT, "M0 -7.5H4L7.5 -3V3L4 7H0z"),
        DISC(INK_VOID, 3.8), DISC(INK_ACCENT, 2.5)}},
    [ART_PILOT] = {16, STEEL, {
        PAIR(INK_MID, "M0 -3H5.5V2H0z"), DISC(INK_LIGHT, 4), PAIR(INK_ACCENT, "M0 0H2.8L1.8 2.6H0z")}},
    [ART_HATCH] = {20, STEEL, {
        DISC(INK_DARK, 7), PAIR(INK_MID, "M0 -5.5A5.5 5.5 0 0 1 0 5.5z"), PAIR(INK_DIM_ACCENT, "M0 -1H3V1H0z")}},
    [ART_GATE] = {30, STEEL, {
        PAIR(INK_MID, "M0 -5H12V5H0z"), PAIR(INK_DIM_ACCENT, "M1.5 3L4 -3H6L3.5 3zM6.5 3L9 -3H11L8.5 3z")}},
    [ART_WING] = {46, STEEL, {
        PLATE(INK_DARK, ONCE, "M6 -16H12V0H6zM-5 -17H0V0H-5z"),
        PLATE(INK_MID, ONCE, "M20 -9L-6 -11L-20 -18L-17 0L0 10L20 13z"),
        PLATE(INK_LIGHT, ONCE, "M-20 -18L-17 0L0 10L20 13V8L1.5 5L-13 -3z"),
        PLATE(INK_DARK, ONCE, "M16 -5L-8 -7L3 1L16 3z"),
        PLATE(INK_ACCENT, ONCE, "M14 -2.6L0 -4L3.6 -1L14 0.4z")}},
    [ART_CORE] = {28, STEEL, {
        PLATE(INK_LIGHT, 4, "M-3.5 -8L0 -12L3.5 -8z"), DISC(INK_MID, 9.5), DISC(INK_VOID, 7.6),
        DISC(INK_DIM_ACCENT, 6.4), PAIR(INK_ACCENT, "M0 -5L4 0L0 5z")}},
    [ART_HALO] = {70, STEEL, {
        PLATE(INK_DIM_ACCENT, 8, "M-9 -30.7A32 32 0 0 1 9 -30.7L8.5 -29A30.2 30.2 0 0 0 -8.5 -29z"),
        PLATE(INK_ACCENT, 8, "M12.6 -30.5L13.4 -28.2L11.2 -27L10.4 -29.4z")}},
    [ART_WRECK] = {38, ASH, {
        PLATE(INK_DARK, ONCE, "M-14 -4L-8 -13L1 -10L10 -14L15 -2L11 4L13 12L1 14L-4 10L-13 11z"),
        PLATE(INK_MID, ONCE, "M-11 -4L-6 -10L-1 -5L-5 2zM3 3L10 5L9 11L1 10z"),
        PLATE(INK_LIGHT, ONCE, "M3 -8L9 -10L11 -3L6 -2zM-10 5L-4 5L-9 9z"),
        PLATE(INK_DIM_ACCENT, ONCE, "M-2 0L1 -3L3 0L0 3z")}},
};
// clang-format on

#define OUTLINE_RGB 0x080a16

typedef enum { PASS_SILHOUETTE, PASS_HULL, PASS_GLOW, PASS_ACCENT } Pass;

static char *plate_path(const Plate *plate) {
    if (plate->path)
        return g_strdup(plate->path);
    const double r = plate->radius;
    return g_strdup_printf("M%g %ga%g %g 0 0 1 %g 0a%g %g 0 0 1 %g 0z", plate->x - r, plate->y, r,
                           r, 2 * r, r, r, -2 * r);
}

// `shade` darkens the side away from the light, which is what makes flat plates read as solid.
static void draw_copy(Drawing *drawing, const Design *design, const Plate *plate, Pass pass,
                      double shade) {
    g_autofree char *path = plate_path(plate);
    const double strength = plate->ink == INK_ACCENT ? 1 : 0.6;
    const unsigned rgb = plate->ink < INK_VOID ? design->palette[plate->ink] : 0x0c0e1c;
    switch (pass) {
    case PASS_SILHOUETTE:
        drawing_stroke(drawing, solid(OUTLINE_RGB), 2.2, "%s", path);
        break;
    case PASS_HULL:
        drawing_stroke(drawing, paint(OUTLINE_RGB, 0.55), 1, "%s", path);
        drawing_fill(drawing, solid(blend(rgb, 0x141830, shade)), "%s", path);
        break;
    case PASS_GLOW:
        drawing_stroke(drawing, paint(0xffffff, 0.25 * strength), 2.2, "%s", path);
        break;
    case PASS_ACCENT:
        drawing_fill(drawing, solid(blend(0, 0xffffff, strength - shade / 3)), "%s", path);
        break;
    }
}

static void draw_plate(Drawing *drawing, const Design *design, const Plate *plate, Pass pass) {
    const double far_side_shade = 0.24;
    const bool is_mirrored = plate->repeats == MIRRORED;
    for (int copy = 0; copy < (is_mirrored ? 2 : plate->repeats); copy++) {
        // The halves overlap a little, so that no seam shows between them.
        if (is_mirrored)
            drawing_add(drawing, "<g transform='scale(%d 1) translate(-0.15 0)'>", copy ? -1 : 1);
        else
            drawing_add(drawing, "<g transform='rotate(%g)'>", 360.0 * copy / plate->repeats);
        draw_copy(drawing, design, plate, pass, is_mirrored && copy == 0 ? far_side_shade : 0);
        drawing_add(drawing, "</g>\n");
    }
}

static void draw_design(Drawing *drawing, const Design *design) {
    for (Pass pass = PASS_SILHOUETTE; pass <= PASS_ACCENT; pass++) {
        const bool is_accent = pass >= PASS_GLOW;
        drawing_add(drawing, "<g transform='translate(%g %g)'>",
                    design->size * (is_accent ? 1.5 : 0.5), design->size / 2.0);
        for (const Plate *plate = design->plates; plate->path || plate->radius > 0; plate++)
            if ((plate->ink >= INK_ACCENT) == is_accent)
                draw_plate(drawing, design, plate, pass);
        drawing_add(drawing, "</g>");
    }
}

bool make_craft(const char *folder, GError **error) {
    for (Art art = 0; art < ART_FIRST_BULLET; art++) {
        g_autoptr(Drawing) drawing = drawing_new(2 * DESIGNS[art].size, DESIGNS[art].size);
        draw_design(drawing, &DESIGNS[art]);
        g_autofree char *file = g_strconcat(ART_NAMES[art], ".svg", NULL);
        if (!drawing_save_svg(drawing, folder, file, error))
            return false;
    }
    return true;
}
