#include "shmup_art/designs.h"
#include "shmup_art/makers.h"
#include "songs/art/drawing.h"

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
