#include "base/file_draft.h"

#include "base/error.h"
#include "base/files.h"
#include "platform/platform.h"

#include <errno.h>
#include <glib/gstdio.h>

struct FileDraft {
    FILE *file;
    char *target; // NULL for a stream
    char *spare;  // the draft's name beside the target, until it is committed
};

bool file_draft_is_stream(const char *path) {
    return platform_is_stream(path);
}

static char *spare_beside(const char *target) {
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *name = g_strdup_printf(".beatfall-%08x.part", g_random_int());
    return g_build_filename(folder, name, NULL);
}

static void open_replacement(FileDraft *draft, const char *path) {
    draft->target = file_real_path(path);
    draft->spare = spare_beside(draft->target);
    draft->file = platform_open_draft(draft->target, draft->spare);
}

FileDraft *file_draft_new_private(const char *path, GError **error) {
    g_autoptr(FileDraft) draft = g_new0(FileDraft, 1);
    draft->target = g_strdup(path);
    draft->spare = spare_beside(path);
    draft->file = platform_open_private_draft(draft->spare);
    if (draft->file)
        return g_steal_pointer(&draft);
    error_set_errno(error, errno);
    return NULL;
}

FileDraft *file_draft_new(const char *path, GError **error) {
    g_autoptr(FileDraft) draft = g_new0(FileDraft, 1);
    if (platform_is_stream(path))
        draft->file = platform_open_stream(path);
    else
        open_replacement(draft, path);
    if (draft->file)
        return g_steal_pointer(&draft);
    error_set_errno(error, errno);
    return NULL;
}

void file_draft_free(FileDraft *draft) {
    if (!draft)
        return;
    if (draft->file)
        (void)fclose(draft->file);
    if (draft->file && draft->spare)
        g_unlink(draft->spare);
    g_free(draft->spare);
    g_free(draft->target);
    g_free(draft);
}

bool file_draft_write(FileDraft *draft, const void *bytes, size_t size, GError **error) {
    return size == 0 || fwrite(bytes, 1, size, draft->file) == size ||
           error_set_errno(error, errno);
}

int file_draft_descriptor(const FileDraft *draft) {
    return platform_file_descriptor(draft->file);
}

bool file_draft_commit(FileDraft *draft, GError **error) {
    if (draft->target && !platform_commit_draft(draft->file, draft->target, draft->spare))
        return error_set_errno(error, errno);
    g_clear_pointer(&draft->spare, g_free);
    return true;
}
