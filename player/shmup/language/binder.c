#include "shmup/language/binder.h"

#define DEFAULT_SHIP "ship"

typedef struct {
    KindId kind;
    Definition *definition;
} Bound;

// Queued rather than filled at once, so that long chains of names need no deep recursion.
static Definition *define(Binder *binder, KindId kind, const Block *block) {
    Definition *definition =
        pool_copy(binder->pool, BLOCK_KINDS[kind].defaults, BLOCK_KINDS[kind].size);
    *definition = (Definition){.name = block->name, .block = block};
    Bound bound = {.kind = kind, .definition = definition};
    g_array_append_val(binder->bound, bound);
    return definition;
}

const void *binder_find(Binder *binder, KindId kind, const char *name) {
    Block *block = glossary_find(binder->glossary, kind, name);
    if (!block)
        return NULL;
    if (!g_hash_table_contains(binder->named, block))
        g_hash_table_insert(binder->named, block, define(binder, kind, block));
    return g_hash_table_lookup(binder->named, block);
}

static void report_unknown_key(Binder *binder, KindId kind, const Entry *entry) {
    Nearest nearest = {.wanted = entry->key};
    const BlockKind *row = &BLOCK_KINDS[kind];
    for (size_t run = 0; run < G_N_ELEMENTS(row->key_runs); run++)
        for (const StageKey *key = row->key_runs[run]; key && key->name; key++)
            nearest_offer(&nearest, key->name);
    g_autofree char *what = g_strconcat(row->name, " key", NULL);
    report_unknown(binder->reader, SEVERITY_ERROR, entry->where, what, &nearest);
}

// Adds the keys that it sets to `given`.
static void set_keys(Binder *binder, Bound bound, const Block *block, GPtrArray *given) {
    guint inherited = given->len;
    for (const Entry *entry = block->entries; entry; entry = entry->next) {
        const StageKey *key = block_kind_key(bound.kind, entry->key);
        if (!key) {
            report_unknown_key(binder, bound.kind, entry);
            continue;
        }
        guint index = inherited;
        while (index < given->len && given->pdata[index] != key)
            index++;
        if (index < given->len)
            block_reader_report(binder->reader, SEVERITY_WARNING, entry->where,
                                "'%s' is given twice; this one counts", key->name);
        else
            g_ptr_array_add(given, (void *)key);
        binder_set_key(binder, bound.definition, key, entry->value);
    }
}

static void require_keys(Binder *binder, Bound bound, GPtrArray *given) {
    const BlockKind *row = &BLOCK_KINDS[bound.kind];
    for (size_t run = 0; run < G_N_ELEMENTS(row->key_runs); run++)
        for (const StageKey *key = row->key_runs[run]; key && key->name; key++)
            if (key->is_required && !g_ptr_array_find(given, key, NULL))
                block_reader_report(binder->reader, SEVERITY_ERROR, bound.definition->block->where,
                                    "this %s needs '%s'", row->name, key->name);
}

static void report_stray_child(Binder *binder, const BlockKind *parent, const Block *child) {
    if (block_kind_find(child->kind) < KIND_COUNT) {
        block_reader_report(binder->reader, SEVERITY_ERROR, child->where,
                            "%s blocks cannot hold %s blocks", parent->name, child->kind);
        return;
    }
    Nearest nearest = {.wanted = child->kind};
    for (size_t i = 0; i < parent->child_count; i++)
        nearest_offer(&nearest, BLOCK_KINDS[parent->children[i].kind].name);
    nearest_offer(&nearest, "Standard");
    nearest_offer(&nearest, "Hyper");
    report_unknown(binder->reader, SEVERITY_ERROR, child->where, "kind of block", &nearest);
}

// The list's memory doubles whenever its count reaches a power of two.
static void append(Pool *pool, DefinitionList *list, const void *item) {
    if ((list->count & (list->count - 1)) == 0) {
        const void **items = pool_allocate(pool, const void *, MAX(2 * list->count, 1));
        for (size_t i = 0; i < list->count; i++)
            items[i] = list->items[i];
        list->items = items;
    }
    list->items[list->count++] = item;
}

static void add_child(Binder *binder, Bound parent, const Block *child) {
    const BlockKind *row = &BLOCK_KINDS[parent.kind];
    KindId kind = block_kind_find(child->kind);
    for (size_t i = 0; i < row->child_count; i++) {
        if (row->children[i].kind == kind) {
            void *list = (char *)parent.definition + row->children[i].offset;
            append(binder->pool, list, define(binder, kind, child));
            return;
        }
    }
    report_stray_child(binder, row, child);
}

static void fill(Binder *binder, Bound bound, const Block *block, GPtrArray *given) {
    set_keys(binder, bound, block, given);
    for (const Block *child = block->blocks; child; child = child->next) {
        int variant = text_index(child->kind, DIFFICULTY_NAMES, DIFFICULTY_COUNT);
        if (variant < 0)
            add_child(binder, bound, child);
        else if (variant == (int)binder->difficulty)
            fill(binder, bound, child, given);
    }
}

static void fill_queued(Binder *binder) {
    g_autoptr(GPtrArray) given = g_ptr_array_new();
    for (guint i = 0; i < binder->bound->len; i++) {
        Bound bound = g_array_index(binder->bound, Bound, i);
        g_ptr_array_set_size(given, 0);
        fill(binder, bound, bound.definition->block, given);
        require_keys(binder, bound, given);
        if (bound.kind == KIND_STAGE && !((StageDef *)bound.definition)->ship)
            ((StageDef *)bound.definition)->ship = binder_find(binder, KIND_ENTITY, DEFAULT_SHIP);
    }
}

// Whether the library is used must be known before the first name is looked up.
static bool wants_library(const Block *stage) {
    const Entry *entry = stage ? block_entry(stage, "library") : NULL;
    return !entry || !entry->value->text || g_ascii_strcasecmp(entry->value->text, "false") != 0;
}

const StageDef *bind_stage(Glossary *glossary, Difficulty difficulty) {
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Bound));
    Binder binder = {.glossary = glossary,
                     .reader = glossary->reader,
                     .pool = glossary->reader->pool,
                     .difficulty = difficulty,
                     .named = named,
                     .bound = all};
    glossary->uses_library = wants_library(glossary_find(glossary, KIND_STAGE, ""));
    const StageDef *stage = binder_find(&binder, KIND_STAGE, "");
    for (const Block *block = glossary->own.blocks; block; block = block->next) {
        KindId kind = block_kind_find(block->kind);
        if (kind != KIND_STAGE && kind != KIND_COUNT)
            binder_find(&binder, kind, block->name);
    }
    fill_queued(&binder);
    // The checks may rely on every key being sound.
    if (binder.reader->error_count > 0)
        return stage;
    for (guint i = 0; i < all->len; i++) {
        Bound bound = g_array_index(all, Bound, i);
        binder_finish(&binder, bound.kind, bound.definition);
    }
    return stage;
}
