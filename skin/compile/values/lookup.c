#include "skin/compile/compiler.h"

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
        if (slot.index != NO_SLOT)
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
