#include "rules/shuffle.h"

#include "base/rng.h"

#include <string.h>

enum {
    MAX_PLACES = 26,
    UNPLACED = -1,
    // A lane is tired for this long after a note, and is given another only if none is fresh.
    S_RANDOM_REST_US = 40000,
    H_RANDOM_REST_US = 125000,
};

// Keys of the generator's streams; the side's number is added.
enum { STREAM_CHART = 0x4C00, STREAM_ROW = 0x4C10 };

// The lanes that an option moves among, as places 0, 1, 2 ... A turntable or a wheel that joins in
// comes before the keys.
typedef struct {
    int number;
    LaneOption option;
    int places, first_key;
    Lane lanes[MAX_PLACES];
    int place_of[LANE_COUNT]; // or UNPLACED
} Side;

// A note, mine or invisible note on a side.
typedef struct {
    int64_t time_us, end_us;
    Lane *lane;
    bool is_note;
} Piece;

// Options that move each row give it a permutation of its own. A place that a long note holds
// keeps its target until the note has ended, so nothing else can land there.
typedef struct {
    const Side *side;
    int64_t rest_us;
    int target[MAX_PLACES];            // by the chart's place
    int64_t held_until_us[MAX_PLACES]; // by the chart's place
    int64_t last_note_us[MAX_PLACES];  // by target
    bool taken[MAX_PLACES];            // by target, in this row
    int turn, turn_step;               // of the spiral
} Dealer;

static void add_place(Side *side, Lane lane) {
    side->place_of[lane] = side->places;
    side->lanes[side->places++] = lane;
}

static Side side_of(const Sheet *sheet, int which) {
    LaneOption option = which == 0 ? sheet->options.lanes : sheet->options.lanes_p2;
    bool with_scratch = option == LANES_ALL_SCRATCH || option == LANES_RANDOM_SCRATCH ||
                        option == LANES_S_RANDOM_SCRATCH;
    Mode mode = sheet->chart->mode;
    Side side = {.number = which, .option = option};
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        side.place_of[lane] = UNPLACED;
        if (with_scratch && !lane_is_key(lane) && lane_side(lane) == which &&
            mode_has_lane(mode, lane))
            add_place(&side, lane);
    }
    side.first_key = side.places;
    for (int key = 1; key <= mode_keys_per_side(mode); key++)
        add_place(&side, lane_at(which, key));
    return side;
}

static bool moves_each_row(LaneOption option) {
    return option >= LANES_S_RANDOM && option != LANES_RANDOM_SCRATCH;
}

// One permutation for the whole chart

static void choose_permutation(const Side *side, Rng *rng, int target[MAX_PLACES]) {
    int places = side->places;
    bool mirrored = side->option == LANES_MIRROR;
    int turn = 0;
    if (side->option == LANES_R_RANDOM) {
        turn = 1 + (int)rng_below(rng, places - 1);
        mirrored = rng_below(rng, 2) == 1;
    }
    for (int place = 0; place < places; place++)
        target[place] = ((mirrored ? places - 1 - place : place) + turn) % places;

    if (side->option != LANES_RANDOM && side->option != LANES_RANDOM_SCRATCH)
        return;
    for (int place = places - 1; place > 0; place--) {
        int other = (int)rng_below(rng, place + 1);
        int swapped = target[place];
        target[place] = target[other];
        target[other] = swapped;
    }
}

static void move_all(Sheet *sheet, const Lane destination[LANE_COUNT]) {
    const Chart *chart = sheet->chart;
    for (size_t i = 0; i < chart->note_count; i++)
        sheet->notes[i].lane = destination[sheet->notes[i].lane];
    for (size_t i = 0; i < chart->mine_count; i++)
        sheet->mines[i].lane = destination[sheet->mines[i].lane];
    for (size_t i = 0; i < chart->invisible_note_count; i++)
        sheet->invisible_notes[i].lane = destination[sheet->invisible_notes[i].lane];

    Lane source[LANE_COUNT];
    memcpy(source, sheet->lane_source, sizeof source);
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        sheet->lane_source[destination[lane]] = source[lane];
}

static void keep_in_place(Lane lanes[LANE_COUNT]) {
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        lanes[lane] = lane;
}

static void flip_sides(Sheet *sheet) {
    Lane destination[LANE_COUNT];
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        destination[lane] = lane_at(1 - lane_side(lane), lane_number(lane));
    move_all(sheet, destination);
}

static void permute_side(Sheet *sheet, const Side *side) {
    Rng rng = rng_keyed(sheet->options.seed, STREAM_CHART + side->number, 0);
    int target[MAX_PLACES] = {0};
    choose_permutation(side, &rng, target);
    const LaneOrder *fixed = &sheet->options.order;
    for (int place = 0; place < fixed->counts[side->number]; place++)
        target[fixed->sources[side->number][place] - 1] = place;
    Lane destination[LANE_COUNT];
    keep_in_place(destination);
    for (int place = 0; place < side->places; place++)
        destination[side->lanes[place]] = side->lanes[target[place]];
    move_all(sheet, destination);
}

// A permutation for each row

static void add_piece(GArray *pieces, const Side *side, Piece piece) {
    if (side->place_of[*piece.lane] != UNPLACED)
        g_array_append_val(pieces, piece);
}

static void add_marks(GArray *pieces, const Side *side, SheetMark *marks, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_piece(pieces, side, (Piece){marks[i].time_us, marks[i].time_us, &marks[i].lane, false});
}

static int compare_pieces(const void *left, const void *right) {
    const Piece *a = left;
    const Piece *b = right;
    return (a->time_us > b->time_us) - (a->time_us < b->time_us);
}

// In time order; the sort is stable, so a row's notes come before its other pieces.
static GArray *collect_pieces(Sheet *sheet, const Side *side) {
    GArray *pieces = g_array_new(false, false, sizeof(Piece));
    for (size_t i = 0; i < sheet->chart->note_count; i++) {
        SheetNote *note = &sheet->notes[i];
        add_piece(pieces, side, (Piece){note->time_us, note->end_us, &note->lane, true});
    }
    add_marks(pieces, side, sheet->mines, sheet->chart->mine_count);
    add_marks(pieces, side, sheet->invisible_notes, sheet->chart->invisible_note_count);
    g_array_sort(pieces, compare_pieces);
    return pieces;
}

static void begin_row(Dealer *dealer, const Piece *first) {
    int places = dealer->side->places;
    bool holding = false;
    memset(dealer->taken, 0, sizeof dealer->taken);
    for (int place = 0; place < places; place++) {
        if (dealer->held_until_us[place] >= first->time_us) {
            dealer->taken[dealer->target[place]] = true;
            holding = true;
        } else {
            dealer->target[place] = UNPLACED;
        }
    }
    if (first->is_note && !holding)
        dealer->turn = (dealer->turn + dealer->turn_step) % places;
}

static bool is_fresh(const Dealer *dealer, int target, int64_t time_us, int64_t rest_us) {
    return !dealer->taken[target] && dealer->last_note_us[target] < time_us - rest_us;
}

static int choose_target(const Dealer *dealer, const Piece *piece, int place, Rng *rng) {
    const Side *side = dealer->side;
    if (side->option == LANES_SPIRAL)
        return (place + dealer->turn) % side->places;
    bool seeks_scratch = side->option == LANES_ALL_SCRATCH && piece->is_note;
    for (int scratch = 0; seeks_scratch && scratch < side->first_key; scratch++) {
        if (is_fresh(dealer, scratch, piece->time_us, S_RANDOM_REST_US))
            return scratch;
    }

    int candidates[MAX_PLACES] = {0};
    uint32_t count = 0;
    for (int target = 0; target < side->places && piece->is_note; target++) {
        if (is_fresh(dealer, target, piece->time_us, dealer->rest_us))
            candidates[count++] = target;
    }
    bool none_is_fresh = count == 0;
    for (int target = 0; target < side->places && none_is_fresh; target++) {
        if (!dealer->taken[target])
            candidates[count++] = target;
    }
    return candidates[rng_below(rng, count)];
}

static void deal(Dealer *dealer, const Piece *piece, Rng *rng) {
    int place = dealer->side->place_of[*piece->lane];
    if (dealer->target[place] == UNPLACED)
        dealer->target[place] = choose_target(dealer, piece, place, rng);
    int target = dealer->target[place];
    dealer->taken[target] = true;
    dealer->held_until_us[place] = MAX(dealer->held_until_us[place], piece->end_us);
    if (piece->is_note)
        dealer->last_note_us[target] = piece->end_us;
    *piece->lane = dealer->side->lanes[target];
}

static int64_t rest_us_for(const Side *side, RulesName rules) {
    if (side->option == LANES_H_RANDOM || side->option == LANES_ALL_SCRATCH)
        return H_RANDOM_REST_US;
    return rules == RULES_LR2 ? 0 : S_RANDOM_REST_US;
}

static void deal_rows(Sheet *sheet, const Side *side) {
    uint64_t seed = sheet->options.seed;
    Rng rng = rng_keyed(seed, STREAM_CHART + side->number, 0);
    Dealer dealer = {.side = side, .rest_us = rest_us_for(side, sheet->options.rules)};
    dealer.turn_step = 1 + (int)rng_below(&rng, side->places - 1);
    for (int place = 0; place < MAX_PLACES; place++) {
        dealer.held_until_us[place] = INT64_MIN;
        dealer.last_note_us[place] = INT64_MIN;
    }

    g_autoptr(GArray) pieces = collect_pieces(sheet, side);
    for (guint i = 0; i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);
        if (i == 0 || piece->time_us != piece[-1].time_us) {
            rng = rng_keyed(seed, STREAM_ROW + side->number, piece->time_us);
            begin_row(&dealer, piece);
        }
        deal(&dealer, piece, &rng);
    }
    sheet->has_lane_order = false;
}

void shuffle_lanes(Sheet *sheet) {
    sheet->has_lane_order = true;
    keep_in_place(sheet->lane_source);
    if (sheet->options.flip)
        flip_sides(sheet);
    for (int number = 0; number < mode_sides(sheet->chart->mode); number++) {
        Side side = side_of(sheet, number);
        if (moves_each_row(side.option))
            deal_rows(sheet, &side);
        else
            permute_side(sheet, &side);
    }
}
