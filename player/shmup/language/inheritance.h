// `Entity big extends gunship { ... }`: a block that starts as a copy of another of its kind.
//
// Its own keys replace the base's, at every difficulty. A block inside it with the kind and name of
// one of the base's extends that one in turn, and the others join the base's. The copy is made in
// the tree itself, so that neither the binder nor a stored stage knows of any base.
#pragma once

#include "shmup/language/symbol_table.h"

// Does this for every block under `root`, which is the table's own or its library. A base is the
// sibling with that name, or else the first such block under `root`, or else the library's.
// Stops at the first error.
bool inheritance_resolve(SymbolTable *symbols, Block *root);
