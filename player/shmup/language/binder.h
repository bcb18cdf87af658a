// Gives blocks their meaning for one difficulty, by the table of keys.h.
//
// Any block may hold a Standard or a Hyper block. The keys of the one that matches
// replace its own, and its blocks are added to its own.
#pragma once

#include "shmup/language/symbol_table.h"

typedef struct {
    SymbolTable *symbols;
    BlockReader *reader;
    Pool *pool;
    Difficulty difficulty;
    GHashTable *named; // top-level Block -> its Definition
    GArray *bound;     // every Definition so far, with its kind
} Binder;

// Binds every block of the stage's own and all that they name. Returns its Stage,
// or NULL if it has none; use it only if the reader has counted no error.
const StageDef *bind_stage(SymbolTable *symbols, Difficulty difficulty);

// Checks what the table cannot, and works out derived fields, once every
// definition is filled in. In checks.c.
void binder_finish(Binder *binder, KindId kind, Definition *definition);

// Sets `shots` and the fields after it.
void cannon_arm(Binder *binder, CannonDef *cannon);
