// Each sprite is in the square that holds its top left, or in one extra list if it is larger than a
// square. A visit merges the lists of the squares in view, each of which is in drawing order.
#include "shmup/map/sprite_grid.h"

#include <math.h>

enum {
    SMALLEST_SQUARE = 256,
    SQUARES_PER_SPRITE = 4, // at most, however far apart they lie
    MAX_MERGED_LISTS = 64,  // a view across more than this simply looks at every sprite
};

static const uint32_t LIST_END = UINT32_MAX;

struct SpriteGrid {
    MapSprite *sprites;
    size_t count;
    MapBox bounds;
    double side;
    int64_t columns, rows;
    uint32_t *first; // of each square's list
    uint32_t first_large;
    uint32_t *next; // for each sprite
};

static void choose_squares(SpriteGrid *grid) {
    grid->bounds = grid->sprites[0].box;
    for (size_t i = 1; i < grid->count; i++)
        grid->bounds = map_box_union(grid->bounds, grid->sprites[i].box);
    double columns = 0;
    double rows = 0;
    grid->side = SMALLEST_SQUARE / 2.0;
    do {
        grid->side *= 2;
        columns = 1 + floor((grid->bounds.right - grid->bounds.left) / grid->side);
        rows = 1 + floor((grid->bounds.bottom - grid->bounds.top) / grid->side);
    } while (columns * rows > SQUARES_PER_SPRITE * (double)grid->count);
    grid->columns = (int64_t)columns;
    grid->rows = (int64_t)rows;
}

static int64_t column_at(const SpriteGrid *grid, double x) {
    return (int64_t)fmin(fmax((x - grid->bounds.left) / grid->side, 0), (double)grid->columns - 1);
}

static int64_t row_at(const SpriteGrid *grid, double y) {
    return (int64_t)fmin(fmax((y - grid->bounds.top) / grid->side, 0), (double)grid->rows - 1);
}

SpriteGrid *sprite_grid_new(const MapSprite *sprites, size_t count) {
    SpriteGrid *grid = g_new0(SpriteGrid, 1);
    grid->sprites = g_memdup2(sprites, count * sizeof *sprites);
    grid->count = count;
    choose_squares(grid);
    grid->next = g_new(uint32_t, count);
    grid->first = g_new(uint32_t, grid->columns * grid->rows);
    grid->first_large = LIST_END;
    for (int64_t square = 0; square < grid->columns * grid->rows; square++)
        grid->first[square] = LIST_END;

    for (size_t i = count; i-- > 0;) {
        MapBox box = sprites[i].box;
        uint32_t *first =
            &grid->first[row_at(grid, box.top) * grid->columns + column_at(grid, box.left)];
        if (box.right - box.left > grid->side || box.bottom - box.top > grid->side)
            first = &grid->first_large;
        grid->next[i] = *first;
        *first = (uint32_t)i;
    }
    return grid;
}

void sprite_grid_free(SpriteGrid *grid) {
    if (grid == NULL)
        return;
    g_free(grid->sprites);
    g_free(grid->first);
    g_free(grid->next);
    g_free(grid);
}

MapBox sprite_grid_bounds(const SpriteGrid *grid) {
    return grid->bounds;
}

// Returns how many lists `box` needs, or 0 if they are too many.
static size_t gather_lists(const SpriteGrid *grid, MapBox box, uint32_t heads[MAX_MERGED_LISTS]) {
    int64_t left = column_at(grid, box.left - grid->side);
    int64_t right = column_at(grid, box.right);
    int64_t top = row_at(grid, box.top - grid->side);
    int64_t bottom = row_at(grid, box.bottom);
    if ((right - left + 1) * (bottom - top + 1) >= MAX_MERGED_LISTS)
        return 0;
    size_t count = 0;
    heads[count++] = grid->first_large;
    for (int64_t row = top; row <= bottom; row++) {
        for (int64_t column = left; column <= right; column++)
            heads[count++] = grid->first[row * grid->columns + column];
    }
    return count;
}

static uint32_t take_earliest(const SpriteGrid *grid, uint32_t *heads, size_t count) {
    uint32_t *earliest = heads;
    for (uint32_t *head = heads; head < heads + count; head++) {
        if (*head < *earliest)
            earliest = head;
    }
    uint32_t sprite = *earliest;
    if (sprite != LIST_END)
        *earliest = grid->next[sprite];
    return sprite;
}

size_t sprite_grid_visit(const SpriteGrid *grid, MapBox box,
                         void (*visit)(void *user, const MapSprite *sprite), void *user) {
    uint32_t heads[MAX_MERGED_LISTS];
    size_t lists = gather_lists(grid, box, heads);
    size_t seen = 0;
    for (; seen < grid->count; seen++) {
        size_t sprite = lists > 0 ? take_earliest(grid, heads, lists) : seen;
        if (sprite == LIST_END)
            break;
        if (map_boxes_touch(grid->sprites[sprite].box, box))
            visit(user, &grid->sprites[sprite]);
    }
    return seen;
}
