// Draws shapes, craft and sprites into a draw list, in field pixels, from the bundled pictures.
#pragma once

#include "base/diagnostics.h"
#include "screens/shmup/sprite_sheets.h"
#include "screens/shmup/stage_pictures.h"
#include "shmup/view.h"
#include "video/gallery.h"

// The bundled pictures, loaded and cut into cells.
typedef struct {
    SkinPicture craft[ART_FIRST_BULLET];
    SkinPicture bullets;
    DrawCell bullet_cells[BULLET_CELLS];
    float bullet_scales[ART_COUNT]; // times a bullet's hit radius gives its sprite's scale
    bool bullet_turns[ART_COUNT];
    const StagePictures *own; // or NULL
} FieldArt;

// The pictures belong to `gallery`. One that cannot be read is a warning, and draws nothing.
void field_art_load(FieldArt *art, Gallery *gallery, Diagnostics *diagnostics);

typedef struct {
    DrawList *list;
    const FieldArt *art;
    DrawPoint origin; // where the field's top left is on the canvas
    float scale;
    double time_s;
    bool allows_flashes;

    // Room for the frame's sprites, which the list borrows. Any beyond it are left out.
    DrawSprite *sprites;
    size_t sprite_capacity, sprite_count;
    size_t flushed_count;
} FieldPen;

// 0xRRGGBB, with an alpha that is held to 0..1.
DrawColor pen_color(uint32_t rgb, float alpha);
DrawColor pen_stage_color(StageColor color, float alpha);

DrawPoint pen_point(const FieldPen *pen, float x, float y);
DrawRect pen_rect(const FieldPen *pen, float x, float y, float width, float height);

DrawItem *pen_disc(FieldPen *pen, float x, float y, float radius, DrawColor color);
// The line lies inside `radius`.
DrawItem *pen_ring(FieldPen *pen, float x, float y, float radius, float width, DrawColor color);
DrawItem *pen_line(FieldPen *pen, DrawPoint from, DrawPoint to, float width, DrawColor color);
// Clockwise from the top, for `share` of a turn.
void pen_arc(FieldPen *pen, DrawPoint centre, float radius, float width, float share,
             DrawColor color);

typedef enum { CRAFT_HULL, CRAFT_ACCENT } CraftLayer;

// The longer side of the sprite's picture, as it is drawn.
float pen_craft_side(const FieldPen *pen, const ViewSprite *sprite);

// One layer of a craft, squeezed across by `width_factor`. A stage's own picture is all hull.
DrawItem *pen_craft(FieldPen *pen, const ViewSprite *sprite, CraftLayer layer, float width_factor,
                    DrawColor tint);

// These queue sprites, which pen_flush() adds to the list as one item.
void pen_bullets(FieldPen *pen, const ViewBullet *bullets, size_t count);
void pen_particle(FieldPen *pen, Particle particle, DrawPoint at, float radius, float radians,
                  DrawColor tint);
void pen_flush(FieldPen *pen, DrawBlend blend);
