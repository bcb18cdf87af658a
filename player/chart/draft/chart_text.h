// A chart file's bytes as UTF-8.
#pragma once

#include <glib.h>

// Gives what text_decode() gives, several times faster: a chart is nearly all
// ASCII, so only its other lines go through the decoder.
char *chart_text_decode(const char *bytes, size_t size, const char *encoding, GError **error);
