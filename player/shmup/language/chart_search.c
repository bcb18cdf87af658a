// Finds the chart that a stage is played on, by its name or by its hash.
#include "base/io/files.h"
#include "base/io/paths.h"
#include "base/limits.h"
#include "base/numbers/hash.h"
#include "shmup/blocks/named_file.h"
#include "shmup/language/stage_private.h"

static bool has_sha256(const char *path, const char *sha256) {
    size_t size = 0;
    g_autofree char *bytes = file_read(path, LIMIT_CHART_BYTES, &size, NULL);
    char found[SHA256_HEX_SIZE] = "";
    if (bytes)
        hash_sha256(bytes, size, found);
    return strcmp(found, sha256) == 0;
}

// Looks in `folder`, and `depth` levels of folders below it.
static char *find_by_sha256(const char *folder, const char *sha256, int depth) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (chart_has_extension(name) && has_sha256(path, sha256))
            return g_steal_pointer(&path);
        char *below = depth > 0 ? find_by_sha256(path, sha256, depth - 1) : NULL;
        if (below)
            return below;
    }
    return NULL;
}

static NamedFile chart_file(const Stage *stage) {
    const StageInfo *info = &stage->info;
    const Block *block = stage->definitions[DIFFICULTY_STANDARD]->is.block;
    return (NamedFile){"chart", info->chart ? info->chart : info->chart_sha256,
                       block_location(block, info->chart ? "chart" : "chartSha256"),
                       stage->glossary.folder};
}

static char *find_by_name(const Stage *stage) {
    const char *name = stage->info.chart;
    if (name && g_path_is_absolute(name) && g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return g_strdup(name);
    return name ? named_file_find(chart_file(stage)) : NULL;
}

char *stage_find_chart(const Stage *stage) {
    const char *sha256 = stage->info.chart_sha256;
    g_autofree char *named = find_by_name(stage);
    if (!sha256 || (named && has_sha256(named, sha256)))
        return g_steal_pointer(&named);
    char *found = stage->glossary.folder ? find_by_sha256(stage->glossary.folder, sha256, 0) : NULL;
    g_autofree char *bundled = paths_bundled("charts");
    if (!found)
        found = find_by_sha256(bundled, sha256, 1);
    // An edited chart under the same name is still the best there is.
    return found ? found : g_steal_pointer(&named);
}

void stage_report_missing_chart(const Stage *stage, Diagnostics *diagnostics) {
    g_autofree char *cause = named_file_explain(chart_file(stage));
    diagnostics_error(diagnostics, location_place(chart_file(stage).where), "%s", cause);
}
