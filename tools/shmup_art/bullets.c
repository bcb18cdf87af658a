// Every bullet is a white core inside a coloured rim inside a dark line, so that it reads on any
// ground. Nothing else in the game has that look.
#include "screens/shmup/sprite_sheets.h"
#include "shmup_art/makers.h"
#include "songs/drawing.h"

#define OUTLINE_RGB 0x05060e

// These face down.
static const char *const OUTLINES[ART_COUNT] = {
    [ART_RICE] = "M0 -8.5C6 -4 6 4 0 8.5C-6 4 -6 -4 0 -8.5z",
    [ART_NEEDLE] = "M0 -12.5L3.4 1L0 12.5L-3.4 1z",
    [ART_ARROW] = "M0 8.5Q6.5 2 7.2 -8L0 -4.6L-7.2 -8Q-6.5 2 0 8.5z",
    [ART_DIAMOND] = "M0 -10.4L6.6 0L0 10.4L-6.6 0z",
    [ART_STAR] =
        "M0 8.8L2.8 3.9L8.4 2.7L4.6 -1.5L5.2 -7.1L0 -4.8L-5.2 -7.1L-4.6 -1.5L-8.4 2.7L-2.8 3.9z",
    [ART_MISSILE] = "M0 12Q4.6 8 4 -3L6.6 -10L2 -8L0 -12L-2 -8L-6.6 -10L-4 -3Q-4.6 8 0 12z",
};

static void draw_shaped(Drawing *drawing, const char *outline, unsigned rgb) {
    drawing_stroke(drawing, paint(OUTLINE_RGB, 0.85), 2.6, "%s", outline);
    drawing_fill(drawing, solid(rgb), "%s", outline);
    drawing_add(drawing, "<g transform='scale(0.7)'>");
    drawing_fill(drawing, solid(blend(rgb, 0xffffff, 0.3)), "%s", outline);
    drawing_add(drawing, "</g><g transform='scale(0.52)'>");
    drawing_fill(drawing, solid(0xffffff), "%s", outline);
    drawing_add(drawing, "</g>");
}

static void draw_round(Drawing *drawing, Art art, unsigned rgb) {
    const double radius = bullet_shape(art).half_width - 2;
    const double hit_radius = art_radius(art);
    drawing_circle(drawing, 0, 0, radius + 1.3, paint(OUTLINE_RGB, 0.85));
    drawing_circle(drawing, 0, 0, radius, solid(rgb));
    if (art == ART_HOOP) {
        drawing_circle(drawing, 0, 0, radius - 2, solid(0xffffff));
        drawing_circle(drawing, 0, 0, radius - 4, solid(rgb));
        drawing_circle(drawing, 0, 0, radius - 5.4, solid(blend(rgb, OUTLINE_RGB, 0.75)));
        return;
    }
    if (art == ART_SUN)
        drawing_circle(drawing, 0, 0, radius - 2, solid(blend(rgb, OUTLINE_RGB, 0.45)));
    drawing_circle(drawing, 0, 0, (radius + 2 * hit_radius) / 3 + 0.4 * (art == ART_SUN),
                   solid(blend(rgb, 0xffffff, 0.28)));
    drawing_circle(drawing, 0, 0, 0.92 * hit_radius, solid(0xffffff));
}

// Pickups are square and have no dark line, which no bullet is or lacks.
static void draw_gem(Drawing *drawing) {
    drawing_fill(drawing, solid(0xe89410), "M-13 -13H13V13H-13z");
    drawing_fill(drawing, solid(0xffe27a), "M-13 -13H13L-13 13z");
    drawing_fill(drawing, solid(0xffc02e), "M-7 -7H7V7H-7z");
}

static void draw_item(Drawing *drawing, unsigned rgb, const char *sign) {
    const char *box = "M-11 -16H11L16 -11V11L11 16H-11L-16 11V-11z";
    drawing_fill(drawing, solid(blend(rgb, OUTLINE_RGB, 0.7)), "%s", box);
    drawing_stroke(drawing, solid(rgb), 3, "%s", box);
    drawing_fill(drawing, solid(blend(rgb, 0xffffff, 0.6)), "%s", sign);
}

// What the two functions above make whiter than the rim.
static void draw_core(Drawing *drawing, Art art) {
    const double radius = bullet_shape(art).half_width - 2;
    if (OUTLINES[art]) {
        drawing_add(drawing, "<g transform='scale(0.7)'>");
        drawing_fill(drawing, paint(0xffffff, 0.3), "%s", OUTLINES[art]);
        drawing_add(drawing, "</g><g transform='scale(0.52)'>");
        drawing_fill(drawing, solid(0xffffff), "%s", OUTLINES[art]);
        drawing_add(drawing, "</g>");
    } else if (art == ART_HOOP) {
        drawing_add(drawing, "<circle r='%g' fill='none' stroke='#fff' stroke-width='2'/>",
                    radius - 3);
    } else {
        drawing_circle(drawing, 0, 0, (radius + 2 * art_radius(art)) / 3, paint(0xffffff, 0.28));
        drawing_circle(drawing, 0, 0, 0.92 * art_radius(art), solid(0xffffff));
    }
}

static void draw_particle(Drawing *drawing, Particle particle) {
    const int r = PARTICLE_RADIUS - 1;
    switch (particle) {
    case PARTICLE_GLOW:
        drawing_add(
            drawing,
            "<defs><radialGradient id='glow' gradientUnits='userSpaceOnUse' cx='0' cy='0' r='%d'>"
            "<stop offset='0' stop-color='#fff'/>"
            "<stop offset='0.3' stop-color='#fff' stop-opacity='0.6'/>"
            "<stop offset='0.65' stop-color='#fff' stop-opacity='0.16'/>"
            "<stop offset='1' stop-color='#fff' stop-opacity='0'/>"
            "</radialGradient></defs><circle r='%d' fill='url(#glow)'/>",
            r, r);
        break;
    case PARTICLE_STREAK:
        drawing_fill(drawing, solid(0xffffff), "M%d 0L8 -3L%d 0L8 3z", -r, r);
        break;
    case PARTICLE_PUFF:
        for (int layer = 0; layer < 8; layer++)
            drawing_circle(drawing, 0, 0, r - 1.3 * layer, paint(0xffffff, 0.1 + 0.06 * layer));
        break;
    case PARTICLE_SHARD:
        drawing_fill(drawing, solid(0xffffff), "M%d 2L-4 -11L%d -3L-8 12z", r, -r);
        break;
    case PARTICLE_GEM:
        draw_gem(drawing);
        break;
    case PARTICLE_POWER:
        draw_item(drawing, 0x4dd8e6,
                  "M0 -11L10 -3V2.5L0 -5L-10 2.5V-3zM0 -2L10 6V11L0 4L-10 11V6z");
        break;
    case PARTICLE_REPAIR:
        draw_item(drawing, 0x5fe08a, "M-3.5 -10H3.5V-3.5H10V3.5H3.5V10H-3.5V3.5H-10V-3.5H-3.5z");
        break;
    default:
        drawing_fill(drawing, solid(0xffffff), "M0 %dQ1 -1 %d 0Q1 1 0 %dQ-1 1 %d 0Q-1 -1 0 %dz", -r,
                     r, r, -r, -r);
        break;
    }
}

bool make_bullets(const char *folder, GError **error) {
    g_autoptr(Drawing) drawing =
        drawing_new(BULLET_KINDS * BULLET_PITCH, (BULLET_CORE_ROW + 2) * BULLET_PITCH);
    for (uint32_t cell = 0; cell < BULLET_CELLS; cell++) {
        const DrawPoint centre = bullet_cell_centre(cell);
        const Art art = (Art)(ART_FIRST_BULLET + cell % BULLET_KINDS);
        const uint32_t row = cell / BULLET_KINDS;
        drawing_add(drawing, "<g transform='translate(%g %g)'>", centre.x, centre.y);
        if (cell >= FIRST_PARTICLE_CELL) {
            draw_particle(drawing, (Particle)(cell - FIRST_PARTICLE_CELL));
        } else if (row == BULLET_CORE_ROW) {
            draw_core(drawing, art);
        } else {
            unsigned rgb = row == BULLET_BODY_ROW ? 0xffffff : stage_color_rgb((StageColor)row);
            if (row == COLOR_WHITE) // a white rim would hide the core
                rgb = 0xa8b2cc;
            if (OUTLINES[art])
                draw_shaped(drawing, OUTLINES[art], rgb);
            else
                draw_round(drawing, art, rgb);
        }
        drawing_add(drawing, "</g>\n");
    }
    return drawing_save_svg(drawing, folder, "bullets.svg", error);
}
