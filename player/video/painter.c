#include "video/painter.h"
#include "video/sprite_quads.h"

#include <math.h>

// Boxes, lines and quads. Straight upright edges are moved to whole pixels, so they are crisp.
// Every other edge gets a fringe one pixel wide that fades to nothing, so it is smooth.

enum { MAX_ARC_STEPS = 24, MAX_RING_POINTS = 4 * (MAX_ARC_STEPS + 1) };

// Up to these sizes in pixels a box keeps its size wherever it is, as a falling note must.
// A larger one has each edge rounded instead, so that neighbours leave no seam.
enum { STEADY_WIDTH = 3, STEADY_HEIGHT = 48 };

static const SDL_Color CLEAR = {0};

// A rounded rectangle's outline, clockwise from the left end of its top left corner.
typedef struct {
    Box box;
    float radius;
    int count;
    SDL_FPoint normals[MAX_RING_POINTS];
} Outline;

typedef struct {
    SDL_Color from, to;
    DrawGradient gradient;
} Paint;

static Paint flat(SDL_Color color) {
    return (Paint){color, color, DRAW_GRADIENT_NONE};
}

static SDL_Vertex painted(const Painter *painter, SDL_FPoint at, const Paint *paint, Box box) {
    SDL_Color color = paint->from;
    if (paint->gradient == DRAW_GRADIENT_VERTICAL)
        color = color_between(color, paint->to, (at.y - box.top) / (box.bottom - box.top));
    if (paint->gradient == DRAW_GRADIENT_HORIZONTAL)
        color = color_between(color, paint->to, (at.x - box.left) / (box.right - box.left));
    return (SDL_Vertex){at, color, atlas_white(painter->atlas)};
}

// Enough steps for a quarter circle to stray under a tenth of a pixel.
static int arc_steps(float radius) {
    return radius < 0.5f ? 1 : (int)fminf(ceilf(1.8f * sqrtf(radius)), MAX_ARC_STEPS);
}

static void outline_init(Outline *outline, Box box, float radius) {
    int steps = arc_steps(radius);
    outline->box = box;
    outline->radius = radius;
    outline->count = 4 * (steps + 1);
    for (int i = 0; i <= steps; i++) {
        float angle = (float)G_PI_2 * (float)i / (float)steps;
        SDL_FPoint normal = {i == steps ? 0 : -cosf(angle), -sinf(angle)};
        for (int corner = 0; corner < 4; corner++) {
            outline->normals[corner * (steps + 1) + i] = normal;
            normal = (SDL_FPoint){-normal.y, normal.x};
        }
    }
}

// The outline drawn `inset` pixels further in.
static void trace(const Painter *painter, const Outline *outline, float inset, const Paint *paint,
                  SDL_Vertex *ring) {
    Box box = outline->box;
    inset = fminf(inset, fminf(box.right - box.left, box.bottom - box.top) / 2);
    float radius = outline->radius > 0 ? fmaxf(outline->radius - inset, 0) : 0;
    float reach = inset + radius;
    for (int i = 0; i < outline->count; i++) {
        int corner = i / (outline->count / 4);
        float x = corner == 1 || corner == 2 ? box.right - reach : box.left + reach;
        float y = corner >= 2 ? box.bottom - reach : box.top + reach;
        SDL_FPoint at = {x + outline->normals[i].x * radius, y + outline->normals[i].y * radius};
        ring[i] = painted(painter, at, paint, box);
    }
}

// Adds a quad, turned as the item is.
static void painter_add(Painter *painter, Quad quad) {
    for (int i = 0; painter->turned && i < 4; i++) {
        SDL_FPoint *point = &quad.corners[i].position;
        float x = point->x - painter->pivot.x, y = point->y - painter->pivot.y;
        point->x = painter->pivot.x + x * painter->cosine - y * painter->sine;
        point->y = painter->pivot.y + x * painter->sine + y * painter->cosine;
    }
    batch_add(painter->batch, &quad);
}

static void join(Painter *painter, const SDL_Vertex *outer, const SDL_Vertex *inner, int count) {
    for (int i = 0; i < count; i++) {
        int next = (i + 1) % count;
        painter_add(painter, (Quad){{outer[i], outer[next], inner[next], inner[i]}});
    }
}

// In level strips, each between a point on the right and its mirror on the left.
static void fill_ring(Painter *painter, const SDL_Vertex *ring, int count) {
    for (int i = 0; i + 1 < count / 2; i++) {
        int right = count / 4 + i, left = count + count / 4 - 1 - i;
        painter_add(painter, (Quad){{ring[left % count], ring[right], ring[right + 1],
                                     ring[(left - 1) % count]}});
    }
}

static void fill_rounded(Painter *painter, const Outline *outline, const Paint *paint) {
    SDL_Vertex outer[MAX_RING_POINTS], inner[MAX_RING_POINTS];
    trace(painter, outline, -0.5f, &(Paint){0}, outer);
    trace(painter, outline, 0.5f, paint, inner);
    join(painter, outer, inner, outline->count);
    fill_ring(painter, inner, outline->count);
}

static void stroke_rounded(Painter *painter, const Outline *outline, float width, SDL_Color color) {
    const float insets[] = {-0.5f, 0.5f, width - 0.5f, width + 0.5f};
    Box box = outline->box;
    bool has_hole = width * 2 < fminf(box.right - box.left, box.bottom - box.top);
    const SDL_Color colors[] = {CLEAR, color, color, has_hole ? CLEAR : color};
    SDL_Vertex rings[4][MAX_RING_POINTS];
    for (int i = 0; i < 4; i++) {
        Paint paint = flat(colors[i]);
        trace(painter, outline, insets[i], &paint, rings[i]);
        if (i > 0 && insets[i] > insets[i - 1])
            join(painter, rings[i - 1], rings[i], outline->count);
    }
}

static void fill_square(Painter *painter, Box box, const Paint *paint) {
    Quad quad = quad_from_box(box, box, paint->from);
    for (int i = 0; i < 4; i++)
        quad.corners[i] = painted(painter, quad.corners[i].position, paint, box);
    painter_add(painter, quad);
}

static void stroke_square(Painter *painter, Box box, float width, SDL_Color color) {
    Paint paint = flat(color);
    float top = fminf(box.top + width, box.bottom), bottom = fmaxf(box.bottom - width, top);
    float left = fminf(box.left + width, box.right), right = fmaxf(box.right - width, left);
    fill_square(painter, (Box){box.left, box.top, box.right, top}, &paint);
    fill_square(painter, (Box){box.left, bottom, box.right, box.bottom}, &paint);
    fill_square(painter, (Box){box.left, top, left, bottom}, &paint);
    fill_square(painter, (Box){right, top, box.right, bottom}, &paint);
}

static void fill_radial(Painter *painter, Box box, const Paint *paint) {
    SDL_FPoint half = {(box.right - box.left) / 2, (box.bottom - box.top) / 2};
    SDL_Vertex centre = {
        {box.left + half.x, box.top + half.y}, paint->from, atlas_white(painter->atlas)};
    bool fades_out = memcmp(&paint->to, &CLEAR, sizeof CLEAR) == 0;
    int count = 4 * MIN(arc_steps(fmaxf(half.x, half.y)), fades_out ? 8 : MAX_ARC_STEPS);
    SDL_Vertex outer[MAX_RING_POINTS] = {0}, inner[MAX_RING_POINTS] = {0};
    for (int i = 0; i < count; i++) {
        float angle = 2 * (float)G_PI * (float)i / (float)count;
        float x = cosf(angle), y = sinf(angle);
        outer[i] = inner[i] = centre;
        outer[i].position.x += x * (half.x + 0.5f);
        outer[i].position.y += y * (half.y + 0.5f);
        outer[i].color = CLEAR;
        inner[i].position.x += x * (half.x - 0.5f);
        inner[i].position.y += y * (half.y - 0.5f);
        inner[i].color = paint->to;
    }
    if (!fades_out)
        join(painter, outer, inner, count);
    for (int i = 0; i < count; i += 2)
        painter_add(painter, (Quad){{centre, inner[i], inner[i + 1], inner[(i + 2) % count]}});
}

static void snap(float *start, float *end, float steady_size) {
    float size = *end - *start;
    *end = floorf(*end + 0.5f);
    *start = size <= steady_size ? *end - fmaxf(1, roundf(size)) : floorf(*start + 0.5f);
}

static void paint_box(Painter *painter, const DrawBox *item) {
    Box box = painter_box(painter, item->rect);
    if (!(box.right - box.left > 0.01f && box.bottom - box.top > 0.01f))
        return;
    Paint paint = {painter_color(painter, item->color), painter_color(painter, item->color2),
                   item->gradient};
    if (item->gradient == DRAW_GRADIENT_RADIAL) {
        fill_radial(painter, box, &paint);
        return;
    }

    bool is_disc = item->radius * 2 >= fmaxf(item->rect.w, item->rect.h);
    float border = item->border * painter->viewport.scale;
    if (!is_disc && !painter->turned) {
        snap(&box.left, &box.right, STEADY_WIDTH);
        snap(&box.top, &box.bottom, STEADY_HEIGHT);
        border = roundf(border);
    }
    border = fmaxf(border, 1);
    float radius = fminf(fmaxf(item->radius * painter->viewport.scale, 0),
                         fminf(box.right - box.left, box.bottom - box.top) / 2);
    bool filled = item->color.a || (item->gradient != DRAW_GRADIENT_NONE && item->color2.a);
    bool bordered = item->border > 0 && item->border_color.a;

    if (radius == 0 && !painter->turned) {
        if (filled)
            fill_square(painter, box, &paint);
        if (bordered)
            stroke_square(painter, box, border, painter_color(painter, item->border_color));
        return;
    }
    Outline outline;
    outline_init(&outline, box, radius);
    if (filled)
        fill_rounded(painter, &outline, &paint);
    if (bordered)
        stroke_rounded(painter, &outline, border, painter_color(painter, item->border_color));
}

static void paint_line(Painter *painter, const DrawLine *line) {
    SDL_FPoint from = painter_point(painter, line->from), to = painter_point(painter, line->to);
    float width = line->width * painter->viewport.scale;
    float length = hypotf(to.x - from.x, to.y - from.y);
    if (!(width > 0 && length > 0))
        return;
    // A hairline is a pixel wide, and fainter to make up for it.
    SDL_Color color = color_between(CLEAR, painter_color(painter, line->color), width);
    float half = fmaxf(width, 1) / 2;
    if (from.y == to.y)
        from.y = to.y = roundf(from.y - half) + half;
    if (from.x == to.x)
        from.x = to.x = roundf(from.x - half) + half;

    const float offsets[] = {-half - 0.5f, -half + 0.5f, half - 0.5f, half + 0.5f};
    SDL_FPoint normal = {(from.y - to.y) / length, (to.x - from.x) / length};
    SDL_Vertex starts[4], ends[4];
    for (int i = 0; i < 4; i++) {
        SDL_FPoint shift = {normal.x * offsets[i], normal.y * offsets[i]};
        starts[i] = ends[i] = (SDL_Vertex){.color = i == 1 || i == 2 ? color : CLEAR,
                                           .tex_coord = atlas_white(painter->atlas)};
        starts[i].position = (SDL_FPoint){from.x + shift.x, from.y + shift.y};
        ends[i].position = (SDL_FPoint){to.x + shift.x, to.y + shift.y};
        if (i > 0)
            painter_add(painter, (Quad){{starts[i - 1], ends[i - 1], ends[i], starts[i]}});
    }
}

static void paint_quad(Painter *painter, const DrawQuad *item) {
    Quad quad = {0};
    for (int i = 0; i < 4; i++)
        quad.corners[i] =
            (SDL_Vertex){painter_point(painter, item->corners[i]),
                         painter_color(painter, item->colors[i]), atlas_white(painter->atlas)};
    painter_add(painter, quad);
}

// Pictures, one at a time and in bulk.

// The texture coordinates of a cell, drawn in by `inset` texels so as not to read its neighbours.
static Box texels_of(const PictureView *view, DrawRect cell, float inset) {
    float width = (float)view->texture->width, height = (float)view->texture->height;
    float inset_x = fminf(inset, cell.w * view->scale_x / 2);
    float inset_y = fminf(inset, cell.h * view->scale_y / 2);
    return (Box){(view->left + cell.x * view->scale_x + inset_x) / width,
                 (view->top + cell.y * view->scale_y + inset_y) / height,
                 (view->left + (cell.x + cell.w) * view->scale_x - inset_x) / width,
                 (view->top + (cell.y + cell.h) * view->scale_y - inset_y) / height};
}

// Filtering reaches half a texel past a cell, unless texels and pixels are the same size.
static float inset_for(bool smooth, float pixels_per_texel_x, float pixels_per_texel_y) {
    const float against_rounding = 1.0f / 256;
    bool one_to_one =
        fabsf(pixels_per_texel_x - 1) < 0.03f && fabsf(pixels_per_texel_y - 1) < 0.03f;
    return smooth && !one_to_one ? 0.5f : against_rounding;
}

static DrawRect inside_picture(const PictureView *view, DrawRect cell) {
    return draw_rect_intersection(cell, (DrawRect){0, 0, view->width, view->height});
}

static void swap(float *a, float *b) {
    float first = *a;
    *a = *b;
    *b = first;
}

// A gradient that runs over `box`, in pixels.
typedef struct {
    DrawColor from, to;
    DrawGradient gradient;
    Box box;
} Ink;

static Quad inked_quad(const Painter *painter, Box pixels, Box texels, const Ink *ink) {
    SDL_Color from = painter_color(painter, ink->from);
    Quad quad = quad_from_box(pixels, texels, from);
    if (ink->gradient == DRAW_GRADIENT_NONE)
        return quad;
    const Box *box = &ink->box;
    for (size_t i = 0; i < G_N_ELEMENTS(quad.corners); i++) {
        SDL_FPoint at = quad.corners[i].position;
        float share = ink->gradient == DRAW_GRADIENT_HORIZONTAL
                          ? (at.x - box->left) / (box->right - box->left)
                          : (at.y - box->top) / (box->bottom - box->top);
        quad.corners[i].color = color_between(from, painter_color(painter, ink->to), share);
    }
    return quad;
}

static bool is_seen(const Ink *ink) {
    return ink->from.a > 0 || (ink->gradient != DRAW_GRADIENT_NONE && ink->to.a > 0);
}

static void paint_picture(Painter *painter, const DrawPicture *item) {
    Box box = painter_box(painter, item->to);
    float scale_x = (box.right - box.left) / item->from.w;
    float scale_y = (box.bottom - box.top) / item->from.h;
    // A strip stretched far along one side, such as a long note's body, needs no more detail.
    float scale = fminf(fmaxf(scale_x, scale_y), 2 * fminf(scale_x, scale_y));
    Ink ink = {item->tint, item->tint2, item->gradient, box};
    PictureView view;
    if (!is_seen(&ink) || !(scale > 0) || !isfinite(scale) ||
        !picture_store_view(painter->pictures, painter->atlas, item->picture, scale, &view))
        return;
    DrawRect cell = inside_picture(&view, item->from);
    if (!(cell.w > 0 && cell.h > 0))
        return;

    // What a cell has outside its picture is left empty.
    if (item->flip_x) {
        swap(&box.left, &box.right);
        scale_x = -scale_x;
    }
    if (item->flip_y) {
        swap(&box.top, &box.bottom);
        scale_y = -scale_y;
    }
    if (cell.w < item->from.w || cell.h < item->from.h) {
        box.left += (cell.x - item->from.x) * scale_x;
        box.top += (cell.y - item->from.y) * scale_y;
        box.right = box.left + cell.w * scale_x;
        box.bottom = box.top + cell.h * scale_y;
    }

    bool smooth = item->smooth || view.is_vector;
    float inset = inset_for(smooth, fabsf(scale_x) / view.scale_x, fabsf(scale_y) / view.scale_y);
    if (view.is_vector && !painter->turned && inset < 0.5f) { // texel on pixel, for sharpness
        float left = view.scale_x * cell.x, top = view.scale_y * cell.y;
        float right_by = roundf(box.left - left) + left - box.left;
        float down_by = roundf(box.top - top) + top - box.top;
        box = (Box){box.left + right_by, box.top + down_by, box.right + right_by,
                    box.bottom + down_by};
    }
    painter_use(painter, view.texture, smooth);
    painter_add(painter, inked_quad(painter, box, texels_of(&view, cell, inset), &ink));
}

static float sharpest_scale(const DrawSprites *item) {
    float scale = 0;
    for (uint32_t i = 0; i < item->cell_count; i++)
        if (item->cells[i].from.w > 0)
            scale = fmaxf(scale, item->cells[i].width / item->cells[i].from.w);
    return scale;
}

static void paint_sprites(Painter *painter, const DrawSprites *item) {
    float scale = painter->viewport.scale * (item->scale != 0 ? item->scale : 1);
    PictureView view;
    if (item->count == 0 || item->cell_count == 0 || SDL_RectEmpty(&painter->batch->pen.scissor) ||
        !picture_store_view(painter->pictures, painter->atlas, item->picture,
                            scale * sharpest_scale(item), &view))
        return;

    bool smooth = item->smooth || view.is_vector;
    g_array_set_size(painter->sprite_looks, item->cell_count);
    for (uint32_t i = 0; i < item->cell_count; i++) {
        const DrawCell *cell = &item->cells[i];
        SDL_FPoint size = {cell->width * scale, cell->height * scale};
        float inset = inset_for(smooth, size.x / (cell->from.w * view.scale_x),
                                size.y / (cell->from.h * view.scale_y));
        g_array_index(painter->sprite_looks, SpriteLook, i) = (SpriteLook){
            .half_size = {size.x / 2, size.y / 2},
            .texels = texels_of(&view, inside_picture(&view, cell->from), inset),
        };
    }
    SpriteStyle style = {
        .looks = &g_array_index(painter->sprite_looks, SpriteLook, 0),
        .look_count = item->cell_count,
        .origin = painter_point(painter, item->origin),
        .scale = scale,
        .additive = painter->additive,
    };
    painter_use(painter, view.texture, smooth);
    for (size_t done = 0; done < item->count;) {
        size_t count = item->count - done;
        Quad *quads = batch_reserve(painter->batch, &count);
        sprite_quads_build(quads, item->sprites + done, count, &style);
        done += count;
    }
}

// Capitals are close to this share of the em in the fonts in use, so one baseline serves them all.
#define CAPITAL_HEIGHT 0.73f

enum { MAX_SHIFTED_PX = 32 }; // above this, a whole pixel is fine enough for a letter's place

// One line, in pixels.
typedef struct {
    TextCursor start;
    SDL_FPoint pen; // at the start of the baseline
    float size;
    float squeeze; // of its width; 1 when it fits
} Line;

static void paint_glyphs(Painter *painter, const Line *line, float outline_px, const Ink *ink) {
    GlyphSize size = glyph_cache_size(painter->glyphs, line->size, outline_px);
    float zoom = line->size > size.size_px * 1.02f ? line->size / size.size_px : 1;
    bool on_pixels = !painter->turned && zoom == 1 && line->squeeze == 1;
    float places = size.size_px <= MAX_SHIFTED_PX ? GLYPH_SHIFTS : 1;

    for (TextCursor cursor = line->start; text_cursor_next(&cursor);) {
        float x = line->pen.x + (cursor.x + cursor.letter->inset) * line->size * line->squeeze;
        bool out_of_sight = !(x > -2 * line->size && x < (float)painter->frame_size.x + line->size);
        if (out_of_sight && !painter->turned)
            continue;
        int shift = 0;
        if (on_pixels) {
            float nearest = roundf(x * places) / places;
            x = floorf(nearest);
            shift = (int)((nearest - x) * GLYPH_SHIFTS);
        }
        CachedGlyph glyph = glyph_cache_get(painter->glyphs, cursor.letter, size, shift);
        float across = zoom * line->squeeze;
        Box box = {x + (float)glyph.box.x * across, line->pen.y + (float)glyph.box.y * zoom,
                   x + (float)(glyph.box.x + glyph.box.w) * across,
                   line->pen.y + (float)(glyph.box.y + glyph.box.h) * zoom};
        painter_add(painter, inked_quad(painter, box, glyph.texels, ink));
    }
}

static void paint_text(Painter *painter, const DrawText *text, const char *utf8) {
    const DrawTextStyle *style = &text->style;
    float scale = painter->viewport.scale;
    Line line = {
        .start = {.font = painter_font(painter, style), .text = utf8, .end = utf8 + strlen(utf8)},
        .pen = painter_point(painter, text->at),
        .size = style->size * scale,
        .squeeze = 1,
    };
    if (!(line.size >= 1) || !isfinite(line.size))
        return;
    line.start.spacing = style->spacing / style->size;
    line.pen.y += line.size * (1 + CAPITAL_HEIGHT) / 2;
    if (!painter->turned)
        line.pen.y = roundf(line.pen.y);
    float width = 0;
    if (text->align != 0 || text->max_width > 0 || text->gradient == DRAW_GRADIENT_HORIZONTAL) {
        width = text_cursor_width(line.start) * style->size;
        if (text->max_width > 0 && width > text->max_width)
            line.squeeze = text->max_width / width;
        line.pen.x -= text->align * width * line.squeeze * scale;
    }

    if (text->outline > 0 && text->outline_color.a)
        paint_glyphs(painter, &line, text->outline * scale, &(Ink){.from = text->outline_color});
    float top = painter_point(painter, text->at).y;
    Ink ink = {text->color,
               text->color2,
               text->gradient,
               {line.pen.x, top, line.pen.x + width * line.squeeze * scale, top + line.size}};
    if (is_seen(&ink))
        paint_glyphs(painter, &line, 0, &ink);
}

#define DEFAULT_FAMILY "Inter"

enum { ATLAS_SIDE = 2048, LARGE_ATLAS_SIDE = 4096, LARGE_FRAME_HEIGHT = 1200 };

Viewport viewport_fit(SDL_Point frame_size, float canvas_width, float canvas_height) {
    if (!(canvas_width >= 1 && canvas_height >= 1))
        return (Viewport){0};
    float scale = fminf((float)frame_size.x / canvas_width, (float)frame_size.y / canvas_height);
    int width = (int)lroundf(canvas_width * scale), height = (int)lroundf(canvas_height * scale);
    return (Viewport){scale,
                      {(frame_size.x - width) / 2, (frame_size.y - height) / 2, width, height}};
}

Painter *painter_new(Renderer *renderer) {
    Painter *painter = g_new0(Painter, 1);
    painter->renderer = renderer;
    painter->batch = g_new0(Batch, 1);
    painter->fonts = font_book_new();
    painter->pictures = picture_store_new(renderer);
    painter->sprite_looks = g_array_new(false, false, sizeof(SpriteLook));
    font_book_add(painter->fonts, DEFAULT_FAMILY, NULL);
    return painter;
}

void painter_free(Painter *painter) {
    if (!painter)
        return;
    g_array_unref(painter->sprite_looks);
    picture_store_free(painter->pictures);
    glyph_cache_free(painter->glyphs);
    font_book_free(painter->fonts);
    atlas_free(painter->atlas);
    g_free(painter->batch);
    g_free(painter);
}

void painter_begin(Painter *painter, SDL_Point frame_size) {
    batch_begin(painter->batch, painter->renderer);
    if (frame_size.x == painter->frame_size.x && frame_size.y == painter->frame_size.y)
        return;
    picture_store_forget_sizes(painter->pictures);
    painter->frame_size = frame_size;

    int side = frame_size.y > LARGE_FRAME_HEIGHT ? LARGE_ATLAS_SIDE : ATLAS_SIDE;
    side = MIN(side, painter->renderer->max_texture_side);
    if (painter->atlas && atlas_texture(painter->atlas)->width >= side)
        return;
    glyph_cache_free(painter->glyphs);
    atlas_free(painter->atlas);
    painter->atlas = atlas_new(painter->renderer, painter->batch, side);
    painter->glyphs = glyph_cache_new(painter->atlas);
}

Font *painter_font(const Painter *painter, const DrawTextStyle *style) {
    return font_book_get(painter->fonts, style->font, style->weight);
}

static int clamped_pixel(float edge, int low, int length) {
    return (int)lroundf(fminf(fmaxf(edge, (float)low), (float)(low + length)));
}

static void set_clip(Painter *painter, const DrawClip *clip) {
    SDL_Rect all = painter->viewport.pixels;
    Box box = painter_box(painter, clip->rect);
    int left = clamped_pixel(box.left, all.x, all.w), top = clamped_pixel(box.top, all.y, all.h);
    SDL_Rect part = {left, top, clamped_pixel(box.right, all.x, all.w) - left,
                     clamped_pixel(box.bottom, all.y, all.h) - top};
    painter->batch->pen.scissor = clip->enabled ? part : all;
}

static void invert_all(Painter *painter) {
    SDL_FPoint white = atlas_white(painter->atlas);
    Box frame = {0, 0, (float)painter->frame_size.x, (float)painter->frame_size.y};
    Quad quad = quad_from_box(frame, (Box){white.x, white.y, white.x, white.y},
                              (SDL_Color){255, 255, 255, 255});
    painter_use(painter, atlas_texture(painter->atlas), true);
    painter->batch->pen.mix = MIX_EXCLUSION;
    batch_add(painter->batch, &quad);
}

static void paint_item(Painter *painter, const DrawList *list, const DrawItem *item) {
    static const Mix MIXES[] = {
        [DRAW_BLEND_ALPHA] = MIX_OVER,        [DRAW_BLEND_ADD] = MIX_OVER,
        [DRAW_BLEND_SUBTRACT] = MIX_SUBTRACT, [DRAW_BLEND_MULTIPLY] = MIX_MULTIPLY,
        [DRAW_BLEND_INVERT] = MIX_OVER,       [DRAW_BLEND_INVERT_BACK] = MIX_EXCLUSION,
        [DRAW_BLEND_NEGATIVE] = MIX_NEGATIVE,
    };
    painter->batch->pen.mix = MIXES[item->blend];
    painter->additive = item->blend == DRAW_BLEND_ADD;
    painter->turned = item->angle != 0;
    if (painter->turned) {
        float radians = item->angle * (float)(G_PI / 180);
        painter->cosine = cosf(radians);
        painter->sine = sinf(radians);
        painter->pivot = painter_point(painter, item->pivot);
    }
    painter_use(painter, atlas_texture(painter->atlas), true);

    switch (item->kind) {
    case DRAW_PICTURE:
        paint_picture(painter, &item->picture);
        break;
    case DRAW_BOX:
        paint_box(painter, &item->box);
        break;
    case DRAW_LINE:
        paint_line(painter, &item->line);
        break;
    case DRAW_QUAD:
        paint_quad(painter, &item->quad);
        break;
    case DRAW_TEXT:
        paint_text(painter, &item->text, draw_list_text(list, &item->text));
        break;
    case DRAW_SPRITES:
        paint_sprites(painter, &item->sprites);
        break;
    case DRAW_CLIP:
        set_clip(painter, &item->clip);
        break;
    }
}

void painter_paint(Painter *painter, const DrawList *list) {
    painter->viewport = viewport_fit(painter->frame_size, list->width, list->height);
    if (!painter->atlas || SDL_RectEmpty(&painter->viewport.pixels))
        return;
    painter->batch->viewport = painter->batch->pen.scissor = painter->viewport.pixels;

    // No blend inverts its source. Drawing it as it is on an inverted frame, and inverting the
    // frame back, comes to the same.
    bool inverted = false;
    for (size_t i = 0; i < list->count; i++) {
        const DrawItem *item = &list->items[i];
        if (inverted != (item->blend == DRAW_BLEND_INVERT && item->kind != DRAW_CLIP)) {
            invert_all(painter);
            inverted = !inverted;
        }
        paint_item(painter, list, item);
    }
    if (inverted)
        invert_all(painter);
    batch_flush(painter->batch);
}
