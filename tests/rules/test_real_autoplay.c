// Autoplay is perfect on every real chart, under both rule sets and each lane option.
#include "harness.h"
#include "support/support.h"

#include <string.h>

static void autoplay_every_way(const Chart *chart, uint64_t seed) {
    for (RulesName rules = 0; rules < RULES_COUNT; rules++) {
        for (LaneOption lanes = 0; lanes < LANES_COUNT; lanes++) {
            if (lanes > LANES_S_RANDOM && lanes % 5 != seed % 5) // the assists take turns
                continue;
            PlayOptions options = play_options_default(chart->mode);
            options.rules = rules;
            options.lanes = options.lanes_p2 = lanes;
            options.ln = (lanes + seed) % LN_MODE_COUNT;
            options.gauge = GAUGE_HAZARD;
            options.seed = seed;
            g_autoptr(Sheet) sheet = sheet_new(chart, &options);
            assert_autoplay_is_perfect(sheet);
        }
    }
}

static void test_real_charts_autoplay(const void *table) {
    g_autofree char *folder = NULL;
    g_auto(GStrv) rows = support_shared_table(table, &folder);
    if (rows == NULL)
        return;
    g_autofree char *bms = support_shared_path("data/bms");
    for (guint row = 1; rows[row] != NULL; row++) {
        rows[row][strcspn(rows[row], "\t")] = '\0';
        g_autofree char *path = g_build_filename(bms, rows[row], NULL);
        g_autoptr(Chart) chart = chart_load(path, NULL, NULL, NULL);
        g_test_message("%s", rows[row]);
        g_assert_nonnull(chart);
        autoplay_every_way(chart, row);
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_data_func("/real-autoplay/every-way", "data/bms/expected.tsv",
                         test_real_charts_autoplay);
    g_test_add_data_func("/real-autoplay/keyboards", "data/bms/other_modes/expected.tsv",
                         test_real_charts_autoplay);
    return g_test_run();
}
