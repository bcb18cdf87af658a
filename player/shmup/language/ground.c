#include "shmup/language/ground.h"

#include "base/limits.h"
#include "base/paths.h"
#include "shmup/language/named_file.h"
#include "shmup/map/tile_map.h"

#define BUNDLED_TILE_SIZE 32
#define BUNDLED_COLUMNS 8

static NamedFile file_named_by(const SymbolTable *symbols, const StageDef *stage, const char *key,
                               const char *name) {
    return (NamedFile){key, name, block_location(stage->is.block, key), symbols->folder};
}

static void warn_of_sheet(BlockReader *reader, NamedFile file) {
    Nearest nearest = {.wanted = file.name};
    for (size_t i = 0; i < SHEET_COUNT; i++)
        nearest_offer(&nearest, SHEET_NAMES[i]);
    if (nearest.best)
        report_unknown(reader, SEVERITY_WARNING, file.where, file.what, &nearest);
    else
        named_file_report(file, reader, SEVERITY_WARNING);
}

// Such a file is read all the same, but whoever is sent the folder will lack it.
static void warn_if_elsewhere(SymbolTable *symbols, NamedFile file, const char *path) {
    g_autofree char *bundled = paths_bundled("charts/shmup");
    if (named_file_lies_under(path, symbols->folder) || named_file_lies_under(path, bundled))
        return;
    block_reader_report(symbols->reader, SEVERITY_WARNING, file.where,
                        "the %s '%s' is outside the stage's folder, so it is not shared with it",
                        file.what, file.name);
}

// `path` is set to the sheet's path, which the caller frees.
static TileSheet find_sheet(SymbolTable *symbols, const StageDef *stage, char **path) {
    const char *name = stage->tileset ? stage->tileset : SHEET_NAMES[SHEET_NEBULA];
    int bundled = text_index(name, SHEET_NAMES, SHEET_COUNT);
    const NamedFile file = file_named_by(symbols, stage, "tileset", name);
    *path = bundled < 0 ? named_file_find(file) : NULL;
    if (*path) {
        warn_if_elsewhere(symbols, file, *path);
        g_ptr_array_add(symbols->reader->files, g_canonicalize_filename(*path, NULL));
        int size = stage->tile_size > 0 ? stage->tile_size : BUNDLED_TILE_SIZE;
        return (TileSheet){.path = *path, .tile_width = size, .tile_height = size};
    }
    if (bundled < 0 && symbols->folder)
        warn_of_sheet(symbols->reader, file);
    *path = bundled_sheet_path(bundled < 0 ? SHEET_NEBULA : (BundledSheet)bundled);
    return (TileSheet){.path = *path,
                       .tile_width = BUNDLED_TILE_SIZE,
                       .tile_height = BUNDLED_TILE_SIZE,
                       .columns = BUNDLED_COLUMNS};
}

// Maps are full of other things, so a `wall` must not be taken for a `wasp`.
static bool is_near_miss(const Nearest *nearest) {
    const size_t long_name = 7;
    return nearest->best && nearest->distance > 0 &&
           nearest->distance <= (strlen(nearest->best) >= long_name ? 2 : 1);
}

static void warn_of_near_misses(SymbolTable *symbols, const TileMap *map, const char *path) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < map->object_count && g_hash_table_size(seen) < LIMIT_DIAGNOSTICS; i++) {
        const MapObject *object = &map->objects[i];
        Nearest nearest = {.wanted = *object->kind ? object->kind : object->name};
        if (!object->visible || !*nearest.wanted || map_object_property(object, "entity") ||
            g_hash_table_contains(seen, nearest.wanted) ||
            symbol_table_defines(symbols, KIND_ENTITY, object->name))
            continue;
        g_hash_table_add(seen, (char *)nearest.wanted);
        symbol_table_offer_names(symbols, KIND_ENTITY, &nearest);
        if (is_near_miss(&nearest))
            block_reader_report(symbols->reader, SEVERITY_WARNING,
                                (Location){.file = path, .line = object->line},
                                "'%s' is no entity, so this places nothing; did you mean '%s'?",
                                nearest.wanted, nearest.best);
    }
}

// An object is an enemy if its `entity` property, its class or its name is an Entity.
static const char *known_entity_of(SymbolTable *symbols, const MapObject *object) {
    const char *asked = map_object_property(object, "entity");
    const char *names[] = {asked ? asked : "", object->kind, object->name};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (*names[i] && symbol_table_find(symbols, KIND_ENTITY, names[i]))
            return names[i];
    return NULL;
}

void ground_review_objects(SymbolTable *symbols, const TileMap *map, Point size, const char *path) {
    warn_of_near_misses(symbols, map, path);
    for (size_t i = 0; i < map->object_count; i++) {
        const MapObject *object = &map->objects[i];
        const MapPoint at = object->centre;
        const bool is_outside = at.x < 0 || at.y < 0 || at.x > size.x || at.y > size.y;
        const char *entity =
            object->visible && is_outside ? known_entity_of(symbols, object) : NULL;
        if (entity)
            block_reader_report(
                symbols->reader, SEVERITY_WARNING, (Location){.file = path, .line = object->line},
                "this '%s' is outside the map, which is from (0, 0) to (%.0f, %.0f)", entity,
                size.x, size.y);
    }
}

static Point size_of(const StageDef *stage, const TileMap *map) {
    return is_given(stage->map_size.x)
               ? stage->map_size
               : (Point){MAX(map->pixel_width, 1), MAX(map->pixel_height, 1)};
}

// One warning is enough for a map that is elsewhere with all its parts.
static void review_files(SymbolTable *symbols, NamedFile file, const char *path, const TileMap *map,
                         const TileSheet *sheet) {
    if (!named_file_lies_under(path, symbols->folder)) {
        warn_if_elsewhere(symbols, file, path);
        return;
    }
    for (size_t i = 0; i < map->include_count + map->image_count; i++) {
        const char *part =
            i < map->include_count ? map->includes[i] : map->images[i - map->include_count].path;
        g_autofree char *name = g_path_get_basename(part);
        if (!g_str_equal(part, sheet->path))
            warn_if_elsewhere(symbols, (NamedFile){"map's file", name, file.where, file.folder},
                              part);
    }
}

// For a stage that carries its map's size and objects, as a stored one does, the file is only
// scenery: whatever has become of it, the stage plays.
static TileMap *read_scenery(BlockReader *reader, NamedFile file, const char *path,
                             const TileSheet *sheet) {
    g_autoptr(Diagnostics) flaws = diagnostics_new();
    TileMap *map = tile_map_load(path, sheet, flaws);
    if (map)
        diagnostics_append(reader->diagnostics, flaws);
    else
        block_reader_report(reader, SEVERITY_WARNING, file.where, "the map is not drawn: %s",
                            diagnostics_first_error(flaws)->message);
    return map;
}

static TileMap *read_map(SymbolTable *symbols, const StageDef *stage, const TileSheet *sheet) {
    BlockReader *reader = symbols->reader;
    const NamedFile file = file_named_by(symbols, stage, "map", stage->map);
    g_autofree char *path = named_file_find(file);
    bool is_needed = stage->map_objects || !is_given(stage->map_size.x);
    if (!path) {
        bool is_error = is_needed && !named_file_is_special(file);
        if (is_error || symbols->folder)
            named_file_report(file, reader, is_error ? SEVERITY_ERROR : SEVERITY_WARNING);
        return NULL;
    }
    g_ptr_array_add(reader->files, g_canonicalize_filename(path, NULL));
    if (!is_needed)
        return read_scenery(reader, file, path, sheet);
    TileMap *map = tile_map_load(path, sheet, reader->diagnostics);
    reader->error_count += map == NULL;
    if (map)
        review_files(symbols, file, path, map, sheet);
    if (map && stage->map_objects)
        ground_review_objects(symbols, map, size_of(stage, map), path);
    return map;
}

static void append_point(GString *text, const char *key, Point point) {
    char x[G_ASCII_DTOSTR_BUF_SIZE];
    char y[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(text, "%s = (%s, %s) ", key, g_ascii_dtostr(x, sizeof x, point.x),
                           g_ascii_dtostr(y, sizeof y, point.y));
}

static const char *entity_of(SymbolTable *symbols, const char *map_name, const MapObject *object) {
    const char *asked = map_object_property(object, "entity");
    const char *known = known_entity_of(symbols, object);
    if (known)
        return known;
    if (asked) {
        Nearest nearest = {.wanted = asked};
        symbol_table_offer_names(symbols, KIND_ENTITY, &nearest);
        report_unknown(symbols->reader, SEVERITY_WARNING,
                       (Location){.file = map_name, .line = object->line}, "entity", &nearest);
    }
    return NULL;
}

// A property of Tiled's own colour type is #AARRGGBB.
static void append_color(GString *text, const char *color) {
    const size_t with_alpha = strlen("#AARRGGBB");
    if (!color)
        return;
    g_autofree char *opaque = *color == '#' && strlen(color) == with_alpha
                                  ? g_strconcat("#", color + strlen("#AA"), NULL)
                                  : g_strdup(color);
    int parsed = 0;
    if (text_index(opaque, COLOR_NAMES, COLOR_COUNT) >= 0 || stage_color_parse(opaque, &parsed))
        g_string_append_printf(text, "color = %s ", opaque);
}

static void append_objects(GString *text, SymbolTable *symbols, const StageDef *stage,
                           const TileMap *map) {
    int count = 0;
    for (size_t i = 0; i < map->object_count; i++) {
        const MapObject *object = &map->objects[i];
        const char *entity = object->visible ? entity_of(symbols, stage->map, object) : NULL;
        if (!entity)
            continue;
        if (++count > LIMIT_ENEMIES) {
            block_reader_report(symbols->reader, SEVERITY_ERROR,
                                block_location(stage->is.block, "map"),
                                "the map places more than the limit of %d enemies", LIMIT_ENEMIES);
            return;
        }
        g_string_append(text, "\nGround { ");
        append_point(text, "at", (Point){object->centre.x, object->centre.y});
        append_color(text, map_object_property(object, "color"));
        g_string_append(text, "entity = ");
        block_write_string(text, entity);
        g_string_append(text, " }");
    }
}

static void write_into_stage(const StageGround *ground, SymbolTable *symbols,
                             const StageDef *stage) {
    g_autoptr(GString) text = g_string_new(NULL);
    append_point(text, "mapSize", ground->size);
    g_string_append_printf(text, "tileSize = %d mapObjects = false", (int)ground->tile_size);
    if (stage->map && stage->map_objects)
        append_objects(text, symbols, stage, ground->map);
    Block *block = (Block *)stage->is.block;
    block_remove_entries(block, "mapSize");
    block_remove_entries(block, "tileSize");
    block_remove_entries(block, "mapObjects");
    block_reader_read_text(symbols->reader, block, stage->map ? stage->map : "terrain", text->str,
                           NULL);
}

void ground_load(StageGround *ground, SymbolTable *symbols, const StageDef *stage) {
    g_autofree char *sheet_path = NULL;
    TileSheet sheet = find_sheet(symbols, stage, &sheet_path);
    ground->map = stage->map ? read_map(symbols, stage, &sheet) : NULL;
    for (size_t i = 0; ground->map && i < ground->map->include_count; i++)
        g_ptr_array_add(symbols->reader->files, g_strdup(ground->map->includes[i]));
    if (!ground->map)
        ground->map = terrain_new(&sheet, (uint64_t)stage->terrain);
    ground->size = size_of(stage, ground->map);
    ground->tile_size = stage->tile_size > 0 ? stage->tile_size : ground->map->tile_height;
    if (symbols->reader->error_count == 0)
        write_into_stage(ground, symbols, stage);
}
