#include "video/picture_header.h"

#include <math.h>
#include <string.h>

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Bytes;

// Past the end everything reads as 0.
static uint32_t byte_at(Bytes in, size_t at) {
    return at < in.size ? in.bytes[at] : 0;
}

static uint32_t little16(Bytes in, size_t at) {
    return byte_at(in, at) | byte_at(in, at + 1) << 8;
}

static uint32_t little32(Bytes in, size_t at) {
    return little16(in, at) | little16(in, at + 2) << 16;
}

static uint32_t big16(Bytes in, size_t at) {
    return byte_at(in, at) << 8 | byte_at(in, at + 1);
}

static uint32_t big32(Bytes in, size_t at) {
    return big16(in, at) << 16 | big16(in, at + 2);
}

static bool starts_with(Bytes in, const char *magic) {
    return in.size >= strlen(magic) && memcmp(in.bytes, magic, strlen(magic)) == 0;
}

static bool read_png(Bytes in, PictureHeader *header) {
    if (!starts_with(in, "\x89PNG"))
        return false;
    header->width = big32(in, 16);
    header->height = big32(in, 20);
    return true;
}

static bool read_jpeg(Bytes in, PictureHeader *header) {
    if (!starts_with(in, "\xff\xd8"))
        return false;
    for (size_t at = 2; at < in.size;) {
        uint32_t marker = byte_at(in, at + 1);
        bool has_length = marker >= 0xc0 && marker != 0xff && (marker < 0xd0 || marker > 0xd9);
        bool starts_frame = (marker & 0xf0) == 0xc0 && marker != 0xc4 && marker != 0xcc;
        if (in.bytes[at] != 0xff || !has_length) {
            at++;
        } else if (starts_frame) {
            header->height = big16(in, at + 5);
            header->width = big16(in, at + 7);
            break;
        } else {
            at += 2 + big16(in, at + 2);
        }
    }
    return true;
}

static bool read_bmp(Bytes in, PictureHeader *header) {
    if (!starts_with(in, "BM"))
        return false;
    bool from_os2 = little32(in, 14) == 12;
    header->width = from_os2 ? (double)little16(in, 18) : (double)(int32_t)little32(in, 18);
    header->height = from_os2 ? little16(in, 20) : fabs((double)(int32_t)little32(in, 22));
    return true;
}

// The size that counts is the first frame's, which may differ from the screen's before it.
static bool read_gif(Bytes in, PictureHeader *header) {
    if (!starts_with(in, "GIF8"))
        return false;
    uint32_t flags = byte_at(in, 10);
    size_t at = 13 + (flags & 0x80 ? 3U * (2U << (flags & 7)) : 0);
    while (byte_at(in, at) == '!') {
        at += 2;
        while (byte_at(in, at) != 0)
            at += 1 + byte_at(in, at);
        at++;
    }
    if (byte_at(in, at) == ',') {
        header->width = little16(in, at + 5);
        header->height = little16(in, at + 7);
    }
    return true;
}

// TGA has no signature, so it is tried last, by whether its first fields make sense.
static bool read_tga(Bytes in, PictureHeader *header) {
    const uint32_t run_length_flag = 8;
    uint32_t type = byte_at(in, 2) & ~run_length_flag, bits = byte_at(in, 16);
    if (byte_at(in, 1) > 1 || type < 1 || type > 3 || bits < 8 || bits > 32)
        return false;
    header->width = little16(in, 12);
    header->height = little16(in, 14);
    return true;
}

// In pixels; 0 for a length, such as 100%, that needs the view box.
static double svg_length(const char *text) {
    static const struct {
        const char *name;
        double pixels;
    } UNITS[] = {{"", 1},    {"px", 1},         {"pt", 96 / 72.0}, {"pc", 16},
                 {"in", 96}, {"mm", 96 / 25.4}, {"cm", 96 / 2.54}};
    char *unit = NULL;
    double length = g_ascii_strtod(text, &unit);
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++)
        if (g_str_equal(unit, UNITS[i].name))
            return length * UNITS[i].pixels;
    return 0;
}

static void read_svg_root(GMarkupParseContext *context, const char *element, const char **names,
                          const char **values, void *data, GError **error) {
    PictureHeader *header = data;
    double view_box[4] = {0};
    for (int i = 0; g_str_equal(element, "svg") && names[i]; i++) {
        if (g_str_equal(names[i], "width"))
            header->width = svg_length(values[i]);
        if (g_str_equal(names[i], "height"))
            header->height = svg_length(values[i]);
        const char *rest = values[i];
        for (int n = 0; g_str_equal(names[i], "viewBox") && n < 4; n++) {
            char *end = NULL;
            view_box[n] = g_ascii_strtod(rest + strspn(rest, ", \t\r\n"), &end);
            rest = end;
        }
    }
    header->width = header->width > 0 ? header->width : view_box[2];
    header->height = header->height > 0 ? header->height : view_box[3];
    g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT, "read no further");
}

static bool read_svg(Bytes in, PictureHeader *header) {
    const char *text = (const char *)in.bytes;
    const char *nul = in.size > 0 ? memchr(text, '\0', in.size) : NULL;
    if (nul) // the rasteriser reads no further
        in.size = (size_t)(nul - text);
    const char *root = in.size > 0 ? g_strstr_len(text, (gssize)in.size, "<svg") : NULL;
    if (!root)
        return false;
    static const GMarkupParser PARSER = {.start_element = read_svg_root};
    g_autoptr(GMarkupParseContext) parser = g_markup_parse_context_new(&PARSER, 0, header, NULL);
    g_markup_parse_context_parse(parser, root, text + in.size - root, NULL);
    return true;
}

bool picture_header_read(const uint8_t *bytes, size_t size, PictureHeader *header) {
    static const struct {
        const char *name;
        bool (*read)(Bytes in, PictureHeader *header);
    } FORMATS[] = {
        [PICTURE_PNG] = {"PNG", read_png}, [PICTURE_JPEG] = {"JPEG", read_jpeg},
        [PICTURE_BMP] = {"BMP", read_bmp}, [PICTURE_GIF] = {"GIF", read_gif},
        [PICTURE_SVG] = {"SVG", read_svg}, [PICTURE_TGA] = {"TGA", read_tga},
    };
    for (PictureFormat format = 0; format < G_N_ELEMENTS(FORMATS); format++) {
        *header = (PictureHeader){.format = format, .format_name = FORMATS[format].name};
        if (FORMATS[format].read((Bytes){bytes, size}, header))
            return true;
    }
    return false;
}
