#include "library/folder_walk.h"

#include "base/files.h"
#include "chart/chart.h"
#include "library/library_config.h"
#include "platform/platform.h"

#include <errno.h>
#include <string.h>

typedef struct {
    FolderVisitor visitor;
    GQueue folders;
    GQueue links; // taken last, so that a folder is known by its own path where it can be
    GHashTable *listed;
    GString *path;
    bool is_over;
} Walk;

// What macOS leaves beside each file looks like a chart, and is not.
static bool is_skipped(const char *name) {
    return name[0] == '.' ? name[1] == '_' : name[0] == '_' && strcmp(name, "__MACOSX") == 0;
}

static bool is_wanted_file(const char *name) {
    const char *extension = strrchr(name, '.');
    // Nearly every file is a sound or a picture, and most are told by one letter.
    if (extension == NULL || strchr("bBpPsS", extension[1]) == NULL)
        return false;
    return chart_has_extension(extension) || file_has_extension(extension, ".stage");
}

// `walk->path` starts with the folder's path, which is that long.
static void visit_entry(Walk *walk, PlatformFolder *folder, size_t folder_length, const char *name,
                        PlatformFileKind kind) {
    bool is_wanted = is_wanted_file(name);
    if ((kind == PLATFORM_FILE_REGULAR && !is_wanted) || is_skipped(name))
        return;
    g_string_append(g_string_truncate(walk->path, folder_length), name);
    const char *path = walk->path->str;

    PlatformFileInfo info;
    if (kind == PLATFORM_FILE_FOLDER) {
        g_queue_push_head(&walk->folders, g_strdup(path));
    } else if (!platform_folder_info(folder, name, &info)) {
        walk->visitor.on_unreachable(path, kind == PLATFORM_FILE_LINK ? 0 : errno,
                                     walk->visitor.data);
    } else if (info.kind == PLATFORM_FILE_FOLDER) {
        g_queue_push_tail(&walk->links, g_strdup(path));
    } else if (is_wanted) {
        FileStamp stamp = {.size = info.size, .modified_ns = info.modified_ns};
        walk->is_over = !walk->visitor.on_file(path, stamp, walk->visitor.data);
    }
}

static bool is_first_visit(Walk *walk, PlatformFolder *folder) {
    PlatformFileInfo info;
    if (!platform_folder_info(folder, ".", &info))
        return true;
    const uint64_t identity[] = {info.disk, info.number};
    return g_hash_table_add(walk->listed, g_bytes_new(identity, sizeof identity));
}

static void list_folder(Walk *walk, const char *path) {
    g_autoptr(PlatformFolder) folder = platform_folder_open(path);
    if (folder == NULL) {
        walk->visitor.on_unreachable(path, errno, walk->visitor.data);
        return;
    }
    if (!is_first_visit(walk, folder))
        return;
    g_string_assign(walk->path, path);
    if (!g_str_has_suffix(path, G_DIR_SEPARATOR_S))
        g_string_append_c(walk->path, G_DIR_SEPARATOR);
    size_t folder_length = walk->path->len;
    const char *name = NULL;
    PlatformFileKind kind = PLATFORM_FILE_UNKNOWN;
    while (!walk->is_over && (name = platform_folder_next(folder, &kind)) != NULL)
        visit_entry(walk, folder, folder_length, name, kind);
    if (name == NULL && errno != 0)
        walk->visitor.on_unreachable(path, errno, walk->visitor.data);
}

// A link to a folder above it, such as `/`, would drag in all that lies around the songs.
static bool leads_upwards(const char *link) {
    g_autofree char *parent = g_path_get_dirname(link);
    g_autofree char *real_parent = library_real_path(parent);
    g_autofree char *target = library_real_path(link);
    return library_path_is_within(real_parent, target);
}

void folder_walk(const char *const *roots, FolderVisitor visitor) {
    g_autoptr(GHashTable) listed =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GString) path = g_string_new(NULL);
    Walk walk = {.visitor = visitor, .listed = listed, .path = path};
    for (; *roots != NULL; roots++)
        g_queue_push_tail(&walk.folders, g_strdup(*roots));

    while (!walk.is_over && walk.folders.length + walk.links.length > 0) {
        bool is_link = walk.folders.length == 0;
        g_autofree char *folder = g_queue_pop_head(is_link ? &walk.links : &walk.folders);
        if (!is_link || !leads_upwards(folder))
            list_folder(&walk, folder);
    }
    g_queue_clear_full(&walk.folders, g_free);
    g_queue_clear_full(&walk.links, g_free);
}

int64_t folder_device(const char *path, bool *is_empty) {
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    PlatformFileInfo info;
    if (listing == NULL || !platform_file_info(path, &info))
        return 0;
    *is_empty = g_dir_read_name(listing) == NULL;
    return (int64_t)info.disk;
}
