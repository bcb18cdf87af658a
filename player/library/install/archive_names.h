// The names of an archive's files, as paths that are safe to create.
#pragma once

#include <glib.h>

// Returns a relative UTF-8 path for each raw name, or NULL in place of one that only an archiver
// cares about. Fails if any name would lead out of the folder.
GPtrArray *archive_names_decode(const GPtrArray *raw_names, GError **error);
