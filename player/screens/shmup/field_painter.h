// Turns a ShmupView into draw items: the field, from the ground up to the hitbox, and the radar.
#pragma once

#include "base/diagnostics.h"
#include "screens/shmup/stage_pictures.h"
#include "shmup/view.h"
#include "video/bga.h"

typedef struct FieldPainter FieldPainter;

// Loads the bundled art. `video` must outlive the painter.
FieldPainter *field_painter_new(Video *video, Diagnostics *diagnostics);
void field_painter_free(FieldPainter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FieldPainter, field_painter_free)

// Loads the pictures of the map that views will show from now on. `map` may be NULL.
void field_painter_set_map(FieldPainter *painter, const TileMap *map, Diagnostics *diagnostics);
// Borrows the stage's own pictures. Without them it draws bundled art in their place.
void field_painter_set_pictures(FieldPainter *painter, const StagePictures *pictures);

typedef struct {
    const ShmupView *view;
    const ViewShip *ghost; // or NULL
    BgaFrame song;         // its pictures, for scenery that asks for them; may be left empty
    double time_s;
    bool allows_flashes; // if not, nothing large changes brightness quickly, and nothing shakes
} FieldFrame;

// Fits the field into `rect`, and draws nothing outside it. The list borrows from the painter
// until its next frame.
void field_painter_draw(FieldPainter *painter, const FieldFrame *frame, DrawList *list,
                        DrawRect rect);

void field_painter_draw_radar(const ViewRadar *radar, DrawList *list, DrawRect rect);
// The boss as it is now, or else its portrait, if it has one, fitted into `rect`.
void field_painter_draw_portrait(const FieldPainter *painter, const ShmupView *view, DrawList *list,
                                 DrawRect rect);
