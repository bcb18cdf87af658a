#include "commands/scores/score_options.h"
#include "history/verify.h"

static Status run(Invocation *invocation) {
    g_auto(ScoreSelection) selection = {0};
    Status status = score_options_parse(invocation, NULL, &selection);
    if (status != STATUS_DONE)
        return status;
    g_auto(Verification) verification = {0};
    g_autoptr(GError) error = NULL;
    if (!verify_scores(selection.scores, &selection.filter, &verification, &error))
        return score_options_fail(error);

    for (guint i = 0; i < verification.problems->len; i++) {
        GError problem = {.message = verification.problems->pdata[i]};
        status = score_options_fail(&problem);
    }
    g_autoptr(json_t) record =
        json_pack("{si si si si}", "checked", verification.plays + verification.runs, "mismatched",
                  (int)verification.problems->len, "plays", verification.plays, "stage_runs",
                  verification.runs);
    output_record(record, invocation->json);
    return status;
}

const Command scores_verify_command = {
    .name = "scores verify",
    .summary = "Judge every stored replay again, and compare it with its result",
    .example = "scores verify",
    .run = run,
};
