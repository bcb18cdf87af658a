#include "skin/lr2/ids.h"

#include "base/keys.h"

#include <glib.h>

static const Lr2Id TIMERS[] = {
    {0, .one_side = "scene"},
    {1, .one_side = "scene"},
    {2, .one_side = "fade_out"},
    {3, .one_side = "close"},
    {40, .one_side = "ready"},
    {41, .one_side = "play"},
    {42, .one_side = "gauge_rise"},
    {43, .one_side = ID_FALSE, .two_sides = "gauge_rise"},
    {44, .one_side = "gauge_full"},
    {45, .one_side = ID_FALSE, .two_sides = "gauge_full"},
    {46, .one_side = "judge", .two_sides = "side_judge[0]"},
    {47, .one_side = ID_FALSE, .two_sides = "side_judge[1]"},
    {48, .one_side = "full_combo"},
    {49, .one_side = ID_FALSE, .two_sides = "full_combo"},
    {140, .one_side = "measure"},
    {143, .one_side = "last_note"},
    {144, .one_side = ID_FALSE, .two_sides = "last_note"},
};

// Skins branch on both sides of a feature, so one that the game lacks has its "off" option true.
static const Lr2Id OPTIONS[] = {
    {10, .one_side = ID_FALSE, .two_sides = ID_TRUE},
    {11, .one_side = ID_FALSE},
    {12, .one_side = ID_FALSE, .two_sides = ID_TRUE},
    {13, .one_side = ID_FALSE},
    {32, .one_side = "!auto"},
    {33, .one_side = "auto"},
    {40, .one_side = "!bga_on"},
    {41, .one_side = "bga_on"},
    {42, .one_side = "!gauge_survival"},
    {43, .one_side = "gauge_survival"},
    {44, .one_side = "!gauge_survival"},
    {45, .one_side = "gauge_survival"},
    {50, .one_side = ID_TRUE},
    {51, .one_side = ID_FALSE},
    {52, .one_side = ID_TRUE},
    {53, .one_side = ID_FALSE},
    {54, .one_side = "!auto_scratch"},
    {55, .one_side = "auto_scratch"},
    {56, .one_side = ID_TRUE, .two_sides = "!auto_scratch"},
    {57, .one_side = ID_FALSE, .two_sides = "auto_scratch"},
    {60, .one_side = "!counts"},
    {61, .one_side = "counts"},
    {80, .one_side = "loading", .at_load = ID_TRUE},
    {81, .one_side = "!loading", .at_load = ID_FALSE},
    {82, .one_side = "!replay"},
    {83, .one_side = ID_FALSE},
    {84, .one_side = "replay"},
    {100, .one_side = "best_lamp == 0", .family = 100},
    {101, .one_side = "best_lamp == 1", .family = 100},
    {102, .one_side = "clamp(best_lamp, 2, 3) == best_lamp", .family = 100},
    {103, .one_side = "best_lamp == 4", .family = 100},
    {104, .one_side = "clamp(best_lamp, 5, 6) == best_lamp", .family = 100},
    {105, .one_side = "best_lamp >= 7", .family = 100},
    {150, .one_side = "undefined", .family = 150},
    {151, .one_side = "beginner", .family = 150},
    {152, .one_side = "normal", .family = 150},
    {153, .one_side = "hyper", .family = 150},
    {154, .one_side = "another", .family = 150},
    {155, .one_side = "insane", .family = 150},
    {160, .one_side = "$mode == \"7k\"", .family = 160},
    {161, .one_side = "$mode == \"5k\"", .family = 160},
    {162, .one_side = "$mode == \"14k\"", .family = 160},
    {163, .one_side = "$mode == \"10k\"", .family = 160},
    {164, .one_side = "$mode == \"9k\"", .family = 160},
    {170, .one_side = "!has_bga"},
    {171, .one_side = "has_bga"},
    {172, .one_side = "!has_long_notes"},
    {173, .one_side = "has_long_notes"},
    {174, .one_side = ID_TRUE},
    {175, .one_side = ID_FALSE},
    {176, .one_side = "!bpm_varies"},
    {177, .one_side = "bpm_varies"},
    {178, .one_side = "!has_random"},
    {179, .one_side = "has_random"},
    {180, .one_side = "judge_rank_very_hard", .family = 180},
    {181, .one_side = "judge_rank_hard", .family = 180},
    {182, .one_side = "judge_rank_normal", .family = 180},
    {183, .one_side = "judge_rank_easy", .family = 180},
    {190, .one_side = "!stagefile"},
    {191, .one_side = "stagefile"},
    {192, .one_side = "!banner"},
    {193, .one_side = "banner"},
    {194, .one_side = "!backbmp"},
    {195, .one_side = "backbmp"},
    {200, .one_side = "dj_level_aaa", .at_load = ID_FALSE},
    {201, .one_side = "dj_level_aa", .at_load = ID_FALSE},
    {202, .one_side = "dj_level_a", .at_load = ID_FALSE},
    {203, .one_side = "dj_level_b", .at_load = ID_FALSE},
    {204, .one_side = "dj_level_c", .at_load = ID_FALSE},
    {205, .one_side = "dj_level_d", .at_load = ID_FALSE},
    {206, .one_side = "dj_level_e", .at_load = ID_FALSE},
    {207, .one_side = "dj_level_f", .at_load = ID_FALSE},
    {210, .one_side = ID_FALSE},
    {211, .one_side = ID_FALSE},
    {212, .one_side = ID_FALSE},
    {213, .one_side = ID_FALSE},
    {214, .one_side = ID_FALSE},
    {215, .one_side = ID_FALSE},
    {216, .one_side = ID_FALSE},
    {217, .one_side = ID_FALSE},
    {220, .one_side = "achieve_aaa", .at_load = ID_FALSE},
    {221, .one_side = "achieve_aa", .at_load = ID_FALSE},
    {222, .one_side = "achieve_a", .at_load = ID_FALSE},
    {223, .one_side = "achieve_b", .at_load = ID_FALSE},
    {224, .one_side = "achieve_c", .at_load = ID_FALSE},
    {225, .one_side = "achieve_d", .at_load = ID_FALSE},
    {226, .one_side = "achieve_e", .at_load = ID_FALSE},
    {227, .one_side = ID_TRUE},
    {230, .one_side = "floor(gauge / 10) == 0", .at_load = ID_FALSE},
    {231, .one_side = "floor(gauge / 10) == 1", .at_load = ID_FALSE},
    {232, .one_side = "floor(gauge / 10) == 2", .at_load = ID_FALSE},
    {233, .one_side = "floor(gauge / 10) == 3", .at_load = ID_FALSE},
    {234, .one_side = "floor(gauge / 10) == 4", .at_load = ID_FALSE},
    {235, .one_side = "floor(gauge / 10) == 5", .at_load = ID_FALSE},
    {236, .one_side = "floor(gauge / 10) == 6", .at_load = ID_FALSE},
    {237, .one_side = "floor(gauge / 10) == 7", .at_load = ID_FALSE},
    {238, .one_side = "floor(gauge / 10) == 8", .at_load = ID_FALSE},
    {239, .one_side = "floor(gauge / 10) == 9", .at_load = ID_FALSE},
    {240, .one_side = "floor(gauge / 10) == 10", .at_load = ID_FALSE},
    {241, .one_side = "judge_pgreat", .two_sides = "side_judge[0] && side_grade[0] == 0",
     .at_load = ID_FALSE},
    {242, .one_side = "judge_great", .two_sides = "side_judge[0] && side_grade[0] == 1",
     .at_load = ID_FALSE},
    {243, .one_side = "judge_good", .two_sides = "side_judge[0] && side_grade[0] == 2",
     .at_load = ID_FALSE},
    {244, .one_side = "judge_bad", .two_sides = "side_judge[0] && side_grade[0] == 3",
     .at_load = ID_FALSE},
    {245, .one_side = "judge_poor", .two_sides = "side_judge[0] && side_grade[0] == 4",
     .at_load = ID_FALSE},
    {246, .one_side = "judge_empty_poor", .two_sides = "side_judge[0] && side_grade[0] == 5",
     .at_load = ID_FALSE},
    {247, .one_side = "!bga_miss", .at_load = ID_TRUE},
    {248, .one_side = "bga_miss", .at_load = ID_FALSE},
    {250, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 0", .at_load = ID_FALSE},
    {251, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 1", .at_load = ID_FALSE},
    {252, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 2", .at_load = ID_FALSE},
    {253, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 3", .at_load = ID_FALSE},
    {254, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 4", .at_load = ID_FALSE},
    {255, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 5", .at_load = ID_FALSE},
    {256, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 6", .at_load = ID_FALSE},
    {257, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 7", .at_load = ID_FALSE},
    {258, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 8", .at_load = ID_FALSE},
    {259, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 9", .at_load = ID_FALSE},
    {260, .one_side = ID_FALSE, .two_sides = "floor(gauge / 10) == 10", .at_load = ID_FALSE},
    {261, .one_side = ID_FALSE, .two_sides = "side_judge[1] && side_grade[1] == 0",
     .at_load = ID_FALSE},
    {262, .one_side = ID_FALSE, .two_sides = "side_judge[1] && side_grade[1] == 1",
     .at_load = ID_FALSE},
    {263, .one_side = ID_FALSE, .two_sides = "side_judge[1] && side_grade[1] == 2",
     .at_load = ID_FALSE},
    {264, .one_side = ID_FALSE, .two_sides = "side_judge[1] && side_grade[1] == 3",
     .at_load = ID_FALSE},
    {265, .one_side = ID_FALSE, .two_sides = "side_judge[1] && side_grade[1] == 4",
     .at_load = ID_FALSE},
    {266, .one_side = ID_FALSE, .two_sides = "side_judge[1] && side_grade[1] == 5",
     .at_load = ID_FALSE},
    {267, .one_side = ID_TRUE, .two_sides = "!bga_miss", .at_load = ID_TRUE},
    {268, .one_side = ID_FALSE, .two_sides = "bga_miss", .at_load = ID_FALSE},
    {270, .one_side = "start_on", .at_load = ID_FALSE},
    {271, .one_side = ID_FALSE, .two_sides = "start_on", .at_load = ID_FALSE},
    {290, .one_side = "course"},
    {291, .one_side = ID_FALSE},
    {292, .one_side = ID_FALSE},
    {293, .one_side = ID_FALSE},
    {622, .one_side = ID_TRUE},
    {623, .one_side = ID_FALSE},
};

static const Lr2Id NUMBERS[] = {
    {10, .one_side = "hispeed"},
    {11, .one_side = "hispeed"},
    {12, .one_side = "display_offset", .is_signed = true},
    {14, .one_side = "lane_cover / 10"},
    {15, .one_side = "lane_cover / 10"},
    {20, .one_side = "fps"},
    {45, .one_side = "level", .only_if = "beginner"},
    {46, .one_side = "level", .only_if = "normal"},
    {47, .one_side = "level", .only_if = "hyper"},
    {48, .one_side = "level", .only_if = "another"},
    {49, .one_side = "level", .only_if = "insane"},
    {90, .one_side = "max_bpm"},
    {91, .one_side = "min_bpm"},
    {100, .one_side = "score"},
    {101, .one_side = "ex_score"},
    {102, .one_side = "rate"},
    {103, .one_side = "floor(100 * rate) % 100"},
    {104, .one_side = "combo"},
    {105, .one_side = "max_combo"},
    {106, .one_side = "total_notes"},
    {107, .one_side = "groovegauge"},
    {108, .one_side = "ex_diff", .is_signed = true},
    {110, .one_side = "pgreat"},
    {111, .one_side = "great"},
    {112, .one_side = "good"},
    {113, .one_side = "bad"},
    {114, .one_side = "poor"},
    {115, .one_side = "achievement_integral"},
    {116, .one_side = "achievement_fractional"},
    {121, .one_side = "target_now"},
    {122, .one_side = "50 * target_now / notes_judged"},
    {123, .one_side = "floor(5000 * target_now / notes_judged) % 100"},
    {126, .one_side = "total_notes"},
    {128, .one_side = "-ex_diff", .is_signed = true},
    {135, .one_side = "100 * target_ratio"},
    {136, .one_side = "floor(10000 * target_ratio) % 100"},
    {150, .one_side = "best_now"},
    {151, .one_side = "target_now"},
    {152, .one_side = "best_diff", .is_signed = true},
    {153, .one_side = "ex_diff", .is_signed = true},
    {154, .one_side = "to_next_level"},
    {155, .one_side = "100 * best_ratio"},
    {156, .one_side = "floor(10000 * best_ratio) % 100"},
    {157, .one_side = "100 * target_ratio"},
    {158, .one_side = "floor(10000 * target_ratio) % 100"},
    {160, .one_side = "bpm"},
    {161, .one_side = "max(time, 0) / 60"},
    {162, .one_side = "max(time, 0) % 60"},
    {163, .one_side = "time_left / 60"},
    {164, .one_side = "time_left % 60"},
    {165, .one_side = "100 * load"},
    {201, .one_side = "judge_delay", .is_signed = true},
    {210, .one_side = "fast ? 1 : slow ? 2 : 0"},
    {212, .one_side = "fast_count"},
    {214, .one_side = "slow_count"},
    {216, .one_side = "combo_breaks"},
};

static const Lr2Id BARGRAPHS[] = {
    {1, .one_side = "progress"},      {2, .one_side = "load"},
    {10, .one_side = "ex_ratio"},     {11, .one_side = "rate / 100"},
    {12, .one_side = "best_ratio"},   {13, .one_side = "best_ex_score / max_ex_score"},
    {14, .one_side = "target_ratio"}, {15, .one_side = "target_ex_score / max_ex_score"},
};

static const Lr2Id SLIDERS[] = {
    {2, .one_side = "hispeed / 900"}, {3, .one_side = "hispeed / 900"},
    {4, .one_side = "cover_ratio"},   {5, .one_side = "cover_ratio"},
    {6, .one_side = "progress"},
};

static const Lr2Id TEXTS[] = {
    {1, .one_side = "target_name"}, {10, .one_side = "title"},
    {11, .one_side = "subtitle"},   {12, .one_side = "subtitle ? \"{title} {subtitle}\" : title"},
    {13, .one_side = "genre"},      {14, .one_side = "artist"},
    {15, .one_side = "subartist"},  {17, .one_side = "\"{level}\""},
    {63, .one_side = "lanes_name"}, {65, .one_side = "gauge_name"},
};

// The cell to show. LR2's gauges are groove, survival, death and easy; its lane options are off,
// mirror, random and S-random.
static const Lr2Id BUTTONS[] = {
    {40, .one_side = "[3, 3, 0, 1, 1, 2, 0, 1][gauge_type]"},
    {41, .one_side = "[3, 3, 0, 1, 1, 2, 0, 1][gauge_type]"},
    {42, .one_side = "[0, 1, 2, 2, 3, 0][lanes_type]"},
    {43, .one_side = "[0, 1, 2, 2, 3, 0][lanes_type]"},
};

static const struct {
    const Lr2Id *ids;
    size_t count;
} TABLES[] = {
    [IDS_TIMER] = {TIMERS, G_N_ELEMENTS(TIMERS)},
    [IDS_OPTION] = {OPTIONS, G_N_ELEMENTS(OPTIONS)},
    [IDS_NUMBER] = {NUMBERS, G_N_ELEMENTS(NUMBERS)},
    [IDS_BARGRAPH] = {BARGRAPHS, G_N_ELEMENTS(BARGRAPHS)},
    [IDS_SLIDER] = {SLIDERS, G_N_ELEMENTS(SLIDERS)},
    [IDS_TEXT] = {TEXTS, G_N_ELEMENTS(TEXTS)},
    [IDS_BUTTON] = {BUTTONS, G_N_ELEMENTS(BUTTONS)},
};

static const struct {
    int first_id;
    const char *name;
} LANE_TIMERS[] = {{50, "bomb"}, {70, "long_bomb"}, {100, "key_on"}, {120, "key_off"}};

static const Lr2Setting SETTINGS[] = {
    {30, "BGA size", {"Normal", "Extended"}},
    {34, "Ghost", {"Off", "Type A", "Type B", "Type C"}},
    {38, "Score graph", {"Off", "On"}},
};

const Lr2Id *lr2_id_find(IdKind kind, int id) {
    for (size_t i = 0; i < TABLES[kind].count; i++) {
        if (TABLES[kind].ids[i].id == id)
            return &TABLES[kind].ids[i];
    }
    return NULL;
}

const char *lr2_id_expression(const Lr2Id *id, bool has_two_sides) {
    return has_two_sides && id->two_sides ? id->two_sides : id->one_side;
}

const char *lr2_id_lane_timer(int id, int *lane) {
    for (size_t i = 0; i < G_N_ELEMENTS(LANE_TIMERS); i++) {
        *lane = id - LANE_TIMERS[i].first_id;
        if (*lane >= 0 && *lane < BMS_LANE_COUNT)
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
