#include "session/loaded_stage.h"

#include "shmup/autopilot.h"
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

static void add_fighting(Dodge *path, const StagePlan *plan, const ShmupOptions *options) {
    g_autoptr(GArray) dodging = path->keys;
    path->keys = autopilot_keys(plan, options, dodging);
}

Dodge loaded_stage_search(const LoadedStage *loaded, const ShmupOptions *options, bool autopilot,
                          const atomic_bool *cancelled) {
    Dodge path = options->is_practice
                     ? dodge_search_practice(loaded->plan, options->from_beat, cancelled)
                     : dodge_search(loaded->plan, cancelled);
    if (autopilot)
        add_fighting(&path, loaded->plan, options);
    return path;
}

// A generated stage comes with the path from its start.
static void find_path(LoadedStage *loaded, const SessionRequest *request,
                      const atomic_bool *cancelled) {
    const ShmupOptions *options = &loaded->path_options;
    loaded->path_options = request->run.options;
    if (!loaded->path.keys)
        loaded->path = dodge_search(loaded->plan, cancelled);
    loaded->rating = loaded->path.is_proved ? loaded->path.rating : 0;
    if (options->is_practice) {
        dodge_clear(&loaded->path);
        loaded->path = loaded_stage_search(loaded, options, false, cancelled);
    }
    if (!loaded->path.is_proved && request->source == SOURCE_AUTO)
        diagnostics_warn(loaded->diagnostics, (Place){.file = request->run.stage_path},
                         "no way through was found past beat %.0f", loaded->path.stuck_beat);
    if (request->source != SOURCE_LIVE)
        add_fighting(&loaded->path, loaded->plan, options);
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
