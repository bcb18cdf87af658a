// The pictures and sounds that a stage brings with it.
//
// Each name gets its number whether or not the file is there, and no file is opened here, so a run
// is the same with them and without.
#pragma once

#include "shmup/language/symbol_table.h"

// Whether `name` is a file's, for a key whose choices are ART_NAMES or SOUND_NAMES.
bool own_file_is_named(const char *const *choices, const char *name);

// The Art or StageSound that stands for it; NOT_CHOSEN, after a warning, past the limit. The value
// is changed to a name from the stage's own folder, for the resolved text.
int own_file_choose(SymbolTable *symbols, const char *const *choices, const Value *value);

// Reports `value` if it names a file of another format than those of `choices`.
bool own_file_report_format(BlockReader *reader, Severity severity, const char *const *choices,
                            const Value *value);
