// The stored form of key events, for rhythm plays and shmup runs alike: exact to the microsecond,
// at about three bytes an event. Every later release reads what this one writes.
#pragma once

#include "base/keys.h"

#include <glib.h>

// `events` are in time order.
GBytes *replay_encode(const KeyEvent *events, size_t count);

// KeyEvents in time order. Any bytes are safe: damaged ones, or a later format, give an error.
GArray *replay_decode(const void *bytes, size_t size, GError **error);
