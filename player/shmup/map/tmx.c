// Reads a map's file: Tiled's TMX, or a plain grid. A fault is reported on the XML node at fault
// and the reading carries on, so that one run shows them all.
#include "base/file_finder.h"
#include "base/limits.h"
#include "base/maths.h"
#include "shmup/art.h"
#include "shmup/map/content.h"
#include "shmup/xml.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

typedef struct {
    TileMap *map;
    Diagnostics *diagnostics;
    GHashTable *finders;   // a document's path -> FileFinder
    GHashTable *documents; // canonical path -> XmlDocument, or NULL: the tilesets and templates
    GHashTable *tilesets;  // XmlNode -> Tileset
    GHashTable *templates; // XmlNode -> the object that it describes
    size_t included_bytes;
    int64_t cells; // in all layers so far
} TmxReader;

// What can appear anywhere in a TMX file: numbers, colours, properties, images and other files.

// A position or a length, in pixels.
static double tmx_pixels(const XmlNode *node, const char *attribute, double fallback) {
    return xml_number(node, attribute, fallback, -LIMIT_MAP_PIXELS, LIMIT_MAP_PIXELS);
}

// #AARRGGBB, or #RRGGBB as opaque.
static uint32_t tmx_color(const XmlNode *node, const char *attribute, uint32_t fallback) {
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

// #AARRGGBB, or #RRGGBB as opaque.
static MapProperties tmx_properties(TmxReader *reader, const XmlNode *owner) {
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

// A map drawn on a bundled sheet needs no copy of its picture or its tileset, wherever its
// author's were.
static char *find_bundled(const char *name, char *(*path_of)(BundledSheet sheet)) {
    g_autofree char *path = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *file = g_path_get_basename(path);
    for (BundledSheet sheet = 0; sheet < SHEET_COUNT; sheet++) {
        g_autofree char *bundled = path_of(sheet);
        g_autofree char *bundled_file = g_path_get_basename(bundled);
        if (g_ascii_strcasecmp(file, bundled_file) == 0)
            return g_steal_pointer(&bundled);
    }
    return NULL;
}

// The whole of an <image>. Its size may be known even where the file is missing.
static MapPicture tmx_image(TmxReader *reader, const XmlNode *image) {
    MapPicture picture = {.image = NO_IMAGE};
    MapRect *size = &picture.source;
    size->width = xml_integer(image, "width", 0, 0, LIMIT_PICTURE_SIDE);
    size->height = xml_integer(image, "height", 0, 0, LIMIT_PICTURE_SIDE);
    MapImage found = {.has_color_key = *xml_text(image, "trans", "") != '\0',
                      .color_key = tmx_color(image, "trans", 0) & 0xFFFFFF};
    const char *name = xml_text(image, "source", "");
    g_autofree char *path = find_file(reader, image, name);
    if (path == NULL)
        path = find_bundled(name, bundled_sheet_path);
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

// The root of the file that an attribute names, which must be a <`root_name`>; NULL after an error.
static const XmlNode *tmx_include(TmxReader *reader, const XmlNode *node, const char *attribute,
                                  const char *root_name) {
    const char *name = xml_text(node, attribute, "");
    g_autofree char *path = find_file(reader, node, name);
    if (path == NULL)
        path = find_bundled(name, bundled_tileset_path);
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

// The <data> of a tile layer, in each of its encodings, whole or in chunks.

typedef enum { ENCODING_CSV, ENCODING_BASE64, ENCODING_ELEMENTS } Encoding;
typedef enum { PACKED_NOT, PACKED_ZLIB, PACKED_GZIP, PACKED_ZSTD } Compression;

typedef struct {
    Encoding encoding;
    Compression compression;
} Format;

// Cells being read: room for one more than are wanted, so that too many show.
typedef struct {
    uint32_t *cells;
    size_t room, count;
} Filling;

static const char WHITE_SPACE[] = " \t\r\n";

// Drops the flag that only hexagonal maps use, and the flags of an empty cell.
static uint32_t clean_cell(uint32_t cell) {
    const uint32_t flags = MAP_CELL_FLIP_X | MAP_CELL_FLIP_Y | MAP_CELL_SWAP_XY;
    return (cell & MAP_CELL_TILE) != 0 ? cell & (MAP_CELL_TILE | flags) : 0;
}

// Reads a whole number and its flags from the front of `text`, and moves past it.
static bool tmx_take_cell(const char **text, uint32_t *cell) {
    char *end = NULL;
    guint64 number = g_ascii_isdigit(**text) ? g_ascii_strtoull(*text, &end, 10) : G_MAXUINT64;
    if (number > UINT32_MAX)
        return false;
    *cell = clean_cell((uint32_t)number);
    *text = end;
    return true;
}

// The `gid` attribute; 0 if there is none.
static uint32_t tmx_gid(const XmlNode *node) {
    const char *text = xml_text(node, "gid", "0");
    const char *rest = text;
    uint32_t cell = 0;
    if (!tmx_take_cell(&rest, &cell) || *rest != '\0')
        xml_error(node, "gid must be a tile's number, not '%.40s'", text);
    return cell;
}

static bool read_csv(const XmlNode *node, Filling *filling) {
    const char *text = node->text;
    while (*text != '\0' && filling->count < filling->room) {
        if (!tmx_take_cell(&text, &filling->cells[filling->count++]))
            return xml_error(node, "cell %zu is not a tile's number: '%.*s'", filling->count,
                             (int)MIN(strcspn(text + 1, ",\r\n") + 1, 20), text);
        text += strspn(text, WHITE_SPACE);
        text += *text == ',';
        text += strspn(text, WHITE_SPACE);
    }
    return true;
}

static bool read_elements(const XmlNode *node, Filling *filling) {
    for (const XmlNode *tile = xml_child(node, "tile");
         tile != NULL && filling->count < filling->room; tile = xml_next(tile, "tile"))
        filling->cells[filling->count++] = tmx_gid(tile);
    return true;
}

// These stop when `out` is full, so a small file cannot ask for much memory.
static bool unpack_deflate(const guchar *packed, size_t size, void *out, size_t *out_size) {
    const int either_header = MAX_WBITS + 32;
    z_stream stream = {.next_in = (Bytef *)packed, .avail_in = (uInt)size};
    stream.next_out = out;
    stream.avail_out = (uInt)*out_size;
    if (inflateInit2(&stream, either_header) != Z_OK)
        return false;
    bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0;
    *out_size = stream.total_out;
    inflateEnd(&stream);
    return whole;
}

static bool unpack_zstd(const guchar *packed, size_t size, void *out, size_t *out_size) {
    *out_size = ZSTD_decompress(out, *out_size, packed, size);
    return !ZSTD_isError(*out_size);
}

static bool read_base64(const XmlNode *node, Compression compression, Filling *filling) {
    gsize size = 0;
    g_autofree guchar *bytes = g_base64_decode(node->text, &size);
    size_t unpacked = filling->room * sizeof(uint32_t);
    if (compression == PACKED_NOT) {
        unpacked = MIN(size, unpacked);
        if (unpacked > 0)
            memcpy(filling->cells, bytes, unpacked);
    } else if (!(compression == PACKED_ZSTD ? unpack_zstd : unpack_deflate)(
                   bytes, size, filling->cells, &unpacked)) {
        return xml_error(node, "the compressed cells are damaged, or are too many");
    }
    if (unpacked % sizeof(uint32_t) != 0)
        return xml_error(node, "the cells are damaged: they end in the middle of one");
    filling->count = unpacked / sizeof(uint32_t);
    for (size_t i = 0; i < filling->count; i++)
        filling->cells[i] = clean_cell(GUINT32_FROM_LE(filling->cells[i]));
    return true;
}

// Fills `cells`, which has room for one more than `area` holds.
static bool read_block(const XmlNode *node, Format format, MapRect area, uint32_t *cells) {
    size_t wanted = (size_t)area.width * area.height;
    Filling filling = {.cells = cells, .room = wanted + 1};
    bool read = format.encoding == ENCODING_CSV ? read_csv(node, &filling)
                : format.encoding == ENCODING_BASE64
                    ? read_base64(node, format.compression, &filling)
                    : read_elements(node, &filling);
    if (read && filling.count > wanted)
        return xml_error(node, "there are more cells than the %zu of %d x %d", wanted, area.width,
                         area.height);
    if (read && filling.count < wanted)
        return xml_error(node, "there are %zu cells, not the %zu of %d x %d", filling.count, wanted,
                         area.width, area.height);
    return read;
}

static bool spend_cells(TmxReader *reader, const XmlNode *node, MapRect area) {
    const TileMap *map = reader->map;
    int64_t cells = (int64_t)area.width * area.height;
    if (cells + reader->cells > (int64_t)LIMIT_MAP_CELLS)
        return xml_error(node, "the layers have more than the limit of %d cells", LIMIT_MAP_CELLS);
    if ((int64_t)(ABS(area.x) + area.width) * map->tile_width > LIMIT_MAP_PIXELS ||
        (int64_t)(ABS(area.y) + area.height) * map->tile_height > LIMIT_MAP_PIXELS)
        return xml_error(node, "the layer reaches past the limit of %d pixels", LIMIT_MAP_PIXELS);
    reader->cells += cells;
    return true;
}

static MapRect chunk_area(const XmlNode *chunk) {
    return (MapRect){xml_integer(chunk, "x", 0, -LIMIT_MAP_CELLS, LIMIT_MAP_CELLS),
                     xml_integer(chunk, "y", 0, -LIMIT_MAP_CELLS, LIMIT_MAP_CELLS),
                     xml_integer(chunk, "width", 0, 1, LIMIT_MAP_CELLS),
                     xml_integer(chunk, "height", 0, 1, LIMIT_MAP_CELLS)};
}

static void read_chunks(const XmlNode *data, Format format, CellGrid *grid) {
    int64_t room = (int64_t)grid->area.width * grid->area.height;
    for (const XmlNode *chunk = xml_child(data, "chunk"); chunk; chunk = xml_next(chunk, "chunk")) {
        MapRect area = chunk_area(chunk);
        int64_t count = (int64_t)area.width * area.height;
        room -= count;
        if (room < 0) {
            xml_error(chunk, "the chunks overlap");
            return;
        }
        g_autofree uint32_t *cells = g_new0(uint32_t, count + 1);
        if (count == 0 || !read_block(chunk, format, area, cells))
            continue;
        for (int64_t row = 0; row < area.height; row++) {
            int64_t start =
                (area.y - grid->area.y + row) * grid->area.width + area.x - grid->area.x;
            memcpy(grid->cells + start, cells + row * area.width, area.width * sizeof *cells);
        }
    }
}

// The `gid` attribute; 0 if there is none.
static CellGrid tmx_cells(TmxReader *reader, const XmlNode *layer) {
    static const char *const ENCODINGS[] = {"csv", "base64", NULL};
    static const char *const COMPRESSIONS[] = {"", "zlib", "gzip", "zstd", NULL};
    const XmlNode *data = xml_child(layer, "data");
    const XmlNode *chunk = xml_child(data, "chunk");
    if (data == NULL || (reader->map->infinite && data->first_child == NULL && *data->text == '\0'))
        return (CellGrid){0};
    Format format = {xml_choice(data, "encoding", ENCODING_ELEMENTS, ENCODINGS),
                     xml_choice(data, "compression", PACKED_NOT, COMPRESSIONS)};

    CellGrid grid = {0};
    if (chunk == NULL) {
        grid.area.width = xml_integer(layer, "width", reader->map->width, 0, LIMIT_MAP_CELLS);
        grid.area.height = xml_integer(layer, "height", reader->map->height, 0, LIMIT_MAP_CELLS);
    }
    for (const XmlNode *each = chunk; each != NULL; each = xml_next(each, "chunk"))
        grid.area = map_rect_union(grid.area, chunk_area(each));
    if (xml_failed(layer->document) || !spend_cells(reader, layer, grid.area))
        return (CellGrid){0};

    size_t count = (size_t)grid.area.width * grid.area.height;
    grid.cells = map_allocate(reader->map, count + 1, sizeof(uint32_t));
    if (chunk != NULL)
        read_chunks(data, format, &grid);
    else
        read_block(data, format, grid.area, grid.cells);
    return grid;
}

// <tileset>: a sheet cut into a grid, or a collection of images.

static int read_size(const XmlNode *node, const char *attribute, int fallback) {
    return xml_integer(node, attribute, fallback, 0, LIMIT_PICTURE_SIDE);
}

static MapPoint read_anchor(const XmlNode *node) {
    // Rows of three, so that a name's index gives its place.
    static const char *const NAMES[] = {"topleft",     "top",         "topright",   "left",
                                        "center",      "right",       "bottomleft", "bottom",
                                        "bottomright", "unspecified", NULL};
    enum { PER_ROW = 3, BOTTOM_LEFT = 6, UNSPECIFIED = 9 };
    int index = xml_choice(node, "objectalignment", BOTTOM_LEFT, NAMES);
    div_t place = div(index == UNSPECIFIED ? BOTTOM_LEFT : index, PER_ROW);
    return (MapPoint){place.rem / 2.0, place.quot / 2.0};
}

static int tiles_along(const Tileset *tileset, int image_size, int tile_size) {
    return MAX(image_size - tileset->margin + tileset->spacing, 0) / (tile_size + tileset->spacing);
}

static void read_sheet(TmxReader *reader, const XmlNode *node, Tileset *tileset) {
    MapPicture sheet = tmx_image(reader, xml_child(node, "image"));
    tileset->is_sheet = true;
    tileset->image = sheet.image;
    tileset->tile_width = read_size(node, "tilewidth", 0);
    tileset->tile_height = read_size(node, "tileheight", 0);
    tileset->largest_side = MAX(tileset->tile_width, tileset->tile_height);
    tileset->margin = read_size(node, "margin", 0);
    tileset->spacing = read_size(node, "spacing", 0);
    if (tileset->tile_width == 0 || tileset->tile_height == 0) {
        xml_error(node, "a tileset with one image needs a tilewidth and a tileheight");
        return;
    }
    tileset->columns = read_size(node, "columns", 0);
    if (tileset->columns == 0)
        tileset->columns = tiles_along(tileset, sheet.source.width, tileset->tile_width);
    int rows = tiles_along(tileset, sheet.source.height, tileset->tile_height);
    tileset->tile_count = xml_integer(node, "tilecount", tileset->columns * rows, 0, MAP_CELL_TILE);
}

static void read_animation(TmxReader *reader, const XmlNode *animation, MapTile *tile) {
    tile->frame_count = xml_count_children(animation, "frame");
    MapFrame *frames = map_allocate(reader->map, tile->frame_count, sizeof(MapFrame));
    const XmlNode *node = xml_child(animation, "frame");
    int64_t elapsed_ms = 0;
    for (size_t i = 0; i < tile->frame_count; i++, node = xml_next(node, "frame")) {
        elapsed_ms += xml_integer(node, "duration", 0, 0, G_MAXINT);
        frames[i] = (MapFrame){xml_integer(node, "tileid", 0, 0, MAP_CELL_TILE), elapsed_ms};
    }
    tile->frames = frames;
}

static MapTile read_tile(TmxReader *reader, const XmlNode *node) {
    MapTile tile = {
        .id = xml_integer(node, "id", 0, 0, MAP_CELL_TILE),
        .picture.image = NO_IMAGE,
        .kind = map_keep_text(reader->map, xml_text(node, "class", xml_text(node, "type", ""))),
        .properties = tmx_properties(reader, node),
    };
    const XmlNode *image = xml_child(node, "image");
    if (image != NULL) {
        tile.picture = tmx_image(reader, image);
        MapRect whole = tile.picture.source;
        MapRect part = {read_size(node, "x", 0), read_size(node, "y", 0),
                        read_size(node, "width", whole.width),
                        read_size(node, "height", whole.height)};
        if (part.width > 0 && part.height > 0)
            tile.picture.source = part;
    }
    const XmlNode *animation = xml_child(node, "animation");
    if (animation != NULL)
        read_animation(reader, animation, &tile);
    return tile;
}

static int compare_tiles(const void *left, const void *right, void *unused) {
    const MapTile *a = left;
    const MapTile *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static void read_tiles(TmxReader *reader, const XmlNode *parent, Tileset *tileset) {
    tileset->described_count = xml_count_children(parent, "tile");
    tileset->tiles = map_allocate(reader->map, tileset->described_count, sizeof(MapTile));
    const XmlNode *node = xml_child(parent, "tile");
    for (size_t i = 0; i < tileset->described_count; i++, node = xml_next(node, "tile")) {
        tileset->tiles[i] = read_tile(reader, node);
        MapRect source = tileset->tiles[i].picture.source;
        tileset->largest_side = MAX(tileset->largest_side, MAX(source.width, source.height));
    }
    // Stable, so that a tile that is described twice is the same on every system.
    g_qsort_with_data(tileset->tiles, (int)tileset->described_count, sizeof(MapTile), compare_tiles,
                      NULL);
}

static Tileset *read_tileset(TmxReader *reader, const XmlNode *node) {
    static const char *const SIZES[] = {"tile", "grid", NULL};
    static const char *const FILLS[] = {"stretch", "preserve-aspect-fit", NULL};
    Tileset *tileset = map_allocate(reader->map, 1, sizeof(Tileset));
    tileset->image = NO_IMAGE;
    tileset->anchor = read_anchor(node);
    tileset->fits_grid = xml_choice(node, "tilerendersize", 0, SIZES) == 1;
    tileset->keeps_aspect = xml_choice(node, "fillmode", 0, FILLS) == 1;
    const XmlNode *offset = xml_child(node, "tileoffset");
    if (offset != NULL)
        tileset->offset = (MapPoint){tmx_pixels(offset, "x", 0), tmx_pixels(offset, "y", 0)};
    if (xml_child(node, "image") != NULL)
        read_sheet(reader, node, tileset);
    read_tiles(reader, node, tileset);
    return tileset;
}

// A <tileset> of a map or a template, wherever it is defined. Its tileset is NULL after an error.
static TileRange tmx_tileset(TmxReader *reader, const XmlNode *node) {
    TileRange range = {.first_gid = xml_integer(node, "firstgid", 1, 1, MAP_CELL_TILE)};
    if (xml_text(node, "source", NULL) != NULL)
        node = tmx_include(reader, node, "source", "tileset");
    if (node == NULL)
        return range;
    if (!g_hash_table_contains(reader->tilesets, node))
        g_hash_table_insert(reader->tilesets, (void *)node, read_tileset(reader, node));
    range.tileset = g_hash_table_lookup(reader->tilesets, node);
    return range;
}

// <objectgroup>: shapes that a stage places enemies by, and tiles that stand anywhere.

// An object as far as it has been read. A template is one of these, which its users start from.
typedef struct {
    MapObject object;
    bool has_points;
    MapPoint middle; // of those points
    const Tileset *tileset;
    uint32_t tile; // its id there, with its flags
} Draft;

// A sprite with what it is sorted by. The sort is stable.
typedef struct {
    double depth;
    MapSprite sprite;
} SortedSprite;

static const Draft BLANK = {.object = {.name = "", .kind = "", .visible = true}};

static bool take_coordinate(const char **text, const char *separators, double *value) {
    char *end = NULL;
    *value = g_ascii_strtod(*text, &end);
    bool valid = end != *text && fabs(*value) <= LIMIT_MAP_PIXELS;
    *text = end + strspn(end, separators);
    return valid;
}

static void read_points(const XmlNode *node, Draft *draft) {
    unsigned count = 0;
    MapBox box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const char *text = xml_text(node, "points", ""); *text != '\0';) {
        MapPoint point = {0};
        if (!take_coordinate(&text, ",", &point.x) || !take_coordinate(&text, " \t\n", &point.y)) {
            xml_error(node, "points must be pairs such as \"0,0 10,-5\"; pair %u is not",
                      count + 1);
            return;
        }
        count++;
        box = map_box_union(box, (MapBox){point.x, point.y, point.x, point.y});
    }
    draft->has_points = count > 0;
    if (draft->has_points)
        draft->middle = (MapPoint){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static void read_shape(const XmlNode *node, Draft *draft) {
    static const char *const ELEMENTS[] = {
        [MAP_ELLIPSE] = "ellipse",   [MAP_POINT] = "point", [MAP_POLYGON] = "polygon",
        [MAP_POLYLINE] = "polyline", [MAP_TEXT] = "text",
    };
    for (MapShape shape = MAP_ELLIPSE; shape <= MAP_TEXT; shape++) {
        const XmlNode *child = xml_child(node, ELEMENTS[shape]);
        if (child != NULL) {
            draft->object.shape = shape;
            read_points(child, draft);
        }
    }
}

// A template has a tileset of its own; a map's object has NULL for `own`.
static void read_gid(TmxReader *reader, const XmlNode *node, const TileRange *own, Draft *draft) {
    uint32_t cell = tmx_gid(node);
    if (cell == 0)
        return;
    uint32_t id = (cell & MAP_CELL_TILE) - (own != NULL ? own->first_gid : 0);
    draft->tileset = own != NULL ? own->tileset : map_find_tileset(reader->map->content, cell, &id);
    draft->tile = (id & MAP_CELL_TILE) | (cell & ~MAP_CELL_TILE);
    draft->object.shape = MAP_TILE;
    if (draft->tileset == NULL)
        xml_warn(node, "no tileset has tile %u", cell & MAP_CELL_TILE);
}

static void read_attributes(TmxReader *reader, const XmlNode *node, Draft *draft) {
    MapObject *object = &draft->object;
    const char *name = xml_text(node, "name", NULL);
    const char *kind = xml_text(node, "class", xml_text(node, "type", NULL));
    if (name != NULL)
        object->name = map_keep_text(reader->map, name);
    if (kind != NULL)
        object->kind = map_keep_text(reader->map, kind);
    object->line = node->line;
    object->origin = (MapPoint){tmx_pixels(node, "x", 0), tmx_pixels(node, "y", 0)};
    object->width = tmx_pixels(node, "width", object->width);
    object->height = tmx_pixels(node, "height", object->height);
    object->rotation = tmx_pixels(node, "rotation", object->rotation);
    object->visible = xml_flag(node, "visible", object->visible);
    object->template_properties = object->own_properties;
    object->own_properties = tmx_properties(reader, node);
    read_shape(node, draft);
}

static const Draft *template_of(TmxReader *reader, const XmlNode *user) {
    if (xml_text(user, "template", NULL) == NULL)
        return &BLANK;
    const XmlNode *root = tmx_include(reader, user, "template", "template");
    Draft *draft = g_hash_table_lookup(reader->templates, root);
    if (draft != NULL)
        return draft;
    draft = map_allocate(reader->map, 1, sizeof(Draft));
    *draft = BLANK;
    g_hash_table_insert(reader->templates, (void *)root, draft);
    const XmlNode *node = xml_child(root, "object");
    const XmlNode *tileset = xml_child(root, "tileset");
    if (node != NULL) {
        TileRange own = tileset != NULL ? tmx_tileset(reader, tileset) : (TileRange){0};
        read_attributes(reader, node, draft);
        read_gid(reader, node, &own, draft);
    }
    return draft;
}

// Takes what the object leaves unsaid from its tile, and returns its middle before any rotation.
static MapPoint apply_tile(Draft *draft) {
    MapObject *object = &draft->object;
    const Tileset *tileset = draft->tileset;
    const MapTile *tile = tileset_find_tile(tileset, draft->tile & MAP_CELL_TILE);
    if (tile != NULL) {
        object->tile_properties = tile->properties;
        object->kind = *object->kind != '\0' ? object->kind : tile->kind;
    }
    MapRect source = tileset_picture(tileset, draft->tile & MAP_CELL_TILE, 0).source;
    object->width = object->width != 0 ? object->width : source.width;
    object->height = object->height != 0 ? object->height : source.height;
    return (MapPoint){
        object->width * (0.5 - tileset->anchor.x + tileset->offset.x / MAX(source.width, 1)),
        object->height * (0.5 - tileset->anchor.y + tileset->offset.y / MAX(source.height, 1)),
    };
}

static MapPoint middle_of(Draft *draft) {
    const MapObject *object = &draft->object;
    if (draft->tileset != NULL)
        return apply_tile(draft);
    if (draft->has_points)
        return draft->middle;
    return (MapPoint){object->width / 2, object->height / (object->shape == MAP_TILE ? -2 : 2)};
}

// Finds the object's centre, and returns how it would be drawn.
static MapSprite place_object(Draft *draft, MapPoint offset) {
    MapObject *object = &draft->object;
    MapPoint middle = middle_of(draft);
    double sine = 0;
    double cosine = 0;
    maths_sincos_degrees(object->rotation, &sine, &cosine);
    object->origin = (MapPoint){object->origin.x + offset.x, object->origin.y + offset.y};
    MapPoint centre = {object->origin.x + middle.x * cosine - middle.y * sine,
                       object->origin.y + middle.x * sine + middle.y * cosine};
    object->centre = centre;

    double reach_x = (fabs(object->width * cosine) + fabs(object->height * sine)) / 2;
    double reach_y = (fabs(object->width * sine) + fabs(object->height * cosine)) / 2;
    if (draft->tile & MAP_CELL_SWAP_XY)
        reach_x = reach_y = fmax(reach_x, reach_y);
    return (MapSprite){
        .tileset = draft->tileset,
        .tile = draft->tile,
        .centre = centre,
        .width = object->width,
        .height = object->height,
        .rotation = object->rotation,
        .box = {centre.x - reach_x, centre.y - reach_y, centre.x + reach_x, centre.y + reach_y},
    };
}

static int compare_depths(const void *left, const void *right) {
    const SortedSprite *a = left;
    const SortedSprite *b = right;
    return (a->depth > b->depth) - (a->depth < b->depth);
}

static void add_sprite_layer(TileMap *map, GArray *sorted, MapLayer layer) {
    g_array_sort(sorted, compare_depths);
    g_autofree MapSprite *sprites = g_new(MapSprite, sorted->len);
    for (guint i = 0; i < sorted->len; i++)
        sprites[i] = g_array_index(sorted, SortedSprite, i).sprite;
    layer.kind = LAYER_SPRITES;
    layer.sprites = sprite_grid_new(sprites, sorted->len);
    layer.style.offset = (MapPoint){0}; // the objects have it already
    map_add_layer(map, layer);
}

// Adds an <objectgroup>'s objects to the map, and a layer for those that are tiles.
static void tmx_objects(TmxReader *reader, const XmlNode *group, MapLayer layer) {
    static const char *const ORDERS[] = {"topdown", "index", NULL};
    bool top_down = xml_choice(group, "draworder", 0, ORDERS) == 0;
    g_autoptr(GArray) sprites = g_array_new(false, false, sizeof(SortedSprite));
    for (const XmlNode *node = xml_child(group, "object"); node; node = xml_next(node, "object")) {
        Draft draft = *template_of(reader, node);
        read_attributes(reader, node, &draft);
        read_gid(reader, node, NULL, &draft);
        SortedSprite sorted = {.sprite = place_object(&draft, layer.style.offset)};
        sorted.depth = top_down ? draft.object.origin.y : 0;
        draft.object.visible &= layer.visible;
        g_array_append_val(reader->map->content->objects, draft.object);
        if (draft.tileset != NULL && draft.object.visible)
            g_array_append_val(sprites, sorted);
    }
    if (sprites->len > 0)
        add_sprite_layer(reader->map, sprites, layer);
}

enum { MAX_PARALLAX = 1000 };

// A layer or group with what its groups pass down.
static MapLayer inherit(const XmlNode *node, MapLayer group) {
    MapLayer layer = {.visible = xml_flag(node, "visible", true) && group.visible};
    MapLayerStyle *style = &layer.style;
    *style = group.style;
    style->offset.x += tmx_pixels(node, "offsetx", 0);
    style->offset.y += tmx_pixels(node, "offsety", 0);
    style->parallax.x *= xml_number(node, "parallaxx", 1, -MAX_PARALLAX, MAX_PARALLAX);
    style->parallax.y *= xml_number(node, "parallaxy", 1, -MAX_PARALLAX, MAX_PARALLAX);

    uint32_t tint = tmx_color(node, "tintcolor", UINT32_MAX);
    const uint8_t channels[] = {(uint8_t)(tint >> 16), (uint8_t)(tint >> 8), (uint8_t)tint,
                                (uint8_t)(tint >> 24)};
    for (size_t i = 0; i < G_N_ELEMENTS(channels); i++)
        style->tint[i] *= (float)channels[i] / UINT8_MAX;
    style->tint[3] *= (float)xml_number(node, "opacity", 1, 0, 1);
    return layer;
}

static void read_tile_layer(TmxReader *reader, const XmlNode *node, MapLayer layer) {
    layer.kind = LAYER_TILES;
    layer.grid = tmx_cells(reader, node);
    uint32_t unknown = map_add_layer(reader->map, layer);
    if (unknown != 0 && !xml_failed(node->document))
        xml_warn(node, "no tileset has tile %u; such cells are not drawn", unknown);
}

static void read_image_layer(TmxReader *reader, const XmlNode *node, MapLayer layer) {
    const XmlNode *image = xml_child(node, "image");
    if (image == NULL || *xml_text(image, "source", "") == '\0')
        return;
    layer.kind = LAYER_IMAGE;
    layer.picture = tmx_image(reader, image);
    layer.repeat_x = xml_flag(node, "repeatx", false);
    layer.repeat_y = xml_flag(node, "repeaty", false);
    // Old files place an image layer with x and y.
    layer.style.offset.x += tmx_pixels(node, "x", 0);
    layer.style.offset.y += tmx_pixels(node, "y", 0);
    if (layer.picture.image != NO_IMAGE)
        map_add_layer(reader->map, layer);
}

static void read_group(TmxReader *reader, const XmlNode *parent, MapLayer group) {
    static const struct {
        const char *element;
        void (*read)(TmxReader *, const XmlNode *, MapLayer);
    } KINDS[] = {
        {"layer", read_tile_layer},
        {"objectgroup", tmx_objects},
        {"imagelayer", read_image_layer},
        {"group", read_group},
    };
    for (const XmlNode *node = parent->first_child; node != NULL; node = node->next) {
        for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
            if (xml_is(node, KINDS[i].element))
                KINDS[i].read(reader, node, inherit(node, group));
        }
    }
}

static int compare_ranges(const void *left, const void *right) {
    const TileRange *a = left;
    const TileRange *b = right;
    return (a->first_gid > b->first_gid) - (a->first_gid < b->first_gid);
}

static void read_tilesets(TmxReader *reader, const XmlNode *root) {
    GArray *ranges = reader->map->content->ranges;
    for (const XmlNode *node = xml_child(root, "tileset"); node; node = xml_next(node, "tileset")) {
        TileRange range = tmx_tileset(reader, node);
        if (range.tileset != NULL)
            g_array_append_val(ranges, range);
    }
    g_array_sort(ranges, compare_ranges);
}

static MapRect filled_area(const MapContent *content) {
    MapRect filled = {0};
    for (guint i = 0; i < content->layers->len; i++) {
        const CellGrid *grid = &g_array_index(content->layers, MapLayer, i).grid;
        for (int row = grid->area.y; row < grid->area.y + grid->area.height; row++) {
            for (int column = grid->area.x; column < grid->area.x + grid->area.width; column++) {
                if (cell_grid_at(grid, column, row) != 0)
                    filled = map_rect_union(filled, (MapRect){column, row, 1, 1});
            }
        }
    }
    return filled;
}

static TileMap *read_header(const XmlNode *root) {
    static const char *const ORDERS[] = {"right-down", "right-up", "left-down", "left-up", NULL};
    static const char *const NEEDED[] = {"width", "height", "tilewidth", "tileheight"};
    const char *orientation = xml_text(root, "orientation", "orthogonal");
    if (g_ascii_strcasecmp(orientation, "orthogonal") != 0)
        xml_error(root, "this map is %.40s; only orthogonal maps are supported", orientation);
    for (size_t i = 0; i < G_N_ELEMENTS(NEEDED); i++) {
        if (xml_text(root, NEEDED[i], NULL) == NULL)
            xml_error(root, "the map has no %s", NEEDED[i]);
    }
    int width = xml_integer(root, "width", 0, 0, LIMIT_MAP_CELLS);
    int height = xml_integer(root, "height", 0, 0, LIMIT_MAP_CELLS);
    int tile_width = xml_integer(root, "tilewidth", 1, 1, LIMIT_PICTURE_SIDE);
    int tile_height = xml_integer(root, "tileheight", 1, 1, LIMIT_PICTURE_SIDE);
    TileMap *map = tile_map_new(width, height, tile_width, tile_height);
    map->infinite = xml_flag(root, "infinite", false);
    map->background = tmx_color(root, "backgroundcolor", 0);
    int order = xml_choice(root, "renderorder", 0, ORDERS);
    map->content->draws_upwards = g_str_has_suffix(ORDERS[order], "up");
    map->content->draws_leftwards = g_str_has_prefix(ORDERS[order], "left");
    map->content->parallax_origin.x = tmx_pixels(root, "parallaxoriginx", 0);
    map->content->parallax_origin.y = tmx_pixels(root, "parallaxoriginy", 0);
    return map;
}

static void keep_includes(TileMap *map, GHashTable *documents) {
    g_autoptr(GList) paths = g_hash_table_get_keys(documents);
    map->includes = map_allocate(map, g_hash_table_size(documents), sizeof *map->includes);
    for (GList *link = paths; link != NULL; link = link->next)
        map->includes[map->include_count++] = map_keep_text(map, link->data);
}

static gboolean has_failed(void *path, void *document, void *unused) {
    return document == NULL || xml_failed(document);
}

// NULL if there were errors.
static TileMap *tmx_read(const XmlNode *root, Diagnostics *diagnostics) {
    g_autoptr(TileMap) map = read_header(root);
    if (xml_failed(root->document))
        return NULL;
    g_autoptr(GHashTable) documents =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)xml_free);
    g_autoptr(GHashTable) finders =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)file_finder_free);
    g_autoptr(GHashTable) tilesets = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) templates = g_hash_table_new(NULL, NULL);
    TmxReader reader = {.map = map,
                        .diagnostics = diagnostics,
                        .finders = finders,
                        .documents = documents,
                        .tilesets = tilesets,
                        .templates = templates};

    read_tilesets(&reader, root);
    read_group(&reader, root, (MapLayer){.visible = true, .style = MAP_LAYER_PLAIN});
    if (xml_failed(root->document) || g_hash_table_find(documents, has_failed, NULL) != NULL)
        return NULL;
    keep_includes(map, documents);
    bool has_own_area = map->infinite && map->filled_cell_count > 0;
    map_set_area(map, has_own_area ? filled_area(map->content) : map->content->area);
    return g_steal_pointer(&map);
}

// Tells the two kinds of map file apart, and reads the simple one:
//
//   <map>
//     <tilerow><tilecol>0</tilecol><tilecol>3</tilecol></tilerow>
//   </map>
//
// Its root may have any name. A number is a tile of the stage's sheet, counted from 0.

enum { DEFAULT_TILE_SIZE = 16 };

static void read_row(const XmlNode *row, size_t width, uint32_t *cells) {
    const XmlNode *node = xml_child(row, "tilecol");
    for (size_t column = 0; column < width; column++, node = xml_next(node, "tilecol")) {
        guint64 tile = 0;
        if (!g_ascii_string_to_unsigned(node->text, 10, 0, MAP_CELL_TILE - 1, &tile, NULL))
            xml_error(node, "a <tilecol> holds a tile's number, from 0; not '%.40s'", node->text);
        cells[column] = (uint32_t)tile + 1;
    }
}

// The rows are all checked first, so the grid is no larger than the file.
static size_t common_width(const XmlNode *first_row) {
    size_t width = xml_count_children(first_row, "tilecol");
    if (width == 0)
        return xml_error(first_row, "this row has no <tilecol>");
    for (const XmlNode *row = first_row; row != NULL; row = xml_next(row, "tilerow")) {
        size_t count = xml_count_children(row, "tilecol");
        if (count != width)
            return xml_error(row, "this row has %zu tiles, but the first has %zu", count, width);
    }
    return width;
}

static TileMap *read_rows(const XmlNode *root, const TileSheet *sheet) {
    const XmlNode *row = xml_child(root, "tilerow");
    size_t width = common_width(row);
    size_t height = xml_count_children(root, "tilerow");
    if (width == 0)
        return NULL;
    g_autoptr(TileMap) map =
        tile_map_new((int)width, (int)height, sheet->tile_width, sheet->tile_height);
    MapLayer layer = {.kind = LAYER_TILES, .visible = true, .style = MAP_LAYER_PLAIN};
    layer.grid.area = map->content->area;
    layer.grid.cells = map_allocate(map, width * height, sizeof(uint32_t));
    for (size_t y = 0; y < height; y++, row = xml_next(row, "tilerow"))
        read_row(row, width, layer.grid.cells + y * width);
    if (xml_failed(root->document))
        return NULL;

    map_add_sheet(map, sheet, 1);
    uint32_t unknown = map_add_layer(map, layer);
    if (sheet->path != NULL &&
        g_array_index(map->content->ranges, TileRange, 0).tileset->columns == 0)
        xml_warn(root, "nothing is drawn: the sheet '%s' must be a PNG at least a tile wide",
                 sheet->path);
    else if (unknown != 0)
        xml_warn(root, "the sheet has no tile %u; such cells are not drawn", unknown - 1);
    return g_steal_pointer(&map);
}

TileMap *tile_map_load(const char *path, const TileSheet *sheet, Diagnostics *diagnostics) {
    static const TileSheet NO_SHEET = {.tile_width = DEFAULT_TILE_SIZE,
                                       .tile_height = DEFAULT_TILE_SIZE};
    g_autoptr(XmlDocument) document = xml_load(path, LIMIT_MAP_BYTES, diagnostics);
    if (document == NULL)
        return NULL;
    const XmlNode *root = xml_root(document);
    if (xml_child(root, "tilerow") != NULL)
        return read_rows(root, sheet != NULL ? sheet : &NO_SHEET);
    if (xml_is(root, "map"))
        return tmx_read(root, diagnostics);
    xml_error(root, "this is no map: expected Tiled's <map> or rows of <tilerow>, not <%.40s>",
              root->name);
    return NULL;
}
