// What each of LR2's option ids means, as the set of readings in which it holds.
#include "base/keys.h"
#include "skin/lr2/naming.h"
#include "skin/lr2/write.h"

#include <stdlib.h>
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
    int place = importer->custom_count++;
    if (!strchr(lr2_theme_key(importer->theme, lr2_row_text(row, 2)), '*')) {
        importer_note(importer, row->place, "#CUSTOMFILE is left out: its path has no *");
        return;
    }
    Choice *choice = add_choice(importer, row, lr2_row_text(row, 1), lr2_row_text(row, 2));
    choice->initial = lr2_row_text(row, 3);
    choice->place = place;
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
    choice->has_other_uses |=
        importer->is_in_place || !is_picture || strcmp(spot.name, choice->first_use.name) != 0;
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

enum { FIRST_OWN = 900, ALWAYS_OFF = 999, FIRST_MODE = 160, FIRST_LABEL_CELL = 3 };

static const Mode MODES_BY_ID[] = {MODE_7K, MODE_5K, MODE_14K, MODE_10K, MODE_9K};

static const When *known(const Importer *importer, int id) {
    return g_hash_table_lookup(importer->meanings, GINT_TO_POINTER(id));
}

static void define(Importer *importer, int id, const When *when) {
    g_hash_table_insert(importer->meanings, GINT_TO_POINTER(id), (void *)when);
}

// Exactly one of the options from `first` on holds.
static void define_family(Importer *importer, int first, GPtrArray *tests, bool is_live) {
    int count = (int)tests->len;
    g_ptr_array_add(tests, NULL);
    int variable = logic_add_variable(importer->logic, (const char *const *)tests->pdata, is_live);
    for (int i = 0; i < count; i++)
        define(importer, first + i, when_is(importer->logic, variable, i));
}

static void define_listed_family(Importer *importer, int first) {
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    const ForeignId *id = NULL;
    while ((id = lr2_id_find(IDS_OPTION, first + (int)tests->len)) && id->family == first)
        g_ptr_array_add(tests, (void *)id->one_side);
    define_family(importer, first, tests, first != FIRST_MODE);
}

void lr2_options_begin(Importer *importer, unsigned modes) {
    importer->modes = modes;
    importer->has_two_sides = modes & (1U << MODE_10K | 1U << MODE_14K);
    define_listed_family(importer, FIRST_MODE);
    importer->world = NEVER;
    for (int i = 0; i < (int)G_N_ELEMENTS(MODES_BY_ID); i++) {
        if (modes >> MODES_BY_ID[i] & 1U)
            importer->world =
                when_or(importer->logic, importer->world, known(importer, FIRST_MODE + i));
    }
    define(importer, 0, ALWAYS);
    define(importer, ALWAYS_OFF, NEVER);
}

static void add_option(Importer *importer, int first, Option option) {
    const char *words = lr2_name_words(importer, option.title);
    const char *noun = g_ascii_isalpha(*words) ? words : "option";
    option.title = lr2_name_claim(importer, NAMES_TITLE, *option.title ? option.title : "Option");
    option.variables = importer_list(importer);
    for (guint i = 0; i < option.labels->len; i++) {
        const char *label = option.labels->pdata[i];
        guint first_alike = 0;
        g_ptr_array_find_with_equal_func(option.labels, label, g_str_equal, &first_alike);
        if (first_alike < i) // a choice is remembered by its label
            option.labels->pdata[i] = (void *)importer_text(importer, "%s %u", label, i + 1);
        const char *own = lr2_name_words(importer, label);
        const char *wanted = *own ? importer_text(importer, "$%s_%s", noun, own)
                                  : importer_text(importer, "$%s_%u", noun, i + 1);
        g_ptr_array_add(option.variables, (void *)lr2_name_claim(importer, NAMES_VARIABLE, wanted));
    }
    g_autoptr(GPtrArray) tests = g_ptr_array_copy(option.variables, NULL, NULL);
    define_family(importer, first, tests, false);
    Option *kept = IMPORTER_NEW(importer, Option);
    *kept = option;
    kept->first_id = first;
    g_ptr_array_add(importer->options, kept);
}

void lr2_options_add_custom(Importer *importer, const Row *row) {
    int first = lr2_row_number(row, 2);
    importer->custom_count++;
    Option option = {lr2_row_text(row, 1), .labels = importer_list(importer)};
    for (int cell = FIRST_LABEL_CELL; *lr2_row_text(row, cell); cell++) {
        int id = first + cell - FIRST_LABEL_CELL;
        if (id < FIRST_OWN || id > ALWAYS_OFF || (id != ALWAYS_OFF && known(importer, id))) {
            importer_note(importer, row->place,
                          "the labels from '%s' on are left out: option %d is in use already, or "
                          "is not from 900 to 999",
                          lr2_row_text(row, cell), id);
            break;
        }
        g_ptr_array_add(option.labels, (void *)lr2_row_text(row, cell));
    }
    if (option.labels->len > 0)
        add_option(importer, first, option);
    else if (!*lr2_row_text(row, FIRST_LABEL_CELL))
        importer_note(importer, row->place, "#CUSTOMOPTION is left out: it has no labels");
    define(importer, ALWAYS_OFF, NEVER);
}

static void add_setting(Importer *importer, const Lr2Setting *setting) {
    Option option = {setting->title, importer_list(importer), .is_setting = true};
    for (const char *const *label = setting->labels; *label; label++)
        g_ptr_array_add(option.labels, (void *)*label);
    add_option(importer, setting->first_id, option);
}

const When *lr2_option_test(Importer *importer, const char *test) {
    if (strcmp(test, ID_TRUE) == 0 || strcmp(test, ID_FALSE) == 0)
        return strcmp(test, ID_TRUE) == 0 ? ALWAYS : NEVER;
    if (*test == '!')
        return when_without(importer->logic, ALWAYS, lr2_option_test(importer, test + 1));
    void *key = (void *)importer_text(importer, "%s", test);
    const When *when = g_hash_table_lookup(importer->live_tests, key);
    if (!when) {
        g_autofree char *denial = lr2_test_negated(test);
        int variable =
            logic_add_variable(importer->logic, (const char *[]){denial, test, NULL}, true);
        when = when_is(importer->logic, variable, 1);
        g_hash_table_insert(importer->live_tests, key, (void *)when);
    }
    return when;
}

static const When *meaning_of(Importer *importer, int id, Place place) {
    if (known(importer, id))
        return known(importer, id);
    const ForeignId *listed = lr2_id_find(IDS_OPTION, id);
    if (listed && listed->family) {
        define_listed_family(importer, listed->family);
    } else if (listed) {
        define(importer, id,
               lr2_option_test(importer, lr2_id_expression(listed, importer->has_two_sides)));
    } else if (lr2_id_setting(id)) {
        add_setting(importer, lr2_id_setting(id));
    } else if (id >= FIRST_OWN && id < ALWAYS_OFF) {
        return NEVER; // until #SETOPTION says otherwise
    } else {
        importer_note(importer, place, "option %d has no counterpart, and never holds", id);
        define(importer, id, NEVER);
    }
    return known(importer, id);
}

void lr2_options_set(Importer *importer, const Row *row, const When *when) {
    int id = lr2_row_number(row, 1);
    if (id < FIRST_OWN || id >= ALWAYS_OFF) {
        importer_note(importer, row->place,
                      "#SETOPTION is left out: option %d is not the skin's own", id);
        return;
    }
    const When *before = meaning_of(importer, id, row->place);
    define(importer, id,
           (lr2_row_number(row, 2) > 0 ? when_or : when_without)(importer->logic, before, when));
}

const When *lr2_option_by_id(Importer *importer, int id) {
    return meaning_of(importer, id, importer->place);
}

const When *lr2_option_in_play(Importer *importer, const Row *row, int cell) {
    int id = lr2_row_number(row, cell);
    const When *when = meaning_of(importer, abs(id), row->place);
    return id < 0 ? when_without(importer->logic, ALWAYS, when) : when;
}

const When *lr2_option_at_load(Importer *importer, const Row *row, int cell) {
    int id = lr2_row_number(row, cell);
    if (id < 0) {
        importer_note(importer, row->place, "as in LR2, a negated option never holds in an #IF");
        return NEVER;
    }
    const ForeignId *listed = lr2_id_find(IDS_OPTION, id);
    return listed && listed->at_load ? lr2_option_test(importer, listed->at_load)
                                     : meaning_of(importer, id, row->place);
}

// Offsets

static const char OFFSET_LETTERS[OFFSET_PART_COUNT] = {'x', 'y', 'w', 'h', 'a'};

const Offset *lr2_offset_find(const Importer *importer, int id) {
    for (guint i = 0; i < importer->offsets->len; i++)
        if (((const Offset *)importer->offsets->pdata[i])->id == id)
            return importer->offsets->pdata[i];
    return NULL;
}

// The titles are those that beatoraja's own skins get, so that its stored values fit.
static const Offset *add_offset(Importer *importer, int id, const char *title, const bool *offers) {
    Offset *offset = IMPORTER_NEW(importer, Offset);
    const char *words = lr2_name_words(importer, title);
    offset->id = id;
    for (OffsetPart part = 0; part < OFFSET_PART_COUNT; part++) {
        if (!offers[part])
            continue;
        char letter = OFFSET_LETTERS[part];
        offset->titles[part] = lr2_name_claim(importer, NAMES_TITLE,
                                              importer_text(importer, "%s - %c", title, letter));
        offset->variables[part] = lr2_name_claim(
            importer, NAMES_VARIABLE,
            importer_text(importer, "$%s_%c", g_ascii_isalpha(*words) ? words : "offset", letter));
    }
    g_ptr_array_add(importer->offsets, offset);
    return offset;
}

// Its row has a flag for each of x, y, w, h, the angle and a. One that is left out is on.
void lr2_offsets_add_custom(Importer *importer, const Row *row) {
    enum {
        TITLE = 1,
        ID,
        FIRST_FLAG,
        ANGLE_FLAG = FIRST_FLAG + OFFSET_A,
        FIRST_FREE = 6,
        LAST = 199
    };
    int id = lr2_row_number(row, ID);
    if (id < FIRST_FREE || id > LAST || lr2_offset_find(importer, id)) {
        importer_note(importer, row->place, "#CUSTOMOFFSET is left out: offset %d is not free", id);
        return;
    }
    bool offers[OFFSET_PART_COUNT];
    for (OffsetPart part = 0; part < OFFSET_PART_COUNT; part++) {
        int cell = FIRST_FLAG + (int)part + (part == OFFSET_A);
        offers[part] = !*lr2_row_text(row, cell) || lr2_row_number(row, cell) > 0;
    }
    if (lr2_row_number(row, ANGLE_FLAG) > 0)
        importer_note(importer, row->place, "an offset's angle is left out");
    add_offset(importer, id, lr2_row_text(row, TITLE), offers);
}

const Offset *lr2_offset_of_judge(Importer *importer) {
    enum { ID = 32 };
    const Offset *offset = lr2_offset_find(importer, ID);
    bool offers[OFFSET_PART_COUNT] = {[OFFSET_X] = true, [OFFSET_Y] = true};
    return offset ? offset : add_offset(importer, ID, "Judge offset", offers);
}
