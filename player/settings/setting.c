#include "settings/setting.h"

#include "base/error.h"
#include "base/text.h"

#include <math.h>

bool setting_find(const char *key, SettingId *id, GError **error) {
    Nearest nearest = {.wanted = key};
    for (SettingId candidate = 0; candidate < SETTING_COUNT; candidate++) {
        if (g_ascii_strcasecmp(key, setting_get(candidate)->key) == 0) {
            *id = candidate;
            return true;
        }
    }
    for (SettingId candidate = 0; candidate < SETTING_COUNT; candidate++)
        nearest_offer(&nearest, setting_get(candidate)->key);
    g_autofree char *hint = nearest_hint(&nearest);
    return error_set(error, ERROR_NOT_FOUND, "unknown setting '%s'%s", key, hint);
}

bool setting_is_per_mode(SettingId id) {
    return id <= SETTING_ASSIST_BPM_GUIDE ||
           (id >= SETTING_TIMING_AUDIO_OFFSET && id <= SETTING_TIMING_AUTO_ADJUST);
}

bool setting_find_in_mode(const char *key, SettingId *id, Mode *mode, GError **error) {
    g_auto(GStrv) parts = g_strsplit(key, ".", 2);
    if (g_strv_length(parts) < 2 || !mode_from_name(parts[0], mode)) {
        *mode = SETTING_ALL_MODES;
        return setting_find(key, id, error);
    }
    if (!setting_find(parts[1], id, error))
        return false;
    return setting_is_per_mode(*id) ||
           error_set(error, ERROR_BAD_INPUT, "%s is the same in every key mode",
                     setting_get(*id)->key);
}

char *setting_key_in_mode(SettingId id, Mode mode) {
    const char *key = setting_get(id)->key;
    return mode == SETTING_ALL_MODES ? g_strdup(key) : g_strjoin(".", mode_name(mode), key, NULL);
}

bool setting_find_skin(const char *scene, Mode mode, SettingId *id) {
    g_autofree char *key = g_str_equal(scene, "play")
                               ? g_strconcat("skins.play_", mode_name(mode), NULL)
                               : g_strconcat("skins.", scene, NULL);
    return setting_find(key, id, NULL);
}

char *setting_describe_values(const Setting *setting) {
    switch (setting->kind) {
    case SETTING_SWITCH:
        return g_strdup("on, off");
    case SETTING_NUMBER:
        return g_strdup_printf("%s from %g to %g",
                               setting->step < 1 ? "a number" : "a whole number", setting->min,
                               setting->max);
    case SETTING_CHOICE:
        return g_strjoinv(", ", (char **)setting->choices);
    case SETTING_TEXT:
        return g_strdup("a line of text");
    case SETTING_LIST:
        return g_strdup("a line per item");
    }
    return NULL;
}

static char *normalise_switch(const char *value) {
    static const char *const OFF_THEN_ON[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
    int index = text_index(value, OFF_THEN_ON, G_N_ELEMENTS(OFF_THEN_ON));
    return index < 0 ? NULL : g_strdup(OFF_THEN_ON[index % 2]);
}

static char *normalise_number(const Setting *setting, const char *value) {
    char *end = NULL;
    double number = g_ascii_strtod(value, &end);
    bool ends_well = *end == '\0' || g_ascii_strcasecmp(end + (*end == ' '), setting->unit) == 0;
    if (end == value || !ends_well || !(number >= setting->min && number <= setting->max) ||
        (setting->step >= 1 && number != floor(number)))
        return NULL;
    return g_strdup_printf("%g", number + 0.0);
}

static char *normalise_choice(const Setting *setting, const char *value) {
    int index = text_index(value, setting->choices, g_strv_length((char **)setting->choices));
    return index < 0 ? NULL : g_strdup(setting->choices[index]);
}

static char *normalise(const Setting *setting, const char *value) {
    switch (setting->kind) {
    case SETTING_SWITCH:
        return normalise_switch(value);
    case SETTING_NUMBER:
        return normalise_number(setting, value);
    case SETTING_CHOICE:
        return normalise_choice(setting, value);
    case SETTING_TEXT:
        return strpbrk(value, "\r\n") ? NULL : g_strdup(value);
    case SETTING_LIST:
        return strchr(value, '\r') ? NULL : g_strdup(value);
    }
    return NULL;
}

// Free text is taken as it is. The rest may be in full-width letters, and have a comment after it.
static char *tidied(const Setting *setting, const char *value) {
    if (setting->kind == SETTING_TEXT || setting->kind == SETTING_LIST)
        return g_strstrip(g_strdup(value));
    char *plain = g_utf8_normalize(value, -1, G_NORMALIZE_NFKC);
    plain[strcspn(plain, ";#")] = '\0';
    return g_strstrip(plain);
}

char *setting_normalise(const Setting *setting, const char *value, GError **error) {
    // Other bytes would make the whole file read as Shift_JIS.
    if (!g_utf8_validate(value, -1, NULL)) {
        error_set(error, ERROR_BAD_INPUT, "%s must be UTF-8 text", setting->key);
        return NULL;
    }
    g_autofree char *trimmed = tidied(setting, value);
    char *normal = normalise(setting, trimmed);
    if (!normal) {
        g_autofree char *allowed = setting_describe_values(setting);
        error_set(error, ERROR_BAD_INPUT, "%s cannot be '%s'; it takes %s", setting->key, trimmed,
                  allowed);
    }
    return normal;
}
