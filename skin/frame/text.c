#include "skin/frame/frame.h"

#include <math.h>
#include <string.h>

#define ELLIPSIS "…"

enum { WIDEST_OUTLINE = 64, MOST_LINES = 64, UTF8_SIZE = 8 };

static const float SMALLEST_SHRINK = 0.7F;

// A text element on its way to the list. All of it is in canvas units.
typedef struct {
    Frame *frame;
    const Element *element;
    const BitmapFont *bitmap;
    DrawText run;
    float left, width; // of the line that a bitmap font is drawing
} Writer;

double text_size(const Element *element) {
    if (element->given[PARAM_H])
        return element->values[PARAM_H];
    return element->font ? element->font->size : PARAMS[PARAM_FONT_SIZE].initial;
}

static void add_item(const Writer *writer, DrawItem *item) {
    const double *values = writer->element->values;
    element_style(writer->frame, writer->element, values[PARAM_X], values[PARAM_Y], item);
}

// NULL if the default font is to draw it, or there is nothing at all.
static const Glyph *glyph_for(const Writer *writer, gunichar code) {
    const Glyph *glyph = bitmap_font_glyph(writer->bitmap, code);
    if (!glyph && !writer->element->font->falls_back)
        glyph = bitmap_font_glyph(writer->bitmap, '?');
    if (!glyph && !writer->element->font->falls_back)
        glyph = bitmap_font_glyph(writer->bitmap, ' ');
    return glyph;
}

// The part of the line's gradient that lies over a letter's box.
static void shade_letter(const Writer *writer, DrawRect box, DrawColor *from, DrawColor *to) {
    const DrawText *run = &writer->run;
    if (run->gradient == DRAW_GRADIENT_NONE)
        return;
    bool is_across = run->gradient == DRAW_GRADIENT_HORIZONTAL;
    float start = is_across ? box.x - writer->left : box.y - run->at.y;
    float end = start + (is_across ? box.w : box.h);
    float whole = MAX(is_across ? writer->width : run->style.size, 1);
    *from = color_between(run->color, run->color2, CLAMP(start / whole, 0, 1));
    *to = color_between(run->color, run->color2, CLAMP(end / whole, 0, 1));
}

static void add_glyph(const Writer *writer, const Glyph *glyph, float x, float squeeze) {
    const DrawText *run = &writer->run;
    float scale = run->style.size / writer->bitmap->height;
    DrawPicture picture = {
        glyph->page.id,
        glyph->cell,
        {x + glyph->offset.x * scale * squeeze, run->at.y + glyph->offset.y * scale,
         glyph->cell.w * scale * squeeze, glyph->cell.h * scale},
        run->color,
        .smooth = writer->element->values[PARAM_FILTER] != 0,
        .gradient = run->gradient,
    };
    shade_letter(writer, picture.to, &picture.tint, &picture.tint2);
    if (picture.to.w > 0 && glyph->page.id)
        add_item(writer, draw_list_add_picture(writer->frame->list, picture));
}

// Gives a letter's width, and draws it at `x` if `squeeze` is above 0.
static float set_letter(const Writer *writer, gunichar code, float x, float squeeze) {
    DrawList *list = writer->frame->list;
    DrawText run = writer->run;
    if (code == ' ' && writer->bitmap->bmfont && !bitmap_font_glyph(writer->bitmap, code))
        return run.style.size / 4;
    const Glyph *glyph = glyph_for(writer, code);
    if (glyph) {
        if (squeeze > 0)
            add_glyph(writer, glyph, x, squeeze);
        return glyph->advance * (run.style.size / writer->bitmap->height);
    }
    if (!writer->element->font->falls_back)
        return 0;
    char letter[UTF8_SIZE] = {0};
    g_unichar_to_utf8(code, letter);
    run.style.spacing = 0;
    float width = host_text_width(&writer->frame->skin->host, &run.style, letter);
    run.at.x = x;
    run.align = 0;
    run.max_width = width * squeeze;
    shade_letter(writer, (DrawRect){x, run.at.y, run.max_width, run.style.size}, &run.color,
                 &run.color2);
    if (squeeze > 0)
        add_item(writer, draw_list_add_text(list, run, letter));
    return width;
}

static float kerning(const Writer *writer, gunichar left, gunichar right) {
    const BitmapFont *font = writer->bitmap;
    if (!font->bmfont)
        return 0;
    return (float)bmfont_kerning(font->bmfont, left, right) * writer->run.style.size / font->height;
}

static float set_letters(const Writer *writer, const char *text, float left, float squeeze) {
    const DrawTextStyle *style = &writer->run.style;
    float gap = style->spacing + writer->bitmap->margin * style->size / writer->bitmap->height;
    float width = 0;
    gunichar before = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar code = g_utf8_get_char(at);
        width += before ? gap + kerning(writer, before, code) : 0;
        width += set_letter(writer, code, left + width * squeeze, squeeze);
        before = code;
    }
    return width;
}

static float measure(const Writer *writer, const char *text) {
    if (writer->bitmap)
        return set_letters(writer, text, 0, 0);
    return host_text_width(&writer->frame->skin->host, &writer->run.style, text);
}

static void write_run(Writer *writer, const char *text) {
    const DrawText *run = &writer->run;
    if (!writer->bitmap) {
        add_item(writer, draw_list_add_text(writer->frame->list, *run, text));
        return;
    }
    float width = measure(writer, text);
    float squeeze = run->max_width > 0 && width > run->max_width ? run->max_width / width : 1;
    writer->width = width * squeeze;
    writer->left = run->at.x - run->align * writer->width;
    set_letters(writer, text, writer->left, squeeze);
}

static void write_line(Writer *writer, const char *text) {
    const double *values = writer->element->values;
    if (values[PARAM_SHADOW_X] != 0 || values[PARAM_SHADOW_Y] != 0) {
        double scale = writer->frame->transform.scale;
        Writer shadow = *writer;
        DrawText *run = &shadow.run;
        run->at = (DrawPoint){canvas_narrow(run->at.x + values[PARAM_SHADOW_X] * scale),
                              canvas_narrow(run->at.y + values[PARAM_SHADOW_Y] * scale)};
        run->color = run->outline_color =
            element_color(writer->frame, writer->element, values[PARAM_SHADOW_COLOR]);
        run->gradient = DRAW_GRADIENT_NONE;
        write_run(&shadow, text);
    }
    write_run(writer, text);
}

// A title's end often tells one chart from another, so it is the middle that goes.
static void keep_ends(const char *text, long letters, long kept, TextBuffer *buffer) {
    long head = (3 * kept + 2) / 5;
    const char *tail = g_utf8_offset_to_pointer(text, letters - (kept - head));
    text_buffer_clear(buffer);
    text_buffer_append(buffer, text, (size_t)(g_utf8_offset_to_pointer(text, head) - text));
    text_buffer_append(buffer, ELLIPSIS, strlen(ELLIPSIS));
    text_buffer_append(buffer, tail, strlen(tail));
}

static void keep_start(const char *text, long letters, long kept, TextBuffer *buffer) {
    text_buffer_clear(buffer);
    text_buffer_append(buffer, text, (size_t)(g_utf8_offset_to_pointer(text, kept) - text));
}

typedef void Shorten(const char *text, long letters, long kept, TextBuffer *buffer);

// Leaves in `buffer` the longest shortening that fits, or that of one letter.
static void shorten_to_fit(const Writer *writer, const char *text, long letters, Shorten *shorten,
                           TextBuffer *buffer) {
    long fits = MIN(letters, 1);
    for (long too_many = letters; too_many - fits > 1;) {
        long kept = (fits + too_many) / 2;
        shorten(text, letters, kept, buffer);
        *(measure(writer, buffer->text) <= writer->run.max_width ? &fits : &too_many) = kept;
    }
    shorten(text, letters, fits, buffer);
}

static void write_cut(Writer *writer, const char *text, bool shrinks) {
    DrawText *run = &writer->run;
    float width = measure(writer, text);
    float share = width > run->max_width ? run->max_width / width : 1;
    if (shrinks && share < 1) {
        // Whole sizes, so that a list of long titles does not need a font for each.
        float size = MAX(floorf(run->style.size * MAX(share, SMALLEST_SHRINK)), 1);
        run->at.y += (run->style.size - size) / 2;
        run->style.size = size;
    }
    if (share >= (shrinks ? SMALLEST_SHRINK : 1) || measure(writer, text) <= run->max_width) {
        write_line(writer, text);
        return;
    }
    TextBuffer buffer;
    shorten_to_fit(writer, text, g_utf8_strlen(text, -1), keep_ends, &buffer);
    write_line(writer, buffer.text);
}

// The bytes of `text` that go on one line: up to a line break, a space or, failing that, a letter.
static size_t line_length(const Writer *writer, const char *text) {
    TextBuffer line;
    size_t whole = strcspn(text, "\n");
    long letters = g_utf8_strlen(text, (gssize)whole);
    keep_start(text, letters, letters, &line);
    if (measure(writer, line.text) <= writer->run.max_width)
        return line.length;
    shorten_to_fit(writer, text, letters, keep_start, &line);
    const char *space = strrchr(line.text, ' ');
    return text[line.length] == ' ' || !space ? line.length : (size_t)(space - line.text);
}

static void write_wrapped(Writer *writer, const char *text) {
    struct {
        const char *start;
        size_t length;
    } lines[MOST_LINES];
    int count = 0;
    for (; *text && count < MOST_LINES; count++) {
        lines[count].start = text;
        lines[count].length = line_length(writer, text);
        text += lines[count].length;
        text += *text == ' ' || *text == '\n';
    }
    const double *values = writer->element->values;
    float step = writer->run.style.size * (float)CLAMP(values[PARAM_LINE_HEIGHT], 0, MOST_LINES);
    writer->run.at.y -= (float)CLAMP(values[PARAM_AY_SHARE], 0, 1) * step * (float)(count - 1);
    for (int i = 0; i < count; i++) {
        TextBuffer line;
        text_buffer_clear(&line);
        text_buffer_append(&line, lines[i].start, lines[i].length);
        write_line(writer, line.text);
        writer->run.at.y += step;
    }
}

static DrawText run_of(const Frame *frame, const Element *element) {
    const double *values = element->values;
    double size = text_size(element);
    // As for a picture, an anchor and a gap are in the source's units.
    double scale = element->font && element->font->size > 0 ? size / element->font->size : 1;
    double spacing =
        CLAMP(values[PARAM_MARGIN] * scale * frame->transform.scale, -LARGEST_TEXT, LARGEST_TEXT);
    return (DrawText){
        .at = to_canvas(frame, values[PARAM_X] - values[PARAM_AX] * scale,
                        values[PARAM_Y] - values[PARAM_AY] * scale - values[PARAM_AY_SHARE] * size),
        .align = (float)CLAMP(values[PARAM_AX_SHARE], 0, 1),
        .max_width = to_canvas_size(frame, values[PARAM_W]),
        .style = {.font = element->font ? element->font->id : 0,
                  .size = MIN(to_canvas_size(frame, size), LARGEST_TEXT),
                  .weight = (int)CLAMP(values[PARAM_WEIGHT], 0, HEAVIEST),
                  .spacing = isnan(spacing) ? 0 : (float)spacing},
        .color = element_color(frame, element, values[PARAM_COLOR]),
        .outline = MIN(to_canvas_size(frame, values[PARAM_OUTLINE]), WIDEST_OUTLINE),
        .outline_color = element_color(frame, element, values[PARAM_OUTLINE_COLOR]),
    };
}

void show_text(Frame *frame, Element *element) {
    Writer writer = {frame, element, element->font ? element->font->bitmap : NULL,
                     .run = run_of(frame, element)};
    if (element->given[PARAM_COLOR2]) {
        bool is_across = element->values[PARAM_GRADIENT] == DRAW_GRADIENT_HORIZONTAL;
        writer.run.gradient = is_across ? DRAW_GRADIENT_HORIZONTAL : DRAW_GRADIENT_VERTICAL;
        writer.run.color2 = element_color(frame, element, element->values[PARAM_COLOR2]);
    }
    bool is_seen = writer.run.color.a > 0 || writer.run.color2.a > 0 ||
                   (writer.run.outline > 0 && writer.run.outline_color.a > 0);
    if (!element->text || !is_seen || writer.run.style.size <= 0)
        return;
    TextBuffer buffer;
    const char *text = expr_text(element->text, &frame->inputs, &buffer);
    if (!*text)
        return;
    Overflow overflow = (Overflow)element_word(element, PARAM_OVERFLOW, OVERFLOW_WRAP + 1);
    if (overflow == OVERFLOW_SQUEEZE || writer.run.max_width <= 0)
        write_line(&writer, text);
    else if (overflow == OVERFLOW_WRAP)
        write_wrapped(&writer, text);
    else
        write_cut(&writer, text, overflow == OVERFLOW_SHRINK);
}
