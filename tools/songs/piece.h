// A piece as it is written down: its parts, its sections and its charts.
//
// A line of music is bars that each end in `|`, repeated until its section is full.
//   Melody  "F#5:3 G5:3 r:2 A5:8 |"  pitch or rest, and length in sixteenths
//   Steps   "x..o x--- 1.5. 8-.. |"  one character a sixteenth: `.` rests and `-` holds
//   "="                              every chord, or its bass note, for as long as it lasts
// What a step plays depends on the part's role, and follows the section's chords.
#pragma once

#include "base/keys.h"
#include "songs/scene.h"
#include "songs/synth/instrument.h"

enum { PIECE_MAX_PARTS = 20, PIECE_MAX_SECTIONS = 12, PIECE_MAX_CHARTS = 6, PIECE_MAX_TEMPOS = 16 };

typedef enum {
    ROLE_DRUM,  // x is a hit and o a soft one; 1 to 9 tune it up by two semitones each
    ROLE_BASS,  // 1 is the bass note and 8 its octave; 3, 5 and 7 are those tones of the chord
    ROLE_BLOCK, // x is the whole chord as one sound
    ROLE_KEYS,  // x is the chord, a sound for each note; 1 to 9 are its notes from the bottom up
} Role;

typedef struct {
    const char *name; // its sound files begin with this
    const Instrument *instrument;
    Role role;
    int octave;      // added to every note
    double loudness; // LUFS while it plays, before the whole mix is brought to its peak level
} Part;

typedef struct {
    const char *part;
    const char *bars;
    const char *fill; // if set, these bars replace the section's last ones
} Line;

typedef struct {
    const char *name;
    int bars;
    const char *chords; // "Gmaj7 | Em7 A/C# |": the chords of a bar share it equally
    int transpose;      // semitones
    Line lines[PIECE_MAX_PARTS];
} Section;

// A change of tempo, a stop, or both.
typedef struct {
    int beat;
    int bpm;
    int stop_beats;
} TempoMark;

// What the player plays in one section, most important first, as in "kick@1 lead~@2-7 arp/8".
//   /8    only the notes that fall on an eighth of the bar
//   *2    up to two notes of a chord, from the top
//   ~     notes longer than a beat are long notes
//   @2-7  these keys only (8 to 14 are the second side's); @S and @T are the two turntables
typedef struct {
    const char *section;
    const char *takes;
} Passage;

typedef struct {
    const char *file;
    const char *name;
    Mode mode;
    int difficulty; // as in #DIFFICULTY
    int level;
    int max_chord;   // keys down at once, held ones included
    int min_jack_ms; // between two notes of one lane
    Passage passages[PIECE_MAX_SECTIONS];
} ChartPlan;

// The lists end at their first empty entry.
typedef struct {
    const char *folder, *title, *genre;
    int bpm;           // the main tempo, to which echoes are set
    int swing_ticks;   // every second sixteenth comes this late
    const char *scale; // every pitch is in this scale or in the chord under it
    const char *preview_section;
    const Scene *scene;
    TempoMark tempos[PIECE_MAX_TEMPOS];
    Part parts[PIECE_MAX_PARTS];
    Section sections[PIECE_MAX_SECTIONS];
    ChartPlan charts[PIECE_MAX_CHARTS];
} Piece;
