#include "shmup/language/blocks.h"
#include "base/limits.h"
#include "base/text.h"
#include "shmup/language/named_file.h"

#include <math.h>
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

static Entry *block_add_entry(Pool *pool, Block *block, const char *key, Location where) {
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

// Reads text into the tree of blocks.h.

typedef struct {
    BlockReader *reader;
    const char *folder;
    Location at;
    int depth; // of blocks, lists and includes together
} Parser;

static bool parse_items(Parser *parser, Block *parent, bool is_braced);

static bool fail(Parser *parser, Location where, const char *cause) {
    block_reader_report(parser->reader, SEVERITY_ERROR, where, "%s", cause);
    return false;
}

static bool fail_expected(Parser *parser, const char *wanted) {
    const char *at = parser->at.start;
    if (*at == '\0')
        block_reader_report(parser->reader, SEVERITY_ERROR, parser->at,
                            "expected %s, but the file ends", wanted);
    else
        block_reader_report(parser->reader, SEVERITY_ERROR, parser->at, "expected %s, not '%.*s'",
                            wanted, (int)(g_utf8_next_char(at) - at), at);
    return false;
}

static void advance(Parser *parser) {
    bool ends_line = *parser->at.start == '\n';
    parser->at.start = g_utf8_next_char(parser->at.start);
    if (ends_line) {
        parser->at.line++;
        parser->at.line_start = parser->at.start;
    }
}

static bool is_at(const Parser *parser, const char *symbol) {
    return strncmp(parser->at.start, symbol, strlen(symbol)) == 0;
}

static bool accept(Parser *parser, const char *symbol) {
    if (!is_at(parser, symbol))
        return false;
    parser->at.start += strlen(symbol);
    return true;
}

// Fails only on a comment that never closes.
static bool skip_blanks(Parser *parser) {
    for (;;) {
        Location start = parser->at;
        if (g_unichar_isspace(g_utf8_get_char(parser->at.start))) {
            advance(parser);
        } else if (is_at(parser, "//")) {
            parser->at.start += strcspn(parser->at.start, "\n");
        } else if (accept(parser, "/*")) {
            while (*parser->at.start && !is_at(parser, "*/"))
                advance(parser);
            if (!accept(parser, "*/"))
                return fail(parser, start, "this comment is never closed");
        } else {
            return true;
        }
    }
}

static bool count_value(Parser *parser) {
    if (++parser->reader->value_count <= LIMIT_STAGE_VALUES)
        return true;
    return fail(parser, parser->at,
                "a stage may hold at most " G_STRINGIFY(LIMIT_STAGE_VALUES) " blocks and values");
}

static bool descend(Parser *parser) {
    if (++parser->depth <= LIMIT_NESTING)
        return true;
    return fail(parser, parser->at, "nested deeper than the limit of " G_STRINGIFY(LIMIT_NESTING));
}

static const char *text_since(Parser *parser, const char *start) {
    return pool_keep(parser->reader->pool, g_strndup(start, parser->at.start - start));
}

static bool is_word_letter(const char *at) {
    return *at == '_' || g_unichar_isalpha(g_utf8_get_char(at));
}

// NULL if there is none here.
static const char *parse_word(Parser *parser) {
    const char *start = parser->at.start;
    if (!is_word_letter(start))
        return NULL;
    while (is_word_letter(parser->at.start) || g_ascii_isdigit(*parser->at.start) ||
           *parser->at.start == '-')
        advance(parser);
    return text_since(parser, start);
}

// A backslash escapes only a quote or itself, so that Windows paths read as typed.
static const char *parse_string(Parser *parser) {
    Location start = parser->at;
    const char *quotes = is_at(parser, "\"\"\"") ? "\"\"\"" : "\"";
    accept(parser, quotes);
    g_autoptr(GString) text = g_string_new(NULL);
    while (!accept(parser, quotes)) {
        if (*parser->at.start == '\0' || (*parser->at.start == '\n' && quotes[1] == '\0')) {
            fail(parser, start, "this text has no closing quote");
            return NULL;
        }
        if (is_at(parser, "\\\"") || is_at(parser, "\\\\"))
            advance(parser);
        const char *letter = parser->at.start;
        advance(parser);
        g_string_append_len(text, letter, parser->at.start - letter);
    }
    return pool_keep(parser->reader->pool, g_strdup(text->str));
}

static bool parse_decimal(Parser *parser, double *number) {
    const char *start = parser->at.start;
    bool is_decimal = g_ascii_isdigit(start[start[0] == '.']) &&
                      !(start[0] == '0' && g_ascii_tolower(start[1]) == 'x');
    if (!is_decimal)
        return fail_expected(parser, "a decimal number");
    char *end = NULL;
    *number = g_ascii_strtod(start, &end);
    parser->at.start = end;
    return true;
}

// A number, a fraction or a roll of dice, added to `value`.
static bool parse_term(Parser *parser, Value *value, double sign) {
    double first = 0;
    double second = 1;
    if (!parse_decimal(parser, &first))
        return false;
    if (accept(parser, "d") || accept(parser, "D")) {
        if (!parse_decimal(parser, &second))
            return false;
        if (sign < 0 || value->dice > 0 || first != floor(first) || second != floor(second) ||
            first < 1 || first > LIMIT_DICE || second < 1 || second > LIMIT_DIE_SIDES)
            return fail(parser, value->where,
                        "dice are added once, as in 15+2d6: up to " G_STRINGIFY(
                            LIMIT_DICE) " of up to " G_STRINGIFY(LIMIT_DIE_SIDES) " sides");
        value->dice = (int)first;
        value->sides = (int)second;
        return true;
    }
    bool is_fraction = !is_at(parser, "//") && !is_at(parser, "/*") && accept(parser, "/");
    if (is_fraction && !parse_decimal(parser, &second))
        return false;
    if (second == 0)
        return fail(parser, value->where, "this divides by zero");
    value->number += sign * first / second;
    return true;
}

// Takes the sign that joins another term of a sum, with the spaces round it.
static bool accept_sign(Parser *parser, double *sign) {
    const char *at = parser->at.start + strspn(parser->at.start, " \t");
    if (*at != '+' && *at != '-')
        return false;
    *sign = *at == '-' ? -1 : 1;
    parser->at.start = at + 1 + strspn(at + 1, " \t");
    return true;
}

static bool parse_number(Parser *parser, Value *value) {
    double sign = 1;
    accept_sign(parser, &sign);
    do {
        if (!parse_term(parser, value, sign))
            return false;
    } while (accept_sign(parser, &sign));
    if (is_word_letter(parser->at.start))
        return fail_expected(parser, "a number with no unit");
    value->kind = VALUE_NUMBER;
    value->text = text_since(parser, value->where.start);
    return isfinite(value->number) || fail(parser, value->where, "this number is too large");
}

static bool parse_value(Parser *parser, Value *value);

static bool parse_list(Parser *parser, Value *list) {
    list->kind = VALUE_LIST;
    if (!descend(parser))
        return false;
    Value **link = &list->items;
    while (skip_blanks(parser)) {
        if (accept(parser, ")")) {
            parser->depth--;
            return true;
        }
        Value *item = pool_allocate(parser->reader->pool, Value, 1);
        if (!parse_value(parser, item) || !skip_blanks(parser))
            return false;
        *link = item;
        link = &item->next;
        list->item_count++;
        if (!accept(parser, ",") && !is_at(parser, ")"))
            return fail_expected(parser, "',' or ')'");
    }
    return false;
}

static bool parse_value(Parser *parser, Value *value) {
    if (!skip_blanks(parser) || !count_value(parser))
        return false;
    value->where = parser->at;
    char first = *parser->at.start;
    if (accept(parser, "("))
        return parse_list(parser, value);
    if (g_ascii_isdigit(first) || first == '-' || first == '+' || first == '.')
        return parse_number(parser, value);
    if (first == '"') {
        value->kind = VALUE_TEXT;
        value->text = parse_string(parser);
        return value->text != NULL;
    }
    value->kind = VALUE_WORD;
    value->text = parse_word(parser);
    return value->text || fail_expected(parser, "a value");
}

static bool parse_text(BlockReader *reader, Block *parent, const char *name, const char *text,
                       const char *folder, int depth) {
    Parser parser = {.reader = reader, .folder = folder, .depth = depth};
    parser.at = (Location){.file = pool_keep(reader->pool, g_strdup(name)), .line = 1};
    reader->byte_count += strlen(text);
    if (reader->byte_count > LIMIT_TEXT_BYTES || reader->files->len > LIMIT_INCLUDES) {
        block_reader_report(reader, SEVERITY_ERROR, (Location){.file = parser.at.file},
                            "a stage may hold at most %zu MB in %d files", LIMIT_TEXT_BYTES >> 20,
                            LIMIT_INCLUDES);
        return false;
    }
    parser.at.line_start = parser.at.start = pool_keep(reader->pool, g_utf8_make_valid(text, -1));
    return parse_items(&parser, parent, false);
}

// A flaw in the file as a whole is reported at `where`.
static bool parse_file(BlockReader *reader, Block *parent, const char *path, Location where,
                       int depth) {
    g_autofree char *canonical = g_canonicalize_filename(path, NULL);
    if (g_ptr_array_find_with_equal_func(reader->files, canonical, g_str_equal, NULL))
        return true;
    g_ptr_array_add(reader->files, g_steal_pointer(&canonical));
    g_autoptr(GError) error = NULL;
    g_autofree char *text = text_read_file(path, LIMIT_TEXT_BYTES, &error);
    if (!text) {
        block_reader_report(reader, SEVERITY_ERROR, where, "%s", error->message);
        return false;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    return parse_text(reader, parent, path, text, folder, depth);
}

static bool parse_include(Parser *parser, Block *parent) {
    Location where = parser->at;
    if (!is_at(parser, "\""))
        return fail_expected(parser, "a file name in quotes");
    const char *name = parse_string(parser);
    if (!name)
        return false;
    const NamedFile file = {"file", name, where, parser->folder};
    g_autofree char *path = named_file_find(file);
    if (!path) {
        bool is_skipped = named_file_is_special(file);
        named_file_report(file, parser->reader, is_skipped ? SEVERITY_WARNING : SEVERITY_ERROR);
        return is_skipped;
    }
    return descend(parser) && parse_file(parser->reader, parent, path, where, parser->depth--);
}

static bool parse_block(Parser *parser, Block *parent, const char *kind, Location where) {
    const char *name = "";
    if (!is_at(parser, "{")) {
        Location after_kind = parser->at;
        bool is_quoted = is_at(parser, "\"");
        name = is_quoted ? parse_string(parser) : parse_word(parser);
        if ((is_quoted && !name) || !skip_blanks(parser))
            return false;
        if (!is_at(parser, "{")) {
            parser->at = after_kind;
            return fail_expected(parser, "'=' and a value, or a block in braces");
        }
    }
    accept(parser, "{");
    Block *block = block_add_block(parser->reader->pool, parent, kind, name, where);
    if (!count_value(parser) || !descend(parser) || !parse_items(parser, block, true))
        return false;
    parser->depth--;
    return true;
}

static bool parse_item(Parser *parser, Block *parent) {
    Location where = parser->at;
    const char *word = accept(parser, "#include") ? "include" : parse_word(parser);
    if (!word)
        return fail_expected(parser, "a key or a block");
    if (!skip_blanks(parser))
        return false;
    if (accept(parser, "="))
        return parse_value(parser,
                           block_add_entry(parser->reader->pool, parent, word, where)->value);
    if (g_ascii_strcasecmp(word, "include") == 0)
        return parse_include(parser, parent);
    return parse_block(parser, parent, word, where);
}

static bool parse_items(Parser *parser, Block *parent, bool is_braced) {
    while (skip_blanks(parser)) {
        if (*parser->at.start == '\0')
            return !is_braced || fail(parser, parent->where, "this block has no closing '}'");
        if (is_braced && accept(parser, "}"))
            return true;
        if (!accept(parser, ";") && !accept(parser, ",") && !parse_item(parser, parent))
            return false;
    }
    return false;
}

bool block_reader_read_file(BlockReader *reader, Block *parent, const char *path) {
    Location whole_file = {.file = pool_keep(reader->pool, g_strdup(path))};
    return parse_file(reader, parent, path, whole_file, 0);
}

bool block_reader_read_text(BlockReader *reader, Block *parent, const char *name, const char *text,
                            const char *folder) {
    return parse_text(reader, parent, name, text, folder, 0);
}
