#include "benchmarks/real_charts.h"

#include "base/files.h"
#include "benchmarks/bench.h"
#include "platform/platform.h"
#include "session/song_sounds.h"
#include "support/support.h"

#include <sndfile.h>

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

GPtrArray *real_charts_list_all(void) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = support_shared_path("data/bms");
    for (int bmson = FALSE; folder != NULL && bmson <= TRUE; bmson++)
        list_folder(folder, bmson, paths);
    return paths;
}

double real_charts_hash(const GPtrArray *paths, int threads) {
    g_autofree char *folder = platform_program_folder();
    g_autoptr(GPtrArray) command = g_ptr_array_new();
    g_autofree char *program = g_build_filename(folder, "hash_files", NULL);
    g_autofree char *count = g_strdup_printf("%d", threads);
    g_ptr_array_add(command, program);
    g_ptr_array_add(command, count);
    g_ptr_array_extend(command, (GPtrArray *)paths, NULL, NULL);
    g_ptr_array_add(command, NULL);
    return bench_run_program((const char *const *)command->pdata);
}

Chart *real_song_load(void) {
    g_autofree char *path = support_shared_path("data/bms/songs/heisan_energizer/heiseng14l.bme");
    return path != NULL ? chart_load(path, NULL, NULL, NULL) : NULL;
}

size_t real_song_decode(const GArray *sources) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    size_t bytes = 0;
    for (unsigned i = 0; i < sources->len; i++) {
        const char *path = g_array_index(sources, SoundSource, i).path;
        if (path == NULL || !g_hash_table_add(seen, (char *)path))
            continue;
        SF_INFO info = {0};
        SNDFILE *file = sf_open(path, SFM_READ, &info);
        float block[8192];
        for (sf_count_t count; (count = sf_read_float(file, block, G_N_ELEMENTS(block))) > 0;)
            bytes += (size_t)count * sizeof(int16_t);
        sf_close(file);
    }
    return bytes;
}
