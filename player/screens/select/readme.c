#include "screens/select/readme.h"

#include "base/files.h"
#include "base/job_queue.h"
#include "base/limits.h"
#include "base/text.h"

#include <glib/gi18n.h>

enum { LINE_CELLS = 110, MOST_LINES = 20000 };

struct Readme {
    JobQueue *worker;
    int opened_count;
    GPtrArray *lines; // NULL until they are read
};

typedef struct {
    Readme *readme;
    int number;
    char *folder;
    GPtrArray *lines;
} Reading;

// Breaks at a blank where there is one, and else anywhere, as Japanese does.
static void add_wrapped(GPtrArray *lines, const char *text) {
    do {
        const char *end = text, *after_blank = NULL;
        for (int cells = 0; *end && cells < LINE_CELLS; end = g_utf8_next_char(end)) {
            cells += g_unichar_iswide_cjk(g_utf8_get_char(end)) ? 2 : 1;
            if (*end == ' ' && cells > LINE_CELLS / 2)
                after_blank = end + 1;
        }
        if (*end && after_blank)
            end = after_blank;
        g_ptr_array_add(lines, g_strndup(text, (size_t)(end - text)));
        text = end;
    } while (*text && lines->len < MOST_LINES);
}

static void add_file(GPtrArray *lines, const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = text_read_file(path, LIMIT_TEXT_BYTES, &error);
    g_autofree char *title = text_decode_8bit(name, strlen(name));
    if (lines->len > 0)
        g_ptr_array_add(lines, g_strdup(""));
    g_ptr_array_add(lines, g_strdup_printf("■ %s", title));
    g_auto(GStrv) parts = g_strsplit(
        text ? g_strdelimit(g_strchomp(text), "\t", ' ') : error->message, "\n", MOST_LINES);
    for (char **part = parts; *part && lines->len < MOST_LINES; part++)
        add_wrapped(lines, *part);
}

static void read_folder(void *data) {
    Reading *reading = data;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = g_dir_open(reading->folder, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (file_has_extension(name, ".txt"))
            g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, string_order);
    for (guint i = 0; i < names->len && reading->lines->len < MOST_LINES; i++)
        add_file(reading->lines, reading->folder, names->pdata[i]);
    if (names->len == 0)
        g_ptr_array_add(reading->lines, g_strdup(_("This song has no text file.")));
}

static void take_lines(void *data) {
    g_autofree Reading *reading = data;
    if (reading->number == reading->readme->opened_count)
        reading->readme->lines = reading->lines;
    else
        g_ptr_array_unref(reading->lines);
    g_free(reading->folder);
}

Readme *readme_new(void) {
    Readme *readme = g_new(Readme, 1);
    *readme = (Readme){.worker = job_queue_new("readme", JOBS_IN_ORDER)};
    return readme;
}

void readme_free(Readme *readme) {
    job_queue_free(readme->worker);
    g_clear_pointer(&readme->lines, g_ptr_array_unref);
    g_free(readme);
}

void readme_open(Readme *readme, const char *folder) {
    g_clear_pointer(&readme->lines, g_ptr_array_unref);
    Reading reading = {readme, ++readme->opened_count, g_strdup(folder),
                       g_ptr_array_new_with_free_func(g_free)};
    job_queue_add(readme->worker, read_folder, take_lines, g_memdup2(&reading, sizeof reading));
}

void readme_update(Readme *readme) {
    job_queue_poll(readme->worker, false);
}

int readme_line_count(const Readme *readme) {
    return readme->lines ? (int)readme->lines->len : 1;
}

const char *readme_line(const Readme *readme, int index) {
    return readme->lines && index < readme_line_count(readme) ? readme->lines->pdata[index] : "…";
}
