// Turns tokens into a tree: a skin as it was written, which only the compiler gives a meaning.
// After a syntax error it goes on at the next statement, so that one run finds them all.
#pragma once

#include "skin/compile/lexer.h"
#include "skin/compile/loader.h"

// A skin as it was written. Nothing here has a meaning yet: the compiler gives it one.

typedef enum {
    NODE_NUMBER,
    NODE_COLOR,
    NODE_STRING,
    NODE_NAME,
    NODE_VARIABLE,
    NODE_LIST,      // its items
    NODE_INDEX,     // what is indexed, and the index
    NODE_CALL,      // `text`, and its arguments
    NODE_UNARY,     // `symbol`, and one operand
    NODE_BINARY,    // `symbol`, and two
    NODE_CHOICE,    // the condition, and two values
    NODE_TIMELINE,  // its timer, its loop time if it has one, and its keys
    NODE_KEY,       // the time, the value, and the easing if it has one
    NODE_PARAMETER, // `text`, NULL when positional, and the value if it has one
} NodeKind;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    int symbol; // a token's kind
    const char *text;
    double number;
    Node *first, *next; // its first child, and its next sibling
    Where where;
};

typedef enum {
    STATEMENT_ELEMENT,   // name[source](arguments) <conditions> {parameters, body}
    STATEMENT_SOURCE,    // [source] = value
    STATEMENT_ASSIGN,    // $name = value
    STATEMENT_FOR,       // for arguments in value {body}
    STATEMENT_IF,        // if value {body} else {otherwise}
    STATEMENT_COMPONENT, // component name(arguments) {parameters, body}
} StatementKind;

typedef struct Statement Statement;
struct Statement {
    StatementKind kind;
    const char *name;
    Node *source, *arguments, *conditions, *parameters, *value;
    bool has_braces;
    Statement *body, *otherwise, *next;
    Where where;
};

static inline int node_count(const Node *first) {
    int count = 0;
    for (; first; first = first->next)
        count++;
    return count;
}

// Turns tokens into a tree. After a syntax error it goes on at the next statement, so that one run
// finds them all.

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
