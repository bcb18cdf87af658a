#include "screens/select/selection_reader.h"

#include "base/file_finder.h"
#include "base/files.h"
#include "base/job_queue.h"
#include "chart/chart_files.h"
#include "session/song_preview.h"
#include "shmup/shmup.h"
#include "video/gallery.h"

enum { REST_US = 70000, LONGEST_SIDE = 1280, BLURRED_SIDE = 6 };

// A chart or a stage. Its strings are its own, since the listing may be replaced at any time.
typedef struct {
    char *chart_path, *sha256, *stage_file, *banner;
    char *stage_path;
    Difficulty difficulty;
} Selection;

typedef struct {
    SelectionReader *reader;
    Selection selection;
    bool wants_pictures;
    Picture *stage_file, *blurred, *banner;
    bool has_stage_bests;
    StageBests stage_bests;
} Reading;

struct SelectionReader {
    App *app;
    Gallery *gallery;
    SongPreview *preview;
    JobQueue *worker;
    Selection selection;
    int64_t chosen_us;
    bool needs_reading, needs_pictures, is_reading;
    SelectionFacts facts;
};

static Selection borrow_selection(const SelectionReader *reader, Choice choice) {
    const LibraryChart *chart = choice.chart;
    if (!chart || !chart->is_available)
        return (Selection){0};
    return (Selection){
        (char *)chart->path,
        (char *)chart->sha256,
        (char *)chart->stage_file,
        (char *)chart->banner,
        choice.stage ? (char *)choice.stage->path : NULL,
        (Difficulty)settings_int(app_settings(reader->app), SETTING_SHMUP_DIFFICULTY),
    };
}

static Selection copy_selection(Selection selection) {
    return (Selection){g_strdup(selection.chart_path), g_strdup(selection.sha256),
                       g_strdup(selection.stage_file), g_strdup(selection.banner),
                       g_strdup(selection.stage_path), selection.difficulty};
}

static void clear_selection(Selection *selection) {
    g_free(selection->chart_path);
    g_free(selection->sha256);
    g_free(selection->stage_file);
    g_free(selection->banner);
    g_free(selection->stage_path);
    *selection = (Selection){0};
}

static bool is_same_selection(const Selection *a, const Selection *b) {
    return g_strcmp0(a->chart_path, b->chart_path) == 0 &&
           g_strcmp0(a->stage_path, b->stage_path) == 0 && a->difficulty == b->difficulty;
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

static bool read_stage_bests(const Selection *selection, StageBests *bests) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Stage) stage = stage_load(selection->stage_path, diagnostics);
    g_autoptr(ScoreDb) scores = stage ? scores_open_own_if_any(NULL) : NULL;
    if (!scores)
        return false;
    // Song select flies a stage with the first seed and the first branch of every #RANDOM.
    char *text = stage_resolved_text(stage);
    g_autoptr(GBytes) snapshot = g_bytes_new_take(text, strlen(text));
    g_autofree char *stage_hash =
        run_record_stage_hash(&(RunRecord){.stage_snapshot = snapshot,
                                           .engine_version = SHMUP_RULES_VERSION,
                                           .difficulty = DIFFICULTY_NAMES[selection->difficulty]});
    return scores_stage_bests(scores, selection->sha256, stage_hash, bests, NULL);
}

static void read_selection(void *data) {
    Reading *reading = data;
    const Selection *selection = &reading->selection;
    if (reading->wants_pictures) {
        reading->stage_file = read_picture(selection, selection->stage_file);
        reading->blurred = blur(reading->stage_file);
        reading->banner = read_picture(selection, selection->banner);
    }
    if (selection->stage_path)
        reading->has_stage_bests = read_stage_bests(selection, &reading->stage_bests);
}

static SkinPicture add_picture(SelectionReader *reader, Picture **picture) {
    return *picture ? gallery_add(reader->gallery, g_steal_pointer(picture)) : (SkinPicture){0};
}

static void take_reading(void *data) {
    g_autofree Reading *reading = data;
    SelectionReader *reader = reading->reader;
    SelectionFacts *facts = &reader->facts;
    reader->is_reading = false;
    if (reader->needs_pictures && reading->wants_pictures &&
        has_same_pictures(&reading->selection, &reader->selection)) {
        facts->stage_file = add_picture(reader, &reading->stage_file);
        facts->blurred = add_picture(reader, &reading->blurred);
        facts->banner = add_picture(reader, &reading->banner);
        facts->pictures_shown_us = app_time_us(reader->app);
        reader->needs_pictures = false;
    }
    if (is_same_selection(&reading->selection, &reader->selection)) {
        facts->has_stage_bests = reading->has_stage_bests;
        facts->stage_bests = reading->stage_bests;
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
    reader->facts.has_stage_bests = false;
    reader->needs_reading = true;
    reader->chosen_us = app_time_us(reader->app);
}

void selection_reader_update(SelectionReader *reader, Choice choice) {
    Selection selection = borrow_selection(reader, choice);
    if (!is_same_selection(&selection, &reader->selection))
        change_selection(reader, selection);
    bool is_heard = settings_is_on(app_settings(reader->app), SETTING_AUDIO_PREVIEWS);
    song_preview_select(reader->preview, is_heard ? selection.chart_path : NULL);
    song_preview_update(reader->preview);
    if (!song_preview_is_playing(reader->preview))
        app_play_music(reader->app);

    job_queue_poll(reader->worker, false);
    if (!selection.chart_path || !reader->needs_reading || reader->is_reading ||
        app_time_us(reader->app) - reader->chosen_us < REST_US)
        return;
    Reading reading = {reader, copy_selection(selection), .wants_pictures = reader->needs_pictures};
    reader->needs_reading = false;
    reader->is_reading = true;
    job_queue_add(reader->worker, read_selection, take_reading,
                  g_memdup2(&reading, sizeof reading));
}

void selection_reader_pause(SelectionReader *reader) {
    song_preview_select(reader->preview, NULL);
    reader->needs_reading = true;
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
