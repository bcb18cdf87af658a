// Pictures, fonts and sounds. The first two may be named after their use, so elements get them
// last.
#include "base/files.h"
#include "skin/compile/compiler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Reads a bitmap font: `height: 24`, `margin: 1`, pages as `[a]: "a.png"`, and glyphs as
// `3042: [a](x, y, w)` with a hexadecimal code and, optionally, a height after the width.

#define NUMBER "\\s*(-?\\d{1,6})\\s*"
#define LINE_PATTERN                                                                      \
    "^\\s*(?:(height|margin)\\s*:" NUMBER "|\\[\\s*(\\w+)\\s*\\]\\s*[:=]\\s*\"([^\"]*)\"" \
    "|([0-9a-f]{1,6})\\s*:\\s*\\[\\s*(\\w+)\\s*\\]\\s*\\(" NUMBER "," NUMBER "," NUMBER   \
    "(?:," NUMBER ")?\\))?\\s*(?://.*)?$"

enum {
    GROUP_SETTING = 1,
    GROUP_VALUE,
    GROUP_NEW_PAGE,
    GROUP_PATH,
    GROUP_CODE,
    GROUP_PAGE,
    GROUP_X,
    GROUP_Y,
    GROUP_W,
    GROUP_H,
};

enum { STEPS_PER_LINE = 10, BMFONT_BYTES_PER_STEP = 50 };

typedef struct {
    Compiler *compiler;
    const Element *source;
    BitmapFont *font;
    GHashTable *pages;
    GArray *glyphs;
} FontReader;

static float number_in(char *const *groups, int group) {
    return group < (int)g_strv_length((char **)groups) ? (float)g_ascii_strtod(groups[group], NULL)
                                                       : 0;
}

static void read_glyph(FontReader *reader, char *const *groups, Where where) {
    const SkinPicture *page = g_hash_table_lookup(reader->pages, groups[GROUP_PAGE]);
    if (!page) {
        loader_warn(reader->compiler->loader, where, "unknown page '%s'", groups[GROUP_PAGE]);
        return;
    }
    Glyph glyph = {
        .code = (gunichar)g_ascii_strtoull(groups[GROUP_CODE], NULL, 16),
        .page = *page,
        .cell = {number_in(groups, GROUP_X), number_in(groups, GROUP_Y),
                 MAX(number_in(groups, GROUP_W), 0), MAX(number_in(groups, GROUP_H), 0)},
    };
    glyph.advance = glyph.cell.w;
    g_array_append_val(reader->glyphs, glyph);
}

static void read_line(FontReader *reader, char *const *groups, Where where) {
    guint count = g_strv_length((char **)groups);
    if (count > GROUP_W) {
        read_glyph(reader, groups, where);
    } else if (count > GROUP_PATH) {
        SkinPicture *page = g_new0(SkinPicture, 1);
        load_picture(reader->compiler, groups[GROUP_PATH], reader->source, where, page);
        g_hash_table_insert(reader->pages, g_strdup(groups[GROUP_NEW_PAGE]), page);
    } else if (count > GROUP_VALUE) {
        bool is_height = g_ascii_strcasecmp(groups[GROUP_SETTING], "height") == 0;
        *(is_height ? &reader->font->height : &reader->font->margin) =
            number_in(groups, GROUP_VALUE);
    }
}

static void read_lines(FontReader *reader, const char *text, const SourceFile *file) {
    Loader *loader = reader->compiler->loader;
    g_autoptr(GRegex) pattern = g_regex_new(LINE_PATTERN, G_REGEX_CASELESS, 0, NULL);
    Where where = {.file = file};
    size_t length = 0;
    while (next_line(&text, &where, &length) && loader_spend(loader, where, STEPS_PER_LINE)) {
        g_autoptr(GMatchInfo) match = NULL;
        if (length > LIMIT_SKIN_TEXT_LENGTH ||
            !g_regex_match_full(pattern, where.line_text, (gssize)length, 0, 0, &match, NULL)) {
            loader_warn(loader, where,
                        "expected 'height: 24', '[page]: \"a.png\"' or '41: [page](x, y, w)'");
            continue;
        }
        g_auto(GStrv) groups = g_match_info_fetch_all(match);
        read_line(reader, groups, where);
    }
}

static int compare_codes(const void *a, const void *b) {
    return (int)((const Glyph *)a)->code - (int)((const Glyph *)b)->code;
}

// NULL after a warning.
static const BitmapFont *bitmap_font_read(Compiler *compiler, const char *path,
                                          const Element *source, Where where) {
    Loader *loader = compiler->loader;
    const char *text = read_text(compiler, path, where);
    if (!text)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GHashTable) pages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GArray) glyphs = g_array_new(FALSE, FALSE, sizeof(Glyph));
    BitmapFont *font = loader_keep(loader, sizeof *font);
    FontReader reader = {compiler, source, font, pages, glyphs};
    read_lines(&reader, text, &(SourceFile){.path = path, .folder = folder});
    if (font->height <= 0 || glyphs->len == 0) {
        loader_warn(loader, where, "the bitmap font needs a height and at least one glyph");
        return NULL;
    }

    g_array_sort(glyphs, compare_codes);
    Glyph *kept = loader_keep(loader, glyphs->len * sizeof *kept);
    for (guint i = 0; i < glyphs->len; i++) {
        kept[i] = g_array_index(glyphs, Glyph, i);
        if (kept[i].cell.h == 0)
            kept[i].cell.h = font->height;
    }
    font->glyphs = kept;
    font->glyph_count = glyphs->len;
    return font;
}

// Our own format's files may be called .fnt too.
static bool is_bmfont(const char *bytes) {
    return g_regex_match_simple("^(\\xef\\xbb\\xbf)?\\s*(info\\s|common\\s|BMF|<)", bytes,
                                G_REGEX_RAW, 0);
}

// As in other fonts, its capitals are centred in the line's height.
static const BitmapFont *adopt_bmfont(Compiler *compiler, BmFont *from, const SkinPicture *pages) {
    g_ptr_array_add(compiler->skin->bmfonts, from);
    Glyph *glyphs = loader_keep(compiler->loader, from->glyphs->len * sizeof *glyphs);
    float top = (float)(from->size + from->capital_height) / 2 - (float)from->base;
    for (guint i = 0; i < from->glyphs->len; i++) {
        const BmGlyph *each = &g_array_index(from->glyphs, BmGlyph, i);
        glyphs[i] = (Glyph){
            each->code,
            pages[each->page],
            {(float)each->x, (float)each->y, (float)MAX(each->w, 0), (float)MAX(each->h, 0)},
            {(float)each->x_offset, top + (float)each->y_offset},
            (float)each->advance,
        };
    }
    BitmapFont *font = loader_keep(compiler->loader, sizeof *font);
    *font = (BitmapFont){(float)from->size, 0, glyphs, from->glyphs->len, from};
    return font;
}

// Of either format. NULL after a warning.
static const BitmapFont *load_bitmap_font(Compiler *compiler, const char *path,
                                          const Element *source, Where where) {
    size_t size = 0;
    g_autofree char *bytes = file_read(path, LIMIT_TEXT_BYTES, &size, NULL);
    if (!bytes || !is_bmfont(bytes))
        return bitmap_font_read(compiler, path, source, where);
    if (!loader_spend(compiler->loader, where, size / BMFONT_BYTES_PER_STEP))
        return NULL;
    g_autoptr(Diagnostics) problems = diagnostics_new();
    BmFont *font = bmfont_parse(path, bytes, size, problems);
    if (!font) {
        loader_warn(compiler->loader, where, "cannot load the font: %s",
                    diagnostics_first_error(problems)->message);
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree SkinPicture *pages = g_new0(SkinPicture, font->page_count + 1);
    Where in_font = {.file = &(SourceFile){.path = path, .folder = folder}};
    for (int i = 0; i < font->page_count; i++) {
        if (*font->pages[i])
            load_picture(compiler, font->pages[i], source, in_font, &pages[i]);
    }
    return adopt_bmfont(compiler, font, pages);
}

const Glyph *bitmap_font_glyph(const BitmapFont *font, gunichar code) {
    Glyph wanted = {.code = code};
    return bsearch(&wanted, font->glyphs, font->glyph_count, sizeof wanted, compare_codes);
}

enum { THICKEST = 9, BOLD_THICKNESS = 7 };

typedef struct Source Source;
struct Source {
    const char *name;
    const Element *element;
    const char *path, *family;
    Where where;
    bool is_used, is_loaded;
    SkinPicture picture;
    const Font *font;
    Source *otherwise; // the next of its name, for when its conditions do not hold
    const PictureChoice *choices;
    double choices_cost;
};

static GHashTable *sources_for(const Compiler *compiler, bool is_font) {
    return is_font ? compiler->font_sources : compiler->picture_sources;
}

static bool wants_font(const Element *element) {
    return KINDS[element->kind].bracket == BRACKET_FONT;
}

void source_define(Compiler *compiler, const char *name, const Draft *draft) {
    bool is_font = draft->element->kind == KIND_FONT_SOURCE;
    if (!is_font && !draft->path) {
        loader_warn(compiler->loader, draft->where, "'image_source' needs its 'path'");
        return;
    }
    Source *earlier = g_hash_table_lookup(sources_for(compiler, is_font), name);
    while (earlier && earlier->otherwise)
        earlier = earlier->otherwise;
    bool is_alternative = earlier && !is_font && earlier->element->condition &&
                          earlier->where.file->layer == draft->where.file->layer;
    if (earlier && !is_alternative && earlier->where.file->layer <= draft->where.file->layer)
        return;
    if (compiler->sources->len == LIMIT_SKIN_SOURCES)
        loader_stop(compiler->loader, draft->where, "too many sources (the limit is %d)",
                    LIMIT_SKIN_SOURCES);
    Source *source = loader_scratch(compiler->loader, sizeof *source);
    *source = (Source){name, draft->element, draft->path, draft->family, .where = draft->where};
    if (is_alternative)
        earlier->otherwise = source;
    else
        g_hash_table_insert(sources_for(compiler, is_font), (void *)name, source);
    g_ptr_array_add(compiler->sources, source);
}

void source_use(Compiler *compiler, const char *name, const Draft *draft, Element **parts) {
    SourceUse use = {name, draft->element, parts, draft->where,
                     lookup_slot(compiler, value_of_name(name, draft->where), SKIN_PICTURE)};
    g_array_append_val(compiler->uses, use);
}

static const char *find_file(Compiler *compiler, const char *name, const char *what, Where where) {
    const char *path = loader_find_file(compiler->loader, where, name);
    if (!path)
        loader_warn(compiler->loader, where, "cannot find the %s '%s'", what, name);
    return path;
}

bool load_picture(Compiler *compiler, const char *name, const Element *source, Where where,
                  SkinPicture *picture) {
    const SkinHost *host = &compiler->skin->host;
    if (++compiler->picture_count > LIMIT_SKIN_SOURCES)
        loader_stop(compiler->loader, where, "too many pictures (the limit is %d)",
                    LIMIT_SKIN_SOURCES);
    SkinPictureRequest request = {
        .path = find_file(compiler, name, "image", where),
        .has_color_key = source->given[PARAM_COLOR_KEY],
        .color_key = color_unpack(source->values[PARAM_COLOR_KEY]),
    };
    if (!request.path)
        return false;
    g_autoptr(GError) error = NULL;
    if (host->load_picture(host->data, &request, picture, &error))
        return true;
    loader_warn(compiler->loader, where, "cannot load the image '%s': %s", name,
                error ? error->message : "unknown cause");
    return false;
}

void sound_define(Compiler *compiler, const Draft *draft) {
    SkinProgram *skin = compiler->skin;
    if (!draft->path)
        loader_warn(compiler->loader, draft->where, "'sound' needs its 'path'");
    if (++compiler->sound_count > LIMIT_SKIN_SOURCES)
        loader_stop(compiler->loader, draft->where, "too many sounds (the limit is %d)",
                    LIMIT_SKIN_SOURCES);
    const char *path = draft->path && skin->host.load_picture
                           ? find_file(compiler, draft->path, "sound", draft->where)
                           : NULL;
    if (!path)
        return;
    SoundElement *sound = loader_keep(compiler->loader, sizeof *sound);
    *sound = (SoundElement){loader_intern(compiler->loader, path), .next = skin->sounds};
    draft->element->sound = skin->sounds = sound;
    if (skin->host.prepare_sound)
        skin->host.prepare_sound(skin->host.data, path);
}

static bool is_outline_font(const char *path) {
    return file_has_extension(path, ".ttf") || file_has_extension(path, ".otf") ||
           file_has_extension(path, ".ttc");
}

static DrawFontId load_outline_font(Compiler *compiler, const Source *source,
                                    SkinFontRequest request) {
    const SkinHost *host = &compiler->skin->host;
    if (request.path) {
        DrawFontId id = host->load_font(host->data, &request);
        if (id)
            return id;
        loader_warn(compiler->loader, source->where,
                    "cannot load the font '%s': not a TrueType or OpenType font", source->path);
        request.path = NULL;
    }
    return request.family ? host->load_font(host->data, &request) : 0;
}

// Text whose font is missing is still worth reading, so it gets the default font.
static const Font *load_font(Compiler *compiler, const Source *source) {
    const SkinHost *host = &compiler->skin->host;
    Font *font = loader_keep(compiler->loader, sizeof *font);
    font->size = source->element->values[PARAM_FONT_SIZE];
    font->falls_back = source->element->values[PARAM_FALLBACK] != 0;
    SkinFontRequest request = {.family = source->family};
    if (source->path && host->load_picture)
        request.path = find_file(compiler, source->path, "font", source->where);

    if (request.path && !is_outline_font(request.path)) {
        font->bitmap = load_bitmap_font(compiler, request.path, source->element, source->where);
        if (font->bitmap)
            font->size = font->bitmap->height;
    } else if (host->load_font) {
        font->id = load_outline_font(compiler, source, request);
    }
    return font;
}

static void load_alternatives(Compiler *compiler, Source *first) {
    const PictureChoice **tail = &first->choices;
    for (const Source *each = first; each; each = each->otherwise) {
        PictureChoice *choice = loader_keep(compiler->loader, sizeof *choice);
        choice->condition = each->otherwise ? each->element->condition : NULL;
        if (load_picture(compiler, each->path, each->element, each->where, &choice->picture) &&
            !first->is_loaded) {
            first->is_loaded = true;
            first->picture = choice->picture;
        }
        first->choices_cost += choice->condition ? choice->condition->cost + 1 : 0;
        *tail = choice;
        tail = &choice->otherwise;
    }
}

static void load_source(Compiler *compiler, Source *source) {
    bool is_font = source->element->kind == KIND_FONT_SOURCE;
    if (g_hash_table_lookup(sources_for(compiler, is_font), source->name) != source)
        return; // an extending skin replaced it
    if (is_font)
        source->font = load_font(compiler, source);
    else if (!compiler->skin->host.load_picture)
        source->picture = (SkinPicture){.width = NAN, .height = NAN};
    else if (source->is_used && source->otherwise)
        load_alternatives(compiler, source);
    else if (source->is_used)
        source->is_loaded =
            load_picture(compiler, source->path, source->element, source->where, &source->picture);
    else
        find_file(compiler, source->path, "image", source->where);
}

static bool is_live(const Element *element, Param param) {
    for (int i = 0; i < element->binding_count; i++) {
        if (element->bindings[i].param == param)
            return true;
    }
    return false;
}

// Where the cells end along one axis; 0 if that is not known at load.
static double cells_end(const Element *element, Param start, Param size, Param count,
                        double whole) {
    const double *values = element->values;
    if (is_live(element, start) || is_live(element, size) || values[size] == SIZE_AUTO)
        return 0;
    if (values[start] < 0)
        return INFINITY;
    return values[start] + values[count] * (element->given[size] ? values[size] : whole);
}

static void check_cells(Compiler *compiler, const SourceUse *use) {
    SkinPicture picture = use->element->picture;
    double right = cells_end(use->element, PARAM_SRC_X, PARAM_SRC_W, PARAM_NX, picture.width);
    double bottom = cells_end(use->element, PARAM_SRC_Y, PARAM_SRC_H, PARAM_NY, picture.height);
    if (right > picture.width || bottom > picture.height)
        loader_warn(compiler->loader, use->where,
                    "the cells reach outside the image '%s', which is %gx%g%s", use->name,
                    picture.width, picture.height,
                    use->element->given[PARAM_SRC_W] ? "" : "; w and h are one cell's size");
}

static void default_param(Element *element, Param param, double value) {
    if (!element->given[param])
        element->values[param] = value;
}

static void link_font(Element *element, const Source *source) {
    double weight = source->element->values[PARAM_FONT_WEIGHT];
    if (weight <= THICKEST)
        weight = weight >= BOLD_THICKNESS ? DRAW_WEIGHT_BOLD : DRAW_WEIGHT_REGULAR;
    element->font = source->font;
    default_param(element, PARAM_WEIGHT, weight);
    if (source->font && source->font->bitmap)
        default_param(element, PARAM_FILTER, source->font->bitmap->bmfont != NULL);
    default_param(element, PARAM_OUTLINE, source->element->values[PARAM_FONT_TYPE]);
}

static void report_unknown_source(Compiler *compiler, const SourceUse *use) {
    bool is_font = wants_font(use->element);
    Nearest nearest = {.wanted = use->name};
    offer_keys(compiler, sources_for(compiler, is_font), &nearest, use->where);
    if (!is_font && !compiler->loader->stopped)
        names_offer(scene_names(compiler->scene), 1U << SKIN_PICTURE, &nearest,
                    compiler->loader->kept->strings);
    g_autofree char *hint = nearest_hint(&nearest);
    loader_warn(compiler->loader, use->where, "unknown %s '%s'%s",
                is_font ? "font" : "image source", use->name, hint);
}

static void link_use(Compiler *compiler, const SourceUse *use) {
    Element *element = use->element;
    const Source *source =
        g_hash_table_lookup(sources_for(compiler, wants_font(element)), use->name);
    element->picture = (SkinPicture){.width = NAN, .height = NAN};
    element->has_picture = !wants_font(element);
    if (source && wants_font(element)) {
        link_font(element, source);
    } else if (source && source->is_loaded) {
        element->picture = source->picture;
        element->picture_choices = source->choices;
        spend_per_frame(compiler, use->where, source->choices_cost);
        default_param(element, PARAM_FILTER, file_has_extension(source->path, ".svg"));
        check_cells(compiler, use);
    } else if (!source && element->has_picture && use->scene_picture.index != NO_SLOT) {
        element->picture_slot = use->scene_picture;
        compiler->skin->uses_row_pictures |= use->scene_picture.in_row;
        default_param(element, PARAM_FILTER, true);
    } else if (!source) {
        report_unknown_source(compiler, use);
    }
}

// Uses are in drawing order, so the extended skin's come first; but the extending skin's must win.
static int compare_precedence(const void *a, const void *b) {
    return ((const SourceUse *)a)->where.file->layer - ((const SourceUse *)b)->where.file->layer;
}

void link_sources(Compiler *compiler) {
    GArray *uses = compiler->uses;
    for (guint i = 0; i < uses->len; i++) {
        const SourceUse *use = &g_array_index(uses, SourceUse, i);
        Source *source = g_hash_table_lookup(compiler->picture_sources, use->name);
        if (source)
            source->is_used = true;
    }
    for (guint i = 0; i < compiler->sources->len && !compiler->loader->stopped; i++)
        load_source(compiler, g_ptr_array_index(compiler->sources, i));
    for (guint i = 0; i < uses->len; i++) {
        const SourceUse *use = &g_array_index(uses, SourceUse, i);
        if (loader_spend(compiler->loader, use->where, 1))
            link_use(compiler, use);
    }

    g_array_sort(uses, compare_precedence);
    for (guint i = uses->len; i-- > 0;) {
        const SourceUse *use = &g_array_index(uses, SourceUse, i);
        if (use->parts &&
            (use->element->picture.id || use->element->picture_slot.index != NO_SLOT)) {
            use->element->next = *use->parts;
            *use->parts = use->element;
        }
    }
}
