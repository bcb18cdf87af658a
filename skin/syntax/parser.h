// Turns tokens into a tree. After a syntax error it goes on at the next statement, so that one run
// finds them all.
#pragma once

#include "skin/syntax/lexer.h"
#include "skin/syntax/tree.h"

typedef struct {
    Loader *loader;
    const Token *at; // the tokens end with TOKEN_END
    const Token *first;
    int nesting;
    bool lost;          // an error was reported; all fails until the next statement
    bool in_conditions; // so `>` may be their end
    bool before_body;   // in the head of `for` or `if`, where `(a) {` is not a timeline
} Parser;

Parser parser_new(Loader *loader, const GArray *tokens);

// All the statements. Those with an error are left out.
Statement *parse_skin(Parser *parser);

// NULL after an error.
Node *parse_expression(Parser *parser);

// Takes the next token if it is of this kind, and returns it.
const Token *parser_accept(Parser *parser, int kind);
// The same, but reports "expected WHAT" if it is not.
const Token *parser_expect(Parser *parser, int kind, const char *what);
void parser_fail(Parser *parser, const char *expected);

// After an item of a list that `open` began: takes the comma or leaves `close` for the caller.
bool parser_after_item(Parser *parser, const Token *open, int close);

// Guards a recursion. Take one from `nesting` after true.
bool parser_nest(Parser *parser);

Node *parser_node(Parser *parser, NodeKind kind, const Token *token);
