#include "library/install/unpacking.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/module.h"
#include "base/text.h"
#include "library/install/archive_module.h"
#include "library/install/file_roles.h"
#include "library/install/file_tree.h"
#include "library/install/skin_packs.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

// ---- Names that are safe to create ----

// One name is too little text to tell Japanese from Korean, so all that are not UTF-8 are decoded
// in one piece, as a chart's names are.
static char **decode_legacy_names(const GPtrArray *raw_names) {
    g_autoptr(GString) joined = g_string_new(NULL);
    for (guint i = 0; i < raw_names->len; i++) {
        if (g_utf8_validate(raw_names->pdata[i], -1, NULL))
            continue;
        g_autofree char *name = g_strdelimit(g_strdup(raw_names->pdata[i]), "\n", '_');
        g_string_append_printf(joined, "\n%s", name);
    }
    g_autofree char *text = text_decode_names(joined->str, joined->len);
    return g_strsplit(*text != '\0' ? text + 1 : text, "\n", -1);
}

// macOS writes が as か and a mark. Other names are left alone, since composing also replaces
// some of CP932's kanji.
static char *compose(const char *name) {
    for (const char *at = name; *at != '\0'; at = g_utf8_next_char(at))
        if (g_unichar_iszerowidth(g_utf8_get_char(at)))
            return g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    return g_strdup(name);
}

// Sets `path` to NULL for macOS's side files.
static bool make_safe(const char *name, char **path, GError **error) {
    g_autofree char *composed = compose(name);
    // Only now that it is decoded: the second byte of 表 in CP932 is a backslash's.
    g_auto(GStrv) parts = g_strsplit_set(composed, "/\\", -1);
    bool has_drive = g_ascii_isalpha(name[0]) && name[1] == ':';
    if (parts[0] == NULL || *parts[0] == '\0' || has_drive ||
        g_strv_contains((const char *const *)parts, ".."))
        return error_set(error, ERROR_BAD_INPUT,
                         "'%s' in the archive would be written outside its folder", name);
    guint depth = g_strv_length(parts);
    if (depth > LIMIT_NESTING)
        return error_set(error, ERROR_LIMIT,
                         "the archive has folders nested deeper than the limit of %d",
                         LIMIT_NESTING);
    bool is_side_file = g_strv_contains((const char *const *)parts, "__MACOSX") ||
                        g_str_has_prefix(parts[depth - 1], "._");
    g_autofree char *joined = g_strjoinv("/", parts);
    *path = is_side_file ? NULL : file_tidy_name(joined);
    return true;
}

// Returns a tidy UTF-8 name for each raw one, or NULL in place of one that only an archiver
// cares about. Fails if any name would lead out of the folder.
static GPtrArray *decode_names(const GPtrArray *raw_names, GError **error) {
    g_auto(GStrv) legacy = decode_legacy_names(raw_names);
    char **next_legacy = legacy;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < raw_names->len; i++) {
        const char *name = raw_names->pdata[i];
        if (!g_utf8_validate(name, -1, NULL))
            name = *next_legacy != NULL ? *next_legacy++ : "";
        char *path = NULL;
        if (!make_safe(name, &path, error))
            return NULL;
        g_ptr_array_add(paths, path);
    }
    return g_steal_pointer(&paths);
}

// A pack is laid out alike on every system, so that it can be carried from one to another.
typedef struct {
    const char *folder;
    GHashTable *spellings; // a path in one case -> the path that was first given for it
    GHashTable *paths;     // a file's name in the archive -> its path
    int clash_count;
} Layout;

static char *spelling_of(Layout *layout, const char *parent, const char *name, bool *is_new) {
    g_autofree char *path = g_build_filename(parent, name, NULL);
    g_autofree char *key = g_utf8_casefold(path + strlen(layout->folder), -1);
    const char *known = g_hash_table_lookup(layout->spellings, key);
    *is_new = known == NULL;
    if (known == NULL)
        g_hash_table_insert(layout->spellings, g_steal_pointer(&key), g_strdup(path));
    return g_strdup(known != NULL ? known : path);
}

// The disk is asked too, since Windows gives files short names of its own.
static char *unused_path(Layout *layout, const char *parent, const char *name) {
    const char *dot = strrchr(name, '.'), *ending = dot != NULL ? dot : "";
    g_autofree char *stem = g_strndup(name, strlen(name) - strlen(ending));
    for (int number = 1;; number = ++layout->clash_count + 1) {
        g_autofree char *numbered = file_tree_numbered(stem, number);
        g_autofree char *whole = g_strconcat(numbered, ending, NULL);
        bool is_new = false;
        g_autofree char *path = spelling_of(layout, parent, whole, &is_new);
        if (is_new && !file_tree_is_taken(path))
            return g_steal_pointer(&path);
    }
}

// Folders that differ only in case are one, and such files get a number. A file that the archive
// has twice under the very same name is a later version of itself.
static const char *lay_out(Layout *layout, const char *name) {
    char *path = g_hash_table_lookup(layout->paths, name);
    if (path != NULL)
        return path;
    g_autofree char *portable = file_portable_name(*name != '\0' ? name : "_");
    g_auto(GStrv) parts = g_strsplit(portable, "/", -1);
    path = g_strdup(layout->folder);
    for (char **part = parts; *part != NULL; part++) {
        g_autofree char *parent = path;
        path = part[1] != NULL ? spelling_of(layout, parent, *part, &(bool){false})
                               : unused_path(layout, parent, *part);
    }
    g_hash_table_insert(layout->paths, g_strdup(name), path);
    return path;
}

// ---- Archives ----

#define MATCHES_ANY_BYTES (G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DOTALL)

// Before, of and after the number of a part: "a.7z.001" or "a.part1.rar".
#define VOLUME_PATTERN "^(?|(.*\\.)([0-9]{3})()|(.*\\.part)([0-9]{1,4})(\\.rar))$"

static bool has_archive_extension(const char *name) {
    static const char *const EXTENSIONS[] = {
        ".zip",    ".rar",     ".7z",     ".lzh",    ".lha",     ".tar",    ".tgz",
        ".tar.gz", ".tar.bz2", ".tar.xz", ".7z.001", ".zip.001", ".rar.001"};
    for (size_t i = 0; i < G_N_ELEMENTS(EXTENSIONS); i++)
        if (file_has_extension(name, EXTENSIONS[i]))
            return true;
    return false;
}

// RAR's older names: "a.rar", then "a.r00" and so on. NULL for any other archive.
static GStrv list_old_rar_volumes(const char *archive) {
    if (!g_regex_match_simple("\\.r(ar|[0-9]{2})$", archive, MATCHES_ANY_BYTES, 0))
        return NULL;
    int stem = (int)(strlen(archive) - strlen("ar"));
    g_autoptr(GStrvBuilder) volumes = g_strv_builder_new();
    g_autofree char *path =
        g_strdup_printf("%.*s%s", stem, archive, archive[stem - 1] == 'R' ? "AR" : "ar");
    int count = 0;
    for (; g_file_test(path, G_FILE_TEST_IS_REGULAR); count++) {
        g_strv_builder_add(volumes, path);
        g_free(path);
        path = g_strdup_printf("%.*s%02d", stem, archive, count);
    }
    return count > 1 ? g_strv_builder_end(volumes) : NULL;
}

// The parts of the archive from its first on, or just itself.
static GStrv list_volumes(const char *archive) {
    GStrv old_rar = list_old_rar_volumes(archive);
    if (old_rar != NULL)
        return old_rar;
    g_autoptr(GStrvBuilder) volumes = g_strv_builder_new();
    g_autoptr(GRegex) regex = g_regex_new(VOLUME_PATTERN, MATCHES_ANY_BYTES, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_auto(GStrv) parts =
        g_regex_match(regex, archive, 0, &match) ? g_match_info_fetch_all(match) : NULL;
    int count = 0;
    for (; parts != NULL; count++) {
        g_autofree char *path =
            g_strdup_printf("%s%0*d%s", parts[1], (int)strlen(parts[2]), count + 1, parts[3]);
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
            break;
        g_strv_builder_add(volumes, path);
    }
    if (count == 0)
        g_strv_builder_add(volumes, archive);
    return g_strv_builder_end(volumes);
}

char *unpacking_name_of(const char *archive) {
    g_autofree char *file = g_filename_display_basename(archive);
    g_autoptr(GRegex) ending = g_regex_new("(\\.tar|\\.7z|\\.zip|\\.rar|\\.part[0-9]+)?\\.[^.]*$",
                                           G_REGEX_CASELESS, 0, NULL);
    g_autofree char *name = g_regex_replace_literal(ending, file, -1, 0, "", 0, NULL);
    return file_portable_name(name != NULL && name[strspn(name, "./")] != '\0' ? name : "unnamed");
}

static char *new_scratch_folder(Unpacking *unpacking, GError **error) {
    g_autofree char *folder = g_strdup_printf("%s" G_DIR_SEPARATOR_S "%zu", unpacking->scratch,
                                              unpacking->folder_count++);
    return g_mkdir(folder, 0777) == 0 || error_set_errno(error, errno) ? g_steal_pointer(&folder)
                                                                       : NULL;
}

static bool name_files(Unpacking *unpacking, const char *numbered, const GPtrArray *raw_names,
                       const char *folder, GError **error) {
    g_autoptr(GHashTable) spellings =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Layout layout = {.folder = folder, .spellings = spellings, .paths = paths};
    g_autoptr(GPtrArray) names = decode_names(raw_names, error);
    for (guint i = 0; names != NULL && i < names->len; i++) {
        const char *name = names->pdata[i];
        if (name == NULL)
            continue;
        g_autofree char *from = g_strdup_printf("%s/%u", numbered, i);
        const char *to = lay_out(&layout, name);
        if (!file_tree_make_parents(to, error) || !file_rename(from, to, error)) {
            g_prefix_error(error, "'%s' in the archive: ", name);
            return false;
        }
    }
    if (layout.clash_count > 0)
        diagnostics_warn(unpacking->diagnostics, (Place){.file = unpacking->source},
                         "files whose names Windows cannot tell apart were given a number");
    return names != NULL;
}

bool unpacking_run(Unpacking *unpacking, const char *archive, const char *folder, GError **error) {
    if (!file_check_regular(archive, error)) // a pipe would never end
        return false;
    const ArchiveModule *module = module_load("archive_module", error);
    g_autofree char *numbered = module != NULL ? new_scratch_folder(unpacking, error) : NULL;
    if (numbered == NULL)
        return false;
    g_auto(GStrv) volumes = list_volumes(archive);
    g_autoptr(GPtrArray) raw_names = g_ptr_array_new_with_free_func(g_free);
    Extraction extraction = {
        .volumes = (const char *const *)volumes,
        .folder = numbered,
        .most_bytes = LIMIT_ARCHIVE_BYTES,
        .free_bytes = file_tree_free_bytes(numbered),
        .most_files = LIMIT_ARCHIVE_FILES,
        .cancelled = unpacking->cancelled,
        .bytes = unpacking->bytes,
        .entries = unpacking->entries,
        .names = raw_names,
    };
    g_autofree char *cause = module->extract(&extraction);
    unpacking->bytes = extraction.bytes;
    unpacking->entries = extraction.entries;
    unpacking->skipped_count += extraction.skipped_count;
    if (cause != NULL)
        return error_set(error, extraction.is_over_limit ? ERROR_LIMIT : ERROR_BAD_INPUT, "%s",
                         cause);
    return name_files(unpacking, numbered, raw_names, folder, error);
}

static bool holds_anything_to_install(const FileTree *tree) {
    for (guint i = 0; i < tree->files->len; i++) {
        const char *name = tree->files->pdata[i];
        if (file_role_is_installed(file_role(name)) || skin_packs_may_be_entry(name))
            return true;
    }
    return false;
}

// Puts the content beside the archive, under its own folder's name or else the archive's.
static bool replace_archive(const char *archive, const char *content, const FileTree *tree,
                            GError **error) {
    g_autofree char *wrapper = file_tree_wrapper(tree);
    g_autofree char *from = g_build_filename(content, wrapper, NULL);
    g_autofree char *name =
        wrapper != NULL ? g_path_get_basename(wrapper) : unpacking_name_of(archive);
    g_autofree char *parent = g_path_get_dirname(archive);
    g_auto(GStrv) volumes = list_volumes(archive);
    for (char **volume = volumes; *volume != NULL; volume++)
        g_unlink(*volume);
    for (int number = 1;; number++) {
        g_autofree char *numbered = file_tree_numbered(name, number);
        g_autofree char *to = g_build_filename(parent, numbered, NULL);
        if (!file_tree_is_taken(to))
            return file_rename(from, to, error);
    }
}

static bool open_all(Unpacking *unpacking, const char *folder, int depth, GError **error);

static bool open_one(Unpacking *unpacking, const char *archive, int depth, GError **error) {
    if (depth > LIMIT_ARCHIVE_DEPTH)
        return error_set(error, ERROR_LIMIT,
                         "archives lie within archives deeper than the limit of %d",
                         LIMIT_ARCHIVE_DEPTH);
    g_autofree char *content = new_scratch_folder(unpacking, error);
    g_auto(FileTree) tree = {0};
    bool succeeded =
        content != NULL && unpacking_run(unpacking, archive, content, error) &&
        open_all(unpacking, content, depth + 1, error) &&
        file_tree_list(&tree, content, UINT64_MAX, error) &&
        (!holds_anything_to_install(&tree) || replace_archive(archive, content, &tree, error));
    if (content != NULL)
        file_tree_remove(content);
    return succeeded;
}

static bool is_later_volume(const char *archive) {
    g_auto(GStrv) volumes = list_volumes(archive);
    return strcmp(volumes[0], archive) != 0;
}

// One bad archive does not hold up the other songs of a pack.
static bool open_all(Unpacking *unpacking, const char *folder, int depth, GError **error) {
    g_auto(FileTree) tree = {0};
    if (!file_tree_list(&tree, folder, UINT64_MAX, error))
        return false;
    for (guint i = 0; i < tree.files->len; i++) {
        const char *name = tree.files->pdata[i];
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GError) cause = NULL;
        if (!has_archive_extension(name) || !file_tree_is_taken(path) || is_later_volume(path) ||
            open_one(unpacking, path, depth, &cause))
            continue;
        g_assert(cause != NULL);
        if (!g_error_matches(cause, BEATFALL_ERROR, ERROR_BAD_INPUT) ||
            (unpacking->cancelled != NULL && *unpacking->cancelled)) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return false;
        }
        g_autofree char *shown = g_filename_display_name(name);
        diagnostics_warn(unpacking->diagnostics, (Place){.file = unpacking->source},
                         "'%s' in it stays packed: %s", shown, cause->message);
    }
    return true;
}

bool unpacking_open_inner(Unpacking *unpacking, const char *folder, GError **error) {
    return open_all(unpacking, folder, 1, error);
}
