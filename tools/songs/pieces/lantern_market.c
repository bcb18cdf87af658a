// Swung funk in A minor: a koto and a flute trade pentatonic tunes, and the last chorus goes up
// a tone.
#include "songs/pieces/pieces.h"
#include "songs/synth/bank.h"

// clang-format off
#define VAMP_CHORDS "Am9 | D9 |"
#define HOOK_CHORDS "Fmaj7 | E7 | Am7 | Gm7 C7 | Fmaj7 | E7 | Am7 D9 | Fmaj7 G Am7 Am7 |"
#define HOOK_CALL "E5:2 G5:2 A5:3 G5:1 A5:2 C6:2 A5:2 G5:2 |"
#define HOOK \
    HOOK_CALL "E5:3 D5:1 E5:2 G#5:2 r:1 E5:3 D5:2 B4:2 |" \
    "C5:2 D5:2 E5:3 G5:1 E5:2 D5:2 C5:2 A4:2 | D5:3 F5:3 D5:2 E5:6 C5:1 D5:1 |" \
    HOOK_CALL "B5:3 A5:1 G#5:2 E5:2 r:1 D6:3 C6:2 B5:2 |" \
    "C6:3 A5:3 G5:2 A5:3 E5:3 D5:2 | C5:2 A4:2 D5:2 G4:2 A4:6 r:2 |"
#define VERSE_CALL "A4:3 C5:1 D5:2 E5:3 G5:1 E5:2 D5:2 C5:2 |"
#define VERSE_ANSWER "D5:3 E5:3 A4:6 G4:1 A4:1 C5:2 |"
#define VERSE \
    VERSE_CALL VERSE_ANSWER VERSE_CALL "D5:3 E5:3 A5:4 G5:2 E5:4 |" VERSE_CALL VERSE_ANSWER \
    "A4:2 C5:2 E5:2 G5:1 A5:3 G5:2 E5:2 C5:2 | D5:2 E5:1 D5:1 B4:2 G#4:2 E4:8 |"
#define BRIDGE \
    "A4:6 C5:2 D5:6 r:2 | B4:6 D5:2 E5:6 r:2 | C5:6 E5:2 G5:6 A5:2 | B5:6 r:8 C5:1 D5:1 |"
#define SOLO \
    "A4:1 C5:1 D5:1 E5:1 G5:2 E5:1 G5:1 A5:2 G5:1 E5:1 G5:1 E5:1 D5:1 C5:1 |" \
    "D5:2 E5:1 A5:3 E5:1 D5:1 C5:1 D5:1 C5:1 A4:1 G4:2 A4:2 |" \
    "C5:1 E5:1 G5:1 A5:1 C6:2 A5:1 C6:1 D6:2 C6:1 A5:1 G5:1 A5:1 G5:1 E5:1 |" \
    "F#4:1 A#4:1 C#5:1 E5:1 F#5:1 E5:1 F#5:1 A#5:1 C#6:8 |"

#define KICK_FUNK "x.....x...x.....|x..x..x...x....x|"
#define SNARE_FUNK "....x..o.o..x...|....x..o....x.o.|"
#define SNARE_FILL "....x..o.ox.xoxx|"
#define HAT_SWING "x.xox.xox.xox.xo|"
#define HAT_DISCO "xo.oxo.oxo.oxo.o|"
#define SHAKE "xooxxooxxooxxoox|"
#define CONGAS "...1..4..1.4..41|"
#define BASS_VAMP "1-.1..8..1.57-8.|1-.1..8..15.3-5.|"
#define BASS_DISCO "1-.18..11-.58.18|"
#define COMP_VAMP "x--...x--.......|..x--.x--...x--.|"
#define COMP_HOOK "x--...x--...x--.|"
#define CLAV ".3.4..32.3.4.2.3|"
#define SCRATCH_FILL "........1.31.13.|"

const Piece LANTERN_MARKET = {
    .folder = "lantern-market", .title = "Lantern Market", .genre = "Night Funk",
    .bpm = 116, .swing_ticks = 2, .scale = "A B C D E F G", .preview_section = "chorus",
    .scene = &LANTERN_SCENE,
    .parts = {
        {"kick",    &TIGHT_KICK,     ROLE_DRUM,  0, -22.5},
        {"snare",   &SNARE,          ROLE_DRUM,  0, -25},
        {"clap",    &CLAP,           ROLE_DRUM,  0, -30},
        {"hat",     &CLOSED_HAT,     ROLE_DRUM,  0, -33},
        {"openhat", &OPEN_HAT,       ROLE_DRUM,  0, -32},
        {"shaker",  &SHAKER,         ROLE_DRUM,  0, -36},
        {"conga",   &CONGA,          ROLE_DRUM,  0, -30},
        {"crash",   &CRASH,          ROLE_DRUM,  0, -29},
        {"tom",     &TOM,            ROLE_DRUM,  0, -25},
        {"scratch", &RECORD_SCRATCH, ROLE_DRUM,  0, -25},
        {"bass",    &SLAP_BASS,      ROLE_BASS,  0, -20.7},
        {"piano",   &ELECTRIC_PIANO, ROLE_BLOCK, 0, -25},
        {"strings", &STRINGS,        ROLE_BLOCK, 1, -29},
        {"brass",   &BRASS,          ROLE_BLOCK, 0, -24.5},
        {"clav",    &CLAVINET,       ROLE_KEYS,  0, -30},
        {"koto",    &KOTO,           ROLE_KEYS,  0, -22},
        {"lead",    &FLUTE,          ROLE_KEYS,  0, -21},
    },
    .sections = {
        {"count-in", 1, "E7 |", .lines = {
            {"hat", QUARTERS}, {"koto", "r:12 E4:1 G4:1 A4:1 C5:1 |"}}},
        {"intro", 4, VAMP_CHORDS, .lines = {
            {"koto", "A5:6 G5:2 E5:4 D5:2 C5:2 | D5:3 E5:3 A4:10 |"}, {"piano", "x-----x---------|"},
            {"shaker", SHAKE}, {"conga", CONGAS}, {"kick", DOWNBEAT, KICK_FUNK},
            {"bass", REST, BASS_VAMP}, {"crash", EVERY_4_BARS}, {"snare", REST, SNARE_FILL}}},
        {"verse", 8, VAMP_CHORDS VAMP_CHORDS VAMP_CHORDS "Fmaj7 | E7 |", .lines = {
            {"koto", VERSE}, {"piano", COMP_VAMP}, {"bass", BASS_VAMP}, {"kick", KICK_FUNK},
            {"snare", SNARE_FUNK}, {"hat", HAT_SWING}, {"clav", REST, CLAV CLAV CLAV CLAV},
            {"scratch", REST REST REST "............1.3.|", SCRATCH_FILL}, {"crash", EVERY_8_BARS}}},
        {"bridge", 4, "Dm7 | Em7 | Fmaj7 | G E7 |", .lines = {
            {"lead", BRIDGE}, {"brass", "x-.x-.......x-..|", "x-.x-.x-x---....|"}, {"piano", "="},
            {"bass", "1-.1-.8.1-.58.5.|", "1-.1-.1-1---....|"},
            {"kick", "x..x....x..x....|", "x..x..x.x.......|"}, {"snare", BACKBEAT, REST},
            {"hat", HAT_SWING, REST}, {"conga", CONGAS, REST}, {"tom", REST, "..........55331.|"},
            {"crash", EVERY_4_BARS}}},
        {"chorus", 8, HOOK_CHORDS, .lines = {
            {"lead", HOOK}, {"piano", COMP_HOOK}, {"strings", "="}, {"bass", BASS_DISCO},
            {"kick", QUARTERS}, {"snare", BACKBEAT, SNARE_FILL}, {"clap", BACKBEAT}, {"hat", HAT_DISCO},
            {"openhat", OFFBEATS}, {"clav", CLAV}, {"crash", EVERY_4_BARS}}},
        {"break", 4, VAMP_CHORDS, .lines = {
            {"scratch", "....1.3..13.1...|..1.3..1.3..1.3.|"}, {"brass", "x-..............|x-............x-|"},
            {"bass", BASS_VAMP}, {"kick", KICK_FUNK}, {"snare", SNARE_FUNK, SNARE_FILL},
            {"conga", CONGAS}, {"shaker", SHAKE}, {"crash", EVERY_4_BARS}}},
        {"solo", 4, "Am9 | D9 | Fmaj7 | F#7 |", .lines = {
            {"koto", SOLO}, {"piano", COMP_VAMP}, {"bass", BASS_VAMP, "1-.1-.1-1---....|"},
            {"kick", KICK_FUNK, "x..x..x.x.......|"}, {"snare", SNARE_FUNK, "............xoxx|"},
            {"hat", HAT_SWING, REST}, {"conga", CONGAS, REST}, {"brass", REST, "x-.x-.x-x---....|"},
            {"crash", EVERY_4_BARS}}},
        {"climax", 8, HOOK_CHORDS, .transpose = 2, .lines = {
            {"lead", HOOK}, {"koto", HOOK}, {"piano", COMP_HOOK}, {"strings", "="},
            {"brass", "x-..............|......x-....x-..|"}, {"bass", BASS_DISCO}, {"kick", QUARTERS},
            {"snare", BACKBEAT, SNARE_FILL}, {"clap", BACKBEAT}, {"hat", HAT_DISCO}, {"openhat", OFFBEATS},
            {"conga", CONGAS}, {"clav", CLAV}, {"crash", DOWNBEAT REST}}},
        {"outro", 3, "Am7 D9 | Fmaj7 G Am7 Am7 | Am9 |", .transpose = 2, .lines = {
            {"lead", "C6:3 A5:3 G5:2 A5:3 E5:3 D5:2 | C5:2 A4:2 D5:2 G4:2 A4:6 r:2 |" REST},
            {"koto", REST "r:12 C5:1 D5:1 E5:1 G5:1 | A5:16 |"},
            {"brass", "x-.x-...x-.x-...|x-..x-..x---....|x---............|"},
            {"piano", REST REST WHOLE_BAR}, {"bass", "1-.1-...1-.1-...|1-..1-..1---....|1-------........|"},
            {"kick", "x..x....x..x....|x...x...x.......|" DOWNBEAT}, {"snare", BACKBEAT REST REST},
            {"hat", HAT_SWING REST REST}, {"crash", DOWNBEAT REST DOWNBEAT}}},
    },
    .charts = {
        {"normal.bms", "NORMAL", MODE_7K, 2, .level = 3, .max_chord = 2, .min_jack_ms = 250, .passages = {
            {"intro", "crash@S koto/8"}, {"verse", "scratch/4@S koto/8"},
            {"bridge", "crash@S lead~/8@2-7 kick/2@1"}, {"chorus", "crash@S lead~/8@2-7 kick/2@1"},
            {"break", "scratch/4@S brass@5-7 kick/8@1"}, {"solo", "koto/8"},
            {"climax", "crash/1@S lead~/8@2-7 kick@1"}, {"outro", "crash@S lead/8 koto/8"}}},
        {"hyper.bms", "HYPER", MODE_7K, 3, .level = 6, .max_chord = 2, .min_jack_ms = 240, .passages = {
            {"intro", "crash@S koto@3-7 kick@1 conga@2-4"},
            {"verse", "crash@S scratch/8@S kick/8@1 koto@3-7 snare/4@2"},
            {"bridge", "crash@S lead~@4-7 brass@1-3 tom"},
            {"chorus", "crash@S kick@1 lead~@3-7 piano@2"},
            {"break", "scratch/8@S brass@5-7 bass@1-6"}, {"solo", "crash@S koto@2-7 kick/8@1"},
            {"climax", "crash@S kick@1 lead~@3-7 brass@2-4 openhat@2"},
            {"outro", "crash@S lead@3-7 koto@3-7 brass@1-2 piano~"}}},
        {"another.bms", "ANOTHER", MODE_7K, 4, .level = 9, .max_chord = 3, .min_jack_ms = 230, .passages = {
            {"intro", "crash@S koto@4-7 kick@1 bass@1-4 conga@2-6 piano"},
            {"verse", "crash@S scratch@S koto@4-7 bass@1-3 snare/4 piano clav"},
            {"bridge", "crash@S lead~@5-7 brass@3-5 bass@1-3 tom snare conga"},
            {"chorus", "crash@S snare/4@S lead~@4-7 bass@1-3 piano clav"},
            {"break", "scratch@S brass@5-7 bass@2-7 kick@1 snare conga@4-7"},
            {"solo", "crash@S koto@2-7 kick@1 brass snare/4 bass/8"},
            {"climax", "crash@S lead@4-7 bass@1-3 brass koto clav snare"},
            {"outro", "crash@S lead@4-7 koto@4-7 brass bass@1-3 piano~"}}},
        {"five-keys.bms", "5 KEYS", MODE_5K, 2, .level = 4, .max_chord = 2, .min_jack_ms = 240, .passages = {
            {"intro", "crash@S koto"}, {"verse", "scratch/8@S koto"},
            {"bridge", "crash@S lead~@3-5 brass@1-2 tom/8"}, {"chorus", "crash@S lead~ snare/4@S"},
            {"break", "scratch/8@S brass@5 bass/8@1-4"}, {"solo", "koto/8 kick/4"},
            {"climax", "crash@S lead~@2-5 kick@1"}, {"outro", "crash@S lead koto"}}},
        {"nine-keys.pms", "9 KEYS", MODE_9K, 3, .level = 6, .max_chord = 2, .min_jack_ms = 240, .passages = {
            {"intro", "koto@5-9 kick@1 conga@2-4 crash"},
            {"verse", "koto@4-9 kick/8@1 snare/4@3 scratch@6-9"},
            {"bridge", "lead~@5-9 brass@1-4 tom"}, {"chorus", "lead~@4-9 bass/8@1-3"},
            {"break", "scratch@7-9 brass@5-6 bass@1-5"}, {"solo", "koto@2-9 kick/8@1"},
            {"climax", "lead~@4-9 bass@1-4"}, {"outro", "lead@4-9 koto@4-9 brass@1-3 crash"}}},
    },
};
// clang-format on
