// Writes a sketch as a stage file: the ground, a wave of enemies for each section, and the boss.
#include "shmup/generate/volley_lines.h"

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

static Span span_of(const Sketch *sketch, guint first, guint end, int post) {
    Span span = {.from.time_s = INFINITY};
    for (guint i = first; i < end; i++) {
        const Accent *accent = sketch_accent(sketch, i);
        if (post != ANY_POST && sketch_voice(sketch, accent->voice)->post != post)
            continue;
        if (accent->cue.at.time_s < span.from.time_s)
            span.from = accent->cue.at;
        double end_s = accent->cue.at.time_s + accent->cue.length_s;
        span.to.time_s = fmax(span.to.time_s, end_s);
        span.to.beat = fmax(span.to.beat, accent->cue.at.beat);
    }
    const double most_beats = 1e6;
    double end_beat = tempo_map_at_time(&sketch->chart->tempo, span.to.time_s).beat;
    span.to.beat = floor(CLAMP(end_beat, span.to.beat, span.to.beat + most_beats)) + 1;
    return span;
}

static double health_for(double seconds, double share) {
    const double step = 10, least = 40, most = 5000;
    return CLAMP(floor(seconds * SHIP_DAMAGE_PER_S * share / step) * step, least, most);
}

static void write_heading(GString *text, const Sketch *sketch, Moment at) {
    int64_t seconds = (int64_t)fmin(at.time_s, G_MAXINT);
    g_string_append_printf(text, "\n  // %d:%02d, measure %zu\n", (int)(seconds / 60),
                           (int)(seconds % 60), chart_measure_at_beat(sketch->chart, at.beat));
}

// An enemy comes when its sound does, but in step with those that are dancing already.
static double arrival_beat(const Sketch *sketch, Moment section_start, Moment first) {
    const double longest_wait_s = 4;
    double start = floor(section_start.beat);
    double beat = start + floor((first.beat - start) / DANCE_BEATS) * DANCE_BEATS;
    double wait_s = first.time_s - tempo_map_at_beat(&sketch->chart->tempo, beat).time_s;
    return wait_s <= longest_wait_s ? beat : floor(first.beat);
}

// Returns false if nothing is fired from that post.
static bool write_wave(GString *text, const Sketch *sketch, const Section *section, int index) {
    guint leader = section_leader(sketch, section, index);
    if (leader == NO_VOICE)
        return false;
    Span span = span_of(sketch, section->first, section->end, index);
    Post post = sketch->posts[index];
    double from = arrival_beat(sketch, sketch_accent(sketch, section->first)->cue.at, span.from);
    double seconds = span.to.time_s - tempo_map_at_beat(&sketch->chart->tempo, from).time_s;
    g_string_append_printf(
        text, "  Wave { from = %.0f  to = %.0f  entity = %s  at = (%d, %d)%s  color = %s\n", from,
        fmax(span.to.beat, from + SHORTEST_STAY_BEATS),
        post.x == 0 ? SKETCH_CHOOSE(sketch, "craft", leader, LEADING_CRAFT)
                    : SKETCH_CHOOSE(sketch, "craft", leader, CRAFT),
        FIELD_WIDTH / 2 + post.x, post.y,
        post.is_pair ? "  mirror = true"
        : post.x > 0 ? "  flip = true"
                     : "",
        COLOR_NAMES[sketch_voice(sketch, leader)->color]);
    const char *entrance = SKETCH_CHOOSE(sketch, "entrance", section->leader, ENTRANCES);
    g_string_append_printf(text, "         path = %s  enter = %s  health = %.0f\n",
                           SKETCH_CHOOSE(sketch, "dance", section->leader, DANCES).name,
                           post.x == 0 && g_str_equal(entrance, "left") ? "top" : entrance,
                           health_for(seconds, ENEMY_LIFE_SHARE));
    write_volleys(text, sketch, section, index);
    g_string_append(text, "  }\n");
    return true;
}

// Unarmed, and only there to be shot.
static void write_drones(GString *text, const Sketch *sketch, const Section *section) {
    const double after_beats = 4, swoop_beats = 8, needed_beats = 16;
    Span span = span_of(sketch, section->first, section->end, ANY_POST);
    double from = floor(span.from.beat) + after_beats;
    if (span.to.beat - span.from.beat >= needed_beats)
        g_string_append_printf(
            text,
            "  Wave { from = %.0f  to = %.0f  entity = drone  at = %s  path = swoop"
            "  count = 5  stagger = 1/2 }\n",
            from, from + swoop_beats, section->leader % 2 ? "(336, 40)  flip = true" : "(48, 40)");
}

static void write_waves(GString *text, const Sketch *sketch, const Section *section) {
    write_heading(text, sketch, sketch_accent(sketch, section->first)->cue.at);
    int waves = 0;
    for (int post = 0; post < POST_COUNT; post++)
        waves += write_wave(text, sketch, section, post);
    if (waves <= MOST_WAVES_WITH_DRONES)
        write_drones(text, sketch, section);
}

static void write_phase(GString *text, const Sketch *sketch, const Section *phase, guint number) {
    Span span = span_of(sketch, phase->first, phase->end, ANY_POST);
    g_string_append_printf(text, "    Phase \"%s\" { from = ", PHASE_NAMES[number]);
    if (phase[-1].is_boss)
        write_beat(text, sketch->chart, span.from);
    else
        g_string_append_printf(text, "%.0f", floor(span.from.beat));
    g_string_append_printf(text, "  health = %.0f  path = %s\n",
                           health_for(span.to.time_s - span.from.time_s, PHASE_LIFE_SHARE),
                           SKETCH_CHOOSE(sketch, "boss path", number, BOSS_PATHS));
    for (int post = 0; post < POST_COUNT; post++)
        write_volleys(text, sketch, phase, post);
    g_string_append(text, "    }\n");
}

// Returns the number of its phases.
static guint write_boss(GString *text, const Sketch *sketch, guint first) {
    const Section *phases = sketch_section(sketch, first);
    guint count = 1;
    while (first + count < sketch->sections->len && phases[count].is_boss)
        count++;
    Span span = span_of(sketch, phases[0].first, phases[count - 1].end, ANY_POST);
    write_heading(text, sketch, span.from);
    g_string_append_printf(
        text, "  Boss { from = %.0f  to = %.0f  entity = %s  at = (%d, %d)  color = %s\n",
        floor(span.from.beat), span.to.beat, SKETCH_CHOOSE(sketch, "boss", 0, BOSSES),
        FIELD_WIDTH / 2, BOSS_Y, COLOR_NAMES[sketch_voice(sketch, phases->leader)->color]);
    for (guint i = 0; i < count; i++)
        write_phase(text, sketch, &phases[i], BOSS_PHASES - count + i);
    g_string_append(text, "  }\n");
    return count;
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
    g_string_append_printf(text, "  chartSha256 = \"%s\"\n", chart->sha256);
}

// The lane's speed follows the tempo, but a slow song gets more tiles to its beat.
static void write_ground(GString *text, const Sketch *sketch) {
    static const int HEADINGS[] = {180, 180, 165, 195};
    enum { TERRAINS = 1000000, SLOW_BPM = 130, FAST_BPM = 200 };
    double bpm = sketch->chart->main_bpm;
    g_string_append_printf(
        text, "  tileset = \"%s\"  terrain = %u  tilesPerBeat = %g  heading = %d\n",
        SHEET_NAMES[sketch->sheet], sketch_choose(sketch, "terrain", 0, TERRAINS),
        1 + 0.25 * (bpm < FAST_BPM) + 0.25 * (bpm < SLOW_BPM),
        SKETCH_CHOOSE(sketch, "heading", 0, HEADINGS));
}

char *sketch_write(const Sketch *sketch) {
    GString *text = g_string_new(NULL);
    write_header(text, sketch);
    write_ground(text, sketch);
    for (guint i = 0; i < sketch->sections->len;) {
        if (sketch_section(sketch, i)->is_boss)
            i += write_boss(text, sketch, i);
        else
            write_waves(text, sketch, sketch_section(sketch, i++));
    }
    g_string_append(text, "}\n\n");
    for (size_t i = 0; i < G_N_ELEMENTS(DANCES); i++)
        g_string_append_printf(text, "Path %s { %s }\n", DANCES[i].name, DANCES[i].moves);
    return g_string_free(text, FALSE);
}
