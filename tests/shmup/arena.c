#include "arena.h"

static Arena *try_open(ArenaSetup setup) {
    const char *chart = setup.chart ? setup.chart : "#BPM 120\n#01911:01\n";
    g_autofree char *text =
        g_strdup_printf("Stage test { chart = \"test.bms\"\n%s\n}\n%s\n",
                        setup.stage ? setup.stage : "", setup.blocks ? setup.blocks : "");
    Arena *arena = g_new0(Arena, 1);
    arena->diagnostics = diagnostics_new();
    arena->view = shmup_view_new();
    arena->chart = chart_parse("test.bms", chart, strlen(chart), NULL, NULL, NULL);
    arena->stage = stage_parse("test.stage", text, setup.folder, arena->diagnostics);
    if (arena->stage)
        arena->plan = stage_plan_new(arena->stage, arena->chart, setup.difficulty, setup.seed,
                                     arena->diagnostics);
    if (arena->plan)
        arena->run = shmup_new(arena->plan, &setup.options);
    return arena;
}

Arena *arena_open(ArenaSetup setup) {
    Arena *arena = try_open(setup);
    if (!arena->run)
        g_error("%s", diagnostics_format(arena->diagnostics));
    return arena;
}

void arena_free(Arena *arena) {
    shmup_view_free(arena->view);
    shmup_free(arena->run);
    stage_plan_free(arena->plan);
    stage_free(arena->stage);
    chart_free(arena->chart);
    diagnostics_free(arena->diagnostics);
    g_free(arena);
}

char *arena_messages(ArenaSetup setup) {
    g_autoptr(Arena) arena = try_open(setup);
    GArray *volleys = arena->plan ? stage_trace(arena->plan, arena->diagnostics) : NULL;
    if (volleys)
        g_array_unref(volleys);
    return diagnostics_format(arena->diagnostics);
}

const ShmupView *arena_at(Arena *arena, double time_s) {
    shmup_advance(arena->run, seconds_to_us(time_s));
    shmup_view_update(arena->view, arena->run, seconds_to_us(time_s));
    return arena->view;
}

void arena_key(Arena *arena, double time_s, Key key, bool down) {
    shmup_key(arena->run, (KeyEvent){.time_us = seconds_to_us(time_s), .key = key, .down = down});
}

void arena_hold(Arena *arena, double from_s, double to_s, Key key) {
    arena_key(arena, from_s, key, true);
    arena_key(arena, to_s, key, false);
}

void arena_shoot(Arena *arena, double time_s) {
    arena_hold(arena, time_s, time_s + 0.001, KEY_FIRE);
    arena_at(arena, time_s + 0.2);
}

ShmupResult arena_result(const Arena *arena) {
    return shmup_result(arena->run);
}

const Enemy *arena_enemy(const Arena *arena, const char *entity) {
    for (guint i = 0; i < LIST_LENGTH(arena->run, ENEMIES); i++) {
        const Enemy *enemy = LIST_ITEM(arena->run, ENEMIES, Enemy, i);
        if (strcmp(enemy->actor->entity->is.name, entity) == 0)
            return enemy;
    }
    return NULL;
}

const ViewSprite *arena_sprite(const Arena *arena, Art art) {
    for (size_t i = 0; i < arena->view->enemy_count; i++)
        if (arena->view->enemies[i].art == art)
            return &arena->view->enemies[i];
    return NULL;
}

char *arena_beats(const Arena *arena) {
    g_autoptr(GArray) volleys = stage_trace(arena->plan, NULL);
    GString *beats = g_string_new(NULL);
    for (guint i = 0; i < volleys->len; i++)
        g_string_append_printf(beats, "%s%g", i > 0 ? " " : "",
                               g_array_index(volleys, TracedVolley, i).volley->beat);
    return g_string_free(beats, FALSE);
}
