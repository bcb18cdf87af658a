// Compiles an element, or a use of a component, into the program's tree.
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

static void output_add(Output *output, Element *element) {
    *output->tail = element;
    output->tail = &element->next;
}

// Rough costs of drawing, in the operations of expressions, and how often things repeat.
enum {
    ELEMENT_COST = 10,
    TEXT_COST = 100,
    TYPICAL_POINTS = 500,
    TYPICAL_NOTES = 50,
    MOST_SONGBARS = 100,
};

static void count_cost(Compiler *compiler, const Draft *draft, double bindings) {
    const Element *element = draft->element;
    double cost = ELEMENT_COST + bindings;
    if (element->kind == KIND_GRAPH)
        cost = TYPICAL_POINTS * (element->uses_points ? cost : ELEMENT_COST) + bindings;
    if (element->kind == KIND_GAUGE)
        cost += ELEMENT_COST * element->values[PARAM_CELLS];
    if (element->kind == KIND_LIST)
        cost += ELEMENT_COST * element->values[PARAM_ROWS];
    cost += element->text ? TEXT_COST + element->text->cost : 0;
    cost += element->condition ? element->condition->cost : 0;
    spend_per_frame(compiler, draft->where, cost * compiler->context.repeats);
}

// Turns the draft's expressions into bindings, and counts what the element costs a frame.
static void draft_seal(Compiler *compiler, Draft *draft) {
    Element *element = draft->element;
    Binding live[PARAM_COUNT];
    double cost = 0;
    for (Param param = 0; param < PARAM_COUNT; param++) {
        const Expr *expr = draft->exprs[param];
        if (expr && !expr_is_constant(expr)) {
            live[element->binding_count++] = (Binding){param, expr};
            cost += expr->cost;
        }
    }
    Binding *bindings =
        loader_keep(compiler->loader, (size_t)element->binding_count * sizeof *live);
    for (int i = 0; i < element->binding_count; i++)
        bindings[i] = live[i];
    element->bindings = bindings;
    count_cost(compiler, draft, cost);
}

// The elements in the braces of each clause.
static void compile_children(Compiler *compiler, Clauses clauses, Output *children) {
    Scope *outside = compiler->scope;
    // What is assigned in a row may read that row, which means nothing outside it.
    bool is_sealed =
        compiler->context.repeater && children->tail == &compiler->context.repeater->children;
    Scope scope;
    scope_open(compiler, &scope, outside, is_sealed);
    for (int i = 0; i < clauses.count; i++)
        compile_statements(compiler, clauses.statements[i]->body, children);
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

bool draft_begin(Compiler *compiler, Draft *draft, Kind kind, Where where) {
    if (++compiler->elements_made > LIMIT_SKIN_ELEMENTS)
        loader_stop(compiler->loader, where, "the skin has too many elements (the limit is %d)",
                    LIMIT_SKIN_ELEMENTS);
    if (compiler->loader->stopped)
        return false;
    Element *element = loader_keep(compiler->loader, sizeof *element);
    element->kind = kind;
    element->slot.index = element->picture_slot.index = NO_SLOT;
    element->file = where.file->path;
    element->line = where.line;
    for (Param param = 0; param < PARAM_COUNT; param++)
        element->values[param] = PARAMS[param].initial;
    *draft = (Draft){.element = element, .where = where};
    return true;
}

void spend_per_frame(Compiler *compiler, Where where, double cost) {
    compiler->frame_cost += cost;
    if (compiler->frame_cost > LIMIT_SKIN_FRAME_COST)
        loader_stop(compiler->loader, where,
                    "a frame of this skin takes too much work (the limit is %d operations)",
                    LIMIT_SKIN_FRAME_COST);
}

static bool is_row_part(Kind kind) {
    return kind == KIND_SONGBAR_TEXT || kind == KIND_SONGBAR_LAMP || kind == KIND_SONGBAR_LEVEL;
}

static bool repeats(Kind kind) {
    return kind == KIND_LIST || kind == KIND_NOTE || kind == KIND_BAR_LINE ||
           kind == KIND_LANE_HEIGHT || kind == KIND_SONGBAR || is_row_part(kind);
}

static void read_clauses(Compiler *compiler, Draft *draft, Clauses clauses) {
    for (int i = 0; i < clauses.count; i++) {
        const Statement *clause = clauses.statements[i];
        draft_read_parameters(compiler, draft, clause->arguments, false);
        draft_read_conditions(compiler, draft, clause->conditions);
        compiler->context.in_graph = draft->element->kind == KIND_GRAPH;
        compiler->context.used_point = false;
        draft_read_parameters(compiler, draft, clause->parameters, true);
        draft->element->uses_points |= compiler->context.used_point;
        compiler->context.in_graph = false;
    }
    draft_complete(compiler, draft);
}

// The name in square brackets, or NULL.
static const char *read_bracket(Compiler *compiler, const Statement *statement, Kind kind) {
    Bracket bracket = KINDS[kind].bracket;
    bool is_needed =
        bracket == BRACKET_PICTURE || (bracket == BRACKET_NEW_NAME && kind != KIND_GROUP);
    if (!statement->source && is_needed)
        loader_warn(compiler->loader, statement->where, "'%s' needs a name in square brackets",
                    statement->name);
    if (statement->source && bracket == BRACKET_NOTHING)
        loader_warn(compiler->loader, statement->source->where,
                    "'%s' takes nothing in square brackets", statement->name);
    if (!statement->source || bracket == BRACKET_NOTHING || kind == KIND_GROUP)
        return NULL;
    return compile_literal(compiler, statement->source);
}

// The list that an element joins if it only gives a picture; else NULL.
static Element **parts_for(SkinProgram *skin, const Element *element) {
    if (element->kind == KIND_NOTE)
        return &skin->note_parts[element_word(element, PARAM_LANE, LANE_COUNT)]
                                [element_word(element, PARAM_NOTE_TYPE, NOTE_PART_COUNT)];
    if (element->kind == KIND_GAUGE)
        return &skin->gauge_parts[element_word(element, PARAM_GAUGE_TYPE, GAUGE_PART_COUNT)];
    if (element->kind == KIND_SONGBAR)
        return &skin->songbar_parts[element_word(element, PARAM_SONGBAR_TYPE, SONGBAR_TYPE_COUNT)];
    return NULL;
}

static const Expr *expr_of(Compiler *compiler, const Draft *draft, Param param) {
    return draft->exprs[param] ? draft->exprs[param]
                               : expr_constant(compiler, TYPE_NUMBER, PARAMS[param].initial);
}

// Notes what the skin as a whole needs to know. False if the element is not drawn itself.
static bool enrol(Compiler *compiler, const Draft *draft) {
    SkinProgram *skin = compiler->skin;
    Element *element = draft->element;
    switch (element->kind) {
    case KIND_LANE_HEIGHT:
        skin->lane_height = expr_of(compiler, draft, PARAM_LANE_HEIGHT);
        skin->lane_direction =
            (Direction)element_word(element, PARAM_LANE_DIRECTION, DIRECTION_RIGHT + 1);
        return false;
    case KIND_SONGBAR_CENTER:
        skin->songbar_center = (int)element->values[PARAM_SONGBAR_INDEX];
        return false;
    case KIND_NOTE:
        skin->info.drawn_lanes |= lane_bit(element_word(element, PARAM_LANE, LANE_COUNT));
        if (!skin->lane_height)
            skin->lane_height = expr_of(compiler, draft, PARAM_Y);
        break;
    case KIND_SONGBAR:
        if (skin->songbars->len == MOST_SONGBARS)
            loader_stop(compiler->loader, draft->where, "too many rows (the limit is %d)",
                        MOST_SONGBARS);
        element->slot.index = (int)skin->songbars->len;
        g_ptr_array_add(skin->songbars, element);
        break;
    default:
        break;
    }
    skin->info.element_count +=
        element->kind != KIND_GROUP && element->kind != KIND_LIST && element->kind != KIND_SOUND;
    return true;
}

static void compile_contents(Compiler *compiler, const Draft *draft, Clauses clauses) {
    Element *element = draft->element;
    if (!KINDS[element->kind].holds_elements) {
        for (int i = 0; i < clauses.count; i++) {
            if (clauses.statements[i]->body)
                loader_warn(compiler->loader, clauses.statements[i]->body->where,
                            "'%s' cannot hold elements", KINDS[element->kind].name);
        }
        return;
    }
    Context outside = compiler->context;
    if (repeats(element->kind)) {
        compiler->context.repeater = element;
        compiler->context.repeats =
            element->kind == KIND_LIST ? (int)element->values[PARAM_ROWS] + 1 : TYPICAL_NOTES;
    }
    Output children = {&element->children};
    compile_children(compiler, clauses, &children);
    compiler->context = outside;
}

static bool has_lane(Compiler *compiler, const Draft *draft) {
    double lane = draft->element->values[PARAM_LANE];
    if (lane >= 0 && lane < LANE_COUNT)
        return true;
    loader_warn(compiler->loader, draft->where, "there is no lane %g; they are 0 to %d", lane,
                LANE_COUNT - 1);
    return false;
}

static void compile_drawn(Compiler *compiler, Draft *draft, const char *source, Clauses clauses,
                          Output *output) {
    const Statement *statement = clauses.statements[0];
    Element **parts = source ? parts_for(compiler->skin, draft->element) : NULL;
    draft_seal(compiler, draft);
    if (source)
        source_use(compiler, source, draft, parts);
    if (parts && !statement->parameters && !statement->body)
        return;
    // It both gives a picture and draws, and an element can be in only one list.
    if (parts) {
        Element *copy = loader_keep(compiler->loader, sizeof *copy);
        *copy = *draft->element;
        draft->element = copy;
    }
    if (!enrol(compiler, draft))
        return;
    compile_contents(compiler, draft, clauses);
    output_add(output, draft->element);
}

void compile_element(Compiler *compiler, Kind kind, Clauses clauses, Output *output) {
    const Statement *statement = clauses.statements[0];
    Context outside = compiler->context;
    if (outside.repeater && repeats(kind)) {
        loader_error(compiler->loader, statement->where, "'%s' cannot be inside a %s",
                     statement->name, KINDS[outside.repeater->kind].name);
        return;
    }
    Draft draft;
    if (!draft_begin(compiler, &draft, kind, statement->where))
        return;
    compiler->mentions_notes |= kind == KIND_NOTE;
    if (is_row_part(kind))
        compiler->context = (Context){.repeater = compiler->song_list, .repeats = MOST_SONGBARS};

    const char *source = read_bracket(compiler, statement, kind);
    draft.has_source = source != NULL;
    read_clauses(compiler, &draft, clauses);
    if (kind != KIND_IMAGE_SOURCE && kind != KIND_FONT_SOURCE) {
        if (has_lane(compiler, &draft))
            compile_drawn(compiler, &draft, source, clauses, output);
    } else if (source) {
        source_define(compiler, source, &draft);
    }
    compiler->context = outside;
}
