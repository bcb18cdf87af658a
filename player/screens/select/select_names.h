// The names that a skin may use in song select.
#pragma once

#include "screens/song/player_names.h"

enum {
    SELECT_LANES = 8,
    SELECT_DIFFICULTIES = 3,
    SELECT_LAMP_KINDS = 10,
    SELECT_SCORE_BANDS = 28,
    SELECT_ROW_CHARTS = 6,
    SELECT_GOALS = 3,
    SELECT_STYLES = 5,
    SELECT_GAUGES = 6
};

// clang-format off
#define SELECT_ROW_FIELDS(NAME, ARRAY) \
    NAME(SELECT_ROW_TITLE, SKIN_TEXT, "title", "The song's or the folder's name.") \
    NAME(SELECT_ROW_IS_SONG, SKIN_FLAG, "song", "The row is a song.") \
    NAME(SELECT_ROW_IS_SONG_FOLDER, SKIN_FLAG, "song_folder", "The row is a stage, a course or a missing chart.") \
    NAME(SELECT_ROW_IS_CUSTOM_FOLDER, SKIN_FLAG, "custom_folder", "The row is a folder that the game made, such as a table's level.") \
    NAME(SELECT_ROW_IS_FOLDER, SKIN_FLAG, "folder", "The row is a folder on disk.") \
    NAME(SELECT_ROW_LEVEL, SKIN_NUMBER, "level", "The chart's level; where the row is `flown`, its stage's rating, or 0 for none.") \
    NAME(SELECT_ROW_IS_FLOWN, SKIN_FLAG, "flown", "The row's level, lamp and grade are those of a shmup stage or a tour.") \
    NAME(SELECT_ROW_IS_ESTIMATE, SKIN_FLAG, "estimate", "The stage's rating has not been measured yet.") \
    NAME(SELECT_ROW_BEST_SCORE, SKIN_NUMBER, "best_score", "The best score of a row that is `flown`, or 0.") \
    NAME(SELECT_ROW_DIFFICULTY, SKIN_NUMBER, "difficulty", "The chart's difficulty: 0 not given, 1 beginner to 5 insane.") \
    NAME(SELECT_ROW_LAMP, SKIN_NUMBER, "lamp", "The row's lamp: 0 not played, 1 failed, 2 assist, 3 easy, 4 normal, 5 hard, 6 EX-hard, 7 full combo, 8 perfect, 9 max. A folder has its lowest.") \
    NAME(SELECT_ROW_SUBTITLE, SKIN_TEXT, "subtitle", "The chart's name, where the row has one chart.") \
    NAME(SELECT_ROW_ARTIST, SKIN_TEXT, "artist", "The song's artist; of a stage, its song.") \
    NAME(SELECT_ROW_TABLE_LEVEL, SKIN_TEXT, "table_level", "The chart's level in the open table, or else in the first that has it; or nothing.") \
    NAME(SELECT_ROW_MODE, SKIN_TEXT, "mode", "The chart's key mode, such as `7k`.") \
    NAME(SELECT_ROW_HAS_BEST, SKIN_FLAG, "has_best", "The chart has a best score.") \
    NAME(SELECT_ROW_BEST_DJ_LEVEL, SKIN_NUMBER, "best_dj_level", "The grade of the chart's best score, 0 F to 7 AAA.") \
    NAME(SELECT_ROW_BEST_MISS_COUNT, SKIN_NUMBER, "best_miss_count", "The chart's lowest BP, or -1.") \
    ARRAY(SELECT_ROW_CHANCES, SELECT_GOALS, SKIN_NUMBER, "chance", "The chart's chance in percent of 0 an easy, 1 a normal and 2 a hard clear: 100 if it is earned, and -1 with too little data.") \
    NAME(SELECT_ROW_PICK, SKIN_NUMBER, "pick", "In Tonight, what the row is: 1 a warm-up, 2 a new lamp, 3 training, 4 an old best. Elsewhere 0.") \
    NAME(SELECT_ROW_PICK_DONE, SKIN_FLAG, "pick_done", "The lamp that the row is in Tonight for has been earned.") \
    NAME(SELECT_ROW_REASON, SKIN_TEXT, "reason", "Why the row is in Tonight, or its chance in an order by that; or nothing.") \
    NAME(SELECT_ROW_BPM, SKIN_NUMBER, "bpm", "The chart's tempo with the most notes.") \
    NAME(SELECT_ROW_MIN_BPM, SKIN_NUMBER, "min_bpm", "The chart's slowest tempo.") \
    NAME(SELECT_ROW_MAX_BPM, SKIN_NUMBER, "max_bpm", "The chart's fastest tempo.") \
    NAME(SELECT_ROW_BANNER, SKIN_PICTURE, "banner", "The song's banner, once it has been read.") \
    NAME(SELECT_ROW_HAS_LONG_NOTES, SKIN_FLAG, "has_long_notes", "The chart has long notes.") \
    NAME(SELECT_ROW_HAS_MINES, SKIN_FLAG, "has_mines", "The chart has mines.") \
    NAME(SELECT_ROW_HAS_RANDOM, SKIN_FLAG, "has_random", "The chart uses `#RANDOM`.") \
    NAME(SELECT_ROW_HAS_STOPS, SKIN_FLAG, "has_stops", "The chart stands still somewhere.") \
    NAME(SELECT_ROW_HAS_BGA, SKIN_FLAG, "has_bga", "The chart names pictures or a video.") \
    NAME(SELECT_ROW_IS_NEW, SKIN_FLAG, "is_new", "The chart was added less than a day ago.") \
    NAME(SELECT_ROW_IS_TABLE, SKIN_FLAG, "table", "The row is a difficulty table, or a folder of one.") \
    NAME(SELECT_ROW_IS_COMPARED, SKIN_FLAG, "compared", "The row is a chart, and the player has a rival.") \
    NAME(SELECT_ROW_HAS_RIVAL_SCORE, SKIN_FLAG, "has_rival_score", "The main rival, or with none chosen any rival, has played the chart.") \
    NAME(SELECT_ROW_RIVAL_LAMP, SKIN_NUMBER, "rival_lamp", "That rival's lamp, 0 to 9.") \
    NAME(SELECT_ROW_RIVAL_LEAD, SKIN_NUMBER, "rival_lead", "1 if that rival is ahead, -1 if the player is, and else 0.") \
    NAME(SELECT_ROW_WINS, SKIN_NUMBER, "wins", "The charts of a table's level on which the player is ahead of that rival.") \
    NAME(SELECT_ROW_LOSSES, SKIN_NUMBER, "losses", "Those that the player has played, and on which that rival is ahead.") \
    NAME(SELECT_ROW_TROPHY, SKIN_NUMBER, "trophy", "The course's best trophy: 0 none, 1 bronze, 2 silver, 3 gold.") \
    NAME(SELECT_ROW_IS_STAGE, SKIN_FLAG, "stage", "The row is a shmup stage.") \
    NAME(SELECT_ROW_IS_COURSE, SKIN_FLAG, "course", "The row is a course.") \
    NAME(SELECT_ROW_IS_MISSING, SKIN_FLAG, "missing", "The row's chart is not in the library, or cannot be reached.") \
    NAME(SELECT_ROW_IS_FAVOURITE, SKIN_FLAG, "favourite", "One of the song's charts is a favourite.") \
    NAME(SELECT_ROW_HAS_STAGES, SKIN_FLAG, "has_stages", "The song has a stage of its own.") \
    NAME(SELECT_ROW_CHART_COUNT, SKIN_NUMBER, "chart_count", "The charts in the row's song, folder or course.") \
    NAME(SELECT_ROW_CLEARED_COUNT, SKIN_NUMBER, "cleared_count", "The charts of a folder that are cleared.") \
    ARRAY(SELECT_ROW_LAMP_COUNTS, SELECT_LAMP_KINDS, SKIN_NUMBER, "lamp_count", "The charts of a folder with each lamp.") \
    ARRAY(SELECT_ROW_SCORE_COUNTS, SELECT_SCORE_BANDS, SKIN_NUMBER, "score_count", "The charts of a folder by their best EX score, in 27ths of the most.") \
    ARRAY(SELECT_ROW_CHART_LAMPS, SELECT_ROW_CHARTS, SKIN_NUMBER, "chart_lamp", "The lamps of a song's first charts.")

#define SELECT_CHOICE_FIELDS(NAME, ARRAY) \
    NAME(SELECT_CHOICE_NAME, SKIN_TEXT, "name", "The chart's own name, if any, or the stage's title.") \
    NAME(SELECT_CHOICE_MODE, SKIN_TEXT, "mode", "The chart's key mode, such as `7k`.") \
    NAME(SELECT_CHOICE_LEVEL, SKIN_NUMBER, "level", "The chart's level; while `flying`, its stage's rating.") \
    NAME(SELECT_CHOICE_IS_ESTIMATE, SKIN_FLAG, "estimate", "That rating has not been measured yet.") \
    NAME(SELECT_CHOICE_DIFFICULTY, SKIN_NUMBER, "difficulty", "The chart's difficulty: 1 beginner to 5 insane.") \
    NAME(SELECT_CHOICE_LAMP, SKIN_NUMBER, "lamp", "The chart's lamp, 0 to 9.") \
    NAME(SELECT_CHOICE_IS_STAGE, SKIN_FLAG, "stage", "The choice is a shmup stage.")

#define SELECT_TALLY_FIELDS(NAME, ARRAY) \
    NAME(SELECT_TALLY_NAME, SKIN_TEXT, "name", "The rival's name.") \
    NAME(SELECT_TALLY_WINS, SKIN_NUMBER, "wins", "The charts that both have played, and on which the player is ahead.") \
    NAME(SELECT_TALLY_LOSSES, SKIN_NUMBER, "losses", "Those on which the rival is.") \
    NAME(SELECT_TALLY_DRAWS, SKIN_NUMBER, "draws", "Those on which they are level.") \
    NAME(SELECT_TALLY_UNPLAYED, SKIN_NUMBER, "unplayed", "The charts that only the rival has played.")

#define SELECT_HINT_FIELDS(NAME, ARRAY) \
    NAME(SELECT_HINT_KEY, SKIN_TEXT, "key", "The control, on the device that was touched last.") \
    NAME(SELECT_HINT_LABEL, SKIN_TEXT, "label", "What the control does. So does a click on the row.") \
    NAME(SELECT_HINT_IS_ENABLED, SKIN_FLAG, "enabled", "The control would do something now.")

#define SELECT_ITEM_FIELDS(NAME, ARRAY) \
    NAME(SELECT_ITEM_LABEL, SKIN_TEXT, "label", "The item's name.") \
    NAME(SELECT_ITEM_VALUE, SKIN_TEXT, "value", "A setting's value; nothing for other items.") \
    NAME(SELECT_ITEM_KEY, SKIN_TEXT, "key", "A control that does what the item does, from the song list; or nothing.") \
    NAME(SELECT_ITEM_IS_CHANGED, SKIN_FLAG, "changed", "The setting's value is not the default.") \
    NAME(SELECT_ITEM_IS_EDITING, SKIN_FLAG, "editing", "Up and down, or typed digits, are changing the setting.") \
    NAME(SELECT_ITEM_PREV, SKIN_BUTTON, "prev", "Takes the setting's previous value.") \
    NAME(SELECT_ITEM_NEXT, SKIN_BUTTON, "next", "Takes the setting's next value.")

#define SELECT_NAMES(NAME, ARRAY) \
    NAME(SELECT_SONGS, SKIN_LIST, "songs", "The rows of the open folder.", SKIN_FIELDS(ROW_TABLE)) \
    NAME(SELECT_START_INPUT, SKIN_TIMER, "start_input", "Since input was first taken.") \
    NAME(SELECT_LOADING, SKIN_TIMER, "loading", "While the library is being scanned.") \
    NAME(SELECT_CURSOR_MOVE, SKIN_TIMER, "cursor_move", "Since the selection moved.") \
    NAME(SELECT_SELECTION, SKIN_TIMER, "selection", "Since this row and chart were selected, by whatever means. It is always on.") \
    NAME(SELECT_IS_SONG, SKIN_FLAG, "song", "A song is selected.") \
    NAME(SELECT_IS_SONG_FOLDER, SKIN_FLAG, "song_folder", "A stage, a course or a missing chart is selected.") \
    NAME(SELECT_IS_CUSTOM_FOLDER, SKIN_FLAG, "custom_folder", "A folder that the game made is selected.") \
    NAME(SELECT_IS_FOLDER, SKIN_FLAG, "folder", "A folder on disk is selected.") \
    NAME(SELECT_TIMING_OFFSET, SKIN_NUMBER, "system_display_timing_adjustment", "The display offset in milliseconds.") \
    NAME(SELECT_TIMING_OFFSET_PREV, SKIN_BUTTON, "system_display_timing_adjustment_prev", "Lowers the display offset.") \
    NAME(SELECT_TIMING_OFFSET_NEXT, SKIN_BUTTON, "system_display_timing_adjustment_next", "Raises the display offset.") \
    NAME(SELECT_KEY_CONFIG, SKIN_BUTTON, "key_config", "Opens the key settings.") \
    NAME(SELECT_PANEL1_ON, SKIN_TIMER, "panel1_on", "While panel 1 is open.") \
    NAME(SELECT_PANEL2_ON, SKIN_TIMER, "panel2_on", "While panel 2 is open.") \
    NAME(SELECT_PANEL3_ON, SKIN_TIMER, "panel3_on", "While panel 3 is open.") \
    NAME(SELECT_PANEL1_OFF, SKIN_TIMER, "panel1_off", "Since panel 1 closed.") \
    NAME(SELECT_PANEL2_OFF, SKIN_TIMER, "panel2_off", "Since panel 2 closed.") \
    NAME(SELECT_PANEL3_OFF, SKIN_TIMER, "panel3_off", "Since panel 3 closed.") \
    NAME(SELECT_PANEL1, SKIN_BUTTON, "panel1", "Opens or closes panel 1.") \
    NAME(SELECT_PANEL2, SKIN_BUTTON, "panel2", "Opens or closes panel 2.") \
    NAME(SELECT_PANEL3, SKIN_BUTTON, "panel3", "Opens or closes panel 3.") \
    NAME(SELECT_STYLE_REGULAR, SKIN_FLAG, "option_style_regular", "The lane option is regular.") \
    NAME(SELECT_STYLE_MIRROR, SKIN_FLAG, "option_style_mirror", "The lane option is mirror.") \
    NAME(SELECT_STYLE_RANDOM, SKIN_FLAG, "option_style_random", "The lane option is random.") \
    NAME(SELECT_STYLE_SRANDOM, SKIN_FLAG, "option_style_srandom", "The lane option is srandom.") \
    NAME(SELECT_STYLE_RRANDOM, SKIN_FLAG, "option_style_rrandom", "The lane option is rrandom.") \
    NAME(SELECT_SET_STYLE_REGULAR, SKIN_BUTTON, "option_style_regular", "Sets the lane option to regular.") \
    NAME(SELECT_SET_STYLE_MIRROR, SKIN_BUTTON, "option_style_mirror", "Sets the lane option to mirror.") \
    NAME(SELECT_SET_STYLE_RANDOM, SKIN_BUTTON, "option_style_random", "Sets the lane option to random.") \
    NAME(SELECT_SET_STYLE_SRANDOM, SKIN_BUTTON, "option_style_srandom", "Sets the lane option to srandom.") \
    NAME(SELECT_SET_STYLE_RRANDOM, SKIN_BUTTON, "option_style_rrandom", "Sets the lane option to rrandom.") \
    NAME(SELECT_STYLE_PREV, SKIN_BUTTON, "option_style_prev", "Takes the previous lane option.") \
    NAME(SELECT_STYLE_NEXT, SKIN_BUTTON, "option_style_next", "Takes the next lane option.") \
    NAME(SELECT_GAUGE_NORMAL, SKIN_FLAG, "option_gauge_normal", "The gauge is normal.") \
    NAME(SELECT_GAUGE_EASY, SKIN_FLAG, "option_gauge_easy", "The gauge is easy.") \
    NAME(SELECT_GAUGE_ASSISTED_EASY, SKIN_FLAG, "option_gauge_assisted_easy", "The gauge is assisted easy.") \
    NAME(SELECT_GAUGE_HARD, SKIN_FLAG, "option_gauge_hard", "The gauge is hard.") \
    NAME(SELECT_GAUGE_EX_HARD, SKIN_FLAG, "option_gauge_ex_hard", "The gauge is ex hard.") \
    NAME(SELECT_GAUGE_HAZARD, SKIN_FLAG, "option_gauge_hazard", "The gauge is hazard.") \
    NAME(SELECT_SET_GAUGE_NORMAL, SKIN_BUTTON, "option_gauge_normal", "Sets the gauge to normal.") \
    NAME(SELECT_SET_GAUGE_EASY, SKIN_BUTTON, "option_gauge_easy", "Sets the gauge to easy.") \
    NAME(SELECT_SET_GAUGE_ASSISTED_EASY, SKIN_BUTTON, "option_gauge_assisted_easy", "Sets the gauge to assisted easy.") \
    NAME(SELECT_SET_GAUGE_HARD, SKIN_BUTTON, "option_gauge_hard", "Sets the gauge to hard.") \
    NAME(SELECT_SET_GAUGE_EX_HARD, SKIN_BUTTON, "option_gauge_ex_hard", "Sets the gauge to ex hard.") \
    NAME(SELECT_SET_GAUGE_HAZARD, SKIN_BUTTON, "option_gauge_hazard", "Sets the gauge to hazard.") \
    NAME(SELECT_GAUGE_PREV, SKIN_BUTTON, "option_gauge_prev", "Takes the previous gauge.") \
    NAME(SELECT_GAUGE_NEXT, SKIN_BUTTON, "option_gauge_next", "Takes the next gauge.") \
    NAME(SELECT_MODE_FILTER_PREV, SKIN_BUTTON, "mode_filter_prev", "Takes the previous key mode to list.") \
    NAME(SELECT_MODE_FILTER_NEXT, SKIN_BUTTON, "mode_filter_next", "Takes the next key mode to list.") \
    NAME(SELECT_SORT_ORDER_PREV, SKIN_BUTTON, "sort_order_prev", "Takes the previous order of the list.") \
    NAME(SELECT_SORT_ORDER_NEXT, SKIN_BUTTON, "sort_order_next", "Takes the next order of the list.") \
    NAME(SELECT_LN_MODE_PREV, SKIN_BUTTON, "ln_mode_prev", "Takes the previous way to judge long notes.") \
    NAME(SELECT_LN_MODE_NEXT, SKIN_BUTTON, "ln_mode_next", "Takes the next way to judge long notes.") \
    NAME(SELECT_LANES_2P_PREV, SKIN_BUTTON, "lanes_2p_prev", "Takes the previous lane option for the second side.") \
    NAME(SELECT_LANES_2P_NEXT, SKIN_BUTTON, "lanes_2p_next", "Takes the next lane option for the second side.") \
    NAME(SELECT_ANCHOR_PREV, SKIN_BUTTON, "tempo_anchor_prev", "Takes the previous tempo anchor.") \
    NAME(SELECT_ANCHOR_NEXT, SKIN_BUTTON, "tempo_anchor_next", "Takes the next tempo anchor.") \
    NAME(SELECT_GAUGE_SHIFT_PREV, SKIN_BUTTON, "gauge_shift_prev", "Takes the previous gauge auto shift.") \
    NAME(SELECT_GAUGE_SHIFT_NEXT, SKIN_BUTTON, "gauge_shift_next", "Takes the next gauge auto shift.") \
    NAME(SELECT_PACEMAKER_PREV, SKIN_BUTTON, "pacemaker_prev", "Takes the previous pacemaker.") \
    NAME(SELECT_PACEMAKER_NEXT, SKIN_BUTTON, "pacemaker_next", "Takes the next pacemaker.") \
    NAME(SELECT_PRIORITY_PREV, SKIN_BUTTON, "note_priority_prev", "Takes the previous note priority.") \
    NAME(SELECT_PRIORITY_NEXT, SKIN_BUTTON, "note_priority_next", "Takes the next note priority.") \
    NAME(SELECT_GREEN_PREV, SKIN_BUTTON, "green_number_prev", "Takes the previous green number.") \
    NAME(SELECT_GREEN_NEXT, SKIN_BUTTON, "green_number_next", "Takes the next green number.") \
    NAME(SELECT_HISPEED_PREV, SKIN_BUTTON, "hispeed_prev", "Takes the previous hi-speed.") \
    NAME(SELECT_HISPEED_NEXT, SKIN_BUTTON, "hispeed_next", "Takes the next hi-speed.") \
    NAME(SELECT_TOGGLE_FLIP, SKIN_BUTTON, "toggle_flip", "Turns flip on or off.") \
    NAME(SELECT_TOGGLE_BGA, SKIN_BUTTON, "toggle_bga", "Turns the BGA on or off.") \
    NAME(SELECT_TOGGLE_COVER, SKIN_BUTTON, "toggle_lane_cover", "Turns the lane cover on or off.") \
    NAME(SELECT_TOGGLE_LIFT, SKIN_BUTTON, "toggle_lift", "Turns the lift on or off.") \
    NAME(SELECT_TOGGLE_HIDDEN, SKIN_BUTTON, "toggle_hidden", "Turns hidden on or off.") \
    NAME(SELECT_TOGGLE_WIDE_WINDOWS, SKIN_BUTTON, "toggle_wide_windows", "Turns the wide judge on or off.") \
    NAME(SELECT_TOGGLE_CONSTANT_SPEED, SKIN_BUTTON, "toggle_constant_speed", "Turns constant speed on or off.") \
    NAME(SELECT_TOGGLE_PLAIN_LONG_NOTES, SKIN_BUTTON, "toggle_plain_long_notes", "Turns plain long notes on or off.") \
    NAME(SELECT_TOGGLE_BPM_GUIDE, SKIN_BUTTON, "toggle_bpm_guide", "Turns the BPM guide on or off.") \
    NAME(SELECT_TOGGLE_NO_MINES, SKIN_BUTTON, "toggle_no_mines", "Turns the removal of mines on or off.") \
    NAME(SELECT_SET_MASTER_VOLUME, SKIN_BUTTON, "master_volume", "Dragged across, it sets `master_volume`.") \
    NAME(SELECT_SET_KEY_VOLUME, SKIN_BUTTON, "key_volume", "Dragged across, it sets `key_volume`.") \
    NAME(SELECT_SET_BACKGROUND_VOLUME, SKIN_BUTTON, "background_volume", "Dragged across, it sets `background_volume`.") \
    NAME(SELECT_HEADING, SKIN_TEXT, "heading", "The way to the open folder.") \
    NAME(SELECT_ARRANGEMENT, SKIN_TEXT, "arrangement", "The list's order and its filters, in words.") \
    NAME(SELECT_IS_FILTERED, SKIN_FLAG, "filtered", "A filter is on.") \
    NAME(SELECT_SORT_ORDER, SKIN_NUMBER, "sort_order", "The list's order: 0 title, 1 artist, 2 level, 3 tempo, 4 length, 5 lamp, 6 BP, 7 score rate, 8 last played, 9 play count, 10 density, 11 date added, 12 chance.") \
    NAME(SELECT_MODE_FILTER, SKIN_NUMBER, "mode_filter", "The key mode that is listed: 0 all, then 1 to 7 for 5, 7, 9, 10, 14, 24 and 48 keys.") \
    NAME(SELECT_IS_READY, SKIN_FLAG, "list_ready", "The list is not waiting for a folder, a search or a scan.") \
    NAME(SELECT_IS_AT_TOP, SKIN_FLAG, "at_top", "There is no folder or search to go back from.") \
    NAME(SELECT_HAS_NO_OWN_SONGS, SKIN_FLAG, "no_own_songs", "The library has only the bundled songs.") \
    NAME(SELECT_SEARCH_TEXT, SKIN_TEXT, "search", "What is searched for.") \
    NAME(SELECT_SEARCH_COMPOSING, SKIN_TEXT, "composing", "What an input method is composing after `search`.") \
    NAME(SELECT_QUERY_PROBLEM, SKIN_TEXT, "query_problem", "What is wrong with the search, the filter or the open folder's query; or nothing.") \
    NAME(SELECT_IS_TYPING, SKIN_FLAG, "typing", "The keyboard types into the search.") \
    NAME(SELECT_SEARCH_BOX, SKIN_AREA, "search_box", "Where an input method should show its candidates.") \
    NAME(SELECT_FILES_READ, SKIN_NUMBER, "files_read", "The files that the scan has read.") \
    NAME(SELECT_FILES_FOUND, SKIN_NUMBER, "files_found", "The new or changed files that the scan has found.") \
    NAME(SELECT_PENDING_JOBS, SKIN_NUMBER, "pending_jobs", "Installs and table downloads under way.") \
    NAME(SELECT_DOWNLOADS, SKIN_NUMBER, "downloads", "The charts that are still to be downloaded.") \
    NAME(SELECT_DOWNLOAD_MEGABYTES, SKIN_NUMBER, "download_megabytes", "How much of the present download has come.") \
    NAME(SELECT_DOWNLOAD_PROGRESS, SKIN_NUMBER, "download_progress", "The same from 0 to 1; 0 while its size is unknown.") \
    NAME(SELECT_CAN_DOWNLOAD, SKIN_FLAG, "can_download", "The missing chart has a direct link.") \
    NAME(SELECT_DRAFT_CHARTS, SKIN_NUMBER, "draft_charts", "The charts of the course that the player is putting together.") \
    NAME(SELECT_IS_STAGE, SKIN_FLAG, "stage", "A shmup stage is selected; `subtitle` is its title.") \
    NAME(SELECT_IS_COURSE, SKIN_FLAG, "course", "A course is selected.") \
    NAME(SELECT_IS_MISSING, SKIN_FLAG, "missing", "A table's chart that is not in the library is selected.") \
    NAME(SELECT_IS_UNAVAILABLE, SKIN_FLAG, "unavailable", "The chart's folder cannot be reached.") \
    NAME(SELECT_IS_FAVOURITE, SKIN_FLAG, "favourite", "The chart is a favourite.") \
    NAME(SELECT_GARBLING, SKIN_TEXT, "garbling", "If the chart's text looks garbled, the likely cause and the remedy.") \
    NAME(SELECT_PICTURE_SHOWN, SKIN_TIMER, "picture_shown", "Since `stagefile` and `banner` were loaded.") \
    NAME(SELECT_STAGEFILE_BLURRED, SKIN_PICTURE, "stagefile_blurred", "The colours of `stagefile` alone, for a background.") \
    NAME(SELECT_CHOICES, SKIN_LIST, "choices", "The song's charts and then its stages.", SKIN_FIELDS(CHOICE_TABLE)) \
    NAME(SELECT_BPM, SKIN_NUMBER, "bpm", "The tempo with the most notes.") \
    NAME(SELECT_SCRATCH_DENSITY, SKIN_SERIES, "scratch_density", "The part of `density` that is on the turntables.") \
    NAME(SELECT_TABLE_LEVELS, SKIN_TEXT, "table_levels", "The chart's levels in the difficulty tables.") \
    NAME(SELECT_LINK, SKIN_TEXT, "link", "Where the chart's difficulty table says that its song is.") \
    NAME(SELECT_CHART_LINK, SKIN_TEXT, "chart_link", "Where the chart's difficulty table says that the chart itself is.") \
    NAME(SELECT_COMMENT, SKIN_TEXT, "comment", "The difficulty table's comment on the chart.") \
    NAME(SELECT_LAMP, SKIN_NUMBER, "lamp", "The best lamp over all rules and imports, 0 to 9; a folder's lowest.") \
    NAME(SELECT_LAMP_ORIGIN, SKIN_TEXT, "lamp_origin", "The rules of the best lamp, and the program that it was imported from.") \
    NAME(SELECT_HAS_BEST, SKIN_FLAG, "has_best", "There is a best score under the rules of the best lamp.") \
    NAME(SELECT_BEST_EX_SCORE, SKIN_NUMBER, "best_ex_score", "The best EX score under the rules of the best lamp.") \
    NAME(SELECT_BEST_RATE, SKIN_NUMBER, "best_rate", "`best_ex_score` in percent of the maximum.") \
    NAME(SELECT_BEST_DJ_LEVEL, SKIN_NUMBER, "best_dj_level", "The grade of `best_ex_score`, 0 F to 7 AAA.") \
    NAME(SELECT_TO_NEXT_LEVEL, SKIN_NUMBER, "to_next_level", "The EX score that the next grade, or the maximum, needs.") \
    NAME(SELECT_BEST_MISS_COUNT, SKIN_NUMBER, "best_miss_count", "The lowest BP, or -1.") \
    NAME(SELECT_BEST_MAX_COMBO, SKIN_NUMBER, "best_max_combo", "The longest combo, or -1.") \
    ARRAY(SELECT_BEST_GRADES, GRADE_COUNT, SKIN_NUMBER, "best_grades", "The judgements of the play that set `best_ex_score`, if it is stored: 0 PGREAT to 4 POOR, and 5 empty POOR.") \
    ARRAY(SELECT_BEST_EARLY, GRADE_COUNT, SKIN_NUMBER, "best_early", "That play's `early`, as in its result.") \
    ARRAY(SELECT_BEST_LATE, GRADE_COUNT, SKIN_NUMBER, "best_late", "That play's `late`.") \
    NAME(SELECT_HAS_CHANCES, SKIN_FLAG, "has_chances", "There is enough data for `chance`, or for `course_chance`.") \
    ARRAY(SELECT_CHANCES, SELECT_GOALS, SKIN_NUMBER, "chance", "The selected chart's `chance`, as in a row.") \
    NAME(SELECT_COURSE_CHANCE, SKIN_NUMBER, "course_chance", "The chance in percent of passing the selected course: 100 if it is passed, and -1 with too little data.") \
    NAME(SELECT_IS_TONIGHT, SKIN_FLAG, "tonight", "The folder Tonight is selected.") \
    NAME(SELECT_SKILL_SCALE, SKIN_TEXT, "skill_scale", "The table or the key mode that `skill` is measured on; nothing with too little data.") \
    ARRAY(SELECT_SKILL, SELECT_GOALS, SKIN_TEXT, "skill", "The level, such as `sl5.3`, at which each `chance` is even.") \
    NAME(SELECT_HAS_REPLAY, SKIN_FLAG, "has_replay", "The chart has a best play to watch.") \
    NAME(SELECT_PLAYS, SKIN_NUMBER, "plays", "How often the chart or the stage has been played.") \
    NAME(SELECT_CLEARS, SKIN_NUMBER, "clears", "How often the chart has been cleared.") \
    NAME(SELECT_LAST_PLAYED, SKIN_TEXT, "last_played", "The date of the last play, or nothing.") \
    NAME(SELECT_LAST_PLAYED_TIME, SKIN_NUMBER, "last_played_time", "The time of the last play in seconds since 1970, or 0.") \
    NAME(SELECT_IS_FLYING, SKIN_FLAG, "flying", "The list is the shmup's: a chart stands for its generated stage, and a course is a tour.") \
    NAME(SELECT_IS_FLOWN, SKIN_FLAG, "flown", "The selected row is flown, as a stage always is. `level` is then its rating, and `lamp`, `best_dj_level` and `plays` are the shmup's.") \
    NAME(SELECT_IS_DAILY, SKIN_FLAG, "daily", "The daily tour is selected; `artist` is its date.") \
    NAME(SELECT_IS_TOURS, SKIN_FLAG, "tours", "The folder of tours is selected.") \
    NAME(SELECT_SWITCH_GAME, SKIN_BUTTON, "switch_game", "Changes between the rhythm game's list and the shmup's.") \
    NAME(SELECT_SWITCH_KEY, SKIN_TEXT, "switch_key", "The control that does so, or nothing.") \
    NAME(SELECT_STAGE_DIFFICULTY, SKIN_NUMBER, "stage_difficulty", "The shmup's difficulty: 0 easy, 1 standard, 2 hyper.") \
    NAME(SELECT_SHIP, SKIN_NUMBER, "stage_ship", "The chosen ship: 0 Chord, 1 Echo, 2 Forte.") \
    NAME(SELECT_NO_FAIL, SKIN_FLAG, "stage_no_fail", "The shmup's no-fail is on.") \
    ARRAY(SELECT_STAGE_RATINGS, SELECT_DIFFICULTIES, SKIN_NUMBER, "stage_rating", "The stage's rating at each `stage_difficulty`, 1 to 12, or 0 for none. A tour has its hardest stage's.") \
    ARRAY(SELECT_STAGE_ESTIMATES, SELECT_DIFFICULTIES, SKIN_FLAG, "stage_estimate", "That rating has not been measured yet.") \
    ARRAY(SELECT_STAGE_LAMPS, SELECT_DIFFICULTIES, SKIN_NUMBER, "stage_lamp", "Its lamp at each difficulty, 0 to 9.") \
    ARRAY(SELECT_STAGE_GRADES, SELECT_DIFFICULTIES, SKIN_NUMBER, "stage_grade", "Its best grade at each difficulty, 0 F to 7 AAA, or -1.") \
    NAME(SELECT_STAGE_BEST_SCORE, SKIN_NUMBER, "stage_best_score", "A stage's best score, or -1.") \
    NAME(SELECT_STAGE_FEWEST_HITS, SKIN_NUMBER, "stage_fewest_hits", "The fewest hits of a whole run, or -1.") \
    NAME(SELECT_STAGE_CLEARED, SKIN_FLAG, "stage_cleared", "The stage has been cleared.") \
    NAME(SELECT_CHART_COUNT, SKIN_NUMBER, "chart_count", "The charts in the selected folder.") \
    NAME(SELECT_MISSING_COUNT, SKIN_NUMBER, "missing_count", "The charts of the selected table folder that are not in the library.") \
    ARRAY(SELECT_LAMP_COUNTS, SELECT_LAMP_KINDS, SKIN_NUMBER, "lamp_count", "The selected folder's charts with each lamp.") \
    ARRAY(SELECT_SCORE_COUNTS, SELECT_SCORE_BANDS, SKIN_NUMBER, "score_count", "The selected folder's charts by their best EX score, in 27ths of the most.") \
    SHARED_COURSE_NAMES(NAME, SELECT_COURSE) \
    NAME(SELECT_RIVAL_COUNT, SKIN_NUMBER, "rival_count", "How many rivals the player has.") \
    NAME(SELECT_RIVAL_TALLIES, SKIN_LIST, "rival_tallies", "The selected level of a table against each rival, with the main one selected.", SKIN_FIELDS(TALLY_TABLE)) \
    NAME(SELECT_RIVALS_KEY, SKIN_TEXT, "rivals_key", "The control that opens the rivals' panel, or nothing.") \
    NAME(SELECT_SHOWS_RIVALS, SKIN_FLAG, "rivals_open", "The open panel is the rivals'.") \
    NAME(SELECT_RIVALS, SKIN_BUTTON, "rivals", "Opens or closes the rivals' panel.") \
    NAME(SELECT_RIVAL_PREV, SKIN_BUTTON, "rival_prev", "Makes the previous rival the main one.") \
    NAME(SELECT_RIVAL_NEXT, SKIN_BUTTON, "rival_next", "Makes the next rival the main one.") \
    NAME(SELECT_OPTIONS, SKIN_TEXT, "options", "The gauge and the lanes as they would be played, or a stage's difficulty.") \
    NAME(SELECT_STANDING, SKIN_TEXT, "standing", "Why a play with these options would set no best, or nothing.") \
    NAME(SELECT_TARGET_NAME, SKIN_TEXT, "target_name", "The pacemaker, such as `BEST` or `AA`; empty when off.") \
    NAME(SELECT_COURSE_CLASS, SKIN_FLAG, "course_class", "The selected course allows no lane option.") \
    NAME(SELECT_COURSE_MIRROR, SKIN_FLAG, "course_mirror", "The selected course allows only mirror.") \
    NAME(SELECT_COURSE_RANDOM, SKIN_FLAG, "course_random", "The selected course allows mirror and the randoms.") \
    NAME(SELECT_COURSE_NO_GOOD, SKIN_FLAG, "course_no_good", "The selected course has no GOOD.") \
    NAME(SELECT_COURSE_NO_GREAT, SKIN_FLAG, "course_no_great", "The selected course has no GREAT or GOOD.") \
    NAME(SELECT_COURSE_LN, SKIN_NUMBER, "course_ln", "The long notes that the selected course fixes: 0 none, 1 LN, 2 CN, 3 HCN.") \
    NAME(SELECT_COURSE_GAUGE, SKIN_NUMBER, "course_gauge", "The gauge that the selected course asks for: 0 none, 1 LR2's, then 2 to 5 for that of 5, 7, 9 and 24 keys.") \
    NAME(SELECT_HAS_FIXED_SPEED, SKIN_FLAG, "fixed_speed", "The selected course sets the green number aside.", .alias = "course_no_speed") \
    NAME(SELECT_CONFIRM_KEY, SKIN_TEXT, "confirm_key", "The control that opens or plays the selected row.") \
    NAME(SELECT_CONFIRM_LABEL, SKIN_TEXT, "confirm_label", "What `confirm_key` does; nothing if it can do nothing.") \
    NAME(SELECT_SEARCH_KEY, SKIN_TEXT, "search_key", "The control that starts a search, or nothing.") \
    ARRAY(SELECT_KEY_NAME, SELECT_LANES, SKIN_TEXT, "key_name", "The controls of the turntable and the seven keys.") \
    NAME(SELECT_ACTIONS, SKIN_LIST, "actions", "What else can be done with the selected row.", SKIN_FIELDS(HINT_TABLE)) \
    NAME(SELECT_TOOLS, SKIN_LIST, "tools", "The controls that are not among `actions`, or those of the open panel.", SKIN_FIELDS(HINT_TABLE)) \
    NAME(SELECT_PANEL, SKIN_TIMER, "panel", "While a panel is open: 1 options, 2 sort and filter, 3 the menu, or another.") \
    NAME(SELECT_WELCOME, SKIN_FLAG, "welcome", "The open panel is the welcome of the first start.") \
    NAME(SELECT_IS_READING, SKIN_FLAG, "reading", "The open panel's items are the lines of a song's text files.") \
    NAME(SELECT_PANEL_TITLE, SKIN_TEXT, "panel_title", "The open panel's title.") \
    NAME(SELECT_PANEL_HELP, SKIN_TEXT, "panel_help", "A sentence on the open panel's selected item.") \
    NAME(SELECT_ITEMS, SKIN_LIST, "items", "The open panel's items.", SKIN_FIELDS(ITEM_TABLE)) \
    NAME(SELECT_CONFIRM, SKIN_BUTTON, "confirm", "Opens or plays the selected row.") \
    NAME(SELECT_AUTOPLAY, SKIN_BUTTON, "autoplay", "Has the game play the selected row.") \
    NAME(SELECT_PRACTICE, SKIN_BUTTON, "practice", "Practises the selected chart.") \
    NAME(SELECT_REPLAY, SKIN_BUTTON, "replay", "Shows the selected chart's best play.") \
    NAME(SELECT_FAVOURITE, SKIN_BUTTON, "favourite", "Adds the selected chart to Favourites, or takes it out.") \
    NAME(SELECT_OPEN_FOLDER, SKIN_BUTTON, "open_folder", "Shows the selected chart's folder in the file manager.") \
    NAME(SELECT_SKIN_SETTINGS, SKIN_BUTTON, "skin_settings", "Opens the settings for skins.") \
    NAME(SELECT_BACK, SKIN_BUTTON, "back", "Ends the search, or closes the folder.") \
    NAME(SELECT_SEARCH, SKIN_BUTTON, "search", "Starts a search.") \
    NAME(SELECT_TEXT_ENCODING, SKIN_BUTTON, "text_encoding", "Offers the song's title in each encoding.") \
    NAME(SELECT_SCROLLBAR, SKIN_BUTTON, "scrollbar", "Dragged up and down, it moves through the list.") \
    NAME(SELECT_CLOSE_PANEL, SKIN_BUTTON, "close_panel", "Closes the panel.") \
    NAME(SELECT_PANEL_BODY, SKIN_BUTTON, "panel_body", "Does nothing: it keeps clicks from what is under a panel.")
// clang-format on

SKIN_ENUM(SELECT_ROW_FIELDS, 0, SELECT_ROW_FIELD_COUNT);
SKIN_ENUM(SELECT_CHOICE_FIELDS, 0, SELECT_CHOICE_FIELD_COUNT);
SKIN_ENUM(SELECT_TALLY_FIELDS, 0, SELECT_TALLY_FIELD_COUNT);
SKIN_ENUM(SELECT_HINT_FIELDS, 0, SELECT_HINT_FIELD_COUNT);
SKIN_ENUM(SELECT_ITEM_FIELDS, 0, SELECT_ITEM_FIELD_COUNT);
SKIN_ENUM(SELECT_NAMES, PLAYER_NAMES_END, SELECT_NAME_COUNT);

extern const SkinScene select_names;
