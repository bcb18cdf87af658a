#include "app/shots.h"

#include "app/screen.h"
#include "base/job_queue.h"
#include "base/paths.h"
#include "video/picture.h"

#include <glib/gi18n.h>

struct Shots {
    GPtrArray *waiting; // Shots
    Diagnostics *problems;
    JobQueue *writer; // of screenshots; NULL until the first
};

Shots *shots_new(const Shot *wanted, size_t count) {
    Shots *shots = g_new0(Shots, 1);
    shots->waiting = g_ptr_array_new();
    shots->problems = diagnostics_new();
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(shots->waiting, (void *)&wanted[i]);
    return shots;
}

void shots_free(Shots *shots) {
    g_clear_pointer(&shots->writer, job_queue_free);
    g_ptr_array_unref(shots->waiting);
    diagnostics_free(shots->problems);
    g_free(shots);
}

static bool song_time(const Screen *screen, int64_t *time_us) {
    return screen->class->song_time && screen->class->song_time(screen, time_us);
}

static bool is_due(const Shot *shot, const Screen *screen) {
    if (shot->of_result)
        return screen_shows_result(screen);
    int64_t now_us = 0;
    return song_time(screen, &now_us) && now_us >= shot->time_us;
}

bool shots_are_due(const Shots *shots, const Screen *screen) {
    for (guint i = 0; i < shots->waiting->len; i++)
        if (is_due(shots->waiting->pdata[i], screen))
            return true;
    return false;
}

bool shots_are_waiting(const Shots *shots) {
    return shots->waiting->len > 0;
}

bool shots_want_result(const Shots *shots) {
    for (guint i = 0; i < shots->waiting->len; i++)
        if (((const Shot *)shots->waiting->pdata[i])->of_result)
            return true;
    return false;
}

int64_t shots_song_us_to_next(const Shots *shots, const Screen *screen) {
    int64_t now_us = 0, soonest_us = 0;
    if (shots->waiting->len == 0 || !song_time(screen, &now_us))
        return 0;
    for (guint i = 0; i < shots->waiting->len; i++) {
        const Shot *shot = shots->waiting->pdata[i];
        int64_t wait_us = shot->of_result ? 0 : shot->time_us - now_us;
        if (wait_us > 0 && (soonest_us == 0 || wait_us < soonest_us))
            soonest_us = wait_us;
    }
    return soonest_us;
}

void shots_take(Shots *shots, const Screen *screen, Video *video) {
    for (guint i = shots->waiting->len; i-- > 0;) {
        const Shot *shot = shots->waiting->pdata[i];
        if (!is_due(shot, screen))
            continue;
        g_autoptr(GError) error = NULL;
        if (!video_save_png(video, shot->path, &error))
            diagnostics_add_gerror(shots->problems, shot->path, error);
        g_ptr_array_remove_index(shots->waiting, i);
    }
}

bool shots_finish(Shots *shots) {
    for (guint i = 0; i < shots->waiting->len; i++) {
        const Shot *shot = shots->waiting->pdata[i];
        diagnostics_warn(shots->problems, (Place){.file = shot->path},
                         "not saved: the play ended before that moment");
    }
    diagnostics_print(shots->problems, stderr);
    return diagnostics_error_count(shots->problems) == 0;
}

// A second one within a second gets a number.
static char *new_screenshot_path(void) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *name = g_date_time_format(now, "screenshots/%Y-%m-%d_%H-%M-%S");
    g_autofree char *stem = paths_data(name);
    char *path = g_strconcat(stem, ".png", NULL);
    for (int number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_free(path);
        path = g_strdup_printf("%s_%d.png", stem, number);
    }
    return path;
}

typedef struct {
    App *app;
    Picture *frame; // NULL if it could not be had
    char *path;
    GError *error;
} Screenshot;

static void write_screenshot(void *data) {
    Screenshot *shot = data;
    shot->path = new_screenshot_path();
    if (shot->frame)
        picture_save_png(shot->frame, shot->path, &shot->error);
}

static void tell_of_screenshot(void *data) {
    Screenshot *shot = data;
    if (shot->error)
        app_warn(shot->app, shot->path, "%s", shot->error->message);
    else
        app_notify(shot->app, _("Saved as %s"), shot->path);
    picture_free(shot->frame);
    g_clear_error(&shot->error);
    g_free(shot->path);
    g_free(shot);
}

void shots_take_screenshot(Shots *shots, App *app) {
    Screenshot *shot = g_new0(Screenshot, 1);
    shot->app = app;
    shot->frame = video_capture(app_video(app), &shot->error);
    if (!shots->writer)
        shots->writer = job_queue_new("screenshots", JOBS_LOW_PRIORITY);
    job_queue_add(shots->writer, write_screenshot, tell_of_screenshot, shot);
}

void shots_update(Shots *shots) {
    if (shots->writer)
        job_queue_poll(shots->writer, false);
}
