// Names for what LR2 only numbers.
#pragma once

#include "skin/lr2/importer.h"

// The words of `text` as a name, such as "judge_count" for "JUDGE COUNT". Common Japanese words of
// skins are translated, and what is not ASCII after that is dropped. It may be empty.
const char *lr2_name_words(Importer *importer, const char *text);

typedef enum { NAMES_VARIABLE, NAMES_PICTURE, NAMES_FONT, NAMES_FILE, NAMES_TITLE } NameSpace;

// `wanted`, or that with a number after it if it is taken.
const char *lr2_name_claim(Importer *importer, NameSpace space, const char *wanted);
bool lr2_name_is_taken(Importer *importer, NameSpace space, const char *name);

// A free name from the words of `text`. `noun` stands in for them or, before a digit, leads them.
const char *lr2_name_for(Importer *importer, NameSpace space, const char *text, const char *noun);

// The last part of a path, without its extension.
const char *lr2_name_stem(Importer *importer, const char *path);
