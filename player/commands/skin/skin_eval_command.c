#include "commands/output.h"
#include "commands/skin/given_state.h"
#include "screens/app/screen_skin.h"
#include "screens/names/scenes.h"

#include <string.h>

typedef struct {
    GStrv timers, conditions, values, options;
    char *mode;
} Flags;

static void flags_clear(Flags *flags) {
    g_strfreev(flags->timers);
    g_strfreev(flags->conditions);
    g_strfreev(flags->values);
    g_strfreev(flags->options);
    g_free(flags->mode);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flags, flags_clear)

static const char *chosen(void *data, const char *title) {
    size_t length = strlen(title);
    for (char **option = data; option && *option; option++) {
        if (strncmp(*option, title, length) == 0 && (*option)[length] == '=')
            return *option + length + 1;
    }
    return NULL;
}

static void add_row(void *rows, const SkinElementView *view) {
    json_t *cell = view->has_cell ? json_array() : json_null();
    for (size_t i = 0; view->has_cell && i < G_N_ELEMENTS(view->cell); i++)
        json_array_append_new(cell, output_number(view->cell[i]));
    json_array_append_new(
        rows, json_pack("{s:s, s:i, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "kind", view->kind,
                        "line", view->line, "x", output_number(view->x), "y",
                        output_number(view->y), "w", output_number(view->w), "h",
                        output_number(view->h), "a", output_number(view->a), "src", cell, "text",
                        output_string(view->text), "file", output_string(view->file)));
}

static Status evaluate(const char *path, SkinSetup setup, GivenState *given, bool json) {
    setup.scene = given_state_extend(given, skin_scene_of(path, &setup));
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Skin) skin = skin_load(path, &setup, diagnostics);
    if (!skin) {
        output_failed_file(path, diagnostics, json);
        return STATUS_FAILED;
    }
    diagnostics_print(diagnostics, stderr);
    g_autoptr(json_t) rows = json_array();
    skin_inspect(skin, &(SkinState){.values = given_state_values(given)}, add_row, rows);
    if (json_array_size(rows) > 0)
        output_table(rows, json ? OUTPUT_JSON : OUTPUT_TEXT);
    return STATUS_DONE;
}

static Status run(Invocation *invocation) {
    g_auto(Flags) flags = {0};
    const GOptionEntry entries[] = {
        {"timer", 0, 0, G_OPTION_ARG_STRING_ARRAY, &flags.timers, "Runs a timer; repeatable",
         "NAME=ELAPSED"},
        {"on", 0, 0, G_OPTION_ARG_STRING_ARRAY, &flags.conditions,
         "Makes a condition hold; repeatable", "CONDITION"},
        {"value", 0, 0, G_OPTION_ARG_STRING_ARRAY, &flags.values,
         "Sets a number or a text; repeatable", "NAME=N"},
        {"option", 0, 0, G_OPTION_ARG_STRING_ARRAY, &flags.options,
         "Chooses for an #OPTION or a #FILE; repeatable", "TITLE=LABEL"},
        {"mode", 0, 0, G_OPTION_ARG_STRING, &flags.mode, "The key mode (default 7k)", "MODE"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GivenState) given = given_state_new();
    if (!command_parse(invocation, entries) ||
        !given_state_read(given, invocation, SKIN_TIMER, flags.timers) ||
        !given_state_read(given, invocation, SKIN_FLAG, flags.conditions) ||
        !given_state_read(given, invocation, SKIN_NUMBER, flags.values))
        return STATUS_USAGE;

    g_auto(GStrv) folders = screen_skin_folders();
    SkinSetup setup = {.scenes = ALL_SCENES,
                       .mode = MODE_7K,
                       .skin_folders = (const char *const *)folders,
                       .data = flags.options,
                       .chosen = chosen};
    if (flags.mode && !mode_from_name(flags.mode, &setup.mode))
        return command_usage_error(invocation, "--mode is 5k, 7k, 9k, 10k or 14k, not '%s'",
                                   flags.mode);
    return evaluate(invocation->arguments[0], setup, given, invocation->json);
}

const Command skin_eval_command = {
    .name = "skin eval",
    .arguments = "SKIN",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Print where each element of a skin is, in a state that you give",
    .example = "skin eval play.skin --timer scene=1.6 --on auto --value gauge=80",
    .run = run,
};
