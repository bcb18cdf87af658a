#include "songs/score.h"

#include "songs/harmony.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS_PER_BAR = 16, DRUM_PITCH = 60, LOUD = 100, SOFT = 50 };

// Where a line is being written: one part in one section.
typedef struct {
    Score *score;
    const Section *section;
    const Part *part;
    int start_tick;
    const Chord *chords; // one for each step of the section
} Staff;

double piece_seconds(const Piece *piece, int tick) {
    double seconds = 0;
    double beat = 0;
    double bpm = piece->bpm;
    for (const TempoMark *mark = piece->tempos; mark->bpm; mark++) {
        if (mark->beat * TICKS_PER_BEAT >= tick)
            break;
        seconds += (mark->beat - beat) * 60 / bpm + mark->stop_beats * 60.0 / mark->bpm;
        beat = mark->beat;
        bpm = mark->bpm;
    }
    return seconds + ((double)tick / TICKS_PER_BEAT - beat) * 60 / bpm;
}

const Part *piece_part(const Piece *piece, const char *name) {
    for (const Part *part = piece->parts; part->name; part++)
        if (g_str_equal(part->name, name))
            return part;
    g_error("%s has no part %s", piece->title, name);
}

const Section *piece_section(const Piece *piece, const char *name) {
    for (const Section *section = piece->sections; section->name; section++)
        if (g_str_equal(section->name, name))
            return section;
    g_error("%s has no section %s", piece->title, name);
}

int piece_section_tick(const Piece *piece, const Section *section) {
    int bars = 0;
    for (const Section *earlier = piece->sections; earlier < section; earlier++)
        bars += earlier->bars;
    return bars * TICKS_PER_BAR;
}

// The pieces of `text` between `separator`s, trimmed, without the empty ones.
static GStrv split(const char *text, const char *separator) {
    g_auto(GStrv) pieces = g_strsplit(text, separator, -1);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **piece = pieces; *piece; piece++)
        if (*g_strstrip(*piece))
            g_strv_builder_add(kept, *piece);
    return g_strv_builder_end(kept);
}

static Chord *read_chords(const Section *section) {
    g_auto(GStrv) bars = split(section->chords, "|");
    const int written = (int)g_strv_length(bars) * STEPS_PER_BAR;
    const int steps = section->bars * STEPS_PER_BAR;
    g_assert(written > 0 && written <= steps);
    Chord *chords = g_new(Chord, steps);
    int step = 0;
    for (char **bar = bars; *bar; bar++) {
        g_auto(GStrv) symbols = split(*bar, " ");
        for (char **symbol = symbols; *symbol; symbol++) {
            const Chord chord =
                chord_read(*symbol, section->transpose, step ? &chords[step - 1] : NULL);
            for (guint i = 0; i < STEPS_PER_BAR / g_strv_length(symbols); i++)
                chords[step++] = chord;
        }
    }
    g_assert(step == written);
    for (; step < steps; step++)
        chords[step] = chords[step - written];
    return chords;
}

static bool is_in_key(const Staff *staff, int step, int pitch) {
    g_auto(GStrv) names = split(staff->score->piece->scale, " ");
    for (char **name = names; *name; name++) {
        const char *text = *name;
        if ((pitch - staff->section->transpose - pitch_class_read(&text)) % OCTAVE == 0)
            return true;
    }
    return chord_contains(&staff->chords[step], pitch);
}

static int held_ms(const Piece *piece, int tick, int length) {
    const double held_s = piece_seconds(piece, tick + length) - piece_seconds(piece, tick);
    // Notes at nearly the main tempo share its sound files.
    const double usual_s = 60.0 * length / TICKS_PER_BEAT / piece->bpm;
    const bool is_usual = fabs(held_s / usual_s - 1) < 0.05;
    // Let go early, so that the release ends about where the next note starts.
    const int early_ms = 15;
    return (int)lround(1000 * (is_usual ? usual_s : held_s)) - early_ms;
}

static void add_tone(const Staff *staff, int step, int steps, Tone tone) {
    const Piece *piece = staff->score->piece;
    for (int i = 0; i < TONE_MAX_PITCHES && tone.pitches[i]; i++) {
        tone.pitches[i] += OCTAVE * staff->part->octave;
        if (staff->part->role != ROLE_DRUM && !is_in_key(staff, step, tone.pitches[i]))
            g_error("%s: %s is out of key in bar %d of the %s", piece->title, staff->part->name,
                    step / STEPS_PER_BAR + 1, staff->section->name);
    }
    const int tick = staff->start_tick + step * TICKS_PER_STEP;
    const int length = steps * TICKS_PER_STEP;
    if (!staff->part->instrument->fixed_ms)
        tone.held_ms = held_ms(piece, tick, length);
    const Event event = {.part = staff->part,
                         .section = staff->section,
                         .tick = tick + (step % 2 ? piece->swing_ticks : 0),
                         .length_ticks = length,
                         .tone = tone};
    g_array_append_val(staff->score->events, event);
}

static void add_note(const Staff *staff, int step, int steps, int pitch, int velocity) {
    add_tone(staff, step, steps, (Tone){.pitches = {pitch}, .velocity = velocity});
}

static void add_symbol(const Staff *staff, int step, int steps, char symbol) {
    const Chord *chord = &staff->chords[step];
    const int digit = g_ascii_digit_value(symbol);
    const int velocity = symbol == 'o' ? SOFT : LOUD;
    if (digit < 1 && symbol != 'x' && symbol != 'o')
        g_error("%s has no step '%c'", staff->part->name, symbol);
    switch (staff->part->role) {
    case ROLE_DRUM:
        add_note(staff, step, steps, DRUM_PITCH + 2 * MAX(digit - 1, 0), velocity);
        break;
    case ROLE_BASS:
        add_note(staff, step, steps, chord_bass_pitch(chord, MAX(digit, 1)), velocity);
        break;
    case ROLE_BLOCK: {
        Tone tone = {.velocity = velocity};
        memcpy(tone.pitches, chord->voicing, sizeof chord->voicing);
        add_tone(staff, step, steps, tone);
        break;
    }
    case ROLE_KEYS:
        if (digit > 0)
            add_note(staff, step, steps, chord_arpeggio_pitch(chord, digit - 1), velocity);
        for (int i = 0; digit < 0 && i < CHORD_VOICES; i++)
            add_note(staff, step, steps, chord->voicing[i], velocity);
        break;
    }
}

// These two return how many steps the bar held.
static int write_step_bar(const Staff *staff, int first_step, const char *bar) {
    g_auto(GStrv) groups = split(bar, " ");
    g_autofree char *symbols = g_strjoinv("", groups);
    for (int i = 0; symbols[i] && i < STEPS_PER_BAR; i++)
        if (symbols[i] != '.' && symbols[i] != '-')
            add_symbol(staff, first_step + i, 1 + (int)strspn(symbols + i + 1, "-"), symbols[i]);
    return (int)strlen(symbols);
}

static int write_melody_bar(const Staff *staff, int first_step, const char *bar) {
    g_auto(GStrv) notes = split(bar, " ");
    int step = 0;
    for (char **note = notes; *note; note++) {
        const char *text = *note;
        const char *colon = strchr(text, ':');
        g_assert(colon != NULL);
        const int steps = (int)strtol(colon + 1, NULL, 10);
        if (*text != 'r' && step < STEPS_PER_BAR) {
            const int pitch_class = pitch_class_read(&text) + staff->section->transpose;
            add_note(staff, first_step + step, steps,
                     pitch_class + OCTAVE * (g_ascii_digit_value(*text) + 1), LOUD);
        }
        step += steps;
    }
    return step;
}

static void write_chord_changes(const Staff *staff) {
    const int steps = staff->section->bars * STEPS_PER_BAR;
    int start = 0;
    for (int step = 1; step <= steps; step++) {
        if (step % STEPS_PER_BAR == 0 ||
            memcmp(&staff->chords[step], &staff->chords[start], sizeof(Chord)) != 0) {
            add_symbol(staff, start, step - start, 'x');
            start = step;
        }
    }
}

static void write_line(const Staff *staff, const Line *line) {
    if (g_str_equal(line->bars, "=")) {
        write_chord_changes(staff);
        return;
    }
    g_auto(GStrv) bars = split(line->bars, "|");
    g_auto(GStrv) fill = split(line->fill ? line->fill : "", "|");
    const int fill_start = staff->section->bars - (int)g_strv_length(fill);
    for (int bar = 0; bar < staff->section->bars; bar++) {
        const char *text =
            bar < fill_start ? bars[bar % (int)g_strv_length(bars)] : fill[bar - fill_start];
        const int steps = strchr(text, ':') ? write_melody_bar(staff, bar * STEPS_PER_BAR, text)
                                            : write_step_bar(staff, bar * STEPS_PER_BAR, text);
        if (steps != STEPS_PER_BAR)
            g_error("%s: a bar of %d steps: %s", staff->part->name, steps, text);
    }
}

static int compare_events(const void *first, const void *second) {
    const Event *a = first;
    const Event *b = second;
    return a->tick != b->tick ? a->tick - b->tick : b->tone.pitches[0] - a->tone.pitches[0];
}

Score *score_new(const Piece *piece) {
    Score *score = g_new(Score, 1);
    *score = (Score){.piece = piece, .events = g_array_new(false, false, sizeof(Event))};
    for (const Section *section = piece->sections; section->name; section++) {
        g_autofree Chord *chords = read_chords(section);
        for (const Line *line = section->lines; line->part; line++) {
            const Staff staff = {.score = score,
                                 .section = section,
                                 .part = piece_part(piece, line->part),
                                 .start_tick = score->bars * TICKS_PER_BAR,
                                 .chords = chords};
            write_line(&staff, line);
        }
        score->bars += section->bars;
    }
    g_array_sort(score->events, compare_events);
    return score;
}

void score_free(Score *score) {
    g_array_unref(score->events);
    g_free(score);
}

const Event *score_event(const Score *score, guint index) {
    return &g_array_index(score->events, Event, index);
}
