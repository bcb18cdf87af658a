// The <data> of a tile layer, in each of its encodings, whole or in chunks.
#include "base/limits.h"
#include "shmup/map/read/tmx.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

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

bool tmx_take_cell(const char **text, uint32_t *cell) {
    char *end = NULL;
    guint64 number = g_ascii_isdigit(**text) ? g_ascii_strtoull(*text, &end, 10) : G_MAXUINT64;
    if (number > UINT32_MAX)
        return false;
    *cell = clean_cell((uint32_t)number);
    *text = end;
    return true;
}

uint32_t tmx_gid(const XmlNode *node) {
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

CellGrid tmx_cells(TmxReader *reader, const XmlNode *layer) {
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
