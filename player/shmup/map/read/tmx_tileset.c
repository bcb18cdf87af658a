// <tileset>: a sheet cut into a grid, or a collection of images.
#include "base/limits.h"
#include "shmup/map/read/tmx.h"

#include <stdlib.h>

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

static int compare_tiles(const void *left, const void *right) {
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
    qsort(tileset->tiles, tileset->described_count, sizeof(MapTile), compare_tiles);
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

TileRange tmx_tileset(TmxReader *reader, const XmlNode *node) {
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
