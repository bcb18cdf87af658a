// The block format of stage and entity files, with no meaning given to any word.
//
//   file    = { include | naming | block }
//   block   = WORD [ name ] [ "extends" name ] "{" { WORD "=" value | include | naming | block }
//   "}" value   = sum | name | COLOUR | "$" WORD | "(" [ value { "," value } ] ")" name    = WORD |
//   STRING naming  = "$" WORD "=" value include = "include" STRING
//
// A sum has + - * /, brackets, named numbers and dice: 16+1/3, 15+1d3, ($verse + 8) * 2. It is
// worked out as it is read, and so no `$` is left in the tree. Comments are C's.
#pragma once

#include "base/diagnostics.h"
#include "shmup/pool.h"

typedef struct {
    const char *file;
    int line;
    const char *line_start;
    const char *start; // within that line
} Location;

typedef enum { VALUE_NUMBER, VALUE_TEXT, VALUE_WORD, VALUE_LIST } ValueKind;

typedef struct Value Value;
struct Value {
    ValueKind kind;
    Location where;
    const char *text; // a number as written; NULL for a list
    double number;
    int dice, sides; // 0 unless it has dice
    Value *items;
    size_t item_count;
    Value *next; // in its list
};

typedef struct Entry Entry;
struct Entry {
    const char *key;
    Location where;
    Value *value;
    Entry *next;
};

typedef struct Block Block;
struct Block {
    const char *kind;
    const char *name; // "" if it has none
    Location where;
    Location end; // its closing brace
    Entry *entries, *last_entry;
    Block *blocks, *last_block;
    Block *parent, *next;
};

// What a block extends is kept as this key, until inheritance.h has copied it.
#define BASE_KEY "extends"

// Holds every block that it has read, and reports flaws in them.
typedef struct {
    Pool *pool;
    Diagnostics *diagnostics; // borrowed while loading
    GHashTable *reported;     // so that binding for each difficulty repeats nothing
    GPtrArray *files;         // those read, ending with NULL
    GHashTable *named_values; // "$name" in lower case -> Value
    size_t byte_count, value_count, error_count;
    // Only for telling which block lacks its closing brace, or has one too many.
    bool (*may_hold)(const Block *parent, const Block *child);
} BlockReader;

void block_reader_init(BlockReader *reader, Diagnostics *diagnostics);
void block_reader_clear(BlockReader *reader);

// These add to `parent`, and stop at the first error in the syntax. Includes are
// found under `folder`; with none they are errors. A file is read only once.
bool block_reader_read_file(BlockReader *reader, Block *parent, const char *path);
bool block_reader_read_text(BlockReader *reader, Block *parent, const char *name, const char *text,
                            const char *folder);

// Counts a copy of `value`, placed `depth` deep, against the limits as if it had been written out.
bool block_reader_count_copy(BlockReader *reader, const Value *value, int depth, Location where);

// The number that a value is, inside any brackets: `(16 + 8)` is also a list of one. Or else NULL.
const Value *value_as_number(const Value *value);

Place location_place(Location where);

void block_reader_report(BlockReader *reader, Severity severity, Location where, const char *format,
                         ...) G_GNUC_PRINTF(4, 5);

// Reports an error if `word` is the name of a named value that lacks its '$'.
bool block_reader_report_bare_name(BlockReader *reader, const Value *word);

// The last entry with this key in any letter case, or NULL.
Entry *block_entry(const Block *block, const char *key);
// Where that key's value is, or else the block itself.
Location block_location(const Block *block, const char *key);
void block_remove_entries(Block *block, const char *key);
Block *block_add_block(Pool *pool, Block *parent, const char *kind, const char *name,
                       Location where);
// Its value is still to be filled in.
Entry *block_add_entry(Pool *pool, Block *block, const char *key, Location where);
// Gives a key this text as its only value.
void block_set_text(Pool *pool, Block *block, const char *key, const char *text);

// Appends text that reads back as the same block.
void block_write(GString *out, const Block *block);
void block_write_string(GString *out, const char *text);
