// What is read from the disk about the selected row once the cursor rests on it: its pictures and
// its preview. None of it blocks a frame.
#pragma once

#include "app/app.h"
#include "screens/select/song_list.h"
#include "skin/host.h"

typedef struct SelectionReader SelectionReader;

// Zeros until they are read.
typedef struct {
    SkinPicture stage_file, blurred, banner; // the second is the first in a few pixels
    int64_t pictures_shown_us;
} SelectionFacts;

SelectionReader *selection_reader_new(App *app);
void selection_reader_free(SelectionReader *reader);

// Once a frame.
void selection_reader_update(SelectionReader *reader, Choice choice);
// Fades the preview, as another screen opens.
void selection_reader_pause(SelectionReader *reader);

const SelectionFacts *selection_reader_facts(const SelectionReader *reader);
