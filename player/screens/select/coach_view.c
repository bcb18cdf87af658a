#include "screens/select/coach_view.h"

#include "screens/select/select_names.h"

#include <glib/gi18n.h>
#include <math.h>

G_STATIC_ASSERT((int)SELECT_GOALS == (int)GOAL_COUNT);

static const char *keep(GPtrArray *texts, char *text) {
    g_ptr_array_add(texts, text);
    return text;
}

static const ChartChances *chances_at(const Listing *listing, const ListingRow *row,
                                      const LibraryChart *chart) {
    if (chart)
        return chances_of_chart(listing->chances, chart);
    return row && row->entry ? chances_of_entry(listing->chances, row->entry) : NULL;
}

// Only a lamp that is earned is 100.
static void fill_chances(const ChartChances *chances, SkinValue *values) {
    for (Goal goal = 0; goal < GOAL_COUNT; goal++)
        values[goal].number = !chances                                  ? -1
                              : goal < chart_chances_next_goal(chances) ? 100
                              : chances->is_known ? fmin(100.0 * chances->goals[goal], 99.9)
                                                  : -1;
}

void coach_view_fill_row(const Listing *listing, const ListingRow *row, const LibraryChart *chart,
                         SkinValue *fields, GPtrArray *texts) {
    const ChartChances *chances = chances_at(listing, row, chart);
    fill_chances(chances, &fields[SELECT_ROW_CHANCES]);
    Goal next = chances && chances->is_known ? chart_chances_next_goal(chances) : GOAL_COUNT;
    if (row->pick) {
        fields[SELECT_ROW_PICK].number = row->pick->kind + 1;
        fields[SELECT_ROW_PICK_DONE].on =
            row->pick->lamp_rank > 0 && row->lamp_rank >= row->pick->lamp_rank;
        fields[SELECT_ROW_REASON].text = row->pick->reason;
    } else if (listing->sort == LISTING_SORT_CHANCE && next < GOAL_COUNT) {
        int percent = (int)CLAMP(lroundf(100 * chances->goals[next]), 1, 99);
        fields[SELECT_ROW_REASON].text =
            keep(texts, g_strdup_printf(_("%d%% for %s"), percent, GOAL_NAMES[next]));
    }
}

void coach_view_fill(const Listing *listing, const ListingRow *row, const LibraryChart *chart,
                     SkinValue *values, GPtrArray *texts) {
    const ChartChances *chances = chances_at(listing, row, chart);
    fill_chances(chances, &values[SELECT_CHANCES]);
    double passes = !row || !row->course ? NAN
                    : row->lamp_rank >= LISTING_CLEARED_RANK
                        ? 1
                        : chances_of_course(listing->chances, row->course);
    values[SELECT_COURSE_CHANCE].number = isnan(passes) ? -1 : 100 * passes;
    values[SELECT_HAS_CHANCES].on = (chances && chances->is_known) || !isnan(passes);
    values[SELECT_IS_TONIGHT].on = row && g_str_equal(row->key, LISTING_TONIGHT);
    Skill skill = chances_skill(listing->chances);
    values[SELECT_SKILL_SCALE].text = skill.scale;
    for (Goal goal = 0; goal < GOAL_COUNT && skill.scale; goal++)
        values[SELECT_SKILL + goal].text = keep(texts, g_strdup(skill.labels[goal]));
}
