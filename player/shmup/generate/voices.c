// Groups accents into voices. A voice is an instrument, as told by the names of the sounds. One
// that would fill too much of the stage is parted by sound, then by lane, then by its place in
// the bar, so that a chart with a single sound still has variety.
#include "shmup/generate/sketch.h"

static const double LARGEST_SHARE = 0.2;
enum { FEWEST_VOICES = 12, PARTS_OF_A_SPLIT = 4 };

typedef enum { BY_INSTRUMENT, BY_SOUND, BY_LANE, BY_BEAT, BY_BAR, TRAIT_COUNT } Trait;

// "Lead_C#4.wav" and "lead_012.ogg" are both "lead". Without letters, a hundred slots are one.
static char *instrument_name(const char *file, size_t slot) {
    enum { SLOTS_PER_NAMELESS = 100 };
    const char *slash = strrchr(file, '/');
    const char *name = slash ? slash + 1 : file;
    name += strspn(name, "0123456789_- ");
    int length = (int)strcspn(name, "0123456789_- .#(");
    return length > 0 ? g_ascii_strdown(name, length)
                      : g_strdup_printf("%zu", slot / SLOTS_PER_NAMELESS);
}

static void find_instruments(Sketch *sketch) {
    const Chart *chart = sketch->chart;
    sketch->instruments = g_new(uint32_t, chart->sound_count + 1);
    for (size_t slot = 0; slot < chart->sound_count; slot++) {
        g_autofree char *name = instrument_name(chart->sounds[slot].file, slot);
        sketch->instruments[slot] = g_str_hash(name);
    }
}

static uint64_t trait_of(const Sketch *sketch, const Accent *accent, Trait trait) {
    enum { BEATS_PER_BAR = 4 };
    bool is_silent = accent->sound == CHART_NO_SLOT;
    switch (trait) {
    case BY_INSTRUMENT:
        return (is_silent ? 0 : (uint64_t)sketch->instruments[accent->sound]) * ACCENT_KIND_COUNT +
               accent->kind;
    case BY_SOUND:
        return is_silent ? 0 : (uint64_t)accent->sound % PARTS_OF_A_SPLIT;
    case BY_LANE:
        return accent->lane % PARTS_OF_A_SPLIT;
    case BY_BEAT:
        return (uint64_t)accent->at.beat % BEATS_PER_BAR;
    default:
        return (uint64_t)accent->at.beat / BEATS_PER_BAR % PARTS_OF_A_SPLIT;
    }
}

typedef struct {
    GArray *accents;
    Trait next_trait;
} Group;

// Replaces a group with one for each value of its next trait, in order of first appearance.
static void split(const Sketch *sketch, GArray *groups, guint index) {
    Group whole = g_array_index(groups, Group, index);
    g_array_remove_index(groups, index);
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (guint i = 0; i < whole.accents->len; i++) {
        guint accent = g_array_index(whole.accents, guint, i);
        uint64_t value = trait_of(sketch, sketch_accent(sketch, accent), whole.next_trait);
        GArray *part = g_hash_table_lookup(parts, &value);
        if (!part) {
            part = g_array_new(FALSE, FALSE, sizeof(guint));
            g_hash_table_insert(parts, g_memdup2(&value, sizeof value), part);
            g_array_append_vals(groups, &(Group){part, whole.next_trait + 1}, 1);
        }
        g_array_append_val(part, accent);
    }
    g_array_unref(whole.accents);
}

static int largest_to_split(const GArray *groups) {
    int largest = -1;
    guint most = 1;
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = &g_array_index(groups, Group, i);
        if (group->next_trait < TRAIT_COUNT && group->accents->len > most) {
            most = group->accents->len;
            largest = (int)i;
        }
    }
    return largest;
}

static int compare_sizes(const void *left, const void *right) {
    return (int)((const Group *)right)->accents->len - (int)((const Group *)left)->accents->len;
}

void sketch_find_voices(Sketch *sketch) {
    find_instruments(sketch);
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(Group));
    Group all = {g_array_new(FALSE, FALSE, sizeof(guint)), BY_INSTRUMENT};
    for (guint i = 0; i < sketch->accents->len; i++)
        g_array_append_val(all.accents, i);
    g_array_append_val(groups, all);
    split(sketch, groups, 0);
    for (int index = 0; (index = largest_to_split(groups)) >= 0;) {
        guint size = g_array_index(groups, Group, index).accents->len;
        if (groups->len >= FEWEST_VOICES && size <= LARGEST_SHARE * sketch->accents->len)
            break;
        split(sketch, groups, (guint)index);
    }

    g_array_sort(groups, compare_sizes);
    for (guint i = 0; i < groups->len; i++) {
        GArray *accents = g_array_index(groups, Group, i).accents;
        const Accent *first = sketch_accent(sketch, g_array_index(accents, guint, 0));
        Voice voice = {.kind = first->kind, .sound = first->sound, .accents = accents};
        g_array_append_val(sketch->voices, voice);
        for (guint n = 0; n < accents->len; n++)
            sketch_accent(sketch, g_array_index(accents, guint, n))->voice = (int)i;
    }
}
