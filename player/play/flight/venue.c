#include "play/flight/venue.h"

#include "shmup/generate.h"

Venue *venue_new(Stage *stage) {
    Venue *venue = g_new0(Venue, 1);
    venue->stage = stage;
    venue->diagnostics = diagnostics_new();
    return venue;
}

void venue_free(Venue *venue) {
    dodge_clear(&venue->dodge);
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
    venue->dodge = generated.dodge;
    generated.dodge = (Dodge){0};
}

static void lay_out(Venue *venue, const RunRequest *request, bool wants_path,
                    const atomic_bool *cancelled) {
    venue->plan = stage_plan_new(venue->stage, request->chart, request->difficulty, request->seed,
                                 venue->diagnostics);
    if (!venue->plan || !wants_path)
        return;
    venue->dodge = dodge_search(venue->plan, cancelled);
    if (!venue->dodge.is_proved && request->source == SOURCE_AUTO)
        diagnostics_warn(venue->diagnostics, (Place){.file = request->stage_path},
                         "no way through was found past beat %.0f", venue->dodge.stuck_beat);
}

void venue_build(Venue *venue, const RunRequest *request, bool wants_path,
                 const atomic_bool *cancelled) {
    if (venue->stage)
        lay_out(venue, request, wants_path, cancelled);
    else
        generate(venue, request, cancelled);
    if (!venue->plan)
        return;
    char *text = stage_resolved_text(venue->stage);
    venue->snapshot = g_bytes_new_take(text, strlen(text));
    // Shooting only ever takes bullets away, so autoplay may as well fight.
    KeyEvent fire = {stage_plan_info(venue->plan)->start_us, KEY_FIRE, true};
    if (request->source == SOURCE_AUTO)
        g_array_prepend_val(venue->dodge.keys, fire);
}
