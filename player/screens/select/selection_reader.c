#include "screens/select/selection_reader.h"

#include "base/file_finder.h"
#include "base/files.h"
#include "base/job_queue.h"
#include "chart/chart_files.h"
#include "session/song_preview.h"
#include "video/gallery.h"

enum { REST_US = 70000, LONGEST_SIDE = 1280, BLURRED_SIDE = 6 };

// A chart. Its strings are its own, since the listing may be replaced at any time.
typedef struct {
    char *chart_path, *sha256, *stage_file, *banner;
} Selection;

typedef struct {
    SelectionReader *reader;
    Selection selection;
    Picture *stage_file, *blurred, *banner;
} Reading;

struct SelectionReader {
    App *app;
    Gallery *gallery;
    SongPreview *preview;
    JobQueue *worker;
    Selection selection;
    int64_t chosen_us;
    bool needs_pictures, is_reading;
    SelectionFacts facts;
};

static Selection borrow_selection(Choice choice) {
    const LibraryChart *chart = choice.chart;
    if (!chart || !chart->is_available)
        return (Selection){0};
    return (Selection){
        (char *)chart->path,
        (char *)chart->sha256,
        (char *)chart->stage_file,
        (char *)chart->banner,
    };
}

static Selection copy_selection(Selection selection) {
    return (Selection){g_strdup(selection.chart_path), g_strdup(selection.sha256),
                       g_strdup(selection.stage_file), g_strdup(selection.banner)};
}

static void clear_selection(Selection *selection) {
    g_free(selection->chart_path);
    g_free(selection->sha256);
    g_free(selection->stage_file);
    g_free(selection->banner);
    *selection = (Selection){0};
}

// A song's charts mostly share their pictures, which should not blink as the player picks one.
static bool has_same_pictures(const Selection *a, const Selection *b) {
    if (!a->chart_path || !b->chart_path)
        return false;
    g_autofree char *folder = g_path_get_dirname(a->chart_path);
    g_autofree char *other_folder = g_path_get_dirname(b->chart_path);
    return g_str_equal(folder, other_folder) && g_str_equal(a->stage_file, b->stage_file) &&
           g_str_equal(a->banner, b->banner);
}

static Picture *read_picture(const Selection *selection, const char *name) {
    g_autofree char *path =
        *name ? file_find_beside(selection->chart_path, name, CHART_PICTURE_EXTENSIONS) : NULL;
    return path ? picture_load_on_worker(path, &(PictureOptions){.max_side = LONGEST_SIDE}, NULL)
                : NULL;
}

static Picture *blur(const Picture *picture) {
    Picture *copy =
        picture && picture->pixels ? picture_new(picture->columns, picture->rows) : NULL;
    if (!copy)
        return NULL;
    memcpy(copy->pixels, picture->pixels,
           sizeof(DrawColor) * (size_t)copy->columns * (size_t)copy->rows);
    picture_shrink(copy, BLURRED_SIDE);
    return copy;
}

static void read_selection(void *data) {
    Reading *reading = data;
    const Selection *selection = &reading->selection;
    reading->stage_file = read_picture(selection, selection->stage_file);
    reading->blurred = blur(reading->stage_file);
    reading->banner = read_picture(selection, selection->banner);
}

static SkinPicture add_picture(SelectionReader *reader, Picture **picture) {
    return *picture ? gallery_add(reader->gallery, g_steal_pointer(picture)) : (SkinPicture){0};
}

static void take_reading(void *data) {
    g_autofree Reading *reading = data;
    SelectionReader *reader = reading->reader;
    SelectionFacts *facts = &reader->facts;
    reader->is_reading = false;
    if (reader->needs_pictures && has_same_pictures(&reading->selection, &reader->selection)) {
        facts->stage_file = add_picture(reader, &reading->stage_file);
        facts->blurred = add_picture(reader, &reading->blurred);
        facts->banner = add_picture(reader, &reading->banner);
        facts->pictures_shown_us = app_time_us(reader->app);
        reader->needs_pictures = false;
    }
    picture_free(reading->stage_file);
    picture_free(reading->blurred);
    picture_free(reading->banner);
    clear_selection(&reading->selection);
}

static void remove_picture(SelectionReader *reader, SkinPicture *picture) {
    if (picture->id != 0)
        gallery_remove(reader->gallery, picture->id);
    *picture = (SkinPicture){0};
}

static void change_selection(SelectionReader *reader, Selection selection) {
    if (!has_same_pictures(&selection, &reader->selection)) {
        remove_picture(reader, &reader->facts.stage_file);
        remove_picture(reader, &reader->facts.blurred);
        remove_picture(reader, &reader->facts.banner);
        reader->needs_pictures = true;
    }
    clear_selection(&reader->selection);
    reader->selection = copy_selection(selection);
    reader->chosen_us = app_time_us(reader->app);
}

void selection_reader_update(SelectionReader *reader, Choice choice) {
    Selection selection = borrow_selection(choice);
    if (g_strcmp0(selection.chart_path, reader->selection.chart_path) != 0)
        change_selection(reader, selection);
    bool is_heard = settings_is_on(app_settings(reader->app), SETTING_AUDIO_PREVIEWS);
    song_preview_select(reader->preview, is_heard ? selection.chart_path : NULL);
    song_preview_update(reader->preview);
    if (!song_preview_is_playing(reader->preview))
        app_play_music(reader->app);

    job_queue_poll(reader->worker, false);
    if (!selection.chart_path || !reader->needs_pictures || reader->is_reading ||
        app_time_us(reader->app) - reader->chosen_us < REST_US)
        return;
    Reading reading = {reader, .selection = copy_selection(selection)};
    reader->is_reading = true;
    job_queue_add(reader->worker, read_selection, take_reading,
                  g_memdup2(&reading, sizeof reading));
}

void selection_reader_pause(SelectionReader *reader) {
    song_preview_select(reader->preview, NULL);
}

SelectionReader *selection_reader_new(App *app) {
    SelectionReader *reader = g_new(SelectionReader, 1);
    *reader = (SelectionReader){.app = app,
                                .gallery = gallery_new(app_video(app)),
                                .preview = song_preview_new(app_speaker(app)),
                                .worker = job_queue_new("selection", JOBS_IN_ORDER)};
    return reader;
}

void selection_reader_free(SelectionReader *reader) {
    job_queue_free(reader->worker);
    song_preview_free(reader->preview);
    gallery_free(reader->gallery);
    clear_selection(&reader->selection);
    g_free(reader);
}

const SelectionFacts *selection_reader_facts(const SelectionReader *reader) {
    return &reader->facts;
}
