#include "shmup/rating.h"

#include "base/maths.h"

#include <glib.h>
#include <math.h>

static double standard_level(double notes_a_second) {
    static const struct {
        double notes_a_second, level;
    } CURVE[] = {{1, 1}, {4, 2.6}, {7, 4.2}, {10, 5.5}, {18, 8.8}, {22, 10.3}, {28, 12.3}};
    size_t to = 1;
    while (to + 1 < G_N_ELEMENTS(CURVE) && CURVE[to].notes_a_second < notes_a_second)
        to++;
    double from = CURVE[to - 1].notes_a_second;
    double share = (notes_a_second - from) / (CURVE[to].notes_a_second - from);
    return maths_lerp(CURVE[to - 1].level, CURVE[to].level, CLAMP(share, 0, 1));
}

double rating_level(size_t notes, double last_note_s, Difficulty difficulty) {
    static const struct {
        double lowest, per_level;
    } FROM_STANDARD[DIFFICULTY_COUNT] = {
        [DIFFICULTY_EASY] = {.lowest = 1, .per_level = 0.22},
        [DIFFICULTY_STANDARD] = {.lowest = 1, .per_level = 1},
        [DIFFICULTY_HYPER] = {.lowest = 2.1, .per_level = 1.04},
    };
    const double shortest_s = 10;
    double level = standard_level((double)notes / fmax(last_note_s, shortest_s));
    return FROM_STANDARD[difficulty].lowest + (level - 1) * FROM_STANDARD[difficulty].per_level;
}

int rating_of_generated(size_t notes, double last_note_s, Difficulty difficulty) {
    double level = round(rating_level(notes, last_note_s, difficulty));
    return (int)CLAMP(level, RATING_LOWEST, RATING_HIGHEST);
}
