#include "commands/command.h"

#include "base/diagnostics.h"
#include "base/text.h"
#include "platform/platform.h"

void command_add_options(Invocation *invocation, const GOptionEntry *entries) {
    for (; entries && entries->long_name; entries++) {
        GOptionEntry entry[] = {*entries, G_OPTION_ENTRY_NULL};
        // GLib would convert a string from the locale's encoding, and fail under LANG=C.
        if (entry->arg == G_OPTION_ARG_STRING)
            entry->arg = G_OPTION_ARG_FILENAME;
        if (entry->arg == G_OPTION_ARG_STRING_ARRAY)
            entry->arg = G_OPTION_ARG_FILENAME_ARRAY;
        g_option_context_add_main_entries(invocation->options, entry, NULL);
    }
}

static void add_argument(GStrvBuilder *arguments, const Command *command, const char *word) {
    if (command->takes_paths) {
        g_auto(GStrv) paths = platform_expand_wildcards(word);
        g_strv_builder_addv(arguments, (const char **)paths);
    } else {
        g_strv_builder_add(arguments, word);
    }
}

// Leaves what is not an option in `arguments`.
static bool parse_options(Invocation *invocation, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "beatfall");
    g_strv_builder_addv(builder, (const char **)invocation->arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    bool parsed = g_option_context_parse_strv(invocation->options, &words, error);
    for (char **word = words + 1; *word; word++)
        if (!g_str_equal(*word, "--"))
            add_argument(builder, invocation->command, *word);
    g_strfreev(invocation->arguments);
    invocation->arguments = g_strv_builder_end(builder);
    invocation->argument_count = (int)g_strv_length(invocation->arguments);
    return parsed;
}

bool command_parse(Invocation *invocation, const GOptionEntry *entries) {
    const Command *command = invocation->command;
    gboolean json = FALSE, help = FALSE, force = FALSE;
    const GOptionEntry of_writers[] = {{"force", 0, 0, G_OPTION_ARG_NONE, &force,
                                        "Let the output replace any file but the game's own data",
                                        NULL},
                                       G_OPTION_ENTRY_NULL};
    const GOptionEntry common[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print one JSON object per line", NULL},
        {"help", 'h', 0, G_OPTION_ARG_NONE, &help, "Show this help", NULL},
        G_OPTION_ENTRY_NULL};
    command_add_options(invocation, entries);
    command_add_options(invocation, command->writes_files ? of_writers : NULL);
    command_add_options(invocation, common);

    g_autoptr(GError) error = NULL;
    bool parsed = parse_options(invocation, &error);
    invocation->json = json;
    invocation->force = force;
    if (help) {
        char *text = g_option_context_get_help(invocation->options, TRUE, NULL);
        fputs(text, stdout);
        g_free(text);
        exit(STATUS_DONE);
    }
    if (!parsed)
        command_usage_error(invocation, "%s", error ? error->message : "bad options");
    else if (invocation->argument_count < command->min_arguments)
        command_usage_error(invocation, "expected %s", command->arguments);
    else if (invocation->argument_count > command->max_arguments)
        command_usage_error(invocation, "unexpected argument '%s'",
                            invocation->arguments[command->max_arguments]);
    else
        return true;
    return false;
}

static G_GNUC_PRINTF(3, 0) void report(Severity severity, const char *file, const char *format,
                                       va_list arguments) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    diagnostics_add_valist(diagnostics, severity, (Place){.file = file}, format, arguments);
    diagnostics_print(diagnostics, stderr);
}

Status command_usage_error(const Invocation *invocation, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *name = invocation->command ? invocation->command->name : "";
    g_autofree char *safe = text_for_terminal(cause);
    fprintf(stderr, "beatfall: error: %s (see 'beatfall %s%s--help')\n", safe, name,
            *name ? " " : "");
    return STATUS_USAGE;
}

bool command_choose(const Invocation *invocation, const char *option, const char *value,
                    const char *const *names, size_t count, int *index) {
    if (!value)
        return true;
    int found = text_index(value, names, count);
    if (found >= 0) {
        *index = found;
        return true;
    }
    g_autoptr(GString) choices = g_string_new(NULL);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(choices, "%s%s", i == 0 ? "" : ", ", names[i]);
    command_usage_error(invocation, "%s cannot be '%s'; choose from %s", option, value,
                        choices->str);
    return false;
}

Status command_fail(const char *file, const GError *error) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    diagnostics_add_gerror(diagnostics, file, error);
    diagnostics_print(diagnostics, stderr);
    return STATUS_FAILED;
}

void command_warn(const char *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(SEVERITY_WARNING, file, format, arguments);
    va_end(arguments);
}
