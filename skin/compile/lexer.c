#include "skin/compile/lexer.h"

#include <math.h>
#include <string.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"
#define BYTE_ORDER_MARK 0xfeff

static const struct {
    char text[3];
    TokenKind kind;
} PAIRS[] = {
    {"==", TOKEN_EQUAL}, {"!=", TOKEN_NOT_EQUAL}, {"<=", TOKEN_AT_MOST}, {">=", TOKEN_AT_LEAST},
    {"&&", TOKEN_AND},   {"||", TOKEN_OR},        {"..", TOKEN_RANGE},
};

typedef struct {
    Loader *loader;
    const char *at, *end;
    Token token;
} Lexer;

static char peek(const Lexer *lexer, int ahead) {
    return ahead < lexer->end - lexer->at ? lexer->at[ahead] : '\0';
}

static bool starts_name(char c) {
    return g_ascii_isalpha(c) || c == '_';
}

static bool continues_name(char c) {
    return g_ascii_isalnum(c) || c == '_';
}

static void reject(Lexer *lexer, const char *message) {
    loader_error(lexer->loader, lexer->token.where, "%s", message);
    lexer->token.kind = TOKEN_BAD;
}

static void lex_name(Lexer *lexer, TokenKind kind) {
    const char *start = lexer->at;
    while (continues_name(peek(lexer, 0)) ||
           (kind == TOKEN_NAME && peek(lexer, 0) == '.' && starts_name(peek(lexer, 1))))
        lexer->at++;
    size_t length = (size_t)(lexer->at - start);
    if (length == 0) {
        reject(lexer, "expected a name after '$'");
    } else if (length > LIMIT_SKIN_NAME_LENGTH) {
        reject(lexer,
               "the name is past the limit of " G_STRINGIFY(LIMIT_SKIN_NAME_LENGTH) " letters");
    } else {
        lexer->token.kind = (int)kind;
        lexer->token.text = loader_intern_part(lexer->loader, start, length);
    }
}

static void skip_digits(Lexer *lexer) {
    while (g_ascii_isdigit(peek(lexer, 0)))
        lexer->at++;
}

static void lex_number(Lexer *lexer) {
    const char *start = lexer->at;
    skip_digits(lexer);
    if (peek(lexer, 0) == '.' && peek(lexer, 1) != '.') {
        lexer->at++;
        skip_digits(lexer);
    }
    int sign = peek(lexer, 1) == '+' || peek(lexer, 1) == '-';
    if (g_ascii_tolower(peek(lexer, 0)) == 'e' && g_ascii_isdigit(peek(lexer, 1 + sign))) {
        lexer->at += 1 + sign;
        skip_digits(lexer);
    }
    g_autofree char *digits = g_strndup(start, (size_t)(lexer->at - start));
    lexer->token.kind = TOKEN_NUMBER;
    lexer->token.number = g_ascii_strtod(digits, NULL);
    if (!isfinite(lexer->token.number))
        reject(lexer, "the number is too large");
}

bool starts_with_color(const char *text) {
    if (*text != '#')
        return false;
    size_t digits = strspn(text + 1, HEX_DIGITS);
    return !continues_name(text[1 + digits]) &&
           (digits == 3 || digits == 4 || digits == 6 || digits == 8);
}

static void lex_color(Lexer *lexer) {
    bool valid = starts_with_color(lexer->at);
    const char *digits = ++lexer->at;
    while (continues_name(peek(lexer, 0)))
        lexer->at++;
    if (!valid) {
        reject(lexer, "expected a colour such as #4dd8e6; a directive must start its line");
        return;
    }
    int count = (int)(lexer->at - digits);
    int per_channel = count > 4 ? 2 : 1;
    uint32_t color = 0;
    for (int i = 0; i < 4 * per_channel; i += per_channel) {
        int high = i < count ? g_ascii_xdigit_value(digits[i]) : 0xf;
        int low = i < count ? g_ascii_xdigit_value(digits[i + per_channel - 1]) : 0xf;
        color = color << 8 | (uint32_t)(high << 4 | low);
    }
    lexer->token.kind = TOKEN_COLOR;
    lexer->token.number = color;
}

// There are no escapes, so that a Windows path can be written as it is.
static void lex_string(Lexer *lexer) {
    const char *start = lexer->at + 1;
    const char *close = memchr(start, *lexer->at, (size_t)(lexer->end - start));
    lexer->at = close ? close + 1 : lexer->end;
    if (!close) {
        reject(lexer, "the text has no closing quote on its line");
    } else if (close - start > LIMIT_SKIN_TEXT_LENGTH) {
        reject(lexer,
               "the text is past the limit of " G_STRINGIFY(LIMIT_SKIN_TEXT_LENGTH) " bytes");
    } else {
        lexer->token.kind = TOKEN_STRING;
        lexer->token.text = loader_intern_part(lexer->loader, start, (size_t)(close - start));
    }
}

static void lex_symbol(Lexer *lexer) {
    for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++) {
        if (peek(lexer, 0) == PAIRS[i].text[0] && peek(lexer, 1) == PAIRS[i].text[1]) {
            lexer->token.kind = (int)PAIRS[i].kind;
            lexer->at += 2;
            return;
        }
    }
    if (peek(lexer, 0) == '/' && peek(lexer, 1) == '*') {
        reject(lexer, "a comment starts with // and runs to the end of its line");
        lexer->at = lexer->end;
        return;
    }
    const char *start = lexer->at;
    lexer->at = g_utf8_next_char(start);
    lexer->token.kind = (unsigned char)*start;
    if (strchr("[](){}<>,:=!?+-*/%", *start))
        return;
    g_autofree char *message =
        g_strdup_printf("unexpected '%.*s'%s", (int)(lexer->at - start), start,
                        *start == ';' ? "; a statement needs no end" : "");
    reject(lexer, message);
    // One message is enough for a word in another script.
    while (peek(lexer, 0) & 0x80)
        lexer->at++;
}

static void lex_token(Lexer *lexer) {
    char c = *lexer->at;
    if (starts_name(c)) {
        lex_name(lexer, TOKEN_NAME);
    } else if (c == '$') {
        lexer->at++;
        lex_name(lexer, TOKEN_VARIABLE);
    } else if (g_ascii_isdigit(c) || (c == '.' && g_ascii_isdigit(peek(lexer, 1)))) {
        lex_number(lexer);
    } else if (c == '#') {
        lex_color(lexer);
    } else if (c == '"' || c == '\'') {
        lex_string(lexer);
    } else {
        lex_symbol(lexer);
    }
}

// Wide and no-break spaces come with Japanese input and with text from web pages.
static bool skip_spaces(Lexer *lexer) {
    const char *start = lexer->at;
    while (lexer->at < lexer->end) {
        gunichar c = g_utf8_get_char(lexer->at);
        if (!g_unichar_isspace(c) && c != BYTE_ORDER_MARK)
            break;
        lexer->at = g_utf8_next_char(lexer->at);
    }
    return lexer->at > start;
}

void lex(Loader *loader, const char *text, size_t length, Where where, GArray *tokens) {
    Lexer lexer = {.loader = loader, .at = text, .end = text + length};
    for (bool first = true;; first = false) {
        bool after_space = skip_spaces(&lexer) || first;
        if (lexer.at >= lexer.end || (peek(&lexer, 0) == '/' && peek(&lexer, 1) == '/'))
            return;
        lexer.token = (Token){.first_on_line = first, .after_space = after_space, .where = where};
        lexer.token.where.offset += (int)(lexer.at - text);
        if (tokens->len == LIMIT_SKIN_TOKENS)
            loader_stop(loader, lexer.token.where,
                        "the skin is past the limit of %d words and signs", LIMIT_SKIN_TOKENS);
        loader->bytes += sizeof(Token);
        if (!loader_spend(loader, lexer.token.where, 1))
            return;
        lex_token(&lexer);
        g_array_append_val(tokens, lexer.token);
    }
}

void lex_end(GArray *tokens, Where where) {
    Token end = {.kind = TOKEN_END, .after_space = true, .where = where};
    g_array_append_val(tokens, end);
}

char *token_describe(const Token *token) {
    switch (token->kind) {
    case TOKEN_END:
        return g_strdup("nothing more");
    case TOKEN_NAME:
        return g_strdup_printf("'%s'", token->text);
    case TOKEN_VARIABLE:
        return g_strdup_printf("'$%s'", token->text);
    case TOKEN_NUMBER:
        return g_strdup("a number");
    case TOKEN_COLOR:
        return g_strdup("a colour");
    case TOKEN_STRING:
        return g_strdup("quoted text");
    default:
        break;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++) {
        if (token->kind == (int)PAIRS[i].kind)
            return g_strdup_printf("'%s'", PAIRS[i].text);
    }
    return g_strdup_printf("'%c'", token->kind);
}
