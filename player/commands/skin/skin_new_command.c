#include "base/error.h"
#include "base/io/files.h"
#include "commands/command.h"
#include "commands/output.h"
#include "commands/output_guard.h"
#include "screens/names/playing/play_names.h"
#include "skin/skin.h"

#include <string.h>

#define STARTER                                                                                  \
    "// This is the default play screen until you change it. To see your changes as you save:\n" \
    "//     beatfall skin preview play.skin\n"                                                   \
    "// For another screen, add a file such as result.skin that extends \"default\" too.\n"      \
    "#TITLE \"%s\"\n"                                                                            \
    "#TYPE \"play\"\n"                                                                           \
    "#EXTENDS \"" SKIN_DEFAULT_NAME "\"\n"                                                       \
    "\n"                                                                                         \
    "// A variable takes the place of the default skin's.\n"                                     \
    "$accent = #ff9f43\n"                                                                        \
    "\n"                                                                                         \
    "// Its parts can be removed, changed or replaced. Try one of these:\n"                      \
    "// remove[progress]\n"                                                                      \
    "// change[score] {a: 128}\n"                                                                \
    "// replace[backdrop] { rect {w: 1280, h: 720, color: #2a1630, color2: #0b0d14} }\n"         \
    "\n"                                                                                         \
    "// Your own elements are drawn on top:\n"                                                   \
    "// text(\"{combo} COMBO\") <combo >= 10> {x: 1248, y: 8, h: 16, ax: right, color: $accent}\n"

static char *title_for(const char *folder) {
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    return g_strdelimit(g_filename_display_basename(whole), "\"\r\n", ' ');
}

static Status run(Invocation *invocation) {
    if (!command_parse(invocation, NULL))
        return STATUS_USAGE;
    const char *folder = invocation->arguments[0];
    g_autofree char *path = g_build_filename(folder, "play.skin", NULL);
    if (!output_guard_allows(invocation, folder, WRITES_SKIN_FOLDER, NULL) ||
        !output_guard_allows(invocation, path, WRITES_SKIN_FOLDER, NULL))
        return STATUS_FAILED;
    g_autoptr(GError) error = NULL;
    g_autofree char *existing = skin_find(folder, &play_names, NULL);
    if (existing && !invocation->force) {
        error_set(&error, ERROR_BAD_INPUT,
                  "it already exists, and is left as it is without --force");
        return command_fail(existing, error);
    }
    g_autofree char *title = title_for(folder);
    g_autofree char *text = g_strdup_printf(STARTER, title);
    if (!file_write(path, text, strlen(text), &error))
        return command_fail(path, error);
    g_autoptr(json_t) record = json_pack("{s:o}", "skin", output_string(path));
    output_record(record, invocation->json);
    return STATUS_DONE;
}

const Command skin_new_command = {
    .name = "skin new",
    .arguments = "DIR",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Start a skin that extends the default one",
    .example = "skin new my-skin",
    .writes_files = true,
    .run = run,
};
