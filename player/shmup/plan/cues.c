// Finds the moments in the song that set a cannon off, and makes volleys of them.
#include "base/limits.h"
#include "base/numbers/rng.h"
#include "chart/sorted_search.h"
#include "shmup/plan/planner.h"

// Whatever the tempo, a cannon's cues are this far apart. Listed beats are exempt.
#define SHORTEST_GAP_S 0.05
#define LONGEST_STREAM_S 120
// Absorbs the rounding of sums such as 3 x (1/3).
#define SLACK 1e-7

typedef struct {
    double time_s, beat;
    double length_s; // of a long note, or NAN
    bool is_listed;
} Cue;

typedef struct {
    Planner *planner;
    const CannonDef *cannon;
    Watch watch;
    GArray *cues;
} Search;

static bool may_continue(Search *search) {
    return planner_may_continue(search->planner, &search->cannon->is);
}

static bool is_before_end(const Search *search, double time_s) {
    return time_s < search->watch.to_s - SLACK;
}

static void add_cue(Search *search, Moment at, double length_s) {
    Cue cue = {.time_s = at.time_s, .beat = at.beat, .length_s = length_s};
    if (at.time_s >= search->watch.from_s - SLACK && may_continue(search))
        g_array_append_val(search->cues, cue);
}

static void find_grid(Search *search, double every) {
    const TempoMap *tempo = search->planner->plan->clock.tempo;
    double offset = search->cannon->offset;
    double from_s = search->watch.from_s;
    double index = -INFINITY;
    while (may_continue(search)) {
        double beat = tempo_map_at_time(tempo, from_s).beat;
        index = fmax(index + 1, ceil((beat - offset) / every - SLACK));
        Moment at = tempo_map_at_beat(tempo, index * every + offset);
        if (!is_before_end(search, at.time_s))
            return;
        add_cue(search, at, NAN);
        from_s = fmax(from_s, at.time_s + SHORTEST_GAP_S);
    }
}

// A name matches with or without its folder and its extension.
static bool sound_matches(const char *file, TextList patterns) {
    g_autofree char *path = g_ascii_strdown(file, -1);
    g_autofree char *name = g_path_get_basename(path);
    const char *dot = strrchr(name, '.');
    g_autofree char *stem = g_strndup(name, dot ? (size_t)(dot - name) : strlen(name));
    for (size_t i = 0; i < patterns.count; i++) {
        g_autofree char *pattern = g_strdelimit(g_ascii_strdown(patterns.items[i], -1), "\\", '/');
        if (g_pattern_match_simple(pattern, stem) || g_pattern_match_simple(pattern, name) ||
            g_pattern_match_simple(pattern, path))
            return true;
    }
    return false;
}

static const bool *sound_marks(Search *search) {
    const CannonDef *cannon = search->cannon;
    Planner *planner = search->planner;
    bool *marks = g_hash_table_lookup(planner->sound_marks, cannon);
    if (marks)
        return marks;
    const Chart *chart = planner->plan->info.chart;
    marks = g_new0(bool, chart->sound_count + 1);
    g_hash_table_insert(planner->sound_marks, (void *)cannon, marks);
    bool any = false;
    for (size_t i = 0; i < chart->sound_count && may_continue(search); i++) {
        marks[i] = sound_matches(chart->sounds[i].file, cannon->on_sound);
        any |= marks[i];
    }
    if (!any)
        diagnostics_warn(planner->diagnostics,
                         location_place(block_location(cannon->is.block, "onSound")),
                         "the chart plays no sound with such a name");
    return marks;
}

static void find_notes(Search *search, const bool *marks) {
    const Chart *chart = search->planner->plan->info.chart;
    size_t first = chart_first_note_from(chart, search->watch.from_s - SLACK);
    for (size_t i = first; i < chart->note_count && may_continue(search); i++) {
        const ChartNote *note = &chart->notes[i];
        if (!is_before_end(search, note->at.time_s))
            return;
        bool is_cue = has_bit(search->cannon->on_notes, (int)note->lane);
        for (uint32_t n = 0; marks && n <= note->layer_count; n++) {
            SoundSlot slot = chart_note_sound(chart, note, n);
            is_cue |= slot != CHART_NO_SLOT && marks[slot];
        }
        if (is_cue)
            add_cue(search, note->at, note->is_long ? note->end.time_s - note->at.time_s : NAN);
    }
}

static void find_background(Search *search, const bool *marks) {
    const Chart *chart = search->planner->plan->info.chart;
    if (chart->background_count == 0)
        return;
    size_t first = sorted_last_not_after(&chart->background->at.time_s, sizeof *chart->background,
                                         chart->background_count, search->watch.from_s - 2 * SLACK);
    for (size_t i = first; i < chart->background_count && may_continue(search); i++) {
        if (!is_before_end(search, chart->background[i].at.time_s))
            return;
        if (marks[chart->background[i].sound])
            add_cue(search, chart->background[i].at, NAN);
    }
}

static void find_listed(Search *search) {
    NumberList beats = search->cannon->on_beats;
    for (size_t i = 0; i < beats.count && may_continue(search); i++) {
        double time_s = stage_clock_time(&search->planner->plan->clock, beats.items[i]);
        Cue cue = {.time_s = time_s, .beat = beats.items[i], .length_s = NAN, .is_listed = true};
        if (time_s >= search->watch.from_s - SLACK && time_s <= search->watch.to_s + SLACK)
            g_array_append_val(search->cues, cue);
    }
}

static int compare_cues(const void *left, const void *right) {
    const Cue *a = left;
    const Cue *b = right;
    if (a->time_s != b->time_s)
        return a->time_s < b->time_s ? -1 : 1;
    return is_given(b->length_s) - is_given(a->length_s); // of a chord, keep the long note
}

static void find_cues(Search *search) {
    const CannonDef *cannon = search->cannon;
    const bool *marks = cannon->on_sound.count > 0 ? sound_marks(search) : NULL;
    if (is_given(cannon->every))
        find_grid(search, cannon->every);
    else if (!cannon_has_trigger(cannon) && is_given(cannon->shoot_delay))
        find_grid(search, cannon->shoot_delay >= 1 ? 1 : 0.25);
    if (marks || cannon->on_notes != 0)
        find_notes(search, marks);
    if (marks)
        find_background(search, marks);
    find_listed(search);
    g_array_sort(search->cues, compare_cues);
}

// Whether `beat` is in the first `length` beats of a cycle that starts on beat 0.
static bool is_early_in_cycle(double beat, double length, double cycle) {
    beat += SLACK;
    return beat - cycle * floor(beat / cycle) < length;
}

static bool may_fire(const CannonDef *cannon, const Cue *cue, const Cue *previous) {
    if (cannon->rest > 0 &&
        !is_early_in_cycle(cue->beat - cannon->offset, cannon->burst, cannon->burst + cannon->rest))
        return false;
    if (!previous)
        return true;
    if (is_given(cannon->shoot_delay) && cue->beat - previous->beat < cannon->shoot_delay - SLACK)
        return false;
    return cue->time_s - previous->time_s >= (cue->is_listed ? SLACK : SHORTEST_GAP_S - SLACK);
}

static StageColor volley_color(const CannonDef *cannon, const Actor *actor) {
    const int choices[] = {cannon->color, actor ? actor->color : NOT_CHOSEN,
                           cannon->pattern ? cannon->pattern->color : NOT_CHOSEN,
                           actor ? actor->entity->color : NOT_CHOSEN};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++)
        if (choices[i] != NOT_CHOSEN)
            return (StageColor)choices[i];
    return COLOR_RED;
}

// A whole number of beats, and safely over the least warning.
static double warning_lead_s(double pulse_s) {
    const double margin_s = 0.001;
    return ceil((WARNING_SECONDS + margin_s) / pulse_s) * pulse_s;
}

static void add_volley(Search *search, const Cue *cue) {
    StagePlan *plan = search->planner->plan;
    const CannonDef *cannon = search->cannon;
    const Actor *actor = search->watch.actor;
    Volley volley = {.cannon = cannon, .actor = actor, .color = volley_color(cannon, actor)};
    volley.pulse_s = stage_clock_pulse_s(&plan->clock, cue->time_s);
    double wind_up_s = stage_clock_time(&plan->clock, cue->beat - cannon->missile_exit_time);
    double warned_s = fmin(cue->time_s - warning_lead_s(volley.pulse_s), wind_up_s);
    warned_s = fmax(warned_s, actor ? actor->spawn_s : search->planner->start_s);
    volley.lead_s = cue->time_s - warned_s;
    if (volley.lead_s <= WARNING_SECONDS || cue->time_s >= search->planner->end_s)
        return;
    volley.info = (VolleyInfo){.time_s = cue->time_s,
                               .beat = cue->beat,
                               .warned_s = warned_s,
                               .pattern = cannon->pattern_name,
                               .line = cannon->is.block->where.line};
    volley.length_s = cue->length_s;
    if (is_given(cannon->length))
        volley.length_s = stage_clock_time(&plan->clock, cue->beat + cannon->length) - cue->time_s;
    if (volley.length_s > LONGEST_STREAM_S)
        volley.length_s = LONGEST_STREAM_S;
    bool alternates = cannon->alternate > 0 &&
                      !is_early_in_cycle(cue->beat, cannon->alternate, 2 * cannon->alternate);
    volley.is_flipped = (cannon->flip != alternates) != (actor && actor->is_flipped);
    // Nothing about other volleys goes into the key, so that any may be taken out.
    uint64_t key = key_with_text(actor ? actor->key : plan->info.seed, cannon->pattern_name);
    key = key_with_point(key_with_text(key, cannon->is.name), cannon->exit_point);
    volley.key = rng_mix(key, number_bits(cue->beat));
    g_array_append_val(plan->volleys, volley);
    if (plan->volleys->len > LIMIT_VOLLEYS)
        planner_fail(search->planner, &cannon->is, "the stage passes the limit of %d volleys",
                     LIMIT_VOLLEYS);
}

static void mount_cannon(Planner *planner, Actor *actor, const CannonDef *cannon) {
    actor->faces_ship |= cannon->is_integrated;
    if (!cannon_turns(cannon))
        return;
    if (actor->barrel_count < LIMIT_TURNING_CANNONS)
        actor->barrels[actor->barrel_count++] = cannon;
    else
        planner_fail(planner, &cannon->is, "an enemy may have at most %d cannons that turn",
                     LIMIT_TURNING_CANNONS);
}

void planner_add_volleys(Planner *planner, DefinitionList cannons, Watch watch) {
    g_autoptr(GArray) cues = g_array_new(FALSE, FALSE, sizeof(Cue));
    watch.to_s = fmin(watch.to_s, planner->end_s);
    for (size_t i = 0; i < cannons.count && !planner->has_failed; i++) {
        Search search = {
            .planner = planner, .cannon = cannons.items[i], .watch = watch, .cues = cues};
        if (watch.actor)
            mount_cannon(planner, watch.actor, search.cannon);
        if (!has_bit(search.cannon->allowed_targets, planner->plan->definition->ship->unit_class))
            continue;
        g_array_set_size(cues, 0);
        find_cues(&search);
        const Cue *previous = NULL;
        int number = 0;
        for (guint n = 0; n < cues->len && may_continue(&search); n++) {
            const Cue *cue = &g_array_index(cues, Cue, n);
            if (!may_fire(search.cannon, cue, previous))
                continue;
            previous = cue;
            if (number++ % MAX(watch.turn_count, 1) == watch.turn)
                add_volley(&search, cue);
        }
    }
}
