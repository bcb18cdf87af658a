// The named blocks that a stage can use: its own first, then the bundled library's.
#pragma once

#include "base/text.h"
#include "shmup/language/keys.h"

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
} Glossary;

void glossary_init(Glossary *glossary, BlockReader *reader, const char *folder);
void glossary_clear(Glossary *glossary);

// Indexes what was read into `own`, reporting what may not stand at the top level.
void glossary_index(Glossary *glossary);

// Adds a block to the stage, as if its file had held one.
Block *glossary_add(Glossary *glossary, KindId kind, const char *name, Location where);

// The library's top-level blocks, read on first use.
const Block *glossary_library(Glossary *glossary);

// Names match in any letter case. NULL if there is none.
Block *glossary_find(Glossary *glossary, KindId kind, const char *name);

// Offers every name of one kind.
void glossary_offer_names(Glossary *glossary, KindId kind, Nearest *nearest);

// Gets a Bulletml block its `program`, which the glossary owns. A block that names a file is
// changed to hold the file's text, so that the resolved stage needs no file.
void bulletml_source_compile(Glossary *glossary, BulletmlDef *definition);

// Reports "unknown WHAT 'name'", with the nearest name as a hint.
void report_unknown(BlockReader *reader, Severity severity, Location where, const char *what,
                    const Nearest *nearest);
