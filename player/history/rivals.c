#include "history/rivals.h"

#include "base/error.h"
#include "base/files.h"
#include "base/limits.h"
#include "base/paths.h"
#include "chart/chart_pack.h"
#include "db/scores/imports.h"
#include "history/import.h"
#include "history/sharing.h"
#include "history/verify.h"
#include "rules/standing.h"

// A hundred times what each usually takes, with the reading of its chart.
enum { PLAY_ALLOWANCE_US = 250000, RUN_ALLOWANCE_US = 5000000 };

typedef struct {
    ScoreDb *replays; // a share's, or the player's
    ScoreDb *own;
    const OwnCharts *charts;
    int64_t deadline_us; // each replay puts it off, so only a run of slow ones reaches it
} Judging;

// The library has them only once the window has been opened.
static void list_bundled(GHashTable *charts, const char *folder, int depth) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        size_t size = 0;
        g_autofree char *bytes =
            chart_has_extension(name) ? file_read(path, LIMIT_CHART_BYTES, &size, NULL) : NULL;
        char sha256[SHA256_HEX_SIZE];
        if (bytes) {
            hash_sha256(bytes, size, sha256);
            g_hash_table_insert(charts, g_strdup(sha256), g_steal_pointer(&path));
        } else if (depth > 0) {
            list_bundled(charts, path, depth - 1);
        }
    }
}

static GHashTable *bundled_charts(void) {
    GHashTable *charts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *folder = paths_bundled("charts");
    list_bundled(charts, folder, 1);
    return charts;
}

static char *own_chart_path(const Judging *judging, GHashTable *bundled, const char *sha256) {
    const char *path = judging->charts->find(judging->charts->data, sha256, &(ChartRecord){0});
    if (!path)
        path = g_hash_table_lookup(bundled, sha256);
    return path ? g_strdup(path) : scores_played_chart_path(judging->own, sha256);
}

// With their #RANDOM branches. NULL if it is gone, or has been edited.
static Chart *load_own_chart(const char *path, const Chart *theirs) {
    ChartOptions options = {.random_mode = CHART_RANDOM_GIVEN,
                            .randoms = theirs->randoms,
                            .random_count = theirs->random_count};
    g_autoptr(GError) ignored = NULL;
    g_autoptr(Chart) chart = path ? chart_load(path, &options, NULL, &ignored) : NULL;
    return chart && g_str_equal(chart->sha256, theirs->sha256) ? g_steal_pointer(&chart) : NULL;
}

static Chart *unpack_their_chart(GBytes *snapshot, const ChartRecord *claimed) {
    g_autoptr(Chart) chart =
        snapshot ? chart_unpack(g_bytes_get_data(snapshot, NULL), g_bytes_get_size(snapshot), NULL)
                 : NULL;
    bool is_sound = chart && g_strcmp0(chart->sha256, claimed->sha256) == 0 &&
                    g_strcmp0(chart->md5, claimed->md5) == 0 &&
                    chart->notes_end_s <= LIMIT_CHART_SECONDS;
    return is_sound ? g_steal_pointer(&chart) : NULL;
}

// Whether it has one hash of a chart of ours, but not the other. `ours` may be NULL.
static bool poses_as_ours(const Judging *judging, const Chart *theirs, const Chart *ours) {
    ChartRecord known = {0};
    if (ours)
        return !g_str_equal(ours->md5, theirs->md5);
    return judging->charts->find(judging->charts->data, theirs->md5, &known) &&
           g_strcmp0(known.sha256, theirs->sha256) != 0;
}

static bool ends_within_a_song(int64_t ended_us) {
    const int64_t longest_us = (int64_t)LIMIT_CHART_SECONDS * G_USEC_PER_SEC;
    return ended_us > -longest_us && ended_us < longest_us;
}

// `ours` may be NULL.
static Verdict verdict_of(bool gives_its_result, const Chart *ours) {
    return !gives_its_result ? VERDICT_REFUTED
           : ours            ? VERDICT_ON_OUR_NOTES
                             : VERDICT_ON_THEIR_NOTES;
}

static Verdict judge_play(const Judging *judging, const PlayRecord *play, const char *path,
                          GError **error) {
    g_autoptr(Chart) theirs = unpack_their_chart(play->chart_snapshot, &play->chart);
    PlayOptions options;
    if (!theirs || !play->replay || !ends_within_a_song(play->ended_us) ||
        !play_options_from_text(play->options, &options, NULL) ||
        standing_of(&options) == STANDING_PRACTICE || (options.course && play->lamp))
        return VERDICT_REFUTED;
    g_autoptr(Chart) ours = load_own_chart(path, theirs);
    if (ours)
        play_options_adapt_chart(&options, ours);
    if (poses_as_ours(judging, theirs, ours) ||
        (ours && (ours->is_unsupported || !chart_plays_alike(ours, theirs))))
        return VERDICT_REFUTED;
    return verdict_of(verify_play_record(play, ours ? ours : theirs, judging->deadline_us, error),
                      ours);
}

static Verdict judge_run(const Judging *judging, const RunRecord *run, const char *path,
                         GError **error) {
    g_autoptr(Chart) theirs = unpack_their_chart(run->chart_snapshot, &run->chart);
    g_autofree char *hash = run->stage_snapshot ? run_record_stage_hash(run) : NULL;
    if (!theirs || !run->replay || !ends_within_a_song(run->ended_us) || !hash ||
        g_strcmp0(hash, run->stage_hash) != 0)
        return VERDICT_REFUTED;
    g_autoptr(Chart) ours = load_own_chart(path, theirs);
    if (poses_as_ours(judging, theirs, ours) || (ours && !chart_plays_alike(ours, theirs)))
        return VERDICT_REFUTED;
    return verdict_of(verify_run_record(run, ours ? ours : theirs, judging->deadline_us, error),
                      ours);
}

// Fails if the replay cannot be read or takes too long.
static bool judge_replay_again(Judging *judging, RivalReplay *replay, const char *path,
                               GError **error) {
    int64_t now_us = g_get_monotonic_time();
    int64_t latest_us = now_us + (int64_t)LIMIT_RIVAL_JUDGING_SECONDS * G_USEC_PER_SEC;
    judging->deadline_us = MIN(MAX(judging->deadline_us, now_us), latest_us) +
                           (replay->is_run ? RUN_ALLOWANCE_US : PLAY_ALLOWANCE_US);
    g_autoptr(GError) mismatch = NULL;
    g_autoptr(PlayRecord) play = NULL;
    g_autoptr(RunRecord) run = NULL;
    if (replay->is_run)
        run = scores_load_rival_run(judging->replays, replay->id, error);
    else
        play = scores_load_rival_play(judging->replays, replay->id, error);
    if (!play && !run)
        return false;
    replay->verdict =
        run ? judge_run(judging, run, path, &mismatch) : judge_play(judging, play, path, &mismatch);
    if (g_get_monotonic_time() <= judging->deadline_us)
        return true;
    return error_set(error, ERROR_LIMIT, "its replays take far too long to judge");
}

static bool is_cancelled(const OwnCharts *charts) {
    return charts->cancelled && *charts->cancelled;
}

// A file is refused for one replay that fails. Those in scores.db are past that.
static bool judge_open_verdicts(Judging *judging, int64_t *verified, GError **error) {
    g_autoptr(GArray) replays = scores_open_verdicts(judging->replays, error);
    if (!replays)
        return false;
    g_autoptr(GHashTable) bundled = replays->len > 0 ? bundled_charts() : NULL;
    bool is_file = judging->replays != judging->own;
    g_autoptr(GArray) judged = g_array_new(FALSE, FALSE, sizeof(RivalReplay));
    judging->deadline_us = INT64_MAX;
    for (guint i = 0; i < replays->len && !is_cancelled(judging->charts); i++) {
        RivalReplay replay = g_array_index(replays, RivalReplay, i);
        Verdict before = replay.verdict;
        g_autofree char *path = own_chart_path(judging, bundled, replay.sha256);
        if (before != VERDICT_NONE && !(path && g_file_test(path, G_FILE_TEST_IS_REGULAR)))
            continue;
        if (!judge_replay_again(judging, &replay, path, is_file ? error : NULL)) {
            if (is_file)
                return false;
            continue; // a slow moment of this computer must not count against a rival
        }
        *verified += replay.verdict != VERDICT_REFUTED;
        if (replay.verdict != before)
            g_array_append_val(judged, replay);
    }
    return judged->len == 0 ||
           scores_set_verdicts(judging->replays, (const RivalReplay *)(void *)judged->data,
                               judged->len, error);
}

static bool find_hashes(void *data, const char *hash, ChartRecord *chart) {
    const OwnCharts *charts = data;
    return charts->find(charts->data, hash, chart) != NULL;
}

bool rivals_review(ScoreDb *scores, const OwnCharts *charts, GError **error) {
    return scores_identify_rival_charts(scores, find_hashes, (void *)charts, error) &&
           judge_open_verdicts(&(Judging){scores, scores, .charts = charts}, &(int64_t){0}, error);
}

char *rivals_name_of_file(const char *path) {
    // "score.db" says nothing, and its folder is its player's.
    g_autofree char *player = score_file_player_path(path, SCORE_FILE_BEATORAJA);
    g_autofree char *name = score_player_name(player);
    if (file_has_extension(name, SHARE_EXTENSION))
        name[strlen(name) - strlen(SHARE_EXTENSION)] = '\0';
    char *clean = rival_name_clean(name);
    return clean ? clean : g_strdup("Rival");
}

void rival_added_clear(RivalAdded *added) {
    g_clear_pointer(&added->name, g_free);
}

bool rivals_add_file(ScoreDb *scores, const char *path, const char *name, const char *rules,
                     const OwnCharts *charts, RivalAdded *added, GError **error) {
    g_autofree char *file =
        g_file_test(path, G_FILE_TEST_IS_DIR) ? import_find_bests(path, error) : g_strdup(path);
    if (!file)
        return false;
    if (!rules && import_is_from_lr2oraja(file))
        rules = "lr2";
    g_autoptr(Share) share = share_read(file, rules, error);
    if (!share)
        return false;
    *added = (RivalAdded){
        .name = name          ? rival_name_clean(name)
                : share->name ? g_strdup(share->name)
                              : rivals_name_of_file(file),
        .bests = share->bests,
        .replays = share->plays + share->runs,
        .has_guessed_rules = !rules && g_str_equal(share->origin, "beatoraja"),
    };
    if (!judge_open_verdicts(&(Judging){share->scores, scores, .charts = charts}, &added->verified,
                             error))
        return false;
    if (is_cancelled(charts))
        return error_set(error, ERROR_FAILED, "stopped");
    if (!share_count_overstated_bests(share, &added->overstated_bests, error) ||
        !scores_take_share(scores, share, added->name, error))
        return false;
    // The rival is in whether or not this works, and the next scan tries again.
    scores_identify_rival_charts(scores, find_hashes, (void *)charts, NULL);
    return true;
}
