#include "skin/beatoraja/header.h"

#include "base/limits.h"
#include "base/text.h"
#include "skin/beatoraja/fields.h"
#include "skin/names.h"

#include <string.h>

#define BY_NUMBER "op:"

enum { RANDOM_OPTION = -1, LONGEST_WAIT_MS = 600000, LARGEST_OFFSET = 9999, MOST_CHOICES = 5000 };

static const struct {
    int type;
    const char *scene;
    Mode mode;
} TYPES[] = {
    {0, "play", MODE_7K},   {1, "play", MODE_5K},   {2, "play", MODE_14K},   {3, "play", MODE_10K},
    {4, "play", MODE_9K},   {16, "play", MODE_24K}, {17, "play", MODE_48K},  {5, "select", MODE_7K},
    {6, "decide", MODE_7K}, {7, "result", MODE_7K}, {15, "course", MODE_7K},
};

// beatoraja takes any other size for the first of these.
static const int CANVASES[][2] = {
    {1280, 720},  {640, 480},   {800, 600},   {1024, 768},  {1280, 960},
    {1366, 768},  {1400, 1050}, {1600, 900},  {1600, 1200}, {1680, 1050},
    {1920, 1080}, {1920, 1200}, {2048, 1536}, {2560, 1440}, {3840, 2160},
};

// The offsets that every play skin has.
static const struct {
    int id;
    const char *name, *fields;
} PLAY_OFFSETS[] = {
    {OFFSET_WHOLE_SCREEN, "All offset(%)", "xywh"},
    {30, "Notes offset", "h"},
    {32, "Judge offset", "xywha"},
    {33, "Judge Detail offset", "xywha"},
};

// Text to show, from a script in whatever encoding.
static const char *shown(lua_State *lua, const char *text) {
    if (!text || g_utf8_validate(text, -1, NULL))
        return text ? text : "";
    char copy[3 * LIMIT_SKIN_TEXT_LENGTH + 1];
    char *decoded = text_decode_8bit(text, strlen(text));
    g_strlcpy(copy, decoded, sizeof copy);
    g_free(decoded);
    return sandbox_keep_text(lua, copy);
}

static double seconds(lua_State *lua, int skin, const char *name) {
    int time_ms = field_int(lua, skin, name, 0);
    return CLAMP(time_ms, 0, LONGEST_WAIT_MS) / 1000.0;
}

static void read_type(lua_State *lua, int skin, const SkinSetup *setup, Place place,
                      SkinInfo *info) {
    int type = field_int(lua, skin, "type", -1);
    if (type < 0)
        sandbox_raise(lua, place, "this is no skin: it gives no `type`");
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++) {
        if (TYPES[i].type != type)
            continue;
        if (setup->scene && !g_str_equal(setup->scene->name, TYPES[i].scene))
            sandbox_raise(lua, place,
                          lua_pushfstring(lua, "this skin is for the %s screen, not for %s",
                                          TYPES[i].scene, setup->scene->name));
        info->scene = setup->scene ? setup->scene : scene_find(setup->scenes, TYPES[i].scene);
        if (!info->scene)
            break;
        info->modes = info->scene->has_lanes ? 1U << TYPES[i].mode : (1U << MODE_COUNT) - 1;
        info->has_held_panels = g_str_equal(TYPES[i].scene, "select");
        return;
    }
    sandbox_raise(lua, place,
                  lua_pushfstring(lua,
                                  "type %d is for a screen that Beatfall draws itself, or lacks; "
                                  "it takes play, select, decide, result and course result",
                                  type));
}

void header_read(lua_State *lua, int skin, const SkinSetup *setup, Place place, SkinInfo *info) {
    read_type(lua, skin, setup, place, info);
    info->title = shown(lua, field_text(lua, skin, "name"));
    info->author = shown(lua, field_text(lua, skin, "author"));
    header_read_measures(lua, skin, info);
}

void header_read_measures(lua_State *lua, int skin, SkinInfo *info) {
    int width = field_int(lua, skin, "w", 0), height = field_int(lua, skin, "h", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(CANVASES); i++) {
        if (i == 0 || (CANVASES[i][0] == width && CANVASES[i][1] == height)) {
            info->width = (float)CANVASES[i][0];
            info->height = (float)CANVASES[i][1];
        }
    }
    info->start_input_s = seconds(lua, skin, "input");
    info->scene_time_s = seconds(lua, skin, "scene");
    info->fade_out_s = seconds(lua, skin, "fadeout");
    info->load_end_s = seconds(lua, skin, "loadend");
    info->ready_s = seconds(lua, skin, "playstart");
    info->close_s = seconds(lua, skin, "close");
    info->finish_s = MUSIC_END_AFTER_S + seconds(lua, skin, "finishmargin");
}

Mode header_mode(const SkinInfo *info) {
    return info->scene->has_lanes ? (Mode)g_bit_nth_lsf(info->modes, -1) : MODE_7K;
}

// ---- Choices ----

typedef struct {
    lua_State *lua;
    const SkinSetup *setup;
    SkinPack *pack;
    Properties *properties;
    int config; // `skin_config`, on the stack
    OwnOptions options;
    SkinChoice *choices; // with the tag of its category as each one's `group`
    int choice_count;
} Chooser;

static const char *stored_choice(const Chooser *chooser, const char *title) {
    const SkinSetup *setup = chooser->setup;
    return setup->chosen ? setup->chosen(setup->data, title) : NULL;
}

static void add_choice(Chooser *chooser, SkinChoice choice) {
    if (chooser->choice_count == MOST_CHOICES)
        sandbox_stop(chooser->lua, "there are too many choices (the limit is %d)", MOST_CHOICES);
    chooser->choices[chooser->choice_count++] = choice;
}

// Sets skin_config.TABLE[name] to the value on top of the stack.
static void configure(const Chooser *chooser, const char *table, const char *name) {
    lua_State *lua = chooser->lua;
    lua_getfield(lua, chooser->config, table);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, name ? name : "");
    lua_pop(lua, 1);
}

static int index_of(const char *const *labels, const char *label) {
    for (int i = 0; label && labels[i]; i++) {
        if (g_str_equal(labels[i], label))
            return i;
    }
    return -1;
}

// Adds the label that leaves the choice to chance, unless the skin has one so called.
static void offer_random(const char **labels, int count) {
    if (count > 1 && index_of(labels, RANDOM_LABEL) < 0)
        labels[count] = RANDOM_LABEL;
}

static int chosen_item(const Chooser *chooser, const SkinChoice *choice, const int *ids,
                       int count) {
    const char *stored = stored_choice(chooser, choice->title);
    int index = index_of(choice->labels, stored);
    if (index < 0 && stored && g_str_has_prefix(stored, BY_NUMBER)) {
        gint64 id = g_ascii_strtoll(stored + strlen(BY_NUMBER), NULL, 10);
        index = id == RANDOM_OPTION ? index_of(choice->labels, RANDOM_LABEL) : -1;
        for (int i = count - 1; i >= 0; i--)
            index = ids[i] == id ? i : index;
    }
    return index >= 0 ? index : index_of(choice->labels, choice->initial);
}

static void choose_option(Chooser *chooser, int property) {
    lua_State *lua = chooser->lua;
    OwnOptions *options = &chooser->options;
    const char *name = field_text(lua, property, "name");
    FieldList items = field_list(lua, property, "item");
    int count = items.count;
    if (options->count + count > LIMIT_SKIN_ELEMENTS)
        sandbox_stop(lua, "there are too many options (the limit is %d)", LIMIT_SKIN_ELEMENTS);
    const char **labels = sandbox_keep(lua, (size_t)(count + 2) * sizeof *labels);
    int *ids = options->all + options->count;
    while (field_list_next(&items)) {
        labels[items.index] = shown(lua, field_text(lua, items.item, "name"));
        options->all[options->count++] = field_int(lua, items.item, "op", 0);
    }
    int id = RANDOM_OPTION;
    if (count > 0) {
        offer_random(labels, count);
        int initial = index_of(labels, shown(lua, field_text(lua, property, "def")));
        SkinChoice choice = {shown(lua, name), .labels = labels, .initial = labels[MAX(initial, 0)],
                             .group = field_text(lua, property, "category")};
        int index = chosen_item(chooser, &choice, ids, count);
        choice.chosen = labels[index];
        add_choice(chooser, choice);
        id = options->chosen[options->chosen_count++] =
            ids[index < count ? index : g_random_int_range(0, count)];
        lua_getfield(lua, chooser->config, "enabled_options");
        lua_pushinteger(lua, id);
        lua_rawseti(lua, -2, options->chosen_count);
    }
    lua_pushinteger(lua, id);
    configure(chooser, "option", name);
}

// By its whole name or, failing that, without its extension; in either case.
static int file_index(const char *const *names, const char *wanted) {
    int found = -1;
    for (int i = 0; wanted && names[i]; i++) {
        const char *dot = strrchr(names[i], '.');
        if (g_ascii_strcasecmp(names[i], wanted) == 0)
            return i;
        if (found < 0 && dot && (size_t)(dot - names[i]) == strlen(wanted) &&
            g_ascii_strncasecmp(names[i], wanted, strlen(wanted)) == 0)
            found = i;
    }
    return found;
}

static void choose_file(Chooser *chooser, int filepath) {
    lua_State *lua = chooser->lua;
    const char *name = field_text(lua, filepath, "name"), *path = field_text(lua, filepath, "path");
    const char *initial = shown(lua, field_text(lua, filepath, "def"));
    const char *const *found = skin_pack_candidates(chooser->pack, path ? path : "");
    int count = (int)g_strv_length((char **)found);
    const char **labels = sandbox_keep(lua, (size_t)(count + 2) * sizeof *labels);
    for (int i = 0; i < count; i++)
        labels[i] = sandbox_keep_text(lua, found[i]);
    const char *file = initial;
    if (count > 0) {
        offer_random(labels, count);
        int usual = MAX(file_index(labels, initial), 0);
        int index = file_index(labels, stored_choice(chooser, shown(lua, name)));
        index = index >= 0 ? index : usual;
        add_choice(chooser, (SkinChoice){shown(lua, name), labels[index], labels,
                                         .group = field_text(lua, filepath, "category"),
                                         .initial = labels[usual]});
        file = labels[index < count ? index : g_random_int_range(0, count)];
        skin_pack_choose(chooser->pack, path, file);
    }
    lua_pushstring(lua, file);
    configure(chooser, "file_path", name);
}

static void choose_offset(Chooser *chooser, int id, const char *name, const char *fields,
                          const char *tag) {
    lua_State *lua = chooser->lua;
    lua_newtable(lua);
    for (int field = 0; field < OFFSET_FIELD_COUNT; field++) {
        char letter[] = {OFFSET_FIELDS[field], '\0'};
        int value = 0;
        if (strchr(fields, *letter)) {
            const char *title =
                sandbox_keep_text(lua, lua_pushfstring(lua, "%s - %s", shown(lua, name), letter));
            const char *stored = stored_choice(chooser, title);
            gint64 number = stored ? g_ascii_strtoll(stored, NULL, 10) : 0;
            value = (int)CLAMP(number, -LARGEST_OFFSET, LARGEST_OFFSET);
            add_choice(chooser,
                       (SkinChoice){title,
                                    sandbox_keep_text(lua, lua_pushfstring(lua, "%d", value)),
                                    .group = tag, .initial = "0", .is_number = true,
                                    .min = -LARGEST_OFFSET, .max = LARGEST_OFFSET, .step = 1});
            lua_pop(lua, 2);
        }
        if (id > 0 && id < OFFSET_COUNT)
            properties_offset(chooser->properties, id)[field] = (float)value;
        lua_pushinteger(lua, value);
        lua_setfield(lua, -2, letter);
    }
    configure(chooser, "offset", name);
}

static void choose_offsets(Chooser *chooser, int skin, bool is_for_play) {
    lua_State *lua = chooser->lua;
    for (FieldList list = field_list(lua, skin, "offset"); field_list_next(&list);) {
        char fields[OFFSET_FIELD_COUNT + 1] = "";
        for (int field = 0, count = 0; field < OFFSET_FIELD_COUNT; field++) {
            if (field_bool(lua, list.item, (char[]){OFFSET_FIELDS[field], '\0'}, false))
                fields[count++] = OFFSET_FIELDS[field];
        }
        choose_offset(chooser, field_int(lua, list.item, "id", 0),
                      field_text(lua, list.item, "name"), fields,
                      field_text(lua, list.item, "category"));
    }
    for (size_t i = 0; is_for_play && i < G_N_ELEMENTS(PLAY_OFFSETS); i++)
        choose_offset(chooser, PLAY_OFFSETS[i].id, PLAY_OFFSETS[i].name, PLAY_OFFSETS[i].fields,
                      NULL);
}

// Moves the choices with this tag, or for NULL all that are left, to the end of `ordered`.
static void take_tagged(Chooser *chooser, const char *tag, const char *group, SkinChoice *ordered,
                        int *count) {
    for (SkinChoice *choice = chooser->choices; choice < chooser->choices + chooser->choice_count;
         choice++) {
        if (choice->title && (!tag || g_strcmp0(choice->group, tag) == 0)) {
            choice->group = group;
            ordered[(*count)++] = *choice;
            choice->title = NULL;
        }
    }
}

static void order_by_category(Chooser *chooser, int skin, SkinInfo *info) {
    lua_State *lua = chooser->lua;
    SkinChoice *ordered = sandbox_keep(lua, (size_t)chooser->choice_count * sizeof *ordered);
    int count = 0;
    for (FieldList groups = field_list(lua, skin, "category"); field_list_next(&groups);) {
        const char *group = shown(lua, field_text(lua, groups.item, "name"));
        for (FieldList tags = field_list(lua, groups.item, "item"); field_list_next(&tags);) {
            if (lua_isstring(lua, tags.item))
                take_tagged(chooser, lua_tostring(lua, tags.item), group, ordered, &count);
        }
    }
    take_tagged(chooser, NULL, NULL, ordered, &count);
    info->choices = ordered;
    info->choice_count = count;
}

static int config_get_path(lua_State *lua) {
    SkinPack *pack = lua_touserdata(lua, lua_upvalueindex(1));
    sandbox_check(lua);
    lua_pushstring(lua, skin_pack_expand(pack, luaL_checkstring(lua, 1)));
    return 1;
}

OwnOptions header_choose(lua_State *lua, int skin, const SkinSetup *setup, SkinPack *pack,
                         Properties *properties, SkinInfo *info) {
    static const char *const TABLES[] = {"option", "enabled_options", "file_path", "offset"};
    int top = lua_gettop(lua);
    Chooser chooser = {lua, setup, pack, properties,
                       .choices = lua_newuserdata(lua, MOST_CHOICES * sizeof(SkinChoice))};
    chooser.options.all = sandbox_keep(lua, LIMIT_SKIN_ELEMENTS * sizeof(int));
    chooser.options.chosen = sandbox_keep(lua, MOST_CHOICES * sizeof(int));
    lua_newtable(lua);
    chooser.config = lua_gettop(lua);
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++) {
        lua_newtable(lua);
        lua_setfield(lua, chooser.config, TABLES[i]);
    }
    lua_pushlightuserdata(lua, pack);
    lua_pushcclosure(lua, config_get_path, 1);
    lua_setfield(lua, chooser.config, "get_path");

    for (FieldList list = field_list(lua, skin, "property"); field_list_next(&list);)
        choose_option(&chooser, list.item);
    for (FieldList list = field_list(lua, skin, "filepath"); field_list_next(&list);)
        choose_file(&chooser, list.item);
    choose_offsets(&chooser, skin, info->scene->has_lanes);
    order_by_category(&chooser, skin, info);
    lua_setglobal(lua, "skin_config");
    lua_settop(lua, top);
    return chooser.options;
}
