#include "commands/output_guard.h"

#include "app/screen_skin.h"
#include "base/error.h"
#include "base/file_draft.h"
#include "base/file_finder.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/own_data.h"
#include "base/text.h"
#include "chart/chart_files.h"
#include "commands/output.h"
#include "commands/stage_checksum.h"
#include "rules/input_script.h"
#include "screens/library_setup.h"
#include "screens/scenes.h"
#include "shmup/map/tile_map.h"
#include "shmup/stage.h"
#include "skin/check.h"

#include <glib/gstdio.h>

// Asks whether an input uses the file at `path`: each file that it names is offered in turn.
typedef struct {
    const char *path;
    bool exists;
    ChartOptions chart_options;
    bool is_used;
} ReaderSearch;

static void offer(void *data, const char *path) {
    ReaderSearch *search = data;
    search->is_used |= path && file_is_same(path, search->path);
}

// ---- Charts ----

static char *without_extension(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strpbrk(dot, "/" G_DIR_SEPARATOR_S) ? g_strndup(path, (size_t)(dot - path))
                                                       : g_strdup(path);
}

// Charts often name kick.wav and ship kick.ogg, which a new kick.wav would then hide.
static bool would_hide(const char *path, const char *found, const char *name,
                       const char *const *extensions) {
    const char *dot = strrchr(name, '.');
    if (!file_has_extension(path, extensions[0]) ||
        (dot && file_has_extension(found, dot) && !file_has_extension(path, dot)))
        return false;
    g_autofree char *real = file_real_path(found);
    g_autofree char *old_stem = without_extension(real);
    g_autofree char *new_stem = without_extension(path);
    return g_ascii_strcasecmp(old_stem, new_stem) == 0;
}

static void offer_named(ReaderSearch *search, FileFinder *finder, const char *name, bool is_sound) {
    const char *const *extensions = is_sound ? CHART_SOUND_EXTENSIONS : CHART_PICTURE_EXTENSIONS;
    g_autofree char *found = file_finder_find(finder, name, extensions);
    if (search->exists)
        offer(search, found);
    else if (found)
        search->is_used |= would_hide(search->path, found, name, extensions);
}

// A Chart lists only what is played, and only in the #RANDOM branches that were taken.
static void offer_definitions(ReaderSearch *search, FileFinder *finder, const char *path) {
    size_t size = 0;
    g_autofree char *bytes = file_read(path, LIMIT_CHART_BYTES, &size, NULL);
    g_autofree char *text =
        bytes ? text_decode(bytes, size, search->chart_options.encoding, NULL) : NULL;
    g_autoptr(GRegex) definition = g_regex_new("#(WAV|BMP)[0-9A-Z]{2}[ \t]+([^\r\n]+)",
                                               G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(definition, text ? text : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *kind = g_match_info_fetch(match, 1);
        g_autofree char *name = g_match_info_fetch(match, 2);
        offer_named(search, finder, g_strchomp(name), g_ascii_toupper(*kind) == 'W');
    }
}

static bool chart_uses(ReaderSearch *search, const char *path) {
    offer(search, path);
    g_autoptr(Chart) chart =
        search->is_used ? NULL : chart_load(path, &search->chart_options, NULL, NULL);
    if (!chart)
        return search->is_used;
    g_autoptr(FileFinder) finder = file_finder_new(chart->folder);
    for (size_t i = 0; i < chart->sound_count; i++)
        if (i == 0 || chart->sounds[i].file != chart->sounds[i - 1].file)
            offer_named(search, finder, chart->sounds[i].file, true);
    for (size_t i = 0; i < chart->picture_count; i++)
        offer_named(search, finder, chart->pictures[i].file, false);
    offer_named(search, finder, chart->header.preview, true);
    offer_named(search, finder, chart->header.stage_file, false);
    offer_named(search, finder, chart->header.banner, false);
    offer_named(search, finder, chart->header.back_picture, false);
    if (chart->format == CHART_FORMAT_BMS)
        offer_definitions(search, finder, path);
    return search->is_used;
}

static char *chart_in_folder_that_uses(ReaderSearch *search, const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (chart_has_extension(name) && !file_is_same(path, search->path) &&
            chart_uses(search, path))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static char *neighbour_that_uses(ReaderSearch *search) {
    g_autofree char *folder = g_path_get_dirname(search->path);
    g_autofree char *above = g_path_get_dirname(folder);
    char *chart = chart_in_folder_that_uses(search, folder);
    return chart ? chart : chart_in_folder_that_uses(search, above);
}

// ---- Stages ----

static bool stage_uses(ReaderSearch *search, const Stage *stage) {
    const StageInfo *info = stage_info(stage);
    for (const char *const *file = info->files; file && *file; file++)
        offer(search, *file);
    const TileMap *map = stage_map(stage);
    for (size_t i = 0; map && i < map->image_count; i++)
        offer(search, map->images[i].path);
    g_autofree char *chart = info->is_playable ? stage_find_chart(stage) : NULL;
    if (!chart && info->chart_sha256)
        chart = library_setup_find_chart(info->chart_sha256);
    return chart ? chart_uses(search, chart) : search->is_used;
}

static bool song_uses(ReaderSearch *search, const char *path) {
    if (chart_has_extension(path))
        return chart_uses(search, path);
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(Stage) stage = stage_load(path, ignored);
    offer(search, path);
    return stage ? stage_uses(search, stage) : chart_uses(search, path);
}

// ---- Skins ----

static bool pretend_to_load(void *data, const SkinPictureRequest *request, SkinPicture *picture,
                            GError **error) {
    *picture = (SkinPicture){.id = 1, .width = 1, .height = 1};
    return true;
}

static void offer_choices(ReaderSearch *search, const SkinInfo *info) {
    for (int i = 0; i < info->choice_count; i++) {
        const SkinChoice *choice = &info->choices[i];
        g_auto(GStrv) names = choice->pattern ? skin_choice_candidates(choice) : NULL;
        for (char **name = names; name && *name; name++) {
            g_autofree char *path = g_build_filename(choice->folder, *name, NULL);
            offer(search, path);
        }
    }
}

static char *skin_file_that_uses(ReaderSearch *search, const char *skin) {
    g_auto(GStrv) folders = screen_skin_folders();
    for (const SkinScene *const *scene = ALL_SCENES; *scene; scene++) {
        g_autofree char *path = screen_skin_find(skin, *scene, ALL_SCENES);
        SkinSetup setup = {.scene = *scene,
                           .scenes = ALL_SCENES,
                           .host.load_picture = pretend_to_load,
                           .skin_folders = (const char *const *)folders,
                           .data = search,
                           .depends_on = offer};
        g_autoptr(Diagnostics) ignored = diagnostics_new();
        g_autoptr(Skin) loaded = path ? skin_check(path, &setup, ignored) : NULL;
        if (loaded)
            offer_choices(search, skin_info(loaded));
        offer(search, path);
        if (search->is_used)
            return g_steal_pointer(&path);
    }
    return NULL;
}

// The default skin is loaded only for a file of its own, which spares every other shot the time.
static char *skin_that_uses(ReaderSearch *search, const char *skin) {
    char *file = g_str_equal(skin, SKIN_DEFAULT_NAME) ? NULL : skin_file_that_uses(search, skin);
    g_auto(GStrv) folders = screen_skin_folders();
    for (char **folder = folders; !file && *folder; folder++) {
        g_autofree char *bundled = g_build_filename(*folder, SKIN_DEFAULT_NAME, NULL);
        g_autofree char *real = file_real_path(bundled);
        if (file_path_under(search->path, real))
            file = skin_file_that_uses(search, real);
    }
    return file;
}

// The input that is the file at `real_path` or that uses it; or else a chart in that file's folder
// or the one above that does, since the charts of a song share their files. NULL if there is none.
// A new file counts if a chart would take it in place of one that it uses now.
static char *reader_of(const CommandInputs *inputs, const char *real_path) {
    ReaderSearch search = {.path = real_path, .exists = g_file_test(real_path, G_FILE_TEST_EXISTS)};
    if (inputs->chart_flags)
        search.chart_options = chart_flags_repeatable(inputs->chart_flags);
    offer(&search, inputs->file);
    if (search.is_used)
        return g_strdup(inputs->file);
    if (inputs->song && *inputs->song && song_uses(&search, inputs->song))
        return g_strdup(inputs->song);
    if (inputs->stage && stage_uses(&search, inputs->stage))
        return g_strdup(stage_info(inputs->stage)->title);
    if (!search.exists)
        return NULL;
    char *skin = inputs->skin ? skin_that_uses(&search, inputs->skin) : NULL;
    return skin ? skin : neighbour_that_uses(&search);
}

// ---- The guard ----

enum { HEAD_BYTES = 1024 };

// A solution only moves the ship, so a file with any other key is somebody's own.
static bool holds_solution(const char *path) {
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autoptr(GArray) events = input_script_load(path, ignored);
    for (guint i = 0; events && i < events->len; i++) {
        Key key = g_array_index(events, KeyEvent, i).key;
        if (key != KEY_FOCUS && (key < KEY_LEFT || key > KEY_DOWN))
            return false;
    }
    return events && events->len > 0; // a chart would read as nothing but comments
}

static const struct {
    const char *name;
    const char *opening; // a regular expression over the first bytes
    bool (*is_one)(const char *path);
} KINDS[] = {
    [WRITES_RENDER] = {"a WAV file", .opening = "^RIFF....WAVE"},
    [WRITES_PICTURE] = {"a PNG picture", .opening = "^\\x89PNG\\r\\n"},
    [WRITES_REPORT] = {"an earlier report", .opening = "^<!DOCTYPE html>.*<title>Beatfall "},
    [WRITES_KEYS] = {"an earlier solution", .is_one = holds_solution},
    [WRITES_STAGE] = {"a generated stage", .is_one = stage_was_generated},
    [WRITES_BACKUP] = {"an earlier backup", .opening = "^SQLite format 3"},
    [WRITES_SHARE] = {"an earlier share", .opening = "^SQLite format 3.{53}BFSH"},
};

static bool opens_with(const char *path, const char *pattern) {
    FILE *file = g_fopen(path, "rb");
    if (!file)
        return false;
    char head[HEAD_BYTES];
    size_t size = fread(head, 1, sizeof head, file);
    (void)fclose(file);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    return g_regex_match_full(regex, head, (gssize)size, 0, 0, NULL, NULL);
}

static bool check_kind(const char *path, OutputKind kind, const CommandInputs *inputs,
                       GError **error) {
    GStatBuf status;
    if (g_stat(path, &status) != 0 || status.st_size == 0) {
        // The library would take the new file for a broken one of those.
        bool is_chart = chart_has_extension(path);
        if (is_chart || (stage_has_extension(path) && kind != WRITES_STAGE))
            return error_set(error, ERROR_BAD_INPUT, "that names a %s, not %s",
                             is_chart ? "chart" : "stage", KINDS[kind].name);
        return true;
    }
    if (KINDS[kind].opening ? !opens_with(path, KINDS[kind].opening) : !KINDS[kind].is_one(path))
        return error_set(error, ERROR_BAD_INPUT, "the file exists, and is not %s",
                         KINDS[kind].name);
    return kind != WRITES_STAGE || stage_checksum_verify(path, inputs->chart_flags, error);
}

// What --force overrides.
static bool check_loss(const char *path, OutputKind kind, const CommandInputs *inputs,
                       GError **error) {
    if (kind == WRITES_FOLDER || file_draft_is_stream(path))
        return true;
    g_autofree char *real = file_real_path(path);
    g_autofree char *reader = reader_of(inputs, real);
    if (reader && file_is_same(reader, real))
        return error_set(error, ERROR_BAD_INPUT, "the command reads this file");
    if (reader)
        return error_set(error, ERROR_BAD_INPUT, "%s uses this file", reader);
    return check_kind(real, kind, inputs, error);
}

static bool check_place(const char *path, OutputKind kind, GError **error) {
    if (*path == '\0')
        return error_set(error, ERROR_BAD_INPUT, "the name of the file to write is empty");
    if (own_data_includes(path))
        return error_set(error, ERROR_BAD_INPUT,
                         "the game keeps its own data there; choose another name");
    bool is_folder =
        g_file_test(path, G_FILE_TEST_IS_DIR) || G_IS_DIR_SEPARATOR(path[strlen(path) - 1]);
    if (is_folder && kind != WRITES_FOLDER)
        return error_set(error, ERROR_BAD_INPUT, "is a folder, not a file");
    if (kind == WRITES_BACKUP && file_draft_is_stream(path)) // SQLite writes only files
        return error_set(error, ERROR_BAD_INPUT, "is a pipe or a device, not a file");
    return true;
}

bool output_guard_allows(const Invocation *invocation, const char *path, OutputKind kind,
                         const CommandInputs *inputs) {
    g_assert(invocation->command->writes_files);
    g_autoptr(GError) error = NULL;
    bool is_possible = check_place(path, kind, &error);
    if (is_possible && (invocation->force ||
                        check_loss(path, kind, inputs ? inputs : &(CommandInputs){0}, &error)))
        return true;
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    diagnostics_error(diagnostics, (Place){.file = *path ? path : NULL}, "%s%s", error->message,
                      is_possible ? "; choose another name, or add --force" : "");
    output_failed_file(path, diagnostics, invocation->json);
    return false;
}
