#include "screens/library_setup.h"

#include "app/screen_skin.h"
#include "base/error.h"
#include "base/file_finder.h"
#include "base/paths.h"
#include "library/catalog.h"
#include "screens/coach.h"
#include "screens/scenes.h"
#include "screens/stage_rater.h"
#include "shmup/map/tile_map.h"
#include "shmup/stage.h"
#include "skin/beatoraja/pack.h"
#include "skin/catalog.h"
#include "skin/check.h"

#include <math.h>

// ---- The files that a stage or a skin needs, for installing it ----

static bool is_bundled(const char *chart) {
    g_autofree char *bundled = paths_bundled("charts");
    g_autofree char *real_bundled = library_real_path(bundled);
    g_autofree char *real_chart = library_real_path(chart);
    return library_path_is_within(real_chart, real_bundled);
}

static void list_for_stage(const char *path, GPtrArray *paths, Diagnostics *diagnostics) {
    g_autoptr(Diagnostics) flaws = diagnostics_new();
    g_autoptr(Stage) stage = stage_load(path, flaws);
    if (stage == NULL) {
        const Diagnostic *first = diagnostics_first_error(flaws);
        diagnostics_warn(diagnostics, first->place,
                         "%s; so the files that the stage names are not installed with it",
                         first->message);
        return;
    }
    const StageInfo *info = stage_info(stage);
    for (const char *const *file = info->files; *file != NULL; file++)
        g_ptr_array_add(paths, g_strdup(*file));
    const TileMap *map = stage_map(stage);
    for (size_t i = 0; map != NULL && i < map->image_count; i++)
        g_ptr_array_add(paths, g_strdup(map->images[i].path));
    if (!info->is_playable)
        return;
    g_autofree char *owned =
        info->chart_sha256 ? library_setup_find_chart(info->chart_sha256) : NULL;
    g_autofree char *chart = owned == NULL ? stage_find_chart(stage) : NULL;
    if (owned == NULL && chart == NULL)
        diagnostics_warn(
            diagnostics, (Place){.file = path},
            "the stage's chart is neither where the stage says nor found by its chartSha256; "
            "install its song to play it");
    bool can_travel = info->chart == NULL || !g_path_is_absolute(info->chart);
    if (chart != NULL && can_travel && (info->chart_sha256 == NULL || !is_bundled(chart)))
        g_ptr_array_add(paths, g_steal_pointer(&chart));
}

static void add_path(void *paths, const char *path) {
    g_ptr_array_add(paths, g_strdup(path));
}

// Without a host that takes pictures, a skin does not look for them.
static bool accept_picture(void *data, const SkinPictureRequest *request, SkinPicture *picture,
                           GError **error) {
    *picture = (SkinPicture){.id = 1, .width = NAN, .height = NAN};
    return true;
}

static DrawFontId accept_font(void *data, const SkinFontRequest *request) {
    return 0;
}

static void list_for_skin(const char *path, GPtrArray *paths) {
    g_auto(GStrv) folders = screen_skin_folders();
    SkinSetup setup = {.scenes = ALL_SCENES,
                       .host = {.load_picture = accept_picture, .load_font = accept_font},
                       .skin_folders = (const char *const *)folders,
                       .data = paths,
                       .depends_on = add_path};
    g_autoptr(Diagnostics) flaws = diagnostics_new();
    g_autoptr(Skin) skin = skin_check(path, &setup, flaws);
    for (int i = 0; skin != NULL && i < skin_info(skin)->choice_count; i++) {
        const SkinChoice *choice = &skin_info(skin)->choices[i];
        g_auto(GStrv) candidates = choice->labels == NULL ? skin_choice_candidates(choice) : NULL;
        for (char **name = candidates; name != NULL && *name != NULL; name++)
            g_ptr_array_add(paths, g_build_filename(choice->folder, *name, NULL));
    }
}

// A NamedFileLister. A stage's chart is among them unless the game can find it by its hash.
static void list_named_files(const char *path, GPtrArray *paths, Diagnostics *diagnostics) {
    if (stage_has_extension(path))
        list_for_stage(path, paths, diagnostics);
    else
        list_for_skin(path, paths);
}

static char *find_skin_pack(const char *path) {
    g_auto(GStrv) folders = screen_skin_folders();
    SkinSetup setup = {.scenes = ALL_SCENES, .skin_folders = (const char *const *)folders};
    g_auto(SkinEntry) entry = {0};
    return skin_catalog_read(path, &setup, &entry, NULL) ? skin_pack_root(path, setup.skin_folders)
                                                         : NULL;
}

// ---- Song folders ----

static const char *keep(GStringChunk *strings, const char *text) {
    return g_string_chunk_insert(strings, text != NULL ? text : "");
}

static bool read_stage(const char *path, LibraryStage *record, GStringChunk *strings,
                       Diagnostics *diagnostics) {
    g_autoptr(Stage) stage = stage_load(path, diagnostics);
    if (stage == NULL)
        return false;
    const StageInfo *info = stage_info(stage);
    g_autofree char *found = info->chart != NULL ? file_find_beside(path, info->chart, NULL) : NULL;
    g_autofree char *chart_path = found != NULL ? g_canonicalize_filename(found, NULL) : NULL;
    *record = (LibraryStage){
        .title = keep(strings, info->title),
        .chart_path = keep(strings, chart_path),
        .chart_sha256 = keep(strings, info->chart_sha256),
    };
    return info->is_playable;
}

static char **read_folders(void) {
    g_autoptr(Settings) saved = settings_load(NULL, NULL);
    return settings_list(saved, SETTING_LIBRARY_FOLDERS);
}

static const char *find_own_chart(const void *catalog, const char *hash, ChartRecord *hashes) {
    const LibraryChart *chart = catalog ? catalog_find_chart(catalog, hash) : NULL;
    if (!chart)
        return NULL;
    *hashes = (ChartRecord){.sha256 = chart->sha256, .md5 = chart->md5};
    return chart->path;
}

OwnCharts library_setup_own_charts(const Catalog *catalog, const atomic_bool *cancelled) {
    return (OwnCharts){find_own_chart, catalog, cancelled};
}

// What fails here is tried again after the next scan.
static void review_rivals(const LibraryConfig *config, bool has_new_charts,
                          const atomic_bool *cancelled) {
    g_autoptr(ScoreDb) scores = scores_open_own_if_any(NULL);
    if (!scores || !scores_rivals_need_review(scores, has_new_charts))
        return;
    g_autoptr(Catalog) catalog = catalog_load(config, NULL);
    OwnCharts charts = library_setup_own_charts(catalog, cancelled);
    rivals_review(scores, &charts, NULL);
}

LibraryConfig *library_setup_config(const Settings *settings) {
    g_auto(GStrv) folders = settings_list(settings, SETTING_LIBRARY_FOLDERS);
    LibraryConfig *config = library_config_new((const char *const *)folders);
    config->read_stage = read_stage;
    config->estimate_rating = stage_rater_estimate;
    config->rate_stage = stage_rater_rate_stage;
    config->hash_stage = stage_rater_hash_stage;
    config->read_folders = read_folders;
    config->list_named_files = list_named_files;
    config->find_skin_pack = find_skin_pack;
    config->read_advice = coach_read_advice;
    config->read_near_lamps = coach_read_near_lamps;
    config->review_rivals = review_rivals;
    return config;
}

void library_setup_rescan(Library *library, Settings *settings) {
    settings_refresh_lists(settings);
    g_autoptr(LibraryConfig) config = library_setup_config(settings);
    library_rescan(library, config);
}

char *library_setup_find_chart(const char *sha256) {
    g_autoptr(LibraryConfig) config = library_config_new(NULL);
    return catalog_find_path(config, sha256);
}

bool library_setup_add_folder(Settings *settings, const char *folder, GError **error) {
    settings_refresh_lists(settings);
    g_autoptr(LibraryConfig) config = library_setup_config(settings);
    g_autofree char *path = library_real_path(folder);
    g_autofree char *installed = library_config_data_path(config, "songs");
    if (library_config_covers(config, path) || library_path_is_within(path, installed))
        return true;
    if (!g_file_test(path, G_FILE_TEST_IS_DIR))
        return error_set(error, ERROR_NOT_FOUND,
                         g_file_test(path, G_FILE_TEST_EXISTS) ? "not a folder" : "no such folder");
    g_autofree char *spelling = library_folder_spelling(path);
    return settings_list_add(settings, SETTING_LIBRARY_FOLDERS, spelling, error) &&
           settings_save(settings, error);
}

Takeover *library_setup_take_over(const LibraryConfig *config, const char *path, const char *player,
                                  const char *rules, const atomic_bool *cancelled) {
    g_auto(GStrv) folders = screen_skin_folders();
    SkinSetup skins = {.scenes = ALL_SCENES, .skin_folders = (const char *const *)folders};
    return takeover_run(&(TakeoverRequest){path, player, rules, config, &skins, cancelled});
}
