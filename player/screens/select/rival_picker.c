#include "screens/select/rival_picker.h"

#include "base/job_queue.h"
#include "screens/play_sharing.h"
#include "settings/labels.h"
#include "shmup/generate.h"

#include <glib/gi18n.h>

struct RivalPicker {
    App *app;
    const SongList *list;
    JobQueue *worker;
    GArray *replays, *items;
    int64_t own_play_id; // the best, or 0
    char *title;
    int opening; // goes up each time, so that a late answer is dropped
};

// The selected chart, with strings of its own, and what a job makes of it.
typedef struct {
    RivalPicker *picker;
    int opening;
    char *sha256, *rules, *ln;
    bool is_stage;

    GArray *replays;
    ChartBests own;
    GError *error;
} Job;

static Job *job_new(RivalPicker *picker) {
    Choice choice = song_list_selection(picker->list);
    const LibraryChart *chart = choice.chart && choice.chart->is_available ? choice.chart : NULL;
    const ChartSummary *mine =
        chart ? listing_summary(song_list_listing(picker->list), chart) : NULL;
    Job *job = g_new(Job, 1);
    *job = (Job){
        .picker = picker,
        .opening = picker->opening,
        .sha256 = chart ? g_strdup(chart->sha256) : NULL,
        .rules = mine ? g_strdup(mine->rules) : NULL,
        .ln = mine ? g_strdup(mine->ln) : NULL,
        .is_stage = choice.stage != NULL,
    };
    return job;
}

static void job_free(Job *job) {
    g_free(job->sha256);
    g_free(job->rules);
    g_free(job->ln);
    g_clear_pointer(&job->replays, g_array_unref);
    g_clear_error(&job->error);
    g_free(job);
}

// ---- The items ----

static void item_clear(void *data) {
    RivalItem *item = data;
    g_free(item->label);
    g_free(item->note);
}

static void add_item(RivalPicker *picker, RivalItem item) {
    g_array_append_val(picker->items, item);
}

static char *note_of(const RivalReplay *replay) {
    if (!replay->is_run)
        return g_strdup_printf("EX %" G_GINT64_FORMAT, replay->score);
    bool is_generated = !replay->stage || g_str_equal(replay->stage, GENERATED_STAGE_NAME);
    return g_strdup_printf("%s · %s · %" G_GINT64_FORMAT, is_generated ? _("Shmup") : replay->stage,
                           setting_choice_label(replay->difficulty), replay->score);
}

static void add_replays(RivalPicker *picker, bool are_runs) {
    for (guint i = 0; picker->replays && i < picker->replays->len; i++) {
        const RivalReplay *replay = &g_array_index(picker->replays, RivalReplay, i);
        if (replay->is_run != are_runs)
            continue;
        add_item(picker, (RivalItem){RIVAL_ITEM_RACE, replay,
                                     g_strdup_printf(_("Race %s's ghost"), replay->rival),
                                     note_of(replay)});
        add_item(picker,
                 (RivalItem){RIVAL_ITEM_WATCH, replay,
                             g_strdup_printf(_("Watch %s"), replay->rival), note_of(replay)});
    }
}

static void read_replays(void *data) {
    Job *job = data;
    g_autoptr(ScoreDb) scores = job->sha256 ? scores_open_own_if_any(&job->error) : NULL;
    if (scores)
        job->replays = scores_rival_replays(scores, job->sha256, job->rules, job->ln, &job->error);
    if (job->replays && job->rules && !job->is_stage)
        scores_chart_bests(scores, &(ChartRecord){.sha256 = job->sha256}, job->rules, job->ln,
                           &job->own, &job->error);
}

static void make_items(RivalPicker *picker, Job *job) {
    if (job->error)
        app_warn(picker->app, NULL, "%s", job->error->message);
    picker->replays = g_steal_pointer(&job->replays);
    add_replays(picker, job->is_stage);
    if (!job->is_stage)
        add_replays(picker, true);
    if (rival_summaries_count(song_list_listing(picker->list)->rivals) > 1)
        add_item(picker, (RivalItem){RIVAL_ITEM_MAIN, .label = g_strdup(_("Main rival"))});
    picker->own_play_id = job->own.replay_id;
    if (picker->own_play_id != 0)
        add_item(picker, (RivalItem){RIVAL_ITEM_SHARE, .label = g_strdup(_("Share my best play"))});
    add_item(picker,
             (RivalItem){RIVAL_ITEM_MANAGE, .label = g_strdup(_("Add rivals, share all scores…"))});
}

static void take_replays(void *data) {
    Job *job = data;
    if (job->opening == job->picker->opening)
        make_items(job->picker, job);
    job_free(job);
}

void rival_picker_open(RivalPicker *picker) {
    picker->opening++;
    g_array_set_size(picker->items, 0);
    const LibraryChart *chart = song_list_selection(picker->list).chart;
    g_free(picker->title);
    picker->title = g_strdup(chart ? chart->title : NULL);
    g_clear_pointer(&picker->replays, g_array_unref);
    job_queue_add(picker->worker, read_replays, take_replays, job_new(picker));
}

int rival_picker_count(const RivalPicker *picker) {
    return (int)picker->items->len;
}

const RivalItem *rival_picker_item(const RivalPicker *picker, int index) {
    bool is_there = index >= 0 && index < rival_picker_count(picker);
    return is_there ? &g_array_index(picker->items, RivalItem, index) : NULL;
}

const char *rival_picker_help(const RivalItem *item) {
    if (!item)
        return "";
    switch (item->kind) {
    case RIVAL_ITEM_RACE:
        return item->replay->is_run
                   ? _("Fly their stage, with their ship beside yours. It counts as usual.")
                   : _("Play with their shuffle and rules, and see their judgements as you go. It "
                       "counts as usual.");
    case RIVAL_ITEM_WATCH:
        return _("Study their replay, or take it over at any moment.");
    case RIVAL_ITEM_MAIN:
        return _(setting_get(SETTING_RIVALS_CHOSEN)->help);
    case RIVAL_ITEM_SHARE:
        return _("Writes this one play to a file, for a friend to race.");
    default:
        return _("Exchange scores with friends as files, and race their ghosts.");
    }
}

// ---- The main rival ----

static const RivalSummaries *rivals_of(const RivalPicker *picker) {
    return song_list_listing(picker->list)->rivals;
}

static int main_rival(const RivalPicker *picker) {
    return rival_summaries_index(rivals_of(picker),
                                 settings_text(app_settings(picker->app), SETTING_RIVALS_CHOSEN));
}

const char *rival_picker_value(const RivalPicker *picker, const RivalItem *item) {
    if (item->kind != RIVAL_ITEM_MAIN)
        return NULL;
    int rival = main_rival(picker);
    return rival < 0 ? _("Just ahead") : rival_summaries_name(rivals_of(picker), rival);
}

void rival_picker_step_main(RivalPicker *picker, int steps) {
    int choices = rival_summaries_count(rivals_of(picker)) + 1;
    int rival = (main_rival(picker) + 1 + steps + choices) % choices - 1;
    settings_set(app_settings(picker->app), SETTING_RIVALS_CHOSEN,
                 rival < 0 ? "" : rival_summaries_name(rivals_of(picker), rival), NULL);
}

// ---- Sharing ----

void rival_picker_share(RivalPicker *picker) {
    play_sharing_start(picker->app, picker->worker, (ShareChoice){.play_id = picker->own_play_id},
                       picker->title);
}

// ---- Its life ----

RivalPicker *rival_picker_new(App *app, const SongList *list) {
    RivalPicker *picker = g_new(RivalPicker, 1);
    *picker = (RivalPicker){app, list, job_queue_new("rivals", JOBS_IN_ORDER),
                            .items = g_array_new(FALSE, FALSE, sizeof(RivalItem))};
    g_array_set_clear_func(picker->items, item_clear);
    return picker;
}

void rival_picker_update(RivalPicker *picker) {
    job_queue_poll(picker->worker, app_is_headless(picker->app));
}

void rival_picker_free(RivalPicker *picker) {
    picker->opening++;
    job_queue_free(picker->worker);
    g_array_unref(picker->items);
    g_clear_pointer(&picker->replays, g_array_unref);
    g_free(picker->title);
    g_free(picker);
}
