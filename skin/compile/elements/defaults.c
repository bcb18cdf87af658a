#include "skin/compile/compiler.h"

#include <math.h>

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

static void default_to(Compiler *compiler, Draft *draft, Param param, const char *name) {
    if (!draft->exprs[param])
        draft_set(draft, param, scene_value(compiler, draft, name, WANT_NUMBER));
}

static void require_comparison(Compiler *compiler, Draft *draft, const Expr *left, Op op,
                               const Expr *right) {
    draft_require(compiler, draft, expr_binary(compiler, draft->where, op, left, right));
}

// `from` and `until` are conditions on the timer, which nothing else but `cycle` reads.
static void complete_timer(Compiler *compiler, Draft *draft) {
    const Expr **exprs = draft->exprs;
    bool has_window = exprs[PARAM_FROM] || exprs[PARAM_UNTIL];
    if (has_window || exprs[PARAM_CYCLE] || draft->element->kind == KIND_GAUGE)
        default_to(compiler, draft, PARAM_TIMER, "scene");
    const Expr *time = exprs[PARAM_TIMER];
    if (has_window && time && time->op == OP_ELAPSED)
        draft_require(compiler, draft,
                      expr_build(compiler, draft->where,
                                 &(Expr){.op = OP_IS_ON, .slot = time->slot}, NULL, 0));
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
