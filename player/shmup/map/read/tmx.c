// <map> and its layers.
#include "shmup/map/read/tmx.h"

#include "base/limits.h"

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

static gboolean has_failed(void *path, void *document, void *unused) {
    return document == NULL || xml_failed(document);
}

TileMap *tmx_read(const XmlNode *root, Diagnostics *diagnostics) {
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
    bool has_own_area = map->infinite && map->filled_cell_count > 0;
    map_set_area(map, has_own_area ? filled_area(map->content) : map->content->area);
    return g_steal_pointer(&map);
}
