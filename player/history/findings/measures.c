// The measures where a chart is lost, attempt after attempt.
#include "history/findings/observations.h"

#include <math.h>

enum { MIN_ATTEMPTS = 3, MIN_NOTES = 12, MOST_PER_CHART = 3 };
#define LEAST_MISS_RATE 20.0
#define TIMES_THE_USUAL_RATE 2.5
// Misses come in bunches, so one stumble must not count as a habit.
#define LEAST_SHARE_OF_ATTEMPTS 0.6
// That stumbles alone fall so often on some one measure of the chart.
#define MOST_CHANCE 0.01

static Accuracy without(Accuracy whole, Accuracy part) {
    return (Accuracy){whole.notes - part.notes, whole.ex_score - part.ex_score,
                      whole.misses - part.misses};
}

static void accumulate(Accuracy *sum, Accuracy part) {
    sum->notes += part.notes;
    sum->ex_score += part.ex_score;
    sum->misses += part.misses;
}

// How many standard errors the misses are above what the rest of the chart would predict. It
// comes from the likelihood ratio, which unlike the usual formula holds for rare misses.
static double surprise(Accuracy here, double usual_rate, int usual_notes) {
    double expected = (usual_rate / 100 * usual_notes + 1) / (usual_notes + 2);
    double seen = here.misses / here.notes;
    double divergence = seen * log(seen / expected);
    if (seen < 1)
        divergence += (1 - seen) * log((1 - seen) / (1 - expected));
    return sqrt(2 * here.notes * fmax(divergence, 0));
}

// Bad attempts end early, so the first measures hold more of them than the chart as a whole does.
// A measure must therefore also be worse than the rest of the very attempts that reached it.
static bool stands_out(const MeasureStats *measure, Accuracy whole) {
    Accuracy rest = without(whole, measure->accuracy);
    double rate = accuracy_miss_rate(measure->accuracy);
    double usual = fmax(accuracy_miss_rate(rest), measure_usual_miss_rate(measure));
    return measure->attempts >= MIN_ATTEMPTS &&
           measure->attempts_lost >= LEAST_SHARE_OF_ATTEMPTS * measure->attempts &&
           rate >= LEAST_MISS_RATE && rate >= TIMES_THE_USUAL_RATE * usual &&
           surprise(measure->accuracy, usual, rest.notes) >= FINDING_STANDARD_ERRORS;
}

// How often the player loses an ordinary measure of the chart.
typedef struct {
    double chance;
    int measures; // that have enough attempts to be blamed
} Stumbling;

static Stumbling stumbling_in(const MeasureStats *measures, int count, Accuracy whole) {
    double lost = 0.5, attempts = 1;
    int tried = 0;
    for (int number = 0; number < count; number++) {
        tried += measures[number].attempts >= MIN_ATTEMPTS;
        if (!stands_out(&measures[number], whole)) {
            lost += measures[number].attempts_lost;
            attempts += measures[number].attempts;
        }
    }
    return (Stumbling){lost / attempts, tried};
}

static double chance_of_at_least(int times, int tries, double chance) {
    double sum = 0, log_term = tries * log1p(-chance);
    for (int count = 1; count <= tries; count++) {
        log_term += log((tries - count + 1.0) / count * chance / (1 - chance));
        sum += count >= times ? exp(log_term) : 0;
    }
    return sum;
}

static bool is_lost(const MeasureStats *measure, Accuracy whole, Stumbling stumbling) {
    return stands_out(measure, whole) &&
           stumbling.measures * chance_of_at_least(measure->attempts_lost, measure->attempts,
                                                   stumbling.chance) <=
               MOST_CHANCE;
}

static int worst_first(const void *a, const void *b) {
    const Finding *first = a, *second = b;
    double difference = second->value * second->notes - first->value * first->notes;
    return (difference > 0) - (difference < 0);
}

static void find_in_chart(GArray *list, ChartStats *chart) {
    MeasureStats *measures = (MeasureStats *)(void *)chart->measures->data;
    int count = (int)chart->measures->len;
    Accuracy whole = {0};
    for (int number = 0; number < count; number++)
        accumulate(&whole, measures[number].accuracy);
    Stumbling stumbling = stumbling_in(measures, count, whole);

    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Finding));
    for (int number = 0; number < count; number++) {
        int first = number;
        Accuracy stretch = {0};
        for (; number < count && is_lost(&measures[number], whole, stumbling); number++)
            accumulate(&stretch, measures[number].accuracy);
        Finding finding = {.kind = FINDING_LOST_MEASURES,
                           .notes = stretch.notes,
                           .value = accuracy_miss_rate(stretch),
                           .usual = accuracy_miss_rate(without(whole, stretch)),
                           .chart = chart,
                           .first_measure = first,
                           .last_measure = number - 1};
        if (stretch.notes >= MIN_NOTES)
            g_array_append_val(found, finding);
    }
    g_array_sort(found, worst_first);
    for (guint i = 0; i < found->len && i < MOST_PER_CHART; i++) {
        Finding finding = g_array_index(found, Finding, i);
        for (int number = finding.first_measure; number <= finding.last_measure; number++)
            measures[number].lost = true;
        g_array_append_val(list, finding);
    }
}

void find_lost_measures(Findings *findings) {
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(Finding));
    for (guint i = 0; i < findings->charts->len; i++)
        find_in_chart(list, findings->charts->pdata[i]);
    g_array_sort(list, worst_first);
    g_array_append_vals(findings->list, list->data, list->len);
}
