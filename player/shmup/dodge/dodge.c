#include "shmup/dodge/moves.h"
#include "shmup/dodge/search.h"
#include "shmup/shmup.h"

double dodge_margin(Difficulty difficulty) {
    return difficulty == DIFFICULTY_HYPER ? 2 : 4;
}

// A level for each 5% of moves that are hit. Hyper's moves are half as long, and so are hit about
// half as often by the same bullets.
static int rating_of(double room, Difficulty difficulty) {
    const double share_per_level = difficulty == DIFFICULTY_HYPER ? 0.03 : 0.05;
    return (int)CLAMP(1 + (1 - room) / share_per_level, 1, 12);
}

static double beat_at(const StagePlanInfo *info, int64_t time_us) {
    return tempo_map_at_time(&info->chart->tempo, us_to_seconds(time_us)).beat;
}

// Takes the way's moves, and trusts them only once the real engine has flown them.
static Dodge prove(const StagePlan *plan, Way way) {
    const StagePlanInfo *info = stage_plan_info(plan);
    Dodge dodge = {.keys = moves_to_keys(way.moves, info->start_us, info->hold_us),
                   .room = way.room};
    g_byte_array_unref(way.moves);
    if (way.room > 0)
        dodge.rating = rating_of(way.room, info->difficulty);
    if (!way.is_complete) {
        dodge.stuck_beat = beat_at(info, info->start_us + way.stuck_hold * info->hold_us);
        return dodge;
    }
    g_autoptr(Shmup) run = shmup_new(plan, NULL);
    shmup_play(run, (const KeyEvent *)(void *)dodge.keys->data, dodge.keys->len);
    ShmupResult result = shmup_result(run);
    dodge.is_proved = result.hits == 0 && result.cleared;
    if (!dodge.is_proved)
        dodge.stuck_beat =
            beat_at(info, result.hits > 0 ? result.first_hit_us : shmup_time_us(run));
    return dodge;
}

Dodge dodge_search(const StagePlan *plan, const atomic_bool *cancelled) {
    return prove(plan, stage_info(stage_plan_info(plan)->stage)->is_roaming
                           ? search_by_trials(plan, cancelled)
                           : search_lane(plan, NULL, NULL, cancelled));
}

Dodge dodge_search_thinning(StagePlan *plan, GArray *muted, const atomic_bool *cancelled) {
    return prove(plan, search_lane(plan, plan, muted, cancelled));
}

void dodge_clear(Dodge *dodge) {
    g_clear_pointer(&dodge->keys, g_array_unref);
}
