#include "history/report/page.h"

#include "history/timeline.h"

void page_add(GString *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page, markup);
}

void page_add_count(GString *page, int64_t count) {
    if (count >= 1000)
        page_add_count(page, count / 1000);
    g_string_append_printf(page, count >= 1000 ? ",%03d" : "%d", (int)(count % 1000));
}

const char *lamp_class(int lamp) {
    return lamp == NO_LAMP ? "unplayed" : LAMP_NAMES[lamp];
}

void page_add_lamp(GString *page, int lamp) {
    g_autofree char *words = g_strdup(lamp == NO_LAMP ? "no lamp" : LAMP_NAMES[lamp]);
    page_add(page, "<span class=\"lamp %s\">%s</span>", lamp_class(lamp),
             g_strdelimit(words, "_", ' '));
}

void page_add_time(GString *page, int64_t time, const char *format) {
    g_autofree char *text = timeline_format_time(time, format);
    page_add(page, "%s", text);
}

void page_begin_section(GString *page, const char *title, const char *explanation) {
    page_add(page, "\n<section><h2>%s</h2><p class=\"lead\">%s</p>\n", title, explanation);
}

void page_begin_card(GString *page, const char *title, const char *explanation) {
    page_add(page, "<article><h3>%s</h3><p class=\"note\">%s</p>\n", title, explanation);
}

void page_end(GString *page, const char *element) {
    page_add(page, "</%s>\n", element);
}
