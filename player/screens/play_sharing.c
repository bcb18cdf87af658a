#include "screens/play_sharing.h"

#include "history/sharing.h"

#include <glib/gi18n.h>

typedef struct {
    App *app;
    ShareChoice choice;
    char *name, *path;
    GError *error;
} Job;

static void write_file(void *data) {
    Job *job = data;
    g_autoptr(ScoreDb) scores = scores_open_own(&job->error);
    if (scores)
        share_free(sharing_write(scores, job->name, job->choice, job->path, &job->error));
}

static void tell_of_file(void *data) {
    g_autofree Job *job = data;
    if (job->error)
        app_warn(job->app, NULL, "%s", job->error->message);
    else
        app_notify(job->app, _("Send this file to a friend: %s"), job->path);
    g_clear_error(&job->error);
    g_free(job->name);
    g_free(job->path);
}

void play_sharing_start(App *app, JobQueue *jobs, ShareChoice choice, const char *title) {
    const char *name = settings_text(app_settings(app), SETTING_RIVALS_OWN_NAME);
    g_autofree char *subject =
        choice.run_id ? g_strconcat("Shmup - ", title, NULL) : g_strdup(title);
    Job *job = g_new(Job, 1);
    *job = (Job){app, choice, g_strdup(name), .path = sharing_path(name, subject)};
    job_queue_add(jobs, write_file, tell_of_file, job);
}
