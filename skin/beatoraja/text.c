#include "skin/beatoraja/text.h"

#include "base/text.h"
#include "skin/names.h"

#include <math.h>
#include <string.h>

enum { OVERFLOW_RUNS_ON, OVERFLOW_SQUEEZES, OVERFLOW_CUTS };
enum { SEARCH_STRING = 30, MOST_LAYERS = 3, MOST_LINES = 100 };

// The text is drawn once for each: a shadow, an outline and the letters themselves.
typedef struct {
    enum { INK_OWN, INK_HALF_BRIGHT, INK_FIXED } ink;
    DrawColor color;
    DrawPoint shift;
    float edge, softness;  // in a distance field
    PictureSource **pages; // of a bitmap font; each is loaded when a letter first needs it
} TextLayer;

struct TextObject {
    const FontSource *font;
    float size;
    bool has_own_size; // rather than its destination's height
    float align;       // which part of a line is at x
    int overflow;
    bool wraps;
    TextLayer layers[MOST_LAYERS];
    int layer_count;
    Live value;
    const char *constant;
    int button; // that a click on it presses, or NO_SLOT
    const SkinValue *is_typing;
};

// ---- Reading ----

static PictureSource *page_of(lua_State *lua, Sources *sources, const TextObject *text,
                              const TextLayer *layer, int page) {
    if (!layer->pages[page]) {
        const char *path =
            lua_pushfstring(lua, "%s%s", text->font->folder, text->font->bitmap->pages[page]);
        layer->pages[page] = sources_picture(
            lua, sources,
            (SkinPictureRequest){path, .edge = layer->edge, .softness = layer->softness},
            (Place){0});
        lua_pop(lua, 1);
    }
    return layer->pages[page];
}

static void add_layer(const SkinReader *reader, TextObject *text, TextLayer layer) {
    const BmFont *bitmap = text->font->bitmap;
    if (layer.ink == INK_FIXED && layer.color.a == 0)
        return;
    if (bitmap) {
        layer.pages = READER_NEW(reader, PictureSource *, bitmap->page_count);
        const BmGlyph *common = bmfont_glyph(bitmap, 'A');
        page_of(reader->lua, reader->sources, text, &layer, common ? common->page : 0);
    }
    text->layers[text->layer_count++] = layer;
}

static void read_layers(const SkinReader *reader, int definition, TextObject *text, bool is_field) {
    const float middle = 0.5F, softness = 1.0F / 16, widest_outline = 0.1F;
    lua_State *lua = reader->lua;
    DrawPoint shadow = {field_float(lua, definition, "shadowOffsetX", 0),
                        -field_float(lua, definition, "shadowOffsetY", 0)};
    if (!is_field) {
        if (shadow.x != 0 || shadow.y != 0)
            add_layer(reader, text, (TextLayer){INK_HALF_BRIGHT, .shift = shadow});
        add_layer(reader, text, (TextLayer){.ink = INK_OWN});
        return;
    }
    float scale = text->size / (float)text->font->bitmap->size;
    float outline = field_float(lua, definition, "outlineWidth", 0);
    add_layer(reader, text,
              (TextLayer){INK_FIXED, reader_color(reader, definition, "shadowColor", 0),
                          .shift = {shadow.x * scale, shadow.y * scale}, .edge = middle,
                          .softness = field_float(lua, definition, "shadowSmoothness", 0) / 2});
    if (outline > 0)
        add_layer(reader, text,
                  (TextLayer){INK_FIXED, reader_color(reader, definition, "outlineColor", 0),
                              .edge = fmaxf(widest_outline, middle - outline / 2),
                              .softness = softness});
    add_layer(reader, text, (TextLayer){INK_OWN, .edge = middle, .softness = softness});
}

TextObject *text_object_read(const SkinReader *reader, int definition) {
    lua_State *lua = reader->lua;
    int font = reader_find_by(reader, "font", definition, "font");
    const char *path = font ? field_text(lua, font, "path") : NULL;
    if (!path)
        return NULL;
    TextObject *text = READER_NEW(reader, TextObject, 1);
    int align = field_int(lua, definition, "align", 0);
    text->font = sources_font(lua, reader->sources, skin_pack_expand(reader->pack, path),
                              reader_place(reader, font));
    text->has_own_size =
        strlen(path) > 4 && g_ascii_strcasecmp(path + strlen(path) - 4, ".fnt") == 0;
    text->size = (float)field_int(lua, definition, "size", 0);
    text->align = (float)CLAMP(align, 0, 2) / 2;
    text->overflow = field_int(lua, definition, "overflow", OVERFLOW_RUNS_ON);
    text->wraps = field_bool(lua, definition, "wrapping", false);
    read_layers(reader, definition, text,
                text->font->bitmap && field_int(lua, font, "type", 0) > 0);
    lua_settop(lua, font - 1);
    return text;
}

static void *read_text(SkinReader *reader, int definition) {
    TextObject *text = text_object_read(reader, definition);
    if (!text)
        return NULL;
    text->value = reader_value(reader, definition, IDS_TEXT, "ref", IDS_TEXT);
    char *constant = (char *)field_text(reader->lua, definition, "constantText");
    const char *end = NULL;
    if (constant) {
        g_utf8_validate_len(constant, text_length_within(constant, TEXT_BUFFER_SIZE - 1), &end);
        constant[end - constant] = '\0';
    }
    text->constant = constant ? constant : "";
    bool is_search = field_int(reader->lua, definition, "ref", 0) == SEARCH_STRING;
    text->button = is_search
                       ? names_find(scene_names(reader->scene), SKIN_BUTTON, "search", NO_INDEX)
                       : NO_SLOT;
    text->is_typing = properties_value(reader->properties, SKIN_FLAG, "typing", NO_INDEX);
    return text;
}

// ---- One line ----

typedef struct {
    Drawing *drawing;
    const TextObject *text;
    Pose pose;
    float size;
} Typesetter;

static float bitmap_scale(const Typesetter *setter) {
    return setter->size / (float)setter->text->font->bitmap->size;
}

// Steps through the letters that a bitmap font has. `x` is the left edge of `glyph`, in the font's
// pixels: the first letter's ink starts at 0, whatever its offset.
typedef struct {
    const BmFont *font;
    const char *at;
    const BmGlyph *glyph;
    int64_t pen, x;
} GlyphWalk;

static bool next_glyph(GlyphWalk *walk) {
    const BmGlyph *next = NULL, *before = walk->glyph;
    for (; !next && *walk->at; walk->at = g_utf8_next_char(walk->at)) {
        gunichar code = g_utf8_get_char(walk->at);
        next = bmfont_glyph(walk->font, code);
        if (!next && code == ' ' && before && bmfont_glyph(walk->font, 'l'))
            walk->pen += bmfont_glyph(walk->font, 'l')->advance;
    }
    if (!next)
        return false;
    walk->pen += before ? before->advance + bmfont_kerning(walk->font, before->code, next->code)
                        : -next->x_offset - walk->font->padding_left;
    walk->glyph = next;
    walk->x = walk->pen + next->x_offset;
    return true;
}

static float measure(const Typesetter *setter, const char *line) {
    const FontSource *font = setter->text->font;
    if (!font->bitmap)
        return host_text_width(setter->drawing->host,
                               &(DrawTextStyle){font->id, .size = setter->size}, line);
    GlyphWalk walk = {font->bitmap, .at = line};
    int64_t width = 0;
    while (next_glyph(&walk))
        width = walk.x + walk.glyph->w - font->bitmap->padding_right;
    return (float)width * bitmap_scale(setter);
}

// A line appears whole, not page by page.
static bool has_pages(const Typesetter *setter, const TextLayer *layer, const char *line) {
    Drawing *drawing = setter->drawing;
    bool has_all = true;
    for (GlyphWalk walk = {setter->text->font->bitmap, .at = line}; next_glyph(&walk);) {
        if (walk.glyph->w == 0 || walk.glyph->h == 0)
            continue;
        PictureSource *page =
            page_of(drawing->lua, drawing->sources, setter->text, layer, walk.glyph->page);
        has_all &= sources_poll_picture(drawing->lua, drawing->sources, page) || page->is_settled;
    }
    return has_all;
}

static void draw_glyphs(const Typesetter *setter, const TextLayer *layer, const Pose *pose,
                        const char *line, DrawPoint at, float squeeze) {
    Drawing *drawing = setter->drawing;
    const BmFont *font = setter->text->font->bitmap;
    if (!has_pages(setter, layer, line))
        return;
    float scale = bitmap_scale(setter);
    float line_top = at.y + (float)(font->base - font->capital_height) * scale;
    for (GlyphWalk walk = {font, .at = line}; next_glyph(&walk);) {
        const BmGlyph *glyph = walk.glyph;
        if (glyph->w == 0 || glyph->h == 0)
            continue;
        const PictureSource *page = layer->pages[glyph->page];
        Region from = {(float)glyph->x, (float)glyph->y, (float)glyph->w, (float)glyph->h};
        drawing_picture(drawing, pose, (PicturePart){page->picture.id, from},
                        (Region){at.x + (float)walk.x * scale * squeeze,
                                 line_top - ((float)glyph->y_offset + from.h) * scale,
                                 from.w * scale * squeeze, from.h * scale});
    }
}

static DrawColor ink_of(const TextLayer *layer, DrawColor own) {
    if (layer->ink == INK_HALF_BRIGHT)
        return (DrawColor){own.r / 2, own.g / 2, own.b / 2, own.a};
    DrawColor fixed = layer->color;
    fixed.a = (uint8_t)(fixed.a * own.a / 255);
    return layer->ink == INK_FIXED ? fixed : own;
}

static void draw_line(const Typesetter *setter, const char *line, float top) {
    const TextObject *text = setter->text;
    float room = text->overflow == OVERFLOW_SQUEEZES && !text->wraps ? setter->pose.region.w : 0;
    float width = text->font->bitmap ? measure(setter, line) : 0;
    float squeeze = room > 0 && width > room ? room / width : 1;
    for (const TextLayer *layer = text->layers; layer < text->layers + text->layer_count; layer++) {
        Pose pose = setter->pose;
        pose.color = ink_of(layer, pose.color);
        DrawPoint at = {pose.region.x + layer->shift.x - text->align * width * squeeze,
                        top + layer->shift.y};
        if (text->font->bitmap)
            draw_glyphs(setter, layer, &pose, line, at, squeeze);
        else
            drawing_text(setter->drawing, &pose,
                         (DrawText){at, text->align, MAX(room, 0),
                                    .style = {text->font->id, .size = setter->size},
                                    .color = pose.color},
                         line);
    }
}

// ---- Lines ----

// Cuts the line to the most letters that fit, and at least one.
static void cut_to_fit(const Typesetter *setter, char *line) {
    if (measure(setter, line) <= setter->pose.region.w)
        return;
    sandbox_check(setter->drawing->lua);
    long fits = 1;
    for (long too_many = g_utf8_strlen(line, -1); too_many - fits > 1;) {
        long letters = (fits + too_many) / 2;
        char *end = g_utf8_offset_to_pointer(line, letters), kept = *end;
        *end = '\0';
        *(measure(setter, line) <= setter->pose.region.w ? &fits : &too_many) = letters;
        *end = kept;
    }
    if (*line)
        *g_utf8_offset_to_pointer(line, fits) = '\0';
}

// Copies what goes on the next line, and gives the text after it.
static const char *take_line(const Typesetter *setter, const char *text, TextBuffer *line) {
    size_t whole = strcspn(text, "\n");
    text_buffer_clear(line);
    text_buffer_append(line, text, whole);
    if (setter->text->wraps || setter->text->overflow == OVERFLOW_CUTS)
        cut_to_fit(setter, line->text);
    size_t taken = setter->text->wraps ? strlen(line->text) : whole;
    char *space = taken < whole && text[taken] != ' ' ? strrchr(line->text, ' ') : NULL;
    if (space) {
        *space = '\0';
        taken = (size_t)(space - line->text);
    }
    return text + taken + (text[taken] == '\n' || text[taken] == ' ');
}

void text_object_draw(Drawing *drawing, const TextObject *text, const Pose *pose,
                      const char *utf8) {
    const float usual_line_height = 1.2F;
    Typesetter setter = {drawing, text, *pose, text->has_own_size ? text->size : pose->region.h};
    // beatoraja neither turns text nor gives it a blend of its own.
    setter.pose.angle = 0;
    setter.pose.blend = drawing->blend;
    setter.pose.stretch = STRETCH_FILL;
    setter.pose.smooth = true;
    setter.size = MIN(setter.size, LARGEST_TEXT);
    if (!(setter.size > 0) || pose->color.a == 0)
        return;
    const BmFont *bitmap = text->font->bitmap;
    float step = bitmap ? (float)bitmap->line_height * bitmap_scale(&setter)
                        : usual_line_height * setter.size;
    for (int i = 0; *utf8 && i < MOST_LINES; i++) {
        TextBuffer line;
        utf8 = take_line(&setter, utf8, &line);
        if (*line.text)
            draw_line(&setter, line.text, pose->region.y + pose->region.h - step * (float)i);
    }
}

static void draw_text(Drawing *drawing, void *object, const Destination *destination) {
    const TextObject *text = object;
    Pose pose;
    bool shows = destination_pose(drawing, destination, &pose);
    TextBuffer buffer;
    // A function is asked even while the text is hidden, since it may do more than answer.
    const char *utf8 = live_is_given(text->value) && (shows || text->value.function)
                           ? live_text(drawing->lua, drawing->properties, text->value, &buffer)
                           : text->constant;
    if (!shows)
        return;
    if (text->button != NO_SLOT) {
        Region box = pose.region;
        box.x -= text->align * box.w;
        drawing_add_target(
            drawing, (MouseTarget){box, TARGET_SCREEN, .hit = {text->button, -1, -1, .row = -1}});
        if (text->is_typing->on && utf8 == buffer.text)
            text_buffer_append(&buffer, "|", 1);
        if (!*utf8) {
            utf8 = "search song"; // as in beatoraja, whose words the pack's fonts are sure to have
            pose.color = (DrawColor){127, 127, 127, pose.color.a};
        }
    }
    text_object_draw(drawing, text, &pose, utf8);
}

const ObjectKind TEXT_KIND = {"text", .read = read_text, .draw = draw_text};
