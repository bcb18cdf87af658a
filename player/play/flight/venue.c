#include "play/flight/venue.h"

Venue *venue_new(Stage *stage) {
    Venue *venue = g_new0(Venue, 1);
    venue->stage = stage;
    venue->diagnostics = diagnostics_new();
    return venue;
}

void venue_free(Venue *venue) {
    g_clear_pointer(&venue->safe_path, g_array_unref);
    g_clear_pointer(&venue->snapshot, g_bytes_unref);
    g_clear_pointer(&venue->plan, stage_plan_free);
    g_clear_pointer(&venue->stage, stage_free);
    diagnostics_free(venue->diagnostics);
    g_free(venue);
}

static void find_path(Venue *venue, const RunRequest *request, const atomic_bool *cancelled) {
    g_auto(Dodge) dodge = dodge_search(venue->plan, cancelled);
    if (!dodge.is_proved && !atomic_load(cancelled))
        diagnostics_warn(venue->diagnostics, (Place){.file = request->stage_path},
                         "no way through was found past beat %.0f", dodge.stuck_beat);
    venue->safe_path = g_steal_pointer(&dodge.keys);
    // Shooting only ever takes bullets away, so autoplay may as well fight.
    KeyEvent fire = {stage_plan_info(venue->plan)->start_us, KEY_FIRE, true};
    if (request->source == SOURCE_AUTO)
        g_array_prepend_val(venue->safe_path, fire);
}

void venue_build(Venue *venue, const RunRequest *request, bool wants_path,
                 const atomic_bool *cancelled) {
    if (!venue->stage) {
        diagnostics_error(venue->diagnostics, (Place){.file = request->chart->path},
                          "not a stage file");
        return;
    }
    venue->plan = stage_plan_new(venue->stage, request->chart, request->difficulty, request->seed,
                                 venue->diagnostics);
    char *text = stage_resolved_text(venue->stage);
    venue->snapshot = g_bytes_new_take(text, strlen(text));
    if (venue->plan && wants_path)
        find_path(venue, request, cancelled);
}
