#include "screens/stage_preview/previewed_stage.h"

#include "base/text.h"
#include "screens/library_setup.h"
#include "shmup/review.h"

static void watch(PreviewedStage *self, const char *path) {
    if (path)
        g_ptr_array_add(self->files, g_strdup(path));
}

static void watch_stage(PreviewedStage *self) {
    for (const char *const *file = stage_info(self->stage)->files; *file; file++)
        watch(self, *file);
    const TileMap *map = stage_map(self->stage);
    for (size_t i = 0; map && i < map->image_count; i++)
        watch(self, map->images[i].path);
}

static bool load_chart(PreviewedStage *self, const ChartOptions *options) {
    const StageInfo *info = stage_info(self->stage);
    g_autofree char *path = stage_find_chart(self->stage);
    if (!path && info->chart_sha256)
        path = library_setup_find_chart(info->chart_sha256);
    if (!path) {
        stage_report_missing_chart(self->stage, self->problems);
        return false;
    }
    watch(self, path);
    g_autoptr(Diagnostics) flaws = diagnostics_new(); // its warnings are not the stage's
    self->chart = chart_load(path, options, flaws, NULL);
    if (!self->chart)
        diagnostics_append(self->problems, flaws);
    return self->chart != NULL;
}

// `rows` leads from a name in lower case to its row, counted from 1.
static ListedPattern *list_pattern(PreviewedStage *self, GHashTable *rows, const char *name) {
    g_autofree char *key = g_ascii_strdown(name, -1);
    guint row = GPOINTER_TO_UINT(g_hash_table_lookup(rows, key));
    if (row == 0) {
        ListedPattern pattern = {.name = g_string_chunk_insert(self->names, name)};
        row = g_array_append_val(self->patterns, pattern)->len;
        g_hash_table_insert(rows, g_steal_pointer(&key), GUINT_TO_POINTER(row));
    }
    return &g_array_index(self->patterns, ListedPattern, row - 1);
}

static void list_patterns(PreviewedStage *self, const char *chosen) {
    g_autoptr(GHashTable) rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) own = stage_own_patterns(self->stage);
    for (guint i = 0; i < own->len; i++)
        list_pattern(self, rows, own->pdata[i])->is_own = true;
    for (size_t i = 0; i < stage_plan_info(self->plan)->volley_count; i++)
        list_pattern(self, rows, stage_plan_volley(self->plan, i)->pattern)->volley_count++;
    g_autoptr(GArray) library = stage_library_patterns(NULL);
    for (guint i = 0; i < library->len; i++)
        list_pattern(self, rows, g_array_index(library, LibraryPattern, i).name);
    g_autofree char *key = g_ascii_strdown(chosen ? chosen : "", -1);
    self->chosen_pattern = chosen ? GPOINTER_TO_INT(g_hash_table_lookup(rows, key)) - 1 : -1;
}

// Where the stage fires it, it stays in its place, with its cannon's keys.
static void leave_pattern_alone(PreviewedStage *self, const StageChoice *choice) {
    const ListedPattern *pattern =
        &g_array_index(self->patterns, ListedPattern, self->chosen_pattern);
    if (pattern->volley_count > 0) {
        for (size_t i = 0; i < stage_plan_info(self->plan)->volley_count; i++) {
            const char *fired = stage_plan_volley(self->plan, i)->pattern;
            stage_plan_mute_volley(self->plan, i, g_ascii_strcasecmp(fired, pattern->name) != 0);
        }
        return;
    }
    g_autoptr(Diagnostics) flaws = diagnostics_new();
    g_clear_pointer(&self->plan, stage_plan_free);
    self->trial = stage_for_pattern(self->stage, pattern->name, flaws);
    if (self->trial)
        self->plan =
            stage_plan_new(self->trial, self->chart, choice->difficulty, choice->seed, flaws);
    if (!self->plan)
        diagnostics_append(self->problems, flaws);
}

static void warn_of_unknown_pattern(PreviewedStage *self, const StageChoice *choice) {
    Nearest nearest = {.wanted = choice->pattern};
    for (guint i = 0; i < self->patterns->len; i++)
        nearest_offer(&nearest, g_array_index(self->patterns, ListedPattern, i).name);
    g_autofree char *hint = nearest_hint(&nearest);
    diagnostics_warn(self->problems, (Place){.file = choice->path},
                     "there is no pattern '%s' to show alone%s", choice->pattern, hint);
}

static void lay_out(PreviewedStage *self, const StageChoice *choice) {
    watch_stage(self);
    if (stage_info(self->stage)->is_playable && !load_chart(self, &choice->chart))
        return;
    self->plan =
        stage_plan_new(self->stage, self->chart, choice->difficulty, choice->seed, self->problems);
    if (!self->plan)
        return;
    stage_review(self->plan, self->problems);
    list_patterns(self, choice->pattern);
    if (self->chosen_pattern >= 0)
        leave_pattern_alone(self, choice);
    else if (choice->pattern)
        warn_of_unknown_pattern(self, choice);
    if (!self->plan)
        return;
    self->waves = outline_waves(self->plan);
    self->volleys = outline_volleys(self->plan);
}

PreviewedStage *previewed_stage_load(const StageChoice *choice) {
    PreviewedStage *self = g_new0(PreviewedStage, 1);
    self->problems = diagnostics_new();
    self->files = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    self->patterns = g_array_new(FALSE, FALSE, sizeof(ListedPattern));
    self->names = g_string_chunk_new(BUFSIZ);
    watch(self, choice->path);
    self->stage = stage_load(choice->path, self->problems);
    if (self->stage)
        lay_out(self, choice);
    const Diagnostic *error = diagnostics_first_error(self->problems);
    if (error)
        watch(self, error->place.file);
    return self;
}

void previewed_stage_free(PreviewedStage *self) {
    if (!self)
        return;
    g_clear_pointer(&self->waves, g_array_unref);
    g_clear_pointer(&self->volleys, g_array_unref);
    stage_plan_free(self->plan);
    stage_free(self->trial);
    stage_free(self->stage);
    chart_free(self->chart);
    g_string_chunk_free(self->names);
    g_array_unref(self->patterns);
    g_ptr_array_unref(self->files);
    diagnostics_free(self->problems);
    g_free(self);
}
