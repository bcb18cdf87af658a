#include "chart/sorted_search.h"
#include "shmup/generate/sketch.h"

static void clear_voice(void *voice) {
    g_array_unref(((SketchVoice *)voice)->accents);
}

// Not by the file's hash, which saving it with other line ends would change.
static uint64_t key_of(const Chart *chart, uint64_t seed) {
    uint64_t key = rng_mix(seed, chart->note_count);
    const char *title = chart->unchosen_title ? chart->unchosen_title : chart->header.title;
    for (const char *letter = title; *letter; letter++)
        key = rng_mix(key, (unsigned char)*letter);
    return key;
}

static Sketch sketch_of(const Chart *chart, const GenerateOptions *options) {
    Sketch sketch = {.chart = chart,
                     .options = *options,
                     .key = key_of(chart, options->seed),
                     .cues = g_array_new(FALSE, FALSE, sizeof(Cue)),
                     .pulses = g_array_new(FALSE, FALSE, sizeof(Pulse)),
                     .accents = g_array_new(FALSE, FALSE, sizeof(Accent)),
                     .voices = g_array_new(FALSE, FALSE, sizeof(SketchVoice)),
                     .sections = g_array_new(FALSE, FALSE, sizeof(Section))};
    g_array_set_clear_func(sketch.voices, clear_voice);
    sketch_find_instruments(&sketch);
    sketch_find_pulses(&sketch);
    sketch_find_voices(&sketch);
    sketch_find_sections(&sketch);
    sketch_place(&sketch);
    sketch_choose_patterns(&sketch);
    return sketch;
}

static void sketch_clear(Sketch *sketch) {
    g_array_unref(sketch->cues);
    g_array_unref(sketch->pulses);
    g_array_unref(sketch->accents);
    g_array_unref(sketch->voices);
    g_array_unref(sketch->sections);
    g_free(sketch->sounds);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sketch, sketch_clear)

// Takes out what is fired at that time, from both of a pair too.
static void thin(Sketch *sketch, double time_s) {
    const double same_time_s = 1e-3;
    size_t next = sorted_last_not_after(&sketch_accent(sketch, 0)->cue.at.time_s, sizeof(Accent),
                                        sketch->accents->len, time_s + same_time_s) +
                  1;
    do
        sketch_accent(sketch, (guint)--next)->is_thinned = true;
    while (next > 0 &&
           sketch_accent(sketch, (guint)next - 1)->cue.at.time_s >= time_s - same_time_s);
}

static bool lay_out(const Sketch *sketch, GeneratedStage *generated, Diagnostics *diagnostics) {
    const GenerateOptions *options = &sketch->options;
    generated_stage_clear(generated);
    generated->text = sketch_write(sketch);
    generated->stage = stage_parse("generated stage", generated->text, NULL, diagnostics);
    if (generated->stage)
        generated->plan = stage_plan_new(generated->stage, sketch->chart, options->difficulty,
                                         options->seed, diagnostics);
    return generated->plan != NULL;
}

// A search that saw a volley before it was muted goes another way than one that never saw it. So
// the last pass is over the very text that is handed out, and takes nothing more from it.
bool stage_generate(const Chart *chart, const GenerateOptions *options, GeneratedStage *generated,
                    Diagnostics *diagnostics) {
    g_auto(Sketch) sketch = sketch_of(chart, options);
    for (size_t thinned = 0; lay_out(&sketch, generated, diagnostics);) {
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
            thin(&sketch,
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
