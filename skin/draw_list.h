// One frame as plain data: what to draw, back to front, on black.
//
// Coordinates are the skin's canvas: x to the right, y down. The renderer scales the canvas to the
// window and keeps its proportions. A skin fills the list, and a screen may add items of its own.
// Clearing keeps the memory, so after the first frames a list allocates nothing.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Handles that the renderer gives out (see host.h). Picture 0 is none; font 0 is the default font.
typedef uint32_t DrawPictureId;
typedef uint32_t DrawFontId;

typedef struct {
    float x, y;
} DrawPoint;

// `w` and `h` are never negative.
typedef struct {
    float x, y, w, h;
} DrawRect;

// sRGB, not premultiplied.
typedef struct {
    uint8_t r, g, b, a;
} DrawColor;

#define DRAW_WHITE ((DrawColor){255, 255, 255, 255})

// S is the item's colour, A its alpha and D what is already drawn.
typedef enum {
    DRAW_BLEND_ALPHA,       // S A + D (1 - A)
    DRAW_BLEND_ADD,         // D + S A
    DRAW_BLEND_SUBTRACT,    // D - S A
    DRAW_BLEND_MULTIPLY,    // D S A + D (1 - A)
    DRAW_BLEND_INVERT,      // (1 - S) A + D (1 - A)
    DRAW_BLEND_INVERT_BACK, // S (1 - D) + D (1 - S): white inverts what is under it
    DRAW_BLEND_NEGATIVE,    // S A (1 - D)
} DrawBlend;

typedef enum {
    DRAW_GRADIENT_NONE,
    DRAW_GRADIENT_VERTICAL,   // `color` at the top, `color2` at the bottom
    DRAW_GRADIENT_HORIZONTAL, // `color` at the left
    DRAW_GRADIENT_RADIAL,     // the ellipse that fills the box, `color` at its centre; no border
} DrawGradient;

// Part of a picture, stretched over `to`.
typedef struct {
    DrawPictureId picture;
    DrawRect from; // in the picture's own units, as the host reported its size
    DrawRect to;
    DrawColor tint;
    bool flip_x, flip_y;
    bool smooth; // bilinear, else nearest
    DrawColor tint2;
    DrawGradient gradient; // from `tint` to `tint2`; not radial
} DrawPicture;

// A rectangle, a rounded panel or, with `radius` at half its size, a disc or a ring.
typedef struct {
    DrawRect rect;
    DrawColor color, color2;
    DrawGradient gradient;
    float radius; // at most half the shorter side
    float border; // width, inside the rectangle and over the fill
    DrawColor border_color;
} DrawBox;

typedef struct {
    DrawPoint from, to;
    float width;
    DrawColor color;
} DrawLine;

// A convex shape with a colour at each corner. A triangle repeats its last corner.
typedef struct {
    DrawPoint corners[4];
    DrawColor colors[4];
} DrawQuad;

enum { DRAW_WEIGHT_REGULAR = 400, DRAW_WEIGHT_BOLD = 700 };

typedef struct {
    DrawFontId font;
    float size;    // the em, in canvas units
    int weight;    // as in CSS; 0 is regular
    float spacing; // added between letters
} DrawTextStyle;

// One line of UTF-8 text. Its box runs from `at.y` to `at.y + style.size`, with capitals and digits
// centred in that height.
typedef struct {
    DrawPoint at;
    float align;     // which part of the line is at `at.x`: 0 its left, 0.5 its middle, 1 its right
    float max_width; // a wider line is squeezed to this; 0 for no limit
    DrawTextStyle style;
    DrawColor color;
    float outline; // width, outside the letters
    DrawColor outline_color;
    DrawColor color2;
    DrawGradient gradient; // over the line's box; not radial
    uint32_t offset;       // set by draw_list_add_text(); read the text with draw_list_text()
} DrawText;

// One look that sprites can have.
typedef struct {
    DrawRect from;       // in the picture's own units
    float width, height; // on the canvas, at scale 1
} DrawCell;

typedef struct {
    float x, y; // the centre
    // Where the cell's x axis points, times its scale: (1, 0) is upright at scale 1, and
    // (s cos t, s sin t) is turned clockwise by t at scale s.
    float axis_x, axis_y;
    DrawColor tint;
    uint32_t cell; // index into `cells`
} DrawSprite;

// Many sprites from one picture, such as bullets or tiles. The arrays are borrowed, not copied:
// they must stay as they are until the list has been rendered.
typedef struct {
    DrawPictureId picture;
    const DrawCell *cells;
    uint32_t cell_count;
    const DrawSprite *sprites;
    uint32_t count;
    DrawPoint origin; // a sprite lands at origin + scale * (x, y), and its size is scaled too
    float scale;      // 0 is taken as 1
    bool smooth;
} DrawSprites;

// Replaces the clip rectangle for the items that follow. Nesting is already resolved.
typedef struct {
    bool enabled;
    DrawRect rect;
} DrawClip;

typedef enum {
    DRAW_PICTURE,
    DRAW_BOX,
    DRAW_LINE,
    DRAW_QUAD,
    DRAW_TEXT,
    DRAW_SPRITES,
    DRAW_CLIP,
} DrawKind;

typedef struct {
    DrawKind kind;
    DrawBlend blend;
    float angle; // degrees clockwise about `pivot`; for pictures, boxes and text
    DrawPoint pivot;
    union {
        DrawPicture picture;
        DrawBox box;
        DrawLine line;
        DrawQuad quad;
        DrawText text;
        DrawSprites sprites;
        DrawClip clip;
    };
} DrawItem;

// Read the fields freely; change them through the functions.
typedef struct {
    float width, height; // the canvas
    DrawItem *items;
    size_t count, capacity;
    GString *texts;
    DrawClip clip; // in force at the end of the list
} DrawList;

DrawList *draw_list_new(void);
void draw_list_free(DrawList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DrawList, draw_list_free)

// Starts a frame on a canvas of this size.
void draw_list_clear(DrawList *list, float width, float height);

// Each of these appends an item with alpha blending and no rotation, and returns it for changes.
// The pointer is good until the next item is added.
DrawItem *draw_list_add_picture(DrawList *list, DrawPicture picture);
DrawItem *draw_list_add_box(DrawList *list, DrawBox box);
DrawItem *draw_list_add_line(DrawList *list, DrawLine line);
DrawItem *draw_list_add_quad(DrawList *list, DrawQuad quad);
DrawItem *draw_list_add_sprites(DrawList *list, DrawSprites sprites);
// Copies `utf8`.
DrawItem *draw_list_add_text(DrawList *list, DrawText text, const char *utf8);

const char *draw_list_text(const DrawList *list, const DrawText *text);

// Narrows the clip to `rect`. Returns the clip before it, for draw_list_restore_clip().
DrawClip draw_list_narrow_clip(DrawList *list, DrawRect rect);
void draw_list_restore_clip(DrawList *list, DrawClip clip);

// From 0xRRGGBBAA.
static inline DrawColor draw_color(uint32_t rgba) {
    return (DrawColor){(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8),
                       (uint8_t)rgba};
}

static inline bool draw_rect_contains(DrawRect rect, DrawPoint point) {
    return point.x >= rect.x && point.x < rect.x + rect.w && point.y >= rect.y &&
           point.y < rect.y + rect.h;
}

// Empty (w or h is 0) if they do not meet.
DrawRect draw_rect_intersection(DrawRect a, DrawRect b);
