#include "play/flight/venue.h"

#include "shmup/generate.h"

Venue *venue_new(Stage *stage) {
    Venue *venue = g_new0(Venue, 1);
    venue->stage = stage;
    venue->diagnostics = diagnostics_new();
    return venue;
}

void venue_free(Venue *venue) {
    dodge_clear(&venue->path);
    g_clear_pointer(&venue->snapshot, g_bytes_unref);
    g_clear_pointer(&venue->plan, stage_plan_free);
    g_clear_pointer(&venue->stage, stage_free);
    diagnostics_free(venue->diagnostics);
    g_free(venue);
}

static void generate(Venue *venue, const RunRequest *request, const atomic_bool *cancelled) {
    GenerateOptions options = {
        .difficulty = request->difficulty, .seed = request->seed, .cancelled = cancelled};
    g_auto(GeneratedStage) generated = {0};
    if (!stage_generate(request->chart, &options, &generated, venue->diagnostics))
        return;
    venue->stage = g_steal_pointer(&generated.stage);
    venue->plan = g_steal_pointer(&generated.plan);
    venue->path = generated.dodge;
    generated.dodge = (Dodge){0};
}

// A generated stage comes with the path from its start.
static void find_path(Venue *venue, const RunRequest *request, const atomic_bool *cancelled) {
    if (!venue->path.keys)
        venue->path = dodge_search(venue->plan, cancelled);
    venue->rating = venue->path.is_proved ? venue->path.rating : 0;
    if (request->options.is_practice) {
        dodge_clear(&venue->path);
        venue->path = dodge_search_practice(venue->plan, request->options.from_beat, cancelled);
    }
    if (request->source != SOURCE_AUTO)
        return;
    if (!venue->path.is_proved)
        diagnostics_warn(venue->diagnostics, (Place){.file = request->stage_path},
                         "no way through was found past beat %.0f", venue->path.stuck_beat);
    // Shooting only ever takes bullets away, so autoplay may as well fight.
    KeyEvent fire = {stage_plan_info(venue->plan)->start_us, KEY_FIRE, true};
    g_array_prepend_val(venue->path.keys, fire);
}

void venue_build(Venue *venue, const RunRequest *request, bool wants_path,
                 const atomic_bool *cancelled) {
    if (venue->stage)
        venue->plan = stage_plan_new(venue->stage, request->chart, request->difficulty,
                                     request->seed, venue->diagnostics);
    else
        generate(venue, request, cancelled);
    if (!venue->plan)
        return;
    char *text = stage_resolved_text(venue->stage);
    venue->snapshot = g_bytes_new_take(text, strlen(text));
    if (wants_path)
        find_path(venue, request, cancelled);
}
