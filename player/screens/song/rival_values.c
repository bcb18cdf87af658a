#include "screens/song/rival_values.h"

#include "tachi/service.h"

#include <math.h>

const SkinName RANKING_ROW_TABLE[RANKING_ROW_FIELD_COUNT] = {SKIN_TABLE(RANKING_ROW_FIELDS)};

G_STATIC_ASSERT((int)RIVAL_GRADE_KINDS == (int)GRADE_COUNT);
G_STATIC_ASSERT((int)RIVAL_SCORE_GRADES == (int)GRADE_COUNT);
G_STATIC_ASSERT((int)RANKING_LAMP_KINDS == (int)RANKING_LAMP_RANKS);

void rival_values_set_rival(SkinValue *values, const char *name, const RivalScore *score) {
    values[RIVAL_NAME].text = name;
    values[RIVAL_HAS_SCORE].on = score != NULL;
    values[RIVAL_LAMP].number = score ? score->lamp_rank : 0;
    values[RIVAL_EX_SCORE].number = score ? score->ex_score : SCORE_NONE;
    values[RIVAL_MAX_EX_SCORE].number = score ? score->max_ex_score : SCORE_NONE;
    values[RIVAL_MISS_COUNT].number = score ? score->bp : SCORE_NONE;
    values[RIVAL_MAX_COMBO].number = score ? score->max_combo : SCORE_NONE;
    for (Grade grade = 0; grade < GRADE_COUNT; grade++)
        values[RIVAL_GRADES + grade].number =
            score && score->grades ? score->grades[grade] : SCORE_NONE;
}

void rival_values_set_pace(SkinValue *values, const PersonalBest *best, int64_t time_us) {
    static const RivalPace NOBODY = {0};
    const RivalPace *rival = best ? &best->rival : &NOBODY;
    rival_values_set_rival(values, rival->name, rival->name ? &rival->score : NULL);
    const PaceStep *step = pace_step_at(rival->steps, time_us);
    for (Grade grade = 0; rival->steps && grade < GRADE_COUNT; grade++)
        values[RIVAL_GRADES + grade].number = step ? step->grades[grade] : 0;

    values[RIVAL_IS_GHOST].on = rival->is_ghost;
    values[RIVAL_HAS_STOPPED].on = rival->is_ghost && time_us >= rival->stopped_us;
    step = rival->is_ghost ? step : NULL;
    values[RIVAL_JUDGE] = skin_timer(step ? us_to_seconds(time_us - step->time_us) : -1);
    values[RIVAL_GRADE].number = step ? step->grade : 0;
    values[RIVAL_DELAY].number = step ? step->error_us / 1000.0 : 0;
    values[RIVAL_COMBO].number = step ? step->combo : 0;
    values[RIVAL_GAUGE].number = step ? step->gauge : 0;
}

void rival_values_set_names(SkinValue *values, const SessionRequest *request,
                            const Settings *settings) {
    values[RIVAL_OWN_NAME].text = settings_text(settings, SETTING_RIVALS_OWN_NAME);
    values[RIVAL_REPLAY_OWNER].text = request->ghost.play_id ? NULL : request->rival;
}

static int lamp_of(const RankingRow *row) {
    return CLAMP(row->lamp_rank, 0, RANKING_LAMP_RANKS - 1);
}

static void fill_row(void *rows, int index, SkinValue *fields) {
    const RankingRow *row = (const RankingRow *)rows + index;
    fields[RANKING_ROW_PLACE].number = row->place;
    fields[RANKING_ROW_NAME].text = row->name;
    fields[RANKING_ROW_LAMP].number = lamp_of(row);
    fields[RANKING_ROW_EX_SCORE].number = row->ex_score;
    fields[RANKING_ROW_MISS_COUNT].number = row->bp;
    fields[RANKING_ROW_IS_YOU].on = row->is_you;
    fields[RANKING_ROW_IS_RIVAL].on = row->is_rival;
    fields[RANKING_ROW_IS_VERIFIED].on = row->is_verified;
    fields[RANKING_ROW_HAS_REPLAY].on = row->has_replay;
}

void rival_values_set_rivals(SkinValue *values, const RivalRanking *ranking) {
    bool has_rivals = ranking->count > (ranking->your_row >= 0);
    values[RANKING_RIVALS].list = (SkinList){has_rivals ? ranking->count : 0, ranking->your_row,
                                             .fill_row = fill_row, .data = (void *)ranking->rows};
}

// With no place of the player's, the first rows stand in for their neighbours.
static SkinList list_nearby(RankingRow *nearby, const Ranking *ranking, int your_row) {
    SkinList list = {0, -1, .fill_row = fill_row, .data = nearby};
    for (int i = 0; i < (int)ranking->row_count; i++) {
        const RankingRow *row = &ranking->rows[i];
        bool is_near = i == 0 || ABS(i - MAX(your_row, 1)) <= 1;
        int room = MOST_NEARBY_ROWS - (i < your_row);
        if ((!is_near && !row->is_rival) || list.count >= room)
            continue;
        list.selected = i == your_row ? list.count : list.selected;
        nearby[list.count++] = *row;
    }
    return list;
}

void ranking_watch_scroll(RankingWatch *watch, int rows_down) {
    watch->first_row = CLAMP(watch->first_row + rows_down, 0, watch->last_first_row);
    watch->follows_you = false;
}

void ranking_watch_drag(RankingWatch *watch, const MouseEvent *event) {
    bool is_down = event->type == MOUSE_PRESS || (event->type == MOUSE_MOVE && event->is_held);
    if (!is_down || event->hit.button != RANKING_SET_SCROLL)
        return;
    int row = (int)lroundf(event->hit.within.y * (float)watch->last_first_row);
    ranking_watch_scroll(watch, row - watch->first_row);
}

static void set_ten_rows(SkinValue *values, RankingWatch *watch, const Ranking *ranking,
                         int your_row) {
    int count = (int)ranking->row_count;
    if (watch->follows_you)
        watch->first_row = your_row < RANKING_TOP_ROWS ? 0 : your_row - RANKING_TOP_ROWS / 2;
    watch->last_first_row = MAX(count - RANKING_TOP_ROWS, 0);
    int first = watch->first_row = MIN(watch->first_row, watch->last_first_row);
    values[RANKING_SCROLL].number = (double)first / MAX(watch->last_first_row, 1);
    values[RANKING_SCROLLED].list =
        (SkinList){count - first, -1, .fill_row = fill_row,
                   .data = count ? (void *)&ranking->rows[first] : NULL};
    for (int i = 0; i < RANKING_TOP_ROWS; i++) {
        RankingRow row = first + i < count ? ranking->rows[first + i] : (RankingRow){0};
        values[RANKING_TOP_PLACES + i].number = row.place;
        values[RANKING_TOP_NAMES + i].text = row.name;
        values[RANKING_TOP_LAMPS + i].number = lamp_of(&row);
        values[RANKING_TOP_EX_SCORES + i].number = row.ex_score;
    }
}

static void set_ranking(SkinValue *values, RankingWatch *watch, const Ranking *ranking) {
    int count = (int)ranking->row_count, your_row = -1;
    values[RANKING_STATE].number = ranking->state;
    values[RANKING_IS_LINKED].on = ranking->is_linked;
    values[RANKING_SOURCE].text = ranking->source;
    values[RANKING_YOUR_NAME].text = ranking->your_name;
    values[RANKING_PLAYERS].number = ranking->players;
    values[RANKING_PLACE].number = ranking->place;
    values[RANKING_PREVIOUS_PLACE].number = ranking->previous_place;
    values[RANKING_IS_WHOLE].on = count > 0 && count >= ranking->players;
    for (int lamp = 0; lamp < RANKING_LAMP_KINDS; lamp++)
        values[RANKING_LAMP_COUNTS + lamp].number = 0;
    for (int i = 0; i < count; i++) {
        values[RANKING_LAMP_COUNTS + lamp_of(&ranking->rows[i])].number++;
        your_row = ranking->rows[i].is_you ? i : your_row;
    }
    set_ten_rows(values, watch, ranking, your_row);
    values[RANKING_NEARBY].list = list_nearby(watch->nearby, ranking, your_row);
    values[RANKING_ROWS].list =
        (SkinList){count, -1, .fill_row = fill_row, .data = (void *)ranking->rows};
}

void ranking_values_follow(SkinValue *values, RankingWatch *watch, App *app, const char *sha256,
                           Mode mode) {
    const Ranking *ranking = tachi_service_ranking(app_tachi(app), sha256, mode);
    guint hash = sha256 ? g_str_hash(sha256) : 0;
    if (hash != watch->chart_hash)
        watch->first_row = 0;
    set_ranking(values, watch, ranking);
    if (hash != watch->chart_hash || watch->state == RANKING_OFF)
        watch->asked_us = watch->changed_us = app_time_us(app);
    else if (ranking->state != watch->state)
        watch->changed_us = app_time_us(app);
    watch->chart_hash = hash;
    watch->state = ranking->state;
    values[RANKING_ASKED] = app_timer(app, watch->state != RANKING_OFF ? watch->asked_us : NOT_YET);
    values[RANKING_CAME] =
        app_timer(app, watch->state == RANKING_READY ? watch->changed_us : NOT_YET);
    values[RANKING_HAS_FAILED] =
        app_timer(app, watch->state == RANKING_FAILED ? watch->changed_us : NOT_YET);
}
