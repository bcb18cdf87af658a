#include "screens/select/spotlight.h"

#include "base/file_finder.h"
#include "base/files.h"
#include "base/job_queue.h"
#include "chart/chart_files.h"
#include "session/song_preview.h"
#include "shmup/field.h"
#include "shmup/stage.h"
#include "video/gallery.h"

enum { REST_US = 70000, LONGEST_SIDE = 1280, BLURRED_SIDE = 6 };

// A chart or a stage. Its strings are its own, since the listing may be replaced at any time.
typedef struct {
    char *chart_path, *sha256, *stage_file, *banner;
    char *stage_path;
    Difficulty difficulty;
} Subject;

typedef struct {
    Spotlight *spotlight;
    Subject subject;
    bool wants_pictures;
    Picture *stage_file, *blurred, *banner;
    bool has_stage_bests;
    StageBests stage_bests;
} Reading;

struct Spotlight {
    App *app;
    Gallery *gallery;
    SongPreview *preview;
    JobQueue *worker;
    Subject subject;
    int64_t chosen_us;
    bool needs_reading, needs_pictures, is_reading;
    SpotlightFindings findings;
};

static Subject borrow_subject(const Spotlight *spotlight, Choice choice) {
    const LibraryChart *chart = choice.chart;
    if (!chart || !chart->is_available)
        return (Subject){0};
    return (Subject){
        (char *)chart->path,
        (char *)chart->sha256,
        (char *)chart->stage_file,
        (char *)chart->banner,
        choice.stage ? (char *)choice.stage->path : NULL,
        (Difficulty)settings_int(app_settings(spotlight->app), SETTING_SHMUP_DIFFICULTY),
    };
}

static Subject copy_subject(Subject subject) {
    return (Subject){g_strdup(subject.chart_path), g_strdup(subject.sha256),
                     g_strdup(subject.stage_file), g_strdup(subject.banner),
                     g_strdup(subject.stage_path), subject.difficulty};
}

static void clear_subject(Subject *subject) {
    g_free(subject->chart_path);
    g_free(subject->sha256);
    g_free(subject->stage_file);
    g_free(subject->banner);
    g_free(subject->stage_path);
    *subject = (Subject){0};
}

static bool is_same_subject(const Subject *a, const Subject *b) {
    return g_strcmp0(a->chart_path, b->chart_path) == 0 &&
           g_strcmp0(a->stage_path, b->stage_path) == 0 && a->difficulty == b->difficulty;
}

// A song's charts mostly share their pictures, which should not blink as the player picks one.
static bool has_same_pictures(const Subject *a, const Subject *b) {
    if (!a->chart_path || !b->chart_path)
        return false;
    g_autofree char *folder = g_path_get_dirname(a->chart_path);
    g_autofree char *other_folder = g_path_get_dirname(b->chart_path);
    return g_str_equal(folder, other_folder) && g_str_equal(a->stage_file, b->stage_file) &&
           g_str_equal(a->banner, b->banner);
}

static Picture *read_picture(const Subject *subject, const char *name) {
    g_autofree char *path =
        *name ? file_find_beside(subject->chart_path, name, CHART_PICTURE_EXTENSIONS) : NULL;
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

static bool read_stage_bests(const Subject *subject, StageBests *bests) {
    g_autofree char *path = scores_default_path();
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(Stage) stage = stage_load(subject->stage_path, diagnostics);
    g_autoptr(ScoreDb) scores =
        stage && g_file_test(path, G_FILE_TEST_EXISTS) ? scores_open(path, NULL) : NULL;
    if (!scores)
        return false;
    // Song select flies a stage with the first seed and the first branch of every #RANDOM.
    char *text = stage_resolved_text(stage);
    g_autoptr(GBytes) snapshot = g_bytes_new_take(text, strlen(text));
    g_autofree char *stage_hash = run_record_stage_hash(&(RunRecord){
        .stage_snapshot = snapshot, .difficulty = DIFFICULTY_NAMES[subject->difficulty]});
    return scores_stage_bests(scores, subject->sha256, stage_hash, bests, NULL);
}

static void read_subject(void *data) {
    Reading *reading = data;
    const Subject *subject = &reading->subject;
    if (reading->wants_pictures) {
        reading->stage_file = read_picture(subject, subject->stage_file);
        reading->blurred = blur(reading->stage_file);
        reading->banner = read_picture(subject, subject->banner);
    }
    if (subject->stage_path)
        reading->has_stage_bests = read_stage_bests(subject, &reading->stage_bests);
}

static SkinPicture hang(Spotlight *spotlight, Picture **picture) {
    return *picture ? gallery_add(spotlight->gallery, g_steal_pointer(picture)) : (SkinPicture){0};
}

static void take_reading(void *data) {
    g_autofree Reading *reading = data;
    Spotlight *spotlight = reading->spotlight;
    SpotlightFindings *findings = &spotlight->findings;
    spotlight->is_reading = false;
    if (spotlight->needs_pictures && reading->wants_pictures &&
        has_same_pictures(&reading->subject, &spotlight->subject)) {
        findings->stage_file = hang(spotlight, &reading->stage_file);
        findings->blurred = hang(spotlight, &reading->blurred);
        findings->banner = hang(spotlight, &reading->banner);
        findings->pictures_shown_us = app_time_us(spotlight->app);
        spotlight->needs_pictures = false;
    }
    if (is_same_subject(&reading->subject, &spotlight->subject)) {
        findings->has_stage_bests = reading->has_stage_bests;
        findings->stage_bests = reading->stage_bests;
    }
    picture_free(reading->stage_file);
    picture_free(reading->blurred);
    picture_free(reading->banner);
    clear_subject(&reading->subject);
}

static void take_down(Spotlight *spotlight, SkinPicture *picture) {
    if (picture->id != 0)
        gallery_remove(spotlight->gallery, picture->id);
    *picture = (SkinPicture){0};
}

static void turn_to(Spotlight *spotlight, Subject subject) {
    if (!has_same_pictures(&subject, &spotlight->subject)) {
        take_down(spotlight, &spotlight->findings.stage_file);
        take_down(spotlight, &spotlight->findings.blurred);
        take_down(spotlight, &spotlight->findings.banner);
        spotlight->needs_pictures = true;
    }
    clear_subject(&spotlight->subject);
    spotlight->subject = copy_subject(subject);
    spotlight->findings.has_stage_bests = false;
    spotlight->needs_reading = true;
    spotlight->chosen_us = app_time_us(spotlight->app);
}

void spotlight_update(Spotlight *spotlight, Choice choice) {
    Subject subject = borrow_subject(spotlight, choice);
    if (!is_same_subject(&subject, &spotlight->subject))
        turn_to(spotlight, subject);
    bool is_heard = settings_is_on(app_settings(spotlight->app), SETTING_AUDIO_PREVIEWS);
    song_preview_select(spotlight->preview, is_heard ? subject.chart_path : NULL);
    song_preview_update(spotlight->preview);

    job_queue_poll(spotlight->worker, false);
    if (!subject.chart_path || !spotlight->needs_reading || spotlight->is_reading ||
        app_time_us(spotlight->app) - spotlight->chosen_us < REST_US)
        return;
    Reading reading = {spotlight, copy_subject(subject),
                       .wants_pictures = spotlight->needs_pictures};
    spotlight->needs_reading = false;
    spotlight->is_reading = true;
    job_queue_add(spotlight->worker, read_subject, take_reading,
                  g_memdup2(&reading, sizeof reading));
}

void spotlight_rest(Spotlight *spotlight) {
    song_preview_select(spotlight->preview, NULL);
    spotlight->needs_reading = true;
}

Spotlight *spotlight_new(App *app) {
    Spotlight *spotlight = g_new(Spotlight, 1);
    *spotlight = (Spotlight){.app = app,
                             .gallery = gallery_new(app_video(app)),
                             .preview = song_preview_new(app_speaker(app)),
                             .worker = job_queue_new("spotlight", JOBS_IN_ORDER)};
    return spotlight;
}

void spotlight_free(Spotlight *spotlight) {
    job_queue_free(spotlight->worker);
    song_preview_free(spotlight->preview);
    gallery_free(spotlight->gallery);
    clear_subject(&spotlight->subject);
    g_free(spotlight);
}

const SpotlightFindings *spotlight_findings(const Spotlight *spotlight) {
    return &spotlight->findings;
}
