// The way into the compiler.
#pragma once

#include "skin/frame/program.h"

// What a skin with no #MODES is made for. A keyboard takes a layout of its own, so it has to ask.
#define UNSAID_MODES \
    (1U << MODE_5K | 1U << MODE_7K | 1U << MODE_9K | 1U << MODE_10K | 1U << MODE_14K)

// Loads as skin_load_bytes() does; `bytes` is NULL to read the file. It leaves out the messages
// that are already in `reported`, a set of strings, and adds the new ones. If `failed`, the skin
// must not be drawn, but its info can be read.
SkinProgram *skin_compile(const char *path, const char *bytes, size_t size, const SkinSetup *setup,
                          Diagnostics *diagnostics, GHashTable *reported, bool *failed);

// The scene that a file is taken to be for until its #TYPE says otherwise.
const SkinScene *scene_for_file(const SkinSetup *setup, const char *path);

typedef struct {
    const SkinScene *scene;
    unsigned modes;
} SkinPurpose;

// What a file is made for, from its directives alone. Problems are not reported.
SkinPurpose skin_read_directives(const char *path, const SkinSetup *setup);

typedef enum { EXPRESSION_NUMBER, EXPRESSION_CONDITION, EXPRESSION_TEXT } ExpressionUse;

// One expression over the names of `scene`, in the memory of `pool`. NULL if anything is wrong
// with it, such as a name that the scene lacks.
const Expr *compile_expression(const char *text, ExpressionUse use, const SkinScene *scene,
                               Pool *pool);
