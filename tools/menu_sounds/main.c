// Writes the menus' sounds and music, with the synthesiser of the bundled songs:
//
//     make_menu_sounds skins/default/menu-sounds
//
// All are in D major or its minor, so that they agree with the music that they are heard over.
#include "songs/keysounds.h"
#include "songs/pieces/pieces.h"
#include "songs/synth/bank.h"

#define MUSIC_LUFS (-22.0)
#define LONGEST_S 6.0

// Dry and short, since the cursor may move forty times a second.
static const Instrument TICK = {
    .fm = &(const FmVoice){.ratio = 2, .index = 0.8, .index_decay_s = 0.01},
    .envelope = {0.001, 0.012, 0, 0.02},
};
static const Instrument BLIP = {
    .fm = &(const FmVoice){.ratio = 2, .index = 1.2, .index_decay_s = 0.04},
    .envelope = {0.002, 0.045, 0, 0.06},
};

// MIDI numbers.
enum {
    D2 = 38,
    D3 = 50,
    G3 = 55,
    A3 = 57,
    BB3,
    C4 = 60,
    CS4,
    D4,
    E4 = 64,
    F4,
    FS4,
    G4,
    A4 = 69,
    BB4,
    B4,
    CS5 = 73,
    D5,
    E5 = 76,
    F5,
    FS5,
    G5,
    A5 = 81,
    D6 = 86,
    FS6 = 90,
    A6 = 93,
};

typedef struct {
    const Instrument *instrument;
    int at_ms;
    Tone tone;
} Hit;

typedef struct {
    const char *file;
    double peak_db;
    Hit hits[14];
} Effect;

// clang-format off
static const Effect EFFECTS[] = {
    {"scratch.ogg", -17, {{&TICK, 0, {{D6}, 30, 100}}}},
    {"o-change.ogg", -16, {{&BLIP, 0, {{A5}, 50, 100}}}},
    {"f-open.ogg", -14, {{&BLIP, 0, {{D5}, 60, 90}}, {&BLIP, 55, {{A5}, 120, 100}}}},
    {"f-close.ogg", -15, {{&BLIP, 0, {{D5}, 60, 100}}, {&BLIP, 55, {{A4}, 120, 90}}}},
    {"screenshot.ogg", -13, {{&TICK, 0, {{A6}, 30, 100}}, {&TICK, 70, {{D6, FS6}, 30, 100}}}},
    {"decide.ogg", -7, {
        {&GLASS_KEYS, 0, {{D5}, 70, 90}}, {&GLASS_KEYS, 55, {{E5}, 70, 90}},
        {&GLASS_KEYS, 110, {{A5}, 70, 90}}, {&GLASS_KEYS, 165, {{D6}, 250, 100}},
        {&ELECTRIC_PIANO, 0, {{D3, A3, E4, FS4}, 400, 80}}}},
    {"clear.ogg", -6, {
        {&GLASS_KEYS, 0, {{A4}, 100, 90}}, {&GLASS_KEYS, 110, {{D5}, 100, 90}},
        {&GLASS_KEYS, 220, {{E5}, 100, 90}}, {&GLASS_KEYS, 330, {{FS5, A5}, 700, 100}},
        {&ELECTRIC_PIANO, 0, {{A3, D4, G4}, 300, 70}}, {&ELECTRIC_PIANO, 330, {{D3, A3, FS4, CS5}, 1100, 90}},
        {&BELL, 550, {{D6}, 400, 60}}}},
    {"fail.ogg", -10, {
        {&ELECTRIC_PIANO, 0, {{A4}, 200, 80}}, {&ELECTRIC_PIANO, 220, {{F4}, 200, 70}},
        {&ELECTRIC_PIANO, 440, {{D3, A3, E4}, 1000, 70}}}},
    {"course_clear.ogg", -4, {
        {&BRASS, 0, {{D4, FS4, A4}, 110, 90}}, {&BRASS, 150, {{D4, FS4, A4}, 110, 80}},
        {&BRASS, 300, {{D4, FS4, A4}, 110, 90}}, {&BRASS, 450, {{G3, D4, G4, B4}, 400, 100}},
        {&BRASS, 900, {{A3, E4, A4, CS5}, 400, 100}}, {&BRASS, 1350, {{D3, FS4, A4, D5}, 1300, 100}},
        {&STRINGS, 1350, {{D4, A4, FS5}, 1500, 80}}, {&BELL, 1350, {{D5}, 400, 70}},
        {&BELL, 1500, {{FS5}, 400, 70}}, {&BELL, 1650, {{A5}, 400, 70}}, {&BELL, 1800, {{D6}, 400, 70}}}},
    {"course_fail.ogg", -9, {
        {&PIANO, 0, {{G3, BB3, D4, BB4}, 550, 70}}, {&PIANO, 600, {{A3, CS4, G4}, 550, 60}},
        {&PIANO, 1200, {{D2, D3, A3, F4}, 1400, 60}}}},
};

// Slow and without a kick, so that any preview can take over from it.
static const Piece MUSIC = {
    .bpm = 92, .swing_ticks = 2, .scale = "D E F# G A B C#",
    .parts = {
        {"pad",    &WARM_PAD,       ROLE_BLOCK, 0, -28},
        {"piano",  &ELECTRIC_PIANO, ROLE_KEYS,  0, -24},
        {"bass",   &ELECTRIC_PIANO, ROLE_BASS,  0, -27},
        {"shaker", &SHAKER,         ROLE_DRUM,  0, -41},
        {"tune",   &GLASS_KEYS,     ROLE_KEYS,  0, -28},
    },
    .sections = {
        {"calm", 8, "Gmaj7 | F#m7 | Em7 | Dmaj7 | Gmaj7 | F#m7 Bm7 | Em7 | Asus4 A |", .lines = {
            {"pad", "="}, {"bass", "="}, {"piano", "1-3-4-..2-4-3-..|"}, {"shaker", OFFBEATS}}},
        {"tune", 8, "Gmaj7 | F#m7 | Em7 | Dmaj7 | Bm7 | F#m7 | Em7 | Asus4 A |", .lines = {
            {"pad", "="}, {"bass", "="}, {"piano", "x-----x-........|"}, {"shaker", "o.x.o.xoo.x.o.x.|"},
            {"tune", "r:4 B4:2 D5:2 F#5:8 | E5:6 C#5:2 A4:8 | r:4 G4:2 B4:2 D5:4 E5:4 | F#5:8 r:8 |"
                     "r:4 F#5:2 A5:2 B5:8 | A5:6 E5:2 C#5:8 | D5:6 B4:2 G4:4 B4:4 | A4:8 r:8 |"}}},
    },
};
// clang-format on

static Clip *play_effect(const Effect *effect) {
    Clip *mix = clip_new(LONGEST_S);
    for (const Hit *hit = effect->hits; hit->instrument; hit++) {
        g_autoptr(Clip) note = instrument_play(hit->instrument, &hit->tone, 0.22);
        clip_mix(mix, note, hit->at_ms / 1000.0);
    }
    clip_scale(mix, decibels_to_gain(effect->peak_db) / clip_peak(mix));
    clip_trim(mix);
    return mix;
}

// What rings on past the end is added to the start, so that the loop has no seam.
static Clip *play_music(void) {
    g_autoptr(Score) score = score_new(&MUSIC);
    g_autoptr(Keysounds) keysounds = keysounds_new(score);
    double length_s = piece_seconds(&MUSIC, score->bars * TICKS_PER_BAR);
    Clip *loop = clip_new(length_s);
    clip_mix(loop, keysounds->mix, 0);
    clip_mix(loop, keysounds->mix, -length_s);
    clip_scale(loop, decibels_to_gain(MUSIC_LUFS - clip_loudness(loop)));
    return loop;
}

// Takes `clip`.
static bool save(Clip *clip, const char *folder, const char *file) {
    g_autoptr(Clip) owned = clip;
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autoptr(GError) error = NULL;
    if (clip_save(owned, path, &error))
        return true;
    g_printerr("%s\n", error->message);
    return false;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        g_printerr("Name the folder to write to, such as skins/default/menu-sounds.\n");
        return 2;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(EFFECTS); i++)
        if (!save(play_effect(&EFFECTS[i]), argv[1], EFFECTS[i].file))
            return 1;
    return save(play_music(), argv[1], "select.ogg") ? 0 : 1;
}
