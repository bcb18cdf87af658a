// Melodic trance in D major. The hook is one 3+3+4 figure, moved over a IV-V-iii-vi progression.
#include "songs/pieces/pieces.h"
#include "songs/synth/bank.h"

// clang-format off
#define HOOK_CHORDS "Gmaj7 | A | F#m7 | Bm7 | Em7 | F#m7 | Gmaj7 A | D |"
#define HOOK_OPENING \
    "F#5:3 G5:3 A5:4 D5:2 E5:2 F#5:2 | E5:3 F#5:3 A5:4 r:2 C#5:2 D5:2 |" \
    "E5:3 F#5:3 A5:4 C#6:2 B5:2 A5:2 | B5:6 F#5:6 D5:2 E5:2 |"
#define HOOK_MIDDLE "F#5:3 G5:3 B5:4 A5:2 G5:2 F#5:2 | E5:3 F#5:3 A5:4 r:2 F#5:2 A5:2 |"
#define HOOK HOOK_OPENING HOOK_MIDDLE "B5:3 A5:3 G5:2 F#5:3 E5:3 C#5:2 | D5:8 r:4 D5:2 E5:2 |"
#define LAST_HOOK HOOK_OPENING HOOK_MIDDLE "B5:3 C#6:3 D6:2 E6:3 D6:3 C#6:2 | D6:12 r:4 |"
// Thirds and sixths under the hook.
#define HARMONY \
    "D5:3 E5:3 F#5:4 B4:2 C#5:2 D5:2 | C#5:3 D5:3 E5:4 r:2 A4:2 B4:2 |" \
    "C#5:3 D5:3 F#5:4 A5:2 F#5:2 E5:2 | F#5:6 D5:6 B4:2 C#5:2 |" \
    "D5:3 E5:3 G5:4 F#5:2 E5:2 D5:2 | C#5:3 D5:3 F#5:4 r:2 C#5:2 F#5:2 |" \
    "G5:3 A5:3 B5:2 A5:3 F#5:3 E5:2 | F#5:12 r:4 |"
#define VERSE_CALL "r:2 F#4:2 B4:2 C#5:2 D5:4 C#5:2 B4:2 |"
#define VERSE \
    VERSE_CALL "B4:6 A4:2 B4:2 D5:4 r:2 |" \
    "r:2 F#4:2 A4:2 D5:2 F#5:4 E5:2 D5:2 | E5:6 C#5:2 A4:6 r:2 |" \
    VERSE_CALL "B4:6 D5:2 G5:4 F#5:4 |" \
    "E5:4 D5:2 B4:2 G4:2 B4:2 D5:2 E5:2 | E5:6 D5:2 C#5:6 r:2 |"
#define CLIMB_CHORDS "Em7 | F#m7 | Gmaj7 | Asus4 A |"
#define CLIMB \
    "G4:3 B4:3 E5:2 G4:3 B4:3 E5:2 | A4:3 C#5:3 F#5:2 A4:3 C#5:3 F#5:2 |" \
    "B4:3 D5:3 G5:2 B4:3 D5:3 G5:2 | A5:8 r:8 |"
#define PICKUP "r:12 D5:2 E5:2 |"

#define ARP_SLOW "1.3.4.2.5.3.4.2.|"
#define ARP_FAST "1342534213425346|"
#define HAT_RUN "xo.oxo.oxo.oxo.o|"
#define BASS_OFFBEAT "..1-..1-..1-..1-|"
#define BASS_ROLLING "..18..18..18.818|"
#define SNARE_BUILD "o...o...o...o...|o.o.o.o.o.o.o.o.|o.oox.oox.oox.oo|xx2233445566....|"
#define KICK_FILL "x...x...x.......|"
#define TOM_FILL "..........5.3311|"

const Piece FIRST_LIGHT = {
    .folder = "first-light", .title = "First Light", .genre = "Morning Trance",
    .bpm = 144, .scale = "D E F# G A B C#", .preview_section = "chorus", .scene = &SUNRISE_SCENE,
    .parts = {
        {"kick",    &CLUB_KICK,     ROLE_DRUM,  0, -21},
        {"clap",    &CLAP,          ROLE_DRUM,  0, -26},
        {"snare",   &SNARE,         ROLE_DRUM,  0, -25.5},
        {"hat",     &CLOSED_HAT,    ROLE_DRUM,  0, -34},
        {"openhat", &OPEN_HAT,      ROLE_DRUM,  0, -31},
        {"crash",   &CRASH,         ROLE_DRUM,  0, -28},
        {"tom",     &TOM,           ROLE_DRUM,  0, -24},
        {"boom",    &BOOM,          ROLE_DRUM,  0, -25},
        {"riser",   &RISER,         ROLE_DRUM,  0, -29},
        {"bass",    &SAW_BASS,      ROLE_BASS,  0, -23},
        {"pad",     &WARM_PAD,      ROLE_BLOCK, 0, -26},
        {"saws",    &PUMPING_SAWS,  ROLE_BLOCK, 0, -24.5},
        {"arp",     &SYNTH_PLUCK,   ROLE_KEYS,  1, -26.5},
        {"keys",    &GLASS_KEYS,    ROLE_KEYS,  0, -21.5},
        {"bell",    &BELL,          ROLE_KEYS,  0, -23.5},
        {"lead",    &SUPERSAW_LEAD, ROLE_KEYS,  0, -20},
    },
    .sections = {
        {"count-in", 1, "Gmaj7 |", .lines = {{"riser", WHOLE_BAR}, {"hat", QUARTERS}}},
        {"intro", 4, "Gmaj7 | A | F#m7 | Bm7 |", .lines = {
            {"bell", HOOK_OPENING}, {"pad", "="}, {"arp", ARP_SLOW}, {"boom", EVERY_4_BARS},
            {"crash", EVERY_4_BARS}, {"snare", REST, "........o.o.ooxx|"}}},
        {"groove", 4, "Gmaj7 | A | F#m7 | Bm7 A |", .lines = {
            {"arp", ARP_FAST}, {"pad", "="}, {"bass", BASS_OFFBEAT}, {"kick", QUARTERS, KICK_FILL},
            {"openhat", OFFBEATS}, {"crash", EVERY_4_BARS}, {"tom", REST, TOM_FILL}}},
        {"verse", 8, "Bm7 | Gmaj7 | D | A | Bm7 | Gmaj7 | Em7 | A |", .lines = {
            {"keys", VERSE}, {"pad", "="}, {"bass", BASS_OFFBEAT}, {"kick", QUARTERS},
            {"clap", BACKBEAT, "....x.......x.xx|"}, {"hat", "o.x.o.x.o.x.o.xo|"},
            {"arp", REST "........1.3.4.5.|"}, {"crash", EVERY_8_BARS}}},
        {"build", 4, CLIMB_CHORDS, .lines = {
            {"keys", CLIMB}, {"pad", "="}, {"bass", BASS_OFFBEAT, "..1-..1-..1-....|"},
            {"kick", QUARTERS, KICK_FILL}, {"snare", SNARE_BUILD}, {"riser", REST, WHOLE_BAR},
            {"crash", EVERY_4_BARS}, {"lead", REST, PICKUP}}},
        {"chorus", 8, HOOK_CHORDS, .lines = {
            {"lead", HOOK, "D5:12 r:4 |"}, {"saws", "="}, {"bass", BASS_OFFBEAT},
            {"kick", QUARTERS, KICK_FILL}, {"clap", BACKBEAT}, {"openhat", OFFBEATS}, {"hat", HAT_RUN},
            {"arp", ARP_SLOW}, {"crash", EVERY_4_BARS}, {"tom", REST, TOM_FILL}}},
        {"break", 4, "Gmaj7 | A | F#m7 | Bm7 |", .lines = {
            {"bell", HOOK_OPENING}, {"pad", "="}, {"boom", EVERY_4_BARS}, {"crash", EVERY_4_BARS},
            {"keys", "1-------3-------|"}}},
        {"rise", 4, CLIMB_CHORDS, .lines = {
            {"keys", CLIMB}, {"pad", "="}, {"arp", ARP_FAST, "134253421342....|"},
            {"kick", REST, QUARTERS "x.x.x.x.x.x.....|"}, {"snare", SNARE_BUILD},
            {"riser", REST, WHOLE_BAR}, {"lead", REST, PICKUP}}},
        {"climax", 8, HOOK_CHORDS, .lines = {
            {"lead", HOOK}, {"saws", "="}, {"bass", BASS_ROLLING}, {"kick", QUARTERS},
            {"clap", BACKBEAT}, {"openhat", OFFBEATS}, {"hat", HAT_RUN}, {"arp", ARP_FAST},
            {"crash", EVERY_4_BARS}, {"snare", REST, "........x.ooxoxx|"}}},
        {"finale", 8, HOOK_CHORDS, .lines = {
            {"lead", LAST_HOOK}, {"bell", HARMONY}, {"saws", "="}, {"bass", BASS_ROLLING},
            {"kick", QUARTERS, KICK_FILL}, {"clap", BACKBEAT}, {"openhat", OFFBEATS}, {"hat", HAT_RUN},
            {"arp", ARP_FAST}, {"crash", DOWNBEAT REST}, {"tom", REST, TOM_FILL}}},
        {"outro", 2, "Gmaj7 A | D |", .lines = {
            {"bell", "B5:3 A5:3 G5:2 F#5:3 E5:3 C#5:2 | D5:16 |"}, {"pad", "="},
            {"crash", DOWNBEAT}, {"boom", REST DOWNBEAT}, {"kick", DOWNBEAT REST},
            {"arp", REST "1.2.3.4.5.......|"}}},
    },
    .charts = {
        {"beginner.bms", "BEGINNER", MODE_7K, 1, .level = 1, .max_chord = 1, .min_jack_ms = 400, .passages = {
            {"intro", "bell/1@1-7"}, {"groove", "kick/2@1"}, {"verse", "keys/2"},
            {"build", "keys/2"}, {"chorus", "lead/1@2-7 kick/2@1"}, {"break", "bell/1 keys/2"},
            {"rise", "keys/2"}, {"climax", "lead/1@2-7 clap@1"},
            {"finale", "crash@S lead/1@2-7 clap@1"}, {"outro", "boom@S bell/2"}}},
        {"normal.bms", "NORMAL", MODE_7K, 2, .level = 4, .max_chord = 2, .min_jack_ms = 300, .passages = {
            {"intro", "bell"}, {"groove", "crash@S kick@1 tom/8@3-7 arp/2@3-7"},
            {"verse", "crash@S keys"}, {"build", "crash@S keys~ lead"},
            {"chorus", "crash@S lead~@2-7 kick/2@1"}, {"break", "boom@S bell"},
            {"rise", "keys~@2-7 lead@2-7 snare/2@1"}, {"climax", "crash@S lead~@2-7 kick/2@1"},
            {"finale", "crash@S lead~@2-7 kick@1"}, {"outro", "boom@S bell"}}},
        {"hyper.bms", "HYPER", MODE_7K, 3, .level = 7, .max_chord = 3, .min_jack_ms = 190, .passages = {
            {"intro", "crash@S bell@3-7 pad~@1-2 snare/8@1-2"},
            {"groove", "crash@S kick@1 tom@2-7 arp/8@2-7"},
            {"verse", "crash@S kick@1 keys@3-7 clap/8@2 arp@3-7"},
            {"build", "crash@S riser@S kick@1 keys~@3-7 lead@3-7 snare/8@2"},
            {"chorus", "crash@S kick@1 lead~@3-7 bass@2 tom@2-7"},
            {"break", "boom@S bell@3-7 keys~@1-2"},
            {"rise", "riser@S lead@2-7 kick/4@1 arp@2-7"},
            {"climax", "crash@S kick@1 lead~@3-7 bass/8@2 clap@2-7"},
            {"finale", "crash@S kick@1 lead~@2-7 bell@2-7 tom@2-7"},
            {"outro", "crash@S bell arp pad~"}}},
        {"another.bms", "ANOTHER", MODE_7K, 4, .level = 10, .max_chord = 3, .min_jack_ms = 190, .passages = {
            {"intro", "crash@S bell@4-7 arp@1-4 snare@1-3"},
            {"groove", "crash@S kick@1 tom@2-7 arp@2-7 bass@2-3"},
            {"verse", "crash@S clap/4@S kick@1 keys@4-7 bass@2-3 arp@2-7 hat/8@2-5"},
            {"build", "crash@S riser@S kick@1 keys~@4-7 lead@4-7 snare@2-4 bass@1-4"},
            {"chorus", "crash@S clap@S kick@1 lead~@4-7 tom@2-7 arp@2-5 bass@1-3"},
            {"break", "boom@S bell@4-7 keys~@2-3 pad~@1"},
            {"rise", "riser@S kick@1 lead@4-7 arp@2-7 keys@2-7 snare/4@1-3"},
            {"climax", "crash@S kick@1 lead@2-7 arp@2-7 clap@2-7"},
            {"finale", "crash@S kick@1 lead~@2-7 tom@2-7 arp@2-7 bell"},
            {"outro", "crash@S bell arp pad~ kick boom"}}},
    },
};
// clang-format on
