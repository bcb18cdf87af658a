#include "songs/charter.h"

#include <math.h>
#include <stdlib.h>

enum {
    PHRASE_TICKS = 2 * TICKS_PER_BAR,
    KEYS_PER_SIDE = 7,
    HOLD_GAP_TICKS = TICKS_PER_BEAT / 2, // a long note ends this early, to free the finger
    MIDI_PITCHES = 128,
    NO_KEY = -1,
};

// One word of a passage. Keys count from 1 across both sides; a turntable is a range of one.
typedef struct {
    const Part *part;
    int grid_ticks;
    int voices;
    bool holds;
    int first_key, last_key;
    bool is_turntable;
    Lane turntable;
} Take;

typedef struct {
    const Score *score;
    const ChartPlan *plan;
    Placement *placements;
    GArray *placed; // indexes of the events that have a lane
} Charter;

static Take read_take(const Charter *charter, const char *word) {
    const Mode mode = charter->plan->mode;
    const char *end = word;
    while (g_ascii_isalpha(*end))
        end++;
    g_autofree char *name = g_strndup(word, end - word);
    Take take = {.part = piece_part(charter->score->piece, name),
                 .grid_ticks = 1,
                 .voices = 1,
                 .first_key = 1,
                 .last_key = mode_keys_per_side(mode) * mode_sides(mode)};
    for (const char *mark = end; *mark; mark++) {
        const int number = (int)strtol(mark + 1, NULL, 10);
        if (*mark == '~') {
            take.holds = true;
        } else if (*mark == '/') {
            take.grid_ticks = TICKS_PER_BAR / number;
        } else if (*mark == '*') {
            take.voices = number;
        } else if (*mark == '@') {
            take.first_key = take.last_key = number;
        } else if (*mark == '-') {
            take.last_key = number;
        } else if (*mark == 'S' || *mark == 'T') {
            take.is_turntable = true;
            take.turntable = *mark == 'S' ? LANE_SCRATCH : LANE_P2_SCRATCH;
        }
    }
    return take;
}

static Lane lane_of(const Charter *charter, const Take *take, int key) {
    if (take->is_turntable)
        return take->turntable;
    const bool is_second_side = mode_sides(charter->plan->mode) == 2 && key > KEYS_PER_SIDE;
    return (Lane)(is_second_side ? LANE_P2_SCRATCH + key - KEYS_PER_SIDE : key);
}

// In double play a hand has either its turntable or its keys.
static bool share_a_finger(const Charter *charter, Lane a, Lane b) {
    return a == b || (mode_sides(charter->plan->mode) == 2 &&
                      (a < LANE_P2_SCRATCH) == (b < LANE_P2_SCRATCH) &&
                      (lane_is_scratch(a) || lane_is_scratch(b)));
}

static int keys_down_at(const Charter *charter, int tick) {
    int count = 0;
    for (guint i = 0; i < charter->placed->len; i++) {
        const guint index = g_array_index(charter->placed, guint, i);
        const int start = score_event(charter->score, index)->tick;
        count += start <= tick && tick <= start + charter->placements[index].hold_ticks;
    }
    return count;
}

static bool has_a_free_finger(const Charter *charter, const Event *event, int hold_ticks) {
    for (int tick = event->tick; tick <= event->tick + hold_ticks; tick++)
        if (keys_down_at(charter, tick) >= charter->plan->max_chord)
            return false;
    return true;
}

static bool lane_is_free(const Charter *charter, const Event *event, Lane lane, int hold_ticks) {
    const Piece *piece = charter->score->piece;
    const double rest_s = charter->plan->min_jack_ms / 1000.0;
    for (guint i = 0; i < charter->placed->len; i++) {
        const guint index = g_array_index(charter->placed, guint, i);
        const Placement *other = &charter->placements[index];
        const int start = score_event(charter->score, index)->tick;
        const int later_start = MAX(start, event->tick);
        const int earlier_end = MIN(start + other->hold_ticks, event->tick + hold_ticks);
        if (share_a_finger(charter, lane, other->lane) &&
            piece_seconds(piece, later_start) - piece_seconds(piece, earlier_end) < rest_s)
            return false;
    }
    return true;
}

// The indexes of the events that a take wants between two ticks.
static GArray *choose_events(const Charter *charter, const Take *take, int from, int to) {
    GArray *chosen = g_array_new(false, false, sizeof(guint));
    int chord_tick = -1;
    int chord_size = 0;
    for (guint i = 0; i < charter->score->events->len; i++) {
        const Event *event = score_event(charter->score, i);
        if (event->part != take->part || event->tick < from || event->tick >= to ||
            event->tick % take->grid_ticks != 0)
            continue;
        chord_size = event->tick == chord_tick ? chord_size + 1 : 1;
        chord_tick = event->tick;
        if (chord_size <= take->voices)
            g_array_append_val(chosen, i);
    }
    return chosen;
}

// Where each pitch belongs among the take's keys: by its rank in the phrase, and around the
// middle of the range if there are few.
static void spread_pitches(const Charter *charter, const Take *take, const GArray *phrase,
                           double ideal_keys[MIDI_PITCHES]) {
    bool is_used[MIDI_PITCHES] = {0};
    int count = 0;
    for (guint i = 0; i < phrase->len; i++) {
        const int pitch =
            score_event(charter->score, g_array_index(phrase, guint, i))->tone.pitches[0];
        count += !is_used[pitch];
        is_used[pitch] = true;
    }
    const double widest_step = 2;
    const double step =
        MIN(widest_step, (double)(take->last_key - take->first_key) / MAX(count - 1, 1));
    double key = (take->first_key + take->last_key - step * (count - 1)) / 2;
    for (int pitch = 0; pitch < MIDI_PITCHES; pitch++) {
        ideal_keys[pitch] = key;
        key += is_used[pitch] ? step : 0;
    }
}

static int sign(int value) {
    return (value > 0) - (value < 0);
}

static void place_phrase(Charter *charter, const Take *take, const GArray *phrase) {
    const double wrong_way_cost = 2.5;
    double ideal_keys[MIDI_PITCHES];
    spread_pitches(charter, take, phrase, ideal_keys);
    int previous_key = NO_KEY;
    int previous_pitch = 0;
    for (guint i = 0; i < phrase->len; i++) {
        const guint index = g_array_index(phrase, guint, i);
        const Event *event = score_event(charter->score, index);
        const int pitch = event->tone.pitches[0];
        const bool is_long = take->holds && event->length_ticks > TICKS_PER_BEAT;
        const int hold_ticks = is_long ? event->length_ticks - HOLD_GAP_TICKS : 0;
        if (!has_a_free_finger(charter, event, hold_ticks))
            continue;
        int best_key = NO_KEY;
        double best_cost = INFINITY;
        for (int key = take->first_key; key <= take->last_key; key++) {
            const bool goes_wrong_way =
                previous_key != NO_KEY && sign(key - previous_key) != sign(pitch - previous_pitch);
            const double cost =
                fabs(key - ideal_keys[pitch]) + (goes_wrong_way ? wrong_way_cost : 0);
            if (cost < best_cost &&
                lane_is_free(charter, event, lane_of(charter, take, key), hold_ticks)) {
                best_cost = cost;
                best_key = key;
            }
        }
        if (best_key == NO_KEY)
            continue;
        charter->placements[index] = (Placement){
            .is_played = true, .lane = lane_of(charter, take, best_key), .hold_ticks = hold_ticks};
        g_array_append_val(charter->placed, index);
        previous_key = best_key;
        previous_pitch = pitch;
    }
}

static void place_passage(Charter *charter, const Passage *passage) {
    const Piece *piece = charter->score->piece;
    const Section *section = piece_section(piece, passage->section);
    const int start = piece_section_tick(piece, section);
    const int end = start + section->bars * TICKS_PER_BAR;
    g_auto(GStrv) words = g_strsplit(passage->takes, " ", -1);
    for (char **word = words; *word; word++) {
        const Take take = read_take(charter, *word);
        for (int tick = start; tick < end; tick += PHRASE_TICKS) {
            g_autoptr(GArray) phrase =
                choose_events(charter, &take, tick, MIN(tick + PHRASE_TICKS, end));
            place_phrase(charter, &take, phrase);
        }
    }
}

Placement *charter_place(const Score *score, const ChartPlan *plan) {
    g_autoptr(GArray) placed = g_array_new(false, false, sizeof(guint));
    Charter charter = {.score = score,
                       .plan = plan,
                       .placements = g_new0(Placement, score->events->len),
                       .placed = placed};
    for (const Passage *passage = plan->passages; passage->section; passage++)
        place_passage(&charter, passage);
    return charter.placements;
}
