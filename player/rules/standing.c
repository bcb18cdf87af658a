#include "rules/standing.h"

#include <glib/gi18n.h>

enum { MAX_AIDS = ASSIST_COUNT + 3 }; // and a lane option for each side, and wider windows

static const char *const ASSIST_WORDS[ASSIST_COUNT] = {
    [ASSIST_AUTO_SCRATCH] = N_("auto scratch"), [ASSIST_NO_MINES] = N_("no mines"),
    [ASSIST_PLAIN_NOTES] = N_("no long notes"), [ASSIST_CONSTANT_SPEED] = N_("constant speed"),
    [ASSIST_BPM_GUIDE] = N_("the BPM guide"),
};

// Only the lane options that are assists.
static const char *const LANE_WORDS[LANES_COUNT] = {
    [LANES_H_RANDOM] = "H-RANDOM",
    [LANES_ALL_SCRATCH] = "ALL-SCRATCH",
    [LANES_SPIRAL] = "SPIRAL",
    [LANES_RANDOM_SCRATCH] = N_("RANDOM with scratch"),
    [LANES_S_RANDOM_SCRATCH] = N_("S-RANDOM with scratch"),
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
        aids[count++] = N_("wider timing windows");
    return count;
}

bool standing_is_assisted(const PlayOptions *options) {
    const char *aids[MAX_AIDS];
    return list_aids(options, aids) > 0;
}

Standing standing_of(const PlayOptions *options) {
    bool chose_start = options->carry.present && !options->course;
    bool chose_gauges = options->gauge_family != GAUGE_FAMILY_OWN && !options->course;
    if (options->practice || options->speed_percent != 100 || chose_start || chose_gauges ||
        options->rank != 0 || options->total != 0 || options->battle ||
        options->chart_is_unsupported)
        return STANDING_PRACTICE;
    if (standing_is_assisted(options))
        return STANDING_ASSISTED;
    return options->course ? STANDING_COURSE : STANDING_COUNTS;
}

static char *practice_reason(const PlayOptions *options) {
    int from = options->practice_from, to = options->practice_to, speed = options->speed_percent;
    if (!options->practice)
        return speed != 100 ? g_strdup_printf(_("Practice at %d%% speed: it sets no bests."), speed)
                            : g_strdup(_("Practice with a gauge of your own: it sets no bests."));
    g_autofree char *range = from == to ? g_strdup_printf(_("measure %d"), from)
                                        : g_strdup_printf(_("measures %d to %d"), from, to);
    if (speed == 100)
        return g_strdup_printf(_("Practice of %s: it sets no bests."), range);
    return g_strdup_printf(_("Practice of %s at %d%% speed: it sets no bests."), range, speed);
}

static char *assisted_reason(const PlayOptions *options) {
    const char *aids[MAX_AIDS];
    int count = list_aids(options, aids);
    g_autoptr(GString) list = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        if (i > 0)
            g_string_append(list, i == count - 1 ? _(" and ") : _(", "));
        g_string_append(list, _(aids[i]));
    }
    return g_strdup_printf(_("Assisted by %s: only an assist lamp counts."), list->str);
}

char *standing_reason(const PlayOptions *options) {
    if (options->chart_is_unsupported)
        return g_strdup(_("This chart's key mode is not supported: it earns no lamp."));
    if (options->battle)
        return g_strdup(_("Battle: it is not stored, and sets no bests."));
    Standing standing = standing_of(options);
    if (standing == STANDING_PRACTICE)
        return practice_reason(options);
    return standing == STANDING_ASSISTED ? assisted_reason(options) : NULL;
}
