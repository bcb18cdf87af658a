// Gives each #DST_ row to the latest #SRC_ row of its kind, which #IF can make a different one in
// different readings.
#include "skin/lr2/importer.h"

#include <string.h>

#define AUTO_PREFIX "AUTO_"

// As in LR2, a name stands for all that start with it; of several, the last counts.
static const ObjectSpec SPECS[] = {
    {"IMAGE", .kind = OBJECT_IMAGE},
    {"NUMBER", .kind = OBJECT_NUMBER},
    {"BARGRAPH", .kind = OBJECT_BARGRAPH},
    {"SLIDER", .kind = OBJECT_SLIDER},
    {"TEXT", .kind = OBJECT_TEXT},
    {"BUTTON", .kind = OBJECT_BUTTON},
    {"BGA", .kind = OBJECT_BGA},
    {"JUDGELINE", .kind = OBJECT_JUDGE_LINE},
    {"LINE", .kind = OBJECT_BAR_LINE},
    {"GROOVEGAUGE", .kind = OBJECT_GAUGE},
    {"NOWJUDGE_1P", .kind = OBJECT_JUDGE},
    {"NOWJUDGE_2P", OBJECT_JUDGE, .side = 1},
    {"NOWCOMBO_1P", .kind = OBJECT_COMBO},
    {"NOWCOMBO_2P", OBJECT_COMBO, .side = 1},
    {"NOTE", OBJECT_NOTE_PICTURE, .note_type = "note"},
    {"MINE", OBJECT_NOTE_PICTURE, .note_type = "mine"},
    {"LN_START", OBJECT_NOTE_PICTURE, .note_type = "long_begin"},
    {"LN_END", OBJECT_NOTE_PICTURE, .note_type = "long_end"},
    {"LN_BODY", OBJECT_NOTE_PICTURE, .note_type = "long_body_on"},
    // beatoraja's
    {"LN_BODY_INACTIVE", OBJECT_NOTE_PICTURE, .note_type = "long_body_off"},
    {"HIDDEN", .kind = OBJECT_HIDDEN_COVER},
    {"LIFT", .kind = OBJECT_LIFT_COVER},
    {"BARGRAPH_REFNUMBER", OBJECT_BARGRAPH, .is_extended = true},
    {"SLIDER_REFNUMBER", OBJECT_SLIDER, .is_extended = true},
    {"GROOVEGAUGE_EX", OBJECT_GAUGE, .is_extended = true},
};

static const ObjectSpec LANE = {"NOTE", .kind = OBJECT_LANE};

typedef struct {
    GPtrArray *all;
    GPtrArray *open; // those that are still the latest in some reading
} Series;

Item *lr2_item_add(Importer *importer, ScriptFile *script, Item item) {
    Item *kept = IMPORTER_NEW(importer, Item);
    *kept = item;
    g_ptr_array_add(script->items, kept);
    return kept;
}

// `spec` is NULL for a kind that is not known.
static Object describe(const Row *row) {
    const char *name = row->cells[0] + strlen("#SRC_");
    Object object = {.is_auto = g_ascii_strncasecmp(name, AUTO_PREFIX, strlen(AUTO_PREFIX)) == 0,
                     .index = lr2_row_number(row, ROW_INDEX)};
    name += object.is_auto ? strlen(AUTO_PREFIX) : 0;
    for (const ObjectSpec *spec = SPECS; spec < SPECS + G_N_ELEMENTS(SPECS); spec++) {
        if (g_ascii_strncasecmp(name, spec->name, strlen(spec->name)) == 0 &&
            (!object.is_auto || spec->note_type))
            object.spec = spec;
    }
    return object;
}

static Series *series_of(Importer *importer, Object like) {
    const ObjectSpec *spec = like.spec;
    void *key = (void *)importer_text(importer, "%d %d %s %d %d", (int)spec->kind, spec->side,
                                      spec->note_type ? spec->note_type : "", like.is_auto,
                                      spec->kind >= OBJECT_JUDGE_LINE ? like.index : 0);
    Series *series = g_hash_table_lookup(importer->series, key);
    if (!series) {
        series = IMPORTER_NEW(importer, Series);
        *series = (Series){importer_list(importer), importer_list(importer)};
        g_hash_table_insert(importer->series, key, series);
    }
    return series;
}

const GPtrArray *lr2_objects_like(Importer *importer, Object like) {
    return series_of(importer, like)->all;
}

static Object *add_object(Importer *importer, Series *series, Object model, const When *when) {
    Object *object = IMPORTER_NEW(importer, Object);
    *object = model;
    object->when = object->latest = when;
    object->keys = importer_list(importer);
    if (model.keys)
        g_ptr_array_extend(object->keys, model.keys, NULL, NULL);
    importer_spend(importer, sizeof *object / sizeof(void *) + object->keys->len);
    g_ptr_array_add(series->all, object);
    g_ptr_array_add(series->open, object);
    g_ptr_array_add(importer->objects, object);
    if (object->item)
        g_ptr_array_add(object->item->objects, object);
    return object;
}

static void place(Importer *importer, Object *object, ScriptFile *script) {
    object->item =
        lr2_item_add(importer, script, (Item){object->when, .objects = importer_list(importer)});
    g_ptr_array_add(object->item->objects, object);
}

void lr2_objects_read_source(Importer *importer, const Row *row, const When *when,
                             ScriptFile *script) {
    Object model = describe(row);
    if (!model.spec || when == NEVER) {
        importer_tally(importer, row,
                       model.spec ? "the #IF around it never holds"
                                  : "the play screen has no such part");
        return;
    }
    Series *series = series_of(importer, model);
    importer_spend(importer, series->open->len);
    for (guint i = series->open->len; i-- > 0;) {
        Object *earlier = series->open->pdata[i];
        earlier->latest = when_without(importer->logic, earlier->latest, when);
        if (earlier->latest == NEVER)
            g_ptr_array_remove_index(series->open, i);
    }
    model.source = row;
    Object *object = add_object(importer, series, model, when);
    if (model.spec->kind == OBJECT_NOTE_PICTURE)
        place(importer, object, script);
}

void lr2_objects_read_key(Importer *importer, const Row *row, const When *when,
                          ScriptFile *script) {
    Object like = describe(row);
    if (!like.spec)
        return; // its #SRC_ row is listed
    if (lr2_row_is(row, "#DST_NOTE"))
        like.spec = &LANE;
    if (like.spec->kind == OBJECT_NOTE_PICTURE) {
        importer_note(importer, row->place, "%s is left out: only #DST_NOTE places notes",
                      row->cells[0]);
        return;
    }
    Series *series = series_of(importer, like);
    if (like.spec == &LANE && series->all->len == 0)
        add_object(importer, series, like, importer->world);

    bool is_taken = false;
    guint count = series->open->len;
    for (guint i = 0; i < count && importer_spend(importer, 1); i++) {
        Object *object = series->open->pdata[i];
        const When *hit = when_and(importer->logic, object->latest, when);
        if (hit == NEVER)
            continue;
        if (hit != object->when) {
            object->when = when_without(importer->logic, object->when, hit);
            object->latest = when_without(importer->logic, object->latest, hit);
            object = add_object(importer, series, *object, hit);
        }
        if (!object->item)
            place(importer, object, script);
        g_ptr_array_add(object->keys, (void *)row);
        is_taken = true;
    }
    if (!is_taken)
        importer_note(importer, row->place,
                      "%s is left out: no #SRC_ row of its kind comes before it", row->cells[0]);
}
