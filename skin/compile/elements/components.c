#include "skin/compile/compiler.h"

typedef struct {
    const Node *declaration;
    bool is_given;
    Value value;
} Argument;

static Argument *find_argument(Compiler *compiler, const Statement *component, Argument *arguments,
                               int count, const Node *given, int position) {
    if (!given->text && position < count)
        return &arguments[position];
    if (!given->text) {
        loader_error(compiler->loader, given->where, "too many arguments: '%s' takes %d",
                     component->name, count);
        return NULL;
    }
    loader_spend(compiler->loader, given->where, (size_t)count);
    for (int i = 0; i < count; i++) {
        if (arguments[i].declaration->text == given->text)
            return &arguments[i];
    }
    Nearest nearest = {.wanted = given->text};
    for (int i = 0; i < count && loader_spend(compiler->loader, given->where, 1); i++)
        nearest_offer(&nearest, arguments[i].declaration->text);
    g_autofree char *hint = nearest_hint(&nearest);
    loader_warn(compiler->loader, given->where, "'%s' has no parameter '%s'%s", component->name,
                given->text, hint);
    return NULL;
}

static void read_arguments(Compiler *compiler, const Statement *component, const Statement *use,
                           Argument *arguments, int count) {
    int position = 0;
    for (const Node *given = use->arguments; given && !compiler->loader->stopped;
         given = given->next) {
        Argument *argument = find_argument(compiler, component, arguments, count, given, position);
        position += !given->text;
        if (argument) {
            argument->is_given = true;
            argument->value = compile_value(compiler, given->first);
        }
    }
}

// A default may use the parameters before it.
static void declare_arguments(Compiler *compiler, const Statement *use, Argument *arguments,
                              int count) {
    for (int i = 0; i < count && loader_spend(compiler->loader, use->where, 1); i++) {
        const Node *declaration = arguments[i].declaration;
        if (!arguments[i].is_given && declaration->first)
            arguments[i].value = compile_value(compiler, declaration->first);
        else if (!arguments[i].is_given)
            loader_error(compiler->loader, use->where, "'%s' needs a value for '%s'", use->name,
                         declaration->text);
        variable_declare(compiler, declaration->text, arguments[i].value);
    }
}

// The component's own part of the group, which sees its arguments and the top-level variables.
static void expand(Compiler *compiler, const Statement *component, Clauses clauses, Draft *draft,
                   Output *children) {
    int count = node_count(component->arguments);
    if (!loader_spend(compiler->loader, draft->where, (size_t)count))
        return;
    g_autofree Argument *arguments = g_new0(Argument, count + 1);
    const Node *declaration = component->arguments;
    for (int i = 0; i < count; i++, declaration = declaration->next)
        arguments[i] = (Argument){declaration, .value = value_of(NULL, draft->where)};
    for (int i = 0; i < clauses.count; i++)
        read_arguments(compiler, component, clauses.statements[i], arguments, count);

    Scope *outside = compiler->scope;
    Scope scope;
    scope_open(compiler, &scope, &compiler->globals, true);
    declare_arguments(compiler, clauses.statements[0], arguments, count);
    draft_read_parameters(compiler, draft, component->parameters, true);
    compile_statements(compiler, component->body, children);
    scope_close(compiler, outside);
}

void compile_component(Compiler *compiler, const Statement *component, Clauses clauses,
                       Output *output) {
    Draft draft;
    if (!draft_begin(compiler, &draft, KIND_GROUP, clauses.statements[0]->where))
        return;
    Output children = {&draft.element->children};
    expand(compiler, component, clauses, &draft, &children);
    for (int i = 0; i < clauses.count; i++) {
        draft_read_conditions(compiler, &draft, clauses.statements[i]->conditions);
        draft_read_parameters(compiler, &draft, clauses.statements[i]->parameters, true);
    }
    compile_children(compiler, clauses, &children);
    draft_seal(compiler, &draft);
    output_add(output, draft.element);
}
