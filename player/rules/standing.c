#include "rules/standing.h"

enum { MAX_AIDS = ASSIST_COUNT + 3 }; // and a lane option for each side, and wider windows

static const char *const ASSIST_WORDS[ASSIST_COUNT] = {
    [ASSIST_AUTO_SCRATCH] = "auto scratch", [ASSIST_NO_MINES] = "no mines",
    [ASSIST_PLAIN_NOTES] = "no long notes", [ASSIST_CONSTANT_SPEED] = "constant speed",
    [ASSIST_BPM_GUIDE] = "the BPM guide",
};

// Only the lane options that are assists.
static const char *const LANE_WORDS[LANES_COUNT] = {
    [LANES_H_RANDOM] = "H-RANDOM",
    [LANES_ALL_SCRATCH] = "ALL-SCRATCH",
    [LANES_SPIRAL] = "SPIRAL",
    [LANES_RANDOM_SCRATCH] = "RANDOM with scratch",
    [LANES_S_RANDOM_SCRATCH] = "S-RANDOM with scratch",
};

static int list_aids(const PlayOptions *options, const char *aids[MAX_AIDS]) {
    int count = 0;
    if (LANE_WORDS[options->lanes] != NULL)
        aids[count++] = LANE_WORDS[options->lanes];
    if (LANE_WORDS[options->lanes_p2] != NULL && options->lanes_p2 != options->lanes)
        aids[count++] = LANE_WORDS[options->lanes_p2];
    for (Assist assist = 0; assist < ASSIST_COUNT; assist++) {
        if (options->assists[assist])
            aids[count++] = ASSIST_WORDS[assist];
    }
    if (options->windows_percent > 100)
        aids[count++] = "wider timing windows";
    return count;
}

bool standing_is_assisted(const PlayOptions *options) {
    const char *aids[MAX_AIDS];
    return list_aids(options, aids) > 0;
}

Standing standing_of(const PlayOptions *options) {
    bool chose_start = options->carry.present && !options->course;
    bool chose_gauges = options->gauge_family != GAUGE_FAMILY_OWN && !options->course;
    if (options->practice || options->speed_percent != 100 || chose_start || chose_gauges)
        return STANDING_PRACTICE;
    if (standing_is_assisted(options))
        return STANDING_ASSISTED;
    return options->course ? STANDING_COURSE : STANDING_COUNTS;
}

static char *practice_reason(const PlayOptions *options) {
    GString *text = g_string_new("Practice");
    if (options->practice && options->practice_from == options->practice_to)
        g_string_append_printf(text, " of measure %d", options->practice_from);
    else if (options->practice)
        g_string_append_printf(text, " of measures %d to %d", options->practice_from,
                               options->practice_to);
    if (options->speed_percent != 100)
        g_string_append_printf(text, " at %d%% speed", options->speed_percent);
    else if (!options->practice)
        g_string_append(text, " with a gauge of your own");
    g_string_append(text, ": it sets no bests.");
    return g_string_free(text, false);
}

static char *assisted_reason(const PlayOptions *options) {
    const char *aids[MAX_AIDS];
    int count = list_aids(options, aids);
    GString *text = g_string_new("Assisted by ");
    for (int i = 0; i < count; i++) {
        if (i > 0)
            g_string_append(text, i == count - 1 ? " and " : ", ");
        g_string_append(text, aids[i]);
    }
    g_string_append(text, ": only an assist lamp counts.");
    return g_string_free(text, false);
}

char *standing_reason(const PlayOptions *options) {
    Standing standing = standing_of(options);
    if (standing == STANDING_PRACTICE)
        return practice_reason(options);
    return standing == STANDING_ASSISTED ? assisted_reason(options) : NULL;
}
