#include "takeover/written_path.h"

#include "base/error.h"
#include "base/file_finder.h"
#include "base/files.h"
#include "base/text.h"

typedef struct {
    GFileTest kind;
    char drive;         // in lower case; 0 if it names none
    const char *rest;   // with slashes, after the drive and the first of them
    GPtrArray *folders; // the program's, then each above it
} Wanted;

static char *find_under(const char *folder, const char *name, GFileTest kind) {
    if (!*name)
        return g_file_test(folder, kind) ? g_strdup(folder) : NULL;
    g_autoptr(FileFinder) finder = file_finder_new(folder);
    return kind == G_FILE_TEST_IS_DIR ? file_finder_find_folder(finder, name)
                                      : file_finder_find(finder, name, NULL);
}

static GPtrArray *folders_up_from(const char *root) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    for (char *folder = g_strdup(root), *above = NULL;; folder = above) {
        g_ptr_array_add(folders, folder);
        above = g_path_get_dirname(folder);
        if (g_str_equal(above, folder)) {
            g_free(above);
            return folders;
        }
    }
}

static bool is_called(const char *folder, const char *name) {
    g_autofree char *own = g_path_get_basename(folder);
    return g_ascii_strcasecmp(own, name) == 0;
}

// The folder that stands for a drive, or NULL.
static char *find_drive(const Wanted *wanted, char letter) {
    for (guint i = 1; i < wanted->folders->len; i++) {
        const char *folder = wanted->folders->pdata[i];
        g_autofree char *link = g_strdup_printf("dosdevices/%c:", letter);
        g_autofree char *wines = g_strdup_printf("drive_%c", letter);
        bool has_mounts = is_called(folder, "mnt") || is_called(folder, "cygdrive");
        const char *names[] = {link, wines, has_mounts ? (char[]){letter, '\0'} : NULL};
        for (size_t each = 0; each < G_N_ELEMENTS(names) && names[each]; each++) {
            char *drive = find_under(folder, names[each], G_FILE_TEST_IS_DIR);
            if (drive)
                return drive;
        }
    }
    return NULL;
}

// Whether the program is known to lie on some drive by its letter.
static bool is_on_lettered_drive(const Wanted *wanted) {
    for (guint i = 0; i < wanted->folders->len; i++) {
        g_autofree char *name = g_filename_display_basename(wanted->folders->pdata[i]);
        if (g_regex_match_simple("^drive_[a-z]$", name, G_REGEX_CASELESS, 0) ||
            (strlen(name) == 1 && i + 1 < wanted->folders->len &&
             is_called(wanted->folders->pdata[i + 1], "mnt")))
            return true;
    }
    return false;
}

static char *find_in_moved_program(const Wanted *wanted) {
    const char *root = wanted->folders->pdata[0];
    g_autofree char *bytes = g_path_get_basename(root);
    g_autofree char *name = text_decode_names(bytes, strlen(bytes));
    size_t length = strlen(name);
    for (const char *part = wanted->rest; *part;) {
        const char *next = part + strcspn(part, "/");
        bool is_program =
            (size_t)(next - part) == length && g_ascii_strncasecmp(part, name, length) == 0;
        part = next + (*next == '/');
        char *found = is_program ? find_under(root, part, wanted->kind) : NULL;
        if (found)
            return found;
    }
    return NULL;
}

// A folder such as D:\home is not this system's own.
static char *find_on_own_disk(const Wanted *wanted) {
    for (guint i = 1; i < wanted->folders->len && !is_on_lettered_drive(wanted); i++) {
        const char *folder = wanted->folders->pdata[i];
        char *found =
            g_str_equal(folder, "/") ? NULL : find_under(folder, wanted->rest, wanted->kind);
        if (found)
            return found;
    }
    return NULL;
}

// Disks are mounted in /mnt, in /media, and in a folder of the user's there.
static char *find_on_other_disk(const Wanted *wanted, int *matches) {
    g_autofree char *first = NULL;
    for (guint i = 1; i < wanted->folders->len && !is_on_lettered_drive(wanted); i++) {
        const char *folder = wanted->folders->pdata[i];
        g_autofree char *above = g_path_get_dirname(folder);
        bool has_disks =
            is_called(folder, "mnt") || is_called(folder, "media") || is_called(above, "media");
        g_autoptr(GDir) disks = has_disks ? g_dir_open(folder, 0, NULL) : NULL;
        for (const char *name; disks && (name = g_dir_read_name(disks));) {
            g_autofree char *disk = g_build_filename(folder, name, NULL);
            g_autofree char *found = find_under(disk, wanted->rest, wanted->kind);
            if (found && (*matches)++ == 0)
                first = g_steal_pointer(&found);
        }
    }
    return *matches == 1 ? g_steal_pointer(&first) : NULL;
}

static char *find_as_written(const Wanted *wanted) {
    bool has_drives = G_DIR_SEPARATOR == '\\';
    g_autofree char *top = NULL;
    if (!wanted->drive) // on Windows, the top of the program's own drive
        top = g_strdup(wanted->folders->pdata[wanted->folders->len - 1]);
    else if (has_drives)
        top = g_strdup_printf("%c:\\", g_ascii_toupper(wanted->drive));
    else
        top = find_drive(wanted, wanted->drive);
    if (!top && wanted->drive == 'z') // Wine's name for this system's files
        top = g_strdup("/");
    return top ? find_under(top, wanted->rest, wanted->kind) : NULL;
}

static char *find_absolute(const Wanted *wanted, GError **error) {
    int matches = 0;
    char *found = find_as_written(wanted);
    if (!found)
        found = find_in_moved_program(wanted);
    if (!found && *wanted->rest)
        found = find_on_own_disk(wanted);
    if (!found && *wanted->rest)
        found = find_on_other_disk(wanted, &matches);
    if (!found && matches > 1)
        error_set(error, ERROR_BAD_INPUT, "%d disks have something of that name", matches);
    else if (!found && wanted->drive)
        error_set(error, ERROR_NOT_FOUND, "it cannot be found; is drive %c: plugged in?",
                  g_ascii_toupper(wanted->drive));
    else if (!found)
        error_set(error, ERROR_NOT_FOUND, "it cannot be found");
    return found;
}

// Japanese editors show, and some save, a yen sign for a backslash.
static char *with_slashes(const char *written) {
    GString *path = g_string_new(written);
    g_string_replace(path, "\\", "/", 0);
    g_string_replace(path, "¥", "/", 0);
    g_string_replace(path, "\"", "", 0);
    if (g_str_has_prefix(path->str, "//?/") && path->len > 5 && path->str[5] == ':')
        g_string_erase(path, 0, 4);
    return g_strstrip(g_string_free(path, FALSE));
}

static char *find(const char *root, const char *path, GFileTest kind, GError **error) {
    bool has_drive = g_ascii_isalpha(path[0]) && path[1] == ':';
    if (has_drive || *path == '/') {
        g_autoptr(GPtrArray) folders = folders_up_from(root);
        g_autofree char *rest = file_tidy_name(path + (has_drive ? 2 : 0));
        return find_absolute(
            &(Wanted){kind, has_drive ? g_ascii_tolower(*path) : '\0', rest, folders}, error);
    }
    g_autofree char *name = g_strdup(path);
    for (size_t end = strlen(name); end > 0 && name[end - 1] == '/'; end--)
        name[end - 1] = '\0';
    char *found = find_under(root, name, kind);
    if (!found)
        error_set(error, ERROR_NOT_FOUND, "it cannot be found from the program's folder");
    return found;
}

char *written_path_find(const char *root, const char *written, GFileTest kind, GError **error) {
    g_autofree char *path = with_slashes(written);
    if (!*path) {
        error_set(error, ERROR_BAD_INPUT, "the path is empty");
        return NULL;
    }
    // Windows would sign in to that computer merely to look.
    if (g_str_has_prefix(path, "//")) {
        error_set(error, ERROR_BAD_INPUT,
                  "it is on another computer, so it has to be added by hand");
        return NULL;
    }
    g_autofree char *found = find(root, path, kind, error);
    return found ? file_real_path(found) : NULL;
}
