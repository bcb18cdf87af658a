// Everything a player chooses that can change a result. A chart, its PlayOptions and a list of key
// events determine a play completely. Speed, covers and offsets are not here: they only draw.
//
// Each *_NAMES list is indexed by its enum and ends with NULL. The names are those of the command
// line and of stored plays, and never change; text_index() finds one.
#pragma once

#include "chart/chart.h"
#include "rules/lane_order.h"

typedef enum { RULES_LR2, RULES_BEATORAJA, RULES_COUNT } RulesName;

// Rising in difficulty. In a course the three course gauges take their place.
typedef enum {
    GAUGE_ASSIST,
    GAUGE_EASY,
    GAUGE_NORMAL,
    GAUGE_HARD,
    GAUGE_EXHARD,
    GAUGE_HAZARD,
    GAUGE_CHOICE_COUNT,
    GAUGE_COURSE = GAUGE_CHOICE_COUNT,
    GAUGE_COURSE_HARD,
    GAUGE_COURSE_EXHARD,
    GAUGE_COUNT,
} GaugeKind;

// Gauge auto shift.
typedef enum {
    SHIFT_NONE,               // the play ends when its gauge dies
    SHIFT_CONTINUE,           // it goes on, failed
    SHIFT_SURVIVAL_TO_GROOVE, // it goes on with the normal gauge
    SHIFT_BEST_CLEAR,         // the hardest gauge that would clear is shown
    SHIFT_SELECT_TO_UNDER,    // the same, no harder than the one chosen
    SHIFT_COUNT,
} GaugeShift;

typedef enum {
    LANES_NORMAL,
    LANES_MIRROR,
    LANES_RANDOM,   // one permutation for the chart
    LANES_R_RANDOM, // rotated, perhaps mirrored
    LANES_S_RANDOM, // each note anew
    // These are assists.
    LANES_H_RANDOM, // as S-random, avoiding jacks
    LANES_ALL_SCRATCH,
    LANES_SPIRAL,
    LANES_RANDOM_SCRATCH, // the turntable or the wheel joins in
    LANES_S_RANDOM_SCRATCH,
    LANES_COUNT,
} LaneOption;

typedef enum { LN_MODE_LN, LN_MODE_CN, LN_MODE_HCN, LN_MODE_COUNT } LnMode;

// Which of two close notes a press takes, under beatoraja's rules.
typedef enum {
    PRIORITY_COMBO,    // the earlier, unless only the later keeps the combo
    PRIORITY_DURATION, // the nearer
    PRIORITY_LOWEST,   // the earlier
    PRIORITY_COUNT,
} NotePriority;

typedef enum {
    ASSIST_AUTO_SCRATCH,
    ASSIST_NO_MINES,
    ASSIST_PLAIN_NOTES,    // long notes become plain ones
    ASSIST_CONSTANT_SPEED, // for the screen: tempo changes and stops are not shown
    ASSIST_BPM_GUIDE,      // for the screen: tempo changes are marked on the lane
    ASSIST_COUNT,
} Assist;

// Whose gauge tables are used; a course may ask for another family than its rule set's.
typedef enum {
    GAUGE_FAMILY_OWN,
    GAUGE_FAMILY_LR2,
    GAUGE_FAMILY_5K,
    GAUGE_FAMILY_7K,
    GAUGE_FAMILY_9K,
    GAUGE_FAMILY_24K,
    GAUGE_FAMILY_COUNT,
} GaugeFamily;

extern const char *const RULES_NAMES[RULES_COUNT + 1];
extern const char *const GAUGE_NAMES[GAUGE_COUNT + 1];
extern const char *const GAUGE_CHOICE_NAMES[GAUGE_CHOICE_COUNT + 1]; // without the course gauges
extern const char *const GAUGE_SHIFT_NAMES[SHIFT_COUNT + 1];
extern const char *const LANE_OPTION_NAMES[LANES_COUNT + 1];
extern const char *const LN_MODE_NAMES[LN_MODE_COUNT + 1];
extern const char *const NOTE_PRIORITY_NAMES[PRIORITY_COUNT + 1];

enum {
    // Raised whenever a table or rule changes a result. Plays keep the version they were set under.
    // 2: LR2's rules keep stray #LNOBJ objects; beatoraja's have their own LR2 course gauges.
    RULES_VERSION = 2,
    PLAY_SPEED_MIN_PERCENT = 25,
    PLAY_SPEED_MAX_PERCENT = 400,
    PLAY_WINDOWS_MIN_PERCENT = 25,
    PLAY_WINDOWS_MAX_PERCENT = 400,
    PLAY_RANK_COUNT = 5,
    PLAY_TOTAL_MAX = 9999,
};

// Where the gauges and the combo start, when not as usual: after a course's previous chart
// (see judge_carry()), or by choice in practice.
typedef struct {
    bool present;
    double gauges[GAUGE_COUNT]; // percent; 0 is dead
    int combo;
} PlayCarry;

// Start from play_options_default(): all zeros is not a valid value.
typedef struct {
    RulesName rules;
    int rules_version;
    GaugeKind gauge; // below GAUGE_CHOICE_COUNT, in a course too
    GaugeShift gauge_shift;
    GaugeKind easiest_gauge; // how far the last two shifts may fall
    LaneOption lanes;
    LaneOption lanes_p2; // the second side in double play; --lanes sets both
    LaneOrder order;     // what LANES_RANDOM deals, on a side that has one
    bool flip;
    bool battle; // a single chart on both sides; see play_options_adapt_chart()
    LnMode ln;
    NotePriority priority;
    uint64_t seed;

    bool assists[ASSIST_COUNT];
    int windows_percent; // scales PGREAT to GOOD; above 100 it is an assist

    bool practice;                  // only the notes that start in these measures, both included
    int practice_from, practice_to; // the range may run past the chart's end
    int speed_percent; // song time per real time; the windows stay the same to the hand
    // For practice, in place of the chart's own; 0 keeps those.
    int rank;  // 1 is #RANK 0, up to PLAY_RANK_COUNT
    int total; // as #TOTAL

    bool course; // see course.h
    GaugeFamily gauge_family;
    bool no_good, no_great;
    PlayCarry carry;

    bool chart_is_unsupported; // set by play_options_fit(); such a play is never stored
} PlayOptions;

// Normal gauge and lanes, under the rules that the mode prefers.
PlayOptions play_options_default(Mode mode);

// The options as they really apply to `chart`: whatever changes nothing there is back at its
// default, so that "no mines" on a chart without mines costs no score, and `ln` is how its long
// notes are judged. sheet_new() does this; store and show the result.
PlayOptions play_options_fit(const PlayOptions *options, const Chart *chart);
// The part of that which needs only the key mode.
PlayOptions play_options_fit_mode(const PlayOptions *options, Mode mode);

// Makes each side that `order` fits in `mode` a RANDOM that deals it.
void play_options_fix_order(PlayOptions *options, const LaneOrder *order, Mode mode);

// The double mode in which a chart of `mode` is played as a battle; `mode` itself if it has none.
Mode play_options_battle_mode(Mode mode);

// Gives the chart the notes that it has under these rules, and for a battle its second side and
// its double mode. Call it before the chart is shared.
void play_options_adapt_chart(const PlayOptions *options, Chart *chart);

// One line such as "rules=lr2 version=1 gauge=hard lanes=random seed=7", which every later release
// reads back to the same options. Free with g_free().
char *play_options_to_text(const PlayOptions *options);
// Fails on a name, a value or a rules version that this release does not know.
bool play_options_from_text(const char *text, PlayOptions *options, GError **error);
