// Gives a skin's text its meaning, in four stages:
//
//   preprocess  files -> tokens, obeying directives   preprocessor.c
//   parse       tokens -> tree                        parser.c
//   expand      tree -> elements and expressions      compiler.c, elements.c, expressions.c
//   link        elements -> their pictures and fonts  sources.c
#pragma once

#include "skin/compile/parser.h"
#include "skin/compile/values.h"
#include "skin/frame/program.h"

typedef struct Scope Scope;
struct Scope {
    Scope *parent;
    GHashTable *variables; // made on first use
    bool is_sealed;        // assignments in it never reach the parent
};

// One skin of a chain in which each extends the next.
typedef struct {
    const SourceFile *file;
    GArray *tokens;
    Statement *statements;
    bool extends;
    GHashTable *overrides; // name -> its first assignment here, until that has been run
} Layer;

// Where in the tree the compiler is, which decides what names mean.
typedef struct {
    const Word *words; // of the parameter being compiled
    bool used_word;
    const Element *repeater; // the list or lane around, whose elements are drawn many times
    int repeats;
    bool in_graph, used_point;
} Context;

// An element that names a picture or a font.
typedef struct {
    const char *name;
    Element *element;
    Element **parts;
    Where where;
    Slot scene_picture; // what the name means if the skin has no such source
} SourceUse;

struct Compiler {
    Loader *loader;
    SkinProgram *skin;
    const SkinScene *scene;
    bool scene_is_settled;
    GPtrArray *layers;

    // Preprocessing
    GHashTable *definitions;
    GHashTable *tested_undefined; // names that an #IF found undefined
    int version;
    bool in_directive_condition;
    GPtrArray *open_files;
    int file_count;
    size_t text_bytes;
    const SourceFile *directive_setters[DIRECTIVE_COUNT];
    GArray *choices;

    // Expansion
    int layer;
    Scope globals;
    Scope *scope;
    GHashTable *overridden; // assignments that ran before their turn
    GHashTable *components;
    GHashTable *constants; // number -> its expression
    GHashTable *templates; // string node -> its parsed parts
    GPtrArray *edits;
    Context context;
    const Element *song_list; // stands for the list around `songbar_text` and its kin
    int loop_turns, elements_made;
    double frame_cost;
    bool mentions_notes;

    // Linking
    GHashTable *picture_sources, *font_sources;
    GPtrArray *sources;
    GArray *uses;
    int picture_count, sound_count;
};

// Where the next element goes.
typedef struct {
    Element **tail;
} Output;

// preprocessor.c: adds a layer for the skin in `path`, and those that it extends. `bytes` is NULL
// to read the file; `where` asked for it, and is NULL for the first.
void preprocess_skin(Compiler *compiler, const char *path, const char *bytes, size_t size,
                     const Where *where);
// Reads and decodes a file within the skin's limits, or reports why not.
const char *read_text(Compiler *compiler, const char *path, Where where);
// Cuts the next line off `*text`. False at the end.
bool next_line(const char **text, Where *where, size_t *length);

// variables.c
void definition_set(Compiler *compiler, const char *name, const Value *value, Where where);
const Value *definition_find(Compiler *compiler, const char *name, Where where);
Value variable_read(Compiler *compiler, const Node *node);
void variable_declare(Compiler *compiler, const char *name, Value value);
void variable_assign(Compiler *compiler, const Statement *statement);
void scope_open(Compiler *compiler, Scope *scope, Scope *parent, bool is_sealed);
void scope_close(Compiler *compiler, Scope *restored);
// Offers the names that are the keys of `table`, which may be NULL.
void offer_keys(Compiler *compiler, GHashTable *table, Nearest *nearest, Where where);

// expressions.c
Value compile_value(Compiler *compiler, const Node *node);
// A name or a path: quoted text is taken as written, braces and all. NULL after a message.
const char *compile_literal(Compiler *compiler, const Node *node);

// compiler.c
void compile_statements(Compiler *compiler, const Statement *first, Output *output);

// An element's statement, followed by each `change` of it.
typedef struct {
    const Statement **statements;
    int count;
} Clauses;

// edits.c
bool edit_from_name(const char *name, Edit *edit);
void edits_collect(Compiler *compiler, const Statement *statement);
// Compiles an element or a component's use, with what extending skins do to it.
void compile_part(Compiler *compiler, const Statement *statement, Output *output);
void edits_report_unused(Compiler *compiler);

// An element while its parameters are being compiled.
typedef struct {
    Element *element;
    Where where;
    const Expr *exprs[PARAM_COUNT];
    const char *path, *family;
    bool has_source; // a name in square brackets
} Draft;

// parameters.c
void draft_read_parameters(Compiler *compiler, Draft *draft, const Node *first, bool in_braces);
void draft_read_conditions(Compiler *compiler, Draft *draft, const Node *first);
// What each kind makes of the parameters that were given and left out.
void draft_complete(Compiler *compiler, Draft *draft);

// elements.c
void compile_element(Compiler *compiler, Kind kind, Clauses clauses, Output *output);
void compile_component(Compiler *compiler, const Statement *component, Clauses clauses,
                       Output *output);
bool draft_begin(Compiler *compiler, Draft *draft, Kind kind, Where where);
// Counts operations that each frame will take, against the limit.
void spend_per_frame(Compiler *compiler, Where where, double cost);

// sources.c
void source_define(Compiler *compiler, const char *name, const Draft *draft);
// The element gets its picture or font when linking. If `parts` is not NULL, it joins that list.
void source_use(Compiler *compiler, const char *name, const Draft *draft, Element **parts);
// Gives a `sound` element its file.
void sound_define(Compiler *compiler, const Draft *draft);
void link_sources(Compiler *compiler);
bool load_picture(Compiler *compiler, const char *name, const Element *source, Where where,
                  SkinPicture *picture);
