#include "benchmarks/real_charts.h"

#include "base/files.h"
#include "base/limits.h"
#include "chart/chart.h"
#include "support/support.h"

static void list_folder(const char *folder, gboolean bmson, GPtrArray *paths) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (!chart_has_extension(name))
            list_folder(path, bmson, paths);
        else if (file_has_extension(name, ".bmson") == bmson)
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
}

GPtrArray *real_charts_list(gboolean bmson) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = support_shared_path("data/bms/charts");
    if (folder != NULL)
        list_folder(folder, bmson, paths);
    return paths;
}

void real_charts_read_and_hash(void *paths) {
    const GPtrArray *list = paths;
    for (guint i = 0; i < list->len; i++) {
        size_t size = 0;
        g_autofree char *bytes = file_read(list->pdata[i], LIMIT_CHART_BYTES, &size, NULL);
        char md5[MD5_HEX_SIZE], sha256[SHA256_HEX_SIZE];
        hash_md5(bytes, size, md5);
        hash_sha256(bytes, size, sha256);
    }
}
