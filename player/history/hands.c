#include "history/hands.h"

#include "base/rng.h"
#include "history/findings/comparison.h"
#include "history/findings/observations.h"

#include <glib/gi18n.h>
#include <math.h>

// ---- Finding the weaknesses ----

enum { MIN_NOTES = 100, LARGEST_CHORD = 4, NOTE_KINDS = (LARGEST_CHORD + 1) << PATTERN_COUNT };
#define LEAST_POINTS_LOST 3.0

// A note on a key.
typedef struct {
    int passage;
    Lane lane;
    LaneSet chord; // the keys of its side that are struck with it, and its own
    float points;  // above what notes of its kind get, and the weaknesses so far explain
} Stroke;

static LaneSet keys_of_side(Mode mode, int side) {
    LaneSet keys = 0;
    for (int key = 1; key <= mode_keys_per_side(mode); key++)
        keys |= lane_bit(lane_at(side, key));
    return keys;
}

static int kind_of(const Observation *seen) {
    int size = 0;
    for (LaneSet rest = seen->chord; rest && size < LARGEST_CHORD; rest &= rest - 1)
        size++;
    return size << PATTERN_COUNT | (int)seen->patterns;
}

// A key is not to blame for the jacks or the large chords that charts happen to put on it.
static GArray *strokes_of(const GArray *observations, Mode mode) {
    double sums[NOTE_KINDS] = {0}, counts[NOTE_KINDS] = {0};
    for (guint i = 0; i < observations->len; i++) {
        const Observation *seen = &g_array_index(observations, Observation, i);
        sums[kind_of(seen)] += lane_is_key(seen->lane) ? seen->ex_score : 0;
        counts[kind_of(seen)] += lane_is_key(seen->lane);
    }
    const LaneSet sides[] = {keys_of_side(mode, 0), keys_of_side(mode, 1)};
    GArray *strokes = g_array_sized_new(FALSE, FALSE, sizeof(Stroke), observations->len);
    for (guint i = 0; i < observations->len; i++) {
        const Observation *seen = &g_array_index(observations, Observation, i);
        if (!lane_is_key(seen->lane) || seen->mode != mode)
            continue;
        double usual = sums[kind_of(seen)] / counts[kind_of(seen)];
        Stroke stroke = {seen->passage, seen->lane, seen->chord & sides[lane_side(seen->lane)],
                         (float)(50 * (seen->ex_score - usual))};
        g_array_append_val(strokes, stroke);
    }
    return strokes;
}

static bool is_on(const Stroke *stroke, const Weakness *weakness) {
    LaneSet keys = lane_bit(weakness->lane) | lane_bit(weakness->other);
    return (stroke->chord & keys) == keys && (lane_bit(stroke->lane) & keys);
}

// Measures the suspect, and returns how many standard errors it is from none; 0 if it is too small
// to matter. A chord is compared with other chords. `readings` is only room to work in.
static double weigh(const GArray *strokes, Weakness *suspect, GArray *readings) {
    g_array_set_size(readings, strokes->len);
    guint count = 0;
    for (guint i = 0; i < strokes->len; i++) {
        const Stroke *stroke = &g_array_index(strokes, Stroke, i);
        if (suspect->lane == suspect->other || stroke->chord != lane_bit(stroke->lane))
            g_array_index(readings, Reading, count++) =
                (Reading){stroke->passage, is_on(stroke, suspect), stroke->points};
    }
    g_array_set_size(readings, count);
    Contrast contrast = comparison_contrast(readings, 1, 1);
    suspect->points = contrast.others - contrast.value;
    suspect->notes = contrast.notes;
    return contrast.notes < MIN_NOTES || suspect->points < LEAST_POINTS_LOST
               ? 0
               : suspect->points / contrast.error;
}

// A weak chord makes both its keys look weak, and a weak key all its chords. So only the clearest
// is believed at a time.
static bool find_clearest(const GArray *strokes, Mode mode, const atomic_bool *cancelled,
                          Weakness *found) {
    g_autoptr(GArray) readings = g_array_new(FALSE, FALSE, sizeof(Reading));
    double clearest = 0;
    for (int side = 0; side < mode_sides(mode); side++) {
        for (int key = 1; key <= mode_keys_per_side(mode); key++) {
            for (int other = key; other <= mode_keys_per_side(mode); other++) {
                if (cancelled && *cancelled)
                    return false;
                Weakness suspect = {.lane = lane_at(side, key), .other = lane_at(side, other)};
                double clarity = weigh(strokes, &suspect, readings);
                if (clarity > clearest)
                    *found = suspect;
                clearest = fmax(clearest, clarity);
            }
        }
    }
    return clearest >= FINDING_STANDARD_ERRORS;
}

Hands hands_load(ScoreDb *scores, Mode mode, const atomic_bool *cancelled) {
    Hands hands = {.mode = mode};
    ScoreFilter recent = {.mode = mode_name(mode), .limited = true, .limit = HANDS_RECENT_PLAYS};
    g_autoptr(GArray) observations = g_array_new(FALSE, FALSE, sizeof(Observation));
    g_autoptr(Findings) plays =
        scores ? findings_observe(scores, &recent, observations, cancelled, NULL) : NULL;
    if (!plays || (cancelled && *cancelled))
        return hands;
    g_autoptr(GArray) strokes = strokes_of(observations, mode);
    for (Weakness found = {0};
         hands.count < HANDS_MOST_WEAKNESSES && find_clearest(strokes, mode, cancelled, &found);) {
        hands.weaknesses[hands.count++] = found;
        for (guint i = 0; i < strokes->len; i++)
            if (is_on(&g_array_index(strokes, Stroke, i), &found))
                g_array_index(strokes, Stroke, i).points += (float)found.points;
    }
    return hands;
}

char *weakness_label(const Weakness *weakness) {
    return weakness->lane == weakness->other
               ? g_strdup_printf(_("key %s"), lane_name(weakness->lane))
               : g_strdup_printf(_("keys %s+%d"), lane_name(weakness->lane),
                                 lane_number(weakness->other));
}

// ---- Orders ----

enum { SAMPLED_ORDERS = 4000 };

// A sheet as any order of its lanes sees it. Keys count from 0.
typedef struct {
    const Hands *hands;
    int sides, keys;
    // The notes that two keys have in chords with each other; with itself, all that a key has.
    int notes[LANE_ORDER_SIDES][LANE_ORDER_MAX_KEYS][LANE_ORDER_MAX_KEYS];
} Load;

// Which of the sheet's keys each key is dealt.
typedef struct {
    uint8_t from[LANE_ORDER_SIDES][LANE_ORDER_MAX_KEYS];
} Deal;

static Load load_of(const Hands *hands, const Sheet *sheet) {
    Load load = {hands, mode_sides(hands->mode), .keys = mode_keys_per_side(hands->mode)};
    for (size_t i = 0; i < sheet->chart->note_count; i++) {
        const SheetNote *note = &sheet->notes[i];
        if (note->role != NOTE_JUDGED || !lane_is_key(note->lane))
            continue;
        int side = lane_side(note->lane), key = lane_number(note->lane) - 1;
        LaneSet chord = chord_at(sheet, i);
        for (int other = 0; other < load.keys; other++) {
            bool is_together = chord & lane_bit(lane_at(side, other + 1));
            load.notes[side][key][other] += is_together;
            load.notes[side][other][key] += is_together && other != key;
        }
    }
    return load;
}

static Deal deal_as_it_is(void) {
    Deal deal = {0};
    for (int side = 0; side < LANE_ORDER_SIDES; side++)
        for (int key = 0; key < LANE_ORDER_MAX_KEYS; key++)
            deal.from[side][key] = (uint8_t)key;
    return deal;
}

static Deal deal_swapped(Deal deal, int side, int key, int other) {
    uint8_t kept = deal.from[side][key];
    deal.from[side][key] = deal.from[side][other];
    deal.from[side][other] = kept;
    return deal;
}

static Deal deal_at_random(const Load *load, Rng *rng) {
    Deal deal = deal_as_it_is();
    for (int side = 0; side < load->sides; side++)
        for (int key = load->keys - 1; key > 0; key--)
            deal = deal_swapped(deal, side, key, (int)rng_below(rng, (uint32_t)key + 1));
    return deal;
}

static int notes_on(const Load *load, const Deal *deal, const Weakness *weakness) {
    int side = lane_side(weakness->lane);
    const uint8_t *from = deal->from[side];
    return load->notes[side][from[lane_number(weakness->lane) - 1]]
                      [from[lane_number(weakness->other) - 1]];
}

static double cost_of(const Load *load, const Deal *deal) {
    double cost = 0;
    for (int i = 0; i < load->hands->count; i++)
        cost +=
            load->hands->weaknesses[i].points * notes_on(load, deal, &load->hands->weaknesses[i]);
    return cost;
}

static bool is_dealt_whole(LaneOption option) {
    return option < LANES_S_RANDOM;
}

bool hands_rate_order(const Hands *hands, const Sheet *sheet, OrderRating *rating) {
    if (hands->count == 0 || hands->mode != sheet->chart->mode ||
        !is_dealt_whole(sheet->options.lanes) || !is_dealt_whole(sheet->options.lanes_p2))
        return false;
    Load load = load_of(hands, sheet);
    Deal dealt = deal_as_it_is();
    double cost = cost_of(&load, &dealt), usual[HANDS_MOST_WEAKNESSES] = {0};
    int harder = 0, kinder = 0;
    Rng rng = rng_new(0);
    for (int sample = 0; sample < SAMPLED_ORDERS; sample++) {
        Deal deal = deal_at_random(&load, &rng);
        harder += cost_of(&load, &deal) > cost;
        kinder += cost_of(&load, &deal) < cost;
        for (int i = 0; i < hands->count; i++)
            usual[i] += (double)notes_on(&load, &deal, &hands->weaknesses[i]) / SAMPLED_ORDERS;
    }
    *rating = (OrderRating){.kindness = 0.5 + 0.5 * (harder - kinder) / SAMPLED_ORDERS};
    double most = -INFINITY;
    for (int i = 0; i < hands->count; i++) {
        int notes = notes_on(&load, &dealt, &hands->weaknesses[i]);
        double part = hands->weaknesses[i].points * (notes - usual[i]) * (harder > kinder ? -1 : 1);
        if (part > most)
            *rating = (OrderRating){rating->kindness, &hands->weaknesses[i], notes,
                                    (int)lround(usual[i])};
        most = fmax(most, part);
    }
    return harder + kinder > 0;
}

// The costliest deal, or for a `sign` of -1 the cheapest: the best of a sample, and then every swap
// that improves it. A keyboard has too many orders to try them all.
static Deal extreme_deal(const Load *load, double sign) {
    Deal best = deal_as_it_is();
    Rng rng = rng_new(0);
    for (int sample = 0; sample < SAMPLED_ORDERS; sample++) {
        Deal deal = deal_at_random(load, &rng);
        if (sign * cost_of(load, &deal) > sign * cost_of(load, &best))
            best = deal;
    }
    for (bool has_improved = true; has_improved;) {
        has_improved = false;
        for (int swap = 0; swap < load->sides * load->keys * load->keys; swap++) {
            Deal deal = deal_swapped(best, swap / load->keys / load->keys,
                                     swap / load->keys % load->keys, swap % load->keys);
            if (sign * cost_of(load, &deal) > sign * cost_of(load, &best)) {
                best = deal;
                has_improved = true;
            }
        }
    }
    return best;
}

static LaneOrder order_of(const Load *load, const Deal *deal) {
    LaneOrder order = {0};
    for (int side = 0; side < load->sides; side++) {
        order.counts[side] = (uint8_t)load->keys;
        for (int key = 0; key < load->keys; key++)
            order.sources[side][key] = deal->from[side][key] + 1;
    }
    return order;
}

bool hands_choose_orders(const Hands *hands, const Chart *chart, const PlayOptions *options,
                         LaneOrder *worst, LaneOrder *kindest) {
    if (hands->count == 0 || hands->mode != chart->mode)
        return false;
    PlayOptions unshuffled = *options;
    unshuffled.lanes = unshuffled.lanes_p2 = LANES_NORMAL;
    g_autoptr(Sheet) sheet = sheet_new(chart, &unshuffled);
    Load load = load_of(hands, sheet);
    Deal costliest = extreme_deal(&load, 1), cheapest = extreme_deal(&load, -1);
    *worst = order_of(&load, &costliest);
    *kindest = order_of(&load, &cheapest);
    return cost_of(&load, &costliest) > cost_of(&load, &cheapest);
}
