// Cuts the song into sections where its instruments or its density change, and finds its climax.
#include "chart/sorted_search.h"
#include "shmup/generate/stage_draft.h"

static const double SHORTEST_S = 5, LONGEST_S = 13, COMPARED_S = 3, REST_S = 4, SLACK_S = 1e-9;
enum { BARS_PER_PHRASE = 4 };

// What is heard in a stretch of the song.
typedef struct {
    uint64_t instruments; // a bit each, by hash
    size_t notes;
} Activity;

static uint64_t instrument_bit(const StageDraft *draft, SoundSlot sound) {
    return sound == CHART_NO_SLOT ? 0 : 1ULL << rng_mix(0, draft->sounds[sound].instrument) % 64;
}

static size_t first_background_from(const Chart *chart, double time_s) {
    if (chart->background_count == 0)
        return 0;
    size_t last = sorted_last_not_after(&chart->background->at.time_s, sizeof *chart->background,
                                        chart->background_count, time_s - SLACK_S);
    return last + (chart->background[last].at.time_s <= time_s - SLACK_S);
}

static Activity activity_of(const StageDraft *draft, double from_s, double to_s) {
    const Chart *chart = draft->chart;
    Activity activity = {0};
    for (size_t i = chart_first_note_from(chart, from_s);
         i < chart->note_count && chart->notes[i].at.time_s < to_s; i++, activity.notes++)
        activity.instruments |= instrument_bit(draft, chart->notes[i].sound);
    for (size_t i = first_background_from(chart, from_s);
         i < chart->background_count && chart->background[i].at.time_s < to_s; i++)
        activity.instruments |= instrument_bit(draft, chart->background[i].sound);
    return activity;
}

static double time_of(const StageDraft *draft, guint accent) {
    return stage_draft_accent(draft, accent)->cue.at.time_s;
}

static size_t measure_of(const StageDraft *draft, guint accent) {
    return chart_measure_at_beat(draft->chart, stage_draft_accent(draft, accent)->cue.at.beat);
}

// How good a place `accent` is to start the section after the one that began with `first`.
static double novelty(const StageDraft *draft, guint first, guint accent) {
    size_t measure = measure_of(draft, accent);
    if (measure == measure_of(draft, accent - 1))
        return 0;
    double bar_s = draft->chart->measures[measure].time_s;
    Activity before = activity_of(draft, bar_s - COMPARED_S, bar_s);
    Activity after = activity_of(draft, bar_s, bar_s + COMPARED_S);
    double new_instruments = (double)__builtin_popcountll(before.instruments ^ after.instruments) /
                             MAX(__builtin_popcountll(before.instruments | after.instruments), 1);
    double new_density = fabs((double)after.notes - (double)before.notes) /
                         (double)MAX(after.notes + before.notes, 1);
    bool ends_phrase = (measure - measure_of(draft, first)) % BARS_PER_PHRASE == 0;
    return 1 + new_instruments + new_density + (ends_phrase ? 0.25 : 0);
}

static guint end_of_section(const StageDraft *draft, guint first) {
    guint best = 0, count = draft->accents->len;
    double most = -1, last_s = time_of(draft, count - 1);
    for (guint next = first + 1; next < count; next++) {
        double length_s = time_of(draft, next) - time_of(draft, first);
        if (time_of(draft, next) - time_of(draft, next - 1) >= REST_S)
            return next;
        if (length_s > LONGEST_S)
            return best > 0 ? best : next;
        if (length_s < SHORTEST_S || last_s - time_of(draft, next) < SHORTEST_S)
            continue;
        double change = novelty(draft, first, next);
        if (change > most) {
            most = change;
            best = next;
        }
    }
    return count;
}

guint section_leader(const StageDraft *draft, const Section *section, int post) {
    g_autofree guint *counts = g_new0(guint, draft->voices->len);
    guint leader = NO_VOICE;
    for (guint i = section->first; i < section->end; i++) {
        guint voice = stage_draft_accent(draft, i)->voice;
        if (post != ANY_POST && stage_draft_voice(draft, voice)->post != post)
            continue;
        counts[voice]++;
        if (leader == NO_VOICE || counts[voice] > counts[leader])
            leader = voice;
    }
    return leader;
}

// Notes a second, favouring the end of the song.
static double intensity(const StageDraft *draft, guint first, guint count) {
    double from_s = time_of(draft, stage_draft_section(draft, first)->first);
    double to_s = time_of(draft, stage_draft_section(draft, first + count - 1)->end - 1);
    double lateness = to_s / fmax(time_of(draft, draft->accents->len - 1), 1);
    return (double)activity_of(draft, from_s, to_s).notes /
           fmax(to_s - from_s, count * SHORTEST_S) * (1 + lateness);
}

// A short song has a boss of fewer phases, which leaves room for waves before it.
static void place_boss(StageDraft *draft) {
    guint count = draft->sections->len, phases = MIN(BOSS_PHASES, count / 2), climax = 1;
    for (guint i = climax + 1; phases > 0 && i + phases <= count; i++)
        if (intensity(draft, i, phases) >= intensity(draft, climax, phases))
            climax = i;
    for (guint phase = 0; phase < phases; phase++)
        stage_draft_section(draft, climax + phase)->is_boss = true;
}

void stage_draft_find_sections(StageDraft *draft) {
    for (Section section = {0}; section.first < draft->accents->len; section.first = section.end) {
        section.end = end_of_section(draft, section.first);
        section.leader = section_leader(draft, &section, ANY_POST);
        for (guint i = section.first; i < section.end; i++)
            stage_draft_accent(draft, i)->section = draft->sections->len;
        g_array_append_val(draft->sections, section);
    }
    place_boss(draft);
}
