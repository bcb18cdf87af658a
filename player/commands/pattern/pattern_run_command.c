#include "commands/command.h"
#include "commands/output.h"
#include "shmup/bulletml/trial.h"

enum { MAX_STEPS = 1000000, FARTHEST_TARGET = 1000000 };

// Reads a number followed by `end`, and moves past both.
static bool take_number(const char **text, char end, double least, double most, double *number) {
    char *rest = NULL;
    *number = g_ascii_strtod(*text, &rest);
    bool valid = rest != *text && *rest == end && *number >= least && *number <= most;
    *text = rest + 1;
    return valid;
}

static bool read_fraction(const char *text, double *fraction) {
    return text == NULL || take_number(&text, '\0', 0, 1, fraction);
}

static bool read_target(const char *text, BulletmlTrial *trial) {
    return text == NULL ||
           (take_number(&text, ',', -FARTHEST_TARGET, FARTHEST_TARGET, &trial->target_x) &&
            take_number(&text, '\0', -FARTHEST_TARGET, FARTHEST_TARGET, &trial->target_y));
}

static void print_outcome(const char *file, const BulletmlOutcome *outcome, bool json) {
    g_autoptr(json_t) record =
        json_pack("{so sI sI sf sf sf sf sI}", "file", output_string(file), "fired",
                  (json_int_t)outcome->fired, "alive", (json_int_t)outcome->alive, "mean_x",
                  outcome->mean_x, "mean_y", outcome->mean_y, "mean_dist", outcome->mean_distance,
                  "mean_abs_x", outcome->mean_abs_x, "touches", (json_int_t)outcome->touches);
    output_record(record, json);
}

static bool try_file(const char *file, const BulletmlTrial *trial, bool json) {
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(BulletmlProgram) program = bulletml_load(file, diagnostics);
    BulletmlOutcome outcome = {0};
    if (program == NULL || !bulletml_try(program, trial, &outcome, diagnostics)) {
        output_failed_file(file, diagnostics, json);
        return false;
    }
    diagnostics_print(diagnostics, stderr);
    print_outcome(file, &outcome, json);
    return true;
}

static Status run(Invocation *invocation) {
    BulletmlTrial trial = BULLETML_USUAL_TRIAL;
    g_autofree char *rank = NULL;
    g_autofree char *rand = NULL;
    g_autofree char *target = NULL;
    const GOptionEntry entries[] = {
        {"steps", 0, 0, G_OPTION_ARG_INT, &trial.steps, "How long to run (default 300)", "N"},
        {"rank", 0, 0, G_OPTION_ARG_STRING, &rank, "$rank, from 0 to 1 (default 0.5)", "R"},
        {"rand", 0, 0, G_OPTION_ARG_STRING, &rand, "Every $rand, from 0 to 1 (default 0.5)", "V"},
        {"target", 0, 0, G_OPTION_ARG_STRING, &target,
         "What shots aim at, from the emitter with y down (default 0,200)", "X,Y"},
        {0},
    };
    if (!command_parse(invocation, entries))
        return STATUS_USAGE;
    if (trial.steps < 0 || trial.steps > MAX_STEPS)
        return command_usage_error(invocation, "--steps takes a number from 0 to %d", MAX_STEPS);
    if (!read_fraction(rank, &trial.rank) || !read_fraction(rand, &trial.rand))
        return command_usage_error(invocation, "--rank and --rand take a number from 0 to 1");
    if (!read_target(target, &trial))
        return command_usage_error(invocation, "--target takes two numbers, such as 0,200");

    Status status = STATUS_DONE;
    for (char **file = invocation->arguments; *file != NULL; file++) {
        if (!try_file(*file, &trial, invocation->json))
            status = STATUS_FAILED;
    }
    return status;
}

const Command pattern_run_command = {
    .name = "pattern run",
    .arguments = "FILE.xml…",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .summary = "Run a BulletML pattern alone, and measure its bullets",
    .example = "pattern run spiral.xml --steps 300 --rank 0.5 --rand 0.5 --target 0,200",
    .run = run,
};
