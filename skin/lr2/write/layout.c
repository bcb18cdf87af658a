// Lines on the page: #IF around them, loops for those that repeat, and breaks in long ones.
#include "skin/lr2/write/write.h"

#include <string.h>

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

void lr2_layout_lines(Importer *importer, const GArray *lines, const When *known, GString *text) {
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
