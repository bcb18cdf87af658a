#include "library/install/staging.h"

#include "base/error.h"
#include "base/limits.h"
#include "library/install/file_roles.h"
#include "library/install/needed_files.h"
#include "library/install/skin_packs.h"
#include "library/install/unpacking.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define SCRATCH_PREFIX "installing-"

static bool copy_files(const Unpacking *unpacking, const char *source, const GPtrArray *names,
                       const char *folder, GError **error) {
    for (guint i = 0; i < names->len; i++) {
        if (unpacking->cancelled != NULL && *unpacking->cancelled)
            return error_set(error, ERROR_FAILED, "cancelled");
        g_autofree char *from = g_build_filename(source, names->pdata[i], NULL);
        g_autofree char *to = g_build_filename(folder, names->pdata[i], NULL);
        if (!file_tree_make_parents(to, error) || !file_tree_copy_file(from, to, error))
            return false;
    }
    return true;
}

static bool copy_folder(Unpacking *unpacking, const char *folder, GError **error) {
    g_auto(FileTree) tree = {0};
    if (!file_tree_list(&tree, unpacking->source, LIMIT_ARCHIVE_BYTES, error))
        return false;
    if (tree.bytes > file_tree_free_bytes(folder))
        return error_set_errno(error, ENOSPC);
    unpacking->skipped_count = tree.skipped_count;
    return copy_files(unpacking, unpacking->source, tree.files, folder, error);
}

// Archives wrap their content in a folder or two, or in none.
static bool enter_wrapper(Staging *staging, const LibraryConfig *config, GError **error) {
    g_autofree char *wrapper = skin_packs_wrapper(config, staging->root, &staging->tree);
    if (wrapper == NULL)
        return true;
    g_autofree char *outer = staging->root;
    staging->root = g_build_filename(outer, wrapper, NULL);
    g_free(staging->name);
    staging->name = g_filename_display_basename(wrapper);
    return file_tree_list(&staging->tree, staging->root, UINT64_MAX, error);
}

static bool take_in(Staging *staging, const LibraryConfig *config, Unpacking *unpacking,
                    GError **error) {
    const char *source = unpacking->source;
    bool is_folder = g_file_test(source, G_FILE_TEST_IS_DIR);
    g_autofree char *absolute = g_canonicalize_filename(source, NULL);
    staging->name = is_folder ? g_filename_display_basename(absolute) : unpacking_name_of(absolute);
    staging->is_lone = !is_folder && file_role_is_installed(file_role(source));
    if (staging->is_lone) {
        g_autofree char *base = NULL;
        g_autoptr(GPtrArray) names =
            needed_files_list(config, source, &base, unpacking->diagnostics);
        return copy_files(unpacking, base, names, staging->root, error);
    }
    return (is_folder ? copy_folder(unpacking, staging->root, error)
                      : unpacking_run(unpacking, source, staging->root, error)) &&
           unpacking_open_inner(unpacking, staging->root, error);
}

// A scratch folder is made and claimed under the data folder's claim, so it is never seen between
// the two.
static bool make_scratch(Staging *staging, const LibraryConfig *config, GError **error) {
    g_autofree char *scratch = library_config_data_path(config, SCRATCH_PREFIX "XXXXXX");
    if (!file_tree_make_parents(scratch, error))
        return false;
    PlatformLock *claim = platform_lock_folder(config->data, true);
    bool is_made = g_mkdtemp(scratch) != NULL || error_set_errno(error, errno);
    if (is_made) {
        staging->claim = platform_lock_folder(scratch, true);
        staging->scratch = g_steal_pointer(&scratch);
    }
    platform_unlock(claim);
    return is_made;
}

void staging_remove_abandoned(const LibraryConfig *config) {
    g_autoptr(GDir) listing = g_dir_open(config->data, 0, NULL);
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        if (!g_str_has_prefix(name, SCRATCH_PREFIX))
            continue;
        g_autofree char *path = library_config_data_path(config, name);
        PlatformLock *outer_claim = platform_lock_folder(config->data, true);
        PlatformLock *claim = platform_lock_folder(path, false);
        platform_unlock(outer_claim);
        if (claim != NULL)
            file_tree_remove(path);
        platform_unlock(claim);
    }
}

static bool make_root(Staging *staging, const LibraryConfig *config, GError **error) {
    if (!make_scratch(staging, config, error))
        return false;
    staging->root = g_build_filename(staging->scratch, "files", NULL);
    return g_mkdir(staging->root, 0777) == 0 || error_set_errno(error, errno);
}

bool staging_copy(Staging *staging, const LibraryConfig *config, const char *folder,
                  const GPtrArray *names, const atomic_bool *cancelled, GError **error) {
    return make_root(staging, config, error) &&
           copy_files(&(Unpacking){.cancelled = cancelled}, folder, names, staging->root, error);
}

bool staging_fill(Staging *staging, const LibraryConfig *config, const char *source,
                  const atomic_bool *cancelled, Diagnostics *diagnostics, GError **error) {
    if (!make_root(staging, config, error))
        return false;
    Unpacking unpacking = {.source = source,
                           .scratch = staging->scratch,
                           .cancelled = cancelled,
                           .diagnostics = diagnostics};
    if (!take_in(staging, config, &unpacking, error) ||
        !file_tree_list(&staging->tree, staging->root, UINT64_MAX, error))
        return false;
    if (unpacking.skipped_count > 0)
        diagnostics_warn(diagnostics, (Place){.file = source},
                         "links and special files are left out (%zu)", unpacking.skipped_count);
    return enter_wrapper(staging, config, error);
}

char *staging_new_side_path(Staging *staging) {
    return g_strdup_printf("%s" G_DIR_SEPARATOR_S "side-%zu", staging->scratch,
                           staging->side_count++);
}

void staging_clear(Staging *staging) {
    if (staging->scratch != NULL) {
        file_tree_remove(staging->scratch);
        platform_unlock(staging->claim);
    }
    g_clear_pointer(&staging->scratch, g_free);
    g_clear_pointer(&staging->root, g_free);
    g_clear_pointer(&staging->name, g_free);
    file_tree_clear(&staging->tree);
}
