#include "shmup/generate/volley_lines.h"

enum { LINE_WIDTH = 96, BOSS_MUZZLE_STEP_PX = 26, BOSS_MUZZLE_Y = 16, LONGEST_WORDS = 120 };

static bool gives_time(const Chart *chart, double beat, Moment at) {
    const double close_enough_s = 1e-6;
    return fabs(tempo_map_at_beat(&chart->tempo, beat).time_s - at.time_s) <= close_enough_s &&
           floor(beat + 1e-9) == floor(at.beat + 1e-9);
}

void write_beat(GString *text, const Chart *chart, Moment at) {
    static const int DIVISIONS[] = {3, 6, 12, 24, 48};
    enum { FEW_DECIMALS = 4, MOST_DECIMALS = 30 };
    for (int decimals = 0;; decimals++) {
        g_autofree char *spelt = g_strdup_printf("%.*f", decimals, at.beat);
        if (decimals == MOST_DECIMALS || gives_time(chart, g_ascii_strtod(spelt, NULL), at)) {
            g_string_append(text, spelt);
            return;
        }
        for (size_t i = 0; decimals == FEW_DECIMALS && i < G_N_ELEMENTS(DIVISIONS); i++) {
            double parts = floor(at.beat * DIVISIONS[i] + 0.5);
            if (gives_time(chart, parts / DIVISIONS[i], at)) {
                g_string_append_printf(text, "%.0f/%d", parts, DIVISIONS[i]);
                return;
            }
        }
    }
}

void write_words(GString *text, const char *words) {
    for (int count = 0; *words && count < LONGEST_WORDS; words = g_utf8_next_char(words), count++) {
        gunichar character = g_utf8_get_char(words);
        if (character == '"')
            g_string_append_c(text, '\'');
        else
            g_string_append_unichar(
                text, g_unichar_iscntrl(character) || character == '\\' ? ' ' : character);
    }
}

// In quarters of a beat; 0 leaves a stream its own length.
static double length_of(const Chart *chart, const Accent *accent) {
    const double longest = 1e5;
    double end = tempo_map_at_time(&chart->tempo, accent->at.time_s + accent->length_s).beat;
    return accent->length_s > 0 ? fmin(floor((end - accent->at.beat) * 4 + 1e-6) / 4, longest) : 0;
}

static bool are_alike(const Chart *chart, const Accent *a, const Accent *b) {
    return a->voice == b->voice && a->density == b->density && a->spread == b->spread &&
           length_of(chart, a) == length_of(chart, b);
}

static void write_keys(GString *text, const Sketch *sketch, const Accent *accent, bool is_boss) {
    const Voice *voice = sketch_voice(sketch, accent->voice);
    int from_middle = voice->emitter - EMITTER_COUNT / 2;
    g_string_append_printf(text, "pattern = %s  color = %s", voice->pattern,
                           COLOR_NAMES[voice->color]);
    if (is_boss)
        g_string_append_printf(text, "  at = (%d, %d)", from_middle * BOSS_MUZZLE_STEP_PX,
                               BOSS_MUZZLE_Y);
    if (from_middle > 0)
        g_string_append(text, "  flip = true");
    if (accent->density != 1)
        g_string_append_printf(text, "  density = %g", accent->density);
    if (accent->spread != 1)
        g_string_append_printf(text, "  spread = %g", accent->spread);
    if (length_of(sketch->chart, accent) > 0)
        g_string_append_printf(text, "  length = %g", length_of(sketch->chart, accent));
}

// Writes the accent `first` with all later ones that are like it, and marks them.
static void write_block(GString *text, const Sketch *sketch, const Section *section, guint first,
                        bool *is_written) {
    const Accent *model = sketch_accent(sketch, first);
    const char *indent = section->is_boss ? "      " : "    ";
    size_t line_start = text->len;
    g_string_append_printf(text, "%sVolley { ", indent);
    write_keys(text, sketch, model, section->is_boss);
    g_string_append(text, "  beat = (");
    for (guint i = first; i < section->end; i++) {
        const Accent *accent = sketch_accent(sketch, i);
        if (accent->is_thinned || !are_alike(sketch->chart, accent, model))
            continue;
        if (i > first && text->len - line_start > LINE_WIDTH) {
            line_start = text->len;
            g_string_append_printf(text, ",\n%s         ", indent);
        } else if (i > first) {
            g_string_append(text, ", ");
        }
        write_beat(text, sketch->chart, accent->at);
        is_written[i - section->first] = true;
    }
    g_string_append(text, ") }");
    if (model->sound != CHART_NO_SLOT) {
        g_string_append(text, "  // ");
        write_words(text, sketch->chart->sounds[model->sound].file);
    }
    g_string_append_c(text, '\n');
}

void write_volleys(GString *text, const Sketch *sketch, const Section *section, int emitter) {
    g_autofree bool *is_written = g_new0(bool, section->end - section->first);
    for (guint i = section->first; i < section->end; i++) {
        const Accent *accent = sketch_accent(sketch, i);
        if (!is_written[i - section->first] && !accent->is_thinned &&
            (section->is_boss || sketch_voice(sketch, accent->voice)->emitter == emitter))
            write_block(text, sketch, section, i, is_written);
    }
}
