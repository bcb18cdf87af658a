#include "skin/lr2/in_place.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/paths.h"
#include "skin/beatoraja/pack.h"
#include "skin/check.h"
#include "skin/lr2/import.h"

#include <string.h>

typedef struct {
    const char *path;
    const Lr2Import *import;
} MadeFolder;

// As the import names its files; NULL for a path outside the folder.
static char *name_in(const MadeFolder *folder, const char *path) {
    const char *inside = g_str_has_prefix(path, folder->path) ? path + strlen(folder->path) : NULL;
    if (!inside || !g_utf8_validate(inside, -1, NULL))
        return NULL;
    g_autofree char *with_slashes = g_strdelimit(g_strdup(inside), "\\", '/');
    g_autofree char *tidy = file_tidy_name(with_slashes);
    return g_utf8_strdown(tidy, -1);
}

// A picture out of an archive has to be a file to be decoded.
static char *put_in_cache(const char *name, GBytes *bytes) {
    size_t size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    char hash[SHA256_HEX_SIZE];
    hash_sha256(data, size, hash);
    g_autofree char *file = g_strconcat("lr2/", hash, strrchr(name, '.'), NULL);
    g_autofree char *path = paths_cache(file);
    bool is_there = g_file_test(path, G_FILE_TEST_IS_REGULAR) || file_write(path, data, size, NULL);
    return is_there ? g_steal_pointer(&path) : NULL;
}

static char *find_file(void *data, const char *path) {
    const MadeFolder *folder = data;
    g_autofree char *name = name_in(folder, path);
    GBytes *bytes = name ? lr2_import_file(folder->import, name) : NULL;
    if (!bytes)
        return name ? g_strdup(lr2_import_original(folder->import, name)) : NULL;
    bool is_text = file_has_extension(name, ".inc") || file_has_extension(name, ".font");
    return is_text ? g_build_filename(folder->path, name, NULL) : put_in_cache(name, bytes);
}

static GBytes *read_file(void *data, const char *path) {
    const MadeFolder *folder = data;
    g_autofree char *name = name_in(folder, path);
    return name ? lr2_import_file(folder->import, name) : NULL;
}

// The lines of the made text mean nothing to the player. The import has named each missing file at
// its own line.
static void pass_on(const Diagnostics *found, const char *path, Diagnostics *diagnostics) {
    for (size_t i = 0; i < diagnostics_count(found); i++) {
        const Diagnostic *each = diagnostics_get(found, i);
        if (each->severity == SEVERITY_ERROR)
            diagnostics_error(diagnostics, (Place){.file = path}, "%s", each->message);
        else if (!g_str_has_prefix(each->message, "cannot find "))
            diagnostics_warn(diagnostics, (Place){.file = path}, "%s", each->message);
    }
}

static Skin *load(const char *path, const SkinSetup *setup, bool checks, Diagnostics *diagnostics) {
    g_autoptr(Diagnostics) notes = diagnostics_new();
    g_autoptr(Lr2Import) import = lr2_import_in_place(path, setup->skin_folders, notes);
    if (checks || !import)
        diagnostics_append(diagnostics, notes);
    if (setup->depends_on)
        setup->depends_on(setup->data, path);
    if (!import)
        return NULL;
    for (const char *const *read = lr2_import_includes(import); setup->depends_on && *read; read++)
        setup->depends_on(setup->data, *read);

    MadeFolder folder = {path, import};
    SkinSetup made = *setup;
    made.files = &(SkinFiles){&folder, find_file, read_file};
    g_autofree char *main_file = g_build_filename(path, LR2_IMPORT_SKIN, NULL);
    g_autoptr(Diagnostics) found = diagnostics_new();
    Skin *skin = (checks ? skin_check : skin_load)(main_file, &made, found);
    pass_on(found, path, diagnostics);
    return skin;
}

Skin *lr2_skin_load(const char *path, const SkinSetup *setup, Diagnostics *diagnostics) {
    return load(path, setup, false, diagnostics);
}

Skin *lr2_skin_check(const char *path, const SkinSetup *setup, Diagnostics *diagnostics) {
    return load(path, setup, true, diagnostics);
}

static unsigned modes_of(const char *path) {
    return skin_is_lr2(path) ? lr2_read_modes(path, NULL, NULL) : 0;
}

// One that is made for 5 keys comes before one for 7 that also serves them.
char *lr2_skin_find(const char *place, Mode mode, const char *const *skin_folders) {
    unsigned wanted = 1U << mode;
    if (modes_of(place) & wanted)
        return g_strdup(place);
    g_autofree char *root =
        skin_is_foreign(place) ? skin_pack_root(place, skin_folders) : g_strdup(place);
    g_auto(GStrv) entries = skin_pack_entries(root);
    const char *best = NULL;
    for (char **entry = entries; *entry; entry++) {
        unsigned modes = modes_of(*entry);
        if (modes == wanted)
            return g_strdup(*entry);
        best = !best && modes & wanted ? *entry : best;
    }
    return g_strdup(best);
}
