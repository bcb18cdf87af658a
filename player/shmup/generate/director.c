// Plans a stage as a designer would. Each passage of the song becomes an act: the climax is the
// boss, a passage half way there is its herald, and a theme that returns brings its formations
// back.
#include "shmup/generate/stage_draft.h"
#include "shmup/rating.h"

#include <string.h>

enum { FEWEST_NOTES = 4, BARS_PER_PHRASE = 4, MOST_DEVELOPMENTS = 2 };

// ---- How hard ----

// Between the two nearest of some points, in order of x.
static double interpolate(const Point *points, size_t count, double x) {
    size_t next = 1;
    while (next + 1 < count && points[next].x < x)
        next++;
    Point from = points[next - 1], to = points[next];
    return maths_lerp(from.y, to.y, share_between(from.x, to.x, x));
}

// What the dodge search makes of a stage whose hardest quarter is under this much pressure, as
// measured on released charts.
static double pressure_at(double level) {
    static const Point PRESSURES_BY_LEVEL[] = {{1, 0.1}, {4, 0.5}, {8, 1.42}, {12.3, 2.9}};
    return interpolate(PRESSURES_BY_LEVEL, G_N_ELEMENTS(PRESSURES_BY_LEVEL), level);
}

static int compare_pressures(const void *left, const void *right) {
    double a = (*(const Act *const *)left)->pressure, b = (*(const Act *const *)right)->pressure;
    return (a < b) - (a > b);
}

static double pressure_of_hardest_quarter(const StageDraft *draft) {
    g_autoptr(GPtrArray) acts = g_ptr_array_new();
    double quarter_s = 0, sum = 0;
    for (Act *act = draft->acts; act < draft->acts + draft->act_count; act++) {
        g_ptr_array_add(acts, act);
        quarter_s += act->passage->seconds / 4;
    }
    g_ptr_array_sort(acts, compare_pressures);
    double left_s = quarter_s;
    for (guint i = 0; i < acts->len && left_s > 0; i++) {
        const Act *act = acts->pdata[i];
        sum += act->pressure * fmin(act->passage->seconds, left_s) / quarter_s;
        left_s -= act->passage->seconds;
    }
    return sum;
}

// The arc: an act follows its notes, and its place in the song.
static void set_pressures(StageDraft *draft) {
    static const double BY_KIND[SECTION_KIND_COUNT] = {
        [SECTION_INTRO] = 0.65,  [SECTION_VERSE] = 0.75,  [SECTION_BUILD] = 0.8,
        [SECTION_CHORUS] = 0.85, [SECTION_BRIDGE] = 0.75, [SECTION_BREAK] = 0.65,
        [SECTION_CLIMAX] = 0.92, [SECTION_OUTRO] = 0.7};
    const double per_return = 0.08, least = 0.12, most = 1.25;
    double notes = 1, seconds = 0;
    for (const Act *act = draft->acts; act < draft->acts + draft->act_count; act++) {
        if (act->kind == ACT_BOSS || draft->act_count == 1) {
            notes += (double)index_range_length(act->passage->notes);
            seconds += act->passage->seconds;
        }
    }
    int phase = 0;
    for (Act *act = draft->acts; act < draft->acts + draft->act_count; act++) {
        double share = CLAMP(passage_notes_a_second(act->passage) * seconds / notes, least, most);
        int step = act->kind == ACT_BOSS ? phase++ : act->development;
        act->pressure = share * BY_KIND[act->passage->kind] * (1 + per_return * step);
    }
    double hardest = pressure_of_hardest_quarter(draft);
    for (Act *act = draft->acts; act < draft->acts + draft->act_count; act++)
        act->pressure *= pressure_at(draft->level) / hardest;
}

// ---- Who is on the field ----

static bool is_quiet(const Act *act) {
    return index_range_length(act->passage->notes) < FEWEST_NOTES;
}

static bool is_silent(const Act *act) {
    return index_range_length(act->passage->notes) + index_range_length(act->passage->background) ==
           0;
}

// Strong, about half way to the boss, and if possible not a theme that is heard again.
static void place_herald(StageDraft *draft) {
    const double halfway = 0.55, per_distance = 2, per_repeat = 0.15;
    size_t climax = 0;
    while (climax < draft->act_count && draft->acts[climax].kind != ACT_BOSS)
        climax++;
    Act *best = NULL;
    double most = -INFINITY;
    for (size_t i = 1; i + 1 < climax; i++) {
        Act *act = &draft->acts[i];
        double middle = (double)(act->passage->bars.first + act->passage->bars.end) / 2;
        double way = middle / (double)draft->acts[climax - 1].passage->bars.end;
        double worth = act->passage->energy - per_distance * fabs(way - halfway);
        bool is_repeated = false;
        for (size_t other = 0; other < climax; other++)
            is_repeated |= other != i && draft->acts[other].passage->theme == act->passage->theme;
        worth -= is_repeated ? per_repeat : 0;
        if (worth > most && !is_quiet(act)) {
            most = worth;
            best = act;
        }
    }
    if (best)
        best->kind = ACT_HERALD;
}

typedef struct {
    StageDraft *draft;
    size_t used[FORMATION_KIND_COUNT];
} Director;

static const Formation *next_formation(Director *director, FormationKind kind) {
    return cast_formation(&director->draft->cast, kind, director->used[kind]++);
}

// A keyboard fires every note, however many there are.
static bool suits_a_keyboard(const StageDraft *draft, const Act *act) {
    const double most_notes_a_second = 14;
    return !is_quiet(act) && draft->options.difficulty != DIFFICULTY_EASY &&
           passage_notes_a_second(act->passage) <= most_notes_a_second;
}

static const Formation *next_flight(Director *director, const Act *act) {
    const Formation *flight = next_formation(director, FORMATION_FLIGHT);
    return flight->is_keyboard && !suits_a_keyboard(director->draft, act)
               ? next_formation(director, FORMATION_FLIGHT)
               : flight;
}

// The ground and the flanks take turns, so that a song has both.
static const Formation *next_support(Director *director) {
    size_t turn = director->used[FORMATION_GROUND] + director->used[FORMATION_LOW] +
                  cast_choose(&director->draft->cast, "support", 0, 2);
    return next_formation(director, turn % 2 == 0 ? FORMATION_GROUND : FORMATION_LOW);
}

// The latest act of waves on the same theme, unless its formations have come often enough.
static const Act *model_of(const StageDraft *draft, const Act *act) {
    for (const Act *earlier = act; earlier-- > draft->acts;)
        if (earlier->kind == ACT_WAVES && earlier->passage->theme == act->passage->theme &&
            earlier->squads[POST_FLIGHT] && !is_quiet(earlier))
            return earlier->development < MOST_DEVELOPMENTS ? earlier : NULL;
    return NULL;
}

static void cast_waves(Director *director, Act *act) {
    SectionKind kind = act->passage->kind;
    if (act->model) {
        memcpy(act->squads, act->model->squads, sizeof act->squads);
    } else {
        bool is_heavy = kind == SECTION_CHORUS || kind == SECTION_BUILD ||
                        (kind == SECTION_VERSE &&
                         director->used[FORMATION_HEAVY] < director->used[FORMATION_LIGHT]);
        act->squads[POST_ANCHOR] =
            next_formation(director, is_heavy ? FORMATION_HEAVY : FORMATION_LIGHT);
        if (act->passage->is_steady)
            act->squads[POST_FLIGHT] = next_flight(director, act);
    }
    bool is_opening = act == director->draft->acts || is_quiet(act);
    if (act->passage->is_steady && !is_opening &&
        (!act->squads[POST_SUPPORT] || act->development == MOST_DEVELOPMENTS))
        act->squads[POST_SUPPORT] = next_support(director);
}

// The last phase is the boss's alone. An earlier one calls in the flight of its theme.
static void cast_act(Director *director, Act *act) {
    const StageDraft *draft = director->draft;
    bool is_last_phase = act->kind == ACT_BOSS &&
                         (act + 1 == draft->acts + draft->act_count || act[1].kind != ACT_BOSS);
    if (act->passage->is_steady && !is_quiet(act) && act->kind != ACT_HERALD && !is_last_phase)
        act->model = model_of(draft, act);
    act->development = act->model ? act->model->development + 1 : 0;
    act->is_flipped = act->model ? !act->model->is_flipped
                                 : cast_choose(&draft->cast, "flip", act->passage->theme, 2) == 0;
    if (act->kind == ACT_WAVES)
        cast_waves(director, act);
    else if (act->kind == ACT_HERALD && act->passage->is_steady)
        act->squads[POST_SUPPORT] = next_support(director);
    else if (act->model && !(act[-1].kind == ACT_BOSS && act[-1].squads[POST_FLIGHT]))
        act->squads[POST_FLIGHT] = act->model->squads[POST_FLIGHT];
}

// ---- Who fires what ----

// Takes the line.
static void add_gun(Act *act, Duty duty, Post post, Line line, double share) {
    if ((line.cues->len == 0 && duty != DUTY_STRAY) || act->gun_count == MOST_GUNS) {
        line_clear(&line);
        return;
    }
    act->guns[act->gun_count++] = (Gun){.duty = duty,
                                        .post = post,
                                        .line = line,
                                        .share = share,
                                        .density = 1,
                                        .skips = g_array_new(FALSE, FALSE, sizeof(Moment))};
}

static Line copy_of(const Line *line) {
    Line copy = *line;
    copy.cues = g_array_copy(line->cues);
    return copy;
}

static void add_main_lines(const StageDraft *draft, Act *act) {
    const double lead_share = 0.5, beat_share = 0.38, signature_share = 0.6, counter_share = 0.16;
    Excerpt excerpt = stage_draft_excerpt(draft, act);
    const Formation *flight = act->squads[POST_FLIGHT], *support = act->squads[POST_SUPPORT];
    bool is_boss = act->kind != ACT_WAVES;
    bool has_crew = is_boss ? act->kind == ACT_BOSS : formation_has_crew(act->squads[POST_ANCHOR]);
    g_auto(Line) lead =
        flight && flight->is_keyboard ? line_of_notes(excerpt) : line_of_lead(excerpt);
    g_auto(Line) beat = line_of_beat(excerpt, &lead);
    g_auto(Line) counter = line_of_counter(excerpt, &lead, &beat);

    add_gun(act, DUTY_LEAD,
            flight    ? POST_FLIGHT
            : is_boss ? POST_WINGS
                      : POST_ANCHOR,
            copy_of(&lead), lead_share);
    add_gun(act, is_boss ? DUTY_SIGNATURE : DUTY_BEAT, POST_ANCHOR, copy_of(&beat),
            is_boss ? signature_share : beat_share);
    if (is_boss && flight)
        add_gun(act, DUTY_BEAT, POST_WINGS, copy_of(&counter), counter_share);
    bool lobs = support && support->kind == FORMATION_GROUND && draft->cast.has_silos;
    if (support)
        add_gun(act, lobs ? DUTY_SHELLING : DUTY_COUNTER, POST_SUPPORT, copy_of(&counter),
                counter_share);
    if (has_crew || !support || lobs)
        add_gun(act, DUTY_COUNTER, has_crew ? POST_CREW : POST_ANCHOR, copy_of(&counter),
                counter_share);
}

// A gesture that is rare takes little, but is never lost.
static void add_gesture(Act *act, Duty duty, Line line) {
    const double per_cue_a_second = 0.2, most = 0.2;
    add_gun(act, duty, POST_ANCHOR, line,
            fmin(per_cue_a_second * line.cues->len / act->passage->seconds, most));
}

// A wall or a beam opens a chorus and each phase of a boss. A beam also ends a build.
static void add_big_moments(const StageDraft *draft, Act *act, size_t *count) {
    const Passage *passage = act->passage;
    IndexRange bars = passage->bars;
    if (passage->kind == SECTION_BUILD && act->kind == ACT_WAVES)
        bars.first = bars.end - 1;
    else if (act->kind == ACT_WAVES && passage->kind != SECTION_CHORUS)
        return;
    bool is_beam = passage->kind == SECTION_BUILD || ++*count % 2 == 0;
    size_t phrases = is_beam ? 1 : 2;
    phrases *= stage_draft_is_gentle(draft) ? 2 : 1;
    add_gun(act, is_beam ? DUTY_BEAM : DUTY_WALL, is_beam ? POST_ANCHOR : POST_EDGE,
            line_of_downbeats(stage_draft_excerpt(draft, act), bars, phrases * BARS_PER_PHRASE), 0);
}

// Weather falls on the lulls.
static void add_weather(const StageDraft *draft, Act *act) {
    SectionKind kind = act->passage->kind;
    if (kind == SECTION_BREAK || kind == SECTION_OUTRO)
        add_gun(
            act, DUTY_WEATHER, POST_EDGE,
            line_of_downbeats(stage_draft_excerpt(draft, act), act->passage->bars, BARS_PER_PHRASE),
            0);
}

static void add_guns(const StageDraft *draft, Act *act, size_t *big_moments) {
    Excerpt excerpt = stage_draft_excerpt(draft, act);
    bool is_easy = draft->options.difficulty == DIFFICULTY_EASY;
    add_weather(draft, act);
    if (is_quiet(act)) {
        Line notes = line_of_notes(excerpt);
        add_gun(act, DUTY_COUNTER, POST_ANCHOR, notes, 1);
        add_gun(act, act->kind == ACT_WAVES ? DUTY_BEAT : DUTY_SIGNATURE, POST_ANCHOR,
                line_of_background(excerpt), 1);
        return;
    }
    add_main_lines(draft, act);
    add_gesture(act, DUTY_SCRATCH, line_of_scratches(excerpt));
    add_gesture(act, DUTY_HOLD, line_of_long_notes(excerpt));
    add_big_moments(draft, act, big_moments);
    IndexRange bars = act->passage->bars;
    for (size_t bar = bars.first; act->passage->is_steady && !is_easy && bar < bars.end;
         bar += BARS_PER_PHRASE)
        add_gun(act, DUTY_FILL, POST_ANCHOR,
                line_of_fill(excerpt, (IndexRange){bar, MIN(bar + BARS_PER_PHRASE, bars.end)}), 0);
}

void stage_draft_direct(StageDraft *draft) {
    const Chart *chart = draft->chart;
    double last_note_s = chart->note_count > 0 ? chart->notes[chart->note_count - 1].at.time_s : 0;
    draft->level = rating_level(chart->note_count, last_note_s, stage_draft_difficulty(draft));
    draft->act_count = draft->form.passages->len;
    draft->acts = g_new0(Act, draft->act_count + 1);
    for (size_t i = 0; i < draft->act_count; i++) {
        const Passage *passage = song_form_passage(&draft->form, i);
        draft->acts[i] = (Act){.passage = passage,
                               .kind = passage->kind == SECTION_CLIMAX ? ACT_BOSS : ACT_WAVES};
    }
    place_herald(draft);
    Director director = {.draft = draft};
    size_t big_moments = cast_choose(&draft->cast, "big moment", 0, 2);
    for (Act *act = draft->acts; act < draft->acts + draft->act_count; act++) {
        if (is_silent(act))
            continue;
        cast_act(&director, act);
        add_guns(draft, act, &big_moments);
        // Rehearsals find its cues.
        add_gun(act, DUTY_STRAY, POST_ANCHOR,
                (Line){.cues = g_array_new(FALSE, FALSE, sizeof(Cue))}, 0);
    }
    set_pressures(draft);
}
