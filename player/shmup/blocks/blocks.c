// The tree of blocks, and writing it as text. Reading is in block_parser.c.
#include "shmup/blocks/blocks.h"

#include "base/limits.h"

#include <string.h>

void block_reader_init(BlockReader *reader, Diagnostics *diagnostics) {
    *reader = (BlockReader){
        .pool = pool_new(),
        .diagnostics = diagnostics,
        .reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .files = g_ptr_array_new_null_terminated(1, g_free, TRUE),
    };
}

void block_reader_clear(BlockReader *reader) {
    pool_free(reader->pool);
    g_hash_table_unref(reader->reported);
    g_ptr_array_unref(reader->files);
}

Place location_place(Location where) {
    Place place = {.file = where.file, .line = where.line, .text = where.line_start};
    if (where.line_start)
        place.column = (int)g_utf8_strlen(where.line_start, where.start - where.line_start) + 1;
    return place;
}

void block_reader_report(BlockReader *reader, Severity severity, Location where, const char *format,
                         ...) {
    bool is_first_error = severity == SEVERITY_ERROR && reader->error_count++ == 0;
    if (g_hash_table_size(reader->reported) >= LIMIT_DIAGNOSTICS && !is_first_error)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char *identity = g_strdup_printf("%p %s", (const void *)where.start, message);
    if (!g_hash_table_add(reader->reported, identity))
        return;
    if (severity == SEVERITY_ERROR)
        diagnostics_error(reader->diagnostics, location_place(where), "%s", message);
    else
        diagnostics_warn(reader->diagnostics, location_place(where), "%s", message);
}

Entry *block_entry(const Block *block, const char *key) {
    Entry *found = NULL;
    for (Entry *entry = block->entries; entry; entry = entry->next)
        if (g_ascii_strcasecmp(entry->key, key) == 0)
            found = entry;
    return found;
}

Location block_location(const Block *block, const char *key) {
    const Entry *entry = block_entry(block, key);
    return entry ? entry->value->where : block->where;
}

void block_remove_entries(Block *block, const char *key) {
    block->last_entry = NULL;
    for (Entry **link = &block->entries; *link;) {
        if (g_ascii_strcasecmp((*link)->key, key) == 0) {
            *link = (*link)->next;
        } else {
            block->last_entry = *link;
            link = &(*link)->next;
        }
    }
}

Block *block_add_block(Pool *pool, Block *parent, const char *kind, const char *name,
                       Location where) {
    Block *block = pool_allocate(pool, Block, 1);
    *block = (Block){.kind = kind, .name = name, .where = where};
    *(parent->last_block ? &parent->last_block->next : &parent->blocks) = block;
    parent->last_block = block;
    return block;
}

Entry *block_add_entry(Pool *pool, Block *block, const char *key, Location where) {
    Entry *entry = pool_allocate(pool, Entry, 1);
    *entry = (Entry){.key = key, .where = where, .value = pool_allocate(pool, Value, 1)};
    *(block->last_entry ? &block->last_entry->next : &block->entries) = entry;
    block->last_entry = entry;
    return entry;
}

void block_set_text(Pool *pool, Block *block, const char *key, const char *text) {
    Location where = block_location(block, key);
    block_remove_entries(block, key);
    *block_add_entry(pool, block, key, where)->value =
        (Value){.kind = VALUE_TEXT, .where = where, .text = pool_keep(pool, g_strdup(text))};
}

void block_write_string(GString *out, const char *text) {
    bool is_long = strchr(text, '\n') != NULL;
    const char *quotes = is_long ? "\"\"\"" : "\"";
    g_string_append(out, quotes);
    for (const char *at = text; *at; at++) {
        bool could_close = *at == '"' && (!is_long || at[1] == '"' || at[1] == '\0');
        if (could_close || *at == '\\')
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
    g_string_append(out, quotes);
}

static void write_value(GString *out, const Value *value) {
    if (value->kind == VALUE_TEXT) {
        block_write_string(out, value->text);
    } else if (value->kind == VALUE_LIST) {
        g_string_append_c(out, '(');
        for (const Value *item = value->items; item; item = item->next) {
            write_value(out, item);
            g_string_append(out, item->next ? ", " : "");
        }
        g_string_append_c(out, ')');
    } else {
        g_string_append(out, value->text);
    }
}

static void write_block(GString *out, const Block *block, int indent) {
    g_string_append_printf(out, "%*s%s ", indent, "", block->kind);
    if (*block->name) {
        block_write_string(out, block->name);
        g_string_append_c(out, ' ');
    }
    g_string_append_c(out, '{');
    for (const Entry *entry = block->entries; entry; entry = entry->next) {
        g_string_append_printf(out, " %s = ", entry->key);
        write_value(out, entry->value);
        g_string_append(out, entry->next ? " " : "");
    }
    if (!block->blocks) {
        g_string_append(out, " }\n");
        return;
    }
    g_string_append_c(out, '\n');
    for (const Block *child = block->blocks; child; child = child->next)
        write_block(out, child, indent + 2);
    g_string_append_printf(out, "%*s}\n", indent, "");
}

void block_write(GString *out, const Block *block) {
    write_block(out, block, 0);
}
