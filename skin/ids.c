#include "skin/ids.h"

#include <glib.h>
#include <string.h>

static const ForeignId TIMERS[] = {
    {0, .one_side = "scene", .beatoraja = ID_FALSE},
    {1, .one_side = "scene", .beatoraja = "input"},
    {2, .one_side = "fade_out"},
    {3, .one_side = "close"},
    {10, .beatoraja = "cursor_move"},
    {11, .beatoraja = "selection"},
    {21, .beatoraja = "panel1_on"},
    {22, .beatoraja = "panel2_on"},
    {23, .beatoraja = "panel3_on"},
    {31, .beatoraja = "panel1_off"},
    {32, .beatoraja = "panel2_off"},
    {33, .beatoraja = "panel3_off"},
    {40, .one_side = "ready"},
    {41, .one_side = "play"},
    {42, .one_side = "gauge_rise"},
    {43, .one_side = ID_FALSE, .two_sides = "gauge_rise"},
    {44, .one_side = "gauge_full"},
    {45, .one_side = ID_FALSE, .two_sides = "gauge_full"},
    {46, .one_side = "judge", .two_sides = "side_judge[0]", .beatoraja = "region_judge[0]"},
    {47, .one_side = ID_FALSE, .two_sides = "side_judge[1]", .beatoraja = "region_judge[1]"},
    {48, .one_side = "full_combo"},
    {49, .one_side = ID_FALSE, .two_sides = "full_combo"},
    {140, .one_side = "measure"},
    {141, .last = 142, .beatoraja = ID_FALSE},
    {143, .one_side = "last_note"},
    {144, .one_side = ID_FALSE, .two_sides = "last_note"},
    {145, .beatoraja = ID_FALSE},
    {150, .last = 152, .result = "scene"},
    {172, .beatoraja = "ranking_asked"},
    {173, .beatoraja = "ranking_came"},
    {174, .beatoraja = "ranking_failed"},
    {247, .beatoraja = "region_judge[2]"},
    {348, .one_side = "achieve_a"},
    {349, .one_side = "achieve_aa"},
    {350, .one_side = "achieve_aaa"},
    {351, .beatoraja = "achieve_best"},
    {352, .beatoraja = "achieve_target"},
    {446, .last = 448, .beatoraja = "region_judge[#]"},
    {900, .last = 907, .beatoraja = ID_FALSE},
    {908, .play = "music_end"},
    {909, .play = "play"},
};

// Skins branch on both sides of a feature, so one that the game lacks has its "off" option true.
static const ForeignId OPTIONS[] = {
    {1, .beatoraja = "folder || custom_folder"},
    {2, .select = "song || stage || missing"},
    {3, .select = "course"},
    {5, .select = "song || stage || course"},
    {10, .one_side = ID_FALSE, .two_sides = ID_TRUE, .is_lr2_only = true},
    {11, .one_side = ID_FALSE, .is_lr2_only = true},
    {12, .one_side = ID_FALSE, .two_sides = ID_TRUE, .is_lr2_only = true},
    {13, .one_side = ID_FALSE, .is_lr2_only = true}, // it asks for a second set of lanes
    {21, .beatoraja = "panel1_on"},
    {22, .beatoraja = "panel2_on"},
    {23, .beatoraja = "panel3_on"},
    {32, .one_side = "!auto", .result = ID_FALSE},
    {33, .one_side = "auto", .result = ID_FALSE},
    {40, .one_side = "!bga_on"},
    {41, .one_side = "bga_on"},
    {42, .one_side = "!gauge_survival", .select = ID_FALSE},
    {43, .one_side = "gauge_survival", .select = ID_FALSE},
    {44, .one_side = "!gauge_survival", .is_lr2_only = true},
    {45, .one_side = "gauge_survival", .is_lr2_only = true},
    {50, .one_side = ID_TRUE, .select = "!ranking_linked", .result = "!ranking_linked",
     .course = ID_TRUE},
    {51, .one_side = ID_FALSE, .select = "ranking_linked", .result = "ranking_linked",
     .course = ID_FALSE},
    {52, .one_side = ID_TRUE, .is_lr2_only = true},
    {53, .one_side = ID_FALSE, .is_lr2_only = true},
    {54, .one_side = "!auto_scratch", .is_lr2_only = true},
    {55, .one_side = "auto_scratch", .is_lr2_only = true},
    {56, .one_side = ID_TRUE, .two_sides = "!auto_scratch", .is_lr2_only = true},
    {57, .one_side = ID_FALSE, .two_sides = "auto_scratch", .is_lr2_only = true},
    {60, .one_side = "!counts"},
    {61, .one_side = "counts"},
    {80, .one_side = "loading", .at_load = ID_TRUE, .select = ID_FALSE},
    {81, .one_side = "!loading", .at_load = ID_FALSE, .select = ID_FALSE},
    {82, .one_side = "!replay", .result = ID_FALSE},
    {83, .one_side = ID_FALSE, .is_lr2_only = true},
    {84, .one_side = "replay", .result = ID_FALSE},
    {90, .result = "cleared"},
    {91, .result = "!cleared"},
    {100, .one_side = "best_lamp == 0", .family = 100, .beatoraja = ID_FALSE,
     .select = "!folder && !custom_folder && lamp == 0"},
    {101, .one_side = "best_lamp == 1", .family = 100, .beatoraja = ID_FALSE, .select = "lamp == 1",
     .of = OF_SCORE},
    {102, .one_side = "clamp(best_lamp, 2, 3) == best_lamp", .family = 100, .beatoraja = ID_FALSE,
     .select = "lamp == 3", .of = OF_SCORE},
    {103, .one_side = "best_lamp == 4", .family = 100, .beatoraja = ID_FALSE, .select = "lamp == 4",
     .of = OF_SCORE},
    {104, .one_side = "clamp(best_lamp, 5, 6) == best_lamp", .family = 100, .beatoraja = ID_FALSE,
     .select = "lamp == 5", .of = OF_SCORE},
    {105, .one_side = "best_lamp >= 7", .family = 100, .beatoraja = ID_FALSE, .select = "lamp == 7",
     .of = OF_SCORE},
    {118, .last = 131, .beatoraja = ID_FALSE},
    {150, .one_side = "undefined", .family = 150, .of = OF_SONG},
    {151, .one_side = "beginner", .family = 150, .of = OF_SONG},
    {152, .one_side = "normal", .family = 150, .of = OF_SONG},
    {153, .one_side = "hyper", .family = 150, .of = OF_SONG},
    {154, .one_side = "another", .family = 150, .of = OF_SONG},
    {155, .one_side = "insane", .family = 150, .of = OF_SONG},
    {160, .one_side = "$mode == \"7k\"", .family = 160, .beatoraja = "mode == \"7k\"",
     .of = OF_SONG},
    {161, .one_side = "$mode == \"5k\"", .family = 160, .beatoraja = "mode == \"5k\"",
     .of = OF_SONG},
    {162, .one_side = "$mode == \"14k\"", .family = 160, .beatoraja = "mode == \"14k\"",
     .of = OF_SONG},
    {163, .one_side = "$mode == \"10k\"", .family = 160, .beatoraja = "mode == \"10k\"",
     .of = OF_SONG},
    {164, .one_side = "$mode == \"9k\"", .family = 160, .beatoraja = "mode == \"9k\"",
     .of = OF_SONG},
    {170, .one_side = "!has_bga", .of = OF_SONG},
    {171, .one_side = "has_bga", .of = OF_SONG},
    {172, .one_side = "!has_long_notes", .of = OF_SONG},
    {173, .one_side = "has_long_notes", .of = OF_SONG},
    {174, .one_side = ID_TRUE, .of = OF_SONG},
    {175, .one_side = ID_FALSE},
    {176, .one_side = "!bpm_varies", .of = OF_SONG},
    {177, .one_side = "bpm_varies", .of = OF_SONG},
    {178, .one_side = "!has_random", .of = OF_SONG},
    {179, .one_side = "has_random", .of = OF_SONG},
    {180, .one_side = "judge_rank_very_hard", .family = 180, .of = OF_SONG},
    {181, .one_side = "judge_rank_hard", .family = 180, .of = OF_SONG},
    {182, .one_side = "judge_rank_normal", .family = 180, .of = OF_SONG},
    {183, .one_side = "judge_rank_easy", .beatoraja = "judge_rank_easy && !judge_rank_very_easy",
     .family = 180, .of = OF_SONG},
    {184, .beatoraja = "judge_rank_very_easy", .of = OF_SONG},
    {190, .one_side = "!stagefile"},
    {191, .one_side = "stagefile"},
    {192, .one_side = "!banner"},
    {193, .one_side = "banner"},
    {194, .one_side = "!backbmp"},
    {195, .one_side = "backbmp"},
    {196, .select = "song && !has_replay", .result = ID_TRUE},
    {197, .select = "song && has_replay"},
    {198, .beatoraja = ID_FALSE},
    {200, .one_side = "dj_level_aaa", .at_load = ID_FALSE, .last = 207, .beatoraja = ID_FALSE,
     .play = "notes_judged > 0 && dj_level == 7 - #", .select = "best_dj_level == 7 - #",
     .result =
         "max(floor(9 * ex_score / max_ex_score) - 1, 0) - (ex_score == max_ex_score) == 7 - #",
     .of = OF_SCORE},
    {201, .one_side = "dj_level_aa", .at_load = ID_FALSE},
    {202, .one_side = "dj_level_a", .at_load = ID_FALSE},
    {203, .one_side = "dj_level_b", .at_load = ID_FALSE},
    {204, .one_side = "dj_level_c", .at_load = ID_FALSE},
    {205, .one_side = "dj_level_d", .at_load = ID_FALSE},
    {206, .one_side = "dj_level_e", .at_load = ID_FALSE},
    {207, .one_side = "dj_level_f", .at_load = ID_FALSE},
    {210, .one_side = ID_FALSE, .is_lr2_only = true},
    {211, .one_side = ID_FALSE, .is_lr2_only = true},
    {212, .one_side = ID_FALSE, .is_lr2_only = true},
    {213, .one_side = ID_FALSE, .is_lr2_only = true},
    {214, .one_side = ID_FALSE, .is_lr2_only = true},
    {215, .one_side = ID_FALSE, .is_lr2_only = true},
    {216, .one_side = ID_FALSE, .is_lr2_only = true},
    {217, .one_side = ID_FALSE, .is_lr2_only = true},
    {220, .one_side = "achieve_aaa", .at_load = ID_FALSE, .last = 226,
     .beatoraja = "9 * ex_score >= (8 - #) * max_ex_score", .select = "best_dj_level >= 7 - #",
     .of = OF_SCORE},
    {221, .one_side = "achieve_aa", .at_load = ID_FALSE},
    {222, .one_side = "achieve_a", .at_load = ID_FALSE},
    {223, .one_side = "achieve_b", .at_load = ID_FALSE},
    {224, .one_side = "achieve_c", .at_load = ID_FALSE},
    {225, .one_side = "achieve_d", .at_load = ID_FALSE},
    {226, .one_side = "achieve_e", .at_load = ID_FALSE},
    {227, .one_side = ID_TRUE},
    {230, .one_side = "floor(gauge / 10) == 0", .at_load = ID_FALSE, .result = ID_FALSE},
    {231, .one_side = "floor(gauge / 10) == 1", .at_load = ID_FALSE, .result = ID_FALSE},
    {232, .one_side = "floor(gauge / 10) == 2", .at_load = ID_FALSE, .result = ID_FALSE},
    {233, .one_side = "floor(gauge / 10) == 3", .at_load = ID_FALSE, .result = ID_FALSE},
    {234, .one_side = "floor(gauge / 10) == 4", .at_load = ID_FALSE, .result = ID_FALSE},
    {235, .one_side = "floor(gauge / 10) == 5", .at_load = ID_FALSE, .result = ID_FALSE},
    {236, .one_side = "floor(gauge / 10) == 6", .at_load = ID_FALSE, .result = ID_FALSE},
    {237, .one_side = "floor(gauge / 10) == 7", .at_load = ID_FALSE, .result = ID_FALSE},
    {238, .one_side = "floor(gauge / 10) == 8", .at_load = ID_FALSE, .result = ID_FALSE},
    {239, .one_side = "floor(gauge / 10) == 9", .at_load = ID_FALSE, .result = ID_FALSE},
    {240, .one_side = "floor(gauge / 10) == 10", .at_load = ID_FALSE, .result = ID_FALSE},
    {241, .one_side = "judge_pgreat", .two_sides = "side_judge[0] && side_grade[0] == 0",
     .at_load = ID_FALSE, .beatoraja = "region_judge[0] && region_grade[0] == 0"},
    {242, .one_side = "judge_great", .two_sides = "side_judge[0] && side_grade[0] == 1",
     .at_load = ID_FALSE, .is_lr2_only = true},
    {243, .one_side = "judge_good", .two_sides = "side_judge[0] && side_grade[0] == 2",
     .at_load = ID_FALSE, .is_lr2_only = true},
    {244, .one_side = "judge_bad", .two_sides = "side_judge[0] && side_grade[0] == 3",
     .at_load = ID_FALSE, .is_lr2_only = true},
    {245, .one_side = "judge_poor", .two_sides = "side_judge[0] && side_grade[0] == 4",
     .at_load = ID_FALSE, .is_lr2_only = true},
    {246, .one_side = "judge_empty_poor", .two_sides = "side_judge[0] && side_grade[0] == 5",
     .at_load = ID_FALSE, .is_lr2_only = true},
    {247, .one_side = "!bga_miss", .at_load = ID_TRUE, .is_lr2_only = true},
    {248, .one_side = "bga_miss", .at_load = ID_FALSE, .is_lr2_only = true},
    {250, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 0", .at_load = ID_FALSE,
     .is_lr2_only = true},
    {251, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 1", .at_load = ID_FALSE,
     .is_lr2_only = true},
    {252, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 2", .at_load = ID_FALSE,
     .is_lr2_only = true},
    {253, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 3", .at_load = ID_FALSE,
     .is_lr2_only = true},
    {254, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 4", .at_load = ID_FALSE,
     .is_lr2_only = true},
    {255, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 5", .at_load = ID_FALSE,
     .is_lr2_only = true},
    {256, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 6", .at_load = ID_FALSE,
     .is_lr2_only = true},
    {257, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 7", .at_load = ID_FALSE,
     .is_lr2_only = true},
    {258, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 8", .at_load = ID_FALSE,
     .is_lr2_only = true},
    {259, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 9", .at_load = ID_FALSE,
     .is_lr2_only = true},
    {260, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 10", .at_load = ID_FALSE,
     .is_lr2_only = true},
    {261, .one_side = ID_FALSE, .two_sides = "side_judge[1] && side_grade[1] == 0",
     .at_load = ID_FALSE, .beatoraja = "region_judge[1] && region_grade[1] == 0"},
    {262, .one_side = ID_FALSE, .two_sides = "side_judge[1] && side_grade[1] == 1",
     .at_load = ID_FALSE, .is_lr2_only = true},
    {263, .one_side = ID_FALSE, .two_sides = "side_judge[1] && side_grade[1] == 2",
     .at_load = ID_FALSE, .is_lr2_only = true},
    {264, .one_side = ID_FALSE, .two_sides = "side_judge[1] && side_grade[1] == 3",
     .at_load = ID_FALSE, .is_lr2_only = true},
    {265, .one_side = ID_FALSE, .two_sides = "side_judge[1] && side_grade[1] == 4",
     .at_load = ID_FALSE, .is_lr2_only = true},
    {266, .one_side = ID_FALSE, .two_sides = "side_judge[1] && side_grade[1] == 5",
     .at_load = ID_FALSE, .is_lr2_only = true},
    {267, .one_side = ID_TRUE, .two_sides = "!bga_miss", .at_load = ID_TRUE, .is_lr2_only = true},
    {268, .one_side = ID_FALSE, .two_sides = "bga_miss", .at_load = ID_FALSE, .is_lr2_only = true},
    {270, .one_side = "start_on", .at_load = ID_FALSE, .beatoraja = "start_on || select_on",
     .select = "panel1_on || panel2_on || panel3_on"},
    {271, .one_side = "start_on && lane_cover", .two_sides = "start_on", .at_load = ID_FALSE,
     .beatoraja = ID_FALSE, .play = "lane_cover"},
    {272, .one_side = "lift_ratio > 0", .beatoraja = "lift_on"},
    {273, .one_side = "hidden_ratio > 0", .beatoraja = "hidden_on"},
    {280, .last = 283, .beatoraja = "course_stage == # + 1 && course_stage != course_stages"},
    {289, .beatoraja = "course_stages > 0 && course_stage == course_stages"},
    {290, .one_side = "course", .select = ID_FALSE},
    {291, .one_side = ID_FALSE, .is_lr2_only = true},
    {292, .one_side = ID_FALSE, .is_lr2_only = true},
    {293, .one_side = ID_FALSE, .is_lr2_only = true},
    {300, .last = 307, .beatoraja = ID_FALSE, .play = "notes_judged > 0 && dj_level == 7 - #",
     .select = "best_dj_level == 7 - #",
     .result =
         "max(floor(9 * ex_score / max_ex_score) - 1, 0) - (ex_score == max_ex_score) == 7 - #",
     .of = OF_SCORE},
    {308, .beatoraja = ID_FALSE},
    {320, .last = 327,
     .beatoraja = "clamp(floor(9 * best_ex_score / max_ex_score) - 1, 0, 7) == 7 - #"},
    {330, .result = "ex_score > best_ex_score"},
    {331, .result = "max_combo > max(best_max_combo, 0)"},
    {332, .result = "best_miss_count < 0 || miss_count < best_miss_count"},
    {335, .beatoraja = "ex_score > best_ex_score"},
    {336, .result = "ex_score > target_ex_score"},
    {340, .last = 347, .beatoraja = ID_FALSE, .play = "notes_judged > 0 && dj_level == 7 - #",
     .select = "best_dj_level == 7 - #",
     .result =
         "max(floor(9 * ex_score / max_ex_score) - 1, 0) - (ex_score == max_ex_score) == 7 - #",
     .of = OF_SCORE},
    {352, .result = "ex_score > target_ex_score"},
    {353, .result = "ex_score < target_ex_score"},
    {354, .result = "ex_score == target_ex_score"},
    {361, .beatoraja = "region_judge[2] && region_grade[2] == 0"},
    {400, .beatoraja = ID_FALSE},
    {601, .beatoraja = "ranking_state == 1"},
    {602, .beatoraja = "ranking_state == 2"},
    {603, .beatoraja = "ranking_state == 2 && ranking_players == 0"},
    {604, .beatoraja = "ranking_state == 3"},
    {605, .beatoraja = ID_FALSE},
    {606, .select = "ranking_state == 0"},
    {607, .beatoraja = "ranking_state == 1"},
    {608, .beatoraja = "ranking_state == 3"},
    {622, .one_side = "!ghost", .at_load = ID_TRUE, .is_lr2_only = true},
    {623, .one_side = "ghost", .at_load = ID_FALSE, .is_lr2_only = true},
    {624, .select = "rival_count == 0"},
    {625, .beatoraja = ID_FALSE, .select = "rival_count > 0"},
    {1002, .beatoraja = "course_class"},
    {1003, .beatoraja = "course_mirror"},
    {1004, .beatoraja = "course_random"},
    {1005, .beatoraja = "course_no_speed"},
    {1006, .beatoraja = "course_no_good"},
    {1007, .beatoraja = "course_no_great"},
    {1008, .beatoraja = "table_name != \"\"", .of = OF_SONG},
    {1010, .last = 1014, .beatoraja = "course_gauge == # + 1"},
    {1015, .last = 1017, .beatoraja = "course_ln == # + 1"},
    {1030, .last = 1031, .beatoraja = ID_FALSE},
    {1046, .beatoraja = "[1, 1, 0, 0, 1, 1, 0, 1, 1][gauge_type]", .select = ID_FALSE},
    {1080, .beatoraja = ID_FALSE},
    {1100, .beatoraja = ID_FALSE},
    {1101, .select = "lamp == 2", .of = OF_SCORE},
    {1102, .select = "lamp == 6", .of = OF_SCORE},
    {1103, .select = "lamp == 8", .of = OF_SCORE},
    {1104, .select = "lamp == 9", .of = OF_SCORE},
    {1128, .last = 1131, .beatoraja = ID_FALSE},
    {1160, .beatoraja = "mode == \"24k\"", .of = OF_SONG},
    {1161, .beatoraja = "mode == \"48k\"", .of = OF_SONG},
    {1177, .beatoraja = "has_stops", .of = OF_SONG},
    {1196, .select = "song", .result = ID_TRUE},
    {1197, .last = 1198, .beatoraja = ID_FALSE},
    {1199, .select = "song", .result = ID_TRUE},
    {1200, .last = 1201, .beatoraja = ID_FALSE},
    {1202, .select = "song", .result = ID_TRUE},
    {1203, .last = 1204, .beatoraja = ID_FALSE},
    {1205, .select = "song && has_replay"},
    {1206, .last = 1208, .beatoraja = ID_FALSE},
    {1240, .play = "gauge >= gauge_border && gauge > 0"},
    {1242, .one_side = "side_judge[0] && side_grade[0] > 0 && side_delay[0] < 0",
     .at_load = ID_FALSE, .beatoraja = "region_grade[0] > 0 && region_delay[0] < 0"},
    {1243, .one_side = "side_judge[0] && side_grade[0] > 0 && side_delay[0] > 0",
     .at_load = ID_FALSE, .beatoraja = "region_grade[0] > 0 && region_delay[0] > 0"},
    {1262, .one_side = "side_judge[1] && side_grade[1] > 0 && side_delay[1] < 0",
     .at_load = ID_FALSE, .beatoraja = "region_grade[1] > 0 && region_delay[1] < 0"},
    {1263, .one_side = "side_judge[1] && side_grade[1] > 0 && side_delay[1] > 0",
     .at_load = ID_FALSE, .beatoraja = "region_grade[1] > 0 && region_delay[1] > 0"},
    {1330, .result = "ex_score == best_ex_score"},
    {1331, .result = "max_combo == max(best_max_combo, 0)"},
    {1332, .result = "miss_count == best_miss_count"},
    {1335, .beatoraja = "ex_score == best_ex_score"},
    {1336, .result = "ex_score == target_ex_score"},
    {1362, .beatoraja = "region_grade[2] > 0 && region_delay[2] < 0"},
    {1363, .beatoraja = "region_grade[2] > 0 && region_delay[2] > 0"},
    {2241, .beatoraja = "pgreat > 0", .select = "best_grades[0] > 0"},
    {2242, .beatoraja = "great > 0", .select = "best_grades[1] > 0"},
    {2243, .beatoraja = "good > 0", .select = "best_grades[2] > 0"},
    {2244, .beatoraja = "bad > 0", .select = "best_grades[3] > 0"},
    {2245, .beatoraja = "poor > empty_poor", .select = "best_grades[4] > 0"},
    {2246, .beatoraja = "empty_poor > 0", .select = "best_grades[5] > 0"},
};

// beatoraja's score, which differs by key mode.
// clang-format off
#define POINTS(pgreat, great, good, combo)                                                       \
    "mode == \"7k\" || mode == \"14k\" ? floor(50000 * " combo " / total_notes) + "              \
    "(150000 * " pgreat " + 100000 * " great " + 20000 * " good ") / total_notes : "             \
    "mode == \"5k\" || mode == \"10k\" ? "                                                       \
    "(100000 * (" pgreat " + " great ") + 50000 * " good ") / total_notes : "                    \
    "(mode == \"9k\" ? 1 : 10) * (100000 * " pgreat " + 70000 * " great " + 40000 * " good ") / " \
    "total_notes"

// The server's players with some lamps, which is known only if it has listed them all.
#define PLAYERS(count) "ranking_whole ? " count " : " ID_NONE
#define SHARE(count) PLAYERS("(" count ") / ranking_players")
#define PERCENT(count) PLAYERS("100 * (" count ") / ranking_players")
#define TENTH(count) PLAYERS("floor(1000 * (" count ") / ranking_players + 0.0001) % 10")
#define WITH_LAMP(lamp) "ranking_lamp_count[" lamp "]"
#define FULL_COMBOS WITH_LAMP("7") " + " WITH_LAMP("8") " + " WITH_LAMP("9")
#define CLEARS "ranking_players - " WITH_LAMP("0") " - " WITH_LAMP("1")
// In the order of the ids: none, assist, light assist, EX-hard, failed, easy to hard, full combo.
// Light assist is our assist, so the other has nobody.
#define NINE_LAMPS(place) "(" place " != 1) * " WITH_LAMP("[0, 0, 2, 6, 1, 3, 4, 5, 7][" place "]")
#define COUNT_OR_PERCENT(count) PLAYERS("(# % 2 ? 100 / ranking_players : 1) * (" count ")")
#define IF_KNOWN(number) number " < 0 ? " ID_NONE " : " number
#define IF_ANY(number) number " > 0 ? " number " : " ID_NONE
#define RIVAL_RATE "rival_ex_score / (rival_max_ex_score > 0 ? rival_max_ex_score : 2 * total_notes)"
// clang-format on

static const ForeignId NUMBERS[] = {
    {10, .one_side = "hispeed", .of = OF_SONG},
    {11, .one_side = "hispeed", .is_lr2_only = true},
    {12, .one_side = "display_offset", .is_signed = true},
    {14, .one_side = "lane_cover / 10", .beatoraja = ID_NONE, .play = "lane_cover"},
    {15, .one_side = "lane_cover / 10", .is_lr2_only = true},
    {17, .beatoraja = "player_seconds / 3600"},
    {18, .beatoraja = "player_seconds / 60 % 60"},
    {19, .beatoraja = "player_seconds % 60"},
    {20, .one_side = "fps"},
    {21, .beatoraja = "clock_year"},
    {22, .beatoraja = "clock_month"},
    {23, .beatoraja = "clock_day"},
    {24, .beatoraja = "clock_hour"},
    {25, .beatoraja = "clock_minute"},
    {26, .beatoraja = "clock_second"},
    {27, .beatoraja = "uptime / 3600"},
    {28, .beatoraja = "uptime / 60 % 60"},
    {29, .beatoraja = "uptime % 60"},
    {30, .beatoraja = "player_plays"},
    {31, .beatoraja = "player_clears"},
    {32, .beatoraja = "player_plays - player_clears"},
    {33, .last = 37, .beatoraja = "player_grades[#]"},
    {45, .one_side = "level", .only_if = "beginner", .of = OF_SONG},
    {46, .one_side = "level", .only_if = "normal", .of = OF_SONG},
    {47, .one_side = "level", .only_if = "hyper", .of = OF_SONG},
    {48, .one_side = "level", .only_if = "another", .of = OF_SONG},
    {49, .one_side = "level", .only_if = "insane", .of = OF_SONG},
    {57, .beatoraja = "master_volume"},
    {58, .beatoraja = "key_volume"},
    {59, .beatoraja = "background_volume"},
    {71, .beatoraja = "ex_score", .select = "best_ex_score", .of = OF_SCORE},
    {72, .beatoraja = "max_ex_score", .select = "has_best ? 2 * total_notes : 0"},
    {74, .beatoraja = "total_notes", .of = OF_SONG},
    {75, .beatoraja = "max_combo", .select = "best_max_combo < 0 ? " ID_NONE " : best_max_combo",
     .of = OF_SCORE},
    {76, .result = "miss_count", .select = "best_miss_count < 0 ? " ID_NONE " : best_miss_count",
     .of = OF_SCORE},
    {77, .select = "plays", .of = OF_SCORE},
    {78, .select = "clears", .of = OF_SCORE},
    {79, .select = "plays - clears", .of = OF_SCORE},
    {80, .last = 84, .beatoraja = "[pgreat, great, good, bad, poor - empty_poor][#]",
     .select = "best_grades[#]", .of = OF_SCORE},
    {85, .last = 89,
     .beatoraja = "100 * [pgreat, great, good, bad, poor - empty_poor][#] / total_notes",
     .select = "100 * best_grades[#] / total_notes", .of = OF_SCORE},
    {90, .one_side = "max_bpm", .of = OF_SONG},
    {91, .one_side = "min_bpm", .of = OF_SONG},
    {92, .beatoraja = "main_bpm", .of = OF_SONG},
    {96, .beatoraja = "level", .of = OF_SONG},
    {100, .one_side = "score", .beatoraja = POINTS("pgreat", "great", "good", "max_combo"),
     .select =
         POINTS("best_grades[0]", "best_grades[1]", "best_grades[2]", "max(best_max_combo, 0)")},
    {101, .one_side = "ex_score", .select = "best_ex_score", .of = OF_SCORE},
    {102, .one_side = "rate", .beatoraja = "notes_judged > 0 ? rate : 100",
     .result = "(100 * ex_score / max_ex_score)", .select = "best_rate", .of = OF_SCORE},
    {103, .one_side = "floor(100 * rate) % 100",
     .result = "floor(100 * (100 * ex_score / max_ex_score) + 0.0001) % 100",
     .select = "floor(100 * best_rate + 0.0001) % 100", .of = OF_SCORE},
    {104, .one_side = "combo", .is_lr2_only = true},
    {105, .one_side = "max_combo", .select = "best_max_combo < 0 ? " ID_NONE " : best_max_combo",
     .of = OF_SCORE},
    {106, .one_side = "total_notes", .of = OF_SONG},
    {107, .one_side = "groovegauge", .beatoraja = "gauge_percent"},
    {108, .one_side = "ex_diff", .is_signed = true, .select = "best_ex_score"},
    {110, .one_side = "pgreat", .select = "best_grades[0]"},
    {111, .one_side = "great", .select = "best_grades[1]"},
    {112, .one_side = "good", .select = "best_grades[2]"},
    {113, .one_side = "bad", .select = "best_grades[3]"},
    {114, .one_side = "poor", .beatoraja = "poor - empty_poor", .select = "best_grades[4]"},
    {115, .one_side = "achievement_integral", .beatoraja = "(100 * ex_score / max_ex_score)",
     .select = "best_rate", .of = OF_SCORE},
    {116, .one_side = "achievement_fractional",
     .beatoraja = "floor(100 * (100 * ex_score / max_ex_score) + 0.0001) % 100",
     .select = "floor(100 * best_rate + 0.0001) % 100", .of = OF_SCORE},
    {121, .one_side = "target_now", .beatoraja = "target_ex_score",
     .select = "max(rival_ex_score, 0)"},
    {122, .one_side = "50 * target_now / notes_judged",
     .beatoraja = "(100 * target_ex_score / max_ex_score)"},
    {123, .one_side = "floor(5000 * target_now / notes_judged) % 100",
     .beatoraja = "floor(100 * (100 * target_ex_score / max_ex_score) + 0.0001) % 100"},
    {124, .one_side = "ghost_combo", .only_if = "ghost", .is_lr2_only = true},
    {126, .one_side = "total_notes", .is_lr2_only = true},
    {127, .one_side = "2 * floor(ghost_gauge / 2)", .only_if = "ghost", .is_lr2_only = true},
    {128, .one_side = "-ex_diff", .is_signed = true, .beatoraja = "ex_diff"},
    {130, .one_side = "rival_grades[0]", .only_if = "ghost", .is_lr2_only = true},
    {131, .one_side = "rival_grades[1]", .only_if = "ghost", .is_lr2_only = true},
    {132, .one_side = "rival_grades[2]", .only_if = "ghost", .is_lr2_only = true},
    {133, .one_side = "rival_grades[3]", .only_if = "ghost", .is_lr2_only = true},
    {134, .one_side = "rival_grades[4] + rival_grades[5]", .only_if = "ghost", .is_lr2_only = true},
    {135, .one_side = "100 * target_ratio", .beatoraja = "(100 * target_ex_score / max_ex_score)"},
    {136, .one_side = "floor(10000 * target_ratio) % 100",
     .beatoraja = "floor(100 * (100 * target_ex_score / max_ex_score) + 0.0001) % 100"},
    {150, .one_side = "best_now", .beatoraja = "best_ex_score"},
    {151, .one_side = "target_now", .beatoraja = "target_ex_score",
     .select = "max(rival_ex_score, 0)"},
    {152, .one_side = "best_diff", .is_signed = true, .result = "ex_score - best_ex_score"},
    {153, .one_side = "ex_diff", .is_signed = true},
    {154, .one_side = "to_next_level", .of = OF_SCORE},
    {155, .one_side = "100 * best_ratio", .beatoraja = "(100 * ex_score / max_ex_score)",
     .select = "best_rate", .of = OF_SCORE},
    {156, .one_side = "floor(10000 * best_ratio) % 100",
     .beatoraja = "floor(100 * (100 * ex_score / max_ex_score) + 0.0001) % 100",
     .select = "floor(100 * best_rate + 0.0001) % 100", .of = OF_SCORE},
    {157, .one_side = "100 * target_ratio", .beatoraja = "(100 * target_ex_score / max_ex_score)"},
    {158, .one_side = "floor(10000 * target_ratio) % 100",
     .beatoraja = "floor(100 * (100 * target_ex_score / max_ex_score) + 0.0001) % 100"},
    {160, .one_side = "bpm", .select = ID_NONE},
    {161, .one_side = "max(time, 0) / 60", .beatoraja = "music_time / 60"},
    {162, .one_side = "max(time, 0) % 60", .beatoraja = "music_time % 60"},
    {163, .one_side = "time_left / 60", .beatoraja = "max(music_length - music_time + 1, 0) / 60"},
    {164, .one_side = "time_left % 60", .beatoraja = "max(music_length - music_time + 1, 0) % 60"},
    {165, .one_side = "100 * load"},
    {170, .beatoraja = "best_ex_score"},
    {171, .beatoraja = "ex_score", .select = "best_ex_score", .of = OF_SCORE},
    {172, .beatoraja = "best_diff", .result = "ex_score - best_ex_score"},
    {173, .result = "best_max_combo > 0 ? best_max_combo : " ID_NONE},
    {174, .beatoraja = "max_combo", .select = "best_max_combo < 0 ? " ID_NONE " : best_max_combo",
     .of = OF_SCORE},
    {175, .result = "best_max_combo > 0 ? max_combo - best_max_combo : " ID_NONE},
    {176, .result = "best_miss_count < 0 ? " ID_NONE " : best_miss_count"},
    {177, .result = "miss_count", .select = "best_miss_count < 0 ? " ID_NONE " : best_miss_count",
     .of = OF_SCORE},
    {178, .result = "best_miss_count < 0 ? " ID_NONE " : miss_count - best_miss_count"},
    {179, .beatoraja = IF_ANY("ranking_place")},
    {180, .beatoraja = "ranking_state == 2 || ranking_players ? ranking_players : " ID_NONE},
    {181, .beatoraja = PERCENT(CLEARS)},
    {182, .beatoraja = IF_ANY("ranking_previous_place")},
    {183, .beatoraja = "(100 * best_ex_score / max_ex_score)", .select = "best_rate"},
    {184, .beatoraja = "floor(100 * (100 * best_ex_score / max_ex_score) + 0.0001) % 100",
     .select = "floor(100 * best_rate + 0.0001) % 100"},
    {200, .beatoraja = "ranking_state == 2 || ranking_players ? ranking_players : " ID_NONE},
    {201, .beatoraja = ID_NONE},
    {202, .last = 219, .beatoraja = COUNT_OR_PERCENT(NINE_LAMPS("floor(# / 2)"))},
    {220, .last = 221, .beatoraja = ID_NONE},
    {222, .last = 225, .beatoraja = COUNT_OR_PERCENT(WITH_LAMP("8 + floor(# / 2)"))},
    {226, .last = 227, .beatoraja = COUNT_OR_PERCENT(CLEARS)},
    {228, .last = 229, .beatoraja = COUNT_OR_PERCENT(FULL_COMBOS)},
    {230, .last = 238, .beatoraja = TENTH(NINE_LAMPS("#"))},
    {239, .last = 240, .beatoraja = TENTH(WITH_LAMP("8 + #"))},
    {241, .beatoraja = TENTH(CLEARS)},
    {242, .beatoraja = TENTH(FULL_COMBOS)},
    {201, .one_side = "judge_delay", .is_signed = true, .is_lr2_only = true},
    {210, .one_side = "fast ? 1 : slow ? 2 : 0", .is_lr2_only = true},
    {212, .one_side = "fast_count", .is_lr2_only = true},
    {214, .one_side = "slow_count", .is_lr2_only = true},
    {216, .one_side = "combo_breaks", .is_lr2_only = true},
    {243, .select = "last_played_time > 0 ? last_played_time : " ID_NONE},
    {244, .last = 249, .select = "last_played_date[#]"},
    {271, .beatoraja = "target_ex_score", .select = "max(rival_ex_score, 0)"},
    {272, .beatoraja = IF_KNOWN("rival_max_ex_score")},
    {273, .beatoraja = "rival_ex_score < 0 ? " ID_NONE " : 100 * " RIVAL_RATE},
    {274, .beatoraja = "has_rival_score ? total_notes : " ID_NONE},
    {275, .beatoraja = IF_KNOWN("rival_max_combo")},
    {276, .beatoraja = IF_KNOWN("rival_miss_count")},
    {277, .last = 279, .beatoraja = ID_NONE}, // how often they play is not shared
    {280, .last = 284, .beatoraja = IF_KNOWN("rival_grades[#]")},
    {285, .last = 289,
     .beatoraja = "rival_grades[#] < 0 ? " ID_NONE " : 100 * rival_grades[#] / total_notes"},
    {300, .select = "folder || custom_folder ? chart_count : " ID_NONE},
    {310, .one_side = "hispeed / 100", .of = OF_SONG},
    {311, .one_side = "hispeed % 100", .of = OF_SONG},
    {312, .one_side = "round(green_number / 0.6)"},
    {313, .one_side = "green_number"},
    {314, .one_side = "round(1000 * lift_ratio)"},
    {315, .one_side = "round(1000 * hidden_ratio / (1 - lift_ratio))"},
    {316, .one_side = "round(1000 * cover_ratio)"},
    {320, .last = 321, .select = "folder || custom_folder ? lamp_count[#] : " ID_NONE},
    {322, .select = "folder || custom_folder ? 0 : " ID_NONE},
    {323, .last = 330, .select = "folder || custom_folder ? lamp_count[# + 2] : " ID_NONE},
    {333, .beatoraja = "player_grades[0] + player_grades[1] + player_grades[2] + player_grades[3]"},
    {350, .beatoraja = "key_notes", .of = OF_SONG},
    {351, .beatoraja = "long_key_notes", .of = OF_SONG},
    {352, .beatoraja = "scratch_notes", .of = OF_SONG},
    {353, .beatoraja = "long_scratch_notes", .of = OF_SONG},
    {360, .beatoraja = "peak_density", .of = OF_SONG},
    {361, .beatoraja = "floor(100 * peak_density + 0.0001) % 100", .of = OF_SONG},
    {362, .beatoraja = "end_density", .of = OF_SONG},
    {363, .beatoraja = "floor(100 * end_density + 0.0001) % 100", .of = OF_SONG},
    {364, .beatoraja = "mean_density", .of = OF_SONG},
    {365, .beatoraja = "floor(100 * mean_density + 0.0001) % 100", .of = OF_SONG},
    {368, .beatoraja = "gauge_total", .of = OF_SONG},
    {370, .result = "[0, 1, 3, 4, 5, 6, 7, 8, 9, 10][lamp]"},
    {371, .result = "[0, 1, 3, 4, 5, 6, 7, 8, 9, 10][best_lamp]",
     .select = "has_rival_score ? [0, 1, 3, 4, 5, 6, 7, 8, 9, 10][rival_lamp] : " ID_NONE},
    {372, .result = "mean_abs_error"},
    {373, .result = "floor(100 * mean_abs_error + 0.0001) % 100"},
    {374, .result = "-mean_error"},
    {375, .result = "(mean_error > 0 ? -1 : 1) * (floor(100 * abs(mean_error)) % 100)"},
    {376, .result = "deviation"},
    {377, .result = "floor(100 * deviation + 0.0001) % 100"},
    {380, .last = 389, .beatoraja = "top_place[#] ? top_ex_score[#] : " ID_NONE},
    {390, .last = 399, .beatoraja = IF_ANY("top_place[#]")},
    {400,
     .beatoraja = "judge_rank_very_hard ? 25 : judge_rank_hard ? 50 : judge_rank_normal ? 75 : "
                  "judge_rank_very_easy ? 125 : 100",
     .of = OF_SONG},
    {407,
     .beatoraja =
         "gauge_percent > 0 && gauge_percent < 0.1 ? 1 : floor(10 * gauge_percent + 0.0001) % 10"},
    {410, .last = 417, .beatoraja = "# % 2 ? late[floor(# / 2)] : early[floor(# / 2)]",
     .select = "# % 2 ? best_late[floor(# / 2)] : best_early[floor(# / 2)]"},
    {418, .beatoraja = "early[4] - early[5]", .select = "best_early[4] - best_early[5]"},
    {419, .beatoraja = "late[4] - late[5]", .select = "best_late[4] - best_late[5]"},
    {420, .one_side = "empty_poor", .select = "best_grades[5]"},
    {421, .beatoraja = "early[5]", .select = "best_early[5]"},
    {422, .beatoraja = "late[5]", .select = "best_late[5]"},
    {423, .beatoraja = "early[1] + early[2] + early[3] + early[4]",
     .select = "best_early[1] + best_early[2] + best_early[3] + best_early[4]"},
    {424, .beatoraja = "late[1] + late[2] + late[3] + late[4]",
     .select = "best_late[1] + best_late[2] + best_late[3] + best_late[4]"},
    {425, .one_side = "combo_breaks", .select = "best_grades[3] + best_grades[4]"},
    {426, .one_side = "poor", .select = "best_grades[4] + best_grades[5]"},
    {427, .one_side = "bad + poor", .select = "best_grades[3] + best_grades[4] + best_grades[5]"},
    {525, .one_side = "-side_delay[0]", .is_signed = true, .beatoraja = "-region_delay[0]"},
    {526, .one_side = "-side_delay[1]", .is_signed = true, .beatoraja = "-region_delay[1]"},
    {527, .beatoraja = "-region_delay[2]"},
    {1163, .one_side = "length / 60 % 60", .beatoraja = "(length - 1 + outro) / 60 % 60",
     .of = OF_SONG},
    {1164, .one_side = "length % 60", .beatoraja = "(length - 1 + outro) % 60", .of = OF_SONG},
    {1312, .last = 1327, .beatoraja = "0",
     .play = "round(24000000 / hispeed / [bpm, main_bpm, min_bpm, max_bpm][floor(# / 4)] * (# % 4 "
             "< 2 ? 1 - white_number / 1000 : 1) * (# % 2 ? 0.6 : 1))"},
};

static const ForeignId BARGRAPHS[] = {
    {1, .one_side = "progress", .beatoraja = "min(music_time / music_length, 1)"},
    {2, .one_side = "load"},
    {3, .select = "level / 10", .of = OF_SONG},
    {5, .last = 9, .select = "difficulty == # + 1 ? level / 10 : 0", .of = OF_SONG},
    {10, .one_side = "ex_ratio", .beatoraja = "ex_score / max_ex_score",
     .select = "best_rate / 100"},
    {11, .one_side = "rate / 100", .result = "ex_score / max_ex_score",
     .select = "best_rate / 100"},
    {12, .one_side = "best_ratio", .result = "best_ex_score / max_ex_score"},
    {13, .one_side = "best_ex_score / max_ex_score"},
    {14, .one_side = "target_ratio", .result = "target_ex_score / max_ex_score"},
    {15, .one_side = "target_ex_score / max_ex_score"},
    {40, .last = 44, .select = "best_grades[#] / total_notes", .of = OF_SCORE},
    {45, .select = "max(best_max_combo, 0) / total_notes", .of = OF_SCORE},
    {47, .select = "best_rate / 100", .of = OF_SCORE},
};

static const ForeignId SLIDERS[] = {
    {1, .select = "songs.selected / songs.count", .button = "scrollbar"},
    {2, .one_side = "hispeed / 900", .is_lr2_only = true},
    {3, .one_side = "hispeed / 900", .is_lr2_only = true},
    {4, .one_side = "cover_ratio"},
    {5, .one_side = "cover_ratio"},
    {6, .one_side = "progress", .beatoraja = "min(music_time / music_length, 1)"},
    {8, .beatoraja = "0", .select = "ranking_scroll", .result = "ranking_scroll", .course = "0",
     .button = "ranking_scroll"},
    {17, .beatoraja = "master_volume / 100", .button = "master_volume"},
    {18, .beatoraja = "key_volume / 100", .button = "key_volume"},
    {19, .beatoraja = "background_volume / 100", .button = "background_volume"},
};

static const ForeignId TEXTS[] = {
    {1, .one_side = "target_name", .select = "rival_name"},
    {2, .beatoraja = "player_name"},
    {3, .beatoraja = "target_name"},
    {10, .one_side = "title"},
    {11, .one_side = "subtitle"},
    {12, .one_side = "subtitle ? \"{title} {subtitle}\" : title", .course = "title"},
    {13, .one_side = "genre"},
    {14, .one_side = "artist"},
    {15, .one_side = "subartist"},
    {16, .one_side = "subartist ? \"{artist} {subartist}\" : artist"},
    {17, .one_side = "\"{level}\"", .is_lr2_only = true},
    {30, .beatoraja = "\"{search}{composing}\""},
    {50, .beatoraja = "skin_title"},
    {51, .beatoraja = "skin_author"},
    {60, .beatoraja = "[\"ALL\", \"5KEY\", \"7KEY\", \"9KEY\", \"10KEY\", \"14KEY\", \"24KEY\", "
                      "\"48KEY\"][mode_filter]"},
    {61, .beatoraja = "[\"TITLE\", \"ARTIST\", \"LEVEL\", \"BPM\", \"LENGTH\", \"CLEAR\", "
                      "\"MISSCOUNT\", \"SCORE\", \"LASTUPDATE\", \"PLAYCOUNT\", \"DENSITY\", "
                      "\"ADDDATE\", \"CHANCE\"][sort_order]"},
    {62, .beatoraja = "\"ALL\""},
    {63, .one_side = "lanes_name", .is_lr2_only = true},
    {65, .one_side = "gauge_name", .is_lr2_only = true},
    {86, .beatoraja = "\"\""},
    {120, .last = 129, .beatoraja = "top_name[#]"},
    {150, .last = 159, .beatoraja = "course_title[#]"},
    {200, .last = 219, .beatoraja = "\"\""},
    {1000, .beatoraja = "at_top ? \"\" : \"{heading} > \""},
    {1001, .beatoraja = "table_name"},
    {1002, .beatoraja = "table_level"},
    {1003, .beatoraja = "\"{table_level}{table_name}\""},
    {1010, .beatoraja = "\"Beatfall\""},
    {1020, .beatoraja = "ranking_source"},
    {1021, .beatoraja = "ranking_player_name"},
    {1030, .beatoraja = "md5"},
    {1031, .beatoraja = "sha256"},
};

// The cell to show. LR2's gauges are groove, survival, death and easy; its lane options are off,
// mirror, random and S-random.
static const ForeignId BUTTONS[] = {
    {10, .select = "0"},
    {11, .beatoraja = "[0, 1, 2, 5, 3, 4, 6, 7][mode_filter]"},
    {12, .beatoraja = "[0, 1, 4, 2, 3, 5, 7, 6, 0, 0, 0, 0, 0][sort_order]"},
    {40, .one_side = "[3, 3, 0, 1, 1, 2, 0, 1][gauge_type]", .beatoraja = "gauge_type"},
    {41, .one_side = "[3, 3, 0, 1, 1, 2, 0, 1][gauge_type]", .is_lr2_only = true},
    {42, .one_side = "[0, 1, 2, 2, 3, 0][lanes_type]",
     .beatoraja = "[0, 1, 2, 3, 4, 6, 7, 5, 8, 9][lanes_type]"},
    {43, .one_side = "[0, 1, 2, 2, 3, 0][lanes_type]",
     .beatoraja = "[0, 1, 2, 3, 4, 6, 7, 5, 8, 9][lanes_type_2p]"},
    {54, .beatoraja = "flip ? 1 : 0"},
    {55, .beatoraja = "[3, 1, 4, 2, 0][tempo_anchor]"},
    {61, .last = 63, .beatoraja = ID_NONE},
    {72, .beatoraja = "bga_on ? 0 : 2"},
    {75, .beatoraja = "0"},
    {77, .beatoraja = "0"},
    {78, .beatoraja = "gauge_shift"},
    {89, .beatoraja = "favourite ? 1 : 0", .of = OF_SONG},
    {90, .beatoraja = "favourite ? 1 : 0", .of = OF_SONG},
    {301, .beatoraja = "assist_wide_windows ? 1 : 0"},
    {302, .beatoraja = "assist_constant_speed ? 1 : 0"},
    {303, .beatoraja = "0"},
    {304, .beatoraja = "assist_plain_long_notes ? 1 : 0"},
    {305, .beatoraja = "0"},
    {306, .beatoraja = "assist_bpm_guide ? 1 : 0"},
    {307, .beatoraja = "assist_no_mines ? 1 : 0"},
    {308, .beatoraja = "ln_mode"},
    {321, .last = 324, .beatoraja = "0"},
    {330, .beatoraja = "lane_cover ? 1 : 0"},
    {331, .beatoraja = "lift_on ? 1 : 0"},
    {332, .beatoraja = "hidden_on ? 1 : 0"},
    {340, .beatoraja = "note_priority"},
    {341, .last = 345, .beatoraja = "0"},
    {350, .beatoraja = "0"},
    {351, .beatoraja = "assist_no_mines ? 1 : 0"},
    {352, .beatoraja = "assist_constant_speed ? 1 : 0"},
    {353, .beatoraja = "assist_plain_long_notes ? 1 : 0"},
    {360, .last = 361, .beatoraja = "0"},
    {370, .select = "[0, 1, 3, 4, 5, 6, 7, 8, 9, 10][lamp]",
     .result = "[0, 1, 3, 4, 5, 6, 7, 8, 9, 10][lamp]", .of = OF_SCORE},
    {371, .result = "[0, 1, 3, 4, 5, 6, 7, 8, 9, 10][best_lamp]",
     .select = "has_rival_score ? [0, 1, 3, 4, 5, 6, 7, 8, 9, 10][rival_lamp] : " ID_NONE},
    {380, .last = 389, .beatoraja = ID_NONE},
    {390, .last = 399,
     .beatoraja = "top_place[#] ? [0, 1, 3, 4, 5, 6, 7, 8, 9, 10][top_lamp[#]] : " ID_NONE},
    {400, .beatoraja = "0"},
    {450, .last = 458, .beatoraja = "0", .result = "lane_source[# + 1]"},
    {459, .beatoraja = "0"},
    {460, .last = 466, .beatoraja = "0", .result = "lane_source[# + 11]"},
    {469, .beatoraja = "0"},
};

static const ForeignId FLOATS[] = {
    {85, .last = 89, .beatoraja = "[pgreat, great, good, bad, poor - empty_poor][#] / total_notes",
     .select = "best_grades[#] / total_notes", .of = OF_SCORE},
    {122, .beatoraja = "target_ex_score / max_ex_score",
     .select = "rival_ex_score < 0 ? 0 : " RIVAL_RATE},
    {135, .beatoraja = "target_ex_score / max_ex_score"},
    {155, .beatoraja = "ex_score / max_ex_score", .select = "best_rate / 100", .of = OF_SCORE},
    {157, .beatoraja = "target_ex_score / max_ex_score"},
    {165, .beatoraja = "load"},
    {183, .beatoraja = "best_ex_score / max_ex_score", .select = "best_rate / 100"},
    {203, .last = 219, .beatoraja = SHARE(NINE_LAMPS("floor(# / 2)"))},
    {223, .last = 225, .beatoraja = SHARE(WITH_LAMP("8 + floor(# / 2)"))},
    {227, .beatoraja = SHARE(CLEARS)},
    {229, .beatoraja = SHARE(FULL_COMBOS)},
    {285, .last = 289,
     .beatoraja = "rival_grades[#] < 0 ? " ID_NONE " : rival_grades[#] / total_notes"},
    {310, .beatoraja = "hispeed / 100", .of = OF_SONG},
    {360, .beatoraja = "peak_density", .of = OF_SONG},
    {362, .beatoraja = "end_density", .of = OF_SONG},
    {367, .beatoraja = "mean_density", .of = OF_SONG},
    {368, .beatoraja = "gauge_total", .of = OF_SONG},
    {372, .result = "mean_abs_error"},
    {374, .result = "-mean_error"},
    {376, .result = "deviation"},
    {1102, .beatoraja = "rate / 100", .result = "ex_score / max_ex_score",
     .select = "best_rate / 100", .of = OF_SCORE},
    {1107, .beatoraja = "gauge_percent"},
    {1115, .beatoraja = "ex_score / max_ex_score", .select = "best_rate / 100", .of = OF_SCORE},
};

static const ForeignId EVENTS[] = {
    {11, .beatoraja = "mode_filter_next", .back = "mode_filter_prev"},
    {12, .beatoraja = "sort_order_next", .back = "sort_order_prev"},
    {13, .beatoraja = "key_config"},
    {14, .beatoraja = "skin_settings"},
    {15, .beatoraja = "confirm"},
    {16, .beatoraja = "autoplay"},
    {17, .beatoraja = "open_folder"},
    {19, .select = "replay"},
    {40, .beatoraja = "option_gauge_next", .back = "option_gauge_prev"},
    {42, .beatoraja = "option_style_next", .back = "option_style_prev"},
    {43, .beatoraja = "lanes_2p_next", .back = "lanes_2p_prev"},
    {54, .beatoraja = "toggle_flip"},
    {55, .beatoraja = "tempo_anchor_next", .back = "tempo_anchor_prev"},
    {57, .beatoraja = "hispeed_next", .back = "hispeed_prev"},
    {59, .beatoraja = "green_number_next", .back = "green_number_prev"},
    {72, .beatoraja = "toggle_bga"},
    {74, .beatoraja = "system_display_timing_adjustment_next",
     .back = "system_display_timing_adjustment_prev"},
    {77, .beatoraja = "pacemaker_next", .back = "pacemaker_prev"},
    {78, .beatoraja = "gauge_shift_next", .back = "gauge_shift_prev"},
    {79, .beatoraja = "rival_next", .back = "rival_prev"},
    {89, .beatoraja = "favourite"},
    {90, .beatoraja = "favourite"},
    {210, .beatoraja = "rivals"},
    {212, .beatoraja = "open_folder"},
    {301, .beatoraja = "toggle_wide_windows"},
    {302, .beatoraja = "toggle_constant_speed"},
    {304, .beatoraja = "toggle_plain_long_notes"},
    {306, .beatoraja = "toggle_bpm_guide"},
    {307, .beatoraja = "toggle_no_mines"},
    {308, .beatoraja = "ln_mode_next", .back = "ln_mode_prev"},
    {312, .beatoraja = "sort_order_next", .back = "sort_order_prev"},
    {315, .beatoraja = "practice"},
    {316, .last = 318}, // the other replay slots are always empty
    {330, .beatoraja = "toggle_lane_cover"},
    {331, .beatoraja = "toggle_lift"},
    {332, .beatoraja = "toggle_hidden"},
    {340, .beatoraja = "note_priority_next", .back = "note_priority_prev"},
    {351, .beatoraja = "toggle_no_mines"},
    {352, .beatoraja = "toggle_constant_speed"},
    {353, .beatoraja = "toggle_plain_long_notes"},
};

static const struct {
    const ForeignId *ids;
    size_t count;
} TABLES[] = {
    [IDS_TIMER] = {TIMERS, G_N_ELEMENTS(TIMERS)},
    [IDS_OPTION] = {OPTIONS, G_N_ELEMENTS(OPTIONS)},
    [IDS_NUMBER] = {NUMBERS, G_N_ELEMENTS(NUMBERS)},
    [IDS_BARGRAPH] = {BARGRAPHS, G_N_ELEMENTS(BARGRAPHS)},
    [IDS_SLIDER] = {SLIDERS, G_N_ELEMENTS(SLIDERS)},
    [IDS_TEXT] = {TEXTS, G_N_ELEMENTS(TEXTS)},
    [IDS_BUTTON] = {BUTTONS, G_N_ELEMENTS(BUTTONS)},
    [IDS_FLOAT] = {FLOATS, G_N_ELEMENTS(FLOATS)},
    [IDS_EVENT] = {EVENTS, G_N_ELEMENTS(EVENTS)},
};

// Runs of 20 ids: the turntable and nine keys of each side. A keyboard's further keys, from its
// tenth, have a run of 100 for each side.
typedef struct {
    int first_id, tenth_key_id;
    const char *name;
    bool is_beatoraja_only;
} LaneIds;

static const LaneIds LANE_TIMERS[] = {
    {50, 1010, "bomb", false},     {70, 1210, "long_bomb", false}, {100, 1410, "key_on", false},
    {120, 1610, "key_off", false}, {250, 1810, "hcn_gain", true},  {270, 2010, "hcn_drain", true},
};
static const LaneIds LANE_JUDGEMENTS = {500, 1510, "lane_flash", true};

static const Lr2Setting SETTINGS[] = {
    {30, "BGA size", {"Normal", "Extended"}},
    {34, "Ghost", {"Off", "Type A", "Type B", "Type C"}},
    {38, "Score graph", {"Off", "On"}},
    {OPTION_NO_JUDGE_DETAIL, "Judge detail", {"Off", "FAST/SLOW", "Milliseconds"}},
};

const ForeignId *lr2_id_find(IdKind kind, int id) {
    for (size_t i = 0; i < TABLES[kind].count; i++) {
        if (TABLES[kind].ids[i].id == id && TABLES[kind].ids[i].one_side)
            return &TABLES[kind].ids[i];
    }
    return NULL;
}

const char *lr2_id_expression(const ForeignId *id, bool has_two_sides) {
    return has_two_sides && id->two_sides ? id->two_sides : id->one_side;
}

const char *lr2_id_lane_timer(int id, int *lane) {
    for (size_t i = 0; i < G_N_ELEMENTS(LANE_TIMERS); i++) {
        *lane = id - LANE_TIMERS[i].first_id;
        if (*lane >= 0 && *lane < BMS_LANE_COUNT && !LANE_TIMERS[i].is_beatoraja_only)
            return LANE_TIMERS[i].name;
    }
    return NULL;
}

const Lr2Setting *lr2_id_setting(int id) {
    for (size_t i = 0; i < G_N_ELEMENTS(SETTINGS); i++) {
        int label = id - SETTINGS[i].first_id;
        if (label >= 0 && label < (int)g_strv_length((char **)SETTINGS[i].labels))
            return &SETTINGS[i];
    }
    return NULL;
}

// ---- beatoraja ----

static bool find_lane(const LaneIds *run, int id, BeatorajaMeaning *meaning) {
    enum { SHORT_SIDE = 10, LONG_SIDE = 100, LAST_LANE_NUMBER = 26 };
    int near = id - run->first_id, far = id - run->tenth_key_id + SHORT_SIDE;
    bool is_near = near >= 0 && near < 2 * SHORT_SIDE;
    if (!is_near && (far < 0 || far >= 2 * LONG_SIDE || far % LONG_SIDE < SHORT_SIDE))
        return false;
    int side = is_near ? near / SHORT_SIDE : far / LONG_SIDE;
    int number = is_near ? near % SHORT_SIDE : far % LONG_SIDE;
    if (number <= LAST_LANE_NUMBER)
        meaning->expression = g_strdup_printf("%s[%d]", run->name, (int)lane_at(side, number));
    return true;
}

static const ForeignId *find_row(IdKind kind, int id, int *place) {
    enum { FIRST_BARGRAPH_RATE = 100 };
    if (kind == IDS_RATE)
        return id >= FIRST_BARGRAPH_RATE ? find_row(IDS_BARGRAPH, id - FIRST_BARGRAPH_RATE, place)
                                         : find_row(IDS_SLIDER, id, place);
    for (size_t i = 0; i < TABLES[kind].count; i++) {
        const ForeignId *row = &TABLES[kind].ids[i];
        *place = id - row->id;
        if (id >= row->id && id <= MAX(row->id, row->last) && !row->is_lr2_only)
            return row;
    }
    return kind == IDS_FLOAT ? find_row(IDS_RATE, id, place) : NULL;
}

static const char *expression_in(const ForeignId *row, const char *scene) {
    bool is_result = g_str_equal(scene, "result") || g_str_equal(scene, "course");
    if (row->course && g_str_equal(scene, "course"))
        return row->course;
    const char *own = g_str_equal(scene, "play")     ? row->play
                      : g_str_equal(scene, "select") ? row->select
                      : is_result                    ? row->result
                                                     : NULL;
    return own ? own : row->beatoraja ? row->beatoraja : row->one_side;
}

bool beatoraja_id_find(IdKind kind, int id, const char *scene, BeatorajaMeaning *meaning) {
    *meaning = (BeatorajaMeaning){0};
    if (id < 0)
        return false;
    for (size_t i = 0; kind == IDS_TIMER && i < G_N_ELEMENTS(LANE_TIMERS); i++) {
        if (find_lane(&LANE_TIMERS[i], id, meaning))
            return true;
    }
    if (kind == IDS_BUTTON && find_lane(&LANE_JUDGEMENTS, id, meaning))
        return true;
    int place = 0;
    const ForeignId *row = find_row(kind, id, &place);
    const char *expression = row ? expression_in(row, scene) : NULL;
    if (!expression)
        return row != NULL;

    GString *text = g_string_new(expression);
    g_autofree char *number = g_strdup_printf("%d", place);
    g_string_replace(text, "#", number, 0);
    if (row->of != OF_ANYTHING && g_str_equal(scene, "select")) {
        g_string_prepend(text, row->of == OF_SONG ? "song || missing ? (" : "has_best ? (");
        g_string_append(text, kind == IDS_OPTION || kind == IDS_RATE ? ") : 0" : ") : " ID_NONE);
    }
    *meaning = (BeatorajaMeaning){g_string_free(text, FALSE), row->back, row->button};
    return true;
}
