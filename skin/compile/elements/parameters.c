#include "skin/compile/compiler.h"

#include <string.h>

static bool is_in_braces(Param param) {
    return param < PARAM_FIRST_IN_PARENTHESES;
}

// A NULL `name` finds the one that may be written without.
static bool find_param(Kind kind, const char *name, bool in_braces, Param *found) {
    for (Param param = 0; param < PARAM_COUNT; param++) {
        if (!param_belongs_to(param, kind) || is_in_braces(param) != in_braces)
            continue;
        if (name ? strcmp(PARAMS[param].name, name) == 0 : PARAMS[param].positional) {
            *found = param;
            return true;
        }
    }
    return false;
}

// What other languages call our parameters.
static const char *our_word_for(const char *name) {
    static const char *const WORDS[][2] = {
        {"width", "w"},       {"height", "h"},       {"size", "h"},       {"left", "x"},
        {"top", "y"},         {"opacity", "a"},      {"alpha", "a"},      {"align", "ax"},
        {"anchor", "ax"},     {"rotation", "angle"}, {"rotate", "angle"}, {"fill", "color"},
        {"stroke", "border"}, {"spacing", "margin"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++) {
        if (strcmp(WORDS[i][0], name) == 0)
            return WORDS[i][1];
    }
    return name;
}

static void report_unknown(Compiler *compiler, Kind kind, const Node *node, bool in_braces) {
    Loader *loader = compiler->loader;
    Param param = PARAM_X;
    if (!node->text) {
        loader_error(loader, node->where, "expected a parameter with its ':', as in 'x: 10'");
    } else if (find_param(kind, node->text, !in_braces, &param)) {
        loader_warn(loader, node->where, "'%s' belongs in the %s of '%s'", node->text,
                    in_braces ? "parentheses" : "braces", KINDS[kind].name);
    } else {
        Nearest nearest = {.wanted = our_word_for(node->text)};
        for (param = 0; param < PARAM_COUNT; param++) {
            if (param_belongs_to(param, kind))
                nearest_offer(&nearest, PARAMS[param].name);
        }
        g_autofree char *hint = nearest_hint(&nearest);
        loader_warn(loader, node->where, "'%s' has no parameter '%s'%s", KINDS[kind].name,
                    node->text, hint);
    }
}

void draft_set(Draft *draft, Param param, const Expr *expr) {
    if (!expr)
        return;
    draft->exprs[param] = expr;
    draft->element->given[param] = true;
    if (expr_is_constant(expr))
        draft->element->values[param] = bounded(expr->number);
}

void draft_require(Compiler *compiler, Draft *draft, const Expr *condition) {
    Element *element = draft->element;
    if (!condition)
        condition = expr_constant(compiler, TYPE_NUMBER, false);
    if (element->condition)
        condition = expr_binary(compiler, draft->where, OP_ALL, element->condition, condition);
    element->condition = condition;
}

void draft_read_conditions(Compiler *compiler, Draft *draft, const Node *first) {
    for (const Node *node = first; node && !compiler->loader->stopped; node = node->next)
        draft_require(compiler, draft, value_to_condition(compiler, compile_value(compiler, node)));
}

// `"abc"` and `abc` are the same where a name is expected.
static Value unquoted(Value value) {
    return value.kind == VALUE_EXPR && value.word ? value_of_name(value.word, value.where) : value;
}

static bool is_listed(const Word *words, const char *name) {
    for (; words && words->name; words++) {
        if (g_strcmp0(words->name, name) == 0)
            return true;
    }
    return false;
}

static const Expr *read_word(Compiler *compiler, Param param, Value value) {
    const ParamSpec *spec = &PARAMS[param];
    bool is_live = value.expr && value.expr->type == TYPE_NUMBER && compiler->context.used_word;
    if (is_live || is_listed(spec->words, value.word))
        return value_to_number(compiler, unquoted(value));
    if (value.kind == VALUE_INVALID)
        return NULL;

    Nearest nearest = {.wanted = value.word ? value.word : ""};
    g_autoptr(GString) all = g_string_new(NULL);
    for (const Word *word = spec->words; word->name; word++) {
        nearest_offer(&nearest, word->name);
        g_string_append_printf(all, "%s%s", all->len ? ", " : "", word->name);
    }
    g_autofree char *hint = nearest_hint(&nearest);
    if (value.word)
        loader_warn(compiler->loader, value.where, "unknown %s '%s'%s%s", spec->name, value.word,
                    *hint ? hint : "; expected one of ", *hint ? "" : all->str);
    else
        loader_warn(compiler->loader, value.where, "expected one of %s", all->str);
    // In AeroBeat a bargraph that is not horizontal is vertical.
    return param == PARAM_BAR_DIRECTION ? expr_constant(compiler, TYPE_NUMBER, true) : NULL;
}

static const Expr *read_number(Compiler *compiler, const ParamSpec *spec, Value value) {
    const Expr *expr =
        value_to_number(compiler, is_listed(spec->words, value.word) ? unquoted(value) : value);
    if (!expr || spec->takes != TAKES_CONSTANT)
        return expr;
    g_autofree char *what = g_strdup_printf("'%s'", spec->name);
    double number = 0;
    return expr_to_constant(compiler, expr, value.where, what, &number) ? expr : NULL;
}

static const Expr *read_truth(Compiler *compiler, Value value) {
    return value_to_condition(compiler, unquoted(value));
}

static const Expr *read_bar(Compiler *compiler, Value value) {
    int slot = value.word ? names_find_bar(scene_names(compiler->scene), value.word) : NO_SLOT;
    if (slot == NO_SLOT)
        return value_to_number(compiler, unquoted(value));
    return expr_build(compiler, value.where, &(Expr){.op = OP_NUMBER, .slot = {slot, false}}, NULL,
                      0);
}

static void read_slot(Compiler *compiler, Element *element, SkinNameKind kind, Value value) {
    if (!value_to_word(compiler, value))
        return;
    element->slot = lookup_slot(compiler, unquoted(value), kind);
    if (element->slot.index == NO_SLOT)
        lookup_report_slot(compiler, unquoted(value), kind);
}

static void read_id(Draft *draft, Param param, const Expr *expr) {
    draft_set(draft, param, expr);
    draft->element->is_blank = !expr;
}

// `ax: center` is a share of the size, which may be live; `ax: 12` is a distance.
static void read_anchor(Compiler *compiler, Draft *draft, Param param, Value value) {
    const Expr *expr = read_number(compiler, &PARAMS[param], value);
    const Expr *zero = expr_constant(compiler, TYPE_NUMBER, 0);
    bool is_share = compiler->context.used_word;
    draft_set(draft, param, is_share ? zero : expr);
    draft_set(draft, param == PARAM_AX ? PARAM_AX_SHARE : PARAM_AY_SHARE, is_share ? expr : zero);
}

static void read_value(Compiler *compiler, Draft *draft, Param param, Value value) {
    const ParamSpec *spec = &PARAMS[param];
    switch (spec->takes) {
    case TAKES_CONDITION:
        draft_set(draft, param, read_truth(compiler, value));
        break;
    case TAKES_COLOR:
        draft_set(draft, param, value_to_color(compiler, value));
        break;
    case TAKES_WORD:
        draft_set(draft, param, read_word(compiler, param, value));
        break;
    case TAKES_TIMER: {
        const Expr *time = value_to_time(compiler, value);
        draft_set(draft, param, time ? time : expr_constant(compiler, TYPE_NUMBER, 0));
        break;
    }
    case TAKES_TEXT:
    case TAKES_TEXT_ID:
        draft->element->given[PARAM_TEXT] = true;
        draft->element->text =
            value_to_text(compiler, spec->takes == TAKES_TEXT ? value : unquoted(value));
        break;
    case TAKES_NUMBER_ID:
        read_id(draft, param, value_to_number(compiler, unquoted(value)));
        break;
    case TAKES_BAR_ID:
        read_id(draft, param, read_bar(compiler, value));
        break;
    case TAKES_SLOT:
        draft->element->given[param] = true;
        read_slot(compiler, draft->element, spec->slot_kind, value);
        break;
    default:
        if (param == PARAM_AX || param == PARAM_AY)
            read_anchor(compiler, draft, param, value);
        else
            draft_set(draft, param, read_number(compiler, spec, value));
    }
}

static void read_parameter(Compiler *compiler, Draft *draft, Param param, const Node *node) {
    if (param == PARAM_PATH)
        draft->path = compile_literal(compiler, node);
    if (param == PARAM_FAMILY)
        draft->family = compile_literal(compiler, node);
    if (PARAMS[param].takes == TAKES_LITERAL)
        return;
    compiler->context.words = PARAMS[param].words;
    compiler->context.used_word = false;
    read_value(compiler, draft, param, compile_value(compiler, node));
    compiler->context.words = NULL;
}

void draft_read_parameters(Compiler *compiler, Draft *draft, const Node *first, bool in_braces) {
    Kind kind = draft->element->kind;
    bool seen[PARAM_COUNT] = {0};
    for (const Node *node = first; node && loader_spend(compiler->loader, node->where, 1);
         node = node->next) {
        Param param = PARAM_X;
        if (!find_param(kind, node->text, in_braces, &param)) {
            report_unknown(compiler, kind, node, in_braces);
            continue;
        }
        if (seen[param])
            loader_warn(compiler->loader, node->where, "'%s' is given twice; this one counts",
                        PARAMS[param].name);
        seen[param] = true;
        read_parameter(compiler, draft, param, node->first);
    }
}
