#include "settings/labels.h"

#include <glib/gi18n.h>

static const struct {
    const char *choice, *label;
} LABELS[] = {
    {"on", N_("On")},
    {"off", N_("Off")},
    {"auto", N_("Automatic")},
    {"none", N_("None")},
    {"lr2", "LR2"},
    {"normal", N_("Normal")},
    {"assist", N_("Assist")},
    {"easy", N_("Easy")},
    {"hard", N_("Hard")},
    {"exhard", N_("EX-hard")},
    {"hazard", N_("Hazard")},
    {"continue", N_("Play on")},
    {"survival-to-groove", N_("Survival to groove")},
    {"best-clear", N_("Best clear")},
    {"select-to-under", N_("Chosen, then easier")},
    {"mirror", N_("Mirror")},
    {"random", N_("Random")},
    {"r-random", N_("R-random")},
    {"s-random", N_("S-random")},
    {"h-random", N_("H-random")},
    {"all-scratch", N_("All scratch")},
    {"spiral", N_("Spiral")},
    {"random-scratch", N_("Random with scratch")},
    {"s-random-scratch", N_("S-random with scratch")},
    {"ln", "LN"},
    {"cn", "CN"},
    {"hcn", "HCN"},
    {"combo", N_("Keep the combo")},
    {"duration", N_("The nearest")},
    {"lowest", N_("The lowest")},
    {"best", N_("My best")},
    {"rival", N_("Rival")},
    {"a", "A"},
    {"aa", "AA"},
    {"aaa", "AAA"},
    {"b", "B"},
    {"c", "C"},
    {"d", "D"},
    {"e", "E"},
    {"next", N_("The next grade")},
    {"percent", N_("Target rate")},
    {"by-eye", N_("By eye")},
    {"by-ear", N_("By ear")},
    {"analog", N_("Analog")},
    {"digital", N_("Digital")},
    {"main", N_("Main tempo")},
    {"start", N_("First tempo")},
    {"min", N_("Slowest tempo")},
    {"max", N_("Fastest tempo")},
    {"standard", N_("Standard")},
    {"hyper", N_("Hyper")},
    {"chord", N_("Chord")},
    {"echo", N_("Echo")},
    {"forte", N_("Forte")},
    {"en", "English"}, // each language in its own words, for those who cannot read the present one
    {"ja", "日本語"},
    {"title", N_("Title")},
    {"artist", N_("Artist")},
    {"level", N_("Level")},
    {"bpm", "BPM"},
    {"length", N_("Length")},
    {"lamp", N_("Lamp")},
    {"bp", "BP"},
    {"rate", N_("Score rate")},
    {"played", N_("Last played")},
    {"plays", N_("Play count")},
    {"density", N_("Density")},
    {"added", N_("Date added")},
    {"chance", N_("Chance")},
    {"rating", N_("Shmup rating")},
    {"rhythm", N_("Rhythm")},
    {"shmup", N_("Shmup")},
    {"all", N_("All")},
    {"unplayed", N_("Not played")},
    {"uncleared", N_("Not cleared")},
    {"cleared", N_("Cleared")},
    {"5k", N_("5 keys")},
    {"7k", N_("7 keys")},
    {"9k", N_("9 keys")},
    {"10k", N_("10 keys")},
    {"14k", N_("14 keys")},
    {"24k", N_("24 keys")},
    {"48k", N_("48 keys")},
};

const char *setting_label_of_choice(SettingId id, const char *choice) {
    bool is_highest_score = id == SETTING_PLAY_PACEMAKER && g_str_equal(choice, "max");
    return is_highest_score ? "MAX" : setting_choice_label(choice);
}

const char *setting_choice_label(const char *choice) {
    for (size_t i = 0; i < G_N_ELEMENTS(LABELS); i++)
        if (g_str_equal(LABELS[i].choice, choice))
            return _(LABELS[i].label);
    return choice;
}

char *settings_value_label(const Settings *settings, SettingId id) {
    const Setting *setting = setting_get(id);
    const char *text = settings_text(settings, id);
    if (setting->kind == SETTING_SWITCH || setting->kind == SETTING_CHOICE)
        return g_strdup(setting_label_of_choice(id, text));
    if (setting->kind != SETTING_NUMBER)
        return g_strdup(text);
    double number = settings_number(settings, id);
    if (number == 0 && setting->zero_is_automatic)
        return g_strdup(setting_choice_label("auto"));
    bool is_word = g_ascii_isalpha(*setting->unit);
    return g_strconcat(setting->min < 0 && number > 0 ? "+" : "", text, is_word ? " " : "",
                       is_word ? _(setting->unit) : setting->unit, NULL);
}
