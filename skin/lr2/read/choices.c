#include "skin/lr2/naming.h"
#include "skin/lr2/write/write.h"

#include <string.h>

enum { STEPS_PER_SEARCH = 500, MOST_STEMS = 500 };

static GPtrArray *stems_of(Importer *importer, Spot pattern) {
    GPtrArray *stems = lr2_theme_stems(importer->theme, pattern);
    importer_spend(importer, STEPS_PER_SEARCH + stems->len);
    return importer_own(importer, stems, (GDestroyNotify)g_ptr_array_unref);
}

static Choice *add_choice(Importer *importer, const Row *row, const char *title,
                          const char *pattern) {
    Choice *choice = IMPORTER_NEW(importer, Choice);
    const char *words = lr2_name_words(importer, title);
    const char *wanted =
        importer_text(importer, "$%s_file", g_ascii_isalpha(*words) ? words : "chosen");
    *choice = (Choice){row,
                       lr2_name_claim(importer, NAMES_TITLE, *title ? title : "File"),
                       lr2_name_claim(importer, NAMES_VARIABLE, wanted),
                       lr2_theme_key(importer->theme, pattern),
                       .stems = stems_of(importer, lr2_theme_locate(importer->theme, pattern)),
                       .logic_variable = -1};
    g_ptr_array_add(importer->choices, choice);
    return choice;
}

void lr2_choices_add_custom(Importer *importer, const Row *row) {
    if (strchr(lr2_theme_key(importer->theme, lr2_row_text(row, 2)), '*'))
        add_choice(importer, row, lr2_row_text(row, 1), lr2_row_text(row, 2))->initial =
            lr2_row_text(row, 3);
    else
        importer_note(importer, row->place, "#CUSTOMFILE is left out: its path has no *");
}

static gboolean same_stem(const void *a, const void *b) {
    g_autofree char *left = g_utf8_casefold(a, -1);
    g_autofree char *right = g_utf8_casefold(b, -1);
    return strcmp(left, right) == 0;
}

// Puts the default first. With no file at all, the skin still names the one that it lacks.
static void settle_stems(Importer *importer, Choice *choice, Spot spot) {
    if (choice->stems->len == 0)
        choice->stems = stems_of(importer, spot);
    GPtrArray *stems = choice->stems;
    const char *initial = choice->initial ? choice->initial : "";
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(stems, initial, same_stem, &index))
        g_ptr_array_insert(stems, 0, g_ptr_array_remove_index(stems, index));
    else if (stems->len == 0)
        g_ptr_array_add(stems,
                        (void *)(*initial && !strpbrk(initial, "./\\") ? initial : "default"));
    else if (!choice->initial || same_stem(initial, "random"))
        importer_note(importer, choice->row->place,
                      "LR2 picks this file at random; here the player chooses '%s'", choice->title);
    else
        importer_note(importer, choice->row->place, "there is no '%s', so the default is '%s'",
                      initial, (const char *)stems->pdata[0]);
    if (stems->len > MOST_STEMS) {
        importer_note(importer, choice->row->place, "only %d of the %u choices are kept",
                      MOST_STEMS, stems->len);
        g_ptr_array_set_size(stems, MOST_STEMS);
    }
}

// The folder before the `*`, for a choice that the skin gave no title.
static const char *title_from(Importer *importer, const char *key) {
    g_autofree char *before = g_strndup(key, strcspn(key, "*"));
    return lr2_name_stem(importer, importer_take(importer, g_path_get_dirname(before)));
}

Choice *lr2_choice_for(Importer *importer, const Row *row, Spot spot, bool is_picture) {
    const char *key = lr2_theme_key(importer->theme, lr2_row_text(row, 1));
    Choice *choice = NULL;
    importer_spend(importer, importer->choices->len);
    for (guint i = 0; i < importer->choices->len && !choice; i++) {
        Choice *each = importer->choices->pdata[i];
        choice = g_str_has_prefix(key, each->key) ? each : NULL;
    }
    if (!choice)
        choice = add_choice(importer, row, title_from(importer, key), lr2_row_text(row, 1));
    if (!choice->first_use.name) {
        choice->first_use = spot;
        settle_stems(importer, choice, spot);
    }
    choice->has_other_uses |= !is_picture || strcmp(spot.name, choice->first_use.name) != 0;
    return choice;
}

const When *lr2_choice_is(Importer *importer, Choice *choice, guint stem) {
    if (choice->logic_variable < 0) {
        g_autoptr(GPtrArray) tests = g_ptr_array_new();
        // With its extension, so that a stem such as Normal is not translated as a label.
        for (guint i = 0; i < choice->stems->len; i++) {
            g_autofree char *file = g_strconcat(choice->stems->pdata[i], ".csv", NULL);
            const char *test = importer_text(importer, "\"{%s}.csv\" == %s", choice->variable,
                                             lr2_spell_text(importer, file));
            g_ptr_array_add(tests, (void *)test);
        }
        g_ptr_array_add(tests, NULL);
        choice->logic_variable =
            logic_add_variable(importer->logic, (const char *const *)tests->pdata, false);
    }
    return when_is(importer->logic, choice->logic_variable, (int)stem);
}
