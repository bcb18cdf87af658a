// What the field shows of the rhythm and its rewards: the notes' rings, the overdrive and its
// gauge, pickups and goals. None has a bullet's white core in a dark line.
#pragma once

#include "screens/shmup/field_pen.h"

#define GOLD_RGB 0xffc83d
#define OVERDRIVE_RGB 0xff7a1c
// A note is due when its ring meets the dial, a circle of this radius round the ship.
#define DIAL_RADIUS 22.0f

// In the order of drawing. Behind every craft:
void strike_marks_draw_overdrive(FieldPen *pen, const ShmupView *view);
// Behind the ship:
void strike_marks_draw_goals(FieldPen *pen, const ShmupView *view);
void strike_marks_draw_pickups(FieldPen *pen, const ShmupView *view);
// Behind the bullets, the dial and the rings' bodies:
void strike_marks_draw_dial(FieldPen *pen, const ShmupView *view);
// Before the bullets, a line too thin to hide one:
void strike_marks_draw_next_ring(FieldPen *pen, const ShmupView *view);
