#include "shmup/generate/song_form.h"

#include "base/limits.h"

#include <math.h>

// Every length is in seconds, since gimmick charts reach any tempo.
static const double SHORTEST_BAR_S = 0.9, LONGEST_BAR_S = 5, CUT_BAR_S = 3;
static const double SHORT_PASSAGE_S = 7, LONGEST_PASSAGE_S = 18;
static const double SLACK = 1e-9;

enum { WORD_BITS = 64, SLOT_WORDS = 64, INSTRUMENT_WORDS = MOST_INSTRUMENTS / WORD_BITS };
enum { BARS_PER_PHRASE = 4, MOST_THEMES = 64, LONGEST_CLIMAX = 3 };

// What is heard in some bars.
typedef struct {
    uint64_t slots[SLOT_WORDS], instruments[INSTRUMENT_WORDS];
    IndexRange notes, background;
    double seconds;
} Texture;

typedef struct {
    const Chart *chart;
    const Instruments *instruments;
    SongForm form;
    size_t bar_count;
    Texture *textures; // by bar
} Listener;

// ---- Bars ----

// The latest beat leaves room for an enemy to go, within what a file can say.
static bool is_too_late(Moment at) {
    const double latest_beat = 9e8;
    return at.beat > latest_beat || at.time_s > LIMIT_STAGE_SECONDS;
}

static void take_in(Moment at, double *first, double *last) {
    if (is_too_late(at))
        return;
    *first = fmin(*first, at.beat);
    *last = fmax(*last, at.beat);
}

static Moment on_a_quarter(const Chart *chart, double beat) {
    return tempo_map_at_beat(&chart->tempo, floor(beat * 4 + SLACK) / 4);
}

static Moment next_bar(const Chart *chart, Moment bar, size_t *measure) {
    while (*measure + 1 < chart->measure_count &&
           chart->measures[*measure].time_s < bar.time_s + SHORTEST_BAR_S)
        ++*measure;
    Moment next = on_a_quarter(chart, chart->measures[*measure].beat);
    if (next.beat > bar.beat && next.time_s <= bar.time_s + LONGEST_BAR_S)
        return next;
    double beat = floor(tempo_map_at_time(&chart->tempo, bar.time_s + CUT_BAR_S).beat);
    return tempo_map_at_beat(&chart->tempo, fmax(beat, floor(bar.beat) + 1));
}

static void find_bars(Listener *listener) {
    const Chart *chart = listener->chart;
    double first = INFINITY, last = -1;
    for (size_t i = 0; i < chart->note_count; i++)
        take_in(chart->notes[i].at, &first, &last);
    for (size_t i = 0; i < chart->background_count; i++)
        take_in(chart->background[i].at, &first, &last);
    if (last < 0)
        return;
    size_t measure = chart_measure_at_beat(chart, first);
    Moment bar = on_a_quarter(chart, chart->measures[measure].beat);
    for (; bar.beat <= last; bar = next_bar(chart, bar, &measure))
        g_array_append_val(listener->form.bars, bar);
    listener->bar_count = listener->form.bars->len;
    if (is_too_late(bar))
        bar = tempo_map_at_beat(&chart->tempo, floor(last) + 1);
    g_array_append_val(listener->form.bars, bar);
}

// ---- Textures ----

static void hear(const Listener *listener, Texture *texture, SoundSlot slot) {
    if (slot == CHART_NO_SLOT)
        return;
    guint instrument = instrument_of(listener->instruments, slot);
    texture->slots[slot / WORD_BITS % SLOT_WORDS] |= 1ULL << slot % WORD_BITS;
    if (instrument != UNNAMED_INSTRUMENT)
        texture->instruments[instrument / WORD_BITS] |= 1ULL << instrument % WORD_BITS;
}

static void find_textures(Listener *listener) {
    const Chart *chart = listener->chart;
    listener->textures = g_new0(Texture, listener->bar_count + 1);
    size_t note = 0, other = 0;
    for (size_t bar = 0; bar < listener->bar_count; bar++) {
        Texture *texture = &listener->textures[bar];
        Moment from = song_form_bar(&listener->form, bar);
        Moment to = song_form_bar(&listener->form, bar + 1);
        texture->seconds = CLAMP(to.time_s - from.time_s, SHORTEST_BAR_S, LONGEST_PASSAGE_S);
        texture->notes.first = note;
        texture->background.first = other;
        for (; note < chart->note_count && chart->notes[note].at.beat < to.beat; note++)
            hear(listener, texture, chart->notes[note].sound);
        for (; other < chart->background_count && chart->background[other].at.beat < to.beat;
             other++)
            hear(listener, texture, chart->background[other].sound);
        texture->notes.end = note;
        texture->background.end = other;
    }
}

static Texture texture_of(const Listener *listener, IndexRange bars) {
    Texture all = listener->textures[bars.first];
    for (const Texture *bar = listener->textures + bars.first + 1;
         bar < listener->textures + bars.end; bar++) {
        for (int i = 0; i < SLOT_WORDS; i++)
            all.slots[i] |= bar->slots[i];
        for (int i = 0; i < INSTRUMENT_WORDS; i++)
            all.instruments[i] |= bar->instruments[i];
        all.notes.end = bar->notes.end;
        all.background.end = bar->background.end;
        all.seconds += bar->seconds;
    }
    return all;
}

// The share of all that is in either set which is in both; `if_empty` if neither has anything.
static double overlap(const uint64_t *a, const uint64_t *b, int words, double if_empty) {
    int both = 0, either = 0;
    for (int i = 0; i < words; i++) {
        both += __builtin_popcountll(a[i] & b[i]);
        either += __builtin_popcountll(a[i] | b[i]);
    }
    return either > 0 ? (double)both / either : if_empty;
}

static double note_rate(const Texture *texture) {
    return (double)index_range_length(texture->notes) / texture->seconds;
}

// From 0 to 1. Many songs are cut into slices that are never used twice, so instruments count too.
static double likeness(const Texture *a, const Texture *b) {
    double slots = overlap(a->slots, b->slots, SLOT_WORDS, 1);
    double instruments = overlap(a->instruments, b->instruments, INSTRUMENT_WORDS, sqrt(slots));
    double density =
        (1 + fmin(note_rate(a), note_rate(b))) / (1 + fmax(note_rate(a), note_rate(b)));
    return (slots + instruments) / 2 * sqrt(density);
}

// ---- Passages ----

// How much the music changes as this bar begins.
static double novelty(const Listener *listener, size_t bar) {
    double change = 0;
    for (size_t reach = 2; bar < listener->bar_count && reach <= BARS_PER_PHRASE; reach *= 2) {
        Texture before = texture_of(listener, (IndexRange){bar - MIN(bar, reach), bar});
        Texture after =
            texture_of(listener, (IndexRange){bar, MIN(bar + reach, listener->bar_count)});
        change += 1 - likeness(&before, &after);
    }
    return change;
}

// Whole phrases are preferred, and a passage must earn its place by a change in the music.
static double worth_of_length(size_t bars, double seconds) {
    const double cost = 1.75, phrase = 0.55, period = 0.1, per_second_short = 0.2;
    return (bars % BARS_PER_PHRASE == 0) * phrase +
           (bars % BARS_PER_PHRASE == 0) * (bars > 4) * period - cost -
           per_second_short * fmax(SHORT_PASSAGE_S - seconds, 0);
}

static Passage passage_of(const Listener *listener, IndexRange bars) {
    const double quickest_beat_s = 0.19, slowest_beat_s = 1.3, usual_beat_s = 0.4,
                 widest_swing = 2.2;
    Texture texture = texture_of(listener, bars);
    Passage passage = {.from = song_form_bar(&listener->form, bars.first),
                       .to = song_form_bar(&listener->form, bars.end),
                       .seconds = texture.seconds,
                       .bars = bars,
                       .notes = texture.notes,
                       .background = texture.background};
    double beat_s =
        (passage.to.time_s - passage.from.time_s) / (passage.to.beat - passage.from.beat);
    passage.is_steady = beat_s >= quickest_beat_s && beat_s <= slowest_beat_s;
    for (size_t bar = bars.first; bar < bars.end; bar++) {
        Moment from = song_form_bar(&listener->form, bar);
        Moment to = song_form_bar(&listener->form, bar + 1);
        double own_s = (to.time_s - from.time_s) / (to.beat - from.beat);
        passage.is_steady &= own_s < widest_swing * beat_s && beat_s < widest_swing * own_s;
    }
    passage.beat_s = passage.is_steady ? beat_s : usual_beat_s;
    return passage;
}

// The best of all ways to cut the song, by dynamic programming.
static void find_passages(Listener *listener) {
    enum { FEWEST_PASSAGES = 4 };
    size_t count = listener->bar_count;
    g_autofree double *worths = g_new0(double, count + 1);
    g_autofree size_t *starts = g_new0(size_t, count + 1);
    double song_s = texture_of(listener, (IndexRange){0, count}).seconds;
    double longest_s = CLAMP(song_s / FEWEST_PASSAGES, SHORT_PASSAGE_S, LONGEST_PASSAGE_S);
    for (size_t end = 1; end <= count; end++) {
        double seconds = 0, best = -INFINITY;
        for (size_t first = end; first-- > 0;) {
            seconds += listener->textures[first].seconds;
            if (seconds > longest_s && first + 1 < end)
                break;
            double worth = worths[first] + worth_of_length(end - first, seconds);
            if (worth > best) {
                best = worth;
                starts[end] = first;
            }
        }
        worths[end] = best + novelty(listener, end);
    }
    for (size_t end = count; end > 0; end = starts[end]) {
        Passage passage = passage_of(listener, (IndexRange){starts[end], end});
        g_array_prepend_val(listener->form.passages, passage);
    }
}

// Each passage is compared with the latest of every theme.
static void find_themes(Listener *listener) {
    const double alike = 0.46;
    g_autofree Texture *themes = g_new(Texture, MOST_THEMES);
    guint theme_count = 0;
    for (guint i = 0; i < listener->form.passages->len; i++) {
        Passage *passage = song_form_passage(&listener->form, i);
        Texture texture = texture_of(listener, passage->bars);
        double most = theme_count < MOST_THEMES ? alike : -1;
        passage->theme = theme_count;
        for (guint theme = 0; theme < theme_count; theme++) {
            double likely = likeness(&texture, &themes[theme]);
            if (likely > most) {
                most = likely;
                passage->theme = theme;
            }
        }
        theme_count += passage->theme == theme_count;
        themes[passage->theme] = texture;
    }
}

// ---- What each passage is ----

enum { MEASURE_NOTES, MEASURE_SOUNDS, MEASURE_INSTRUMENTS, MEASURE_COUNT };

static double measure_of(const Listener *listener, const Passage *passage, int measure) {
    if (measure == MEASURE_NOTES)
        return passage_notes_a_second(passage);
    if (measure == MEASURE_SOUNDS)
        return passage_notes_a_second(passage) +
               (double)index_range_length(passage->background) / passage->seconds;
    Texture texture = texture_of(listener, passage->bars);
    int count = 1;
    for (int i = 0; i < INSTRUMENT_WORDS; i++)
        count += __builtin_popcountll(texture.instruments[i]);
    return count;
}

static void find_energies(Listener *listener) {
    static const double WEIGHTS[MEASURE_COUNT] = {0.6, 0.25, 0.15};
    const SongForm *form = &listener->form;
    for (int measure = 0; measure < MEASURE_COUNT; measure++) {
        double most = SLACK;
        for (guint i = 0; i < form->passages->len; i++)
            most = fmax(most, measure_of(listener, song_form_passage(form, i), measure));
        for (guint i = 0; i < form->passages->len; i++) {
            Passage *passage = song_form_passage(form, i);
            passage->energy += WEIGHTS[measure] * measure_of(listener, passage, measure) / most;
        }
    }
}

// The strongest run of passages, late ones much preferred.
static IndexRange find_climax(const SongForm *form) {
    size_t count = form->passages->len, length = MIN(LONGEST_CLIMAX, (count + 1) / 3);
    IndexRange climax = {count, count};
    double most = 0;
    for (size_t first = 1; length > 0 && first + length <= count; first++) {
        const Passage *last = song_form_passage(form, first + length - 1);
        double strength = 0, lateness = (double)last->bars.end;
        for (size_t i = first; i < first + length; i++)
            strength += song_form_passage(form, i)->energy;
        strength *= sqrt(last->energy) * lateness * lateness;
        if (strength > most) {
            most = strength;
            climax = (IndexRange){first, first + length};
        }
    }
    return climax;
}

static bool is_rising(const Listener *listener, const Passage *passage) {
    const double rise = 1.15;
    IndexRange bars = passage->bars;
    size_t middle = (bars.first + bars.end) / 2;
    if (middle == bars.first)
        return false;
    Texture early = texture_of(listener, (IndexRange){bars.first, middle});
    Texture late = texture_of(listener, (IndexRange){middle, bars.end});
    return note_rate(&late) > rise * note_rate(&early);
}

// A theme is a chorus or a verse wherever it comes: a chorus if it is strong, or is the climax's.
static void name_passages(Listener *listener) {
    const double strong = 1.08, strong_enough = 0.92, quiet = 0.72, very_quiet = 0.55;
    const SongForm *form = &listener->form;
    IndexRange climax = find_climax(form);
    size_t count = form->passages->len;
    double mean = 0, sums[MOST_THEMES] = {0}, counts[MOST_THEMES] = {0};
    bool peaks[MOST_THEMES] = {false};
    for (size_t i = 0; i < count; i++) {
        const Passage *passage = song_form_passage(form, i);
        mean += passage->energy / (double)count;
        sums[passage->theme] += passage->energy;
        counts[passage->theme]++;
        peaks[passage->theme] |= i >= climax.first && i < climax.end;
    }
    for (size_t i = 0; i < count; i++) {
        Passage *passage = song_form_passage(form, i);
        bool returns = counts[passage->theme] > 1;
        bool is_quiet = passage->energy < (returns ? very_quiet : quiet) * mean;
        bool is_chorus = sums[passage->theme] / counts[passage->theme] >=
                         (peaks[passage->theme] ? strong_enough : strong) * mean;
        if (i >= climax.first && i < climax.end)
            passage->kind = SECTION_CLIMAX;
        else if (i == 0 || (is_quiet && passage[-1].kind == SECTION_INTRO))
            passage->kind = SECTION_INTRO;
        else if (i >= climax.end && (is_quiet || i + 1 == count))
            passage->kind = SECTION_OUTRO;
        else
            passage->kind = is_quiet ? SECTION_BREAK : is_chorus ? SECTION_CHORUS : SECTION_VERSE;
        bool is_lift = passage->kind == SECTION_CHORUS || passage->kind == SECTION_CLIMAX;
        if (is_lift && passage[-1].kind == SECTION_VERSE && is_rising(listener, &passage[-1]))
            passage[-1].kind = SECTION_BUILD;
    }
}

SongForm song_form_of(const Chart *chart, const Instruments *instruments) {
    Listener listener = {.chart = chart,
                         .instruments = instruments,
                         .form = {.bars = g_array_new(FALSE, FALSE, sizeof(Moment)),
                                  .passages = g_array_new(FALSE, FALSE, sizeof(Passage))}};
    find_bars(&listener);
    find_textures(&listener);
    find_passages(&listener);
    find_themes(&listener);
    find_energies(&listener);
    name_passages(&listener);
    g_free(listener.textures);
    return listener.form;
}

void song_form_clear(SongForm *form) {
    g_array_unref(form->bars);
    g_array_unref(form->passages);
}
