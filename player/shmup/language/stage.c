#include "base/files.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/paths.h"
#include "shmup/language/binder.h"
#include "shmup/language/named_file.h"
#include "shmup/language/stage_private.h"

// Finds the chart that a stage is played on, by its name or by its hash.

static bool has_sha256(const char *path, const char *sha256) {
    size_t size = 0;
    g_autofree char *bytes = file_read(path, LIMIT_CHART_BYTES, &size, NULL);
    char found[SHA256_HEX_SIZE] = "";
    if (bytes)
        hash_sha256(bytes, size, found);
    return strcmp(found, sha256) == 0;
}

// Looks in `folder`, and `depth` levels of folders below it.
static char *find_by_sha256(const char *folder, const char *sha256, int depth) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (chart_has_extension(name) && has_sha256(path, sha256))
            return g_steal_pointer(&path);
        char *below = depth > 0 ? find_by_sha256(path, sha256, depth - 1) : NULL;
        if (below)
            return below;
    }
    return NULL;
}

static NamedFile chart_file(const Stage *stage) {
    const StageInfo *info = &stage->info;
    const Block *block = stage->definitions[DIFFICULTY_STANDARD]->is.block;
    return (NamedFile){"chart", info->chart ? info->chart : info->chart_sha256,
                       block_location(block, info->chart ? "chart" : "chartSha256"),
                       stage->symbols.folder};
}

static char *find_by_name(const Stage *stage) {
    const char *name = stage->info.chart;
    if (name && file_name_is_absolute(name) && g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return g_strdup(name);
    return name ? named_file_find(chart_file(stage)) : NULL;
}

char *stage_find_chart(const Stage *stage) {
    const char *sha256 = stage->info.chart_sha256;
    g_autofree char *named = find_by_name(stage);
    if (!sha256 || (named && has_sha256(named, sha256)))
        return g_steal_pointer(&named);
    char *found = stage->symbols.folder ? find_by_sha256(stage->symbols.folder, sha256, 0) : NULL;
    g_autofree char *bundled = paths_bundled("charts");
    if (!found)
        found = find_by_sha256(bundled, sha256, 1);
    // An edited chart under the same name is still the best there is.
    return found ? found : g_steal_pointer(&named);
}

void stage_report_missing_chart(const Stage *stage, Diagnostics *diagnostics) {
    g_autofree char *cause = named_file_explain(chart_file(stage));
    const Place place = location_place(chart_file(stage).where);
    // Whoever was sent the stage needs the song, and not the designer's path to it.
    if (stage_info(stage)->chart_sha256)
        diagnostics_error(diagnostics, place,
                          "no chart in the song library has its chartSha256, so add the song; %s",
                          cause);
    else
        diagnostics_error(diagnostics, place, "%s", cause);
}

static Stage *stage_new(const char *name, const char *folder, Diagnostics *diagnostics) {
    Stage *stage = g_new0(Stage, 1);
    block_reader_init(&stage->reader, diagnostics);
    stage->reader.may_hold = block_may_hold;
    symbol_table_init(&stage->symbols, &stage->reader, folder);
    stage->name = pool_keep(stage->reader.pool, g_strdup(name));
    return stage;
}

void stage_free(Stage *stage) {
    if (!stage)
        return;
    tile_map_free(stage->ground.map);
    symbol_table_clear(&stage->symbols);
    block_reader_clear(&stage->reader);
    g_free(stage);
}

static size_t count_blocks(const Block *parent, KindId kind) {
    size_t count = 0;
    for (const Block *block = parent->blocks; block; block = block->next)
        count += (block_kind_find(block->kind) == kind) + count_blocks(block, kind);
    return count;
}

static void describe_sections(Stage *stage, DefinitionList definitions) {
    StageSection *sections = pool_allocate(stage->reader.pool, StageSection, definitions.count);
    for (size_t i = 0; i < definitions.count; i++) {
        const SectionDef *section = definitions.items[i];
        sections[i] = (StageSection){.name = section->is.name,
                                     .kind = (SectionKind)section->kind,
                                     .from = section->from,
                                     .to = section->to};
    }
    stage->info.sections = sections;
    stage->info.section_count = definitions.count;
}

static void describe(Stage *stage) {
    const Block *own = &stage->symbols.own;
    const StageDef *definition = stage->definitions[DIFFICULTY_STANDARD];
    StageInfo *info = &stage->info;
    *info =
        (StageInfo){.name = "",
                    .title = "",
                    .files = (const char *const *)stage->reader.files->pdata,
                    .entity_count = count_blocks(own, KIND_ENTITY),
                    .cannon_count = count_blocks(own, KIND_CANNON) + count_blocks(own, KIND_VOLLEY),
                    .pattern_count = count_blocks(own, KIND_PATTERN),
                    .pictures = (const void *)stage->symbols.pictures->data,
                    .picture_count = stage->symbols.pictures->len,
                    .sounds = (const void *)stage->symbols.sounds->data,
                    .sound_count = stage->symbols.sounds->len};
    if (!definition)
        return;
    info->is_playable = true;
    info->name = definition->is.name;
    info->title = definition->title ? definition->title : info->name;
    info->chart = definition->chart;
    if (definition->chart_sha256)
        info->chart_sha256 =
            pool_keep(stage->reader.pool, g_ascii_strdown(definition->chart_sha256, -1));
    info->is_roaming = definition->steering != STEERING_LANE;
    describe_sections(stage, definition->sections);
}

// The chart and the ground belong to the stage as a whole.
static void check_shared_keys(Stage *stage, const Block *block) {
    static const char *const SHARED[] = {"chart",   "chartSha256", "map",     "tileset",
                                         "terrain", "tileSize",    "mapSize", "mapObjects",
                                         "library", "steering"};
    for (const Block *child = block->blocks; child; child = child->next) {
        if (text_index(child->kind, DIFFICULTY_NAMES, DIFFICULTY_COUNT) < 0)
            continue;
        for (const Entry *entry = child->entries; entry; entry = entry->next)
            if (text_index(entry->key, SHARED, G_N_ELEMENTS(SHARED)) >= 0)
                block_reader_report(&stage->reader, SEVERITY_ERROR, entry->where,
                                    "'%s' is the same at every difficulty", entry->key);
        check_shared_keys(stage, child);
    }
}

static bool bind_all(Stage *stage) {
    SymbolTable *symbols = &stage->symbols;
    if (!symbol_table_index(symbols))
        return false;
    const StageDef *first = bind_stage(symbols, DIFFICULTY_STANDARD);
    if (first)
        check_shared_keys(stage, first->is.block);
    if (first && stage->reader.error_count == 0) {
        ground_load(&stage->ground, symbols, first);
        first = bind_stage(symbols, DIFFICULTY_STANDARD);
    }
    stage->definitions[DIFFICULTY_STANDARD] = first;
    stage->definitions[DIFFICULTY_HYPER] = bind_stage(symbols, DIFFICULTY_HYPER);
    stage->definitions[DIFFICULTY_EASY] = bind_stage(symbols, DIFFICULTY_EASY);
    stage->reader.diagnostics = NULL;
    if (stage->reader.error_count > 0)
        return false;
    describe(stage);
    // What it borrowed goes into its resolved text, which then stands alone.
    if (first)
        block_set_text(stage->reader.pool, (Block *)first->is.block, "library", "false");
    return true;
}

Stage *stage_load(const char *path, Diagnostics *diagnostics) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(Stage) stage = stage_new(path, folder, diagnostics);
    if (!block_reader_read_file(&stage->reader, &stage->symbols.own, path) || !bind_all(stage))
        return NULL;
    return g_steal_pointer(&stage);
}

Stage *stage_parse(const char *name, const char *text, const char *folder,
                   Diagnostics *diagnostics) {
    g_autoptr(Stage) stage = stage_new(name, folder, diagnostics);
    if (!block_reader_read_text(&stage->reader, &stage->symbols.own, name, text, folder) ||
        !bind_all(stage))
        return NULL;
    return g_steal_pointer(&stage);
}

char *stage_resolved_text(const Stage *stage) {
    GString *text = g_string_new(NULL);
    for (const Block *block = stage->symbols.own.blocks; block; block = block->next)
        block_write(text, block);
    for (guint i = 0; i < stage->symbols.borrowed->len; i++)
        block_write(text, stage->symbols.borrowed->pdata[i]);
    return g_string_free(text, FALSE);
}

bool stage_has_extension(const char *path) {
    return file_has_extension(path, ".stage");
}

const TileMap *stage_map(const Stage *stage) {
    return stage->ground.map;
}

const StageInfo *stage_info(const Stage *stage) {
    return &stage->info;
}

static void clear_pattern(void *item) {
    LibraryPattern *pattern = item;
    g_free(pattern->name);
    g_free(pattern->about);
}

GArray *stage_library_patterns(Diagnostics *diagnostics) {
    g_autoptr(Stage) stage = stage_new("library", NULL, diagnostics);
    GArray *patterns = g_array_new(FALSE, FALSE, sizeof(LibraryPattern));
    g_array_set_clear_func(patterns, clear_pattern);
    for (const Block *block = symbol_table_library(&stage->symbols)->blocks; block;
         block = block->next) {
        if (block_kind_find(block->kind) != KIND_PATTERN)
            continue;
        const Entry *about = block_entry(block, "about");
        LibraryPattern pattern = {
            .name = g_strdup(block->name),
            .about = g_strdup(about && about->value->text ? about->value->text : "")};
        g_array_append_val(patterns, pattern);
    }
    return patterns;
}

static bool is_pattern(const Block *block) {
    KindId kind = block_kind_find(block->kind);
    return kind == KIND_PATTERN || kind == KIND_BULLETML;
}

GPtrArray *stage_own_patterns(const Stage *stage) {
    GPtrArray *names = g_ptr_array_new();
    for (const Block *block = stage->symbols.own.blocks; block; block = block->next)
        if (is_pattern(block))
            g_ptr_array_add(names, (char *)block->name);
    return names;
}

Stage *stage_for_pattern(const Stage *stage, const char *name, Diagnostics *diagnostics) {
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_bulletml = false;
    for (const Block *block = stage->symbols.own.blocks; block; block = block->next) {
        if (is_pattern(block) && g_ascii_strcasecmp(block->name, name) == 0) {
            is_bulletml = block_kind_find(block->kind) == KIND_BULLETML;
            block_write(text, block);
        }
    }
    g_string_append_printf(text, "Stage { chart = any  Cannon { exitPoint = (192, 120)  %s = ",
                           is_bulletml ? "every = 16  bulletml" : "every = 4  pattern");
    block_write_string(text, name);
    g_string_append(text, " } }\n");
    return stage_parse(stage->name, text->str, stage->symbols.folder, diagnostics);
}
