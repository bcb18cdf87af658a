#include "screens/preview/samples.h"

#include "base/paths.h"
#include "skin/names.h"

#include <string.h>

#define SAMPLES_FILE "skins/default/samples.ini"

static const char *const PLAYER_NAMES[PLAYER_COUNT] = {"perfect", "human", "failing"};

// One line of the file, for one of the scene's names or one field of a list.
typedef struct {
    SkinNameKind kind;
    int slot;
    int list; // the slot of the list that it is a field of, or NO_SLOT
    GStrv items;
    int item_count;
    float *numbers; // the items as numbers
} SampleValue;

typedef struct {
    const Samples *samples;
    int list;
} SampleList;

struct Samples {
    const SkinScene *scene;
    char *state;
    SamplePlayer player;
    GArray *all;
    SampleList *rows; // by slot
    double time_s;
};

static GKeyFile *read_file(void) {
    g_autofree char *path = paths_bundled(SAMPLES_FILE);
    GKeyFile *file = g_key_file_new();
    (void)g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL); // or menus are empty
    return file;
}

static GStrv states_in(GKeyFile *file, const SkinScene *scene) {
    g_autofree char *prefix = g_strconcat(scene->name, ": ", NULL);
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    g_autoptr(GStrvBuilder) states = g_strv_builder_new();
    bool has_state = false;
    for (char **group = groups; *group; group++) {
        if (g_str_has_prefix(*group, prefix)) {
            g_strv_builder_add(states, *group + strlen(prefix));
            has_state = true;
        }
    }
    if (!has_state)
        g_strv_builder_add(states, "usual");
    return g_strv_builder_end(states);
}

GStrv samples_states(const SkinScene *scene) {
    g_autoptr(GKeyFile) file = read_file();
    return states_in(file, scene);
}

static void sample_clear(void *data) {
    SampleValue *sample = data;
    g_strfreev(sample->items);
    g_free(sample->numbers);
}

static void add_sample(Samples *samples, SampleValue sample, const char *text) {
    sample.items = g_strsplit(*text ? text : " ", "|", -1);
    sample.item_count = (int)g_strv_length(sample.items);
    sample.numbers = g_new(float, sample.item_count);
    for (int i = 0; i < sample.item_count; i++)
        sample.numbers[i] = (float)g_ascii_strtod(g_strstrip(sample.items[i]), NULL);
    g_array_append_val(samples->all, sample);
}

// `key` is "name" or "list.field". Names of several kinds may be the same, and all take it.
static bool add_line(Samples *samples, const char *key, const char *text) {
    g_auto(GStrv) parts = g_strsplit(key, ".", 2);
    NameTable table = scene_names(samples->scene);
    int list = parts[1] ? names_find(table, SKIN_LIST, parts[0], NO_INDEX) : NO_SLOT;
    if (list != NO_SLOT)
        table = list_fields(&table.names[list]);
    guint count_before = samples->all->len;
    for (int slot = 0; slot < table.count; slot++)
        if (g_strcmp0(table.names[slot].name, list == NO_SLOT ? key : parts[1]) == 0)
            add_sample(samples,
                       (SampleValue){.kind = table.names[slot].kind, .slot = slot, .list = list},
                       text);
    return samples->all->len > count_before;
}

static void add_group(Samples *samples, GKeyFile *file, const char *group,
                      Diagnostics *diagnostics) {
    g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);
    for (char **key = keys; key && *key; key++) {
        g_autofree char *text = g_key_file_get_value(file, group, *key, NULL);
        if (g_str_equal(*key, "@player"))
            samples->player = MAX(text_index(text, PLAYER_NAMES, PLAYER_COUNT), 0);
        else if (**key != '@' && !add_line(samples, *key, text))
            diagnostics_warn(diagnostics, (Place){.file = SAMPLES_FILE},
                             "the %s scene has no name '%s'", samples->scene->name, *key);
    }
}

Samples *samples_new(const SkinScene *scene, int state, Diagnostics *diagnostics) {
    g_autoptr(GKeyFile) file = read_file();
    g_auto(GStrv) states = states_in(file, scene);
    Samples *samples = g_new0(Samples, 1);
    samples->scene = scene;
    samples->state = g_strdup(states[(guint)state % g_strv_length(states)]);
    samples->all = g_array_new(FALSE, FALSE, sizeof(SampleValue));
    g_array_set_clear_func(samples->all, sample_clear);
    samples->rows = g_new(SampleList, scene->name_count);
    for (int slot = 0; slot < scene->name_count; slot++)
        samples->rows[slot] = (SampleList){samples, slot};

    g_autofree char *group = g_strconcat(scene->name, ": ", samples->state, NULL);
    g_autofree char *shared = g_key_file_get_value(file, scene->name, "@with", NULL);
    if (shared)
        add_group(samples, file, shared, diagnostics);
    add_group(samples, file, scene->name, diagnostics);
    add_group(samples, file, group, diagnostics);
    return samples;
}

void samples_free(Samples *samples) {
    g_array_unref(samples->all);
    g_free(samples->rows);
    g_free(samples->state);
    g_free(samples);
}

const char *samples_state(const Samples *samples) {
    return samples->state;
}

SamplePlayer samples_player(const Samples *samples) {
    return samples->player;
}

static void set_value(const SampleValue *sample, int item, double time_s, SkinValue *value) {
    const char *text = sample->items[item % sample->item_count];
    double number = g_ascii_strtod(text, NULL);
    if (sample->kind == SKIN_TIMER)
        *value = skin_timer(*text ? time_s - number : -1);
    else if (sample->kind == SKIN_FLAG)
        value->on = number != 0;
    else if (sample->kind == SKIN_NUMBER)
        value->number = number;
    else if (sample->kind == SKIN_TEXT)
        value->text = text;
    else if (sample->kind == SKIN_SERIES && sample->item_count > 2)
        value->series = (SkinSeries){.values = sample->numbers + 2,
                                     .count = sample->item_count - 2,
                                     .min = sample->numbers[0],
                                     .max = sample->numbers[1]};
}

static void fill_row(void *data, int row, SkinValue *fields) {
    const SampleList *rows = data;
    const Samples *samples = rows->samples;
    const SkinName *names = samples->scene->names[rows->list].fields;
    for (guint i = 0; i < samples->all->len; i++) {
        const SampleValue *sample = &g_array_index(samples->all, SampleValue, i);
        int count = sample->list == rows->list ? MAX(names[sample->slot].count, 1) : 0;
        for (int index = 0; index < count; index++)
            set_value(sample, row * count + index, samples->time_s, &fields[sample->slot + index]);
    }
}

void samples_apply(Samples *samples, double time_s, SkinValue *values) {
    samples->time_s = time_s;
    for (guint i = 0; i < samples->all->len; i++) {
        const SampleValue *sample = &g_array_index(samples->all, SampleValue, i);
        if (sample->list != NO_SLOT)
            continue;
        if (sample->kind == SKIN_LIST)
            values[sample->slot].list = (SkinList){
                .count = (int)sample->numbers[0],
                .selected = sample->item_count > 1 ? (int)sample->numbers[1] : -1,
                .fill_row = fill_row,
                .data = &samples->rows[sample->slot],
            };
        for (int index = 0; index < MAX(samples->scene->names[sample->slot].count, 1); index++)
            set_value(sample, index, time_s, &values[sample->slot + index]);
    }
}
