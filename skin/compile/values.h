// What an expression is while the skin loads, and how it becomes what its place needs.
#pragma once

#include "skin/compile/loader.h"
#include "skin/frame/expr.h"

typedef struct Compiler Compiler;

typedef enum {
    VALUE_INVALID, // already reported
    VALUE_EXPR,
    // A bare word. It is looked up only where it is used, since `judge` as a condition is whether
    // that timer runs, as a number is its time, and `center` may be no live name at all.
    VALUE_NAME,
    VALUE_LIST,
} ValueKind;

typedef struct Value Value;
struct Value {
    ValueKind kind;
    int index; // of a name
    const Expr *expr;
    const char *word; // a name, or constant text before translation; else NULL
    const Value *items;
    int count;
    Where where;
};

const Expr *expr_constant(Compiler *compiler, Type type, double number);
const Expr *expr_literal(Compiler *compiler, const char *text);
// A node like `head` with these operands, or the constant that it comes to. NULL if an operand is.
const Expr *expr_build(Compiler *compiler, Where where, const Expr *head,
                       const Expr *const *operands, int count);
const Expr *expr_binary(Compiler *compiler, Where where, Op op, const Expr *left,
                        const Expr *right);

// A timer that runs while `condition` holds. NULL if that is.
const Expr *expr_since(Compiler *compiler, Where where, const Expr *condition);
// Whether it can only be true or false.
bool expr_is_condition(const Expr *expr);

static inline bool expr_is_constant(const Expr *expr) {
    return expr->op == OP_CONSTANT;
}

Value value_of(const Expr *expr, Where where);
Value value_of_number(Compiler *compiler, double number, Where where);
Value value_of_text(Compiler *compiler, const char *text, Where where);
Value value_of_name(const char *name, Where where);

// Each of these warns and gives NULL if the value cannot be that.
const Expr *value_to_expr(Compiler *compiler, Value value); // of whatever type it has
const Expr *value_to_number(Compiler *compiler, Value value);
const Expr *value_to_time(Compiler *compiler, Value value);
const Expr *value_to_condition(Compiler *compiler, Value value);
const Expr *value_to_color(Compiler *compiler, Value value);
const Expr *value_to_text(Compiler *compiler, Value value);
const char *value_to_word(Compiler *compiler, Value value);

// For what must be known at load; an error if it is live. `what` names it in the message.
bool expr_to_constant(Compiler *compiler, const Expr *expr, Where where, const char *what,
                      double *number);

// Makes values of one type, such as the two sides of a choice: text if any is text.
bool values_unify(Compiler *compiler, const Value *values, int count, const Expr **exprs);

// expressions.c: what a name is wanted for, which decides between names of different kinds.
typedef enum { WANT_ANY, WANT_NUMBER, WANT_TIME, WANT_CONDITION, WANT_TEXT } Want;

// NULL, with no message, for an unknown name.
const Expr *lookup_name(Compiler *compiler, Value name, Want want);
void lookup_report(Compiler *compiler, Value name, Want want);

// `index` is NO_SLOT if there is none of this kind.
Slot lookup_slot(const Compiler *compiler, Value name, SkinNameKind kind);
void lookup_report_slot(Compiler *compiler, Value name, SkinNameKind kind);
