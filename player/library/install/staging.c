#include "library/install/staging.h"

#include "base/error.h"
#include "base/io/files.h"
#include "base/limits.h"
#include "chart/chart.h"
#include "library/install/archive_names.h"
#include "library/modules/modules.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define SCRATCH_PREFIX "installing-"
#define ABANDONED_AFTER_SECONDS (24L * 60 * 60)

typedef struct {
    const char *source;
    const char *scratch;
    const char *folder; // where the files go
    const atomic_bool *cancelled;
    size_t skipped_count;
} Intake;

bool staging_takes_alone(const char *path) {
    return chart_has_extension(path) || file_has_extension(path, ".skin") ||
           file_has_extension(path, ".stage");
}

static bool copy_folder(Intake *intake, GError **error) {
    g_auto(FileTree) tree = {0};
    if (!file_tree_list(&tree, intake->source, LIMIT_ARCHIVE_BYTES, error))
        return false;
    if (tree.bytes > file_tree_free_bytes(intake->folder))
        return error_set_errno(error, ENOSPC);
    intake->skipped_count = tree.skipped_count;
    for (guint i = 0; i < tree.files->len; i++) {
        if (intake->cancelled != NULL && *intake->cancelled)
            return error_set(error, ERROR_FAILED, "cancelled");
        g_autofree char *from = g_build_filename(intake->source, tree.files->pdata[i], NULL);
        g_autofree char *to = g_build_filename(intake->folder, tree.files->pdata[i], NULL);
        if (!file_tree_make_parents(to, error) || !file_tree_copy_file(from, to, error))
            return false;
    }
    return true;
}

static bool name_files(const Intake *intake, const GPtrArray *raw_names, GError **error) {
    g_autoptr(GPtrArray) names = archive_names_decode(raw_names, error);
    for (guint i = 0; names != NULL && i < names->len; i++) {
        const char *name = names->pdata[i];
        if (name == NULL)
            continue;
        g_autofree char *from = g_strdup_printf("%s/%u", intake->scratch, i);
        g_autofree char *to = g_build_filename(intake->folder, name, NULL);
        if (!file_tree_make_parents(to, error) ||
            (g_rename(from, to) != 0 && !error_set_errno(error, errno))) {
            g_prefix_error(error, "'%s' in the archive: ", name);
            return false;
        }
    }
    return names != NULL;
}

static bool unpack_archive(Intake *intake, GError **error) {
    int file = file_open_regular(intake->source, error); // for its errors; a pipe would never end
    const ArchiveModule *module =
        file >= 0 && close(file) == 0 ? modules_load_archive(error) : NULL;
    if (module == NULL)
        return false;
    g_autoptr(GPtrArray) raw_names = g_ptr_array_new_with_free_func(g_free);
    Extraction extraction = {
        .archive = intake->source,
        .folder = intake->scratch,
        .most_bytes = LIMIT_ARCHIVE_BYTES,
        .free_bytes = file_tree_free_bytes(intake->scratch),
        .most_files = LIMIT_ARCHIVE_FILES,
        .cancelled = intake->cancelled,
        .names = raw_names,
    };
    g_autofree char *cause = module->extract(&extraction);
    intake->skipped_count = extraction.skipped_count;
    return cause != NULL ? error_set(error, ERROR_BAD_INPUT, "%s", cause)
                         : name_files(intake, raw_names, error);
}

static bool take_in(Intake *intake, GError **error) {
    if (g_mkdir(intake->folder, 0777) != 0)
        return error_set_errno(error, errno);
    if (g_file_test(intake->source, G_FILE_TEST_IS_DIR))
        return copy_folder(intake, error);
    if (!staging_takes_alone(intake->source))
        return unpack_archive(intake, error);
    g_autofree char *name = g_path_get_basename(intake->source);
    g_autofree char *to = g_build_filename(intake->folder, name, NULL);
    return file_tree_copy_file(intake->source, to, error);
}

// What an install that was killed left behind.
static void remove_abandoned(const char *data_folder) {
    g_autoptr(GDir) listing = g_dir_open(data_folder, 0, NULL);
    int64_t now = g_get_real_time() / G_USEC_PER_SEC;
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *path = g_build_filename(data_folder, name, NULL);
        GStatBuf status;
        if (g_str_has_prefix(name, SCRATCH_PREFIX) && g_lstat(path, &status) == 0 &&
            now - status.st_mtime > ABANDONED_AFTER_SECONDS)
            file_tree_remove(path);
    }
}

static char *name_of_source(const char *source) {
    g_autofree char *absolute = g_canonicalize_filename(source, NULL);
    char *name = g_filename_display_basename(absolute);
    char *extension = strrchr(name, '.');
    if (extension != NULL && !g_file_test(source, G_FILE_TEST_IS_DIR))
        *extension = '\0';
    if (file_has_extension(name, ".tar"))
        name[strlen(name) - strlen(".tar")] = '\0';
    if (name[strspn(name, "./")] != '\0')
        return name;
    g_free(name);
    return g_strdup("unnamed");
}

// Archives wrap their content in a folder or two, or in none.
static bool enter_wrapper(Staging *staging, GError **error) {
    const GPtrArray *files = staging->tree.files;
    if (files->len == 0)
        return true;
    const char *first = files->pdata[0], *last = files->pdata[files->len - 1];
    size_t shared = 0;
    for (size_t i = 0; first[i] != '\0' && first[i] == last[i]; i++)
        if (G_IS_DIR_SEPARATOR(first[i]))
            shared = i;
    if (shared == 0)
        return true;
    g_autofree char *wrapper = g_strndup(first, shared);
    g_autofree char *outer = staging->root;
    staging->root = g_build_filename(outer, wrapper, NULL);
    g_free(staging->name);
    staging->name = g_filename_display_basename(wrapper);
    return file_tree_list(&staging->tree, staging->root, UINT64_MAX, error);
}

bool staging_fill(Staging *staging, const LibraryPlaces *places, const char *source,
                  const atomic_bool *cancelled, Diagnostics *diagnostics, GError **error) {
    remove_abandoned(places->data);
    g_autofree char *scratch = library_places_data_path(places, SCRATCH_PREFIX "XXXXXX");
    if (!file_tree_make_parents(scratch, error))
        return false;
    if (g_mkdtemp(scratch) == NULL)
        return error_set_errno(error, errno);
    staging->scratch = g_steal_pointer(&scratch);
    staging->root = g_build_filename(staging->scratch, "files", NULL);
    staging->name = name_of_source(source);

    Intake intake = {.source = source,
                     .scratch = staging->scratch,
                     .folder = staging->root,
                     .cancelled = cancelled};
    if (!take_in(&intake, error) ||
        !file_tree_list(&staging->tree, staging->root, UINT64_MAX, error))
        return false;
    if (intake.skipped_count > 0)
        diagnostics_warn(diagnostics, (Place){.file = source},
                         "links and special files are left out (%zu)", intake.skipped_count);
    return enter_wrapper(staging, error);
}

void staging_clear(Staging *staging) {
    if (staging->scratch != NULL)
        file_tree_remove(staging->scratch);
    g_clear_pointer(&staging->scratch, g_free);
    g_clear_pointer(&staging->root, g_free);
    g_clear_pointer(&staging->name, g_free);
    file_tree_clear(&staging->tree);
}
