#include "shmup/language/bulletml_source.h"

#include "base/limits.h"
#include "shmup/blocks/named_file.h"
#include "shmup/bulletml/bulletml.h"

void bulletml_source_free(void *program) {
    bulletml_program_free(program);
}

// Returns the text, and the path that it came from.
static char *read_source(Glossary *glossary, const BulletmlDef *definition, char **path) {
    BlockReader *reader = glossary->reader;
    Location where = block_location(definition->is.block, "file");
    const NamedFile file = {"file", definition->file, where, glossary->folder};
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

static BulletmlProgram *compile(Glossary *glossary, const BulletmlDef *definition) {
    BlockReader *reader = glossary->reader;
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
        text = read_source(glossary, definition, &path);
    }
    if (!text)
        return NULL;
    block_remove_entries(block, "file");
    block_set_text(reader->pool, block, "text", text);
    BulletmlProgram *program = bulletml_parse(path, text, reader->diagnostics);
    reader->error_count += program == NULL;
    return program;
}

void bulletml_source_compile(Glossary *glossary, BulletmlDef *definition) {
    void *block = (void *)definition->is.block;
    if (!g_hash_table_contains(glossary->programs, block))
        g_hash_table_insert(glossary->programs, block, compile(glossary, definition));
    definition->program = g_hash_table_lookup(glossary->programs, block);
}
