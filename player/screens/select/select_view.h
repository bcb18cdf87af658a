// The song list, its selected row and the options that it would be played with, as the values of
// select_names.h. A frame's cost does not depend on the length of the list.
#pragma once

#include "screens/select/chart_details.h"
#include "screens/select/select_names.h"
#include "screens/select/selection_reader.h"
#include "screens/song/rival_values.h"

typedef struct SelectView SelectView;

// Borrows them all.
SelectView *select_view_new(App *app, Library *library, const SongList *list,
                            const SelectionReader *reader, const ChartDetails *details);
void select_view_free(SelectView *view);

// For scrolling the server's ranking.
RankingWatch *select_view_ranking(SelectView *view);

// Sets zeroed `values`, which are good until the next call. `encoding_key` names the control that
// offers other encodings, or is "".
void select_view_fill(SelectView *view, SkinValue *values, const char *encoding_key);
