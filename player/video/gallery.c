#include "video/gallery.h"

#include "base/error.h"
#include "base/limits.h"
#include "video/painter.h"

struct Gallery {
    Video *video;
    PictureStore *store;
    GHashTable *sizes;  // id -> how many pixels it has
    GHashTable *loaded; // options and path -> SkinPicture
    size_t pixel_count;
};

Gallery *gallery_new(Video *video) {
    Gallery *gallery = g_new0(Gallery, 1);
    gallery->video = video;
    gallery->store = video_painter(video)->pictures;
    gallery->sizes = g_hash_table_new(NULL, NULL);
    gallery->loaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return gallery;
}

void gallery_free(Gallery *gallery) {
    if (!gallery)
        return;
    GHashTableIter each;
    void *id = NULL;
    g_hash_table_iter_init(&each, gallery->sizes);
    while (g_hash_table_iter_next(&each, &id, NULL))
        picture_store_remove(gallery->store, GPOINTER_TO_UINT(id));
    g_hash_table_unref(gallery->sizes);
    g_hash_table_unref(gallery->loaded);
    g_free(gallery);
}

SkinPicture gallery_add(Gallery *gallery, Picture *picture) {
    SkinPicture added = {.width = picture->width, .height = picture->height};
    size_t pixels = (size_t)(picture->svg ? (double)picture->width * picture->height
                                          : (double)picture->columns * picture->rows);
    if ((gallery->pixel_count + pixels) * sizeof(DrawColor) > LIMIT_SONG_PICTURE_BYTES)
        picture_free(picture);
    else
        added.id = picture_store_add(gallery->store, picture);
    if (!added.id)
        return (SkinPicture){0};
    gallery->pixel_count += pixels;
    g_hash_table_insert(gallery->sizes, GUINT_TO_POINTER(added.id), GSIZE_TO_POINTER(pixels));
    return added;
}

static bool holds(const Gallery *gallery, DrawPictureId id) {
    return g_hash_table_contains(gallery->sizes, GUINT_TO_POINTER(id));
}

void gallery_remove(Gallery *gallery, DrawPictureId id) {
    if (!holds(gallery, id))
        return;
    gallery->pixel_count -=
        GPOINTER_TO_SIZE(g_hash_table_lookup(gallery->sizes, GUINT_TO_POINTER(id)));
    g_hash_table_remove(gallery->sizes, GUINT_TO_POINTER(id));
    picture_store_remove(gallery->store, id);
}

bool gallery_load(Gallery *gallery, const char *path, const PictureOptions *options,
                  SkinPicture *picture, GError **error) {
    PictureOptions how = options ? *options : (PictureOptions){0};
    g_autofree char *key = g_strdup_printf("%d %d %d %d %d %s", how.has_color_key, how.color_key.r,
                                           how.color_key.g, how.color_key.b, how.max_side, path);
    const SkinPicture *known = g_hash_table_lookup(gallery->loaded, key);
    if (known && holds(gallery, known->id)) {
        *picture = *known;
        return true;
    }
    Picture *decoded = picture_load(path, &how, error);
    if (!decoded)
        return false;
    *picture = gallery_add(gallery, decoded);
    if (!picture->id)
        return error_set(error, ERROR_LIMIT,
                         "there is no room for more pictures (the limit is %zu MB in all)",
                         LIMIT_SONG_PICTURE_BYTES >> 20);
    g_hash_table_insert(gallery->loaded, g_steal_pointer(&key),
                        g_memdup2(picture, sizeof *picture));
    return true;
}

SkinPicture gallery_add_stream(Gallery *gallery, int width, int height) {
    int longest_side = video_painter(gallery->video)->renderer->max_texture_side;
    if (MIN(width, height) < 1 || MAX(width, height) > longest_side ||
        (double)width * height > LIMIT_PICTURE_PIXELS)
        return (SkinPicture){0};
    Picture *black = picture_new(width, height);
    for (size_t i = 0; black && i < (size_t)width * height; i++)
        black->pixels[i].a = 255;
    return black ? gallery_add(gallery, black) : (SkinPicture){0};
}

void gallery_update(Gallery *gallery, DrawPictureId id, const void *rgba, int pitch_bytes) {
    if (holds(gallery, id))
        picture_store_update(gallery->store, id, rgba, pitch_bytes);
}

static bool load_picture(void *gallery, const SkinPictureRequest *request, SkinPicture *picture,
                         GError **error) {
    PictureOptions options = {.has_color_key = request->has_color_key,
                              .color_key = request->color_key};
    return gallery_load(gallery, request->path, &options, picture, error);
}

static DrawFontId load_font(void *gallery, const SkinFontRequest *request) {
    FontBook *book = video_painter(((Gallery *)gallery)->video)->fonts;
    if (request->path && !font_book_can_read(book, request->path))
        return 0;
    return font_book_add(book, request->family, request->path);
}

static float text_width(void *gallery, const DrawTextStyle *style, const char *utf8) {
    return video_text_width(((Gallery *)gallery)->video, style, utf8);
}

SkinHost gallery_host(Gallery *gallery) {
    return (SkinHost){.data = gallery,
                      .load_picture = load_picture,
                      .load_font = load_font,
                      .text_width = text_width};
}
