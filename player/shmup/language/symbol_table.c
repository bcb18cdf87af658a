#include "shmup/language/symbol_table.h"

#include "base/limits.h"
#include "base/paths.h"
#include "shmup/bulletml/bulletml.h"
#include "shmup/language/inheritance.h"
#include "shmup/language/named_file.h"

static void bulletml_source_free(void *program) {
    bulletml_program_free(program);
}

// Returns the text, and the path that it came from.
static char *read_source(SymbolTable *symbols, const BulletmlDef *definition, char **path) {
    BlockReader *reader = symbols->reader;
    Location where = block_location(definition->is.block, "file");
    const NamedFile file = {"file", definition->file, where, symbols->folder};
    *path = named_file_find(file);
    if (!*path) {
        named_file_report(file, reader, SEVERITY_ERROR);
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    char *text =
        text_read_file(*path, LIMIT_TEXT_BYTES - MIN(reader->byte_count, LIMIT_TEXT_BYTES), &error);
    if (!text) {
        block_reader_report(reader, SEVERITY_ERROR, where, "%s: %s", *path, error->message);
        return NULL;
    }
    reader->byte_count += strlen(text);
    g_ptr_array_add(reader->files, g_canonicalize_filename(*path, NULL));
    return text;
}

static BulletmlProgram *compile(SymbolTable *symbols, const BulletmlDef *definition) {
    BlockReader *reader = symbols->reader;
    Block *block = (Block *)definition->is.block;
    if (!definition->file == !definition->text || block->blocks) {
        block_reader_report(reader, SEVERITY_ERROR, block->where,
                            "a Bulletml block holds either 'file' or 'text', and nothing else");
        return NULL;
    }
    g_autofree char *path = NULL;
    g_autofree char *text = NULL;
    if (definition->text) {
        path = g_strdup_printf("%s (Bulletml %s)", block->where.file, block->name);
        text = g_strdup(definition->text);
    } else {
        text = read_source(symbols, definition, &path);
    }
    if (!text)
        return NULL;
    block_remove_entries(block, "file");
    block_set_text(reader->pool, block, "text", text);
    BulletmlProgram *program = bulletml_parse(path, text, reader->diagnostics);
    reader->error_count += program == NULL;
    return program;
}

void bulletml_source_compile(SymbolTable *symbols, BulletmlDef *definition) {
    void *block = (void *)definition->is.block;
    if (!g_hash_table_contains(symbols->programs, block))
        g_hash_table_insert(symbols->programs, block, compile(symbols, definition));
    definition->program = g_hash_table_lookup(symbols->programs, block);
}

#define LIBRARY_FILE "charts/shmup/library.blocks"

static GHashTable *index_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static char *index_key(KindId kind, const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_strdup_printf("%d %s", kind, lower);
}

void symbol_table_init(SymbolTable *symbols, BlockReader *reader, const char *folder) {
    *symbols = (SymbolTable){
        .reader = reader,
        .folder = folder ? pool_keep(reader->pool, g_strdup(folder)) : NULL,
        .uses_library = true,
        .own_index = index_new(),
        .library_index = index_new(),
        .borrowed = g_ptr_array_new(),
        .programs = g_hash_table_new_full(NULL, NULL, NULL, bulletml_source_free),
        .pictures = g_array_new(FALSE, FALSE, sizeof(StageFile)),
        .sounds = g_array_new(FALSE, FALSE, sizeof(StageFile)),
        .chosen_files = g_hash_table_new(NULL, NULL),
    };
}

void symbol_table_clear(SymbolTable *symbols) {
    g_hash_table_unref(symbols->own_index);
    g_hash_table_unref(symbols->library_index);
    g_ptr_array_unref(symbols->borrowed);
    g_hash_table_unref(symbols->programs);
    g_array_unref(symbols->pictures);
    g_array_unref(symbols->sounds);
    g_hash_table_unref(symbols->chosen_files);
}

void report_unknown(BlockReader *reader, Severity severity, Location where, const char *what,
                    const Nearest *nearest) {
    g_autofree char *hint = nearest_hint(nearest);
    block_reader_report(reader, severity, where, "unknown %s '%s'%s", what, nearest->wanted, hint);
}

static void report_stray_block(BlockReader *reader, const Block *block, KindId kind) {
    if (kind < KIND_COUNT) {
        block_reader_report(reader, SEVERITY_ERROR, block->where,
                            "a %s block belongs inside another block", BLOCK_KINDS[kind].name);
        return;
    }
    Nearest nearest = {.wanted = block->kind};
    for (KindId other = 0; other < KIND_COUNT; other++)
        if (BLOCK_KINDS[other].is_top_level)
            nearest_offer(&nearest, BLOCK_KINDS[other].name);
    report_unknown(reader, SEVERITY_ERROR, block->where, "kind of block", &nearest);
}

static void index_blocks(BlockReader *reader, const Block *root, GHashTable *index) {
    for (const Entry *entry = root->entries; entry; entry = entry->next)
        block_reader_report(reader, SEVERITY_ERROR, entry->where,
                            "the key '%s' belongs inside a block", entry->key);
    for (Block *block = root->blocks; block; block = block->next) {
        KindId kind = block_kind_find(block->kind);
        if (kind == KIND_COUNT || !BLOCK_KINDS[kind].is_top_level) {
            report_stray_block(reader, block, kind);
            continue;
        }
        // Every Stage gets the same key, because a file has only one.
        g_autofree char *key = index_key(kind, kind == KIND_STAGE ? "" : block->name);
        const Block *earlier = g_hash_table_lookup(index, key);
        if (earlier)
            block_reader_report(reader, SEVERITY_ERROR, block->where,
                                "%s '%s' is already defined at %s:%d", BLOCK_KINDS[kind].name,
                                earlier->name, earlier->where.file, earlier->where.line);
        else if (kind != KIND_STAGE && !*block->name)
            block_reader_report(reader, SEVERITY_ERROR, block->where, "this %s needs a name",
                                BLOCK_KINDS[kind].name);
        else
            g_hash_table_insert(index, g_steal_pointer(&key), block);
    }
}

// Whether the library is used must be known before the first name is looked up.
static bool wants_library(const Block *stage) {
    const Entry *entry = stage ? block_entry(stage, "library") : NULL;
    return !entry || !entry->value->text || g_ascii_strcasecmp(entry->value->text, "false") != 0;
}

bool symbol_table_index(SymbolTable *symbols) {
    index_blocks(symbols->reader, &symbols->own, symbols->own_index);
    symbols->uses_library = wants_library(symbol_table_find(symbols, KIND_STAGE, ""));
    return inheritance_resolve(symbols, &symbols->own);
}

Block *symbol_table_add(SymbolTable *symbols, KindId kind, const char *name, Location where) {
    Block *block =
        block_add_block(symbols->reader->pool, &symbols->own, BLOCK_KINDS[kind].name, name, where);
    g_hash_table_insert(symbols->own_index, index_key(kind, name), block);
    return block;
}

const Block *symbol_table_library(SymbolTable *symbols) {
    if (symbols->uses_library && !symbols->has_read_library) {
        symbols->has_read_library = true;
        // The library's files are not the stage's own, even if it includes one.
        BlockReader *reader = symbols->reader;
        g_autoptr(GPtrArray) library_files = g_ptr_array_new_with_free_func(g_free);
        GPtrArray *own_files = reader->files;
        reader->files = library_files;
        g_hash_table_remove_all(reader->named_values); // the stage's own have all been read
        g_autofree char *path = paths_bundled(LIBRARY_FILE);
        if (block_reader_read_file(reader, &symbols->library, path) &&
            inheritance_resolve(symbols, &symbols->library))
            index_blocks(reader, &symbols->library, symbols->library_index);
        reader->files = own_files;
    }
    return &symbols->library;
}

Block *symbol_table_find(SymbolTable *symbols, KindId kind, const char *name) {
    g_autofree char *key = index_key(kind, name);
    Block *block = g_hash_table_lookup(symbols->own_index, key);
    if (block || kind == KIND_STAGE)
        return block;
    symbol_table_library(symbols);
    block = g_hash_table_lookup(symbols->library_index, key);
    if (block && !g_ptr_array_find(symbols->borrowed, block, NULL))
        g_ptr_array_add(symbols->borrowed, block);
    return block;
}

bool symbol_table_defines(SymbolTable *symbols, KindId kind, const char *name) {
    g_autofree char *key = index_key(kind, name);
    symbol_table_library(symbols);
    return g_hash_table_contains(symbols->own_index, key) ||
           g_hash_table_contains(symbols->library_index, key);
}

void symbol_table_offer_names(SymbolTable *symbols, KindId kind, Nearest *nearest) {
    // A hint costs a pass over every name; messages past the limit are dropped anyway.
    if (g_hash_table_size(symbols->reader->reported) >= LIMIT_DIAGNOSTICS)
        return;
    const Block *roots[] = {&symbols->own, symbol_table_library(symbols)};
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++)
        for (const Block *block = roots[i]->blocks; block; block = block->next)
            if (g_ascii_strcasecmp(block->kind, BLOCK_KINDS[kind].name) == 0)
                nearest_offer(nearest, block->name);
}
