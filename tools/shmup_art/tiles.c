// The tile sheets, laid out as shmup/art.h says. High ground is a stack of terraces whose edges
// cross each tile's sides at fixed places, so any two tiles that share corners join.
#include "base/files.h"
#include "shmup/art.h"
#include "shmup_art/makers.h"
#include "songs/drawing.h"

#include <math.h>

enum {
    TILE = 32,
    COLUMNS = 8,
    TILES = 32,
    CORNERS = 4,
    TERRACES = 4,
    ALL_HIGH = 15,
    FIRST_LOW_VARIANT = 16,
    FIRST_HIGH_VARIANT = 20,
    FIRST_FRAME = 24,
    FIRST_PROP = 28,
    FRAMES = 4,
};

// Draws inside a tile. `variant` picks the arrangement.
typedef void Motif(Drawing *drawing, int variant, unsigned ink);

typedef struct {
    unsigned low, terraces[TERRACES];
    unsigned low_ink, high_ink;
    Motif *low_motif, *high_motif, *prop;
    bool is_angular;
} Land;

// A place well inside the tile.
static double inside(int variant, int property) {
    return 8 + 16 * scatter(variant, property);
}

static void ripples(Drawing *drawing, int variant, unsigned ink) {
    for (int i = 0; i < 1 + variant % 2; i++)
        drawing_stroke(drawing, paint(ink, 0.6), 1.1, "M%g %gq3 2.5 6 0q3 2.5 6 0",
                       inside(variant, i) - 6, inside(variant, 9) / 2 + 12 * i + 2);
}

static void cracks(Drawing *drawing, int variant, unsigned ink) {
    drawing_add(drawing, "<g transform='rotate(%g 16 16)'>", 360 * scatter(variant, 0));
    drawing_stroke(drawing, paint(ink, 0.6), 1, "M4 15l6 %gl5 -4l6 %gl6 -1M15 13l1 -6", 2.0,
                   5 * scatter(variant, 1));
    drawing_add(drawing, "</g>");
}

static void stars(Drawing *drawing, int variant, unsigned ink) {
    for (int i = 0; i < 3; i++)
        drawing_circle(drawing, 2 + 28 * scatter(variant, i), 2 + 28 * scatter(variant, i + 5),
                       0.6 + 0.2 * i, paint(ink, 0.5 + 0.2 * i));
}

static void traces(Drawing *drawing, int variant, unsigned ink) {
    drawing_add(drawing, "<g transform='rotate(%d 16 16)'>", 90 * variant);
    drawing_stroke(drawing, paint(ink, 0.6), 1.2, "M6 7h8l8 8v10M6 13h5l5 5v7");
    drawing_fill(drawing, solid(ink), "M4 5h4v4h-4zM4 11h4v4h-4zM20 24h4v4h-4zM14 24h4v4h-4z");
    drawing_add(drawing, "</g>");
}

static void chips(Drawing *drawing, int variant, unsigned ink) {
    const int half = 5 + variant % 3 * 2;
    for (int pin = -half + 2; pin < half; pin += 3)
        drawing_rect(drawing, 14 - half, 15.5 + pin, 2 * half + 4, 1.2, solid(ink));
    drawing_rect(drawing, 16 - half, 16 - half, 2 * half, 2 * half,
                 solid(blend(ink, 0x04080e, 0.8)));
    drawing_rect(drawing, 18 - half, 18 - half, 2, 2, solid(ink));
}

static void trees(Drawing *drawing, int variant, unsigned ink) {
    for (int i = 0; i < 2 + variant % 3; i++) {
        const double x = inside(variant, i);
        const double y = inside(variant, i + 5);
        drawing_circle(drawing, x + 1.5, y + 2, 5, paint(0, 0.22));
        drawing_circle(drawing, x, y, 5, solid(ink));
        drawing_circle(drawing, x - 1.2, y - 1.2, 3, solid(blend(ink, 0xffffc0, 0.16)));
    }
}

static void rocks(Drawing *drawing, int variant, unsigned ink) {
    for (int i = 0; i < 1 + variant % 2; i++) {
        drawing_add(drawing, "<g transform='translate(%g %g) scale(%g)'>", inside(variant, i),
                    inside(variant, i + 5), 1 - 0.4 * i);
        drawing_fill(drawing, paint(0, 0.25), "M-4 4L5 -3L8 3L3 7z");
        drawing_fill(drawing, solid(blend(ink, 0, 0.25)), "M-6 1L-3 -5L3 -6L6 0L2 5L-3 5z");
        drawing_fill(drawing, solid(ink), "M-6 1L-3 -5L3 -6L2 0z");
        drawing_add(drawing, "</g>");
    }
}

static void roofs(Drawing *drawing, int variant, unsigned ink) {
    static const unsigned SLATES[] = {0x4a8c94, 0xb85458, 0x6a70b0, 0xa85c8c};
    const unsigned slate = SLATES[variant % 4];
    const unsigned lamplight = 0xffc870;
    drawing_add(drawing, "<g transform='rotate(%d 16 16)'>", 90 * (variant % 2));
    drawing_pill(drawing, 16, 16, 32, 28, paint(lamplight, 0.2));
    drawing_rect(drawing, 4, 8, 25, 18, paint(0, 0.3));
    drawing_rect(drawing, 3, 7, 25, 18, solid(blend(slate, 0, 0.35)));
    drawing_fill(drawing, solid(slate), "M3 7h25l-7 9h-11z");
    drawing_fill(drawing, solid(blend(slate, 0, 0.18)), "M3 7l7 9l-7 9zM28 7l-7 9l7 9z");
    drawing_stroke(drawing, solid(blend(slate, 0xffffff, 0.3)), 1, "M10 16h11");
    for (int lamp = 0; lamp < 3; lamp++)
        drawing_circle(drawing, 9 + 6.5 * lamp, 27, 1.1, solid(lamplight));
    drawing_add(drawing, "</g>");
}

static void clouds(Drawing *drawing, int variant, unsigned ink) {
    drawing_pill(drawing, 16, 18, 28, 6, paint(0xffffff, 0.16));
    drawing_pill(drawing, 11 + 10 * scatter(variant, 0), 12, 16, 6, paint(0xffffff, 0.16));
}

static const Land LANDS[SHEET_COUNT] = {
    [SHEET_CANYON] = {0x3a2444,
                      {0x2c1a38, 0x5c3450, 0x8c4c54, 0x74444e},
                      0x5c3c64,
                      0x9c6860,
                      cracks,
                      rocks,
                      roofs},
    [SHEET_CIRCUIT] = {0x10283a,
                       {0x1c5868, 0x0c1c2c, 0x244860, 0x2c5670},
                       0x24647a,
                       0x6c98ac,
                       traces,
                       chips,
                       chips,
                       true},
    [SHEET_OCEAN] = {0x174a80,
                     {0x1e6496, 0x348ea8, 0xb0a478, 0x4c8456},
                     0x4084b4,
                     0x2e6846,
                     ripples,
                     trees,
                     clouds},
    [SHEET_NEBULA] = {0x120f30,
                      {0x1c1642, 0x291c56, 0x392468, 0x4a2c78},
                      0xb0b0e8,
                      0xd0b0e8,
                      stars,
                      stars,
                      rocks},
    [SHEET_GLACIER] = {0x18385c,
                       {0x22507a, 0x3e78a0, 0x6c9cbc, 0x8cb0c8},
                       0x3c6c98,
                       0x5c88ac,
                       ripples,
                       cracks,
                       clouds},
    [SHEET_EMBER] = {0x7c2c1c,
                     {0xa84820, 0x50201e, 0x32202a, 0x3e2c36},
                     0xc86428,
                     0x5c4650,
                     cracks,
                     rocks,
                     rocks},
};

typedef struct {
    double x, y;
    double inward_x, inward_y;
} Crossing;

// The point `along` (0 to 1) the side that leaves `corner` clockwise.
static Crossing on_side(int corner, double along) {
    static const double X[] = {0, 1, 1, 0, 0};
    static const double Y[] = {0, 0, 1, 1, 0};
    const double dx = X[corner + 1] - X[corner];
    const double dy = Y[corner + 1] - Y[corner];
    return (Crossing){TILE * (X[corner] + along * dx), TILE * (Y[corner] + along * dy), -dy, dx};
}

static void append_shore(GString *path, const Land *land, Crossing from, Crossing to) {
    if (land->is_angular) {
        g_string_append_printf(path, "L%g %g", to.x, to.y);
        return;
    }
    const bool is_straight = from.inward_x == -to.inward_x && from.inward_y == -to.inward_y;
    const double reach = 0.39 * hypot(to.x - from.x, to.y - from.y); // a quarter circle's handles
    const double sway = is_straight ? 5 : 0;
    g_string_append_printf(path, "C%g %g %g %g %g %g",
                           from.x + reach * from.inward_x + sway * from.inward_y,
                           from.y + reach * from.inward_y - sway * from.inward_x,
                           to.x + reach * to.inward_x + sway * to.inward_y,
                           to.y + reach * to.inward_y - sway * to.inward_x, to.x, to.y);
}

// Walks round the tile from a high corner, cutting across the low ones. The terrace spreads
// `spread` of a side from each high corner.
static void draw_terrace(Drawing *drawing, const Land *land, int high_corners, double spread,
                         unsigned rgb) {
    const int first = g_bit_nth_lsf((gulong)high_corners, -1);
    g_autoptr(GString) path = g_string_new(NULL);
    Crossing exit = {0};
    for (int i = 0; i < CORNERS; i++) {
        const int corner = (first + i) % CORNERS;
        const bool is_high = high_corners >> corner & 1;
        const bool next_is_high = high_corners >> (corner + 1) % CORNERS & 1;
        if (is_high) {
            const Crossing start = on_side(corner, 0);
            exit = on_side(corner, spread);
            g_string_append_printf(path, "%c%g %gL%g %g", i ? 'L' : 'M', start.x, start.y, exit.x,
                                   exit.y);
        } else if (next_is_high) {
            append_shore(path, land, exit, on_side(corner, 1 - spread));
        }
    }
    drawing_fill(drawing, solid(rgb), "%sz", path->str);
}

static void draw_ground(Drawing *drawing, const Land *land, int high_corners) {
    static const double SPREADS[TERRACES] = {0.8, 0.6, 0.46, 0.32};
    drawing_rect(drawing, 0, 0, TILE, TILE, solid(land->low));
    for (int i = 0; high_corners && i < TERRACES; i++)
        draw_terrace(drawing, land, high_corners, SPREADS[i], land->terraces[i]);
    if (land->is_angular)
        drawing_fill(drawing, paint(land->low_ink, 0.16), "M0 0h32v1h-31v31h-1z");
}

static void draw_tile(Drawing *drawing, const Land *land, int tile) {
    if (tile < FIRST_LOW_VARIANT) {
        draw_ground(drawing, land, tile);
    } else if (tile < FIRST_HIGH_VARIANT) {
        draw_ground(drawing, land, 0);
        land->low_motif(drawing, tile, land->low_ink);
    } else if (tile < FIRST_FRAME) {
        draw_ground(drawing, land, ALL_HIGH);
        land->high_motif(drawing, tile, land->high_ink);
    } else if (tile < FIRST_PROP) {
        const double swell = 0.55 - 0.45 * cos(2 * G_PI * (tile - FIRST_FRAME) / FRAMES);
        draw_ground(drawing, land, 0);
        land->low_motif(drawing, FIRST_FRAME + 1,
                        blend(land->low, blend(land->low_ink, 0xffffff, 0.2), swell));
    } else {
        land->prop(drawing, tile, land->high_ink);
    }
}

// Which corners of a tile of plain ground are high; -1 for any other tile.
static int high_corners_of(int tile) {
    if (tile < FIRST_LOW_VARIANT)
        return tile;
    if (tile > FIRST_FRAME)
        return -1;
    return tile >= FIRST_HIGH_VARIANT && tile < FIRST_FRAME ? ALL_HIGH : 0;
}

// What Tiled's terrain brush paints with. It lists sides and corners clockwise from the top.
static void append_terrain(GString *text, const Land *land) {
    g_string_append_printf(
        text,
        " <wangsets>\n  <wangset name=\"ground\" type=\"corner\" tile=\"-1\">\n"
        "   <wangcolor name=\"low\" color=\"#%06x\" tile=\"0\" probability=\"1\"/>\n"
        "   <wangcolor name=\"high\" color=\"#%06x\" tile=\"%d\" probability=\"1\"/>\n",
        land->low_ink, land->high_ink, ALL_HIGH);
    for (int tile = 0; high_corners_of(tile) >= 0; tile++) {
        const int high = high_corners_of(tile);
        g_string_append_printf(
            text, "   <wangtile tileid=\"%d\" wangid=\"0,%d,0,%d,0,%d,0,%d\"/>\n", tile,
            1 + (high >> 1 & 1), 1 + (high >> 2 & 1), 1 + (high >> 3 & 1), 1 + (high & 1));
    }
    g_string_append(text, "  </wangset>\n </wangsets>\n");
}

static bool save_tileset(BundledSheet sheet, const char *folder, GError **error) {
    const int frame_ms = 200;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_append_printf(
        text,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<tileset version=\"1.8\" name=\"%s\" tilewidth=\"%d\" tileheight=\"%d\" "
        "tilecount=\"%d\" columns=\"%d\">\n <image source=\"%s.png\" width=\"%d\" "
        "height=\"%d\"/>\n",
        SHEET_NAMES[sheet], TILE, TILE, TILES, COLUMNS, SHEET_NAMES[sheet], COLUMNS * TILE,
        TILES / COLUMNS * TILE);
    for (int tile = FIRST_LOW_VARIANT; tile < FIRST_FRAME; tile++)
        g_string_append_printf(text, " <tile id=\"%d\" probability=\"0.08\"/>\n", tile);
    g_string_append_printf(text, " <tile id=\"%d\" probability=\"0.04\">\n  <animation>\n",
                           FIRST_FRAME);
    for (int frame = 0; frame < FRAMES; frame++)
        g_string_append_printf(text, "   <frame tileid=\"%d\" duration=\"%d\"/>\n",
                               FIRST_FRAME + frame, frame_ms);
    g_string_append(text, "  </animation>\n </tile>\n");
    append_terrain(text, &LANDS[sheet]);
    g_string_append(text, "</tileset>\n");
    g_autofree char *file = g_strconcat(SHEET_NAMES[sheet], ".tsx", NULL);
    g_autofree char *path = g_build_filename(folder, file, NULL);
    return file_write(path, text->str, text->len, error);
}

bool make_tiles(const char *folder, GError **error) {
    for (int sheet = 0; sheet < SHEET_COUNT; sheet++) {
        g_autoptr(Drawing) drawing = drawing_new(COLUMNS * TILE, TILES / COLUMNS * TILE);
        for (int tile = 0; tile < TILES; tile++) {
            drawing_add(drawing, "<g transform='translate(%d %d)'>", tile % COLUMNS * TILE,
                        tile / COLUMNS * TILE);
            draw_tile(drawing, &LANDS[sheet], tile);
            drawing_add(drawing, "</g>");
        }
        g_autofree char *file = g_strconcat(SHEET_NAMES[sheet], ".png", NULL);
        if (!drawing_save_png(drawing, folder, file, error) || !save_tileset(sheet, folder, error))
            return false;
    }
    return true;
}
