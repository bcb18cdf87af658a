// The encodings that the player has chosen for charts whose text came out garbled: encodings.txt
// in the data folder. A line holds an encoding, a space and a path, with %XX for awkward bytes.
// The path is a chart, a folder for the charts in it or, with a `/` at its end, a folder for all
// that is under it. The nearest one holds.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct EncodingChoices EncodingChoices;

// It is empty if there is no file. Not thread-safe.
EncodingChoices *encoding_choices_load(void);
void encoding_choices_free(EncodingChoices *choices);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EncodingChoices, encoding_choices_free)

// Borrowed; NULL where the encoding is left to be found.
const char *encoding_choices_find(EncodingChoices *choices, const char *chart_path);

// Whether it may be chosen: CHART_ENCODING_AUTO, or an iconv name under which commands are ASCII.
bool encoding_choices_accept(const char *encoding);

typedef enum {
    ENCODING_FOR_SONG, // the charts in the folder that holds the chart at `path`
    ENCODING_FOR_ALL,  // the chart at `path`, or all that are under that folder
} EncodingReach;

// Changes the file as it is now. Earlier choices within reach are forgotten.
bool encoding_choices_set(const char *path, EncodingReach reach, const char *encoding,
                          GError **error);

// A chart has moved. Unless a choice holds at `path`, the one at `old_path` now does.
void encoding_choices_follow(EncodingChoices *choices, const char *old_path, const char *path);
// Adds the choices that have followed a chart to the file.
bool encoding_choices_save_followed(EncodingChoices *choices, GError **error);
