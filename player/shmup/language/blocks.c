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
        .named_values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
}

void block_reader_clear(BlockReader *reader) {
    pool_free(reader->pool);
    g_hash_table_unref(reader->reported);
    g_ptr_array_unref(reader->files);
    g_hash_table_unref(reader->named_values);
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

#define TOO_MANY_VALUES \
    "a stage may hold at most " G_STRINGIFY(LIMIT_STAGE_VALUES) " blocks and values"
#define TOO_DEEP "nested deeper than the limit of " G_STRINGIFY(LIMIT_NESTING)

bool block_reader_count_copy(BlockReader *reader, const Value *value, int depth, Location where) {
    reader->byte_count += value->text ? strlen(value->text) : 0;
    depth += value->kind == VALUE_LIST;
    if (++reader->value_count > LIMIT_STAGE_VALUES || depth > LIMIT_NESTING) {
        block_reader_report(reader, SEVERITY_ERROR, where, "%s",
                            depth > LIMIT_NESTING ? TOO_DEEP : TOO_MANY_VALUES);
        return false;
    }
    if (reader->byte_count > LIMIT_TEXT_BYTES) {
        block_reader_report(reader, SEVERITY_ERROR, where,
                            "a stage may hold at most %zu MB, with all that it copies",
                            LIMIT_TEXT_BYTES >> 20);
        return false;
    }
    for (const Value *item = value->items; item; item = item->next)
        if (!block_reader_count_copy(reader, item, depth, where))
            return false;
    return true;
}

bool block_reader_report_bare_name(BlockReader *reader, const Value *word) {
    if (word->kind != VALUE_WORD)
        return false;
    g_autofree char *named = g_strconcat("$", word->text, NULL);
    g_autofree char *key = g_ascii_strdown(named, -1);
    if (!g_hash_table_contains(reader->named_values, key))
        return false;
    block_reader_report(reader, SEVERITY_ERROR, word->where,
                        "a named value begins with '$'; did you mean '%s'?", named);
    return true;
}

const Value *value_as_number(const Value *value) {
    while (value->item_count == 1)
        value = value->items;
    return value->kind == VALUE_NUMBER ? value : NULL;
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
    *block = (Block){.kind = kind, .name = name, .where = where, .parent = parent};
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

// Reads text into the tree of blocks.h.

typedef struct {
    BlockReader *reader;
    const char *folder;
    Location at;
    int depth;         // of blocks, lists and includes together
    size_t names_used; // times that a `$name` was read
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
    return fail(parser, parser->at, TOO_MANY_VALUES);
}

static bool descend(Parser *parser) {
    if (++parser->depth <= LIMIT_NESTING)
        return true;
    return fail(parser, parser->at, TOO_DEEP);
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

#define DICE_RULE                                                                                 \
    "dice are added once, as in 15+2d6: up to " G_STRINGIFY(LIMIT_DICE) " of up to " G_STRINGIFY( \
        LIMIT_DIE_SIDES) " sides"

// A number, or a roll of dice.
static bool parse_number(Parser *parser, Value *value) {
    value->kind = VALUE_NUMBER;
    if (!parse_decimal(parser, &value->number))
        return false;
    if (accept(parser, "d") || accept(parser, "D")) {
        double dice = value->number;
        double sides = 0;
        if (!parse_decimal(parser, &sides))
            return false;
        if (dice != floor(dice) || sides != floor(sides) || dice < 1 || dice > LIMIT_DICE ||
            sides < 1 || sides > LIMIT_DIE_SIDES)
            return fail(parser, value->where, DICE_RULE);
        value->number = 0;
        value->dice = (int)dice;
        value->sides = (int)sides;
    }
    return !is_word_letter(parser->at.start) || fail_expected(parser, "a number with no unit");
}

// "$name" in lower case, which the caller frees. It has no hyphen, so that `$end-8` is a sum.
static char *parse_value_name(Parser *parser) {
    const char *start = parser->at.start;
    accept(parser, "$");
    if (!is_word_letter(parser->at.start)) {
        fail_expected(parser, "a name after '$'");
        return NULL;
    }
    while (is_word_letter(parser->at.start) || g_ascii_isdigit(*parser->at.start))
        advance(parser);
    return g_ascii_strdown(start, parser->at.start - start);
}

static bool parse_named_value(Parser *parser, Value *value) {
    Location where = parser->at;
    g_autofree char *name = parse_value_name(parser);
    if (!name)
        return false;
    const Value *named = g_hash_table_lookup(parser->reader->named_values, name);
    if (named) {
        *value = *named;
        value->where = where;
        parser->names_used++;
        return block_reader_count_copy(parser->reader, named, parser->depth, where);
    }
    Nearest nearest = {.wanted = name};
    GHashTableIter names;
    g_hash_table_iter_init(&names, parser->reader->named_values);
    for (void *known = NULL; g_hash_table_iter_next(&names, &known, NULL);)
        nearest_offer(&nearest, known);
    g_autofree char *hint = nearest_hint(&nearest);
    block_reader_report(parser->reader, SEVERITY_ERROR, where,
                        "'%s' is not given a value before here%s", name, hint);
    return false;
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

// Makes `value` a plain number, to reckon with.
static bool require_number(Parser *parser, Value *value) {
    const Value *number = value_as_number(value);
    if (!number)
        return fail(parser, value->where, "arithmetic takes numbers, not lists, names or text");
    *value = (Value){.kind = VALUE_NUMBER,
                     .where = value->where,
                     .number = number->number,
                     .dice = number->dice,
                     .sides = number->sides};
    return true;
}

static bool apply(Parser *parser, Value *left, char symbol, Value *right) {
    if (!require_number(parser, left) || !require_number(parser, right))
        return false;
    bool is_product = symbol == '*' || symbol == '/';
    if ((right->dice > 0 && (symbol != '+' || left->dice > 0)) || (left->dice > 0 && is_product))
        return fail(parser, left->where, DICE_RULE);
    if (symbol == '/' && right->number == 0)
        return fail(parser, left->where, "this divides by zero");
    if (is_product)
        left->number = symbol == '*' ? left->number * right->number : left->number / right->number;
    else
        left->number += symbol == '+' ? right->number : -right->number;
    left->dice += right->dice;
    left->sides += right->sides;
    return true;
}

// Takes the next character, past any blanks, if it is one of `symbols`; or else returns 0.
static char accept_operator(Parser *parser, const char *symbols) {
    Location before = parser->at;
    char symbol = '\0';
    if (skip_blanks(parser) && *parser->at.start && strchr(symbols, *parser->at.start))
        symbol = *parser->at.start++;
    else
        parser->at = before;
    return symbol;
}

static bool parse_factor(Parser *parser, Value *value) {
    if (!skip_blanks(parser))
        return false;
    value->where = parser->at;
    char sign = accept_operator(parser, "+-");
    if (sign) {
        Value unsigned_value = {0};
        value->kind = VALUE_NUMBER;
        bool is_read = descend(parser) && parse_factor(parser, &unsigned_value);
        parser->depth--;
        return is_read && apply(parser, value, sign, &unsigned_value);
    }
    if (accept(parser, "("))
        return parse_list(parser, value);
    if (is_at(parser, "$"))
        return parse_named_value(parser, value);
    Parser ahead = *parser;
    const Value word = {.kind = VALUE_WORD, .where = parser->at, .text = parse_word(&ahead)};
    if (word.text && block_reader_report_bare_name(parser->reader, &word))
        return false;
    return parse_number(parser, value);
}

static bool parse_product(Parser *parser, Value *value) {
    if (!parse_factor(parser, value))
        return false;
    for (char symbol = '\0'; (symbol = accept_operator(parser, "*/"));) {
        Value right = {0};
        if (!parse_factor(parser, &right) || !apply(parser, value, symbol, &right))
            return false;
    }
    return true;
}

// Text that reads back as the same number, to the bit.
static const char *number_text(Parser *parser, const Value *value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_dtostr(digits, sizeof digits, value->number);
    return pool_keep(parser->reader->pool,
                     value->dice > 0
                         ? g_strdup_printf("%s+%dd%d", digits, value->dice, value->sides)
                         : g_strdup(digits));
}

// With no operator it may turn out to be a list, or any named value.
static bool parse_sum(Parser *parser, Value *value) {
    size_t names_used = parser->names_used;
    if (!parse_product(parser, value))
        return false;
    for (char symbol = '\0'; (symbol = accept_operator(parser, "+-"));) {
        Value right = {0};
        if (!parse_product(parser, &right) || !apply(parser, value, symbol, &right))
            return false;
    }
    if (value->kind != VALUE_NUMBER || value->text)
        return true;
    if (!isfinite(value->number))
        return fail(parser, value->where, "this number is too large");
    value->number += 0.0; // makes -0 into 0
    value->text = parser->names_used == names_used ? text_since(parser, value->where.start)
                                                   : number_text(parser, value);
    return true;
}

static bool parse_name(Parser *parser, Value *value, const char *wanted) {
    value->where = parser->at;
    if (is_at(parser, "\"")) {
        value->kind = VALUE_TEXT;
        value->text = parse_string(parser);
        return value->text != NULL;
    }
    value->kind = VALUE_WORD;
    value->text = parse_word(parser);
    return value->text || fail_expected(parser, wanted);
}

// Nothing that may follow a word begins as the rest of a file's name or of a sum does.
static bool check_word_ends(Parser *parser, const Value *word) {
    const char *next = parser->at.start;
    if (*next && strchr("./\\", *next) && g_unichar_isalnum(g_utf8_get_char(next + 1)))
        return !block_reader_report_bare_name(parser->reader, word) &&
               fail(parser, word->where, "a file's name goes in quotes, as in \"boss.png\"");
    Parser ahead = *parser;
    return !accept_operator(&ahead, "+-*/") || !block_reader_report_bare_name(parser->reader, word);
}

static bool parse_value(Parser *parser, Value *value) {
    if (!skip_blanks(parser) || !count_value(parser))
        return false;
    Location start = parser->at;
    if (g_ascii_isdigit(*start.start) || (*start.start && strchr("(-+.$", *start.start)))
        return parse_sum(parser, value);
    if (!accept(parser, "#"))
        return parse_name(parser, value, "a value") &&
               (value->kind != VALUE_WORD || check_word_ends(parser, value));
    while (g_ascii_isalnum(*parser->at.start))
        advance(parser);
    *value = (Value){.kind = VALUE_TEXT, .where = start, .text = text_since(parser, start.start)};
    return true;
}

static bool parse_naming(Parser *parser) {
    Location where = parser->at;
    g_autofree char *name = parse_value_name(parser);
    if (!name || !skip_blanks(parser))
        return false;
    const Value *earlier = g_hash_table_lookup(parser->reader->named_values, name);
    if (earlier) {
        block_reader_report(parser->reader, SEVERITY_ERROR, where,
                            "'%s' is already defined at %s:%d", name, earlier->where.file,
                            earlier->where.line);
        return false;
    }
    if (!accept(parser, "="))
        return fail_expected(parser, "'=' and a value");
    Value *value = pool_allocate(parser->reader->pool, Value, 1);
    if (!parse_value(parser, value))
        return false;
    g_hash_table_insert(parser->reader->named_values, g_steal_pointer(&name), value);
    return true;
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

static bool is_extends(const Value *word) {
    return word->kind == VALUE_WORD && g_ascii_strcasecmp(word->text, BASE_KEY) == 0;
}

static bool parse_block(Parser *parser, Block *parent, const char *kind, Location where) {
    Location after_kind = parser->at;
    Value words[3] = {0}; // at most a name, "extends" and a name
    size_t count = 0;
    while (count < G_N_ELEMENTS(words) && (is_at(parser, "\"") || is_word_letter(parser->at.start)))
        if (!parse_name(parser, &words[count++], "a name") || !skip_blanks(parser))
            return false;
    bool has_base = count >= 2 && is_extends(&words[count - 2]);
    if ((count >= 2 && !has_base) || !accept(parser, "{")) {
        parser->at = after_kind;
        return fail_expected(parser, "'=' and a value, or a block in braces");
    }
    Pool *pool = parser->reader->pool;
    Block *block = block_add_block(pool, parent, kind, count % 2 ? words[0].text : "", where);
    if (has_base)
        *block_add_entry(pool, block, BASE_KEY, words[count - 2].where)->value = words[count - 1];
    if (!count_value(parser) || !descend(parser) || !parse_items(parser, block, true))
        return false;
    parser->depth--;
    return true;
}

static bool parse_item(Parser *parser, Block *parent) {
    if (is_at(parser, "$"))
        return parse_naming(parser);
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

// A block with no closing brace takes its parent's, and so on outwards, so the one that is still
// open at the file's end is seldom the one at fault.

static size_t indentation(Location where) {
    return strspn(where.line_start, " \t");
}

static bool took_outer_brace(const Block *block) {
    return block->end.start == block->end.line_start + indentation(block->end) &&
           indentation(block->end) < indentation(block->where);
}

// The first block under `parent` that stands where none of its kind can.
static const Block *first_stray(const BlockReader *reader, const Block *parent) {
    for (const Block *child = parent->blocks; child; child = child->next) {
        const Block *stray = reader->may_hold(parent, child) ? first_stray(reader, child) : child;
        if (stray)
            return stray;
    }
    return NULL;
}

static const Block *child_before(const Block *parent, const Block *next) {
    const Block *child = parent->blocks == next ? NULL : parent->blocks;
    while (child && child->next != next)
        child = child->next;
    return child;
}

static const Block *unclosed_block(const BlockReader *reader, const Block *open) {
    const Block *stray = reader->may_hold ? first_stray(reader, open) : NULL;
    const Block *blamed = stray ? stray->parent : open;
    for (const Block *last = child_before(blamed, stray);
         last && last->end.start && took_outer_brace(last); last = last->last_block)
        blamed = last;
    return blamed;
}

// The brace too many is further up, so it helps to know where the last block was closed.
static bool fail_extra_brace(Parser *parser, const Block *last) {
    if (!last || last->end.file != parser->at.file)
        return fail(parser, parser->at, "this '}' closes nothing");
    block_reader_report(parser->reader, SEVERITY_ERROR, parser->at,
                        "this '}' closes nothing: the %s of line %d has ended on line %d",
                        last->kind, last->where.line, last->end.line);
    return false;
}

// Of the blocks at a file's top level, the last that belongs there.
static const Block *last_rightful_block(const BlockReader *reader, const Block *parent) {
    const Block *last = NULL;
    for (const Block *child = parent->blocks; child; child = child->next)
        if (!reader->may_hold || reader->may_hold(parent, child))
            last = child;
    return last;
}

static bool parse_items(Parser *parser, Block *parent, bool is_braced) {
    while (skip_blanks(parser)) {
        if (*parser->at.start == '\0')
            return !is_braced || fail(parser, unclosed_block(parser->reader, parent)->where,
                                      "this block has no closing '}'");
        if (is_at(parser, "}")) {
            if (!is_braced)
                return fail_extra_brace(parser, last_rightful_block(parser->reader, parent));
            parent->end = parser->at;
            return accept(parser, "}");
        }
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
