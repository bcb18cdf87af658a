#include "base/files.h"
#include "chart/chart.h"
#include "library/library_config.h"
#include "library/scan/folder_walk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

#define NANOSECONDS_PER_SECOND 1000000000U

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
    if (name[0] == '.')
        return name[1] == '\0' || name[1] == '_' || strcmp(name, "..") == 0;
    return name[0] == '_' && strcmp(name, "__MACOSX") == 0;
}

static bool is_wanted_file(const char *name) {
    const char *extension = strrchr(name, '.');
    // Nearly every file is a sound or a picture, and most are told by one letter.
    if (extension == NULL || strchr("bBpPsS", extension[1]) == NULL)
        return false;
    return chart_has_extension(extension) || file_has_extension(extension, ".stage");
}

static void visit_entry(Walk *walk, int folder, const struct dirent *entry, size_t folder_length) {
    bool is_wanted = is_wanted_file(entry->d_name);
    if ((entry->d_type == DT_REG && !is_wanted) || is_skipped(entry->d_name))
        return;
    g_string_append(g_string_truncate(walk->path, folder_length), entry->d_name);
    const char *path = walk->path->str;

    struct stat status;
    if (entry->d_type == DT_DIR) {
        g_queue_push_head(&walk->folders, g_strdup(path));
    } else if (fstatat(folder, entry->d_name, &status, 0) != 0) {
        walk->visitor.on_unreachable(path, entry->d_type == DT_LNK ? 0 : errno, walk->visitor.data);
    } else if (S_ISDIR(status.st_mode)) {
        g_queue_push_tail(&walk->links, g_strdup(path));
    } else if (is_wanted) {
        uint64_t seconds = (uint64_t)status.st_mtim.tv_sec;
        FileStamp stamp = {
            .size = status.st_size,
            .modified_ns =
                (int64_t)(seconds * NANOSECONDS_PER_SECOND + (uint64_t)status.st_mtim.tv_nsec),
        };
        walk->is_over = !walk->visitor.on_file(path, stamp, walk->visitor.data);
    }
}

static bool is_first_visit(Walk *walk, int folder) {
    struct stat status;
    if (fstat(folder, &status) != 0)
        return true;
    const uint64_t identity[] = {status.st_dev, status.st_ino};
    return g_hash_table_add(walk->listed, g_bytes_new(identity, sizeof identity));
}

static void list_folder(Walk *walk, const char *path) {
    DIR *listing = opendir(path);
    if (listing == NULL) {
        walk->visitor.on_unreachable(path, errno, walk->visitor.data);
        return;
    }
    if (is_first_visit(walk, dirfd(listing))) {
        g_string_assign(walk->path, path);
        if (!g_str_has_suffix(path, "/"))
            g_string_append_c(walk->path, '/');
        size_t folder_length = walk->path->len;
        const struct dirent *entry = NULL;
        while (!walk->is_over && (errno = 0, entry = readdir(listing)) != NULL)
            visit_entry(walk, dirfd(listing), entry, folder_length);
        if (entry == NULL && errno != 0)
            walk->visitor.on_unreachable(path, errno, walk->visitor.data);
    }
    closedir(listing);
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
    struct stat status;
    if (listing == NULL || stat(path, &status) != 0)
        return 0;
    *is_empty = g_dir_read_name(listing) == NULL;
    return (int64_t)status.st_dev;
}
