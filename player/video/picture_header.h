// Reads a picture's format and size from its first bytes, so that one too large is never decoded.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    PICTURE_PNG,
    PICTURE_JPEG,
    PICTURE_BMP,
    PICTURE_GIF,
    PICTURE_SVG,
    PICTURE_TGA,
} PictureFormat;

typedef struct {
    PictureFormat format;
    const char *format_name;
    double width, height; // 0 when the header is damaged
} PictureHeader;

// False when the bytes are in none of the formats.
bool picture_header_read(const uint8_t *bytes, size_t size, PictureHeader *header);
