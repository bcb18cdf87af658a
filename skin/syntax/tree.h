// A skin as it was written. Nothing here has a meaning yet: the compiler gives it one.
#pragma once

#include "skin/syntax/loader.h"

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
