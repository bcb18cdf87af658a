// A tour: it flies a course's charts in turn with one ship, shows how things stand between them,
// and stores the result, also of an attempt that is given up or cut short by closing the window.
#pragma once

#include "app/screen.h"
#include "library/listing.h"
#include "session/request.h"

// Borrows `listing` and its `row`, and takes `charts`: a Chart for each of the row's. `source` is
// live or auto. The screen pops itself when the player leaves.
Screen *tour_screen_new(App *app, const Listing *listing, const ListingRow *row, GPtrArray *charts,
                        KeySource source);
