// <objectgroup>: shapes that a stage places enemies by, and tiles that stand anywhere.
#include "base/limits.h"
#include "base/numbers/maths.h"
#include "shmup/map/read/tmx.h"

#include <math.h>
#include <string.h>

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

void tmx_objects(TmxReader *reader, const XmlNode *group, MapLayer layer) {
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
