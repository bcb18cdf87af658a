#include "base/easing.h"
#include "base/hash.h"
#include "base/maths.h"
#include "base/rng.h"
#include "support/support.h"

#include <math.h>

static void test_maths_agrees_with_the_c_library(void) {
    Rng rng = rng_new(1);
    for (int i = 0; i < 100000; i++) {
        double a = rng_between(&rng, -10, 10);
        double b = rng_between(&rng, -10, 10);
        g_assert_cmpfloat_with_epsilon(maths_sin(a), sin(a), 1e-14);
        g_assert_cmpfloat_with_epsilon(maths_cos(a), cos(a), 1e-14);
        g_assert_cmpfloat_with_epsilon(maths_atan2(a, b), atan2(a, b), 1e-14);
        g_assert_cmpfloat_with_epsilon(maths_exp2(a) / exp2(a), 1, 1e-14);
    }
}

static void test_right_angles_are_exact(void) {
    const double sines[] = {0, 1, 0, -1};
    for (int quarter = -8; quarter <= 8; quarter++) {
        double sine = NAN, cosine = NAN;
        maths_sincos_degrees(90.0 * quarter, &sine, &cosine);
        g_assert_cmpfloat(sine, ==, sines[(quarter + 8) % 4]);
        g_assert_cmpfloat(cosine, ==, sines[(quarter + 9) % 4]);
    }
    g_assert_cmpfloat(maths_atan2(0, -1), ==, MATHS_PI);
    g_assert_cmpfloat(maths_atan2(0, 0), ==, 0);
    g_assert_cmpfloat(maths_cos(INFINITY), ==, 1);
}

static void test_generator_is_splitmix64(void) {
    Rng rng = rng_new(0);
    g_assert_cmphex(rng_next(&rng), ==, 0xE220A8397B1DCDAFU);
    g_assert_cmphex(rng_next(&rng), ==, 0x6E789E6AA1B965F4U);
    g_assert_cmphex(rng_keyed(1, 2, 3).state, !=, rng_keyed(1, 3, 2).state);
}

static void test_easings_have_their_usual_values(void) {
    const struct {
        const char *name;
        double progress, value;
    } cases[] = {
        {"stop", 0.99, 0},
        {"linear", 0.3, 0.3},
        {"easeInOutSine", 0.25, 0.1464},
        {"easeOutCubic", 0.5, 0.875},
        {"easeInOutQuint", 0.75, 0.984375},
        {"easeInExpo", 0.5, 0.03125},
        {"easeOutCirc", 0.5, 0.8660},
        {"easeInBack", 0.5, -0.0877},
        {"easeOutElastic", 0.5, 1.015625},
        {"easeOutBounce", 0.5, 0.765625},
        {"easeOutBounce", 0.95, 0.9845},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Easing easing = 0;
        g_assert_true(easing_from_name(cases[i].name, &easing));
        g_assert_cmpfloat_with_epsilon(easing_apply(easing, cases[i].progress), cases[i].value,
                                       1e-4);
    }
    g_assert_cmpfloat_with_epsilon(easing_bezier(0.25, 0.1, 0.25, 1, 0.5), 0.8024, 1e-4);
}

static void test_easings_run_from_0_to_1_without_a_jump(void) {
    enum { STEPS = 10000 };
    for (Easing easing = 0; easing < EASING_COUNT; easing++) {
        double last = 0;
        for (int step = 0; easing != EASING_STOP && step <= STEPS; step++) {
            double value = easing_apply(easing, (double)step / STEPS);
            g_assert_cmpfloat_with_epsilon(value, last, 0.02);
            last = value;
        }
        g_assert_cmpfloat(easing_apply(easing, 1), ==, 1);
    }
}

static void test_hashes(void) {
    char md5[MD5_HEX_SIZE], sha256[SHA256_HEX_SIZE];
    hash_md5("abc", 3, md5);
    hash_sha256("abc", 3, sha256);
    g_assert_cmpstr(md5, ==, "900150983cd24fb0d6963f7d28e17f72");
    g_assert_cmpstr(sha256, ==, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

static void test_both_hashes_at_once(void) {
    uint8_t bytes[300];
    for (size_t size = 0; size < sizeof bytes; size++) {
        char md5[2][MD5_HEX_SIZE], sha256[2][SHA256_HEX_SIZE];
        bytes[size] = (uint8_t)(size * 37);
        hash_md5(bytes, size, md5[0]);
        hash_sha256(bytes, size, sha256[0]);
        hash_md5_and_sha256(bytes, size, md5[1], sha256[1]);
        g_assert_cmpstr(md5[1], ==, md5[0]);
        g_assert_cmpstr(sha256[1], ==, sha256[0]);
    }
}

// Stored runs depend on it.
static void test_sincos_batch_has_the_same_bits(void) {
    g_autoptr(GRand) generator = g_rand_new_with_seed(1);
    for (int round = 0; round < 1000; round++) {
        SinCosBatch batch;
        for (int i = 0; i < SINCOS_BATCH; i++)
            batch.degrees[i] = round == 0 ? 45.0 * (SINCOS_BATCH / 2.0 - i)
                                          : g_rand_double_range(generator, -1e3, 1e3) * round;
        maths_sincos_batch(&batch);
        for (int i = 0; i < SINCOS_BATCH; i++) {
            double sine = 0, cosine = 0;
            maths_sincos_degrees(batch.degrees[i], &sine, &cosine);
            g_assert_cmpmem(&batch.sines[i], sizeof sine, &sine, sizeof sine);
            g_assert_cmpmem(&batch.cosines[i], sizeof cosine, &cosine, sizeof cosine);
        }
    }
}

int main(int argc, char **argv) {
    support_init(&argc, &argv);
    g_test_add_func("/maths/agrees-with-the-c-library", test_maths_agrees_with_the_c_library);
    g_test_add_func("/maths/right-angles-are-exact", test_right_angles_are_exact);
    g_test_add_func("/rng/is-splitmix64", test_generator_is_splitmix64);
    g_test_add_func("/easing/usual-values", test_easings_have_their_usual_values);
    g_test_add_func("/easing/no-jump", test_easings_run_from_0_to_1_without_a_jump);
    g_test_add_func("/hash/known-values", test_hashes);
    g_test_add_func("/hash/both-at-once", test_both_hashes_at_once);
    g_test_add_func("/maths/sincos-batch-has-the-same-bits", test_sincos_batch_has_the_same_bits);
    return g_test_run();
}
