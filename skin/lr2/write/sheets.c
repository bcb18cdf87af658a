// The skin's file with its directives, and an included file for each one that LR2's skin has.
#include "base/keys.h"
#include "skin/lr2/naming.h"
#include "skin/lr2/write/write.h"

#include <string.h>

enum { LONGEST_WAIT_MS = 600000 };

typedef struct {
    Importer *importer;
    GHashTable *names; // of the included files, by their text
} Writer;

G_GNUC_PRINTF(4, 5)
static void add_line(Importer *importer, GArray *lines, const When *when, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Line line = {when_at_load(importer->logic, when),
                 importer_take(importer, g_strdup_vprintf(format, arguments))};
    va_end(arguments);
    if (line.when != NEVER)
        g_array_append_val(lines, line);
}

static void write_items(Writer *writer, const Sheet *sheet, GArray *lines);

// Returns the file's name, or NULL if it would be empty. Readings that came out alike share one.
static const char *write_included(Writer *writer, const Sheet *sheet) {
    Importer *importer = writer->importer;
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    write_items(writer, sheet, lines);
    g_autoptr(GString) text = g_string_new(NULL);
    lr2_layout_lines(importer, lines, when_at_load(importer->logic, sheet->when), text);
    const char *key = importer_text(importer, "%s", text->str);
    const char *name = g_hash_table_lookup(writer->names, key);
    if (name || text->len == 0)
        return name;
    const char *words = lr2_name_words(importer, lr2_name_stem(importer, sheet->name));
    name = importer_text(importer, "%s.inc",
                         lr2_name_claim(importer, NAMES_FILE, *words ? words : "part"));
    if (importer->failed)
        return NULL;
    g_hash_table_insert(writer->names, (void *)key, (void *)name);
    bundle_add_text(importer->bundle, name, g_steal_pointer(&text));
    return name;
}

static void write_items(Writer *writer, const Sheet *sheet, GArray *lines) {
    Importer *importer = writer->importer;
    for (guint i = 0; i < sheet->items->len && importer_spend(importer, 1); i++) {
        const Item *item = sheet->items->pdata[i];
        const char *included = item->sheet ? write_included(writer, item->sheet) : NULL;
        if (included)
            add_line(importer, lines, item->when, "#INCLUDE \"%s\"", included);
        if (item->comment)
            add_line(importer, lines, item->when, "// %s", item->comment);
        if (item->source)
            lr2_write_source(importer, item, lines);
        for (guint each = 0; item->objects && each < item->objects->len; each++)
            lr2_write_object(importer, item->objects->pdata[each], lines);
    }
}

static void write_identity(const Importer *importer, GString *text) {
    g_string_append(text, "// Imported from a skin for LR2. To see your changes as you save:\n"
                          "//     beatfall skin preview " LR2_IMPORT_SKIN "\n");
    if (importer->title && *importer->title)
        g_string_append_printf(text, "#TITLE \"%s\"\n", importer->title);
    if (importer->author && *importer->author)
        g_string_append_printf(text, "#AUTHOR \"%s\"\n", importer->author);
    g_string_append(text, "#TYPE \"play\"\n");
    const char *gap = "#MODES ";
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (importer->modes >> mode & 1U) {
            g_string_append_printf(text, "%s\"%s\"", gap, mode_name(mode));
            gap = ", ";
        }
    }
    g_string_append_printf(text, "\n#RESOLUTION \"%dx%d\"%s\n\n", importer->canvas.width,
                           importer->canvas.height,
                           importer->canvas_is_guessed ? " // a guess: the skin does not say" : "");
}

static void write_option(const Option *option, GString *text) {
    g_string_append_printf(text, "#OPTION \"%s\"", option->title);
    for (guint i = 0; i < option->labels->len; i++)
        g_string_append_printf(text, ", %s: \"%s\"", (const char *)option->variables->pdata[i],
                               (const char *)option->labels->pdata[i]);
    g_string_append(text, option->is_setting ? " // a setting in LR2\n" : "\n");
}

static void write_choice(Importer *importer, const Choice *choice, GString *text) {
    const char *pattern = choice->first_use.name;
    if (!pattern) {
        importer_note(importer, choice->row->place, "#CUSTOMFILE is left out: no path uses it");
    } else if (choice->has_other_uses) {
        g_string_append_printf(text, "#OPTION \"%s\", %s =", choice->title, choice->variable);
        for (guint i = 0; i < choice->stems->len; i++) {
            const char *stem = choice->stems->pdata[i];
            g_string_append_printf(text, "%s \"%s\": \"%s\"", i > 0 ? "," : "", stem, stem);
        }
        g_string_append_c(text, '\n');
    } else {
        size_t star = strcspn(pattern, "*");
        g_autofree char *before = g_regex_escape_string(pattern, (int)star);
        g_autofree char *after = g_regex_escape_string(pattern + star + 1, -1);
        Spot initial =
            lr2_theme_with_stem(importer->theme, choice->first_use, choice->stems->pdata[0]);
        g_string_append_printf(text, "#FILE \"%s\", %s: \"%s[^/]+%s\", \"%s\"\n", choice->title,
                               choice->variable, before, after, initial.name);
    }
}

// The sum of two settings. Where the chart would decide between times, the last one stands.
static void write_time(Importer *importer, const char *name, const GArray *first,
                       const GArray *second, GArray *lines) {
    for (guint i = 0; i < first->len * second->len && importer_spend(importer, 1); i++) {
        Case a = g_array_index(first, Case, i / second->len);
        Case b = g_array_index(second, Case, i % second->len);
        add_line(importer, lines, when_and(importer->logic, a.when, b.when), "#%s %s", name,
                 lr2_spell_number(importer, CLAMP(a.value + b.value, 0, LONGEST_WAIT_MS) / 1000.0));
    }
}

static void write_times(Importer *importer, GArray *lines) {
    GArray *const *settings = importer->settings;
    g_autoptr(GArray) zero = lr2_cases_new(ALWAYS, 0);
    write_time(importer, "LOADEND", settings[SETTING_LOAD_START], settings[SETTING_LOAD_END],
               lines);
    write_time(importer, "READY", settings[SETTING_PLAY_START], zero, lines);
    write_time(importer, "FADEOUT", settings[SETTING_FADE_OUT], zero, lines);
    write_time(importer, "CLOSE", settings[SETTING_CLOSE], zero, lines);
}

void lr2_write_skin(Importer *importer) {
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) body = g_array_new(FALSE, FALSE, sizeof(Line));
    write_items(&(Writer){importer, names}, importer->main_sheet, body);
    for (guint i = 0; i < importer->objects->len; i++) {
        const Object *object = importer->objects->pdata[i];
        if (object->source && !object->item)
            importer_tally(importer, object->source, "it has no #DST_ row");
    }

    // The head comes last, since the body decides which of LR2's settings it offers.
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    write_times(importer, lines);
    add_line(importer, lines, importer->world, "%s", "");
    if (importer->white_picture)
        add_line(importer, lines, importer->world, "[white] = \"%s\"", importer->white_picture);
    g_array_append_vals(lines, body->data, body->len);

    GString *text = g_string_new(NULL);
    write_identity(importer, text);
    for (guint i = 0; i < importer->options->len; i++)
        write_option(importer->options->pdata[i], text);
    for (guint i = 0; i < importer->choices->len; i++)
        write_choice(importer, importer->choices->pdata[i], text);
    if (!g_str_has_suffix(text->str, "\n\n"))
        g_string_append_c(text, '\n');
    lr2_layout_lines(importer, lines, importer->world, text);
    bundle_add_text(importer->bundle, LR2_IMPORT_SKIN, text);
}
