#include "shmup/bulletml/formula.h"

#include "base/limits.h"

#include <math.h>
#include <string.h>

static const double LARGEST = 1e9;

// Each level of brackets leaves at most a sum and a product waiting.
enum { STACK_SIZE = 2 * (LIMIT_NESTING + 1) + 1 };

typedef struct {
    const XmlNode *node;
    const char *rest;
    GArray *terms;
    guint first;
    int depth;
} Parser;

static double within_bounds(double value) {
    if (fabs(value) <= LARGEST)
        return value;
    return isnan(value) ? 0 : copysign(LARGEST, value);
}

static double apply(TermKind kind, double left, double right) {
    switch (kind) {
    case TERM_ADD:
        return left + right;
    case TERM_SUBTRACT:
        return left - right;
    case TERM_MULTIPLY:
        return left * right;
    default:
        return left / right;
    }
}

// The term `back` places from the end, if it is this formula's and a number.
static Term *constant_at(const Parser *parser, guint back) {
    if (parser->terms->len - parser->first < back)
        return NULL;
    Term *term = &g_array_index(parser->terms, Term, parser->terms->len - back);
    return term->kind == TERM_NUMBER ? term : NULL;
}

static bool add_term(Parser *parser, Term term) {
    Term *left = constant_at(parser, 2);
    Term *right = constant_at(parser, 1);
    if (term.kind == TERM_NEGATE && right != NULL) {
        right->number = -right->number;
    } else if (term.kind > TERM_NEGATE && left != NULL && right != NULL) {
        left->number = apply(term.kind, left->number, right->number);
        g_array_set_size(parser->terms, parser->terms->len - 1);
    } else {
        g_array_append_val(parser->terms, term);
    }
    return true;
}

static bool take(Parser *parser, const char *word) {
    parser->rest += strspn(parser->rest, " \t\r\n");
    bool found = g_ascii_strncasecmp(parser->rest, word, strlen(word)) == 0;
    parser->rest += found ? strlen(word) : 0;
    return found;
}

static bool fail(const Parser *parser, const char *expected) {
    if (*parser->rest == '\0')
        return xml_error(parser->node, "<%s> ends where %s is expected", parser->node->name,
                         expected);
    return xml_error(parser->node, "in <%s>, expected %s at '%.20s'", parser->node->name, expected,
                     parser->rest);
}

static bool parse_sum(Parser *parser);

static bool parse_operand(Parser *parser) {
    if (take(parser, "$rank"))
        return add_term(parser, (Term){.kind = TERM_RANK});
    if (take(parser, "$rand"))
        return add_term(parser, (Term){.kind = TERM_RAND});
    const char *text = parser->rest;
    if (text[0] == '$' && text[1] >= '1' && text[1] <= '9' && !g_ascii_isdigit(text[2])) {
        parser->rest += 2;
        return add_term(parser, (Term){.kind = TERM_PARAMETER, .parameter = text[1] - '1'});
    }
    if (g_ascii_isdigit(text[0]) || (text[0] == '.' && g_ascii_isdigit(text[1])))
        return add_term(parser, (Term){.number = g_ascii_strtod(text, (char **)&parser->rest)});
    if (!take(parser, "("))
        return fail(parser, "a number, $rank, $rand or $1 to $9");
    if (++parser->depth > LIMIT_NESTING)
        return xml_error(parser->node, "brackets are nested past the limit of %d", LIMIT_NESTING);
    bool parsed = parse_sum(parser) && (take(parser, ")") || fail(parser, "')'"));
    parser->depth--;
    return parsed;
}

static bool parse_signed(Parser *parser) {
    bool negative = false;
    while (take(parser, "+") || take(parser, "-"))
        negative ^= parser->rest[-1] == '-';
    return parse_operand(parser) && (!negative || add_term(parser, (Term){.kind = TERM_NEGATE}));
}

static bool parse_product(Parser *parser) {
    bool parsed = parse_signed(parser);
    while (parsed && (take(parser, "*") || take(parser, "/"))) {
        Term term = {.kind = parser->rest[-1] == '*' ? TERM_MULTIPLY : TERM_DIVIDE};
        parsed = parse_signed(parser) && add_term(parser, term);
    }
    return parsed;
}

static bool parse_sum(Parser *parser) {
    bool parsed = parse_product(parser);
    while (parsed && (take(parser, "+") || take(parser, "-"))) {
        Term term = {.kind = parser->rest[-1] == '+' ? TERM_ADD : TERM_SUBTRACT};
        parsed = parse_product(parser) && add_term(parser, term);
    }
    return parsed;
}

Formula formula_compile(const XmlNode *node, GArray *terms) {
    Parser parser = {.node = node, .rest = node->text, .terms = terms, .first = terms->len};
    if (parse_sum(&parser) && *parser.rest != '\0')
        fail(&parser, "+ - * or /");
    Formula formula = {.first = parser.first, .count = terms->len - parser.first};
    if (formula.count != 1 || constant_at(&parser, 1) == NULL)
        return formula;
    return (Formula){.constant = within_bounds(constant_at(&parser, 1)->number)};
}

static double operand_value(const Term *term, FormulaScope *scope, const double *fixed_rand) {
    switch (term->kind) {
    case TERM_RANK:
        return scope->rank;
    case TERM_RAND:
        return fixed_rand != NULL ? *fixed_rand : rng_unit(&scope->rng);
    case TERM_PARAMETER:
        return scope->parameters[term->parameter];
    default:
        return term->number;
    }
}

double formula_value(const Term *terms, Formula formula, FormulaScope *scope,
                     const double *fixed_rand) {
    double waiting[STACK_SIZE];
    int count = 0;
    double value = 0; // the top of the stack
    const Term *end = terms + formula.first + formula.count;
    for (const Term *term = terms + formula.first; term < end; term++) {
        if (term->kind < TERM_NEGATE) {
            waiting[count++] = value;
            value = operand_value(term, scope, fixed_rand);
        } else if (term->kind == TERM_NEGATE) {
            value = -value;
        } else if (count > 0) {
            value = apply(term->kind, waiting[--count], value);
        }
    }
    return within_bounds(value);
}
