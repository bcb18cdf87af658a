// What is behind the panel that offers a song's title in each encoding. Files are read and
// written on a worker.
#pragma once

#include "app/app.h"
#include "base/encodings.h"
#include "library/library.h"

// Item 0 leaves the encoding to be found; the rest follow TextEncoding.
enum { ENCODING_PICKER_ITEMS = 1 + ENCODING_COUNT };

typedef struct EncodingPicker EncodingPicker;

// Borrows both.
EncodingPicker *encoding_picker_new(App *app, Library *library);
void encoding_picker_free(EncodingPicker *picker);

// Starts reading the chart in each encoding. Returns the item to begin on: the likely one.
int encoding_picker_open(EncodingPicker *picker, const LibraryChart *chart);
void encoding_picker_update(EncodingPicker *picker);

// In the player's language.
const char *encoding_picker_language(int item);
// The title and artist as that item reads them; "…" until they are read.
const char *encoding_picker_title(const EncodingPicker *picker, int item);
bool encoding_picker_is_in_use(const EncodingPicker *picker, int item);

// Remembers the item for the chart's folder, and has the library read that again.
void encoding_picker_choose(EncodingPicker *picker, int item);
