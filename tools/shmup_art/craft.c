// The shapes of the ships, enemies and their parts.
#include "shmup/art.h"
#include "shmup_art/makers.h"
#include "songs/drawing.h"

#include <stddef.h>

enum { DESIGN_MAX_PLATES = 20 };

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
    const unsigned *palette; // for the dark, middle and light inks; NULL if it is made of light
    Plate plates[DESIGN_MAX_PLATES];
} Design;

static const unsigned PLAYER[] = {0x3f5f9a, 0xb4c8ea, 0xffffff};
static const unsigned STEEL[] = {0x39405e, 0x6f7aa2, 0xb6c0de};
static const unsigned GROUND[] = {0x3c3c3a, 0x74705e, 0xb0a98c};
static const unsigned ICE[] = {0x2c4c84, 0x64a0d4, 0xcdeefc};
static const unsigned RAY[] = {0x382a5c, 0x70569c, 0xbca4dc};
static const unsigned BRASS[] = {0x483438, 0x8e6a54, 0xdab88a};
static const unsigned CHITIN[] = {0x23402c, 0x548c48, 0xbce08c};
static const unsigned NAVY[] = {0x30363e, 0x69737f, 0xbcc6d0};
static const unsigned LACQUER[] = {0x541a28, 0xb03840, 0xf4e6d0};
static const unsigned ASH[] = {0x1c1a20, 0x3a3640, 0x5c5660};

#define DISC(ink, radius) \
    { ink, ONCE, NULL, radius, 0, 0 }
#define DISCS(ink, repeats, radius, x, y) \
    { ink, repeats, NULL, radius, x, y }
#define PLATE(ink, repeats, path) \
    { ink, repeats, path, 0, 0, 0 }
#define PAIR(ink, path) PLATE(ink, MIRRORED, path)
#define ONE(ink, path) PLATE(ink, ONCE, path)
// A light in a dark socket.
#define LAMP(radius, x, y)                                                                   \
    DISCS(INK_VOID, ONCE, radius, x, y), DISCS(INK_DIM_ACCENT, ONCE, 0.78 * (radius), x, y), \
        DISCS(INK_ACCENT, ONCE, 0.48 * (radius), x, y)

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
    [ART_SHIP_HEAVY] = {40, PLAYER, {
        PAIR(INK_DARK, "M2 6H7V13.5H2.5z"), PAIR(INK_DARK, "M11.4 -14H13.8V-4H11.4z"),
        PAIR(INK_MID, "M3 -5L11 -2V9L3 11z"),
        PAIR(INK_LIGHT, "M9.5 -6L12.6 -9L16.5 -4V9L14 13H9.5z"),
        PAIR(INK_LIGHT, "M0 -12H3L6.5 -5V7L4 11H0z"),
        PAIR(INK_DARK, "M0 -7H2L3.4 -3V3L0 5z"),
        PAIR(INK_ACCENT, "M0 -5.6H1.3L2.3 -2.6V2L0 3.4z"),
        PAIR(INK_ACCENT, "M12 -3H14V8H12z")}},
    [ART_SHIP_SWIFT] = {40, PLAYER, {
        PAIR(INK_DARK, "M1.5 7H6V13H3z"), PAIR(INK_MID, "M1.5 -10L6 -6.5L2 -5z"),
        PAIR(INK_MID, "M2 3L8 1L11.5 -8L11.5 5L7 15L6 10L2 10z"),
        PAIR(INK_LIGHT, "M8 1L11.5 -8L11.5 5L7 15z"),
        PAIR(INK_LIGHT, "M0 -18L2 -10L3.8 2L2.4 10L0 14z"),
        PAIR(INK_DARK, "M0 -7L2 -1.5V3L0 5.5z"),
        PAIR(INK_ACCENT, "M0 -5.2L1.3 -1.4V2.2L0 3.8z"),
        PAIR(INK_ACCENT, "M9.2 1.4L10.6 -2V4.6L8.6 9z")}},
    // A shot's hull is its white-hot middle, and its accent the flame round that.
    [ART_BOLT] = {32, NULL, {
        PAIR(INK_ACCENT, "M0 -13Q4.6 -8 3 -1L0 14z"), PAIR(INK_LIGHT, "M0 -11Q2 -7 1.2 -3L0 6z")}},
    [ART_LANCE] = {52, NULL, {
        PAIR(INK_ACCENT, "M0 -22L3.6 -13L2 6L0 24z"), PAIR(INK_LIGHT, "M0 -19L1.5 -12L0 14z")}},
    [ART_HEAVY_SHOT] = {76, NULL, {
        PAIR(INK_DIM_ACCENT, "M0 -20L13 -2L15 20L9 6L7 28L4 12L0 35z"),
        PAIR(INK_ACCENT, "M0 -26Q9 -16 12 4L5.5 -3L0 24z"), PAIR(INK_LIGHT, "M0 -22Q5 -15 7 -5L2.6 -8L0 12z")}},
    [ART_WAVE_SHOT] = {44, NULL, {
        PAIR(INK_ACCENT, "M0 -9Q13 -9 19 8Q11 0 0 1z"), PAIR(INK_LIGHT, "M0 -7.6Q10 -7.6 14 0Q8 -4.6 0 -4.4z")}},
    [ART_SEEKER_SHOT] = {28, NULL, {
        PAIR(INK_ACCENT, "M0 -11L5 0L1.8 -1.6L0 12z"), PAIR(INK_LIGHT, "M0 -8L2 -3L0 2z")}},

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
    [ART_BEETLE] = {34, CHITIN, {
        PAIR(INK_DARK, "M6 -6L14 -11L10 -2zM7 0L15 3L7 4z"), PAIR(INK_LIGHT, "M1.5 7L6 6Q8 12 2 15Q4 11 1.5 7z"),
        PAIR(INK_MID, "M0 -13Q10 -11 9.4 -1Q8 8 0 9z"), PAIR(INK_LIGHT, "M1 -13Q10 -11 9.4 -1L1 -6z"), LAMP(4.6, 0, 2)}},
    [ART_KITE] = {34, ICE, {
        PAIR(INK_MID, "M2 -4L15 -10L9 3L2 6z"), PAIR(INK_LIGHT, "M15 -10L9 3L2 6z"), PAIR(INK_LIGHT, "M0 -14L6 -2L0 15z"),
        PAIR(INK_VOID, "M0 -7L3.8 -1.6L0 7z"), PAIR(INK_ACCENT, "M0 -5L2.5 -1.5L0 4.4z")}},
    [ART_JELLY] = {34, RAY, {
        PAIR(INK_MID, "M1 0Q6 -8 2 -15Q2 -8 0 -5zM6 0Q13 -6 11 -14Q9 -7 4 -3z"),
        PAIR(INK_LIGHT, "M0 13Q12 12 13 -3Q9 -6 6 -3Q3 -7 0 -5z"), LAMP(5.4, 0, 3.6)}},
    [ART_MASK] = {34, LACQUER, {
        PAIR(INK_MID, "M4 -6L15 -2L12 6L4 8z"), PAIR(INK_LIGHT, "M0 -7L4 -8L9.5 -15L10.5 -1Q9 7 4 9L1.6 15H0z"),
        PAIR(INK_MID, "M6 -7L8.4 -11L8.8 -5zM0 -6H1.2L0 0z"), PAIR(INK_VOID, "M1.4 4L9 -2Q8.4 5 2 6z"),
        PAIR(INK_ACCENT, "M3 4L8 0Q7.4 4.2 3 5z")}},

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

    [ART_CRYSTAL_HULL] = {104, ICE, {
        PAIR(INK_DARK, "M8 -20L20 -47L28 -22L22 -4z"), PAIR(INK_DARK, "M16 10L34 14L27 42L14 24z"),
        PAIR(INK_MID, "M18 -16L40 -27L38 -4L22 6z"), PAIR(INK_LIGHT, "M20 -4L40 -27L38 -4L22 6z"),
        PAIR(INK_MID, "M0 -42L17 -26L30 2L16 28L0 49z"),
        PAIR(INK_LIGHT, "M0 -42L17 -26L9 -15L0 -22z"), PAIR(INK_DARK, "M17 -26L30 2L16 2L9 -15z"),
        PAIR(INK_LIGHT, "M30 2L16 28L8 17L16 2z"), PAIR(INK_LIGHT, "M0 25L5 21L0 49z"),
        PAIR(INK_VOID, "M0 -22L9 -15L16 2L8 17L0 25z"),
        PAIR(INK_DIM_ACCENT, "M0 -18L7 -12.5L13 2L6 15L0 21z"), PAIR(INK_ACCENT, "M0 -11L7 2L0 14z"),
        PAIR(INK_ACCENT, "M20 -39L23.6 -25L20.6 -27zM25 20L29 18L26 33z")}},
    [ART_RAY_HULL] = {104, RAY, {
        PAIR(INK_DARK, "M3 12Q13 28 4 49Q5 32 0 22zM13 10Q26 24 19 46Q18 28 8 18z"),
        PAIR(INK_MID, "M22 6Q39 16 36 39Q31 22 17 16z"),
        PAIR(INK_DARK, "M6 -36L20 -47L20 -32L36 -36L31 -18z"),
        PAIR(INK_MID, "M0 -41Q34 -39 40 2Q37 13 29 9Q24 20 15 15Q8 25 0 20z"),
        PAIR(INK_LIGHT, "M0 -41Q34 -39 40 2Q28 -28 0 -30z"),
        PAIR(INK_DARK, "M17 -17Q28 -11 30 3L24 5Q23 -6 15 -11z"),
        PAIR(INK_LIGHT, "M0 -21Q13 -17 18 -3Q13 12 0 15z"), LAMP(12, 0, -3),
        PAIR(INK_ACCENT, "M20 -13Q26 -8 27 1L25.4 2Q24 -7 19 -11z"),
        DISCS(INK_ACCENT, MIRRORED, 1.8, 9, -25), DISCS(INK_DIM_ACCENT, MIRRORED, 2, 21, 11)}},
    [ART_FORGE_HULL] = {104, BRASS, {
        PAIR(INK_DARK, "M13 -44H25V-20H13z"), PAIR(INK_LIGHT, "M11 -48H27V-42H11z"),
        PLATE(INK_DARK, 12, "M-6 -30L-4 -40H4L6 -30z"), DISC(INK_MID, 33),
        PAIR(INK_DARK, "M0 20H19L13 42L0 48z"), PAIR(INK_LIGHT, "M2 28H6V44L2 46zM9 28H14L11 41L9 42z"),
        DISC(INK_LIGHT, 27), DISC(INK_VOID, 22), PLATE(INK_MID, 6, "M-3.4 -23H3.4L2.4 -10H-2.4z"),
        DISCS(INK_DARK, 12, 1.4, 0, -30), DISC(INK_LIGHT, 13), LAMP(10, 0, 0),
        PLATE(INK_DIM_ACCENT, 6, "M5 -19.4A20 20 0 0 1 14.3 -14L10.8 -11A15 15 0 0 0 4.2 -14.8z"),
        PAIR(INK_ACCENT, "M15 -46H23V-44H15z")}},
    [ART_HIVE_HULL] = {104, CHITIN, {
        PAIR(INK_DARK, "M16 -14L34 -26L42 -44L39 -22L20 -6zM18 0L38 -3L48 12L36 3L18 8zM14 12L32 19L35 38L28 23L12 19z"),
        PAIR(INK_DARK, "M0 -49Q20 -42 22 -14L0 -8z"),
        PAIR(INK_MID, "M1.5 -40Q14 -47 23 -33Q30 -18 23 -2L1.5 -8z"),
        PAIR(INK_LIGHT, "M6 -36Q14 -41 19 -31Q23 -22 21 -13Q17 -29 6 -36z"),
        PAIR(INK_LIGHT, "M6 26L16 22Q23 38 5 49Q13 37 6 26z"),
        PAIR(INK_MID, "M0 12H16Q15 29 0 34z"),
        PAIR(INK_LIGHT, "M0 -14Q15 -15 24 -3Q20 14 0 18z"), LAMP(10, 0, 1),
        PAIR(INK_VOID, "M3 21L14 16.5Q12 27 4 27z"), PAIR(INK_ACCENT, "M4.6 21.8L12.2 18.6Q10.6 25.4 5.2 25.6z"),
        DISCS(INK_DIM_ACCENT, MIRRORED, 3, 10, -21), DISCS(INK_DIM_ACCENT, MIRRORED, 1.8, 6, -29)}},
    [ART_WAR_HULL] = {104, NAVY, {
        PAIR(INK_DARK, "M3 -48H12V-34H3zM16 -45H25V-30H16z"), PAIR(INK_DARK, "M28 6H32V29H28z"),
        PAIR(INK_MID, "M20 -28L33 -24L38 -14V6L33 13H20z"), PAIR(INK_LIGHT, "M29 -19L34 -13V4L29 8z"),
        PAIR(INK_MID, "M0 -39H20L25 -30V14L16 34L6 49V36H0z"),
        PAIR(INK_DARK, "M0 -34H16L19 -28V12L12 30H0z"), PAIR(INK_LIGHT, "M19 12L25 14L16 34L6 49V36L12 30z"),
        PAIR(INK_LIGHT, "M0 -27H9L14 -18V7L8 17H0z"),
        PAIR(INK_VOID, "M0 -21H7.5L9.5 -15H0z"), LAMP(9, 0, 1),
        PAIR(INK_ACCENT, "M0 -19.6H6.4L7.4 -16.4H0zM21.2 -24H22.8V8H21.2z"),
        PAIR(INK_DIM_ACCENT, "M0 20H8V22H0zM0 25H6V27H0zM5 -47H10V-43H5zM18 -44H23V-41H18z")}},
    [ART_SHRINE_HULL] = {104, LACQUER, {
        PAIR(INK_DARK, "M19 -32H26V30H19z"), PAIR(INK_LIGHT, "M20 28H25L27 42L22.5 39L18 42z"),
        PAIR(INK_DARK, "M0 -23H36V-17H0z"),
        PAIR(INK_MID, "M0 -38Q26 -37 45 -47L40 -32Q20 -27 0 -28z"),
        PAIR(INK_LIGHT, "M0 -41Q26 -40 47 -49L45 -44Q24 -34 0 -36z"),
        PAIR(INK_MID, "M0 -24H16L33 -6L36 12L20 24L0 47z"),
        PAIR(INK_LIGHT, "M0 -13L10 -15L19 -30L21 -3Q21 13 11 22L4 37H0z"),
        PAIR(INK_MID, "M13 -13L17.6 -22L18.4 -9zM10 14L18 9L16.6 13zM0 31H3L0 36z"),
        PAIR(INK_VOID, "M4 8L17 -2Q16 9 5 11z"), PAIR(INK_ACCENT, "M6.4 8L15.4 1Q14 8 6.6 9.4z"),
        LAMP(5.5, 0, -4), PAIR(INK_DIM_ACCENT, "M26 -5L31 1L32 10L26 14z")}},

    [ART_CRYSTAL_BODY] = {68, ICE, {
        PAIR(INK_DARK, "M5 -10L19 -28L18 -4zM10 4L26 12L9 16z"),
        PAIR(INK_MID, "M0 -27L22 -3L0 31z"), PAIR(INK_LIGHT, "M0 -27L22 -3L10 -2L0 -13z"),
        PAIR(INK_LIGHT, "M0 14L4 8L0 31z"), PAIR(INK_VOID, "M0 -13L10 -2L0 14z"),
        PAIR(INK_DIM_ACCENT, "M0 -10L7.6 -2L0 10.4z"), PAIR(INK_ACCENT, "M0 -6L4 -2L0 5z")}},
    [ART_RAY_BODY] = {68, RAY, {
        PAIR(INK_DARK, "M0 -31L4 -14H0zM6 -14Q14 -20 13 -30Q21 -19 14 -8z"),
        PAIR(INK_MID, "M0 -18Q16 -16 27 -9Q24 10 10 18L0 16z"),
        PAIR(INK_LIGHT, "M27 -9Q24 10 10 18L10 13Q20 6 27 -9z"), PAIR(INK_LIGHT, "M5 14H11Q14 24 5 30Q8 22 5 14z"),
        PAIR(INK_LIGHT, "M0 -17Q10 -10 11 1Q10 14 0 19z"), LAMP(7.5, 0, 1),
        PAIR(INK_ACCENT, "M14 -8L20 -6L14 3z")}},
    [ART_FORGE_BODY] = {68, BRASS, {
        PAIR(INK_DARK, "M6 -28H13V-14H6zM19 -10H28V10H19z"), PAIR(INK_LIGHT, "M24 -14H29V14H24z"),
        PAIR(INK_LIGHT, "M0 14H10L0 31z"), PAIR(INK_DARK, "M0 21H6L5 23H0z"),
        PAIR(INK_MID, "M0 -21H12L21 -12V10L12 19H0z"), DISCS(INK_DARK, 4, 1.6, 13, 12),
        DISC(INK_LIGHT, 13.5), PLATE(INK_DARK, 8, "M-1.5 -13.5H1.5V-9H-1.5z"), LAMP(9, 0, 0),
        PAIR(INK_ACCENT, "M25.7 -9H27.3V9H25.7z")}},
    [ART_HIVE_BODY] = {68, CHITIN, {
        PAIR(INK_DARK, "M9 -8L21 -14L25 -27L25 -11L11 -2zM10 2L24 3L29 17L21 7L9 8z"),
        PAIR(INK_MID, "M0 -31Q15 -22 14 -6H0z"), PAIR(INK_DARK, "M0 -22L9.4 -22.4L11.4 -19L0 -17.6z"),
        PAIR(INK_LIGHT, "M3 16L11 13Q16 24 3 31Q8 23 3 16z"), PAIR(INK_MID, "M0 6H12Q11 19 0 22z"),
        PAIR(INK_LIGHT, "M0 -12Q12 -12 17 -2Q13 10 0 12z"), LAMP(7, 0, 0),
        PAIR(INK_ACCENT, "M2.6 15L9.6 11.4Q8 17.6 3 18z")}},
    [ART_WAR_BODY] = {68, NAVY, {
        PAIR(INK_DARK, "M3 -29H11V-18H3zM19 2H22.5V22H19z"), PAIR(INK_MID, "M12 -14L22 -21L26 -12V5L21 9H12z"),
        PAIR(INK_MID, "M0 -23H12L16 -15V10L6 30H0z"), PAIR(INK_LIGHT, "M0 -18H7L11 -11V8L4 23H0z"),
        PAIR(INK_VOID, "M0 10H6L3 18H0z"), LAMP(7, 0, -3),
        PAIR(INK_ACCENT, "M0 11.4H4.2L2.2 16.6H0zM20.4 -12H22.2V3H20.4z")}},
    [ART_SHRINE_BODY] = {68, LACQUER, {
        PAIR(INK_LIGHT, "M0 16H3L5 30L0 27z"), PAIR(INK_DARK, "M0 10H17L12 20H0z"),
        PAIR(INK_LIGHT, "M0 -14H15Q21 0 14 13H0z"), PAIR(INK_MID, "M10 -14H13Q18 0 12 13H9.4Q14.4 0 10 -14z"),
        PAIR(INK_MID, "M0 -30Q8 -17 29 -20Q25 -9 0 -11z"), PAIR(INK_DARK, "M0 -30L4 -24L0 -16z"),
        DISCS(INK_LIGHT, MIRRORED, 3, 25, -8), LAMP(8.5, 0, 1), DISCS(INK_ACCENT, MIRRORED, 1.5, 25, -8)}},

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

    [ART_CRYSTAL_WING] = {72, ICE, {
        ONE(INK_DARK, "M31 -4L6 -16L-2 -33L18 -20zM31 4L8 12L-8 31L18 17z"),
        ONE(INK_MID, "M31 -3L-2 -18L-28 -25L-8 -5z"), ONE(INK_LIGHT, "M31 -3L-28 -25L-8 -5z"),
        ONE(INK_MID, "M31 3L-6 3L-25 19L2 15z"), ONE(INK_LIGHT, "M31 3L-25 19L2 15z"),
        ONE(INK_MID, "M32 0L8 -9L-33 -2L8 8z"), ONE(INK_LIGHT, "M32 0L-33 -2L8 8z"),
        ONE(INK_VOID, "M18 0L6 -5.6L-9 -1L6 5z"), ONE(INK_ACCENT, "M14.4 0L6 -3.8L-5 -1L6 3.2z")}},
    [ART_RAY_WING] = {72, RAY, {
        ONE(INK_DARK, "M24 -10L14 -27L8 -12L-4 -28L-8 -10z"),
        ONE(INK_MID, "M32 -15Q8 -8 -10 -14Q-24 -18 -31 -31Q-35 4 -8 15Q12 22 32 17z"),
        ONE(INK_LIGHT, "M-31 -31Q-35 4 -8 15Q12 22 32 17V11Q10 15 -6 9Q-27 0 -31 -31z"),
        ONE(INK_DARK, "M27 -8Q2 -3 -21 -13Q-14 0 -2 4Q12 8 27 6z"),
        DISCS(INK_ACCENT, ONCE, 3.2, 17, 0), DISCS(INK_ACCENT, ONCE, 2.5, 6, -0.4),
        DISCS(INK_ACCENT, ONCE, 1.9, -3, -2), DISCS(INK_DIM_ACCENT, ONCE, 1.4, -11, -5)}},
    [ART_FORGE_WING] = {72, BRASS, {
        ONE(INK_DARK, "M32 -9H-6V-3H32zM32 3H-6V9H32zM-17 -29H-7V-12H-17z"), ONE(INK_LIGHT, "M12 -12H23V12H12z"),
        ONE(INK_LIGHT, "M-25 8L-30 21L-19 33L-20 21L-14 12zM1 8L6 21L-5 33L-4 21L-10 12z"),
        ONE(INK_MID, "M-20 -19H-4L6 -9V7L-4 16H-20L-30 7V-9z"), DISCS(INK_LIGHT, ONCE, 11.5, -12, -1.5),
        LAMP(7.5, -12, -1.5), ONE(INK_DIM_ACCENT, "M16.4 -8H18.6V8H16.4z")}},
    [ART_HIVE_WING] = {72, CHITIN, {
        ONE(INK_MID, "M31 3Q6 0 -13 12Q-24 24 -12 26Q10 24 31 7z"), ONE(INK_DARK, "M22 7Q4 7 -9 15Q-16 21 -9 22Q6 20 22 7z"),
        ONE(INK_LIGHT, "M32 -3Q12 -25 -22 -28Q-38 -26 -30 -13Q-12 5 32 3z"),
        ONE(INK_DARK, "M22 -5Q8 -18 -8 -21L-3 -12zM-12 -22.4Q-33 -27 -27 -18L-7 -13zM20 -1.6L-3 -9L-5 -4.6Q6 -1 20 -1.6zM-7 -10L-25 -14.6Q-18 -9 -9 -6z"),
        DISCS(INK_MID, ONCE, 6, 27, 1),
        ONE(INK_DIM_ACCENT, "M15 -8Q6 -16 -5 -19L-1.6 -13.4zM14 11Q0 11 -9 19Q2 19 14 11z"),
        ONE(INK_ACCENT, "M-13.4 -21Q-28 -24 -25 -19L-10.4 -15.4z")}},
    [ART_WAR_WING] = {72, NAVY, {
        ONE(INK_DARK, "M10 -26H20V-10H10zM-5 -24H5V-10H-5zM-27 4H-23V29H-27zM-8 6H-4V22H-8zM2 8H6V25H2z"),
        ONE(INK_MID, "M32 -18L-22 -15V5L8 14H32z"), ONE(INK_LIGHT, "M-22 0L9 8H32V14H8L-22 5z"),
        ONE(INK_DARK, "M26 -12L-12 -10V-4L10 2H26z"), ONE(INK_LIGHT, "M-31 -16L-25 -27L-19 -16V10L-22 15H-28L-31 10z"),
        ONE(INK_ACCENT, "M-26 -14H-24V8H-26z"),
        ONE(INK_DIM_ACCENT, "M22 -9H18L14 -1H18zM13 -9H9L5.4 -2H9.4zM4 -8.6H0L-2.4 -4H1.6z")}},
    [ART_SHRINE_WING] = {72, LACQUER, {
        ONE(INK_LIGHT, "M-14 14L-19 21L-15 23L-19 32L-10 22L-14 20L-10 14z"),
        ONE(INK_DARK, "M31 6L-2 -32Q-36 -16 -29 21z"),
        ONE(INK_LIGHT, "M12 -15L-2 -32Q-36 -16 -29 21L4 13Q0 -4 12 -15z"),
        ONE(INK_MID, "M3 -26L-2 -32Q-36 -16 -29 21L-21 19Q-26 -12 3 -26z"),
        ONE(INK_DARK, "M31 6L-14 -25L-14.6 -24.4zM31 6L-25 -11L-25.3 -10.2zM31 6L-29.6 6V6.8z"),
        DISCS(INK_LIGHT, ONCE, 6, 26, 5), LAMP(7, -9, -4), DISCS(INK_ACCENT, ONCE, 2.4, 26, 5)}},

    [ART_CRYSTAL_POD] = {42, ICE, {
        PAIR(INK_DARK, "M4 -4L17 -11L12 6z"), PAIR(INK_MID, "M0 -18L11 -2L0 18z"),
        PAIR(INK_LIGHT, "M0 -18L11 -2L6 -1L0 -9z"), PAIR(INK_VOID, "M0 -9L6 -1L0 9z"), PAIR(INK_ACCENT, "M0 -6.4L4 -1L0 6z")}},
    [ART_RAY_POD] = {42, RAY, {
        PAIR(INK_DARK, "M1 4Q7 11 2 18Q3 11 0 8zM7 3Q15 8 12 17Q11 10 5 7z"),
        PAIR(INK_MID, "M0 -15Q14 -14 15 3Q11 8 7 5Q4 10 0 8z"), PAIR(INK_LIGHT, "M0 -15Q14 -14 15 3Q10 -10 0 -10.6z"),
        LAMP(6, 0, -2)}},
    [ART_FORGE_POD] = {42, BRASS, {
        PLATE(INK_MID, 8, "M-4 -11L-2.6 -17H2.6L4 -11z"), DISC(INK_LIGHT, 13), DISC(INK_DARK, 9.6), LAMP(6.6, 0, 0)}},
    [ART_HIVE_POD] = {42, CHITIN, {
        PAIR(INK_LIGHT, "M0 8H3.4L0 19zM8 -9L17 -14L12 -2z"), PAIR(INK_MID, "M0 -16Q13 -13 13 -1Q11 10 0 13z"),
        PAIR(INK_LIGHT, "M0 -16Q9 -14 11.6 -7Q6 -11 0 -10z"), PAIR(INK_DARK, "M0 8Q6 8 11 4Q8 11 0 13z"), LAMP(6.4, 0, -1)}},
    [ART_WAR_POD] = {42, NAVY, {
        PAIR(INK_DARK, "M0 -17H7V-8H0z"), PAIR(INK_LIGHT, "M1.5 8H5.5V14L3.5 17L1.5 14zM7.5 8H11.5V12L9.5 15L7.5 12z"),
        PAIR(INK_MID, "M0 -13H10L14 -9V10H0z"), PAIR(INK_LIGHT, "M0 -10H8L11 -7V-3H0z"), PAIR(INK_VOID, "M0 -1H11V7H0z"),
        PAIR(INK_ACCENT, "M1 1H4.4V5H1zM6.2 1H9.6V5H6.2z")}},
    [ART_SHRINE_POD] = {42, LACQUER, {
        PAIR(INK_LIGHT, "M0 10H2L3 18H0z"), PAIR(INK_DARK, "M0 -16H7V13H0z"), PAIR(INK_MID, "M0 -12H8Q19 -1 8 10H0z"),
        PAIR(INK_LIGHT, "M0 -12H4Q12 -1 4 10H0z"), LAMP(6, 0, -1)}},

    [ART_CRYSTAL_GUN] = {36, ICE, {
        PAIR(INK_DARK, "M2 -3L11 -10L8 4z"), PAIR(INK_LIGHT, "M0 -10L6.5 -1L0 16z"),
        PAIR(INK_VOID, "M0 -5.6L4 -0.6L0 7z"), PAIR(INK_ACCENT, "M0 -3.8L2.6 -0.6L0 4.4z")}},
    [ART_RAY_GUN] = {36, RAY, {
        PAIR(INK_MID, "M0 -13L4 -6H0z"), PAIR(INK_LIGHT, "M2 3L8 0Q9 10 2.4 15Q4.6 9 2 3z"), DISC(INK_LIGHT, 8), LAMP(5.4, 0, 0)}},
    [ART_FORGE_GUN] = {36, BRASS, {
        PLATE(INK_DARK, 6, "M-2.6 -7L-2 -11H2L2.6 -7z"), PAIR(INK_MID, "M0 3H3.4V11H0z"), PAIR(INK_LIGHT, "M0 10H4L5.6 15H0z"),
        DISC(INK_LIGHT, 8), LAMP(5, 0, 0)}},
    [ART_HIVE_GUN] = {36, CHITIN, {
        PAIR(INK_DARK, "M4 -5L11 -10L8 2z"), PAIR(INK_LIGHT, "M0 4H3.4L0 16z"), PAIR(INK_MID, "M0 -10Q9 -8 8 1Q6 8 0 9z"),
        PAIR(INK_LIGHT, "M0 -10Q7 -8.6 8 -3L0 -6z"), LAMP(4.6, 0, 0.6)}},
    [ART_WAR_GUN] = {36, NAVY, {
        DISC(INK_DARK, 9.5), PAIR(INK_MID, "M1.4 2H4.4V12H5V15H0.8V12H1.4z"), PAIR(INK_LIGHT, "M0 -9H5L8 -5V2L5.6 6H0z"),
        PAIR(INK_VOID, "M0 -3H5V2H0z"), PAIR(INK_ACCENT, "M0 -1.8H3.8V0.8H0z")}},
    [ART_SHRINE_GUN] = {36, LACQUER, {
        PAIR(INK_LIGHT, "M0 4H2.4V11L0 16z"), PAIR(INK_MID, "M4 -5Q12 -4 12 9Q8 3 3 4z"), DISC(INK_LIGHT, 7.6), LAMP(5, 0, 0)}},

    [ART_CRYSTAL_CREST] = {136, ICE, {
        PLATE(INK_DARK, 6, "M0 -65L6 -52L0 -36L-6 -52z"), PLATE(INK_MID, 6, "M0 -65L6 -52L0 -36z"),
        PLATE(INK_DIM_ACCENT, 6, "M28 -48.5L27.4 -41.6L23 -39.8L22.4 -44.6z")}},
    [ART_RAY_CREST] = {136, RAY, {
        PLATE(INK_DARK, 7, "M-6 -34Q-12 -56 14 -63Q-3 -53 4 -34z"), DISCS(INK_DIM_ACCENT, 7, 2.2, 20, -58)}},
    [ART_FORGE_CREST] = {136, BRASS, {
        PLATE(INK_DARK, 6, "M-2 -52H2V-30H-2z"),
        PLATE(INK_DARK, 18, "M-10 -56.1L-5 -56.8L-3.6 -63H3.6L5 -56.8L10 -56.1L8.8 -50.2H-8.8z"),
        DISCS(INK_DIM_ACCENT, 18, 1.2, 0, -56)}},
    [ART_HIVE_CREST] = {136, CHITIN, {
        PLATE(INK_DARK, 6, "M-31 -53.7H31L28.4 -49.2H-28.4z"), PLATE(INK_MID, 6, "M-6 -50L-3.4 -58L0 -65L3.4 -58L6 -50L0 -45z"),
        DISCS(INK_DIM_ACCENT, 6, 2, 0, -52)}},
    [ART_WAR_CREST] = {136, NAVY, {
        PLATE(INK_DARK, 4, "M-30 -52A60 60 0 0 1 30 -52L26 -45A52 52 0 0 0 -26 -45zM-3 -52H3V-30H-3z"),
        PLATE(INK_MID, 4, "M-9 -64H9L6 -50H-6z"), PLATE(INK_DIM_ACCENT, 4, "M-4 -60H4V-57H-4zM40 -45L45 -40L37 -37z")}},
    [ART_SHRINE_CREST] = {136, LACQUER, {
        PLATE(INK_DARK, 8, "M-21.4 -51.7A56 56 0 0 1 21.4 -51.7L20.3 -49A53 53 0 0 0 -20.3 -49z"),
        DISCS(INK_MID, 8, 8, 0, -55), DISCS(INK_VOID, 8, 5, 0, -55), DISCS(INK_DIM_ACCENT, 8, 3.2, 0, -55)}},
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
    if (!design->palette && pass < PASS_GLOW) {
        if (pass == PASS_HULL)
            drawing_fill(drawing, solid(0xffffff), "%s", path);
        return;
    }
    const unsigned rgb =
        plate->ink < INK_VOID && design->palette ? design->palette[plate->ink] : 0x0c0e1c;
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
    const double far_side_shade = design->palette ? 0.24 : 0;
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
