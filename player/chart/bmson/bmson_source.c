#include "chart/bmson/bmson_source.h"

#include "base/limits.h"

#include <math.h>

double bmson_number(const json_t *object, const char *key, double fallback) {
    const json_t *member = json_object_get(object, key);
    double number = json_number_value(member);
    if (json_is_string(member)) {
        char *end = NULL;
        number = g_ascii_strtod(json_string_value(member), &end);
        if (end == json_string_value(member))
            return fallback;
    } else if (!json_is_number(member)) {
        return fallback;
    }
    return fabs(number) <= LIMIT_CHART_NUMBER ? number + 0.0 : fallback; // + 0.0 turns -0 into 0
}

const char *bmson_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

GArray *bmson_events_new(void) {
    return g_array_new(false, false, sizeof(BmsonEvent));
}

void bmson_events_add(GArray *events, const BmsonSource *source, const json_t *parent,
                      const char *key, int tag) {
    const json_t *list = json_object_get(parent, key);
    if (list != NULL && !json_is_array(list) && !json_is_null(list))
        chart_draft_warn(source->draft, 0, "\"%s\" is not a list; it is ignored", key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        BmsonEvent event = {.object = json_array_get(list, i), .tag = tag};
        event.pulse = bmson_number(event.object, "y", -1);
        event.beat = event.pulse / source->pulses_per_beat;
        if (event.pulse >= 0)
            g_array_append_val(events, event);
        else
            chart_draft_warn(source->draft, 0,
                             "entry %zu of \"%s\" needs a \"y\" of 0 or more; it is ignored", i + 1,
                             key);
    }
}

static int compare_events(gconstpointer left, gconstpointer right) {
    const BmsonEvent *a = left, *b = right;
    return (a->pulse > b->pulse) - (a->pulse < b->pulse);
}

void bmson_events_sort(GArray *events) {
    g_array_sort(events, compare_events);
}
