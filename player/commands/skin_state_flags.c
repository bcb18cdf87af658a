#include "commands/skin_state_flags.h"

#include "skin/names.h"

#include <math.h>
#include <string.h>

typedef struct {
    SkinNameKind kind;
    char *name;
    int index;
    char *text; // what followed the `=`
    double number;
} StateFlag;

struct SkinStateFlags {
    GArray *flags;
    GArray *names, *values;
    SkinScene scene;
};

static void flag_clear(void *data) {
    StateFlag *flag = data;
    g_free(flag->name);
    g_free(flag->text);
}

SkinStateFlags *skin_state_flags_new(void) {
    SkinStateFlags *given = g_new0(SkinStateFlags, 1);
    given->flags = g_array_new(FALSE, FALSE, sizeof(StateFlag));
    g_array_set_clear_func(given->flags, flag_clear);
    given->names = g_array_new(FALSE, TRUE, sizeof(SkinName));
    given->values = g_array_new(FALSE, TRUE, sizeof(SkinValue));
    return given;
}

void skin_state_flags_free(SkinStateFlags *given) {
    g_array_unref(given->flags);
    g_array_unref(given->names);
    g_array_unref(given->values);
    g_free(given);
}

static double read_number(const char *text) {
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    return end > text && !*end && isfinite(number) ? number : NAN;
}

static StateFlag read_flag(SkinNameKind kind, const char *argument) {
    const char *equals = strchr(argument, '=');
    size_t length = strcspn(argument, "[=");
    StateFlag flag = {kind, g_strndup(argument, length), NO_INDEX, NULL, 0};
    if (argument[length] == '[')
        flag.index = (int)MIN(g_ascii_strtoull(argument + length + 1, NULL, 10), G_MAXINT);
    if (equals) {
        flag.text = g_utf8_make_valid(equals + 1, -1);
        flag.number = read_number(equals + 1);
    }
    return flag;
}

bool skin_state_flags_read(SkinStateFlags *given, const Invocation *invocation, SkinNameKind kind,
                           char **arguments) {
    for (; arguments && *arguments; arguments++) {
        StateFlag flag = read_flag(kind, *arguments);
        g_array_append_val(given->flags, flag);
        bool is_valid = *flag.name && (flag.text != NULL) == (kind != SKIN_FLAG) &&
                        (kind != SKIN_TIMER || !isnan(flag.number));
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

static NameTable table_of(const SkinStateFlags *given) {
    return (NameTable){&g_array_index(given->names, SkinName, 0), (int)given->names->len};
}

static bool set(SkinStateFlags *given, int slot, SkinValue value) {
    if (slot != NO_SLOT)
        g_array_index(given->values, SkinValue, slot) = value;
    return slot != NO_SLOT;
}

static int find(const SkinStateFlags *given, const StateFlag *flag, SkinNameKind kind) {
    return names_find(table_of(given), kind, flag->name, flag->index);
}

// Sets every value that goes by the name, such as both the number and the bargraph `score`.
static bool apply(SkinStateFlags *given, const StateFlag *flag) {
    SkinValue on = {.on = true, .number = flag->number};
    if (flag->kind == SKIN_TIMER)
        return set(given, find(given, flag, SKIN_TIMER), on);
    if (flag->kind == SKIN_FLAG) {
        int timer = find(given, flag, SKIN_TIMER);
        if (timer != NO_SLOT)
            g_array_index(given->values, SkinValue, timer).on = true;
        SkinValue picture = {.picture = {1, NAN, NAN}};
        return set(given, find(given, flag, SKIN_FLAG), on) ||
               set(given, find(given, flag, SKIN_PICTURE), picture) || timer != NO_SLOT;
    }
    bool is_known = set(given, find(given, flag, SKIN_TEXT), (SkinValue){.text = flag->text});
    if (isnan(flag->number))
        return is_known;
    is_known |= set(given, find(given, flag, SKIN_NUMBER), on);
    return set(given, names_find_bar(table_of(given), flag->name), on) || is_known;
}

static void add_name(SkinStateFlags *given, const StateFlag *flag) {
    SkinNameKind kind = flag->kind == SKIN_NUMBER && isnan(flag->number) ? SKIN_TEXT : flag->kind;
    g_autoptr(GStringChunk) storage = g_string_chunk_new(1);
    Nearest nearest = {.wanted = flag->name};
    names_offer(table_of(given), 1U << kind, &nearest, storage);
    g_autofree char *hint = nearest_hint(&nearest);
    command_warn(NULL, "the %s scene has no %s '%s'%s", given->scene.name, name_kind_word(kind),
                 flag->name, hint);
    SkinName name = {kind, flag->name, .doc = ""};
    g_array_append_val(given->names, name);
    g_array_set_size(given->values, given->names->len);
}

const SkinScene *skin_state_flags_extend(SkinStateFlags *given, const SkinScene *scene) {
    given->scene = *scene;
    g_array_append_vals(given->names, scene->names, (guint)scene->name_count);
    g_array_set_size(given->values, given->names->len);
    for (guint i = 0; i < given->flags->len; i++) {
        const StateFlag *flag = &g_array_index(given->flags, StateFlag, i);
        if (!apply(given, flag)) {
            add_name(given, flag);
            apply(given, flag);
        }
    }
    given->scene.names = table_of(given).names;
    given->scene.name_count = table_of(given).count;
    return &given->scene;
}

const SkinValue *skin_state_flags_values(const SkinStateFlags *given) {
    return &g_array_index(given->values, SkinValue, 0);
}
