#include "skin/language/language.h"
#include "skin/syntax/parser.h"

#include <string.h>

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

static void parse_items(Parser *parser, Statement *owner, const Token *open, Holds holds) {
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
    parse_items(parser, owner, open, holds);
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
