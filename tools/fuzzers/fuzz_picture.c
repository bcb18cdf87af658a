// Pictures in every format: our reading of the header, and that the decoder agrees with it.
#include <sanitizer/lsan_interface.h>

#include "fuzzers/fuzzer.h"
#include "video/picture.h"
#include "video/picture_header.h"

enum { QUICK_PIXELS = 1 << 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    PictureHeader header;
    if (!picture_header_read(data, size, &header) || header.width * header.height > QUICK_PIXELS)
        return 0;
    PictureOptions options = {.has_color_key = true, .max_side = 4};
    g_autoptr(Picture) picture = picture_decode(data, size, &options, NULL);
    if (!picture)
        return 0;
    g_assert(picture->width == (float)header.width && picture->height == (float)header.height);
    float scale = 32 / MAX(picture->width, picture->height);
    __lsan_disable(); // SDL_image 2.6 loses 16 bytes over an SVG that it finds no size in
    picture_free(picture_rasterise(picture, &scale));
    __lsan_enable();
    return 0;
}
