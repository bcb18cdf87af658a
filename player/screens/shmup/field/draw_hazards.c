// What hurts, and the warnings that it is coming. A warning is thin, has its hazard's colour, and
// closes in on the hazard's true size just as that turns solid.
#include "screens/shmup/field/field_layers.h"

#define OUTLINE_RGB 0x05060e

static DrawPoint start_of(const ViewWarning *warning) {
    return (DrawPoint){warning->x, warning->y};
}

static DrawPoint end_of(const ViewWarning *warning) {
    return (DrawPoint){warning->x1, warning->y1};
}

// Seen from the first moment, and strongest at the last.
static DrawColor warning_color(const ViewWarning *warning, float strength) {
    return pen_stage_color(warning->color, strength * (0.3f + 0.7f * warning->progress));
}

static void draw_muzzle_warning(FieldPen *pen, const ViewWarning *warning) {
    const float radius = fmaxf(warning->radius, 5);
    pen_ring(pen, warning->x, warning->y, radius + 18 * (1 - warning->progress), 1.2f,
             warning_color(warning, 0.8f));
    pen_particle(pen, PARTICLE_GLOW, start_of(warning), 5 + 8 * warning->progress, 0,
                 warning_color(warning, 0.6f));
}

static void draw_wall_warning(FieldPen *pen, const ViewWarning *warning) {
    pen_line(pen, start_of(warning), end_of(warning), 4 + 22 * (1 - warning->progress),
             warning_color(warning, 0.3f));
    pen_line(pen, start_of(warning), end_of(warning), 1.5f, warning_color(warning, 1));
}

static void draw_beam_warning(FieldPen *pen, const ViewWarning *warning) {
    const float width = 2 * warning->radius;
    pen_line(pen, start_of(warning), end_of(warning), width, warning_color(warning, 0.2f));
    pen_line(pen, start_of(warning), end_of(warning), width * warning->progress * warning->progress,
             warning_color(warning, 0.16f));
    pen_line(pen, start_of(warning), end_of(warning), 1, warning_color(warning, 1));
    pen_particle(pen, PARTICLE_GLOW, start_of(warning), 6 + 14 * warning->progress, 0,
                 warning_color(warning, 1));
}

static void draw_blast_warning(FieldPen *pen, const ViewWarning *warning) {
    pen_disc(pen, warning->x, warning->y, warning->radius, warning_color(warning, 0.14f));
    pen_disc(pen, warning->x, warning->y, warning->radius * warning->progress,
             warning_color(warning, 0.25f));
    pen_ring(pen, warning->x, warning->y, warning->radius, 1.2f, warning_color(warning, 1));
    // The shell is harmless in the air, so it is a light and not a bullet.
    const float height = sinf((float)G_PI * warning->progress);
    pen_particle(pen, PARTICLE_GLOW, end_of(warning), 8 + 8 * height, 0,
                 pen_stage_color(warning->color, 1));
    pen_particle(pen, PARTICLE_GLINT, end_of(warning), 5 + 5 * height, 0,
                 pen_color(0xffffff, 0.8f));
}

void draw_warnings(FieldPen *pen, const ShmupView *view) {
    static void (*const DRAW[])(FieldPen *, const ViewWarning *) = {
        [WARNING_MUZZLE] = draw_muzzle_warning,
        [WARNING_WALL] = draw_wall_warning,
        [WARNING_BEAM] = draw_beam_warning,
        [WARNING_BLAST] = draw_blast_warning,
    };
    for (size_t i = 0; i < view->warning_count; i++)
        DRAW[view->warnings[i].kind](pen, &view->warnings[i]);
    pen_flush(pen, DRAW_BLEND_ADD);
}

static void draw_beam(FieldPen *pen, const ViewBeam *beam) {
    const DrawPoint from = {beam->x, beam->y};
    const DrawPoint to = {beam->x1, beam->y1};
    const float width = 2 * beam->radius * beam->alpha; // a spent beam narrows away
    const float shimmer = 0.06f * (float)sin(30 * pen->time_s);
    const DrawColor color = pen_stage_color(beam->color, beam->alpha);
    const DrawColor core = pen_color(0xffffff, beam->alpha);
    pen_line(pen, from, to, width + 12, pen_stage_color(beam->color, 0.16f * beam->alpha))->blend =
        DRAW_BLEND_ADD;
    pen_line(pen, from, to, width + 4.5f, pen_color(OUTLINE_RGB, 0.6f * beam->alpha));
    pen_line(pen, from, to, width + 2.5f, color);
    pen_disc(pen, from.x, from.y, width / 2 + 3, color);
    pen_line(pen, from, to, width * 0.75f, pen_color(0xffffff, 0.4f * beam->alpha));
    pen_line(pen, from, to, width * (0.42f + shimmer), core);
    pen_disc(pen, from.x, from.y, width / 2, core);
    pen_particle(pen, PARTICLE_GLOW, from, width + 14, 0, color);
}

void draw_beams(FieldPen *pen, const ShmupView *view) {
    for (size_t i = 0; i < view->beam_count; i++)
        draw_beam(pen, &view->beams[i]);
    pen_flush(pen, DRAW_BLEND_ADD);
}

void draw_bullets(FieldPen *pen, const ShmupView *view) {
    // The light goes underneath, where it cannot wash out an outline.
    for (size_t i = 0; i < view->bullet_count; i++) {
        const ViewBullet *bullet = &view->bullets[i];
        if (bullet->glow > 0)
            pen_particle(pen, PARTICLE_GLOW, (DrawPoint){bullet->x, bullet->y},
                         2.4f * bullet->radius + 7, 0,
                         pen_stage_color(bullet->color, 0.6f * bullet->glow * bullet->alpha));
    }
    pen_flush(pen, DRAW_BLEND_ADD);
    pen_bullets(pen, view->bullets, view->bullet_count);
    pen_flush(pen, DRAW_BLEND_ALPHA);
}
