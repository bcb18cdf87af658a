#include "shmup/generate/lines.h"

#include "chart/sorted_search.h"

static const double SAME_TIME_S = 1e-5, SLACK = 1e-7;
static const double SHORTEST_BEAT_S = 0.25; // quicker beats count as one
// Matching names against more sounds than this would slow every load of the stage.
enum { MOST_NAMED_SOUNDS = 8192 };

static Line line_new(Excerpt excerpt) {
    return (Line){.cues = g_array_new(FALSE, FALSE, sizeof(Cue)),
                  .from = excerpt.passage->from.beat,
                  .to = excerpt.passage->to.beat};
}

static void add_cue(Line *line, Moment at, double length_s) {
    GArray *cues = line->cues;
    if (cues->len == 0 ||
        at.time_s - g_array_index(cues, Cue, cues->len - 1).at.time_s > SAME_TIME_S)
        g_array_append_val(cues, ((Cue){at, length_s}));
}

static bool has_instrument(const Line *line, guint instrument) {
    for (int i = 0; line && i < line->instrument_count; i++)
        if (line->instruments[i] == instrument)
            return true;
    return false;
}

static bool is_in_time(const Line *line, Moment at) {
    return at.beat >= line->from && at.beat < line->to &&
           (!line->is_offbeat || at.beat + SLACK - floor(at.beat + SLACK) >= 0.5);
}

// Fills in the cues that the line's rule gives.
static void follow_rule(Excerpt excerpt, Line *line) {
    const Chart *chart = excerpt.chart;
    IndexRange notes = excerpt.passage->notes, others = excerpt.passage->background;
    g_array_set_size(line->cues, 0);
    while (notes.first < notes.end || others.first < others.end) {
        bool is_note = others.first == others.end ||
                       (notes.first < notes.end && chart->notes[notes.first].at.time_s <=
                                                       chart->background[others.first].at.time_s);
        bool is_in_lanes = is_note && line->lanes & lane_bit(chart->notes[notes.first].lane);
        ChartBackgroundSound heard = is_note
                                         ? (ChartBackgroundSound){chart->notes[notes.first].at,
                                                                  chart->notes[notes.first].sound}
                                         : chart->background[others.first];
        notes.first += is_note;
        others.first += !is_note;
        if (is_in_time(line, heard.at) &&
            (is_in_lanes || has_instrument(line, instrument_of(excerpt.instruments, heard.sound))))
            add_cue(line, heard.at, 0);
    }
}

static Line line_of_lanes(Excerpt excerpt, LaneSet lanes, bool is_offbeat) {
    Line line = line_new(excerpt);
    line.lanes = lanes;
    line.is_offbeat = is_offbeat;
    follow_rule(excerpt, &line);
    return line;
}

Line line_of_notes(Excerpt excerpt) {
    return line_of_lanes(excerpt, ANY_LANE, false);
}

// ---- Instruments ----

typedef struct {
    guint notes; // chords count once
    guint beats; // in which it is heard, in the background too
    double last_note_s, last_beat;
} Strikes;

static void count_beat(Strikes *strikes, Moment at) {
    strikes->beats += strikes->beats == 0 || floor(at.beat) != strikes->last_beat;
    strikes->last_beat = floor(at.beat);
}

// By instrument. The caller frees it.
static Strikes *count_strikes(Excerpt excerpt) {
    const Chart *chart = excerpt.chart;
    const Passage *passage = excerpt.passage;
    Strikes *all = g_new0(Strikes, MOST_INSTRUMENTS);
    if (chart->sound_count > MOST_NAMED_SOUNDS)
        return all;
    for (size_t i = passage->notes.first; i < passage->notes.end; i++) {
        const ChartNote *note = &chart->notes[i];
        Strikes *strikes = &all[instrument_of(excerpt.instruments, note->sound)];
        strikes->notes += strikes->notes == 0 || note->at.time_s > strikes->last_note_s;
        strikes->last_note_s = note->at.time_s;
        count_beat(strikes, note->at);
    }
    for (size_t i = passage->background.first; i < passage->background.end; i++)
        count_beat(&all[instrument_of(excerpt.instruments, chart->background[i].sound)],
                   chart->background[i].at);
    return all;
}

// The end of the notes that share a beat with note `first`, or follow it too closely.
static size_t end_of_beat(const Chart *chart, size_t first, size_t last_end) {
    const ChartNote *notes = chart->notes;
    size_t end = first + 1;
    while (end < last_end && (floor(notes[end].at.beat) == floor(notes[end - 1].at.beat) ||
                              notes[end].at.time_s - notes[first].at.time_s < SHORTEST_BEAT_S))
        end++;
    return end;
}

// The share of the beats with notes in which the line's instruments play one.
static double share_of_beats(Excerpt excerpt, const Line *line) {
    IndexRange notes = excerpt.passage->notes;
    guint beats = 0, played = 0;
    for (size_t first = notes.first, end = 0; first < notes.end; first = end, beats++) {
        end = end_of_beat(excerpt.chart, first, notes.end);
        bool plays = false;
        for (size_t i = first; i < end; i++)
            plays |= has_instrument(
                line, instrument_of(excerpt.instruments, excerpt.chart->notes[i].sound));
        played += plays;
    }
    return (double)played / MAX(beats, 1);
}

Line line_of_lead(Excerpt excerpt) {
    const double plenty = 0.8, enough = 0.6, drum_weight = 0.35, most_per_note = 1.6;
    g_autofree Strikes *all = count_strikes(excerpt);
    g_auto(Line) notes = line_of_notes(excerpt);
    Line lead = line_new(excerpt);
    double share = 0;
    while (lead.instrument_count < LINE_INSTRUMENTS && share < plenty) {
        guint best = UNNAMED_INSTRUMENT;
        double most = 0;
        for (guint i = UNNAMED_INSTRUMENT + 1; i < excerpt.instruments->globs->len; i++) {
            bool is_tune = excerpt.instruments->timbres[i] == TIMBRE_TUNE;
            double weight = all[i].notes * (is_tune ? 1 : drum_weight);
            if (weight > most && !has_instrument(&lead, i)) {
                most = weight;
                best = i;
            }
        }
        if (best == UNNAMED_INSTRUMENT)
            break;
        lead.instruments[lead.instrument_count++] = best;
        share = share_of_beats(excerpt, &lead);
    }
    follow_rule(excerpt, &lead);
    // A light chart leaves most of its instruments' sounds to the background.
    if (share >= enough && lead.cues->len <= most_per_note * notes.cues->len)
        return lead;
    line_clear(&lead);
    return line_of_notes(excerpt);
}

// The instrument outside both lines that plays most steadily, best of all one of this timbre.
static Line line_of_other(Excerpt excerpt, Timbre timbre, const Line *one, const Line *another) {
    const double fewest_beats_a_second = 0.7, wanted_weight = 4, drum_weight = 1.3;
    g_autofree Strikes *all = count_strikes(excerpt);
    Line line = line_new(excerpt);
    double most = 0;
    for (guint i = UNNAMED_INSTRUMENT + 1; i < excerpt.instruments->globs->len; i++) {
        Timbre own = excerpt.instruments->timbres[i];
        double weight = (all[i].beats + all[i].notes / 2.0) * (own == timbre        ? wanted_weight
                                                               : own == TIMBRE_DRUM ? drum_weight
                                                                                    : 1);
        if (weight > most && all[i].beats >= fewest_beats_a_second * excerpt.passage->seconds &&
            !has_instrument(one, i) && !has_instrument(another, i)) {
            most = weight;
            line.instruments[0] = i;
            line.instrument_count = 1;
        }
    }
    follow_rule(excerpt, &line);
    return line;
}

Line line_of_beat(Excerpt excerpt, const Line *lead) {
    Line line = line_of_other(excerpt, TIMBRE_KICK, lead, NULL);
    if (line.cues->len > 0)
        return line;
    line_clear(&line);
    return line_of_notes(excerpt);
}

Line line_of_counter(Excerpt excerpt, const Line *lead, const Line *beat) {
    Line line = line_of_other(excerpt, TIMBRE_SNARE, lead, beat);
    if (line.cues->len > 0)
        return line;
    line_clear(&line);
    line = line_of_lanes(excerpt, ANY_LANE, true);
    if (line.cues->len >= excerpt.passage->seconds)
        return line;
    line_clear(&line);
    return line_of_notes(excerpt);
}

// ---- Gestures ----

Line line_of_scratches(Excerpt excerpt) {
    LaneSet lanes = 0;
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        if (mode_has_lane(excerpt.chart->mode, lane) && lane_is_scratch(lane))
            lanes |= lane_bit(lane);
    return line_of_lanes(excerpt, lanes, false);
}

Line line_of_long_notes(Excerpt excerpt) {
    const double shortest_s = 0.25, longest_s = 2;
    Line line = line_new(excerpt);
    for (size_t i = excerpt.passage->notes.first; i < excerpt.passage->notes.end; i++) {
        const ChartNote *note = &excerpt.chart->notes[i];
        if (note->end.time_s - note->at.time_s >= shortest_s)
            add_cue(&line, note->at, fmin(note->end.time_s - note->at.time_s, longest_s));
    }
    return line;
}

Line line_of_background(Excerpt excerpt) {
    Line line = line_new(excerpt);
    for (size_t i = excerpt.passage->background.first; i < excerpt.passage->background.end; i++)
        add_cue(&line, excerpt.chart->background[i].at, 0);
    return line;
}

Line line_of_fill(Excerpt excerpt, IndexRange bars) {
    enum { FEWEST_NOTES = 4 };
    const double stands_out = 1.3;
    Line fill = line_of_notes(excerpt);
    double usual = fill.cues->len / (fill.to - fill.from), most = stands_out * usual;
    double from = fill.from, to = fill.from;
    for (size_t bar = bars.first; bar < bars.end; bar++) {
        fill.to = song_form_bar(excerpt.form, bar + 1).beat;
        fill.from = ceil((song_form_bar(excerpt.form, bar).beat + fill.to) / 2);
        follow_rule(excerpt, &fill);
        if (fill.cues->len >= FEWEST_NOTES && fill.cues->len / (fill.to - fill.from) >= most) {
            most = fill.cues->len / (fill.to - fill.from);
            from = fill.from;
            to = fill.to;
        }
    }
    fill.from = from;
    fill.to = to;
    follow_rule(excerpt, &fill);
    return fill;
}

static const Cue *first_cue_from(const Line *line, double beat) {
    for (guint i = 0; i < line->cues->len; i++)
        if (g_array_index(line->cues, Cue, i).at.beat >= beat)
            return &g_array_index(line->cues, Cue, i);
    return NULL;
}

Line line_of_downbeats(Excerpt excerpt, IndexRange bars, size_t every) {
    g_auto(Line) notes = line_of_notes(excerpt);
    g_auto(Line) others = line_of_background(excerpt);
    Line line = line_new(excerpt);
    for (size_t bar = bars.first; bar < bars.end; bar += every) {
        double beat = song_form_bar(excerpt.form, bar).beat;
        const Cue *note = first_cue_from(&notes, beat), *other = first_cue_from(&others, beat);
        const Cue *first = !note || (other && other->at.beat < note->at.beat) ? other : note;
        if (first && first->at.beat < song_form_bar(excerpt.form, bar + 1).beat)
            add_cue(&line, first->at, 0);
    }
    return line;
}

static bool has_time(const GArray *times, double time_s) {
    const double *all = (const double *)(void *)times->data;
    size_t next = sorted_count_before(all, sizeof *all, times->len, time_s - SAME_TIME_S);
    return next < times->len && all[next] <= time_s + SAME_TIME_S;
}

Line line_of_strays(Excerpt excerpt, const GArray *times) {
    const double few = 0.1;
    const Chart *chart = excerpt.chart;
    IndexRange notes = excerpt.passage->notes;
    Line line = line_new(excerpt);
    guint beats = 0;
    for (size_t first = notes.first, end = 0; first < notes.end; first = end, beats++) {
        end = end_of_beat(chart, first, notes.end);
        bool is_fired = false;
        for (size_t i = first; i < end && !is_fired; i++)
            is_fired = has_time(times, chart->notes[i].at.time_s);
        if (!is_fired)
            add_cue(&line, chart->notes[first].at, 0);
    }
    if (line.cues->len <= few * beats)
        g_array_set_size(line.cues, 0);
    return line;
}

GArray *line_thinned(const Line *line, double gap_s) {
    const double leeway = 0.98; // a tempo may drift
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(Cue));
    double free_s = -INFINITY;
    for (guint i = 0; i < line->cues->len; i++) {
        Cue cue = g_array_index(line->cues, Cue, i);
        if (cue.at.time_s < free_s)
            continue;
        g_array_append_val(kept, cue);
        free_s = cue.at.time_s + leeway * fmax(gap_s, cue.length_s);
    }
    return kept;
}

void line_clear(Line *line) {
    g_clear_pointer(&line->cues, g_array_unref);
}
