#include "session/loaded_stage.h"

#include "shmup/generate.h"

LoadedStage *loaded_stage_new(Stage *stage) {
    LoadedStage *loaded = g_new0(LoadedStage, 1);
    loaded->stage = stage;
    loaded->diagnostics = diagnostics_new();
    return loaded;
}

void loaded_stage_free(LoadedStage *loaded) {
    if (!loaded)
        return;
    dodge_clear(&loaded->path);
    g_clear_pointer(&loaded->text, g_bytes_unref);
    g_clear_pointer(&loaded->plan, stage_plan_free);
    g_clear_pointer(&loaded->stage, stage_free);
    diagnostics_free(loaded->diagnostics);
    g_free(loaded);
}

static void generate(LoadedStage *loaded, const SessionRequest *request,
                     const atomic_bool *cancelled) {
    GenerateOptions options = {
        .difficulty = request->run.difficulty, .seed = request->run.seed, .cancelled = cancelled};
    g_auto(GeneratedStage) generated = {0};
    if (!stage_generate(request->chart, &options, &generated, loaded->diagnostics))
        return;
    loaded->stage = g_steal_pointer(&generated.stage);
    loaded->plan = g_steal_pointer(&generated.plan);
    loaded->path = generated.dodge;
    generated.dodge = (Dodge){0};
}

// A generated stage comes with the path from its start.
static void find_path(LoadedStage *loaded, const SessionRequest *request,
                      const atomic_bool *cancelled) {
    if (!loaded->path.keys)
        loaded->path = dodge_search(loaded->plan, cancelled);
    loaded->rating = loaded->path.is_proved ? loaded->path.rating : 0;
    if (request->run.options.is_practice) {
        dodge_clear(&loaded->path);
        loaded->path =
            dodge_search_practice(loaded->plan, request->run.options.from_beat, cancelled);
    }
    if (request->source == SOURCE_LIVE)
        return;
    if (!loaded->path.is_proved && request->source == SOURCE_AUTO)
        diagnostics_warn(loaded->diagnostics, (Place){.file = request->run.stage_path},
                         "no way through was found past beat %.0f", loaded->path.stuck_beat);
    // Shooting only ever takes bullets away, so autoplay may as well fight.
    KeyEvent fire = {stage_plan_info(loaded->plan)->start_us, KEY_FIRE, true};
    g_array_prepend_val(loaded->path.keys, fire);
}

void loaded_stage_lay_out(LoadedStage *loaded, const SessionRequest *request,
                          const atomic_bool *cancelled) {
    if (loaded->stage)
        loaded->plan = stage_plan_new(loaded->stage, request->chart, request->run.difficulty,
                                      request->run.seed, loaded->diagnostics);
    else
        generate(loaded, request, cancelled);
    if (!loaded->plan)
        return;
    char *text = stage_resolved_text(loaded->stage);
    loaded->text = g_bytes_new_take(text, strlen(text));
    if (!request->events) // a live run searches too, for the rating that it shows
        find_path(loaded, request, cancelled);
}
