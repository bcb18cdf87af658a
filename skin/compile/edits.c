// Named parts, and what `remove`, `replace`, `change`, `before` and `after` do to them.
#include "skin/compile/compiler.h"

#include <string.h>

typedef struct {
    Edit kind;
    const char *part;
    const Statement *statement;
    bool is_used;
    bool is_running; // so that a replacement may use the component that it replaces
} PartEdit;

bool edit_from_name(const char *name, Edit *edit) {
    for (*edit = 0; *edit < EDIT_COUNT; (*edit)++) {
        if (strcmp(EDITS[*edit].name, name) == 0)
            return true;
    }
    return false;
}

void edits_collect(Compiler *compiler, const Statement *statement) {
    PartEdit *edit = loader_scratch(compiler->loader, sizeof *edit);
    edit->statement = statement;
    edit_from_name(statement->name, &edit->kind);
    bool has_extras = statement->arguments || statement->conditions || statement->parameters ||
                      (edit->kind == EDIT_REMOVE && statement->body);
    if (!statement->source || (has_extras && edit->kind != EDIT_CHANGE)) {
        loader_warn(compiler->loader, statement->where, "expected %s", EDITS[edit->kind].usage);
        return;
    }
    edit->part = compile_literal(compiler, statement->source);
    if (edit->part)
        g_ptr_array_add(compiler->edits, edit);
}

// What gives the element a name of its own, or NULL.
static const Node *name_node(const Compiler *compiler, const Statement *statement) {
    if (g_hash_table_contains(compiler->components, statement->name) ||
        strcmp(statement->name, KINDS[KIND_GROUP].name) == 0) {
        if (statement->source || g_hash_table_contains(compiler->components, statement->name))
            return statement->source;
    }
    for (const Node *argument = statement->arguments; argument; argument = argument->next) {
        if (g_strcmp0(argument->text, PARAMS[PARAM_NAME].name) == 0)
            return argument->first;
    }
    return NULL;
}

static void find_edits(Compiler *compiler, const Statement *statement, GPtrArray *found) {
    if (compiler->edits->len == 0 ||
        !loader_spend(compiler->loader, statement->where, compiler->edits->len))
        return;
    const Node *node = name_node(compiler, statement);
    const char *name = node ? compile_literal(compiler, node) : NULL;
    bool is_component = g_hash_table_contains(compiler->components, statement->name);
    for (guint i = 0; i < compiler->edits->len; i++) {
        PartEdit *edit = g_ptr_array_index(compiler->edits, i);
        if (!edit->is_running &&
            (edit->part == name || (is_component && edit->part == statement->name))) {
            edit->is_used = edit->is_running = true;
            g_ptr_array_add(found, edit);
        }
    }
}

static void compile_body(Compiler *compiler, const PartEdit *edit, Output *output) {
    Scope *outside = compiler->scope;
    Scope scope;
    scope_open(compiler, &scope, outside, true);
    compile_statements(compiler, edit->statement->body, output);
    scope_close(compiler, outside);
}

static void compile_bodies(Compiler *compiler, const GPtrArray *edits, Edit kind, Output *output) {
    for (guint i = 0; i < edits->len; i++) {
        const PartEdit *edit = g_ptr_array_index(edits, i);
        if (edit->kind == kind)
            compile_body(compiler, edit, output);
    }
}

static void report_unknown_kind(Compiler *compiler, const Statement *statement) {
    Nearest nearest = {.wanted = statement->name};
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        nearest_offer(&nearest, KINDS[kind].name);
    for (Edit edit = 0; edit < EDIT_COUNT; edit++)
        nearest_offer(&nearest, EDITS[edit].name);
    offer_keys(compiler, compiler->components, &nearest, statement->where);
    g_autofree char *hint = nearest_hint(&nearest);
    loader_warn(compiler->loader, statement->where, "unknown element '%s'%s", statement->name,
                hint);
}

// A component hides an element of its name, so that a new kind of element breaks no skin.
static void compile_clauses(Compiler *compiler, Clauses clauses, Output *output) {
    const Statement *statement = clauses.statements[0];
    const Statement *component = g_hash_table_lookup(compiler->components, statement->name);
    Kind kind = KIND_GROUP;
    if (component)
        compile_component(compiler, component, clauses, output);
    else if (kind_from_name(statement->name, &kind))
        compile_element(compiler, kind, clauses, output);
    else
        report_unknown_kind(compiler, statement);
}

void compile_part(Compiler *compiler, const Statement *statement, Output *output) {
    g_autoptr(GPtrArray) edits = g_ptr_array_new();
    find_edits(compiler, statement, edits);
    g_autofree const Statement **statements = g_new(const Statement *, edits->len + 1);
    Clauses clauses = {statements, 1};
    statements[0] = statement;
    const PartEdit *replacement = NULL;
    for (guint i = 0; i < edits->len; i++) {
        const PartEdit *edit = g_ptr_array_index(edits, i);
        if (edit->kind == EDIT_CHANGE)
            statements[clauses.count++] = edit->statement;
        if (edit->kind == EDIT_REMOVE || edit->kind == EDIT_REPLACE)
            replacement = edit;
    }

    compile_bodies(compiler, edits, EDIT_BEFORE, output);
    if (replacement)
        compile_body(compiler, replacement, output);
    else
        compile_clauses(compiler, clauses, output);
    compile_bodies(compiler, edits, EDIT_AFTER, output);
    for (guint i = 0; i < edits->len; i++)
        ((PartEdit *)g_ptr_array_index(edits, i))->is_running = false;
}

// Also those that this key mode or these options leave out.
static void collect_part_names(const Compiler *compiler, const Statement *first,
                               GHashTable *names) {
    for (const Statement *statement = first; statement; statement = statement->next) {
        const Node *node =
            statement->kind == STATEMENT_ELEMENT ? name_node(compiler, statement) : NULL;
        if (node && (node->kind == NODE_NAME || node->kind == NODE_STRING))
            g_hash_table_add(names, (void *)node->text);
        if (statement->kind == STATEMENT_COMPONENT)
            g_hash_table_add(names, (void *)statement->name);
        collect_part_names(compiler, statement->body, names);
        collect_part_names(compiler, statement->otherwise, names);
    }
}

void edits_report_unused(Compiler *compiler) {
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    for (guint i = 0; compiler->edits->len > 0 && i < compiler->layers->len; i++)
        collect_part_names(compiler, ((Layer *)g_ptr_array_index(compiler->layers, i))->statements,
                           names);
    for (guint i = 0; i < compiler->edits->len; i++) {
        const PartEdit *edit = g_ptr_array_index(compiler->edits, i);
        if (edit->is_used || g_hash_table_contains(names, edit->part))
            continue;
        Where where = edit->statement->source->where;
        Nearest nearest = {.wanted = edit->part};
        offer_keys(compiler, names, &nearest, where);
        g_autofree char *hint = nearest_hint(&nearest);
        loader_warn(compiler->loader, where, "no part is named '%s'%s", edit->part, hint);
    }
}
