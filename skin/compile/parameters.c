// Compiles an element's parameters, and fills in those that it leaves out.
#include "skin/compile/compiler.h"

#include <math.h>
#include <string.h>

enum { MOST_CELLS_ACROSS = 32768, MOST_GAUGE_CELLS = 500, MOST_ROWS = 500 };

// A whole number within bounds, or else the nearest one and a warning.
static void bound(Compiler *compiler, Draft *draft, Param param, int least, int most) {
    if (!param_belongs_to(param, draft->element->kind))
        return;
    double *value = &draft->element->values[param];
    if (*value < least || *value > most)
        loader_warn(compiler->loader, draft->where, "'%s' must be from %d to %d",
                    PARAMS[param].name, least, most);
    *value = trunc(CLAMP(*value, least, most));
}

static void need(Compiler *compiler, Draft *draft, Param param) {
    Element *element = draft->element;
    if (!param_belongs_to(param, element->kind) || element->given[param] || element->is_blank)
        return;
    loader_warn(compiler->loader, draft->where, "'%s' needs its '%s'", KINDS[element->kind].name,
                PARAMS[param].name);
    element->is_blank = true;
}

static const Expr *scene_value(Compiler *compiler, const Draft *draft, const char *name,
                               Want want) {
    return lookup_name(compiler, value_of_name(name, draft->where), want);
}

static void draft_set(Draft *draft, Param param, const Expr *expr) {
    if (!expr)
        return;
    draft->exprs[param] = expr;
    draft->element->given[param] = true;
    if (expr_is_constant(expr))
        draft->element->values[param] = bounded(expr->number);
}

static void default_to(Compiler *compiler, Draft *draft, Param param, const char *name) {
    if (!draft->exprs[param])
        draft_set(draft, param, scene_value(compiler, draft, name, WANT_NUMBER));
}

static void draft_require(Compiler *compiler, Draft *draft, const Expr *condition) {
    Element *element = draft->element;
    if (!condition)
        condition = expr_constant(compiler, TYPE_NUMBER, false);
    if (element->condition)
        condition = expr_binary(compiler, draft->where, OP_ALL, element->condition, condition);
    element->condition = condition;
}

static void require_comparison(Compiler *compiler, Draft *draft, const Expr *left, Op op,
                               const Expr *right) {
    draft_require(compiler, draft, expr_binary(compiler, draft->where, op, left, right));
}

// `from` and `until` are conditions on the timer, which nothing else but `cycle` and a sound read.
static void complete_timer(Compiler *compiler, Draft *draft) {
    const Expr **exprs = draft->exprs;
    bool has_window = exprs[PARAM_FROM] || exprs[PARAM_UNTIL] ||
                      (draft->element->kind == KIND_SOUND && exprs[PARAM_TIMER]);
    if (has_window || exprs[PARAM_CYCLE] || draft->element->kind == KIND_GAUGE)
        default_to(compiler, draft, PARAM_TIMER, "scene");
    const Expr *time = exprs[PARAM_TIMER];
    if (has_window && time && time->op == OP_ELAPSED)
        draft_require(compiler, draft,
                      expr_build(compiler, draft->where,
                                 &(Expr){.op = OP_IS_ON, .slot = time->slot}, NULL, 0));
    if (has_window && time && time->op == OP_SINCE)
        draft_require(compiler, draft, time->operands[0]);
    if (exprs[PARAM_FROM])
        require_comparison(compiler, draft, time, OP_AT_LEAST, exprs[PARAM_FROM]);
    if (exprs[PARAM_UNTIL])
        require_comparison(compiler, draft, time, OP_AT_MOST, exprs[PARAM_UNTIL]);
}

static void complete_digits(Compiler *compiler, Draft *draft) {
    Element *element = draft->element;
    double set = element->values[PARAM_NUMBER_TYPE];
    int cells = (int)element->values[PARAM_NX] * (int)element->values[PARAM_NY];
    if (set != DIGITS_PLAIN && set != DIGITS_PADDED && set != DIGITS_SIGNED)
        loader_warn(compiler->loader, draft->where, "a number's 'type' is 10, 11 or 24");
    else if (cells % (int)set != 0)
        loader_warn(compiler->loader, draft->where,
                    "a number of type %g needs a multiple of %g cells, but nx and ny make %d", set,
                    set, cells);
    else
        return;
    element->is_blank = true;
}

// AeroBeat's parts of a song's row are ordinary elements with a value or a condition filled in.
static void complete_row_part(Compiler *compiler, Draft *draft) {
    Element *element = draft->element;
    if (element->kind == KIND_SONGBAR_TEXT) {
        element->text = scene_value(compiler, draft, "row.title", WANT_TEXT);
        return;
    }
    bool is_lamp = element->kind == KIND_SONGBAR_LAMP;
    double wanted = element->values[is_lamp ? PARAM_LAMP_TYPE : PARAM_DIFFICULTY];
    draft_require(compiler, draft, scene_value(compiler, draft, "row.song", WANT_CONDITION));
    require_comparison(
        compiler, draft,
        scene_value(compiler, draft, is_lamp ? "row.lamp" : "row.difficulty", WANT_NUMBER),
        is_lamp && wanted == LAMP_WORD_FULL_COMBO ? OP_AT_LEAST : OP_EQUAL,
        expr_constant(compiler, TYPE_NUMBER, wanted));
    if (!is_lamp)
        default_to(compiler, draft, PARAM_NUMBER_ID, "row.level");
}

// A picture for one kind of long note is a picture with a condition.
static void complete_long_kind(Compiler *compiler, Draft *draft) {
    const Expr *given = draft->exprs[PARAM_LONG_KIND];
    double kind = draft->element->values[PARAM_LONG_KIND];
    if (given && (!draft->has_source || !expr_is_constant(given))) {
        loader_warn(compiler->loader, draft->where,
                    "'long' is one word, for a note's picture; in its braces, use note.cn");
        return;
    }
    if (kind == LONG_KIND_ANY)
        return;
    Expr local = {.op = OP_LOCAL, .local = kind == SKIN_LONG_HCN ? LOCAL_NOTE_HCN : LOCAL_NOTE_CN};
    require_comparison(compiler, draft, expr_build(compiler, draft->where, &local, NULL, 0),
                       OP_EQUAL, expr_constant(compiler, TYPE_NUMBER, kind != SKIN_LONG_LN));
}

static void complete_kind(Compiler *compiler, Draft *draft) {
    Element *element = draft->element;
    switch (element->kind) {
    case KIND_CIRCLE:
        for (Param share = PARAM_AX_SHARE; share <= PARAM_AY_SHARE; share++) {
            if (!draft->exprs[share])
                element->values[share] = 1.0 / 2;
        }
        if (!draft->exprs[PARAM_H])
            draft_set(draft, PARAM_H, draft->exprs[PARAM_W]);
        break;
    case KIND_LIST:
        if (!draft->exprs[PARAM_ROW_DX] && !draft->exprs[PARAM_ROW_DY])
            draft_set(draft, PARAM_ROW_DY, draft->exprs[PARAM_H]);
        if (!draft->exprs[PARAM_CENTER_ROW])
            element->values[PARAM_CENTER_ROW] = floor(element->values[PARAM_ROWS] / 2);
        break;
    case KIND_NOTE:
        complete_long_kind(compiler, draft);
        break;
    case KIND_SOUND:
        sound_define(compiler, draft);
        break;
    case KIND_GAUGE:
        default_to(compiler, draft, PARAM_GAUGE_VALUE, "gauge");
        default_to(compiler, draft, PARAM_GAUGE_BORDER, "gauge_border");
        break;
    case KIND_BGA:
        if (!draft->exprs[PARAM_FILTER])
            element->values[PARAM_FILTER] = true;
        break;
    case KIND_SONGBAR_TEXT:
    case KIND_SONGBAR_LAMP:
    case KIND_SONGBAR_LEVEL:
        complete_row_part(compiler, draft);
        break;
    default:
        break;
    }
}

void draft_complete(Compiler *compiler, Draft *draft) {
    static const Param NEEDED[] = {PARAM_TEXT,    PARAM_BAR_ID,    PARAM_SERIES_ID, PARAM_NUMBER_ID,
                                   PARAM_LIST_ID, PARAM_BUTTON_ID, PARAM_AREA_ID};
    for (size_t i = 0; i < G_N_ELEMENTS(NEEDED); i++)
        need(compiler, draft, NEEDED[i]);
    bound(compiler, draft, PARAM_NX, 1, MOST_CELLS_ACROSS);
    bound(compiler, draft, PARAM_NY, 1, MOST_CELLS_ACROSS);
    bound(compiler, draft, PARAM_DIGITS, 0, MAX_DIGITS);
    bound(compiler, draft, PARAM_CELLS, 1, MOST_GAUGE_CELLS);
    bound(compiler, draft, PARAM_ROWS, 1, MOST_ROWS);
    bound(compiler, draft, PARAM_SONGBAR_INDEX, 0, MOST_ROWS);
    if (param_belongs_to(PARAM_DIGITS, draft->element->kind))
        complete_digits(compiler, draft);
    complete_timer(compiler, draft);
    complete_kind(compiler, draft);
}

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
        {"width", "w"},       {"height", "h"},       {"size", "h"},          {"left", "x"},
        {"top", "y"},         {"opacity", "a"},      {"alpha", "a"},         {"align", "ax"},
        {"anchor", "ax"},     {"rotation", "angle"}, {"rotate", "angle"},    {"fill", "color"},
        {"stroke", "border"}, {"spacing", "margin"}, {"shadow", "shadow_y"},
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
        if (time && expr_is_condition(time))
            time = expr_since(compiler, value.where, time);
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
