// What can appear anywhere in a TMX file: numbers, colours, properties, images and other files.
#include "base/limits.h"
#include "shmup/art.h"
#include "shmup/map/read/tmx.h"

#include <string.h>

double tmx_pixels(const XmlNode *node, const char *attribute, double fallback) {
    return xml_number(node, attribute, fallback, -LIMIT_MAP_PIXELS, LIMIT_MAP_PIXELS);
}

uint32_t tmx_color(const XmlNode *node, const char *attribute, uint32_t fallback) {
    const uint32_t opaque = 0xFF000000;
    const char *text = xml_text(node, attribute, "");
    if (*text == '\0')
        return fallback;
    const char *digits = text + (*text == '#');
    guint64 color = 0;
    if ((strlen(digits) == 6 || strlen(digits) == 8) &&
        g_ascii_string_to_unsigned(digits, 16, 0, UINT32_MAX, &color, NULL))
        return (uint32_t)color | (strlen(digits) == 6 ? opaque : 0);
    xml_error(node, "%s must be #RRGGBB or #AARRGGBB, not '%.40s'", attribute, text);
    return fallback;
}

MapProperties tmx_properties(TmxReader *reader, const XmlNode *owner) {
    const XmlNode *list = xml_child(owner, "properties");
    size_t count = xml_count_children(list, "property");
    if (count > LIMIT_MAP_PROPERTIES)
        xml_error(list, "more than the limit of %d properties", LIMIT_MAP_PROPERTIES);
    if (count == 0)
        return (MapProperties){0};
    MapProperty *items = map_allocate(reader->map, count, sizeof(MapProperty));
    const XmlNode *node = xml_child(list, "property");
    for (size_t i = 0; i < count; i++, node = xml_next(node, "property")) {
        items[i] = (MapProperty){
            .name = map_keep_text(reader->map, xml_text(node, "name", "")),
            .value = map_keep_text(reader->map, xml_text(node, "value", node->text)),
        };
    }
    return (MapProperties){items, count};
}

// A name is relative to the file that gives it.
static char *find_file(TmxReader *reader, const XmlNode *node, const char *name) {
    const char *owner = xml_path(node->document);
    FileFinder *finder = g_hash_table_lookup(reader->finders, owner);
    if (finder == NULL) {
        g_autofree char *folder = g_path_get_dirname(owner);
        finder = file_finder_new(folder);
        g_hash_table_insert(reader->finders, (char *)owner, finder);
    }
    return file_finder_find(finder, name, NULL);
}

// A map drawn on a bundled sheet needs no copy of it, wherever its author's was.
static char *find_bundled_sheet(const char *name) {
    g_autofree char *path = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *file = g_path_get_basename(path);
    for (BundledSheet sheet = 0; sheet < SHEET_COUNT; sheet++) {
        g_autofree char *bundled = g_strconcat(SHEET_NAMES[sheet], ".png", NULL);
        if (g_ascii_strcasecmp(file, bundled) == 0)
            return bundled_sheet_path(sheet);
    }
    return NULL;
}

MapPicture tmx_image(TmxReader *reader, const XmlNode *image) {
    MapPicture picture = {.image = NO_IMAGE};
    MapRect *size = &picture.source;
    size->width = xml_integer(image, "width", 0, 0, LIMIT_PICTURE_SIDE);
    size->height = xml_integer(image, "height", 0, 0, LIMIT_PICTURE_SIDE);
    MapImage found = {.has_color_key = *xml_text(image, "trans", "") != '\0',
                      .color_key = tmx_color(image, "trans", 0) & 0xFFFFFF};
    const char *name = xml_text(image, "source", "");
    g_autofree char *path = find_file(reader, image, name);
    if (path == NULL)
        path = find_bundled_sheet(name);
    if (path == NULL) {
        xml_warn(image, "the picture '%.200s' is missing", name);
        return picture;
    }
    if (size->width == 0 || size->height == 0)
        map_read_png_size(path, &size->width, &size->height);
    if (size->width == 0 || size->height == 0) {
        xml_warn(image, "'%.200s' is not drawn: give its width and height, or use a PNG", name);
        return picture;
    }
    found.path = path;
    picture.image = map_add_image(reader->map, found);
    return picture;
}

static XmlDocument *load_once(TmxReader *reader, const XmlNode *node, const char *path) {
    g_autofree char *key = g_canonicalize_filename(path, NULL);
    void *document = NULL;
    if (g_hash_table_lookup_extended(reader->documents, key, NULL, &document))
        return document;
    if (g_hash_table_size(reader->documents) == LIMIT_INCLUDES ||
        reader->included_bytes > LIMIT_MAP_BYTES) {
        xml_error(node, "tilesets and templates are past the limit of %d files or %zu MB",
                  LIMIT_INCLUDES, LIMIT_MAP_BYTES / MEGABYTES(1));
        return NULL;
    }
    document = xml_load(path, LIMIT_TEXT_BYTES, reader->diagnostics);
    reader->included_bytes += document != NULL ? xml_size(document) : LIMIT_TEXT_BYTES;
    g_hash_table_insert(reader->documents, g_steal_pointer(&key), document);
    return document;
}

const XmlNode *tmx_include(TmxReader *reader, const XmlNode *node, const char *attribute,
                           const char *root_name) {
    const char *name = xml_text(node, attribute, "");
    g_autofree char *path = find_file(reader, node, name);
    if (path == NULL) {
        xml_error(node, "the %s '%.200s' is missing", root_name, name);
        return NULL;
    }
    XmlDocument *document = load_once(reader, node, path);
    if (document == NULL || !xml_is(xml_root(document), root_name)) {
        xml_error(node, "'%.200s' is not a %s in Tiled's XML format", name, root_name);
        return NULL;
    }
    return xml_root(document);
}
