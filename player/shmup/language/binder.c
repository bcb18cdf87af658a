#include "shmup/language/binder.h"

#include "base/files.h"
#include "base/keys.h"
#include "base/limits.h"
#include "shmup/language/own_files.h"

#include <string.h>

// Turns a value as written into the C type of its key.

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
    const StageKey *key = reading.key;
    const bool is_renderable = key->type == TYPE_REFERENCE && key->refers_to == KIND_RENDERABLE;
    BlockReader *reader = reading.binder->reader;
    if (!own_file_report_format(reader, severity, is_renderable ? ART_NAMES : key->choices, value))
        report_unknown(reader, severity, value->where, what, nearest);
    return false;
}

static bool read_number(Reading reading, const Value *value, void *field) {
    const Value *plain = value_as_number(value);
    if (!plain || plain->dice > 0)
        return !block_reader_report_bare_name(reading.binder->reader, value) &&
               reject(reading, value, "a number");
    bool has_range = reading.key->min != 0 || reading.key->max != 0;
    double min = has_range ? reading.key->min : -LARGEST_NUMBER;
    double max = has_range ? reading.key->max : LARGEST_NUMBER;
    if (plain->number < min || plain->number > max) {
        char low[G_ASCII_DTOSTR_BUF_SIZE];
        char high[G_ASCII_DTOSTR_BUF_SIZE];
        g_autofree char *range = g_strdup_printf("a number from %s to %s",
                                                 g_ascii_formatd(low, sizeof low, "%.10g", min),
                                                 g_ascii_formatd(high, sizeof high, "%.10g", max));
        return reject(reading, value, range);
    }
    *(double *)field = plain->number;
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
    if (value_as_number(value))
        value = value_as_number(value);
    else if (value->item_count != 2 && value->item_count != 3)
        return reject(reading, value, "a point, such as (10, -4)");
    if (value->kind == VALUE_NUMBER && !read_number(reading, value, &axes[count++]))
        return false;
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
    if (reading.key->choices == COLOR_NAMES && *name == '#')
        return stage_color_parse(name, field) ||
               reject(reading, value, "a colour's name, or one such as \"#ffcc00\"");
    if (own_file_is_named(reading.key->choices, name)) {
        int own = own_file_choose(reading.binder->symbols, reading.key->choices, value);
        if (own != NOT_CHOSEN)
            *(int *)field = own;
        return own != NOT_CHOSEN;
    }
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
    const char *others = reading.key->choices == COLOR_NAMES ? ", or one such as \"#ffcc00\"" : "";
    g_autofree char *wanted = g_strconcat("one of ", names, others, NULL);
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
    const Value *plain = value_as_number(value);
    if (!plain || plain->number < 0 || plain->number > LARGEST_NUMBER)
        return reject(reading, value, "amounts such as 5 or 15+1d3");
    *(Dice *)field = (Dice){.base = plain->number, .dice = plain->dice, .sides = plain->sides};
    return true;
}

// Bundled art, or a picture, is a renderable of one node.
static const NodeDef *art_as_renderable(Reading reading, const Value *value) {
    Binder *binder = reading.binder;
    const char *name = value->text;
    int art = own_file_is_named(ART_NAMES, name)
                  ? own_file_choose(binder->symbols, ART_NAMES, value)
                  : text_index(name, ART_NAMES, ART_COUNT);
    if (art < 0)
        return NULL;
    if (art >= ART_COUNT && g_str_equal(reading.key->name, "renderable"))
        g_array_index(binder->symbols->pictures, StageFile, art - ART_COUNT).is_sprite = true;
    NodeDef *node = pool_copy(binder->pool, BLOCK_KINDS[KIND_NODE].defaults, sizeof(NodeDef));
    node->is.name = name;
    node->art = art;
    return node;
}

typedef struct {
    KindId kind;
    Definition *definition;
} Bound;

// Queued rather than filled at once, so that long chains of names need no deep recursion.
static Definition *define(Binder *binder, KindId kind, const Block *block) {
    Definition *definition =
        pool_copy(binder->pool, BLOCK_KINDS[kind].defaults, BLOCK_KINDS[kind].size);
    *definition = (Definition){.name = block->name, .block = block};
    Bound bound = {.kind = kind, .definition = definition};
    g_array_append_val(binder->bound, bound);
    return definition;
}

// The definition of a top-level block; it is filled in later. NULL if there is none.
static const void *binder_find(Binder *binder, KindId kind, const char *name) {
    Block *block = symbol_table_find(binder->symbols, kind, name);
    if (!block)
        return NULL;
    if (!g_hash_table_contains(binder->named, block))
        g_hash_table_insert(binder->named, block, define(binder, kind, block));
    return g_hash_table_lookup(binder->named, block);
}

// A BulletML file is a Bulletml block of that name.
static const BulletmlDef *file_as_bulletml(Binder *binder, const Value *value) {
    if (!file_has_extension(value->text, ".xml"))
        return NULL;
    Block *block = symbol_table_add(binder->symbols, KIND_BULLETML, value->text, value->where);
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
        found = art_as_renderable(reading, value);
    if (!found && kind == KIND_BULLETML)
        found = file_as_bulletml(reading.binder, value);
    if (found) {
        memcpy(field, &found, sizeof found);
        return true;
    }
    Nearest nearest = {.wanted = name};
    symbol_table_offer_names(reading.binder->symbols, kind, &nearest);
    for (Art art = 0; kind == KIND_RENDERABLE && art < ART_COUNT; art++)
        nearest_offer(&nearest, ART_NAMES[art]);
    g_autofree char *what = g_ascii_strdown(BLOCK_KINDS[kind].name, -1);
    return reject_name(reading, value, what, &nearest);
}

static bool read_member(Reading reading, const Value *value, void *field) {
    int choice = 0;
    if (!read_choice(reading, value, &choice))
        return false;
    *(uint64_t *)field = UINT64_C(1) << choice;
    return true;
}

static bool read_lanes(Reading reading, const Value *value, void *field) {
    const char *name = value->text ? value->text : "";
    Key key = KEY_COUNT;
    Lane lane = LANE_SCRATCH;
    if (g_ascii_strcasecmp(name, "any") == 0)
        *(LaneSet *)field = ~(LaneSet)0;
    else if (key_from_name(name, &key) && key_to_lane(key, &lane))
        *(LaneSet *)field = lane_bit(lane);
    else
        return reject(reading, value, "lanes: 1 to 26, S, P2-1 to P2-26, P2-S or any");
    return true;
}

// Returns the items that could be read. A single one needs no brackets.
static void *read_list(Reading reading, const Value *value, ReadItem *read, size_t item_size,
                       size_t *count) {
    bool is_one_point = read == read_point && value->items &&
                        (value->items->kind != VALUE_LIST || value_as_number(value->items));
    bool is_list = value->kind == VALUE_LIST && !is_one_point;
    size_t length = is_list ? value->item_count : 1;
    char *items = pool_allocate(reading.binder->pool, char, length *item_size);
    const Value *item = is_list ? value->items : value;
    *count = 0;
    for (size_t i = 0; i < length && item; i++, item = item->next)
        *count += read(reading, item, items + *count * item_size);
    return items;
}

static uint64_t read_bits(Reading reading, const Value *value, ReadItem *read) {
    size_t count = 0;
    const uint64_t *items = read_list(reading, value, read, sizeof(uint64_t), &count);
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= items[i];
    return bits;
}

#define READ_LIST(ListType, read)            \
    (((ListType *)field)->items = read_list( \
         reading, value, (read), sizeof *((ListType *)field)->items, &((ListType *)field)->count))

// Stores an entry's value in the field that `key` names. In values.c.
static void binder_set_key(Binder *binder, Definition *definition, const StageKey *key,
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
        *(unsigned *)field = (unsigned)read_bits(reading, value, read_member);
        break;
    case TYPE_LANES:
        *(LaneSet *)field = read_bits(reading, value, read_lanes);
        break;
    case TYPE_UNUSED:
        break;
    default:
        SINGLE[key->type](reading, value, field);
    }
}

// Gives a cannon its own copy of its shots, with the cannon's keys applied, so that
// the simulation has one place to look.

#define BEAM_RADIUS 5
#define BEAM_DAMAGE 20
#define SHELL_DAMAGE 25
#define SHORTEST_BEAM_BEATS 0.25
#define FULL_CIRCLE 360

typedef struct {
    Binder *binder;
    CannonDef *cannon;
    double speed_scale;
} Arming;

static size_t count_parts(DefinitionList shots) {
    size_t count = shots.count;
    for (size_t i = 0; i < shots.count && count <= LIMIT_PATTERN_PARTS; i++) {
        const ShotDef *shot = shots.items[i];
        count += shot->parts.count;
        for (size_t n = 0; n < shot->parts.count && count <= LIMIT_PATTERN_PARTS; n++)
            count += count_parts(((const PartDef *)shot->parts.items[n])->shots);
    }
    return count;
}

static DefinitionList join_lists(Pool *pool, DefinitionList first, DefinitionList second) {
    DefinitionList both = {.count = first.count + second.count};
    both.items = pool_allocate(pool, const void *, both.count);
    for (size_t i = 0; i < both.count; i++)
        both.items[i] = i < first.count ? first.items[i] : second.items[i - first.count];
    return both;
}

static void *new_default(Arming *arming, KindId kind) {
    Definition *definition =
        pool_copy(arming->binder->pool, BLOCK_KINDS[kind].defaults, BLOCK_KINDS[kind].size);
    *definition = arming->cannon->is;
    return definition;
}

static void append_item(Arming *arming, DefinitionList *list, const void *item) {
    *list = join_lists(arming->binder->pool, *list, (DefinitionList){.count = 1, .items = &item});
}

static int projectile_art(const CannonDef *cannon) {
    return cannon->projectile_renderable ? cannon->projectile_renderable->art : NOT_CHOSEN;
}

// The keys that shape only what leaves the muzzle, and not what that bursts into.
static void apply_muzzle_keys(Arming *arming, ShotDef *shot) {
    const CannonDef *cannon = arming->cannon;
    if (cannon->aim != NOT_CHOSEN && shot->origin == ORIGIN_MUZZLE)
        shot->aim = cannon->aim;
    shot->angle += cannon->angle;
    if (shot->count > 1) {
        double count = fmax(2, floor(shot->count * cannon->density + 0.5));
        // A gap keeps its width in pixels.
        shot->gap = (int)ceil(shot->gap * count / shot->count);
        shot->count = (int)count;
    }
    if (fabs(shot->arc) < FULL_CIRCLE)
        shot->arc = CLAMP(shot->arc * cannon->spread, -FULL_CIRCLE, FULL_CIRCLE);
    if (projectile_art(cannon) != NOT_CHOSEN && projectile_art(cannon) < ART_COUNT)
        shot->art = projectile_art(cannon);
    if (cannon->firing_angle > 0)
        shot->lob = cannon->firing_angle;
    if (cannon->projectile_speed == 0 && !shot->is_laser) {
        shot->is_laser = true;
        shot->duration =
            fmax(cannon->shot_duration - cannon->missile_exit_time, SHORTEST_BEAM_BEATS);
    }
    if (cannon->steering_projectile && !shot->is_laser) {
        shot->homes = true;
        append_item(arming, &shot->parts, new_default(arming, KIND_HOME));
    }
}

static void apply_damage(Arming *arming, ShotDef *shot) {
    const Damage *given = &arming->cannon->damage;
    bool is_shell = shot->lob > 0 && !shot->is_laser;
    Dice usual = {.base = art_damage((Art)shot->art)};
    shot->damage.type = DAMAGE_BULLET;
    if (shot->is_laser || is_shell) {
        usual.base = is_shell ? SHELL_DAMAGE : BEAM_DAMAGE;
        shot->damage.type = is_shell ? DAMAGE_BLAST : DAMAGE_BEAM;
    }
    if (given->type != NOT_CHOSEN)
        shot->damage.type = given->type;
    if (given->rolls.count > 0) {
        shot->damage.rolls = given->rolls;
        shot->damage.radii = given->radii;
    } else if (shot->damage.rolls.count == 0) {
        shot->damage.rolls = (DiceList){1, pool_copy(arming->binder->pool, &usual, sizeof usual)};
    }
    if (shot->damage.radii.count > 0)
        shot->blast = fmax(shot->damage.radii.items[shot->damage.radii.count - 1], 1);
}

static void settle_speed(ShotDef *shot, double scale) {
    if (is_given(shot->velocity.x)) {
        shot->toward = shot->velocity;
        shot->speed = point_length(shot->velocity);
    }
    shot->speed *= scale;
    shot->speed_to *= scale;
    shot->speed_step *= scale;
    shot->speed_scatter *= scale;
    shot->grow *= scale;
}

static void arm_shots(Arming *arming, DefinitionList *shots, bool leave_muzzle);

static void arm_parts(Arming *arming, ShotDef *shot) {
    Pool *pool = arming->binder->pool;
    shot->parts = join_lists(pool, shot->parts, (DefinitionList){0});
    for (size_t i = 0; i < shot->parts.count; i++) {
        PartDef *part = pool_copy(pool, shot->parts.items[i], sizeof(PartDef));
        part->to *= arming->speed_scale;
        part->pull = point_scale(part->pull, arming->speed_scale);
        arm_shots(arming, &part->shots, false);
        shot->parts.items[i] = part;
    }
}

static void arm_shots(Arming *arming, DefinitionList *shots, bool leave_muzzle) {
    CannonDef *cannon = arming->cannon;
    *shots = join_lists(arming->binder->pool, *shots, (DefinitionList){0});
    for (size_t i = 0; i < shots->count; i++) {
        ShotDef *shot = pool_copy(arming->binder->pool, shots->items[i], sizeof(ShotDef));
        shots->items[i] = shot;
        if (leave_muzzle)
            apply_muzzle_keys(arming, shot);
        apply_damage(arming, shot);
        settle_speed(shot, arming->speed_scale);
        if (!is_given(shot->radius))
            shot->radius = shot->is_laser ? BEAM_RADIUS : art_radius((Art)shot->art);
        // The stage's own picture dresses a bullet, but leaves it its size and its damage.
        if (leave_muzzle && projectile_art(cannon) >= ART_COUNT)
            shot->art = projectile_art(cannon);
        shot->hit_effect = cannon->hit_effect;
        shot->hit_sounds = cannon->hit_sounds;
        if (shot->aim == AIM_SHIP)
            *(shot->is_laser ? &cannon->aims_beams : &cannon->aims_shots) = true;
        if ((double)shot->count * shot->layers * (double)MAX(shot->points.count, 1) >
            LIMIT_ROUND_BULLETS)
            block_reader_report(arming->binder->reader, SEVERITY_ERROR, shot->is.block->where,
                                "this fires more than the limit of %d bullets at once",
                                LIMIT_ROUND_BULLETS);
        if (!leave_muzzle && shot->origin != ORIGIN_MUZZLE)
            block_reader_report(arming->binder->reader, SEVERITY_ERROR, shot->is.block->where,
                                "a burst starts where its bullet is, so it takes no 'origin'");
        arm_parts(arming, shot);
    }
}

static double speed_scale_for(const CannonDef *cannon) {
    ShotDef first = *(const ShotDef *)cannon->shots.items[0];
    settle_speed(&first, 1);
    if (cannon->projectile_speed > 0 && fabs(first.speed) >= 1)
        return cannon->speed_scale * cannon->projectile_speed / fabs(first.speed);
    return cannon->speed_scale;
}

static const char *pattern_name(const CannonDef *cannon) {
    if (cannon->pattern || cannon->bulletml)
        return cannon->pattern ? cannon->pattern->is.name : cannon->bulletml->is.name;
    if (cannon->own_shots.count > 0 && *cannon->is.name)
        return cannon->is.name;
    const ShotDef *first = cannon->shots.items[0];
    if (first->is_laser)
        return "beam";
    return first->lob > 0 ? "shell" : "shot";
}

void cannon_arm(Binder *binder, CannonDef *cannon) {
    Arming arming = {.binder = binder, .cannon = cannon};
    Location where = cannon->is.block->where;
    DefinitionList borrowed = cannon->pattern ? cannon->pattern->shots : (DefinitionList){0};
    if (count_parts(borrowed) + count_parts(cannon->own_shots) > LIMIT_PATTERN_PARTS) {
        block_reader_report(binder->reader, SEVERITY_ERROR, where,
                            "this fires more than the limit of %d shots and parts",
                            LIMIT_PATTERN_PARTS);
        return;
    }
    cannon->shots = join_lists(binder->pool, borrowed, cannon->own_shots);
    if (cannon->bulletml && cannon->shots.count > 0)
        block_reader_report(binder->reader, SEVERITY_ERROR, where,
                            "a cannon fires BulletML or a pattern, not both");
    if (cannon->shots.count == 0) {
        // BulletML's bullets take their looks and damage from this one too.
        ShotDef *shot = new_default(&arming, KIND_SHOT);
        shot->aim = AIM_SHIP;
        shot->art = cannon->bulletml ? ART_RICE : ART_ORB;
        append_item(&arming, &cannon->shots, shot);
    }
    arming.speed_scale = speed_scale_for(cannon);
    arm_shots(&arming, &cannon->shots, true);
    cannon->pattern_name = pattern_name(cannon);
}

#define DEFAULT_SHIP "ship"

static void report_unknown_key(Binder *binder, KindId kind, const Entry *entry) {
    Nearest nearest = {.wanted = entry->key};
    const BlockKind *row = &BLOCK_KINDS[kind];
    for (size_t run = 0; run < G_N_ELEMENTS(row->key_runs); run++)
        for (const StageKey *key = row->key_runs[run]; key && key->name; key++)
            nearest_offer(&nearest, key->name);
    g_autofree char *what = g_strconcat(row->name, " key", NULL);
    report_unknown(binder->reader, SEVERITY_ERROR, entry->where, what, &nearest);
}

// Adds the keys that it sets to `given`.
static void set_keys(Binder *binder, Bound bound, const Block *block, GPtrArray *given) {
    guint inherited = given->len;
    for (const Entry *entry = block->entries; entry; entry = entry->next) {
        const StageKey *key = block_kind_key(bound.kind, entry->key);
        if (!key) {
            report_unknown_key(binder, bound.kind, entry);
            continue;
        }
        guint index = inherited;
        while (index < given->len && given->pdata[index] != key)
            index++;
        if (index < given->len)
            block_reader_report(binder->reader, SEVERITY_WARNING, entry->where,
                                "'%s' is given twice; this one counts", key->name);
        else
            g_ptr_array_add(given, (void *)key);
        binder_set_key(binder, bound.definition, key, entry->value);
    }
}

static void require_keys(Binder *binder, Bound bound, GPtrArray *given) {
    const BlockKind *row = &BLOCK_KINDS[bound.kind];
    for (size_t run = 0; run < G_N_ELEMENTS(row->key_runs); run++)
        for (const StageKey *key = row->key_runs[run]; key && key->name; key++)
            if (key->is_required && !g_ptr_array_find(given, key, NULL))
                block_reader_report(binder->reader, SEVERITY_ERROR, bound.definition->block->where,
                                    "this %s needs '%s'", row->name, key->name);
}

static void report_stray_child(Binder *binder, const BlockKind *parent, const Block *child) {
    if (block_kind_find(child->kind) < KIND_COUNT) {
        block_reader_report(binder->reader, SEVERITY_ERROR, child->where,
                            "%s blocks cannot hold %s blocks", parent->name, child->kind);
        return;
    }
    Nearest nearest = {.wanted = child->kind};
    for (size_t i = 0; i < parent->child_count; i++)
        nearest_offer(&nearest, BLOCK_KINDS[parent->children[i].kind].name);
    nearest_offer(&nearest, "Standard");
    nearest_offer(&nearest, "Hyper");
    report_unknown(binder->reader, SEVERITY_ERROR, child->where, "kind of block", &nearest);
}

// The list's memory doubles whenever its count reaches a power of two.
static void append(Pool *pool, DefinitionList *list, const void *item) {
    if ((list->count & (list->count - 1)) == 0) {
        const void **items = pool_allocate(pool, const void *, MAX(2 * list->count, 1));
        for (size_t i = 0; i < list->count; i++)
            items[i] = list->items[i];
        list->items = items;
    }
    list->items[list->count++] = item;
}

static void add_child(Binder *binder, Bound parent, const Block *child) {
    const BlockKind *row = &BLOCK_KINDS[parent.kind];
    KindId kind = block_kind_find(child->kind);
    for (size_t i = 0; i < row->child_count; i++) {
        if (row->children[i].kind == kind) {
            void *list = (char *)parent.definition + row->children[i].offset;
            append(binder->pool, list, define(binder, kind, child));
            return;
        }
    }
    report_stray_child(binder, row, child);
}

static int variant_of(const Block *block) {
    return text_index(block->kind, DIFFICULTY_NAMES, DIFFICULTY_COUNT);
}

// Easy starts from standard, so its own blocks come last wherever they stand.
static void fill(Binder *binder, Bound bound, const Block *block, GPtrArray *given) {
    bool is_easy = binder->difficulty == DIFFICULTY_EASY;
    set_keys(binder, bound, block, given);
    for (const Block *child = block->blocks; child; child = child->next) {
        if (variant_of(child) < 0)
            add_child(binder, bound, child);
        else if (variant_of(child) == (int)(is_easy ? DIFFICULTY_STANDARD : binder->difficulty))
            fill(binder, bound, child, given);
    }
    for (const Block *child = block->blocks; is_easy && child; child = child->next)
        if (variant_of(child) == DIFFICULTY_EASY)
            fill(binder, bound, child, given);
}

static void fill_queued(Binder *binder) {
    g_autoptr(GPtrArray) given = g_ptr_array_new();
    for (guint i = 0; i < binder->bound->len; i++) {
        Bound bound = g_array_index(binder->bound, Bound, i);
        g_ptr_array_set_size(given, 0);
        fill(binder, bound, bound.definition->block, given);
        require_keys(binder, bound, given);
        if (bound.kind == KIND_STAGE && !((StageDef *)bound.definition)->ship)
            ((StageDef *)bound.definition)->ship = binder_find(binder, KIND_ENTITY, DEFAULT_SHIP);
    }
}

const StageDef *bind_stage(SymbolTable *symbols, Difficulty difficulty) {
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Bound));
    Binder binder = {.symbols = symbols,
                     .reader = symbols->reader,
                     .pool = symbols->reader->pool,
                     .difficulty = difficulty,
                     .named = named,
                     .bound = all};
    const StageDef *stage = binder_find(&binder, KIND_STAGE, "");
    for (const Block *block = symbols->own.blocks; block; block = block->next) {
        KindId kind = block_kind_find(block->kind);
        if (kind != KIND_STAGE && kind != KIND_COUNT)
            binder_find(&binder, kind, block->name);
    }
    fill_queued(&binder);
    // The checks may rely on every key being sound.
    if (binder.reader->error_count > 0)
        return stage;
    for (guint i = 0; i < all->len; i++) {
        Bound bound = g_array_index(all, Bound, i);
        binder_finish(&binder, bound.kind, bound.definition);
    }
    return stage;
}
