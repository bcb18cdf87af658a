#include "skin/language/language.h"
#include "skin/syntax/parser.h"

// How tightly an operator binds; 0 for any other token.
static int precedence(int kind) {
    switch (kind) {
    case TOKEN_OR:
        return 1;
    case TOKEN_AND:
        return 2;
    case TOKEN_EQUAL:
    case TOKEN_NOT_EQUAL:
        return 3;
    case '<':
    case '>':
    case TOKEN_AT_MOST:
    case TOKEN_AT_LEAST:
        return 4;
    case TOKEN_RANGE:
        return 5;
    case '+':
    case '-':
        return 6;
    case '*':
    case '/':
    case '%':
        return 7;
    default:
        return 0;
    }
}

// In `<a > b>` the first `>` compares, since what follows it cannot start a statement.
static bool ends_conditions(const Token *sign) {
    const Token *next = sign + 1;
    switch (next->kind) {
    case TOKEN_NUMBER:
    case '(':
    case '-':
        return false;
    case TOKEN_VARIABLE:
        return next[1].kind == '=';
    case TOKEN_NAME:
        if (next[1].kind == '(')
            return !function_from_name(next->text);
        if (next[1].kind == '[')
            return next[2].kind != TOKEN_NUMBER;
        return next[1].kind == '<' || (next[1].kind != ',' && precedence(next[1].kind) == 0);
    default:
        return true;
    }
}

// An expression between brackets, where `>` always compares.
static Node *parse_enclosed(Parser *parser) {
    bool in_conditions = parser->in_conditions;
    parser->in_conditions = false;
    Node *node = parse_expression(parser);
    parser->in_conditions = in_conditions;
    return node;
}

static Node *parse_items(Parser *parser, Node *owner, const Token *open, int close) {
    Node **tail = &owner->first;
    while (!parser_accept(parser, close)) {
        *tail = parse_enclosed(parser);
        if (!*tail || !parser_after_item(parser, open, close))
            return NULL;
        tail = &(*tail)->next;
    }
    return owner;
}

static Node *parse_key(Parser *parser) {
    Node *key = parser_node(parser, NODE_KEY, parser->at);
    Node *time = key->first = parse_enclosed(parser);
    if (!time || !parser_expect(parser, ':', "':' after the key's time"))
        return NULL;
    Node *value = time->next = parse_enclosed(parser);
    if (!value || !parser_accept(parser, '('))
        return value ? key : NULL;
    if (parser->at->kind != TOKEN_NAME && parser->at->kind != TOKEN_VARIABLE)
        parser_fail(parser, "an easing, such as easeOutCubic");
    value->next = parse_enclosed(parser);
    return parser_expect(parser, ')', "')' after the easing") ? key : NULL;
}

static Node *parse_keys(Parser *parser, Node *timeline, Node **tail) {
    const Token *open = parser_expect(parser, '{', "'{' and the timeline's keys");
    if (!open)
        return NULL;
    while (!parser_accept(parser, '}')) {
        *tail = parse_key(parser);
        if (!*tail || !parser_after_item(parser, open, '}'))
            return NULL;
        tail = &(*tail)->next;
    }
    return timeline;
}

// `(value)`, or a timeline: `(timer) {keys}` or `(timer, loop) {keys}`.
static Node *parse_parenthesis(Parser *parser, const Token *open) {
    Node *inner = parse_enclosed(parser);
    if (!inner)
        return NULL;
    if (parser_accept(parser, ','))
        inner->next = parse_enclosed(parser);
    if (!parser_expect(parser, ')', "')'"))
        return NULL;
    if (!inner->next && (parser->at->kind != '{' || parser->before_body))
        return inner;
    Node *timeline = parser_node(parser, NODE_TIMELINE, open);
    timeline->first = inner;
    return parse_keys(parser, timeline, inner->next ? &inner->next->next : &inner->next);
}

// A call's `(` and an index's `[` touch what they follow. With a space they begin an easing or a
// statement.
static const Token *accept_touching(Parser *parser, int kind) {
    return parser->at->after_space ? NULL : parser_accept(parser, kind);
}

static Node *parse_primary(Parser *parser) {
    const Token *token = parser->at;
    if (parser_accept(parser, TOKEN_NUMBER))
        return parser_node(parser, NODE_NUMBER, token);
    if (parser_accept(parser, TOKEN_COLOR))
        return parser_node(parser, NODE_COLOR, token);
    if (parser_accept(parser, TOKEN_STRING))
        return parser_node(parser, NODE_STRING, token);
    if (parser_accept(parser, TOKEN_VARIABLE))
        return parser_node(parser, NODE_VARIABLE, token);
    if (parser_accept(parser, '('))
        return parse_parenthesis(parser, token);
    if (parser_accept(parser, '['))
        return parse_items(parser, parser_node(parser, NODE_LIST, token), token, ']');
    if (!parser_expect(parser, TOKEN_NAME, "a value"))
        return NULL;
    const Token *open = accept_touching(parser, '(');
    if (open)
        return parse_items(parser, parser_node(parser, NODE_CALL, token), open, ')');
    return parser_node(parser, NODE_NAME, token);
}

static Node *parse_indexed(Parser *parser) {
    Node *node = parse_primary(parser);
    while (node && accept_touching(parser, '[')) {
        Node *index = parser_node(parser, NODE_INDEX, parser->at - 1);
        index->first = node;
        node->next = parse_enclosed(parser);
        node = parser_expect(parser, ']', "']'") ? index : NULL;
    }
    return node;
}

static Node *parse_unary(Parser *parser) {
    const Token *sign = parser->at;
    if (!parser_accept(parser, '-') && !parser_accept(parser, '+') && !parser_accept(parser, '!'))
        return parse_indexed(parser);
    if (!parser_nest(parser))
        return NULL;
    Node *node = parser_node(parser, NODE_UNARY, sign);
    node->first = parse_unary(parser);
    parser->nesting--;
    return node->first ? node : NULL;
}

static Node *parse_binary(Parser *parser, int weakest) {
    Node *left = parse_unary(parser);
    while (left && precedence(parser->at->kind) >= weakest) {
        const Token *sign = parser->at;
        if (sign->kind == '>' && parser->in_conditions && ends_conditions(sign))
            break;
        parser->at++;
        Node *node = parser_node(parser, NODE_BINARY, sign);
        node->first = left;
        left->next = parse_binary(parser, precedence(sign->kind) + 1);
        left = left->next ? node : NULL;
    }
    return left;
}

static Node *parse_choice(Parser *parser) {
    Node *condition = parse_binary(parser, 1);
    const Token *sign = parser_accept(parser, '?');
    if (!condition || !sign)
        return condition;
    Node *node = parser_node(parser, NODE_CHOICE, sign);
    node->first = condition;
    Node *first = condition->next = parse_enclosed(parser);
    if (!first || !parser_expect(parser, ':', "':' and the other value"))
        return NULL;
    first->next = parse_expression(parser);
    return first->next ? node : NULL;
}

Node *parse_expression(Parser *parser) {
    if (!parser_nest(parser))
        return NULL;
    Node *node = parse_choice(parser);
    parser->nesting--;
    return node;
}
