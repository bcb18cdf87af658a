#include "session/stored_chart.h"

#include "base/error.h"
#include "chart/chart.h"
#include "chart/chart_pack.h"

ChartRecord stored_chart_record(const Chart *chart) {
    return (ChartRecord){
        .sha256 = chart->sha256,
        .md5 = chart->md5,
        .title = chart->header.title,
        .artist = chart->header.artist,
        .mode = mode_name(chart_listed_mode(chart)),
        .level = g_ascii_isdigit(*chart->header.level_text) ? chart->header.level : SCORE_NONE,
        .subtitle = *chart->header.subtitle ? chart->header.subtitle : NULL,
        .fixed_ln = chart_fixed_ln(chart),
    };
}

char *stored_chart_branches(const Chart *chart) {
    if (chart->random_count == 0)
        return NULL;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < chart->random_count; i++)
        g_string_append_printf(text, "%s%d", i > 0 ? "," : "", chart->randoms[i]);
    return g_string_free(text, FALSE);
}

static Chart *load_same_branches(const StoredChart *stored, const Chart *played, const char *path,
                                 GError **error) {
    ChartOptions options = {.encoding = stored->encoding,
                            .random_mode = CHART_RANDOM_GIVEN,
                            .randoms = played->randoms,
                            .random_count = played->random_count};
    g_autoptr(Chart) chart = chart_load(path, &options, NULL, error);
    if (chart && !g_str_equal(chart->sha256, played->sha256)) {
        error_set(error, ERROR_BAD_INPUT, "this is not the chart that was played, '%s'",
                  played->header.title);
        return NULL;
    }
    return g_steal_pointer(&chart);
}

Chart *stored_chart_load(const StoredChart *stored, const char *path, GError **error) {
    gsize size = 0;
    const void *bytes = g_bytes_get_data(stored->snapshot, &size);
    g_autoptr(Chart) played = chart_unpack(bytes, size, error);
    const char *file = path ? path : stored->path;
    if (!played || !file)
        return g_steal_pointer(&played);

    g_autoptr(Chart) on_disk = load_same_branches(stored, played, file, path ? error : NULL);
    if (path && !on_disk)
        return NULL;
    // A later release may read the same file differently, and the replay needs the notes it had.
    if (on_disk && !chart_plays_alike(on_disk, played))
        chart_keep_stray_ends(on_disk);
    if (on_disk && chart_plays_alike(on_disk, played))
        return g_steal_pointer(&on_disk);
    g_autofree char *folder = g_path_get_dirname(file);
    played->path = g_intern_string(file);
    played->folder = g_intern_string(folder);
    return g_steal_pointer(&played);
}
