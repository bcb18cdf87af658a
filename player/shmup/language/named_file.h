// A file that a stage names: an include, a map, a picture, a chart or BulletML.
#pragma once

#include "shmup/language/blocks.h"

typedef struct {
    const char *what; // for messages: "map"
    const char *name; // as written
    Location where;   // the name is relative to the file that holds this
    // Stands in for that file's folder when the text came from memory. With none, nothing is found.
    const char *folder;
} NamedFile;

// Its path, found as Windows would. NULL unless it is a regular file.
char *named_file_find(NamedFile file);

// Where it would be if its name were right to the letter; NULL without a folder.
char *named_file_literal_path(NamedFile file);

// Whether it is a pipe or a device, which is never opened.
bool named_file_is_special(NamedFile file);

// Whether `path` is in `folder` or below it, once links are followed.
bool named_file_lies_under(const char *path, const char *folder);

// Why it was not found, with the nearest name in its folder. The caller frees it.
char *named_file_explain(NamedFile file);

// Reports that at the place that names it.
void named_file_report(NamedFile file, BlockReader *reader, Severity severity);
