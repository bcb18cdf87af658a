#include "bga/movie.h"
#include "commands/command.h"
#include "commands/output.h"
#include "screens/app/screen_skin.h"
#include "screens/names/scenes.h"
#include "skin/check.h"
#include "video/picture/picture.h"

#include <math.h>

// A video's size is left unknown.
static bool measure_file(const char *path, SkinPicture *measured, GError **error) {
    if (movie_has_extension(path)) {
        g_autoptr(Movie) movie = movie_open(path, false, error);
        measured->width = measured->height = NAN;
        return movie != NULL;
    }
    g_autoptr(Picture) picture = picture_load(path, NULL, error);
    if (!picture)
        return false;
    measured->width = picture->width;
    measured->height = picture->height;
    return true;
}

// Decodes each picture once, as the game would, and keeps only its size.
static bool measure_picture(void *data, const SkinPictureRequest *request, SkinPicture *measured,
                            GError **error) {
    GHashTable *sizes = data;
    const SkinPicture *known = g_hash_table_lookup(sizes, request->path);
    if (known) {
        *measured = *known;
        return true;
    }
    *measured = (SkinPicture){.id = g_hash_table_size(sizes) + 1};
    if (!measure_file(request->path, measured, error))
        return false;
    g_hash_table_insert(sizes, g_strdup(request->path), g_memdup2(measured, sizeof *measured));
    return true;
}

// Adds a row about a skin that loads, or reports one that does not.
static bool check_file(const char *path, const SkinSetup *setup, bool json, json_t *rows) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Skin) skin = skin_check(path, setup, diagnostics);
    if (!skin) {
        output_failed_file(path, diagnostics, json);
        return false;
    }
    diagnostics_print(diagnostics, stderr);
    const SkinInfo *info = skin_info(skin);
    g_autoptr(json_t) row = json_pack(
        "{s:o, s:s, s:i, s:I}", "file", output_string(path), "scene", info->scene->name, "elements",
        info->element_count, "warnings", (json_int_t)diagnostics_warning_count(diagnostics));
    if (json)
        output_record(row, true);
    else
        json_array_append(rows, row);
    return true;
}

// A folder stands for each scene's file in it.
static bool check_skin(const char *path, const SkinSetup *setup, bool json, json_t *rows) {
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    bool passed = true;
    int found = 0;
    for (const SkinScene *const *scene = ALL_SCENES; is_folder && *scene; scene++) {
        g_autofree char *file = skin_find(path, *scene, NULL);
        found += file != NULL;
        if (file && !check_file(file, setup, json, rows))
            passed = false;
    }
    return found > 0 ? passed : check_file(path, setup, json, rows);
}

static Status run(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    g_auto(GStrv) folders = screen_skin_folders();
    g_autoptr(GHashTable) sizes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    SkinSetup setup = {.scenes = ALL_SCENES,
                       .host = {.data = sizes, .load_picture = measure_picture},
                       .skin_folders = (const char *const *)folders};

    Status status = STATUS_DONE;
    g_autoptr(json_t) rows = json_array();
    for (char **path = invocation->arguments; *path; path++) {
        if (!check_skin(*path, &setup, invocation->json, rows))
            status = STATUS_FAILED;
    }
    if (json_array_size(rows) > 0)
        output_table(rows, OUTPUT_TEXT);
    return status;
}

const Command skin_check_command = {
    .name = "skin check",
    .arguments = "SKIN…",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .summary = "Report every problem of a skin's file or folder, in each key mode and option",
    .example = "skin check my-skin/play.skin",
    .run = run,
};
