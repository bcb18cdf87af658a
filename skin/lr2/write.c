#include "skin/lr2/write.h"
#include "base/keys.h"
#include "skin/lr2/naming.h"

#include <string.h>

// Lines that one loop can stand for.
typedef struct {
    guint covered;    // lines that it stands for; 0 if there is no loop
    GPtrArray *names; // of its variables
    GPtrArray *turns; // their values, as the items of a list
    GPtrArray *body;
} Loop;

Draft lr2_draft_new(Importer *importer, const char *kind, const When *when) {
    enum { STEPS_PER_DRAFT = 20 };
    importer_spend(importer, STEPS_PER_DRAFT);
    return (Draft){importer,
                   kind,
                   .what = importer_list(importer),
                   .conditions = importer_list(importer),
                   .where = importer_list(importer),
                   .when = when,
                   .shown = ALWAYS};
}

void lr2_draft_put(const Draft *draft, GPtrArray *part, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(part,
                    (void *)importer_take(draft->importer, g_strdup_vprintf(format, arguments)));
    va_end(arguments);
}

void lr2_draft_refuse(Draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!draft->problem)
        draft->problem = importer_take(draft->importer, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static void append_part(GString *text, const char *open, const GPtrArray *part, const char *close) {
    for (guint i = 0; i < part->len; i++)
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : open, (const char *)part->pdata[i]);
    g_string_append(text, part->len > 0 ? close : "");
}

const char *lr2_draft_finish(Draft *draft, GArray *lines) {
    Importer *importer = draft->importer;
    Logic *logic = importer->logic;
    const When *needed = when_and(logic, draft->when, draft->shown);
    if (needed == NEVER)
        lr2_draft_refuse(draft, "its options never all hold");
    if (draft->problem)
        return draft->problem;
    const When *loaded = when_at_load(logic, draft->when);
    const When *live = when_given(logic, needed, loaded);
    if (live != ALWAYS)
        lr2_draft_put(draft, draft->conditions, "%s",
                      importer_take(importer, when_text(logic, live, ", ")));

    GString *text = g_string_new(draft->kind);
    if (draft->source)
        g_string_append_printf(text, "[%s]", draft->source);
    append_part(text, "(", draft->what, ")");
    append_part(text, " <", draft->conditions, ">");
    append_part(text, " {", draft->where, "}");
    g_array_append_vals(lines, &(Line){loaded, importer_take(importer, g_string_free(text, FALSE))},
                        1);
    return NULL;
}

const char *lr2_spell_number(Importer *importer, double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return importer_text(importer, "%s",
                         g_ascii_formatd(text, sizeof text, "%.12g", number == 0 ? 0 : number));
}

const char *lr2_spell_text(Importer *importer, const char *text) {
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "{", "{{", 0);
    g_string_replace(escaped, "}", "}}", 0);
    return importer_text(importer, "\"%s\"", escaped->str);
}

// Lines on the page: #IF around them, loops for those that repeat, and breaks in long ones.

enum { PAGE_WIDTH = 100, INDENT = 4 };

typedef struct {
    Importer *importer;
    GString *text;
    const When *known;
    const When *open;    // the branch at hand; `known` outside an #IF
    const When *decided; // it, or an earlier branch of its #IF
} Page;

static void leave_blank_line(const Page *page) {
    const GString *text = page->text;
    const char *line = text->str + text->len - (text->len > 0);
    while (line > text->str && line[-1] != '\n')
        line--;
    bool opens = g_str_has_prefix(line, "#IF") || g_str_has_prefix(line, "#ELSE");
    if (*line && *line != '\n' && !opens && !g_str_has_prefix(line + strspn(line, " "), "//"))
        g_string_append_c(page->text, '\n');
}

static void enter_branch(Page *page, const When *when) {
    Logic *logic = page->importer->logic;
    if (when == page->open)
        return;
    const When *left = when_without(logic, page->known, page->decided);
    bool is_open = page->open != page->known;
    bool continues = is_open && when_without(logic, when, left) == NEVER;
    if (is_open && !continues)
        g_string_append(page->text, "#ENDIF\n");
    if (continues && when == left) {
        g_string_append(page->text, "#ELSE\n");
    } else if (when != page->known) {
        g_autofree char *test =
            when_text(logic, when_given(logic, when, continues ? left : page->known), " && ");
        g_string_append_printf(page->text, "#%s %s\n", continues ? "ELSEIF" : "IF", test);
    }
    page->decided = continues ? when_or(logic, page->decided, when) : when;
    page->open = when;
}

// The first `wanted` that is outside all brackets and quotes, or else the text's end.
static const char *find_outside(const char *text, const char *wanted) {
    int depth = 0;
    for (; *text && (depth > 0 || !g_str_has_prefix(text, wanted)); text++) {
        if (*text == '"')
            text = strchr(text + 1, '"');
        depth += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
    }
    return text;
}

// As many of a list's items to a line as fit.
static void pack(const Page *page, const char *items, int indent) {
    for (int column = 0; *items;) {
        int length = (int)(find_outside(items, ", ") - items);
        if (column == 0 || column + length + 2 > PAGE_WIDTH) {
            g_string_append_printf(page->text, "\n%*s", indent - 1, "");
            column = indent - 1;
        }
        g_string_append_printf(page->text, " %.*s,", length, items);
        column += length + 2;
        items += length + (items[length] ? strlen(", ") : 0);
    }
    g_string_append_c(page->text, '\n');
}

static void write_line(const Page *page, const char *line, int indent) {
    bool is_long = g_ascii_isalpha(*line) && indent + (int)strlen(line) > PAGE_WIDTH;
    const char *braces = is_long ? find_outside(line, " {") : "";
    if (!*braces) {
        g_string_append_printf(page->text, "%*s%s\n", indent, "", line);
        return;
    }
    g_string_append_printf(page->text, "%*s%.*s {", indent, "", (int)(braces - line), line);
    g_autofree char *items = g_strndup(braces + strlen(" {"), strlen(braces) - strlen(" {}"));
    pack(page, items, indent + INDENT);
    g_string_append_printf(page->text, "%*s}\n", indent, "");
}

static char *joined(GPtrArray *items) {
    g_ptr_array_add(items, NULL);
    return g_strjoinv(", ", (char **)items->pdata);
}

static void write_loop(const Page *page, Loop loop, int indent) {
    g_autofree char *names = joined(loop.names);
    g_autofree char *turns = joined(loop.turns);
    g_string_append_printf(page->text, "%*sfor %s in [", indent, "", names);
    if ((size_t)indent + strlen(names) + strlen(turns) + strlen("for  in [] {") <= PAGE_WIDTH) {
        g_string_append_printf(page->text, "%s] {\n", turns);
    } else {
        pack(page, turns, indent + INDENT);
        g_string_append_printf(page->text, "%*s] {\n", indent, "");
    }
    for (guint i = 0; i < loop.body->len; i++)
        write_line(page, loop.body->pdata[i], indent + INDENT);
    g_string_append_printf(page->text, "%*s}\n", indent, "");
}

static Loop lr2_loop_find(Importer *importer, const Line *lines, guint count);

// Appends the lines with #IF around those that need more than `known`, in loops where they repeat.
static void lr2_layout_lines(Importer *importer, const GArray *lines, const When *known,
                             GString *text) {
    Page page = {importer, text, known, known, NEVER};
    for (guint i = 0; i < lines->len && importer_spend(importer, 1);) {
        const Line *line = &g_array_index(lines, Line, i);
        Loop loop = lr2_loop_find(importer, line, lines->len - i);
        enter_branch(&page, line->when);
        int indent = page.open == known ? 0 : INDENT;
        if (*line->text == '/' || !*line->text)
            leave_blank_line(&page);
        if (loop.covered > 0)
            write_loop(&page, loop, indent);
        else if (*line->text)
            write_line(&page, line->text, indent);
        i += MAX(loop.covered, 1);
    }
    enter_branch(&page, known);
}

// LR2 has no loops, so a skin says everything once for each lane. This finds such runs in the
// finished text: statements that are the same but for some numbers and colours.

// Past these, a loop is harder to read than the lines that it stands for.
enum { LONGEST_BODY = 6, FEWEST_TURNS = 3, MOST_TURNS = 20, MOST_VARIABLES = 5 };

typedef struct {
    const char *start;
    int length;
} Value;

// The next number or colour outside quotes and names. `start` is NULL if there is none.
static Value next_value(const char *at) {
    for (; *at; at++) {
        if (*at == '"')
            at = strchr(at + 1, '"');
        else if (g_ascii_isalpha(*at) || *at == '$' || *at == '_')
            at += strspn(at + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
        else if (g_ascii_isdigit(*at) || *at == '#' || (*at == '-' && g_ascii_isdigit(at[1])))
            return (Value){at, 1 + (int)strspn(at + 1, G_CSET_DIGITS "abcdef.")};
    }
    return (Value){0};
}

static bool same_but_for_values(const char *a, const char *b) {
    for (;;) {
        Value left = next_value(a);
        Value right = next_value(b);
        if (!left.start || !right.start)
            return strcmp(a, b) == 0;
        if (left.start - a != right.start - b || strncmp(a, b, (size_t)(left.start - a)) != 0)
            return false;
        a = left.start + left.length;
        b = right.start + right.length;
    }
}

// After the parameter that the value belongs to.
static const char *name_of_value(Importer *importer, const char *text, Value value) {
    if (value.start[-1] == '[')
        return "lane";
    if (value.start[value.length] == ':')
        return "time";
    const char *end = value.start;
    while (end > text && !(end[0] == ':' && g_ascii_isalpha(end[-1])))
        end--;
    const char *start = end;
    while (start > text && (g_ascii_isalpha(start[-1]) || start[-1] == '_'))
        start--;
    const char *name = importer_take(importer, g_strndup(start, (size_t)(end - start)));
    const char *braces = strstr(text, " {");
    bool is_cell = strlen(name) == 1 && (!braces || start < braces);
    return !*name ? "value"
           : strcmp(name, "index") == 0
               ? "lane"
               : importer_text(importer, "%s%s", is_cell ? "cell_" : "", name);
}

typedef struct {
    Importer *importer;
    guint turns;
    GPtrArray *names;
    GPtrArray *columns; // for each name, its values with commas between them
} Table;

// Values that go together in every turn share a variable.
static const char *variable_for(Table *table, const char *column, const char *wanted) {
    guint index = 0;
    if (g_ptr_array_find(table->columns, column, &index))
        return table->names->pdata[index];
    const char *name = importer_text(table->importer, "$%s", wanted);
    for (int number = 2; g_ptr_array_find(table->names, name, NULL) ||
                         lr2_name_is_taken(table->importer, NAMES_VARIABLE, name);
         number++)
        name = importer_text(table->importer, "$%s%d", wanted, number);
    g_ptr_array_add(table->columns, (void *)column);
    g_ptr_array_add(table->names, (void *)name);
    return name;
}

// The statement that `first` and every `period`th line after it are cases of.
static const char *generalise(Table *table, const Line *first, guint period) {
    const char *rests[MOST_TURNS];
    for (guint turn = 0; turn < table->turns; turn++)
        rests[turn] = first[(size_t)turn * period].text;
    GString *body = g_string_new(NULL);
    const char *rest = first->text;
    for (Value value; (value = next_value(rest)).start && table->names->len <= MOST_VARIABLES;) {
        g_autoptr(GString) column = g_string_new(NULL);
        bool varies = false;
        for (guint turn = 0; turn < table->turns; turn++) {
            Value own = next_value(rests[turn]);
            varies |= own.length != value.length ||
                      strncmp(own.start, value.start, (size_t)value.length) != 0;
            g_string_append_printf(column, "%s%.*s", turn > 0 ? "," : "", own.length, own.start);
            rests[turn] = own.start + own.length;
        }
        g_string_append_len(body, rest, value.start - rest + (varies ? 0 : value.length));
        if (varies)
            g_string_append(body,
                            variable_for(table, importer_text(table->importer, "%s", column->str),
                                         name_of_value(table->importer, first->text, value)));
        rest = value.start + value.length;
    }
    return importer_take(table->importer, g_string_free(g_string_append(body, rest), FALSE));
}

static GPtrArray *spell_turns(const Table *table) {
    Importer *importer = table->importer;
    GPtrArray *turns = importer_list(importer);
    g_ptr_array_set_size(turns, (int)table->turns);
    guint count = table->columns->len;
    for (guint i = 0; i < count; i++) {
        g_auto(GStrv) values = g_strsplit(table->columns->pdata[i], ",", -1);
        for (guint turn = 0; turn < table->turns; turn++)
            turns->pdata[turn] = (void *)importer_text(importer, "%s%s%s%s",
                                                       i > 0 ? (const char *)turns->pdata[turn]
                                                       : count > 1 ? "["
                                                                   : "",
                                                       i > 0 ? ", " : "", values[turn],
                                                       count > 1 && i == count - 1 ? "]" : "");
    }
    return turns;
}

static Loop loop_with_period(Importer *importer, const Line *lines, guint count, guint period) {
    guint alike = period;
    while (alike < MIN(count, period * MOST_TURNS) &&
           same_but_for_values(lines[alike - period].text, lines[alike].text))
        alike++;
    if (alike / period < FEWEST_TURNS || !importer_spend(importer, alike))
        return (Loop){0};
    Table table = {importer, alike / period, importer_list(importer), importer_list(importer)};
    GPtrArray *body = importer_list(importer);
    for (guint i = 0; i < period; i++)
        g_ptr_array_add(body, (void *)generalise(&table, &lines[i], period));
    if (table.names->len == 0 || table.names->len > MOST_VARIABLES)
        return (Loop){0};
    return (Loop){table.turns * period, table.names, spell_turns(&table), body};
}

// The loop that best stands for the first of these statements, which differ only in numbers.
static Loop lr2_loop_find(Importer *importer, const Line *lines, guint count) {
    guint usable = 0;
    while (usable < MIN(count, LONGEST_BODY * MOST_TURNS) && lines[usable].when == lines->when &&
           g_ascii_isalpha(*lines[usable].text))
        usable++;
    Loop best = {0};
    for (guint period = 1; period <= LONGEST_BODY; period++) {
        Loop loop = loop_with_period(importer, lines, usable, period);
        if (loop.covered > best.covered)
            best = loop;
    }
    return best;
}

// The skin's file with its directives, and an included file for each one that LR2's skin has.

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

static void write_items(Writer *writer, const ScriptFile *script, GArray *lines);

// Returns the file's name, or NULL if it would be empty. Readings that came out alike share one.
static const char *write_included(Writer *writer, const ScriptFile *script) {
    Importer *importer = writer->importer;
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    write_items(writer, script, lines);
    g_autoptr(GString) text = g_string_new(NULL);
    lr2_layout_lines(importer, lines, when_at_load(importer->logic, script->when), text);
    const char *key = importer_text(importer, "%s", text->str);
    const char *name = g_hash_table_lookup(writer->names, key);
    if (name || text->len == 0)
        return name;
    const char *words = lr2_name_words(importer, lr2_name_stem(importer, script->name));
    name = importer_text(importer, "%s.inc",
                         lr2_name_claim(importer, NAMES_FILE, *words ? words : "part"));
    if (importer->failed)
        return NULL;
    g_hash_table_insert(writer->names, (void *)key, (void *)name);
    bundle_add_text(importer->bundle, name, g_steal_pointer(&text));
    return name;
}

static void write_items(Writer *writer, const ScriptFile *script, GArray *lines) {
    Importer *importer = writer->importer;
    for (guint i = 0; i < script->items->len && importer_spend(importer, 1); i++) {
        const Item *item = script->items->pdata[i];
        const char *included = item->script ? write_included(writer, item->script) : NULL;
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

// Nobody can edit a skin that is used in place, so there the player corrects a wrong guess.
static void write_canvas(Importer *importer, GString *text) {
    const char *size =
        importer_text(importer, "%dx%d", importer->canvas.width, importer->canvas.height);
    if (!importer->is_in_place || !importer->canvas_is_guessed) {
        g_string_append_printf(text, "#RESOLUTION \"%s\"%s\n\n", size,
                               importer->canvas_is_guessed ? " // a guess: the skin does not say"
                                                           : "");
        return;
    }
    static const char *const SIZES[] = {"640x480", "1280x720", "1920x1080", "3840x2160"};
    const char *variable = lr2_name_claim(importer, NAMES_VARIABLE, "$screen_size");
    g_string_append_printf(text, "#OPTION \"%s\", %s = \"%s\": \"%s\"",
                           lr2_name_claim(importer, NAMES_TITLE, "Screen size"), variable, size,
                           size);
    for (size_t i = 0; i < G_N_ELEMENTS(SIZES); i++)
        if (strcmp(SIZES[i], size) != 0)
            g_string_append_printf(text, ", \"%s\": \"%s\"", SIZES[i], SIZES[i]);
    g_string_append_printf(text, "\n#RESOLUTION %s\n\n", variable);
}

static void write_identity(Importer *importer, GString *text) {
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
    g_string_append_c(text, '\n');
    write_canvas(importer, text);
}

static void write_option(const Option *option, GString *text) {
    g_string_append_printf(text, "#OPTION \"%s\"", option->title);
    for (guint i = 0; i < option->labels->len; i++)
        g_string_append_printf(text, ", %s: \"%s\"", (const char *)option->variables->pdata[i],
                               (const char *)option->labels->pdata[i]);
    g_string_append(text, option->is_setting ? " // a setting in LR2\n" : "\n");
}

static void write_offset(const Offset *offset, GString *text) {
    for (OffsetPart part = 0; part < OFFSET_PART_COUNT; part++)
        if (offset->titles[part])
            g_string_append_printf(text, "#NUMBER \"%s\", %s: 0, %s\n", offset->titles[part],
                                   offset->variables[part],
                                   part == OFFSET_A ? "-255..255" : "-2000..2000");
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

// Notes enter at the top of the screen, and fall as far as the first lane is from there.
static void write_lane_height(Importer *importer, GArray *lines) {
    const When *left = importer->world;
    for (guint i = 0; i < importer->objects->len && importer_spend(importer, 1); i++) {
        const Object *lane = importer->objects->pdata[i];
        bool is_first_key =
            lane->spec->kind == OBJECT_LANE && lane->index == 1 && lane->keys->len > 0;
        const When *when = is_first_key ? when_and(importer->logic, left,
                                                   when_at_load(importer->logic, lane->when))
                                        : NEVER;
        if (when == NEVER)
            continue;
        add_line(importer, lines, when, "%s = %d", importer->lane_height,
                 lr2_row_number(lane->keys->pdata[lane->keys->len - 1], DST_Y));
        left = when_without(importer->logic, left, when);
    }
    add_line(importer, lines, left, "%s = 0", importer->lane_height);
}

void lr2_write_skin(Importer *importer) {
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) body = g_array_new(FALSE, FALSE, sizeof(Line));
    write_items(&(Writer){importer, names}, importer->main_file, body);
    for (guint i = 0; i < importer->objects->len; i++) {
        const Object *object = importer->objects->pdata[i];
        if (object->source && !object->item)
            importer_tally(importer, object->source, "it has no #DST_ row");
    }

    // The head comes last, since the body decides which of LR2's settings it offers.
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    write_times(importer, lines);
    add_line(importer, lines, importer->world, "%s", "");
    if (importer->lane_height)
        write_lane_height(importer, lines);
    if (importer->white_picture)
        add_line(importer, lines, importer->world, "[white] = \"%s\"", importer->white_picture);
    g_array_append_vals(lines, body->data, body->len);

    GString *text = g_string_new(NULL);
    write_identity(importer, text);
    for (guint i = 0; i < importer->options->len; i++)
        write_option(importer->options->pdata[i], text);
    for (guint i = 0; i < importer->choices->len; i++)
        write_choice(importer, importer->choices->pdata[i], text);
    for (guint i = 0; i < importer->offsets->len; i++)
        write_offset(importer->offsets->pdata[i], text);
    if (!g_str_has_suffix(text->str, "\n\n"))
        g_string_append_c(text, '\n');
    lr2_layout_lines(importer, lines, importer->world, text);
    bundle_add_text(importer->bundle, LR2_IMPORT_SKIN, text);
}
