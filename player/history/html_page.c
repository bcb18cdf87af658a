#include "history/html_page.h"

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

// The report's style sheet. A class that names a colour sets --c, and whatever carries it is
// drawn in that colour.

static const char *const RULES[] = {
    ":root{color-scheme:dark;--back:#0e1016;--panel:#181b24;--rule:#2a2f3d;--text:#eef0f6;"
    "--soft:#9aa1b4;--accent:#4dd8e6;--c:var(--accent)}",
    ".failed{--c:#f0453a}.assist{--c:#d65cf0}.easy{--c:#6fd85a}.normal{--c:#f5c758}"
    ".hard{--c:#f8f7f5}.exhard{--c:#effd4a}.full_combo{--c:#6ef0ff}.perfect{--c:#ffb3f0}"
    ".max{--c:#ffe9a8}.unplayed{--c:#3a4052}",
    ".early{--c:#4da3ff}.late{--c:#ff6b6b}.warn{--c:#ffb454}.good{--c:#5fd068}"
    ".plain{--c:var(--accent)}.muted{--c:#6f7890}",

    "*{box-sizing:border-box;margin:0}",
    "body{background:var(--back);color:var(--text);font:15px/1.5 Inter,system-ui,'Segoe UI',"
    "'Noto Sans','Noto Sans CJK JP',sans-serif;font-variant-numeric:tabular-nums;"
    "max-width:1180px;margin:auto;padding:clamp(16px,4vw,48px)}",
    "h1{font-size:clamp(30px,5vw,44px);line-height:1.15;letter-spacing:-.02em}",
    "h2{font-size:24px;letter-spacing:-.01em}",
    "h3{font-size:16px;line-height:1.3;overflow-wrap:anywhere}",
    "section{margin-top:48px}footer{margin-top:48px;color:var(--soft);font-size:13px}",
    ".brand{color:var(--accent);font-weight:700;letter-spacing:.2em;font-size:13px}",
    ".lead{color:var(--soft);margin:2px 0 16px}.note{color:var(--soft);font-size:13px}",
    ".tinted{color:var(--c)}code{color:var(--accent);white-space:nowrap}.plot+.note{margin-top:"
    "8px}",

    "article{background:var(--panel);border-radius:10px;padding:18px 20px;min-width:0}",
    ".grid{display:grid;gap:16px;"
    "grid-template-columns:repeat(auto-fit,minmax(min(var(--least,420px),100%),1fr))}",
    ".cards{--least:320px;grid-template-columns:repeat(auto-fill,minmax(min(320px,100%),1fr))}",
    ".grid+article,article+.grid,.grid+.grid,section>article+article{margin-top:16px}",
    ".tiles{--least:150px;margin-top:24px}",
    ".tiles b{display:block;font-size:28px;line-height:1.2;letter-spacing:-.02em}",
    ".finding{border-left:4px solid var(--c);display:flex;flex-direction:column;gap:6px}",
    ".finding .note{margin-top:auto}.finding p{font-size:14px}",
    ".head{display:flex;gap:12px;justify-content:space-between;align-items:flex-start}",
    ".figures{display:flex;flex-wrap:wrap;gap:4px 22px;margin-top:10px;color:var(--soft);"
    "font-size:12px}.figures b{display:block;color:var(--text);font-size:17px}",
    ".lamp{display:inline-block;color:var(--c);border:1px solid;border-radius:4px;padding:0 6px;"
    "font-size:11px;line-height:18px;font-weight:700;letter-spacing:.04em;"
    "text-transform:uppercase;white-space:nowrap}.lamp.unplayed{color:var(--soft)}",
    ".legend{display:flex;flex-wrap:wrap;gap:2px 14px;color:var(--soft);font-size:12px;"
    "margin-top:8px}.legend span::before{content:'';display:inline-block;width:9px;height:9px;"
    "border-radius:2px;margin-right:6px;background:var(--c)}",

    "table{width:100%;border-collapse:collapse;margin-top:8px}",
    "th{color:var(--soft);font-size:12px;font-weight:400;text-align:left;white-space:nowrap}",
    "td,th{padding:7px 14px 7px 0}td:last-child,th:last-child{padding-right:0}",
    "td{border-top:1px solid var(--rule);overflow-wrap:anywhere}",
    ".number{text-align:right;white-space:nowrap}.tight{white-space:nowrap;width:1%}",
    "td ul{list-style:none;padding:0;display:flex;flex-wrap:wrap;gap:4px 18px}",
    "summary{cursor:pointer;font-weight:700}",
    "@media(max-width:640px){.wide{display:none}article{padding:14px}td,th{padding-right:8px}"
    "table{font-size:14px}}",

    "svg{display:block;width:100%;overflow:visible}",
    "svg text{fill:var(--soft);font-size:11px}",
    "rect,circle,polygon{fill:var(--c)}polygon{opacity:.13}",
    "circle.hollow{fill:var(--panel);stroke:var(--c);stroke-width:1.5}",
    ".faint circle{opacity:.6}",
    "line{stroke:var(--rule)}line.guide{stroke:var(--soft);stroke-dasharray:2 4;opacity:.6}",
    "line.range{stroke:var(--c);stroke-width:10;stroke-linecap:round;opacity:.28}",
    "polyline{fill:none;stroke:var(--c);stroke-width:2;stroke-linejoin:round;"
    "stroke-linecap:round;vector-effect:non-scaling-stroke}",
    ".plot{padding:18px 4px 22px 38px}.bare{padding:3px 0}td .bare{min-width:64px}",
    "@media print{*{print-color-adjust:exact}article{break-inside:avoid}}",
};

void page_add_style(GString *page) {
    g_string_append(page, "<style>\n");
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++)
        g_string_append_printf(page, "%s\n", RULES[i]);
    g_string_append(page, "</style>\n");
}
