// What the preview draws over the field: hit circles, and the way that the ship goes.
#pragma once

#include "screens/stage_preview/flight.h"
#include "shmup/view.h"
#include "skin/draw_list.h"

// `field` is the rectangle that the field fills exactly. `view` is of the flight's run.
void field_guides_draw_hitboxes(const Flight *flight, const ShmupView *view, DrawList *list,
                                DrawRect field);
void field_guides_draw_path(const Flight *flight, const ShmupView *view, int64_t time_us,
                            DrawList *list, DrawRect field);
