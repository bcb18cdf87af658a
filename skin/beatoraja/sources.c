#include "skin/beatoraja/sources.h"

#include "base/files.h"
#include "base/limits.h"

#include <string.h>

// Twenty of the largest Japanese fonts.
enum { MOST_GLYPHS = 1000000 };

struct Sources {
    SkinPack *pack;
    const SkinHost *host;
    Diagnostics *diagnostics;
    GHashTable *pictures, *fonts, *sounds; // by path
    GPtrArray *in_order;
    guint taken; // so many of them are known to be settled
    GStringChunk *paths;
    size_t glyph_count;
};

static void font_free(void *font) {
    bmfont_free(((FontSource *)font)->bitmap);
    g_free(font);
}

Sources *sources_new(SkinPack *pack, const SkinHost *host, Diagnostics *diagnostics) {
    Sources *sources = g_new(Sources, 1);
    *sources = (Sources){pack,
                         host,
                         diagnostics,
                         .pictures = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                         .fonts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, font_free),
                         .sounds = g_hash_table_new(g_str_hash, g_str_equal),
                         .in_order = g_ptr_array_new(),
                         .paths = g_string_chunk_new(LIMIT_SKIN_TEXT_LENGTH)};
    return sources;
}

void sources_free(Sources *sources) {
    if (!sources)
        return;
    g_hash_table_unref(sources->pictures);
    g_hash_table_unref(sources->fonts);
    g_hash_table_unref(sources->sounds);
    g_ptr_array_unref(sources->in_order);
    g_string_chunk_free(sources->paths);
    g_free(sources);
}

static char *kept(const Sources *sources, const char *text) {
    return text ? g_string_chunk_insert_const(sources->paths, text) : NULL;
}

static const char *find_new(lua_State *lua, const Sources *sources, const char *path,
                            const char *noun, Place place) {
    guint count = g_hash_table_size(sources->pictures) + g_hash_table_size(sources->fonts) +
                  g_hash_table_size(sources->sounds);
    if (count >= LIMIT_SKIN_SOURCES)
        sandbox_stop(lua, "there are too many pictures, fonts and sounds (the limit is %d)",
                     LIMIT_SKIN_SOURCES);
    const char *file = kept(sources, skin_pack_find(sources->pack, path));
    const char *folder = skin_pack_entry_folder(sources->pack);
    if (!file)
        sandbox_warn(lua, place, "the pack has no %s '%s'", noun,
                     path + (g_str_has_prefix(path, folder) ? strlen(folder) : 0));
    return file;
}

static bool is_video(const char *path) {
    static const char *const ENDINGS[] = {".mp4",  ".m4v", ".wmv", ".webm", ".mpg",
                                          ".mpeg", ".m1v", ".m2v", ".avi",  ".mov"};
    bool is_one = false;
    for (size_t i = 0; i < G_N_ELEMENTS(ENDINGS); i++)
        is_one |= file_has_extension(path, ENDINGS[i]);
    return is_one;
}

PictureSource *sources_picture(lua_State *lua, Sources *sources, SkinPictureRequest request,
                               Place place) {
    const char *path = request.path;
    const SkinHost *host = sources->host;
    char key[2 * LIMIT_SKIN_TEXT_LENGTH];
    g_snprintf(key, sizeof key, "%g %g %d %s", request.edge, request.softness,
               request.is_keyed_by_corner, path);
    PictureSource *source = g_hash_table_lookup(sources->pictures, key);
    if (source)
        return source;
    request.path = find_new(lua, sources, path, "picture", place);
    source = g_new(PictureSource, 1);
    *source = (PictureSource){.is_video = is_video(path),
                              .is_settled = !request.path || !host->load_picture,
                              .request = request};
    g_hash_table_insert(sources->pictures, kept(sources, key), source);
    g_ptr_array_add(sources->in_order, source);
    if (!source->is_settled && host->prepare_picture)
        host->prepare_picture(host->data, &source->request);
    return source;
}

static void load_picture(const Sources *sources, PictureSource *source) {
    g_autoptr(GError) error = NULL;
    const SkinHost *host = sources->host;
    if (!source->is_settled &&
        !host->load_picture(host->data, &source->request, &source->picture, &error)) {
        source->picture = (SkinPicture){0};
        diagnostics_warn(sources->diagnostics, (Place){.file = source->request.path}, "%s",
                         error ? error->message : "it cannot be loaded");
    }
    source->is_settled = true;
}

static void load_if_decoded(const Sources *sources, PictureSource *source) {
    const SkinHost *host = sources->host;
    if (!source->is_settled &&
        (!host->prepare_picture || host->prepare_picture(host->data, &source->request)))
        load_picture(sources, source);
}

// Handing a picture to the graphics card takes time too, so a frame does only so much of it.
bool sources_take_pictures(Sources *sources) {
    const int64_t share_of_frame_us = 8000;
    int64_t end_us = g_get_monotonic_time() + share_of_frame_us;
    for (; sources->taken < sources->in_order->len; sources->taken++) {
        PictureSource *source = sources->in_order->pdata[sources->taken];
        if (g_get_monotonic_time() < end_us)
            load_if_decoded(sources, source);
        if (!source->is_settled)
            return false;
    }
    return true;
}

void sources_finish_pictures(Sources *sources) {
    for (guint i = 0; i < sources->in_order->len; i++)
        load_picture(sources, sources->in_order->pdata[i]);
}

bool sources_poll_picture(lua_State *lua, Sources *sources, PictureSource *source) {
    if (!source->is_settled) {
        sandbox_check(lua);
        load_if_decoded(sources, source);
        sandbox_excuse_time(lua);
    }
    return source->picture.id != 0;
}

static void load_bitmap_font(Sources *sources, FontSource *font, const char *path,
                             const char *file) {
    g_autoptr(Diagnostics) problems = diagnostics_new();
    g_autofree char *folder = g_strdelimit(g_strdup(path), "\\", '/');
    strrchr(folder, '/')[1] = '\0';
    font->folder = kept(sources, folder);
    font->bitmap = bmfont_load(file, problems);
    const Diagnostic *error = diagnostics_first_error(problems);
    if (font->bitmap)
        sources->glyph_count += font->bitmap->glyphs->len + font->bitmap->kernings->len;
    else
        diagnostics_warn(sources->diagnostics, error->place, "%s", error->message);
}

const FontSource *sources_font(lua_State *lua, Sources *sources, const char *path, Place place) {
    const SkinHost *host = sources->host;
    FontSource *font = g_hash_table_lookup(sources->fonts, path);
    if (font)
        return font;
    path = kept(sources, path);
    const char *file = find_new(lua, sources, path, "font", place);
    font = g_new0(FontSource, 1);
    g_hash_table_insert(sources->fonts, (char *)path, font);
    if (file && file_has_extension(file, ".fnt"))
        load_bitmap_font(sources, font, path, file);
    else if (file && host->load_font)
        font->id = host->load_font(host->data, &(SkinFontRequest){.path = file});
    if (sources->glyph_count > MOST_GLYPHS)
        sandbox_stop(lua, "the bitmap fonts have too many letters (the limit is %d)", MOST_GLYPHS);
    return font;
}

const char *sources_sound(lua_State *lua, Sources *sources, const char *path) {
    void *file = NULL;
    if (strlen(path) < LIMIT_SKIN_TEXT_LENGTH &&
        !g_hash_table_lookup_extended(sources->sounds, path, NULL, &file)) {
        file = (void *)find_new(lua, sources, path, "sound", (Place){0});
        g_hash_table_insert(sources->sounds, kept(sources, path), file);
    }
    return file;
}
