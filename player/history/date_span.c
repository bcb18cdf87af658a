#include "history/date_span.h"

enum { DAY_S = 24 * 60 * 60, LONG_GAP_S = 90 * DAY_S, YEAR_2010 = 1262304000 };
#define MOST_STRAY_SHARE 0.25

bool date_is_in_future(int64_t time) {
    return time > g_get_real_time() / G_USEC_PER_SEC + DAY_S;
}

static GArray *selected_times(const Timeline *timeline, bool only_believable) {
    GArray *times = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (size_t i = 0; i < timeline->count; i++) {
        int64_t time = timeline->entries[i].time;
        if (timeline->entries[i].selected && time > 0 &&
            (!only_believable || (time >= YEAR_2010 && !date_is_in_future(time))))
            g_array_append_val(times, time);
    }
    return times;
}

DateSpan date_span_of(const Timeline *timeline) {
    g_autoptr(GArray) times = selected_times(timeline, true);
    if (times->len == 0) { // then it may be today's clock that is wrong
        g_array_unref(times);
        times = selected_times(timeline, false);
    }
    if (times->len == 0)
        return (DateSpan){0};
    const int64_t *time = &g_array_index(times, int64_t, 0);
    DateSpan span = {time[0], time[times->len - 1]};
    for (guint i = 1; i <= MOST_STRAY_SHARE * times->len; i++)
        if (time[i] - time[i - 1] > MAX(span.last - time[i], LONG_GAP_S))
            span.first = time[i];
    return span;
}

bool date_span_holds(DateSpan span, int64_t time) {
    return time > 0 && time >= span.first && time <= span.last;
}
