// Writes a draft as a stage file: the ground, a wave of enemies for each section, and the boss.
#include "shmup/generate/stage_draft.h"

enum { LINE_WIDTH = 92, LONGEST_WORDS = 120 };

// A boss fires from the voices' posts, drawn in to its hull, and fires more.
static const double BOSS_WIDTH_SHARE = 0.4, BOSS_MUZZLE_Y = 16, BOSS_FURY = 1.25;

static bool gives_time(const Chart *chart, double beat, Moment at) {
    const double close_enough_s = 1e-6;
    return fabs(tempo_map_at_beat(&chart->tempo, beat).time_s - at.time_s) <= close_enough_s &&
           floor(beat + 1e-9) == floor(at.beat + 1e-9);
}

// The shortest spelling of a moment's beat that gives its time.
static void write_beat(GString *text, const Chart *chart, Moment at) {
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

// A stranger's words, made safe for a string or a comment.
static void write_words(GString *text, const char *words) {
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
    const DraftVoice *voice;
    const Part *part;
    double density, spread, length;
} Keys;

static Keys keys_of(const StageDraft *draft, const Accent *accent) {
    static const double CHORD_SPREADS[] = {1, 1.25, 1.25, 1.5};
    const DraftVoice *voice = stage_draft_voice(draft, accent->voice);
    const Part *part = voice->parts[accent->cue.gesture];
    double spread = CHORD_SPREADS[MIN((size_t)accent->cue.chord, G_N_ELEMENTS(CHORD_SPREADS)) - 1];
    double bullets = accent->bullets / voice_muzzles(draft, voice) *
                     (stage_draft_section(draft, accent->section)->is_boss ? BOSS_FURY : 1);
    return (Keys){.voice = voice,
                  .part = part,
                  .density = part_density(part, bullets),
                  .spread = part->traits & PART_SPREADS ? spread : 1,
                  .length = length_of(draft->chart, &accent->cue)};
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
static void write_block(GString *text, const StageDraft *draft, guint first, const Post *muzzle,
                        bool *is_written) {
    const Accent *model = stage_draft_accent(draft, first);
    const Section *section = stage_draft_section(draft, model->section);
    Keys keys = keys_of(draft, model);
    const char *indent = muzzle ? "      " : "    ";
    size_t line_start = text->len;
    g_string_append_printf(text, "%sVolley { ", indent);
    write_keys(text, keys);
    if (muzzle)
        g_string_append_printf(text, "  at = (%.0f, %.0f)%s", muzzle->x * BOSS_WIDTH_SHARE,
                               BOSS_MUZZLE_Y, muzzle->x > 0 ? "  flip = true" : "");
    for (guint i = first; i < section->end; i++) {
        const Accent *accent = stage_draft_accent(draft, i);
        if (accent->is_thinned || !are_equal(keys_of(draft, accent), keys))
            continue;
        g_string_append(text, i > first ? "," : " ");
        if (text->len - line_start > LINE_WIDTH - (i > first ? 0 : strlen("beat = ("))) {
            while (text->str[text->len - 1] == ' ')
                g_string_truncate(text, text->len - 1);
            line_start = text->len;
            g_string_append_printf(text, "\n%s        ", indent);
        }
        g_string_append(text, i > first ? " " : " beat = (");
        write_beat(text, draft->chart, accent->cue.at);
        is_written[i - section->first] = true;
    }
    g_string_append(text, ") }");
    if (model->cue.sound != CHART_NO_SLOT) {
        g_string_append(text, "  // ");
        write_words(text, draft->chart->sounds[model->cue.sound].file);
    }
    g_string_append_c(text, '\n');
}

// The volleys of `section` whose voices stand at `post`. Alike ones share a block.
static void write_volleys(GString *text, const StageDraft *draft, const Section *section,
                          int post) {
    g_autofree bool *is_written = g_new0(bool, section->end - section->first);
    Post muzzle = draft->posts[post], twin = {.x = -muzzle.x};
    for (guint i = section->first; i < section->end; i++) {
        const Accent *accent = stage_draft_accent(draft, i);
        if (is_written[i - section->first] || accent->is_thinned ||
            stage_draft_voice(draft, accent->voice)->post != post)
            continue;
        write_block(text, draft, i, section->is_boss ? &muzzle : NULL, is_written);
        if (section->is_boss && muzzle.is_pair)
            write_block(text, draft, i, &twin, is_written);
    }
}

static const char *const CRAFT[] = {"scout", "sentry", "spinner", "eye", "dart"};
static const char *const LEADING_CRAFT[] = {"bomber", "spinner", "eye", "sentry"};
static const char *const ENTRANCES[] = {"top", "left", "warp"};
static const char *const BOSSES[] = {"boss_comet", "boss_manta", "boss_citadel"};
static const char *const BOSS_PATHS[] = {"hover", "drift", "sway", "eight", "step"};
static const char *const PHASE_NAMES[BOSS_PHASES] = {"Rise", "Peak", "Finale"};

// Small enough for enemies to keep clear of each other, and all repeat within DANCE_BEATS.
static const struct {
    const char *name, *moves;
} DANCES[] = {
    {"bob", "Sway { size = (0, 10)  period = 4 }"},
    {"breathe", "Sway { size = (14, 4)  period = (8, 4) }"},
    {"wheel", "Circle { size = 12  period = 8 }"},
    {"knot", "Sway { size = (12, 12)  period = (4, 8) }"},
};
enum { DANCE_BEATS = 8, SHORTEST_STAY_BEATS = 4, MOST_WAVES_WITH_DRONES = 3, BOSS_Y = 100 };

// What the ship deals in a second while it hits. It can finish two enemies in a section.
static const double SHIP_DAMAGE_PER_S = 70, ENEMY_LIFE_SHARE = 0.45, PHASE_LIFE_SHARE = 0.7;

// From the first of some accents to the end of the last.
typedef struct {
    Moment from, to;
} Span;

static Span span_of(const StageDraft *draft, guint first, guint end, int post) {
    Span span = {.from.time_s = INFINITY};
    for (guint i = first; i < end; i++) {
        const Accent *accent = stage_draft_accent(draft, i);
        if (post != ANY_POST && stage_draft_voice(draft, accent->voice)->post != post)
            continue;
        if (accent->cue.at.time_s < span.from.time_s)
            span.from = accent->cue.at;
        double end_s = accent->cue.at.time_s + accent->cue.length_s;
        span.to.time_s = fmax(span.to.time_s, end_s);
        span.to.beat = fmax(span.to.beat, accent->cue.at.beat);
    }
    const double most_beats = 1e6;
    double end_beat = tempo_map_at_time(&draft->chart->tempo, span.to.time_s).beat;
    span.to.beat = floor(CLAMP(end_beat, span.to.beat, span.to.beat + most_beats)) + 1;
    return span;
}

static double health_for(double seconds, double share) {
    const double step = 10, least = 40, most = 5000;
    return CLAMP(floor(seconds * SHIP_DAMAGE_PER_S * share / step) * step, least, most);
}

static void write_heading(GString *text, const StageDraft *draft, Moment at) {
    int64_t seconds = (int64_t)fmin(at.time_s, G_MAXINT);
    g_string_append_printf(text, "\n  // %d:%02d, measure %zu\n", (int)(seconds / 60),
                           (int)(seconds % 60), chart_measure_at_beat(draft->chart, at.beat));
}

// An enemy comes when its sound does, but in step with those that are dancing already.
static double arrival_beat(const StageDraft *draft, Moment section_start, Moment first) {
    const double longest_wait_s = 4;
    double start = floor(section_start.beat);
    double beat = start + floor((first.beat - start) / DANCE_BEATS) * DANCE_BEATS;
    double wait_s = first.time_s - tempo_map_at_beat(&draft->chart->tempo, beat).time_s;
    return wait_s <= longest_wait_s ? beat : floor(first.beat);
}

// Returns false if nothing is fired from that post.
static bool write_wave(GString *text, const StageDraft *draft, const Section *section, int index) {
    guint leader = section_leader(draft, section, index);
    if (leader == NO_VOICE)
        return false;
    Span span = span_of(draft, section->first, section->end, index);
    Post post = draft->posts[index];
    double from = arrival_beat(draft, stage_draft_accent(draft, section->first)->cue.at, span.from);
    double seconds = span.to.time_s - tempo_map_at_beat(&draft->chart->tempo, from).time_s;
    g_string_append_printf(
        text, "  Wave { from = %.0f  to = %.0f  entity = %s  at = (%d, %d)%s  color = %s\n", from,
        fmax(span.to.beat, from + SHORTEST_STAY_BEATS),
        post.x == 0 ? SKETCH_CHOOSE(draft, "craft", leader, LEADING_CRAFT)
                    : SKETCH_CHOOSE(draft, "craft", leader, CRAFT),
        FIELD_WIDTH / 2 + post.x, post.y,
        post.is_pair ? "  mirror = true"
        : post.x > 0 ? "  flip = true"
                     : "",
        COLOR_NAMES[stage_draft_voice(draft, leader)->color]);
    const char *entrance = SKETCH_CHOOSE(draft, "entrance", section->leader, ENTRANCES);
    g_string_append_printf(text, "         path = %s  enter = %s  health = %.0f\n",
                           SKETCH_CHOOSE(draft, "dance", section->leader, DANCES).name,
                           post.x == 0 && g_str_equal(entrance, "left") ? "top" : entrance,
                           health_for(seconds, ENEMY_LIFE_SHARE));
    write_volleys(text, draft, section, index);
    g_string_append(text, "  }\n");
    return true;
}

// Unarmed, and only there to be shot.
static void write_drones(GString *text, const StageDraft *draft, const Section *section) {
    const double after_beats = 4, swoop_beats = 8, needed_beats = 16;
    Span span = span_of(draft, section->first, section->end, ANY_POST);
    double from = floor(span.from.beat) + after_beats;
    if (span.to.beat - span.from.beat >= needed_beats)
        g_string_append_printf(
            text,
            "  Wave { from = %.0f  to = %.0f  entity = drone  at = %s  path = swoop"
            "  count = 5  stagger = 1/2 }\n",
            from, from + swoop_beats, section->leader % 2 ? "(336, 40)  flip = true" : "(48, 40)");
}

static void write_waves(GString *text, const StageDraft *draft, const Section *section) {
    write_heading(text, draft, stage_draft_accent(draft, section->first)->cue.at);
    int waves = 0;
    for (int post = 0; post < POST_COUNT; post++)
        waves += write_wave(text, draft, section, post);
    if (waves <= MOST_WAVES_WITH_DRONES)
        write_drones(text, draft, section);
}

static void write_phase(GString *text, const StageDraft *draft, const Section *phase,
                        guint number) {
    Span span = span_of(draft, phase->first, phase->end, ANY_POST);
    g_string_append_printf(text, "    Phase \"%s\" { from = ", PHASE_NAMES[number]);
    if (phase[-1].is_boss)
        write_beat(text, draft->chart, span.from);
    else
        g_string_append_printf(text, "%.0f", floor(span.from.beat));
    g_string_append_printf(text, "  health = %.0f  path = %s\n",
                           health_for(span.to.time_s - span.from.time_s, PHASE_LIFE_SHARE),
                           SKETCH_CHOOSE(draft, "boss path", number, BOSS_PATHS));
    for (int post = 0; post < POST_COUNT; post++)
        write_volleys(text, draft, phase, post);
    g_string_append(text, "    }\n");
}

// Returns the number of its phases.
static guint write_boss(GString *text, const StageDraft *draft, guint first) {
    const Section *phases = stage_draft_section(draft, first);
    guint count = 1;
    while (first + count < draft->sections->len && phases[count].is_boss)
        count++;
    Span span = span_of(draft, phases[0].first, phases[count - 1].end, ANY_POST);
    write_heading(text, draft, span.from);
    g_string_append_printf(
        text, "  Boss { from = %.0f  to = %.0f  entity = %s  at = (%d, %d)  color = %s\n",
        floor(span.from.beat), span.to.beat, SKETCH_CHOOSE(draft, "boss", 0, BOSSES),
        FIELD_WIDTH / 2, BOSS_Y, COLOR_NAMES[stage_draft_voice(draft, phases->leader)->color]);
    for (guint i = 0; i < count; i++)
        write_phase(text, draft, &phases[i], BOSS_PHASES - count + i);
    g_string_append(text, "  }\n");
    return count;
}

static void write_header(GString *text, const StageDraft *draft) {
    const Chart *chart = draft->chart;
    g_string_append_printf(text,
                           "// Generated from the chart, and proved dodgeable on %s with seed "
                           "%" G_GUINT64_FORMAT ".\n// After a change, `beatfall stage solve` "
                           "proves it again.\n\nStage generated {\n  title = \"",
                           DIFFICULTY_NAMES[draft->options.difficulty], draft->options.seed);
    write_words(text, *chart->header.title ? chart->header.title : "Untitled");
    g_string_append(text, "\"\n");
    const char *name = draft->options.chart_name;
    if (name && g_utf8_validate(name, -1, NULL) && !strpbrk(name, "\"\\\r\n"))
        g_string_append_printf(text, "  chart = \"%s\"\n", name);
    g_string_append_printf(text, "  chartSha256 = \"%s\"\n", chart->sha256);
}

// The lane's speed follows the tempo, but a slow song gets more tiles to its beat.
static void write_ground(GString *text, const StageDraft *draft) {
    static const int HEADINGS[] = {180, 180, 165, 195};
    enum { TERRAINS = 1000000, SLOW_BPM = 130, FAST_BPM = 200 };
    double bpm = draft->chart->main_bpm;
    g_string_append_printf(
        text, "  tileset = \"%s\"  terrain = %u  tilesPerBeat = %g  heading = %d\n",
        SHEET_NAMES[draft->sheet], stage_draft_choose(draft, "terrain", 0, TERRAINS),
        1 + 0.25 * (bpm < FAST_BPM) + 0.25 * (bpm < SLOW_BPM),
        SKETCH_CHOOSE(draft, "heading", 0, HEADINGS));
}

char *stage_draft_write(const StageDraft *draft) {
    GString *text = g_string_new(NULL);
    write_header(text, draft);
    write_ground(text, draft);
    for (guint i = 0; i < draft->sections->len;) {
        if (stage_draft_section(draft, i)->is_boss)
            i += write_boss(text, draft, i);
        else
            write_waves(text, draft, stage_draft_section(draft, i++));
    }
    g_string_append(text, "}\n\n");
    for (size_t i = 0; i < G_N_ELEMENTS(DANCES); i++)
        g_string_append_printf(text, "Path %s { %s }\n", DANCES[i].name, DANCES[i].moves);
    return g_string_free(text, FALSE);
}
