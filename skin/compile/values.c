#include "skin/compile/compiler.h"

#include <math.h>

static const char *const TYPE_NAMES[] = {
    [TYPE_NUMBER] = "a number", [TYPE_COLOR] = "a colour", [TYPE_TEXT] = "text"};

Value value_of(const Expr *expr, Where where) {
    bool is_word = expr && expr->type == TYPE_TEXT && expr_is_constant(expr);
    return (Value){.kind = expr ? VALUE_EXPR : VALUE_INVALID,
                   .index = NO_INDEX,
                   .expr = expr,
                   .word = is_word ? expr->text : NULL,
                   .where = where};
}

Value value_of_number(Compiler *compiler, double number, Where where) {
    return value_of(expr_constant(compiler, TYPE_NUMBER, number), where);
}

Value value_of_text(Compiler *compiler, const char *text, Where where) {
    return value_of(expr_literal(compiler, text), where);
}

Value value_of_name(const char *name, Where where) {
    return (Value){.kind = VALUE_NAME, .index = NO_INDEX, .word = name, .where = where};
}

static const Expr *resolve(Compiler *compiler, Value value, Want want) {
    if (value.kind == VALUE_LIST)
        loader_warn(compiler->loader, value.where, "expected one value, but found a list");
    if (value.kind != VALUE_NAME)
        return value.expr;
    const Expr *expr = lookup_name(compiler, value, want);
    if (!expr)
        lookup_report(compiler, value, want);
    return expr;
}

static const Expr *require(Compiler *compiler, const Expr *expr, Type type, Where where) {
    if (!expr || expr->type == type)
        return expr;
    loader_warn(compiler->loader, where, "expected %s, but found %s", TYPE_NAMES[type],
                TYPE_NAMES[expr->type]);
    return NULL;
}

const Expr *value_to_expr(Compiler *compiler, Value value) {
    return resolve(compiler, value, WANT_ANY);
}

const Expr *value_to_number(Compiler *compiler, Value value) {
    return require(compiler, resolve(compiler, value, WANT_NUMBER), TYPE_NUMBER, value.where);
}

const Expr *value_to_time(Compiler *compiler, Value value) {
    if (value.kind == VALUE_EXPR && value.word)
        value = value_of_name(value.word, value.where);
    return require(compiler, resolve(compiler, value, WANT_TIME), TYPE_NUMBER, value.where);
}

const Expr *value_to_color(Compiler *compiler, Value value) {
    if (value.kind == VALUE_NAME) {
        loader_warn(compiler->loader, value.where,
                    "expected a colour such as #4dd8e6, but found '%s'", value.word);
        return NULL;
    }
    if (value.word && starts_with_color(value.word)) {
        loader_warn(compiler->loader, value.where, "a colour takes no quotes: write %s",
                    value.word);
        return NULL;
    }
    return require(compiler, resolve(compiler, value, WANT_ANY), TYPE_COLOR, value.where);
}

const Expr *value_to_condition(Compiler *compiler, Value value) {
    const Expr *expr = resolve(compiler, value, WANT_CONDITION);
    if (expr && expr->op == OP_SINCE) // a timer holds while it runs
        return expr->operands[0];
    if (!expr || expr->type != TYPE_TEXT)
        return require(compiler, expr, TYPE_NUMBER, value.where);
    const Expr *is_empty =
        expr_binary(compiler, value.where, OP_SAME_TEXT, expr, expr_literal(compiler, ""));
    return expr_build(compiler, value.where, &(Expr){.op = OP_NOT}, &is_empty, 1);
}

const Expr *value_to_text(Compiler *compiler, Value value) {
    const Expr *expr = resolve(compiler, value, WANT_TEXT);
    if (!expr || expr->type != TYPE_NUMBER)
        return require(compiler, expr, TYPE_TEXT, value.where);
    Expr head = {.op = OP_FORMAT, .type = TYPE_TEXT, .format = {.decimals = DECIMALS_AS_NEEDED}};
    return expr_build(compiler, value.where, &head, &expr, 1);
}

const char *value_to_word(Compiler *compiler, Value value) {
    if (!value.word && value.kind != VALUE_INVALID)
        loader_warn(compiler->loader, value.where, "expected a name, or text that is not live");
    return value.word;
}

bool expr_to_constant(Compiler *compiler, const Expr *expr, Where where, const char *what,
                      double *number) {
    if (!expr)
        return false;
    if (!expr_is_constant(expr)) {
        loader_error(compiler->loader, where,
                     "%s is worked out at load, so it cannot use a live value", what);
        return false;
    }
    *number = expr->number;
    return true;
}

bool values_unify(Compiler *compiler, const Value *values, int count, const Expr **exprs) {
    Type type = TYPE_NUMBER;
    for (int i = 0; i < count; i++) {
        exprs[i] = value_to_expr(compiler, values[i]);
        if (!exprs[i])
            return false;
        type = MAX(type, exprs[i]->type);
    }
    for (int i = 0; i < count; i++) {
        exprs[i] = type == TYPE_TEXT ? value_to_text(compiler, value_of(exprs[i], values[i].where))
                                     : require(compiler, exprs[i], type, values[i].where);
        if (!exprs[i])
            return false;
    }
    return true;
}

static Expr *allocate(Compiler *compiler, const Expr *head, int count) {
    Expr *expr = loader_keep(compiler->loader, sizeof *expr + (size_t)count * sizeof(Expr *));
    *expr = *head;
    expr->count = count;
    expr->cost = expr->depth = 1;
    return expr;
}

// Equal numbers share a node, which keeps what a frame reads small.
const Expr *expr_constant(Compiler *compiler, Type type, double number) {
    Expr *expr = g_hash_table_lookup(compiler->constants, &number);
    if (!expr || expr->type != type) {
        expr = allocate(compiler, &(Expr){.op = OP_CONSTANT, .type = type, .number = number}, 0);
        if (!isnan(number))
            g_hash_table_insert(compiler->constants, &expr->number, expr);
    }
    return expr;
}

const Expr *expr_literal(Compiler *compiler, const char *text) {
    text = loader_intern(compiler->loader, text);
    return allocate(compiler, &(Expr){.op = OP_CONSTANT, .type = TYPE_TEXT, .text = text}, 0);
}

static const Expr *fold(Compiler *compiler, const Expr *expr) {
    Inputs none = {.host = &compiler->skin->host};
    if (expr->op == OP_SINCE)
        return expr;
    bool chooses = expr->op == OP_CHOOSE || expr->op == OP_PICK;
    if (chooses && expr_is_constant(expr->operands[0]))
        return expr_chosen(expr, &none);
    for (int i = 0; i < expr->count; i++) {
        if (!expr_is_constant(expr->operands[i]))
            return expr;
    }
    if (expr->type != TYPE_TEXT)
        return expr_constant(compiler, expr->type, expr_number(expr, &none));
    TextBuffer buffer;
    return expr_literal(compiler, expr_text(expr, &none, &buffer));
}

const Expr *expr_build(Compiler *compiler, Where where, const Expr *head,
                       const Expr *const *operands, int count) {
    // A variable can double its expression with each turn of a loop.
    int64_t cost = 1;
    int depth = 0;
    for (int i = 0; i < count; i++) {
        if (!operands[i])
            return NULL;
        cost += operands[i]->cost;
        depth = MAX(depth, operands[i]->depth);
    }
    if (cost > LIMIT_SKIN_FRAME_COST || depth >= LIMIT_SKIN_DEPTH)
        loader_stop(compiler->loader, where,
                    "the expression is too large (the limits are %d operations and %d levels)",
                    LIMIT_SKIN_FRAME_COST, LIMIT_SKIN_DEPTH);
    if (!loader_spend(compiler->loader, where, (size_t)count))
        return NULL;

    Expr *expr = allocate(compiler, head, count);
    if (count <= 0)
        return expr;
    expr->cost = (int)cost;
    expr->depth = depth + 1;
    for (int i = 0; i < count; i++)
        expr->operands[i] = operands[i];
    return fold(compiler, expr);
}

const Expr *expr_binary(Compiler *compiler, Where where, Op op, const Expr *left,
                        const Expr *right) {
    Expr head = {.op = op, .type = op == OP_JOIN ? TYPE_TEXT : TYPE_NUMBER};
    return expr_build(compiler, where, &head, (const Expr *[]){left, right}, 2);
}

bool expr_is_condition(const Expr *expr) {
    if (expr->op == OP_LOCAL)
        return LOCALS[expr->local].is_condition;
    return expr->op == OP_IS_ON || expr->op == OP_HAS_PICTURE || expr->op == OP_NOT ||
           expr->op == OP_SAME_TEXT || (expr->op >= OP_EQUAL && expr->op <= OP_ANY);
}

// Whether its value depends on the row, the note or the group that is being drawn.
static bool depends_on_place(const Expr *expr) {
    if (expr->op == OP_LOCAL)
        return expr->local != LOCAL_POINTER_X && expr->local != LOCAL_POINTER_Y;
    if (expr->op >= OP_IS_ON && expr->op <= OP_MEMBER)
        return expr->slot.in_row;
    for (int i = 0; i < expr->count; i++) {
        if (depends_on_place(expr->operands[i]))
            return true;
    }
    return false;
}

const Expr *expr_since(Compiler *compiler, Where where, const Expr *condition) {
    if (!condition || !loader_spend(compiler->loader, where, (size_t)condition->cost))
        return NULL;
    const Element *repeater = compiler->context.repeater;
    bool is_local = depends_on_place(condition);
    bool is_per_row = is_local && repeater && repeater->kind == KIND_LIST;
    Since *since = loader_keep(compiler->loader, sizeof *since);
    since->run_count = is_per_row ? compiler->context.repeats : 1;
    since->runs = loader_keep(compiler->loader, (size_t)since->run_count * sizeof *since->runs);
    const Expr *timer =
        expr_build(compiler, where, &(Expr){.op = OP_SINCE, .since = since}, &condition, 1);
    compiler->skin->info.remembers = true;
    if (timer && !is_local) {
        Watch *watch = loader_keep(compiler->loader, sizeof *watch);
        *watch = (Watch){timer, compiler->skin->watches};
        compiler->skin->watches = watch;
        spend_per_frame(compiler, where, timer->cost);
    }
    return timer;
}
