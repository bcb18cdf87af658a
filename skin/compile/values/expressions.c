#include "skin/compile/compiler.h"

#include <math.h>
#include <string.h>

static const Value INVALID = {.kind = VALUE_INVALID};

static Value new_list(Compiler *compiler, double count, Where where, Value **items) {
    if (!(count <= LIMIT_SKIN_LOOP_TURNS))
        loader_stop(compiler->loader, where,
                    "%.0f items are too many for a list or a loop (the limit is %d)", count,
                    LIMIT_SKIN_LOOP_TURNS);
    if (compiler->loader->stopped || !loader_spend(compiler->loader, where, (size_t)count))
        return INVALID;
    *items = loader_scratch(compiler->loader, (size_t)count * sizeof **items);
    return (Value){.kind = VALUE_LIST, .items = *items, .count = (int)count, .where = where};
}

static Value compile_list(Compiler *compiler, const Node *node) {
    Value *items = NULL;
    Value list = new_list(compiler, node_count(node->first), node->where, &items);
    for (const Node *item = node->first; items && item; item = item->next)
        *items++ = compile_value(compiler, item);
    return list;
}

static Value compile_range(Compiler *compiler, Value from, Value to, Where where) {
    double first = 0;
    double last = 0;
    if (!expr_to_constant(compiler, value_to_number(compiler, from), from.where, "a range",
                          &first) ||
        !expr_to_constant(compiler, value_to_number(compiler, to), to.where, "a range", &last))
        return INVALID;
    Value *items = NULL;
    Value list = new_list(compiler, last >= first ? floor(last - first) + 1 : 0, where, &items);
    for (int i = 0; items && i < list.count; i++)
        items[i] = value_of_number(compiler, first + i, where);
    return list;
}

static Value join_lists(Compiler *compiler, Value left, Value right, Where where) {
    Value *items = NULL;
    Value list = new_list(compiler, left.count + right.count, where, &items);
    for (int i = 0; items && i < list.count; i++)
        items[i] = i < left.count ? left.items[i] : right.items[i - left.count];
    return list;
}

// In arithmetic an unknown name is 0, so that the rest of the expression still works.
static const Expr *or_zero(Compiler *compiler, const Expr *expr) {
    return expr ? expr : expr_constant(compiler, TYPE_NUMBER, 0);
}

static const Expr *compile_truth(Compiler *compiler, const Node *node) {
    return or_zero(compiler, value_to_condition(compiler, compile_value(compiler, node)));
}

// One of `options`, by the value of `selector` in each frame.
static Value select_live(Compiler *compiler, Op op, const Expr *selector, const Value *options,
                         int count, Where where) {
    g_autofree const Expr **operands = g_new(const Expr *, count + 1);
    operands[0] = selector;
    if (!values_unify(compiler, options, count, operands + 1))
        return INVALID;
    Expr head = {.op = op, .type = operands[1]->type};
    return value_of(expr_build(compiler, where, &head, operands, count + 1), where);
}

static Value compile_choice(Compiler *compiler, const Node *node) {
    const Expr *condition = compile_truth(compiler, node->first);
    const Node *first = node->first->next;
    if (expr_is_constant(condition))
        return compile_value(compiler, condition->number != 0 ? first : first->next);
    Value options[2];
    options[0] = compile_value(compiler, first);
    options[1] = compile_value(compiler, first->next);
    return select_live(compiler, OP_CHOOSE, condition, options, 2, node->where);
}

static Value compile_index(Compiler *compiler, const Node *node) {
    Value base = compile_value(compiler, node->first);
    Where where = node->first->next->where;
    const Expr *index = value_to_number(compiler, compile_value(compiler, node->first->next));
    if (!index || base.kind == VALUE_INVALID)
        return INVALID;
    if (base.kind == VALUE_LIST && base.count > 0 && !expr_is_constant(index))
        return select_live(compiler, OP_PICK, index, base.items, base.count, node->where);

    double position = 0;
    if (!expr_to_constant(compiler, index, where, "a name's index", &position))
        return INVALID;
    if (base.kind == VALUE_NAME && position >= 0 && position < G_MAXINT) {
        base.index = (int)position;
        return base;
    }
    if (base.kind == VALUE_LIST && position >= 0 && position < base.count)
        return base.items[(int)position];
    if (base.kind == VALUE_LIST)
        loader_error(compiler->loader, where,
                     "the index %g is outside a list of %d; the first is 0", position, base.count);
    else
        loader_error(compiler->loader, node->where, "this cannot have the index %g", position);
    return INVALID;
}

static const Expr *compile_argument(Compiler *compiler, const Node *node, char letter) {
    Value value = compile_value(compiler, node);
    if (letter == 'c')
        return value_to_color(compiler, value);
    if (letter == 't')
        return value_to_text(compiler, value);
    if (letter != 'l')
        return or_zero(compiler, value_to_number(compiler, value));
    if (value.kind == VALUE_LIST)
        return expr_constant(compiler, TYPE_NUMBER, value.count);
    if (value.kind != VALUE_INVALID)
        loader_error(compiler->loader, node->where, "expected a list");
    return NULL;
}

static const FunctionSpec *find_function(Compiler *compiler, const Node *call) {
    const FunctionSpec *function = function_from_name(call->text);
    if (!function) {
        Nearest nearest = {.wanted = call->text};
        for (const FunctionSpec *each = FUNCTIONS; each->name; each++)
            nearest_offer(&nearest, each->name);
        g_autofree char *hint = nearest_hint(&nearest);
        loader_error(compiler->loader, call->where, "unknown function '%s'%s", call->text, hint);
        return NULL;
    }
    size_t count = (size_t)node_count(call->first);
    if (count <= strlen(function->arguments) && !g_ascii_islower(function->arguments[count]))
        return function;
    loader_error(compiler->loader, call->where, "the wrong number of arguments for %s(%s)",
                 function->name, function->usage);
    return NULL;
}

static Value compile_call(Compiler *compiler, const Node *node) {
    static const Word NO_WORDS[] = {{0}};
    const FunctionSpec *function = find_function(compiler, node);
    if (!function)
        return INVALID;
    bool measures = function->arguments[0] == 't';
    Context outside = compiler->context;
    compiler->context.words = measures ? PARAMS[PARAM_WEIGHT].words : NO_WORDS;
    const Expr *operands[FUNCTION_MAX_ARGUMENTS] = {0};
    int count = 0;
    for (const Node *argument = node->first; argument; argument = argument->next, count++)
        operands[count] = compile_argument(compiler, argument, function->arguments[count]);
    compiler->context.words = outside.words;
    compiler->context.used_word = outside.used_word;

    if (function->arguments[0] == 'l')
        return value_of(operands[0], node->where);
    Expr head = {
        .op = measures ? OP_TEXT_WIDTH : OP_CALL, .type = function->result, .function = function};
    return value_of(expr_build(compiler, node->where, &head, operands, count), node->where);
}

static Value compile_unary(Compiler *compiler, const Node *node) {
    const Expr *operand =
        node->symbol == '!'
            ? compile_truth(compiler, node->first)
            : or_zero(compiler, value_to_number(compiler, compile_value(compiler, node->first)));
    if (node->symbol == '+')
        return value_of(operand, node->where);
    Expr head = {.op = node->symbol == '!' ? OP_NOT : OP_NEGATE};
    return value_of(expr_build(compiler, node->where, &head, &operand, 1), node->where);
}

static Value compile_logic(Compiler *compiler, const Node *node) {
    bool settling = node->symbol == TOKEN_OR;
    const Expr *left = compile_truth(compiler, node->first);
    if (expr_is_constant(left) && (left->number != 0) == settling)
        return value_of_number(compiler, settling, node->where);
    const Expr *right = compile_truth(compiler, node->first->next);
    return value_of(expr_binary(compiler, node->where, settling ? OP_ANY : OP_ALL, left, right),
                    node->where);
}

// Constant text, or a bare word that is no live name, as in `$side == left`.
static bool is_plain_word(Compiler *compiler, Value value) {
    return value.word && (value.kind == VALUE_EXPR || !lookup_name(compiler, value, WANT_ANY));
}

static Value compile_equality(Compiler *compiler, const Node *node, const Value sides[2]) {
    bool wanted = node->symbol == TOKEN_EQUAL;
    bool has_variable = node->first->kind != NODE_NAME && node->first->kind != NODE_STRING;
    if (has_variable && is_plain_word(compiler, sides[0]) && is_plain_word(compiler, sides[1]))
        return value_of_number(compiler, (g_strcmp0(sides[0].word, sides[1].word) == 0) == wanted,
                               node->where);

    // Text is compared as it was written, whatever the player's language.
    Value written[2];
    for (int i = 0; i < 2; i++) {
        bool is_text = sides[i].kind == VALUE_EXPR && sides[i].word;
        written[i] = is_text ? value_of_text(compiler, sides[i].word, sides[i].where) : sides[i];
    }
    const Expr *operands[2] = {0};
    if (!values_unify(compiler, written, 2, operands))
        return value_of_number(compiler, !wanted, node->where);
    Expr head = {.op = operands[0]->type == TYPE_TEXT ? OP_SAME_TEXT : OP_EQUAL};
    const Expr *same = expr_build(compiler, node->where, &head, operands, 2);
    if (!wanted)
        same = expr_build(compiler, node->where, &(Expr){.op = OP_NOT}, &same, 1);
    return value_of(same, node->where);
}

static Value compile_sum(Compiler *compiler, const Value sides[2], Where where) {
    if (sides[0].kind == VALUE_LIST && sides[1].kind == VALUE_LIST)
        return join_lists(compiler, sides[0], sides[1], where);
    Value terms[2];
    for (int i = 0; i < 2; i++)
        terms[i] = value_of(or_zero(compiler, value_to_expr(compiler, sides[i])), sides[i].where);
    bool joins = terms[0].expr->type == TYPE_TEXT || terms[1].expr->type == TYPE_TEXT;
    const Expr *operands[2];
    for (int i = 0; i < 2; i++)
        operands[i] = (joins ? value_to_text : value_to_number)(compiler, terms[i]);
    return value_of(
        expr_binary(compiler, where, joins ? OP_JOIN : OP_ADD, operands[0], operands[1]), where);
}

static Op arithmetic_op(int symbol) {
    switch (symbol) {
    case '-':
        return OP_SUBTRACT;
    case '*':
        return OP_MULTIPLY;
    case '/':
        return OP_DIVIDE;
    case '%':
        return OP_REMAINDER;
    case '<':
        return OP_LESS;
    case '>':
        return OP_GREATER;
    case TOKEN_AT_MOST:
        return OP_AT_MOST;
    default:
        return OP_AT_LEAST;
    }
}

static Value compile_binary(Compiler *compiler, const Node *node) {
    if (node->symbol == TOKEN_AND || node->symbol == TOKEN_OR)
        return compile_logic(compiler, node);
    Value sides[2];
    sides[0] = compile_value(compiler, node->first);
    sides[1] = compile_value(compiler, node->first->next);
    if (node->symbol == TOKEN_RANGE)
        return compile_range(compiler, sides[0], sides[1], node->where);
    if (node->symbol == TOKEN_EQUAL || node->symbol == TOKEN_NOT_EQUAL)
        return compile_equality(compiler, node, sides);
    if (node->symbol == '+')
        return compile_sum(compiler, sides, node->where);
    const Expr *left = or_zero(compiler, value_to_number(compiler, sides[0]));
    const Expr *right = or_zero(compiler, value_to_number(compiler, sides[1]));
    return value_of(expr_binary(compiler, node->where, arithmetic_op(node->symbol), left, right),
                    node->where);
}

static Value compile_node(Compiler *compiler, const Node *node) {
    switch (node->kind) {
    case NODE_NUMBER:
        return value_of_number(compiler, node->number, node->where);
    case NODE_COLOR:
        return value_of(expr_constant(compiler, TYPE_COLOR, node->number), node->where);
    case NODE_STRING:
        return compile_string(compiler, node);
    case NODE_NAME:
        return value_of_name(node->text, node->where);
    case NODE_VARIABLE:
        return variable_read(compiler, node);
    case NODE_LIST:
        return compile_list(compiler, node);
    case NODE_INDEX:
        return compile_index(compiler, node);
    case NODE_CALL:
        return compile_call(compiler, node);
    case NODE_UNARY:
        return compile_unary(compiler, node);
    case NODE_BINARY:
        return compile_binary(compiler, node);
    case NODE_CHOICE:
        return compile_choice(compiler, node);
    default:
        return compile_timeline(compiler, node);
    }
}

Value compile_value(Compiler *compiler, const Node *node) {
    Value value = INVALID;
    if (loader_enter(compiler->loader, node->where)) {
        value = compile_node(compiler, node);
        loader_leave(compiler->loader);
    }
    // A misspelt name is reported where it was written, and all else where it is used.
    if (value.kind != VALUE_NAME)
        value.where = node->where;
    return value;
}

const char *compile_literal(Compiler *compiler, const Node *node) {
    if (node->kind == NODE_STRING)
        return node->text;
    return value_to_word(compiler, compile_value(compiler, node));
}
