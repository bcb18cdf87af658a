// Cuts the song into sections where its instruments or its density change, and finds its climax.
#include "chart/sorted_search.h"
#include "shmup/generate/sketch.h"

static const double SHORTEST_S = 5, LONGEST_S = 13, COMPARED_S = 3, REST_S = 4, SLACK_S = 1e-9;
enum { BARS_PER_PHRASE = 4 };

// What is heard in a stretch of the song.
typedef struct {
    uint64_t instruments; // a bit each, by hash
    size_t notes;
} Texture;

static uint64_t instrument_bit(const Sketch *sketch, SoundSlot sound) {
    return sound == CHART_NO_SLOT ? 0 : 1ULL << rng_mix(0, sketch->sounds[sound].instrument) % 64;
}

static size_t first_background_from(const Chart *chart, double time_s) {
    if (chart->background_count == 0)
        return 0;
    size_t last = sorted_last_not_after(&chart->background->at.time_s, sizeof *chart->background,
                                        chart->background_count, time_s - SLACK_S);
    return last + (chart->background[last].at.time_s <= time_s - SLACK_S);
}

static Texture texture_of(const Sketch *sketch, double from_s, double to_s) {
    const Chart *chart = sketch->chart;
    Texture texture = {0};
    for (size_t i = chart_first_note_from(chart, from_s);
         i < chart->note_count && chart->notes[i].at.time_s < to_s; i++, texture.notes++)
        texture.instruments |= instrument_bit(sketch, chart->notes[i].sound);
    for (size_t i = first_background_from(chart, from_s);
         i < chart->background_count && chart->background[i].at.time_s < to_s; i++)
        texture.instruments |= instrument_bit(sketch, chart->background[i].sound);
    return texture;
}

static double time_of(const Sketch *sketch, guint accent) {
    return sketch_accent(sketch, accent)->cue.at.time_s;
}

static size_t measure_of(const Sketch *sketch, guint accent) {
    return chart_measure_at_beat(sketch->chart, sketch_accent(sketch, accent)->cue.at.beat);
}

// How good a place `accent` is to start the section after the one that began with `first`.
static double novelty(const Sketch *sketch, guint first, guint accent) {
    size_t measure = measure_of(sketch, accent);
    if (measure == measure_of(sketch, accent - 1))
        return 0;
    double bar_s = sketch->chart->measures[measure].time_s;
    Texture before = texture_of(sketch, bar_s - COMPARED_S, bar_s);
    Texture after = texture_of(sketch, bar_s, bar_s + COMPARED_S);
    double new_instruments = (double)__builtin_popcountll(before.instruments ^ after.instruments) /
                             MAX(__builtin_popcountll(before.instruments | after.instruments), 1);
    double new_density = fabs((double)after.notes - (double)before.notes) /
                         (double)MAX(after.notes + before.notes, 1);
    bool ends_phrase = (measure - measure_of(sketch, first)) % BARS_PER_PHRASE == 0;
    return 1 + new_instruments + new_density + (ends_phrase ? 0.25 : 0);
}

static guint end_of_section(const Sketch *sketch, guint first) {
    guint best = 0, count = sketch->accents->len;
    double most = -1, last_s = time_of(sketch, count - 1);
    for (guint next = first + 1; next < count; next++) {
        double length_s = time_of(sketch, next) - time_of(sketch, first);
        if (time_of(sketch, next) - time_of(sketch, next - 1) >= REST_S)
            return next;
        if (length_s > LONGEST_S)
            return best > 0 ? best : next;
        if (length_s < SHORTEST_S || last_s - time_of(sketch, next) < SHORTEST_S)
            continue;
        double change = novelty(sketch, first, next);
        if (change > most) {
            most = change;
            best = next;
        }
    }
    return count;
}

guint section_leader(const Sketch *sketch, const Section *section, int post) {
    g_autofree guint *counts = g_new0(guint, sketch->voices->len);
    guint leader = NO_VOICE;
    for (guint i = section->first; i < section->end; i++) {
        guint voice = sketch_accent(sketch, i)->voice;
        if (post != ANY_POST && sketch_voice(sketch, voice)->post != post)
            continue;
        counts[voice]++;
        if (leader == NO_VOICE || counts[voice] > counts[leader])
            leader = voice;
    }
    return leader;
}

// Notes a second, favouring the end of the song.
static double intensity(const Sketch *sketch, guint first, guint count) {
    double from_s = time_of(sketch, sketch_section(sketch, first)->first);
    double to_s = time_of(sketch, sketch_section(sketch, first + count - 1)->end - 1);
    double lateness = to_s / fmax(time_of(sketch, sketch->accents->len - 1), 1);
    return (double)texture_of(sketch, from_s, to_s).notes /
           fmax(to_s - from_s, count * SHORTEST_S) * (1 + lateness);
}

// A short song has a boss of fewer phases, which leaves room for waves before it.
static void place_boss(Sketch *sketch) {
    guint count = sketch->sections->len, phases = MIN(BOSS_PHASES, count / 2), climax = 1;
    for (guint i = climax + 1; phases > 0 && i + phases <= count; i++)
        if (intensity(sketch, i, phases) >= intensity(sketch, climax, phases))
            climax = i;
    for (guint phase = 0; phase < phases; phase++)
        sketch_section(sketch, climax + phase)->is_boss = true;
}

void sketch_find_sections(Sketch *sketch) {
    for (Section section = {0}; section.first < sketch->accents->len; section.first = section.end) {
        section.end = end_of_section(sketch, section.first);
        section.leader = section_leader(sketch, &section, ANY_POST);
        for (guint i = section.first; i < section.end; i++)
            sketch_accent(sketch, i)->section = sketch->sections->len;
        g_array_append_val(sketch->sections, section);
    }
    place_boss(sketch);
}
