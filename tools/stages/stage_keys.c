// Prints the reference of the stage language from its table of keys.
//
//     stage_keys > docs/stage-keys.md
#include "shmup/language/keys.h"

static const char *const TYPE_NAMES[] = {[TYPE_NUMBER] = "number",
                                         [TYPE_INTEGER] = "whole number",
                                         [TYPE_FLAG] = "`true`, `false`",
                                         [TYPE_TEXT] = "text",
                                         [TYPE_POINT] = "point",
                                         [TYPE_EASING] = "easing",
                                         [TYPE_NUMBERS] = "numbers",
                                         [TYPE_TEXTS] = "texts",
                                         [TYPE_POINTS] = "points",
                                         [TYPE_LANES] = "lanes",
                                         [TYPE_DICE] = "dice",
                                         [TYPE_UNUSED] = "anything"};

// Long lists of names are printed once, at the end.
static const struct {
    const char *const *names;
    const char *title;
} NAME_LISTS[] = {{ART_NAMES, "art"},          {COLOR_NAMES, "colour"},
                  {EFFECT_NAMES, "effect"},    {SOUND_NAMES, "sound"},
                  {SHEET_NAMES, "tile sheet"}, {STATE_NAMES, "animation state"}};

static void print_names(const char *const *names) {
    for (const char *const *name = names; *name; name++)
        g_print("%s`%s`", name == names ? "" : ", ", *name);
}

static void print_choices(const char *const *names) {
    for (size_t i = 0; i < G_N_ELEMENTS(NAME_LISTS); i++) {
        if (NAME_LISTS[i].names == names) {
            g_print("%s", NAME_LISTS[i].title);
            return;
        }
    }
    print_names(names);
}

static void print_type(const StageKey *key) {
    if (key->type == TYPE_CHOICES || key->type == TYPE_SET || key->type == TYPE_REFERENCES)
        g_print("list of ");
    if (key->choices)
        print_choices(key->choices);
    else if (key->type == TYPE_REFERENCE || key->type == TYPE_REFERENCES)
        g_print("%s", BLOCK_KINDS[key->refers_to].name);
    else
        g_print("%s", TYPE_NAMES[key->type]);
}

static void print_default(const StageKey *key, const void *defaults) {
    const void *field = (const char *)defaults + key->offset;
    if (key->is_required)
        g_print("required");
    else if (key->type == TYPE_NUMBER && is_given(*(const double *)field))
        g_print("%g", *(const double *)field);
    else if (key->type == TYPE_INTEGER && (*(const int *)field != 0 || key->min <= 0))
        g_print("%d", *(const int *)field);
    else if (key->type == TYPE_FLAG)
        g_print("`%s`", *(const bool *)field ? "true" : "false");
    else if (key->type == TYPE_POINT && is_given(((const Point *)field)->x))
        g_print("(%g, %g)", ((const Point *)field)->x, ((const Point *)field)->y);
    else if (key->type == TYPE_CHOICE && *(const int *)field != NOT_CHOSEN)
        g_print("`%s`", key->choices[*(const int *)field]);
}

// The first kind that has this run of keys, if printing it twice would be long.
static const BlockKind *printed_under(const BlockKind *kind, const StageKey *run) {
    const size_t short_run = 3;
    size_t length = 0;
    while (run[length].name)
        length++;
    for (const BlockKind *earlier = BLOCK_KINDS; earlier < kind && length > short_run; earlier++)
        if (earlier->key_runs[0] == run || earlier->key_runs[1] == run)
            return earlier;
    return NULL;
}

static void print_keys(const BlockKind *kind) {
    const char *heading = "\n| Key | Value | Default | Meaning |\n|---|---|---|---|\n";
    for (size_t run = 0; run < G_N_ELEMENTS(kind->key_runs); run++) {
        const StageKey *key = kind->key_runs[run];
        for (key = key && !printed_under(kind, key) ? key : NULL; key && key->name; key++) {
            g_print("%s| `%s` | ", heading, key->name);
            heading = "";
            print_type(key);
            g_print(" | ");
            print_default(key, kind->defaults);
            g_print(" | %s |\n", key->meaning);
        }
    }
}

static void print_kind(const BlockKind *kind) {
    g_print("\n## %s\n\nStands %s.", kind->name,
            kind->is_top_level ? "at the top level" : "inside another block");
    for (size_t i = 0; i < kind->child_count; i++)
        g_print("%s%s%s", i == 0 ? " Holds " : "", BLOCK_KINDS[kind->children[i].kind].name,
                i + 1 < kind->child_count ? ", " : ".");
    for (size_t run = 0; run < G_N_ELEMENTS(kind->key_runs); run++) {
        const StageKey *keys = kind->key_runs[run];
        const BlockKind *earlier = keys ? printed_under(kind, keys) : NULL;
        while (earlier && keys[1].name)
            keys++;
        if (earlier)
            g_print(" Takes %s's keys up to `%s`.", earlier->name, keys->name);
    }
    g_print("\n");
    print_keys(kind);
}

int main(void) {
    g_print("# Stage keys\n\nEvery block and key of the [stage language](stages.md), as "
            "`tools/stages/stage_keys.c`\n"
            "prints them. Keys marked \"only in 3D\" or \"only in an editor\" are accepted and do "
            "nothing.\n");
    for (KindId kind = 0; kind < KIND_COUNT; kind++)
        print_kind(&BLOCK_KINDS[kind]);
    g_print("\n## Bundled names\n\n| Kind | Names |\n|---|---|\n");
    for (size_t i = 0; i < G_N_ELEMENTS(NAME_LISTS); i++) {
        g_print("| %s | ", NAME_LISTS[i].title);
        print_names(NAME_LISTS[i].names);
        g_print(" |\n");
    }
    return 0;
}
