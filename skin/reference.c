#include "skin/reference.h"

#include "base/easing.h"
#include "skin/compile/loader.h"
#include "skin/language.h"
#include "skin/names.h"

#include <math.h>

// A parameter of more elements than this is described once, and only named under each.
enum { SHARED_FROM = 5 };

static const char *const BRACKETS[] = {
    [BRACKET_NOTHING] = "",          [BRACKET_NEW_NAME] = "[name]",
    [BRACKET_PICTURE] = "[picture]", [BRACKET_OPTIONAL_PICTURE] = "[picture]",
    [BRACKET_FONT] = "[font]",
};

static const char *const TAKES[] = {
    [TAKES_NUMBER] = "number",       [TAKES_CONSTANT] = "number, not live",
    [TAKES_CONDITION] = "condition", [TAKES_COLOR] = "colour",
    [TAKES_TEXT] = "text",           [TAKES_WORD] = "",
    [TAKES_LITERAL] = "name",        [TAKES_TIMER] = "timer",
    [TAKES_NUMBER_ID] = "number",    [TAKES_BAR_ID] = "number",
    [TAKES_TEXT_ID] = "name",        [TAKES_SLOT] = "name",
};

static bool is_shared(Param param) {
    int kinds = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        kinds += param_belongs_to(param, kind);
    return kinds >= SHARED_FROM;
}

static void write_param_name(GString *page, Param param) {
    bool in_braces = param < PARAM_FIRST_IN_PARENTHESES;
    g_string_append_printf(page, in_braces ? "`{%s}`" : "`(%s)`", PARAMS[param].name);
}

static void write_default(GString *page, const ParamSpec *spec) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    for (const Word *word = spec->words; spec->takes == TAKES_WORD && word && word->name; word++) {
        if (word->value == spec->initial) {
            g_string_append_printf(page, "`%s`", word->name);
            return;
        }
    }
    if (spec->initial == 0 || !isfinite(spec->initial))
        return;
    if (spec->takes == TAKES_COLOR)
        g_string_append_printf(page, "`#%06x`", (uint32_t)spec->initial >> 8);
    else if (spec->takes == TAKES_CONDITION)
        g_string_append(page, "`true`");
    else
        g_string_append(page, g_ascii_formatd(number, sizeof number, "%g", spec->initial));
}

static void write_param(GString *page, Param param, bool is_first) {
    const ParamSpec *spec = &PARAMS[param];
    if (is_first)
        g_string_append(page, "| Parameter | Takes | Default | Meaning |\n|---|---|---|---|\n");
    g_string_append(page, "| ");
    write_param_name(page, param);
    g_string_append_printf(page, "%s | %s", spec->positional ? " \\*" : "", TAKES[spec->takes]);
    for (const Word *word = spec->words; word && word->name; word++)
        g_string_append_printf(page, "%s`%s`",
                               word > spec->words || *TAKES[spec->takes] ? ", " : "", word->name);
    g_string_append(page, " | ");
    write_default(page, spec);
    g_string_append_printf(page, " | %s |\n", spec->doc);
}

static void write_kind(GString *page, Kind kind) {
    const KindSpec *spec = &KINDS[kind];
    g_string_append_printf(page, "### `%s%s`\n\n%s\n\n", spec->name, BRACKETS[spec->bracket],
                           spec->doc);
    int own = 0;
    for (Param param = 0; param < PARAM_COUNT; param++) {
        if (param_belongs_to(param, kind) && !is_shared(param))
            write_param(page, param, own++ == 0);
    }
    g_string_append(page, own > 0 ? "\n" : "");
    int shared = 0;
    for (Param param = 0; param < PARAM_COUNT; param++) {
        if (param_belongs_to(param, kind) && is_shared(param)) {
            g_string_append(page, shared++ == 0 ? "Common parameters: " : " ");
            write_param_name(page, param);
        }
    }
    g_string_append(page, shared > 0 ? "\n\n" : "");
}

static void write_elements(GString *page) {
    g_string_append(page, "## Common parameters\n\n`{x}` goes in an element's braces and `(x)` in "
                          "its parentheses. One marked \\* may be written without its name. Where "
                          "no default is given, it is 0 or false.\n\n");
    int shared = 0;
    for (Param param = 0; param < PARAM_COUNT; param++) {
        if (is_shared(param))
            write_param(page, param, shared++ == 0);
    }
    g_string_append(page, "\n## Elements\n\n");
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        write_kind(page, kind);
}

static void begin_table(GString *page, const char *title, const char *column) {
    g_string_append_printf(page, "## %s\n\n| %s | Meaning |\n|---|---|\n", title, column);
}

static void write_syntax(GString *page) {
    begin_table(page, "Directives", "Directive");
    for (const WordSpec *spec = DIRECTIVES; spec < DIRECTIVES + DIRECTIVE_COUNT; spec++)
        g_string_append_printf(page, "| `#%s%s%s` | %s |\n", spec->name, *spec->usage ? " " : "",
                               spec->usage, spec->doc);
    begin_table(g_string_append_c(page, '\n'), "Statements", "Statement");
    for (const WordSpec *spec = STATEMENTS; spec->name; spec++)
        g_string_append_printf(page, "| `%s` | %s |\n", spec->usage, spec->doc);
    for (const WordSpec *spec = EDITS; spec < EDITS + EDIT_COUNT; spec++)
        g_string_append_printf(page, "| `%s` | %s |\n", spec->usage, spec->doc);
    g_string_append_c(page, '\n');
}

static void write_expressions(GString *page, const SkinScene *any_scene) {
    g_string_append(page,
                    "## Operators\n\nFrom the tightest: `list[i]`; `-` `!`; `*` `/` `%`; `+` `-`; "
                    "`..`; `<` `<=` `>` `>=`; `==` `!=`; `&&`; `||`; `? :`. `+` also joins "
                    "texts and lists. A live index stops at a list's ends.\n\n");
    begin_table(page, "Functions", "Function");
    for (const FunctionSpec *spec = FUNCTIONS; spec->name; spec++)
        g_string_append_printf(page, "| `%s(%s)` | %s |\n", spec->name, spec->usage, spec->doc);
    g_string_append(page, "\n## Easings\n\n");
    for (Easing easing = 0; easing < EASING_COUNT; easing++)
        g_string_append_printf(page, "`%s` ", easing_name(easing));
    g_string_append(page, "`bezier(x1, y1, x2, y2)`\n\n");

    begin_table(page, "Names in every scene", "Name");
    for (const SkinName *name = any_scene->names; name < any_scene->names + SKIN_FIRST_NAME; name++)
        g_string_append_printf(page, "| `%s` | A timer. %s |\n", name->name, name->doc);
    for (const WordSpec *spec = BUILT_IN_VARIABLES; spec->name; spec++)
        g_string_append_printf(page, "| `%s` | %s |\n", spec->usage, spec->doc);
    for (const LocalSpec *spec = LOCALS; spec < LOCALS + LOCAL_COUNT; spec++)
        g_string_append_printf(page, "| `%s` | %s |\n", spec->name, spec->doc);
    for (const MemberSpec *spec = MEMBERS; spec < MEMBERS + MEMBER_COUNT; spec++)
        g_string_append_printf(page, "| `.%s` after a %s's name | %s |\n", spec->name,
                               name_kind_word(spec->of), spec->doc);
    g_string_append_c(page, '\n');
}

static void begin_row(GString *page, const SkinName *name, const char *prefix) {
    g_string_append_printf(page, "| `%s%s", prefix, name->name);
    if (name->count > 0)
        g_string_append_printf(page, name->count == LANE_COUNT ? "[lane]" : "[0..%d]",
                               name->count - 1);
    g_string_append_c(page, '`');
    if (name->alias)
        g_string_append_printf(page, ", `%s%s`", prefix, name->alias);
    if (name->lane_suffix)
        g_string_append_printf(page, ", `scr_%s`, `key1_%s` …", name->lane_suffix,
                               name->lane_suffix);
    g_string_append_printf(page, " | %s | %s", name_kind_word(name->kind), name->doc);
    if (name->bar_id)
        g_string_append_printf(page, " A bargraph or slider also calls it `%s`.", name->bar_id);
}

// An earlier list of the scene whose rows have the same names, or NULL.
static const SkinName *find_twin_list(const SkinScene *scene, const SkinName *list) {
    for (const SkinName *other = scene->names; other < list && list->field_count > 1; other++) {
        if (other->fields == list->fields && other->field_count == list->field_count)
            return other;
    }
    return NULL;
}

static void write_name(GString *page, const SkinScene *scene, const SkinName *name) {
    const SkinName *twin = find_twin_list(scene, name);
    begin_row(page, name, "");
    if (twin)
        g_string_append_printf(page, " Its rows are like those of `%s`.", twin->name);
    g_string_append(page, " |\n");
    for (int i = 0; !twin && i < name->field_count; i++) {
        if (!name->fields[i].name)
            continue;
        begin_row(page, &name->fields[i], "row.");
        g_string_append(page, " |\n");
    }
}

// A name's rows on the page, and a bit for each scene in which they read the same.
typedef struct {
    char *rows;
    uint64_t scenes;
} Entry;

static void entry_clear(void *entry) {
    g_free(((Entry *)entry)->rows);
}

static void add_entry(GArray *entries, const SkinScene *owner, const SkinName *name,
                      uint64_t scene) {
    g_autoptr(GString) rows = g_string_new(NULL);
    write_name(rows, owner, name);
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        if (g_str_equal(entry->rows, rows->str)) {
            entry->scenes |= scene;
            return;
        }
    }
    g_array_append_vals(entries, &(Entry){g_strdup(rows->str), scene}, 1);
}

static GArray *gather_entries(const SkinScene *const *scenes) {
    GArray *entries = g_array_new(false, false, sizeof(Entry));
    g_array_set_clear_func(entries, entry_clear);
    for (int scene = 0; scenes[scene]; scene++) {
        for (int slot = SKIN_FIRST_NAME; slot < scenes[scene]->name_count; slot++) {
            if (scenes[scene]->names[slot].name)
                add_entry(entries, scenes[scene], &scenes[scene]->names[slot],
                          UINT64_C(1) << scene);
        }
    }
    return entries;
}

static void write_entries(GString *page, const GArray *entries, uint64_t scenes) {
    const char *heading = "| Name | Kind | Meaning |\n|---|---|---|\n";
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (entry->scenes != scenes)
            continue;
        g_string_append_printf(page, "%s%s", heading, entry->rows);
        heading = "";
    }
    g_string_append(page, *heading ? "" : "\n");
}

// Whether the entry is the first of a set of scenes, two or more, that share names.
static bool starts_shared_set(const GArray *entries, guint index) {
    uint64_t scenes = g_array_index(entries, Entry, index).scenes;
    for (guint i = 0; i < index; i++) {
        if (g_array_index(entries, Entry, i).scenes == scenes)
            return false;
    }
    return (scenes & (scenes - 1)) != 0;
}

static char *join_scene_names(const SkinScene *const *scenes, uint64_t set, const char *between) {
    GString *text = g_string_new(NULL);
    for (int scene = 0; scenes[scene]; scene++) {
        if (set >> scene & 1)
            g_string_append_printf(text, "%s%s", text->len > 0 ? between : "", scenes[scene]->name);
    }
    return g_string_free(text, FALSE);
}

static void write_scene(GString *page, const SkinScene *const *scenes, int scene,
                        const GArray *entries) {
    g_string_append_printf(page, "## Scene `%s`\n\n%s", scenes[scene]->name, scenes[scene]->doc);
    if (scenes[scene]->alias)
        g_string_append_printf(page, " `#TYPE` also calls it `%s`.", scenes[scene]->alias);
    const char *lead = " It also has the names of";
    for (guint i = 0; i < entries->len; i++) {
        uint64_t set = g_array_index(entries, Entry, i).scenes;
        if (!(set >> scene & 1) || !starts_shared_set(entries, i))
            continue;
        g_autofree char *title = join_scene_names(scenes, set, ", ");
        g_autofree char *anchor = join_scene_names(scenes, set, "-");
        g_string_append_printf(page, "%s [%s](#names-of-%s)", lead, title, anchor);
        lead = "; and of";
    }
    g_string_append(page, *lead == ';' ? ".\n\n" : "\n\n");
    write_entries(page, entries, UINT64_C(1) << scene);
}

// A name that several scenes have is printed once, after the scenes.
static void write_scenes(GString *page, const SkinScene *const *scenes) {
    g_autoptr(GArray) entries = gather_entries(scenes);
    for (int scene = 0; scenes[scene]; scene++)
        write_scene(page, scenes, scene, entries);
    for (guint i = 0; i < entries->len; i++) {
        if (!starts_shared_set(entries, i))
            continue;
        uint64_t set = g_array_index(entries, Entry, i).scenes;
        g_autofree char *title = join_scene_names(scenes, set, ", ");
        g_string_append_printf(page, "## Names of %s\n\n", title);
        write_entries(page, entries, set);
    }
}

static void write_limits(GString *page) {
    static const struct {
        const char *what;
        size_t limit;
    } LIMITS[] = {
        {"Megabytes of text, with all includes", LIMIT_TEXT_BYTES / MEGABYTES(1)},
        {"Files of text", LIMIT_INCLUDES},
        {"Includes within includes", LIMIT_INCLUDE_DEPTH},
        {"Brackets within brackets", LIMIT_NESTING},
        {"Words and signs", LIMIT_SKIN_TOKENS},
        {"Elements, with loops and components unrolled", LIMIT_SKIN_ELEMENTS},
        {"Turns of all loops together", LIMIT_SKIN_LOOP_TURNS},
        {"Pictures and fonts", LIMIT_SKIN_SOURCES},
        {"Operations in a frame", LIMIT_SKIN_FRAME_COST},
    };
    g_string_append(page, "## Limits\n\n| What | At most |\n|---|---|\n");
    for (size_t i = 0; i < G_N_ELEMENTS(LIMITS); i++)
        g_string_append_printf(page, "| %s | %zu |\n", LIMITS[i].what, LIMITS[i].limit);
}

char *skin_reference(const SkinScene *const *scenes) {
    GString *page =
        g_string_new("# Skin reference\n\n`beatfall skin reference` prints this page from "
                     "the tables that skins are checked against. [Skins](skins.md) "
                     "explains the language.\n\nScenes:");
    for (const SkinScene *const *scene = scenes; *scene; scene++)
        g_string_append_printf(page, " [%s](#scene-%s)", (*scene)->name, (*scene)->name);
    g_string_append(page, "\n\n");
    write_syntax(page);
    write_elements(page);
    write_expressions(page, scenes[0]);
    write_scenes(page, scenes);
    write_limits(page);
    return g_string_free(page, FALSE);
}
