#include "skin/lr2/write/write.h"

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
