#include "library/stage_versions.h"

#include "base/files.h"
#include "base/limits.h"
#include "library/install/file_tree.h"
#include "library/library_path.h"
#include "platform/platform.h"

typedef struct {
    LibraryStage stage;
    int64_t installed_ns;
} Version;

static int compare_arrivals(const void *one, const void *other) {
    const Version *a = one, *b = other;
    return (a->installed_ns > b->installed_ns) - (a->installed_ns < b->installed_ns);
}

static char *hash_of_text(const char *path) {
    size_t size = 0;
    g_autofree char *text = file_read(path, LIMIT_TEXT_BYTES, &size, NULL);
    return text != NULL ? g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)text, size)
                        : g_strdup(path);
}

static void append_versions(GArray *settled, GArray *versions, GStringChunk *strings) {
    for (guint i = 0; i < versions->len; i++) {
        Version *version = &g_array_index(versions, Version, i);
        PlatformFileInfo info;
        version->installed_ns =
            platform_file_info(version->stage.path, &info) ? info.modified_ns : 0;
    }
    g_array_sort(versions, compare_arrivals);
    // The hash of a stage file -> its index in `settled`.
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < versions->len; i++) {
        LibraryStage stage = g_array_index(versions, Version, i).stage;
        g_autofree char *hash = hash_of_text(stage.path);
        void *place = NULL;
        if (g_hash_table_lookup_extended(places, hash, NULL, &place)) {
            LibraryStage *earlier = &g_array_index(settled, LibraryStage, GPOINTER_TO_UINT(place));
            stage.title = earlier->title;
            *earlier = stage;
            continue;
        }
        g_hash_table_insert(places, g_steal_pointer(&hash), GUINT_TO_POINTER(settled->len));
        g_autofree char *title = file_tree_numbered(stage.title, (int)g_hash_table_size(places));
        stage.title = g_string_chunk_insert(strings, title);
        g_array_append_val(settled, stage);
    }
}

// What its versions share; NULL for a stage that was not installed, or names its chart by path
// alone.
static char *identity_of(const LibraryStage *stage, const char *installed) {
    return *stage->chart_sha256 != '\0' && library_path_is_within(stage->path, installed)
               ? g_strconcat(stage->chart_sha256, stage->title, NULL)
               : NULL;
}

void stage_versions_settle(const LibraryConfig *config, GArray *stages, GStringChunk *strings) {
    g_autofree char *installed = library_config_data_path(config, "stages");
    g_autoptr(GArray) found = g_array_copy(stages);
    g_autoptr(GHashTable) by_identity =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < found->len; i++) {
        const Version version = {.stage = g_array_index(found, LibraryStage, i)};
        g_autofree char *identity = identity_of(&version.stage, installed);
        if (identity == NULL)
            continue;
        if (!g_hash_table_contains(by_identity, identity))
            g_hash_table_insert(by_identity, g_strdup(identity),
                                g_array_new(false, false, sizeof(Version)));
        g_array_append_val(g_hash_table_lookup(by_identity, identity), version);
    }
    g_array_set_size(stages, 0);
    for (guint i = 0; i < found->len; i++) {
        const LibraryStage *stage = &g_array_index(found, LibraryStage, i);
        g_autofree char *identity = identity_of(stage, installed);
        GArray *versions = identity != NULL ? g_hash_table_lookup(by_identity, identity) : NULL;
        if (versions == NULL || versions->len == 1) {
            g_array_append_vals(stages, stage, 1);
        } else {
            append_versions(stages, versions, strings);
            g_array_set_size(versions, 0); // they stand together, where the first did
        }
    }
}
