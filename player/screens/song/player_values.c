#include "screens/song/player_values.h"

#include "base/unix_time.h"
#include "rules/gauge_rules.h"

#include <math.h>

void player_values_set_options(SkinValue *values, const PlayOptions *options) {
    GaugeKind in_course = options->gauge <= GAUGE_NORMAL ? GAUGE_COURSE
                          : options->gauge == GAUGE_HARD ? GAUGE_COURSE_HARD
                                                         : GAUGE_COURSE_EXHARD;
    values[OPTION_GAUGE_TYPE].number = options->course ? in_course : options->gauge;
    values[OPTION_GAUGE_SHIFT].number = options->gauge_shift;
    values[OPTION_LANES_TYPE].number = options->lanes;
    values[OPTION_LANES_TYPE_2P].number = options->lanes_p2;
    values[OPTION_FLIP].on = options->flip;
    values[OPTION_LN_MODE].number = options->ln;
    values[OPTION_NOTE_PRIORITY].number = options->priority;
    values[OPTION_WIDE_WINDOWS].on = options->windows_percent > 100;
    values[OPTION_CONSTANT_SPEED].on = options->assists[ASSIST_CONSTANT_SPEED];
    values[OPTION_PLAIN_LONG_NOTES].on = options->assists[ASSIST_PLAIN_NOTES];
    values[OPTION_BPM_GUIDE].on = options->assists[ASSIST_BPM_GUIDE];
    values[OPTION_NO_MINES].on = options->assists[ASSIST_NO_MINES];
}

void player_values_set_settings(SkinValue *values, const Settings *settings) {
    values[OPTION_GREEN_NUMBER].number = settings_number(settings, SETTING_LANE_GREEN_NUMBER);
    values[OPTION_HISPEED].number = round(100 * settings_number(settings, SETTING_LANE_HISPEED));
    values[OPTION_TEMPO_ANCHOR].number = settings_int(settings, SETTING_LANE_ANCHOR);
    values[OPTION_LANE_COVER_ON].on = settings_is_on(settings, SETTING_LANE_COVER_ON);
    values[OPTION_LIFT_ON].on = settings_is_on(settings, SETTING_LANE_LIFT_ON);
    values[OPTION_HIDDEN_ON].on = settings_is_on(settings, SETTING_LANE_HIDDEN_ON);
    values[OPTION_BGA_ON].on = settings_is_on(settings, SETTING_DISPLAY_BGA);
    values[OPTION_DISPLAY_OFFSET].number = settings_number(settings, SETTING_TIMING_DISPLAY_OFFSET);
    values[OPTION_MASTER_VOLUME].number = settings_number(settings, SETTING_AUDIO_MASTER_VOLUME);
    values[OPTION_KEY_VOLUME].number = settings_number(settings, SETTING_AUDIO_KEY_VOLUME);
    values[OPTION_BACKGROUND_VOLUME].number =
        settings_number(settings, SETTING_AUDIO_BACKGROUND_VOLUME);
}

void player_values_set_sheet(SkinValue *values, const Sheet *sheet) {
    player_values_set_options(values, &sheet->options);
    values[SONG_TOTAL_NOTES].number = sheet->counted_notes;
    values[CHOSEN_GAUGE_TOTAL].number = gauge_total_of(sheet);
}

// ---- Where the chart was chosen ----

static ChartOrigin origin_in(const Table *table, const char *sha256, const char *md5) {
    g_autoptr(GPtrArray) levels = table_find_levels(table, sha256, md5);
    if (levels->len == 0)
        return (ChartOrigin){0};
    return (ChartOrigin){table->name, .table_level = ((TableLevel *)levels->pdata[0])->title};
}

ChartOrigin chart_origin_in_tables(const GPtrArray *tables, const Table *preferred,
                                   const char *sha256, const char *md5) {
    ChartOrigin origin = preferred ? origin_in(preferred, sha256, md5) : (ChartOrigin){0};
    for (guint i = 0; i < tables->len && !origin.table_name; i++)
        origin = origin_in(tables->pdata[i], sha256, md5);
    return origin;
}

void player_values_set_origin(SkinValue *values, const ChartOrigin *origin) {
    values[CHOSEN_TABLE_NAME].text = origin->table_name;
    values[CHOSEN_TABLE_LEVEL].text = origin->table_level;
    values[COURSE_STAGE].number = origin->course.count > 0 ? origin->course.selected + 1 : 0;
    values[COURSE_STAGES].number = origin->course.count;
    values[COURSE_STAGE_CHARTS].list = origin->course;
}

// ---- All plays ----

PlaySums player_career_read(void) {
    PlaySums career = {0};
    g_autoptr(ScoreDb) scores = scores_open_own_if_any(NULL);
    if (scores)
        scores_sum_plays(scores, NULL, &career, NULL);
    return career;
}

void player_values_set_career(SkinValue *values, const PlaySums *career) {
    values[CAREER_PLAYS].number = (double)career->plays;
    values[CAREER_CLEARS].number = (double)career->clears;
    values[CAREER_SECONDS].number = career->seconds;
    for (Grade grade = 0; grade <= GRADE_POOR; grade++)
        values[CAREER_GRADES + grade].number = (double)career->grades[grade];
}

// ---- The clock ----

enum { MINUTE_S = 60, HOUR_S = 3600, JULIAN_DAY_OF_1970 = 719163 };
static const int64_t HEADLESS_TIME_S = 1767270896; // 2026-01-01 12:34:56
static const double FPS_SMOOTHING = 0.05;

// A GDateTime would allocate.
static void set_time(SkinValue *values, int64_t local_s) {
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, (guint32)(local_s / DAY_S + JULIAN_DAY_OF_1970));
    int hour = (int)(local_s % DAY_S / HOUR_S), minute = (int)(local_s % HOUR_S / MINUTE_S);
    values[CLOCK_YEAR].number = g_date_get_year(&date);
    values[CLOCK_MONTH].number = g_date_get_month(&date);
    values[CLOCK_DAY].number = g_date_get_day(&date);
    values[CLOCK_HOUR].number = hour;
    values[CLOCK_MINUTE].number = minute;
    values[CLOCK_SECOND].number = (double)(local_s % MINUTE_S);
}

void player_values_set_clock(SkinValue *values, WallClock *clock, const App *app) {
    if (!clock->has_started) {
        g_autoptr(GDateTime) now = g_date_time_new_now_local();
        *clock = (WallClock){true, g_date_time_get_utc_offset(now) / G_USEC_PER_SEC,
                             .drawn_us = app_time_us(app)};
    }
    int64_t local_s = unix_now() + clock->utc_offset_s;
    set_time(values, app_is_headless(app) ? HEADLESS_TIME_S : local_s);

    double elapsed_s = app_seconds_since(app, clock->drawn_us);
    clock->drawn_us = app_time_us(app);
    if (elapsed_s > 0)
        clock->fps += (1 / elapsed_s - clock->fps) * (clock->fps > 0 ? FPS_SMOOTHING : 1);
    values[PLAYER_HELD_DEVICE].number = app_held_device(app);
    values[CLOCK_FPS].number = clock->fps;
    values[CLOCK_UPTIME].number = app_uptime_s(app);
}
