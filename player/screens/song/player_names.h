// The names that say how a chart is played, when and by whom. Their numbers follow the song's. A
// scene puts in its table the lists that it has, and starts its own names at PLAYER_NAMES_END.
#pragma once

#include "screens/course/course_values.h"
#include "screens/song/rival_names.h"
#include "screens/song/song_names.h"

// clang-format off
#define OPTION_NAMES(NAME, ARRAY) \
    NAME(OPTION_GAUGE_TYPE, SKIN_NUMBER, "gauge_type", "The gauge: 0 assist, 1 easy, 2 normal, 3 hard, 4 EX-hard, 5 hazard, 6 to 8 course.") \
    NAME(OPTION_GAUGE_SHIFT, SKIN_NUMBER, "gauge_shift", "Gauge auto shift: 0 none, 1 continue, 2 survival to groove, 3 best clear, 4 select to under.") \
    NAME(OPTION_LANES_TYPE, SKIN_NUMBER, "lanes_type", "The lane option: 0 normal, 1 mirror, 2 random, 3 R-random, 4 S-random, 5 to 9 assists.") \
    NAME(OPTION_LANES_TYPE_2P, SKIN_NUMBER, "lanes_type_2p", "The second side's `lanes_type`.") \
    NAME(OPTION_FLIP, SKIN_FLAG, "flip", "The two sides are swapped.") \
    NAME(OPTION_LN_MODE, SKIN_NUMBER, "ln_mode", "How long notes are judged: 0 LN, 1 CN, 2 HCN.") \
    NAME(OPTION_NOTE_PRIORITY, SKIN_NUMBER, "note_priority", "Which of two close notes a press takes: 0 combo, 1 duration, 2 lowest.") \
    NAME(OPTION_WIDE_WINDOWS, SKIN_FLAG, "assist_wide_windows", "The timing windows are widened.") \
    NAME(OPTION_CONSTANT_SPEED, SKIN_FLAG, "assist_constant_speed", "Tempo changes and stops are not shown.") \
    NAME(OPTION_PLAIN_LONG_NOTES, SKIN_FLAG, "assist_plain_long_notes", "Long notes become plain ones.") \
    NAME(OPTION_BPM_GUIDE, SKIN_FLAG, "assist_bpm_guide", "Tempo changes are marked on the lane.") \
    NAME(OPTION_NO_MINES, SKIN_FLAG, "assist_no_mines", "Mines are removed.") \
    NAME(OPTION_GREEN_NUMBER, SKIN_NUMBER, "green_number", "How long a note is in view, in play at this moment: 300 is half a second.", .alias = "visible_time") \
    NAME(OPTION_HISPEED, SKIN_NUMBER, "hispeed", "The scroll speed; 100 is normal.") \
    NAME(OPTION_TEMPO_ANCHOR, SKIN_NUMBER, "tempo_anchor", "The tempo at which the green number holds: 0 main, 1 start, 2 slowest, 3 fastest, 4 none.") \
    NAME(OPTION_LANE_COVER_ON, SKIN_FLAG, "lane_cover", "The lane cover is in use.") \
    NAME(OPTION_LIFT_ON, SKIN_FLAG, "lift_on", "The lift is in use.") \
    NAME(OPTION_HIDDEN_ON, SKIN_FLAG, "hidden_on", "Notes are hidden just before the judge line.") \
    NAME(OPTION_BGA_ON, SKIN_FLAG, "bga_on", "The player has not turned the BGA off.") \
    NAME(OPTION_DISPLAY_OFFSET, SKIN_NUMBER, "display_offset", "The display offset in milliseconds.") \
    NAME(OPTION_MASTER_VOLUME, SKIN_NUMBER, "master_volume", "The volume of everything, 0 to 100.") \
    NAME(OPTION_KEY_VOLUME, SKIN_NUMBER, "key_volume", "The volume of the keys' sounds, 0 to 100.") \
    NAME(OPTION_BACKGROUND_VOLUME, SKIN_NUMBER, "background_volume", "The volume of the sounds that play by themselves, 0 to 100.")

// What may change in any frame, whatever the screen does.
#define CLOCK_NAMES(NAME, ARRAY) \
    NAME(PLAYER_HELD_DEVICE, SKIN_NUMBER, "held_device", "What the player touched last: 0 the keyboard, 1 a controller, 2 a gamepad.") \
    NAME(CLOCK_YEAR, SKIN_NUMBER, "clock_year", "The year. The clock has local time, and stands still in a headless run.") \
    NAME(CLOCK_MONTH, SKIN_NUMBER, "clock_month", "The month, 1 to 12.") \
    NAME(CLOCK_DAY, SKIN_NUMBER, "clock_day", "The day of the month, from 1.") \
    NAME(CLOCK_HOUR, SKIN_NUMBER, "clock_hour", "The hour, 0 to 23.") \
    NAME(CLOCK_MINUTE, SKIN_NUMBER, "clock_minute", "The minute, 0 to 59.") \
    NAME(CLOCK_SECOND, SKIN_NUMBER, "clock_second", "The second, 0 to 59.") \
    NAME(CLOCK_UPTIME, SKIN_NUMBER, "uptime", "Seconds since the game started.") \
    NAME(CLOCK_FPS, SKIN_NUMBER, "fps", "Frames a second.")

#define CHOSEN_CHART_NAMES(NAME, ARRAY) \
    NAME(CHOSEN_GAUGE_TOTAL, SKIN_NUMBER, "gauge_total", "The TOTAL that applies: the chart's own, or the rules' default.") \
    NAME(CHOSEN_TABLE_NAME, SKIN_TEXT, "table_name", "The difficulty table that the chart was chosen from, or else the first that has it; or nothing.") \
    NAME(CHOSEN_TABLE_LEVEL, SKIN_TEXT, "table_level", "The chart's level in `table_name`, such as `★12`.")

#define COURSE_STAGE_NAMES(NAME, ARRAY) \
    NAME(COURSE_STAGE, SKIN_NUMBER, "course_stage", "Which chart of its course this is, from 1; 0 outside a course.") \
    NAME(COURSE_STAGES, SKIN_NUMBER, "course_stages", "How many charts the course has.") \
    NAME(COURSE_STAGE_CHARTS, SKIN_LIST, "course_charts", "The course's charts, with this one selected.", SKIN_FIELDS(COURSE_CHART_TABLE))

#define CAREER_NAMES(NAME, ARRAY) \
    NAME(CAREER_PLAYS, SKIN_NUMBER, "player_plays", "How many plays are stored, of all charts.") \
    NAME(CAREER_CLEARS, SKIN_NUMBER, "player_clears", "How many of `player_plays` were cleared.") \
    NAME(CAREER_SECONDS, SKIN_NUMBER, "player_seconds", "How long `player_plays` took.") \
    ARRAY(CAREER_GRADES, GRADE_EMPTY_POOR, SKIN_NUMBER, "player_grades", "The notes of `player_plays` with each grade: 0 PGREAT to 4 POOR.")
// clang-format on

SKIN_ENUM(OPTION_NAMES, SONG_NAMES_END, OPTION_NAMES_END);
SKIN_ENUM(CLOCK_NAMES, OPTION_NAMES_END, CLOCK_NAMES_END);
SKIN_ENUM(CHOSEN_CHART_NAMES, CLOCK_NAMES_END, CHOSEN_CHART_NAMES_END);
SKIN_ENUM(COURSE_STAGE_NAMES, CHOSEN_CHART_NAMES_END, COURSE_STAGE_NAMES_END);
SKIN_ENUM(CAREER_NAMES, COURSE_STAGE_NAMES_END, CAREER_NAMES_END);
SKIN_ENUM(RIVAL_NAMES, CAREER_NAMES_END, RIVAL_NAMES_END);
SKIN_ENUM(RANKING_NAMES, RIVAL_NAMES_END, PLAYER_NAMES_END);

// What every scene that shows a chart of the rhythm game has.
#define CHART_SCENE_TABLE    \
    SKIN_TABLE(SONG_NAMES)   \
    SKIN_TABLE(OPTION_NAMES) \
    SKIN_TABLE(CLOCK_NAMES) SKIN_TABLE(CHOSEN_CHART_NAMES) SKIN_TABLE(RIVAL_NAMES)
