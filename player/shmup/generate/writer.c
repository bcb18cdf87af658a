// Writes a sketch as a stage file: the ground, a wave of enemies for each section, and the boss.
#include "shmup/generate/volley_lines.h"

#define CHOOSE(sketch, what, which, list) \
    (list)[sketch_choose(sketch, what, which, G_N_ELEMENTS(list))]

static const char *const FLANKS[] = {"scout", "sentry", "spinner", "eye"};
static const char *const LEADERS[] = {"bomber", "spinner", "eye", "sentry"};
static const char *const BOSSES[] = {"boss_comet", "boss_manta", "boss_citadel"};
static const char *const PATHS[] = {"hover", "drift", "hover", "orbit"};
static const char *const BOSS_PATHS[] = {"hover", "drift", "sway", "eight"};
static const char *const PHASE_NAMES[] = {"Rise", "Peak", "Finale"};
static const char *const LANE_SPEEDS[] = {"1", "1.5", "2"};

// How far down the field each emitter stands: a line, a V, an arch, and two zigzags.
static const int FORMATIONS[][EMITTER_COUNT] = {
    {72, 72, 72, 72, 72},   {56, 84, 112, 84, 56},   {120, 80, 60, 80, 120},
    {60, 108, 60, 108, 60}, {104, 56, 104, 56, 104},
};
enum { FIRST_EMITTER_X = 64, EMITTER_STEP_PX = 64, BOSS_Y = 92 };

// The ship deals about this much a second, so in a section it can finish two enemies or one phase.
static const double SHIP_DAMAGE_PER_S = 70;
// An enemy that flies in must be in view this long before it fires.
static const double SETTLE_S = 0.5;

typedef struct {
    double from, to; // beats
    double seconds;
    bool has_no_time_to_enter;
} Span;

static Span span_of(const Sketch *sketch, guint first, guint end) {
    const TempoMap *tempo = &sketch->chart->tempo;
    double first_s = sketch_accent(sketch, first)->at.time_s, last_s = first_s;
    for (guint i = first; i < end; i++)
        last_s =
            fmax(last_s, sketch_accent(sketch, i)->at.time_s + sketch_accent(sketch, i)->length_s);
    double last = sketch_accent(sketch, end - 1)->at.beat;
    return (Span){
        .from = fmax(floor(tempo_map_at_time(tempo, first_s - SETTLE_S).beat), 0),
        .to = fmin(floor(tempo_map_at_time(tempo, last_s + SETTLE_S).beat) + 1, floor(last) + 1e6),
        .seconds = last_s - first_s + 1,
        .has_no_time_to_enter = first_s < SETTLE_S,
    };
}

static double health_for(Span span, double share) {
    const double step = 10, most = 5000;
    return CLAMP(floor(span.seconds * SHIP_DAMAGE_PER_S * share / step) * step, step, most);
}

static void write_heading(GString *text, const Sketch *sketch, const Section *section) {
    const Accent *first = sketch_accent(sketch, section->first);
    int seconds = (int)first->at.time_s;
    g_string_append_printf(text, "\n  // %d:%02d, measure %zu\n", seconds / 60, seconds % 60,
                           chart_measure_at_beat(sketch->chart, first->at.beat));
}

// The busiest voice of that emitter in the section, or NULL if it is silent there.
static const Voice *lead_voice(const Sketch *sketch, const Section *section, int emitter) {
    int lead = G_MAXINT;
    for (guint i = section->first; i < section->end; i++) {
        int voice = sketch_accent(sketch, i)->voice;
        if (sketch_voice(sketch, voice)->emitter == emitter)
            lead = MIN(lead, voice);
    }
    return lead == G_MAXINT ? NULL : sketch_voice(sketch, lead);
}

static void write_waves(GString *text, const Sketch *sketch, const Section *section) {
    Span span = span_of(sketch, section->first, section->end);
    const int *formation = CHOOSE(sketch, "formation", section->look, FORMATIONS);
    write_heading(text, sketch, section);
    for (int emitter = 0; emitter < EMITTER_COUNT; emitter++) {
        const Voice *voice = lead_voice(sketch, section, emitter);
        if (!voice)
            continue;
        uint64_t rank = (uint64_t)ABS(emitter - EMITTER_COUNT / 2);
        g_string_append_printf(
            text,
            "  Wave { from = %.0f  to = %.0f  entity = %s  at = (%d, %d)  path = %s  color = %s"
            "  health = %.0f%s\n",
            span.from, span.to,
            rank == 0 ? CHOOSE(sketch, "leader", section->look, LEADERS)
                      : CHOOSE(sketch, "flank", rng_mix(section->look, rank), FLANKS),
            FIRST_EMITTER_X + emitter * EMITTER_STEP_PX, formation[emitter],
            CHOOSE(sketch, "path", section->look, PATHS), COLOR_NAMES[voice->color],
            health_for(span, rank == 0 ? 0.4 : 0.25),
            span.has_no_time_to_enter ? "  enter = warp" : "");
        write_volleys(text, sketch, section, emitter);
        g_string_append(text, "  }\n");
    }
}

static void write_boss(GString *text, const Sketch *sketch, const Section *phases, size_t count) {
    Span whole = span_of(sketch, phases[0].first, phases[count - 1].end);
    write_heading(text, sketch, phases);
    g_string_append_printf(text, "  Boss { from = %.0f  to = %.0f  entity = %s  at = (%d, %d)\n",
                           whole.from, whole.to, CHOOSE(sketch, "boss", 0, BOSSES), FIELD_WIDTH / 2,
                           BOSS_Y);
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(text, "    Phase \"%s\" { from = ", PHASE_NAMES[i]);
        if (i == 0)
            g_string_append_printf(text, "%.0f", whole.from);
        else
            write_beat(text, sketch->chart, sketch_accent(sketch, phases[i].first)->at);
        g_string_append_printf(text, "  health = %.0f  path = %s\n",
                               health_for(span_of(sketch, phases[i].first, phases[i].end), 0.6),
                               CHOOSE(sketch, "boss path", i, BOSS_PATHS));
        write_volleys(text, sketch, &phases[i], 0);
        g_string_append(text, "    }\n");
    }
    g_string_append(text, "  }\n");
}

static void write_header(GString *text, const Sketch *sketch) {
    const Chart *chart = sketch->chart;
    g_string_append_printf(text,
                           "// Generated from the chart, and proved dodgeable on %s with seed "
                           "%" G_GUINT64_FORMAT ".\n// After a change, `beatfall stage solve` "
                           "proves it again.\n\nStage generated {\n  title = \"",
                           DIFFICULTY_NAMES[sketch->options.difficulty], sketch->options.seed);
    write_words(text, *chart->header.title ? chart->header.title : "Untitled");
    g_string_append(text, "\"\n");
    const char *name = sketch->options.chart_name;
    if (name && g_utf8_validate(name, -1, NULL) && !strpbrk(name, "\"\\\r\n"))
        g_string_append_printf(text, "  chart = \"%s\"\n", name);
    g_string_append_printf(
        text, "  chartSha256 = \"%s\"\n  tileset = \"%s\"  terrain = %u  tilesPerBeat = %s\n",
        chart->sha256, SHEET_NAMES[sketch_choose(sketch, "sheet", 0, SHEET_COUNT)],
        sketch_choose(sketch, "terrain", 0, 1000000), CHOOSE(sketch, "speed", 0, LANE_SPEEDS));
}

char *sketch_write(const Sketch *sketch) {
    GString *text = g_string_new(NULL);
    write_header(text, sketch);
    for (guint i = 0; i < sketch->sections->len; i++) {
        const Section *section = &g_array_index(sketch->sections, Section, i);
        if (!section->is_boss)
            write_waves(text, sketch, section);
        else if (i == 0 || !section[-1].is_boss)
            write_boss(text, sketch, section, G_N_ELEMENTS(PHASE_NAMES));
    }
    g_string_append(text, "}\n");
    return g_string_free(text, FALSE);
}
