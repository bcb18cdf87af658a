// `$names`: variables, what directives define, and the built-in ones. Names are interned, so their
// tables compare pointers.
#include "skin/compile/compiler.h"

#include <string.h>

// Directives all run before any statement is compiled, so each name keeps its history.
typedef struct Definition Definition;
struct Definition {
    bool is_defined;
    Value value;
    int version, layer;
    const Definition *earlier;
};

typedef struct {
    Value value;
    bool is_early; // an extending skin set it before the extended one got to its own assignment
} Variable;

void definition_set(Compiler *compiler, const char *name, const Value *value, Where where) {
    const Definition *earlier = g_hash_table_lookup(compiler->definitions, name);
    if (earlier && earlier->layer < where.file->layer)
        return; // the extending skin's stands
    Definition *definition = loader_scratch(compiler->loader, sizeof *definition);
    *definition = (Definition){.is_defined = value != NULL,
                               .value = value ? *value : (Value){0},
                               .version = ++compiler->version,
                               .layer = where.file->layer,
                               .earlier = earlier};
    g_hash_table_insert(compiler->definitions, (void *)name, definition);
}

const Value *definition_find(Compiler *compiler, const char *name, Where where) {
    const Definition *definition = g_hash_table_lookup(compiler->definitions, name);
    while (definition && definition->version > where.version &&
           loader_spend(compiler->loader, where, 1))
        definition = definition->earlier;
    return definition && definition->is_defined ? &definition->value : NULL;
}

void scope_open(Compiler *compiler, Scope *scope, Scope *parent, bool is_sealed) {
    *scope = (Scope){.parent = parent, .is_sealed = is_sealed};
    compiler->scope = scope;
}

void scope_close(Compiler *compiler, Scope *restored) {
    g_clear_pointer(&compiler->scope->variables, g_hash_table_unref);
    compiler->scope = restored;
}

static Variable *find_in(const Scope *scope, const char *name) {
    return scope->variables ? g_hash_table_lookup(scope->variables, name) : NULL;
}

static Variable *declare_in(Scope *scope, const char *name, Value value) {
    if (!scope->variables)
        scope->variables = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Variable *variable = g_new(Variable, 1);
    *variable = (Variable){.value = value};
    g_hash_table_insert(scope->variables, (void *)name, variable);
    return variable;
}

void variable_declare(Compiler *compiler, const char *name, Value value) {
    declare_in(compiler->scope, name, value);
}

// Runs, ahead of their turn, the first assignments of `name` in the skins that extend this one.
static Variable *run_overrides(Compiler *compiler, const char *name) {
    Scope *scope = compiler->scope;
    Context context = compiler->context;
    compiler->scope = &compiler->globals;
    compiler->context = (Context){.repeats = 1};
    Variable *variable = NULL;
    for (int index = compiler->layer - 1; index >= 0; index--) {
        const Layer *layer = g_ptr_array_index(compiler->layers, index);
        const Statement *statement = g_hash_table_lookup(layer->overrides, name);
        if (!statement)
            continue;
        g_hash_table_remove(layer->overrides, name);
        g_hash_table_add(compiler->overridden, (void *)statement);
        variable = declare_in(&compiler->globals, name, compile_value(compiler, statement->value));
    }
    compiler->scope = scope;
    compiler->context = context;
    return variable;
}

void variable_assign(Compiler *compiler, const Statement *statement) {
    const char *name = statement->name;
    if (g_hash_table_contains(compiler->overridden, statement))
        return;
    if (g_hash_table_contains(compiler->tested_undefined, name))
        loader_warn(compiler->loader, statement->where,
                    "an #IF tests $%s, but directives do not see variables; use 'if' there", name);
    Value value = compile_value(compiler, statement->value);
    bool is_global = compiler->scope == &compiler->globals;
    g_assert(compiler->scope != NULL);

    Variable *variable = NULL;
    for (const Scope *scope = compiler->scope; scope && !variable;
         scope = scope->is_sealed ? NULL : scope->parent)
        variable = find_in(scope, name);
    if (!variable) {
        variable_declare(compiler, name, value);
        if (is_global)
            run_overrides(compiler, name);
    } else if (variable->is_early && is_global && compiler->layer > 0) {
        variable->is_early = false;
    } else {
        variable->value = value;
    }
}

static Value lanes_of(Compiler *compiler, Mode mode, Where where) {
    Value *items = loader_scratch(compiler->loader, LANE_COUNT * sizeof *items);
    Lane lanes[LANE_COUNT];
    int count = (int)mode_lanes(mode, lanes);
    for (int i = 0; i < count; i++)
        items[i] = value_of_number(compiler, lanes[i], where);
    return (Value){.kind = VALUE_LIST, .items = items, .count = count, .where = where};
}

static bool read_built_in(Compiler *compiler, const Node *node, Value *value) {
    Mode mode = compiler->loader->setup->mode;
    if (strcmp(node->text, "mode") == 0)
        *value = value_of_text(compiler, mode_name(mode), node->where);
    else if (strcmp(node->text, "keys") == 0)
        *value = value_of_number(compiler, mode_keys_per_side(mode), node->where);
    else if (strcmp(node->text, "double") == 0)
        *value = value_of_number(compiler, mode_sides(mode) == 2, node->where);
    else if (strcmp(node->text, "lanes") == 0)
        *value = lanes_of(compiler, mode, node->where);
    else
        return false;
    compiler->skin->info.varies_by_mode = true;
    return true;
}

void offer_keys(Compiler *compiler, GHashTable *table, Nearest *nearest, Where where) {
    enum { STEPS_PER_OFFER = 10 };
    if (!table ||
        !loader_spend(compiler->loader, where, (size_t)STEPS_PER_OFFER * g_hash_table_size(table)))
        return;
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(table), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next)
        nearest_offer(nearest, name->data);
}

static void report_undefined(Compiler *compiler, const Node *node) {
    Nearest nearest = {.wanted = node->text};
    for (const Scope *scope = compiler->scope; scope; scope = scope->parent)
        offer_keys(compiler, scope->variables, &nearest, node->where);
    offer_keys(compiler, compiler->definitions, &nearest, node->where);
    for (const WordSpec *built_in = BUILT_IN_VARIABLES; built_in->name; built_in++)
        nearest_offer(&nearest, built_in->name);
    bool suggests = nearest.best && strcmp(nearest.best, node->text) != 0;
    g_autofree char *best = suggests ? g_strconcat("$", nearest.best, NULL) : NULL;
    nearest.best = best;
    g_autofree char *hint = nearest_hint(&nearest);
    loader_error(compiler->loader, node->where, "$%s has no value here%s", node->text, hint);
}

Value variable_read(Compiler *compiler, const Node *node) {
    for (const Scope *scope = compiler->scope; scope; scope = scope->parent) {
        const Variable *variable = find_in(scope, node->text);
        if (variable)
            return variable->value;
    }
    Variable *early = run_overrides(compiler, node->text);
    if (early) {
        early->is_early = true;
        return early->value;
    }
    const Value *defined = definition_find(compiler, node->text, node->where);
    Value value = defined ? *defined : (Value){.kind = VALUE_INVALID};
    if (defined || read_built_in(compiler, node, &value))
        return value;
    if (compiler->in_directive_condition) {
        g_hash_table_add(compiler->tested_undefined, (void *)node->text);
        return value_of_number(compiler, 0, node->where);
    }
    report_undefined(compiler, node);
    return value;
}
