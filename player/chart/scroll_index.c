#include "chart/scroll_index.h"

#include <math.h>

typedef struct {
    double low;
    double high;
} Span;

// A complete binary tree in an array: node 1 is the root, node n has children 2n
// and 2n + 1, the leaves are the entries, and each node spans all below it.
struct ScrollIndex {
    size_t count;
    size_t first_leaf;
    Span nodes[];
};

static Span span_of_entry(const Chart *chart, ScrollIndexList list, size_t i) {
    if (list == SCROLL_INDEX_NOTES) {
        const ChartNote *note = &chart->notes[i];
        return (Span){MIN(note->at.position, note->end.position),
                      MAX(note->at.position, note->end.position)};
    }
    const Moment *at = list == SCROLL_INDEX_MINES ? &chart->mines[i].at : &chart->measures[i];
    return (Span){at->position, at->position};
}

ScrollIndex *scroll_index_new(const Chart *chart, ScrollIndexList list) {
    const size_t counts[] = {
        [SCROLL_INDEX_NOTES] = chart->note_count,
        [SCROLL_INDEX_MINES] = chart->mine_count,
        [SCROLL_INDEX_MEASURES] = chart->measure_count,
    };
    size_t leaves = 1;
    while (leaves < counts[list])
        leaves *= 2;

    ScrollIndex *index = g_malloc(sizeof *index + 2 * leaves * sizeof(Span));
    index->count = counts[list];
    index->first_leaf = leaves;
    const Span nothing = {INFINITY, -INFINITY};
    for (size_t i = 0; i < leaves; i++)
        index->nodes[leaves + i] = i < index->count ? span_of_entry(chart, list, i) : nothing;
    for (size_t node = leaves - 1; node > 0; node--) {
        const Span *children = &index->nodes[2 * node];
        index->nodes[node] =
            (Span){MIN(children[0].low, children[1].low), MAX(children[0].high, children[1].high)};
    }
    return index;
}

void scroll_index_free(ScrollIndex *index) {
    g_free(index);
}

size_t scroll_index_next(const ScrollIndex *index, size_t first, double low, double high) {
    if (first >= index->count)
        return index->count;
    size_t node = index->first_leaf + first;
    for (;;) {
        const Span *span = &index->nodes[node];
        if (span->low <= high && span->high >= low) {
            if (node >= index->first_leaf)
                return MIN(node - index->first_leaf, index->count);
            node *= 2;
            continue;
        }
        // On to the largest subtree that begins just after this one.
        while (node % 2 == 1)
            node /= 2;
        if (node == 0)
            return index->count;
        node++;
    }
}
