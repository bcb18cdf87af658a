#include "screens/select/query_form.h"

#include "library/table.h"
#include "settings/labels.h"

#include <glib/gi18n.h>

enum { ROW_TABLE, ROW_LOWEST, ROW_HIGHEST };

// A row's choice 0 is "any". Its others are its field followed by each of `conditions`.
static const struct {
    const char *label, *field, *conditions;
} ROWS[QUERY_FORM_ROWS] = {
    [ROW_TABLE] = {.label = N_("Table")},
    [ROW_LOWEST] = {.label = N_("From level")},
    [ROW_HIGHEST] = {.label = N_("To level")},
    {N_("Lamp"), "lamp",
     "<easy <normal <hard <exhard <full_combo :none :failed :assist :easy :normal :hard :exhard "
     ">=easy >=hard >=full_combo"},
    {"BP", "bp", "<=5 <=10 <=20 <=30 <=50 <=75 <=100 <=200 >30 >50 >100"},
    {N_("Grade"), "grade", "<a <aa <aaa :a :aa :aaa >=a >=aa"},
    {N_("Density"), "density", "<5 <10 <15 <20 <25 >=10 >=15 >=20 >=25"},
    {"BPM", "bpm", "<120 <150 <180 >=150 >=180 >=200"},
    {N_("Days since played"), "played", ":0 <=1 <=7 <=30 >7 >30 >90 >365"},
    {N_("Chance"), "chance", ">=20 >=40 >=60 >=80 <20 <50"},
    {N_("Rival ahead"), "rival", ":any"},
    {N_("Sort by"), "sort", ":bp :rate :played :plays :density :added :lamp :bpm :level :chance"},
};

// Counted from 1 among those that have levels. NULL past them, as after one is removed.
static const Table *table_at(const GPtrArray *tables, int number) {
    for (guint i = 0; i < tables->len; i++) {
        const Table *table = tables->pdata[i];
        if (table->levels->len > 0 && --number == 0)
            return table;
    }
    return NULL;
}

static const TableLevel *level_of(const QueryForm *form, const GPtrArray *tables, int row) {
    const Table *table = table_at(tables, form->choices[ROW_TABLE]);
    guint number = (guint)form->choices[row];
    return table && number > 0 && number <= table->levels->len
               ? &g_array_index(table->levels, TableLevel, number - 1)
               : NULL;
}

static int count_choices(const QueryForm *form, const GPtrArray *tables, int row) {
    if (ROWS[row].field) {
        g_auto(GStrv) conditions = g_strsplit(ROWS[row].conditions, " ", -1);
        return 1 + (int)g_strv_length(conditions);
    }
    if (row != ROW_TABLE) {
        const Table *table = table_at(tables, form->choices[ROW_TABLE]);
        return 1 + (table ? (int)table->levels->len : 0);
    }
    int count = 1;
    while (table_at(tables, count))
        count++;
    return count;
}

void query_form_step(QueryForm *form, const GPtrArray *tables, int row, int steps) {
    int count = count_choices(form, tables, row);
    form->choices[row] = ((form->choices[row] + steps) % count + count) % count;
    if (row == ROW_TABLE)
        form->choices[ROW_LOWEST] = form->choices[ROW_HIGHEST] = 0;
}

const char *query_form_label(int row) {
    return _(ROWS[row].label);
}

static char *condition_of(const QueryForm *form, int row) {
    g_auto(GStrv) conditions = g_strsplit(ROWS[row].conditions, " ", -1);
    return g_strdup(conditions[form->choices[row] - 1]);
}

char *query_form_value(const QueryForm *form, const GPtrArray *tables, int row) {
    const Table *table = row == ROW_TABLE ? table_at(tables, form->choices[row]) : NULL;
    const TableLevel *level =
        row == ROW_LOWEST || row == ROW_HIGHEST ? level_of(form, tables, row) : NULL;
    if (table || level)
        return g_strdup(table ? table->name : level->title);
    if (!ROWS[row].field || form->choices[row] == 0)
        return g_strdup("–");
    g_autofree char *condition = condition_of(form, row);
    if (g_str_equal(ROWS[row].field, "sort"))
        return g_strdup(setting_choice_label(condition + 1));
    GString *text = g_string_new(condition);
    static const char *const SPELLINGS[][2] = {{"<=", "≤ "}, {">=", "≥ "}, {"<", "< "},
                                               {">", "> "},  {":", ""},    {"_", " "}};
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++)
        g_string_replace(text, SPELLINGS[i][0], SPELLINGS[i][1], 0);
    char *value = g_ascii_strup(text->str, -1);
    g_string_free(text, TRUE);
    return value;
}

static void append_table_term(GString *text, const char *sign, const char *value) {
    const char *quote = strchr(value, ' ') || strstr(value, "　") ? "\"" : "";
    g_string_append_printf(text, "table%s%s%s%s ", sign, quote, value, quote);
}

char *query_form_text(const QueryForm *form, const GPtrArray *tables) {
    GString *text = g_string_new(NULL);
    const Table *table = table_at(tables, form->choices[ROW_TABLE]);
    const TableLevel *lowest = level_of(form, tables, ROW_LOWEST);
    const TableLevel *highest = level_of(form, tables, ROW_HIGHEST);
    if (lowest)
        append_table_term(text, lowest == highest ? ":" : ">=", lowest->title);
    if (highest && highest != lowest)
        append_table_term(text, "<=", highest->title);
    if (table && !lowest && !highest)
        append_table_term(text, ":", *table->symbol ? table->symbol : table->name);
    for (int row = ROW_HIGHEST + 1; row < QUERY_FORM_ROWS; row++) {
        g_autofree char *condition = form->choices[row] > 0 ? condition_of(form, row) : NULL;
        if (condition)
            g_string_append_printf(text, "%s%s ", ROWS[row].field, condition);
    }
    return g_strchomp(g_string_free(text, FALSE));
}
