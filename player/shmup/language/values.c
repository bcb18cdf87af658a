// Turns a value as written into the C type of its key.
#include "base/io/files.h"
#include "base/keys.h"
#include "shmup/language/binder.h"

#include <string.h>

typedef struct {
    Binder *binder;
    const StageKey *key;
} Reading;

// Each stores one item through `field`, or reports why it cannot.
typedef bool ReadItem(Reading reading, const Value *value, void *field);

static bool reject(Reading reading, const Value *value, const char *wanted) {
    block_reader_report(reading.binder->reader, SEVERITY_ERROR, value->where, "'%s' takes %s",
                        reading.key->name, wanted);
    return false;
}

static bool reject_name(Reading reading, const Value *value, const char *what,
                        const Nearest *nearest) {
    Severity severity = reading.key->is_lenient ? SEVERITY_WARNING : SEVERITY_ERROR;
    report_unknown(reading.binder->reader, severity, value->where, what, nearest);
    return false;
}

static bool read_number(Reading reading, const Value *value, void *field) {
    if (value->kind != VALUE_NUMBER || value->dice > 0)
        return reject(reading, value, "a number");
    bool has_range = reading.key->min != 0 || reading.key->max != 0;
    double min = has_range ? reading.key->min : -LARGEST_NUMBER;
    double max = has_range ? reading.key->max : LARGEST_NUMBER;
    if (value->number < min || value->number > max) {
        char low[G_ASCII_DTOSTR_BUF_SIZE];
        char high[G_ASCII_DTOSTR_BUF_SIZE];
        g_autofree char *range = g_strdup_printf("a number from %s to %s",
                                                 g_ascii_formatd(low, sizeof low, "%.10g", min),
                                                 g_ascii_formatd(high, sizeof high, "%.10g", max));
        return reject(reading, value, range);
    }
    *(double *)field = value->number;
    return true;
}

static bool read_integer(Reading reading, const Value *value, void *field) {
    double number = 0;
    if (!read_number(reading, value, &number))
        return false;
    if (number != floor(number))
        return reject(reading, value, "a whole number");
    *(int *)field = (int)number;
    return true;
}

static bool read_flag(Reading reading, const Value *value, void *field) {
    static const char *const NAMES[] = {"false", "true"};
    int index = value->text ? text_index(value->text, NAMES, G_N_ELEMENTS(NAMES)) : -1;
    if (index < 0)
        return reject(reading, value, "true or false");
    *(bool *)field = index == 1;
    return true;
}

static bool read_text(Reading reading, const Value *value, void *field) {
    if (value->kind == VALUE_LIST)
        return reject(reading, value, "a name or text in quotes, not a list");
    *(const char **)field = value->text;
    return true;
}

// One number stands for both axes. Of three, the middle one is a height, which a
// view from above cannot show.
static bool read_point(Reading reading, const Value *value, void *field) {
    double axes[3] = {0};
    size_t count = 0;
    if (value->kind == VALUE_NUMBER) {
        if (!read_number(reading, value, &axes[count++]))
            return false;
    } else if (value->item_count != 2 && value->item_count != 3) {
        return reject(reading, value, "a point, such as (10, -4)");
    }
    for (const Value *item = value->items; item && count < G_N_ELEMENTS(axes); item = item->next)
        if (!read_number(reading, item, &axes[count++]))
            return false;
    *(Point *)field = (Point){axes[0], axes[count > 0 ? count - 1 : 0]};
    return true;
}

static bool read_choice(Reading reading, const Value *value, void *field) {
    const char *name = NULL;
    if (!read_text(reading, value, &name))
        return false;
    Nearest nearest = {.wanted = name};
    for (int i = 0; reading.key->choices[i]; i++) {
        if (g_ascii_strcasecmp(name, reading.key->choices[i]) == 0) {
            *(int *)field = i;
            return true;
        }
        nearest_offer(&nearest, reading.key->choices[i]);
    }
    if (nearest.best || reading.key->is_lenient)
        return reject_name(reading, value, reading.key->name, &nearest);
    g_autofree char *names = g_strjoinv(", ", (char **)reading.key->choices);
    g_autofree char *wanted = g_strconcat("one of ", names, NULL);
    return reject(reading, value, wanted);
}

static bool read_easing(Reading reading, const Value *value, void *field) {
    const char *names[EASING_COUNT + 1] = {0};
    for (Easing easing = 0; easing < EASING_COUNT; easing++)
        names[easing] = easing_name(easing);
    StageKey key = *reading.key;
    key.choices = names;
    return read_choice((Reading){reading.binder, &key}, value, field);
}

static bool read_dice(Reading reading, const Value *value, void *field) {
    if (value->kind != VALUE_NUMBER || value->number < 0 || value->number > LARGEST_NUMBER)
        return reject(reading, value, "amounts such as 5 or 15+1d3");
    *(Dice *)field = (Dice){.base = value->number, .dice = value->dice, .sides = value->sides};
    return true;
}

// Bundled art is a renderable of one node.
static const NodeDef *art_as_renderable(Binder *binder, const char *name) {
    int art = text_index(name, ART_NAMES, ART_COUNT);
    if (art < 0)
        return NULL;
    NodeDef *node = pool_copy(binder->pool, BLOCK_KINDS[KIND_NODE].defaults, sizeof(NodeDef));
    node->is.name = name;
    node->art = art;
    return node;
}

// A BulletML file is a Bulletml block of that name.
static const BulletmlDef *file_as_bulletml(Binder *binder, const Value *value) {
    if (!file_has_extension(value->text, ".xml"))
        return NULL;
    Block *block = glossary_add(binder->glossary, KIND_BULLETML, value->text, value->where);
    block_set_text(binder->pool, block, "file", value->text);
    return binder_find(binder, KIND_BULLETML, value->text);
}

static bool read_reference(Reading reading, const Value *value, void *field) {
    const char *name = NULL;
    if (!read_text(reading, value, &name))
        return false;
    KindId kind = reading.key->refers_to;
    const void *found = binder_find(reading.binder, kind, name);
    if (!found && kind == KIND_RENDERABLE)
        found = art_as_renderable(reading.binder, name);
    if (!found && kind == KIND_BULLETML)
        found = file_as_bulletml(reading.binder, value);
    if (found) {
        memcpy(field, &found, sizeof found);
        return true;
    }
    Nearest nearest = {.wanted = name};
    glossary_offer_names(reading.binder->glossary, kind, &nearest);
    for (Art art = 0; kind == KIND_RENDERABLE && art < ART_COUNT; art++)
        nearest_offer(&nearest, ART_NAMES[art]);
    g_autofree char *what = g_ascii_strdown(BLOCK_KINDS[kind].name, -1);
    return reject_name(reading, value, what, &nearest);
}

static bool read_member(Reading reading, const Value *value, void *field) {
    int choice = 0;
    if (!read_choice(reading, value, &choice))
        return false;
    *(unsigned *)field = 1U << choice;
    return true;
}

static bool read_lanes(Reading reading, const Value *value, void *field) {
    const char *name = value->text ? value->text : "";
    Key key = KEY_COUNT;
    Lane lane = LANE_SCRATCH;
    if (g_ascii_strcasecmp(name, "any") == 0)
        *(unsigned *)field = ~0U;
    else if (key_from_name(name, &key) && key_to_lane(key, &lane))
        *(unsigned *)field = 1U << lane;
    else
        return reject(reading, value, "lanes: 1 to 9, S, P2-1 to P2-7, P2-S or any");
    return true;
}

// Returns the items that could be read. A single one needs no brackets.
static void *read_list(Reading reading, const Value *value, ReadItem *read, size_t item_size,
                       size_t *count) {
    bool is_one_point = read == read_point && value->items && value->items->kind != VALUE_LIST;
    bool is_list = value->kind == VALUE_LIST && !is_one_point;
    size_t length = is_list ? value->item_count : 1;
    char *items = pool_allocate(reading.binder->pool, char, length *item_size);
    const Value *item = is_list ? value->items : value;
    *count = 0;
    for (size_t i = 0; i < length && item; i++, item = item->next)
        *count += read(reading, item, items + *count * item_size);
    return items;
}

static unsigned read_bits(Reading reading, const Value *value, ReadItem *read) {
    size_t count = 0;
    const unsigned *items = read_list(reading, value, read, sizeof(unsigned), &count);
    unsigned bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= items[i];
    return bits;
}

#define READ_LIST(ListType, read)            \
    (((ListType *)field)->items = read_list( \
         reading, value, (read), sizeof *((ListType *)field)->items, &((ListType *)field)->count))

void binder_set_key(Binder *binder, Definition *definition, const StageKey *key,
                    const Value *value) {
    static ReadItem *const SINGLE[TYPE_UNUSED + 1] = {
        [TYPE_NUMBER] = read_number, [TYPE_INTEGER] = read_integer,    [TYPE_FLAG] = read_flag,
        [TYPE_TEXT] = read_text,     [TYPE_POINT] = read_point,        [TYPE_CHOICE] = read_choice,
        [TYPE_EASING] = read_easing, [TYPE_REFERENCE] = read_reference};
    Reading reading = {.binder = binder, .key = key};
    void *field = (char *)definition + key->offset;
    switch (key->type) {
    case TYPE_NUMBERS:
        READ_LIST(NumberList, read_number);
        break;
    case TYPE_TEXTS:
        READ_LIST(TextList, read_text);
        break;
    case TYPE_POINTS:
        READ_LIST(PointList, read_point);
        break;
    case TYPE_CHOICES:
        READ_LIST(ChoiceList, read_choice);
        break;
    case TYPE_DICE:
        READ_LIST(DiceList, read_dice);
        break;
    case TYPE_REFERENCES:
        READ_LIST(DefinitionList, read_reference);
        break;
    case TYPE_SET:
        *(unsigned *)field = read_bits(reading, value, read_member);
        break;
    case TYPE_LANES:
        *(unsigned *)field = read_bits(reading, value, read_lanes);
        break;
    case TYPE_UNUSED:
        break;
    default:
        SINGLE[key->type](reading, value, field);
    }
}
