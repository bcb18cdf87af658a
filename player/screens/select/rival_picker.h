// The items of the rivals' panel: a ghost to race and a replay to watch for each verified replay of
// the selected chart, the choice of a main rival, and sharing. Its reading and writing is done off
// the frame.
#pragma once

#include "app/app.h"
#include "db/scores/rivals.h"
#include "screens/select/song_list.h"

typedef enum {
    RIVAL_ITEM_RACE,
    RIVAL_ITEM_WATCH,
    RIVAL_ITEM_MAIN,
    RIVAL_ITEM_SHARE,
    RIVAL_ITEM_MANAGE,
} RivalItemKind;

typedef struct {
    RivalItemKind kind;
    const RivalReplay *replay; // of a race or a watch; good until the picker is next opened
    char *label, *note;
} RivalItem;

typedef struct RivalPicker RivalPicker;

// Borrows both.
RivalPicker *rival_picker_new(App *app, const SongList *list);
void rival_picker_free(RivalPicker *picker);

// For the selected row. It has no items until they have been read.
void rival_picker_open(RivalPicker *picker);
// Once a frame.
void rival_picker_update(RivalPicker *picker);

int rival_picker_count(const RivalPicker *picker);
// NULL past the end.
const RivalItem *rival_picker_item(const RivalPicker *picker, int index);
// Both translated. The help takes NULL too. The value is NULL but for the main rival.
const char *rival_picker_help(const RivalItem *item);
const char *rival_picker_value(const RivalPicker *picker, const RivalItem *item);

// Makes another rival the main one, by way of none.
void rival_picker_step_main(RivalPicker *picker, int steps);
// Writes the chart's best play to a file, and tells the player where.
void rival_picker_share(RivalPicker *picker);
