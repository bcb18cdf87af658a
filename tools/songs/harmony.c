#include "songs/harmony.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { LOWEST_BASS = 31, LOWEST_VOICE = 52, HIGHEST_VOICE = 74, FIFTH = 7 };

static const struct {
    const char *suffix;
    int intervals[CHORD_VOICES]; // the third first; ninth chords leave their root to the bass
} QUALITIES[] = {
    {"", {4, 7, 0, 0}},    {"m", {3, 7, 0, 0}},     {"sus4", {5, 7, 0, 0}},  {"7", {4, 7, 10, 0}},
    {"m7", {3, 7, 10, 0}}, {"maj7", {4, 7, 11, 0}}, {"m7b5", {3, 6, 10, 0}}, {"9", {4, 7, 10, 2}},
    {"m9", {3, 7, 10, 2}}, {"add9", {4, 7, 0, 2}},
};

int pitch_class_read(const char **text) {
    static const char NATURALS[] = "C.D.EF.G.A.B";
    if (**text < 'A' || **text > 'G')
        g_error("not a note: %s", *text);
    int pitch = (int)(strchr(NATURALS, *(*text)++) - NATURALS);
    if (**text == '#' || **text == 'b')
        pitch += *(*text)++ == '#' ? 1 : -1;
    return pitch;
}

char *pitch_file_name(int pitch) {
    static const char *const NAMES[OCTAVE] = {"c",  "cs", "d",  "ds", "e",  "f",
                                              "fs", "g",  "gs", "a",  "as", "b"};
    return g_strdup_printf("%s%d", NAMES[pitch % OCTAVE], pitch / OCTAVE - 1);
}

// The lowest pitch of a class that is not under `floor`.
static int pitch_from(int floor, int pitch_class) {
    return floor + ((pitch_class - floor) % OCTAVE + OCTAVE) % OCTAVE;
}

static int compare_pitches(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static int voicing_cost(const int *voicing, const int *previous) {
    const int forbidden = 1000;
    int cost = voicing[CHORD_VOICES - 1] > HIGHEST_VOICE ? forbidden : 0;
    for (int i = 0; i < CHORD_VOICES; i++) {
        cost += abs(voicing[i] - previous[i]);
        const int gap = i > 0 ? voicing[i] - voicing[i - 1] : FIFTH;
        if (gap == 0 || gap > FIFTH + 2)
            cost += forbidden;
        else if (gap == 1)
            cost += OCTAVE; // a semitone between detuned voices is mud
    }
    return cost;
}

// Tries each tone in both of its octaves.
static void lead_voices(Chord *chord, const int *previous) {
    int best = G_MAXINT;
    for (int raised = 0; raised < 1 << CHORD_VOICES; raised++) {
        int voicing[CHORD_VOICES];
        for (int i = 0; i < CHORD_VOICES; i++)
            voicing[i] = pitch_from(LOWEST_VOICE, chord->root + chord->intervals[i]) +
                         OCTAVE * (raised >> i & 1);
        qsort(voicing, CHORD_VOICES, sizeof *voicing, compare_pitches);
        const int cost = voicing_cost(voicing, previous);
        if (cost < best) {
            best = cost;
            memcpy(chord->voicing, voicing, sizeof voicing);
        }
    }
}

Chord chord_read(const char *symbol, int transpose, const Chord *previous) {
    static const int HOME[CHORD_VOICES] = {57, 61, 65, 69};
    const char *suffix = symbol;
    Chord chord = {.root = pitch_class_read(&suffix) + transpose};
    const size_t length = strcspn(suffix, "/");
    const char *bass = suffix + length + 1;
    chord.bass = suffix[length] ? pitch_class_read(&bass) + transpose : chord.root;
    for (size_t i = 0; i < G_N_ELEMENTS(QUALITIES); i++) {
        if (strlen(QUALITIES[i].suffix) == length &&
            !strncmp(QUALITIES[i].suffix, suffix, length)) {
            memcpy(chord.intervals, QUALITIES[i].intervals, sizeof chord.intervals);
            lead_voices(&chord, previous ? previous->voicing : HOME);
            return chord;
        }
    }
    g_error("not a chord: %s", symbol);
}

bool chord_contains(const Chord *chord, int pitch) {
    for (int i = 0; i < CHORD_VOICES; i++)
        if ((pitch - chord->root - chord->intervals[i]) % OCTAVE == 0)
            return true;
    return (pitch - chord->bass) % OCTAVE == 0;
}

int chord_bass_pitch(const Chord *chord, int degree) {
    const int bass = pitch_from(LOWEST_BASS, chord->bass);
    if (degree == 1 || degree == 8)
        return bass + (degree == 8 ? OCTAVE : 0);
    g_assert(degree == 3 || degree == 5 || degree == 7);
    return pitch_from(bass + 1, chord->root + chord->intervals[(degree - 3) / 2]);
}

int chord_arpeggio_pitch(const Chord *chord, int index) {
    if (index < CHORD_VOICES)
        return chord->voicing[index];
    int pitch = chord_arpeggio_pitch(chord, index - 1) + 2;
    while (!chord_contains(chord, pitch))
        pitch++;
    return pitch;
}
