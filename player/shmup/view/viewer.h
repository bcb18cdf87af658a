// What the parts of a view's update share.
#pragma once

#include "shmup/player/player.h"
#include "shmup/view.h"

typedef enum {
    VIEW_SHOTS,
    VIEW_ENEMIES,
    VIEW_SHIP_SPRITES,
    VIEW_EFFECTS,
    VIEW_WARNINGS,
    VIEW_BEAMS,
    VIEW_BULLETS,
    VIEW_BLIPS,
    VIEW_SOUNDS,
    VIEW_LIST_COUNT,
} ViewList;

typedef struct {
    ShmupView view; // first, so that a ShmupView is also its Viewer
    GArray *lists[VIEW_LIST_COUNT];
    const Shmup *shmup;
    int64_t viewed_step;
    uint64_t sounds_heard;
    // Of the moment being viewed.
    double time_s;
    double ahead; // of the latest step, in steps
    double pace;
    Point camera, ship_place;
} Viewer;

static inline Point viewer_on_screen(const Viewer *viewer, Point place) {
    return point_subtract(place, viewer->camera);
}

// Where an enemy is at the moment being viewed, in world pixels. In sprites.c.
Point viewer_enemy_place(const Viewer *viewer, const Enemy *enemy);
void viewer_add_sprites(Viewer *viewer);
// The picture that stands for a renderable; false if it has none.
bool renderable_art(const NodeDef *node, Art *art);

// Warnings, beams and bullets. In dangers.c.
void viewer_add_dangers(Viewer *viewer);
