// A course: it plays the charts in turn on one gauge, shows how things stand between them, and
// stores the result, also of an attempt that is given up or cut short by closing the window.
#pragma once

#include "app/screen.h"
#include "library/listing.h"
#include "session/request.h"

// Borrows `row` and every Table, and takes `charts`: a Chart for each of the row's. `source` is
// live or auto. The screen pops itself when the player leaves.
Screen *course_screen_new(App *app, const ListingRow *row, const GPtrArray *tables,
                          GPtrArray *charts, KeySource source);
