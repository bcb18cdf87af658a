#include "chart/sorted_search.h"
#include "shmup/generate/stage_draft.h"

static void clear_voice(void *voice) {
    g_array_unref(((DraftVoice *)voice)->accents);
}

// Not by the file's hash, which saving it with other line ends would change.
static uint64_t key_of(const Chart *chart, uint64_t seed) {
    uint64_t key = rng_mix(seed, chart->note_count);
    const char *title = chart->unchosen_title ? chart->unchosen_title : chart->header.title;
    for (const char *letter = title; *letter; letter++)
        key = rng_mix(key, (unsigned char)*letter);
    return key;
}

static StageDraft stage_draft_of(const Chart *chart, const GenerateOptions *options) {
    StageDraft draft = {.chart = chart,
                        .options = *options,
                        .key = key_of(chart, options->seed),
                        .cues = g_array_new(FALSE, FALSE, sizeof(Cue)),
                        .pulses = g_array_new(FALSE, FALSE, sizeof(Pulse)),
                        .accents = g_array_new(FALSE, FALSE, sizeof(Accent)),
                        .voices = g_array_new(FALSE, FALSE, sizeof(DraftVoice)),
                        .sections = g_array_new(FALSE, FALSE, sizeof(Section))};
    g_array_set_clear_func(draft.voices, clear_voice);
    stage_draft_find_instruments(&draft);
    stage_draft_find_pulses(&draft);
    stage_draft_find_voices(&draft);
    stage_draft_find_sections(&draft);
    stage_draft_place(&draft);
    stage_draft_choose_patterns(&draft);
    return draft;
}

static void stage_draft_clear(StageDraft *draft) {
    g_array_unref(draft->cues);
    g_array_unref(draft->pulses);
    g_array_unref(draft->accents);
    g_array_unref(draft->voices);
    g_array_unref(draft->sections);
    g_free(draft->sounds);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StageDraft, stage_draft_clear)

// Takes out what is fired at that time, from both of a pair too.
static void thin(StageDraft *draft, double time_s) {
    const double same_time_s = 1e-3;
    size_t next = sorted_last_not_after(&stage_draft_accent(draft, 0)->cue.at.time_s,
                                        sizeof(Accent), draft->accents->len, time_s + same_time_s) +
                  1;
    do
        stage_draft_accent(draft, (guint)--next)->is_thinned = true;
    while (next > 0 &&
           stage_draft_accent(draft, (guint)next - 1)->cue.at.time_s >= time_s - same_time_s);
}

static bool lay_out(const StageDraft *draft, GeneratedStage *generated, Diagnostics *diagnostics) {
    const GenerateOptions *options = &draft->options;
    generated_stage_clear(generated);
    generated->text = stage_draft_write(draft);
    generated->stage = stage_parse("generated stage", generated->text, NULL, diagnostics);
    if (generated->stage)
        generated->plan = stage_plan_new(generated->stage, draft->chart, options->difficulty,
                                         options->seed, diagnostics);
    return generated->plan != NULL;
}

// A search that saw a volley before it was muted goes another way than one that never saw it. So
// the last pass is over the very text that is handed out, and takes nothing more from it.
bool stage_generate(const Chart *chart, const GenerateOptions *options, GeneratedStage *generated,
                    Diagnostics *diagnostics) {
    g_auto(StageDraft) draft = stage_draft_of(chart, options);
    for (size_t thinned = 0; lay_out(&draft, generated, diagnostics);) {
        g_autoptr(GArray) muted = g_array_new(FALSE, FALSE, sizeof(size_t));
        generated->dodge = dodge_search_thinning(generated->plan, muted, options->cancelled);
        generated->thinned = thinned;
        if (muted->len == 0 && generated->dodge.is_proved)
            return true;
        if (muted->len == 0) {
            diagnostics_error(diagnostics, (Place){.file = chart->path},
                              "no stage could be proved past beat %.2f",
                              generated->dodge.stuck_beat);
            return false;
        }
        for (guint i = 0; i < muted->len; i++, thinned++)
            thin(&draft,
                 stage_plan_volley(generated->plan, g_array_index(muted, size_t, i))->time_s);
    }
    return false;
}

void generated_stage_clear(GeneratedStage *generated) {
    dodge_clear(&generated->dodge);
    g_clear_pointer(&generated->plan, stage_plan_free);
    g_clear_pointer(&generated->stage, stage_free);
    g_clear_pointer(&generated->text, g_free);
}
