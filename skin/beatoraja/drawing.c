#include "skin/beatoraja/drawing.h"

#include "base/limits.h"

#include <math.h>

// Every coordinate is kept within this, whatever a script gives.
#define FARTHEST 1e6F

void drawing_begin(Drawing *drawing) {
    const float *whole = properties_offset(drawing->properties, OFFSET_WHOLE_SCREEN); // in percent
    const DrawList *list = drawing->list;
    drawing->scale = (DrawPoint){fmaxf(1 + whole[OFFSET_W] / 100, 0.01F),
                                 fmaxf(1 + whole[OFFSET_H] / 100, 0.01F)};
    drawing->shift = (DrawPoint){list->width * whole[OFFSET_X] / 100,
                                 list->height * (1 - whole[OFFSET_Y] / 100)};
    drawing->blend = DRAW_BLEND_ALPHA;
    drawing->now_ms = (int64_t)(properties_now_us(drawing->properties) / 1000);
}

static float near(float value) {
    return value > FARTHEST ? FARTHEST : value > -FARTHEST ? value : -FARTHEST;
}

static DrawPoint map(const Drawing *drawing, float x, float y) {
    return (DrawPoint){near(drawing->shift.x + x * drawing->scale.x),
                       near(drawing->shift.y - y * drawing->scale.y)};
}

DrawPoint drawing_unmap(const Drawing *drawing, DrawPoint on_canvas) {
    return (DrawPoint){(on_canvas.x - drawing->shift.x) / drawing->scale.x,
                       (drawing->shift.y - on_canvas.y) / drawing->scale.y};
}

DrawRect drawing_rect(const Drawing *drawing, Region region) {
    DrawPoint one = map(drawing, region.x, region.y);
    DrawPoint other = map(drawing, region.x + region.w, region.y + region.h);
    return (DrawRect){MIN(one.x, other.x), MIN(one.y, other.y), fabsf(other.x - one.x),
                      fabsf(other.y - one.y)};
}

bool region_contains(Region region, DrawPoint point) {
    return point.x >= region.x && point.x <= region.x + region.w && point.y >= region.y &&
           point.y <= region.y + region.h;
}

static void open_item(const Drawing *drawing, const Pose *pose) {
    if (drawing->list->count >= LIMIT_SKIN_DRAWN_ITEMS)
        sandbox_stop(drawing->lua, "a frame draws too much (the limit is %d pieces)",
                     LIMIT_SKIN_DRAWN_ITEMS);
    if (pose->has_clip)
        draw_list_narrow_clip(drawing->list, drawing_rect(drawing, pose->clip));
}

static void close_item(const Drawing *drawing, const Pose *pose, DrawItem *item, Region turned) {
    item->blend = drawing->blend;
    if (pose->angle != 0) {
        item->angle = -pose->angle;
        item->pivot =
            map(drawing, turned.x + pose->pivot.x * turned.w, turned.y + pose->pivot.y * turned.h);
    }
    if (pose->has_clip)
        draw_list_restore_clip(drawing->list, (DrawClip){0});
}

// Gives one axis the picture's length at `scale`, about its middle; or crops the picture to it.
static void fit(float *start, float *length, float *from_start, float *from_length, float scale,
                bool crops) {
    float wanted = *from_length * scale;
    if (crops && *length < wanted) {
        float shown = *length / scale;
        *from_start = truncf(*from_start + (*from_length - shown) / 2);
        *from_length = truncf(shown);
    } else {
        *start += (*length - wanted) / 2;
        *length = wanted;
    }
}

static void apply_stretch(Stretch stretch, Region *from, Region *to) {
    float across = to->w / from->w, up = to->h / from->h;
    const struct {
        float scale;
        bool crops;
    } WAYS[STRETCH_COUNT] = {
        [STRETCH_INSIDE] = {MIN(across, up), false},
        [STRETCH_OUTSIDE] = {MAX(across, up), false},
        [STRETCH_OUTSIDE_CROPPED] = {MAX(across, up), true},
        [STRETCH_WIDTH] = {across, false},
        [STRETCH_WIDTH_CROPPED] = {across, true},
        [STRETCH_HEIGHT] = {up, false},
        [STRETCH_HEIGHT_CROPPED] = {up, true},
        [STRETCH_NEVER_LARGER] = {MIN(1, MIN(across, up)), false},
        [STRETCH_NONE] = {1, false},
        [STRETCH_NONE_CROPPED] = {1, true},
    };
    float scale = WAYS[stretch].scale;
    if (scale != across)
        fit(&to->x, &to->w, &from->x, &from->w, scale, WAYS[stretch].crops);
    if (scale != up)
        fit(&to->y, &to->h, &from->y, &from->h, scale, WAYS[stretch].crops);
}

// The two blends that multiply take no notice of opacity.
static DrawColor opacity_for(DrawBlend blend, DrawColor color) {
    if (blend == DRAW_BLEND_MULTIPLY || blend == DRAW_BLEND_NEGATIVE)
        color.a = 255;
    return color;
}

void drawing_picture(Drawing *drawing, const Pose *pose, PicturePart part, Region where) {
    if (!part.picture || pose->color.a == 0)
        return;
    drawing->blend = pose->blend;
    // A part with no size is the one line of pixels that it lies on.
    Region from = {part.from.x, part.from.y, part.from.w != 0 ? part.from.w : 1,
                   part.from.h != 0 ? part.from.h : 1};
    if (pose->stretch != STRETCH_FILL)
        apply_stretch(pose->stretch, &from, &where);
    DrawPicture picture = {
        part.picture,
        {near(MIN(from.x, from.x + from.w)), near(MIN(from.y, from.y + from.h)),
         near(fabsf(from.w)), near(fabsf(from.h))},
        drawing_rect(drawing, where),
        opacity_for(pose->blend, pose->color),
        .flip_x = (where.w < 0) != (from.w < 0),
        .flip_y = (where.h < 0) != (from.h < 0),
        .smooth = pose->smooth,
    };
    if (!(picture.to.w > 0 && picture.to.h > 0 && picture.from.w > 0 && picture.from.h > 0))
        return;
    open_item(drawing, pose);
    close_item(drawing, pose, draw_list_add_picture(drawing->list, picture), where);
}

static uint8_t times(uint8_t one, uint8_t other) {
    return (uint8_t)((one * other + 127) / 255);
}

void drawing_fill(Drawing *drawing, const Pose *pose, Region where, DrawColor color) {
    DrawRect rect = drawing_rect(drawing, where);
    color = (DrawColor){times(color.r, pose->color.r), times(color.g, pose->color.g),
                        times(color.b, pose->color.b), times(color.a, pose->color.a)};
    if (color.a == 0 || !(rect.w > 0 && rect.h > 0))
        return;
    drawing->blend = pose->blend;
    color = opacity_for(pose->blend, color);
    // Not a box, which would grow to whole pixels.
    float right = rect.x + rect.w, bottom = rect.y + rect.h;
    DrawQuad quad = {{{rect.x, rect.y}, {right, rect.y}, {right, bottom}, {rect.x, bottom}},
                     {color, color, color, color}};
    open_item(drawing, pose);
    close_item(drawing, pose, draw_list_add_quad(drawing->list, quad), pose->region);
}

void drawing_text(Drawing *drawing, const Pose *pose, DrawText text, const char *utf8) {
    const float above_capitals = 0.135F; // of the em, in a DrawText's box
    text.at = map(drawing, text.at.x, text.at.y + above_capitals * text.style.size);
    text.style.size = MIN(text.style.size * drawing->scale.y, LARGEST_TEXT);
    text.max_width = near(text.max_width * drawing->scale.x);
    if (drawing->list->texts->len > LIMIT_TEXT_BYTES / 64)
        sandbox_stop(drawing->lua, "a frame draws too much text (the limit is %zu bytes)",
                     LIMIT_TEXT_BYTES / 64);
    open_item(drawing, pose);
    close_item(drawing, pose, draw_list_add_text(drawing->list, text, utf8), pose->region);
}

void drawing_add_target(Drawing *drawing, MouseTarget target) {
    if (drawing->targets->len < LIMIT_SKIN_DRAWN_ITEMS)
        g_array_append_val(drawing->targets, target);
}
