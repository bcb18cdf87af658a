// Finds the command that the first words name, and lists commands for --help.
#include "commands/command.h"

#include "base/text.h"

#include <stdio.h>

static const Command *const GROUPS[] = {
    CHART_COMMANDS, LIBRARY_COMMANDS,       TABLE_COMMANDS,
    PLAY_COMMANDS,  SCORES_QUERY_COMMANDS,  SCORES_PROGRESS_COMMANDS,
    COACH_COMMANDS, SCORES_UPKEEP_COMMANDS, SETTINGS_COMMANDS,
    SKIN_COMMANDS,  STAGE_COMMANDS,         STAGE_WORKBENCH_COMMANDS,
    RIVAL_COMMANDS, TACHI_COMMANDS,
};

static int compare_names(const void *a, const void *b) {
    return strcmp((*(const Command *const *)a)->name, (*(const Command *const *)b)->name);
}

const Command **command_list(void) {
    GPtrArray *commands = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(GROUPS); i++)
        for (const Command *command = GROUPS[i]; command->name; command++)
            g_ptr_array_add(commands, (void *)command);
    g_ptr_array_sort(commands, compare_names);
    g_ptr_array_add(commands, NULL);
    return (const Command **)g_ptr_array_free(commands, FALSE);
}

static bool is_word(const char *argument) {
    return argument && argument[0] != '-';
}

static bool is_help(const char *argument) {
    return argument && (g_str_equal(argument, "--help") || g_str_equal(argument, "-h"));
}

static const Command *find(const char *name) {
    g_autofree const Command **commands = command_list();
    for (const Command **command = commands; *command; command++)
        if (g_str_equal((*command)->name, name))
            return *command;
    return NULL;
}

static bool is_in_group(const Command *command, const char *group) {
    size_t length = strlen(group);
    return length == 0 || (g_str_has_prefix(command->name, group) &&
                           (command->name[length] == ' ' || command->name[length] == '\0'));
}

static const Command *first_in_group(const char *group) {
    g_autofree const Command **commands = command_list();
    for (const Command **command = commands; *command; command++)
        if (is_in_group(*command, group))
            return *command;
    return NULL;
}

static void print_commands(const char *group) {
    enum { SUMMARY_COLUMN = 34 };
    g_autofree const Command **commands = command_list();
    for (const Command **command = commands; *command; command++) {
        if (!is_in_group(*command, group))
            continue;
        const char *name = *(*command)->name ? (*command)->name : "(no command)";
        g_autofree char *usage = g_strjoin(" ", name, (*command)->arguments, NULL);
        printf("  %s%*s%s\n", usage, MAX(1, SUMMARY_COLUMN - text_width(usage)), "",
               (*command)->summary);
    }
}

static Status print_help(const char *group) {
    printf("Beatfall: a BMS rhythm game and shoot-'em-up.\n\n"
           "Usage:\n  beatfall [--profile NAME] [COMMAND] [OPTION…]\n  beatfall "
           "--version\n\nCommands:\n");
    print_commands(group);
    const Command *example = *group ? first_in_group(group) : find("play");
    printf("\nEvery command has its own --help.\n\nExample:\n  beatfall %s\n",
           example ? example->example : "--version");
    return STATUS_DONE;
}

static Status reject(char **words) {
    const Invocation none = {0};
    bool is_group = first_in_group(words[0]) != NULL;
    if (is_group && !is_word(words[1]))
        return command_usage_error(&(Invocation){.command = &(Command){.name = words[0]}},
                                   "'%s' needs a command", words[0]);
    g_autofree char *typed = g_strjoin(" ", words[0], is_word(words[1]) ? words[1] : NULL, NULL);
    Nearest both_words = {.wanted = typed}, first_word = {.wanted = words[0]};
    g_autofree const Command **commands = command_list();
    for (const Command **command = commands; *command; command++) {
        nearest_offer(&both_words, (*command)->name);
        if (!is_group && *(*command)->name)
            nearest_offer(&first_word, (*command)->name);
    }
    g_autofree char *hint = nearest_hint(first_word.best ? &first_word : &both_words);
    return command_usage_error(&none, "unknown command '%s'%s", is_group ? typed : words[0], hint);
}

static Status run(const Command *command, char **arguments) {
    g_autofree char *name = g_strjoin(" ", "beatfall", *command->name ? command->name : NULL, NULL);
    g_autofree char *example = g_strdup_printf("Example:\n  beatfall %s\n", command->example);
    g_set_prgname(name);
    g_autoptr(GOptionContext) options = g_option_context_new(command->arguments);
    g_option_context_set_summary(options, command->summary);
    g_option_context_set_description(options, example);
    g_option_context_set_help_enabled(options, FALSE); // GLib's mangles text under LANG=C

    Invocation invocation = {
        .command = command, .options = options, .arguments = g_strdupv(arguments)};
    Status status = command->run(&invocation);
    g_strfreev(invocation.arguments);
    return status;
}

Status command_dispatch(char **argv) {
    char **words = argv + 1;
    if (g_strcmp0(words[0], "--version") == 0) {
        puts("beatfall " BEATFALL_VERSION);
        return STATUS_DONE;
    }
    if (is_help(words[0]))
        return print_help("");
    if (!is_word(words[0]))
        return find("") ? run(find(""), words) : print_help("");

    g_autofree char *two_words =
        is_word(words[1]) ? g_strjoin(" ", words[0], words[1], NULL) : NULL;
    if (two_words && find(two_words))
        return run(find(two_words), words + 2);
    if (find(words[0]))
        return run(find(words[0]), words + 1);
    if (is_help(words[1]) && first_in_group(words[0]))
        return print_help(words[0]);
    return reject(words);
}
