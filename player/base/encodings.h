// The encodings that songs come in, and which of them a garbled text was probably written in.
// Nothing here decides how text is decoded: it is for telling the player what to try.
#pragma once

#include <glib.h>

// By how often they are met.
typedef enum {
    ENCODING_JAPANESE,
    ENCODING_KOREAN,
    ENCODING_SIMPLIFIED_CHINESE,
    ENCODING_TRADITIONAL_CHINESE,
    ENCODING_WESTERN,
    ENCODING_UNICODE,
    ENCODING_COUNT,
} TextEncoding;

// Its iconv name, such as "CP949".
const char *encoding_name(TextEncoding encoding);

// Its language in English, marked for translation.
const char *encoding_language(TextEncoding encoding);

// ENCODING_COUNT for any other name, and for NULL.
TextEncoding encoding_named(const char *name);

// `bytes` was decoded as `text`. Returns a bit for each encoding in which they read most like real
// words, if that is more so than in `text`; else 0. `title` is NULL, or a part of `bytes` that is
// also judged by itself, since a file may have been added to in another encoding.
unsigned encodings_suspect(const char *bytes, const char *title, const char *text);
