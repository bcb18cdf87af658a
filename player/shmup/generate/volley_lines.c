#include "shmup/generate/volley_lines.h"

enum { LINE_WIDTH = 92, LONGEST_WORDS = 120 };

// A boss fires from the voices' posts, drawn in to its hull, and fires more.
static const double BOSS_WIDTH_SHARE = 0.4, BOSS_MUZZLE_Y = 16, BOSS_FURY = 1.25;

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
static double length_of(const Chart *chart, const Cue *cue) {
    const double longest = 1e5;
    double end = tempo_map_at_time(&chart->tempo, cue->at.time_s + cue->length_s).beat;
    return cue->length_s > 0 ? fmin(floor((end - cue->at.beat) * 4 + 1e-6) / 4, longest) : 0;
}

// The keys of a Volley block. Accents for which they are equal share one.
typedef struct {
    const Voice *voice;
    const Part *part;
    double density, spread, length;
} Keys;

static Keys keys_of(const Sketch *sketch, const Accent *accent) {
    static const double CHORD_SPREADS[] = {1, 1.25, 1.25, 1.5};
    const Voice *voice = sketch_voice(sketch, accent->voice);
    const Part *part = voice->parts[accent->cue.gesture];
    double spread = CHORD_SPREADS[MIN((size_t)accent->cue.chord, G_N_ELEMENTS(CHORD_SPREADS)) - 1];
    double bullets = accent->bullets / voice_muzzles(sketch, voice) *
                     (sketch_section(sketch, accent->section)->is_boss ? BOSS_FURY : 1);
    return (Keys){.voice = voice,
                  .part = part,
                  .density = part_density(part, bullets),
                  .spread = part->traits & PART_SPREADS ? spread : 1,
                  .length = length_of(sketch->chart, &accent->cue)};
}

static bool are_equal(Keys a, Keys b) {
    return a.voice == b.voice && a.part == b.part && a.density == b.density &&
           a.spread == b.spread && a.length == b.length;
}

static void write_keys(GString *text, Keys keys) {
    g_string_append_printf(text, "pattern = %s  color = %s", keys.part->name,
                           COLOR_NAMES[keys.voice->color]);
    if (keys.voice->bullet != keys.part->bullet)
        g_string_append_printf(text, "  projectileRenderable = %s", ART_NAMES[keys.voice->bullet]);
    if (keys.density != 1)
        g_string_append_printf(text, "  density = %g", keys.density);
    if (keys.spread != 1)
        g_string_append_printf(text, "  spread = %g", keys.spread);
    if (keys.length > 0)
        g_string_append_printf(text, "  length = %g", keys.length);
}

// Writes the accent `first` with all later ones that are like it, and marks them. `muzzle` is on
// a boss, or NULL.
static void write_block(GString *text, const Sketch *sketch, guint first, const Post *muzzle,
                        bool *is_written) {
    const Accent *model = sketch_accent(sketch, first);
    const Section *section = sketch_section(sketch, model->section);
    Keys keys = keys_of(sketch, model);
    const char *indent = muzzle ? "      " : "    ";
    size_t line_start = text->len;
    g_string_append_printf(text, "%sVolley { ", indent);
    write_keys(text, keys);
    if (muzzle)
        g_string_append_printf(text, "  at = (%.0f, %.0f)%s", muzzle->x * BOSS_WIDTH_SHARE,
                               BOSS_MUZZLE_Y, muzzle->x > 0 ? "  flip = true" : "");
    for (guint i = first; i < section->end; i++) {
        const Accent *accent = sketch_accent(sketch, i);
        if (accent->is_thinned || !are_equal(keys_of(sketch, accent), keys))
            continue;
        g_string_append(text, i > first ? "," : " ");
        if (text->len - line_start > LINE_WIDTH - (i > first ? 0 : strlen("beat = ("))) {
            while (text->str[text->len - 1] == ' ')
                g_string_truncate(text, text->len - 1);
            line_start = text->len;
            g_string_append_printf(text, "\n%s        ", indent);
        }
        g_string_append(text, i > first ? " " : " beat = (");
        write_beat(text, sketch->chart, accent->cue.at);
        is_written[i - section->first] = true;
    }
    g_string_append(text, ") }");
    if (model->cue.sound != CHART_NO_SLOT) {
        g_string_append(text, "  // ");
        write_words(text, sketch->chart->sounds[model->cue.sound].file);
    }
    g_string_append_c(text, '\n');
}

void write_volleys(GString *text, const Sketch *sketch, const Section *section, int post) {
    g_autofree bool *is_written = g_new0(bool, section->end - section->first);
    Post muzzle = sketch->posts[post], twin = {.x = -muzzle.x};
    for (guint i = section->first; i < section->end; i++) {
        const Accent *accent = sketch_accent(sketch, i);
        if (is_written[i - section->first] || accent->is_thinned ||
            sketch_voice(sketch, accent->voice)->post != post)
            continue;
        write_block(text, sketch, i, section->is_boss ? &muzzle : NULL, is_written);
        if (section->is_boss && muzzle.is_pair)
            write_block(text, sketch, i, &twin, is_written);
    }
}
