#include "commands/skin/given_state.h"

#include "skin/names.h"

#include <math.h>
#include <string.h>

typedef struct {
    SkinNameKind kind;
    char *name;
    int index;
    char *text; // what followed the `=`
    double number;
} Setting;

struct GivenState {
    GArray *settings;
    GArray *names, *values;
    SkinScene scene;
};

static void setting_clear(void *data) {
    Setting *setting = data;
    g_free(setting->name);
    g_free(setting->text);
}

GivenState *given_state_new(void) {
    GivenState *given = g_new0(GivenState, 1);
    given->settings = g_array_new(FALSE, FALSE, sizeof(Setting));
    g_array_set_clear_func(given->settings, setting_clear);
    given->names = g_array_new(FALSE, TRUE, sizeof(SkinName));
    given->values = g_array_new(FALSE, TRUE, sizeof(SkinValue));
    return given;
}

void given_state_free(GivenState *given) {
    g_array_unref(given->settings);
    g_array_unref(given->names);
    g_array_unref(given->values);
    g_free(given);
}

static double read_number(const char *text) {
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    return end > text && !*end && isfinite(number) ? number : NAN;
}

static Setting read_setting(SkinNameKind kind, const char *argument) {
    const char *equals = strchr(argument, '=');
    size_t length = strcspn(argument, "[=");
    Setting setting = {kind, g_strndup(argument, length), NO_INDEX, NULL, 0};
    if (argument[length] == '[')
        setting.index = (int)MIN(g_ascii_strtoull(argument + length + 1, NULL, 10), G_MAXINT);
    if (equals) {
        setting.text = g_utf8_make_valid(equals + 1, -1);
        setting.number = read_number(equals + 1);
    }
    return setting;
}

bool given_state_read(GivenState *given, const Invocation *invocation, SkinNameKind kind,
                      char **arguments) {
    for (; arguments && *arguments; arguments++) {
        Setting setting = read_setting(kind, *arguments);
        g_array_append_val(given->settings, setting);
        bool is_valid = *setting.name && (setting.text != NULL) == (kind != SKIN_FLAG) &&
                        (kind != SKIN_TIMER || !isnan(setting.number));
        if (!is_valid) {
            command_usage_error(invocation, "expected %s, not '%s'",
                                kind == SKIN_TIMER  ? "--timer NAME=ELAPSED"
                                : kind == SKIN_FLAG ? "--on CONDITION"
                                                    : "--value NAME=N",
                                *arguments);
            return false;
        }
    }
    return true;
}

static NameTable table_of(const GivenState *given) {
    return (NameTable){&g_array_index(given->names, SkinName, 0), (int)given->names->len};
}

static bool set(GivenState *given, int slot, SkinValue value) {
    if (slot != NO_SLOT)
        g_array_index(given->values, SkinValue, slot) = value;
    return slot != NO_SLOT;
}

static int find(const GivenState *given, const Setting *setting, SkinNameKind kind) {
    return names_find(table_of(given), kind, setting->name, setting->index);
}

// Sets every value that goes by the name, such as both the number and the bargraph `score`.
static bool apply(GivenState *given, const Setting *setting) {
    SkinValue on = {.on = true, .number = setting->number};
    if (setting->kind == SKIN_TIMER)
        return set(given, find(given, setting, SKIN_TIMER), on);
    if (setting->kind == SKIN_FLAG) {
        int timer = find(given, setting, SKIN_TIMER);
        if (timer != NO_SLOT)
            g_array_index(given->values, SkinValue, timer).on = true;
        SkinValue picture = {.picture = {1, NAN, NAN}};
        return set(given, find(given, setting, SKIN_FLAG), on) ||
               set(given, find(given, setting, SKIN_PICTURE), picture) || timer != NO_SLOT;
    }
    bool is_known = set(given, find(given, setting, SKIN_TEXT), (SkinValue){.text = setting->text});
    if (isnan(setting->number))
        return is_known;
    is_known |= set(given, find(given, setting, SKIN_NUMBER), on);
    return set(given, names_find_bar(table_of(given), setting->name), on) || is_known;
}

static void add_name(GivenState *given, const Setting *setting) {
    SkinNameKind kind =
        setting->kind == SKIN_NUMBER && isnan(setting->number) ? SKIN_TEXT : setting->kind;
    g_autoptr(GStringChunk) storage = g_string_chunk_new(1);
    Nearest nearest = {.wanted = setting->name};
    names_offer(table_of(given), 1U << kind, &nearest, storage);
    g_autofree char *hint = nearest_hint(&nearest);
    command_warn(NULL, "the %s scene has no %s '%s'%s", given->scene.name, name_kind_word(kind),
                 setting->name, hint);
    SkinName name = {kind, setting->name, .doc = ""};
    g_array_append_val(given->names, name);
    g_array_set_size(given->values, given->names->len);
}

const SkinScene *given_state_extend(GivenState *given, const SkinScene *scene) {
    given->scene = *scene;
    g_array_append_vals(given->names, scene->names, (guint)scene->name_count);
    g_array_set_size(given->values, given->names->len);
    for (guint i = 0; i < given->settings->len; i++) {
        const Setting *setting = &g_array_index(given->settings, Setting, i);
        if (!apply(given, setting)) {
            add_name(given, setting);
            apply(given, setting);
        }
    }
    given->scene.names = table_of(given).names;
    given->scene.name_count = table_of(given).count;
    return &given->scene;
}

const SkinValue *given_state_values(const GivenState *given) {
    return &g_array_index(given->values, SkinValue, 0);
}
