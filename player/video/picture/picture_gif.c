#include "video/picture/picture_gif.h"

#include <gif_lib.h>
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

Picture *picture_gif_decode(const void *bytes, size_t size) {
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
