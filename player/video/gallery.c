#include "video/gallery.h"

#include "base/error.h"
#include "base/job_queue.h"
#include "base/limits.h"
#include "video/painter.h"

#include <gio/gio.h>
#include <stdatomic.h>

// A picture that is being decoded before it is asked for.
typedef struct {
    Gallery *gallery;
    char *path;
    PictureOptions options;
    Picture *picture; // NULL if it was not decoded, for whatever reason
    bool is_done;
    char *edition; // names it among the store's spares, for as long as its file is unchanged
} Decoding;

struct Gallery {
    Video *video;
    PictureStore *store;
    GHashTable *sizes;  // id -> how many pixels it has
    GHashTable *loaded; // options and path -> SkinPicture
    size_t pixel_count;

    JobQueue *decoders;    // NULL until it is needed
    GHashTable *decodings; // by the same keys
    atomic_size_t decoded_bytes;
    atomic_bool is_closing;
};

static void decoding_free(void *data) {
    Decoding *decoding = data;
    picture_free(decoding->picture);
    g_free(decoding->path);
    g_free(decoding->edition);
    g_free(decoding);
}

Gallery *gallery_new(Video *video) {
    Gallery *gallery = g_new0(Gallery, 1);
    gallery->video = video;
    gallery->store = video_painter(video)->pictures;
    gallery->sizes = g_hash_table_new(NULL, NULL);
    gallery->loaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    gallery->decodings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, decoding_free);
    return gallery;
}

// A screen's skin is loaded each time that the screen opens, mostly with the same pictures.
static void keep_spare(void *key, void *value, void *data) {
    const Gallery *gallery = data;
    const Decoding *decoding = value;
    const SkinPicture *picture = g_hash_table_lookup(gallery->loaded, key);
    if (picture && decoding->edition)
        picture_store_keep_spare(gallery->store, picture->id, decoding->edition);
}

void gallery_free(Gallery *gallery) {
    if (!gallery)
        return;
    gallery->is_closing = true;
    g_clear_pointer(&gallery->decoders, job_queue_free);
    g_hash_table_foreach(gallery->decodings, keep_spare, gallery);
    g_hash_table_unref(gallery->decodings);
    GHashTableIter each;
    void *id = NULL;
    g_hash_table_iter_init(&each, gallery->sizes);
    while (g_hash_table_iter_next(&each, &id, NULL))
        picture_store_remove(gallery->store, GPOINTER_TO_UINT(id));
    g_hash_table_unref(gallery->sizes);
    g_hash_table_unref(gallery->loaded);
    g_free(gallery);
}

static void count_in(Gallery *gallery, DrawPictureId id, size_t pixels) {
    gallery->pixel_count += pixels;
    g_hash_table_insert(gallery->sizes, GUINT_TO_POINTER(id), GSIZE_TO_POINTER(pixels));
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
    count_in(gallery, added.id, pixels);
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

static char *key_of(const char *path, const PictureOptions *how) {
    return g_strdup_printf("%d %d %d %d %d %g %g %d %s", how->has_color_key, how->color_key.r,
                           how->color_key.g, how->color_key.b, how->max_side, how->edge,
                           how->softness, how->is_keyed_by_corner, path);
}

// Only so much is decoded ahead, since none of it has yet been held against the limit.
static void decode_ahead(void *data) {
    Decoding *decoding = data;
    Gallery *gallery = decoding->gallery;
    if (gallery->is_closing || gallery->decoded_bytes > LIMIT_SONG_PICTURE_BYTES / 2)
        return;
    Picture *picture = picture_load_on_worker(decoding->path, &decoding->options, NULL);
    if (picture)
        gallery->decoded_bytes += (size_t)picture->columns * picture->rows * sizeof(DrawColor);
    decoding->picture = picture;
}

static void finish_decoding(void *decoding) {
    ((Decoding *)decoding)->is_done = true;
}

static Picture *take_decoded(Gallery *gallery, const char *key) {
    Decoding *decoding = g_hash_table_lookup(gallery->decodings, key);
    if (!decoding)
        return NULL;
    while (!decoding->is_done)
        job_queue_poll_one(gallery->decoders, true);
    return g_steal_pointer(&decoding->picture);
}

bool gallery_load(Gallery *gallery, const char *path, const PictureOptions *options,
                  SkinPicture *picture, GError **error) {
    PictureOptions how = options ? *options : (PictureOptions){0};
    g_autofree char *key = key_of(path, &how);
    const SkinPicture *known = g_hash_table_lookup(gallery->loaded, key);
    if (known && holds(gallery, known->id)) {
        *picture = *known;
        return true;
    }
    Picture *decoded = take_decoded(gallery, key);
    decoded = decoded ? decoded : picture_load(path, &how, error);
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

static PictureOptions options_of(const SkinPictureRequest *request) {
    return (PictureOptions){request->has_color_key, request->color_key, .edge = request->edge,
                            .softness = request->softness,
                            .is_keyed_by_corner = request->is_keyed_by_corner};
}

static bool load_picture(void *gallery, const SkinPictureRequest *request, SkinPicture *picture,
                         GError **error) {
    PictureOptions options = options_of(request);
    return gallery_load(gallery, request->path, &options, picture, error);
}

static char *edition_of(const char *path, const char *key) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GFileInfo) info =
        g_file_query_info(file, "etag::value,standard::size", G_FILE_QUERY_INFO_NONE, NULL, NULL);
    const char *tag = info ? g_file_info_get_etag(info) : NULL;
    return tag ? g_strdup_printf("%s %" G_GOFFSET_FORMAT " %s", tag, g_file_info_get_size(info),
                                 key)
               : NULL;
}

static bool take_spare(Gallery *gallery, const char *key, const char *edition) {
    DrawPictureId id = 0;
    const Picture *spare = edition ? picture_store_take_spare(gallery->store, edition, &id) : NULL;
    if (!spare)
        return false;
    count_in(gallery, id, (size_t)spare->columns * spare->rows);
    SkinPicture picture = {id, spare->width, spare->height};
    g_hash_table_insert(gallery->loaded, g_strdup(key), g_memdup2(&picture, sizeof picture));
    return true;
}

static bool prepare_picture(void *data, const SkinPictureRequest *request) {
    Gallery *gallery = data;
    PictureOptions options = options_of(request);
    g_autofree char *key = key_of(request->path, &options);
    if (!gallery->decoders)
        gallery->decoders = job_queue_new("skin pictures", JOBS_ON_ALL_CORES);
    job_queue_poll(gallery->decoders, false);
    Decoding *decoding = g_hash_table_lookup(gallery->decodings, key);
    if (decoding)
        return decoding->is_done;
    decoding = g_new(Decoding, 1);
    *decoding = (Decoding){gallery, g_strdup(request->path), .options = options,
                           .edition = edition_of(request->path, key)};
    bool is_spare = decoding->is_done = take_spare(gallery, key, decoding->edition);
    g_hash_table_insert(gallery->decodings, g_steal_pointer(&key), decoding);
    if (!is_spare)
        job_queue_add(gallery->decoders, decode_ahead, finish_decoding, decoding);
    return is_spare;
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
                      .text_width = text_width,
                      .prepare_picture = prepare_picture};
}
