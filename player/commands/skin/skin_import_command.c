#include "commands/command.h"
#include "commands/output.h"
#include "commands/output_guard.h"
#include "screens/names/playing/play_names.h"
#include "skin/lr2/import.h"
#include "skin/skin.h"

enum { LARGEST_SIDE = 16384 };

static bool read_canvas(const char *text, Lr2Canvas *canvas) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    guint64 width = 0;
    guint64 height = 0;
    bool is_size = g_strv_length(sides) == 2 &&
                   g_ascii_string_to_unsigned(sides[0], 10, 1, LARGEST_SIDE, &width, NULL) &&
                   g_ascii_string_to_unsigned(sides[1], 10, 1, LARGEST_SIDE, &height, NULL);
    *canvas = (Lr2Canvas){(int)width, (int)height};
    return is_size;
}

// A skin can be within the limits of an import and still be past those of a skin.
static bool loads(const char *path, Diagnostics *diagnostics) {
    g_autoptr(Diagnostics) found = diagnostics_new();
    g_autoptr(Skin) skin =
        skin_load(path, &(SkinSetup){.scene = &play_names, .mode = MODE_7K}, found);
    if (!skin)
        diagnostics_append(diagnostics, found);
    return skin != NULL;
}

static Status run(Invocation *invocation) {
    g_autofree char *folder = NULL;
    g_autofree char *resolution = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "The folder to write", "DIR"},
        {"resolution", 0, 0, G_OPTION_ARG_STRING, &resolution,
         "The screen that it was drawn for, where the guess is wrong", "WxH"},
        G_OPTION_ENTRY_NULL,
    };
    if (!command_parse(invocation, entries))
        return STATUS_USAGE;
    if (!folder || !*folder)
        return command_usage_error(invocation, "-o DIR is needed");
    Lr2Canvas canvas = {0};
    if (resolution && !read_canvas(resolution, &canvas))
        return command_usage_error(invocation, "--resolution is a size such as 1280x720, not '%s'",
                                   resolution);
    if (!output_guard_allows(invocation, folder, WRITES_SKIN_FOLDER, NULL))
        return STATUS_FAILED;

    const char *file = invocation->arguments[0];
    g_autofree char *path = g_build_filename(folder, LR2_IMPORT_SKIN, NULL);
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Lr2Import) import = lr2_import(file, canvas, diagnostics);
    if (!import || !lr2_import_save(import, folder, invocation->force, diagnostics) ||
        !loads(path, diagnostics)) {
        output_failed_file(file, diagnostics, invocation->json);
        return STATUS_FAILED;
    }
    diagnostics_print(diagnostics, stderr);
    Lr2Summary summary = lr2_import_summary(import);
    g_autoptr(json_t) record =
        json_pack("{s:o, s:i, s:i, s:o, s:I}", "skin", output_string(path), "converted",
                  summary.converted, "skipped", summary.skipped, "resolution",
                  json_sprintf("%dx%d", summary.canvas.width, summary.canvas.height), "warnings",
                  (json_int_t)diagnostics_warning_count(diagnostics));
    output_record(record, invocation->json);
    return STATUS_DONE;
}

const Command skin_import_command = {
    .name = "skin import",
    .arguments = "FILE.lr2skin",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary =
        "Turn a play skin of LR2's into one of ours, and list what could not be carried over",
    .example = "skin import LR2files/Theme/Plain/Play/play_7.lr2skin -o plain",
    .writes_files = true,
    .run = run,
};
