#include "screens/restore/score_watch.h"

#include "base/job_queue.h"
#include "screens/restore/restore_screen.h"

#include <glib/gi18n.h>

struct ScoreWatch {
    App *app;
    JobQueue *worker;
    char *path;
    bool is_wanted, is_looking;
    ScoresCondition offered; // the trouble that the player knows of
    bool has_warned;

    // The worker's, while it is looking.
    ScoresCondition condition;
    GError *error;
};

static void look(void *data) {
    ScoreWatch *watch = data;
    if (!scores_examine(watch->path, &watch->condition, &watch->error) ||
        watch->condition > SCORES_BEHIND || scores_keep_backups(watch->path, &watch->error))
        return;
    // Making a backup reads more than examining may have.
    if (scores_examine(watch->path, &watch->condition, NULL) && watch->condition == SCORES_DAMAGED)
        g_clear_error(&watch->error);
}

static void finish_looking(void *data) {
    ((ScoreWatch *)data)->is_looking = false;
}

ScoreWatch *score_watch_new(App *app) {
    ScoreWatch *watch = g_new(ScoreWatch, 1);
    *watch = (ScoreWatch){.app = app,
                          .worker = job_queue_new("score-watch", JOBS_IN_ORDER),
                          .path = scores_default_path(),
                          .is_wanted = true};
    return watch;
}

void score_watch_free(ScoreWatch *watch) {
    if (!watch)
        return;
    job_queue_free(watch->worker);
    g_clear_error(&watch->error);
    g_free(watch->path);
    g_free(watch);
}

static void tell(ScoreWatch *watch) {
    if (watch->error && !watch->has_warned)
        app_warn(watch->app, watch->path, _("No backup was made: %s"), watch->error->message);
    watch->has_warned |= watch->error != NULL;
    g_clear_error(&watch->error);
    if (watch->condition != SCORES_SOUND && watch->condition != watch->offered)
        app_push(watch->app, restore_screen_new(watch->app, watch->condition));
    watch->offered = watch->condition;
}

void score_watch_update(ScoreWatch *watch) {
    job_queue_poll(watch->worker, false);
    if (app_depth(watch->app) > 1) {
        watch->is_wanted = true;
    } else if (!watch->is_looking && watch->is_wanted) {
        g_clear_error(&watch->error);
        watch->is_wanted = false;
        watch->is_looking = true;
        job_queue_add(watch->worker, look, finish_looking, watch);
    } else if (!watch->is_looking) {
        tell(watch);
    }
}
