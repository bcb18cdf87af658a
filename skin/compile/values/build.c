#include "skin/compile/compiler.h"

#include <math.h>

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
