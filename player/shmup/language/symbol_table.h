// The named blocks that a stage can use: its own first, then the bundled library's.
#pragma once

#include "base/text.h"
#include "shmup/language/keys.h"
#include "shmup/stage.h"

typedef struct {
    BlockReader *reader;
    const char *folder; // where the stage's other files are; NULL if there are none
    Block own;          // holds the stage's top-level blocks
    bool uses_library;
    bool has_read_library;
    Block library;
    GHashTable *own_index, *library_index; // "KIND name" in lower case -> Block
    GPtrArray *borrowed;                   // the library's blocks that were looked up
    GHashTable *programs;                  // Bulletml Block -> BulletmlProgram
    GArray *pictures, *sounds;             // StageFile: see own_files.h
    GHashTable *chosen_files;              // a value's text, by address -> its Art or StageSound
} SymbolTable;

void symbol_table_init(SymbolTable *symbols, BlockReader *reader, const char *folder);
void symbol_table_clear(SymbolTable *symbols);

// Indexes what was read into `own`, reporting what may not stand at the top level, and gives
// each block what it extends. False if a block was left without its base.
bool symbol_table_index(SymbolTable *symbols);

// Adds a block to the stage, as if its file had held one.
Block *symbol_table_add(SymbolTable *symbols, KindId kind, const char *name, Location where);

// The library's top-level blocks, read on first use.
const Block *symbol_table_library(SymbolTable *symbols);

// Names match in any letter case. NULL if there is none.
Block *symbol_table_find(SymbolTable *symbols, KindId kind, const char *name);

// The same, but only asking: the stage borrows nothing.
bool symbol_table_defines(SymbolTable *symbols, KindId kind, const char *name);

// Offers every name of one kind.
void symbol_table_offer_names(SymbolTable *symbols, KindId kind, Nearest *nearest);

// Gets a Bulletml block its `program`, which the table owns. A block that names a file is
// changed to hold the file's text, so that the resolved stage needs no file.
void bulletml_source_compile(SymbolTable *symbols, BulletmlDef *definition);

// Reports "unknown WHAT 'name'", with the nearest name as a hint.
void report_unknown(BlockReader *reader, Severity severity, Location where, const char *what,
                    const Nearest *nearest);
