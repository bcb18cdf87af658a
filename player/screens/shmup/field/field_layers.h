// The layers of the field, which field_painter.c stacks.
#pragma once

#include "screens/shmup/field/field_pen.h"

// The most sprites that one effect, warning, beam or craft queues.
enum { SPRITES_PER_THING = 28 };

// `images` has a picture for each of the map's.
void draw_ground(FieldPen *pen, const ViewLane *lane, const SkinPicture *images);

void draw_shots(FieldPen *pen, const ShmupView *view);
void draw_enemies(FieldPen *pen, const ShmupView *view, bool on_ground);
void draw_ghost(FieldPen *pen, const ViewShip *ghost);
void draw_ship(FieldPen *pen, const ShmupView *view);
void draw_hitbox(FieldPen *pen, const ViewShip *ship);

void draw_effects(FieldPen *pen, const ShmupView *view);

void draw_warnings(FieldPen *pen, const ShmupView *view);
void draw_beams(FieldPen *pen, const ShmupView *view);
void draw_bullets(FieldPen *pen, const ShmupView *view);
