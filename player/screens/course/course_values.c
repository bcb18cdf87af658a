#include "screens/course/course_values.h"

#include <glib/gi18n.h>

const SkinName COURSE_CHART_TABLE[COURSE_CHART_FIELD_COUNT] = {SKIN_TABLE(COURSE_CHART_FIELDS)};
const SkinName TROPHY_TABLE[TROPHY_FIELD_COUNT] = {SKIN_TABLE(TROPHY_FIELDS)};

CourseConstraints course_constraints_of(const TableCourse *course) {
    CourseConstraints constraints = {0};
    for (guint i = 0; i < course->constraints->len; i++)
        course_constraints_add(&constraints, course->constraints->pdata[i]);
    return constraints;
}

char *course_constraints_text(const TableCourse *course) {
    static const char *const GAUGES[GAUGE_FAMILY_COUNT] = {[GAUGE_FAMILY_LR2] = N_("LR2's gauge"),
                                                           [GAUGE_FAMILY_5K] = N_("5-key gauge"),
                                                           [GAUGE_FAMILY_7K] = N_("7-key gauge"),
                                                           [GAUGE_FAMILY_9K] = N_("9-key gauge")};
    static const char *const LONG_NOTES[LN_MODE_COUNT] = {"LN", N_("CN under beatoraja's rules"),
                                                          N_("HCN under beatoraja's rules")};
    CourseConstraints has = course_constraints_of(course);
    const char *lanes = has.allows_random   ? N_("Mirror and random allowed")
                        : has.allows_mirror ? N_("Mirror allowed")
                                            : N_("No lane options");
    const char *const words[] = {
        has.limits_lanes ? lanes : NULL,
        has.no_speed ? N_("Fixed scroll speed") : NULL,
        has.no_great ? N_("No GREAT or GOOD") : NULL,
        has.no_good && !has.no_great ? N_("No GOOD") : NULL,
        GAUGES[has.gauge_family],
        has.fixes_ln ? LONG_NOTES[has.ln] : NULL,
    };
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (words[i])
            g_string_append_printf(text, "%s%s", text->len > 0 ? " · " : "", _(words[i]));
    return g_string_free(text, FALSE);
}

void course_values_chart(const ListingRow *row, int index, SkinValue *fields) {
    const LibraryChart *chart = row->charts[index];
    fields[COURSE_CHART_IS_MISSING].on = !chart || !chart->is_available;
    if (!chart)
        return;
    fields[COURSE_CHART_TITLE].text = chart->title;
    fields[COURSE_CHART_SUBTITLE].text = chart->subtitle;
    fields[COURSE_CHART_LEVEL].number = chart->level;
    fields[COURSE_CHART_DIFFICULTY].number = chart->difficulty;
}

void course_values_stage(const Listing *listing, const ListingRow *row, int index,
                         SkinValue *fields) {
    course_values_chart(row, index, fields);
    if (!row->charts[index])
        return;
    StageFacts facts =
        listing_stage_facts(listing, row->charts[index], NULL, listing->query.difficulty);
    fields[COURSE_CHART_LEVEL].number = facts.rating;
    fields[COURSE_CHART_IS_ESTIMATE].on = facts.is_estimate;
}

// Nearly every table uses these three names.
static const char *const MEDALS[][2] = {{"bronzemedal", N_("Bronze medal")},
                                        {"silvermedal", N_("Silver medal")},
                                        {"goldmedal", N_("Gold medal")}};

int course_trophy_medal(const TableTrophy *trophy) {
    for (int i = 0; i < (int)G_N_ELEMENTS(MEDALS); i++)
        if (g_ascii_strcasecmp(trophy->name, MEDALS[i][0]) == 0)
            return i + 1;
    return 0;
}

void course_values_trophy(const TableTrophy *trophy, bool is_earned, SkinValue *fields) {
    int medal = course_trophy_medal(trophy);
    fields[TROPHY_NAME].text = medal > 0 ? _(MEDALS[medal - 1][1]) : trophy->name;
    fields[TROPHY_MISS_RATE].number = trophy->miss_rate;
    fields[TROPHY_SCORE_RATE].number = trophy->score_rate;
    fields[TROPHY_IS_EARNED].on = is_earned;
}
