#include "video/picture.h"
#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "video/picture_header.h"

#include <SDL_image.h>
#include <gif_lib.h>
#include <math.h>
#include <png.h>
#include <string.h>

typedef struct {
    const GifByteType *next;
    size_t left;
} Reader;

static int read_bytes(GifFileType *gif, GifByteType *out, int wanted) {
    Reader *reader = gif->UserData;
    size_t count = MIN((size_t)wanted, reader->left);
    memcpy(out, reader->next, count);
    reader->next += count;
    reader->left -= count;
    return (int)count;
}

// Reads up to the first frame's pixels, and finds which of its colours is clear.
static bool seek_first_frame(GifFileType *gif, int *clear_index) {
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    while (DGifGetRecordType(gif, &record) == GIF_OK && record == EXTENSION_RECORD_TYPE) {
        int code = 0;
        GifByteType *block = NULL;
        GraphicsControlBlock control;
        if (DGifGetExtension(gif, &code, &block) != GIF_OK)
            return false;
        if (block && code == GRAPHICS_EXT_FUNC_CODE &&
            DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK)
            *clear_index = control.TransparentColor;
        while (block)
            if (DGifGetExtensionNext(gif, &block) != GIF_OK)
                return false;
    }
    return record == IMAGE_DESC_RECORD_TYPE && DGifGetImageDesc(gif) == GIF_OK;
}

static bool read_rows(GifFileType *gif, int clear_index, Picture *picture) {
    static const struct {
        int first_row, step;
    } PASSES[] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}}; // in order, or the four of interlacing
    const ColorMapObject *palette = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    g_autofree GifPixelType *indexes = g_new(GifPixelType, picture->columns);
    size_t end_pass = gif->Image.Interlace ? G_N_ELEMENTS(PASSES) : 1;
    for (size_t pass = gif->Image.Interlace ? 1 : 0; pass < end_pass; pass++) {
        for (int y = PASSES[pass].first_row; y < picture->rows; y += PASSES[pass].step) {
            if (!palette || DGifGetLine(gif, indexes, picture->columns) != GIF_OK)
                return false;
            DrawColor *row = picture->pixels + (size_t)y * picture->columns;
            for (int x = 0; x < picture->columns; x++) {
                if (indexes[x] == clear_index || indexes[x] >= palette->ColorCount)
                    continue;
                GifColorType color = palette->Colors[indexes[x]];
                row[x] = (DrawColor){color.Red, color.Green, color.Blue, 255};
            }
        }
    }
    return true;
}

// NULL if it is damaged. The caller has checked its size against the limits.
static Picture *picture_gif_decode(const void *bytes, size_t size) {
    Reader reader = {bytes, size};
    GifFileType *gif = DGifOpen(&reader, read_bytes, NULL);
    if (!gif)
        return NULL;
    int clear_index = NO_TRANSPARENT_COLOR;
    Picture *picture = seek_first_frame(gif, &clear_index)
                           ? picture_new(gif->Image.Width, gif->Image.Height)
                           : NULL;
    if (picture && !read_rows(gif, clear_index, picture))
        g_clear_pointer(&picture, picture_free);
    DGifCloseFile(gif, NULL);
    return picture;
}

Picture *picture_new(int columns, int rows) {
    Picture picture = {.width = (float)columns,
                       .height = (float)rows,
                       .columns = columns,
                       .rows = rows,
                       .pixels = g_try_new0(DrawColor, (size_t)columns * rows)};
    return picture.pixels ? g_memdup2(&picture, sizeof picture) : NULL;
}

void picture_free(Picture *picture) {
    if (!picture)
        return;
    g_free(picture->pixels);
    g_free(picture->svg);
    g_free(picture);
}

static size_t pixel_count(const Picture *picture) {
    return (size_t)picture->columns * picture->rows;
}

// Returns whether any pixel was less than opaque.
static bool premultiply(Picture *picture) {
    bool has_alpha = false;
    for (size_t i = 0; i < pixel_count(picture); i++) {
        DrawColor *pixel = &picture->pixels[i];
        if (pixel->a == 255)
            continue;
        has_alpha = true;
        *pixel = color_premultiplied(*pixel);
    }
    return has_alpha;
}

static void clear_color(Picture *picture, DrawColor key) {
    for (size_t i = 0; i < pixel_count(picture); i++) {
        DrawColor *pixel = &picture->pixels[i];
        if (pixel->r == key.r && pixel->g == key.g && pixel->b == key.b)
            *pixel = (DrawColor){0};
    }
}

// Frees `decoded`, which may be NULL.
static Picture *from_surface(SDL_Surface *decoded) {
    SDL_Surface *rgba =
        decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    SDL_FreeSurface(decoded);
    Picture *picture = rgba ? picture_new(rgba->w, rgba->h) : NULL;
    if (picture)
        SDL_ConvertPixels(rgba->w, rgba->h, SDL_PIXELFORMAT_RGBA32, rgba->pixels, rgba->pitch,
                          SDL_PIXELFORMAT_RGBA32, picture->pixels,
                          picture->columns * (int)sizeof(DrawColor));
    SDL_FreeSurface(rgba);
    return picture;
}

// Not through SDL_image, which lets libpng print its warnings.
static Picture *decode_png(const void *bytes, size_t size) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&image, bytes, size))
        return NULL;
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    Picture *picture = picture_new((int)image.width, (int)image.height);
    if (picture && !png_image_finish_read(&image, NULL, picture->pixels, 0, NULL))
        g_clear_pointer(&picture, picture_free);
    png_image_free(&image);
    return picture;
}

static Picture *decode_pixels(const void *bytes, size_t size, PictureFormat format) {
    static SDL_Surface *(*const LOADERS[])(SDL_RWops *) = {
        [PICTURE_JPEG] = IMG_LoadJPG_RW,
        [PICTURE_BMP] = IMG_LoadBMP_RW,
        [PICTURE_TGA] = IMG_LoadTGA_RW,
    };
    if (format == PICTURE_PNG)
        return decode_png(bytes, size);
    if (format == PICTURE_GIF)
        return picture_gif_decode(bytes, size);
    SDL_RWops *stream = SDL_RWFromConstMem(bytes, (int)size);
    if (!stream)
        return NULL;
    Picture *picture = from_surface(LOADERS[format](stream));
    SDL_RWclose(stream);
    return picture;
}

static bool check_size(const PictureHeader *header, size_t size, GError **error) {
    if (!(header->width > 0 && header->height > 0))
        return error_set(error, ERROR_BAD_INPUT, "this %s picture does not give its size",
                         header->format_name);
    if (MAX(header->width, header->height) > LIMIT_PICTURE_SIDE ||
        header->width * header->height > LIMIT_PICTURE_PIXELS)
        return error_set(error, ERROR_LIMIT,
                         "the picture is %.0fx%.0f, past the limit of %d a side and %d pixels",
                         header->width, header->height, (int)LIMIT_PICTURE_SIDE,
                         (int)LIMIT_PICTURE_PIXELS);
    size_t limit = header->format == PICTURE_SVG ? LIMIT_TEXT_BYTES : LIMIT_PICTURE_FILE_BYTES;
    if (size > limit)
        return error_set(error, ERROR_LIMIT, "the file is past the limit of %zu bytes for %s",
                         limit, header->format_name);
    return true;
}

static void trace_distance_field(Picture *picture, float edge, float softness) {
    uint8_t shades[256];
    for (int alpha = 0; alpha < 256; alpha++) {
        float across = 0.5F + ((float)alpha / 255 - edge) / (2 * MAX(softness, 1.0F / 255));
        across = CLAMP(across, 0, 1);
        shades[alpha] = (uint8_t)(255 * across * across * (3 - 2 * across) + 0.5F);
    }
    for (size_t i = 0; i < (size_t)picture->columns * (size_t)picture->rows; i++) {
        uint8_t shade = shades[picture->pixels[i].a];
        picture->pixels[i] = (DrawColor){shade, shade, shade, shade};
    }
}

Picture *picture_decode(const void *bytes, size_t size, const PictureOptions *options,
                        GError **error) {
    PictureHeader header;
    if (!picture_header_read(bytes, size, &header)) {
        error_set(error, ERROR_BAD_INPUT, "not a PNG, JPEG, BMP, GIF, TGA or UTF-8 SVG picture");
        return NULL;
    }
    if (!check_size(&header, size, error))
        return NULL;
    if (header.format == PICTURE_SVG) {
        Picture svg = {.width = (float)header.width,
                       .height = (float)header.height,
                       .svg = g_strndup(bytes, size)};
        return g_memdup2(&svg, sizeof svg);
    }

    Picture *picture = decode_pixels(bytes, size, header.format);
    if (!picture) {
        error_set(error, ERROR_BAD_INPUT,
                  "this %s picture is damaged, or of a kind that cannot be read",
                  header.format_name);
        return NULL;
    }
    bool has_alpha = premultiply(picture);
    if (options && options->has_color_key && !has_alpha)
        clear_color(picture, options->color_key);
    if (options && options->is_keyed_by_corner && !has_alpha)
        clear_color(picture, picture->pixels[pixel_count(picture) - 1]);
    if (options && options->edge > 0)
        trace_distance_field(picture, options->edge, options->softness);
    if (options && options->max_side > 0)
        picture_shrink(picture, options->max_side);
    return picture;
}

Picture *picture_load(const char *path, const PictureOptions *options, GError **error) {
    size_t size = 0;
    g_autofree char *bytes = file_read(path, LIMIT_PICTURE_FILE_BYTES, &size, error);
    return bytes ? picture_decode(bytes, size, options, error) : NULL;
}

Picture *picture_load_on_worker(const char *path, const PictureOptions *options, GError **error) {
    Picture *picture = picture_load(path, options, error);
    SDL_TLSCleanup();
    return picture;
}

// In place: each new pixel lies at or before the four that it is made from.
static void halve(Picture *picture) {
    int columns = (picture->columns + 1) / 2, rows = (picture->rows + 1) / 2;
    for (int y = 0; y < rows; y++) {
        const DrawColor *upper = picture->pixels + (size_t)y * 2 * picture->columns;
        const DrawColor *lower = y * 2 + 1 < picture->rows ? upper + picture->columns : upper;
        for (int x = 0; x < columns; x++) {
            int left = x * 2, right = MIN(left + 1, picture->columns - 1);
            DrawColor a = upper[left], b = upper[right], c = lower[left], d = lower[right];
            picture->pixels[(size_t)y * columns + x] =
                (DrawColor){(uint8_t)((a.r + b.r + c.r + d.r + 2) / 4),
                            (uint8_t)((a.g + b.g + c.g + d.g + 2) / 4),
                            (uint8_t)((a.b + b.b + c.b + d.b + 2) / 4),
                            (uint8_t)((a.a + b.a + c.a + d.a + 2) / 4)};
        }
    }
    picture->columns = columns;
    picture->rows = rows;
    picture->pixels = g_renew(DrawColor, picture->pixels, pixel_count(picture));
}

void picture_shrink(Picture *picture, int max_side) {
    while (picture->pixels && MAX(picture->columns, picture->rows) > MAX(max_side, 1))
        halve(picture);
}

Picture *picture_rasterise(const Picture *svg, float *scale) {
    const float slack = 0.01f; // keeps a size that is whole but for rounding
    float columns = fmaxf(1, ceilf(svg->width * *scale - slack));
    float rows = fmaxf(1, ceilf(svg->height * *scale - slack));
    if (!svg->svg || fmaxf(columns, rows) > LIMIT_PICTURE_SIDE)
        return NULL;
    SDL_RWops *stream = SDL_RWFromConstMem(svg->svg, (int)strlen(svg->svg));
    if (!stream)
        return NULL;
    Picture *picture = from_surface(IMG_LoadSizedSVG_RW(stream, (int)columns, (int)rows));
    SDL_RWclose(stream);
    if (picture)
        premultiply(picture);
    *scale = fminf(columns / svg->width, rows / svg->height);
    return picture;
}

bool picture_save_png(const Picture *picture, const char *path, GError **error) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = picture->columns,
                       .height = picture->rows,
                       .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree char *bytes = g_malloc(size);
    if (!png_image_write_to_memory(&image, bytes, &size, false, picture->pixels, 0, NULL))
        return error_set(error, ERROR_FAILED, "%s", image.message);
    return file_write(path, bytes, size, error);
}
