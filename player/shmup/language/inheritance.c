#include "shmup/language/inheritance.h"

#include "base/limits.h"

typedef struct {
    SymbolTable *symbols;
    BlockReader *reader;
    Block *root;
    GHashTable *named;    // name_key() -> Block
    GHashTable *busy;     // the blocks that have looked for their base
    GHashTable *complete; // those with nothing left to inherit, in them or under them
    int depth;            // of bases that wait for bases
} Resolver;

// `scope` is the block's parent, or NULL for anywhere.
static char *name_key(const Block *scope, const char *kind, const char *name) {
    g_autofree char *key = g_strdup_printf("%p %s %s", (const void *)scope, kind, name);
    return g_ascii_strdown(key, -1);
}

static Block *look_up(const Resolver *resolver, const Block *scope, const char *kind,
                      const char *name) {
    g_autofree char *key = name_key(scope, kind, name);
    return g_hash_table_lookup(resolver->named, key);
}

static void remember(Resolver *resolver, const Block *parent, Block *block) {
    if (*block->name && !look_up(resolver, parent, block->kind, block->name))
        g_hash_table_insert(resolver->named, name_key(parent, block->kind, block->name), block);
}

static void remember_all(Resolver *resolver, const Block *parent) {
    for (Block *block = parent->blocks; block; block = block->next) {
        remember(resolver, parent, block);
        remember(resolver, NULL, block);
        remember_all(resolver, block);
    }
}

static bool fail(Resolver *resolver, Location where, const char *cause) {
    block_reader_report(resolver->reader, SEVERITY_ERROR, where, "%s", cause);
    return false;
}

static void offer_names(const Block *parent, const Block *heir, Nearest *nearest) {
    for (const Block *block = parent->blocks; block; block = block->next) {
        if (block != heir && *block->name && g_ascii_strcasecmp(block->kind, heir->kind) == 0)
            nearest_offer(nearest, block->name);
        offer_names(block, heir, nearest);
    }
}

static Block *find_base(Resolver *resolver, const Block *heir, const Value *name) {
    const Block *scopes[] = {heir->parent, NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(scopes); i++) {
        Block *base = look_up(resolver, scopes[i], heir->kind, name->text);
        if (base && base != heir)
            return base;
    }
    bool is_own = resolver->root == &resolver->symbols->own;
    const Block *library = is_own ? symbol_table_library(resolver->symbols) : resolver->root;
    for (Block *base = library->blocks; base; base = base->next)
        if (base != heir && g_ascii_strcasecmp(base->kind, heir->kind) == 0 &&
            g_ascii_strcasecmp(base->name, name->text) == 0)
            return base;
    if (g_ascii_strcasecmp(heir->name, name->text) == 0) {
        fail(resolver, name->where, "this block extends itself");
        return NULL;
    }
    Nearest nearest = {.wanted = name->text};
    offer_names(resolver->root, heir, &nearest);
    offer_names(library, heir, &nearest);
    g_autofree char *what = g_ascii_strdown(heir->kind, -1);
    report_unknown(resolver->reader, SEVERITY_ERROR, name->where, what, &nearest);
    return NULL;
}

static bool is_variant(const Block *block) {
    return text_index(block->kind, DIFFICULTY_NAMES, DIFFICULTY_COUNT) >= 0;
}

static int depth_of(const Block *block) {
    int depth = 0;
    for (; block->parent; block = block->parent)
        depth++;
    return depth;
}

// `replaced` holds keys in lower case, or is NULL.
static bool copy_entries(Resolver *resolver, Block *to, const Block *from, GHashTable *replaced) {
    for (const Entry *entry = from->entries; entry; entry = entry->next) {
        g_autofree char *key = g_ascii_strdown(entry->key, -1);
        if (replaced && g_hash_table_contains(replaced, key))
            continue;
        resolver->reader->byte_count += strlen(key);
        if (!block_reader_count_copy(resolver->reader, entry->value, depth_of(to), to->where))
            return false;
        *block_add_entry(resolver->reader->pool, to, entry->key, entry->where)->value =
            *entry->value;
    }
    return true;
}

static bool copy_block(Resolver *resolver, Block *parent, const Block *from, GHashTable *replaced) {
    Block *copy =
        block_add_block(resolver->reader->pool, parent, from->kind, from->name, from->where);
    remember(resolver, parent, copy);
    replaced = is_variant(from) ? replaced : NULL;
    // A block weighs as much as a value with its name.
    resolver->reader->byte_count += strlen(from->kind);
    if (!block_reader_count_copy(resolver->reader, &(Value){.text = from->name}, depth_of(copy),
                                 parent->where) ||
        !copy_entries(resolver, copy, from, replaced))
        return false;
    for (const Block *child = from->blocks; child; child = child->next)
        if (!copy_block(resolver, copy, child, replaced))
            return false;
    return true;
}

static void append_child(Block *parent, Block *child) {
    child->next = NULL;
    *(parent->last_block ? &parent->last_block->next : &parent->blocks) = child;
    parent->last_block = child;
}

static bool merge_entries(Resolver *resolver, Block *heir, const Block *base,
                          GHashTable *replaced) {
    Entry *own = g_steal_pointer(&heir->entries);
    Entry *last_own = g_steal_pointer(&heir->last_entry);
    for (const Entry *entry = own; entry; entry = entry->next)
        g_hash_table_add(replaced, g_ascii_strdown(entry->key, -1));
    bool is_done = copy_entries(resolver, heir, base, replaced);
    *(heir->last_entry ? &heir->last_entry->next : &heir->entries) = own;
    heir->last_entry = own ? last_own : heir->last_entry;
    return is_done;
}

// One that names a base of another name has that one alone.
static bool takes_after_namesake(Block *child) {
    const Entry *base = block_entry(child, BASE_KEY);
    if (base && (!base->value->text || g_ascii_strcasecmp(base->value->text, child->name) != 0))
        return false;
    block_remove_entries(child, BASE_KEY);
    return true;
}

// The base's blocks keep their order, and the heir's new ones follow.
static bool merge(Resolver *resolver, Block *heir, const Block *base) {
    g_autoptr(GHashTable) replaced = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    g_autoptr(GHashTable) unplaced = g_hash_table_new(NULL, NULL);
    for (Block *child = heir->blocks; child; child = child->next) {
        g_ptr_array_add(own, child);
        g_hash_table_add(unplaced, child);
    }
    heir->blocks = heir->last_block = NULL;
    bool is_done = merge_entries(resolver, heir, base, replaced);
    for (const Block *theirs = base->blocks; is_done && theirs; theirs = theirs->next) {
        Block *ours = look_up(resolver, heir, theirs->kind, theirs->name);
        if (ours && g_hash_table_remove(unplaced, ours)) {
            append_child(heir, ours);
            is_done = !takes_after_namesake(ours) || merge(resolver, ours, theirs);
        } else {
            is_done = copy_block(resolver, heir, theirs, replaced);
        }
    }
    for (guint i = 0; i < own->len; i++)
        if (g_hash_table_contains(unplaced, own->pdata[i]))
            append_child(heir, own->pdata[i]);
    return is_done;
}

static bool complete(Resolver *resolver, Block *block);

static bool inherit(Resolver *resolver, Block *heir) {
    const Entry *entry = block_entry(heir, BASE_KEY);
    if (!entry)
        return true;
    const Value *name = entry->value;
    if (!name->text)
        return fail(resolver, name->where, "a block extends one other, not a list");
    if (!g_hash_table_add(resolver->busy, heir))
        return fail(resolver, name->where, "this block extends itself, by way of others");
    if (++resolver->depth > LIMIT_NESTING)
        return fail(resolver, name->where,
                    "blocks extend others deeper than the limit of " G_STRINGIFY(LIMIT_NESTING));
    Block *base = find_base(resolver, heir, name);
    if (!base || !complete(resolver, base))
        return false;
    resolver->depth--;
    block_remove_entries(heir, BASE_KEY);
    return merge(resolver, heir, base);
}

// What holds a block inherits first, since that may give the block its keys and siblings.
static bool inherit_from_outside_in(Resolver *resolver, Block *block) {
    return !block->parent ||
           (inherit_from_outside_in(resolver, block->parent) && inherit(resolver, block));
}

static bool complete_tree(Resolver *resolver, Block *block) {
    if (g_hash_table_contains(resolver->complete, block))
        return true;
    if (block->parent && !inherit(resolver, block))
        return false;
    for (Block *child = block->blocks; child; child = child->next)
        if (!complete_tree(resolver, child))
            return false;
    if (block->parent && *block->name)
        g_hash_table_add(resolver->complete, block);
    return true;
}

static bool complete(Resolver *resolver, Block *block) {
    return g_hash_table_contains(resolver->complete, block) ||
           (inherit_from_outside_in(resolver, block) && complete_tree(resolver, block));
}

bool inheritance_resolve(SymbolTable *symbols, Block *root) {
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) busy = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    Resolver resolver = {.symbols = symbols,
                         .reader = symbols->reader,
                         .root = root,
                         .named = named,
                         .busy = busy,
                         .complete = done};
    remember_all(&resolver, root);
    return complete_tree(&resolver, root);
}
