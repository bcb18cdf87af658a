// Tells the two kinds of map file apart, and reads the simple one:
//
//   <map>
//     <tilerow><tilecol>0</tilecol><tilecol>3</tilecol></tilerow>
//   </map>
//
// Its root may have any name. A number is a tile of the stage's sheet, counted from 0.
#include "base/limits.h"
#include "shmup/map/read/tmx.h"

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
