// Tells instruments from the names of the sounds, which is all that a chart says of them.
#include "shmup/generate/sketch.h"

enum { FEWEST_SHOWS = 3, MOST_SHOWY = 3 };

// The words before the first number: "b_Piano_v100.wav" and "b_piano_f#4.ogg" are both "b_piano".
// A name such as "0Z.wav" is only a slot's number, and gives "".
static char *instrument_name(const char *file) {
    enum { SLOT_NAME_LENGTH = 2 };
    const char *slash = strrchr(file, '/');
    const char *name = slash ? slash + 1 : file;
    if (strcspn(name, ".") <= SLOT_NAME_LENGTH)
        return g_strdup("");
    name += strspn(name, "0123456789_- ");
    size_t length = strcspn(name, "0123456789.#(");
    if (length > 2 && strchr("_- ", name[length - 2])) // a pitch
        length -= 2;
    while (length > 0 && strchr("_- ", name[length - 1]))
        length--;
    return g_ascii_strdown(name, (gssize)length);
}

// Takes `name`, and returns the number that it came with the first time.
static guint first_with_name(GHashTable *seen, char *name, guint number) {
    void *found = NULL;
    if (g_hash_table_lookup_extended(seen, name, NULL, &found))
        number = GPOINTER_TO_UINT(found);
    g_hash_table_insert(seen, name, GUINT_TO_POINTER(number));
    return number;
}

static void name_sounds(Sketch *sketch) {
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    first_with_name(names, g_strdup(""), 0);
    for (guint slot = 0; slot < sketch->chart->sound_count; slot++) {
        const ChartSound *sound = &sketch->chart->sounds[slot];
        g_autofree char *file = g_ascii_strdown(sound->file, -1);
        Sound *named = &sketch->sounds[slot];
        named->original =
            (SoundSlot)first_with_name(files, g_strdup_printf("%a %s", sound->start_s, file), slot);
        named->instrument = first_with_name(names, instrument_name(file),
                                            g_hash_table_size(names) % MOST_INSTRUMENTS);
    }
}

typedef struct {
    guint count;
    double last_s;
    bool is_frequent, is_showy;
} Strikes;

static void strike(const Sketch *sketch, Strikes *all, SoundSlot sound, double time_s) {
    Strikes *strikes = &all[sketch_sound(sketch, sound).instrument];
    if (strikes->count > 0 && time_s == strikes->last_s)
        return;
    strikes->is_frequent |= strikes->count > 0 && time_s - strikes->last_s < SHOWPIECE_GAP_S;
    strikes->count++;
    strikes->last_s = time_s;
}

static void count_strikes(const Sketch *sketch, Strikes *all) {
    const Chart *chart = sketch->chart;
    for (size_t note = 0, other = 0; note + other < chart->note_count + chart->background_count;) {
        if (other == chart->background_count ||
            (note < chart->note_count &&
             chart->notes[note].at.time_s <= chart->background[other].at.time_s)) {
            strike(sketch, all, chart->notes[note].sound, chart->notes[note].at.time_s);
            note++;
        } else {
            strike(sketch, all, chart->background[other].sound, chart->background[other].at.time_s);
            other++;
        }
    }
}

void sketch_find_instruments(Sketch *sketch) {
    sketch->sounds = g_new0(Sound, sketch->chart->sound_count + 1);
    name_sounds(sketch);
    g_autofree Strikes *all = g_new0(Strikes, MOST_INSTRUMENTS);
    count_strikes(sketch, all);
    for (int chosen = 0; chosen < MOST_SHOWY; chosen++) {
        Strikes too_few = {.count = FEWEST_SHOWS - 1}, *best = &too_few;
        for (Strikes *strikes = all; strikes < all + MOST_INSTRUMENTS; strikes++)
            if (!strikes->is_frequent && !strikes->is_showy && strikes->count > best->count)
                best = strikes;
        best->is_showy = true;
    }
    for (size_t slot = 0; slot < sketch->chart->sound_count; slot++)
        sketch->sounds[slot].is_showy = all[sketch->sounds[slot].instrument].is_showy;
}
