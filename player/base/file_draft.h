// The next contents of a file, which take its place whole or not at all, even if the program is
// killed or the power fails. A link stays a link, and the file keeps its permissions.
//
// A device, a pipe or the program's own standard output cannot be replaced, and is written to.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct FileDraft FileDraft;

// The file's folder must exist. A read-only file is refused.
FileDraft *file_draft_new(const char *path, GError **error);
// For a secret: a new file that no other user can read, in place of whatever has the name.
FileDraft *file_draft_new_private(const char *path, GError **error);
// Unless it was committed, the old file stays as it was.
void file_draft_free(FileDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FileDraft, file_draft_free)

bool file_draft_write(FileDraft *draft, const void *bytes, size_t size, GError **error);
// For a library that does its own writing. The draft closes it.
int file_draft_descriptor(const FileDraft *draft);

bool file_draft_commit(FileDraft *draft, GError **error);

// Whether a draft of `path` would be written straight through, replacing nothing.
bool file_draft_is_stream(const char *path);
