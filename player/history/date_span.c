#include "history/date_span.h"

#include "base/unix_time.h"

enum { LONG_GAP_S = 90 * DAY_S, YEAR_2010 = 1262304000 };
#define MOST_STRAY_SHARE 0.25

static int64_t latest_believable_time(void) {
    return unix_now() + DAY_S;
}

bool date_is_in_future(int64_t time) {
    return time > latest_believable_time();
}

// The time of an entry that the span is told from, or else 0.
static int64_t counted_time(const Timeline *timeline, size_t index, DateSpan allowed) {
    TimelineEntry entry = timeline_entry(timeline, index);
    return entry.selected && date_span_holds(allowed, entry.time) ? entry.time : 0;
}

static DateSpan span_within(const Timeline *timeline, DateSpan allowed) {
    DateSpan span = {0};
    double count = 0;
    for (size_t i = 0; i < timeline->count; i++) {
        int64_t time = counted_time(timeline, i, allowed);
        count += time > 0;
        span.last = time ? time : span.last;
    }
    int64_t previous = 0;
    for (size_t i = 0, earlier = 0;
         i < timeline->count && (double)earlier <= MOST_STRAY_SHARE * count; i++) {
        int64_t time = counted_time(timeline, i, allowed);
        if (!time)
            continue;
        if (earlier++ == 0 || time - previous > MAX(span.last - time, LONG_GAP_S))
            span.first = time;
        previous = time;
    }
    return span;
}

DateSpan date_span_of(const Timeline *timeline) {
    DateSpan span = span_within(timeline, (DateSpan){YEAR_2010, latest_believable_time()});
    // With none there, it may be today's clock that is wrong.
    return span.last ? span : span_within(timeline, (DateSpan){0, G_MAXINT64});
}

bool date_span_holds(DateSpan span, int64_t time) {
    return time > 0 && time >= span.first && time <= span.last;
}
