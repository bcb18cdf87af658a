#include "shmup/dodge/lattice.h"

const Move MOVES[MOVE_COUNT] = {
    {0, 0, false}, {-4, 0, true},   {4, 0, true},   {0, -4, true},  {0, 4, true},  {-3, -3, true},
    {3, -3, true}, {-3, 3, true},   {3, 3, true},   {-8, 0, false}, {8, 0, false}, {0, -8, false},
    {0, 8, false}, {-6, -6, false}, {6, -6, false}, {-6, 6, false}, {6, 6, false},
};

static bool holds(const Move *move, Key key) {
    switch (key) {
    case KEY_LEFT:
        return move->dx < 0;
    case KEY_RIGHT:
        return move->dx > 0;
    case KEY_UP:
        return move->dy < 0;
    case KEY_DOWN:
        return move->dy > 0;
    default:
        return key == KEY_FOCUS && move->is_focused;
    }
}

void moves_add_keys(GArray *keys, int from, int to, int64_t time_us) {
    for (Key key = KEY_LEFT; key <= KEY_FOCUS; key++) {
        KeyEvent event = {.time_us = time_us, .key = key, .down = holds(&MOVES[to], key)};
        if (event.down != holds(&MOVES[from], key))
            g_array_append_val(keys, event);
    }
}

GArray *moves_to_keys(const GByteArray *moves, int64_t start_us, int64_t hold_us) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(KeyEvent));
    for (guint hold = 0; hold <= moves->len; hold++)
        moves_add_keys(keys, hold > 0 ? moves->data[hold - 1] : MOVE_STILL,
                       hold < moves->len ? moves->data[hold] : MOVE_STILL,
                       start_us + hold * hold_us);
    return keys;
}

enum { WORD_BITS = 64 };

Lattice lattice_of(const StagePlanInfo *info) {
    double unit = (double)(info->ship_speed * info->hold_us) / (G_USEC_PER_SEC * LONGEST_MOVE);
    unit = fmax(unit, 1);
    Point origin = {FIELD_SHIP_MARGIN + fmod(info->ship_start.x - FIELD_SHIP_MARGIN, unit),
                    FIELD_SHIP_MARGIN + fmod(info->ship_start.y - FIELD_SHIP_MARGIN, unit)};
    Cell last = {(int)((FIELD_WIDTH - FIELD_SHIP_MARGIN - origin.x) / unit),
                 (int)((FIELD_HEIGHT - FIELD_SHIP_MARGIN - origin.y) / unit)};
    return (Lattice){.origin = origin,
                     .unit = unit,
                     .whole = {.last = last},
                     .words_per_row = last.column / WORD_BITS + 1};
}

Point lattice_place(const Lattice *lattice, Cell cell) {
    return point_add(lattice->origin, point_scale((Point){cell.column, cell.row}, lattice->unit));
}

static Point in_cells(const Lattice *lattice, Point place) {
    return point_scale(point_subtract(place, lattice->origin), 1 / lattice->unit);
}

Cell lattice_nearest(const Lattice *lattice, Point place) {
    Point cells = in_cells(lattice, place);
    return (Cell){(int)CLAMP(floor(cells.x + 0.5), 0, lattice->whole.last.column),
                  (int)CLAMP(floor(cells.y + 0.5), 0, lattice->whole.last.row)};
}

CellBox lattice_around(const Lattice *lattice, CellBox box, int reach) {
    Cell last = lattice->whole.last;
    return (CellBox){
        {MAX(box.first.column - reach, 0), MAX(box.first.row - reach, 0)},
        {MIN(box.last.column + reach, last.column), MIN(box.last.row + reach, last.row)}};
}

size_t lattice_set_size(const Lattice *lattice) {
    return (size_t)lattice->words_per_row * (lattice->whole.last.row + 1);
}

static size_t word_at(const Lattice *lattice, int row, int word) {
    return (size_t)row * lattice->words_per_row + word;
}

bool cell_set_has(const Lattice *lattice, const CellSet *set, Cell cell) {
    return cell.column >= 0 && cell.row >= 0 && cell.column <= lattice->whole.last.column &&
           cell.row <= lattice->whole.last.row &&
           (set[word_at(lattice, cell.row, cell.column / WORD_BITS)] >> cell.column % WORD_BITS &
            1);
}

void cell_set_add(const Lattice *lattice, CellSet *set, Cell cell) {
    set[word_at(lattice, cell.row, cell.column / WORD_BITS)] |= 1ULL << cell.column % WORD_BITS;
}

size_t cell_set_count(const Lattice *lattice, const CellSet *set) {
    size_t count = 0;
    for (size_t i = 0; i < lattice_set_size(lattice); i++)
        count += set[i] ? __builtin_popcountll(set[i]) : 0;
    return count;
}

CellBox cell_set_bounds(const Lattice *lattice, const CellSet *set) {
    CellBox box = {.first = lattice->whole.last};
    for (int row = 0; row <= lattice->whole.last.row; row++) {
        for (int word = 0; word < lattice->words_per_row; word++) {
            uint64_t bits = set[word_at(lattice, row, word)];
            if (bits == 0)
                continue;
            box.first.column = MIN(box.first.column, word * WORD_BITS + __builtin_ctzll(bits));
            box.last.column =
                MAX(box.last.column, (word + 1) * WORD_BITS - 1 - __builtin_clzll(bits));
            box.first.row = MIN(box.first.row, row);
            box.last.row = row;
        }
    }
    return box;
}

// The bits of `word` that stand for the columns from `first` to `last`.
static uint64_t span_bits(int word, int first, int last) {
    first = MAX(first - word * WORD_BITS, 0);
    last = MIN(last - word * WORD_BITS, WORD_BITS - 1);
    return first > last ? 0 : (~0ULL << first) & (~0ULL >> (WORD_BITS - 1 - last));
}

void cell_set_crop(const Lattice *lattice, CellSet *to, const CellSet *from, CellBox box) {
    memset(to, 0, lattice_set_size(lattice) * sizeof *to);
    for (int word = 0; word < lattice->words_per_row; word++) {
        uint64_t inside = span_bits(word, box.first.column, box.last.column);
        for (int row = MAX(box.first.row, 0); row <= MIN(box.last.row, lattice->whole.last.row);
             row++)
            to[word_at(lattice, row, word)] = from[word_at(lattice, row, word)] & inside;
    }
}

void cell_set_add_moved(const Lattice *lattice, CellSet *to, const CellSet *from, int dx, int dy) {
    ptrdiff_t words = (ptrdiff_t)lattice_set_size(lattice);
    ptrdiff_t down = (ptrdiff_t)dy * lattice->words_per_row;
    for (ptrdiff_t i = 0; i < words; i++) {
        if (from[i] == 0)
            continue;
        to[i + down] |= dx >= 0 ? from[i] << dx : from[i] >> -dx;
        uint64_t carried = dx > 0 ? from[i] >> (WORD_BITS - dx) : 0;
        uint64_t borrowed = dx < 0 ? from[i] << (WORD_BITS + dx) : 0;
        if (carried)
            to[i + down + 1] |= carried;
        if (borrowed)
            to[i + down - 1] |= borrowed;
    }
}

// The first and last cells of a box's side that lie between two places. They cross if none does.
static int first_from(double place, int first, int last) {
    return place <= first ? first : place > last ? last + 1 : last - (int)(last - place);
}

static int last_until(double place, int first, int last) {
    return place >= last ? last : place < first ? first - 1 : (int)place;
}

// How far right the capsule from `top` to `bottom` reaches on row `y`; with `side` -1, how far
// left. Its edge is an arc of the top disc, a straight side, and an arc of the bottom disc.
static double edge(Point top, Point bottom, Point normal, double radius, double side, double y) {
    double side_from = top.y + side * normal.y, side_to = bottom.y + side * normal.y;
    if (y > side_from && y < side_to)
        return top.x + side * normal.x +
               (bottom.x - top.x) * (y - side_from) / (side_to - side_from);
    Point centre = y <= side_from ? top : bottom;
    double squared = radius * radius - (y - centre.y) * (y - centre.y);
    return centre.x + side * sqrt(squared > 0 ? squared : 0);
}

void cell_set_remove_near(const Lattice *lattice, CellSet *set, CellBox box, Point a, Point b,
                          double radius) {
    Point top = in_cells(lattice, a.y <= b.y ? a : b),
          bottom = in_cells(lattice, a.y <= b.y ? b : a);
    radius /= lattice->unit;
    int first_row = first_from(top.y - radius, box.first.row, box.last.row);
    int last_row = last_until(bottom.y + radius, box.first.row, box.last.row);
    if (first_row > last_row || MAX(top.x, bottom.x) + radius < box.first.column ||
        MIN(top.x, bottom.x) - radius > box.last.column)
        return;

    Point along = point_subtract(bottom, top);
    double length = point_length(along);
    Point normal = length > 0 ? point_scale((Point){along.y, -along.x}, radius / length) : along;
    for (int row = first_row; row <= last_row; row++) {
        int first = first_from(edge(top, bottom, normal, radius, -1, row), box.first.column,
                               box.last.column);
        int last = last_until(edge(top, bottom, normal, radius, 1, row), box.first.column,
                              box.last.column);
        for (int word = first / WORD_BITS; first <= last && word <= last / WORD_BITS; word++)
            set[word_at(lattice, row, word)] &= ~span_bits(word, first, last);
    }
}
