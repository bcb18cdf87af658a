// list_skin_labels SKIN_FILE...: prints the skins' labels as a gettext template, for
// tools/translate. They are the texts that loading asks to have translated, in every key mode and
// under every option.
#include "screens/scenes.h"
#include "skin/check.h"

#include <stdio.h>

typedef struct {
    const char *file;
    GHashTable *seen;
    GRegex *values, *word, *name;
} Listing;

// Not "{combo:04}" or "14k", and not a name such as "burst.svg".
static bool is_label(const Listing *listing, const char *text) {
    g_autofree char *words = g_regex_replace_literal(listing->values, text, -1, 0, " ", 0, NULL);
    return g_regex_match(listing->word, words, 0, NULL) &&
           !g_regex_match(listing->name, text, 0, NULL);
}

static const char *print_label(void *data, const char *text) {
    Listing *listing = data;
    if (!is_label(listing, text) || !g_hash_table_add(listing->seen, g_strdup(text)))
        return NULL;
    g_autoptr(GString) quoted = g_string_new(text);
    g_string_replace(quoted, "\\", "\\\\", 0);
    g_string_replace(quoted, "\"", "\\\"", 0);
    g_string_replace(quoted, "\n", "\\n", 0);
    printf("\n#: %s\nmsgid \"%s\"\nmsgstr \"\"\n", listing->file, quoted->str);
    return NULL;
}

static bool list_file(Listing *listing) {
    g_autofree char *bundled = g_path_get_dirname(listing->file);
    g_autofree char *skins = g_path_get_dirname(bundled);
    SkinSetup setup = {.scenes = ALL_SCENES,
                       .skin_folders = (const char *[]){skins, NULL},
                       .data = listing,
                       .translate = print_label};
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Skin) skin = skin_check(listing->file, &setup, diagnostics);
    if (!skin) {
        diagnostics_print(diagnostics, stderr);
        return false;
    }
    const SkinInfo *info = skin_info(skin);
    for (const SkinChoice *choice = info->choices; choice < info->choices + info->choice_count;
         choice++) {
        print_label(listing, choice->title);
        for (const char *const *label = choice->labels; label && *label; label++)
            print_label(listing, *label);
    }
    return true;
}

int main(int argc, char **argv) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) values = g_regex_new("\\{(?:[^{}]|(?R))*\\}", 0, 0, NULL);
    g_autoptr(GRegex) word = g_regex_new("[A-Za-z]{2}", 0, 0, NULL);
    g_autoptr(GRegex) name = g_regex_new("^\\S*\\w[./:]\\w\\S*$", 0, 0, NULL);
    puts("msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"");
    for (int i = 1; i < argc; i++)
        if (!list_file(&(Listing){argv[i], seen, values, word, name}))
            return 1;
    return 0;
}
