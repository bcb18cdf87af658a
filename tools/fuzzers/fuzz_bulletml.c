// Any BulletML is refused with an error, or runs for a second to an outcome or an error.
#include "fuzzers/fuzzer.h"
#include "shmup/bulletml/trial.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const BulletmlTrial TRIAL = {
        .steps = 60, .emitters = 1, .rank = 0.5, .rand = 0.25, .target_y = 200};
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_autoptr(BulletmlProgram) program =
        bulletml_load(fuzzer_write_file("pattern.xml", data, size), diagnostics);
    BulletmlOutcome outcome = {0};
    bool ran = program != NULL && bulletml_try(program, &TRIAL, &outcome, diagnostics);
    g_assert_true(ran == (diagnostics_error_count(diagnostics) == 0));
    g_assert_true(isfinite(outcome.mean_distance));
    return 0;
}
