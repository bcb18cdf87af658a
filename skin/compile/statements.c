#include "skin/compile/compiler.h"

static void bind_item(Compiler *compiler, const Node *names, Value item) {
    int count = node_count(names);
    bool fits = item.kind == VALUE_LIST && item.count == count;
    if (count > 1 && !fits && item.kind != VALUE_INVALID)
        loader_error(compiler->loader, item.where,
                     "expected a list of %d values, one for each of "
                     "the loop's variables",
                     count);
    for (int i = 0; names; names = names->next, i++) {
        Value value = count == 1 ? item : fits ? item.items[i] : value_of(NULL, item.where);
        variable_declare(compiler, names->text, value);
    }
}

static void compile_for(Compiler *compiler, const Statement *loop, Output *output) {
    Loader *loader = compiler->loader;
    Value list = compile_value(compiler, loop->value);
    if (list.kind != VALUE_LIST && list.kind != VALUE_INVALID)
        loader_error(loader, loop->value->where, "expected a list, such as 1..7 or [a, b]");
    const char *index_name = loader_intern(loader, "index");
    Scope *outside = compiler->scope;
    for (int turn = 0; turn < list.count; turn++) {
        if (++compiler->loop_turns > LIMIT_SKIN_LOOP_TURNS)
            loader_stop(loader, loop->where, "the loops take too many turns (the limit is %d)",
                        LIMIT_SKIN_LOOP_TURNS);
        if (!loader_spend(loader, loop->where, (size_t)node_count(loop->arguments)))
            return;
        Scope scope;
        scope_open(compiler, &scope, outside, false);
        variable_declare(compiler, index_name, value_of_number(compiler, turn, loop->where));
        bind_item(compiler, loop->arguments, list.items[turn]);
        compile_statements(compiler, loop->body, output);
        scope_close(compiler, outside);
    }
}

static void compile_if(Compiler *compiler, const Statement *statement, Output *output) {
    const Expr *condition = value_to_condition(compiler, compile_value(compiler, statement->value));
    double truth = 0;
    if (condition && !expr_is_constant(condition))
        loader_error(
            compiler->loader, statement->value->where,
            "'if' is worked out at load; for a live value write group <condition> { ... }");
    else if (condition)
        truth = condition->number;
    compile_statements(compiler, truth != 0 ? statement->body : statement->otherwise, output);
}

static void compile_source(Compiler *compiler, const Statement *statement) {
    const char *name = compile_literal(compiler, statement->source);
    Draft draft;
    if (!draft_begin(compiler, &draft, KIND_IMAGE_SOURCE, statement->value->where))
        return;
    draft.path = compile_literal(compiler, statement->value);
    if (name && draft.path)
        source_define(compiler, name, &draft);
}

// Components and edits take effect before any statement is compiled.
static bool is_hoisted(const Statement *statement) {
    Edit edit = EDIT_REMOVE;
    return statement->kind == STATEMENT_COMPONENT ||
           (statement->kind == STATEMENT_ELEMENT && edit_from_name(statement->name, &edit));
}

static void compile_statement(Compiler *compiler, const Statement *statement, Output *output) {
    if (is_hoisted(statement))
        loader_error(compiler->loader, statement->where,
                     "'%s' cannot be inside braces; to make it optional, use #IF",
                     statement->kind == STATEMENT_COMPONENT ? "component" : statement->name);
    else if (statement->kind == STATEMENT_ELEMENT)
        compile_part(compiler, statement, output);
    else if (statement->kind == STATEMENT_SOURCE)
        compile_source(compiler, statement);
    else if (statement->kind == STATEMENT_ASSIGN)
        variable_assign(compiler, statement);
    else if (statement->kind == STATEMENT_FOR)
        compile_for(compiler, statement, output);
    else
        compile_if(compiler, statement, output);
}

void compile_statements(Compiler *compiler, const Statement *first, Output *output) {
    for (; first && loader_enter(compiler->loader, first->where); first = first->next) {
        compile_statement(compiler, first, output);
        loader_leave(compiler->loader);
    }
}

static void hoist(Compiler *compiler, const Layer *layer) {
    for (Statement *statement = layer->statements; statement; statement = statement->next) {
        void *name = (void *)statement->name;
        if (statement->kind == STATEMENT_COMPONENT)
            g_hash_table_insert(compiler->components, name, statement);
        else if (is_hoisted(statement))
            edits_collect(compiler, statement);
        else if (statement->kind == STATEMENT_ASSIGN &&
                 !g_hash_table_contains(layer->overrides, name))
            g_hash_table_insert(layer->overrides, name, statement);
    }
}

void compile_layers(Compiler *compiler) {
    int last = (int)compiler->layers->len - 1;
    for (int index = last; index >= 0; index--) {
        Layer *layer = g_ptr_array_index(compiler->layers, index);
        Parser parser = parser_new(compiler->loader, layer->tokens);
        layer->statements = parse_skin(&parser);
        hoist(compiler, layer);
    }
    Output output = {&compiler->skin->elements};
    for (compiler->layer = last; compiler->layer >= 0; compiler->layer--) {
        const Layer *layer = g_ptr_array_index(compiler->layers, compiler->layer);
        for (const Statement *statement = layer->statements;
             statement && loader_spend(compiler->loader, statement->where, 1);
             statement = statement->next) {
            if (!is_hoisted(statement))
                compile_statement(compiler, statement, &output);
        }
    }
    edits_report_unused(compiler);
}
