#include "skin/lr2/logic.h"

#include "base/limits.h"
#include "base/rng.h"

#include <string.h>

// A test of one variable. The variables rise along every path.
struct When {
    int variable;
    int count;
    const When **branches; // by its value
};

static const When ENDS[] = {{.variable = G_MAXINT}, {.variable = G_MAXINT}};
const When *const NEVER = &ENDS[0];
const When *const ALWAYS = &ENDS[1];

typedef struct {
    GStrv tests;
    int count;
    bool is_live;
} Variable;

typedef enum { AND, OR, WITHOUT, AT_LOAD, GIVEN } Operation;

typedef struct {
    Operation operation;
    const When *a, *b;
} Question;

struct Logic {
    GArray *variables;
    GHashTable *nodes;
    GHashTable *answers; // by Question
    size_t steps;
};

static guint hash_node(const void *data) {
    const When *node = data;
    uint64_t hash = (uint64_t)node->variable;
    for (int i = 0; i < node->count; i++)
        hash = rng_mix(hash, (uintptr_t)node->branches[i]);
    return (guint)hash;
}

static gboolean same_node(const void *a, const void *b) {
    const When *left = a;
    const When *right = b;
    return left->variable == right->variable &&
           memcmp(left->branches, right->branches, (size_t)left->count * sizeof(When *)) == 0;
}

static void free_node(void *node) {
    g_free(((When *)node)->branches);
    g_free(node);
}

static guint hash_question(const void *data) {
    const Question *question = data;
    return (guint)rng_mix(rng_mix(question->operation, (uintptr_t)question->a),
                          (uintptr_t)question->b);
}

static gboolean same_question(const void *a, const void *b) {
    const Question *left = a;
    const Question *right = b;
    return left->operation == right->operation && left->a == right->a && left->b == right->b;
}

static void clear_variable(void *variable) {
    g_strfreev(((Variable *)variable)->tests);
}

Logic *logic_new(void) {
    Logic *logic = g_new0(Logic, 1);
    logic->variables = g_array_new(FALSE, FALSE, sizeof(Variable));
    g_array_set_clear_func(logic->variables, clear_variable);
    logic->nodes = g_hash_table_new_full(hash_node, same_node, free_node, NULL);
    logic->answers = g_hash_table_new_full(hash_question, same_question, g_free, NULL);
    return logic;
}

void logic_free(Logic *logic) {
    g_array_unref(logic->variables);
    g_hash_table_unref(logic->nodes);
    g_hash_table_unref(logic->answers);
    g_free(logic);
}

bool logic_spend(Logic *logic, size_t steps) {
    logic->steps += steps;
    return logic->steps <= LIMIT_LR2_STEPS;
}

int logic_add_variable(Logic *logic, const char *const *tests, bool is_live) {
    Variable variable = {g_strdupv((char **)tests), (int)g_strv_length((char **)tests), is_live};
    g_array_append_val(logic->variables, variable);
    return (int)logic->variables->len - 1;
}

static const Variable *variable_at(const Logic *logic, int variable) {
    return &g_array_index(logic->variables, Variable, variable);
}

static When new_node(const Logic *logic, int variable) {
    int count = variable_at(logic, variable)->count;
    return (When){variable, count, g_new0(const When *, count)};
}

// Takes the node's branches, and gives the one `When` that means what it does.
static const When *settle(Logic *logic, When node) {
    int alike = 1;
    while (alike < node.count && node.branches[alike] == node.branches[0])
        alike++;
    const When *known =
        alike == node.count ? node.branches[0] : g_hash_table_lookup(logic->nodes, &node);
    if (known) {
        g_free(node.branches);
        return known;
    }
    When *kept = g_memdup2(&node, sizeof node);
    g_hash_table_add(logic->nodes, kept);
    return kept;
}

const When *when_is(Logic *logic, int variable, int value) {
    When node = new_node(logic, variable);
    for (int i = 0; i < node.count; i++)
        node.branches[i] = i == value ? ALWAYS : NEVER;
    return settle(logic, node);
}

static const When *branch(const When *when, int variable, int value) {
    return when->variable == variable ? when->branches[value] : when;
}

// NULL if it takes a look at the branches.
static const When *evident_answer(Question question) {
    const When *a = question.a;
    const When *b = question.b;
    switch (question.operation) {
    case AND:
        return a == b || a == NEVER || b == ALWAYS ? a : b == NEVER || a == ALWAYS ? b : NULL;
    case OR:
        return a == b || a == ALWAYS || b == NEVER ? a : b == ALWAYS || a == NEVER ? b : NULL;
    case WITHOUT:
        return a == b || a == NEVER || b == ALWAYS ? NEVER : b == NEVER ? a : NULL;
    case AT_LOAD:
        return a->count == 0 ? a : NULL;
    default:
        return a == b && b != NEVER ? ALWAYS : a->count == 0 || b->count == 0 ? a : NULL;
    }
}

static const When *ask(Logic *logic, Operation operation, const When *a, const When *b);

static const When *any_branch(Logic *logic, const When *when) {
    const When *any = NEVER;
    for (int i = 0; i < when->count; i++)
        any = when_or(logic, any, when->branches[i]);
    return any;
}

// A value that `known` rules out may lead anywhere, so it follows another and drops from the text.
static void fill_ruled_out(When *node, const When *known) {
    const When *filler = NULL;
    for (int i = 0; i < node->count; i++) {
        if (branch(known, node->variable, i) != NEVER && (!filler || node->branches[i] == NEVER))
            filler = node->branches[i];
    }
    for (int i = 0; i < node->count; i++) {
        if (branch(known, node->variable, i) == NEVER)
            node->branches[i] = filler;
    }
}

static const When *work_out(Logic *logic, Operation operation, const When *a, const When *b) {
    if (operation == AT_LOAD && variable_at(logic, a->variable)->is_live)
        return when_at_load(logic, any_branch(logic, a));
    if (operation == GIVEN && when_without(logic, b, a) == NEVER)
        return ALWAYS;
    if (operation == GIVEN && b->variable < a->variable)
        return when_given(logic, a, any_branch(logic, b));
    When node = new_node(logic, MIN(a->variable, b->variable));
    logic_spend(logic, (size_t)node.count);
    for (int i = 0; i < node.count; i++)
        node.branches[i] =
            ask(logic, operation, branch(a, node.variable, i), branch(b, node.variable, i));
    if (operation == GIVEN)
        fill_ruled_out(&node, b);
    return settle(logic, node);
}

static const When *ask(Logic *logic, Operation operation, const When *a, const When *b) {
    g_assert(a && b);
    Question question = {operation, a, b};
    const When *answer = evident_answer(question);
    if (!answer)
        answer = g_hash_table_lookup(logic->answers, &question);
    if (answer || !logic_spend(logic, 1))
        return answer ? answer : NEVER;
    answer = work_out(logic, operation, a, b);
    g_hash_table_insert(logic->answers, g_memdup2(&question, sizeof question), (void *)answer);
    return answer;
}

const When *when_and(Logic *logic, const When *a, const When *b) {
    return ask(logic, AND, a, b);
}

const When *when_or(Logic *logic, const When *a, const When *b) {
    return ask(logic, OR, a, b);
}

const When *when_without(Logic *logic, const When *a, const When *b) {
    return ask(logic, WITHOUT, a, b);
}

const When *when_at_load(Logic *logic, const When *when) {
    return ask(logic, AT_LOAD, when, ALWAYS);
}

const When *when_given(Logic *logic, const When *when, const When *known) {
    return ask(logic, GIVEN, when, known);
}

char *lr2_test_negated(const char *test) {
    const char *equals = strstr(test, " == ");
    if (!strchr(test, ' '))
        return *test == '!' ? g_strdup(test + 1) : g_strconcat("!", test, NULL);
    if (equals && !strstr(test, "&&"))
        return g_strdup_printf("%.*s !=%s", (int)(equals - test), test, equals + strlen(" =="));
    return g_strdup_printf("!(%s)", test);
}

// The test for the values that lead to `target`: those listed, or all the others denied.
static void spell_values(Logic *logic, const When *when, const When *target, const char *joiner,
                         GString *text) {
    char *const *tests = variable_at(logic, when->variable)->tests;
    int count = 0;
    for (int i = 0; i < when->count; i++)
        count += when->branches[i] == target;
    bool denies = 2 * count > when->count;
    bool is_bracketed = !denies && count > 1;
    const char *gap = is_bracketed ? "(" : "";
    for (int i = 0; i < when->count; i++) {
        if ((when->branches[i] == target) == denies)
            continue;
        g_autofree char *test = denies ? lr2_test_negated(tests[i]) : g_strdup(tests[i]);
        g_string_append_printf(text, "%s%s", gap, test);
        gap = denies ? joiner : " || ";
    }
    g_string_append(text, is_bracketed ? ")" : "");
    logic_spend(logic, (size_t)when->count);
}

static void spell(Logic *logic, const When *when, const char *joiner, GString *text) {
    if (when->count == 0 || !logic_spend(logic, 1)) {
        g_string_append(text, when == ALWAYS ? "true" : "false");
        return;
    }
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    bool can_fail = false;
    for (int i = 0; i < when->count; i++) {
        const When *target = when->branches[i];
        can_fail |= target == NEVER;
        if (target != NEVER && !g_ptr_array_find(targets, target, NULL))
            g_ptr_array_insert(targets, target == ALWAYS ? 0 : -1, (void *)target);
    }
    bool has_choice = targets->len > 1;
    joiner = has_choice ? " && " : joiner;
    // `a || b` says the same as `a || !a && b`.
    bool is_either = !can_fail && targets->len == 2 && targets->pdata[0] == ALWAYS;
    for (guint i = 0; i < targets->len; i++) {
        const When *target = targets->pdata[i];
        g_string_append(text, i > 0 ? " || " : has_choice ? "(" : "");
        if (i == 0 || !is_either) {
            spell_values(logic, when, target, joiner, text);
            g_string_append(text, target == ALWAYS ? "" : joiner);
        }
        if (target != ALWAYS)
            spell(logic, target, joiner, text);
    }
    g_string_append(text, has_choice ? ")" : "");
}

char *when_text(Logic *logic, const When *when, const char *joiner) {
    GString *text = g_string_new(NULL);
    spell(logic, when, joiner, text);
    return g_string_free(text, FALSE);
}

GArray *lr2_cases_new(const When *when, int value) {
    GArray *cases = g_array_new(FALSE, FALSE, sizeof(Case));
    return g_array_append_vals(cases, &(Case){when, value}, 1);
}

void lr2_cases_set(Logic *logic, GArray *cases, const When *when, int value) {
    Case added = {when, value};
    logic_spend(logic, cases->len);
    for (guint i = cases->len; i-- > 0;) {
        Case *each = &g_array_index(cases, Case, i);
        if (each->value == value)
            added.when = when_or(logic, added.when, each->when);
        each->when = each->value == value ? NEVER : when_without(logic, each->when, when);
        if (each->when == NEVER)
            g_array_remove_index(cases, i);
    }
    if (added.when != NEVER)
        g_array_append_val(cases, added);
}
