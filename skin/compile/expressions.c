// Compiles an expression: its names, quoted text, timelines, calls and operators.
#include "skin/compile/compiler.h"

#include <math.h>
#include <string.h>

#define ROW_PREFIX "row."

enum { READABLE_KINDS = 5, STEPS_PER_LOOKUP = 10 };

static const struct {
    const char *noun;
    SkinNameKind kinds[READABLE_KINDS]; // the first that has the name wins
    int suggested;                      // how many of them a misspelling is compared with
} WANTS[] = {
    [WANT_ANY] = {"name", {SKIN_NUMBER, SKIN_TEXT, SKIN_TIMER, SKIN_FLAG, SKIN_PICTURE}, 5},
    [WANT_NUMBER] = {"number", {SKIN_NUMBER, SKIN_TIMER, SKIN_FLAG, SKIN_PICTURE, SKIN_TEXT}, 3},
    [WANT_TIME] = {"timer", {SKIN_TIMER, SKIN_NUMBER, SKIN_FLAG, SKIN_PICTURE, SKIN_TEXT}, 2},
    [WANT_CONDITION] = {"condition",
                        {SKIN_TIMER, SKIN_FLAG, SKIN_PICTURE, SKIN_NUMBER, SKIN_TEXT},
                        5},
    [WANT_TEXT] = {"text", {SKIN_TEXT, SKIN_NUMBER, SKIN_TIMER, SKIN_FLAG, SKIN_PICTURE}, 2},
};

static bool in_list(const Compiler *compiler) {
    return compiler->context.repeater && compiler->context.repeater->kind == KIND_LIST;
}

// The table in which to look for `*word`, from which a `row.` is then removed.
static NameTable table_for(const Compiler *compiler, const char **word) {
    if (!in_list(compiler) || !g_str_has_prefix(*word, ROW_PREFIX))
        return scene_names(compiler->scene);
    *word += strlen(ROW_PREFIX);
    int list = compiler->context.repeater->slot.index;
    return list == NO_SLOT ? (NameTable){0} : list_fields(&compiler->scene->names[list]);
}

Slot lookup_slot(const Compiler *compiler, Value name, SkinNameKind kind) {
    const char *word = name.word;
    NameTable table = table_for(compiler, &word);
    return (Slot){names_find(table, kind, word, name.index), .in_row = word != name.word};
}

static const Expr *leaf(Compiler *compiler, Value name, const Expr *head) {
    return expr_build(compiler, name.where, head, NULL, 0);
}

static const Expr *lookup_word(Compiler *compiler, Value name) {
    for (const Word *word = compiler->context.words; word && word->name; word++) {
        if (strcmp(word->name, name.word) == 0) {
            compiler->context.used_word = true;
            return expr_constant(compiler, TYPE_NUMBER, word->value);
        }
    }
    bool is_true = strcmp(name.word, "true") == 0;
    if (is_true || strcmp(name.word, "false") == 0)
        return expr_constant(compiler, TYPE_NUMBER, is_true);
    return NULL;
}

static Op reading_op(SkinNameKind kind, Want want) {
    switch (kind) {
    case SKIN_TIMER:
        return want == WANT_CONDITION ? OP_IS_ON : OP_ELAPSED;
    case SKIN_FLAG:
        return OP_IS_ON;
    case SKIN_PICTURE:
        return OP_HAS_PICTURE;
    case SKIN_TEXT:
        return OP_TEXT;
    default:
        return OP_NUMBER;
    }
}

static const Expr *lookup_value(Compiler *compiler, Value name, Want want) {
    for (int i = 0; i < READABLE_KINDS; i++) {
        SkinNameKind kind = WANTS[want].kinds[i];
        Slot slot = lookup_slot(compiler, name, kind);
        Type type = kind == SKIN_TEXT ? TYPE_TEXT : TYPE_NUMBER;
        if (slot.index == NO_SLOT)
            continue;
        compiler->skin->uses_row_pictures |= kind == SKIN_PICTURE && slot.in_row;
        compiler->skin->info.shows_ghost |= strcmp(name.word, "ghost_grade") == 0;
        return leaf(compiler, name,
                    &(Expr){.op = reading_op(kind, want), .type = type, .slot = slot});
    }
    return NULL;
}

static bool local_is_visible(const Compiler *compiler, Local local) {
    const Context *context = &compiler->context;
    Kind within = LOCALS[local].within;
    return within == KIND_COUNT || (within == KIND_GRAPH && context->in_graph) ||
           (context->repeater && context->repeater->kind == within);
}

static const Expr *lookup_local(Compiler *compiler, Value name) {
    for (Local local = 0; local < LOCAL_COUNT; local++) {
        if (strcmp(LOCALS[local].name, name.word) == 0 && local_is_visible(compiler, local)) {
            compiler->context.used_point |= LOCALS[local].within == KIND_GRAPH;
            return leaf(compiler, name, &(Expr){.op = OP_LOCAL, .local = local});
        }
    }
    return NULL;
}

static const Expr *lookup_member(Compiler *compiler, Value name) {
    const char *dot = strrchr(name.word, '.');
    if (!dot)
        return NULL;
    g_autofree char *owner = g_strndup(name.word, (size_t)(dot - name.word));
    for (Member member = 0; member < MEMBER_COUNT; member++) {
        Slot slot = lookup_slot(compiler, value_of_name(owner, name.where), MEMBERS[member].of);
        if (strcmp(MEMBERS[member].name, dot + 1) == 0 && slot.index != NO_SLOT)
            return leaf(compiler, name, &(Expr){.op = OP_MEMBER, .slot = slot, .member = member});
    }
    return NULL;
}

const Expr *lookup_name(Compiler *compiler, Value name, Want want) {
    loader_spend(compiler->loader, name.where, STEPS_PER_LOOKUP);
    if (name.index != NO_INDEX)
        return lookup_value(compiler, name, want);
    const Expr *expr = lookup_word(compiler, name);
    if (!expr)
        expr = lookup_value(compiler, name, want);
    if (!expr)
        expr = lookup_local(compiler, name);
    return expr ? expr : lookup_member(compiler, name);
}

// Reports a name that exists, but not in this form or place.
static bool report_misuse(Compiler *compiler, Value name, const char *noun) {
    Loader *loader = compiler->loader;
    const char *word = name.word;
    NameTable table = table_for(compiler, &word);
    for (int slot = 0; slot < table.count; slot++) {
        const SkinName *entry = &table.names[slot];
        if (g_strcmp0(entry->name, word) != 0)
            continue;
        if (entry->count > 0 && (name.index == NO_INDEX || name.index >= entry->count))
            loader_warn(loader, name.where, "'%s' needs an index from 0 to %d, as in %s[1]",
                        name.word, entry->count - 1, name.word);
        else if (entry->count == 0 && name.index != NO_INDEX)
            loader_warn(loader, name.where, "'%s' takes no index", name.word);
        else
            loader_warn(loader, name.where, "expected the name of a %s, but '%s' is of the kind %s",
                        noun, name.word, name_kind_word(entry->kind));
        return true;
    }
    for (Local local = 0; local < LOCAL_COUNT; local++) {
        bool is_row = LOCALS[local].within == KIND_LIST && g_str_has_prefix(word, ROW_PREFIX);
        if ((is_row || strcmp(LOCALS[local].name, word) == 0) &&
            !local_is_visible(compiler, local)) {
            loader_warn(loader, name.where,
                        "'%s' is known only to the elements in the braces of a %s", name.word,
                        KINDS[LOCALS[local].within].name);
            return true;
        }
    }
    return false;
}

static void report_unknown(Compiler *compiler, Value name, unsigned kinds, const char *noun) {
    if (compiler->loader->stopped || report_misuse(compiler, name, noun))
        return;
    const char *word = name.word;
    NameTable table = table_for(compiler, &word);
    size_t prefix = (size_t)(word - name.word);
    Nearest nearest = {.wanted = word};
    names_offer(table, kinds, &nearest, compiler->loader->kept->strings);
    for (const Word *each = compiler->context.words; each && each->name; each++)
        nearest_offer(&nearest, each->name);
    for (Local local = 0; local < LOCAL_COUNT; local++) {
        if (local_is_visible(compiler, local) &&
            strncmp(LOCALS[local].name, name.word, prefix) == 0)
            nearest_offer(&nearest, LOCALS[local].name + prefix);
    }
    g_autofree char *best =
        nearest.best && prefix ? g_strconcat(ROW_PREFIX, nearest.best, NULL) : NULL;
    if (best)
        nearest.best = best;
    g_autofree char *hint = nearest_hint(&nearest);
    loader_warn(compiler->loader, name.where, "unknown %s '%s'%s", noun, name.word, hint);
}

void lookup_report(Compiler *compiler, Value name, Want want) {
    unsigned kinds = 0;
    for (int i = 0; i < WANTS[want].suggested; i++)
        kinds |= 1U << WANTS[want].kinds[i];
    report_unknown(compiler, name, kinds, WANTS[want].noun);
}

void lookup_report_slot(Compiler *compiler, Value name, SkinNameKind kind) {
    report_unknown(compiler, name, 1U << kind, name_kind_word(kind));
}

// Quoted text: translated, with its {values} put in.

typedef struct Piece Piece;
struct Piece {
    const char *text; // or else:
    const Node *value;
    bool has_format;
    NumberFormat format;
    Piece *next;
};

// The `}` that ends the value at `start`, or NULL. `colon` is where its format begins, if it has
// one.
static const char *find_close(const char *start, const char **colon) {
    int depth = 0;
    int open_choices = 0;
    for (const char *at = start; *at; at++) {
        if (*at == '"' || *at == '\'')
            at = strchr(at + 1, *at);
        if (!at)
            return NULL;
        if (*at == '}' && depth <= 0)
            return at;
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        open_choices += depth == 0 && *at == '?';
        if (depth == 0 && *at == ':' && open_choices-- == 0)
            *colon = at;
    }
    return NULL;
}

static int read_count(const char **text, int most) {
    int count = 0;
    for (; g_ascii_isdigit(**text); (*text)++)
        count = MIN(count * 10 + g_ascii_digit_value(**text), most);
    return count;
}

static bool read_format(const char *text, const char *end, NumberFormat *format) {
    *format = (NumberFormat){.decimals = DECIMALS_AS_NEEDED};
    while (text < end) {
        char c = *text++;
        if (c == '+') {
            format->sign = true;
        } else if (c == ',') {
            format->thousands = true;
        } else if (c == '0') {
            format->digits = read_count(&text, MAX_DIGITS);
        } else if (c == '.' && g_ascii_isdigit(*text)) {
            format->decimals = read_count(&text, MAX_DECIMALS);
        } else if (g_str_has_prefix(text - 1, "time")) {
            format->clock = true;
            text += strlen("ime");
        } else {
            return false;
        }
    }
    return true;
}

// Reads the value that follows `open`, and returns its `}`; or NULL after an error.
static const char *parse_value(Loader *loader, const char *open, Where where, Piece *piece) {
    const char *colon = NULL;
    const char *close = find_close(open + 1, &colon);
    if (!close) {
        loader_error(loader, where, "this '{' is never closed; write {{ for a brace");
        return NULL;
    }
    piece->has_format = colon != NULL;
    if (colon && !read_format(colon + 1, close, &piece->format)) {
        loader_error(loader, where,
                     "unknown format '%.*s'; expected one such as .2, 04, +, , or time",
                     (int)(close - colon - 1), colon + 1);
        return NULL;
    }
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    Where inside = where;
    inside.offset += where.line_text != NULL;
    lex(loader, open + 1, (size_t)((colon ? colon : close) - open - 1), inside, tokens);
    lex_end(tokens, where);
    Parser parser = parser_new(loader, tokens);
    piece->value = parse_expression(&parser);
    return parser_expect(&parser, TOKEN_END, "'}'") ? close : NULL;
}

// NULL after an error.
static Piece *parse_pieces(Loader *loader, const char *text, const Node *node) {
    Piece *first = loader_scratch(loader, sizeof *first);
    Piece *last = first;
    g_autoptr(GString) run = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        bool doubled = (*at == '{' || *at == '}') && at[1] == *at;
        if (*at != '{' || doubled) {
            g_string_append_c(run, *at);
            at += doubled;
            continue;
        }
        last->text = loader_intern(loader, run->str);
        g_string_truncate(run, 0);
        last = last->next = loader_scratch(loader, sizeof *last);
        // A translation has no columns of its own.
        Where where = node->where;
        if (text == node->text && where.line_text)
            where.offset += (int)(at - text) + 1;
        else
            where.line_text = NULL;
        at = parse_value(loader, at, where, last);
        if (!at)
            return NULL;
        last = last->next = loader_scratch(loader, sizeof *last);
    }
    last->text = loader_intern(loader, run->str);
    return first;
}

static const Piece *pieces_of(Compiler *compiler, const Node *node) {
    void *pieces = NULL;
    if (g_hash_table_lookup_extended(compiler->templates, node, NULL, &pieces))
        return pieces;
    const SkinSetup *setup = compiler->loader->setup;
    bool translates = setup->translate && *node->text;
    const char *text = translates ? setup->translate(setup->data, node->text) : NULL;
    pieces = parse_pieces(compiler->loader, text ? text : node->text, node);
    g_hash_table_insert(compiler->templates, (void *)node, pieces);
    return pieces;
}

static const Expr *compile_piece(Compiler *compiler, const Piece *piece) {
    if (piece->text)
        return *piece->text ? expr_literal(compiler, piece->text) : NULL;
    Value value = compile_value(compiler, piece->value);
    if (!piece->has_format)
        return value_to_text(compiler, value);
    const Expr *number = value_to_number(compiler, value);
    Expr head = {.op = OP_FORMAT, .type = TYPE_TEXT, .format = piece->format};
    return expr_build(compiler, value.where, &head, &number, 1);
}

static Value compile_string(Compiler *compiler, const Node *node) {
    const Piece *pieces = pieces_of(compiler, node);
    if (!pieces)
        return value_of(NULL, node->where);
    if (!pieces->next) {
        Value label = value_of_text(compiler, pieces->text, node->where);
        label.word = node->text;
        return label;
    }
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    for (const Piece *piece = pieces; piece; piece = piece->next) {
        const Expr *part = compile_piece(compiler, piece);
        if (part)
            g_ptr_array_add(parts, (void *)part);
    }
    if (parts->len == 0)
        return value_of_text(compiler, "", node->where);
    Expr head = {.op = OP_JOIN, .type = TYPE_TEXT};
    return value_of(
        expr_build(compiler, node->where, &head, (const Expr **)parts->pdata, (int)parts->len),
        node->where);
}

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

static Value compile_timeline(Compiler *compiler, const Node *node) {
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

static const Value INVALID = {.kind = VALUE_INVALID};

static Value new_list(Compiler *compiler, double count, Where where, Value **items) {
    if (!(count <= LIMIT_SKIN_LOOP_TURNS))
        loader_stop(compiler->loader, where,
                    "%.0f items are too many for a list or a loop (the limit is %d)", count,
                    LIMIT_SKIN_LOOP_TURNS);
    if (compiler->loader->stopped || !loader_spend(compiler->loader, where, (size_t)count))
        return INVALID;
    *items = loader_scratch(compiler->loader, (size_t)count * sizeof **items);
    return (Value){.kind = VALUE_LIST, .items = *items, .count = (int)count, .where = where};
}

static Value compile_list(Compiler *compiler, const Node *node) {
    Value *items = NULL;
    Value list = new_list(compiler, node_count(node->first), node->where, &items);
    for (const Node *item = node->first; items && item; item = item->next)
        *items++ = compile_value(compiler, item);
    return list;
}

static Value compile_range(Compiler *compiler, Value from, Value to, Where where) {
    double first = 0;
    double last = 0;
    if (!expr_to_constant(compiler, value_to_number(compiler, from), from.where, "a range",
                          &first) ||
        !expr_to_constant(compiler, value_to_number(compiler, to), to.where, "a range", &last))
        return INVALID;
    Value *items = NULL;
    Value list = new_list(compiler, last >= first ? floor(last - first) + 1 : 0, where, &items);
    for (int i = 0; items && i < list.count; i++)
        items[i] = value_of_number(compiler, first + i, where);
    return list;
}

static Value join_lists(Compiler *compiler, Value left, Value right, Where where) {
    Value *items = NULL;
    Value list = new_list(compiler, left.count + right.count, where, &items);
    for (int i = 0; items && i < list.count; i++)
        items[i] = i < left.count ? left.items[i] : right.items[i - left.count];
    return list;
}

// In arithmetic an unknown name is 0, so that the rest of the expression still works.
static const Expr *or_zero(Compiler *compiler, const Expr *expr) {
    return expr ? expr : expr_constant(compiler, TYPE_NUMBER, 0);
}

static const Expr *compile_truth(Compiler *compiler, const Node *node) {
    return or_zero(compiler, value_to_condition(compiler, compile_value(compiler, node)));
}

// One of `options`, by the value of `selector` in each frame.
static Value select_live(Compiler *compiler, Op op, const Expr *selector, const Value *options,
                         int count, Where where) {
    g_autofree const Expr **operands = g_new(const Expr *, count + 1);
    operands[0] = selector;
    if (!values_unify(compiler, options, count, operands + 1))
        return INVALID;
    Expr head = {.op = op, .type = operands[1]->type};
    return value_of(expr_build(compiler, where, &head, operands, count + 1), where);
}

static Value compile_choice(Compiler *compiler, const Node *node) {
    const Expr *condition = compile_truth(compiler, node->first);
    const Node *first = node->first->next;
    if (expr_is_constant(condition))
        return compile_value(compiler, condition->number != 0 ? first : first->next);
    Value options[2];
    options[0] = compile_value(compiler, first);
    options[1] = compile_value(compiler, first->next);
    return select_live(compiler, OP_CHOOSE, condition, options, 2, node->where);
}

static Value compile_index(Compiler *compiler, const Node *node) {
    Value base = compile_value(compiler, node->first);
    Where where = node->first->next->where;
    const Expr *index = value_to_number(compiler, compile_value(compiler, node->first->next));
    if (!index || base.kind == VALUE_INVALID)
        return INVALID;
    if (base.kind == VALUE_LIST && base.count > 0 && !expr_is_constant(index))
        return select_live(compiler, OP_PICK, index, base.items, base.count, node->where);

    double position = 0;
    if (!expr_to_constant(compiler, index, where, "a name's index", &position))
        return INVALID;
    if (base.kind == VALUE_NAME && position >= 0 && position < G_MAXINT) {
        base.index = (int)position;
        return base;
    }
    if (base.kind == VALUE_LIST && position >= 0 && position < base.count)
        return base.items[(int)position];
    if (base.kind == VALUE_LIST)
        loader_error(compiler->loader, where,
                     "the index %g is outside a list of %d; the first is 0", position, base.count);
    else
        loader_error(compiler->loader, node->where, "this cannot have the index %g", position);
    return INVALID;
}

static const Expr *compile_argument(Compiler *compiler, const Node *node, char letter) {
    Value value = compile_value(compiler, node);
    if (letter == 'c')
        return value_to_color(compiler, value);
    if (letter == 't')
        return value_to_text(compiler, value);
    if (letter == 'b')
        return or_zero(compiler, value_to_condition(compiler, value));
    if (letter != 'l')
        return or_zero(compiler, value_to_number(compiler, value));
    if (value.kind == VALUE_LIST)
        return expr_constant(compiler, TYPE_NUMBER, value.count);
    if (value.kind != VALUE_INVALID)
        loader_error(compiler->loader, node->where, "expected a list");
    return NULL;
}

static const FunctionSpec *find_function(Compiler *compiler, const Node *call) {
    const FunctionSpec *function = function_from_name(call->text);
    if (!function) {
        Nearest nearest = {.wanted = call->text};
        for (const FunctionSpec *each = FUNCTIONS; each->name; each++)
            nearest_offer(&nearest, each->name);
        g_autofree char *hint = nearest_hint(&nearest);
        loader_error(compiler->loader, call->where, "unknown function '%s'%s", call->text, hint);
        return NULL;
    }
    size_t count = (size_t)node_count(call->first);
    if (count <= strlen(function->arguments) && !g_ascii_islower(function->arguments[count]))
        return function;
    loader_error(compiler->loader, call->where, "the wrong number of arguments for %s(%s)",
                 function->name, function->usage);
    return NULL;
}

static Value compile_call(Compiler *compiler, const Node *node) {
    static const Word NO_WORDS[] = {{0}};
    const FunctionSpec *function = find_function(compiler, node);
    if (!function)
        return INVALID;
    bool measures = function->arguments[0] == 't';
    Context outside = compiler->context;
    compiler->context.words = measures ? PARAMS[PARAM_WEIGHT].words : NO_WORDS;
    const Expr *operands[FUNCTION_MAX_ARGUMENTS] = {0};
    int count = 0;
    for (const Node *argument = node->first; argument; argument = argument->next, count++)
        operands[count] = compile_argument(compiler, argument, function->arguments[count]);
    compiler->context.words = outside.words;
    compiler->context.used_word = outside.used_word;

    if (function->arguments[0] == 'l')
        return value_of(operands[0], node->where);
    if (function->arguments[0] == 'b')
        return value_of(expr_since(compiler, node->where, operands[0]), node->where);
    Expr head = {
        .op = measures ? OP_TEXT_WIDTH : OP_CALL, .type = function->result, .function = function};
    return value_of(expr_build(compiler, node->where, &head, operands, count), node->where);
}

static Value compile_unary(Compiler *compiler, const Node *node) {
    const Expr *operand =
        node->symbol == '!'
            ? compile_truth(compiler, node->first)
            : or_zero(compiler, value_to_number(compiler, compile_value(compiler, node->first)));
    if (node->symbol == '+')
        return value_of(operand, node->where);
    Expr head = {.op = node->symbol == '!' ? OP_NOT : OP_NEGATE};
    return value_of(expr_build(compiler, node->where, &head, &operand, 1), node->where);
}

static Value compile_logic(Compiler *compiler, const Node *node) {
    bool settling = node->symbol == TOKEN_OR;
    const Expr *left = compile_truth(compiler, node->first);
    if (expr_is_constant(left) && (left->number != 0) == settling)
        return value_of_number(compiler, settling, node->where);
    const Expr *right = compile_truth(compiler, node->first->next);
    return value_of(expr_binary(compiler, node->where, settling ? OP_ANY : OP_ALL, left, right),
                    node->where);
}

// Constant text, or a bare word that is no live name, as in `$side == left`.
static bool is_plain_word(Compiler *compiler, Value value) {
    return value.word && (value.kind == VALUE_EXPR || !lookup_name(compiler, value, WANT_ANY));
}

static Value compile_equality(Compiler *compiler, const Node *node, const Value sides[2]) {
    bool wanted = node->symbol == TOKEN_EQUAL;
    bool has_variable = node->first->kind != NODE_NAME && node->first->kind != NODE_STRING;
    if (has_variable && is_plain_word(compiler, sides[0]) && is_plain_word(compiler, sides[1]))
        return value_of_number(compiler, (g_strcmp0(sides[0].word, sides[1].word) == 0) == wanted,
                               node->where);

    // Text is compared as it was written, whatever the player's language.
    Value written[2];
    for (int i = 0; i < 2; i++) {
        bool is_text = sides[i].kind == VALUE_EXPR && sides[i].word;
        written[i] = is_text ? value_of_text(compiler, sides[i].word, sides[i].where) : sides[i];
    }
    const Expr *operands[2] = {0};
    if (!values_unify(compiler, written, 2, operands))
        return value_of_number(compiler, !wanted, node->where);
    Expr head = {.op = operands[0]->type == TYPE_TEXT ? OP_SAME_TEXT : OP_EQUAL};
    const Expr *same = expr_build(compiler, node->where, &head, operands, 2);
    if (!wanted)
        same = expr_build(compiler, node->where, &(Expr){.op = OP_NOT}, &same, 1);
    return value_of(same, node->where);
}

static Value compile_sum(Compiler *compiler, const Value sides[2], Where where) {
    if (sides[0].kind == VALUE_LIST && sides[1].kind == VALUE_LIST)
        return join_lists(compiler, sides[0], sides[1], where);
    Value terms[2];
    for (int i = 0; i < 2; i++)
        terms[i] = value_of(or_zero(compiler, value_to_expr(compiler, sides[i])), sides[i].where);
    bool joins = terms[0].expr->type == TYPE_TEXT || terms[1].expr->type == TYPE_TEXT;
    const Expr *operands[2];
    for (int i = 0; i < 2; i++)
        operands[i] = (joins ? value_to_text : value_to_number)(compiler, terms[i]);
    return value_of(
        expr_binary(compiler, where, joins ? OP_JOIN : OP_ADD, operands[0], operands[1]), where);
}

static Op arithmetic_op(int symbol) {
    switch (symbol) {
    case '-':
        return OP_SUBTRACT;
    case '*':
        return OP_MULTIPLY;
    case '/':
        return OP_DIVIDE;
    case '%':
        return OP_REMAINDER;
    case '<':
        return OP_LESS;
    case '>':
        return OP_GREATER;
    case TOKEN_AT_MOST:
        return OP_AT_MOST;
    default:
        return OP_AT_LEAST;
    }
}

static Value compile_binary(Compiler *compiler, const Node *node) {
    if (node->symbol == TOKEN_AND || node->symbol == TOKEN_OR)
        return compile_logic(compiler, node);
    Value sides[2];
    sides[0] = compile_value(compiler, node->first);
    sides[1] = compile_value(compiler, node->first->next);
    if (node->symbol == TOKEN_RANGE)
        return compile_range(compiler, sides[0], sides[1], node->where);
    if (node->symbol == TOKEN_EQUAL || node->symbol == TOKEN_NOT_EQUAL)
        return compile_equality(compiler, node, sides);
    if (node->symbol == '+')
        return compile_sum(compiler, sides, node->where);
    const Expr *left = or_zero(compiler, value_to_number(compiler, sides[0]));
    const Expr *right = or_zero(compiler, value_to_number(compiler, sides[1]));
    return value_of(expr_binary(compiler, node->where, arithmetic_op(node->symbol), left, right),
                    node->where);
}

static Value compile_node(Compiler *compiler, const Node *node) {
    switch (node->kind) {
    case NODE_NUMBER:
        return value_of_number(compiler, node->number, node->where);
    case NODE_COLOR:
        return value_of(expr_constant(compiler, TYPE_COLOR, node->number), node->where);
    case NODE_STRING:
        return compile_string(compiler, node);
    case NODE_NAME:
        return value_of_name(node->text, node->where);
    case NODE_VARIABLE:
        return variable_read(compiler, node);
    case NODE_LIST:
        return compile_list(compiler, node);
    case NODE_INDEX:
        return compile_index(compiler, node);
    case NODE_CALL:
        return compile_call(compiler, node);
    case NODE_UNARY:
        return compile_unary(compiler, node);
    case NODE_BINARY:
        return compile_binary(compiler, node);
    case NODE_CHOICE:
        return compile_choice(compiler, node);
    default:
        return compile_timeline(compiler, node);
    }
}

Value compile_value(Compiler *compiler, const Node *node) {
    Value value = INVALID;
    if (loader_enter(compiler->loader, node->where)) {
        value = compile_node(compiler, node);
        loader_leave(compiler->loader);
    }
    // A misspelt name is reported where it was written, and all else where it is used.
    if (value.kind != VALUE_NAME)
        value.where = node->where;
    return value;
}

const char *compile_literal(Compiler *compiler, const Node *node) {
    if (node->kind == NODE_STRING)
        return node->text;
    return value_to_word(compiler, compile_value(compiler, node));
}
