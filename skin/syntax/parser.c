#include "skin/syntax/parser.h"

Parser parser_new(Loader *loader, const GArray *tokens) {
    const Token *first = &g_array_index(tokens, Token, 0);
    return (Parser){.loader = loader, .at = first, .first = first};
}

const Token *parser_accept(Parser *parser, int kind) {
    if (parser->lost || parser->at->kind != kind)
        return NULL;
    return kind == TOKEN_END ? parser->at : parser->at++;
}

void parser_fail(Parser *parser, const char *expected) {
    const Token *token = parser->at;
    if (!parser->lost && token->kind != TOKEN_BAD) {
        g_autofree char *found = token_describe(token);
        bool at_end = token->kind == TOKEN_END && token > parser->first;
        loader_error(parser->loader, at_end ? token[-1].where : token->where,
                     "expected %s, but found %s", expected, found);
    }
    parser->lost = true;
}

const Token *parser_expect(Parser *parser, int kind, const char *what) {
    const Token *token = parser_accept(parser, kind);
    if (!token)
        parser_fail(parser, what);
    return token;
}

bool parser_after_item(Parser *parser, const Token *open, int close) {
    if (parser->lost)
        return false;
    if (parser_accept(parser, ',') || parser->at->kind == close)
        return true;
    g_autofree char *expected =
        open->where.line == parser->at->where.line && parser->at->kind != TOKEN_END
            ? g_strdup_printf("',' or '%c'", close)
            : g_strdup_printf("',' or the '%c' for the '%c' on line %d", close, open->kind,
                              open->where.line);
    parser_fail(parser, expected);
    return false;
}

bool parser_nest(Parser *parser) {
    if (parser->nesting == LIMIT_NESTING)
        loader_stop(parser->loader, parser->at->where,
                    "brackets are nested too deeply (the limit is %d levels)", LIMIT_NESTING);
    parser->lost |= !loader_spend(parser->loader, parser->at->where, 1);
    if (parser->lost)
        return false;
    parser->nesting++;
    return true;
}

Node *parser_node(Parser *parser, NodeKind kind, const Token *token) {
    Node *node = loader_scratch(parser->loader, sizeof *node);
    node->kind = kind;
    node->symbol = token->kind;
    node->where = token->where;
    if (token->kind == TOKEN_NUMBER || token->kind == TOKEN_COLOR)
        node->number = token->number;
    else
        node->text = token->text;
    return node;
}
