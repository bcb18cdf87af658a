#include "skin/compile/parser.h"
#include "skin/language.h"

#include <string.h>

Parser parser_new(Loader *loader, const GArray *tokens) {
    const Token *first = &g_array_index(tokens, Token, 0);
    return (Parser){.loader = loader, .at = first, .first = first};
}

const Token *parser_accept(Parser *parser, int kind) {
    if (parser->lost || parser->at->kind != kind)
        return NULL;
    return kind == TOKEN_END ? parser->at : parser->at++;
}

static void parser_fail(Parser *parser, const char *expected) {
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

// After an item of a list that `open` began: takes the comma or leaves `close` for the caller.
static bool parser_after_item(Parser *parser, const Token *open, int close) {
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

// Guards a recursion. Take one from `nesting` after true.
static bool parser_nest(Parser *parser) {
    if (parser->nesting == LIMIT_NESTING)
        loader_stop(parser->loader, parser->at->where,
                    "brackets are nested too deeply (the limit is %d levels)", LIMIT_NESTING);
    parser->lost |= !loader_spend(parser->loader, parser->at->where, 1);
    if (parser->lost)
        return false;
    parser->nesting++;
    return true;
}

static Node *parser_node(Parser *parser, NodeKind kind, const Token *token) {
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

static Statement *parse_or_skip(Parser *parser);

static bool is_word(const Token *token, const char *word) {
    return token->kind == TOKEN_NAME && strcmp(token->text, word) == 0;
}

static bool accept_word(Parser *parser, const char *word) {
    return is_word(parser->at, word) && parser_accept(parser, TOKEN_NAME);
}

static bool starts_parameter(const Token *token) {
    return token->kind == TOKEN_NAME && token[1].kind == ':';
}

static Node *parse_parameter(Parser *parser) {
    Node *parameter = parser_node(parser, NODE_PARAMETER, parser->at);
    if (starts_parameter(parser->at))
        parser->at += 2;
    else
        parameter->text = NULL;
    parameter->first = parse_expression(parser);
    return parameter->first ? parameter : NULL;
}

// `$name`, with `: default` if it has one.
static Node *parse_declaration(Parser *parser) {
    const Token *name = parser_expect(parser, TOKEN_VARIABLE, "a parameter, such as $label");
    if (!name)
        return NULL;
    Node *parameter = parser_node(parser, NODE_PARAMETER, name);
    if (parser_accept(parser, ':'))
        parameter->first = parse_expression(parser);
    return parameter;
}

// An optional list in brackets.
static Node *parse_list(Parser *parser, int opening, int closing, Node *(*parse_item)(Parser *)) {
    const Token *open = parser_accept(parser, opening);
    Node *first = NULL;
    Node **tail = &first;
    while (open && !parser_accept(parser, closing)) {
        *tail = parse_item(parser);
        if (!*tail || !parser_after_item(parser, open, closing))
            break;
        tail = &(*tail)->next;
    }
    return first;
}

typedef enum { HOLDS_PARAMETERS = 1, HOLDS_STATEMENTS = 2 } Holds;

static void parse_contents(Parser *parser, Statement *owner, const Token *open, Holds holds) {
    Node **parameters = &owner->parameters;
    Statement **statements = &owner->body;
    while (!parser->lost && !parser_accept(parser, '}')) {
        if (parser->at->kind == TOKEN_END) {
            loader_error(parser->loader, open->where, "this '{' is never closed");
            parser->lost = true;
        } else if ((holds & HOLDS_PARAMETERS) && starts_parameter(parser->at)) {
            *parameters = parse_parameter(parser);
            if (*parameters)
                parameters = &(*parameters)->next;
            // Elements may follow the last parameter without a comma, on a line of their own.
            bool statement_follows = (holds & HOLDS_STATEMENTS) && parser->at->first_on_line &&
                                     parser->at->kind != ',' && !starts_parameter(parser->at);
            if (!statement_follows)
                parser_after_item(parser, open, '}');
        } else if (holds & HOLDS_STATEMENTS) {
            *statements = parse_or_skip(parser);
            if (*statements)
                statements = &(*statements)->next;
            parser_accept(parser, ',');
        } else {
            parser->at += parser->at->kind == TOKEN_NAME && !parser->at[1].first_on_line;
            parser_fail(parser, "a parameter with its ':', as in 'x: 10'");
        }
    }
}

static void parse_braces(Parser *parser, Statement *owner, Holds holds) {
    const Token *open = parser_expect(parser, '{', "'{'");
    if (!open || !parser_nest(parser))
        return;
    owner->has_braces = true;
    parse_contents(parser, owner, open, holds);
    parser->nesting--;
}

static Node *parse_source(Parser *parser) {
    if (!parser_accept(parser, '['))
        return NULL;
    Node *source = parse_expression(parser);
    parser_expect(parser, ']', "']'");
    return source;
}

static bool starts_source_statement(const Token *token) {
    return token[0].kind == '[' && token[1].kind == TOKEN_NAME && token[2].kind == ']' &&
           token[3].kind == '=';
}

static void parse_element(Parser *parser, Statement *statement) {
    if (!starts_source_statement(parser->at))
        statement->source = parse_source(parser);
    statement->arguments = parse_list(parser, '(', ')', parse_parameter);
    parser->in_conditions = true;
    statement->conditions = parse_list(parser, '<', '>', parse_expression);
    parser->in_conditions = false;

    Kind kind = KIND_GROUP;
    kind_from_name(statement->name, &kind);
    if (parser->at->kind == '{')
        parse_braces(parser, statement,
                     HOLDS_PARAMETERS | (KINDS[kind].holds_elements ? HOLDS_STATEMENTS : 0));
}

static void parse_head_and_body(Parser *parser, Statement *statement) {
    parser->before_body = true;
    statement->value = parse_expression(parser);
    parser->before_body = false;
    parse_braces(parser, statement, HOLDS_STATEMENTS);
}

static void parse_for(Parser *parser, Statement *statement) {
    statement->kind = STATEMENT_FOR;
    Node **tail = &statement->arguments;
    do {
        const Token *name = parser_expect(parser, TOKEN_VARIABLE, "a variable, such as $lane");
        if (!name)
            return;
        *tail = parser_node(parser, NODE_VARIABLE, name);
        tail = &(*tail)->next;
    } while (parser_accept(parser, ','));
    if (!accept_word(parser, "in"))
        parser_fail(parser, "'in'");
    parse_head_and_body(parser, statement);
}

static void parse_if(Parser *parser, Statement *statement) {
    statement->kind = STATEMENT_IF;
    parse_head_and_body(parser, statement);
    if (!accept_word(parser, "else"))
        return;
    if (!is_word(parser->at, "if")) {
        Statement branch = {0};
        parse_braces(parser, &branch, HOLDS_STATEMENTS);
        statement->otherwise = branch.body;
    } else if (parser_nest(parser)) {
        statement->otherwise = parse_or_skip(parser);
        parser->nesting--;
    }
}

static void parse_component(Parser *parser, Statement *statement) {
    statement->kind = STATEMENT_COMPONENT;
    const Token *name = parser_expect(parser, TOKEN_NAME, "the component's name");
    if (!name)
        return;
    statement->name = name->text;
    statement->arguments = parse_list(parser, '(', ')', parse_declaration);
    parse_braces(parser, statement, HOLDS_PARAMETERS | HOLDS_STATEMENTS);
}

static void parse_assigned_value(Parser *parser, Statement *statement, StatementKind kind) {
    statement->kind = kind;
    if (parser_expect(parser, '=', "'='"))
        statement->value = parse_expression(parser);
}

static void parse_statement(Parser *parser, Statement *statement) {
    const Token *token = parser->at;
    if (token->kind == '[') {
        statement->source = parse_source(parser);
        parse_assigned_value(parser, statement, STATEMENT_SOURCE);
    } else if (parser_accept(parser, TOKEN_VARIABLE)) {
        statement->name = token->text;
        parse_assigned_value(parser, statement, STATEMENT_ASSIGN);
    } else if (accept_word(parser, "for")) {
        parse_for(parser, statement);
    } else if (accept_word(parser, "if")) {
        parse_if(parser, statement);
    } else if (accept_word(parser, "component")) {
        parse_component(parser, statement);
    } else if (starts_parameter(token)) {
        loader_error(parser->loader, token->where,
                     "the parameter '%s' is not in an element's braces", token->text);
        parser->lost = true;
    } else if (parser_expect(parser, TOKEN_NAME, "an element")) {
        statement->name = token->text;
        parse_element(parser, statement);
    }
}

// Brackets cannot be trusted after an error, so the next statement is found by its indentation.
static void skip_statement(Parser *parser, const Token *start) {
    if (parser->at == start && start->kind != TOKEN_END)
        parser->at++;
    int indent = (int)strspn(start->where.line_text, " \t");
    for (; parser->at->kind != TOKEN_END; parser->at++) {
        const Token *token = parser->at;
        if (!token->first_on_line || token->where.offset > indent)
            continue;
        bool is_start = (token->kind == TOKEN_NAME && !starts_parameter(token)) ||
                        token->kind == TOKEN_VARIABLE || token->kind == '[';
        bool ends_parent = token->kind == '}' && token->where.offset < indent;
        if (parser->nesting > 0 ? is_start || ends_parent : is_start) {
            parser->lost = parser->loader->stopped;
            return;
        }
    }
}

static Statement *parse_or_skip(Parser *parser) {
    const Token *start = parser->at;
    Statement *statement = loader_scratch(parser->loader, sizeof *statement);
    statement->where = start->where;
    parse_statement(parser, statement);
    if (!parser->lost && loader_spend(parser->loader, start->where, 1))
        return statement;
    parser->lost = true;
    // One that shares its line with its parent is skipped with it.
    if (start->first_on_line || parser->nesting == 0)
        skip_statement(parser, start);
    return NULL;
}

Statement *parse_skin(Parser *parser) {
    Statement *first = NULL;
    Statement **tail = &first;
    while (!parser->lost && parser->at->kind != TOKEN_END) {
        *tail = parse_or_skip(parser);
        if (*tail)
            tail = &(*tail)->next;
    }
    return first;
}
