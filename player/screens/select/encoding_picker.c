#include "screens/select/encoding_picker.h"

#include "base/job_queue.h"
#include "chart/chart.h"
#include "chart/encoding_choices.h"

#include <glib/gi18n.h>

enum { LONGEST_TITLE = 80, NO_ITEM = -1 };

typedef struct {
    EncodingPicker *picker;
    char *path;
    int item; // the one in use, or the one to save
    char *titles[ENCODING_PICKER_ITEMS];
    GError *error;
} Job;

struct EncodingPicker {
    App *app;
    Library *library;
    JobQueue *worker;
    bool is_closing;
    char *path;
    Job *readings; // of `path`; NULL until they are read
};

static void job_free(Job *job) {
    for (int item = 0; item < ENCODING_PICKER_ITEMS; item++)
        g_free(job->titles[item]);
    g_clear_error(&job->error);
    g_free(job->path);
    g_free(job);
}

static const char *encoding_of(int item) {
    return item == 0 ? CHART_ENCODING_AUTO : encoding_name((TextEncoding)(item - 1));
}

// ---- On the worker ----

static char *title_in(const char *path, const char *encoding) {
    ChartOptions options = {.chosen_encoding = encoding, .skips_background = true};
    g_autoptr(Chart) chart = chart_load(path, &options, NULL, NULL);
    if (!chart)
        return g_strdup("?");
    const ChartHeader *header = &chart->header;
    g_autofree char *text =
        g_strjoin(" / ", header->title, *header->artist ? header->artist : NULL, NULL);
    return g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_TITLE));
}

static void read_titles(void *data) {
    Job *job = data;
    g_autoptr(EncodingChoices) choices = encoding_choices_load();
    const char *in_use = encoding_choices_find(choices, job->path);
    job->item = in_use ? 1 + (int)encoding_named(in_use) : 0;
    for (int item = 0; item < ENCODING_PICKER_ITEMS; item++)
        job->titles[item] = title_in(job->path, encoding_of(item));
}

static void save_choice(void *data) {
    Job *job = data;
    encoding_choices_set(job->path, ENCODING_FOR_SONG, encoding_of(job->item), &job->error);
}

// ---- On the frame ----

static void take_titles(void *data) {
    Job *job = data;
    EncodingPicker *picker = job->picker;
    if (!g_str_equal(job->path, picker->path)) {
        job_free(job);
        return;
    }
    g_clear_pointer(&picker->readings, job_free);
    picker->readings = job;
}

static void take_saved(void *data) {
    Job *job = data;
    EncodingPicker *picker = job->picker;
    if (!picker->is_closing && job->error)
        app_notify(picker->app, _("The text encoding could not be saved: %s"), job->error->message);
    else if (!picker->is_closing)
        library_rescan(picker->library, NULL);
    job_free(job);
}

static void submit(EncodingPicker *picker, JobStep *step, JobStep *then, int item) {
    Job *job = g_new(Job, 1);
    *job = (Job){.picker = picker, .path = g_strdup(picker->path), .item = item};
    job_queue_add(picker->worker, step, then, job);
}

EncodingPicker *encoding_picker_new(App *app, Library *library) {
    EncodingPicker *picker = g_new(EncodingPicker, 1);
    *picker = (EncodingPicker){
        .app = app, .library = library, .worker = job_queue_new("encoding-picker", JOBS_IN_ORDER)};
    return picker;
}

void encoding_picker_free(EncodingPicker *picker) {
    picker->is_closing = true;
    job_queue_free(picker->worker);
    g_clear_pointer(&picker->readings, job_free);
    g_free(picker->path);
    g_free(picker);
}

int encoding_picker_open(EncodingPicker *picker, const LibraryChart *chart) {
    g_clear_pointer(&picker->readings, job_free);
    g_free(picker->path);
    picker->path = g_strdup(chart->path);
    submit(picker, read_titles, take_titles, NO_ITEM);
    TextEncoding likely = encoding_named(chart->likely_encoding);
    return likely < ENCODING_COUNT ? 1 + (int)likely : 0;
}

void encoding_picker_update(EncodingPicker *picker) {
    job_queue_poll(picker->worker, false);
}

const char *encoding_picker_language(int item) {
    return item == 0 ? _("Automatic") : _(encoding_language((TextEncoding)(item - 1)));
}

const char *encoding_picker_title(const EncodingPicker *picker, int item) {
    return picker->readings ? picker->readings->titles[item] : "…";
}

bool encoding_picker_is_in_use(const EncodingPicker *picker, int item) {
    return picker->readings && picker->readings->item == item;
}

void encoding_picker_choose(EncodingPicker *picker, int item) {
    submit(picker, save_choice, take_saved, item);
}
