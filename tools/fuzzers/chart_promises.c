#include "chart_promises.h"

#include "chart/chart_pack.h"

void chart_promises_check(const char *path, const uint8_t *data, size_t size) {
    ChartOptions options = {.random_mode = CHART_RANDOM_SEEDED, .seed = size, .for_authors = true};
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Chart) chart = chart_parse(path, data, size, &options, diagnostics, NULL);
    if (chart == NULL)
        return;
    g_autoptr(GBytes) packed = chart_pack(chart);
    g_autoptr(GError) error = NULL;
    g_autoptr(Chart) copy =
        chart_unpack(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed), &error);
    g_assert_no_error(error);
    g_assert_cmpfloat(copy->notes_end_s, ==, chart->notes_end_s);
    g_assert_cmpfloat(copy->end_s, ==, chart->end_s);
}
