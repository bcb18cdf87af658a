#include "shmup/generate/stage_draft.h"

#include <string.h>

// By the title, less what tells one chart from another, so that a song's charts share their cast.
// Not by the file's hash, which saving it with other line ends would change.
static uint64_t key_of(const Chart *chart, uint64_t seed) {
    const char *title = chart->unchosen_title ? chart->unchosen_title : chart->header.title;
    size_t length = *title ? 1 + strcspn(title + 1, "[(<~") : 0;
    const char *dash = g_strstr_len(title, (gssize)length, " -");
    length = dash ? (size_t)(dash - title) : length;
    uint64_t key = rng_mix(seed, length == 0 ? chart->note_count : 0);
    for (size_t i = 0; i < length; i++)
        if (title[i] != ' ')
            key = rng_mix(key, (unsigned char)title[i]);
    return key;
}

static void stage_draft_clear(StageDraft *draft) {
    for (Act *act = draft->acts; act < draft->acts + draft->act_count; act++) {
        for (size_t i = 0; i < act->gun_count; i++) {
            line_clear(&act->guns[i].line);
            g_array_unref(act->guns[i].skips);
        }
    }
    g_free(draft->acts);
    song_form_clear(&draft->form);
    instruments_clear(&draft->instruments);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StageDraft, stage_draft_clear)

// What is written from a sound draft has no flaw, so only an error is worth passing on.
static bool lay_out(StageDraft *draft, Difficulty difficulty, GeneratedStage *generated,
                    GPtrArray *guns, Diagnostics *diagnostics) {
    g_autoptr(Diagnostics) flaws = diagnostics_new();
    generated_stage_clear(generated);
    generated->text = stage_draft_write(draft, guns);
    generated->stage = stage_parse("generated stage", generated->text, NULL, flaws);
    if (generated->stage)
        generated->plan =
            stage_plan_new(generated->stage, draft->chart, difficulty, draft->options.seed, flaws);
    if (!generated->plan)
        diagnostics_append(diagnostics, flaws);
    return generated->plan != NULL;
}

static void thin(const GeneratedStage *generated, const GArray *muted, const GPtrArray *guns) {
    for (guint i = 0; i < muted->len; i++) {
        const VolleyInfo *volley =
            stage_plan_volley(generated->plan, g_array_index(muted, size_t, i));
        const Gun *gun = guns->pdata[volley->line];
        g_array_append_val(gun->skips, ((Moment){.time_s = volley->time_s, .beat = volley->beat}));
    }
}

// A search that saw a volley before it was muted goes another way than one that never saw it. So
// the last pass is over the very text that is handed out, and takes nothing more from it.
static bool prove(StageDraft *draft, GeneratedStage *generated, GPtrArray *guns,
                  Diagnostics *diagnostics) {
    const GenerateOptions *options = &draft->options;
    for (size_t thinned = 0; lay_out(draft, options->difficulty, generated, guns, diagnostics);) {
        g_autoptr(GArray) muted = g_array_new(FALSE, FALSE, sizeof(size_t));
        generated->dodge = dodge_search_thinning(generated->plan, muted, options->cancelled);
        generated->thinned = thinned;
        if (muted->len == 0 && generated->dodge.is_proved)
            return true;
        if (muted->len == 0) {
            diagnostics_error(diagnostics, (Place){.file = draft->chart->path},
                              "no stage could be proved past beat %.2f",
                              generated->dodge.stuck_beat);
            return false;
        }
        thin(generated, muted, guns);
        thinned += muted->len;
    }
    return false;
}

bool stage_generate(const Chart *chart, const GenerateOptions *options, GeneratedStage *generated,
                    Diagnostics *diagnostics) {
    // Of the volleys, for one attack. A change after the last rehearsal is not tuned, so it is
    // rare.
    const double usual_share = 0.3, largest_share = 0.37;
    g_auto(StageDraft) draft = {.chart = chart,
                                .options = *options,
                                .instruments = instruments_of(chart),
                                .cast = cast_of(key_of(chart, options->seed))};
    draft.form = song_form_of(chart, &draft.instruments);
    stage_draft_direct(&draft);
    stage_draft_arm(&draft);
    g_autoptr(GPtrArray) guns = g_ptr_array_new();
    for (int round = 0;
         round < REHEARSAL_ROUNDS && !(options->cancelled && atomic_load(options->cancelled));
         round++) {
        if (!lay_out(&draft, stage_draft_difficulty(&draft), generated, guns, diagnostics))
            return false;
        stage_draft_rehearse(&draft, generated->plan, guns, round);
        bool is_last = round + 1 == REHEARSAL_ROUNDS;
        if (is_last)
            stage_draft_curb(&draft, largest_share);
        stage_draft_vary(&draft, is_last ? largest_share : usual_share);
    }
    return prove(&draft, generated, guns, diagnostics);
}

void generated_stage_clear(GeneratedStage *generated) {
    dodge_clear(&generated->dodge);
    g_clear_pointer(&generated->plan, stage_plan_free);
    g_clear_pointer(&generated->stage, stage_free);
    g_clear_pointer(&generated->text, g_free);
}
