// Piano drum and bass in D minor, on a falling circle of fifths. The tempo is an orbit: it
// gathers speed, drifts at half of it, stops dead, and is fastest at the closest pass.
#include "songs/pieces/pieces.h"
#include "songs/synth/bank.h"

// clang-format off
#define OPENING_CHORDS "Dm | Gm7 | C | Fmaj7 |"
#define THEME_CHORDS OPENING_CHORDS "Bbmaj7 | Em7b5 | Asus4 | A7 |"
#define LAST_CHORDS OPENING_CHORDS "Bbmaj7 | Gm7 | A7 | Dm |"
#define RIFF_CHORDS "Dm | Dm | Bbmaj7 | C |"
#define THEME_OPENING \
    "A5:6 D5:2 F5:2 E5:2 F5:2 A5:2 | Bb5:6 A5:2 G5:4 F5:4 |" \
    "G5:6 C5:2 E5:2 D5:2 E5:2 G5:2 | A5:6 G5:2 F5:4 E5:4 |"
#define THEME_ANSWER \
    "F5:6 Bb4:2 D5:2 C5:2 D5:2 F5:2 | G5:6 F5:2 E5:4 D5:4 |" \
    "E5:6 D5:2 E5:4 A5:4 | C#5:8 E5:4 G5:4 |"
#define LAST_ANSWER \
    "F5:6 Bb5:2 D6:2 C6:2 Bb5:2 A5:2 | G5:6 A5:2 Bb5:4 D6:4 |" \
    "E6:6 D6:2 C#6:4 A5:4 | D6:12 r:4 |"
#define CHASE_CALL "D5:2 A4:2 D5:2 E5:2 F5:2 E5:1 F5:1 A5:2 F5:2 |"
#define CHASE \
    CHASE_CALL "E5:2 D5:2 A4:2 D5:4 C5:2 D5:2 E5:2 |" \
    "F5:2 D5:2 F5:2 G5:2 A5:2 G5:1 A5:1 D6:2 A5:2 | G5:2 E5:2 C5:2 G5:4 F5:2 E5:2 C5:2 |" \
    CHASE_CALL "E5:2 D5:2 A4:2 D5:4 E5:2 F5:2 A5:2 |" \
    "Bb5:2 A5:2 G5:2 D5:2 Bb5:1 A5:1 G5:1 F5:1 E5:1 F5:1 G5:2 |" \
    "A4:1 C#5:1 E5:1 G5:1 A5:1 G5:1 E5:1 C#5:1 A4:2 C#5:2 E5:2 G5:2 |"

#define ARP_ROLLING "1.3.4.5.6.5.4.3.|"
#define ARP_FAST "1345345645653432|"
#define KICK_STEP "x.........x.....|x.x.......x.....|"
#define SNARE_STEP "....x..o.o..x...|....x..o....x..o|"
#define SNARE_FILL "....x..ox.xoxxxx|"
#define HAT_BREAK "x.x.x.xox.x.x.xo|"
#define BASS_RIFF "1-----1---8-1---|1-----5---8-5-3-|"
#define BASS_THEME "1---------1---8-|"
#define STABS "x-....x-..x-....|" REST

const Piece PERIHELION = {
    .folder = "perihelion", .title = "Perihelion", .genre = "Orbital Drum and Bass",
    .bpm = 184, .scale = "D E F G A Bb C", .preview_section = "climax", .scene = &ORBIT_SCENE,
    .tempos = {
        {0, 132}, {20, 143}, {24, 154}, {28, 165}, {32, 176},
        {132, 88}, {148, 110}, {152, 132}, {156, 154}, {160, 176}, {163, 176, .stop_beats = 2},
        {164, 184}, {228, 132},
    },
    .parts = {
        {"kick",    &TIGHT_KICK,  ROLE_DRUM,  0, -23},
        {"snare",   &TIGHT_SNARE, ROLE_DRUM,  0, -23.5},
        {"hat",     &CLOSED_HAT,  ROLE_DRUM,  0, -31.5},
        {"ride",    &RIDE,        ROLE_DRUM,  0, -32},
        {"shaker",  &SHAKER,      ROLE_DRUM,  0, -35},
        {"crash",   &CRASH,       ROLE_DRUM,  0, -28},
        {"tom",     &TOM,         ROLE_DRUM,  0, -24},
        {"boom",    &BOOM,        ROLE_DRUM,  0, -24},
        {"riser",   &RISER,       ROLE_DRUM,  0, -29},
        {"bass",    &REESE_BASS,  ROLE_BASS,  0, -21.5},
        {"strings", &STRINGS,     ROLE_BLOCK, 0, -25.5},
        {"stab",    &BRASS,       ROLE_BLOCK, 0, -23.5},
        {"arp",     &SYNTH_PLUCK, ROLE_KEYS,  1, -27},
        {"chords",  &PIANO,       ROLE_KEYS,  0, -26},
        {"piano",   &PIANO,       ROLE_KEYS,  0, -21.5},
        {"bell",    &BELL,        ROLE_KEYS,  0, -24},
        {"lead",    &SQUARE_LEAD, ROLE_KEYS,  0, -20.5},
    },
    .sections = {
        {"count-in", 1, "Dm |", .lines = {{"riser", WHOLE_BAR}, {"hat", QUARTERS}}},
        {"intro", 4, OPENING_CHORDS, .lines = {
            {"piano", THEME_OPENING}, {"chords", "1.2.3.4.3.2.3.2.|"}, {"strings", "="},
            {"boom", EVERY_4_BARS}}},
        {"launch", 4, "Bbmaj7 | Em7b5 | Asus4 | A7 |", .lines = {
            {"piano", THEME_ANSWER}, {"chords", "1.2.3.4.3.2.3.2.|"}, {"strings", "="}, {"bass", "="},
            {"kick", QUARTERS}, {"hat", OFFBEATS}, {"riser", REST, WHOLE_BAR}, {"crash", EVERY_4_BARS},
            {"snare", REST, "o.o.o.o.o.o.o.o.|x.oox.oox.x.xxxx|"}}},
        {"drive", 8, RIFF_CHORDS, .lines = {
            {"bass", BASS_RIFF}, {"stab", STABS}, {"arp", REST "4.3.1.3.4.5.43.1|"}, {"kick", KICK_STEP},
            {"snare", SNARE_STEP, "....x...........|"}, {"hat", HAT_BREAK}, {"shaker", "xoxoxoxoxoxoxoxo|"},
            {"tom", REST, "........6.55331.|"}, {"crash", EVERY_4_BARS}}},
        {"chase", 8, RIFF_CHORDS "Dm | Dm | Gm7 | A7 |", .lines = {
            {"piano", CHASE}, {"strings", "="}, {"bass", BASS_RIFF}, {"kick", KICK_STEP},
            {"snare", SNARE_STEP, SNARE_FILL}, {"hat", HAT_BREAK}, {"crash", EVERY_4_BARS},
            {"riser", REST, WHOLE_BAR}}},
        {"theme", 8, THEME_CHORDS, .lines = {
            {"lead", THEME_OPENING THEME_ANSWER}, {"strings", "="}, {"arp", ARP_ROLLING},
            {"chords", "x.....x.....x...|"}, {"bass", BASS_THEME}, {"kick", KICK_STEP},
            {"snare", SNARE_STEP, SNARE_FILL}, {"hat", HAT_BREAK}, {"ride", QUARTERS}, {"crash", EVERY_4_BARS}}},
        {"drift", 4, "Dm Gm7 | C Fmaj7 | Bbmaj7 Em7b5 | Asus4 A7 |", .lines = {
            {"bell", "A5:3 D5:1 F5:2 A5:2 Bb5:3 A5:1 G5:2 F5:2 | G5:3 C5:1 E5:2 G5:2 A5:3 G5:1 F5:2 E5:2 |"
                     "F5:3 Bb4:1 D5:2 F5:2 G5:3 F5:1 E5:2 D5:2 | E5:3 D5:1 E5:2 A5:2 C#5:8 |"},
            {"chords", "1.3.4.3.1.3.4.3.|"}, {"strings", "="}, {"boom", EVERY_4_BARS}, {"crash", EVERY_4_BARS},
            {"kick", REST, "x......x..x.....|x......x..x.....|"}, {"snare", REST, BACKBEAT BACKBEAT}}},
        {"fall", 4, "Gm7 | Dm/A | Bbmaj7 | A7 |", .lines = {
            {"arp", ARP_FAST, "134534564567....|"}, {"strings", WHOLE_BAR, "x-----------....|"},
            {"bass", WHOLE_BAR, "1-----------....|"}, {"kick", QUARTERS, "x.x.x.x.x.x.x...|"},
            {"snare", "o...o...o...o...|o.o.o.o.o.o.o.o.|o.oox.oox.oox.oo|xx2233445566....|"},
            {"stab", REST, "............x-..|"}, {"riser", REST, "x-----------....|"}}},
        {"climax", 8, THEME_CHORDS, .lines = {
            {"lead", THEME_OPENING THEME_ANSWER}, {"strings", "="}, {"arp", ARP_FAST},
            {"chords", "x.....x.....x...|"}, {"bass", BASS_THEME}, {"kick", KICK_STEP},
            {"snare", SNARE_STEP, SNARE_FILL}, {"hat", HAT_BREAK}, {"ride", QUARTERS}, {"crash", EVERY_4_BARS}}},
        {"finale", 8, LAST_CHORDS, .lines = {
            {"lead", THEME_OPENING LAST_ANSWER}, {"piano", THEME_OPENING LAST_ANSWER}, {"strings", "="},
            {"arp", ARP_FAST}, {"stab", "x-..............|"}, {"bass", BASS_THEME}, {"kick", KICK_STEP},
            {"snare", SNARE_STEP, "....x...........|"}, {"hat", HAT_BREAK}, {"ride", EIGHTHS},
            {"tom", REST, "........6655331.|"}, {"crash", DOWNBEAT REST}}},
        {"outro", 2, "Bbmaj7 A7 | Dm |", .lines = {
            {"piano", "A5:4 F5:2 D5:2 E5:4 C#5:4 | D5:16 |"}, {"chords", "1.2.3.4.1.2.3.4.|" DOWNBEAT},
            {"strings", "="}, {"crash", DOWNBEAT REST}, {"kick", DOWNBEAT REST}, {"boom", REST DOWNBEAT}}},
    },
    .charts = {
        {"normal.bms", "NORMAL", MODE_7K, 2, .level = 4, .max_chord = 2, .min_jack_ms = 300, .passages = {
            {"intro", "piano"}, {"launch", "piano~@2-7 kick/2@1"},
            {"drive", "crash@S stab@5-7 snare/4@3 arp/4@4-7 kick/1@1"}, {"chase", "crash@S piano/4@2-7 kick/1@1"},
            {"theme", "crash@S lead~"}, {"drift", "boom@S bell"}, {"fall", "stab@S arp/4@2-7 kick/2@1"},
            {"climax", "crash@S lead~@2-7 kick/1@1"}, {"finale", "crash@S lead~@2-7 snare/4@1"},
            {"outro", "boom@S piano"}}},
        {"hyper.bms", "HYPER", MODE_7K, 3, .level = 8, .max_chord = 3, .min_jack_ms = 200, .passages = {
            {"intro", "boom@S piano@4-7 chords/4@1-3"}, {"launch", "crash@S kick@1 piano~@3-7 snare/8@2-4"},
            {"drive", "crash@S kick@1 snare/4@3 stab@5-7 arp/8@4-7 tom/8 bass@2-4"},
            {"chase", "crash@S kick@1 piano@2-7 snare/4"},
            {"theme", "crash@S kick@1 lead~@4-7 snare/4@3 chords@2-4"},
            {"drift", "boom@S bell@4-7 chords@1-3 snare@S"}, {"fall", "stab@S kick/4@1 arp/8@2-7 snare/4"},
            {"climax", "crash@S kick@1 lead~@4-7 snare/4@3 arp/8@2-5"},
            {"finale", "crash@S kick@1 lead~@4-7 snare/4@3 arp/8@2-5 tom/8"},
            {"outro", "boom@S piano@4-7 chords*2@1-4"}}},
        {"another.bms", "ANOTHER", MODE_7K, 4, .level = 11, .max_chord = 3, .min_jack_ms = 155, .passages = {
            {"intro", "boom@S piano@4-7 chords@1-4 strings"},
            {"launch", "crash@S kick@1 piano~@5-7 chords@2-5 snare@2-7"},
            {"drive", "crash@S stab@S kick@1 snare@2-3 arp@4-7 tom bass@4-7 hat/8@2-6"},
            {"chase", "crash@S kick@1 piano@3-7 snare@2-3 bass@1-4"},
            {"theme", "crash@S kick@1 lead~@5-7 snare@2-3 arp@2-6 chords*2"},
            {"drift", "boom@S snare@S bell@4-7 chords@1-4 kick strings~"},
            {"fall", "stab@S kick@1 arp@2-7 snare/4"},
            {"climax", "crash@S kick@1 lead@2-7 arp@2-7 snare/4"},
            {"finale", "crash@S kick@1 lead@2-7 tom@2-7 arp@2-7 snare/4"},
            {"outro", "boom@S piano@4-7 chords*2@1-4 strings"}}},
        {"double.bms", "DOUBLE", MODE_14K, 3, .level = 8, .max_chord = 3, .min_jack_ms = 200, .passages = {
            {"intro", "piano@8-14 chords@1-7"}, {"launch", "crash@S piano~@8-14 chords/4@1-7"},
            {"drive", "crash@T kick@1 snare/4@5 bass@2-7 stab@8-14 arp/8@8-14 tom/8@8-14"},
            {"chase", "crash@S piano@8-14 kick@1 snare/4@5"},
            {"theme", "crash@T lead~@1-7 arp@8-14"}, {"drift", "boom@S bell@8-14 chords@1-7"},
            {"fall", "stab@T arp/8@8-14 kick/4@1 snare/8@3-7"},
            {"climax", "crash@S lead~@8-14 kick@1 snare/4@5 chords*2@2-7"},
            {"finale", "crash@T lead~@1-7 arp/8@8-14 snare/4@8-14"},
            {"outro", "boom@S piano@8-14 chords@1-7"}}},
    },
};
// clang-format on
