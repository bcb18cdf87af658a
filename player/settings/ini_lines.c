#include "settings/ini_lines.h"

static void line_free(void *pointer) {
    IniLine *line = pointer;
    g_free(line->text);
    g_free(line->section);
    g_free(line->name);
    g_free(line->value);
    g_free(line);
}

// Of any blanks: a Japanese input method types wide ones, and web pages hold unbreakable ones.
static char *trimmed(const char *start, const char *end) {
    while (start < end && g_unichar_isspace(g_utf8_get_char(start)))
        start = g_utf8_next_char(start);
    while (start < end && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
        end = g_utf8_prev_char(end);
    return g_strndup(start, (size_t)(end - start));
}

char *ini_trimmed(const char *text) {
    return trimmed(text, text + strlen(text));
}

static char *unquoted(const char *value) {
    size_t length = strlen(value);
    bool is_quoted = length >= 2 && value[0] == '"' && strchr(value + 1, '"') == value + length - 1;
    return is_quoted ? g_strndup(value + 1, length - 2) : g_strdup(value);
}

char *ini_quoted(const char *value) {
    g_autofree char *bare = ini_trimmed(value);
    bool loses_blanks = !g_str_equal(bare, value) && !strchr(value, '"');
    return loses_blanks ? g_strconcat("\"", value, "\"", NULL) : g_strdup(value);
}

static IniLine *line_new(const char *text, const char *section) {
    IniLine *line = g_new0(IniLine, 1);
    line->text = g_strdup(text);
    g_autofree char *content = ini_trimmed(text);
    const char *end = content + strlen(content), *equals = strchr(content, '=');
    if (*content == '[' && end[-1] == ']') {
        line->section = trimmed(content + 1, end - 1);
        return line;
    }
    line->section = g_strdup(section);
    if (*content == '\0' || *content == '#' || *content == ';')
        return line;
    line->is_malformed = !equals || equals == content;
    if (!line->is_malformed) {
        g_autofree char *value = trimmed(equals + 1, end);
        line->name = trimmed(content, equals);
        line->value = unquoted(value);
    }
    return line;
}

GPtrArray *ini_parse(const char *text) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(line_free);
    const char *section = "";
    while (*text) {
        size_t length = strcspn(text, "\n");
        g_autofree char *one = g_strndup(text, length);
        IniLine *line = line_new(one, section);
        g_ptr_array_add(lines, line);
        section = line->section;
        text += length + (text[length] == '\n');
    }
    return lines;
}

static bool is_blank(const IniLine *line) {
    return line->text[strspn(line->text, " \t")] == '\0';
}

// Above the first section, it may be spelt "section.name".
static bool is_line_of(const IniLine *line, const char *section, const char *name) {
    if (!line->name)
        return false;
    if (*line->section)
        return g_ascii_strcasecmp(line->name, name) == 0 &&
               g_ascii_strcasecmp(line->section, section) == 0;
    g_autofree char *whole = g_strjoin(".", section, name, NULL);
    return g_ascii_strcasecmp(line->name, whole) == 0;
}

// Removes the lines of `name`, and returns where its new ones go.
static int make_room(GPtrArray *lines, const char *section, const char *name) {
    int first_old = -1, section_end = -1;
    for (int i = 0; i < (int)lines->len; i++) {
        const IniLine *line = lines->pdata[i];
        bool is_inside = g_ascii_strcasecmp(line->section, section) == 0;
        if (is_line_of(line, section, name)) {
            first_old = first_old < 0 && is_inside ? i : first_old;
            g_ptr_array_remove_index(lines, i--);
        } else if (is_inside && !is_blank(line)) {
            section_end = i + 1;
        }
    }
    if (first_old >= 0 || section_end >= 0)
        return first_old >= 0 ? first_old : section_end;

    if (lines->len > 0 && !is_blank(lines->pdata[lines->len - 1]))
        g_ptr_array_add(lines, line_new("", ""));
    g_autofree char *heading = g_strdup_printf("[%s]", section);
    g_ptr_array_add(lines, line_new(heading, ""));
    return (int)lines->len;
}

void ini_set(GPtrArray *lines, const char *section, const char *name, const char *value) {
    int index = make_room(lines, section, name);
    g_auto(GStrv) items = g_strsplit(*value ? value : " ", "\n", -1);
    for (char **item = items; *item; item++) {
        g_autofree char *text = g_strdup_printf("%s = %s", name, *item);
        g_ptr_array_insert(lines, index++, line_new(g_strchomp(text), section));
    }
}

void ini_remove(GPtrArray *lines, const char *section, const char *name) {
    for (guint i = lines->len; i-- > 0;)
        if (is_line_of(lines->pdata[i], section, name))
            g_ptr_array_remove_index(lines, i);
}

char *ini_format(const GPtrArray *lines) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(text, "%s\n", ((const IniLine *)lines->pdata[i])->text);
    return g_string_free(text, FALSE);
}
