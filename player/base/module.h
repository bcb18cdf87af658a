// A part of the program that is loaded when first needed. libcurl and libarchive, with all that
// they link, would triple the time that every command takes to start.
//
// A module sees GLib and its own header, and nothing else of the program.
#pragma once

#include <glib.h>

// The table called `name` in the module of that name, which stays loaded. NULL, with an error, if
// it is not installed.
const void *module_load(const char *name, GError **error);
