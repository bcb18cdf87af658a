#include "shmup/dodge/moves.h"
#include "shmup/dodge/search.h"

double dodge_margin(Difficulty difficulty) {
    return difficulty == DIFFICULTY_HYPER ? 2 : 4;
}

// A level for each 5% of moves that are hit, beyond what even the lightest stage has. Two of
// hyper's moves make one of standard's, so that both are on one scale.
static int rating_of(double room, Difficulty difficulty) {
    const double share_at_level_1 = 0.12, share_per_level = 0.05;
    double hit = 1 - (difficulty == DIFFICULTY_HYPER ? room * room : room);
    return (int)CLAMP(1 + (hit - share_at_level_1) / share_per_level, 1, 12);
}

static double beat_at(const StagePlanInfo *info, int64_t time_us) {
    return tempo_map_at_time(&info->chart->tempo, us_to_seconds(time_us)).beat;
}

// Takes the way's moves, and trusts them only once the real engine has flown them.
static Dodge prove(const Quest *quest, Way way) {
    const StagePlanInfo *info = stage_plan_info(quest->plan);
    g_autoptr(Shmup) run = shmup_new(quest->plan, &quest->options);
    Dodge dodge = {.keys = moves_to_keys(way.moves, shmup_start_us(run), info->hold_us),
                   .room = way.room};
    g_byte_array_unref(way.moves);
    if (way.room > 0)
        dodge.rating = rating_of(way.room, info->difficulty);
    if (!way.is_complete) {
        dodge.stuck_beat = beat_at(info, shmup_start_us(run) + way.stuck_hold * info->hold_us);
        return dodge;
    }
    shmup_play(run, (const KeyEvent *)(void *)dodge.keys->data, dodge.keys->len);
    ShmupResult result = shmup_result(run);
    dodge.is_proved = result.hits == 0 && result.cleared;
    if (!dodge.is_proved)
        dodge.stuck_beat =
            beat_at(info, result.hits > 0 ? result.first_hit_us : shmup_time_us(run));
    return dodge;
}

static Dodge search(const Quest *quest) {
    bool is_roaming = stage_info(stage_plan_info(quest->plan)->stage)->is_roaming;
    return prove(quest, is_roaming ? search_by_trials(quest) : search_lane(quest, NULL, NULL));
}

Dodge dodge_search(const StagePlan *plan, const atomic_bool *cancelled) {
    return search(&(Quest){.plan = plan, .cancelled = cancelled});
}

Dodge dodge_search_practice(const StagePlan *plan, double from_beat, const atomic_bool *cancelled) {
    return search(&(Quest){plan, {.is_practice = true, .from_beat = from_beat}, cancelled});
}

Dodge dodge_search_thinning(StagePlan *plan, GArray *muted, const atomic_bool *cancelled) {
    Quest quest = {.plan = plan, .cancelled = cancelled};
    return prove(&quest, search_lane(&quest, plan, muted));
}

void dodge_clear(Dodge *dodge) {
    g_clear_pointer(&dodge->keys, g_array_unref);
}
