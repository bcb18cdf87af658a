#include "skin/compile/compiler.h"

#include <string.h>

#define BEZIER "bezier"

typedef struct {
    TimelineKey key;
    Value value;
} WrittenKey;

static bool compile_constant(Compiler *compiler, const Node *node, const char *what,
                             double *number) {
    const Expr *expr = value_to_number(compiler, compile_value(compiler, node));
    return expr_to_constant(compiler, expr, node->where, what, number);
}

static void read_bezier(Compiler *compiler, const Node *call, TimelineKey *key) {
    double *points = key->bezier;
    bool valid = node_count(call->first) == G_N_ELEMENTS(key->bezier);
    for (const Node *argument = call->first; valid && argument; argument = argument->next) {
        if (!compile_constant(compiler, argument, "a curve", points++))
            return;
    }
    points = key->bezier;
    key->is_bezier = valid && points[0] >= 0 && points[0] <= 1 && points[2] >= 0 && points[2] <= 1;
    if (!key->is_bezier)
        loader_error(compiler->loader, call->where,
                     "expected " BEZIER "(x1, y1, x2, y2), with both x from 0 to 1");
}

static void read_easing(Compiler *compiler, const Node *node, TimelineKey *key) {
    if (node->kind == NODE_CALL && strcmp(node->text, BEZIER) == 0) {
        read_bezier(compiler, node, key);
        return;
    }
    const char *name = node->kind == NODE_CALL ? node->text : compile_literal(compiler, node);
    if (!name || easing_from_name(name, &key->easing))
        return;
    Nearest nearest = {.wanted = name};
    nearest_offer(&nearest, BEZIER);
    for (Easing easing = 0; easing < EASING_COUNT; easing++)
        nearest_offer(&nearest, easing_name(easing));
    g_autofree char *hint = nearest_hint(&nearest);
    loader_warn(compiler->loader, node->where, "unknown easing '%s'%s", name, hint);
}

static int compare_times(const void *a, const void *b) {
    double left = ((const WrittenKey *)a)->key.time;
    double right = ((const WrittenKey *)b)->key.time;
    return (left > right) - (left < right);
}

// By time; keys of one time keep their order, which makes a jump.
static GArray *read_keys(Compiler *compiler, const Node *first) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(WrittenKey));
    for (const Node *node = first; node; node = node->next) {
        const Node *time = node->first;
        WrittenKey written = {.value = compile_value(compiler, time->next)};
        if (time->next->next)
            read_easing(compiler, time->next->next, &written.key);
        if (compile_constant(compiler, time, "a key's time", &written.key.time))
            g_array_append_val(keys, written);
    }
    g_array_sort(keys, compare_times);
    return keys;
}

static const Expr *build(Compiler *compiler, const Expr *time, const GArray *written,
                         Timeline *timeline, Where where) {
    int count = (int)written->len;
    TimelineKey *keys = loader_keep(compiler->loader, written->len * sizeof *keys);
    g_autofree Value *values = g_new(Value, written->len);
    for (int i = 0; i < count; i++) {
        keys[i] = g_array_index(written, WrittenKey, i).key;
        values[i] = g_array_index(written, WrittenKey, i).value;
    }
    timeline->keys = keys;
    timeline->loops = timeline->loops && timeline->loop_time < keys[count - 1].time;

    g_autofree const Expr **operands = g_new(const Expr *, count + 1);
    operands[0] = time;
    if (!values_unify(compiler, values, count, operands + 1))
        return NULL;
    if (operands[1]->type == TYPE_TEXT) {
        loader_warn(compiler->loader, where, "a timeline holds numbers or colours, not text");
        return NULL;
    }
    Expr head = {.op = OP_TIMELINE, .type = operands[1]->type, .timeline = timeline};
    return expr_build(compiler, where, &head, operands, count + 1);
}

Value compile_timeline(Compiler *compiler, const Node *node) {
    const Expr *time = value_to_time(compiler, compile_value(compiler, node->first));
    if (!time)
        time = expr_constant(compiler, TYPE_NUMBER, 0); // an unknown timer never starts

    Timeline *timeline = loader_keep(compiler->loader, sizeof *timeline);
    const Node *next = node->first->next;
    if (next && next->kind != NODE_KEY) {
        timeline->loops = compile_constant(compiler, next, "a loop's time", &timeline->loop_time);
        next = next->next;
    }
    g_autoptr(GArray) keys = read_keys(compiler, next);
    if (keys->len == 0)
        return value_of_number(compiler, 0, node->where);
    return value_of(build(compiler, time, keys, timeline, node->where), node->where);
}
