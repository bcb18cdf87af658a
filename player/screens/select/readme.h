// The text files in a song's folder, as lines for a panel. They are read on a worker.
#pragma once

#include <glib.h>

typedef struct Readme Readme;

Readme *readme_new(void);
void readme_free(Readme *readme);

void readme_open(Readme *readme, const char *folder);
// Once a frame.
void readme_update(Readme *readme);

// There is always one: "…" until they are read.
int readme_line_count(const Readme *readme);
const char *readme_line(const Readme *readme, int index);
