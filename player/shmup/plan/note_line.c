// Chooses the notes to strike: the lead that a listener would tap, thinned for one finger.
//
// A chart says nothing of its instruments but the names of their sounds, and how often each sound
// comes back. Every two measures go to the instrument that is most like a tune. Its notes are taken
// from the strongest beat to the weakest while they leave room, so that a measure is thinned alike
// whenever it returns. Other instruments then fill its rests.
//
// Stored runs are judged against this choice, so any change to it is a new row of the rules.
#include "shmup/plan/layout.h"

typedef struct {
    double gap_s;      // between any two notes
    double rest_gap_s; // between one that fills a rest and any other
    double per_second; // over a measure
} Pace;

static const Pace PACES[DIFFICULTY_COUNT] = {
    [DIFFICULTY_EASY] = {.gap_s = 0.4, .rest_gap_s = 0.65, .per_second = 1.5},
    [DIFFICULTY_STANDARD] = {.gap_s = 0.19, .rest_gap_s = 0.45, .per_second = 2.9},
    [DIFFICULTY_HYPER] = {.gap_s = 0.15, .rest_gap_s = 0.28, .per_second = 4.4},
};

#define LISTED_GAP_S 0.1
// The last note has been judged by the time that the run ends.
#define END_MARGIN_S 0.3
#define SLACK 1e-6

// ---- Instruments ----

typedef struct {
    int hint; // a row of HINTS, or NOT_CHOSEN
    int sounds, notes;
    int in_phrase;    // moments at which it sounds there
    double last_beat; // of those
} Instrument;

// What a name gives away; the first row that matches counts. Short words must stand alone.
static const struct {
    const char *words;
    int tunefulness;
} HINTS[] = {
    {"hat hh hhc hho ohh chh ch oh ride cym crash cr shak tamb noise fx sfx se rev reverse", 1},
    {"kick bd kik snare sd snr clap cp drum dr drm perc per tom rim conga bongo loop beat", 2},
    {"bass ba bs sub pad chord back arp", 4},
    {"lead ld melo main solo vocal vo vox voice uta", 12},
    {"piano pf synth syn guitar gt bell violin vn flute brass string organ sax keys", 8},
};

static bool has_word(const char *name, const char *word, size_t length) {
    const size_t longest_alone = 3;
    for (const char *at = name; *at; at++) {
        if (strncmp(at, word, length) != 0)
            continue;
        bool begins = at == name || !g_ascii_isalpha(at[-1]);
        bool ends = !g_ascii_isalpha(at[length]);
        if (length > longest_alone || (begins && ends) || (length == longest_alone && ends))
            return true;
    }
    return false;
}

static int hint_of(const char *name) {
    for (int row = 0; row < (int)G_N_ELEMENTS(HINTS); row++) {
        for (const char *word = HINTS[row].words; *word; word += strspn(word, " ")) {
            size_t length = strcspn(word, " ");
            if (has_word(name, word, length))
                return row;
            word += length;
        }
    }
    return NOT_CHOSEN;
}

// What comes before the first number or pitch: "02_Piano_f#4.wav" is "piano". A name such as
// "0Z.wav" is only a slot's number, and gives "".
static char *instrument_name(const char *file) {
    const size_t slot_name_length = 2;
    const char *slash = strrchr(file, '/');
    const char *name = slash ? slash + 1 : file;
    if (strcspn(name, ".") <= slot_name_length)
        return g_strdup("");
    name += strspn(name, "0123456789_- ");
    size_t length = strcspn(name, "0123456789.#(");
    if (length > 2 && strchr("_- ", name[length - 2]))
        length -= 2;
    while (length > 0 && strchr("_- ", name[length - 1]))
        length--;
    return g_ascii_strdown(name, (gssize)length);
}

// A tune has many sounds, each heard seldom; a drum has few, heard often.
static int tunefulness(const Instrument *instrument) {
    const int drum_repeats = 24;
    if (instrument->sounds == 0)
        return 1;
    if (instrument->hint != NOT_CHOSEN)
        return HINTS[instrument->hint].tunefulness;
    int variety =
        (instrument->sounds >= 3) + (instrument->sounds >= 6) + (instrument->sounds >= 12);
    return (instrument->notes > drum_repeats * instrument->sounds ? 2 : 4) + variety;
}

// ---- Candidates ----

typedef enum { SOURCE_LISTED, SOURCE_LEAD, SOURCE_OTHER } NoteSource;

typedef struct {
    Moment at;
    const ChartNote *played;
    NoteSource source;
    int appeal; // chooses within a chord
    size_t measure;
    int weakness; // of its place in the measure
    bool is_taken, is_crowded;
} Candidate;

typedef struct {
    const Chart *chart;
    Pace pace;
    GArray *candidates;
    Instrument *instruments; // [0] is that of notes with no sound
    int *instrument_of;      // by slot
    int *uses;               // by slot
} Chooser;

static Instrument *instrument_of(const Chooser *chooser, const ChartNote *note) {
    return &chooser
                ->instruments[note->sound == CHART_NO_SLOT ? 0
                                                           : chooser->instrument_of[note->sound]];
}

static void find_instruments(Chooser *chooser) {
    const int nameless_drum_uses = 32;
    const Chart *chart = chooser->chart;
    for (size_t i = 0; i < chart->note_count; i++)
        if (chart->notes[i].sound != CHART_NO_SLOT)
            chooser->uses[chart->notes[i].sound]++;
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t slot = 0; slot < chart->sound_count; slot++) {
        if (chooser->uses[slot] == 0)
            continue;
        char *name = instrument_name(chart->sounds[slot].file);
        if (!*name && chooser->uses[slot] >= nameless_drum_uses) {
            g_free(name);
            name = g_strdup("drum");
        }
        int number = GPOINTER_TO_INT(g_hash_table_lookup(numbers, name));
        if (number == 0) {
            number = (int)g_hash_table_size(numbers) + 1;
            chooser->instruments[number].hint = hint_of(name);
        }
        g_hash_table_insert(numbers, name, GINT_TO_POINTER(number));
        chooser->instrument_of[slot] = number;
        chooser->instruments[number].sounds++;
        chooser->instruments[number].notes += chooser->uses[slot];
    }
}

static void add_candidate(Chooser *chooser, Moment at, const ChartNote *played, NoteSource source) {
    Candidate candidate = {.at = at, .played = played, .source = source};
    if (played)
        candidate.appeal = 2 * tunefulness(instrument_of(chooser, played)) + played->is_long;
    g_array_append_val(chooser->candidates, candidate);
}

// The lead of notes [first, end). The one that had it before keeps it in a close call.
static const Instrument *find_lead(Chooser *chooser, size_t first, size_t end,
                                   const Instrument *before) {
    const int enough_notes = 6;
    const ChartNote *notes = chooser->chart->notes;
    for (size_t i = first; i < end; i++)
        instrument_of(chooser, &notes[i])->in_phrase = 0;
    const Instrument *lead = NULL;
    int best = 0;
    for (size_t i = first; i < end; i++) {
        Instrument *instrument = instrument_of(chooser, &notes[i]);
        instrument->in_phrase +=
            instrument->in_phrase == 0 || instrument->last_beat != notes[i].at.beat;
        instrument->last_beat = notes[i].at.beat;
        int claim = tunefulness(instrument) * tunefulness(instrument) *
                    MIN(instrument->in_phrase, enough_notes) * (instrument == before ? 5 : 4);
        if (claim > best) {
            best = claim;
            lead = instrument;
        }
    }
    return lead;
}

static size_t phrase_of(const Chart *chart, size_t note) {
    return chart_measure_at_beat(chart, chart->notes[note].at.beat) / 2;
}

static void add_lead_and_others(Chooser *chooser) {
    const Chart *chart = chooser->chart;
    const Instrument *lead = NULL;
    for (size_t first = 0, end = 0; first < chart->note_count; first = end) {
        while (end < chart->note_count && phrase_of(chart, end) == phrase_of(chart, first))
            end++;
        lead = find_lead(chooser, first, end, lead);
        for (const ChartNote *note = &chart->notes[first]; note < &chart->notes[end]; note++)
            add_candidate(chooser, note->at, note,
                          instrument_of(chooser, note) == lead ? SOURCE_LEAD : SOURCE_OTHER);
    }
}

// For a song that has no notes at all.
static void add_beats(Chooser *chooser, const StageClock *clock) {
    for (guint i = 0; i < clock->ticks->len; i++) {
        double time_s = g_array_index(clock->ticks, double, i);
        if (time_s > 0 && time_s <= chooser->chart->end_s)
            add_candidate(chooser,
                          (Moment){.beat = stage_clock_beat(clock, time_s), .time_s = time_s}, NULL,
                          SOURCE_LEAD);
    }
}

static void add_named(Chooser *chooser, LaneSet lanes, const bool *is_named) {
    const Chart *chart = chooser->chart;
    for (size_t i = 0; i < chart->note_count; i++) {
        const ChartNote *note = &chart->notes[i];
        if (has_bit(lanes, (int)note->lane) ||
            (is_named && note->sound != CHART_NO_SLOT && is_named[note->sound]))
            add_candidate(chooser, note->at, note, SOURCE_LEAD);
    }
    for (size_t i = 0; is_named && i < chart->background_count; i++)
        if (is_named[chart->background[i].sound])
            add_candidate(chooser, chart->background[i].at, NULL, SOURCE_LEAD);
}

static void add_listed(Chooser *chooser, NumberList beats, NoteSource source) {
    const Chart *chart = chooser->chart;
    for (size_t i = 0; i < beats.count; i++) {
        Moment at = tempo_map_at_beat(&chart->tempo, beats.items[i]);
        size_t first = chart_first_note_from(chart, at.time_s - SLACK);
        add_candidate(chooser, at, NULL, source);
        for (size_t n = first; n < MIN(chart->note_count, first + LANE_COUNT) &&
                               chart->notes[n].at.time_s <= at.time_s + SLACK;
             n++)
            add_candidate(chooser, chart->notes[n].at, &chart->notes[n], source);
    }
}

// ---- Thinning ----

static Candidate *candidate_at(const Chooser *chooser, guint index) {
    return &g_array_index(chooser->candidates, Candidate, index);
}

static int compare_times(const void *left, const void *right) {
    double a = ((const Candidate *)left)->at.time_s;
    double b = ((const Candidate *)right)->at.time_s;
    return (a > b) - (a < b);
}

// From the strongest places to the weakest: the downbeat, halves of a measure, beats, eighths,
// triplets and sixteenths.
static const double GRIDS[] = {1024, 2, 1, 1.0 / 2, 1.0 / 3, 1.0 / 4};
enum { OFF_THE_GRID = G_N_ELEMENTS(GRIDS) };

// Notes that were played by hand lie a little to either side.
static int weakness_of(double beats_into_measure) {
    const double slack_beats = 0.03;
    int weakness = 0;
    for (; weakness < OFF_THE_GRID; weakness++) {
        double steps = beats_into_measure / GRIDS[weakness];
        if (fabs(steps - floor(steps + 0.5)) * GRIDS[weakness] < slack_beats)
            break;
    }
    return weakness;
}

// Returns how many of them are on the grid that starts at `origin`.
static guint weigh(Chooser *chooser, guint first, guint end, double origin) {
    guint on_grid = 0;
    for (guint i = first; i < end; i++) {
        Candidate *candidate = candidate_at(chooser, i);
        candidate->weakness = weakness_of(candidate->at.beat - origin);
        on_grid += candidate->weakness < OFF_THE_GRID;
    }
    return on_grid;
}

// Some charts lie shifted against their bar lines. Such a measure is counted from its first note.
static void weigh_measures(Chooser *chooser) {
    for (guint first = 0, end = 0; first < chooser->candidates->len; first = end) {
        const Candidate *opening = candidate_at(chooser, first);
        while (end < chooser->candidates->len &&
               candidate_at(chooser, end)->measure == opening->measure)
            end++;
        if (2 * weigh(chooser, first, end, chooser->chart->measures[opening->measure].beat) <
            end - first)
            weigh(chooser, first, end, opening->at.beat);
    }
}

// Leaves one candidate of each chord, in time order.
static void merge_chords(Chooser *chooser, double end_s) {
    const Chart *chart = chooser->chart;
    g_array_sort(chooser->candidates, compare_times);
    guint count = 0;
    for (guint i = 0; i < chooser->candidates->len; i++) {
        Candidate next = *candidate_at(chooser, i);
        if (next.at.time_s > end_s)
            break;
        next.measure = chart_measure_at_beat(chart, next.at.beat + SLACK);
        Candidate *last = count > 0 ? candidate_at(chooser, count - 1) : NULL;
        if (!last || next.at.time_s > last->at.time_s + 2 * SLACK)
            *candidate_at(chooser, count++) = next;
        else if (next.source < last->source ||
                 (next.source == last->source && next.appeal > last->appeal))
            *last = next;
    }
    g_array_set_size(chooser->candidates, count);
}

// Of equally weak places the later goes first, as it leads into the next measure.
static int compare_claims(const void *left, const void *right) {
    const Candidate *a = *(Candidate *const *)left;
    const Candidate *b = *(Candidate *const *)right;
    if (a->source == SOURCE_LISTED && b->source == SOURCE_LISTED)
        return compare_times(a, b);
    return a->weakness != b->weakness ? a->weakness - b->weakness : compare_times(b, a);
}

static void crowd_out(Chooser *chooser, Candidate *taken, double gap_s) {
    Candidate *first = candidate_at(chooser, 0);
    Candidate *end = first + chooser->candidates->len;
    double reach_s = gap_s - SLACK;
    for (Candidate *near = taken; near < end && near->at.time_s < taken->at.time_s + reach_s;
         near++)
        near->is_crowded = true;
    for (Candidate *near = taken; near > first && near[-1].at.time_s > taken->at.time_s - reach_s;
         near--)
        near[-1].is_crowded = true;
}

static bool has_room(const Chooser *chooser, size_t measure, int taken) {
    const Moment *bar = &chooser->chart->measures[measure];
    return taken == 0 || taken + 0.5 <= (bar[1].time_s - bar[0].time_s) * chooser->pace.per_second;
}

// `taken` counts by measure.
static void take_from(Chooser *chooser, NoteSource source, double gap_s, int *taken) {
    g_autoptr(GPtrArray) claims = g_ptr_array_new();
    for (guint i = 0; i < chooser->candidates->len; i++) {
        Candidate *candidate = candidate_at(chooser, i);
        if (candidate->is_taken)
            crowd_out(chooser, candidate, gap_s);
        else if (candidate->source == source)
            g_ptr_array_add(claims, candidate);
    }
    g_ptr_array_sort(claims, compare_claims);
    for (guint i = 0; i < claims->len; i++) {
        Candidate *candidate = claims->pdata[i];
        size_t measure = candidate->measure;
        if (candidate->is_crowded ||
            (source != SOURCE_LISTED && !has_room(chooser, measure, taken[measure])))
            continue;
        candidate->is_taken = true;
        taken[measure]++;
        // With no grid to spread them, a measure's share would all go to its last notes.
        bool is_adrift = source != SOURCE_LISTED && candidate->weakness == OFF_THE_GRID;
        crowd_out(chooser, candidate,
                  is_adrift ? fmax(gap_s, 0.8 / chooser->pace.per_second) : gap_s);
    }
}

static void publish(const Chooser *chooser, StagePlan *plan) {
    StageNote *notes = pool_allocate(plan->pool, StageNote, chooser->candidates->len + 1);
    plan->info.notes = notes;
    for (guint i = 0; i < chooser->candidates->len; i++) {
        const Candidate *candidate = candidate_at(chooser, i);
        if (candidate->is_taken)
            notes[plan->info.note_count++] = (StageNote){
                .at = candidate->at,
                .time_us = chart_time_us(candidate->at.time_s),
                .played = candidate->played,
                .is_downbeat =
                    candidate->at.beat < chooser->chart->measures[candidate->measure].beat + SLACK};
    }
}

void note_line_choose(StagePlan *plan, const bool *is_named, Diagnostics *diagnostics) {
    const Chart *chart = plan->info.chart;
    const StageDef *stage = plan->definition;
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autofree Instrument *instruments = g_new0(Instrument, chart->sound_count + 1);
    g_autofree int *numbers = g_new0(int, chart->sound_count + 1);
    g_autofree int *uses = g_new0(int, chart->sound_count + 1);
    Chooser chooser = {chart, PACES[plan->info.difficulty], candidates, instruments, numbers, uses};
    find_instruments(&chooser);

    add_named(&chooser, stage->strike_notes, is_named);
    if (candidates->len == 0 && stage->strike_notes != 0)
        diagnostics_warn(diagnostics,
                         location_place(block_location(stage->is.block, "strikeNotes")),
                         "the chart has no notes in these lanes");
    add_listed(&chooser, stage->strike_beats,
               plan->info.difficulty == DIFFICULTY_EASY ? SOURCE_LEAD : SOURCE_LISTED);
    if (candidates->len == 0)
        add_lead_and_others(&chooser);
    if (candidates->len == 0)
        add_beats(&chooser, &plan->clock);

    merge_chords(&chooser, step_time_s(plan->last_step) - END_MARGIN_S);
    weigh_measures(&chooser);
    g_autofree int *taken = g_new0(int, chart->measure_count);
    take_from(&chooser, SOURCE_LISTED, LISTED_GAP_S, taken);
    take_from(&chooser, SOURCE_LEAD, chooser.pace.gap_s, taken);
    take_from(&chooser, SOURCE_OTHER, chooser.pace.rest_gap_s, taken);
    publish(&chooser, plan);
}
