// LR2 has no loops, so a skin says everything once for each lane. This finds such runs in the
// finished text: statements that are the same but for some numbers and colours.
#include "skin/lr2/naming.h"
#include "skin/lr2/write/write.h"

#include <string.h>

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

Loop lr2_loop_find(Importer *importer, const Line *lines, guint count) {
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
