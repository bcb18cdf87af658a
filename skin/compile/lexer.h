// Cuts a skin's text into tokens, a line at a time: no token spans lines.
#pragma once

#include "skin/compile/loader.h"

// A token of one character is that character.
typedef enum {
    TOKEN_END = 256,
    TOKEN_BAD, // already reported
    TOKEN_NAME,
    TOKEN_VARIABLE,
    TOKEN_NUMBER,
    TOKEN_COLOR,
    TOKEN_STRING,
    TOKEN_EQUAL,
    TOKEN_NOT_EQUAL,
    TOKEN_AT_MOST,
    TOKEN_AT_LEAST,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_RANGE,
} TokenKind;

typedef struct {
    int kind;
    bool first_on_line, after_space;
    union {
        const char *text; // interned; a variable's has no `$`, and a string's no quotes
        double number;    // also of a colour
    };
    Where where;
} Token;

// Appends the tokens of `text`, up to `length` bytes or a comment. `where` is its place.
void lex(Loader *loader, const char *text, size_t length, Where where, GArray *tokens);

// Appends TOKEN_END.
void lex_end(GArray *tokens, Where where);

// Whether `text` starts with a whole colour, such as "#4dd8e6".
bool starts_with_color(const char *text);

// The token as a message names it, such as "'}'" or "the number 5".
char *token_describe(const Token *token);
