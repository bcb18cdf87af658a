// What every stage of loading a skin shares: memory, messages, limits and finding files.
#pragma once

#include "base/limits.h"
#include "skin/skin.h"

typedef struct {
    const char *path;
    const char *folder; // of the skin that it is part of, where its paths start
    int layer;          // 0 for the skin being loaded, 1 for the one that it extends, and so on
} SourceFile;

typedef struct {
    const SourceFile *file;
    const char *line_text;
    int line;
    int offset;  // bytes into the line
    int version; // how many #DEFINEs and #UNDEFs came before
} Where;

// The memory that outlives loading. It is handed out in order, so a frame reads it in order.
typedef struct {
    GPtrArray *blocks;
    char *unused;
    size_t unused_size;
    GStringChunk *strings;
} Pool;

typedef struct {
    const SkinSetup *setup;
    Diagnostics *diagnostics;
    GHashTable *reported; // borrowed: a problem is reported once, however often it is reached
    GArray *messages;
    Pool *kept;
    GPtrArray *scratch;
    GHashTable *finders; // by folder
    size_t bytes, steps;
    int depth;
    bool failed;  // there was an error
    bool stopped; // a limit was passed, so every stage unwinds
} Loader;

Pool pool_new(void);
void pool_clear(Pool *pool);

Loader loader_new(const SkinSetup *setup, Diagnostics *diagnostics, GHashTable *reported,
                  Pool *kept);
// Adds the messages to the diagnostics, in the order of the text, whichever stage found them.
void loader_clear(Loader *loader);

// Zeroed memory that lasts as long as the skin, or only while it loads.
void *loader_keep(Loader *loader, size_t size);
void *loader_scratch(Loader *loader, size_t size);
// Frees `memory` when loading ends.
void *loader_adopt(Loader *loader, void *memory);
// Equal strings give the same pointer, which lasts as long as the skin.
const char *loader_intern(Loader *loader, const char *text);
const char *loader_intern_part(Loader *loader, const char *text, size_t length);

void loader_warn(Loader *loader, Where where, const char *format, ...) G_GNUC_PRINTF(3, 4);
void loader_error(Loader *loader, Where where, const char *format, ...) G_GNUC_PRINTF(3, 4);
// An error after which nothing more is read or reported.
void loader_stop(Loader *loader, Where where, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Counts work against the limits. False once loading has stopped.
bool loader_spend(Loader *loader, Where where, size_t steps);
// Guards a recursion. Call loader_leave() only after true.
bool loader_enter(Loader *loader, Where where);
void loader_leave(Loader *loader);

// The file that `name` means at `where`, looked for from the skin's folder and then beside the
// file that names it; or NULL. Either way the skin now depends on it.
const char *loader_find_file(Loader *loader, Where where, const char *name);
void loader_depend(Loader *loader, const char *path);
