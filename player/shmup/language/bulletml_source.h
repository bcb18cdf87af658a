// Gets a Bulletml block its program, from its text or its file.
#pragma once

#include "shmup/language/glossary.h"

// Sets `program`, which the glossary owns. A block that names a file is changed to
// hold the file's text, so that the resolved stage needs no file.
void bulletml_source_compile(Glossary *glossary, BulletmlDef *definition);

// Frees a program; a GDestroyNotify.
void bulletml_source_free(void *program);
