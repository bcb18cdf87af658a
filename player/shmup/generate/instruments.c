#include "shmup/generate/instruments.h"

#include <string.h>

static bool is_separator(char letter) {
    return letter == '_' || letter == '-' || letter == ' ';
}

// How many of the last letters of `name` are a pitch, as in "piano_c" or "lead_fs".
static size_t pitch_length(const char *name, size_t length) {
    if (length > 2 && is_separator(name[length - 2]))
        return 1;
    bool is_altered = length > 3 && is_separator(name[length - 3]) &&
                      strchr("abcdefg", name[length - 2]) && strchr("sb", name[length - 1]);
    return is_altered ? 2 : 0;
}

static bool can_be_quoted(const char *name, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (g_ascii_iscntrl(name[i]) || strchr("\"\\*?", name[i]))
            return false;
    return true;
}

// The words before the first number. NULL for a name such as "0Z.wav", which is only a slot's.
static char *glob_of(const char *file) {
    enum { SLOT_NAME_LENGTH = 2, LONGEST_NAME = 40 };
    const char *slash = strrchr(file, '/');
    g_autofree char *stem = g_ascii_strdown(slash ? slash + 1 : file, -1);
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    const char *name = stem + strspn(stem, "0123456789_- ");
    size_t length = strcspn(name, "0123456789#(");
    length -= pitch_length(name, length);
    if (strlen(stem) <= SLOT_NAME_LENGTH || length == 0 || length > LONGEST_NAME ||
        !can_be_quoted(name, length))
        return NULL;
    return g_strdup_printf("%s%.*s%s", name > stem ? "*" : "", (int)length, name,
                           name[length] ? "*" : "");
}

static Timbre timbre_of(const char *glob) {
    static const struct {
        const char *word;
        Timbre timbre;
    } WORDS[] = {
        {"kick", TIMBRE_KICK},   {"bd", TIMBRE_KICK},    {"bassdr", TIMBRE_KICK},
        {"snare", TIMBRE_SNARE}, {"sd", TIMBRE_SNARE},   {"clap", TIMBRE_SNARE},
        {"drum", TIMBRE_DRUM},   {"dr_", TIMBRE_DRUM},   {"hat", TIMBRE_DRUM},
        {"hh", TIMBRE_DRUM},     {"perc", TIMBRE_DRUM},  {"cym", TIMBRE_DRUM},
        {"ride", TIMBRE_DRUM},   {"break", TIMBRE_DRUM}, {"beat", TIMBRE_DRUM},
        {"loop", TIMBRE_DRUM},   {"tom", TIMBRE_DRUM},   {"crash", TIMBRE_DRUM},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++)
        if (strstr(glob, WORDS[i].word))
            return WORDS[i].timbre;
    return TIMBRE_TUNE;
}

Instruments instruments_of(const Chart *chart) {
    Instruments instruments = {.globs = g_ptr_array_new_with_free_func(g_free),
                               .of_slot = g_new0(guint, chart->sound_count + 1)};
    g_ptr_array_add(instruments.globs, NULL);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t slot = 0; slot < chart->sound_count; slot++) {
        g_autofree char *glob = glob_of(chart->sounds[slot].file);
        if (!glob)
            continue;
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, glob));
        if (number == UNNAMED_INSTRUMENT && instruments.globs->len < MOST_INSTRUMENTS) {
            number = instruments.globs->len;
            instruments.timbres[number] = timbre_of(glob);
            g_hash_table_insert(numbers, glob, GUINT_TO_POINTER(number));
            g_ptr_array_add(instruments.globs, g_steal_pointer(&glob));
        }
        instruments.of_slot[slot] = number;
    }
    return instruments;
}

void instruments_clear(Instruments *instruments) {
    g_ptr_array_unref(instruments->globs);
    g_free(instruments->of_slot);
}
