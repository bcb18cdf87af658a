// BulletML's numbers: + - * / and brackets over constants, $rank, $rand and $1 to $9. Each is
// compiled to terms for a stack, with its constant parts worked out.
#pragma once

#include "base/rng.h"
#include "shmup/xml.h"

enum { FORMULA_PARAMETERS = 9 };

typedef enum {
    TERM_NUMBER,
    TERM_RANK,
    TERM_RAND,
    TERM_PARAMETER,
    TERM_NEGATE,
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE,
} TermKind;

typedef struct {
    TermKind kind;
    int parameter; // from 0
    double number;
} Term;

// A run of a program's terms; or, with none, a constant.
typedef struct {
    uint32_t first, count;
    double constant;
} Formula;

// What a formula reads.
typedef struct {
    double parameters[FORMULA_PARAMETERS];
    double rank;
    Rng rng;
} FormulaScope;

// Compiles the node's text onto the end of `terms`. A fault is an error on the node.
Formula formula_compile(const XmlNode *node, GArray *terms);

// For one that has terms. Always finite: 1 / 0 is a billion and 0 / 0 is 0. `fixed_rand` is NULL to
// draw from the scope.
double formula_value(const Term *terms, Formula formula, FormulaScope *scope,
                     const double *fixed_rand);
