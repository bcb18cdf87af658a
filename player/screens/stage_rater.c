#include "screens/stage_rater.h"

#include "db/scores/stage_summaries.h"
#include "session/request.h"
#include "shmup/dodge.h"
#include "shmup/generate.h"
#include "shmup/rating.h"

G_STATIC_ASSERT((int)STAGE_DIFFICULTIES == (int)DIFFICULTY_COUNT);

int stage_rater_estimate(const LibraryChart *chart, int difficulty) {
    return rating_of_generated((size_t)chart->notes, chart->length_s, (Difficulty)difficulty);
}

static int rate_generated(const Chart *chart, Difficulty difficulty, const atomic_bool *cancelled) {
    g_autoptr(Diagnostics) flaws = diagnostics_new();
    g_auto(GeneratedStage) generated = {0};
    GenerateOptions options = {.difficulty = difficulty, .cancelled = cancelled};
    return stage_generate(chart, &options, &generated, flaws) ? generated.dodge.rating : 0;
}

static int rate_file(const char *path, const Chart *chart, Difficulty difficulty,
                     const atomic_bool *cancelled) {
    g_autoptr(Diagnostics) flaws = diagnostics_new();
    g_autoptr(Stage) stage = stage_load(path, flaws);
    if (!stage || stage_info(stage)->is_roaming)
        return 0;
    g_autoptr(StagePlan) plan = stage_plan_new(stage, chart, difficulty, 0, flaws);
    if (!plan)
        return 0;
    g_auto(Dodge) dodge = dodge_search(plan, cancelled);
    return dodge.is_proved ? dodge.rating : 0;
}

int stage_rater_rate_stage(const char *path, const char *chart_path, int difficulty,
                           const atomic_bool *cancelled) {
    g_autoptr(Chart) chart = chart_load(chart_path, NULL, NULL, NULL);
    if (!chart || !request_check_chart(chart, NULL))
        return 0;
    return path ? rate_file(path, chart, (Difficulty)difficulty, cancelled)
                : rate_generated(chart, (Difficulty)difficulty, cancelled);
}

char *stage_rater_hash_stage(const char *path, int difficulty) {
    g_autoptr(Diagnostics) flaws = diagnostics_new();
    g_autoptr(Stage) stage = stage_load(path, flaws);
    if (!stage)
        return NULL;
    char *text = stage_resolved_text(stage);
    g_autoptr(GBytes) snapshot = g_bytes_new_take(text, strlen(text));
    return run_record_stage_hash(&(RunRecord){.stage_snapshot = snapshot,
                                              .engine_version = SHMUP_RULES_VERSION,
                                              .difficulty = DIFFICULTY_NAMES[difficulty]});
}
