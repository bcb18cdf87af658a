// From a cell's number to the part of an image that it shows.
#include "base/limits.h"
#include "shmup/map/content.h"

#include <stdlib.h>

static int compare_with_tile(const void *id, const void *tile) {
    uint32_t wanted = *(const uint32_t *)id;
    uint32_t found = ((const MapTile *)tile)->id;
    return (wanted > found) - (wanted < found);
}

const MapTile *tileset_find_tile(const Tileset *tileset, uint32_t id) {
    if (tileset->described_count == 0)
        return NULL;
    return bsearch(&id, tileset->tiles, tileset->described_count, sizeof(MapTile),
                   compare_with_tile);
}

const Tileset *map_find_tileset(const MapContent *content, uint32_t cell, uint32_t *id) {
    uint32_t gid = cell & MAP_CELL_TILE;
    guint after = 0; // becomes the first range that starts above `gid`
    for (guint end = content->ranges->len; after < end;) {
        guint middle = after + (end - after) / 2;
        if (g_array_index(content->ranges, TileRange, middle).first_gid <= gid)
            after = middle + 1;
        else
            end = middle;
    }
    if (after == 0)
        return NULL;
    TileRange range = g_array_index(content->ranges, TileRange, after - 1);
    const Tileset *tileset = range.tileset;
    *id = gid - range.first_gid;
    bool exists = tileset->is_sheet ? tileset->tile_count == 0 || *id < tileset->tile_count
                                    : tileset_find_tile(tileset, *id) != NULL;
    return exists ? tileset : NULL;
}

static uint32_t frame_at(const MapTile *tile, int64_t time_ms) {
    int64_t loop_ms = tile->frames[tile->frame_count - 1].ends_ms;
    int64_t into_ms = loop_ms > 0 ? (time_ms % loop_ms + loop_ms) % loop_ms : -1;
    size_t frame = 0;
    for (size_t end = tile->frame_count - 1; frame < end;) {
        size_t middle = frame + (end - frame) / 2;
        if (tile->frames[middle].ends_ms <= into_ms)
            frame = middle + 1;
        else
            end = middle;
    }
    return tile->frames[frame].tile;
}

MapPicture tileset_picture(const Tileset *tileset, uint32_t id, int64_t time_ms) {
    const MapPicture nothing = {.image = NO_IMAGE};
    const MapTile *tile = tileset_find_tile(tileset, id);
    if (tile != NULL && tile->frame_count > 0) {
        id = frame_at(tile, time_ms);
        tile = tileset_find_tile(tileset, id);
    }
    if (!tileset->is_sheet)
        return tile != NULL ? tile->picture : nothing;
    if (tileset->columns == 0)
        return nothing;
    int64_t column = id % (uint32_t)tileset->columns;
    int64_t row = id / (uint32_t)tileset->columns;
    int64_t x = tileset->margin + column * (tileset->tile_width + tileset->spacing);
    int64_t y = tileset->margin + row * (tileset->tile_height + tileset->spacing);
    if (x > LIMIT_MAP_PIXELS || y > LIMIT_MAP_PIXELS)
        return nothing;
    return (MapPicture){tileset->image,
                        {(int)x, (int)y, tileset->tile_width, tileset->tile_height}};
}
