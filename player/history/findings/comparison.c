#include "history/findings/comparison.h"

#include <math.h>

enum { MOST_ROUNDS = 100 };
#define SETTLED 1e-6

void readings_add(GArray *readings, int block, int group, double value) {
    Reading reading = {block, group, (float)value};
    g_array_append_val(readings, reading);
}

static const Reading *reading_at(const GArray *readings, guint index) {
    return &g_array_index(readings, Reading, index);
}

guint readings_block_end(const GArray *readings, guint first) {
    guint end = first;
    while (end < readings->len &&
           reading_at(readings, end)->block == reading_at(readings, first)->block)
        end++;
    return end;
}

// The least-squares equations for value = block's level + group's effect, with the levels
// eliminated: for each group, the sum over others of link × (its effect − theirs) = excess.
typedef struct {
    double notes[COMPARISON_MOST_GROUPS];
    double excess[COMPARISON_MOST_GROUPS]; // of its notes over their blocks' means
    double links[COMPARISON_MOST_GROUPS][COMPARISON_MOST_GROUPS];
    double sum;
} Equations;

static void add_block(Equations *equations, const Reading *block, guint count) {
    int notes[COMPARISON_MOST_GROUPS] = {0};
    double sum = 0;
    for (guint i = 0; i < count; i++) {
        notes[block[i].group]++;
        sum += block[i].value;
    }
    for (guint i = 0; i < count; i++)
        equations->excess[block[i].group] += block[i].value - sum / count;
    for (int group = 0; group < COMPARISON_MOST_GROUPS; group++) {
        equations->notes[group] += notes[group];
        for (int other = 0; notes[group] > 0 && other < COMPARISON_MOST_GROUPS; other++)
            if (other != group)
                equations->links[group][other] += (double)notes[group] * notes[other] / count;
    }
    equations->sum += sum;
}

// Moves every effect towards what the others imply, and returns the largest step. Dividing by all
// of a group's notes keeps it near 0 when few of them ever met another group.
static double improve(const Equations *equations, double *effects) {
    double steps[COMPARISON_MOST_GROUPS], largest = 0;
    for (int group = 0; group < COMPARISON_MOST_GROUPS; group++) {
        double unexplained = equations->excess[group];
        for (int other = 0; other < COMPARISON_MOST_GROUPS; other++)
            unexplained -= equations->links[group][other] * (effects[group] - effects[other]);
        steps[group] = unexplained / fmax(equations->notes[group], 1);
        largest = fmax(largest, fabs(steps[group]));
    }
    for (int group = 0; group < COMPARISON_MOST_GROUPS; group++)
        effects[group] += steps[group];
    return largest;
}

double comparison_effects(const GArray *readings, double effects[COMPARISON_MOST_GROUPS]) {
    g_autofree Equations *equations = g_new0(Equations, 1);
    for (guint first = 0, end = 0; first < readings->len; first = end) {
        end = readings_block_end(readings, first);
        add_block(equations, reading_at(readings, first), end - first);
    }
    for (int group = 0; group < COMPARISON_MOST_GROUPS; group++)
        effects[group] = 0;
    for (int round = 0; round < MOST_ROUNDS; round++)
        if (improve(equations, effects) < SETTLED)
            break;
    return equations->sum / MAX(readings->len, 1);
}

// The others, then the group.
typedef struct {
    double notes[2], sums[2], squares[2];
} Sides;

static Sides sides_of(const Reading *block, guint count, int group, guint64 others) {
    Sides sides = {0};
    for (guint i = 0; i < count; i++) {
        int side = block[i].group == group;
        if (!side && !(others >> block[i].group & 1))
            continue;
        sides.notes[side]++;
        sides.sums[side] += block[i].value;
        sides.squares[side] += (double)block[i].value * block[i].value;
    }
    return sides;
}

// Of the block's weighted difference, if the notes were independent and the sides alike.
static double variance_of(Sides sides) {
    double notes = sides.notes[0] + sides.notes[1];
    double mean = (sides.sums[0] + sides.sums[1]) / notes, variance = 0;
    for (int side = 0; side < 2; side++)
        variance +=
            pow(sides.notes[!side] / notes, 2) *
            (sides.squares[side] - 2 * mean * sides.sums[side] + sides.notes[side] * mean * mean);
    return variance;
}

Contrast comparison_contrast(const GArray *readings, int group, guint64 others) {
    Contrast contrast = {0};
    double weights = 0, by_notes = 0;
    double moments[3] = {0}; // of the blocks' differences, by their weights squared
    for (guint first = 0, end = 0; first < readings->len; first = end) {
        end = readings_block_end(readings, first);
        Sides sides = sides_of(reading_at(readings, first), end - first, group, others);
        if (sides.notes[0] == 0 || sides.notes[1] == 0)
            continue;
        double weight = sides.notes[0] * sides.notes[1] / (sides.notes[0] + sides.notes[1]);
        double value = sides.sums[1] / sides.notes[1], rest = sides.sums[0] / sides.notes[0];
        contrast.notes += (int)sides.notes[1];
        weights += weight;
        contrast.value += weight * value;
        contrast.others += weight * rest;
        by_notes += variance_of(sides);
        for (int power = 0; power < 3; power++)
            moments[power] += weight * weight * pow(value - rest, power);
    }
    if (contrast.notes == 0)
        return contrast;
    contrast.value /= weights;
    contrast.others /= weights;
    // One stumble spoils many notes at once, which shows as blocks that disagree.
    double difference = contrast.value - contrast.others;
    double by_blocks =
        moments[2] - 2 * difference * moments[1] + difference * difference * moments[0];
    contrast.error = sqrt(fmax(fmax(by_notes, by_blocks), 0)) / weights;
    return contrast;
}
