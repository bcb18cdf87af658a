// One frame of a beatoraja skin on its way into the draw list.
// Its coordinates start at the bottom left and run up; only this file knows that ours run down.
#pragma once

#include "skin/beatoraja/properties.h"
#include "skin/beatoraja/sources.h"

// A negative size mirrors.
typedef struct {
    float x, y, w, h;
} Region;

typedef enum {
    STRETCH_FILL,
    STRETCH_INSIDE,
    STRETCH_OUTSIDE,
    STRETCH_OUTSIDE_CROPPED,
    STRETCH_WIDTH,
    STRETCH_WIDTH_CROPPED,
    STRETCH_HEIGHT,
    STRETCH_HEIGHT_CROPPED,
    STRETCH_NEVER_LARGER,
    STRETCH_NONE,
    STRETCH_NONE_CROPPED,
    STRETCH_COUNT,
} Stretch;

// Where and how an object stands in this frame.
typedef struct {
    Region region;
    DrawColor color;
    float angle;     // degrees anticlockwise,
    DrawPoint pivot; // about this share of the size
    DrawBlend blend;
    Stretch stretch;
    bool smooth;
    bool has_clip;
    Region clip;
} Pose;

// Part of a picture, from its top left.
typedef struct {
    DrawPictureId picture;
    Region from;
} PicturePart;

enum { SLIDES_UP, SLIDES_RIGHT, SLIDES_DOWN, SLIDES_LEFT };

// What the mouse can press. Later ones lie on top.
typedef struct {
    Region region;
    enum { TARGET_ACTION, TARGET_SLIDER, TARGET_SCREEN } kind;
    Live live;
    int manner;  // an action's `click`, or a slider's direction
    SkinHit hit; // what the screen is told
} MouseTarget;

typedef struct {
    lua_State *lua;
    Properties *properties;
    Sources *sources;
    const SkinHost *host;
    const SkinState *state;
    DrawList *list;
    GArray *targets;
    DrawRect *note_boxes; // or NULL: gets where each lane's last note is

    DrawPoint scale, shift; // from the skin's coordinates to the canvas
    DrawBlend blend;        // of the picture drawn last, which text takes on
    int64_t now_ms;

    // For skin_inspect(): what the latest object did.
    bool was_posed;
    Pose pose;
} Drawing;

// Sets the fields from `scale` on.
void drawing_begin(Drawing *drawing);

DrawRect drawing_rect(const Drawing *drawing, Region region);
DrawPoint drawing_unmap(const Drawing *drawing, DrawPoint on_canvas);
bool region_contains(Region region, DrawPoint point);

// Draws into `where` with the pose's colour, stretch, angle and blend.
void drawing_picture(Drawing *drawing, const Pose *pose, PicturePart part, Region where);
// A plain rectangle, tinted by the pose and turned with the whole of it.
void drawing_fill(Drawing *drawing, const Pose *pose, Region where, DrawColor color);
// `text.at` is in the skin's coordinates: the top of the capitals.
void drawing_text(Drawing *drawing, const Pose *pose, DrawText text, const char *utf8);

void drawing_add_target(Drawing *drawing, MouseTarget target);
