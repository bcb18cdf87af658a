#include "play/flight/arena.h"

Arena *arena_new(Stage *stage) {
    Arena *arena = g_new0(Arena, 1);
    arena->stage = stage;
    arena->diagnostics = diagnostics_new();
    return arena;
}

void arena_free(Arena *arena) {
    g_clear_pointer(&arena->safe_path, g_array_unref);
    g_clear_pointer(&arena->snapshot, g_bytes_unref);
    g_clear_pointer(&arena->plan, stage_plan_free);
    g_clear_pointer(&arena->stage, stage_free);
    diagnostics_free(arena->diagnostics);
    g_free(arena);
}

void arena_build(Arena *arena, const RunRequest *request, bool wants_path) {
    if (!arena->stage) {
        diagnostics_error(arena->diagnostics, (Place){.file = request->chart->path},
                          "not a stage file");
        return;
    }
    arena->plan = stage_plan_new(arena->stage, request->chart, request->difficulty, request->seed,
                                 arena->diagnostics);
    char *text = stage_resolved_text(arena->stage);
    arena->snapshot = g_bytes_new_take(text, strlen(text));
}
