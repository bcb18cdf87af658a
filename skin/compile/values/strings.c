// Quoted text: translated, with its {values} put in.
#include "skin/compile/compiler.h"

#include <string.h>

typedef struct Piece Piece;
struct Piece {
    const char *text; // or else:
    const Node *value;
    bool has_format;
    NumberFormat format;
    Piece *next;
};

// The `}` that ends the value at `start`, or NULL. `colon` is where its format begins, if it has
// one.
static const char *find_close(const char *start, const char **colon) {
    int depth = 0;
    int open_choices = 0;
    for (const char *at = start; *at; at++) {
        if (*at == '"' || *at == '\'')
            at = strchr(at + 1, *at);
        if (!at)
            return NULL;
        if (*at == '}' && depth <= 0)
            return at;
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        open_choices += depth == 0 && *at == '?';
        if (depth == 0 && *at == ':' && open_choices-- == 0)
            *colon = at;
    }
    return NULL;
}

static int read_count(const char **text, int most) {
    int count = 0;
    for (; g_ascii_isdigit(**text); (*text)++)
        count = MIN(count * 10 + g_ascii_digit_value(**text), most);
    return count;
}

static bool read_format(const char *text, const char *end, NumberFormat *format) {
    *format = (NumberFormat){.decimals = DECIMALS_AS_NEEDED};
    while (text < end) {
        char c = *text++;
        if (c == '+') {
            format->sign = true;
        } else if (c == ',') {
            format->thousands = true;
        } else if (c == '0') {
            format->digits = read_count(&text, MAX_DIGITS);
        } else if (c == '.' && g_ascii_isdigit(*text)) {
            format->decimals = read_count(&text, MAX_DECIMALS);
        } else if (g_str_has_prefix(text - 1, "time")) {
            format->clock = true;
            text += strlen("ime");
        } else {
            return false;
        }
    }
    return true;
}

// Reads the value that follows `open`, and returns its `}`; or NULL after an error.
static const char *parse_value(Loader *loader, const char *open, Where where, Piece *piece) {
    const char *colon = NULL;
    const char *close = find_close(open + 1, &colon);
    if (!close) {
        loader_error(loader, where, "this '{' is never closed; write {{ for a brace");
        return NULL;
    }
    piece->has_format = colon != NULL;
    if (colon && !read_format(colon + 1, close, &piece->format)) {
        loader_error(loader, where,
                     "unknown format '%.*s'; expected one such as .2, 04, +, , or time",
                     (int)(close - colon - 1), colon + 1);
        return NULL;
    }
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    Where inside = where;
    inside.offset += where.line_text != NULL;
    lex(loader, open + 1, (size_t)((colon ? colon : close) - open - 1), inside, tokens);
    lex_end(tokens, where);
    Parser parser = parser_new(loader, tokens);
    piece->value = parse_expression(&parser);
    return parser_expect(&parser, TOKEN_END, "'}'") ? close : NULL;
}

// NULL after an error.
static Piece *parse_pieces(Loader *loader, const char *text, const Node *node) {
    Piece *first = loader_scratch(loader, sizeof *first);
    Piece *last = first;
    g_autoptr(GString) run = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        bool doubled = (*at == '{' || *at == '}') && at[1] == *at;
        if (*at != '{' || doubled) {
            g_string_append_c(run, *at);
            at += doubled;
            continue;
        }
        last->text = loader_intern(loader, run->str);
        g_string_truncate(run, 0);
        last = last->next = loader_scratch(loader, sizeof *last);
        // A translation has no columns of its own.
        Where where = node->where;
        if (text == node->text && where.line_text)
            where.offset += (int)(at - text) + 1;
        else
            where.line_text = NULL;
        at = parse_value(loader, at, where, last);
        if (!at)
            return NULL;
        last = last->next = loader_scratch(loader, sizeof *last);
    }
    last->text = loader_intern(loader, run->str);
    return first;
}

static const Piece *pieces_of(Compiler *compiler, const Node *node) {
    void *pieces = NULL;
    if (g_hash_table_lookup_extended(compiler->templates, node, NULL, &pieces))
        return pieces;
    const SkinSetup *setup = compiler->loader->setup;
    bool translates = setup->translate && *node->text;
    const char *text = translates ? setup->translate(setup->data, node->text) : NULL;
    pieces = parse_pieces(compiler->loader, text ? text : node->text, node);
    g_hash_table_insert(compiler->templates, (void *)node, pieces);
    return pieces;
}

static const Expr *compile_piece(Compiler *compiler, const Piece *piece) {
    if (piece->text)
        return *piece->text ? expr_literal(compiler, piece->text) : NULL;
    Value value = compile_value(compiler, piece->value);
    if (!piece->has_format)
        return value_to_text(compiler, value);
    const Expr *number = value_to_number(compiler, value);
    Expr head = {.op = OP_FORMAT, .type = TYPE_TEXT, .format = piece->format};
    return expr_build(compiler, value.where, &head, &number, 1);
}

Value compile_string(Compiler *compiler, const Node *node) {
    const Piece *pieces = pieces_of(compiler, node);
    if (!pieces)
        return value_of(NULL, node->where);
    if (!pieces->next) {
        Value label = value_of_text(compiler, pieces->text, node->where);
        label.word = node->text;
        return label;
    }
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (const Piece *piece = pieces; piece; piece = piece->next) {
        const Expr *part = compile_piece(compiler, piece);
        if (part)
            g_ptr_array_add(parts, (void *)part);
    }
    if (parts->len == 0)
        return value_of_text(compiler, "", node->where);
    Expr head = {.op = OP_JOIN, .type = TYPE_TEXT};
    return value_of(
        expr_build(compiler, node->where, &head, (const Expr **)parts->pdata, (int)parts->len),
        node->where);
}
