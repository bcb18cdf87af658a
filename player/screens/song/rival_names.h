// The names that tell of other players. player_names.h gives them their numbers.
#pragma once

#include "skin/scene.h"

enum { RANKING_TOP_ROWS = 10, RANKING_LAMP_KINDS = 10, RIVAL_GRADE_KINDS = 6 };

// clang-format off
#define RANKING_ROW_FIELDS(NAME, ARRAY) \
    NAME(RANKING_ROW_PLACE, SKIN_NUMBER, "place", "The place, from 1. Equal scores share one.") \
    NAME(RANKING_ROW_NAME, SKIN_TEXT, "name", "The player's name.") \
    NAME(RANKING_ROW_LAMP, SKIN_NUMBER, "lamp", "Their lamp, 0 to 9.") \
    NAME(RANKING_ROW_EX_SCORE, SKIN_NUMBER, "ex_score", "Their EX score, or -1.") \
    NAME(RANKING_ROW_MISS_COUNT, SKIN_NUMBER, "miss_count", "Their BP, or -1.") \
    NAME(RANKING_ROW_IS_YOU, SKIN_FLAG, "you", "The row is the player's own.") \
    NAME(RANKING_ROW_IS_RIVAL, SKIN_FLAG, "rival", "The row is a rival's.") \
    NAME(RANKING_ROW_IS_VERIFIED, SKIN_FLAG, "verified", "Its replays were judged here to that result.") \
    NAME(RANKING_ROW_HAS_REPLAY, SKIN_FLAG, "has_replay", "There is a replay to race or watch.")

// The one rival that the player is measured by.
#define RIVAL_NAMES(NAME, ARRAY) \
    NAME(RIVAL_OWN_NAME, SKIN_TEXT, "player_name", "The name that the player shares their scores under, or nothing.") \
    NAME(RIVAL_NAME, SKIN_TEXT, "rival_name", "The main rival, or else the one who is just ahead on this chart; nothing if there is none.") \
    NAME(RIVAL_HAS_SCORE, SKIN_FLAG, "has_rival_score", "That rival has played the chart.") \
    NAME(RIVAL_LAMP, SKIN_NUMBER, "rival_lamp", "That rival's lamp, 0 to 9.") \
    NAME(RIVAL_EX_SCORE, SKIN_NUMBER, "rival_ex_score", "That rival's EX score, or -1.") \
    NAME(RIVAL_MAX_EX_SCORE, SKIN_NUMBER, "rival_max_ex_score", "The most that `rival_ex_score` could be, or -1.") \
    NAME(RIVAL_MISS_COUNT, SKIN_NUMBER, "rival_miss_count", "That rival's BP, or -1.") \
    NAME(RIVAL_MAX_COMBO, SKIN_NUMBER, "rival_max_combo", "That rival's longest combo, or -1.") \
    ARRAY(RIVAL_GRADES, RIVAL_GRADE_KINDS, SKIN_NUMBER, "rival_grades", "The judgements of that rival's replay, in play so far: 0 PGREAT to 4 POOR, and 5 empty POOR. -1 with no replay.") \
    NAME(RIVAL_REPLAY_OWNER, SKIN_TEXT, "replay_owner", "The rival whose replay is being watched or was taken over; else nothing.") \
    NAME(RIVAL_IS_GHOST, SKIN_FLAG, "ghost", "The play is a battle with that rival's ghost.") \
    NAME(RIVAL_JUDGE, SKIN_TIMER, "ghost_judge", "Since the ghost's latest judgement.") \
    NAME(RIVAL_GRADE, SKIN_NUMBER, "ghost_grade", "That judgement: 0 PGREAT to 4 POOR, and 5 empty POOR.") \
    NAME(RIVAL_DELAY, SKIN_NUMBER, "ghost_delay", "How late it was, in milliseconds; early is negative.") \
    NAME(RIVAL_COMBO, SKIN_NUMBER, "ghost_combo", "The ghost's combo.") \
    NAME(RIVAL_GAUGE, SKIN_NUMBER, "ghost_gauge", "The ghost's gauge in percent.") \
    NAME(RIVAL_HAS_STOPPED, SKIN_FLAG, "ghost_stopped", "The ghost has failed, or given up.")

#define RANKING_NAMES(NAME, ARRAY) \
    NAME(RANKING_RIVALS, SKIN_LIST, "rivals", "The player, who is selected, among their rivals on this chart, best first. Empty if no rival has played it.", SKIN_FIELDS(RANKING_ROW_TABLE)) \
    NAME(RANKING_ROWS, SKIN_LIST, "ranking", "The server's ranking of this chart. It may skip places.", SKIN_FIELDS(RANKING_ROW_TABLE)) \
    NAME(RANKING_NEARBY, SKIN_LIST, "ranking_nearby", "What matters most of `ranking`: the leader, the player, who is selected, with those next to them, and their rivals on the server.", SKIN_FIELDS(RANKING_ROW_TABLE)) \
    NAME(RANKING_IS_LINKED, SKIN_FLAG, "ranking_linked", "The player has linked an account on a ranking server.") \
    NAME(RANKING_STATE, SKIN_NUMBER, "ranking_state", "0 no ranking is asked for, 1 it is on its way, 2 it is here, 3 it could not be had.") \
    NAME(RANKING_ASKED, SKIN_TIMER, "ranking_asked", "Since this chart's ranking was asked for.") \
    NAME(RANKING_CAME, SKIN_TIMER, "ranking_came", "Since it came.") \
    NAME(RANKING_HAS_FAILED, SKIN_TIMER, "ranking_failed", "Since it turned out that it cannot be had.") \
    NAME(RANKING_SOURCE, SKIN_TEXT, "ranking_source", "The server's name.") \
    NAME(RANKING_YOUR_NAME, SKIN_TEXT, "ranking_player_name", "The player's name on the server.") \
    NAME(RANKING_PLAYERS, SKIN_NUMBER, "ranking_players", "How many players the server has on this chart.") \
    NAME(RANKING_PLACE, SKIN_NUMBER, "ranking_place", "The player's place there, or 0.") \
    NAME(RANKING_PREVIOUS_PLACE, SKIN_NUMBER, "ranking_previous_place", "Their place before this play, or 0.") \
    NAME(RANKING_IS_WHOLE, SKIN_FLAG, "ranking_whole", "`ranking` has a row for each of `ranking_players`.") \
    ARRAY(RANKING_LAMP_COUNTS, RANKING_LAMP_KINDS, SKIN_NUMBER, "ranking_lamp_count", "The rows of `ranking` with each lamp.") \
    NAME(RANKING_SCROLL, SKIN_NUMBER, "ranking_scroll", "How far down `ranking` the ten rows below begin, 0 to 1. On the result they start around the player's, and the wheel moves them.") \
    NAME(RANKING_SET_SCROLL, SKIN_BUTTON, "ranking_scroll", "Dragged downwards, it sets `ranking_scroll`.") \
    NAME(RANKING_SCROLLED, SKIN_LIST, "ranking_scrolled", "The rows of `ranking` from there on.", SKIN_FIELDS(RANKING_ROW_TABLE)) \
    ARRAY(RANKING_TOP_PLACES, RANKING_TOP_ROWS, SKIN_NUMBER, "top_place", "The places in ten rows of `ranking`; 0 past its end.") \
    ARRAY(RANKING_TOP_NAMES, RANKING_TOP_ROWS, SKIN_TEXT, "top_name", "The names in those rows.") \
    ARRAY(RANKING_TOP_LAMPS, RANKING_TOP_ROWS, SKIN_NUMBER, "top_lamp", "The lamps in those rows.") \
    ARRAY(RANKING_TOP_EX_SCORES, RANKING_TOP_ROWS, SKIN_NUMBER, "top_ex_score", "The EX scores in those rows.")
// clang-format on

SKIN_ENUM(RANKING_ROW_FIELDS, 0, RANKING_ROW_FIELD_COUNT);

extern const SkinName RANKING_ROW_TABLE[RANKING_ROW_FIELD_COUNT];
